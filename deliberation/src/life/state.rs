use smallvec::SmallVec;

#[cfg(feature = "serde")]
use super::place;
use super::{Lifestyle, Task};
use crate::Tag;
use crate::checked::deserialize_checked;
#[cfg(feature = "serde")]
use crate::checked::foreseen;
use crate::choice::Proposal;
#[cfg(feature = "serde")]
use crate::error::within;

/// How an agent stands, now or in a future that it imagines.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct State {
    pub(super) time: f64,
    pub(super) position: [f64; 2],
    pub(super) site: Option<Tag>,
    /// By drive.
    pub(super) levels: SmallVec<[f64; 8]>,
    carried: SmallVec<[Tag; 4]>,
}

deserialize_checked!(
    State as "State" {
        time: f64,
        position: [f64; 2],
        site: Option<Tag>,
        levels: SmallVec<[f64; 8]>,
        carried: SmallVec<[Tag; 4]>,
    },
    |it| {
        foreseen(it.time).and(place(it.position))?;
        it.levels.iter().try_for_each(|&level| within("the level of a drive", level, 0.0..=1.0).map(drop))
    }
);

impl State {
    /// The time in seconds.
    pub fn time(&self) -> f64 {
        self.time
    }

    /// The site that the agent is at. With none it is outdoors.
    pub fn site(&self) -> Option<Tag> {
        self.site
    }

    /// Whether it carries `item`.
    pub fn carries(&self, item: Tag) -> bool {
        self.carried.contains(&item)
    }

    pub(super) fn level(&self, drive: usize) -> f64 {
        self.levels.get(drive).copied().unwrap_or(0.0)
    }

    /// Lets the drives grow by what `per_hour` gives for each.
    pub(super) fn grow(&mut self, lifestyle: &Lifestyle, seconds: f64, per_hour: impl Fn(usize) -> f64) {
        self.levels.resize(lifestyle.drives.len(), 0.0);
        for (drive, level) in self.levels.iter_mut().enumerate() {
            *level = (*level + per_hour(drive) * seconds / lifestyle.hour).min(1.0);
        }
        self.time += seconds;
    }

    /// One desire for each drive, as felt over the next `seconds` of `doing` something. `holds` gives
    /// the share of that time for which a condition holds.
    pub(super) fn desires(
        &self,
        lifestyle: &Lifestyle,
        (doing, seconds): (Option<&Task>, f64),
        holds: impl Fn(Tag) -> f64,
    ) -> impl Iterator<Item = Proposal> {
        lifestyle.drives.iter().enumerate().map(move |(index, drive)| {
            let sheltered = drive.outdoors && self.site.is_some();
            let applies =
                !sheltered && drive.item.is_none_or(|(item, carried)| self.carries(item) == carried);
            let relief = doing.map_or(0.0, |task| task.relief(drive.behaviour));
            let mut priority =
                if applies { self.level(index) + (drive.priority - relief).max(0.0) } else { 0.0 };
            if priority > 0.0 {
                priority *= drive.hours.share(self.time / lifestyle.hour, seconds / lifestyle.hour);
                priority *= drive.condition.map_or(1.0, &holds);
            }
            Proposal { behaviour: drive.behaviour, priority }
        })
    }

    pub(super) fn complete(&mut self, lifestyle: &Lifestyle, task: &Task) {
        for (level, drive) in self.levels.iter_mut().zip(&lifestyle.drives) {
            *level = (*level - task.relief(drive.behaviour)).max(0.0);
        }
        self.carried.retain(|item| ![task.leaves, task.takes].contains(&Some(*item)));
        self.carried.extend(task.takes);
    }
}
