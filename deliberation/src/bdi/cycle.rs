use ca2rve_emotion::occ::{Appraisal, Emotion, Expression, OccModel, OccState};
use ca2rve_personality::{Factor, Profile};
use rand::{Rng, RngExt};

use super::feelings::Feelings;
use super::{
    Action, Behaviour, Datum, Entry, Experience, Kind, PriorityMemory, Respondent, Sound, assess, unit,
};
use crate::Tag;
use crate::checked::deserialize_checked;
use crate::error::{Result, elapsed, instant, share, within};

/// What an agent is about (section 3.7.2).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Strategy {
    /// What it is about. There is none when the agent has nothing in mind.
    pub datum: Option<Datum>,
    /// How it took that.
    pub behaviour: Behaviour,
    /// What it does.
    pub action: Action,
    /// Since when.
    pub since: f64,
}

deserialize_checked!(
    Strategy as "Strategy" { datum: Option<Datum>, behaviour: Behaviour, action: Action, since: f64 },
    |it| instant(it.since)
);

/// How a strategy ended. It belongs in long-term memory.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// What was done.
    pub strategy: Strategy,
    /// Whether it worked.
    pub succeeded: bool,
    /// Whether the agent is now at its goal, and so has none.
    pub reached_goal: bool,
}

/// One agent's mind.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Bdi {
    feelings: Feelings,
    memory: PriorityMemory,
    experience: Experience,
    goal: Option<Tag>,
    hopeful: bool,
    current: Option<Strategy>,
    /// What congestion has interrupted.
    suspended: Option<Strategy>,
    /// What last frightened it.
    threat: Option<Datum>,
    now: Option<f64>,
    pace: f64,
}

deserialize_checked!(
    Bdi as "Bdi" {
        feelings: Feelings,
        memory: PriorityMemory,
        experience: Experience,
        goal: Option<Tag>,
        hopeful: bool,
        current: Option<Strategy>,
        suspended: Option<Strategy>,
        threat: Option<Datum>,
        now: Option<f64>,
        pace: f64,
    },
    |it| {
        it.now.map(instant).transpose()?;
        within("the pace", it.pace, 0.0..=1e9)
    }
);

impl Bdi {
    /// A novice with no goal, and the personality and emotions of `respondent`.
    pub fn new(respondent: &Respondent) -> Self {
        Self {
            feelings: Feelings::new(respondent.profile().clone(), respondent.emotions().clone()),
            memory: PriorityMemory::default(),
            experience: Experience::default(),
            goal: None,
            hopeful: false,
            current: None,
            suspended: None,
            threat: None,
            now: None,
            pace: 1.0,
        }
    }

    /// Gives it another personality, from the next round on.
    pub fn set_profile(&mut self, profile: Profile) {
        self.feelings.profile = profile;
    }

    /// Sets which booth it is to find. Unless it is fleeing, it drops what it was doing.
    pub fn set_goal(&mut self, goal: Option<Tag>) {
        (self.goal, self.hopeful, self.suspended) = (goal, false, None);
        self.current.take_if(|current| current.action != Action::RunAway);
        let earlier = std::mem::take(&mut self.memory);
        for entry in earlier.entries() {
            self.consider(entry.datum, entry.time);
        }
    }

    /// Begins a round: emotions and memories fade. `pace` is the agent's speed as a share of what it wants.
    ///
    /// # Errors
    /// On a time before the last or a negative pace. Nothing changes then.
    pub fn begin(&mut self, model: &OccModel, now: f64, pace: f64) -> Result<()> {
        let seconds = elapsed(instant(now)? - self.now.unwrap_or(now))?;
        (self.pace, self.now) = (within("the pace", pace, 0.0..=1e9)?, Some(now));
        self.feelings.advance(model, seconds);
        self.memory.fade(now);
        Ok(())
    }

    /// Adds `seconds` to every time. After loading into a game whose clock starts again at 0, pass minus the time of
    /// saving.
    ///
    /// # Errors
    /// If that takes a time beyond ±10¹². Nothing changes then.
    pub fn shift_clock(&mut self, seconds: f64) -> Result<()> {
        let strategies = self.current.iter_mut().chain(&mut self.suspended).map(|it| &mut it.since);
        let times =
            self.memory.times().chain(strategies).chain(&mut self.now).chain([&mut self.feelings.alarmed_at]);
        crate::error::shift(times, seconds)
    }

