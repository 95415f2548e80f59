//! Snapshots of the whole simulation.

mod soundness;

use ca2rve::road::Lights;
use ca2rve::road_network::Network;

use crate::builder::Settings;
use crate::envelope::{self, Envelope};
use crate::simulation::State;
use crate::{Simulation, SimulationError};

const ENVELOPE: Envelope = Envelope { magic: b"CA2RVE\x1a\n", version: 1, contents: "a snapshot" };

impl Simulation {
    /// Everything needed to go on from here bit for bit, the map included.
    ///
    /// # Errors
    /// None in practice: the result is that of the encoder.
    pub fn snapshot(&self) -> Result<Vec<u8>, SimulationError> {
        let contents = (self.map(), &self.shared.settings, &self.state, self.lights());
        ENVELOPE.seal(&contents).map_err(SimulationError::Snapshot)
    }

    /// The simulation of a [`snapshot`](Self::snapshot), on this many threads (0 is one per core).
    ///
    /// # Errors
    /// If the bytes are not a snapshot, were cut or altered, or come from a later version.
    pub fn restore(bytes: &[u8], threads: usize) -> Result<Self, SimulationError> {
        let (map, settings, state, lights): (Network, Settings, State, Lights) =
            ENVELOPE.open(bytes).map_err(SimulationError::Snapshot)?;
        soundness::check(&state, &map).map_err(SimulationError::Snapshot)?;
        let mut simulation = Self::assemble(settings.share(map.into(), threads)?, state, Some(lights));
        simulation.index_queues();
        simulation.freeze();
        Ok(simulation)
    }

    /// A hash of every bit of changing state. Equal runs have equal hashes.
    pub fn state_hash(&self) -> u64 {
        envelope::hash(&(&self.state, self.lights()))
    }
}

impl std::fmt::Debug for Simulation {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut simulation = formatter.debug_struct("Simulation");
        simulation.field("clock", &self.clock()).field("census", &self.census()).finish_non_exhaustive()
    }
}
