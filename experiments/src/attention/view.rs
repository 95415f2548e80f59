//! A walk as a viewer sees it.

use ca2rve::explain::Gaze;
use ca2rve_perception::{Object, Perceiver, Vector3, Viewpoint};

use super::walk::{STEP, Stage, World};
pub(super) use crate::exhibit::ONLOOKER as WALKER;
use crate::exhibit::{self, DEFAULT_FIELD, DEFAULT_RANGE};
use crate::replay::{Figure, Set};

fn entry(list: &[&'static str], object: &Object) -> Option<&'static str> {
    list.get((object.id().0 as usize).checked_sub(1)?).copied()
}

pub(super) fn set<S: Stage>(world: &World) -> Set {
    let still = world.objects().filter(|object| entry(S::MOVING, object).is_none());
    let things = still.map(|object| exhibit::thing(object, entry(S::LABELS, object).unwrap_or_default()));
    Set { step: STEP, things: things.collect(), ..Set::default() }
}

pub(super) fn figures<S: Stage>(
    (stage, world): (&S, &World),
    (mind, pose, speed): (&Perceiver<Vector3<f64>>, &Viewpoint, f64),
    now: f64,
) -> Vec<Figure> {
    let gaze = Gaze::new(mind.gaze().yaw(), DEFAULT_FIELD, DEFAULT_RANGE);
    let walker = exhibit::onlooker(("walker", pose, speed), gaze, mind.memory().percepts(), now);
    let others = world.objects().filter_map(|object| {
        let kind = entry(S::MOVING, object)?;
        Some(exhibit::figure(object, kind, stage.motion(object.id(), now)))
    });
    others.chain([walker]).collect()
}
