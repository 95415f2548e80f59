//! One run that holds a little of everything, pinned by a hash of what can be seen of it.
//!
//! A refactoring must leave the hash alone. A change that is meant to alter behaviour pins the new value, and
//! its commit says so. The hash holds nothing of how state is stored.

use std::collections::BTreeSet;

use ca2rve::driver::Halt;
use ca2rve::road::{Player, VehicleKind};
use ca2rve::road_network::{Network, Point3};
use ca2rve_simulation::host::{Host, Kind, Space};
use ca2rve_simulation::{
    Command, Condition, Detail, Event, Happening, Level, Observer, Simulation, Trigger, Trip,
};

use crate::support::{lane, road, wreck};

const PINNED: u32 = 0x900a_7902;
const STEPS: u32 = 900;
/// A step with fewer bodies is not shared out among threads.
const PARALLEL_FROM: usize = 384;
const HALT_FRONT: f64 = 70.0;
const HALT_SECONDS: f64 = 6.0;

fn mixed_town(threads: usize) -> Simulation {
    let mut map = Network::town().unwrap().to_builder();
    map.design_vehicle(VehicleKind::Bus.dimensions());
    let mut town = Simulation::builder(map.build().unwrap())
        .vehicles(190)
        .cyclists(20)
        .pedestrians(240)
        .distraction(0.5)
        .towing(15.0)
        .observer(Observer::At(Point3::new(-150.0, 0.0, 0.0)))
        .detail(Detail::default().with_near(170.0).with_visible(260.0))
        .seed(3)
        .threads(threads)
        .build()
        .unwrap();
    // It goes where the fleet has left room.
    let obstacle = (20..90).find_map(|s| town.place(wreck(&town, "school-market_0", f64::from(s))).ok());
    assert!(obstacle.is_some());

    for (name, kind, depart) in [("bus", VehicleKind::Bus, 0.0), ("truck", VehicleKind::Truck, 5.0)] {
        let roads = ["westgate-market_0", "bridge-eastgate_0"].map(|name| road(&town, name)).to_vec();
        let halt = Halt::new(town.map(), lane(&town, "westgate-market_0"), HALT_FRONT, HALT_SECONDS).unwrap();
        town.schedule(Trip::new(depart, roads).by(kind).named(name).halting(halt)).unwrap();
    }
    let crossing = Command::walk([[-200.0, -9.0], [-200.0, 9.0]], 1.4);
    let triggers = [
        Trigger::new("time", Condition::Time(10.0), vec![crossing, Command::signal("market", Some(0))]),
        Trigger::new("release", Condition::Time(12.0), vec![Command::signal("market", None)]).after("time"),
        Trigger::new(
            "event",
            Condition::event(Happening::Departed, Some("truck".into())),
            vec![Command::incident("truck", 2.0, 0.0), Command::speed("truck", Some(8.0))],
        ),
        Trigger::new(
            "distance",
            Condition::distance("bus", "player", 40.0),
            vec![Command::speed("bus", Some(7.0))],
        ),
    ];
    triggers.into_iter().for_each(|trigger| town.add_trigger(trigger).unwrap());
    town
}

/// The player cycles east in the avenue's oncoming lane, whatever is in the way.
fn player_at(step: u32) -> Player {
    let centre = Point3::new(-250.0 + 0.3 * f64::from(step), 1.75, 0.0);
    Player::new(Some(VehicleKind::Bicycle)).at(centre, 0.0, 3.0).unwrap()
}

/// The hash of a run, and what it held.
#[derive(Default)]
struct Record {
    hash: crc32fast::Hasher,
    seen: BTreeSet<String>,
}

impl Record {
    fn add(&mut self, id: u64, level: Level, numbers: impl IntoIterator<Item = f64>) {
        self.hash.update(&id.to_le_bytes());
        self.hash.update(level.name().as_bytes());
        numbers.into_iter().for_each(|number| self.hash.update(&number.to_le_bytes()));
        self.note(level.name(), true);
    }

    fn note(&mut self, what: &str, is_so: bool) {
        if is_so && !self.seen.contains(what) {
            self.seen.insert(what.into());
        }
    }

    fn step(&mut self, host: &mut Host) {
        for pose in host.poses() {
            self.add(pose.id.number(), pose.level, pose.position.into_iter().chain([pose.yaw, pose.speed]));
            self.note(pose.kind.name(), pose.speed > 1.0 || pose.kind == Kind::Obstacle);
            self.note("player", pose.is_player);
        }
        let town = host.simulation();
        let mut queued: Vec<_> = town.queued_vehicles().collect();
        queued.sort_by_key(|vehicle| vehicle.id());
        for vehicle in queued {
            self.hash.update(town.map()[vehicle.road()].name().as_bytes());
            self.add(vehicle.id().number(), Level::Mesoscopic, [vehicle.position(), vehicle.speed()]);
        }
        for event in town.events() {
            let json = serde_json::to_string(event).unwrap();
            self.hash.update(json.as_bytes());
            self.note(json.split('"').nth(1).unwrap(), true);
            assert!(!matches!(event, Event::CommandFailed { .. }), "{event:?}");
            if let Event::Triggered(name) = event {
                self.note(&format!("trigger {name}"), true);
            }
        }
        for member in town.members() {
            self.note("distraction", member.name().is_none() && member.agent().is_looking_away());
            let (place, s) = member.body().place();
            let is_at_halt =
                place == lane(town, "westgate-market_0") && (HALT_FRONT - 3.0..HALT_FRONT).contains(&s);
            if let Some(name) = member.name() {
                self.note(
                    &format!("halt of the {name}"),
                    is_at_halt && member.standstill() > HALT_SECONDS - 1.0,
                );
            }
        }
        self.note("a parallel step", town.members().len() + town.pedestrians().count() >= PARALLEL_FROM);
    }
}

fn is_as_pinned(threads: usize) {
    let mut town = mixed_town(threads);
    let player = town.add_player("player", player_at(0)).unwrap();
    let (mut host, mut record) = (Host::new(town, Space::default()), Record::default());
    for step in 1..=STEPS {
        host.simulation_mut().move_player(player, player_at(step)).unwrap();
        host.step();
        record.step(&mut host);
    }
    let wanted = [
        &["car", "truck", "bus", "bicycle", "pedestrian", "obstacle", "player"][..],
        &["cognitive", "simplified", "mesoscopic", "transferred", "a parallel step"],
        &["distraction", "halt of the bus", "halt of the truck"],
        &["departed", "arrived", "waived", "near_miss", "collision", "towed"],
        &["trigger time", "trigger release", "trigger event", "trigger distance"],
    ];
    let missing: Vec<_> = wanted.concat().into_iter().filter(|&what| !record.seen.contains(what)).collect();
    assert!(missing.is_empty(), "the run lacks {missing:?}, and holds {:?}", record.seen);
    let hash = record.hash.finalize();
    assert_eq!(hash, PINNED, "behaviour has changed: the hash is {hash:#010x}");
}

#[test]
fn the_mixed_run_is_as_pinned_on_one_thread() {
    is_as_pinned(1);
}

#[test]
fn the_mixed_run_is_as_pinned_on_two_threads() {
    is_as_pinned(2);
}
