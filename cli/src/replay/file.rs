//! A replay on its way into a file.

use std::path::Path;

use anyhow::{Context, Result};
use ca2rve::ObjectId;
use ca2rve_experiments::replay::{Figure, Recorder, Set};
use ca2rve_simulation::Simulation;

use super::Replay;
use crate::files::Draft;
use crate::run::Recording;

pub struct ReplayFile {
    out: Draft,
    title: String,
    /// Nothing until the first sample says where the run takes place.
    replay: Option<Replay>,
}

impl ReplayFile {
    pub fn new(path: &Path, title: String) -> Result<Self> {
        Ok(Self { out: Draft::new(path)?, title, replay: None })
    }

    pub fn close(mut self) -> Result<()> {
        self.replay
            .with_context(|| format!("nothing was recorded of {}", self.title))?
            .write(&mut self.out)?;
        self.out.finish()
    }
}

impl Recorder for ReplayFile {
    fn simulation(&mut self, simulation: &Simulation) {
        self.replay
            .get_or_insert_with(|| Replay::on_roads(self.title.clone(), simulation))
            .record(simulation);
    }

    fn set(&mut self, set: &Set) {
        self.replay = Some(Replay::on_set(self.title.clone(), set));
    }

    fn step(&mut self, figures: &dyn Fn() -> Vec<Figure>) {
        self.replay.iter_mut().for_each(|replay| replay.record_figures(figures));
    }

    fn event(&mut self, kind: &'static str, text: &str, agents: &[ObjectId]) {
        self.replay.iter_mut().for_each(|replay| replay.mark(kind, text, agents));
    }
}

impl Recording for ReplayFile {
    fn record(&mut self, simulation: &Simulation) -> Result<()> {
        self.simulation(simulation);
        Ok(())
    }

    fn finish(self: Box<Self>, _: &Simulation) -> Result<()> {
        self.close()
    }
}
