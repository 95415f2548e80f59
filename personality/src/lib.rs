//! Personality profiles, studies and task parameters for virtual agents.
