//! One agent's cycle of sensing, attending and remembering.

use rand::{Rng, RngExt};
use smallvec::SmallVec;

use crate::clock::{TIME_SLACK, checked_shift};
use crate::gaze::MOST_INHIBITED;
use crate::{
    AttentionPolicy, Faculties, Gaze, Interests, ObjectId, PerceptionError, Sensor, SensoryStore,
    ShortTermMemory, Stimulus, Viewpoint,
};

type Watched = SmallVec<[(ObjectId, f64); MOST_INHIBITED + 1]>;

/// The perceptual state of one agent. `T` is what its sensors read from an object.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Perceiver<T> {
    store: SensoryStore<T>,
    memory: ShortTermMemory<T>,
    gaze: Gaze,
    /// When the gaze last moved. `f64::MAX` at first, so that no time has passed.
    attended: f64,
}

impl<T> Default for Perceiver<T> {
    fn default() -> Self {
        Self {
            store: SensoryStore::default(),
            memory: ShortTermMemory::default(),
            gaze: Gaze::default(),
            attended: f64::MAX,
        }
    }
}

impl<T: Clone> Perceiver<T> {
    /// An agent that has sensed nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Senses `world` if the sensing interval has passed, and lets old stimuli and percepts go.
    /// Returns whether it sensed.
    ///
    /// It does not sense at a time that is not finite. At one before the last round it goes on as if no time had passed,
    /// and [says so](Self::clock_ran_back).
    #[inline]
    pub fn sense<W: ?Sized>(
        &mut self,
        sensor: &(impl Sensor<W, Data = T> + ?Sized),
        world: &W,
        pose: &Viewpoint,
        faculties: &Faculties,
        now: f64,
    ) -> bool {
        let has_run_back = self.follow_clock_back(now);
        let due =
            has_run_back || now.is_finite() && now - self.store.now() >= faculties.interval - TIME_SLACK;
        if due {
            let watched = faculties.release_on_rise.then(|| self.watched());
            self.store.begin(now, faculties.store_lifetime);
            self.memory.decay(faculties, now);
            sensor.sense(world, &self.gaze.apply(pose), &mut self.store);
            if let Some(watched) = watched {
                self.release_risen(watched);
            }
        }
        due
    }

    /// Adds `seconds` to every time. After loading into a game whose clock starts again at 0, pass minus the time of
    /// saving.
    ///
    /// # Errors
    /// Outside ±10¹⁵.
    pub fn shift_clock(&mut self, seconds: f64) -> Result<(), PerceptionError> {
        self.attended += checked_shift(seconds)?;
        self.store.shift_clock(seconds)?;
        self.memory.shift_clock(seconds)
    }

    /// The seconds by which it has found its clock to run back without a [`shift_clock`](Self::shift_clock), since it
    /// was made or loaded.
    pub fn clock_ran_back(&self) -> f64 {
        self.gaze.ran_back.into()
    }

    #[inline]
    fn follow_clock_back(&mut self, now: f64) -> bool {
        let back = self.store.now() - now;
        let has_run_back = back > TIME_SLACK && self.shift_clock(-back).is_ok();
        if has_run_back {
            self.gaze.ran_back += back as f32;
        }
        has_run_back
    }

    pub(crate) fn take_in_at_once(&mut self, mut stimulus: Stimulus<T>, faculties: &Faculties, now: f64) {
        if stimulus.is_finite() && now.is_finite() {
            self.follow_clock_back(now);
            stimulus.use_at(now);
            self.memory.take_in(&stimulus, faculties);
            self.gaze
                .target()
                .into_iter()
                .for_each(|interrupted| self.gaze.inhibit(interrupted, faculties.inhibited));
            self.gaze.release(|other| other == stimulus.object());
            self.gaze.aim(self.gaze.yaw(), 0.0, None);
            self.store.stimuli.retain(|older| !stimulus.replaces(older));
            self.store.stimuli.push(stimulus);
        }
    }

    /// In place of sensing and attending, for an agent who misses nothing: it looks straight ahead, and
    /// is aware of all that `fill` adds and of nothing else. A time that is not finite changes nothing.
    #[inline]
    pub fn know(&mut self, now: f64, fill: impl FnOnce(&mut SensoryStore<T>)) {
        if !now.is_finite() {
            return;
        }
        // The store fills the memory's own list, so that nothing is copied.
        self.store.stimuli.clear();
        self.store.begin(now, 0.0);
        self.memory.percepts.clear();
        std::mem::swap(&mut self.store.stimuli, &mut self.memory.percepts);
        fill(&mut self.store);
        std::mem::swap(&mut self.store.stimuli, &mut self.memory.percepts);
        (self.memory.survey, self.gaze, self.attended) = (*self.store.survey(), Gaze::default(), now);
    }

