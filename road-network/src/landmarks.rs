//! Lower bounds on travel time, from the times to and from a few far lanes (Goldberg and Harrelson 2005).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::{Access, Network, RoadId, SegmentId};

const COUNT: usize = 8;
/// Keeps a bound below the true time in spite of rounding.
const CAUTION: f32 = 0.9999;

/// For each landmark the seconds to it, and then the negated seconds from it.
type Times = [f32; 2 * COUNT];

#[derive(Clone, Debug)]
pub(crate) struct Landmarks {
    /// Each segment's place in `times`. Connectors have none.
    places: Vec<u32>,
    times: Vec<Times>,
}

/// The moves between lanes, sorted by where they begin.
struct Moves {
    moves: Vec<(u32, u32, f32)>,
    starts: Vec<usize>,
}

impl Moves {
    fn new(mut moves: Vec<(u32, u32, f32)>, lanes: usize) -> Self {
        moves.sort_by_key(|&(from, ..)| from);
        let starts =
            (0..=lanes as u32).map(|lane| moves.partition_point(|&(from, ..)| from < lane)).collect();
        Self { moves, starts }
    }

    /// Dijkstra's search.
    fn seconds_from(&self, origin: usize) -> Vec<f32> {
        let mut seconds = vec![f32::INFINITY; self.starts.len() - 1];
        // Floats that are not negative sort as their bits do.
        let mut open = BinaryHeap::from([Reverse((0, origin))]);
        seconds[origin] = 0.0;
        while let Some(Reverse((bits, lane))) = open.pop() {
            let so_far = f32::from_bits(bits);
            let onward = &self.moves[self.starts[lane]..self.starts[lane + 1]];
            for &(_, next, cost) in if so_far > seconds[lane] { &[] } else { onward } {
                if so_far + cost < seconds[next as usize] {
                    seconds[next as usize] = so_far + cost;
                    open.push(Reverse(((so_far + cost).to_bits(), next as usize)));
                }
            }
        }
        seconds
    }
}

impl Landmarks {
    /// The times are those of somebody who may use everything, so they bound everybody's.
    pub fn new(network: &Network) -> Self {
        let lanes: Vec<_> =
            network.segments().filter(|(_, it)| it.road().is_some()).map(|(id, _)| id).collect();
        let mut places = vec![u32::MAX; network.segments().len()];
        (0..).zip(&lanes).for_each(|(place, lane)| places[lane.index()] = place);
        let mut moves = Vec::new();
        for (from, &lane) in (0..).zip(&lanes) {
            network.for_each_move(lane, Access::ANY_VEHICLE | Access::PEDESTRIAN, |to, cost, _| {
                moves.push((from, places[to.index()], cost as f32))
            });
        }
        moves.retain(|&(_, to, _)| to != u32::MAX);
        let backward =
            Moves::new(moves.iter().map(|&(from, to, cost)| (to, from, cost)).collect(), lanes.len());
        let forward = Moves::new(moves, lanes.len());
        let mut times = vec![[0.0; 2 * COUNT]; lanes.len()];
        // Each landmark is the lane farthest from all before it, there and back.
        let mut remoteness = vec![f32::INFINITY; lanes.len()];
        let mut landmark = well_connected(network, &lanes);
        for number in (0..COUNT).take_while(|_| !lanes.is_empty()) {
            let (to, from) = (backward.seconds_from(landmark), forward.seconds_from(landmark));
            for lane in 0..lanes.len() {
                (times[lane][number], times[lane][COUNT + number]) = (to[lane], -from[lane]);
                remoteness[lane] = remoteness[lane].min(to[lane] + from[lane]);
            }
            let reachable = remoteness.iter().enumerate().filter(|(_, seconds)| seconds.is_finite());
            landmark = reachable.max_by(|a, b| a.1.total_cmp(b.1)).map_or(landmark, |(lane, _)| lane);
        }
        Self { places, times }
    }

    fn of(&self, lane: SegmentId) -> &Times {
        self.times.get(self.places[lane.index()] as usize).unwrap_or(&[0.0; 2 * COUNT])
    }

    /// The least seconds from a lane to `road`, by the triangle inequality. Infinite if there is no way.
    pub fn bound_to(&self, network: &Network, road: RoadId) -> impl Fn(SegmentId) -> f64 {
        let widest = |goal: Times, &lane| std::array::from_fn(|k| goal[k].max(self.of(lane)[k]));
        let goal = network[road].lanes().iter().fold([f32::NEG_INFINITY; 2 * COUNT], widest);
        move |lane| {
            // Two infinite times give NaN, which this passes over. Four maxima at once are vectorised.
            let greater = |known: f32, gap: f32| if gap > known { gap } else { known };
            let (own, mut widest) = (self.of(lane), [0.0; 4]);
            for k in 0..2 * COUNT {
                widest[k % 4] = greater(widest[k % 4], own[k] - goal[k]);
            }
            f64::from(CAUTION * widest.into_iter().fold(0.0, greater))
        }
    }
}

/// The place of a lane in the largest part within which cars get everywhere.
fn well_connected(network: &Network, lanes: &[SegmentId]) -> usize {
    let mut circuits: Vec<_> =
        (0..lanes.len()).filter_map(|place| Some((network[lanes[place]].circuit()?, place))).collect();
    circuits.sort_unstable();
    circuits.chunk_by(|a, b| a.0 == b.0).max_by_key(|part| part.len()).map_or(0, |part| part[0].1)
}

#[cfg(test)]
mod tests {
    use crate::{Access, Network, Router};

    #[test]
    fn routes_are_as_fast_as_bellman_and_ford_find_them() {
        for map in [Network::town().unwrap(), Network::grid(5, 80.0).unwrap()] {
            let (mut router, lanes) =
                (Router::new(), || map.segments().filter(|(_, it)| it.road().is_some()));
            for (users, (from, _)) in [Access::CAR, Access::BICYCLE].into_iter().cycle().zip(lanes()) {
                let mut best = vec![f64::INFINITY; map.segments().len()];
                best[from.index()] = 0.0;
                for (lane, _) in (0..30).flat_map(|_| lanes()) {
                    let so_far = best[lane.index()];
                    map.for_each_move(lane, users, |next, cost, _| {
                        best[next.index()] = best[next.index()].min(so_far + cost)
                    });
                }
                for (id, road) in map.roads() {
                    let expected =
                        road.lanes().iter().map(|lane| best[lane.index()]).fold(f64::INFINITY, f64::min);
                    let found = router.fastest(&map, from, id, users).map_or(f64::INFINITY, |it| it.seconds);
                    assert!(found == expected || (found - expected).abs() < 1e-3, "{found} for {expected}");
                }
            }
        }
    }
}
