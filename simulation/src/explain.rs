//! Why an agent of the simulation does what it does.
