//! Saves state so that later releases can open it.
//!
//! The encoding names its fields, so a type can gain one that has a default. It keeps every bit of a
//! float, nested `Option`s and keys of any type. A field or variant that the reader does not know is
//! an error, and is never skipped.
//!
//! ```
//! use serde::{Deserialize, Serialize};
//!
//! #[derive(Serialize, Deserialize)]
//! struct Earlier {
//!     gap: f64,
//! }
//!
//! #[derive(Serialize, Deserialize)]
//! struct Later {
//!     #[serde(default)]
//!     honks: u32,
//!     gap: f64,
//! }
//!
//! let later: Later = ca2rve_stored::from_bytes(&ca2rve_stored::to_bytes(&Earlier { gap: 0.6 })?)?;
//! assert_eq!((later.honks, later.gap), (0, 0.6));
//!
//! let refusal = ca2rve_stored::from_bytes::<Earlier>(&ca2rve_stored::to_bytes(&later)?).err();
//! assert_eq!(refusal.unwrap().to_string(), "this release does not know the field, in `honks`");
//! # Ok::<(), ca2rve_stored::Error>(())
//! ```

#[doc(hidden)]
pub mod derived;
mod encoding;
mod error;
mod upgrade;
#[doc(hidden)]
pub mod v1;

/// Derives `Serialize` and `Deserialize` for one of this project's public structs whose private fields
/// may change. It takes serde's attributes.
///
/// In any other format the value is the bytes of [`to_bytes`], so it has names and a version even in
/// postcard. `#[stored(v1)]` says that the type was there in version 1, whose values then open too.
#[doc(hidden)]
pub use ca2rve_stored_derive::Stored;
pub use error::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::encoding::{Item, Reader, Writer};
use crate::upgrade::{STEPS, Step, Value};

/// The version that this release writes. It reads every earlier one.
pub const VERSION: u32 = STEPS.len() as u32 + 1;

/// The value with the names of its fields, after the [`VERSION`].
///
/// # Errors
/// If the value's own `Serialize` fails.
pub fn to_bytes(value: &(impl Serialize + ?Sized)) -> Result<Vec<u8>, Error> {
    let mut writer = Writer::default();
    writer.unsigned(VERSION.into());
    value.serialize(&mut writer)?;
    Ok(writer.bytes)
}

/// The value that [`to_bytes`] wrote, in this release or an earlier one.
///
/// # Errors
/// If the bytes are damaged, have a later version, or hold a field or variant that `T` lacks.
pub fn from_bytes<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    decode(&up_to_date(bytes, STEPS)?)
}

/// FNV-1a over the value without its names, which is never held in memory. Within one release, equal values
/// have equal hashes.
///
/// # Errors
/// If the value's own `Serialize` fails.
pub fn hash(value: &(impl Serialize + ?Sized)) -> Result<u64, Error> {
    let mut hash = 0xCBF2_9CE4_8422_2325;
    let mut drain = |bytes: &[u8]| {
        hash = bytes.iter().fold(hash, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3));
    };
    let mut writer = Writer::default();
    writer.drain = Some(&mut drain);
    value.serialize(&mut writer)?;
    writer.flush();
    Ok(hash)
}

/// Checks every index anywhere in the value. Each of `counts` is the name of a newtype round a `u32`, and the
/// number of things that there are to name.
///
/// # Errors
/// With the field of the first index that is out of range.
#[doc(hidden)]
pub fn check_indices(value: &(impl Serialize + ?Sized), counts: &[(&str, usize)]) -> Result<(), Error> {
    let mut discard = |_: &[u8]| ();
    let mut writer = Writer::default();
    writer.drain = Some(&mut discard);
    writer.counts = counts;
    value.serialize(&mut writer)
}

/// What follows the version, after those of the `steps` that it has not yet had.
fn up_to_date<'a>(bytes: &'a [u8], steps: &[Step]) -> Result<std::borrow::Cow<'a, [u8]>, Error> {
    let mut reader = Reader::new(bytes);
    let Item::Unsigned(version @ 2..) = reader.item()? else {
        return Err(Error::new("it does not begin with a version"));
    };
    match usize::try_from(version - 1).ok().and_then(|done| steps.get(done..)) {
        Some([]) => Ok(reader.rest().into()),
        Some(steps) => Ok(Value::parse(reader.rest())?.upgrade(steps)?.into()),
        None => Err(Error::new(format!(
            "it has format version {version}, and this release reads up to {VERSION}"
        ))),
    }
}

fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Error> {
    let mut reader = Reader::new(bytes);
    let value = T::deserialize(&mut reader)?;
    reader.finish().map(|()| value)
}
