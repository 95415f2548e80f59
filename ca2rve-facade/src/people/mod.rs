//! Minds for people on foot.
