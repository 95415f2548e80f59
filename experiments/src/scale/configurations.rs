//! Configurations B to I: mixtures of the levels in one town (sections 7.4.2 and 7.4.3).

use std::sync::Arc;

use ca2rve::road_network::{Network, Point3};
use ca2rve_simulation::{Detail, Level, Observer, Simulation, SimulationError};

use super::{FRAME, Row};
use crate::replay::Recorder;
use crate::{ExperimentError, Finding, Options};

#[derive(Clone, Copy)]
enum Camera {
    /// It has no bearing on the levels.
    Idle,
    Following,
    AtJunction,
}

/// The letter, the agents, the level of the unobserved, the camera, and the published median in ms.
const CONFIGURATIONS: [(&str, usize, Level, Camera, f64); 8] = [
    ("B", 200, Level::Cognitive, Camera::Idle, 333.33),
    ("C", 200, Level::Mesoscopic, Camera::Idle, 2.9),
    ("D", 500, Level::Mesoscopic, Camera::Idle, 2.9),
    ("E", 200, Level::Mesoscopic, Camera::Following, 3.69),
    ("F", 500, Level::Mesoscopic, Camera::Following, 3.71),
    ("G", 200, Level::Cognitive, Camera::Idle, 333.33),
    ("H", 200, Level::Simplified, Camera::AtJunction, 117.3),
    ("I", 200, Level::Mesoscopic, Camera::AtJunction, 47.0),
];
/// The thesis's estimate of the agents in view.
const IN_VIEW: usize = 20;

/// A point of the junction with the most ways across.
fn largest_junction(map: &Network) -> Point3<f64> {
    let connectors = map.junctions().map(|(_, junction)| junction.connectors()).max_by_key(|it| it.len());
    connectors.and_then(<[_]>::first).map_or(Point3::origin(), |&connector| map[connector].line().start().0)
}

fn town() -> Result<Arc<Network>, SimulationError> {
    Ok(Arc::new(Network::town().map_err(|error| SimulationError::Setting(error.to_string()))?))
}

fn build(
    map: &Arc<Network>,
    (agents, level, camera): (usize, Level, Camera),
    seed: u64,
) -> Result<Simulation, SimulationError> {
    let close = Detail::default().with_near(60.0).with_margin(50.0);
    let builder = Simulation::builder(map.clone()).vehicles(agents).level(level).seed(seed);
    let builder = match camera {
        Camera::Idle => builder,
        Camera::Following => {
            builder.observer(Observer::FollowingAny).detail(close.with_visible(60.0).with_budget(IN_VIEW))
        }
        Camera::AtJunction => {
            builder.observer(Observer::At(largest_junction(map))).detail(close.with_visible(150.0))
        }
    };
    builder.threads(1).build()
}

/// A minute of configuration F.
pub(super) fn play(seed: u64, recorder: &mut dyn Recorder) -> Result<(), ExperimentError> {
    let (_, agents, level, camera, _) = CONFIGURATIONS[4];
    let mut simulation = build(&town()?, (agents, level, camera), seed)?;
    recorder.simulation(&simulation);
    while simulation.clock().now() < 60.0 {
        simulation.step();
        recorder.simulation(&simulation);
    }
    Ok(())
}

pub(super) fn rows(options: &Options) -> Result<Vec<Row>, ExperimentError> {
    let map = town()?;
    let row = |(letter, agents, level, camera, published)| {
        let run = (
            &mut build(&map, (agents, level, camera), options.seed)?,
            if options.quick { 100 } else { 6000 },
        );
        let row =
            Row::measure((letter, map.junctions().len(), agents), run, Simulation::step, Simulation::census);
        Ok(Row { published_median_ms: Some(published), ..row })
    };
    CONFIGURATIONS.into_iter().map(row).collect()
}

pub(super) fn findings(rows: &[Row]) -> Vec<Finding> {
    let [b, c, d, e, f, g, h, i] = rows else { return Vec::new() };
    let listed = |rows: &[&Row], value: &dyn Fn(&Row) -> String| {
        rows.iter().map(|row| format!("{} {}", row.configuration, value(row))).collect::<Vec<_>>().join(", ")
    };
    let published =
        |rows: &[&Row]| listed(rows, &|row| format!("{} ms", row.published_median_ms.unwrap_or_default()));
    let measured = |rows: &[&Row]| listed(rows, &|row| format!("{:.4} ms", row.median_ms));
    let compare =
        |claim, rows: &[&Row], holds| Finding::comparison(claim, published(rows), measured(rows), holds);
    let all: Vec<_> = rows.iter().collect();
    vec![
        Finding::required(
            "Every configuration fits into a frame",
            published(&all),
            measured(&all),
            rows.iter().all(|row| row.median_ms < FRAME),
        ),
        compare(
            "Queued agents cost next to nothing beside cognitive ones",
            &[b, c, d],
            d.median_ms.max(c.median_ms) < b.median_ms / 10.0,
        ),
        compare(
            "A mixture costs less than 200 cognitive agents",
            &[b, e, f],
            e.median_ms.max(f.median_ms) < b.median_ms,
        ),
        compare(
            "Simplifying the distant agents saves half the time or more",
            &[g, h],
            h.median_ms < g.median_ms / 2.0,
        ),
        compare("Queueing the unseen agents saves more", &[h, i], i.median_ms < h.median_ms),
    ]
}
