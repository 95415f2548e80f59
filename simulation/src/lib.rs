//! A parallel, deterministic host for cognitive traffic.
