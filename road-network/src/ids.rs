//! Typed indices into a network.

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $name(pub(crate) u32);

        impl $name {
            /// The position among its kind, counted from 0 in the order of creation.
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }

            pub(crate) fn at(index: usize) -> Self {
                Self(index as u32)
            }
        }
    };
}

id!(
    /// A lane or a connector.
    SegmentId
);
id!(
    /// A group of lanes side by side, all running one way.
    RoadId
);
id!(
    /// A junction.
    JunctionId
);
id!(
    /// The program of a set of traffic lights.
    PlanId
);
