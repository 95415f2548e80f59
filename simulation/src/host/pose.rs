//! Where everybody is, in one list.

use ca2rve::road::{VehicleKind, Walker};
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
}

impl Pose {
    fn new(space: &Space, id: AgentId, kind: Kind, at: (Point3<f64>, Vector2<f64>), size: [f64; 2]) -> Self {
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
        }
    }

    /// This pose, moved back by the `share` of the way to `before`.
    pub(super) fn toward(&self, before: &Self, share: f64) -> Self {
        let between = |now: f64, then: f64| now + (then - now) * share;
        Self {
            position: [0, 1, 2].map(|axis| between(self.position[axis], before.position[axis])),
            yaw: wrapped(self.yaw + wrapped(before.yaw - self.yaw) * share),
            speed: between(self.speed, before.speed),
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

/// Fills `poses` in the order of the ids.
pub(super) fn capture(simulation: &Simulation, space: &Space, poses: &mut Vec<Pose>) {
    poses.clear();
    poses.extend(simulation.members().iter().map(|member| {
        let (body, size) = (member.body(), member.body().size());
        let (at, size) = ((body.centre(), body.axis()), [size.length(), size.width()]);
        Pose {
            speed: body.signed_speed() * space.scale(),
            level: member.level(),
            is_braking: body.is_braking(),
            indicator: member.agent().intent().indicator(),
            ..Pose::new(space, member.id(), body.kind().into(), at, size)
        }
    }));
    poses.extend(simulation.walkers().map(|(id, walker)| Pose {
        speed: walker.velocity().norm() * space.scale(),
        level: if simulation.pedestrian(id).is_some() { Level::Cognitive } else { Level::Simplified },
        ..Pose::new(space, id, Kind::Pedestrian, (walker.position(), walker.axis()), [Walker::WIDTH; 2])
    }));
    poses.extend(simulation.players().map(|(id, _, player)| {
        let kind = player.kind().map_or(Kind::Pedestrian, Kind::from);
        let pose = Pose::new(space, id, kind, (player.centre(), player.axis()), player.size());
        Pose { speed: player.speed() * space.scale(), is_player: true, ..pose }
    }));
    poses.extend(simulation.obstacles().map(|(id, it)| {
        Pose::new(
            space,
            id,
            Kind::Obstacle,
            (it.centre(), it.axis()),
            [it.size().length(), it.size().width()],
        )
    }));
    // The members are nearly in order, which the stable sort makes use of.
    if !poses.is_sorted_by_key(|pose| pose.id) {
        poses.sort_by_key(|pose| pose.id);
    }
}
