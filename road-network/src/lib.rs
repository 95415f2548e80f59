//! The semantic road network of Seele (2021, section 6.2): an immutable map of lanes, connectors,
//! roads and junctions, with the conflict zones and rights of way that follow from its geometry.
//!
//! ```
//! use ca2rve_road_network::{Access, Network, Point3, Router};
//!
//! let map = Network::grid(3, 200.0)?;
//! let start = map.nearest_lane(Point3::new(50.0, -2.0, 0.0), Access::CAR).unwrap();
//! let goal = map.nearest_lane(Point3::new(402.0, 300.0, 0.0), Access::CAR).unwrap();
//! let goal_road = map[goal.segment].road().unwrap();
//! let roads = Router::new().fastest(&map, start.segment, goal_road, Access::CAR).unwrap().roads.len();
//! assert_eq!(roads, 4);
//! # Ok::<(), ca2rve_road_network::NetworkError>(())
//! ```

mod access;
mod bridges;
mod builder;
mod buildings;
mod conflict;
mod congruence;
mod crossover;
mod crosswalk;
mod details;
mod error;
mod footways;
mod generate;
mod ids;
#[cfg(any(feature = "opendrive", feature = "sumo"))]
mod import;
mod junction;
mod landmarks;
mod layout;
mod line;
mod markings;
mod meetings;
mod moves;
mod nearest;
mod network;
mod overlap;
mod pace;
mod plan_index;
mod right_of_way;
mod ring;
mod router;
mod seam;
mod segment;
mod signal;
mod size_class;
#[cfg(feature = "serde")]
mod stored;
mod straight_on;
mod sweep;
mod validate;
mod verge;

pub use access::Access;
pub use builder::{NetworkBuilder, SegmentSpec};
#[doc(hidden)]
pub use buildings::Wall;
pub use buildings::{Building, Purpose, Walls};
pub use conflict::{Conflict, Precedence};
pub use crosswalk::Crosswalk;
pub use error::NetworkError;
pub use footways::{CrossedLane, Crossing, CrossingKind, Doorstep, Footways, Leg};
pub use generate::{Spline, Splines};
pub use ids::{JunctionId, PlanId, RoadId, SegmentId};
#[cfg(feature = "sumo")]
pub use import::{
    Arrival, Demand, DemandOptions, DepartLane, DepartPosition, DepartSpeed, Departure, Flow, Itinerary,
    Kerbside, PersonPlan, PersonStage, Spacing, SpeedFactor, Stop, SumoConfig, VehicleType,
};
#[cfg(any(feature = "opendrive", feature = "sumo"))]
pub use import::{Files, ImportError};
pub use junction::{Junction, Road, Side};
pub use line::{Line, Node, Piece};
pub use nalgebra::{Point3, Vector2};
pub use nearest::LanePosition;
pub use network::Network;
pub use ring::Ring;
pub use router::{Route, Router};
pub use segment::{Segment, Sign};
pub use signal::{Aspect, Phase, SignalPlan};
pub use size_class::{SizeClass, SizeClasses};
pub use sweep::Dimensions;
pub use validate::Warning;
