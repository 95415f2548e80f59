//! Where everybody is, in one list.

use ca2rve::road::VehicleKind;
use ca2rve::road_network::{Point3, SegmentId, Side, Vector2};

use super::space::{Space, wrapped};
use crate::{AgentId, Level, Simulation};

/// What a body is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kind {
    /// A passenger car.
    Car,
    /// A rigid truck.
    Truck,
    /// A city bus.
    Bus,
    /// A bicycle.
    Bicycle,
    /// A person on foot.
    Pedestrian,
    /// Something that blocks a lane, such as a vehicle whose driver has left it.
    Obstacle,
    /// An ambulance with its siren on.
    Emergency,
}

impl Kind {
    /// All kinds, each at the index that `as usize` gives it.
    pub const ALL: &[Self] = &[
        Self::Car,
        Self::Truck,
        Self::Bus,
        Self::Bicycle,
        Self::Pedestrian,
        Self::Obstacle,
        Self::Emergency,
    ];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        self.vehicle()
            .map_or(if self == Self::Obstacle { "obstacle" } else { "pedestrian" }, VehicleKind::name)
    }

    pub(crate) fn vehicle(self) -> Option<VehicleKind> {
        match self {
            Self::Car => Some(VehicleKind::Car),
            Self::Truck => Some(VehicleKind::Truck),
            Self::Bus => Some(VehicleKind::Bus),
            Self::Bicycle => Some(VehicleKind::Bicycle),
            Self::Emergency => Some(VehicleKind::Emergency),
            Self::Pedestrian | Self::Obstacle => None,
        }
    }
}

impl From<VehicleKind> for Kind {
    fn from(kind: VehicleKind) -> Self {
        match kind {
            VehicleKind::Truck => Self::Truck,
            VehicleKind::Bus => Self::Bus,
            VehicleKind::Bicycle => Self::Bicycle,
            VehicleKind::Emergency => Self::Emergency,
            _ => Self::Car,
        }
    }
}

/// What a body is doing, to choose an animation by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Activity {
    /// It is at rest.
    Standing,
    /// It drives, rides or walks.
    Moving,
    /// A person waits at the kerb.
    WaitingToCross,
    /// A person crosses the road.
    Crossing,
    /// A vehicle stays of its own accord.
    Parked,
    /// A vehicle has crashed, or a person lies hurt.
    Crashed,
}

impl Activity {
    /// The name in lower case, with underscores.
    pub fn name(self) -> &'static str {
        ["standing", "moving", "waiting_to_cross", "crossing", "parked", "crashed"][self as usize]
    }
}

/// One body at one moment, in the host's [`Space`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pose {
    /// Who.
    pub id: AgentId,
    /// What.
    pub kind: Kind,
    /// The centre of its footprint, on the ground.
    pub position: [f64; 3],
    /// The way that it faces.
    pub yaw: f64,
    /// Negative in reverse.
    pub speed: f64,
    /// Its length and width.
    pub size: [f64; 2],
    /// Its level of detail. Whatever has no mind counts as simplified.
    pub level: Level,
    /// The host moves it.
    pub is_player: bool,
    /// Its brake lights are on.
    pub is_braking: bool,
    /// The indicator that is on.
    pub indicator: Option<Side>,
    /// The angle by which its nose is up, in radians. [`Space::rotation`] makes a quaternion of the three angles.
    pub pitch: f64,
    /// The angle by which its right side is down. A car rolls out of a bend, and a bicycle leans into it.
    pub roll: f64,
    /// The front wheels' yaw against the body.
    pub steering: f64,
    /// The head's yaw against the body.
    pub gaze: f64,
    /// The eyes are off the road, as on a phone.
    pub is_looking_away: bool,
    /// The horn sounds.
    pub is_honking: bool,
    /// The siren and its lights are on.
    pub has_siren: bool,
    /// The reversing lights are on.
    pub is_reversing: bool,
    /// The hazard lights are on.
    pub has_hazard_lights: bool,
    /// What it is doing.
    pub activity: Activity,
    /// Negative and positive emotion, from 0 to 1.
    pub emotion: [f64; 2],
}

impl Pose {
    pub(super) fn new(
        space: &Space,
        id: AgentId,
        kind: Kind,
        at: (Point3<f64>, Vector2<f64>),
        size: [f64; 2],
    ) -> Self {
        Self {
            id,
            kind,
            position: space.to_host(at.0),
            yaw: space.yaw(libm::atan2(at.1.y, at.1.x)),
            speed: 0.0,
            size: size.map(|side| side * space.scale()),
            level: Level::Simplified,
            is_player: false,
            is_braking: false,
            indicator: None,
            pitch: 0.0,
            roll: 0.0,
            steering: 0.0,
            gaze: 0.0,
            is_looking_away: false,
            is_honking: false,
            has_siren: kind == Kind::Emergency,
            is_reversing: false,
            has_hazard_lights: false,
            activity: Activity::Standing,
            emotion: [0.0; 2],
        }
    }

    /// This pose, moved back by the `share` of the way to `before`.
    pub(super) fn toward(&self, before: &Self, share: f64) -> Self {
        let between = |now: f64, then: f64| now + (then - now) * share;
        Self {
            position: [0, 1, 2].map(|axis| between(self.position[axis], before.position[axis])),
            yaw: wrapped(self.yaw + wrapped(before.yaw - self.yaw) * share),
            speed: between(self.speed, before.speed),
            pitch: between(self.pitch, before.pitch),
            roll: between(self.roll, before.roll),
            steering: between(self.steering, before.steering),
            gaze: between(self.gaze, before.gaze),
            ..*self
        }
    }
}

/// What a vehicle's [`Pose`] leaves out, as of the last step.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PoseDetail {
    /// Who.
    pub id: AgentId,
    /// The lane or connector under its front axle, and the metres along that.
    pub place: (SegmentId, f64),
    /// In the host's units.
    pub acceleration: f64,
    /// Who is next ahead within 300 m, and the gap from bumper to bumper in the host's units.
    pub leader: Option<(AgentId, f64)>,
}

/// Those of the members, in the order of the ids.
pub(super) fn details(simulation: &Simulation, space: &Space) -> Vec<PoseDetail> {
    let details = simulation.members().iter().zip(simulation.leaders()).map(|(member, leader)| PoseDetail {
        id: member.id(),
        place: member.body().place(),
        acceleration: member.body().acceleration() * space.scale(),
        leader: leader.map(|it| (AgentId(it.id.0), it.gap * space.scale())),
    });
    let mut details = Vec::from_iter(details);
    details.sort_by_key(|it| it.id);
    details
}
