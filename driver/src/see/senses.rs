//! The stock driver's senses, and when it lets a percept go.

use ca2rve_decision::Species;
use ca2rve_emotion::occ::{Emotion, OccModel, OccModelBuilder};
use ca2rve_emotion::{Dimension, EmotionModel};
use ca2rve_perception::{Faculties, LaneSensor, Region, Stimulus, Survey};
use ca2rve_traffic::Observation;
use ca2rve_traffic::protocol::Seen;

/// The range of sight in metres. It allows a stop from 185 km/h.
const CLEAR_WEATHER: f64 = 300.0;
/// How far to either side free attention draws a driver's eyes, in radians.
const IDLE_GLANCE: f64 = 0.5;
/// Seconds for which a driver reckons with somebody who has gone out of sight.
const OUT_OF_SIGHT: f64 = 1.5;
/// What fear does to O, C, E, A and N: it makes a driver careful. This is the project's choice.
const FEAR: [f64; 5] = [-0.3, 1.0, -0.5, 0.6, 0.2];

pub(crate) fn occ_builder() -> OccModelBuilder {
    OccModel::builder().influence(Emotion::Fear, FEAR)
}

pub(crate) fn species() -> Species<LaneSensor> {
    let faculties = Faculties::default().with_head(7.0, IDLE_GLANCE).unwrap_or_default();
    let resentment = Dimension::new("resentment").influence(&[0.0, -1.2, 0.0, -1.5, 0.0]).fading(1e-4, 10.0);
    let fear =
        Dimension::new(Emotion::Fear.name()).sensitivity(&[0.0, 0.0, 0.0, 0.0, 0.341]).influence(&FEAR);
    Species::new(LaneSensor::default().with_range(CLEAR_WEATHER).unwrap_or_default())
        .with_faculties(faculties)
        .with_emotion(
            EmotionModel::crossroads().to_builder().dimension(resentment).dimension(fear).build().ok(),
        )
}

/// A percept goes once the place where the thing could be has been looked at again. Where a way into the
/// junction `is_hidden`, whoever has gone out of sight may still be coming.
#[inline]
pub(crate) fn still_holds(percept: &Stimulus<Observation>, survey: &Survey, is_hidden: bool) -> bool {
    let (left, right) = (survey.looked_at(Region::Left), survey.looked_at(Region::Right));
    let ahead = survey.looked_at(Region::Ahead);
    let oldest = || match percept.data().0 {
        Seen::Foe(_) if is_hidden => left.min(right) - OUT_OF_SIGHT,
        Seen::Foe(_) | Seen::Outline(_) => left.min(right),
        Seen::Walker(_) => ahead - OUT_OF_SIGHT,
        Seen::BesideAhead(_) | Seen::BesideBehind(_) | Seen::Follower(_) => left.max(right),
        _ => ahead,
    };
    percept.time() >= left.max(right).max(ahead) || percept.time() >= oldest()
}
