//! Carrying commands out. Each is checked in full before anything changes.

use ca2rve::driver::{Errand, Halt, Order};
use ca2rve::emotion::Incident;
use ca2rve::personality::{Factor, Profile};
use ca2rve::road::{Obstacle, Vehicle, VehicleKind};
use ca2rve::road_network::{Access, Dimensions, Network, PlanId, Point3, RoadId, Router, SegmentId};

use super::{Command, Spawn, Who};
use crate::{AgentId, Level, Member, Simulation, SimulationError, Walk};

/// The speed of a driver who has got out, in m/s.
const WALKING: f64 = 1.3;
/// How far from the side of its vehicle it then stands.
const DOOR: f64 = 0.6;

type Checked<T = ()> = Result<T, SimulationError>;

fn refuse<T>(cause: impl ToString) -> Checked<T> {
    Err(SimulationError::Command(cause.to_string()))
}

pub(crate) fn lane_named(map: &Network, name: &str) -> Checked<SegmentId> {
    map.segment_named(name).map_or_else(|| refuse(format!("the map has no lane {name:?}")), Ok)
}

fn plan_named(map: &Network, name: &str) -> Checked<PlanId> {
    let plan = map.signal_plans().find(|(_, plan)| plan.name() == name);
    plan.map_or_else(|| refuse(format!("the map has no signal plan {name:?}")), |(id, _)| Ok(id))
}

fn road_named(map: &Network, name: &str) -> Checked<RoadId> {
    let road = map.roads().find(|(_, road)| road.name() == name).map(|(id, _)| id);
    road.or_else(|| map[map.segment_named(name)?].road())
        .map_or_else(|| refuse(format!("the map has no road {name:?}")), Ok)
}

