//! Getting into one's own vehicle, and out of it.

use ca2rve::deliberation::life::Journey;
use ca2rve::driver::Halt;
use ca2rve::people::street::{approach, spot_near};
use ca2rve::road::VehicleKind;
use ca2rve::road_network::{Dimensions, Network, Point3, RoadId, Router};

use super::{Alighting, Itinerant, Itinerants, Kerb, Stage, Stand, State, Town};
use crate::insertion::complete;
use crate::{AgentId, Trip};

/// People stand this far from the edge of a lane, in metres.
const BESIDE: f64 = 1.2;
/// So many of the nearest spots are tried for one that leads on.
const SPOTS_TRIED: usize = 2000;
/// A car park is as long as this, so that those who come at once need not wait for each other.
const CAR_PARK: f64 = 15.0;

/// In m/s.
pub(super) const CYCLING: f64 = 4.0;

/// The point on the kerb side of a lane, at which one gets in or out.
pub(super) fn beside(map: &Network, (lane, s): Kerb) -> Point3<f64> {
    let (point, along) = map[lane].line().at(s);
    let is_driven = map[lane].permissions().admits(ca2rve::road_network::Access::ANY_VEHICLE);
    let offset = if is_driven { map[lane].line().width_at(s) / 2.0 + BESIDE } else { 0.0 };
    point + nalgebra::Vector3::new(-along.y, along.x, 0.0) * map.driving_side().sign() * offset
}

/// The place to stand that is nearest to `point`, if possible on the same pavements as the spot `like`.
pub(super) fn stand_near(map: &Network, point: Point3<f64>, like: Option<usize>) -> Option<Stand> {
    let (footways, nearest) = (map.footways(), spot_near(map, point)?);
    let mut spots = [nearest].into_iter().chain(footways.nearest(point).take(SPOTS_TRIED));
    let spot = like.and_then(|like| spots.find(|&spot| footways.connect(spot, like))).unwrap_or(nearest);
    Some((spot, approach(map, spot, point)?))
}

/// A drive between two kerbs, unless there is no way or both are by one road. A car goes by the `news` of each road's delay,
/// and a bicycle the shortest way.
pub(super) fn drive(
    map: &Network,
    kind: VehicleKind,
    from: Kerb,
    to: Kerb,
    news: impl Fn(RoadId) -> f64,
) -> Option<Trip> {
    let (first, last) = (map[from.0].road()?, map[to.0].road()?);
    let pedalling =
        |road: RoadId| map[road].lanes().first().map_or(0.0, |&lane| map[lane].length() / CYCLING);
    let delay = |road| if kind == VehicleKind::Bicycle { pedalling(road) } else { news(road) };
    let roads = Router::new().fastest_with(map, from.0, last, kind.access(), delay)?.roads.to_vec();
    let halt = Halt::new(map, to.0, to.1, 0.0).ok()?.with_length(CAR_PARK).ok()?.off_road();
    let mut trip = Trip::new(0.0, roads).by(kind).from_place(from.1 - Dimensions::OVERHANG).halting(halt);
    (first != last && complete(map, &mut trip).is_ok()).then_some(trip)
}

impl Itinerant {
    pub(super) fn get_in(&mut self, id: AgentId, trip: Trip, town: &mut Town<'_>) {
        self.go_in(id, town.world);
        let end = trip.halts.last().map(|it| (it.lane(), it.front()));
        let last_lane = || Some((*town.world.map()[*trip.roads.last()?].lanes().first()?, 0.0));
        end.or_else(last_lane).into_iter().for_each(|kerb| self.state = State::Driving(kerb));
        town.timetable.add(id, Trip { depart: town.world.now(), name: Some(self.name.clone()), ..trip });
    }

    /// Puts them on the pavement by `point` from which their next walk is possible.
    pub(super) fn step_off(&mut self, point: Point3<f64>, map: &Network) {
        let next =
            self.stages.iter().find_map(|it| if let Stage::Walk { to, .. } = it { Some(to.0) } else { None });
        self.stand = stand_near(map, point, next).unwrap_or(self.stand);
    }
}

impl Itinerants {
    pub(super) fn get_out(&mut self, Alighting { id, character, at }: Alighting, town: &mut Town<'_>) {
        let Some(it) = self.all.get_mut(&id) else { return };
        let State::Driving(planned) = it.state else { return };
        it.keep(id, character.as_ref(), town.world);
        it.step_off(beside(town.world.map(), at.unwrap_or(planned)), town.world.map());
        self.go_on(id, Journey::Arrived, town);
    }
}
