use ca2rve_personality::Profile;
use smallvec::SmallVec;

use super::beliefs::{Address, Beliefs, Learning, Spell};
use super::imagination::Imagination;
use super::{Journey, Lifestyle, Moment, State, Topic, place};
use crate::Tag;
use crate::checked::deserialize_checked;
use crate::choice::{Behaviour, Proposal, dissatisfaction};
use crate::error::{Result, elapsed, instant, within};
use crate::foresight::{Advice, Condition, Growth, Habits, Mission, Model, Phase, Planner, Progress};

/// Hours after which an agent tries again to reach a site to which it found no way.
const RETRY: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct Current {
    /// Nothing, to idle.
    action: Option<Behaviour>,
    destination: Option<[f64; 2]>,
    /// Once it is being performed, since when and for how long.
    span: Option<(f64, f64)>,
    for_mission: bool,
}

deserialize_checked!(
    Current as "Current" {
        action: Option<Behaviour>,
        destination: Option<[f64; 2]>,
        span: Option<(f64, f64)>,
        for_mission: bool,
    },
    |it| {
        it.destination.map(place).transpose()?;
        it.span.map(|(since, length)| instant(since).and(elapsed(length))).transpose()
    }
);

/// One agent's drives, beliefs, plans and mission.
///
/// It decides when an action ends or fails, and when its mission moves on.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Life {
    state: State,
    started: bool,
    current: Option<Current>,
    desires: SmallVec<[Proposal; 8]>,
    beliefs: Beliefs,
    cognitive: bool,
    planner: Planner<State>,
    mission: Option<Box<Progress>>,
    done: SmallVec<[Behaviour; 4]>,
}

impl Life {
    /// A satisfied agent who knows how its drives grow, and reckons with walking at `speed` m/s.
    ///
    /// # Errors
    /// Outside 0.01 to 1,000.
    pub fn new(speed: f64) -> Result<Self> {
        Ok(Self {
            state: State::default(),
            started: false,
            current: None,
            desires: SmallVec::new(),
            beliefs: Beliefs { speed: within("the speed", speed, 0.01..=1e3)?, ..Beliefs::default() },
            cognitive: true,
            planner: Planner::default(),
            mission: None,
            done: SmallVec::new(),
        })
    }

    /// Takes away its model of itself: from `now` on it learns that, and when conditions recur.
    ///
    /// # Errors
    /// On a time that is not finite.
    pub fn learning(mut self, lifestyle: &Lifestyle, now: f64) -> Result<Self> {
        self.beliefs.learning = Some(Box::new(Learning::new(Habits::new(24.0 * lifestyle.hour, now)?)));
        Ok(self)
    }

    /// Switches the cognitive module, as for a lower level of detail. While it is off the agent
    /// neither plans nor learns, and its mission rests.
    pub fn set_cognitive(&mut self, on: bool) {
        self.cognitive = on;
        if !on {
            self.planner = Planner::default();
        }
    }

    /// Tells it where a site is.
    ///
    /// # Errors
    /// On a coordinate that is not finite.
    pub fn learn_address(&mut self, site: Tag, point: [f64; 2]) -> Result<()> {
        let (address, known) =
            (Address { site, point: place(point)?, barred_until: f64::MIN }, &mut self.beliefs.addresses);
        match known.iter_mut().find(|known| known.site == site) {
            Some(known) if known.point == point => {}
            Some(known) => *known = address,
            None => known.push(address),
        }
        Ok(())
    }

    /// Whether it has an address for `site`.
    pub fn knows(&self, site: Tag) -> bool {
        self.beliefs.addresses.iter().any(|address| address.site == site)
    }

    /// Tells it to expect `condition` for `seconds` from a time on, as a forecast does, rightly or not.
    ///
    /// # Errors
    /// Unless `from` is within ±10¹², `seconds` from 0 to 10¹² and the confidence from 0 to 1.
    pub fn expect(&mut self, condition: Tag, from: f64, seconds: f64, confidence: f64) -> Result<()> {
        let confidence = within("a confidence", confidence, 0.0..=1.0)?;
        self.beliefs.spells.push(Spell {
            condition,
            from: instant(from)?,
            length: elapsed(seconds)?,
            confidence,
        });
        Ok(())
    }

