//! What INPUT can be: the built-in town, a grid, a map file, a SUMO configuration or a scenario.

use std::path::Path;

use anyhow::{Context, Result};
use ca2rve_road_network::{Network, SumoConfig};
use ca2rve_simulation::Scenario;

/// The length of the thesis's grid roads.
const GRID_SPACING: f64 = 500.0;
/// Further warnings are counted, not printed.
const WARNINGS_SHOWN: usize = 8;

pub struct Input {
    pub map: Network,
    pub is_grid: bool,
    pub config: Option<SumoConfig>,
}

impl Input {
    pub fn open(input: Option<&Path>) -> Result<Self> {
        let plain = |map| Self { map, is_grid: false, config: None };
        let Some(path) = input else { return Ok(plain(Network::town()?)) };
        if let Some((size, spacing)) = grid_of(path)? {
            return Ok(Self { is_grid: true, ..plain(Network::grid(size, spacing)?) });
        }
        if is_scenario(path) {
            return Ok(plain(Scenario::open(path)?.build()?.map().clone()));
        }
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sumocfg")) {
            let config = SumoConfig::open(path)?;
            return Ok(Self { map: Network::open(&config.network)?, is_grid: false, config: Some(config) });
        }
        Ok(plain(Network::open(path)?))
    }
}

pub fn is_scenario(input: &Path) -> bool {
    input.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// The size and the spacing, if `input` names a grid.
pub fn grid_of(input: &Path) -> Result<Option<(usize, f64)>> {
    let Some(grid) = input.to_str().and_then(|text| text.strip_prefix("grid:")) else { return Ok(None) };
    let malformed = || format!("grid:{grid}: expected grid:N or grid:N:LENGTH, such as grid:10:200");
    let (size, spacing) = grid.split_once(':').map_or((grid, None), |(size, spacing)| (size, Some(spacing)));
    let spacing = spacing.map_or(Ok(GRID_SPACING), str::parse).ok().with_context(malformed)?;
    Ok(Some((size.parse().ok().with_context(malformed)?, spacing)))
}

pub fn warn<W: std::fmt::Display>(warnings: &[W]) {
    for warning in warnings.iter().take(WARNINGS_SHOWN) {
        eprintln!("warning: {warning}");
    }
    if warnings.len() > WARNINGS_SHOWN {
        eprintln!(
            "warning: and {} more; `ca2rve network` lists those of a map",
            warnings.len() - WARNINGS_SHOWN
        );
    }
}
