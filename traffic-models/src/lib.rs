//! Car following, lane changing, gap acceptance and steering as pure functions.