    /// The attention filter (section 3.2): conscientiousness, plus the datum's importance, plus the
    /// sway of emotions.
    pub fn chance_to_notice(&self, datum: &Datum) -> f64 {
        let importance = if datum.sound == Some(Sound::Scream) { 1.0 } else { datum.relatedness(self.goal) };
        share(
            unit(&self.feelings.dynamic, Factor::Conscientiousness) + 0.6 * importance - 0.3
                + self.feelings.shift,
        )
    }

    /// Assesses, appraises and remembers a datum that got through the filter.
    pub fn notice(&mut self, model: &OccModel, datum: Datum) -> Behaviour {
        let now = self.now.unwrap_or(0.0);
        let behaviour = self.consider(datum, now);
        if datum.sound == Some(Sound::Scream) {
            self.feelings.hear_scream(model, behaviour, now);
            self.threat = Some(datum);
        }
        if self.is_goal(&datum) && !std::mem::replace(&mut self.hopeful, true) {
            self.feelings.find_goal(model, datum.familiar);
        }
        behaviour
    }

    fn consider(&mut self, datum: Datum, time: f64) -> Behaviour {
        let behaviour = assess(&datum, self.goal, self.pace, &self.feelings.dynamic);
        if behaviour != Behaviour::Ignore {
            // Eq. 5, on traits from 1 to 7.
            let sum = self.feelings.profile.factor(Factor::Openness)
                + self.feelings.profile.factor(Factor::Conscientiousness);
            self.memory.add(datum, behaviour, time, (4.0 + 1.5 * sum + 1e-9).min(7.0) as usize);
        }
        behaviour
    }

    fn is_goal(&self, datum: &Datum) -> bool {
        datum.relatedness(self.goal) == 1.0
    }

    /// Exposes it for `seconds` to what `other` shows, from `distance` metres.
    ///
    /// # Errors
    /// On a distance or a time that is negative or not finite.
    pub fn watch(
        &mut self,
        model: &OccModel,
        other: Datum,
        shown: &Expression,
        distance: f64,
        seconds: f64,
    ) -> Result<()> {
        let fear = self.feelings.state.intensity(Emotion::Fear);
        self.feelings.watch(model, shown, distance, seconds)?;
        if self.feelings.state.intensity(Emotion::Fear) > fear {
            self.threat.get_or_insert(other);
        }
        Ok(())
    }

    /// Somebody has pushed it.
    pub fn jostle(&mut self, model: &OccModel) {
        self.feelings.appraise(model, Appraisal::new().event(-0.05).action_of_other(-0.1));
    }

    /// The strategy for this round. One that is under way stands, unless panic, congestion or the
    /// goal turning up ends it. Fear past its threshold is panic, if something has caused it.
    pub fn select(&mut self, model: &OccModel, rng: &mut dyn Rng) -> Strategy {
        let now = self.now.unwrap_or(0.0);
        self.memory.retain(|entry| entry.time == now || !is_passing(entry.behaviour));
        let alarm = self.memory.entries().iter().any(|entry| entry.behaviour == Behaviour::Panic);
        let panics = alarm || (self.threat.is_some() && self.feelings.is_terrified(model));
        let fleeing = self.current.is_some_and(|current| current.action == Action::RunAway);
        if panics && !fleeing {
            self.suspended = None;
            return self.adopt(self.threat, Behaviour::Panic, rng);
        } else if fleeing && !panics {
            self.feelings.appraise(model, Appraisal::new().disconfirmed(-1.0));
            self.threat = None;
            self.finish(model, true, rng);
        }
        if let Some(current) = self.current.filter(|it| !is_passing(it.behaviour)) {
            self.reconsider(model, current, rng);
        }
        if let Some(current) = self.current {
            return current;
        }
        match self.memory.top(self.goal) {
            Some(&Entry { datum, behaviour, .. }) => self.adopt(Some(datum), behaviour, rng),
            None => {
                self.adopt(None, if self.goal.is_some() { Behaviour::Seek } else { Behaviour::Explore }, rng)
            }
        }
    }

