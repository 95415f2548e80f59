//! A driver, a speed sign and a crosswalk (Seele 2021, section 7.3.3).

mod scene;

use ca2rve::keyed_rng;
use ca2rve_simulation::SimulationError;
use plotters::prelude::SeriesLabelPosition;
use rand::RngExt;
use scene::{Outcome, POSTED, Pedestrian, Setting};
use serde::Serialize;

use crate::plot::{self, COLOURS, Canvas, Drawn};
use crate::replay::Recorder;
use crate::report::Legend;
use crate::statistics::{median, rounded};
use crate::{ExperimentError, Finding, Options, Report};

const WALKING: (f64, f64) = (0.7, 1.1);
const RUNNING: (f64, f64) = (3.0, 3.0);
/// People reach the lane within this many seconds of when an undisturbed driver would.
const SPREAD: f64 = 2.5;

const CLEAR: Setting = Setting { tree: false, bus: false, fog: None };
const CONDITIONS: [(&str, Setting, (f64, f64)); 6] = [
    ("sign", CLEAR, WALKING),
    ("tree", Setting { tree: true, ..CLEAR }, WALKING),
    ("bus", Setting { bus: true, ..CLEAR }, WALKING),
    ("fog", Setting { fog: Some(50.0), ..CLEAR }, WALKING),
    ("runners", CLEAR, RUNNING),
    ("runners behind the bus", Setting { bus: true, ..CLEAR }, RUNNING),
];

#[derive(Serialize)]
struct Row {
    condition: &'static str,
    /// The thesis's rule, or that of the default driver.
    rule: &'static str,
    runs: usize,
    hits: usize,
    sign_read_m: Option<f64>,
    /// With nobody about.
    crossing_speed: f64,
    person_seen_m: f64,
    hardest_braking: f64,
    #[serde(skip)]
    profiles: Vec<Vec<(f64, f64)>>,
}

const LEGEND: Legend = Legend {
    source: "Seele (2021), Attentive Cognitive Agents for Real-time Virtual Environments, University of Siegen, section 7.3.3",
    columns: &[
        ("condition", "condition"),
        ("rule", "rule"),
        ("runs", "runs"),
        ("hits", "people hit"),
        ("sign_read_m", "sign read from (m)"),
        ("crossing_speed", "speed at the empty crosswalk (m/s)"),
        ("person_seen_m", "person seen from (m)"),
        ("hardest_braking", "hardest braking (m/s²)"),
    ],
};

