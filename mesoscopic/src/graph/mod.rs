//! The immutable graph.

mod builder;
mod edge;
mod grid;
#[cfg(feature = "road-network")]
mod network;
#[cfg(feature = "serde")]
mod saved;
mod turn;

pub use builder::GraphBuilder;
pub use edge::Edge;
pub use turn::Turn;

use crate::ids::NONE;
use crate::{EdgeId, GraphError};

/// Directed edges and the turns between them, in compressed rows.
#[derive(Clone, Debug, PartialEq)]
pub struct Graph {
    pub(crate) edges: Vec<Edge>,
    /// Where each edge's turns begin, and then where the last one's end.
    pub(crate) first_turns: Vec<u32>,
    pub(crate) turns: Vec<Turn>,
    /// The size of a graph made by [`Graph::grid`], which is saved as its two arguments.
    grid_size: Option<usize>,
}

impl Graph {
    fn with_capacity(edges: usize, turns: usize) -> Self {
        let mut first_turns = Vec::with_capacity(edges + 1);
        first_turns.push(0);
        Self {
            edges: Vec::with_capacity(edges),
            first_turns,
            turns: Vec::with_capacity(turns),
            grid_size: None,
        }
    }

    /// Adds the next of `edge_count` edges, with its turns.
    fn push(&mut self, edge: Edge, turns: &[Turn], edge_count: usize) -> Result<(), GraphError> {
        let from = EdgeId::new(self.edges.len());
        if edge_count.max(self.turns.len() + turns.len()) >= NONE as usize || turns.len() > u16::MAX.into() {
            return Err(GraphError::TooLarge);
        }
        edge.check().map_err(|cause| GraphError::Edge { edge: from, cause })?;
        for (index, turn) in turns.iter().enumerate() {
            let checked = if turn.to.index() >= edge_count {
                Err("there is no such edge")
            } else if turns[..index].iter().any(|earlier| earlier.to == turn.to) {
                Err("it is given twice")
            } else {
                turn.check()
            };
            checked.map_err(|cause| GraphError::Turn { from, to: turn.to, cause })?;
        }
        self.edges.push(edge);
        self.turns.extend_from_slice(turns);
        self.first_turns.push(self.turns.len() as u32);
        Ok(())
    }

    /// Every edge.
    pub fn edges(&self) -> impl ExactSizeIterator<Item = (EdgeId, &Edge)> + Clone {
        self.edges.iter().enumerate().map(|(index, edge)| (EdgeId::new(index), edge))
    }

    /// The edge, if the graph has it.
    #[inline]
    pub fn edge(&self, id: EdgeId) -> Option<&Edge> {
        self.edges.get(id.index())
    }

    /// The turns at the end of an edge. An unknown edge has none.
    #[inline]
    pub fn turns(&self, from: EdgeId) -> &[Turn] {
        match self.first_turns.get(from.index()..) {
            Some(&[first, end, ..]) => &self.turns[first as usize..end as usize],
            _ => &[],
        }
    }

    /// The turn from one edge into another.
    pub fn turn(&self, from: EdgeId, to: EdgeId) -> Option<&Turn> {
        self.turns(from).iter().find(|turn| turn.to == to)
    }
}
