//! Senses, attention and memory for agents that can miss things (Seele 2021, chapter 5).
//!
//! A [`Sensor`] fills a [`SensoryStore`] with stimuli. An [`AttentionPolicy`] picks one to look at,
//! and once the [`Gaze`] has turned and dwelt on it, it becomes a percept in [`ShortTermMemory`].
//! A task can also ask for stimuli directly. A [`Perceiver`] runs this cycle for one agent.
//!
//! The stock sensors ([`Sight`], [`FalseColour`], [`ProbeSensor`], [`Reflections`], [`Hearing`],
//! [`Touch`], [`SemanticSensor`], [`LaneSensor`]) each read a small trait, such as [`RayWorld`], that
//! a host answers from its own world. The feature `scene` adds a ready-made one, `Scene`. A
//! [`Subscription`] reports what is noticed and lost, and [`LongTermMemory`] keeps what fades.
//!
//! ```
//! use ca2rve_perception::*;
//! use rand::SeedableRng;
//!
//! struct Nose;
//! impl Sensor<[Point3<f64>]> for Nose {
//!     type Data = ();
//!     fn sense(&self, cheeses: &[Point3<f64>], from: &Viewpoint, store: &mut SensoryStore<()>) {
//!         for (number, &cheese) in (0..).zip(cheeses) {
//!             let strength = 1.0 / (cheese - from.position()).norm();
//!             store.add(Stimulus::new(ObjectId(number), Modality::Smell, cheese, ()).with_saliency(strength));
//!         }
//!     }
//! }
//!
//! let cheeses = [Point3::new(9.0, 0.0, 0.0), Point3::new(2.0, 1.0, 0.0)];
//! let pose = Viewpoint::new(Point3::origin(), Vector3::x())?;
//! let (mut mouse, faculties) = (Perceiver::new(), Faculties::default());
//! let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
//! for step in 0..8 {
//!     let now = f64::from(step) * 0.1;
//!     mouse.sense(&Nose, &cheeses[..], &pose, &faculties, now);
//!     mouse.attend(&Salience::default(), &Interests::new(), &pose, &faculties, now, &mut rng);
//! }
//! assert_eq!(mouse.memory().percepts()[0].object(), ObjectId(1));
//! # Ok::<(), PerceptionError>(())
//! ```

mod attention;
mod checked;
mod clarity;
mod clock;
mod error;
mod events;
mod faculties;
mod filter;
mod gaze;
mod lane;
mod long_term;
mod memory;
mod object;
mod perceiver;
mod query;
#[cfg(feature = "scene")]
mod scene;
mod seev;
mod senses;
mod sensor;
mod stimulus;
mod store;
mod version;
mod world;

pub use attention::{AttentionPolicy, Interests, Salience};
pub use clarity::{Clarity, Grade};
pub use error::PerceptionError;
pub use faculties::Faculties;
pub use filter::ChanceFilter;
pub use gaze::Gaze;
pub use lane::{Field, LaneSensor, LaneWorld};
pub use long_term::{Detail, LongTermMemory, Recollection, Retention};
pub use memory::{Displacement, ShortTermMemory};
pub use nalgebra::{Point3, UnitQuaternion, Vector3};
pub use object::Object;
pub use perceiver::Perceiver;
pub use query::{Awareness, Query, Subscription};
pub use rand::Rng;
#[cfg(feature = "scene")]
pub use scene::{Prop, Scene, Shape};
pub use seev::AreaOfInterest;
pub use senses::false_colour::FalseColour;
pub use senses::hearing::{Hearing, Sound};
pub use senses::image::{Camera, IdBuffer};
pub use senses::probes::{ProbeSensor, SaliencyProbes};
pub use senses::reflections::Reflections;
pub use senses::semantic::SemanticSensor;
pub use senses::sight::{MassPoints, Sight};
pub use senses::touch::Touch;
pub use senses::vision::Vision;
pub use sensor::{Sensor, Viewpoint};
pub use stimulus::{Category, Modality, ObjectId, Stimulus};
pub use store::{Region, SensoryStore, Survey};
pub use world::{Conditions, ImageWorld, ObjectWorld, RayWorld, SoundWorld, TouchWorld};
