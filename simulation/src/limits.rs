//! How many agents a run may begin with, and how large its files may be.

use crate::SimulationError;

/// Vehicles with a body take about 5 KB each, and queued ones about 0.3 KB.
const MOST_EMBODIED: usize = 500_000;
const MOST_QUEUED: usize = 5_000_000;

pub(crate) fn check_fleet(vehicles: usize, is_queued: bool) -> Result<(), SimulationError> {
    if vehicles <= if is_queued { MOST_QUEUED } else { MOST_EMBODIED } {
        return Ok(());
    }
    Err(SimulationError::Setting(format!(
        "{vehicles} vehicles are over the limit of {MOST_EMBODIED} with bodies, or {MOST_QUEUED} at the mesoscopic level"
    )))
}

/// Keeps a grid without lanes, and the saving of it, within 4 GB.
pub(crate) fn check_queued_grid(size: usize, vehicles: usize) -> Result<(), SimulationError> {
    const WIDEST: usize = 2000;

    check_fleet(vehicles, true)?;
    // One that is too wide gets its own refusal.
    if size > WIDEST || size * size + vehicles <= MOST_QUEUED {
        return Ok(());
    }
    Err(SimulationError::Setting(format!(
        "{} junctions and {vehicles} vehicles are over the limit of {MOST_QUEUED} together",
        size * size
    )))
}

#[cfg(feature = "scenario")]
pub(crate) mod files {
    use std::io::{Error, Read, Result};

    use ca2rve_files::File;

    const TEXT_MIB: u64 = 64;
    const SNAPSHOT_MIB: u64 = 2048;

    fn read(file: File, mebibytes: u64) -> Result<Vec<u8>> {
        let (most, mut bytes) = (mebibytes << 20, Vec::new());
        // A pipe or a device has no length to ask for.
        if file.size() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
            return Err(Error::other(format!("it is over the limit of {mebibytes} MiB")));
        }
        Ok(bytes)
    }

    pub fn read_snapshot(file: File) -> Result<Vec<u8>> {
        read(file, SNAPSHOT_MIB)
    }

    pub fn read_toml(file: File) -> Result<String> {
        let bytes = read(file, TEXT_MIB)?;
        let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(&bytes);
        if is_damaged {
            let line =
                text.split(char::REPLACEMENT_CHARACTER).take(1).flat_map(|sound| sound.split('\n')).count();
            return Err(Error::other(format!(
                "line {line} is not {}; save the file as UTF-8",
                encoding.name()
            )));
        }
        Ok(text.into_owned())
    }
}
