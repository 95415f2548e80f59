//! Finds the bodies that have come to touch.

use ca2rve::road_network::Network;
use rayon::prelude::*;

use super::Footprint;
use crate::AgentId;

const NOBODY: u32 = u32::MAX;
/// Fewer footprints are not worth handing to another thread.
const SHARE: usize = 512;

#[derive(Debug, Default)]
pub(crate) struct CollisionDetector {
    /// The pairs that touched after the last step, in order.
    touching: Vec<[AgentId; 2]>,
    grid: Grid,
    slots: Vec<usize>,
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
    pub fn new_contacts(&mut self, prints: &[Footprint], map: &Network, parallel: bool) -> Vec<[AgentId; 2]> {
        self.find_pairs(prints, map, parallel && prints.len() > 2 * SHARE);
        let new =
            self.pairs.iter().copied().filter(|pair| self.touching.binary_search(pair).is_err()).collect();
        self.touching.clone_from(&self.pairs);
        new
    }

    fn find_pairs(&mut self, prints: &[Footprint], map: &Network, parallel: bool) {
        let longest = if parallel {
            prints
                .par_iter()
                .with_min_len(SHARE)
                .map(Footprint::half_diagonal_squared)
                .reduce(|| 1.0, f64::max)
        } else {
            prints.iter().map(Footprint::half_diagonal_squared).fold(1.0, f64::max)
        };
        let (grid, pairs) = (&mut self.grid, &mut self.pairs);
        grid.clear(prints.len(), 2.0 * longest.sqrt());
        pairs.clear();
        if parallel {
            let slots = prints.par_iter().with_min_len(SHARE).map(|print| grid.slot_of(print));
            slots.collect_into_vec(&mut self.slots);
            self.slots.iter().for_each(|&slot| grid.add(slot));
            pairs.par_extend((0..prints.len()).into_par_iter().with_min_len(SHARE).flat_map_iter(|index| {
                let mut found = Vec::new();
                grid.find_earlier(prints, index, map, &mut found);
                found
            }));
        } else {
            for (index, print) in prints.iter().enumerate() {
                grid.find_earlier(prints, index, map, pairs);
                grid.add(grid.slot_of(print));
            }
        }
        pairs.sort_unstable();
        pairs.dedup();
    }
}

/// The broad phase: a hashed grid whose cells are twice as wide as the longest body, so that all who
/// can touch a body lie in the four cells nearest to it.
#[derive(Debug, Default)]
struct Grid {
    /// That of the longest body.
    diagonal: f64,
    half_cells_per_metre: f64,
    /// The first footprint in each slot, and the one after each footprint.
    first: Vec<u32>,
    next: Vec<u32>,
}

impl Grid {
    fn clear(&mut self, bodies: usize, diagonal: f64) {
        (self.diagonal, self.half_cells_per_metre) = (diagonal, 1.0 / diagonal);
        self.first.clear();
        self.first.resize((4 * bodies).next_power_of_two(), NOBODY);
        self.next.clear();
    }

    #[inline]
    fn slot(&self, column: i64, row: i64) -> usize {
        (column as u64).wrapping_add((row as u64).wrapping_mul(0x9E37_79B9)) as usize & (self.first.len() - 1)
    }

    #[inline]
    fn half_cell(&self, print: &Footprint) -> [i64; 2] {
        // The shift makes every coordinate positive, so that the cast rounds down.
        [print.centre.x, print.centre.y].map(|it| i64::from(((it + 1e9) * self.half_cells_per_metre) as i32))
    }

    #[inline]
    fn slot_of(&self, print: &Footprint) -> usize {
        let [x, y] = self.half_cell(print);
        self.slot(x >> 1, y >> 1)
    }

    /// Puts the next footprint into `slot`.
    #[inline]
    fn add(&mut self, slot: usize) {
        self.next.push(std::mem::replace(&mut self.first[slot], self.next.len() as u32));
    }

    /// Lists the collisions of the footprint at `index` with those before it.
    #[inline]
    fn find_earlier(&self, prints: &[Footprint], index: usize, map: &Network, pairs: &mut Vec<[AgentId; 2]>) {
        let print = &prints[index];
        let [column, row] = self.half_cell(print).map(|half| (half - 1) >> 1);
        for (right, up) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let mut at = self.first[self.slot(column + right, row + up)] as usize;
            while let Some(other) = prints.get(at) {
                let is_near = at < index
                    && (other.centre - print.centre).xy().norm_squared() < self.diagonal * self.diagonal;
                if is_near && print.strikes(other) && print.can_hit(other, map) {
                    pairs.push([print.id.min(other.id), print.id.max(other.id)]);
                }
                at = self.next[at] as usize;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use ca2rve::road_network::{Point3, Vector2};
    use rand::RngExt;

    use super::*;

    #[test]
    fn one_thread_and_several_find_what_a_test_of_every_pair_does() {
        let (map, mut rng) = (Network::grid(2, 100.0).unwrap(), ca2rve::keyed_rng(1, 2, 3));
        let car = Footprint::car_on(map.segments().map(|it| it.0).next());
        let prints = Vec::from_iter((0..3 * SHARE as u64).map(|id| {
            let [x, y, heading] = [(); 3].map(|()| rng.random_range(-150.0..150.0));
            let axis = Vector2::new(libm::cos(heading), libm::sin(heading));
            let mut print = car;
            (print.centre, print.axis, print.id) = (Point3::new(x, y, 0.0), axis, AgentId(id));
            print
        }));
        let all = prints.iter().flat_map(|a| prints.iter().map(move |b| (a, b)));
        let expected =
            Vec::from_iter(all.filter(|(a, b)| a.id < b.id && b.strikes(a)).map(|(a, b)| [a.id, b.id]));
        assert!(expected.len() > 100);
        for parallel in [false, true] {
            assert_eq!(CollisionDetector::default().new_contacts(&prints, &map, parallel), expected);
        }
    }
}
