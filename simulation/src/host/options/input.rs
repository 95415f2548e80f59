//! What an input can be: a built-in map, a grid, a map file, a SUMO configuration or a scenario.

use std::path::{Path, PathBuf};

use ca2rve::road_network::{Network, SumoConfig};

use super::error::{Blame, OptionsError, Result};
use crate::Scenario;
use crate::scenario::Reader;

/// The length of the thesis's grid roads.
const GRID_SPACING: f64 = 500.0;

/// The map that [`Options::input`](super::Options::input) names.
#[derive(Debug)]
#[non_exhaustive]
pub struct Input {
    /// The map.
    pub map: Network,
    /// Its fleet takes random turns, as in the thesis.
    pub(super) wanders: bool,
    pub(super) config: Option<SumoConfig>,
    files: Vec<PathBuf>,
}

impl Input {
    /// Reads or makes the map. Without an input it is the built-in town.
    ///
    /// # Errors
    /// If the input is missing or faulty.
    pub fn open(input: Option<&Path>) -> Result<Self> {
        let mut reader = Reader::default();
        let input = Self::read(input, &mut reader)?;
        Ok(Self { files: reader.into_files(), ..input })
    }

    /// The files that the input consists of: itself, and all that it names or includes.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    pub(super) fn plain(map: Network) -> Self {
        Self { map, wanders: false, config: None, files: Vec::new() }
    }

    pub(super) fn read(input: Option<&Path>, reader: &mut Reader) -> Result<Self> {
        let plain = Self::plain;
        let Some(path) = input else { return Network::town().map(plain).plainly() };
        if path == Path::new("crossroads") {
            return Ok(Self { wanders: true, ..plain(Network::crossroads().plainly()?) });
        }
        if let Some((size, spacing)) = grid_of(path)? {
            return Ok(Self { wanders: true, ..plain(Network::grid(size, spacing).plainly()?) });
        }
        if is_scenario(path) {
            let built = Scenario::read(path, reader).and_then(|it| it.set_up(reader, |builder| builder));
            return Ok(plain(built.plainly()?.map().clone()));
        }
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sumocfg")) {
            let config = reader.sumo_config(path).plainly()?;
            let map = reader.map(&config.network).plainly()?;
            return Ok(Self { config: Some(config), ..plain(map) });
        }
        reader.map(path).map(plain).plainly()
    }
}

pub(super) fn is_scenario(input: &Path) -> bool {
    input.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// The size and the spacing, if `input` names a grid.
pub(super) fn grid_of(input: &Path) -> Result<Option<(usize, f64)>> {
    let Some(grid) = input.to_str().and_then(|text| text.strip_prefix("grid:")) else { return Ok(None) };
    let (size, spacing) = grid.split_once(':').map_or((grid, None), |(size, spacing)| (size, Some(spacing)));
    let read = size.parse().ok().zip(spacing.map_or(Ok(GRID_SPACING), str::parse).ok());
    read.map(Some).ok_or_else(|| {
        OptionsError(format!("grid:{grid}: expected grid:N or grid:N:LENGTH, such as grid:10:200"))
    })
}
