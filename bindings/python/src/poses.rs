//! Poses as the rows of a NumPy array. `POSE` in `simulation.py` describes the same layout.

use ca2rve::road_network::Side;
use ca2rve_simulation::host::Pose;
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

/// The id, seven numbers, two words of ten UTF-32 letters, and three bytes with their padding.
const ROW: usize = 8 + 7 * 8 + 2 * WORD + 8;
const WORD: usize = 40;

pub fn rows<'py>(py: Python<'py>, poses: &[Pose]) -> PyResult<Bound<'py, PyByteArray>> {
    PyByteArray::new_with(py, poses.len() * ROW, |bytes| {
        bytes.as_chunks_mut().0.iter_mut().zip(poses).for_each(|(row, pose)| write(row, pose));
        Ok(())
    })
}

fn write(row: &mut [u8; ROW], pose: &Pose) {
    let ([x, y, z], [length, width]) = (pose.position, pose.size);
    let numbers = [x, y, z, pose.yaw, pose.speed, length, width].map(f64::to_ne_bytes);
    row[..8].copy_from_slice(&pose.id.number().to_ne_bytes());
    row[8..64].copy_from_slice(numbers.as_flattened());
    let (words, flags) = row[64..].split_at_mut(2 * WORD);
    for (word, text) in words.chunks_exact_mut(WORD).zip([pose.kind.name(), pose.level.name()]) {
        for (letter, ascii) in word.as_chunks_mut().0.iter_mut().zip(text.bytes()) {
            *letter = u32::from(ascii).to_ne_bytes();
        }
    }
    let indicator = pose.indicator.map_or(0_i8, |side| if side == Side::Left { 1 } else { -1 });
    flags[..3].copy_from_slice(&[pose.is_player.into(), pose.is_braking.into(), indicator as u8]);
}
