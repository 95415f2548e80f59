//! A few classes of size, so that a conflict zone depends on the two vehicles that meet in it.

use crate::{Dimensions, Network};

/// A body may be this much wider than its class, since sweeps keep as much clear on either side.
const WIDTH_SLACK: f64 = 0.1;

/// The largest size of each class beyond the design vehicle, and a short one. A long vehicle cuts corners that a
/// short one takes wide, so neither sweep contains the other.
const LARGER: [[Dimensions; 2]; SizeClass::COUNT - 1] = [
    [Dimensions::of(7.5, 2.4), Dimensions::of(5.0, 2.4)],
    [Dimensions::of(12.0, 2.5), Dimensions::of(7.5, 2.5)],
    [Dimensions::of(16.5, 2.55), Dimensions::of(12.0, 2.55)],
    [Dimensions::of(19.0, 2.55), Dimensions::of(16.5, 2.55)],
    [Dimensions::of(25.0, 2.3), Dimensions::of(19.0, 2.3)],
    [Dimensions::of(25.0, 2.6), Dimensions::of(19.0, 2.6)],
    [Dimensions::of(25.0, 3.5), Dimensions::of(5.0, 3.5)],
];

/// Vehicles that share their conflict zones. See [`Network::size_class`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SizeClass(u8);

impl SizeClass {
    /// All that is no larger than the map's design vehicle.
    pub const DESIGN: Self = Self(0);
    pub(crate) const COUNT: usize = 8;

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    pub(crate) fn below(class: Self) -> impl Iterator<Item = Self> {
        (0..class.0).map(Self)
    }

    /// The sizes whose sweeps stand for the class, largest first.
    pub(crate) fn swept(self, network: &Network) -> Vec<Dimensions> {
        match self.index().checked_sub(1) {
            Some(index) => LARGER[index].to_vec(),
            None if network.design_vehicle().length() > Dimensions::CAR.length() => {
                vec![network.design_vehicle(), Dimensions::CAR]
            }
            None => vec![network.design_vehicle()],
        }
    }
}

/// A set of [`SizeClass`]es. The default holds [`SizeClass::DESIGN`] alone, as every set does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[doc(hidden)]
pub struct SizeClasses(u8);

impl SizeClasses {
    /// Adds `class`.
    #[inline]
    pub fn insert(&mut self, class: SizeClass) {
        self.0 |= (1 << class.index()) & !1;
    }

    /// Adds all of `other`.
    #[inline]
    pub fn extend(&mut self, other: Self) {
        self.0 |= other.0;
    }

    #[inline]
    pub(crate) fn among(self, bits: u8) -> Self {
        Self(self.0 & bits)
    }

    /// Whether it holds any class beyond the design vehicle.
    #[inline]
    pub fn has_larger(self) -> bool {
        self.0 != 0
    }

    /// Smallest first.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = SizeClass> + Clone {
        let mut left = self.0 | 1;
        std::iter::from_fn(move || {
            let class = (left != 0).then(|| SizeClass(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(class)
        })
    }
}

impl Network {
    /// The smallest class that `size` fits in: the design vehicle's, or up to 7.5, 12, 16.5, 19 or 25 m. Of the last
    /// there are three: for trams of up to 2.4 m in width, for trucks, and for all loads that are over 2.7 m wide.
    #[inline]
    pub fn size_class(&self, size: Dimensions) -> SizeClass {
        let fits = |largest: Dimensions| {
            size.length() <= largest.length() && size.width() <= largest.width() + WIDTH_SLACK
        };
        if fits(self.design_vehicle()) {
            return SizeClass::DESIGN;
        }
        SizeClass(1 + LARGER.iter().position(|[largest, _]| fits(*largest)).unwrap_or(LARGER.len() - 1) as u8)
    }

    /// The largest vehicle of `class`.
    #[inline]
    pub fn largest_of(&self, class: SizeClass) -> Dimensions {
        class.index().checked_sub(1).map_or(self.design_vehicle(), |index| LARGER[index][0])
    }
}
