//! What the rider is told afterwards.

use std::fmt;
use std::ops::Range;

use ca2rve_simulation::AgentId;
use serde::Serialize;

use crate::record::{COLLISION, NEAR_MISS, VIOLATION};
use crate::{Encounter, Fault, Moment, Ride};

/// Drivers are listed who braked for the rider or came within so many metres, the nearest first.
const CLOSE: f64 = 10.0;
const MOST_DRIVERS: usize = 8;
/// A danger so many seconds after a broken rule is put down to that. Drivers brake as soon as they see it coming.
const CONSEQUENCE: Range<f64> = -2.0..5.0;

/// How a ride ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// At the finish.
    Finished,
    /// In a collision.
    Collided,
    /// The time ran out.
    OutOfTime,
    /// The rider or the scenario ended it.
    Stopped,
}

/// The moment that is most worth seeing again, from the other driver's seat.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Critical {
    /// When the two were nearest.
    pub time: f64,
    /// The driver.
    pub agent: AgentId,
    /// Its name.
    pub name: String,
    /// Whether it had perceived the rider by then.
    pub had_seen: bool,
    /// That in a sentence.
    pub text: String,
}

/// What the rider is told afterwards. It prints as a few lines of text.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Debrief {
    /// How the ride ended.
    pub ending: Ending,
    /// That, and the counts, in a sentence or two.
    pub verdict: String,
    /// Whether the rider finished without a fault.
    pub clean: bool,
    /// How long it took.
    pub seconds: f64,
    /// How far it went.
    pub metres: f64,
    /// In m/s.
    pub top_speed: f64,
    /// The rider's collisions.
    pub collisions: usize,
    /// The rider's near misses, whoever caused them.
    pub near_misses: usize,
    /// The rules that the rider broke.
    pub violations: usize,
    /// What the rider should have done otherwise.
    pub faults: Vec<Fault>,
    /// The moral of the lesson, if it was one.
    pub lesson: Option<String>,
    /// What befell the rider, and what the scenario did.
    pub moments: Vec<Moment>,
    /// The driver of the critical moment, and then the others who came near or braked, the nearest first.
    pub drivers: Vec<Encounter>,
    /// The worst danger with a moving vehicle, or else the meeting with the lesson's driver, or with the nearest.
    pub critical: Option<Critical>,
}

fn counted((count, one, several): (usize, &str, &str)) -> String {
    match count {
        0 => format!("no {one}"),
        1 => format!("1 {one}"),
        _ => format!("{count} {several}"),
    }
}

fn sentence(driver: &Encounter) -> String {
    let Encounter { mention, gap_m, braking, .. } = driver;
    let meeting = if *gap_m > 0.0 { format!("came within {gap_m:.1} m") } else { "collided with you".into() };
    let braked =
        if *braking > 0.0 { format!(" It braked for you at {braking:.1} m/s².") } else { String::new() };
    format!("The driver of {mention} {meeting}, and {}.{braked}", driver.sighting())
}

