//! Needs, goals, anticipation and fuzzy assessment for virtual people.
