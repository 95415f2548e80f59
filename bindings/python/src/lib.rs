//! The native half of the Python package. Arrays cross as the bytes of f64s, and records as JSON;
//! the modules in `python/ca2rve` give them their shapes.

mod convert;
mod emotion;
mod engine;
mod individual;
mod laboratory;
mod law;
mod options;
mod personality;
mod poses;
mod simulation;
mod study;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::{
        emotion::{Dimensional, Occ, driver_emotions, occ_model, tidy_affect},
        engine::{
            actuations, animations, answer_rays, report_bodies, report_contact, set_chassis, set_indicator,
            sight_rays, use_ray_casts,
        },
        individual::Individual,
        laboratory::{calibrate, calibrate_file, task_measures, tasks},
        personality::{
            draw, driver_mapping, evaluate, fit, mapping_of, population_of, prototypes, tidy_mapping,
        },
        simulation::Simulation,
        study::Study,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
