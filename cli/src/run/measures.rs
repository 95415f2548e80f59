//! A table that the simulation has measured, written at the end.

use std::path::Path;

use anyhow::Result;
use ca2rve_simulation::Simulation;
use ca2rve_simulation::measures::Table;

use super::Recording;
use crate::files::Draft;

pub struct Measures {
    out: Draft,
    table: fn(&Simulation) -> Table,
}

impl Measures {
    pub fn new(path: &Path, table: fn(&Simulation) -> Table) -> Result<Self> {
        Ok(Self { out: Draft::new(path)?, table })
    }
}

impl Recording for Measures {
    fn record(&mut self, _: &Simulation) -> Result<()> {
        Ok(())
    }

    fn finish(mut self: Box<Self>, simulation: &Simulation) -> Result<()> {
        crate::table::write(&mut self.out, &(self.table)(simulation))?;
        self.out.finish()
    }
}
