//! Carrying commands out. Each is checked in full before anything changes.

use ca2rve::driver::{Halt, Order};
use ca2rve::emotion::Incident;
use ca2rve::personality::{Factor, Participant, Profile};
use ca2rve::road_network::Point3;

use super::Simulation;
use crate::control::CommandTarget;
use crate::control::check::{
    Checked, closable, errand, factor_named, lane_named, on_the_ground, plan_named, refuse,
};
use crate::explain::unembodied;
use crate::levels::whereabouts;
use crate::world::World;
use crate::{AgentId, Command, Level, Member, Newcomers, Playback, Spawn, Walk, Who};

/// The speed of a driver who has got out, in m/s.
const WALKING: f64 = 1.3;

impl Simulation {
    /// Carries `command` out.
    ///
    /// # Errors
    /// If it names somebody or something that is not there, holds a value out of range, or cannot be
    /// done just now. Nothing has changed then.
    pub fn command(&mut self, command: &Command) -> Checked {
        let map = self.world.setup.map.clone();
        let on_foot =
            command.driver().and_then(|who| self.find(who)).filter(|&id| self.pedestrian(id).is_some());
        let World { people, setup, clock, .. } = &mut self.world;
        match (command, on_foot) {
            (Command::Speed { speed, .. }, Some(id)) => return people.set_speed(id, *speed),
            (Command::Stop(_), Some(id)) => return people.order(id, None, setup),
            (Command::Go(_), Some(id)) => return people.release(id),
            _ => {}
        }
        match command {
            Command::Alarm(sounds) => people.set_alarm(sounds.then_some(clock.now())),
            Command::OpenDoor(name) => people.set_door(name, false),
            Command::CloseDoor(name) => people.set_door(name, true),
            Command::Walk { path, speed } if path.first().is_some_and(|&it| people.is_on_the_floor(it)) => {
                self.enter(&Newcomers { path: path.clone(), speed: Some(*speed), ..Newcomers::default() })
                    .map(drop)
            }
            Command::Enter(newcomers) => self.enter(newcomers).map(drop),
            Command::Send { agent, to } => {
                let id = self.somebody(agent)?;
                self.world.people.order(id, Some(*to), &self.world.setup)
            }
            Command::Park { agent, .. }
                if self.find(agent).is_some_and(|id| self.world.itinerants.contains(id)) =>
            {
                refuse(format!("{agent} has a plan of their own for parking"))
            }
            Command::Spawn(Spawn { name, .. }) | Command::Playback(Playback { name, .. })
                if self.find(&name.as_str().into()).is_some() =>
            {
                refuse(format!("somebody is called {name:?} already"))
            }
            Command::Spawn(spawn @ Spawn { name, .. }) => {
                let (vehicle, errand) = spawn.newcomer(&map)?;
                let participant =
                    spawn.participant.as_deref().map(|id| self.call_up(id, spawn)).transpose()?;
                let profile = spawn.personality()?.filter(|_| participant.is_none());
                let id = self.assign(vehicle, errand.into(), participant)?;
                profile.map_or(Ok(()), |profile| self.set_profile(id, profile))?;
                self.member_mut(id)?.name = Some(name.as_str().into());
                // Somebody whom a designer has named keeps a mind, as long as the budget lasts.
                if self.world.setup.settings.level != Level::Cognitive
                    && self.pin(id, Some(Level::Cognitive)).is_ok()
                {
                    self.member_mut(id)?.level = Level::Cognitive;
                }
                Ok(())
            }
            Command::Playback(playback) => {
                let recording = playback.recording(&map)?;
                self.world.players.play_back(self.world.ids.issue(), &playback.name, recording);
                self.world.freeze();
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
                self.order(agent, Order::Errand(errand(&map, lane, roads, driver.body().access())?))
            }
            Command::Speed { agent, speed } => self.order(agent, Order::Speed(*speed)),
            Command::Lane { agent, side } => {
                let body = self.driver(agent)?.body();
                match map[body.place().0]
                    .neighbour(*side)
                    .filter(|&lane| map[lane].permissions().admits(body.access()))
                {
                    Some(_) => self.order(agent, Order::ChangeLane(*side)),
                    None => refuse(format!("{agent} has no lane on that side")),
                }
            }
            Command::Trait { agent, name, value } => {
                let (id, changed) = (self.somebody(agent)?, factor_named(name, *value)?);
                let own =
                    self.profile_of(id).map_or_else(|| refuse(format!("{agent} has no personality")), Ok)?;
                let values =
                    Factor::ALL.map(|factor| if factor == changed { *value } else { own.factor(factor) });
                self.set_profile(id, Profile::five_factor(values).or_else(refuse)?)
            }
            Command::Signal { plan, phase } => self.hold_lights(plan_named(&map, plan)?, *phase),
            Command::Incident { agent, negative, positive } => {
                let incident =
                    Incident::new(&[negative, positive].map(|it| it.unwrap_or(0.0))).or_else(refuse)?;
                self.inject(self.somebody(agent)?, &incident)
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
            Command::ParkAt { agent, lane, at } => {
                self.order(agent, Order::Halt(Halt::new(&map, lane_named(&map, lane)?, *at, 1e8)?.at_kerb()))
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
                self.parking.order(id, walk);
                Ok(())
            }
            Command::Walk { path, speed } => {
                self.add_walker(Walk::new(&on_the_ground(&map, path), *speed)?);
                Ok(())
            }
            Command::Watch(who) => {
                let id = self.somebody(who)?;
                self.near_misses.watch(id);
                Ok(())
            }
            Command::TakeOver(who) => self.take_over(self.driver(who)?.id),
            Command::HandBack(who) => self.hand_back(self.somebody(who)?),
            Command::Close { lane } | Command::Open { lane } => {
                let (lane, is_closed) = (closable(&map, lane)?, matches!(command, Command::Close { .. }));
                self.world.change_scenery(|scenery, _| scenery.set_closed(lane, is_closed));
                map[lane].road().into_iter().for_each(|road| self.levels.note_closure(road, &self.world));
                Ok(())
            }
        }
    }

    fn call_up(&self, id: &str, spawn: &Spawn) -> Checked<Participant> {
        let waiting = self.participants_waiting().find(|it| it.id() == id);
        match spawn.personality()?.or_else(|| waiting.map(|it| it.profile().clone())) {
            _ if self.world.setup.settings.enrolment.find(id).is_some() => {
                refuse(format!("participant {id:?} has had a car already"))
            }
            Some(profile) => Participant::new(id, profile).or_else(refuse),
            None => refuse(format!("no participant {id:?} waits for a car, and the spawn has no profile")),
        }
    }

    fn somebody(&self, who: &Who) -> Checked<AgentId> {
        self.find(who).map_or_else(|| refuse(format!("nobody is called {:?}", who.0)), Ok)
    }

    fn driver(&self, who: &Who) -> Checked<&Member> {
        let id = self.somebody(who)?;
        let state = if self.queued_vehicle(id).is_some() {
            "is queued; pin it to give it a body"
        } else if self.world.people.contains(id) {
            "is on foot"
        } else if self.world.players.get(id).is_some() {
            "is a player"
        } else if self.world.itinerants.contains(id) {
            "is not on the road"
        } else {
            "is parked off the road"
        };
        self.member(id).map_or_else(|| refuse(format!("{who} {state}")), Ok)
    }

    fn profile_of(&self, id: AgentId) -> Option<Profile> {
        let embodied =
            self.member(id).map(|it| it.agent.character()).or(self.pedestrian(id).map(|it| it.character()));
        let other = || unembodied(id, &self.world, &self.levels.queues).map(|it| it.profile().clone());
        embodied.map(|it| it.profile().clone()).or_else(other)
    }

    fn order(&mut self, who: &Who, order: Order) -> Checked {
        Ok(self.member_mut(self.driver(who)?.id)?.agent.mind_mut().order(order)?)
    }
}

impl CommandTarget for Simulation {
    fn world(&self) -> &World {
        &self.world
    }

    fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    fn find(&self, who: &Who) -> Option<AgentId> {
        Self::find(self, who)
    }

    fn centre_of(&self, id: AgentId) -> Option<Point3<f64>> {
        whereabouts(id, &self.world, &self.levels.queues)
    }

    fn prepare(&mut self, command: &Command) -> bool {
        let Some(id) = command.driver().and_then(|who| self.find(who)) else { return true };
        let lacks = if matches!(command, Command::Distract { .. }) {
            self.level_of(id).is_some_and(|it| it != Level::Cognitive)
        } else {
            self.queued_vehicle(id).is_some()
        };
        let is_pinned = self.levels.focus.pin_of(id) == Some(Level::Cognitive);
        !(lacks
            && (is_pinned
                || self.queued_vehicle(id).is_some() && self.pin(id, Some(Level::Cognitive)).is_ok()))
    }

    fn execute(&mut self, command: &Command) -> Checked {
        self.command(command)
    }
}