    /// Gives it a mission at `now`, in place of any other.
    ///
    /// # Errors
    /// On a time that is not finite.
    pub fn assign(&mut self, mission: Mission, now: f64) -> Result<()> {
        self.mission = Some(Box::new(Progress::new(mission, now)?));
        self.done.clear();
        self.current.take_if(|_| self.cognitive);
        Ok(())
    }

    /// Adds `seconds` to every time, and drops its plans. The clock also gives the time of day, so shift by whole days to
    /// keep that.
    ///
    /// # Errors
    /// If that takes a time beyond ±10¹². Nothing changes then.
    pub fn shift_clock(&mut self, seconds: f64) -> Result<()> {
        let action = self.current.iter_mut().flat_map(|it| &mut it.span).map(|span| &mut span.0);
        let mission = self.mission.iter_mut().map(|it| &mut it.since);
        crate::error::shift(
            self.beliefs.times().chain(action).chain(mission).chain([&mut self.state.time]),
            seconds,
        )?;
        self.planner = Planner::default();
        Ok(())
    }

    /// Lives on to `moment`, and returns where to walk, if anywhere.
    ///
    /// # Errors
    /// On a position that is not finite, a strength outside 0 to 1 or a time before the last. Nothing
    /// changes then.
    pub fn step(
        &mut self,
        lifestyle: &Lifestyle,
        profile: &Profile,
        moment: Moment,
    ) -> Result<Option<[f64; 2]>> {
        let (now, position) = (instant(moment.now)?, place(moment.position)?);
        for &(_, strength) in moment.perceived {
            within("the strength of what is perceived", strength, 0.0..=1.0)?;
        }
        let seconds = elapsed(if self.started { now - self.state.time } else { 0.0 })?;
        let before = self
            .beliefs
            .learning
            .as_ref()
            .filter(|_| self.cognitive && self.started)
            .map(|_| self.state.clone());
        self.state.grow(lifestyle, seconds, |drive| lifestyle.drives[drive].per_hour);
        (self.state.time, self.state.position, self.started) = (now, position, true);
        if let (Some(learning), Some(before)) = (&mut self.beliefs.learning, before) {
            learning
                .watch(lifestyle, (&before, &self.state), |condition| moment.strength(condition) > 0.0)?;
        }
        self.carry_on(lifestyle, profile, moment.journey)?;
        if self.cognitive {
            self.follow_mission(lifestyle, profile, &moment);
        }
        if self.current.is_none() {
            self.decide(lifestyle, profile, &moment);
        }
        self.planner.think(&lifestyle.planning, &Imagination { lifestyle, profile, beliefs: &self.beliefs });
        let doing = lifestyle.task(self.current.filter(|it| it.span.is_some()).and_then(|it| it.action));
        self.desires = self.state.desires(lifestyle, (doing, 0.0), |it| moment.strength(it)).collect();
        Ok(self.current.and_then(|current| current.destination))
    }

    fn carry_on(&mut self, lifestyle: &Lifestyle, profile: &Profile, journey: Journey) -> Result<()> {
        let (Some(mut current), now) = (self.current.take(), self.state.time) else { return Ok(()) };
        let task = lifestyle.task(current.action);
        let site = task.and_then(|task| task.site);
        match (current.span, journey) {
            (None, Journey::Barred) => {
                let addresses =
                    self.beliefs.addresses.iter_mut().filter(|address| Some(address.site) == site);
                addresses.for_each(|address| address.barred_until = now + RETRY * lifestyle.hour);
            }
            (None, Journey::Arrived) => {
                (self.state.site, current.destination) = (site, None);
                let mind = Imagination { lifestyle, profile, beliefs: &self.beliefs };
                current.span = Some((now, mind.duration(&self.state, current.action, Phase::Perform)));
                // Having come too late, it does nothing.
                self.current = Some(current).filter(|it| it.span.is_some_and(|span| span.1 > 0.0));
            }
            (Some((since, length)), _) if now >= since + length => {
                let Some(task) = task else { return Ok(()) };
                self.state.complete(lifestyle, task);
                self.done.extend(current.action.filter(|_| current.for_mission));
                let eased =
                    lifestyle.drives.iter().filter(|it| it.per_hour > 0.0 && task.relief(it.behaviour) > 0.0);
                if let Some(learning) = self.beliefs.learning.as_mut().filter(|_| self.cognitive) {
                    for drive in eased {
                        learning.habits.note(Topic::Eased(drive.behaviour), since, length, site)?;
                    }
                }
            }
            _ => self.current = Some(current),
        }
        Ok(())
    }

