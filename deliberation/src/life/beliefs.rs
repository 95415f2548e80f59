use smallvec::SmallVec;

use super::hours::{daily_share, overlap};
#[cfg(feature = "serde")]
use super::place;
use super::{Lifestyle, State};
use crate::Tag;
use crate::checked::deserialize_checked;
#[cfg(feature = "serde")]
use crate::checked::foreseen_or_never;
use crate::choice::Behaviour;
use crate::error::Result;
#[cfg(feature = "serde")]
use crate::error::{elapsed, instant, within};
use crate::foresight::{Growth, Habits, Rule};

/// What an agent learns about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Topic {
    /// An action eased this growing desire: a meal, whichever it was.
    Eased(Behaviour),
    /// The agent perceived this condition.
    Condition(Tag),
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Address {
    pub site: Tag,
    pub point: [f64; 2],
    /// The agent found no way there, and tries again from this time on.
    pub barred_until: f64,
}

deserialize_checked!(
    Address as "Address" { site: Tag, point: [f64; 2], barred_until: f64 },
    |it| place(it.point).and(foreseen_or_never(it.barred_until))
);

/// A time for which the agent was told to expect a condition.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Spell {
    pub condition: Tag,
    pub from: f64,
    pub length: f64,
    pub confidence: f64,
}

deserialize_checked!(
    Spell as "Spell" { condition: Tag, from: f64, length: f64, confidence: f64 },
    |it| instant(it.from).and(elapsed(it.length)).and(within("a confidence", it.confidence, 0.0..=1.0))
);

/// An agent's anticipatory models, and where it believes things are.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Beliefs {
    pub speed: f64,
    pub addresses: Vec<Address>,
    pub spells: Vec<Spell>,
    pub learning: Option<Box<Learning>>,
}

deserialize_checked!(
    Beliefs as "Beliefs" {
        speed: f64,
        addresses: Vec<Address>,
        spells: Vec<Spell>,
        learning: Option<Box<Learning>>,
    },
    |it| within("the speed", it.speed, 0.01..=1e3)
);

impl Beliefs {
    pub fn address(&self, site: Tag, now: f64) -> Option<[f64; 2]> {
        self.addresses.iter().find(|it| it.site == site && it.barred_until <= now).map(|it| it.point)
    }

    pub fn times(&mut self) -> impl Iterator<Item = &mut f64> {
        let learnt = self
            .learning
            .iter_mut()
            .flat_map(|it| it.habits.times().chain(it.onsets.iter_mut().map(|it| &mut it.1)));
        let barred = self.addresses.iter_mut().map(|it| &mut it.barred_until);
        barred.chain(self.spells.iter_mut().map(|it| &mut it.from)).chain(learnt)
    }

    /// How fast it believes that a drive grows.
    pub fn per_hour(&self, lifestyle: &Lifestyle, drive: usize) -> f64 {
        match &self.learning {
            Some(learning) => learning.growth.get(drive).map_or(0.0, |growth| growth.rate() * lifestyle.hour),
            None => lifestyle.drives[drive].per_hour,
        }
    }

    fn rules(&self, condition: Tag) -> impl Iterator<Item = &Rule> {
        let rules = self.learning.iter().flat_map(|learning| &learning.rules);
        rules.filter(move |rule| rule.0 == condition).map(|rule| &rule.1)
    }

    fn spells(&self, condition: Tag) -> impl Iterator<Item = &Spell> {
        self.spells.iter().filter(move |spell| spell.condition == condition)
    }

    /// The share of a `span`, given as start and length, in which it expects `condition`.
    pub fn expects(&self, lifestyle: &Lifestyle, condition: Tag, span: (f64, f64)) -> f64 {
        let told = self.spells(condition).map(|spell| overlap((spell.from, spell.length), span));
        let daily = |rule: &Rule| daily_share((rule.time_of_day, rule.length), span, 24.0 * lifestyle.hour);
        told.chain(self.rules(condition).map(daily)).sum::<f64>().min(1.0)
    }

    /// The lowest confidence among the models that predict `desire`.
    pub fn confidence(&self, lifestyle: &Lifestyle, desire: Behaviour) -> f64 {
        let drives = lifestyle.drives.iter().enumerate().filter(|(_, drive)| drive.behaviour == desire);
        drives.fold(1.0, |least, (index, drive)| {
            let learned = self.learning.as_ref().filter(|_| drive.per_hour > 0.0);
            let growth = learned.and_then(|learning| learning.growth.get(index)).map(Growth::confidence);
            let conditions = drive.condition.into_iter().flat_map(|condition| {
                self.spells(condition)
                    .map(|it| it.confidence)
                    .chain(self.rules(condition).map(|it| it.confidence))
            });
            conditions.chain(growth).fold(least, f64::min)
        })
    }
}

/// The models of an agent who was given none.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub(super) struct Learning {
    pub habits: Habits<Topic>,
    /// By drive.
    pub growth: SmallVec<[Growth; 8]>,
    rules: Vec<(Tag, Rule)>,
    /// The conditions that hold now, and since when.
    onsets: SmallVec<[(Tag, f64); 2]>,
}

deserialize_checked!(
    Learning as "Learning" {
        habits: Habits<Topic>,
        growth: SmallVec<[Growth; 8]>,
        rules: Vec<(Tag, Rule)>,
        onsets: SmallVec<[(Tag, f64); 2]>,
    },
    |it| it.onsets.iter().try_for_each(|&(_, since)| instant(since).map(drop))
);

impl Learning {
    pub fn new(habits: Habits<Topic>) -> Self {
        Self { habits, growth: SmallVec::new(), rules: Vec::new(), onsets: SmallVec::new() }
    }

    /// Watches the drives from one state to the next, and the conditions that bear on them.
    pub fn watch(
        &mut self,
        lifestyle: &Lifestyle,
        (before, after): (&State, &State),
        holds: impl Fn(Tag) -> bool,
    ) -> Result<()> {
        self.growth.resize(lifestyle.drives.len(), Growth::default());
        for (drive, growth) in self.growth.iter_mut().enumerate() {
            growth.observe(before.level(drive), after.level(drive), after.time - before.time)?;
        }
        for condition in lifestyle.drives.iter().filter_map(|drive| drive.condition) {
            match (self.onsets.iter().position(|onset| onset.0 == condition), holds(condition)) {
                (None, true) => self.onsets.push((condition, after.time)),
                (Some(index), false) => {
                    let (_, since) = self.onsets.remove(index);
                    self.habits.note(Topic::Condition(condition), since, after.time - since, None)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Draws the rules for the environment's model anew.
    pub fn generalize(&mut self, lifestyle: &Lifestyle, now: f64) {
        self.rules.clear();
        for condition in lifestyle.drives.iter().filter_map(|drive| drive.condition) {
            if self.rules.iter().all(|rule| rule.0 != condition) {
                let rules = self.habits.rules(Topic::Condition(condition), now);
                self.rules.extend(rules.into_iter().map(|rule| (condition, rule)));
            }
        }
    }
}
