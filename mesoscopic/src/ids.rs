//! Names for edges, vehicles and kinds of vehicle.

use std::ops::{BitAnd, BitOr};

/// Stands for "no index" in the compact tables.
pub(crate) const NONE: u32 = u32::MAX;

/// A directed edge, numbered from 0 in the order of creation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct EdgeId(pub(crate) u32);

impl EdgeId {
    /// The edge with this number.
    #[inline]
    pub fn new(index: usize) -> Self {
        Self(u32::try_from(index).unwrap_or(NONE))
    }

    /// Its number.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One vehicle, for as long as it stays in the queues. Afterwards the handle finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Handle {
    pub(crate) slot: u32,
    pub(crate) generation: u32,
}

/// A set of up to 16 kinds of vehicle. Combine them with `|`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Classes(u16);

impl Classes {
    /// Nobody.
    pub const NONE: Self = Self(0);
    /// Passenger cars.
    pub const CAR: Self = Self(1);
    /// Trucks.
    pub const TRUCK: Self = Self(2);
    /// Buses.
    pub const BUS: Self = Self(4);
    /// Bicycles.
    pub const BICYCLE: Self = Self(8);
    /// Everybody.
    pub const ALL: Self = Self(u16::MAX);

    /// A set with one bit for each kind. The named kinds take the lowest four.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The inverse of [`from_bits`](Self::from_bits).
    pub const fn bits(self) -> u16 {
        self.0
    }

    /// Whether the two sets share a kind.
    #[inline]
    pub fn admits(self, users: Self) -> bool {
        self.0 & users.0 != 0
    }
}

impl BitOr for Classes {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Classes {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
