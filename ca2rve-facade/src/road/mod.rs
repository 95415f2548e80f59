//! Vehicles on a road map, and the frozen [`Traffic`] that their drivers perceive.

mod controls;
mod course;
mod lights;
mod observation;
mod obstacle;
mod roster;
mod scene;
mod standoff;
mod traffic;
mod vehicle;
mod view;

pub use controls::Controls;
pub(crate) use controls::{Leaving, Stance};
pub(crate) use course::{Course, End, Narrows, Stretch};
pub use lights::Lights;
pub use observation::Observation;
pub(crate) use observation::{Foe, Nearby, Seen};
pub use obstacle::Obstacle;
pub use scene::Scene;
pub(crate) use scene::abreast;
pub use traffic::Traffic;
pub use vehicle::{Vehicle, VehicleKind};
pub use view::View;
