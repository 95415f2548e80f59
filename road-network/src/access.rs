//! Who may use a lane.

use std::ops::{BitAnd, BitOr};

/// A set of kinds of road user. Combine them with `|`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Access(u16);

impl Access {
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
    /// People on foot.
    pub const PEDESTRIAN: Self = Self(16);
    /// Cars, trucks and buses.
    pub const MOTOR: Self = Self(7);
    /// Motor vehicles and bicycles.
    pub const VEHICLES: Self = Self(15);

    /// How many sets of the kinds there are.
    pub(crate) const SETS: usize = 32;

    pub(crate) fn number(self) -> usize {
        usize::from(self.0) % Self::SETS
    }

    /// Whether the two sets share a kind.
    #[inline]
    pub fn admits(self, users: Self) -> bool {
        self.0 & users.0 != 0
    }

    /// This set less the kinds in `users`.
    #[must_use]
    pub fn without(self, users: Self) -> Self {
        Self(self.0 & !users.0)
    }
}

impl BitOr for Access {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Access {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
