//! What a step costs as maps and populations grow (Seele 2021, section 7.4).

mod configurations;
mod curves;

use std::time::Instant;

use ca2rve_simulation::Census;
use serde::Serialize;

use crate::report::Legend;
use crate::statistics::{mean, median, quantile};
use crate::{ExperimentError, Finding, Options, Report, plot};

/// The thesis's budget for a frame, in milliseconds.
const FRAME: f64 = 1000.0 / 30.0;

/// One run on one thread.
#[derive(Serialize)]
struct Row {
    /// `grid`, or the letter of a configuration.
    configuration: &'static str,
    nodes: usize,
    agents: usize,
    /// Means over the run.
    cognitive: f64,
    simplified: f64,
    mesoscopic: f64,
    median_ms: f64,
    mean_ms: f64,
    p99_ms: f64,
    published_median_ms: Option<f64>,
}

const LEGEND: Legend = Legend {
    source: "Seele (2021), Attentive Cognitive Agents for Real-time Virtual Environments, University of Siegen, section 7.4",
    columns: &[
        ("configuration", "configuration"),
        ("nodes", "nodes"),
        ("agents", "agents"),
        ("cognitive", "mean cognitive agents"),
        ("simplified", "mean simplified agents"),
        ("mesoscopic", "mean mesoscopic agents"),
        ("median_ms", "median step (ms)"),
        ("mean_ms", "mean step (ms)"),
        ("p99_ms", "99th percentile (ms)"),
        ("published_median_ms", "published median (ms)"),
    ],
};

impl Row {
    fn measure<W>(
        (configuration, nodes, agents): (&'static str, usize, usize),
        (world, steps): (&mut W, usize),
        step: fn(&mut W),
        census: fn(&W) -> Census,
    ) -> Self {
        let timed = |_| {
            let began = Instant::now();
            step(world);
            (began.elapsed().as_secs_f64() * 1e3, census(world))
        };
        let (times, counts): (Vec<_>, Vec<_>) = (0..steps).map(timed).unzip();
        let count = |of: fn(&Census) -> usize| {
            crate::statistics::rounded(mean(counts.iter().map(|it| of(it) as f64)))
        };
        Self {
            configuration,
            nodes,
            agents,
            cognitive: count(|it| it.cognitive),
            simplified: count(|it| it.simplified),
            mesoscopic: count(|it| it.mesoscopic),
            median_ms: median(times.iter().copied()),
            mean_ms: mean(times.iter().copied()),
            p99_ms: quantile(times, 0.99),
            published_median_ms: None,
        }
    }
}

pub(crate) fn run(options: &Options) -> Result<Report, ExperimentError> {
    let (grids, towns) = (curves::rows(options)?, configurations::rows(options)?);
    let figure = plot::svg((1500, 480), |canvas| curves::draw(canvas, &grids))?;
    let mut findings = vec![Finding::comparison(
        "The times are of the same work as the thesis's",
        "whole frames in Unity, with rendering and physics; 2.9 ms with no agent (configuration A)",
        "steps of 0.1 s alone, without rendering and physics, on one thread; the built-in town stands in for Siegburg",
        false,
    )];
    findings.extend(curves::findings(&grids).into_iter().chain(configurations::findings(&towns)));
    let rows: Vec<_> = grids.into_iter().chain(towns).collect();
    let (title, seed) = ("Configuration F: 500 agents, and an observer who follows one", options.seed);
    Ok(Report::new("scale", &LEGEND, &rows, findings)?.with_plot("scale", figure).with_replay(
        "scale",
        title,
        move |recorder| configurations::play(seed, recorder),
    ))
}
