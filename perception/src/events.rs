//! What happens in an instant, and so cannot wait for the next round of sensing: a bang, a blow, a word from an ally.

use nalgebra::Point3;

use crate::{
    Clarity, Faculties, Hearing, Modality, Object, ObjectId, Perceiver, SoundWorld, Stimulus, Viewpoint,
};

/// What a blow stands out by, where other things do by about 1.
const BLOW: f64 = 10.0;
/// Which of an object's stimuli of touch a blow is.
const STRUCK: u8 = 1;
/// The share of its clarity that a percept keeps when it is passed on.
const HEARSAY: f64 = 0.5;

impl<T> Stimulus<T> {
    /// Being hit by `attacker`, from a place that it gives away. It is of touch, and stands out tenfold.
    pub fn hit(attacker: ObjectId, from: Point3<f64>, data: T) -> Self {
        Self::new(attacker, Modality::Touch, from, data).with_aspect(STRUCK).with_saliency(BLOW)
    }

    /// Whether it is a [`hit`](Self::hit).
    pub fn is_hit(&self) -> bool {
        self.modality() == Modality::Touch && self.aspect() == STRUCK
    }
}

impl<T: Clone> Perceiver<T> {
    /// Makes `stimulus` a percept at once, and interrupts a dwell, so that attention chooses anew.
    /// One whose position is not finite is dropped, as is any at a time that is not.
    pub fn notice(&mut self, stimulus: Stimulus<T>, faculties: &Faculties, now: f64) {
        self.take_in_at_once(stimulus.with_time(now), faculties, now);
    }

    /// A sound of an instant from `source`: an object of `world`, with that sound. If it can be heard it is
    /// [noticed](Self::notice). Returns whether it was.
    pub fn hear<W: SoundWorld<Data = T>>(
        &mut self,
        hearing: &Hearing,
        world: &W,
        source: &Object,
        pose: &Viewpoint,
        faculties: &Faculties,
        now: f64,
    ) -> bool {
        let heard = hearing.hear(world, source, &self.gaze().apply(pose));
        heard.map(|stimulus| self.notice(stimulus, faculties, now)).is_some()
    }

    /// An ally passes on one of its own percepts, on the same clock. It comes as [`Modality::Told`], half as clear and
    /// as old as it was, and lasts from now on.
    pub fn be_told(&mut self, percept: &Stimulus<T>, faculties: &Faculties, now: f64) {
        let told =
            Stimulus::new(percept.object(), Modality::Told, percept.position(), percept.data().clone())
                .with_category(percept.category())
                .with_saliency(percept.saliency())
                .with_clarity(Clarity::new(HEARSAY * percept.clarity().value()));
        let is_newer = |it: &Stimulus<T>| told.replaces(it) && it.time() > percept.time();
        if !self.memory().percepts().iter().any(is_newer) {
            self.take_in_at_once(told.with_time(percept.time().min(now)), faculties, now);
        }
    }
}
