//! Why an agent does what it does.
