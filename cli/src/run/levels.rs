//! Levels of detail that leave nothing to see.

use ca2rve_simulation::{Observer, Simulation};

use super::args::RunArgs;

/// Warns where nobody has a body, though the arguments expect it.
pub fn warn_of_empty_view(args: &RunArgs, simulation: &Simulation) {
    let is_unhosted = || {
        simulation.floor().is_none() && !simulation.map().roads().any(|(road, _)| simulation.is_hosted(road))
    };
    let records_bodies = args.trajectories.is_some() || args.replay.is_some();
    if args.observer.iter().any(|observer| matches!(observer, Observer::At(_))) && is_unhosted() {
        tell!("warning: no road is in view of --observer, whose coordinates are those of the map");
    } else if records_bodies && !simulation.is_observed() && is_unhosted() {
        tell!("warning: --trajectories and --replay record no vehicle while all are mesoscopic");
    }
}
