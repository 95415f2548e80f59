//! Two streams of traffic at an obstacle (Seele 2021, section 7.2.2).

mod scene;

use ca2rve_simulation::{Drivers, SimulationError};
use rayon::prelude::*;
use scene::{Layout, Outcome};
use serde::Serialize;

use crate::plot::{self, COLOURS, Canvas, Drawn};
use crate::replay::Recorder;
use crate::report::Legend;
use crate::statistics::{mean, rounded};
use crate::{ExperimentError, Finding, Options, Report, drivers};

/// A lane that carries less than this share of the other's flow is starved.
const STARVED: f64 = 0.05;

#[derive(Serialize)]
struct Row {
    layout: u8,
    drivers: &'static str,
    runs: usize,
    /// Vehicles a minute. In layout 1 the obstacle is in lane 1.
    lane_1_flow: f64,
    lane_2_flow: f64,
    /// The weaker lane's flow over the stronger one's, in each run.
    weaker_share: f64,
    imbalance: f64,
    mean_group: f64,
    collisions: u64,
    #[serde(skip)]
    outcomes: Vec<Outcome>,
}

const LEGEND: Legend = Legend {
    source: "Seele (2021), Attentive Cognitive Agents for Real-time Virtual Environments, University of Siegen, section 7.2.2",
    columns: &[
        ("layout", "layout"),
        ("drivers", "drivers"),
        ("runs", "runs"),
        ("lane_1_flow", "lane 1 (vehicles/min)"),
        ("lane_2_flow", "lane 2 (vehicles/min)"),
        ("weaker_share", "weaker flow over stronger"),
        ("imbalance", "imbalance (0 to 1)"),
        ("mean_group", "mean group (vehicles)"),
        ("collisions", "collisions"),
    ],
};

fn row(layout: Layout, kind: Drivers, options: &Options) -> Result<Row, SimulationError> {
    let (runs, minutes) = if options.quick { (1, 8) } else { (4, 60) };
    let run = |number: u64| {
        scene::run(layout, kind, options.seed.wrapping_mul(runs).wrapping_add(number), minutes, &mut ())
    };
    let outcomes = (0..runs).into_par_iter().map(run).collect::<Result<Vec<_>, _>>()?;
    let average = |figure: &dyn Fn(&Outcome) -> f64| rounded(mean(outcomes.iter().map(figure)));
    Ok(Row {
        layout: 1 + u8::from(layout == Layout::BothNarrowed),
        drivers: drivers::name(kind),
        runs: outcomes.len(),
        lane_1_flow: average(&|run| run.flow(0)),
        lane_2_flow: average(&|run| run.flow(1)),
        weaker_share: average(&|run| run.flow(0).min(run.flow(1)) / run.flow(0).max(run.flow(1)).max(1e-9)),
        imbalance: average(&Outcome::imbalance),
        mean_group: average(&Outcome::mean_group),
        collisions: outcomes.iter().map(|run| run.collisions).sum(),
        outcomes,
    })
}

fn findings(rows: &[Row]) -> Vec<Finding> {
    let (first, second) = rows.split_at(drivers::KINDS.len());
    let each = |rows: &[Row], figure: &dyn Fn(&Row) -> String| {
        rows.iter().map(|row| format!("{} {}", row.drivers, figure(row))).collect::<Vec<_>>().join(", ")
    };
    let flows = |row: &Row| format!("{:.1} and {:.1}", row.lane_1_flow, row.lane_2_flow);
    let collisions: u64 = rows.iter().map(|row| row.collisions).sum();
    let keeps_up = |row: &Row| row.lane_1_flow > 0.9 * Layout::OneLaneBlocked.inflow()[0];
    vec![
        Finding::required(
            "With one lane blocked, the free lane carries more",
            "for every kind of driver",
            format!("blocked and free, a minute: {}", each(first, &flows)),
            first.iter().all(|row| row.lane_2_flow > row.lane_1_flow),
        ),
        Finding::required(
            "With emotion, drivers pass in groups, which nothing scripts",
            "observed, and more so than without emotion",
            format!("cars in a group: {}", each(&first[1..], &|row| format!("{:.1}", row.mean_group))),
            first[2].mean_group > first[1].mean_group.max(1.5),
        ),
        Finding::required(
            "With both lanes narrowed, rule-followers starve one side",
            "20 and 0 a minute",
            format!("the weaker lane carries {:.1}% of the stronger", 100.0 * second[0].weaker_share),
            second[0].weaker_share < STARVED,
        ),
        Finding::required(
            "With both lanes narrowed, emotion balances the two best",
            "personality: one lane dominates for up to 10 minutes; emotion: more balanced",
            format!(
                "imbalance by the minute, from 0 to 1: {}",
                each(second, &|row| format!("{:.2}", row.imbalance))
            ),
            second[..2].iter().all(|row| second[2].imbalance < row.imbalance),
        ),
        Finding::required(
            "Nobody collides",
            "not reported",
            format!("{collisions} collisions"),
            collisions == 0,
        ),
        Finding::comparison(
            "With one lane blocked, rule-followers and drivers with emotion get the whole inflow through",
            "about 12 and 20 a minute",
            format!("rule {}, emotion {}", flows(&first[0]), flows(&first[2])),
            keeps_up(&first[0]) && keeps_up(&first[2]),
        ),
    ]
}

/// Fig. 7.7: the vehicles that leave in each minute.
fn draw(canvas: &Canvas, rows: &[Row]) -> Drawn {
    for (panel, row) in canvas.split_evenly((2, 3)).iter().zip(rows) {
        let sample = |lanes: &[usize]| {
            let minutes = row.outcomes.iter().take(1).flat_map(|run| run.minutes.iter().skip(1));
            minutes.map(|minute| lanes.iter().map(|&lane| f64::from(minute[lane])).sum()).collect()
        };
        let samples = [("lane 1", 0, sample(&[0])), ("lane 2", 1, sample(&[1])), ("sum", 2, sample(&[0, 1]))];
        let title =
            format!("{}: {}", if row.layout == 1 { "lane 1 blocked" } else { "both narrowed" }, row.drivers);
        plot::boxes(
            panel,
            &title,
            ("vehicles a minute", 32.0),
            &samples.map(|(label, colour, values)| (label.into(), COLOURS[colour], values)),
        )?;
    }
    Ok(())
}

pub(crate) fn run(options: &Options) -> Result<Report, ExperimentError> {
    let conditions = [Layout::OneLaneBlocked, Layout::BothNarrowed]
        .into_iter()
        .flat_map(|layout| drivers::KINDS.map(|kind| (layout, kind)));
    let rows = conditions.map(|(layout, kind)| row(layout, kind, options)).collect::<Result<Vec<_>, _>>()?;
    let figure = plot::svg((1200, 760), |canvas| draw(canvas, &rows))?;
    let watch = |layout, seed| {
        move |recorder: &mut dyn Recorder| {
            Ok(scene::run(layout, Drivers::Emotion, seed, 5, recorder).map(drop)?)
        }
    };
    Ok(Report::new("narrowed-road", &LEGEND, &rows, findings(&rows))?
        .with_plot("narrowed-road", figure)
        .with_replay(
            "narrowed-road-blocked",
            "One lane blocked, with emotion",
            watch(Layout::OneLaneBlocked, options.seed),
        )
        .with_replay(
            "narrowed-road-both",
            "Both lanes narrowed, with emotion",
            watch(Layout::BothNarrowed, options.seed),
        ))
}
