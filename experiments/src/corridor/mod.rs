//! Walking, against the laboratory measurements of the Jülich pedestrian data archive: speed by density
//! in a corridor (Zhang et al. 2011), and flow through a wide bottleneck (Liao et al. 2014).

mod bottleneck;
mod figure;
mod participants;
mod view;
mod walkway;

use ca2rve::crowd::{CrowdError, Walker};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;
use serde::Serialize;

use crate::report::Legend;
use crate::statistics::{mean, quantile, rounded};
use crate::{ExperimentError, Finding, Options, Report};
use bottleneck::Bottleneck;
use participants::{Watcher, least_gap};
use walkway::Walkway;

/// People per m², and their measured speed in m/s.
const SPEEDS: [(f64, f64); 3] = [(0.5, 1.34), (1.56, 0.99), (3.06, 0.34)];
/// The width in metres, and the measured people a second.
const FLOW: (f64, f64) = (3.0, 6.65);
const TOLERANCE: f64 = 0.1;
const PARTICIPANTS: usize = 350;

#[derive(Clone, Copy)]
enum Scene {
    Walkway(Walkway),
    Bottleneck(Bottleneck),
}

/// One condition, over its runs.
#[derive(Serialize)]
struct Row {
    scene: &'static str,
    width_m: f64,
    /// People per m², in the corridor.
    density: Option<f64>,
    people: usize,
    runs: u64,
    unit: &'static str,
    published: Option<f64>,
    measured: f64,
    least: f64,
    most: f64,
    /// Between any two bodies at any step. It would be negative for an overlap.
    least_gap_m: f64,
}

const LEGEND: Legend = Legend {
    source: "The Jülich pedestrian data archive: Zhang et al. (2011) for the corridor, and Liao et al. (2014) for the bottleneck",
    columns: &[
        ("scene", "scene"),
        ("width_m", "width (m)"),
        ("density", "density (people/m²)"),
        ("people", "people"),
        ("runs", "runs"),
        ("unit", "unit of the next four"),
        ("published", "published"),
        ("measured", "measured"),
        ("least", "least"),
        ("most", "most"),
        ("least_gap_m", "least gap between bodies (m)"),
    ],
};

impl Scene {
    /// The speed in the corridor, or the flow through the bottleneck.
    fn run(&self, seed: u64, run: u64, watch: &mut Watcher) -> Result<f64, CrowdError> {
        let rng = &mut Pcg64Mcg::seed_from_u64(seed.wrapping_mul(1_000).wrapping_add(run));
        match self {
            Self::Walkway(walkway) => walkway.run(rng, watch),
            Self::Bottleneck(bottleneck) => Ok(bottleneck.flow(&bottleneck.run(rng, watch)?)),
        }
    }

    fn measure(&self, published: Option<f64>, seed: u64, runs: u64) -> Result<Row, CrowdError> {
        let mut gap = f64::INFINITY;
        let mut watch = |_, people: &[(u64, Walker)]| gap = gap.min(least_gap(people));
        let values: Vec<f64> =
            (0..runs).map(|run| self.run(seed, run, &mut watch)).collect::<Result<_, _>>()?;
        let (scene, width_m, density, people, unit) = match *self {
            Self::Walkway(it) => {
                let name = if it.two_way { "two-way" } else { "one-way" };
                (name, walkway::WIDTH, Some(it.density), it.people(), "m/s")
            }
            Self::Bottleneck(it) => ("bottleneck", it.width, None, it.people, "people/s"),
        };
        let [least, most] = [0.0, 1.0].map(|share| rounded(quantile(values.iter().copied(), share)));
        let (measured, least_gap_m) = (rounded(mean(values)), gap);
        Ok(Row { scene, width_m, density, people, runs, unit, published, measured, least, most, least_gap_m })
    }
}

/// The mean speed of one stream at this density, over so many seconds.
pub(crate) fn speed_at(density: f64, duration: f64, seed: u64) -> Result<f64, CrowdError> {
    Scene::Walkway(Walkway { density, two_way: false, duration }).run(seed, 0, &mut |_, _| {})
}

pub(crate) fn run(options: &Options) -> Result<Report, ExperimentError> {
    let (seed, (runs, duration)) = (options.seed, if options.quick { (1, 30.0) } else { (3, 60.0) });
    let walkway = |density, two_way| Scene::Walkway(Walkway { density, two_way, duration });
    let bottleneck = |width| Scene::Bottleneck(Bottleneck { width, people: PARTICIPANTS });

    let mut conditions = SPEEDS.map(|(density, speed)| (walkway(density, false), Some(speed))).to_vec();
    conditions.push((bottleneck(FLOW.0), Some(FLOW.1)));
    conditions.push((walkway(1.0, true), None));
    if !options.quick {
        conditions.extend([0.25, 1.0, 2.0, 2.5, 3.5].map(|density| (walkway(density, false), None)));
        conditions.extend([0.25, 0.5, 1.5, 2.0].map(|density| (walkway(density, true), None)));
        conditions.extend([2.4, 3.6, 4.4, 5.0].map(|width| (bottleneck(width), None)));
    }
    let rows = conditions.par_iter().map(|(scene, published)| scene.measure(*published, seed, runs));
    let mut rows: Vec<Row> = rows.collect::<Result<_, _>>().map_err(ExperimentError::output)?;
    let findings = findings(&rows);
    let condition = |row: &Row| row.density.unwrap_or(row.width_m);
    rows.sort_by(|a, b| a.scene.cmp(b.scene).then(condition(a).total_cmp(&condition(b))));

    let report =
        Report::new("corridor", &LEGEND, &rows, findings)?.with_plot("corridor", figure::draw(&rows)?);
    let replays = [
        ("corridor", "A corridor of 1.8 m at 1.56 people per m²", walkway(SPEEDS[1].0, false)),
        ("counterflow", "Two streams in a corridor of 1.8 m", walkway(1.0, true)),
        ("bottleneck", "350 people pass a bottleneck of 3 m", bottleneck(FLOW.0)),
    ];
    Ok(replays.into_iter().fold(report, |report, (name, title, scene)| {
        report.with_replay(name, title, move |recorder| {
            view::play(&scene, seed, recorder).map_err(ExperimentError::output)
        })
    }))
}

fn findings(rows: &[Row]) -> Vec<Finding> {
    let compare = |row: &Row| {
        let (published, Row { measured, unit, width_m, .. }) = (row.published?, row);
        let claim = match row.density {
            Some(density) => {
                format!("Speed in a {width_m} m corridor at {density:.2} people per m², within 10%")
            }
            None => format!("Flow through a {width_m} m bottleneck, within 10%"),
        };
        let error = measured / published - 1.0;
        let measured = format!("{measured:.2} {unit} ({:+.0}%)", 100.0 * error);
        Some(Finding::required(claim, format!("{published} {unit}"), measured, error.abs() <= TOLERANCE))
    };
    let gap = rows.iter().map(|row| row.least_gap_m).fold(f64::INFINITY, f64::min);
    let two_way = rows.iter().filter(|row| row.scene == "two-way");
    let slowest = two_way.map(|row| row.least).fold(f64::INFINITY, f64::min);
    let promises = [
        Finding::required(
            "Nobody walks through another person",
            "not measured",
            format!("the least gap is {:.1} mm", 1e3 * gap),
            gap >= 0.0,
        ),
        Finding::required(
            "Two streams in the corridor keep moving",
            "not measured",
            format!("{slowest:.2} m/s in the slowest run"),
            slowest > 0.1,
        ),
    ];
    rows.iter().filter_map(compare).chain(promises).collect()
}
