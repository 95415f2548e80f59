//! The form of saved files: a header, a checksum, and the contents in postcard's encoding.

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) struct Envelope {
    pub magic: &'static [u8; 8],
    pub version: u32,
    /// What the contents are called in a message.
    pub contents: &'static str,
}

impl Envelope {
    pub fn seal(&self, contents: &impl Serialize) -> Result<Vec<u8>, String> {
        let header = [self.magic.as_slice(), &self.version.to_le_bytes(), &[0; 4]].concat();
        let start = header.len();
        let mut bytes = postcard::to_extend(contents, header).map_err(|error| error.to_string())?;
        let checksum = crc32fast::hash(&bytes[start..]);
        bytes[start - 4..start].copy_from_slice(&checksum.to_le_bytes());
        Ok(bytes)
    }

    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, String> {
        let foreign = || format!("it does not begin as {} should", self.contents);
        let rest = bytes.strip_prefix(self.magic).ok_or_else(foreign)?;
        let (version, rest) = rest.split_first_chunk().ok_or("it is cut short")?;
        let (checksum, body) = rest.split_first_chunk().ok_or("it is cut short")?;
        let version = u32::from_le_bytes(*version);
        if version != self.version {
            return Err(format!("it has format version {version}, and this program reads {}", self.version));
        }
        if u32::from_le_bytes(*checksum) != crc32fast::hash(body) {
            return Err("its checksum does not match, so it was cut or altered".into());
        }
        postcard::from_bytes(body).map_err(|error| error.to_string())
    }
}

pub(crate) fn hash(contents: &impl Serialize) -> u64 {
    postcard::serialize_with_flavor(contents, Fnv(0xCBF2_9CE4_8422_2325)).unwrap_or_default()
}

/// FNV-1a over the encoded bytes, which are never held in memory.
struct Fnv(u64);

impl postcard::ser_flavors::Flavor for Fnv {
    type Output = u64;

    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        Ok(())
    }

    fn finalize(self) -> postcard::Result<u64> {
        Ok(self.0)
    }
}
