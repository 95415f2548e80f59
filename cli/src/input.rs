//! What INPUT can be, and the warnings that come of it.

pub use ca2rve_simulation::host::Input;

/// Further warnings are counted, not printed.
const WARNINGS_SHOWN: usize = 40;

pub fn warn<W: std::fmt::Display>(warnings: &[W]) {
    for warning in warnings.iter().take(WARNINGS_SHOWN) {
        tell!("warning: {warning}");
    }
    if warnings.len() > WARNINGS_SHOWN {
        tell!("warning: and {} more; `ca2rve network` lists those of a map", warnings.len() - WARNINGS_SHOWN);
    }
}
