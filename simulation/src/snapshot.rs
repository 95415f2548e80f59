//! Snapshots: a header, a checksum, and the whole simulation in postcard's encoding.

use ca2rve::road::Lights;
use ca2rve::road_network::Network;

use crate::builder::Settings;
use crate::simulation::State;
use crate::{Simulation, SimulationError};

const MAGIC: &[u8; 8] = b"CA2RVE\x1a\n";
const VERSION: u32 = 1;

impl Simulation {
    /// Everything needed to go on from here bit for bit, the map included.
    ///
    /// # Errors
    /// None in practice: the result is that of the encoder.
    pub fn snapshot(&self) -> Result<Vec<u8>, SimulationError> {
        let contents = (self.map(), &self.shared.settings, &self.state, self.lights());
        let body =
            postcard::to_stdvec(&contents).map_err(|error| SimulationError::Snapshot(error.to_string()))?;
        Ok([MAGIC.as_slice(), &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat())
    }

    /// The simulation of a [`snapshot`](Self::snapshot), on this many threads (0 is one per core).
    ///
    /// # Errors
    /// If the bytes are not a snapshot, were cut or altered, or come from a later version.
    pub fn restore(bytes: &[u8], threads: usize) -> Result<Self, SimulationError> {
        let refuse = |cause: &str| SimulationError::Snapshot(cause.into());
        let rest = bytes.strip_prefix(MAGIC).ok_or_else(|| refuse("it does not begin as a snapshot does"))?;
        let (version, rest) = rest.split_first_chunk().ok_or_else(|| refuse("it is cut short"))?;
        let (checksum, body) = rest.split_first_chunk().ok_or_else(|| refuse("it is cut short"))?;
        let version = u32::from_le_bytes(*version);
        if version != VERSION {
            return Err(refuse(&format!(
                "it has format version {version}, and this program reads {VERSION}"
            )));
        }
        if u32::from_le_bytes(*checksum) != crc32fast::hash(body) {
            return Err(refuse("its checksum does not match, so it was cut or altered"));
        }
        let (map, settings, state, lights): (Network, Settings, State, Lights) =
            postcard::from_bytes(body).map_err(|error| refuse(&error.to_string()))?;
        let mut simulation = Self::assemble(settings.share(map.into(), threads)?, state, Some(lights));
        simulation.freeze();
        Ok(simulation)
    }

    /// A hash of every bit of changing state. Equal runs have equal hashes.
    pub fn state_hash(&self) -> u64 {
        let hashed =
            postcard::serialize_with_flavor(&(&self.state, self.lights()), Fnv(0xCBF2_9CE4_8422_2325));
        hashed.unwrap_or_default()
    }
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
