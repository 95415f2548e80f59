//! A following law in Python. `CASE` in `_drivers.py` describes the rows that it gets.

use ca2rve_laboratory::Case;
use pyo3::prelude::*;

use crate::convert::{numbers, packed};

pub fn ask(law: &Py<PyAny>, cases: &[Case]) -> PyResult<Vec<f64>> {
    let row = |it: &Case| {
        let motion = [it.speed, it.desired_speed, it.gap, it.leader_speed, it.leader_acceleration];
        motion.into_iter().chain([it.headway, it.acceleration]).chain(it.traits)
    };
    let rows = packed(cases.iter().flat_map(row));
    Python::attach(|py| Ok(numbers(law.call1(py, (rows,))?.extract::<&[u8]>(py)?)))
}
