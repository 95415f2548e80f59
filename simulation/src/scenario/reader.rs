//! The one way by which setting a run up reads files, so that a host can keep its outputs off them.

use std::io;
use std::path::{Path, PathBuf};

use ca2rve::behavior_tree::xml::{self, Document};
use ca2rve::road_network::{Demand, DemandOptions, ImportError, Network, SumoConfig};
use ca2rve_files::{File, Files};

use crate::FloorPlan;
use crate::host::Roads;
use crate::limits::files::{read_snapshot, read_toml};

#[derive(Debug, thiserror::Error)]
pub(crate) enum MapError {
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error("{path}: {1}", path = .0.display())]
    Splines(PathBuf, String),
}

/// Reads each kind of input, and notes every file that it comes from.
#[derive(Debug, Default)]
pub(crate) struct Reader {
    source: Files,
    files: Vec<PathBuf>,
}

impl Reader {
    pub fn new(source: &Files) -> Self {
        Self { source: source.clone(), files: Vec::new() }
    }

    pub fn source(&self) -> &Files {
        &self.source
    }

    /// Each file once, in the order of reading.
    pub fn into_files(self) -> Vec<PathBuf> {
        self.files
    }

    fn note(&mut self, path: &Path) {
        if !self.files.iter().any(|known| known == path) {
            self.files.push(path.into());
        }
    }

    pub fn open(&mut self, path: &Path) -> io::Result<File> {
        self.note(path);
        self.source.open(path)
    }

    pub fn toml(&mut self, path: &Path) -> io::Result<String> {
        read_toml(self.open(path)?)
    }

    pub fn snapshot(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        read_snapshot(self.open(path)?)
    }

    pub fn map(&mut self, path: &Path) -> Result<Network, MapError> {
        if path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("roads")) {
            self.note(path);
            return Ok(Network::open_in(&self.source, path)?);
        }
        let fault = |cause: String| MapError::Splines(path.into(), cause);
        let text = self.toml(path).map_err(|cause| fault(cause.to_string()))?;
        Roads::from_toml(&text).and_then(|roads| roads.build()).map_err(|cause| fault(cause.to_string()))
    }

    /// Its demand is part of the input even for a caller that wants only the map.
    pub fn sumo_config(&mut self, path: &Path) -> Result<SumoConfig, ImportError> {
        self.note(path);
        let config = SumoConfig::open_in(&self.source, path)?;
        for path in &config.demand {
            self.note(path);
        }
        Ok(config)
    }

    /// The plan with the text of its file, which is relative to `folder`. It is checked here, where its place is known.
    pub fn floor(&mut self, plan: &FloorPlan, folder: &Path) -> Result<FloorPlan, String> {
        let mut plan = plan.clone();
        let Some(path) = plan.file.take().map(|it| folder.join(it)) else {
            return plan.check().map(|()| plan).map_err(|cause| cause.to_string());
        };
        let fault = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
        if !plan.plan.is_empty() {
            return Err("a floor has either a `plan` or a `file`".into());
        }
        plan.plan = self.toml(&path).map_err(|cause| fault(&cause))?;
        plan.check().map(|()| plan).map_err(|cause| fault(&cause))
    }

    /// `map` gets the signal programs and the buildings that the files hold.
    pub fn demand(
        &mut self,
        paths: &[impl AsRef<Path>],
        map: &mut Network,
        options: &DemandOptions,
    ) -> Result<Demand, ImportError> {
        let mut demand = Demand::open_in(&self.source, paths, map, options)?;
        for path in &demand.files {
            self.note(path);
        }
        demand.install_programs(map);
        if !demand.buildings.is_empty() {
            map.set_buildings([map.buildings().to_vec(), std::mem::take(&mut demand.buildings)].concat());
        }
        Ok(demand)
    }

    pub fn tree(&mut self, path: &Path) -> Result<Document, xml::Error> {
        let document = Document::load_in(&self.source, path)?;
        for path in document.files() {
            self.note(path);
        }
        Ok(document)
    }
}
