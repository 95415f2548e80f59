//! Arrays, records and errors.

use std::fmt::Display;

use ca2rve::personality::Profile;
use ca2rve_simulation::SimulationError;
use ca2rve_simulation::host::{Axes, Space};
use pyo3::exceptions::{PyLookupError, PyValueError};
use pyo3::prelude::*;

pub fn refusal(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn failure(error: SimulationError) -> PyErr {
    match error {
        SimulationError::UnknownAgent(_) => PyLookupError::new_err(error.to_string()),
        _ => refusal(error),
    }
}

pub fn json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(refusal)
}

pub fn numbers(bytes: &[u8]) -> Vec<f64> {
    bytes.as_chunks().0.iter().copied().map(f64::from_ne_bytes).collect()
}

/// Python gets it as `bytes`.
pub fn packed(numbers: impl IntoIterator<Item = f64>) -> Vec<u8> {
    numbers.into_iter().flat_map(f64::to_ne_bytes).collect()
}

pub fn profiles(bytes: &[u8]) -> PyResult<Vec<Profile>> {
    let numbers = numbers(bytes);
    let rows = numbers.as_chunks().0.iter().enumerate();
    rows.map(|(row, &values)| Profile::five_factor(values).map_err(|cause| in_row(row, cause))).collect()
}

pub fn in_row(row: usize, cause: impl Display) -> PyErr {
    refusal(format_args!("row {row}: {cause}"))
}

pub fn space(axes: &str, origin: [f64; 3]) -> PyResult<Space> {
    let axes: Axes =
        serde_json::from_value(axes.into()).map_err(|cause| refusal(format_args!("axes: {cause}")))?;
    Space::from(axes).with_origin(origin).map_err(refusal)
}
