//! A scenario file as INPUT. Flags override what it says.

use std::path::Path;

use anyhow::{Result, bail};
use ca2rve_simulation::{Scenario, Simulation, SimulationBuilder};

use super::args::RunArgs;
use super::{levels, setup};
use crate::input::warn;

/// The simulation, and the duration that the scenario asks for.
pub fn build(path: &Path, args: &RunArgs, threads: usize) -> Result<(Simulation, Option<f64>)> {
    if !args.routes.is_empty() {
        bail!("--routes cannot be added to {}: list the files under [demand] there", path.display());
    }
    let scenario = args.seed.into_iter().fold(Scenario::open(path)?, Scenario::with_seed);
    let (mapping, mut levelled) = (setup::mapping(args)?, Ok(()));
    let simulation = scenario.build_with(|builder| {
        let mut builder = builder.threads(threads);
        builder = args.vehicles.into_iter().fold(builder, SimulationBuilder::vehicles);
        builder = args.cyclists.into_iter().fold(builder, SimulationBuilder::cyclists);
        builder = args.step.into_iter().fold(builder, SimulationBuilder::step);
        builder = args.fog.into_iter().fold(builder, SimulationBuilder::sight);
        builder = args.distraction.into_iter().fold(builder, SimulationBuilder::distraction);
        builder = args.towing.into_iter().fold(builder, SimulationBuilder::towing);
        builder =
            args.drivers.map(|_| setup::drivers(args)).into_iter().fold(builder, SimulationBuilder::drivers);
        builder = mapping.into_iter().fold(builder, SimulationBuilder::mapping);
        levels::apply(builder.clone(), args).unwrap_or_else(|error| {
            levelled = Err(error);
            builder
        })
    })?;
    levelled?;
    warn(simulation.map().warnings());
    Ok((simulation, scenario.duration()))
}
