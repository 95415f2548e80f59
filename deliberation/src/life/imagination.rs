use ca2rve_personality::Profile;

use super::beliefs::Beliefs;
use super::{Lifestyle, State, Task};
use crate::Tag;
use crate::choice::{Arbiter, Behaviour, Circumstances, Proposal};
use crate::foresight::{Model, Phase};

/// A way is taken to be this much longer than the straight line.
const DETOUR: f64 = 1.2;
/// Hours for which an agent with nothing to do idles.
const IDLING: f64 = 0.25;
/// With less than this share of its time before closing, a task is not begun.
const WORTH_BEGINNING: f64 = 0.2;

/// An agent's model of itself and its world. The decision module serves as its own simulator.
#[derive(Clone, Copy)]
pub(super) struct Imagination<'a> {
    pub lifestyle: &'a Lifestyle,
    pub profile: &'a Profile,
    pub beliefs: &'a Beliefs,
}

/// What is open to an agent in one state.
struct Options<'a> {
    mind: Imagination<'a>,
    state: &'a State,
    /// Actions done for the current stage of a mission.
    done: &'a [Behaviour],
    /// Without, what is only closed for now counts as possible.
    by_the_clock: bool,
}

impl<'a> Imagination<'a> {
    /// The seconds to where `task` is done, if the agent knows the way.
    fn travel(&self, state: &State, task: &Task) -> Option<f64> {
        let Some(site) = task.site.filter(|&site| state.site != Some(site)) else { return Some(0.0) };
        let ([x, y], [from_x, from_y]) = (self.beliefs.address(site, state.time)?, state.position);
        Some(DETOUR * ((x - from_x) * (x - from_x) + (y - from_y) * (y - from_y)).sqrt() / self.beliefs.speed)
    }

    pub fn arbiter(&self, state: &State, done: &[Behaviour], by_the_clock: bool) -> Arbiter<'a> {
        let options = Options { mind: *self, state, done, by_the_clock };
        Arbiter::new(self.lifestyle.repertoire(), self.profile, &options)
    }

    /// Hears every module but the cognitive one.
    pub fn hear_desires(&self, arbiter: &mut Arbiter, state: &State, holds: impl Fn(Tag) -> f64) {
        let Self { lifestyle, profile, .. } = *self;
        arbiter.hear(lifestyle.reactive.value(profile), state.desires(lifestyle, (None, 0.0), holds));
        for (module, weight) in &lifestyle.modules {
            module.propose(state, &mut |proposal| arbiter.hear(weight.value(profile), [proposal]));
        }
    }
}

impl Circumstances for Options<'_> {
    fn suits(&self, behaviour: Behaviour) -> f64 {
        let (lifestyle, state) = (self.mind.lifestyle, self.state);
        let Some(task) = lifestyle.task(Some(behaviour)) else {
            return if lifestyle.repertoire().is_action(behaviour) { 0.0 } else { 1.0 };
        };
        let Some(hours) = self.mind.travel(state, task).map(|seconds| seconds / lifestyle.hour) else {
            return 0.0;
        };
        let is_open = task.hours.left(state.time / lifestyle.hour + hours) >= WORTH_BEGINNING * task.length;
        if self.by_the_clock && !is_open { 0.0 } else { 1.0 / (1.0 + hours) }
    }

    fn is_ready(&self, behaviour: Behaviour) -> bool {
        let needed = self.mind.lifestyle.task(Some(behaviour)).and_then(|task| task.leaves);
        needed.is_none_or(|item| self.state.carries(item))
    }

    fn is_done(&self, behaviour: Behaviour) -> bool {
        let taken = self.mind.lifestyle.task(Some(behaviour)).and_then(|task| task.takes);
        taken.is_some_and(|item| self.state.carries(item)) || self.done.contains(&behaviour)
    }
}

impl Model for Imagination<'_> {
    type State = State;

    fn duration(&self, state: &State, action: Option<Behaviour>, phase: Phase) -> f64 {
        let hour = self.lifestyle.hour;
        match (self.lifestyle.task(action), phase) {
            (task, Phase::Travel) => task.and_then(|task| self.travel(state, task)).unwrap_or(0.0),
            (Some(task), Phase::Perform) => task.length.min(task.hours.left(state.time / hour)) * hour,
            (None, Phase::Perform) => IDLING * hour,
        }
    }

    fn pass(
        &self,
        state: &mut State,
        action: Option<Behaviour>,
        phase: Phase,
        seconds: f64,
        felt: impl FnMut(Proposal),
    ) {
        let (Self { lifestyle, beliefs, .. }, task) = (*self, self.lifestyle.task(action));
        let goal = task
            .and_then(|task| task.site)
            .filter(|&site| phase == Phase::Travel && state.site != Some(site));
        if phase == Phase::Travel && goal.is_none() {
            return;
        }
        let (doing, span) = (task.filter(|_| phase == Phase::Perform), (state.time, seconds));
        state.site = state.site.filter(|_| goal.is_none());
        state
            .desires(lifestyle, (doing, seconds), |condition| beliefs.expects(lifestyle, condition, span))
            .for_each(felt);
        state.grow(lifestyle, seconds, |drive| beliefs.per_hour(lifestyle, drive));
        if let Some(point) = goal.and_then(|site| beliefs.address(site, state.time)) {
            (state.site, state.position) = (goal, point);
        }
        if let Some(task) = doing.filter(|_| seconds > 0.0) {
            state.complete(lifestyle, task);
        }
    }

    fn choose(&self, state: &State, only: Option<Behaviour>) -> Option<Behaviour> {
        let mut arbiter = self.arbiter(state, &[], true);
        match only {
            Some(behaviour) => arbiter.hear(1.0, [Proposal { behaviour, priority: 1.0 }]),
            None => self.hear_desires(&mut arbiter, state, |condition| {
                self.beliefs.expects(self.lifestyle, condition, (state.time, 0.0))
            }),
        }
        arbiter.preferred().map(|(action, _)| action)
    }

    fn confidence(&self, desire: Behaviour) -> f64 {
        self.beliefs.confidence(self.lifestyle, desire)
    }
}
