//! `ca2rve run`: step a simulation, record it, and sum it up.

mod args;
mod collisions;
mod grid;
mod levels;
mod measures;
mod setup;
mod story;
mod summary;
mod trajectories;
mod tripinfo;

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
pub use args::{DriverKind, RunArgs};
use ca2rve::Clock;
use ca2rve_simulation::measures::Table;
use ca2rve_simulation::{Simulation, SimulationError};
use collisions::Collision;
use indicatif::{ProgressBar, ProgressStyle};
pub use setup::Setup;
use summary::{Outcome, StepTimes, Summary};
pub use trajectories::{label, label_of};

use crate::files::{Draft, report};

const DEFAULT_DURATION: f64 = 120.0;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// An output that follows the run.
pub trait Recording {
    /// Called at the start, and after every step.
    fn record(&mut self, simulation: &Simulation) -> Result<()>;

    /// Completes the file and moves it into place.
    fn finish(self: Box<Self>, simulation: &Simulation) -> Result<()>;
}

pub fn run(args: &RunArgs, json: bool) -> Result<()> {
    let setup = Setup::new(&args.options(), args, &mut crate::input::warn)?;
    // Up to here Ctrl-C or SIGTERM simply ends the program, since there are no drafts yet.
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).ok();
    match setup {
        Setup::Roads(simulation, asked) => run_on_roads(*simulation, asked, args, json),
        Setup::Grid(grid) => grid::run(*grid, args, json),
    }
}

fn run_on_roads(mut simulation: Simulation, asked: Option<f64>, args: &RunArgs, json: bool) -> Result<()> {
    levels::warn_of_empty_view(args, &simulation);
    let duration = args.duration.or(asked).or((!simulation.has_an_end()).then_some(DEFAULT_DURATION));
    // Every file is opened before the run, so that a bad path costs no time.
    let mut recordings = recordings(args, &simulation)?;
    let snapshot = args.save.as_deref().map(Draft::new).transpose()?;

    let (mut collisions, mut story) = (Vec::new(), Vec::new());
    recordings.iter_mut().try_for_each(|recording| recording.record(&simulation))?;
    let times = repeat(duration, simulation.clock(), |times| {
        if duration.is_none() && simulation.is_done() {
            return Ok(false);
        }
        times.measure(|| simulation.step());
        Collision::note(&mut collisions, &simulation);
        story::Moment::note(&mut story, &simulation);
        recordings.iter_mut().try_for_each(|recording| recording.record(&simulation))?;
        Ok(true)
    })?;

    save(snapshot, || simulation.snapshot())?;
    recordings.into_iter().try_for_each(|recording| recording.finish(&simulation))?;
    if let Some(first) = simulation.participants_waiting().next() {
        let count = simulation.participants_waiting().len();
        tell!(
            "warning: {count} participants, from {:?} on, have had no car; add vehicles or trips",
            first.id()
        );
    }
    let summary = Summary::new(Outcome::of(&simulation), times, collisions).with_story(story);
    report(json, &summary, &summary)?;
    if let Some(path) = &args.replay {
        tell!("Open {} in a browser to watch.", path.display());
    }
    Ok(())
}

/// Calls `step` for `duration`, or until it returns false or the user interrupts.
fn repeat(
    duration: Option<f64>,
    mut clock: Clock,
    mut step: impl FnMut(&mut StepTimes) -> Result<bool>,
) -> Result<StepTimes> {
    let (bar, mut times, start) = (progress(duration), StepTimes::default(), clock.now());
    for _ in 0..duration.map_or(u64::MAX, |seconds| (seconds / clock.dt()).round() as u64) {
        if INTERRUPTED.load(Ordering::Relaxed) || !step(&mut times)? {
            break;
        }
        clock.tick();
        bar.set_position((clock.now() - start) as u64);
    }
    bar.finish_and_clear();
    if INTERRUPTED.load(Ordering::Relaxed) {
        tell!("interrupted at {:.1} s; the outputs end there", clock.now());
    }
    Ok(times)
}

fn save(draft: Option<Draft>, snapshot: impl FnOnce() -> Result<Vec<u8>, SimulationError>) -> Result<()> {
    let Some(mut draft) = draft else { return Ok(()) };
    draft.write_all(&snapshot()?)?;
    draft.finish()
}

pub fn recordings(args: &RunArgs, simulation: &Simulation) -> Result<Vec<Box<dyn Recording>>> {
    let mut recordings: Vec<Box<dyn Recording>> = Vec::new();
    if let Some(path) = &args.trajectories {
        recordings.push(Box::new(trajectories::Trajectories::new(
            path,
            args.every,
            simulation.clock().dt(),
        )?));
    }
    if let Some(path) = &args.tripinfo {
        recordings.push(Box::new(tripinfo::Tripinfo::new(path)?));
    }
    if let Some(path) = &args.behaviour {
        recordings.push(Box::new(measures::Measures::new(path, |it| Table::of_behaviour(&it.behaviour()))?));
    }
    if let Some(path) = &args.conflicts {
        recordings.push(Box::new(measures::Measures::new(path, |it| Table::of_conflicts(&it.conflicts()))?));
    }
    if let Some(path) = &args.replay {
        recordings.push(Box::new(crate::replay::ReplayFile::new(path, args.options().title())?));
    }
    Ok(recordings)
}

fn progress(duration: Option<f64>) -> ProgressBar {
    let (bar, template) = match duration {
        Some(seconds) => (ProgressBar::new(seconds as u64), "{wide_bar} {pos} of {len} s, {eta} left"),
        None => (ProgressBar::new_spinner(), "{spinner} {pos} s"),
    };
    bar.with_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar()))
}
