//! How an experiment shows one of its runs to a viewer.
//!
//! A [`Replay`] holds no samples. It plays its run again for a [`Recorder`], so it costs nothing
//! unless somebody watches. Places are in metres, and headings in radians anticlockwise from east.

use std::fmt;
use std::sync::Arc;

use ca2rve::ObjectId;
use ca2rve::explain::Explanation;
use ca2rve_simulation::Simulation;

use crate::ExperimentError;

/// Follows one run: either a [`Simulation`], or figures on a [`Set`]. `()` records nothing.
#[allow(unused_variables)]
pub trait Recorder {
    /// Called at the start of a run on roads, and after every step.
    fn simulation(&mut self, simulation: &Simulation) {}

    /// Called once, at the start of a run without roads.
    fn set(&mut self, set: &Set) {}

    /// Called for time 0 on that set, and after every step. `figures` is asked only when a sample is due.
    fn step(&mut self, figures: &dyn Fn() -> Vec<Figure>) {}

    /// Marks the last step on the timeline. `kind` is a word or two, such as `collision`, and
    /// `text` a sentence. A viewer who opens the mark follows the first of `agents`.
    fn event(&mut self, kind: &'static str, text: &str, agents: &[ObjectId]) {}
}

impl Recorder for () {}

/// What stands still in a scene without roads.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Set {
    /// The seconds from one step to the next.
    pub step: f64,
    /// Polygons to walk on. Without any, all the ground is floor.
    pub floors: Vec<Vec<[f64; 2]>>,
    /// Lines through these points.
    pub walls: Vec<Vec<[f64; 2]>>,
    /// Furniture, stalls and the like.
    pub things: Vec<Thing>,
}

/// A labelled box that never moves.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Thing {
    /// What percepts know it by, if anybody can perceive it.
    pub id: Option<ObjectId>,
    /// It may be empty.
    pub label: String,
    /// Its middle.
    pub centre: [f64; 2],
    /// The direction of its length.
    pub heading: f64,
    /// Its length and width.
    pub size: [f64; 2],
}

impl Thing {
    /// A box with its length along x.
    pub fn new(id: Option<ObjectId>, label: impl Into<String>, centre: [f64; 2], size: [f64; 2]) -> Self {
        Self { id, label: label.into(), centre, heading: 0.0, size }
    }
}

/// Somebody or something that moves, at one moment. Its name, kind, size and group never change.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    /// What percepts know it by. It is below 2³¹, and no other figure's or thing's.
    pub id: ObjectId,
    /// What a viewer calls it.
    pub name: String,
    /// `pedestrian`, `bicycle`, `car`, `bus` or `truck`. Any other kind is drawn as a box.
    pub kind: &'static str,
    /// What it is coloured by, in place of the type that its personality is nearest to.
    pub group: Option<String>,
    /// The middle of its footprint.
    pub centre: [f64; 2],
    /// Where its body faces.
    pub heading: f64,
    /// In m/s.
    pub speed: f64,
    /// Its length and width.
    pub size: [f64; 2],
    /// Its gaze, percepts, traits, emotions and goals.
    pub mind: Option<Explanation>,
}

impl Figure {
    /// A person 0.5 m across, with no mind.
    pub fn person(id: ObjectId, name: impl Into<String>, centre: [f64; 2], heading: f64, speed: f64) -> Self {
        let (name, size) = (name.into(), [0.5; 2]);
        Self { id, name, kind: "pedestrian", group: None, centre, heading, speed, size, mind: None }
    }

    /// The same figure with this in mind.
    #[must_use]
    pub fn with_mind(self, mind: Explanation) -> Self {
        Self { mind: Some(mind), ..self }
    }
}

type Play = dyn Fn(&mut dyn Recorder) -> Result<(), ExperimentError> + Send + Sync;

/// One run of an experiment that can be watched.
#[derive(Clone)]
pub struct Replay {
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) play: Arc<Play>,
}

impl Replay {
    /// A name for its file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it shows.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Makes the run again, for `recorder`.
    ///
    /// # Errors
    /// If it cannot be set up.
    pub fn play(&self, recorder: &mut dyn Recorder) -> Result<(), ExperimentError> {
        (self.play)(recorder)
    }
}

impl fmt::Debug for Replay {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Replay").field("name", &self.name).finish_non_exhaustive()
    }
}

impl PartialEq for Replay {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.title) == (&other.name, &other.title)
    }
}
