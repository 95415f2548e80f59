//! Running a scene to its end.

use ca2rve_simulation::{Event, Simulation};
use serde::Serialize;

use crate::{Error, Scene};

/// Traffic is locked when no trip has ended for so many seconds, which is longer than any breakdown and any patience.
const LOCKED_AFTER: f64 = 900.0;

/// What must not happen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Fault {
    /// Two bodies touched.
    Collision,
    /// Somebody never left the map.
    Lock,
}

/// How a run ended. It stops at the first fault.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The time at the end.
    pub seconds: f64,
    /// Trips that reached their last road.
    pub arrived: u64,
    /// Trips that left the map elsewhere.
    pub given_up: u64,
    /// The fault, if there was one.
    pub fault: Option<Fault>,
    /// What those in a collision say of it, or where those in a lock stand.
    pub report: Vec<String>,
}

impl Scene {
    /// Runs until everybody has left, or there is a fault.
    ///
    /// # Errors
    /// As [`simulation`](Self::simulation).
    pub fn run(&self) -> Result<Outcome, Error> {
        self.watch(|_| ())
    }

    /// As [`run`](Self::run), with a look at the simulation after each step.
    ///
    /// # Errors
    /// As [`simulation`](Self::simulation).
    pub fn watch(&self, mut look: impl FnMut(&Simulation)) -> Result<Outcome, Error> {
        let mut simulation = self.simulation()?;
        let mut progress = self.departures.iter().map(|it| it.time).fold(0.0, f64::max);
        let (mut fault, mut report) = (None, Vec::new());
        while fault.is_none() && simulation.members().len() + simulation.trips_to_come() > 0 {
            simulation.step();
            look(&simulation);
            let now = simulation.clock().now();
            for event in simulation.events() {
                match event {
                    Event::Left(_) => progress = progress.max(now),
                    Event::Collision { agents, accounts, .. } => {
                        fault = Some(Fault::Collision);
                        report.extend(accounts.iter().map(ToString::to_string));
                        report.extend(
                            whereabouts(&simulation).filter(|(id, _)| agents.contains(id)).map(|(_, it)| it),
                        );
                    }
                    _ => {}
                }
            }
            if fault.is_none() && now > progress + LOCKED_AFTER {
                let (rings, waits) = (simulation.wait_cycles().concat(), simulation.waits());
                let mut all: Vec<_> = whereabouts(&simulation).collect();
                // Those who wait in a ring, or for nobody, say the most about the cause.
                all.sort_by_key(|(id, _)| (!rings.contains(id), waits.contains_key(id)));
                (fault, report) = (Some(Fault::Lock), all.into_iter().map(|(_, line)| line).collect());
            }
        }
        let (totals, seconds) = (simulation.statistics(), simulation.clock().now());
        Ok(Outcome { seconds, arrived: totals.arrived, given_up: totals.given_up, fault, report })
    }
}

fn whereabouts(simulation: &Simulation) -> impl Iterator<Item = (ca2rve_simulation::AgentId, String)> {
    let waits = simulation.waits();
    simulation.members().iter().map(move |member| {
        let (id, body, (lane, s)) = (member.id(), member.body(), member.body().place());
        let (kind, length, lane) = (body.kind().name(), body.size().length(), simulation.map().name(lane));
        let wait = waits
            .get(&id)
            .map_or_else(String::new, |(other, why)| format!(", and waits for {other} ({why:?})"));
        (id, format!("{id} ({kind}, {length:.0} m) is {s:.1} m along {lane}{wait}"))
    })
}