    fn follow_mission(&mut self, lifestyle: &Lifestyle, profile: &Profile, moment: &Moment) {
        let Some(mission) = self.mission.as_mut().filter(|mission| !mission.is_over()) else { return };
        let mind = Imagination { lifestyle, profile, beliefs: &self.beliefs };
        loop {
            let arbiter = mind.arbiter(&self.state, &self.done, false);
            let moved_on = mission.update(moment.now, |condition| match condition {
                Condition::Done(behaviour) => arbiter.is_done(behaviour),
                Condition::Impossible(behaviour) => !arbiter.is_possible(behaviour),
                Condition::Perceives(tag, level) => moment.strength(tag) >= level.max(f64::MIN_POSITIVE),
                Condition::After(_) => false,
            });
            if !moved_on {
                return;
            }
            self.done.clear();
            self.current = None;
        }
    }

    fn decide(&mut self, lifestyle: &Lifestyle, profile: &Profile, moment: &Moment) {
        self.beliefs.spells.retain(|spell| spell.from + spell.length > moment.now);
        if let Some(learning) = self.beliefs.learning.as_mut().filter(|_| self.cognitive) {
            learning.generalize(lifestyle, moment.now);
        }
        let mind = Imagination { lifestyle, profile, beliefs: &self.beliefs };
        let mut arbiter = mind.arbiter(&self.state, &self.done, true);
        let weight = if self.cognitive { lifestyle.cognitive.value(profile) } else { 0.0 };
        arbiter.hear(weight, self.mission.iter().flat_map(|mission| mission.proposals()));
        let mission_alone = arbiter.clone();
        arbiter.hear(weight, self.planner.proposals());
        mind.hear_desires(&mut arbiter, &self.state, |condition| moment.strength(condition));

        let action = arbiter.preferred().map(|(action, _)| action);
        let site =
            lifestyle.task(action).and_then(|task| task.site).filter(|&site| self.state.site != Some(site));
        let destination = site.and_then(|site| self.beliefs.address(site, moment.now));
        let span =
            destination.is_none().then(|| (moment.now, mind.duration(&self.state, action, Phase::Perform)));
        let for_mission = action.is_some_and(|action| mission_alone.priority(action) > 0.0);
        self.current = Some(Current { action, destination, span, for_mission });
        self.state.site.take_if(|_| destination.is_some());
        if self.cognitive {
            self.planner.begin(self.state.clone(), action);
        }
    }

    /// What it is doing or walking to. Nothing while it idles.
    pub fn action(&self) -> Option<(Behaviour, Phase)> {
        let current = self.current?;
        Some((current.action?, if current.span.is_some() { Phase::Perform } else { Phase::Travel }))
    }

    /// When it will next decide, unless it is on its way somewhere. A host with many lives need not step it before.
    pub fn busy_until(&self) -> Option<f64> {
        self.current?.span.map(|(since, length)| since + length)
    }

    /// Where it is, and what it carries.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// What the reactive module feels: one desire for each drive, with a priority of 0 if it is silent.
    pub fn desires(&self) -> &[Proposal] {
        &self.desires
    }

    /// The mean of its [`desires`](Self::desires). Every drive counts, so that times and agents compare.
    pub fn dissatisfaction(&self) -> f64 {
        dissatisfaction(self.desires.iter().copied())
    }

    /// What its planner advises.
    pub fn advice(&self) -> &[Advice] {
        self.planner.advice()
    }

    /// How far it has come with its mission.
    pub fn mission(&self) -> Option<&Progress> {
        self.mission.as_deref()
    }

    /// What it has noted, if it is [learning](Self::learning).
    pub fn habits(&self) -> Option<&Habits<Topic>> {
        self.beliefs.learning.as_ref().map(|learning| &learning.habits)
    }

    /// What it has learned of how the drive for `desire` grows.
    pub fn growth(&self, lifestyle: &Lifestyle, desire: Behaviour) -> Option<&Growth> {
        let drive = lifestyle.drives.iter().position(|drive| drive.behaviour == desire)?;
        self.beliefs.learning.as_ref()?.growth.get(drive)
    }
}
