use crate::Tag;
use crate::checked::deserialize_checked;
#[cfg(feature = "serde")]
use crate::checked::require;
use crate::choice::{Behaviour, Proposal};
use crate::error::{Error, Result, elapsed, instant, within};

/// Something that ends a stage or a mission. The caller says how far each is met.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Condition {
    /// The behaviour has been achieved.
    Done(Behaviour),
    /// The agent knows no way to achieve the behaviour.
    Impossible(Behaviour),
    /// The agent perceives this, at least so strongly, from 0 to 1.
    Perceives(Tag, f64),
    /// The stage has lasted so many seconds.
    After(f64),
}

impl Condition {
    fn checked(self) -> Result<Self> {
        match self {
            Self::Perceives(_, level) => within("a condition's level", level, 0.0..=1.0).map(|_| self),
            Self::After(seconds) => elapsed(seconds).map(|_| self),
            Self::Done(_) | Self::Impossible(_) => Ok(self),
        }
    }
}

/// One part of a mission.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Stage {
    wishes: Vec<Proposal>,
    success: Vec<Condition>,
    failure: Vec<Condition>,
}

deserialize_checked!(
    Stage as "Stage" { wishes: Vec<Proposal>, success: Vec<Condition>, failure: Vec<Condition> },
    |it| it.success.iter().chain(&it.failure).try_for_each(|condition| condition.checked().map(drop))
);

impl Stage {
    /// A stage that succeeds when `behaviour` is done, and fails when it is impossible.
    pub fn new(behaviour: Behaviour) -> Self {
        let (success, failure) = (vec![Condition::Done(behaviour)], vec![Condition::Impossible(behaviour)]);
        Self { wishes: vec![Proposal { behaviour, priority: 1.0 }], success, failure }
    }

    /// Also proposes this, in parallel, at its priority times the mission's.
    #[must_use]
    pub fn alongside(mut self, wish: Proposal) -> Self {
        self.wishes.push(wish);
        self
    }

    /// Adds another way to succeed.
    ///
    /// # Errors
    /// On a level or a time out of range.
    pub fn succeeds_if(mut self, condition: Condition) -> Result<Self> {
        self.success.push(condition.checked()?);
        Ok(self)
    }

    /// Adds another way to fail.
    ///
    /// # Errors
    /// On a level or a time out of range.
    pub fn fails_if(mut self, condition: Condition) -> Result<Self> {
        self.failure.push(condition.checked()?);
        Ok(self)
    }
}

/// How the main part of a mission ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Outcome {
    /// Every stage succeeded.
    Succeeded,
    /// A stage failed.
    Failed,
    /// A condition for aborting was met.
    Aborted,
}

/// A complex behaviour (section 4.3): stages in order, a fallback if they fail or are aborted, and
/// an ending whatever the result. It only ever moves forward, so it cannot loop.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Mission {
    priority: f64,
    main: Vec<Stage>,
    abort: Vec<Condition>,
    fallback: Vec<Stage>,
    ending: Vec<Stage>,
}

deserialize_checked!(
    Mission as "Mission" {
        priority: f64,
        main: Vec<Stage>,
        abort: Vec<Condition>,
        fallback: Vec<Stage>,
        ending: Vec<Stage>,
    },
    |it| {
        within("a mission's priority", it.priority, 0.0..=1.0)?;
        require(!it.main.is_empty(), "a mission needs a stage")?;
        it.abort.iter().try_for_each(|condition| condition.checked().map(drop))
    }
);

impl Mission {
    /// A mission of `stages`, which are proposed at this `priority`.
    ///
    /// # Errors
    /// Without stages, or on a priority outside 0 to 1.
    pub fn new(priority: f64, stages: impl IntoIterator<Item = Stage>) -> Result<Self> {
        let (priority, main) = (within("a mission's priority", priority, 0.0..=1.0)?, Vec::from_iter(stages));
        if main.is_empty() {
            return Err(Error::Invalid("a mission needs a stage".into()));
        }
        Ok(Self { priority, main, abort: Vec::new(), fallback: Vec::new(), ending: Vec::new() })
    }

