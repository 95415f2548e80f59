//! The collisions of a run, each with what its drivers knew.

use std::fmt;

use ca2rve_simulation::{Account, Event, Simulation};
use serde::Serialize;

use super::label;

/// Further collisions are only counted.
const MOST_LISTED: usize = 1000;

#[derive(Serialize)]
struct Party {
    id: String,
    speed: f64,
    /// Radians to the left of ahead, or nothing with the eyes off the road.
    gaze: Option<f64>,
    last_perceived_s: Option<f64>,
    last_distracted_s: Option<f64>,
    account: String,
}

#[derive(Serialize)]
pub struct Collision {
    time: f64,
    lane: String,
    r#type: &'static str,
    parties: Vec<Party>,
}

impl Collision {
    /// Adds those of the last step to `listed`.
    pub fn note(listed: &mut Vec<Self>, simulation: &Simulation) {
        let time = (simulation.clock().now() * 1e6).round() / 1e6;
        let party = |account: &Account| {
            Some(Party {
                id: label(simulation.member(account.agent)?).into(),
                speed: account.speed,
                gaze: account.gaze,
                last_perceived_s: account.sighting.map(|sighting| time - sighting.age),
                last_distracted_s: account.looked_up.map(|age| time - age),
                account: account.to_string(),
            })
        };
        for event in simulation.events() {
            if let Event::Collision { accounts, crash_type, .. } = event
                && listed.len() < MOST_LISTED
            {
                let place = accounts
                    .iter()
                    .find_map(|account| simulation.member(account.agent))
                    .map(|member| member.body().place());
                let lane = place.map_or("", |(segment, s)| simulation.map().name_at(segment, s)).into();
                listed.push(Self {
                    time,
                    lane,
                    r#type: crash_type.name(),
                    parties: accounts.iter().filter_map(party).collect(),
                });
            }
        }
    }
}

impl fmt::Display for Collision {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Collision  at {:.1} s on {}", self.time, self.lane)?;
        self.parties.iter().try_for_each(|party| write!(out, "\n           {} {}", party.id, party.account))
    }
}
