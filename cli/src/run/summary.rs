//! What a run prints at its end.

use std::fmt;
use std::time::{Duration, Instant};

use ca2rve::Clock;
use ca2rve_simulation::{Census, Simulation, Statistics};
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

/// How a run stands at its end.
pub struct Outcome {
    pub totals: Statistics,
    pub clock: Clock,
    pub levels: Census,
    pub waiting_to_depart: usize,
    pub metres: f64,
    pub state_hash: u64,
}

impl Outcome {
    pub fn of(simulation: &Simulation) -> Self {
        Self {
            totals: simulation.statistics().clone(),
            clock: simulation.clock(),
            levels: simulation.census(),
            waiting_to_depart: simulation.waiting_to_depart(),
            metres: simulation.metres_driven(),
            state_hash: simulation.state_hash(),
        }
    }
}

#[derive(Serialize)]
pub struct Summary {
    simulated_s: f64,
    departed: u64,
    arrived: u64,
    running: usize,
    waiting_to_depart: usize,
    collisions: u64,
    collision_reports: Vec<Collision>,
    story: Vec<Moment>,
    towed: u64,
    given_up: u64,
    waivers: u64,
    reroutes: u64,
    longest_standstill_s: f64,
    mean_trip_s: Option<f64>,
    mean_speed: f64,
    vehicle_km: f64,
    agent_updates: u64,
    stepping_s: f64,
    step_ms: StepMilliseconds,
    levels: Census,
    transfers: u64,
    state_hash: String,
    #[serde(skip)]
    steps: u64,
}

impl Summary {
    pub fn with_story(self, story: Vec<Moment>) -> Self {
        Self { story, ..self }
    }

    pub fn new(outcome: Outcome, times: StepTimes, collision_reports: Vec<Collision>) -> Self {
        let Outcome { totals, clock, levels, waiting_to_depart, metres, state_hash } = outcome;
        let vehicle_steps = totals.agent_updates + totals.queued_updates;
        let rounded = |seconds: f64| (seconds * 1e3).round() / 1e3;
        Self {
            simulated_s: rounded(clock.steps() as f64 * clock.dt()),
            departed: totals.departed,
            arrived: totals.arrived,
            running: levels.total(),
            waiting_to_depart,
            collisions: totals.collisions,
            collision_reports,
            story: Vec::new(),
            towed: totals.towed,
            given_up: totals.given_up,
            waivers: totals.waivers,
            reroutes: totals.reroutes,
            longest_standstill_s: rounded(totals.longest_standstill),
            mean_trip_s: totals.mean_trip().map(rounded),
            mean_speed: metres / (vehicle_steps.max(1) as f64 * clock.dt()),
            vehicle_km: metres / 1e3,
            agent_updates: totals.agent_updates,
            stepping_s: times.total.as_secs_f64(),
            step_ms: StepMilliseconds {
                p50: times.milliseconds(0.5),
                p99: times.milliseconds(0.99),
                max: times.longest.as_secs_f64() * 1e3,
            },
            levels,
            transfers: totals.transfers,
            state_hash: format!("{state_hash:016x}"),
            steps: times.counts.iter().sum(),
        }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let trip = self.mean_trip_s.map_or_else(String::new, |seconds| format!(", mean trip {seconds:.0} s"));
        self.story.iter().try_for_each(|it| writeln!(out, "{it}"))?;
        self.collision_reports.iter().take(COLLISIONS_SHOWN).try_for_each(|it| writeln!(out, "{it}"))?;
        writeln!(out, "Simulated  {} s", self.simulated_s)?;
        writeln!(
            out,
            "Vehicles   {} departed, {} running, {} waiting to depart",
            self.departed, self.running, self.waiting_to_depart
        )?;
        let given_up =
            if self.given_up > 0 { format!(", {} given up", self.given_up) } else { String::new() };
        writeln!(out, "Trips      {} arrived{trip}{given_up}", self.arrived)?;
        writeln!(
            out,
            "Driving    {:.1} km at a mean {:.1} km/h, longest standstill {:.0} s",
            self.vehicle_km,
            self.mean_speed * 3.6,
            self.longest_standstill_s
        )?;
        writeln!(
            out,
            "Events     {} collisions, {} waivers of right of way, {} reroutes",
            self.collisions, self.waivers, self.reroutes
        )?;
        let (Census { cognitive, simplified, mesoscopic, .. }, transfers) = (self.levels, self.transfers);
        if cognitive < self.running || transfers > 0 {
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
        write!(out, "State      {}", self.state_hash)
    }
}
