//! What the rider does, and what the drivers nearby make of the rider.

use std::collections::BTreeMap;

use ca2rve::explain::{Belief, Explanation};
use ca2rve::road::{Player, Prop};
use ca2rve_simulation::{AgentId, Member, Simulation};
use serde::Serialize;

use crate::replay::cast::name;

/// Drivers are followed within this many metres.
const NEARBY: f64 = 60.0;
/// A vehicle that is slower, in m/s, neither brakes nor passes.
const MOVING: f64 = 0.5;
/// A driver brakes from this deceleration, in m/s².
const BRAKING: f64 = 0.5;

/// One driver's dealings with the rider.
#[derive(Clone, Serialize)]
pub struct Encounter {
    pub name: String,
    /// The least gap while the vehicle moved or the two touched, in metres, and when that was.
    pub gap_m: f64,
    pub time: f64,
    /// Whether the driver had perceived the rider by then.
    pub had_seen: bool,
    /// Its hardest braking for the rider, in m/s², or 0.
    pub braking: f64,
    #[serde(skip)]
    has_seen: bool,
}

#[derive(Default)]
pub struct Witness {
    pub seconds: f64,
    pub metres: f64,
    pub top_speed: f64,
    pub encounters: BTreeMap<AgentId, Encounter>,
    /// The names of those who brake for the rider just now.
    pub braking: Vec<String>,
}

/// Whether the rider is what the driver waits for, or else the nearest of all that it minds on its way.
fn is_held_up_by(rider: AgentId, mind: &Explanation, driver: &Member) -> bool {
    let body = driver.body();
    let offset = |it: &Belief| (ca2rve_road_network::Point3::from(it.position) - body.centre()).xy();
    let ahead = mind
        .percepts
        .iter()
        .filter(|it| it.object.is_some() && it.role != "next lane" && offset(it).dot(&body.axis()) > 0.0);
    let nearest = ahead.min_by(|a, b| offset(a).norm().total_cmp(&offset(b).norm())).and_then(|it| it.object);
    // It slows down for a bend or a line, whoever is in front.
    let has_other_cause =
        mind.branch.iter().any(|it| it.is_decisive && ["FreeFlow", "Stop"].contains(&&*it.name));
    let awaited = mind.waits_for.as_ref().map(|it| it.whom);
    awaited.or(nearest.filter(|_| !has_other_cause)) == Some(rider.object())
}

impl Witness {
    /// Takes in the step in which the rider went from `before` to `body`.
    pub fn observe(&mut self, simulation: &Simulation, rider: AgentId, [before, body]: [&Player; 2]) {
        self.seconds += simulation.clock().dt();
        self.metres += (body.centre() - before.centre()).norm();
        self.top_speed = self.top_speed.max(body.speed());
        self.braking.clear();
        let is_near = |it: &&Member| (it.body().centre() - body.centre()).norm() < NEARBY;
        for driver in simulation.members().iter().filter(is_near) {
            let Ok(mind) = simulation.explain(driver.id()) else { continue };
            let it = self.encounters.entry(driver.id()).or_insert_with(|| Encounter {
                name: name(simulation, driver.id()),
                gap_m: NEARBY,
                time: mind.time,
                had_seen: false,
                braking: 0.0,
                has_seen: false,
            });
            it.has_seen |= mind.percepts.iter().any(|percept| percept.object == Some(rider.object()));
            let gap = driver
                .body()
                .to_prop()
                .separation(&Prop::flat(body.centre(), body.axis(), body.size()))
                .max(0.0);
            if driver.body().speed() < MOVING && gap > 0.0 {
                continue;
            }
            if gap < it.gap_m {
                (it.gap_m, it.time, it.had_seen) = (gap, mind.time, it.has_seen);
            }
            let braking = -driver.body().acceleration();
            if braking > BRAKING
                && !driver.agent().mind().has_crashed()
                && is_held_up_by(rider, &mind, driver)
            {
                it.braking = it.braking.max(braking);
                self.braking.push(it.name.clone());
            }
        }
    }
}
