//! Standard tasks and calibration. Tables cross as JSON.

use ca2rve::personality::Mapping;
use ca2rve::road_network::Network;
use ca2rve_laboratory::{Calibration, Drive, Laboratory, LaboratoryError, Task};
use ca2rve_simulation::Simulation;
use pyo3::prelude::*;

use crate::convert::{json, numbers, refusal};
use crate::{law, options};

/// Keeps what a law has raised as it is.
struct Failure(PyErr);

impl From<LaboratoryError> for Failure {
    fn from(error: LaboratoryError) -> Self {
        Self(refusal(error))
    }
}

#[pyfunction]
pub fn task_measures() -> Vec<(&'static str, Vec<&'static str>)> {
    Task::ALL.iter().map(|it| (it.name(), it.measures().into())).collect()
}

/// The table, and the warnings.
#[pyfunction]
pub fn tasks(
    py: Python<'_>,
    options: &str,
    objects: &str,
    names: Vec<String>,
    emotions: Vec<(String, f64)>,
    law: Option<Py<PyAny>>,
) -> PyResult<(String, Vec<String>)> {
    let options = options::read(options, objects, false)?;
    let drivers = options.set_drivers(Simulation::builder(Network::grid(2, 100.0).map_err(refusal)?));
    let tasks = names.iter().map(|name| name.parse()).collect::<Result<Vec<Task>, _>>().map_err(refusal)?;
    let mut laboratory = Laboratory::of(drivers.map_err(refusal)?).map_err(refusal)?.with_tasks(&tasks);
    for (name, intensity) in emotions {
        laboratory = laboratory.with_emotion(&name, intensity).map_err(refusal)?;
    }
    let people = options.enrolled.unwrap_or_default();
    let results = py.detach(|| match &law {
        Some(law) => laboratory.run_with_law(&people, |cases| law::ask(law, cases).map_err(Failure)),
        None => Ok(laboratory.run(&people)?),
    });
    Ok((json(&results.map_err(|it| it.0)?.table())?, laboratory.warnings()))
}

/// The share that is held out, the mapping, and the speed limit.
type Fitting = (f64, String, Option<f64>);

fn fit(py: Python<'_>, drives: &[(String, Drive)], (held_out, mapping, limit): Fitting) -> PyResult<String> {
    let mapping = Mapping::from_toml(&mapping).map_err(refusal)?;
    json(&py.detach(|| Calibration::of_all(drives, held_out, &mapping, limit)).map_err(refusal)?)
}

/// Each pair has a name, the labels of its rows, and their numbers.
#[pyfunction]
pub fn calibrate(
    py: Python<'_>,
    pairs: Vec<(String, Vec<String>, Vec<u8>)>,
    fitting: Fitting,
) -> PyResult<String> {
    let drive = |(name, labels, rows): (String, Vec<String>, Vec<u8>)| {
        let place = if name.is_empty() { String::new() } else { format!("pair {name:?}: ") };
        let drive = Drive::labelled(labels.into_iter().zip(numbers(&rows).as_chunks().0.iter().copied()));
        Ok((name, drive.map_err(|cause| refusal(format_args!("{place}{cause}")))?))
    };
    fit(py, &pairs.into_iter().map(drive).collect::<PyResult<Vec<_>>>()?, fitting)
}

#[pyfunction]
pub fn calibrate_file(py: Python<'_>, text: &[u8], fitting: Fitting) -> PyResult<String> {
    fit(py, &Drive::from_csv(text).map_err(refusal)?, fitting)
}
