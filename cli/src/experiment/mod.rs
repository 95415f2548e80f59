//! `ca2rve experiment`: rerun a published experiment.

mod page;

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use ca2rve_experiments::{Options, Report, names};
use clap::builder::PossibleValuesParser;
use indicatif::ProgressBar;

use crate::files::{report, write_atomically};
use crate::replay::ReplayFile;

const REPORT: &str = "report.html";

/// Rerun a published experiment, and print what was published beside what was measured
#[derive(Debug, clap::Args)]
pub struct ExperimentArgs {
    /// The experiment
    #[arg(value_parser = PossibleValuesParser::new(names()))]
    name: String,
    /// Write a report, data, plots and replays into this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The seed of all randomness
    #[arg(long, default_value_t = 0, value_name = "N")]
    seed: u64,
    /// Fewer and shorter runs, which need not bear the claims out
    #[arg(long)]
    quick: bool,
}

pub fn run(args: &ExperimentArgs, json: bool) -> Result<()> {
    let spinner = ProgressBar::new_spinner().with_message(format!("running {}", args.name));
    spinner.enable_steady_tick(Duration::from_millis(120));
    let found =
        ca2rve_experiments::run(&args.name, &Options::default().with_seed(args.seed).with_quick(args.quick));
    spinner.finish_and_clear();
    let found = found?;
    if let Some(folder) = &args.out {
        write(&found, folder, args)?;
        tell!("Open {} in a browser to read and watch.", folder.join(REPORT).display());
    }
    report(json, &found, &found)
}

fn write(found: &Report, folder: &Path, args: &ExperimentArgs) -> Result<()> {
    found.write(folder)?;
    for replay in &found.replays {
        let mut file =
            ReplayFile::new(&folder.join(format!("{}.html", replay.name())), replay.title().into())?;
        replay.play(&mut file)?;
        file.close()?;
    }
    write_atomically(&folder.join(REPORT), |out| page::write(out, found, args))
}
