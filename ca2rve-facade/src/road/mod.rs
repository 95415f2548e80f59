//! Vehicles on a road map, and the frozen [`Traffic`] that their drivers perceive.

mod appearance;
mod controls;
mod course;
mod kind;
mod lights;
mod observation;
mod obstacle;
mod player;
mod roadside;
mod roster;
mod scene;
mod screens;
mod section;
mod standoff;
mod street;
mod traffic;
mod vehicle;
mod view;
mod walker;

pub use controls::Controls;
pub(crate) use controls::{Halting, Leaving, Passing, Squeeze, Stance};
pub(crate) use course::{Course, End, Narrows, Sidestep, Stage, Stretch};
pub use kind::VehicleKind;
pub use lights::Lights;
pub use observation::Observation;
pub(crate) use observation::{Foe, Nearby, OnFoot, Opposing, Seen, Slow};
pub use obstacle::Obstacle;
pub use player::Player;
pub use roadside::{Prop, SpeedSign};
pub use scene::Scene;
pub(crate) use scene::abreast;
pub use section::Section;
pub(crate) use street::{Coming, Noticed};
pub use street::{Glimpse, Street};
pub use traffic::Traffic;
pub use vehicle::Vehicle;
pub use view::View;
pub(crate) use walker::Manner;
pub use walker::{Stride, Walker};

/// Below this range of sight, drivers meet in junctions without having seen each other's claims.
pub(crate) const POOR_SIGHT: f64 = 70.0;
