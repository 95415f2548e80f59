//! `grid:N --level mesoscopic`, which runs on queues alone and so needs no road map.

use anyhow::{Context, Result, bail};
use ca2rve_simulation::QueuedGrid;

use super::args::{Level, RunArgs};
use super::summary::{Outcome, Summary};
use super::{DEFAULT_DURATION, repeat, save, setup, title};
use crate::files::{Draft, refuse_clashes, report};
use crate::input::grid_of;

/// The length of lane that a standing car takes up.
const CAR_PLACE: f64 = 7.5;

/// The grid, if the arguments ask for nothing that needs lanes.
pub fn build(args: &RunArgs) -> Result<Option<QueuedGrid>> {
    let needs_lanes =
        !(args.observer.is_empty() && args.routes.is_empty() && args.cyclists.unwrap_or(0) == 0);
    let input = args.input.as_deref().filter(|_| args.level == Some(Level::Mesoscopic) && !needs_lanes);
    let Some((size, length)) = input.map(grid_of).transpose()?.flatten() else { return Ok(None) };
    let places = 4.0 * size as f64 * (size as f64 - 1.0) * (length / CAR_PLACE).floor();
    let mut builder = QueuedGrid::builder(size, length)
        .vehicles(args.vehicles.unwrap_or(setup::light_traffic(places as usize)))
        .seed(args.seed.unwrap_or(0))
        .step(args.step.unwrap_or(setup::DEFAULT_STEP))
        .drivers(setup::drivers(args));
    if let Some(mapping) = setup::mapping(args)? {
        builder = builder.mapping(mapping);
    }
    Ok(Some(builder.build().with_context(|| format!("cannot run {}", title(args)))?))
}

pub fn run(mut grid: QueuedGrid, args: &RunArgs, json: bool) -> Result<()> {
    let outputs =
        [("trajectories", &args.trajectories), ("tripinfo", &args.tripinfo), ("replay", &args.replay)];
    if let Some((flag, _)) = outputs.iter().find(|(_, path)| path.is_some()) {
        bail!("--{flag} has nothing to record: on a mesoscopic grid nobody has a body or arrives");
    }
    refuse_clashes(args.mapping.iter(), args.save.iter())?;
    let snapshot = args.save.as_deref().map(Draft::new).transpose()?;
    let times = repeat(Some(args.duration.unwrap_or(DEFAULT_DURATION)), grid.clock(), |times| {
        times.measure(|| grid.step());
        Ok(true)
    })?;
    save(snapshot, || grid.snapshot())?;
    let outcome = Outcome {
        totals: grid.statistics(),
        clock: grid.clock(),
        levels: grid.census(),
        waiting_to_depart: 0,
        metres: grid.queues().metres_driven(),
        state_hash: grid.state_hash(),
    };
    let summary = Summary::new(outcome, times, Vec::new());
    report(json, &summary, &summary)
}
