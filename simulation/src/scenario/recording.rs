//! The CSV file of a playback.

use std::path::Path;

use ca2rve_personality::Record;

use super::reader::Reader;
use crate::{Playback, SimulationError};

const COLUMNS: [&str; 5] = ["time", "x", "y", "heading", "speed"];

fn poses(source: impl std::io::Read) -> Result<Vec<[f64; 5]>, Box<dyn std::error::Error>> {
    let mut poses = Vec::<[f64; 5]>::new();
    Record::each(source, [&COLUMNS, &[]], |record| {
        let mut pose = [0.0; 5];
        // The pose is checked as each number joins it, so that a fault names its own column.
        for cell in 0..COLUMNS.len() {
            pose[cell] = record.number(cell)?;
            Playback::check_pose(pose, poses.last())
                .map_err(|cause| record.fault(cell, &cause.to_string()))?;
        }
        poses.push(pose);
        Ok(())
    })?;
    if poses.len() < 2 { Err("it needs two poses or more".into()) } else { Ok(poses) }
}

impl Playback {
    /// Reads the poses from the file that it names, if any, relative to `folder`.
    pub(crate) fn load(&mut self, folder: &Path, reader: &mut Reader) -> Result<(), SimulationError> {
        let Some(file) = &self.file else { return Ok(()) };
        let fault =
            |cause: &dyn std::fmt::Display| SimulationError::Command(format!("{}: {cause}", file.display()));
        if !self.poses.is_empty() {
            return Err(fault(&"a playback has either a file or poses"));
        }
        let source = reader.open(&folder.join(file)).map_err(|error| fault(&error))?;
        (self.poses, self.file) = (poses(source).map_err(|error| fault(&error))?, None);
        Ok(())
    }
}
