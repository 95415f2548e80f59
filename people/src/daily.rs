//! The day of somebody who lives in a town, as [`Lifestyle`]s after Reynaud et al. (2012).
//!
//! The drives and the hours are plausible, and not fitted to a survey.

use ca2rve_deliberation::choice::Repertoire;
use ca2rve_deliberation::life::{Drive, Lifestyle, Task};
use ca2rve_deliberation::{Result, Tag};
use ca2rve_personality::TaskParameter;

/// The site at which one sleeps.
pub const HOME: Tag = Tag(20);
/// The site at which one works or learns.
pub const WORK: Tag = Tag(21);
/// The site at which one shops.
pub const SHOP: Tag = Tag(22);
/// The site at which one dines out and meets friends.
pub const LEISURE: Tag = Tag(23);

/// The hour at which work begins, and that from which one can come.
pub const WORK_BEGINS: f64 = 8.0;
const DOORS_OPEN: f64 = 7.8;

/// What takes up somebody's day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Occupation {
    /// Work until half past four.
    FullTime,
    /// Work or school until one.
    PartTime,
    /// Nothing.
    None,
}

impl Occupation {
    /// Each, in order.
    pub const ALL: &[Self] = &[Self::FullTime, Self::PartTime, Self::None];

    /// The drives and tasks of such a life, in which an hour has 3,600 s.
    ///
    /// # Errors
    /// None in practice.
    pub fn lifestyle(self) -> Result<Lifestyle> {
        let mut builder = Repertoire::builder();
        for action in [
            "sleep",
            "have breakfast",
            "have lunch",
            "have dinner",
            "work",
            "eat at work",
            "shop",
            "meet friends",
            "dine out",
            "be at home",
        ] {
            builder.action(action);
        }
        builder.any_of("eat", ["have breakfast", "have lunch", "have dinner", "eat at work", "dine out"]);
        builder.any_of("have company", ["meet friends", "dine out"]);
        builder.prefer("dine out", TaskParameter::linear(0.2, &[0.1, 0.0, 0.2], 0.0..=1.0)?);
        let repertoire = builder.build()?;
        let it = |name| repertoire.find(name);
        let work_ends = match self {
            Self::FullTime => Some(16.5),
            Self::PartTime => Some(13.0),
            Self::None => None,
        };
        let mut drives = vec![
            Drive::steady(it("sleep")?, 1.0)?.during(22.75, 6.5)?,
            Drive::steady(it("be at home")?, 0.3)?,
            Drive::growing(it("eat")?, 0.065)?,
            Drive::growing(it("shop")?, 0.0045)?,
            Drive::growing(it("have company")?, 0.003)?,
        ];
        let meal = |hours, site, from, to| Task::new(hours)?.at(site).open(from, to)?.eases(it("eat")?, 1.0);
        let mut tasks = vec![
            ("sleep", Task::new(8.0)?.at(HOME).open(22.75, 6.5)?),
            ("have breakfast", meal(0.4, HOME, 6.5, 9.5)?),
            ("have lunch", meal(0.6, HOME, 12.0, 14.5)?),
            ("have dinner", meal(0.7, HOME, 18.0, 21.0)?),
            ("shop", Task::new(0.5)?.at(SHOP).open(9.0, 19.5)?.eases(it("shop")?, 1.0)?),
            ("meet friends", Task::new(1.5)?.at(LEISURE).open(14.0, 22.0)?.eases(it("have company")?, 1.0)?),
            ("dine out", meal(1.5, LEISURE, 18.0, 22.0)?.eases(it("have company")?, 1.0)?),
            ("be at home", Task::new(0.25)?.at(HOME)),
        ];
        if let Some(end) = work_ends {
            drives.push(Drive::steady(it("work")?, 0.6)?.during(6.5, end)?);
            tasks.push(("work", Task::new(1.0)?.at(WORK).open(DOORS_OPEN, end)?));
        }
        if self == Self::FullTime {
            tasks.retain(|(name, _)| *name != "have lunch");
            tasks.push(("eat at work", meal(0.5, WORK, 11.5, 14.5)?));
        }
        let lifestyle = drives
            .into_iter()
            .try_fold(Lifestyle::new(repertoire.clone(), 3600.0)?, Lifestyle::with_drive)?;
        tasks.into_iter().try_fold(lifestyle, |lifestyle, (name, task)| lifestyle.with_task(it(name)?, task))
    }
}
