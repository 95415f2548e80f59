//! Saved state is refused unless the calls of this crate could have led to it.

/// Implements `Deserialize` as the derive would, and then refuses what `check` does. The fields must be
/// in the order of the type's own, which is the order in which they are written.
macro_rules! deserialize_checked {
    (
        $name:ident $(<$generic:ident>)? as $label:literal { $($field:ident: $kind:ty),+ $(,)? },
        |$it:ident| $check:expr
    ) => {
        #[cfg(feature = "serde")]
        impl<'de $(, $generic: serde::Deserialize<'de>)?> serde::Deserialize<'de> for $name $(<$generic>)? {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                #[serde(rename = $label)]
                struct Unchecked $(<$generic>)? {
                    $($field: $kind),+
                }

                let Unchecked { $($field),+ } = Unchecked::deserialize(deserializer)?;
                let unchecked = Self { $($field),+ };
                let check = |$it: &Self| -> crate::Result<_> { $check };
                check(&unchecked).map(drop).map_err(serde::de::Error::custom)?;
                Ok(unchecked)
            }
        }
    };
}

pub(crate) use deserialize_checked;

/// A sum of seconds or priorities. The bound is far above any, and leaves room to go on adding.
#[cfg(feature = "serde")]
pub(crate) fn total(name: &'static str, value: f64) -> crate::Result<f64> {
    crate::error::within(name, value, 0.0..=1e30)
}

/// A time that may be imagined or awaited, and so may lie beyond the last that a caller can give.
#[cfg(feature = "serde")]
pub(crate) fn foreseen(time: f64) -> crate::Result<f64> {
    crate::error::within("the time", time, -1e12..=2e12)
}

/// The same, or the `f64::MIN` that stands for never.
#[cfg(feature = "serde")]
pub(crate) fn foreseen_or_never(time: f64) -> crate::Result<f64> {
    if time == f64::MIN { Ok(time) } else { foreseen(time) }
}

#[cfg(feature = "serde")]
pub(crate) fn require(holds: bool, otherwise: &str) -> crate::Result<()> {
    if holds { Ok(()) } else { Err(crate::Error::Invalid(otherwise.into())) }
}
