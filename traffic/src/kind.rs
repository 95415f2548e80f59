//! The kinds of vehicle, and what each is like.

use ca2rve_road_network::{Access, Dimensions, Segment};

/// The kinds of vehicle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum VehicleKind {
    /// A passenger car.
    Car,
    /// A rigid truck.
    Truck,
    /// A city bus.
    Bus,
    /// A bicycle.
    Bicycle,
    /// An ambulance with its siren on. Its driver is not bound by limits, lights or signs, and others make way.
    Emergency,
}

impl VehicleKind {
    /// The name in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Car => "car",
            Self::Truck => "truck",
            Self::Bus => "bus",
            Self::Bicycle => "bicycle",
            Self::Emergency => "emergency",
        }
    }

    /// The lanes that it may use.
    #[inline]
    pub fn access(self) -> Access {
        match self {
            Self::Car | Self::Emergency => Access::CAR,
            Self::Truck => Access::TRUCK,
            Self::Bus => Access::BUS,
            Self::Bicycle => Access::BICYCLE,
        }
    }

    /// Its usual size.
    pub fn dimensions(self) -> Dimensions {
        match self {
            Self::Car | Self::Emergency => Dimensions::CAR,
            Self::Truck => Dimensions::TRUCK,
            Self::Bus => Dimensions::BUS,
            Self::Bicycle => Dimensions::BICYCLE,
        }
    }

    /// The height up to which it blocks the view, and from which it is seen over others.
    #[inline]
    pub fn height(self) -> f64 {
        match self {
            Self::Car => 1.5,
            Self::Truck | Self::Bus => 3.2,
            Self::Bicycle => 1.75,
            Self::Emergency => 2.2,
        }
    }

    /// Whether it hides cars and adults.
    #[inline]
    pub(super) fn is_tall(self) -> bool {
        !matches!(self, Self::Car | Self::Bicycle)
    }

    /// How far to the kerb side of the lane's centre it keeps at most. That is still within the
    /// track of a car, for which the conflict zones are made.
    #[inline]
    #[doc(hidden)]
    pub fn kerb_offset(self) -> f64 {
        if self == Self::Bicycle { 0.55 } else { 0.0 }
    }

    /// How far toward the kerb it keeps from the line of `lane`, when nothing makes it move over.
    pub(crate) fn usual_kerbward(self, lane: &Segment, s: f64) -> f64 {
        /// What a cyclist keeps from the edge of the lane, in metres.
        const KERB_DISTANCE: f64 = 0.7;
        // The zones of a cycle path are made for a rider in its middle.
        let most = if lane.permissions().admits(Access::ANY_MOTOR) { self.kerb_offset() } else { 0.0 };
        (lane.line().width_at(s) / 2.0 - KERB_DISTANCE).clamp(0.0, most)
    }

    /// Top speed in m/s, and greatest acceleration in m/s².
    #[inline]
    pub(super) fn performance(self) -> (f64, f64) {
        match self {
            Self::Car | Self::Emergency => (55.0, 3.5),
            Self::Truck => (25.0, 1.3),
            Self::Bus => (25.0, 1.2),
            Self::Bicycle => (5.5, 1.0),
        }
    }
}
