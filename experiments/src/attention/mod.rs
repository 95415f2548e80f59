//! `attention`: the wallet and the phone, and the street corner (Seele 2021, section 7.3.2).

mod figure;
mod stages;
mod view;
mod walk;

use ca2rve_perception::PerceptionError;
use rand::SeedableRng;
use serde::Serialize;

use crate::replay::Recorder;
use crate::report::Legend;
use crate::{ExperimentError, Finding, Options, Report, plot};
use stages::{Corner, Flat};
use walk::{Stage, Walk};

/// One way of playing a scenario, and its runs.
struct Condition {
    name: &'static str,
    walks: Vec<Walk>,
}

#[derive(Serialize)]
struct Row {
    condition: &'static str,
    runs: usize,
    /// Runs in which the wallet or the other pedestrian reached the sensory store, and memory.
    sensed: usize,
    perceived: usize,
    mean_perceived_s: Option<f64>,
    collisions: usize,
}

const LEGEND: Legend = Legend {
    source: "Seele (2021), Attentive Cognitive Agents for Real-time Virtual Environments, University of Siegen, section 7.3.2",
    columns: &[
        ("condition", "condition"),
        ("runs", "runs"),
        ("sensed", "runs in which it was sensed"),
        ("perceived", "runs in which it was perceived"),
        ("mean_perceived_s", "mean time of perceiving it (s)"),
        ("collisions", "collisions"),
    ],
};

#[derive(Serialize)]
struct GazeRow {
    condition: &'static str,
    time_s: f64,
    x_m: f64,
    yaw_deg: f64,
    target: Option<u64>,
}

impl Condition {
    /// Every condition gets the same seeds, which decide only how long the gaze dwells.
    fn play(name: &'static str, stage: &impl Stage, options: &Options) -> Result<Self, PerceptionError> {
        let mut seeds = rand_pcg::Pcg64::seed_from_u64(options.seed);
        let runs = 0..if options.quick { 3 } else { 200 };
        let walks = runs.map(|_| walk::walk(stage, &mut rand_pcg::Pcg32::from_rng(&mut seeds), &mut ()));
        Ok(Self { name, walks: walks.collect::<Result<_, _>>()? })
    }

    fn count(&self, holds: impl Fn(&Walk) -> bool) -> usize {
        self.walks.iter().filter(|walk| holds(walk)).count()
    }

    fn row(&self) -> Row {
        let perceived = self.count(|walk| walk.perceived.is_some());
        let total: f64 = self.walks.iter().filter_map(|walk| walk.perceived).sum();
        Row {
            condition: self.name,
            runs: self.walks.len(),
            sensed: self.count(|walk| walk.sensed.is_some()),
            perceived,
            mean_perceived_s: (perceived > 0).then(|| total / perceived as f64),
            collisions: self.count(|walk| walk.collided),
        }
    }

    /// The source shows one run. Here its outcome must come in 95% of them.
    fn finding(&self, claim: &str, outcome: &str, holds: impl Fn(&Walk) -> bool) -> Finding {
        let (count, runs) = (self.count(holds), self.walks.len());
        Finding::required(
            claim,
            outcome,
            format!("{outcome} in {count} of {runs} runs"),
            count * 20 >= runs * 19,
        )
    }

    fn gaze(&self) -> impl Iterator<Item = GazeRow> {
        self.walks[0].moments.iter().map(|moment| GazeRow {
            condition: self.name,
            time_s: moment.time,
            x_m: moment.x,
            yaw_deg: moment.yaw.to_degrees(),
            target: moment.target.map(|object| object.0),
        })
    }
}

/// The first run of a condition.
fn watch(stage: impl Stage, seed: u64) -> impl Fn(&mut dyn Recorder) -> Result<(), ExperimentError> {
    move |recorder| {
        let mut rng = rand_pcg::Pcg32::from_rng(&mut rand_pcg::Pcg64::seed_from_u64(seed));
        Ok(walk::walk(&stage, &mut rng, recorder).map(drop)?)
    }
}

pub(crate) fn run(options: &Options) -> Result<Report, ExperimentError> {
    let flat = [
        Condition::play("quiet flat", &Flat::Quiet, options)?,
        Condition::play("phone blinks", &Flat::PhoneBlinks, options)?,
        Condition::play("phone rings", &Flat::PhoneRings, options)?,
    ];
    let corner = [
        Condition::play("quiet corner", &Corner::Quiet, options)?,
        Condition::play("car passes", &Corner::CarPasses, options)?,
        Condition::play("car and window", &Corner::CarPassesAndWindow, options)?,
    ];
    let missed = |walk: &Walk| walk.perceived.is_none();
    let evaded = |walk: &Walk| walk.arrived && !walk.collided;
    let findings = vec![
        flat[0].finding("Undisturbed, the walker perceives the wallet", "perceived", |walk| !missed(walk)),
        flat[1].finding("A blinking phone makes the walker miss the wallet", "missed", missed),
        flat[2].finding("A ringing phone makes the walker miss the wallet", "missed", missed),
        corner[0].finding("Undisturbed, the walker evades a person at the corner", "evaded", evaded),
        corner[1].finding("Watching a passing car, the walker runs into that person", "collided", |walk| {
            walk.collided
        }),
        corner[2].finding(
            "Having seen that person in a window, the walker evades despite the car",
            "evaded",
            evaded,
        ),
    ];
    let all = || flat.iter().chain(&corner);
    let flat_plot = plot::svg((1380, 440), |canvas| {
        figure::plans(canvas, &flat, ["wallet", "phone"], (-0.5..8.0, -3.5..3.5))
    })?;
    let corner_plot = plot::svg((1380, 440), |canvas| {
        figure::plans(canvas, &corner, ["pedestrian", "car"], (-11.0..10.0, -8.3..9.0))
    })?;
    Ok(Report::new("attention", &LEGEND, &all().map(Condition::row).collect::<Vec<_>>(), findings)?
        .with_table("attention-gaze", &all().flat_map(Condition::gaze).collect::<Vec<_>>())?
        .with_replay("attention-quiet-flat", "The quiet flat", watch(Flat::Quiet, options.seed))
        .with_replay("attention-phone", "The phone rings", watch(Flat::PhoneRings, options.seed))
        .with_replay("attention-car", "A car passes the corner", watch(Corner::CarPasses, options.seed))
        .with_replay(
            "attention-window",
            "A car passes, and a window shows the corner",
            watch(Corner::CarPassesAndWindow, options.seed),
        )
        .with_plot("attention-flat", flat_plot)
        .with_plot("attention-corner", corner_plot))
}
