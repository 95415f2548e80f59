//! Mappings, which cross as TOML, and populations, which cross as JSON.

use ca2rve::driver::Driving;
use ca2rve::keyed_rng;
use ca2rve::personality::{Mapping, Participant, Population, Prototype, Regression, Traits};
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

/// The fit as JSON, in which lists begin with the base.
#[pyfunction]
pub fn fit(profiles: &[u8], values: &[u8], traits: Vec<String>, level: f64) -> PyResult<String> {
    let (profiles, regression) =
        (numbers(profiles), Regression::new(&Traits::five_factor()).skipping_missing());
    let observations = profiles.chunks(5).zip(numbers(values));
    let fit = regression.of_traits(&traits).and_then(|it| it.fit(observations)).map_err(refusal)?;
    json(&serde_json::json!({
        "estimates": ([&[fit.parameter.base()], fit.parameter.coefficients()].concat()),
        "errors": ([&[fit.base_error], &*fit.standard_errors].concat()),
        "critical_value": fit.critical_value(level).map_err(refusal)?,
        "range": [fit.parameter.range().start(), fit.parameter.range().end()],
        "r_squared": fit.r_squared,
        "n": fit.count,
        "residual_spread": fit.residual_deviation,
        "held_out": [fit.held_out_error, fit.held_out_r_squared],
    }))
}

#[pyfunction]
pub fn prototypes() -> Vec<(&'static str, Vec<f64>)> {
    Prototype::ALL.iter().map(|prototype| (prototype.name(), prototype.profile().values().to_vec())).collect()
}

#[pyfunction]
pub fn population_of(
    profiles: &[u8],
    weights: &[u8],
    spread: f64,
    ids: Option<Vec<String>>,
) -> PyResult<String> {
    let (profiles, weights) = (convert::profiles(profiles)?, numbers(weights));
    let population = match ids {
        None => Population::from_weighted(profiles.into_iter().zip(weights), spread),
        Some(ids) => {
            let people = ids.iter().zip(profiles).map(|(id, profile)| Participant::new(id, profile));
            let people = people.collect::<Result<Vec<_>, _>>().map_err(refusal)?;
            Population::from_weighted_participants(people.into_iter().zip(weights), spread)
        }
    };
    json(&population.map_err(refusal)?)
}

/// The profiles, and the id of the participant behind each.
#[pyfunction]
pub fn draw(population: &str, count: u32, seed: u64) -> PyResult<(Vec<u8>, Vec<String>)> {
    let population: Population = serde_json::from_str(population).map_err(refusal)?;
    let drawn: Vec<_> =
        (0..count).map(|row| population.draw_with_origin(&mut keyed_rng(seed, row.into(), 0))).collect();
    let ids =
        drawn.iter().filter_map(|(_, origin)| Some(population.participants().get((*origin)?)?.id().into()));
    Ok((packed(drawn.iter().flat_map(|(profile, _)| profile.values().iter().copied())), ids.collect()))
}
