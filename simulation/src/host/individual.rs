//! One agent in the host's own world.

use std::fmt::Display;

use ca2rve::emotion::{EmotionModel, EmotionalState, Incident};
use ca2rve::keyed_rng;
use ca2rve::perception::{
    Category, Clarity, Faculties, Hearing, Interests, Modality, ObjectId, Perceiver, Point3, Salience, Sight,
    Stimulus, Vector3, Viewpoint,
};
use ca2rve::personality::{Mapping, Profile, TaskParameter};
use ca2rve_stored::Stored;

use super::Space;
use super::surroundings::{Ray, Surroundings, Thing};
use crate::SimulationError;
use crate::envelope::Envelope;

const ENVELOPE: Envelope = Envelope { magic: b"CA2RVI\x1a\n", contents: "a saved individual" };

pub(super) fn refusal(cause: impl Display) -> SimulationError {
    SimulationError::Setting(cause.to_string())
}

/// What an [`Individual`] remembers of a [`Thing`]. It goes stale, and fades after 5 s.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Percept {
    /// The thing's id.
    pub id: u64,
    /// Where it was, in the host's space.
    pub position: [f64; 3],
    /// The seconds since.
    pub age: f64,
    /// How much it stood out.
    pub saliency: f64,
    /// From 0 to 1.
    pub clarity: f64,
    /// The thing's category.
    pub category: u16,
    /// Sight, hearing, touch for a blow, or being told.
    pub sense: Modality,
}

impl Percept {
    /// A thing that is plainly seen just now, for a game that has something of its own to [tell](Individual::be_told).
    pub fn new(id: u64, position: [f64; 3]) -> Self {
        Self { id, position, age: 0.0, saliency: 1.0, clarity: 1.0, category: 0, sense: Modality::Sight }
    }
}

/// A personality with emotions, sight, hearing, attention and memory, and with no mind or body: the
/// host's own logic reads its [percepts](Self::percepts) and [task parameters](Self::parameter).
///
/// ```
/// use ca2rve::personality::Prototype;
/// use ca2rve_simulation::host::{Axes, Individual, Thing};
///
/// let mut guard = Individual::new(Prototype::Resilient.profile(), 7, Axes::Unity);
/// let things = [Thing::new(1, [-2.0, 1.0, 9.0]), Thing::new(2, [2.0, 1.0, 9.0])];
/// for _ in 0..120 {
///     // A wall hides all that is to the right.
///     guard.update(1.0 / 60.0, [0.0, 1.7, 0.0], 0.0, &things, |ray| ray.to[0] > 0.0)?;
/// }
/// assert_eq!(guard.percepts().map(|percept| percept.id).collect::<Vec<_>>(), [1]);
/// # Ok::<(), ca2rve_simulation::SimulationError>(())
/// ```
#[derive(Clone, Debug, Stored)]
#[stored(v1)]
#[must_use]
pub struct Individual {
    space: Space,
    seed: u64,
    body: Option<u64>,
    senses: (Sight, Hearing),
    faculties: Faculties,
    interests: Interests,
    mapping: Mapping,
    profile: Profile,
    model: EmotionModel,
    emotions: EmotionalState,
    perceiver: Perceiver<()>,
    time: f64,
    yaw: f64,
    updates: u64,
    /// Where its eyes were at the last update, on the map.
    #[serde(default)]
    eye: Point3<f64>,
    /// The things that gave off a sound then, in order.
    #[serde(default)]
    sounding: Vec<u64>,
}

impl Individual {
    /// Somebody calm, with the stock senses, the thesis's emotions, and the published task
    /// parameters `politeness`, `empathy` and `memory_capacity`.
    pub fn new(profile: Profile, seed: u64, space: impl Into<Space>) -> Self {
        let (model, mut mapping) = (EmotionModel::crossroads(), Mapping::new());
        mapping.insert("politeness", TaskParameter::politeness());
        mapping.insert("empathy", TaskParameter::empathy());
        mapping.insert("memory_capacity", TaskParameter::memory_capacity());
        Self {
            space: space.into(),
            seed,
            body: None,
            senses: (Sight::default(), Hearing::default()),
            faculties: Faculties::default(),
            interests: Interests::new(),
            mapping,
            profile,
            emotions: model.neutral(),
            model,
            perceiver: Perceiver::new(),
            time: 0.0,
            yaw: 0.0,
            updates: 0,
            eye: Point3::origin(),
            sounding: Vec::new(),
        }
    }

