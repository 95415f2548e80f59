//! The version that every stored format begins with.

/// Is written as the number `N`, and refuses to be read from any other.
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
#[serde(into = "u32", try_from = "u32")]
pub(crate) struct Version<const N: u32>;

impl<const N: u32> From<Version<N>> for u32 {
    fn from(_: Version<N>) -> Self {
        N
    }
}

impl<const N: u32> TryFrom<u32> for Version<N> {
    type Error = String;

    fn try_from(found: u32) -> Result<Self, String> {
        if found == N { Ok(Self) } else { Err(format!("the format's version is {found}, but must be {N}")) }
    }
}
