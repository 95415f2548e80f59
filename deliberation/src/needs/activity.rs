use ca2rve_personality::TaskParameter;

use crate::Tag;
use crate::error::{Error, Result, within};

/// Where an activity can be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Setting {
    /// Wherever the agent stands.
    OnTheSpot,
    /// On the move.
    Roaming,
    /// At a place of an object that offers it.
    AtObject,
    /// Round a person who offers it. Anyone may start it.
    InGroup,
}

/// Something that an agent can have as its goal.
#[derive(Clone, Debug, PartialEq)]
pub struct Activity {
    name: String,
    setting: Setting,
    effort: f64,
    players: u8,
    pub(super) liking: TaskParameter,
}

impl Activity {
    /// An activity for one. An `effort` of 1 tires like walking, and -1 is a full rest. `liking`, from 0 to
    /// 1, is how happy it makes a personality; a rest is taken from need alone.
    ///
    /// # Errors
    /// On either out of range.
    pub fn new(
        name: impl Into<String>,
        setting: Setting,
        effort: f64,
        liking: TaskParameter,
    ) -> Result<Self> {
        for end in [*liking.range().start(), *liking.range().end()] {
            within("each end of a liking's range", end, 0.0..=1.0)?;
        }
        let effort = within("an activity's effort", effort, -1.0..=100.0)?;
        Ok(Self { name: name.into(), setting, effort, players: 1, liking })
    }

    /// Sets how many it takes, which makes it social from two up.
    ///
    /// # Errors
    /// On 0.
    pub fn with_players(self, players: u8) -> Result<Self> {
        within("the number of players", f64::from(players), 1.0..=255.0)?;
        Ok(Self { players, ..self })
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it can be done.
    pub fn setting(&self) -> Setting {
        self.setting
    }

    /// How much it tires. A negative effort rests.
    pub fn effort(&self) -> f64 {
        self.effort
    }

    /// How many it takes.
    pub fn players(&self) -> u8 {
        self.players
    }
}

/// All that agents of a kind can do. Each activity's [`Tag`] is its position, and objects offer it by that tag.
#[derive(Clone, Debug, PartialEq)]
pub struct Activities(Vec<Activity>);

impl Activities {
    /// The default goal, which is always feasible. Standing rests at half the rate of sitting.
    pub const NOTHING: Tag = Tag(0);
    /// Walking around, on the [`playground`](Self::playground).
    pub const WALK: Tag = Tag(1);
    /// Sitting on a bench.
    pub const SIT: Tag = Tag(2);
    /// Physical exercise.
    pub const EXERCISE: Tag = Tag(3);
    /// Playing alone with a wheel.
    pub const WHEEL: Tag = Tag(4);
    /// Talking to others.
    pub const TALK: Tag = Tag(5);
    /// The seesaw, which takes two.
    pub const SEESAW: Tag = Tag(6);

    /// Doing [nothing](Self::NOTHING), and then `others`.
    ///
    /// # Errors
    /// On more than 1,000, or a repeated name.
    pub fn new(others: impl IntoIterator<Item = Activity>) -> Result<Self> {
        let dull = TaskParameter::linear(0.0, &[0.0], 0.0..=1.0)?;
        let mut all = vec![Activity::new("do nothing", Setting::OnTheSpot, -0.5, dull)?];
        for activity in others {
            within("the number of activities", all.len() as f64, 0.0..=1000.0)?;
            if all.iter().any(|other| other.name == activity.name) {
                return Err(Error::Invalid(format!("activity {:?} is defined twice", activity.name)));
            }
            all.push(activity);
        }
        Ok(Self(all))
    }

    /// The source's seven goals. The efforts and the likings are this project's choice.
    ///
    /// # Errors
    /// None at present: all of its values are in range.
    pub fn playground() -> Result<Self> {
        use Setting::*;
        let activity = |name, setting, effort, base, per_trait: [f64; 5]| {
            Activity::new(name, setting, effort, TaskParameter::linear(base, &per_trait, 0.0..=1.0)?)
        };
        Self::new([
            activity("walk around", Roaming, 1.0, 0.45, [0.2, 0.0, -0.1, 0.0, 0.0])?,
            activity("sit on a bench", AtObject, -1.0, 0.0, [0.0; 5])?,
            activity("exercise", OnTheSpot, 2.5, 0.4, [0.0, 0.3, 0.0, 0.0, -0.1])?,
            activity("play with the wheel", AtObject, 1.5, 0.55, [0.2, -0.1, -0.1, 0.0, 0.0])?,
            activity("talk", InGroup, 0.0, 0.55, [0.0, 0.0, 0.3, 0.1, 0.0])?.with_players(2)?,
            activity("play on the seesaw", AtObject, 1.2, 0.65, [0.1, -0.1, 0.1, 0.1, 0.0])?
                .with_players(2)?,
        ])
    }

    /// The activity with this tag.
    pub fn get(&self, tag: Tag) -> Option<&Activity> {
        self.0.get(usize::from(tag.0))
    }

    /// Every activity, with its tag.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Tag, &Activity)> {
        self.0.iter().enumerate().map(|(index, activity)| (Tag(index as u16), activity))
    }
}
