//! The `ca2rve` command line.

/// As `eprintln!`, but a standard error that is full or closed is no reason to panic.
macro_rules! tell {
    ($($words:tt)*) => {
        drop(std::io::Write::write_fmt(&mut std::io::stderr().lock(), format_args!("{}\n", format_args!($($words)*))))
    };
}

mod calibrate;
mod experiment;
mod files;
mod input;
mod network;
mod replay;
mod ride;
mod run;
mod study;
mod svg;
mod table;
mod tasks;
mod tree;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Drivers with a personality, emotions, and senses that can miss things.
///
/// Without a command, it drives the built-in town and writes replay.html.
#[derive(Debug, Parser)]
#[command(name = "ca2rve", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print one JSON object on standard output, and everything else on standard error
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    Run(Box<run::RunArgs>),
    Ride(Box<ride::RideArgs>),
    Network(network::NetworkArgs),
    Experiment(experiment::ExperimentArgs),
    Study(study::StudyArgs),
    Tasks(tasks::TasksArgs),
    Calibrate(calibrate::CalibrateArgs),
    Tree(tree::TreeArgs),
}

/// Its large pages make a big town about 6% faster.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let Cli { command, json } = Cli::parse();
    let outcome = match command {
        None => run::run(&run::RunArgs::showcase(), json),
        Some(Command::Run(args)) => run::run(&args, json),
        Some(Command::Ride(args)) => ride::run(*args, json),
        Some(Command::Network(args)) => network::run(&args, json),
        Some(Command::Experiment(args)) => experiment::run(&args, json),
        Some(Command::Study(args)) => study::run(&args, json),
        Some(Command::Tasks(args)) => tasks::run(&args, json),
        Some(Command::Calibrate(args)) => calibrate::run(&args, json),
        Some(Command::Tree(args)) => tree::run(&args, json),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    // A reader such as `head` that has had enough is no fault of the input.
    if error.downcast_ref::<std::io::Error>().is_some_and(|io| io.kind() == std::io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    tell!("error: {error:#}");
    ExitCode::from(2)
}