    /// Names the thing that is its own body, which it does not sense.
    pub fn with_body(self, id: u64) -> Self {
        Self { body: Some(id), ..self }
    }

    /// Replaces its senses, whose ranges are in metres.
    pub fn with_senses(self, sight: Sight, hearing: Hearing) -> Self {
        Self { senses: (sight, hearing), ..self }
    }

    /// Sets the times and capacities of its perception.
    pub fn with_faculties(self, faculties: Faculties) -> Self {
        Self { faculties, ..self }
    }

    /// Sets the categories that its attention is biased toward.
    pub fn with_interests(self, interests: Interests) -> Self {
        Self { interests, ..self }
    }

    /// Adds task parameters, and replaces those of the same names.
    pub fn with_mapping(mut self, mapping: &Mapping) -> Self {
        for (name, parameter) in mapping.iter() {
            self.mapping.insert(name, parameter.clone());
        }
        self
    }

    /// Replaces the emotion model, and calms it down.
    pub fn with_emotion(self, model: EmotionModel) -> Self {
        Self { emotions: model.neutral(), model, ..self }
    }

    /// Lets `seconds` pass, with its eyes at `eye` and its body facing `yaw`. Emotions fade, and it
    /// senses `things` and attends to them. Every 0.1 s, `is_blocked` is asked about those in view. A sound is
    /// noticed as it begins, even if it lasts for this one frame.
    ///
    /// # Errors
    /// If `seconds` is not 0 to 3,600, or a number is out of range. Nothing changes then.
    pub fn update(
        &mut self,
        seconds: f64,
        eye: [f64; 3],
        yaw: f64,
        things: &[Thing],
        is_blocked: impl FnMut(&Ray) -> bool,
    ) -> Result<(), SimulationError> {
        if !(0.0..=3600.0).contains(&seconds) {
            return Err(refusal(format_args!("a frame lasts {seconds} s, but must last from 0 to 3600")));
        }
        let pose = self.viewpoint(self.space.to_map(eye), yaw)?;
        let world = Surroundings::new(things, self.space, is_blocked)?;

        self.eye = pose.position();
        (self.time, self.yaw, self.updates) = (self.time + seconds, yaw, self.updates + 1);
        self.model.advance(&mut self.emotions, seconds);
        self.perceiver.sense(&self.senses, &world, &pose, &self.faculties, self.time);
        let before = std::mem::take(&mut self.sounding);
        for source in world.objects.iter().filter(|it| it.sound().is_some()) {
            self.sounding.push(source.id().0);
            if before.binary_search(&source.id().0).is_err() {
                self.perceiver.hear(&self.senses.1, &world, source, &pose, &self.faculties, self.time);
            }
        }
        self.sounding.sort_unstable();
        let rng = &mut keyed_rng(self.seed, 0, self.updates);
        self.perceiver.attend(&Salience::default(), &self.interests, &pose, &self.faculties, self.time, rng);
        Ok(())
    }

    fn viewpoint(&self, eye: Point3<f64>, yaw: f64) -> Result<Viewpoint, SimulationError> {
        let (sin, cos) = libm::sincos(self.space.heading(yaw));
        let pose = Viewpoint::new(eye, Vector3::new(cos, sin, 0.0)).map_err(refusal)?;
        Ok(self.body.map_or(pose, |id| pose.with_body(ObjectId(id))))
    }

    /// How plainly `thing` shows to it as of the last update, from 0 to 1, as [`Sight::exposure`] says. `light` is that on
    /// the thing, from 0 in the dark to 1 by day.
    ///
    /// # Errors
    /// If a number is out of range.
    pub fn exposure(
        &self,
        thing: &Thing,
        light: f64,
        is_blocked: impl FnMut(&Ray) -> bool,
    ) -> Result<f64, SimulationError> {
        let mut world = Surroundings::new(&[*thing], self.space, is_blocked)?;
        world.conditions = world.conditions.with_light(light).map_err(refusal)?;
        let pose = self.perceiver.gaze().apply(&self.viewpoint(self.eye, self.yaw)?);
        Ok(world.objects.iter().map(|object| self.senses.0.exposure(&world, object, &pose)).sum())
    }

