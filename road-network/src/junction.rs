//! The groups that segments belong to: roads and junctions.

use crate::SegmentId;

/// Left or right, as seen by a driver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
pub enum Side {
    /// The left.
    Left,
    /// The right.
    Right,
}

impl Side {
    /// The other side.
    #[must_use]
    pub fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    /// 1 for the left and -1 for the right, as angles and lateral offsets count.
    pub fn sign(self) -> f64 {
        match self {
            Self::Left => 1.0,
            Self::Right => -1.0,
        }
    }
}

/// Lanes side by side that run one way. A two-way street is two roads.
#[derive(Clone, Debug)]
pub struct Road {
    pub(crate) name: String,
    pub(crate) lanes: Vec<SegmentId>,
}

impl Road {
    /// The map's own name for the road.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The lanes, from the kerb toward the middle of the street.
    #[inline]
    pub fn lanes(&self) -> &[SegmentId] {
        &self.lanes
    }
}

/// A place where connectors join roads.
#[derive(Clone, Debug)]
pub struct Junction {
    pub(crate) name: String,
    pub(crate) connectors: Vec<SegmentId>,
}

impl Junction {
    /// The map's own name for the junction.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Every way across the junction.
    pub fn connectors(&self) -> &[SegmentId] {
        &self.connectors
    }

    /// The paths of Seele (2021, section 6.2): connectors grouped by the roads that they join.
    pub fn paths(&self, network: &crate::Network) -> Vec<Vec<SegmentId>> {
        let road = |lanes: &[SegmentId]| lanes.first().and_then(|&lane| network[lane].road());
        let mut paths = std::collections::BTreeMap::<_, Vec<_>>::new();
        for &id in &self.connectors {
            let Some(connector) = network.segment(id) else { continue };
            let ends = (road(connector.predecessors()), road(connector.successors()));
            paths.entry(ends).or_default().push(id);
        }
        paths.into_values().collect()
    }
}
