//! The options of a simulation, with those that are no text of a user's.

use ca2rve::emotion::Affect;
use ca2rve::personality::{Mapping, Participant, Population};
use ca2rve_laboratory::ArrayLaw;
use ca2rve_simulation::host::{Options, from_text};
use pyo3::prelude::*;

use crate::convert::{failure, refusal};

/// Each as the text that this module has given Python for it.
#[derive(serde::Deserialize)]
struct Objects {
    mapping: Option<String>,
    population: Option<String>,
    participants: Option<Vec<Participant>>,
    affect: Option<String>,
}

pub fn read(options: &str, objects: &str, has_law: bool) -> PyResult<Options> {
    let mut options = from_text::<Options>(options).map_err(failure)?;
    let Objects { mapping, population, participants, affect } =
        serde_json::from_str(objects).map_err(refusal)?;
    options.parameters = mapping.as_deref().map(Mapping::from_toml).transpose().map_err(refusal)?;
    options.population =
        population.as_deref().map(serde_json::from_str::<Population>).transpose().map_err(refusal)?;
    options.affect = affect.as_deref().map(serde_json::from_str::<Affect>).transpose().map_err(refusal)?;
    options.enrolled = participants;
    if has_law {
        options.plugins = ArrayLaw::plugins();
    }
    Ok(options)
}
