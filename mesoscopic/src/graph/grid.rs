//! The square grid of Seele (2021, section 7.4.1).

use crate::{Edge, EdgeId, Graph, GraphError, Turn};

const LARGEST: usize = 2000;
const SPEED: f64 = 50.0 / 3.6;

impl Graph {
    /// A grid of `size` by `size` nodes, joined by one lane each way of `length` metres at 50 km/h.
    /// All turns are equally likely and take no time. There are no U-turns, as even a corner has
    /// another way on.
    ///
    /// Edges are numbered node by node, row by row: to the east and back, then to the north and back.
    ///
    /// # Errors
    /// Unless `size` is 2 to 2,000 and `length` suits an [`Edge`].
    pub fn grid(size: usize, length: f64) -> Result<Self, GraphError> {
        if !(2..=LARGEST).contains(&size) {
            return Err(GraphError::GridSize { size, largest: LARGEST });
        }
        // Eq. 7.3.
        let edge_count = 4 * (size * size - size);
        let edge = Edge::new(length, SPEED);
        let mut graph = Self::with_capacity(edge_count, 3 * edge_count);
        let mut turns = Vec::new();
        for (x, y) in (0..size).flat_map(|y| (0..size).map(move |x| (x, y))) {
            let east = (x + 1 < size).then_some((x + 1, y));
            let north = (y + 1 < size).then_some((x, y + 1));
            for end in east.into_iter().chain(north).flat_map(|neighbour| [neighbour, (x, y)]) {
                let reverse = graph.edges.len() ^ 1;
                turns.clear();
                turns.extend(leaving(size, end).filter(|&to| to != reverse).map(EdgeId::new).map(Turn::new));
                graph.push(edge, &turns, edge_count)?;
            }
        }
        graph.grid_size = Some(size);
        Ok(graph)
    }
}

fn leaving(size: usize, (x, y): (usize, usize)) -> impl Iterator<Item = usize> {
    let eastward = |x, y| y * (4 * size - 2) + x * if y + 1 < size { 4 } else { 2 };
    let northward = |x, y| eastward(x, y) + if x + 1 < size { 2 } else { 0 };
    let ways = [
        (x + 1 < size).then(|| eastward(x, y)),
        (y + 1 < size).then(|| northward(x, y)),
        (x > 0).then(|| eastward(x - 1, y) + 1),
        (y > 0).then(|| northward(x, y - 1) + 1),
    ];
    ways.into_iter().flatten()
}
