use ca2rve_personality::{Factor, Profile};
use smallvec::SmallVec;

use super::{Activities, Tiredness};
use crate::Tag;
use crate::checked::deserialize_checked;
use crate::error::{Error, Result, elapsed, within};

/// T_sup. The source lets an agent choose freely up to it; the other constants are this project's choice.
const TIRED: f64 = 70.0;
const RESTED: f64 = 10.0;
/// An agent who has run out of strength stands until it is down to this.
const ABLE: f64 = 50.0;
/// H_sup, at which boredom sets in.
const SATED: f64 = 80.0;
const BORED: f64 = 50.0;
/// Points of happiness a second: from a wholly liked activity, in boredom, and otherwise.
const DELIGHT: f64 = 2.0;
const BOREDOM: f64 = 2.0;
const FADING: f64 = 0.5;
/// Seconds of failure that take an average agent from calm to giving up.
const PATIENCE: f64 = 30.0;
const CALMING: f64 = 2.0;
/// Seconds until the wish for something boring or failed is wholly back.
const APPETITE: f64 = 300.0;

/// What an agent is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Occupation {
    /// Walking to where its goal is.
    Approaching,
    /// Walking about in search of its goal.
    Searching,
    /// In place, but short of partners.
    Waiting,
    /// Doing it.
    Doing,
}

/// Why an agent wants another goal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Urge {
    /// It needs a rest, or cannot take another step.
    Tired,
    /// It has its strength back.
    Rested,
    /// It has had enough of this.
    Bored,
    /// It has tried for too long.
    Anxious,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Strength {
    Fit,
    Tired,
    Exhausted,
}

/// One agent's tiredness, happiness, anxiety and sociability (section 3.4).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Needs {
    tiredness: Tiredness,
    pub(super) strength: Strength,
    happiness: f64,
    boring: Option<Tag>,
    anxiety: f64,
    sociability: f64,
    pub(super) tastes: SmallVec<[Taste; 7]>,
}

deserialize_checked!(
    Needs as "Needs" {
        tiredness: Tiredness,
        strength: Strength,
        happiness: f64,
        boring: Option<Tag>,
        anxiety: f64,
        sociability: f64,
        tastes: SmallVec<[Taste; 7]>,
    },
    |it| {
        within("the happiness", it.happiness, 0.0..=100.0)?;
        within("the anxiety", it.anxiety, 0.0..=100.0)?;
        within("the sociability", it.sociability, 0.0..=1.0)?;
        let stray = it.boring.filter(|activity| usize::from(activity.0) >= it.tastes.len());
        stray.map_or(Ok(()), |activity| Err(unknown(activity)))
    }
);

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Taste {
    /// The agent's own factor on the liking.
    pub fondness: f64,
    /// From 0, just after boredom or failure, to 1.
    pub appetite: f64,
}

deserialize_checked!(
    Taste as "Taste" { fondness: f64, appetite: f64 },
    |it| within("a fondness", it.fondness, 0.0..=10.0).and(within("an appetite", it.appetite, 0.0..=1.0))
);

impl Needs {
    /// A calm agent of a constant `sociability`.
    ///
    /// # Errors
    /// Unless the sociability is from 0 to 1.
    pub fn new(activities: &Activities, tiredness: Tiredness, sociability: f64) -> Result<Self> {
        let sociability = within("the sociability", sociability, 0.0..=1.0)?;
        let tastes = activities.iter().map(|_| Taste { fondness: 1.0, appetite: 1.0 }).collect();
        let strength = if tiredness.level() > TIRED { Strength::Tired } else { Strength::Fit };
        Ok(Self { tiredness, strength, happiness: 0.0, boring: None, anxiety: 0.0, sociability, tastes })
    }

    /// Scales this agent's liking for an activity, as for an adult who does not play: 0 rules it out.
    ///
    /// # Errors
    /// On an unknown activity, or a factor outside 0 to 10.
    pub fn with_fondness(mut self, activity: Tag, factor: f64) -> Result<Self> {
        self.taste(activity)?.fondness = within("a fondness", factor, 0.0..=10.0)?;
        Ok(self)
    }

    /// From 0 to 100.
    pub fn tiredness(&self) -> f64 {
        self.tiredness.level()
    }

    /// From 0 to 100.
    pub fn happiness(&self) -> f64 {
        self.happiness
    }

