//! What an input can be: a built-in map, a grid, a map file, a SUMO configuration or a scenario.

use std::path::Path;

use ca2rve::road_network::{Network, SumoConfig};

use super::error::{Blame, OptionsError, Result};
use crate::Scenario;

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
}

impl Input {
    /// Reads or makes the map. Without an input it is the built-in town.
    ///
    /// # Errors
    /// If the input is missing or faulty.
    pub fn open(input: Option<&Path>) -> Result<Self> {
        let plain = |map| Self { map, wanders: false, config: None };
        let Some(path) = input else { return Network::town().map(plain).plainly() };
        if path == Path::new("crossroads") {
            return Ok(Self { wanders: true, ..plain(Network::crossroads().plainly()?) });
        }
        if let Some((size, spacing)) = grid_of(path)? {
            return Ok(Self { wanders: true, ..plain(Network::grid(size, spacing).plainly()?) });
        }
        if is_scenario(path) {
            return Ok(plain(Scenario::open(path).and_then(|it| it.build()).plainly()?.map().clone()));
        }
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sumocfg")) {
            let config = SumoConfig::open(path).plainly()?;
            let map = Network::open(&config.network).plainly()?;
            return Ok(Self { config: Some(config), ..plain(map) });
        }
        Network::open(path).map(plain).plainly()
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
