//! What a person sees, feels and wants, as plain data.

use super::{Cue, Gathering, OnFoot, Sort, Voice};
use crate::explain::{Belief, Explanation};
use crate::perception::Stimulus;
use crate::{DecisionModule, ObjectId};

/// A mind on foot that can say what it is about.
pub trait Explain: DecisionModule<OnFoot, Percept = Cue> {
    /// Adds its goals and emotions to `explanation`, which has the gaze, the percepts and the traits.
    fn explain(&self, knowledge: &Self::Knowledge, explanation: Explanation) -> Explanation;
}

impl<D: Explain> Gathering<D> {
    /// What a person sees, believes, feels and wants.
    pub fn explain(&self, id: ObjectId) -> Option<Explanation> {
        let (agent, now) = (self.get(id)?, self.clock().now());
        let belief = |percept: &Stimulus<Cue>| match (percept.data().voice, percept.data().sort) {
            (Some(Voice::Scream), _) => Belief::of(percept, "scream", now),
            (Some(_), _) => Belief::of(percept, "sound", now),
            (None, Sort::Person) => Belief::of(percept, "person", now),
            (None, Sort::Condition) => Belief::of(percept, "weather", now),
            _ => {
                Belief::of(percept, self.fixture(percept.object()).map_or("", |it| it.name()).to_owned(), now)
            }
        };
        let explanation = Explanation::new(id, now)
            .with_gaze(self.species.sensor().gaze(agent.perceiver().gaze().yaw()))
            .with_percepts(agent.perceiver().memory().percepts().iter().map(belief))
            .with_traits(agent.character().profile(), agent.character().dynamic_profile());
        Some(agent.mind().explain(&self.knowledge, explanation))
    }
}
