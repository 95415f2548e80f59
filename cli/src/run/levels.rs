//! From `--level` and `--observer` to the levels of a simulation.

use anyhow::{Result, bail};
use ca2rve_simulation::{self as simulation, Detail, Observer, Simulation, SimulationBuilder};

use super::args::{Level, RunArgs};

/// Whether any vehicle of the run can be in a queue.
pub fn has_queues(args: &RunArgs) -> bool {
    args.level.map_or(!args.observer.is_empty(), |level| level == Level::Mesoscopic)
}

pub fn apply(mut builder: SimulationBuilder, args: &RunArgs) -> Result<SimulationBuilder> {
    builder = match args.level {
        Some(Level::Cognitive) if !args.observer.is_empty() => {
            bail!("--observer has no effect with --level cognitive")
        }
        Some(Level::Simplified) => builder.level(simulation::Level::Simplified),
        Some(Level::Mesoscopic) => builder.level(simulation::Level::Mesoscopic),
        Some(Level::Cognitive) | None => builder,
    };
    let mut detail = Detail::default();
    detail = args.near.map_or(detail, |metres| detail.with_near(metres));
    detail = args.visible.map_or(detail, |metres| detail.with_visible(metres));
    detail = args.budget.map_or(detail, |agents| detail.with_budget(agents));
    Ok(args.observer.iter().fold(builder.detail(detail), |builder, &observer| builder.observer(observer)))
}

/// Warns of each flag that the chosen level leaves nothing to do.
pub fn warn_of_idle_flags(args: &RunArgs) {
    let everybody = args.level.filter(|_| args.observer.is_empty());
    let is_queued = everybody == Some(Level::Mesoscopic);
    let idle = [
        ("distraction", args.distraction.is_some() && (is_queued || everybody == Some(Level::Simplified))),
        ("fog", args.fog.is_some() && is_queued),
        ("towing", args.towing.is_some() && is_queued),
        ("visible", args.visible.is_some() && !has_queues(args)),
    ];
    for (flag, _) in idle.iter().filter(|(_, is_idle)| *is_idle) {
        eprintln!("warning: --{flag} has no effect at this --level");
    }
}

/// Warns where nobody has a body, though the arguments expect it.
pub fn warn_of_empty_view(args: &RunArgs, simulation: &Simulation) {
    let is_unhosted = || !simulation.map().roads().any(|(road, _)| simulation.is_hosted(road));
    let records_bodies = args.trajectories.is_some() || args.replay.is_some();
    if args.observer.iter().any(|observer| matches!(observer, Observer::At(_))) && is_unhosted() {
        eprintln!("warning: no road is in view of --observer, whose coordinates are those of the map");
    } else if records_bodies && !simulation.is_observed() && is_unhosted() {
        eprintln!("warning: --trajectories and --replay record no vehicle while all are mesoscopic");
    }
}
