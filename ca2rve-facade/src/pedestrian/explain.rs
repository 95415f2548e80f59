//! The explanation of the stock pedestrian.

use super::Passerby;
use crate::explain::{Belief, Explanation, Gaze, Goal};
use crate::perception::LaneSensor;
use crate::{Clock, ObjectId, Species};

impl Passerby {
    /// Explains this person, whom others know as `id`. It changes nothing.
    pub fn explain<A>(&self, id: ObjectId, species: &Species<LaneSensor, A>, clock: Clock) -> Explanation {
        let (mind, sensor) = (self.mind(), species.sensor());
        let percepts = self.perceiver().memory().percepts().iter().map(|percept| {
            let mut belief = Belief::of(percept, percept.data().role(), clock.now());
            belief.speed = percept.data().speed();
            belief
        });
        let explanation = Explanation::new(id, clock.now())
            .with_gaze(Gaze::new(self.perceiver().gaze().yaw(), sensor.field_of_view(), sensor.range()))
            .with_percepts(percepts)
            .with_character(self.character(), species.emotion())
            .with_politeness(mind.style().politeness())
            .with_goals([Goal::new(mind.activity(), 1.0, true)]);
        mind.waits_for().into_iter().fold(explanation, |it, whom| it.waiting_for(whom, "crossing"))
    }
}
