//! The ca2rve command line.