impl Ride {
    /// Sums the ride up. After a collision, that is how it ended, whatever `ending` says.
    pub fn debrief(&self, ending: Ending) -> Debrief {
        let ending = if self.dangers.has_collided() { Ending::Collided } else { ending };
        let (moments, faults, drivers) = (self.moments(), self.faults(), self.drivers());
        let [collisions, near_misses, violations] =
            [COLLISION, NEAR_MISS, VIOLATION].map(|kind| moments.iter().filter(|it| it.kind == kind).count());
        let outcome = match (ending, self.course.left_from(self.body.centre())) {
            (Ending::Finished, _) => "You reached the finish".into(),
            (Ending::Collided, _) => "The ride ended in a collision".into(),
            (Ending::OutOfTime, Some(metres)) => format!("The time ran out {metres:.0} m before the finish"),
            (Ending::OutOfTime, None) => "The time ran out".into(),
            (Ending::Stopped, _) => "The ride was ended".to_owned(),
        };
        let clean = ending == Ending::Finished && faults.is_empty();
        let counts = [(near_misses, "near miss", "near misses"), (violations, "broken rule", "broken rules")];
        let counts: Vec<_> = counts.into_iter().filter(|it| clean || it.0 > 0).map(counted).collect();
        let with = if counts.is_empty() { String::new() } else { format!(", with {}", counts.join(" and ")) };
        let verdict = format!("{outcome}{with}.{}", if clean { " Well ridden." } else { "" });
        let critical = drivers.first().map(|it| Critical {
            time: it.time,
            agent: it.agent,
            name: it.name.clone(),
            had_seen: it.had_seen,
            text: sentence(it),
        });
        Debrief {
            ending,
            verdict,
            clean,
            seconds: self.simulation.clock().now() - self.start,
            metres: self.metres,
            top_speed: self.top_speed,
            collisions,
            near_misses,
            violations,
            faults,
            lesson: self.simulation.lesson().map(|it| it.moral.clone()),
            moments,
            drivers,
            critical,
        }
    }

    pub(crate) fn moments(&self) -> Vec<Moment> {
        let breaches =
            self.breaches.iter().map(|it| Moment::new(VIOLATION, it.time, &[self.rider], it.text.clone()));
        let dangers = self.dangers.all.iter().map(|it| it.moment(self.rider));
        let mut moments: Vec<_> = self.story.iter().cloned().chain(breaches).chain(dangers).collect();
        moments.sort_by(|a, b| a.time.total_cmp(&b.time));
        moments
    }

    fn faults(&self) -> Vec<Fault> {
        let is_explained = |danger: &Fault| {
            let is_cause = |it: &Fault| CONSEQUENCE.contains(&(danger.time - it.time));
            danger.kind != "rode into" && self.breaches.iter().any(is_cause)
        };
        let dangers = self.dangers.all.iter().filter_map(|it| it.fault()).filter(|it| !is_explained(it));
        let mut faults: Vec<_> = self.breaches.iter().cloned().chain(dangers).collect();
        faults.sort_by(|a, b| a.time.total_cmp(&b.time));
        faults
    }

    fn drivers(&self) -> Vec<Encounter> {
        let other = self.simulation.lesson().map(|it| it.other.as_str());
        let rank = |driver: &Encounter| {
            let dangers =
                self.dangers.all.iter().filter(|it| it.other == Some(driver.agent) && it.was_moving);
            (dangers.map(|it| it.is_collision()).max(), other == Some(&driver.name))
        };
        let is_listed = |it: &&Encounter| {
            it.gap_m < CLOSE || it.braking > 0.0 || it.has_moved() && rank(it) != (None, false)
        };
        let mut drivers: Vec<_> = self.witness.encounters.values().filter(is_listed).cloned().collect();
        drivers.sort_by(|a, b| rank(b).cmp(&rank(a)).then(a.gap_m.total_cmp(&b.gap_m)));
        drivers.truncate(MOST_DRIVERS);
        drivers
    }
}

impl fmt::Display for Debrief {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { verdict, metres, seconds, .. } = self;
        write!(out, "{verdict} {metres:.0} m in {seconds:.0} s, at up to {:.0} km/h.", self.top_speed * 3.6)?;
        let is_told = |it: &&Moment| it.kind != VIOLATION;
        let moments = self.moments.iter().filter(is_told).map(|it| (it.time, it.text.clone()));
        let faults = self.faults.iter().map(|it| (it.time, format!("{} {}", it.text, it.advice)));
        let mut lines: Vec<_> =
            moments.chain(faults).chain(self.drivers.iter().map(|it| (it.time, sentence(it)))).collect();
        lines.sort_by(|a, b| a.0.total_cmp(&b.0));
        lines.iter().try_for_each(|(time, text)| write!(out, "\n{time:>8.1} s {text}"))?;
        self.lesson.iter().try_for_each(|moral| write!(out, "\n{moral}"))
    }
}