fn row(
    (condition, setting, (slowest, fastest)): (&'static str, Setting, (f64, f64)),
    anticipate: bool,
    options: &Options,
) -> Result<Row, SimulationError> {
    let (alone, runs) =
        (scene::run(setting, anticipate, None, options.seed, &mut ())?, if options.quick { 12 } else { 100 });
    let run = |number: u32| {
        let mut rng = keyed_rng(options.seed, number.into(), 0);
        let late = SPREAD * (2.0 * (f64::from(number) + rng.random::<f64>()) / f64::from(runs) - 1.0);
        let pedestrian =
            Pedestrian { speed: rng.random_range(slowest..=fastest), time: alone.arrival + late };
        scene::run(setting, anticipate, Some(pedestrian), rng.random(), &mut ())
    };
    let outcomes = (0..runs).map(run).collect::<Result<Vec<Outcome>, _>>()?;
    let crossing = alone.profile.iter().find(|&&(place, _)| place > -3.0);
    Ok(Row {
        condition,
        rule: if anticipate { "anticipating" } else { "thesis" },
        runs: outcomes.len(),
        hits: outcomes.iter().filter(|run| run.hit).count(),
        sign_read_m: alone.sign_read.map(rounded),
        crossing_speed: rounded(crossing.map_or(0.0, |&(_, speed)| speed)),
        person_seen_m: rounded(median(outcomes.iter().map(|run| run.person_seen.unwrap_or(0.0)))),
        hardest_braking: rounded(outcomes.iter().map(|run| run.hardest_braking).fold(0.0, f64::max)),
        profiles: outcomes.into_iter().step_by(runs as usize / 12).map(|run| run.profile).collect(),
    })
}

fn findings(thesis: &[Row], ours: &[Row]) -> Vec<Finding> {
    let [sign, tree, bus, fog, runners, _] = thesis else { return Vec::new() };
    let hits = |row: &Row| format!("{} of {} people hit", row.hits, row.runs);
    let read = |row: &Row| {
        row.sign_read_m
            .map_or_else(|| "sign never read".into(), |metres| format!("sign read at {metres:.0} m"))
    };
    let passing = |row: &Row| {
        format!("{}, {:.0} km/h at the crosswalk, {}", read(row), row.crossing_speed * 3.6, hits(row))
    };
    let seen = |row: &Row| {
        format!(
            "person seen at {:.0} m against {:.0} m in the open, {}",
            row.person_seen_m,
            sign.person_seen_m,
            hits(row)
        )
    };
    let (our_hits, our_runs) =
        ours.iter().fold((0, 0), |(hits, runs), row| (hits + row.hits, runs + row.runs));
    vec![
        Finding::required(
            "The driver reads the sign, slows to 30 km/h, and stops for people",
            "as claimed",
            passing(sign),
            sign.crossing_speed < POSTED + 0.3 && sign.hits == 0,
        ),
        Finding::required(
            "Behind a tree the sign is missed, but the driver still stops for people",
            "the sign is perceived late or not at all; the driver stops",
            passing(tree),
            tree.crossing_speed > POSTED + 2.0 && tree.hits == 0,
        ),
        Finding::required(
            "Behind a bus a person is seen only shortly before the crosswalk",
            "as claimed; whether the driver can stop depends on its speed",
            seen(bus),
            bus.person_seen_m < 0.5 * sign.person_seen_m,
        ),
        Finding::required(
            "In fog of 50 m the sign and people are perceived later",
            "as claimed",
            format!("{} against {:.0} m, {}", read(fog), sign.sign_read_m.unwrap_or(0.0), seen(fog)),
            fog.sign_read_m < sign.sign_read_m && fog.person_seen_m < sign.person_seen_m,
        ),
        Finding::required(
            "The thesis's rule hits runners at 3 m/s",
            "regularly",
            hits(runners),
            runners.hits > 0,
        ),
        Finding::required(
            "A driver who predicts arrivals and slows where it cannot see hits nobody",
            "proposed as future work",
            format!("{our_hits} of {our_runs} people hit, runners and the bus included"),
            our_hits == 0,
        ),
    ]
}

fn draw(canvas: &Canvas, thesis: &[Row], ours: &[Row]) -> Drawn {
    for (panel, (thesis, ours)) in canvas.split_evenly((2, 3)).iter().zip(thesis.iter().zip(ours)) {
        let mut chart = plot::chart(
            panel,
            thesis.condition,
            ("metres past the crosswalk", -120.0..30.0),
            ("km/h", 0.0..55.0),
        )?;
        for (row, colour) in [(thesis, COLOURS[1]), (ours, COLOURS[0])] {
            let shown = |profile: &Vec<(f64, f64)>| {
                profile
                    .iter()
                    .filter(|(place, _)| *place > -120.0)
                    .map(|&(place, speed)| (place, 3.6 * speed))
                    .collect::<Vec<_>>()
            };
            chart.draw_series(
                row.profiles
                    .iter()
                    .map(|profile| plotters::element::PathElement::new(shown(profile), colour)),
            )?;
            plot::line(&mut chart, &format!("{}: {} of {} hit", row.rule, row.hits, row.runs), colour, [])?;
        }
        plot::legend(&mut chart, SeriesLabelPosition::LowerLeft)?;
    }
    Ok(())
}

/// Somebody runs out from behind the bus, at the earliest moment at which the thesis's rule hits them.
fn play(anticipate: bool, seed: u64, recorder: &mut dyn Recorder) -> Result<(), SimulationError> {
    let setting = Setting { bus: true, ..CLEAR };
    let arrival =
        |anticipate| scene::run(setting, anticipate, None, seed, &mut ()).map(|alone| alone.arrival);
    let runner = |time| Some(Pedestrian { speed: RUNNING.0, time });
    let (thesis, own) = (arrival(false)?, arrival(anticipate)?);
    let is_hit = |late: &f64| {
        scene::run(setting, false, runner(thesis + late), seed, &mut ()).is_ok_and(|run| run.hit)
    };
    let late = (-10..=10).map(|step| SPREAD * f64::from(step) / 10.0).find(is_hit).unwrap_or(0.0);
    scene::run(setting, anticipate, runner(own + late), seed, recorder).map(drop)
}

pub(crate) fn run(options: &Options) -> Result<Report, ExperimentError> {
    let conditions =
        [false, true].into_iter().flat_map(|anticipate| CONDITIONS.map(|condition| (condition, anticipate)));
    let rows = conditions
        .map(|(condition, anticipate)| row(condition, anticipate, options))
        .collect::<Result<Vec<_>, _>>()?;
    let (thesis, ours) = rows.split_at(CONDITIONS.len());
    let figure = plot::svg((1380, 780), |canvas| draw(canvas, thesis, ours))?;
    let watch = |anticipate, seed| move |recorder: &mut dyn Recorder| Ok(play(anticipate, seed, recorder)?);
    Ok(Report::new("crosswalk", &LEGEND, &rows, findings(thesis, ours))?
        .with_plot("crosswalk", figure)
        .with_replay(
            "crosswalk-thesis",
            "A runner behind the bus, and the thesis's rule",
            watch(false, options.seed),
        )
        .with_replay(
            "crosswalk-anticipating",
            "A runner behind the bus, and a driver who anticipates",
            watch(true, options.seed),
        ))
}