    /// Adds a condition that ends the main part at any time.
    ///
    /// # Errors
    /// On a level or a time out of range.
    pub fn aborts_if(mut self, condition: Condition) -> Result<Self> {
        self.abort.push(condition.checked()?);
        Ok(self)
    }

    /// Adds a stage that follows a failure or an abort.
    #[must_use]
    pub fn falls_back_on(mut self, stage: Stage) -> Self {
        self.fallback.push(stage);
        self
    }

    /// Adds a stage that comes last, whatever the result.
    #[must_use]
    pub fn ends_with(mut self, stage: Stage) -> Self {
        self.ending.push(stage);
        self
    }
}

/// How far one agent has come with a [`Mission`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Progress {
    mission: Mission,
    /// Counts through the main stages, the fallback and the ending.
    stage: usize,
    pub(crate) since: f64,
    outcome: Option<Outcome>,
}

deserialize_checked!(
    Progress as "Progress" { mission: Mission, stage: usize, since: f64, outcome: Option<Outcome> },
    |it| {
        let Mission { main, fallback, ending, .. } = &it.mission;
        let all = main.len() + fallback.len() + ending.len();
        let stages = if it.outcome.is_none() { 0..main.len() } else { main.len()..all + 1 };
        require(stages.contains(&it.stage), "a mission is at a stage that does not suit its outcome")?;
        instant(it.since)
    }
);

impl Progress {
    /// Starts `mission` at `now`.
    ///
    /// # Errors
    /// On a time that is not finite.
    pub fn new(mission: Mission, now: f64) -> Result<Self> {
        Ok(Self { mission, stage: 0, since: instant(now)?, outcome: None })
    }

    fn current(&self) -> Option<&Stage> {
        let Mission { main, fallback, ending, .. } = &self.mission;
        main.iter().chain(fallback).chain(ending).nth(self.stage)
    }

    /// Moves on by one stage if a condition is met, and returns whether it did. `is_met` answers for
    /// every condition but [`Condition::After`]. A failed stage of the fallback or the ending is skipped.
    pub fn update(&mut self, now: f64, mut is_met: impl FnMut(Condition) -> bool) -> bool {
        // A clock that has run back begins the stage anew.
        self.since = instant(now).map_or(self.since, |now| self.since.min(now));
        let Some(stage) = self.current() else { return false };
        let mut any = |conditions: &[Condition]| {
            conditions.iter().any(|&condition| match condition {
                Condition::After(seconds) => now - self.since >= seconds,
                other => is_met(other),
            })
        };
        let (main, fallback) = (self.mission.main.len(), self.mission.fallback.len());
        let (succeeded, failed) = (any(&stage.success), any(&stage.failure));
        (self.stage, self.outcome) = match self.outcome {
            None if succeeded && self.stage + 1 == main => (main + fallback, Some(Outcome::Succeeded)),
            None if any(&self.mission.abort) => (main, Some(Outcome::Aborted)),
            None if failed && !succeeded => (main, Some(Outcome::Failed)),
            outcome if succeeded || failed => (self.stage + 1, outcome),
            _ => return false,
        };
        self.since = instant(now).unwrap_or(self.since);
        true
    }

    /// Adds `seconds` to every time. After loading into a game whose clock starts again at 0, pass minus the time of
    /// saving.
    ///
    /// # Errors
    /// If that takes a time beyond ±10¹². Nothing changes then.
    pub fn shift_clock(&mut self, seconds: f64) -> Result<()> {
        crate::error::shift([&mut self.since], seconds)
    }

    /// What the current stage proposes. Later stages stay hidden.
    pub fn proposals(&self) -> impl Iterator<Item = Proposal> {
        let wishes = self.current().into_iter().flat_map(|stage| &stage.wishes);
        wishes.map(|wish| Proposal { priority: wish.priority * self.mission.priority, ..*wish })
    }

    /// How the main part ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Whether no stage is left.
    pub fn is_over(&self) -> bool {
        self.current().is_none()
    }
}
