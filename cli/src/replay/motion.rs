//! What anybody could see: the bodies, the lights and the observers.

use std::collections::{BTreeMap, BTreeSet};

use ca2rve_simulation::Simulation;

use super::cast::{Actor, Pose};
use super::reel::Samples;
use super::table::{Table, whole};

/// An actor takes about as much room as this many numbers.
const ACTOR_SIZE: usize = 30;

pub struct Motion {
    pub actors: BTreeMap<i32, Actor>,
    pub poses: Table<6>,
    /// Keyed by signal plan.
    pub phases: Table<1>,
    /// Keyed by their order.
    pub observers: Table<2>,
    /// All vehicles on the roads, at those ticks at which some are queued. Its one key is 0.
    pub census: Table<1>,
}

/// The phase of each signal plan.
pub fn phases(simulation: &Simulation) -> impl Iterator<Item = usize> {
    simulation.map().signal_plans().map(|(plan, _)| simulation.lights().phase(plan).unwrap_or_default())
}

impl Motion {
    pub fn new() -> Self {
        let poses = Table::new(["x", "y", "heading", "speed", "flags", "place"]);
        let (observers, census) = (Table::new(["x", "y"]), Table::new(["vehicles"]));
        Self { actors: BTreeMap::new(), poses, phases: Table::new(["phase"]), observers, census }
    }

    pub fn take(&mut self, tick: i32, pose: &Pose, actor: impl FnOnce() -> Actor) {
        if self.actors.get(&pose.id).is_none_or(|known| pose.outgrows(known)) {
            self.actors.insert(pose.id, actor());
        }
        let (x, y) = (whole(pose.x, 0.01), whole(pose.y, 0.01));
        let values = [x, y, whole(pose.heading, 0.002), whole(pose.speed, 0.05), pose.flags, pose.place];
        self.poses.push(pose.id, tick, values);
    }

    pub fn take_lights(&mut self, tick: i32, simulation: &Simulation) {
        for (plan, phase) in (0..).zip(phases(simulation)) {
            self.phases.push(plan, tick, [phase as i32]);
        }
    }

    pub fn take_levels(&mut self, tick: i32, simulation: &Simulation, origin: [f64; 2]) {
        for (number, at) in (0..).zip(simulation.observers()) {
            self.observers.push(number, tick, [whole(at.x - origin[0], 0.1), whole(at.y - origin[1], 0.1)]);
        }
        let queued = simulation.census().mesoscopic;
        if queued > 0 {
            let players = simulation.players().filter(|(.., body)| body.kind().is_some()).count();
            self.census.push(0, tick, [(queued + simulation.members().len() + players) as i32]);
        }
    }
}

impl Samples for Motion {
    fn size(&self) -> usize {
        let levels = self.observers.size() + self.census.size();
        self.poses.size() + self.phases.size() + levels + self.actors.len() * ACTOR_SIZE
    }

    fn thin(&mut self) {
        self.poses.thin();
        self.phases.thin();
        self.observers.thin();
        self.census.thin();
        let seen: BTreeSet<_> = self.poses.keys().collect();
        self.actors.retain(|key, _| seen.contains(key));
    }
}
