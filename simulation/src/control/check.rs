//! Checks the names and numbers in a command against the map.

use ca2rve::driver::{Errand, Halt};
use ca2rve::personality::{Factor, Profile};
use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve::road_network::{Access, Network, PlanId, Point3, RoadId, Router, SegmentId};

use super::{Command, Spawn};
use crate::world::World;
use crate::{SimulationError, Walk};

pub(crate) type Checked<T = ()> = Result<T, SimulationError>;

pub(crate) fn refuse<T>(cause: impl ToString) -> Checked<T> {
    Err(SimulationError::Command(cause.to_string()))
}

pub(crate) fn lane_named(map: &Network, name: &str) -> Checked<SegmentId> {
    map.segment_named(name).map_or_else(|| refuse(format!("the map has no lane {name:?}")), Ok)
}

/// The lane of this name, which is no connector.
pub(crate) fn closable(map: &Network, name: &str) -> Checked<SegmentId> {
    let lane = lane_named(map, name)?;
    map[lane].road().map_or_else(
        || refuse(format!("{name} is in a junction; close the lane that it leads to")),
        |_| Ok(lane),
    )
}

pub(crate) fn plan_named(map: &Network, name: &str) -> Checked<PlanId> {
    let plan = map.signal_plans().find(|(_, plan)| plan.name() == name);
    plan.map_or_else(|| refuse(format!("the map has no signal plan {name:?}")), |(id, _)| Ok(id))
}

fn road_named(map: &Network, name: &str) -> Checked<RoadId> {
    let road = map.roads().find(|(_, road)| road.name() == name).map(|(id, _)| id);
    road.or_else(|| map[map.segment_named(name)?].road())
        .map_or_else(|| refuse(format!("the map has no road {name:?}")), Ok)
}

/// The errand along `names`, if `users` can drive it from `lane`.
pub(crate) fn errand(map: &Network, mut lane: SegmentId, names: &[String], users: Access) -> Checked<Errand> {
    let (mut roads, mut router) = (Vec::new(), Router::new());
    for name in names {
        let road = road_named(map, name)?;
        let Some(route) = router.fastest(map, lane, road, users) else {
            return refuse(format!("there is no way from {} to {name}", map.name(lane)));
        };
        lane = route.last_lane;
        roads.push(road);
    }
    Ok(if roads.is_empty() { Errand::Roam } else { Errand::Trip(roads) })
}

pub(crate) fn factor_named(name: &str, value: f64) -> Checked<Factor> {
    let factor =
        Factor::ALL.into_iter().find(|it| it.letter() == name || it.name().eq_ignore_ascii_case(name));
    factor
        .filter(|_| (-1.0..=1.0).contains(&value))
        .map_or_else(|| refuse("a trait is O, C, E, A or N, from -1 to 1"), Ok)
}

pub(crate) fn profile_from(traits: [f64; 5]) -> Checked<Profile> {
    Factor::ALL
        .into_iter()
        .zip(traits)
        .try_for_each(|(it, value)| factor_named(it.letter(), value).map(drop))?;
    Profile::five_factor(traits).or_else(refuse)
}

pub(crate) fn on_the_ground(map: &Network, path: &[[f64; 2]]) -> Vec<Point3<f64>> {
    let height = |point| {
        map.nearest_lane(point, Access::ANY_VEHICLE).map_or(0.0, |it| map[it.segment].line().at(it.s).0.z)
    };
    path.iter().map(|&[x, y]| Point3::new(x, y, height(Point3::new(x, y, 0.0)))).collect()
}

impl Command {
    /// Finds the faults that do not depend on who is about.
    pub(super) fn check(&self, world: &World) -> Checked {
        let map = world.map();
        match self {
            Self::Enter(newcomers) => newcomers.check(&world.people, &world.setup),
            Self::OpenDoor(name) | Self::CloseDoor(name) => world.people.door_named(name).map(drop),
            Self::Alarm(_) if world.people.storey().is_none() => refuse("there is no floor"),
            Self::Spawn(spawn) => spawn.newcomer(map).map(drop),
            Self::Playback(playback) => playback.recording(map).map(drop),
            Self::Route { roads, .. } => roads.iter().try_for_each(|name| road_named(map, name).map(drop)),
            Self::Trait { name, value, .. } => factor_named(name, *value).map(drop),
            Self::Close { lane } | Self::Open { lane } => closable(map, lane).map(drop),
            Self::Signal { plan, .. } => plan_named(map, plan).map(drop),
            Self::StopAt { lane, at, .. } | Self::ParkAt { lane, at, .. } => {
                Ok(Halt::new(map, lane_named(map, lane)?, *at, 0.0).map(drop)?)
            }
            Self::Walk { path, speed } => Walk::new(&on_the_ground(map, path), *speed).map(drop),
            _ => Ok(()),
        }
    }
}

impl Spawn {
    pub(crate) fn personality(&self) -> Checked<Option<Profile>> {
        self.profile.map(profile_from).transpose()
    }

    pub(crate) fn newcomer(&self, map: &Network) -> Checked<(Vehicle, Errand)> {
        let Self { kind, lane, at, speed, route, .. } = self;
        self.personality()?;
        let (kind, lane) = (kind.unwrap_or(VehicleKind::Car), lane_named(map, lane)?);
        let vehicle = Vehicle::new(kind, map, lane, *at)?.with_speed(speed.unwrap_or(0.0))?;
        let clear = map.clear_part(lane, map.size_class(vehicle.size()));
        if !(clear.start..=clear.end).contains(at) {
            return refuse(format!(
                "only {:.1} to {:.1} m of {} are clear of junctions",
                clear.start,
                clear.end,
                map.name(lane)
            ));
        }
        Ok((vehicle, errand(map, lane, route, kind.access())?))
    }
}
