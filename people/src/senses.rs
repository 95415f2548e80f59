//! Sight, hearing and touch for people on foot.

use ca2rve_decision::Species;
use ca2rve_perception::{
    Faculties, Hearing, MassPoints, Modality, ObjectId, Sensor, SensoryStore, Sight, Stimulus, Touch,
    Viewpoint,
};

use crate::surroundings::Audible;
use crate::{Cue, PeopleError, Sort, Surroundings};

const SIGHT: f64 = 15.0;
const FIELD_OF_VIEW: f64 = 120.0 * std::f64::consts::PI / 180.0;
const EARSHOT: f64 = 20.0;
/// Conditions have ids from here on, far from those of people and fixtures.
const FIRST_CONDITION: u64 = 1 << 62;

/// The stock [`Sight`], [`Hearing`] and [`Touch`], an eye for the exits and doors of a [`Storey`](crate::Storey), and a
/// feel for conditions such as rain.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Senses {
    sight: Sight,
    range: f64,
    hearing: Hearing,
    touch: Touch,
}

impl Default for Senses {
    /// Sight to 15 m within 120°, and hearing to 20 m.
    fn default() -> Self {
        let sight =
            Sight::default().with_range(SIGHT).unwrap_or_default().with_mass_points(MassPoints::Centre);
        let hearing = Hearing::default().with_range(EARSHOT).and_then(|it| it.with_confusion(0.0));
        Self { sight, range: SIGHT, hearing: hearing.unwrap_or_default(), touch: Touch::default() }
    }
}

impl Senses {
    /// Sets how many metres ahead things are recognized. With 0 the person is blind.
    ///
    /// # Errors
    /// Outside 0 to 1,000,000.
    pub fn with_sight(self, range: f64) -> Result<Self, PeopleError> {
        Ok(Self { sight: self.sight.with_range(range)?, range, ..self })
    }

    /// Replaces the hearing.
    #[must_use]
    pub fn with_hearing(self, hearing: Hearing) -> Self {
        Self { hearing, ..self }
    }

    /// People with these senses and no dimensional emotion, who keep percepts for 2 s. Their minds
    /// have longer memories of their own.
    pub fn species(self) -> Species<Self> {
        Species::new(self).with_faculties(Faculties::default().with_lifetimes(0.0, 2.0).unwrap_or_default())
    }

    /// What eyes that are turned `yaw` radians to the left have in view.
    pub fn gaze(&self, yaw: f64) -> ca2rve_decision::explain::Gaze {
        ca2rve_decision::explain::Gaze::new(yaw, FIELD_OF_VIEW, self.range)
    }
}

impl Sensor<Surroundings> for Senses {
    type Data = Cue;

    fn sense(&self, world: &Surroundings, viewpoint: &Viewpoint, store: &mut SensoryStore<Cue>) {
        self.sight.sense(world, viewpoint, store);
        self.hearing.sense(&Audible(world), viewpoint, store);
        self.touch.sense(world, viewpoint, store);
        world.signs.report(world, viewpoint, store);
        for &tag in &world.conditions {
            let id = ObjectId(FIRST_CONDITION + u64::from(tag.0));
            store.add(Stimulus::new(
                id,
                Modality::Semantic,
                viewpoint.position(),
                Cue::new(Sort::Condition, tag),
            ));
        }
    }
}
