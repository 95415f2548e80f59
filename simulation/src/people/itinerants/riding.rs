//! Rides in somebody else's vehicle.

use std::collections::BTreeMap;

use ca2rve::deliberation::life::Journey;
use ca2rve::road_network::{Network, RoadId};
use serde::{Deserialize, Serialize};

use super::driving::{beside, stand_near};
use super::{Itinerants, Kerb, Stage, State, Town};
use crate::particulars::Particulars;
use crate::{AgentId, Member};

/// A halt that is planned within so many metres of a place serves it.
const REACH: f64 = 50.0;
/// The seconds between two looks at the timetable.
const TIMETABLE: f64 = 300.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Ride {
    /// Lines or names of vehicles. Without any, every vehicle of a line will do.
    pub lines: Vec<String>,
    pub from: Kerb,
    pub to: Kerb,
}

impl Ride {
    fn accepts(&self, name: Option<&str>, particulars: Option<&Particulars>) -> bool {
        let line = particulars.and_then(|it| it.line.as_deref());
        self.lines.is_empty() && line.is_some()
            || self.lines.iter().any(|it| [name, line].contains(&Some(it)))
    }

    /// Whether `route` passes its start and later its end.
    fn is_on(&self, map: &Network, route: impl IntoIterator<Item = RoadId>) -> bool {
        let [from, to] = [self.from, self.to].map(|(lane, _)| map[lane].road());
        route.into_iter().map(Some).skip_while(|&road| road != from).any(|road| road == to)
    }

    /// A vehicle on `road` that can be boarded now. One in a queue makes no halts, so it is boarded as it passes.
    fn vehicle_at(&self, road: RoadId, halted: &[AgentId], town: &Town<'_>) -> Option<AgentId> {
        let (world, map) = (&*town.world, town.world.map());
        let halting =
            halted.iter().filter_map(|&id| member(id, town)).filter(|it| halts_at(it, self.from, map));
        let mut halting = halting.filter(|it| self.accepts(it.name(), it.particulars.as_deref()));
        let goes_there =
            |it: &&Member| it.agent.journey(map).is_some_and(|journey| self.is_on(map, journey.roads()));
        let queued = town.queues.on(road, &world.setup);
        let mut queued =
            queued.filter(|it| self.accepts(it.name(), it.particulars()) && self.is_on(map, it.route()));
        halting.find(goes_there).map(Member::id).or_else(|| queued.next().map(|it| it.id()))
    }

    /// Whether any vehicle on the road or in the timetable may yet serve it.
    fn is_to_come(&self, town: &Town<'_>) -> bool {
        let (world, map) = (&*town.world, town.world.map());
        town.timetable.trips().any(|it| {
            self.accepts(it.name.as_deref(), it.particulars.as_deref())
                && self.is_on(map, it.roads.iter().copied())
        }) || world
            .vehicles
            .all()
            .iter()
            .chain(town.bays.all())
            .any(|it| self.accepts(it.name(), it.particulars.as_deref()))
            || town.queues.iter(&world.setup).any(|it| self.accepts(it.name(), it.particulars()))
    }
}

/// A vehicle on the road, or in a bay beside it.
fn member<'a>(id: AgentId, town: &'a Town<'_>) -> Option<&'a Member> {
    town.world.vehicles.get(id).or_else(|| town.bays.all().iter().find(|it| it.id == id))
}

/// It goes by the halt that is planned, since a vehicle may have to stand elsewhere to keep a junction clear.
fn halts_at(member: &Member, (lane, s): Kerb, map: &Network) -> bool {
    member.agent.mind().stop_served().is_some_and(|(own, [from, to])| {
        map.segment(own).and_then(|it| it.road()) == map[lane].road()
            && (from - REACH..to + REACH).contains(&s)
    })
}

impl Itinerants {
    pub(super) fn board_and_alight(&mut self, town: &mut Town<'_>) {
        let mut halted = BTreeMap::<RoadId, Vec<AgentId>>::new();
        if !self.waiting.is_empty() {
            for it in town.world.vehicles.all().iter().chain(town.bays.all()) {
                let lane = it.agent.mind().stop_served().and_then(|(lane, _)| town.world.map().segment(lane));
                lane.and_then(|it| it.road())
                    .into_iter()
                    .for_each(|road| halted.entry(road).or_default().push(it.id));
            }
        }
        for (road, mut waiting) in std::mem::take(&mut self.waiting) {
            let halted = halted.get(&road).map_or(&[][..], Vec::as_slice);
            waiting.retain_mut(|(id, checked)| self.keeps_waiting(*id, checked, (road, halted), town));
            if !waiting.is_empty() {
                self.waiting.entry(road).or_default().append(&mut waiting);
            }
        }
        for id in std::mem::take(&mut self.riders) {
            if self.keeps_riding(id, town) {
                self.riders.insert(id);
            }
        }
    }

    fn keeps_waiting(
        &mut self,
        id: AgentId,
        checked: &mut f64,
        (road, halted): (RoadId, &[AgentId]),
        town: &mut Town<'_>,
    ) -> bool {
        let (Some(it), now) = (self.all.get_mut(&id), town.world.now()) else { return false };
        let State::Waiting(ride) = &it.state else { return false };
        if let Some(vehicle) = ride.vehicle_at(road, halted, town) {
            let ride = ride.clone();
            it.go_in(id, town.world);
            it.state = State::Riding(vehicle, ride);
            self.riders.insert(id);
            return false;
        } else if now < *checked + TIMETABLE {
            return true;
        }
        *checked = now;
        if ride.is_to_come(town) {
            return true;
        }
        let to = ride.to;
        self.walk_on(id, to, town);
        false
    }

    /// They get off where the vehicle halts at their stop, or else where it leaves the map.
    fn keeps_riding(&mut self, id: AgentId, town: &mut Town<'_>) -> bool {
        let (Some(it), world) = (self.all.get_mut(&id), &*town.world) else { return false };
        let State::Riding(vehicle, Ride { to, .. }) = it.state else { return false };
        let member = member(vehicle, town);
        let queued = town.queues.get(vehicle, &world.setup);
        let is_passing = queued.is_some_and(|it| Some(it.road()) == world.map()[to.0].road());
        let position = member
            .map(|it| it.body().centre())
            .or_else(|| crate::levels::whereabouts(vehicle, world, town.queues));
        it.stand.1 = if is_passing { beside(world.map(), to) } else { position.unwrap_or(it.stand.1) };
        if position.is_some() && !is_passing && !member.is_some_and(|it| halts_at(it, to, world.map())) {
            return true;
        }
        let point = member.map_or(it.stand.1, |it| beside(world.map(), it.body().place()));
        it.step_off(point, world.map());
        self.walk_on(id, to, town);
        false
    }

    fn walk_on(&mut self, id: AgentId, to: Kerb, town: &mut Town<'_>) {
        let (Some(it), map) = (self.all.get_mut(&id), town.world.map()) else { return };
        let end = stand_near(map, beside(map, to), Some(it.stand.0));
        end.into_iter().for_each(|end| it.stages.push_front(Stage::walk(end)));
        self.go_on(id, Journey::Arrived, town);
    }
}