    /// A task's request: every stimulus in the store for which `wanted` holds becomes a percept.
    #[inline]
    pub fn request(&mut self, faculties: &Faculties, mut wanted: impl FnMut(&Stimulus<T>) -> bool) {
        self.memory.survey = *self.store.survey();
        for stimulus in self.store.stimuli().iter().filter(|stimulus| wanted(stimulus)) {
            self.memory.take_in(stimulus, faculties);
        }
    }

    /// Focal attention: turns toward the chosen object, dwells, perceives it, and chooses again.
    #[inline]
    pub fn attend(
        &mut self,
        policy: &(impl AttentionPolicy<T> + ?Sized),
        interests: &Interests,
        pose: &Viewpoint,
        faculties: &Faculties,
        now: f64,
        rng: &mut dyn Rng,
    ) {
        self.focus(policy, interests, pose, faculties, now, rng);
    }

    /// As [`attend`](Self::attend), and returns the object that it has just finished taking in, if any.
    #[inline]
    pub fn focus(
        &mut self,
        policy: &(impl AttentionPolicy<T> + ?Sized),
        interests: &Interests,
        pose: &Viewpoint,
        faculties: &Faculties,
        now: f64,
        rng: &mut dyn Rng,
    ) -> Option<ObjectId> {
        let taken_in = self.turn(faculties, now);
        if self.gaze.is_free() {
            let target = policy.select(&self.store, interests, &self.gaze, rng);
            let chosen = self.store.stimuli().iter().find(|stimulus| Some(stimulus.object()) == target);
            let bearing =
                chosen.map(|stimulus| pose.bearing(stimulus.position())).filter(|angle| angle.is_finite());
            let goal = bearing.unwrap_or(0.0).min(faculties.head_reach).max(-faculties.head_reach);
            let (shortest, longest) = faculties.dwell;
            self.gaze.aim(goal, shortest + (longest - shortest) * rng.random::<f64>(), target);
        }
        taken_in
    }

    /// In place of [`attend`](Self::attend): turns the gaze to `yaw` radians left of ahead,
    /// because a task says so.
    #[inline]
    pub fn look(&mut self, yaw: f64, faculties: &Faculties, now: f64) {
        if yaw.is_finite() && (yaw != self.gaze.goal() || self.gaze.target().is_some()) {
            self.gaze.aim(yaw, 0.0, None);
        }
        self.turn(faculties, now);
    }

    /// Drops all trace of `object` at once, as when the host has despawned it.
    pub fn forget(&mut self, object: ObjectId) {
        self.store.forget(object);
        self.memory.retain(|percept| percept.object() != object);
        self.gaze.release(|other| other == object);
        if self.gaze.target() == Some(object) {
            self.gaze.aim(self.gaze.yaw(), 0.0, None);
        }
    }

    fn saliency(&self, object: ObjectId) -> f64 {
        self.store
            .stimuli()
            .iter()
            .filter(|stimulus| stimulus.object() == object)
            .map(Stimulus::saliency)
            .sum()
    }

    /// The target and the inhibited objects that are in the store, with their saliencies.
    #[cold]
    fn watched(&self) -> Watched {
        let objects = self.gaze.inhibited().iter().copied().chain(self.gaze.target());
        objects.map(|object| (object, self.saliency(object))).filter(|watched| watched.1 > 0.0).collect()
    }

    #[cold]
    fn release_risen(&mut self, watched: Watched) {
        self.gaze.target_rose = false;
        for (object, before) in watched {
            if self.saliency(object) > before {
                self.gaze.release(|other| other == object);
                self.gaze.target_rose |= self.gaze.target() == Some(object);
            }
        }
    }

    #[inline]
    fn turn(&mut self, faculties: &Faculties, now: f64) -> Option<ObjectId> {
        let elapsed = (now - self.attended).max(0.0);
        if now.is_finite() {
            self.attended = now;
        }
        let object = self.gaze.advance(elapsed, faculties.turn_rate)?;
        if !self.gaze.target_rose {
            self.gaze.inhibit(object, faculties.inhibited);
        }
        for stimulus in self.store.stimuli().iter().filter(|stimulus| stimulus.object() == object) {
            self.memory.take_in(stimulus, faculties);
        }
        Some(object)
    }

    /// What could be perceived just now.
    #[inline]
    pub fn store(&self) -> &SensoryStore<T> {
        &self.store
    }

    /// What the agent is aware of.
    #[inline]
    pub fn memory(&self) -> &ShortTermMemory<T> {
        &self.memory
    }

    /// The memory, to plant or drop percepts.
    #[inline]
    pub fn memory_mut(&mut self) -> &mut ShortTermMemory<T> {
        &mut self.memory
    }

    /// Where the agent looks.
    #[inline]
    pub fn gaze(&self) -> &Gaze {
        &self.gaze
    }
}
