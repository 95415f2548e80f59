//! What a run prints at its end.

use std::fmt;
use std::time::{Duration, Instant};

use ca2rve_simulation::Census;
pub use ca2rve_simulation::host::Totals as Outcome;
use serde::Serialize;

use super::collisions::Collision;
use super::story::Moment;

/// The text lists this many collisions. The JSON lists more.
const COLLISIONS_SHOWN: usize = 10;

/// Each bucket of step times is this much wider than the one before.
const RESOLUTION: f64 = 1.01;

/// A histogram, so that memory stays flat however long the run.
#[derive(Default)]
pub struct StepTimes {
    counts: Vec<u64>,
    total: Duration,
    longest: Duration,
}

impl StepTimes {
    pub fn measure(&mut self, step: impl FnOnce()) {
        let began = Instant::now();
        step();
        let time = began.elapsed();
        let bucket = (time.as_nanos() as f64).log(RESOLUTION) as usize;
        self.counts.resize(self.counts.len().max(bucket + 1), 0);
        self.counts[bucket] += 1;
        self.total += time;
        self.longest = self.longest.max(time);
    }

    fn milliseconds(&self, share: f64) -> f64 {
        let mut left = share * self.counts.iter().sum::<u64>() as f64;
        let bucket = self.counts.iter().position(|&count| {
            left -= count as f64;
            left <= 0.0
        });
        bucket.map_or(0.0, |bucket| RESOLUTION.powi(bucket as i32) / 1e6)
    }
}

#[derive(Serialize)]
struct StepMilliseconds {
    p50: f64,
    p99: f64,
    max: f64,
}

#[derive(Serialize)]
pub struct Summary {
    #[serde(flatten)]
    totals: Outcome,
    collision_reports: Vec<Collision>,
    story: Vec<Moment>,
    stepping_s: f64,
    step_ms: StepMilliseconds,
    #[serde(skip)]
    steps: u64,
}

impl Summary {
    pub fn with_story(self, story: Vec<Moment>) -> Self {
        Self { story, ..self }
    }

    pub fn new(totals: Outcome, times: StepTimes, collision_reports: Vec<Collision>) -> Self {
        Self {
            totals,
            collision_reports,
            story: Vec::new(),
            stepping_s: times.total.as_secs_f64(),
            step_ms: StepMilliseconds {
                p50: times.milliseconds(0.5),
                p99: times.milliseconds(0.99),
                max: times.longest.as_secs_f64() * 1e3,
            },
            steps: times.counts.iter().sum(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let totals = &self.totals;
        let trip =
            totals.mean_trip_s.map_or_else(String::new, |seconds| format!(", mean trip {seconds:.0} s"));
        self.story.iter().try_for_each(|it| writeln!(out, "{it}"))?;
        self.collision_reports.iter().take(COLLISIONS_SHOWN).try_for_each(|it| writeln!(out, "{it}"))?;
        writeln!(out, "Simulated  {} s", totals.simulated_s)?;
        writeln!(
            out,
            "Vehicles   {} departed, {} running, {} waiting to depart",
            totals.departed, totals.running, totals.waiting_to_depart
        )?;
        let given_up =
            if totals.given_up > 0 { format!(", {} given up", totals.given_up) } else { String::new() };
        let skipped =
            if totals.skipped > 0 { format!(", {} skipped", totals.skipped) } else { String::new() };
        writeln!(out, "Trips      {} arrived{trip}{given_up}{skipped}", totals.arrived)?;
        writeln!(
            out,
            "Driving    {:.1} km at a mean {:.1} km/h, longest standstill {:.0} s",
            totals.vehicle_km,
            totals.mean_speed * 3.6,
            totals.longest_standstill_s
        )?;
        writeln!(
            out,
            "Events     {} collisions, {} near-crashes, {} waivers of right of way, {} reroutes",
            totals.collisions, totals.near_crashes, totals.waivers, totals.reroutes
        )?;
        if totals.people_arrived + totals.escaped + totals.stranded > 0 {
            let Outcome { people_arrived, escaped, stranded, .. } = totals;
            writeln!(
                out,
                "People     {people_arrived} arrived, {escaped} left through an exit, {stranded} stranded"
            )?;
        }
        if !totals.trips_by_hour.is_empty() {
            let [walked, cycled, driven] =
                [0, 1, 2].map(|mode| totals.trips_by_hour.iter().map(|hour| hour[mode]).sum::<u64>());
            let hours: Vec<_> =
                totals.trips_by_hour.iter().map(|hour| hour.iter().sum::<u64>().to_string()).collect();
            writeln!(out, "Set out    {walked} on foot, {cycled} by bicycle, {driven} by car")?;
            writeln!(out, "By hour    {}", hours.join(" "))?;
        }
        let (Census { cognitive, simplified, mesoscopic, .. }, transfers) = (totals.levels, totals.transfers);
        if cognitive < totals.levels.total() || transfers > 0 {
            writeln!(
                out,
                "Levels     {cognitive} cognitive, {simplified} simplified, {mesoscopic} mesoscopic, {transfers} transfers"
            )?;
        }
        writeln!(
            out,
            "Computing  {} steps in {:.2} s, median {:.3} ms, 99th percentile {:.3} ms",
            self.steps, self.stepping_s, self.step_ms.p50, self.step_ms.p99
        )?;
        write!(out, "State      {}", totals.state_hash)
    }
}