    fn reconsider(&mut self, model: &OccModel, current: Strategy, rng: &mut dyn Rng) {
        let entries = self.memory.entries();
        let is_after_goal = current.datum.is_some_and(|datum| self.is_goal(&datum));
        if current.action == Action::Wander && entries.iter().any(|entry| self.is_goal(&entry.datum)) {
            self.conclude(model, true);
        } else if !is_after_goal && self.memory.top(self.goal).is_some_and(|top| self.is_goal(&top.datum)) {
            self.current = None;
        } else if let Some(&Entry { datum, behaviour, .. }) =
            entries.iter().find(|it| is_passing(it.behaviour))
        {
            self.suspended = Some(current);
            self.adopt(Some(datum), behaviour, rng);
        }
    }

    fn adopt(&mut self, datum: Option<Datum>, behaviour: Behaviour, rng: &mut dyn Rng) -> Strategy {
        use Action::*;
        let can_ask = self.goal.is_some() && datum.is_some_and(|datum| datum.kind != Kind::Booth);
        let suitable: &[Action] = match behaviour {
            Behaviour::Panic => &[RunAway],
            _ if datum.is_none() => &[Wander],
            Behaviour::Wait => &[Wait],
            Behaviour::Impatience => &[PushThrough],
            Behaviour::Communicate if can_ask => &[SeekInformation],
            Behaviour::Explore if can_ask => &[Wander, SeekInformation],
            Behaviour::Explore => &[Wander, GoToTarget],
            _ => &[GoToTarget],
        };
        let Feelings { dynamic, shift, .. } = &self.feelings;
        let action = self.experience.choose(suitable, dynamic, *shift, rng).unwrap_or(Wander);
        *self.current.insert(Strategy { datum, behaviour, action, since: self.now.unwrap_or(0.0) })
    }

    /// Ends the current action, which was `carried_out` or could not be. Whether it succeeded is
    /// drawn by skill and personality; wandering in search of a goal fails unless the goal turns up.
    pub fn finish(&mut self, model: &OccModel, carried_out: bool, rng: &mut dyn Rng) -> Option<Report> {
        let action = self.current?.action;
        let in_vain = action == Action::Wander && self.goal.is_some();
        let chance = self.experience.chance(action, &self.feelings.dynamic);
        self.conclude(model, carried_out && !in_vain && rng.random::<f64>() < chance)
    }

    fn conclude(&mut self, model: &OccModel, succeeded: bool) -> Option<Report> {
        let strategy = std::mem::replace(&mut self.current, self.suspended.take())?;
        let was_goal =
            strategy.action == Action::GoToTarget && strategy.datum.is_some_and(|it| self.is_goal(&it));
        let report = Report { strategy, succeeded, reached_goal: succeeded && was_goal };
        self.experience.record(strategy.action, succeeded);
        self.feelings.conclude(model, &report);
        self.memory.retain(|entry| strategy.datum.is_none_or(|datum| datum.id != entry.datum.id));
        if report.reached_goal {
            self.set_goal(None);
        }
        Some(report)
    }

    /// The seconds for which it waits in congestion: 1 to 5, by agreeableness.
    pub fn patience(&self) -> f64 {
        1.0 + 4.0 * unit(&self.feelings.dynamic, Factor::Agreeableness)
    }

    /// The booth that it is to find.
    pub fn goal(&self) -> Option<Tag> {
        self.goal
    }

    /// What it is about.
    pub fn strategy(&self) -> Option<&Strategy> {
        self.current.as_ref()
    }

    /// What it has in mind.
    pub fn memory(&self) -> &PriorityMemory {
        &self.memory
    }

    /// What it has learned.
    pub fn experience(&self) -> &Experience {
        &self.experience
    }

    /// What it feels.
    pub fn emotions(&self) -> &OccState {
        &self.feelings.state
    }

    /// Its personality, as its emotions bent it at the start of the round.
    pub fn dynamic_profile(&self) -> &Profile {
        &self.feelings.dynamic
    }

    /// What others can see of its emotions.
    pub fn expression(&self, model: &OccModel) -> Expression {
        model.expression(&self.feelings.state, &self.feelings.profile)
    }
}

/// Whether a behaviour answers the moment, and means nothing once that has passed.
fn is_passing(behaviour: Behaviour) -> bool {
    matches!(behaviour, Behaviour::Wait | Behaviour::Impatience | Behaviour::Panic)
}
