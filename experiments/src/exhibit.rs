//! Shows the scenes of the experiments on perception to a [`Recorder`](crate::replay::Recorder).

use ca2rve::explain::{Belief, Explanation, Gaze};
use ca2rve_perception::{Modality, Object, ObjectId, Stimulus, Viewpoint};

use crate::replay::{Figure, Thing};

/// No scene has an object with this id.
pub(crate) const ONLOOKER: ObjectId = ObjectId(10_000);

/// The field of view and the range of the default sight.
pub(crate) const DEFAULT_FIELD: f64 = 120f64.to_radians();
pub(crate) const DEFAULT_RANGE: f64 = 100.0;

/// An object that comes and goes, under the name of its kind.
pub(crate) fn figure(object: &Object, kind: &'static str, (heading, speed): (f64, f64)) -> Figure {
    let person = Figure::person(object.id(), kind, object.position().xy().into(), heading, speed);
    Figure { kind, size: object.size().xy().into(), ..person }
}

/// An object from above.
pub(crate) fn thing(object: &Object, label: impl Into<String>) -> Thing {
    let along = object.rotation() * ca2rve_perception::Vector3::x();
    let (centre, size) = (object.position().xy().into(), object.size().xy().into());
    Thing { heading: libm::atan2(along.y, along.x), ..Thing::new(Some(object.id()), label, centre, size) }
}

/// The one who perceives, and has `stimuli` in mind.
pub(crate) fn onlooker<T>(
    (name, pose, speed): (&str, &Viewpoint, f64),
    gaze: Gaze,
    stimuli: &[Stimulus<T>],
    now: f64,
) -> Figure {
    let believed = |it: &Stimulus<T>| {
        Belief::of(it, if it.modality() == Modality::Hearing { "heard" } else { "seen" }, now)
    };
    let mind = Explanation::new(ONLOOKER, now).with_gaze(gaze).with_percepts(stimuli.iter().map(believed));
    let heading = libm::atan2(pose.facing().y, pose.facing().x);
    Figure::person(ONLOOKER, name, pose.position().xy().into(), heading, speed).with_mind(mind)
}
