//! From arguments to a simulation that is ready to step.

use std::path::PathBuf;

use anyhow::{Result, bail};
use ca2rve_simulation::host::{Launched, Options};
use ca2rve_simulation::measures::Thresholds;
use ca2rve_simulation::{self as simulation, QueuedGrid, Simulation};

use super::args::{Inattention, Level, RunArgs, Switch};
use crate::files::{is_same_file, refuse_clashes};

pub enum Setup {
    /// With the duration that its input asks for.
    Roads(Box<Simulation>, Option<f64>),
    Grid(Box<QueuedGrid>),
}

impl Setup {
    /// Launches `options`, and fails if an output in `args` is a file that was read for them.
    pub fn new(options: &Options, args: &RunArgs, warn: &mut dyn FnMut(&[String])) -> Result<Self> {
        let mut options = options.clone();
        options.measure = args.thresholds()?;
        let (setup, files) = match options.launch(warn)? {
            Launched::Roads { simulation, duration, files, .. } => (Self::Roads(simulation, duration), files),
            Launched::Grid { grid, files, .. } => (Self::Grid(grid), files),
            _ => bail!("this program does not know that kind of run"),
        };
        refuse_clashes(files, args.outputs())?;
        Ok(setup)
    }
}

impl RunArgs {
    /// All outputs, but for a snapshot that takes the place of the one from which the run goes on.
    pub fn outputs(&self) -> impl Iterator<Item = &PathBuf> {
        let is_resumed = |save: &&PathBuf| self.resume.as_ref().is_some_and(|it| is_same_file(it, save));
        let save = self.save.iter().filter(move |save| !is_resumed(save));
        [&self.trajectories, &self.tripinfo, &self.replay, &self.behaviour, &self.conflicts]
            .into_iter()
            .flatten()
            .chain(save)
    }

    pub fn thresholds(&self) -> Result<Option<Thresholds>> {
        let mut it = Thresholds::default();
        it = self.ttc.into_iter().try_fold(it, Thresholds::with_time_to_collision)?;
        it = self.pet.into_iter().try_fold(it, Thresholds::with_post_encroachment)?;
        it = self.drac.into_iter().try_fold(it, Thresholds::with_deceleration_to_avoid)?;
        Ok((self.behaviour.is_some() || self.conflicts.is_some()).then_some(it))
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.prefix = "--";
        options.input.clone_from(&self.input);
        options.routes.clone_from(&self.routes);
        options.observer.clone_from(&self.observer);
        options.mapping.clone_from(&self.mapping);
        options.participants.clone_from(&self.participants);
        options.following.clone_from(&self.following);
        options.resume.clone_from(&self.resume);
        (options.vehicles, options.cyclists) = (self.vehicles, self.cyclists);
        (options.pedestrians, options.residents, options.start) =
            (self.pedestrians, self.residents, self.start);
        options.follow.clone_from(&self.follow);
        options.buildings = self.buildings.map(|it| it == Switch::On);
        (options.step, options.seed, options.threads) = (self.step, self.seed, self.threads.map(usize::from));
        (options.near, options.visible, options.budget) = (self.near, self.visible, self.budget);
        (options.fog, options.distraction, options.towing) = (self.fog, self.distraction, self.towing);
        // A snapshot has to hold the trips that come after this call.
        options.duration = self.duration.filter(|_| self.save.is_none());
        options.drivers = self.drivers.map(Into::into);
        options.ideal = self.ideal.then_some(true);
        options.inattention = self.inattention.map(|it| match it {
            Inattention::None => simulation::Inattention::None,
            Inattention::Natural => simulation::Inattention::Natural,
        });
        options.level = self.level.map(|level| match level {
            Level::Cognitive => simulation::Level::Cognitive,
            Level::Simplified => simulation::Level::Simplified,
            Level::Mesoscopic => simulation::Level::Mesoscopic,
        });
        options
    }
}
