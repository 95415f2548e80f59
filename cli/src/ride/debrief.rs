//! What the rider is told afterwards.

use std::fmt;

use serde::Serialize;

use super::witness::{Encounter, Witness};
use crate::replay::timeline::{COLLISION, Moment, NEAR_MISS, TRIGGER, Timeline, VIOLATION};

/// Drivers are listed who braked for the rider or came within so many metres, the nearest first.
const CLOSE: f64 = 10.0;
const MOST_DRIVERS: usize = 8;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Finished,
    Collided,
    OutOfTime,
    Stopped,
}

#[derive(Serialize)]
pub struct Debrief {
    ending: Ending,
    verdict: String,
    seconds: f64,
    metres: f64,
    top_speed: f64,
    collisions: usize,
    near_misses: usize,
    violations: usize,
    /// What befell the rider, and what the scenario did.
    moments: Vec<Moment>,
    drivers: Vec<Encounter>,
}

fn counted(count: usize, one: &str, several: &str) -> String {
    match count {
        0 => format!("no {one}"),
        1 => format!("1 {one}"),
        _ => format!("{count} {several}"),
    }
}

impl Debrief {
    pub fn new(ending: Ending, witness: &Witness, timeline: &Timeline, rider: i32) -> Self {
        let matters = |it: &&Moment| it.kind == TRIGGER || it.agents.contains(&rider);
        let mut moments: Vec<_> = timeline.moments.iter().filter(matters).cloned().collect();
        moments.sort_by(|a, b| a.time.total_cmp(&b.time));
        let [collisions, near_misses, violations] =
            [COLLISION, NEAR_MISS, VIOLATION].map(|kind| moments.iter().filter(|it| it.kind == kind).count());
        let is_listed = |it: &&Encounter| it.gap_m < CLOSE || it.braking > 0.0;
        let mut drivers: Vec<_> = witness.encounters.values().filter(is_listed).cloned().collect();
        drivers.sort_by(|a, b| a.gap_m.total_cmp(&b.gap_m));
        drivers.truncate(MOST_DRIVERS);
        let outcome = match ending {
            Ending::Finished => "You reached the finish",
            Ending::Collided => "The ride ended in a collision",
            Ending::OutOfTime => "The time ran out",
            Ending::Stopped => "The ride was ended",
        };
        let verdict = format!(
            "{outcome}, with {} and {}.",
            counted(near_misses, "near miss", "near misses"),
            counted(violations, "broken rule", "broken rules")
        );
        let Witness { seconds, metres, top_speed, .. } = *witness;
        Self {
            ending,
            verdict,
            seconds,
            metres,
            top_speed,
            collisions,
            near_misses,
            violations,
            moments,
            drivers,
        }
    }
}

impl fmt::Display for Debrief {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { verdict, metres, seconds, .. } = self;
        write!(out, "{verdict} {metres:.0} m in {seconds:.0} s, at up to {:.0} km/h.", self.top_speed * 3.6)?;
        for moment in &self.moments {
            write!(out, "\n{:>8.1} s {}", moment.time, moment.text)?;
            moment.details.iter().try_for_each(|detail| write!(out, "\n           {detail}"))?;
        }
        self.drivers.iter().try_for_each(|it| {
            let seen = if it.had_seen { "had seen" } else { "had not seen" };
            write!(out, "\n{:>8.1} s {} came within {:.1} m, and {seen} you.", it.time, it.name, it.gap_m)?;
            if it.braking > 0.0 {
                write!(out, " It braked for you at {:.1} m/s².", it.braking)
            } else {
                Ok(())
            }
        })
    }
}
