//! What the drivers nearby make of the rider.

use std::collections::BTreeMap;

use ca2rve::explain::{Belief, Explanation};
use ca2rve::road::{Player, Prop};
use ca2rve::road_network::Point3;
use ca2rve_simulation::{AgentId, Event, Member, Simulation};
use serde::Serialize;

use crate::record::{mention, name};

/// Drivers are followed within this many metres.
const NEARBY: f64 = 80.0;
/// A vehicle that is slower, in m/s, neither brakes nor passes.
pub(crate) const MOVING: f64 = 0.5;
/// A driver who has not seen the rider for so many seconds has lost sight of them.
const BREAK: f64 = 3.0;
/// A driver brakes from this deceleration, in m/s².
const BRAKING: f64 = 0.5;

/// One driver's dealings with the rider.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Encounter {
    /// The driver.
    pub agent: AgentId,
    /// Its name.
    pub name: String,
    #[serde(skip)]
    pub(crate) mention: String,
    /// The least gap while its vehicle moved, in metres.
    pub gap_m: f64,
    /// When that was.
    pub time: f64,
    /// Whether the driver had perceived the rider by then.
    pub had_seen: bool,
    /// The seconds for which it had had the rider in mind without a break, if it did then.
    pub seen_for: Option<f64>,
    /// Its hardest braking for the rider, in m/s², or 0.
    pub braking: f64,
    /// When it began to see the rider after the last break, and when it last saw them.
    #[serde(skip)]
    seen: Option<[f64; 2]>,
    /// When it first moved in front of the rider.
    #[serde(skip)]
    pub(crate) ahead_since: Option<f64>,
}

impl Encounter {
    pub(crate) fn has_moved(&self) -> bool {
        self.gap_m < NEARBY
    }

    /// The rest of a sentence about the driver. All that is said of what it saw comes from here.
    pub(crate) fn sighting(&self) -> String {
        match self.seen_for {
            None if self.had_seen => "had lost sight of you".into(),
            None => "had not seen you".into(),
            Some(seconds) if seconds < 4.0 => format!("had seen you only {seconds:.1} s before"),
            Some(_) => "had seen you".into(),
        }
    }
}

#[derive(Default)]
pub(crate) struct Witness {
    pub encounters: BTreeMap<AgentId, Encounter>,
    /// Those who brake for the rider just now, and how hard.
    pub braking: Vec<(AgentId, f64)>,
}

/// Whether the rider is what the driver waits for, or else the nearest of all that it minds on its way.
fn is_held_up_by(rider: AgentId, mind: &Explanation, driver: &Member) -> bool {
    let body = driver.body();
    let offset = |it: &Belief| (Point3::from(it.position) - body.centre()).xy();
    let is_in_the_way = |it: &&Belief| {
        let (ahead, aside) = (offset(it).dot(&body.axis()), offset(it).perp(&body.axis()).abs());
        let is_rider = it.object == Some(rider.object());
        it.object.is_some()
            && it.role != "next lane"
            && ahead > 0.0
            && (is_rider || aside < 2.0 + ahead / 20.0)
    };
    let ahead = mind.percepts.iter().filter(is_in_the_way);
    let nearest = ahead.min_by(|a, b| offset(a).norm().total_cmp(&offset(b).norm())).and_then(|it| it.object);
    // It slows down for a bend or a line, whoever is in front.
    let has_other_cause =
        mind.branch.iter().any(|it| it.is_decisive && ["FreeFlow", "Stop"].contains(&&*it.name));
    let awaited = mind.waits_for.as_ref().map(|it| it.whom);
    awaited.or(nearest.filter(|_| !has_other_cause)) == Some(rider.object())
}

pub(crate) fn outline(body: &Player) -> Prop {
    Prop::flat(body.centre(), body.axis(), body.size())
}

impl Witness {
    /// Takes in the last step.
    pub fn observe(&mut self, simulation: &Simulation, rider: AgentId, body: &Player) {
        self.braking.clear();
        let is_near = |it: &&Member| (it.body().centre() - body.centre()).norm() < NEARBY;
        for driver in simulation.members().iter().filter(is_near) {
            let (agent, Ok(mind)) = (driver.id(), simulation.explain(driver.id())) else { continue };
            let it = self.encounters.entry(agent).or_insert_with(|| Encounter {
                agent,
                name: name(simulation, agent),
                mention: mention(simulation, agent),
                gap_m: NEARBY,
                time: mind.time,
                had_seen: false,
                seen_for: None,
                braking: 0.0,
                seen: None,
                ahead_since: None,
            });
            let percepts = mind.percepts.iter().filter(|percept| percept.object == Some(rider.object()));
            if let Some(last) = percepts.map(|percept| mind.time - percept.age).reduce(f64::max) {
                it.seen =
                    Some([it.seen.filter(|seen| last - seen[1] < BREAK).map_or(last, |seen| seen[0]), last]);
            }
            let is_hit = |event: &Event| matches!(event, Event::Collision { agents, .. } if agents.contains(&rider) && agents.contains(&agent));
            let has_collided = simulation.events().iter().any(is_hit);
            if driver.body().speed() < MOVING && !(has_collided && it.has_moved()) {
                continue;
            }
            if (driver.body().centre() - body.centre()).xy().dot(&body.axis()) > 0.0 {
                it.ahead_since.get_or_insert(mind.time);
            }
            let gap =
                if has_collided { 0.0 } else { driver.body().to_prop().separation(&outline(body)).max(0.0) };
            if gap < it.gap_m {
                (it.gap_m, it.time, it.had_seen) = (gap, mind.time, it.seen.is_some());
                it.seen_for =
                    it.seen.filter(|seen| mind.time - seen[1] < BREAK).map(|seen| mind.time - seen[0]);
            }
            let braking = -driver.body().acceleration();
            if braking > BRAKING
                && !driver.agent().mind().has_crashed()
                && is_held_up_by(rider, &mind, driver)
            {
                it.braking = it.braking.max(braking);
                self.braking.push((agent, braking));
            }
        }
    }
}
