//! Finds the bodies that have come to touch.

use ca2rve::road_network::Network;

use super::Footprint;
use crate::AgentId;

const NOBODY: u32 = u32::MAX;

/// The broad phase is a hashed grid whose cells are twice as wide as the longest body, so that all who
/// can touch a body lie in the four cells nearest to it.
#[derive(Debug, Default)]
pub(crate) struct CollisionDetector {
    /// The pairs that touched after the last step, in order.
    touching: Vec<[AgentId; 2]>,
    /// The first footprint in each slot of the grid, and the one after each footprint.
    first: Vec<u32>,
    next: Vec<u32>,
    pairs: Vec<[AgentId; 2]>,
}

impl CollisionDetector {
    pub fn from_stored(touching: Vec<[AgentId; 2]>) -> Self {
        Self { touching, ..Self::default() }
    }

    pub fn stored(&self) -> &Vec<[AgentId; 2]> {
        &self.touching
    }

    /// All pairs that touched at the last look.
    pub fn touching(&self) -> &[[AgentId; 2]] {
        &self.touching
    }

    /// The pairs that touch now and did not before, in order.
    pub fn new_contacts(&mut self, prints: &[Footprint], map: &Network) -> Vec<[AgentId; 2]> {
        self.find_pairs(prints, map);
        let new =
            self.pairs.iter().copied().filter(|pair| self.touching.binary_search(pair).is_err()).collect();
        self.touching.clone_from(&self.pairs);
        new
    }

    fn find_pairs(&mut self, prints: &[Footprint], map: &Network) {
        let diagonal =
            2.0 * prints.iter().fold(1.0, |longest, print| print.half_diagonal_squared().max(longest)).sqrt();
        let slots = (4 * prints.len()).next_power_of_two();
        self.first.clear();
        self.first.resize(slots, NOBODY);
        self.next.clear();
        self.pairs.clear();
        let slot = |column: i64, row: i64| {
            (column as u64).wrapping_add((row as u64).wrapping_mul(0x9E37_79B9)) as usize & (slots - 1)
        };
        // The shift makes every coordinate positive, so that the cast rounds down.
        let half_cell = |coordinate: f64| i64::from(((coordinate + 1e9) / diagonal) as i32);
        for (index, print) in prints.iter().enumerate() {
            let (x, y) = (half_cell(print.centre.x), half_cell(print.centre.y));
            let (column, row) = ((x - 1) >> 1, (y - 1) >> 1);
            for slot in
                [slot(column, row), slot(column + 1, row), slot(column, row + 1), slot(column + 1, row + 1)]
            {
                let mut at = self.first[slot];
                while let Some(other) = prints.get(at as usize) {
                    let near = (other.centre - print.centre).xy().norm_squared() < diagonal * diagonal;
                    if near && print.strikes(other) && print.can_hit(other, map) {
                        self.pairs.push([print.id.min(other.id), print.id.max(other.id)]);
                    }
                    at = self.next[at as usize];
                }
            }
            self.next.push(std::mem::replace(&mut self.first[slot(x >> 1, y >> 1)], index as u32));
        }
        self.pairs.sort_unstable();
        self.pairs.dedup();
    }
}
