//! Scenarios are set up by `ca2rve_simulation::host::Options`.
