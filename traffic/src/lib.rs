//! The street as it can be perceived: vehicles, people, lights and obstacles. It decides nothing.
//!
//! A host [freezes](Traffic::freeze) the [`Traffic`] once a step. Each driver's sensor then reads its own
//! [`View`], and each person's its own [`Street`].
//!
//! ```
//! use ca2rve_decision::ObjectId;
//! use ca2rve_perception::LaneWorld;
//! use ca2rve_road_network::Network;
//! use ca2rve_traffic::{Controls, Traffic, Vehicle, VehicleKind};
//!
//! let map = std::sync::Arc::new(Network::grid(3, 200.0)?);
//! let lane = map.segment_named("0.0-1.0_0").unwrap();
//! let car = Vehicle::new(VehicleKind::Car, &map, lane, 20.0)?;
//! let ahead = Vehicle::new(VehicleKind::Car, &map, lane, 60.0)?.with_speed(8.0)?;
//!
//! let mut traffic = Traffic::new(map);
//! traffic.freeze(0.0, |scene| {
//!     scene.add(ObjectId(1), &car, &Controls::default());
//!     scene.add(ObjectId(2), &ahead, &Controls::default());
//! });
//! let mut seen = Vec::new();
//! traffic.view(0).unwrap().along(100.0, |it| seen.push((it.object(), it.data().role(), it.data().speed())));
//! assert_eq!(seen, [(ObjectId(2), "leader", Some(8.0))]);
//! # Ok::<(), ca2rve_decision::Error>(())
//! ```

mod appearance;
mod closure;
mod controls;
mod course;
mod kind;
mod lights;
mod measuring;
mod observation;
mod obstacle;
mod occluders;
mod occupancy;
mod player;
mod roadside;
mod scene;
mod section;
mod sightlines;
mod single_track;
mod standoff;
mod street;
mod traffic;
mod vehicle;
mod view;
mod vistas;
mod walker;

pub use controls::Controls;
pub use kind::VehicleKind;
pub use lights::Lights;
pub use measuring::Ahead;
pub use observation::Observation;
pub use obstacle::Obstacle;
pub use player::Player;
pub(crate) use protocol::*;
pub use roadside::{Prop, SpeedSign};
pub use scene::Scene;
pub use section::Section;
pub use sightlines::{HostSight, Sightline};
pub use street::{Glimpse, Street};
pub use traffic::Traffic;
pub use vehicle::{Actuation, Chassis, Motion, Vehicle};
pub use view::View;
pub use walker::{Stride, Walker};

/// The form in which the stock minds read percepts and show their claims. It changes with the models,
/// so like every hidden item it is no part of the public API: a mind of one's own reads a `Picture`.
#[doc(hidden)]
pub mod protocol {
    pub use crate::controls::{
        Advice, Gesture, Halting, Leaving, Passing, Requests, SlowMove, Squeeze, Stance,
    };
    pub use crate::course::{Course, End, Narrows, Passage, Reservation, Sidestep, Stage, eased};
    pub use crate::observation::{
        BlindSpot, Closure, Corridor, Foe, Lead, Nearby, OnFoot, Opposing, Outline, PostedLimit, Room, Seen,
        Signal, Siren, SirenBearing, Slow, Trailing,
    };
    pub use crate::obstacle::lane_facing;
    pub use crate::occupancy::Stretch;
    pub use crate::scene::abreast;
    pub use crate::street::{Coming, Noticed};
    pub use crate::view::OBSTACLE_BESIDE;
    pub use crate::vistas::Outlook;
    pub use crate::walker::Manner;

    /// Below this range of sight, drivers meet in junctions without having seen each other's claims.
    pub const POOR_SIGHT: f64 = 70.0;
}
