//! Settings that are read from a file pass the same checks as those that are set in code.

/// Implements `Deserialize` as the derive would, and then refuses what `check` does. The fields must be
/// in the order of the type's own, which is the order in which they are written.
macro_rules! deserialize_checked {
    ($name:ident as $label:literal { $($field:ident: $kind:ty),+ $(,)? }, |$it:ident| $check:expr) => {
        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                #[derive(serde::Deserialize)]
                #[serde(rename = $label)]
                struct Unchecked {
                    $($field: $kind),+
                }

                let Unchecked { $($field),+ } = Unchecked::deserialize(deserializer)?;
                let unchecked = Self { $($field),+ };
                let check = |$it: &Self| -> Result<_, crate::ModelError> { $check };
                check(&unchecked).map(drop).map_err(serde::de::Error::custom)?;
                Ok(unchecked)
            }
        }
    };
}

pub(crate) use deserialize_checked;