    /// From 0 to 100, at which the agent gives up.
    pub fn anxiety(&self) -> f64 {
        self.anxiety
    }

    /// From 0 to 1.
    pub fn sociability(&self) -> f64 {
        self.sociability
    }

    /// Notes that `goal` has failed, which takes away the wish for it for a while.
    ///
    /// # Errors
    /// On an unknown goal.
    pub fn give_up(&mut self, goal: Tag) -> Result<()> {
        self.taste(goal)?.appetite = 0.0;
        Ok(())
    }

    /// Lets `seconds` pass in pursuit of `goal`, and says whether the agent now wants another.
    ///
    /// # Errors
    /// On an unknown goal or a negative time. Nothing changes then.
    pub fn live(
        &mut self,
        activities: &Activities,
        profile: &Profile,
        (goal, occupation): (Tag, Occupation),
        seconds: f64,
    ) -> Result<Option<Urge>> {
        let (seconds, fondness) = (elapsed(seconds)?, self.taste(goal)?.fondness);
        let activity = activities.get(goal).ok_or_else(|| unknown(goal))?;
        let effort = match occupation {
            Occupation::Approaching | Occupation::Searching => 1.0,
            Occupation::Waiting => 0.0,
            Occupation::Doing => activity.effort(),
        };
        self.tiredness.spend(effort, seconds)?;
        for taste in &mut self.tastes {
            taste.appetite = (taste.appetite + seconds / APPETITE).min(1.0);
        }
        let is_pastime = occupation == Occupation::Doing && activity.effort() >= 0.0;
        let bored =
            self.enjoy(is_pastime.then(|| (goal, activity.liking.value(profile) * fondness)), seconds);
        let anxious = self.fret(profile, occupation, seconds);
        if bored.or(anxious).is_some() {
            self.give_up(goal)?;
        }
        Ok(self.tire().or(anxious).or(bored))
    }

    fn taste(&mut self, activity: Tag) -> Result<&mut Taste> {
        self.tastes.get_mut(usize::from(activity.0)).ok_or_else(|| unknown(activity))
    }

    fn tire(&mut self) -> Option<Urge> {
        let (before, level) = (self.strength, self.tiredness.level());
        self.strength = match before {
            _ if level >= 100.0 => Strength::Exhausted,
            _ if level <= RESTED => Strength::Fit,
            Strength::Fit if level > TIRED => Strength::Tired,
            Strength::Exhausted if level <= ABLE => Strength::Tired,
            same => same,
        };
        (self.strength != before).then_some(if self.strength > before { Urge::Tired } else { Urge::Rested })
    }

    fn enjoy(&mut self, pastime: Option<(Tag, f64)>, seconds: f64) -> Option<Urge> {
        self.boring = self.boring.filter(|&boring| pastime.is_some_and(|(goal, _)| goal == boring));
        let rate = match pastime {
            Some(_) if self.boring.is_some() => -BOREDOM,
            Some((_, liking)) => DELIGHT * liking,
            None => -FADING,
        };
        self.happiness = (self.happiness + rate * seconds).clamp(0.0, SATED);
        if self.happiness >= SATED {
            self.boring = pastime.map(|(goal, _)| goal);
        }
        self.boring.take_if(|_| self.happiness <= BORED).map(|_| Urge::Bored)
    }

    /// Anxiety rises abruptly, as the source has it: with the square of the time spent failing.
    fn fret(&mut self, profile: &Profile, occupation: Occupation, seconds: f64) -> Option<Urge> {
        let strain = match occupation {
            Occupation::Waiting => 1.0,
            Occupation::Searching => 0.25,
            Occupation::Approaching | Occupation::Doing => {
                self.anxiety = (self.anxiety - CALMING * seconds).max(0.0);
                return None;
            }
        };
        let patience = PATIENCE * (1.0 - 0.5 * profile.factor(Factor::Neuroticism).clamp(-1.0, 1.0));
        let root = self.anxiety.sqrt() + 10.0 * strain * seconds / patience;
        self.anxiety = (root * root).min(100.0);
        (self.anxiety >= 100.0).then_some(Urge::Anxious)
    }
}

fn unknown(activity: Tag) -> Error {
    Error::Invalid(format!("the agent knows no activity number {}", activity.0))
}
