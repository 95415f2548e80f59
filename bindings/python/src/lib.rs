//! The native half of the Python package. Arrays cross as the bytes of f64s, and records as JSON;
//! the modules in `python/ca2rve` give them their shapes.

mod convert;
mod emotion;
mod individual;
mod personality;
mod poses;
mod simulation;
mod study;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        emotion::{Dimensional, Occ},
        individual::Individual,
        personality::{
            draw, driver_mapping, evaluate, fit, mapping_of, population_of, prototypes, tidy_mapping,
        },
        simulation::Simulation,
        study::Study,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
