//! Deadlocks at a crossroads with priority to the right (Seele 2021, section 7.2.1).

mod figure;
mod scene;

use std::sync::Arc;

use ca2rve::driver::Habits;
use ca2rve::personality::Prototype;
use ca2rve::road_network::Network;
use ca2rve_simulation::{Drivers, SimulationError};
use rayon::prelude::*;
use scene::Outcome;
use serde::Serialize;

use crate::replay::Recorder;
use crate::report::Legend;
use crate::statistics::{mean, median, rounded};
use crate::{ExperimentError, Finding, Options, Report, drivers, plot};

const VEHICLES: [usize; 2] = [30, 60];
/// What the product promises of drivers with emotion.
const LONGEST_WAIT: f64 = 120.0;
const MOST_YIELDS_IN_A_ROW: u32 = 4;
const SHARE_RATIO: f64 = 0.6;

struct Condition {
    row: Row,
    outcomes: Vec<Outcome>,
}

#[derive(Clone, Serialize)]
struct Row {
    drivers: &'static str,
    vehicles: usize,
    runs: usize,
    deadlocked_runs: usize,
    longest_front_wait_s: f64,
    mean_front_wait_s: f64,
    most_consecutive_yields: u32,
    top_yield_share: f64,
    resilient_yield_share: f64,
    collisions: u64,
}

const LEGEND: Legend = Legend {
    source: "Seele (2021), Attentive Cognitive Agents for Real-time Virtual Environments, University of Siegen, section 7.2.1",
    columns: &[
        ("drivers", "drivers"),
        ("vehicles", "vehicles"),
        ("runs", "runs"),
        ("deadlocked_runs", "deadlocked runs"),
        ("longest_front_wait_s", "longest wait at the front (s)"),
        ("mean_front_wait_s", "mean wait at the front (s)"),
        ("most_consecutive_yields", "most yields in a row"),
        ("top_yield_share", "busiest yielder's share of yields"),
        ("resilient_yield_share", "resilient drivers' share of yields"),
        ("collisions", "collisions"),
    ],
};

impl Condition {
    fn new(kind: Drivers, vehicles: usize, outcomes: Vec<Outcome>) -> Self {
        let yields = || outcomes.iter().flat_map(|outcome| outcome.yields.iter().enumerate());
        let by_resilients: u32 = yields()
            .filter(|&(driver, _)| scene::prototype(driver) == Prototype::Resilient)
            .map(|(_, count)| count)
            .sum();
        let row = Row {
            drivers: drivers::name(kind),
            vehicles,
            runs: outcomes.len(),
            deadlocked_runs: outcomes.iter().filter(|outcome| outcome.deadlocked_at.is_some()).count(),
            longest_front_wait_s: rounded(
                outcomes.iter().map(|outcome| outcome.longest_front_wait).fold(0.0, f64::max),
            ),
            mean_front_wait_s: rounded(mean(outcomes.iter().map(|outcome| outcome.mean_front_wait))),
            most_consecutive_yields: outcomes
                .iter()
                .map(|outcome| outcome.most_consecutive_yields)
                .max()
                .unwrap_or(0),
            top_yield_share: rounded(median(outcomes.iter().map(Outcome::top_yield_share))),
            resilient_yield_share: rounded(
                f64::from(by_resilients) / f64::from(yields().map(|(_, count)| count).sum::<u32>().max(1)),
            ),
            collisions: outcomes.iter().map(|outcome| outcome.collisions).sum(),
        };
        Self { row, outcomes }
    }
}

/// Each kind of driver with 30 and with 60 vehicles.
fn conditions(
    kinds: &[Drivers],
    habits: Habits,
    options: &Options,
) -> Result<Vec<Condition>, SimulationError> {
    let map = Arc::new(Network::crossroads().map_err(ca2rve::Error::from)?);
    let (runs, seconds) = if options.quick { (1, 420.0) } else { (10, 3600.0) };
    let condition = |(kind, vehicles)| {
        let run = |number: u64| {
            scene::run(
                map.clone(),
                (kind, habits),
                vehicles,
                options.seed.wrapping_mul(runs).wrapping_add(number),
                seconds,
                &mut (),
            )
        };
        Ok(Condition::new(kind, vehicles, (0..runs).into_par_iter().map(run).collect::<Result<_, _>>()?))
    };
    kinds.iter().flat_map(|&kind| VEHICLES.map(|vehicles| (kind, vehicles))).map(condition).collect()
}

fn both(rows: &[Row], figure: impl Fn(&Row) -> String) -> String {
    rows.iter().map(figure).collect::<Vec<_>>().join(" and ")
}

