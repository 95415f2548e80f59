//! A semantic road map: lanes, junctions, conflicts, routes and import.