/// The errand along `names`, if `users` can drive it from `lane`.
fn errand(map: &Network, mut lane: SegmentId, names: &[String], users: Access) -> Checked<Errand> {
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

fn factor_named(name: &str, value: f64) -> Checked<Factor> {
    let factor =
        Factor::ALL.into_iter().find(|it| it.letter() == name || it.name().eq_ignore_ascii_case(name));
    factor
        .filter(|_| (-1.0..=1.0).contains(&value))
        .map_or_else(|| refuse("a trait is O, C, E, A or N, from -1 to 1"), Ok)
}

fn on_the_ground(map: &Network, path: &[[f64; 2]]) -> Vec<Point3<f64>> {
    let height = |point| {
        map.nearest_lane(point, Access::VEHICLES).map_or(0.0, |it| map[it.segment].line().at(it.s).0.z)
    };
    path.iter().map(|&[x, y]| Point3::new(x, y, height(Point3::new(x, y, 0.0)))).collect()
}

impl Command {
    /// Finds the faults that do not depend on who is about.
    pub(super) fn check(&self, map: &Network) -> Checked {
        match self {
            Self::Spawn(spawn) => spawn.newcomer(map).map(drop),
            Self::Route { roads, .. } => roads.iter().try_for_each(|name| road_named(map, name).map(drop)),
            Self::Trait { name, value, .. } => factor_named(name, *value).map(drop),
            Self::Signal { plan, .. } => plan_named(map, plan).map(drop),
            Self::StopAt { lane, at, .. } => Ok(Halt::new(map, lane_named(map, lane)?, *at, 0.0).map(drop)?),
            Self::Walk { path, speed } => Walk::new(&on_the_ground(map, path), *speed).map(drop),
            _ => Ok(()),
        }
    }
}

impl Spawn {
    fn newcomer(&self, map: &Network) -> Checked<(Vehicle, Errand)> {
        let Self { kind, lane, at, speed, route, .. } = self;
        let (kind, lane, largest) =
            (kind.unwrap_or(VehicleKind::Car), lane_named(map, lane)?, map.design_vehicle());
        let vehicle = Vehicle::new(kind, map, lane, *at)?.with_speed(speed.unwrap_or(0.0))?;
        let clear = map[lane].changeable();
        if vehicle.size().length() > largest.length() || vehicle.size().width() > largest.width() {
            return refuse(format!("a {} is larger than the map's design vehicle", kind.name()));
        } else if !(clear.start..=clear.end).contains(at) {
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

impl Simulation {
    /// The agent or the player that goes by this name.
    pub fn find(&self, who: &Who) -> Option<AgentId> {
        let members = self.members().iter().map(|member| (member.id, member.name()));
        let mut everybody =
            members.chain(self.state.control.players.iter().map(|player| (player.id, player.name())));
        let named = everybody.clone().find(|(_, name)| *name == Some(&who.0));
        let numbered = || {
            who.0
                .strip_prefix('v')?
                .parse::<u64>()
                .ok()
                .and_then(|number| everybody.find(|(id, _)| id.0 == number))
        };
        named.or_else(numbered).map(|(id, _)| id)
    }

    fn somebody(&self, who: &Who) -> Checked<AgentId> {
        self.find(who).map_or_else(|| refuse(format!("nobody is called {:?}", who.0)), Ok)
    }

    fn driver(&self, who: &Who) -> Checked<&Member> {
        self.member(self.somebody(who)?).map_or_else(|| refuse(format!("{who} is a player")), Ok)
    }

    fn order(&mut self, who: &Who, order: Order) -> Checked {
        let index = self.index[&self.driver(who)?.id];
        Ok(self.state.members[index].agent.mind_mut().order(order)?)
    }

    /// Carries `command` out.
    ///
    /// # Errors
    /// If it names somebody or something that is not there, holds a value out of range, or cannot be
    /// done just now. Nothing has changed then.
    pub fn command(&mut self, command: &Command) -> Checked {
        let map = self.shared.map.clone();
        match command {
            Command::Spawn(Spawn { name, .. }) if self.find(&name.as_str().into()).is_some() => {
                refuse(format!("somebody is called {name:?} already"))
            }
            Command::Spawn(spawn @ Spawn { name, .. }) => {
                let (vehicle, errand) = spawn.newcomer(&map)?;
                let id = self.add(vehicle, errand)?;
                self.state.members[self.index[&id]].name = Some(name.as_str().into());
                // Somebody whom a designer has named keeps a mind, as long as the budget lasts.
                if self.shared.settings.level != Level::Cognitive {
                    self.pin(id, Some(Level::Cognitive)).ok();
                }
                Ok(())
            }
            Command::Despawn(who) => self.remove(self.somebody(who)?),
            Command::Route { agent, roads } => {
                let driver = self.driver(agent)?;
                let here = driver.body().place().0;
                let lane = map[here]
                    .successors()
                    .first()
                    .copied()
                    .filter(|_| map[here].road().is_none())
                    .unwrap_or(here);
                self.order(agent, Order::Errand(errand(&map, lane, roads, driver.body().kind().access())?))
            }
            Command::Speed { agent, speed } => self.order(agent, Order::Speed(*speed)),
            Command::Lane { agent, side } => {
                let body = self.driver(agent)?.body();
                match map[body.place().0]
                    .neighbour(*side)
                    .filter(|&lane| map[lane].access().admits(body.kind().access()))
                {
                    Some(_) => self.order(agent, Order::ChangeLane(*side)),
                    None => refuse(format!("{agent} has no lane on that side")),
                }
            }
            Command::Trait { agent, name, value } => {
                let (driver, changed) = (self.driver(agent)?, factor_named(name, *value)?);
                let own = driver.agent.character().profile();
                let values =
                    Factor::ALL.map(|factor| if factor == changed { *value } else { own.factor(factor) });
                self.set_profile(driver.id, Profile::five_factor(values).or_else(refuse)?)
            }
            Command::Signal { plan, phase } => self.hold_lights(plan_named(&map, plan)?, *phase),
            Command::Incident { agent, negative, positive } => {
                let incident =
                    Incident::new(&[negative, positive].map(|it| it.unwrap_or(0.0))).or_else(refuse)?;
                self.inject(self.driver(agent)?.id, &incident)
            }
            Command::Distract { agent, seconds } => self.distract(self.driver(agent)?.id, *seconds),
            Command::Overlook { agent, other } => {
                let other = other.as_ref().map(|other| self.somebody(other)).transpose()?;
                self.order(agent, Order::Overlook(other.map(AgentId::object)))
            }
            Command::Stop(who) => self.order(who, Order::Stop),
            Command::StopAt { agent, lane, at } => {
                self.order(agent, Order::Halt(Halt::new(&map, lane_named(&map, lane)?, *at, 1e8)?))
            }
            Command::Go(who) => self.order(who, Order::Go),
            Command::Ignore { agent, rule } => self.order(agent, Order::Ignore(*rule, true)),
            Command::Obey { agent, rule } => self.order(agent, Order::Ignore(*rule, false)),
            Command::Park { agent, path } => {
                let driver = self.driver(agent)?;
                let (id, path) =
                    (driver.id, [vec![driver.body().centre()], on_the_ground(&map, path)].concat());
                let walk = Walk::new(&path, WALKING)?;
                self.order(agent, Order::Stop)?;
                self.state.control.parking.push((id, walk));
                Ok(())
            }
            Command::Walk { path, speed } => {
                self.add_walker(Walk::new(&on_the_ground(&map, path), *speed)?);
                Ok(())
            }
            Command::Watch(who) => {
                let id = self.somebody(who)?;
                self.state.control.watch.drivers.insert(id);
                Ok(())
            }
            Command::TakeOver(who) => self.take_over(self.driver(who)?.id),
            Command::HandBack(who) => self.hand_back(self.somebody(who)?),
        }
    }

    pub(super) fn let_drivers_out(&mut self) {
        for (id, walk) in std::mem::take(&mut self.state.control.parking) {
            let Some(member) = self.member(id) else { continue };
            let (body, map, (lane, s)) = (member.body(), self.map(), member.body().place());
            let parked = Obstacle::new(
                map,
                lane,
                s + Dimensions::OVERHANG - body.size().length() / 2.0,
                0.0,
                body.size(),
            );
            let Some(parked) = parked.ok().filter(|_| member.agent.intent().is_parked()) else {
                self.state.control.parking.push((id, walk));
                continue;
            };
            let kerbward =
                ca2rve::road_network::Vector2::new(-body.axis().y, body.axis().x) * map.driving_side().sign();
            let door = body.centre() + kerbward.push(0.0) * (body.size().width() / 2.0 + DOOR);
            self.retire(id);
            self.leave_vehicle(parked, id, walk.starting_at(door));
        }
    }
}
