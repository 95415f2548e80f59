//! Senses, attention and memory for agents that can miss things (Seele 2021, chapter 5).
//!
//! A [`Sensor`] fills a [`SensoryStore`] with stimuli. An [`AttentionPolicy`] picks one to look at,
//! and once the [`Gaze`] has turned and dwelt on it, it becomes a percept in [`ShortTermMemory`].
//! A task can also ask for stimuli directly. A [`Perceiver`] runs this cycle for one agent.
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
mod error;
mod faculties;
mod gaze;
mod lane;
mod memory;
mod perceiver;
mod sensor;
mod stimulus;
mod store;

pub use attention::{AttentionPolicy, Interests, Salience};
pub use error::PerceptionError;
pub use faculties::Faculties;
pub use gaze::Gaze;
pub use lane::{Field, LaneSensor, LaneWorld};
pub use memory::ShortTermMemory;
pub use nalgebra::{Point3, Vector3};
pub use perceiver::Perceiver;
pub use sensor::{Sensor, Viewpoint};
pub use stimulus::{Category, Modality, ObjectId, Stimulus};
pub use store::{Region, SensoryStore, Survey};