/// The claims on drivers with personality (two rows) beside those with emotion (two more).
fn effects_of_emotion(
    rows: &[Row],
    prefix: &str,
    finding: fn(String, &str, String, bool) -> Finding,
) -> [Finding; 3] {
    let (calm, moved) = rows.split_at(VEHICLES.len());
    let beside = |figure: &dyn Fn(&Row) -> String| {
        format!("with emotion {}, without {}", both(moved, figure), both(calm, figure))
    };
    let always =
        |holds: &dyn Fn(&Row, &Row) -> bool| calm.iter().zip(moved).all(|(calm, moved)| holds(calm, moved));
    [
        finding(
            format!(
                "{prefix}With emotion the longest wait at the front is at most {LONGEST_WAIT} s, and shorter than without (30 and 60 drivers)"
            ),
            "with emotion about 90 s and 90 s, without about 150 s and 480 s",
            beside(&|row| format!("{:.0} s", row.longest_front_wait_s)),
            always(&|calm, moved| {
                moved.longest_front_wait_s <= LONGEST_WAIT
                    && moved.longest_front_wait_s < calm.longest_front_wait_s
            }),
        ),
        finding(
            format!("{prefix}With emotion nobody yields more than {MOST_YIELDS_IN_A_ROW} times in a row"),
            "with emotion 3 and 3, without 7 and 19",
            beside(&|row| row.most_consecutive_yields.to_string()),
            always(&|_, moved| moved.most_consecutive_yields <= MOST_YIELDS_IN_A_ROW),
        ),
        finding(
            format!(
                "{prefix}With emotion the busiest yielder's share is under {SHARE_RATIO} of that without"
            ),
            "with emotion 11% and 6%, without 25% and 40%",
            beside(&|row| format!("{:.1}%", 100.0 * row.top_yield_share)),
            always(&|calm, moved| moved.top_yield_share < SHARE_RATIO * calm.top_yield_share),
        ),
    ]
}

fn findings(rows: &[Row], unextended: &[Row]) -> Vec<Finding> {
    let (rule, others) = rows.split_at(VEHICLES.len());
    let deadlocked = |rows: &[Row]| {
        format!(
            "{} of {} runs",
            rows.iter().map(|row| row.deadlocked_runs).sum::<usize>(),
            rows.iter().map(|row| row.runs).sum::<usize>()
        )
    };
    let least_share = others.iter().map(|row| row.resilient_yield_share).fold(1.0, f64::min);
    let collisions: u64 = rows.iter().chain(unextended).map(|row| row.collisions).sum();
    let mut findings = vec![
        Finding::required(
            "Rule-followers deadlock in every run",
            "every run, within minutes",
            deadlocked(rule),
            rule.iter().all(|row| row.deadlocked_runs == row.runs),
        ),
        Finding::required(
            "Drivers with a personality never deadlock",
            "no run",
            deadlocked(others),
            others.iter().all(|row| row.deadlocked_runs == 0),
        ),
        Finding::required(
            "Mostly resilients yield",
            "most yields, in every run",
            format!("at least {:.0}% of the yields in each condition", 100.0 * least_share),
            least_share > 0.5,
        ),
        Finding::required(
            "Nobody collides",
            "not reported",
            format!("{collisions} collisions"),
            collisions == 0,
        ),
    ];
    findings.extend(effects_of_emotion(others, "", |claim, published, measured, holds| {
        Finding::required(claim, published, measured, holds)
    }));
    findings.extend(effects_of_emotion(
        unextended,
        "The unextended model: ",
        |claim, published, measured, holds| Finding::comparison(claim, published, measured, holds),
    ));
    findings
}

/// Five minutes with the fewer vehicles.
fn play(kind: Drivers, seed: u64, recorder: &mut dyn Recorder) -> Result<(), SimulationError> {
    let map = Arc::new(Network::crossroads().map_err(ca2rve::Error::from)?);
    scene::run(map, (kind, Habits::default()), VEHICLES[0], seed, 300.0, recorder).map(drop)
}

pub(crate) fn run(options: &Options) -> Result<Report, ExperimentError> {
    let default = conditions(&drivers::KINDS, Habits::default(), options)?;
    let unextended = conditions(&drivers::KINDS[1..], Habits::THESIS, options)?;
    let [rows, unextended] =
        [&default, &unextended].map(|all| all.iter().map(|it| it.row.clone()).collect::<Vec<_>>());
    let yielding = &default[VEHICLES.len()..];
    let watch = |kind, seed| move |recorder: &mut dyn Recorder| Ok(play(kind, seed, recorder)?);
    Ok(Report::new("crossroads", &LEGEND, &rows, findings(&rows, &unextended))?
        .with_replay(
            "crossroads-emotion",
            "The crossroads, with emotion",
            watch(Drivers::Emotion, options.seed),
        )
        .with_replay(
            "crossroads-rule",
            "The crossroads, with rule-followers",
            watch(Drivers::Rule, options.seed),
        )
        .with_table("crossroads-unextended", &unextended)?
        .with_plot("crossroads-politeness", plot::svg((720, 460), figure::politeness)?)
        .with_plot("crossroads-waits", plot::svg((1160, 460), |canvas| figure::waits(canvas, yielding))?)
        .with_plot("crossroads-yields", plot::svg((1160, 760), |canvas| figure::yields(canvas, yielding))?))
}
