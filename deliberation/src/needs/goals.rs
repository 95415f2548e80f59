use ca2rve_personality::Profile;
use smallvec::SmallVec;

use super::states::Strength;
use super::{Activities, Needs};
use crate::Tag;

/// Below this sociability, goals that take company are rejected.
const WITHDRAWN: f64 = 0.25;
/// What is wanted less than this is not worth the trouble.
const WORTHWHILE: f64 = 0.1;

/// What an agent knows of its chance to do something. The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Availability {
    /// Somebody is waiting for a partner: the priority rises by half.
    Inviting,
    /// It can be done, as far as the agent knows.
    Free,
    /// It must be searched for: the priority falls by a fifth.
    Vague,
    /// Every known place is taken.
    Taken,
    /// The agent knows of nothing that offers it.
    Unknown,
}

/// Goals with their priorities, the highest first.
#[derive(Clone, Debug, PartialEq)]
pub struct Goals(SmallVec<[(Tag, f64); 8]>);

impl Goals {
    fn sorted(goals: impl Iterator<Item = (Tag, f64)>) -> Self {
        let mut goals: SmallVec<[_; 8]> = goals.filter(|&(_, priority)| priority >= WORTHWHILE).collect();
        goals.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        Self(goals)
    }

    /// The goal controller: strikes the goals that cannot be carried out, and reorders the rest.
    #[must_use]
    pub fn feasible(&self, mut availability: impl FnMut(Tag) -> Availability) -> Self {
        Self::sorted(self.iter().map(|(goal, priority)| match availability(goal) {
            Availability::Inviting => (goal, 1.5 * priority),
            Availability::Free => (goal, priority),
            Availability::Vague => (goal, 0.8 * priority),
            Availability::Taken | Availability::Unknown => (goal, 0.0),
        }))
    }

    /// The first goal, or else to do nothing.
    pub fn best(&self) -> Tag {
        self.0.first().map_or(Activities::NOTHING, |&(goal, _)| goal)
    }

    /// Every goal, with its priority.
    pub fn iter(&self) -> impl Iterator<Item = (Tag, f64)> {
        self.0.iter().copied()
    }
}

impl Needs {
    /// The goal engine (section 3.5). A tired agent wants only rest. Any other wants what makes it
    /// happiest, less what has lately bored or failed it; the anxious avoid what depends on others.
    pub fn goals(&self, activities: &Activities, profile: &Profile) -> Goals {
        Goals::sorted(activities.iter().zip(&self.tastes).skip(1).map(|((goal, activity), taste)| {
            let company = match activity.players() {
                1 => 1.0,
                _ if self.sociability() < WITHDRAWN => 0.0,
                _ => (0.5 + self.sociability()) * (1.0 - self.anxiety() / 100.0),
            };
            let wish = match (self.strength, activity.effort() < 0.0) {
                (Strength::Tired, true) => -activity.effort(),
                (Strength::Fit, false) => activity.liking.value(profile),
                _ => 0.0,
            };
            (goal, wish * company * taste.fondness * taste.appetite)
        }))
    }
}
