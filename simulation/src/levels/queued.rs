//! What an agent keeps while it is in a queue.

use ca2rve::Character;
use ca2rve::driver::{Errand, Journey};
use ca2rve::road::VehicleKind;
use ca2rve::road_network::{Access, Dimensions, Network, RoadId, SegmentId};
use ca2rve_mesoscopic::{EdgeId, Graph, Next, Vehicle};
use serde::{Deserialize, Serialize};

use super::closures::avoid_closed;
use super::road_index::driven_lanes;
use crate::AgentId;
use crate::particulars::Particulars;
use crate::setup::Purpose;
use crate::world::World;

/// The payload of the queues. A calm car of a fleet that wanders for ever needs only its id.
#[derive(Serialize, Deserialize)]
pub(crate) struct Queued {
    pub id: AgentId,
    pub traveller: Option<Box<Traveller>>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Traveller {
    /// Nothing while it is what the seed gives for the id.
    pub character: Option<Box<Character>>,
    pub journey: Journey,
    pub road: RoadId,
    pub kind: VehicleKind,
    pub size: Dimensions,
    pub top_speed: f64,
    /// When the current trip began, and its metres up to the end of `road`.
    pub set_out: f64,
    pub metres: f64,
    pub delay: f32,
    pub kept: bool,
    pub gave_up: bool,
    pub name: Option<Box<str>>,
    #[serde(default)]
    pub particulars: Option<Box<Particulars>>,
}

impl Traveller {
    /// A vehicle of the fleet that sets out now.
    pub fn new(map: &Network, journey: Journey, road: RoadId, kind: VehicleKind, now: f64) -> Self {
        let mut bodies =
            map[road].lanes().iter().map(|&lane| ca2rve::road::Vehicle::new(kind, map, lane, 0.0));
        Self {
            character: None,
            journey,
            road,
            kind,
            size: kind.dimensions(),
            top_speed: bodies.find_map(Result::ok).map_or(100.0, |body| body.top_speed()),
            set_out: now,
            metres: 0.0,
            delay: 0.0,
            kept: true,
            gave_up: false,
            name: None,
            particulars: None,
        }
    }

    /// A new vehicle of the fleet on `road`, with its first destination.
    pub fn of_fleet(id: AgentId, kind: VehicleKind, road: RoadId, world: &World) -> Self {
        let mut journey = Journey::new(world.setup.settings.errand.clone(), Vec::new());
        journey.enter(&world.setup.driving, road, kind, &mut world.rng_now(id, Purpose::Destination));
        Self::new(world.map(), journey, road, kind, world.now())
    }

    /// What a [`Queued`] that is only an id stands for.
    pub fn plain(map: &Network, road: RoadId, now: f64) -> Self {
        Self::new(map, Journey::new(Errand::Wander, Vec::new()), road, VehicleKind::Car, now)
    }

    pub fn access(&self) -> Access {
        Particulars::access(self.particulars.as_deref(), self.kind)
    }

    pub fn next(&self) -> Next {
        match self.journey.road_after(self.road) {
            Some(road) => Next::Edge(road.into()),
            None if self.journey.ends_here() => Next::Leave,
            None => Next::ByProbability,
        }
    }
}

impl Queued {
    /// Keeps only the id of a traveller of whom there is nothing to say.
    pub fn new(id: AgentId, traveller: Traveller, fleet_wanders_for_ever: bool) -> Self {
        let is_plain = traveller.kept && traveller.kind == VehicleKind::Car && traveller.character.is_none();
        Self { id, traveller: (!(is_plain && fleet_wanders_for_ever)).then(|| Box::new(traveller)) }
    }

