//! Queues alone on grids of growing size (section 7.4.1, Fig. 7.23).

use std::collections::BTreeSet;

use ca2rve_simulation::QueuedGrid;
use plotters::prelude::SeriesLabelPosition;

use super::{FRAME, Row};
use crate::plot::{self, COLOURS, Canvas, Drawn};
use crate::{ExperimentError, Finding, Options};

/// What a road of 500 m holds (Eq. 6.7).
const PLACES: usize = 66;
const POPULATIONS: [usize; 5] = [100, 1_000, 10_000, 50_000, MANY];
const MANY: usize = 100_000;
/// The sides of the largest grid of Fig. 7.23 (a), of the fixed one of (b), and of 480,000 nodes.
const SMALL: usize = 92;
const MIDDLE: usize = 127;
const WORLD: usize = 692;

pub(super) fn rows(options: &Options) -> Result<Vec<Row>, ExperimentError> {
    let sizes = (2..=SMALL).step_by(if options.quick { 45 } else { 5 });
    let mut cases: BTreeSet<_> = sizes.flat_map(|size| POPULATIONS.map(|agents| (size, agents))).collect();
    if !options.quick {
        cases.extend([MIDDLE, 174, 213, 245, WORLD].map(|size| (size, MANY)));
        cases.extend([10_000, 250_000, 500_000, 750_000, 10 * MANY].map(|agents| (MIDDLE, agents)));
        cases.insert((WORLD, 10 * MANY));
    }
    let fitting = cases.into_iter().filter(|&(size, agents)| agents <= 4 * (size * size - size) * PLACES);
    let row = |(size, agents)| {
        let mut grid = QueuedGrid::builder(size, 500.0).vehicles(agents).seed(options.seed).build()?;
        let run = (&mut grid, if options.quick { 50 } else { 1200 });
        Ok(Row::measure(("grid", size * size, agents), run, QueuedGrid::step, QueuedGrid::census))
    };
    fitting.map(row).collect()
}

pub(super) fn findings(rows: &[Row]) -> Vec<Finding> {
    let row = |size: usize, agents| rows.iter().find(|row| (row.nodes, row.agents) == (size * size, agents));
    let slowest =
        rows.iter().filter(|row| row.nodes <= SMALL * SMALL).fold(0.0, |it, row| row.median_ms.max(it));
    let mut findings = vec![Finding::required(
        "Up to 100,000 queued agents on up to 8,464 nodes fit into a frame",
        "under 33.33 ms",
        format!("the slowest median is {slowest:.3} ms"),
        slowest < FRAME,
    )];
    if let (Some(small), Some(wide), Some(full)) = (row(SMALL, MANY), row(WORLD, MANY), row(WORLD, 10 * MANY))
    {
        let (by_nodes, by_agents) = (wide.mean_ms / small.mean_ms, full.mean_ms / wide.mean_ms);
        findings.extend([
            Finding::required(
                "A world of 480,000 nodes fits into a frame",
                "out of reach: 100,000 agents fill the frame at about 15,000 nodes",
                format!("with 1,000,000 agents, 99% of steps take under {:.2} ms", full.p99_ms),
                full.p99_ms < FRAME,
            ),
            Finding::comparison(
                "Time grows in proportion to the agents",
                "linear",
                format!("10 times the agents cost {by_agents:.1} times as much"),
                (7.0..=13.0).contains(&by_agents),
            ),
            Finding::comparison(
                "Time grows markedly with the nodes",
                "linear, since every edge is visited in every frame",
                format!(
                    "57 times the nodes cost {by_nodes:.1} times as much, since only due vehicles are visited"
                ),
                by_nodes > 3.0,
            ),
        ]);
    }
    findings
}

pub(super) fn draw(canvas: &Canvas, rows: &[Row]) -> Drawn {
    let curve = |keep: &dyn Fn(&Row) -> bool, x: fn(&Row) -> usize| -> Vec<(f64, f64)> {
        rows.iter().filter(|row| keep(row)).map(|row| (x(row) as f64 / 1e3, row.median_ms)).collect()
    };
    let by_nodes = |agents: usize, size: usize| {
        (
            format!("{agents} agents"),
            curve(&|row| row.agents == agents && row.nodes <= size * size, |row| row.nodes),
        )
    };
    let by_agents = ("16129 nodes".into(), curve(&|row| row.nodes == MIDDLE * MIDDLE, |row| row.agents));
    let panels = [
        ("Small grids", "thousand nodes", POPULATIONS.map(|agents| by_nodes(agents, SMALL)).to_vec()),
        ("Large grids", "thousand nodes", vec![by_nodes(MANY, WORLD)]),
        ("Many agents", "thousand agents", vec![by_agents]),
    ];
    for (panel, (title, unit, curves)) in canvas.split_evenly((1, 3)).iter().zip(panels) {
        let points = curves.iter().flat_map(|(_, points)| points);
        let (right, top) = points.fold((1.0, 1e-3), |(right, top), &(x, y)| (x.max(right), y.max(top)));
        let mut chart = plot::chart(panel, title, (unit, 0.0..right), ("median step, ms", 0.0..1.5 * top))?;
        for ((label, points), colour) in curves.into_iter().zip(COLOURS) {
            plot::line(&mut chart, &label, colour, points)?;
        }
        plot::legend(&mut chart, SeriesLabelPosition::UpperLeft)?;
    }
    Ok(())
}
