//! `ca2rve calibrate`: fits drivers to recorded ones.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result};
use ca2rve_laboratory::{Calibration, Drive};
use ca2rve_simulation::host::Options;

use crate::files::refuse_clashes;
use crate::table::Output;

/// Fit a driver's parameters, and the nearest profile, to each recorded follower
#[derive(Debug, clap::Args)]
pub struct CalibrateArgs {
    /// A CSV file of time, leader_position, leader_speed, follower_position, follower_speed, leader_length, and maybe pair
    file: PathBuf,
    /// Fit without this last share of each drive, and give the errors there
    #[arg(long, value_name = "SHARE", default_value_t = 0.0, allow_negative_numbers = true)]
    held_out: f64,
    /// The road's limit in m/s, with which the desired speed tells of traits too
    #[arg(long, value_name = "M/S", allow_negative_numbers = true)]
    speed_limit: Option<f64>,
    /// A TOML file of task parameters that replace the drivers' own
    #[arg(long, value_name = "FILE")]
    mapping: Option<PathBuf>,
    /// Write the table to this CSV file [default: standard output]
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
}

pub fn run(args: &CalibrateArgs, json: bool) -> Result<()> {
    refuse_clashes(args.mapping.iter().chain([&args.file]), &args.out)?;
    let name = || args.file.display().to_string();
    let drives = Drive::from_csv(File::open(&args.file).with_context(name)?).with_context(name)?;
    let mut options = Options::default();
    options.mapping.clone_from(&args.mapping);
    let (mapping, output) = (options.read_mapping()?, Output::new(args.out.as_deref())?);
    output.finish(
        &Calibration::of_all(&drives, args.held_out, &mapping, args.speed_limit).with_context(name)?,
        json,
    )
}
