//! `ca2rve tasks`: puts people through the standard tasks.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result};
use ca2rve_laboratory::{Laboratory, Task};
use ca2rve_personality::Participant;
use ca2rve_road_network::Network;
use ca2rve_simulation::Simulation;
use ca2rve_simulation::host::Options;

use crate::files::refuse_clashes;
use crate::run::DriverKind;
use crate::table::Output;

/// Put people, each alone, through short standard situations
#[derive(Debug, clap::Args)]
pub struct TasksArgs {
    /// A CSV file with the columns id, O, C, E, A and N, as `study --participants` writes it
    participants: PathBuf,
    /// Some of free_road, following, braking_leader, gap, amber, cut_in, cyclist, crosswalk and blocked_lane [default: all]
    #[arg(long, value_name = "NAMES", value_delimiter = ',')]
    tasks: Vec<Task>,
    /// A TOML file of task parameters that replace the drivers' own
    #[arg(long, value_name = "FILE")]
    mapping: Option<PathBuf>,
    /// Keep anger, fear or relief at an intensity from 0 to 1, such as anger=0.6
    #[arg(long, value_name = "NAME=LEVEL", value_delimiter = ',', value_parser = emotion)]
    emotion: Vec<(String, f64)>,
    /// The kind of driver [default: emotion]
    #[arg(long)]
    drivers: Option<DriverKind>,
    /// Drivers without human error: no delay, misjudgement, drift or wander
    #[arg(long)]
    ideal: bool,
    /// The following law: idm, gipps or krauss [default: idm]
    #[arg(long, value_name = "NAME")]
    following: Option<String>,
    /// The seed of all randomness [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the table to this CSV file [default: standard output]
    #[arg(long, value_name = "FILE.csv")]
    out: Option<PathBuf>,
}

fn emotion(text: &str) -> Result<(String, f64), &'static str> {
    let parsed =
        text.split_once('=').and_then(|(name, level)| Some((name.trim().into(), level.trim().parse().ok()?)));
    parsed.ok_or("expected a name and an intensity, such as anger=0.6")
}

pub fn run(args: &TasksArgs, json: bool) -> Result<()> {
    refuse_clashes(args.mapping.iter().chain([&args.participants]), &args.out)?;
    let name = || args.participants.display().to_string();
    let people =
        Participant::from_csv(File::open(&args.participants).with_context(name)?).with_context(name)?;
    let mut options = Options::default();
    (options.prefix, options.seed, options.ideal) = ("--", args.seed, args.ideal.then_some(true));
    (options.mapping, options.following) = (args.mapping.clone(), args.following.clone());
    options.drivers = args.drivers.map(Into::into);
    let mut laboratory = Laboratory::of(options.set_drivers(Simulation::builder(Network::grid(2, 100.0)?))?)?;
    for (name, intensity) in &args.emotion {
        laboratory = laboratory.with_emotion(name, *intensity)?;
    }
    crate::input::warn(&laboratory.warnings());
    let output = Output::new(args.out.as_deref())?;
    let results =
        laboratory.with_tasks(if args.tasks.is_empty() { Task::ALL } else { &args.tasks }).run(&people)?;
    output.finish(&results.table(), json)
}
