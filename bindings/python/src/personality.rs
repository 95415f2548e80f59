//! Mappings, which cross as TOML, and populations, which cross as JSON.

use ca2rve::driver::Driving;
use ca2rve::keyed_rng;
use ca2rve::personality::{Mapping, Population, Prototype, TaskParameter, Traits};
use ca2rve::road_network::Network;
use pyo3::prelude::*;

use crate::convert::{self, json, numbers, packed, refusal};

/// Checks the text of a mapping file, and writes it out again.
#[pyfunction]
pub fn tidy_mapping(text: &str) -> PyResult<String> {
    Mapping::from_toml(text).and_then(|mapping| mapping.to_toml()).map_err(refusal)
}

/// The same for such a file's contents in JSON.
#[pyfunction]
pub fn mapping_of(contents: &str) -> PyResult<String> {
    let contents: toml::Table = serde_json::from_str(contents).map_err(refusal)?;
    tidy_mapping(&toml::to_string(&contents).map_err(refusal)?)
}

#[pyfunction]
pub fn driver_mapping() -> PyResult<String> {
    Driving::new(Network::grid(2, 100.0).map_err(refusal)?.into()).mapping().to_toml().map_err(refusal)
}

/// Each parameter's name, and its value for each profile.
#[pyfunction]
pub fn evaluate(mapping: &str, profiles: &[u8]) -> PyResult<Vec<(String, Vec<u8>)>> {
    let (mapping, profiles) = (Mapping::from_toml(mapping).map_err(refusal)?, convert::profiles(profiles)?);
    Ok(mapping
        .iter()
        .map(|(name, it)| (name.into(), packed(profiles.iter().map(|row| it.value(row)))))
        .collect())
}

/// The base and the coefficients, the standard errors of those, and R².
#[pyfunction]
pub fn fit(profiles: &[u8], values: &[u8]) -> PyResult<(Vec<f64>, Vec<f64>, f64)> {
    let profiles = convert::profiles(profiles)?;
    let observations = profiles.iter().map(|profile| profile.values()).zip(numbers(values));
    let fit = TaskParameter::fit(&Traits::five_factor(), observations, -1e6..=1e6).map_err(refusal)?;
    Ok(([&[fit.parameter.base()], fit.parameter.coefficients()].concat(), fit.standard_errors, fit.r_squared))
}

#[pyfunction]
pub fn prototypes() -> Vec<(&'static str, Vec<f64>)> {
    Prototype::ALL.iter().map(|prototype| (prototype.name(), prototype.profile().values().to_vec())).collect()
}

#[pyfunction]
pub fn population_of(profiles: &[u8], weights: &[u8], spread: f64) -> PyResult<String> {
    let weighted = convert::profiles(profiles)?.into_iter().zip(numbers(weights));
    json(&Population::from_weighted(weighted, spread).map_err(refusal)?)
}

#[pyfunction]
pub fn draw(population: &str, count: u32, seed: u64) -> PyResult<Vec<u8>> {
    let population: Population = serde_json::from_str(population).map_err(refusal)?;
    Ok(packed(
        (0..count).flat_map(|row| population.draw(&mut keyed_rng(seed, row.into(), 0)).values().to_vec()),
    ))
}
