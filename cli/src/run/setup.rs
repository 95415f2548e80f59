//! From arguments to a simulation that is ready to step.

use anyhow::{Result, bail};
use ca2rve_simulation::host::{Launched, Options};
use ca2rve_simulation::{self as simulation, Drivers, QueuedGrid, Simulation};

use super::args::{DriverKind, Level, RunArgs};
use crate::input::warn;

pub enum Setup {
    /// With the duration that its input asks for.
    Roads(Box<Simulation>, Option<f64>),
    Grid(Box<QueuedGrid>),
}

impl Setup {
    pub fn new(args: &RunArgs) -> Result<Self> {
        Ok(match args.options().launch(&mut warn)? {
            Launched::Roads { simulation, duration, .. } => Self::Roads(simulation, duration),
            Launched::Grid { grid, .. } => Self::Grid(grid),
            _ => bail!("this program does not know that kind of run"),
        })
    }
}

impl RunArgs {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.prefix = "--";
        options.input.clone_from(&self.input);
        options.routes.clone_from(&self.routes);
        options.observer.clone_from(&self.observer);
        options.mapping.clone_from(&self.mapping);
        options.resume.clone_from(&self.resume);
        (options.vehicles, options.cyclists) = (self.vehicles, self.cyclists);
        options.pedestrians = self.pedestrians;
        (options.step, options.seed, options.threads) = (self.step, self.seed, self.threads.map(usize::from));
        (options.near, options.visible, options.budget) = (self.near, self.visible, self.budget);
        (options.fog, options.distraction, options.towing) = (self.fog, self.distraction, self.towing);
        // A snapshot has to hold the trips that come after this call.
        options.duration = self.duration.filter(|_| self.save.is_none());
        options.drivers = self.drivers.map(|kind| match kind {
            DriverKind::Rule => Drivers::Rule,
            DriverKind::Personality => Drivers::Personality,
            DriverKind::Emotion => Drivers::Emotion,
        });
        options.level = self.level.map(|level| match level {
            Level::Cognitive => simulation::Level::Cognitive,
            Level::Simplified => simulation::Level::Simplified,
            Level::Mesoscopic => simulation::Level::Mesoscopic,
        });
        options
    }
}