    /// The vehicle as the queues take it.
    pub fn boarding(self, edge: EdgeId, graph: &Graph, world: &World) -> Vehicle<Self> {
        let (setup, traveller) = (&world.setup, self.traveller.as_deref());
        let particulars = traveller.and_then(|it| it.particulars.as_deref());
        let style = match traveller.and_then(|traveller| traveller.character.as_ref()) {
            Some(character) => setup.style_of(self.id, character.dynamic_profile(), particulars),
            None => setup.style_of(self.id, &setup.profile_of(self.id), particulars),
        };
        let next = match traveller.map_or(Next::ByProbability, Traveller::next) {
            Next::Edge(to) if graph.turn(edge, to).is_none() => Next::ByProbability,
            next => next,
        };
        let next = avoid_closed(next, &self, edge, graph, world);
        let body = traveller.map(|traveller| (traveller.access().into(), traveller.top_speed));
        let vehicle = Vehicle::new(self).with_speed_factor(style.speed_factor()).with_next(next);
        match body {
            Some((class, top_speed)) => vehicle.with_top_speed(top_speed).with_class(class),
            None => vehicle,
        }
    }
}

/// An agent at the mesoscopic level, as it is just now.
#[derive(Clone, Copy)]
pub struct QueuedVehicle<'a> {
    queued: &'a Queued,
    road: RoadId,
    position: f64,
    speed: f64,
}

impl<'a> QueuedVehicle<'a> {
    pub(super) fn new(queued: &'a Queued, road: RoadId, position: f64, speed: f64) -> Self {
        Self { queued, road, position, speed }
    }

    /// Its identity.
    pub fn id(&self) -> AgentId {
        self.queued.id
    }

    /// The name that its trip gave it, if any.
    pub fn name(&self) -> Option<&'a str> {
        self.traveller()?.name.as_deref()
    }

    /// The name of the type that its demand gave it, if any.
    pub fn type_name(&self) -> Option<&'a str> {
        self.traveller()?.particulars.as_ref()?.type_name.as_deref()
    }

    /// What it drives.
    pub fn kind(&self) -> VehicleKind {
        self.traveller().map_or(VehicleKind::Car, |traveller| traveller.kind)
    }

    /// The road that it is on.
    pub fn road(&self) -> RoadId {
        self.road
    }

    /// The metres from the start of that road to its front.
    pub fn position(&self) -> f64 {
        self.position
    }

    /// The first lane of the road that it may use, and its position there. A queue has no lanes.
    pub fn place(&self, map: &Network) -> Option<(SegmentId, f64)> {
        let lanes = map.road(self.road)?.lanes();
        let usable = lanes.iter().find(|&&lane| {
            map[lane].permissions().admits(self.traveller().map_or(Access::CAR, Traveller::access))
        });
        let length = driven_lanes(map, self.road).next()?.length();
        usable.or(lanes.first()).map(|&lane| (lane, self.position.min(length)))
    }

    /// The rate at which its position grows, in m/s.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// The speed that it never exceeds, in m/s. It is infinite for a car of a fleet that only wanders.
    pub fn top_speed(&self) -> f64 {
        self.traveller().map_or(f64::INFINITY, |traveller| traveller.top_speed)
    }

    /// The roads from this one to its destination, or none if it has no destination.
    pub fn route(&self) -> impl Iterator<Item = RoadId> + 'a {
        self.traveller().into_iter().flat_map(|traveller| traveller.journey.roads())
    }

    /// The seconds for which it had to wait for room to depart.
    pub fn departure_delay(&self) -> f64 {
        self.traveller().map_or(0.0, |traveller| f64::from(traveller.delay))
    }

    pub(crate) fn particulars(&self) -> Option<&'a Particulars> {
        self.traveller()?.particulars.as_deref()
    }

    /// Nothing while it is what the seed gives.
    pub(crate) fn character(&self) -> Option<&'a Character> {
        self.traveller()?.character.as_deref()
    }

    fn traveller(&self) -> Option<&'a Traveller> {
        self.queued.traveller.as_deref()
    }
}

impl std::fmt::Debug for QueuedVehicle<'_> {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut vehicle = formatter.debug_struct("QueuedVehicle");
        vehicle.field("id", &self.id()).field("road", &self.road).field("position", &self.position);
        vehicle.field("speed", &self.speed).finish_non_exhaustive()
    }
}
