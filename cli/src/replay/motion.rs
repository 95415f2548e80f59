//! What anybody could see: the vehicles and the lights.

use std::collections::{BTreeMap, BTreeSet};

use ca2rve::personality::Prototype;
use ca2rve_road_network::{Network, SegmentId, Side};
use ca2rve_simulation::{Level, Member, Simulation};
use serde::Serialize;

use super::drawing::{Bridges, Point};
use super::key;
use super::reel::Samples;
use super::table::{Table, whole};

/// An actor takes about as much room as this many numbers.
const ACTOR_SIZE: usize = 40;

/// What stays the same about an agent.
#[derive(Serialize)]
pub struct Actor {
    name: String,
    kind: &'static str,
    length: f64,
    width: f64,
    prototype: &'static str,
    traits: Vec<f64>,
}

impl Actor {
    fn new(member: &Member) -> Self {
        let (body, profile) = (member.body(), member.agent().character().profile());
        Self {
            name: crate::run::label(member).into(),
            kind: body.kind().name(),
            length: body.size().length(),
            width: body.size().width(),
            prototype: Prototype::nearest(profile).name(),
            traits: profile.values().iter().map(|value| (value * 100.0).round() / 100.0).collect(),
        }
    }
}

pub struct Motion {
    origin: Point,
    bridges: Bridges,
    pub actors: BTreeMap<i32, Actor>,
    pub poses: Table<6>,
    /// Keyed by signal plan.
    pub phases: Table<1>,
}

impl Motion {
    pub fn new(origin: Point, bridges: Bridges) -> Self {
        let poses = Table::new(["x", "y", "heading", "speed", "flags", "place"]);
        Self { origin, bridges, actors: BTreeMap::new(), poses, phases: Table::new(["phase"]) }
    }

    fn pose(&self, member: &Member, map: &Network) -> [i32; 6] {
        let (body, indicator) = (member.body(), member.agent().intent().indicator());
        let centre = body.centre().coords.xy() - self.origin;
        let flags = [
            body.is_braking(),
            indicator == Some(Side::Left),
            indicator == Some(Side::Right),
            self.bridges.is_beneath(body.place()),
            member.level() == Level::Simplified,
        ];
        [
            whole(centre.x, 0.01),
            whole(centre.y, 0.01),
            whole(body.heading(), 0.002),
            whole(body.speed(), 0.05),
            flags.into_iter().rev().fold(0, |bits, flag| bits << 1 | i32::from(flag)),
            place(map, body.place().0) as i32,
        ]
    }
}

/// The names of all roads, and then of all junctions.
pub fn places(map: &Network) -> Vec<String> {
    let roads = map.roads().map(|(_, road)| format!("road {}", road.name()));
    roads.chain(map.junctions().map(|(_, junction)| format!("junction {}", junction.name()))).collect()
}

fn place(map: &Network, segment: SegmentId) -> usize {
    let junction = map[segment].junction().map(|junction| map.roads().len() + junction.index());
    map[segment].road().map(|road| road.index()).or(junction).unwrap_or_default()
}

impl Samples for Motion {
    fn take(&mut self, tick: i32, simulation: &Simulation) {
        for member in simulation.members() {
            let key = key(member.id().object());
            self.actors.entry(key).or_insert_with(|| Actor::new(member));
            self.poses.push(key, tick, self.pose(member, simulation.map()));
        }
        for (plan, _) in simulation.map().signal_plans() {
            let phase = simulation.lights().phase(plan).unwrap_or_default();
            self.phases.push(plan.index() as i32, tick, [phase as i32]);
        }
    }

    fn size(&self) -> usize {
        self.poses.size() + self.phases.size() + self.actors.len() * ACTOR_SIZE
    }

    fn thin(&mut self) {
        self.poses.thin();
        self.phases.thin();
        let seen: BTreeSet<_> = self.poses.keys().collect();
        self.actors.retain(|key, _| seen.contains(key));
    }
}
