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
    /// Motor vehicles, with the classes that a map [names for itself](crate::Network::access_of).
    pub const ANY_MOTOR: Self = Self(0x7FE7);
    /// Everybody who is not on foot, with those classes too.
    pub const ANY_VEHICLE: Self = Self(0xFFEF);

    /// One set for each class of motor vehicle that a map can name.
    #[cfg(feature = "sumo")]
    pub(crate) fn spare() -> impl Iterator<Item = Self> {
        (5..15).map(|bit| Self(1 << bit))
    }

    /// For a class that is as light as a bicycle.
    #[cfg(feature = "sumo")]
    pub(crate) const SPARE_LIGHT: Self = Self(1 << 15);

    /// One bit for each kind.
    #[doc(hidden)]
    pub const fn bits(self) -> u16 {
        self.0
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