    /// It is hit by `attacker`, and knows at once from where.
    ///
    /// # Errors
    /// If a number is out of range.
    pub fn be_hit(&mut self, attacker: &Thing) -> Result<(), SimulationError> {
        let object = attacker.object(&self.space)?;
        let blow = Stimulus::hit(object.id(), object.position(), ()).with_category(object.category());
        self.perceiver.notice(blow, &self.faculties, self.time);
        Ok(())
    }

    /// An ally tells it one of its own [percepts](Self::percepts), which it then has, half as clear.
    ///
    /// # Errors
    /// If a number is out of range.
    pub fn be_told(&mut self, percept: &Percept) -> Result<(), SimulationError> {
        let place = Thing::new(percept.id, percept.position).object(&self.space)?.position();
        if !(0.0..=3600.0).contains(&percept.age) {
            return Err(refusal(format_args!(
                "a percept is {} s old, but must be from 0 to 3600",
                percept.age
            )));
        }
        let stimulus = Stimulus::new(ObjectId(percept.id), percept.sense, place, ())
            .with_category(Category(percept.category))
            .with_saliency(percept.saliency)
            .with_clarity(Clarity::new(percept.clarity))
            .with_time(self.time - percept.age);
        self.perceiver.be_told(&stimulus, &self.faculties, self.time);
        Ok(())
    }

    /// Lets it experience an incident, with a strength for each dimension of its model. The stock
    /// ones are negative and positive, and a second of waiting at a junction is a negative 0.2.
    ///
    /// # Errors
    /// If a strength is negative or not finite.
    pub fn feel(&mut self, strengths: &[f64]) -> Result<(), SimulationError> {
        self.model.experience(&mut self.emotions, &self.profile, &Incident::new(strengths).map_err(refusal)?);
        Ok(())
    }

    /// What it is aware of.
    pub fn percepts(&self) -> impl ExactSizeIterator<Item = Percept> + '_ {
        self.perceiver.memory().percepts().iter().map(|percept| Percept {
            id: percept.object().0,
            position: self.space.to_host(percept.position()),
            age: self.time - percept.time(),
            saliency: percept.saliency(),
            clarity: percept.clarity().value(),
            category: percept.category().0,
            sense: percept.modality(),
        })
    }

    /// The yaw of its gaze, for turning the head.
    pub fn gaze(&self) -> f64 {
        self.space.yaw(self.space.heading(self.yaw) + self.perceiver.gaze().yaw())
    }

    /// Its emotions.
    pub fn emotions(&self) -> &EmotionalState {
        &self.emotions
    }

    /// Its personality, as emotion has shifted it.
    pub fn dynamic_profile(&self) -> Profile {
        self.model.dynamic_profile(&self.emotions, &self.profile)
    }

    /// The present value of a task parameter.
    ///
    /// # Errors
    /// If it has none of that name.
    pub fn parameter(&self, name: &str) -> Result<f64, SimulationError> {
        self.mapping.get(name).map(|parameter| parameter.value(&self.dynamic_profile())).ok_or_else(|| {
            let names: Vec<_> = self.mapping.iter().map(|(name, _)| name).collect();
            refusal(format_args!("there is no task parameter {name:?}, only {}", names.join(", ")))
        })
    }

    /// All of it, for a saved game.
    ///
    /// # Errors
    /// None in practice: the result is that of the encoder.
    pub fn snapshot(&self) -> Result<Vec<u8>, SimulationError> {
        ENVELOPE.seal(self).map_err(SimulationError::Snapshot)
    }

    /// The individual of a [`snapshot`](Self::snapshot).
    ///
    /// # Errors
    /// If the bytes are something else, were cut or altered, or come from a later version.
    pub fn restore(bytes: &[u8]) -> Result<Self, SimulationError> {
        ENVELOPE.open(bytes, ca2rve_stored::v1::individual).map_err(SimulationError::Snapshot)
    }
}
