//! Running totals.

/// What has happened since the start. The totals are kept as it happens, and cost nothing to read.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Statistics {
    /// Moves from one edge to the next, within the queues.
    pub moves: u64,
    /// Vehicles that left the graph at the end of an edge.
    pub arrived: u64,
    /// Vehicles that the host accepted on its own edges.
    pub handed_over: u64,
    /// Times that the host named an edge to which no turn leads.
    pub misrouted: u64,
    /// Times that a ring of full edges moved up by one vehicle.
    pub gridlocks_eased: u64,
    /// Metres driven, counted as a vehicle leaves an edge or is taken off it.
    /// [`Traffic::metres_driven`](crate::Traffic::metres_driven) adds those still under way.
    pub metres: f64,
    /// The longest that a vehicle has stood at the front of an edge, in seconds. A wait for room
    /// that still lasts is counted up to the vehicle's last check for gridlock.
    pub longest_standstill: f64,
}
