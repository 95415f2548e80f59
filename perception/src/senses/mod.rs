//! The stock sensors for a world of objects.

pub(crate) mod false_colour;
pub(crate) mod hearing;
pub(crate) mod image;
pub(crate) mod probes;
pub(crate) mod reflections;
pub(crate) mod semantic;
pub(crate) mod sight;
pub(crate) mod touch;
pub(crate) mod vision;

use crate::{Clarity, Modality, Object, ObjectId, ObjectWorld, Stimulus, Viewpoint};

/// Whether `object` is open to `modality`, and is not the agent itself.
#[inline]
fn is_candidate(object: &Object, modality: Modality, viewpoint: &Viewpoint) -> bool {
    object.is_open_to(modality) && viewpoint.body() != Some(object.id())
}

/// What does not count as standing between the agent and `object`.
#[inline]
fn both_ends(object: &Object, viewpoint: &Viewpoint) -> [ObjectId; 2] {
    [object.id(), viewpoint.body().unwrap_or(object.id())]
}

/// The stimulus of `object`, which stands out less as it gets less clear.
#[inline]
fn stimulus<W: ObjectWorld>(
    world: &W,
    object: &Object,
    modality: Modality,
    clarity: Clarity,
) -> Option<Stimulus<W::Data>> {
    let stimulus =
        Stimulus::new(object.id(), modality, object.position(), world.read(object, modality, clarity)?);
    Some(
        stimulus
            .with_category(object.category())
            .with_clarity(clarity)
            .with_saliency(object.saliency() * clarity.value()),
    )
}
