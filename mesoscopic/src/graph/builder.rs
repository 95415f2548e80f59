//! Building a graph from nodes, edges and turns.

use crate::{Edge, EdgeId, Graph, GraphError, Turn};

/// Collects edges and turns, and checks them all in [`build`](Self::build).
///
/// ```
/// use ca2rve_mesoscopic::{Edge, GraphBuilder, Turn};
///
/// let mut builder = GraphBuilder::new(4);
/// let main = builder.edge(0, 1, Edge::new(300.0, 13.9).with_lanes(2));
/// let ahead = builder.edge(1, 2, Edge::new(200.0, 13.9));
/// let left = builder.edge(1, 3, Edge::new(80.0, 8.3));
/// builder.turn(main, Turn::new(ahead).with_probability(0.8));
/// builder.turn(main, Turn::new(left).with_probability(0.2).with_capacity(0.1).with_delay(6.0));
/// assert_eq!(builder.build()?.turns(main).len(), 2);
/// # Ok::<(), ca2rve_mesoscopic::GraphError>(())
/// ```
#[derive(Clone, Debug)]
pub struct GraphBuilder {
    nodes: usize,
    edges: Vec<(usize, usize, Edge)>,
    turns: Vec<(EdgeId, Turn)>,
}

impl GraphBuilder {
    /// A graph with this many nodes, numbered from 0.
    pub fn new(nodes: usize) -> Self {
        Self { nodes, edges: Vec::new(), turns: Vec::new() }
    }

    /// Adds an edge between two nodes. Unless it is given [turns](Self::turn), it gets one into
    /// each edge that leaves its end, all of weight 1 but for a U-turn, which has weight 0.
    pub fn edge(&mut self, from: usize, to: usize, edge: Edge) -> EdgeId {
        self.edges.push((from, to, edge));
        EdgeId::new(self.edges.len() - 1)
    }

    /// Adds a turn at the end of `from`.
    pub fn turn(&mut self, from: EdgeId, turn: Turn) {
        self.turns.push((from, turn));
    }

    /// The finished graph. A turn keeps only those classes that the edge it enters admits.
    ///
    /// # Errors
    /// For an unknown node or edge, a turn between edges that do not meet, and a value that is out
    /// of range or not a number.
    pub fn build(mut self) -> Result<Graph, GraphError> {
        self.check_joints()?;
        self.turns.sort_by_key(|&(from, _)| from);
        let mut leaving: Vec<_> =
            self.edges.iter().zip(0..).map(|(edge, id)| (edge.0, EdgeId::new(id))).collect();
        leaving.sort_unstable();
        let mut graph = Graph::with_capacity(self.edges.len(), self.turns.len());
        let mut turns = Vec::new();
        for (index, &(start, end, edge)) in self.edges.iter().enumerate() {
            turns.clear();
            turns.extend(with_key(&self.turns, EdgeId::new(index)));
            if turns.is_empty() {
                let weight = |to: EdgeId| if self.edges[to.index()].1 == start { 0.0 } else { 1.0 };
                turns.extend(with_key(&leaving, end).map(|to| Turn::new(to).with_probability(weight(to))));
            }
            for turn in &mut turns {
                *turn = turn.with_classes(turn.classes() & self.edges[turn.to.index()].2.classes());
            }
            graph.push(edge, &turns, self.edges.len())?;
        }
        Ok(graph)
    }

    fn check_joints(&self) -> Result<(), GraphError> {
        for (index, &(from, to, _)) in self.edges.iter().enumerate() {
            if let Some(node) = [from, to].into_iter().find(|&node| node >= self.nodes) {
                return Err(GraphError::UnknownNode { edge: EdgeId::new(index), node, nodes: self.nodes });
            }
        }
        for &(from, Turn { to, .. }) in &self.turns {
            let cause = match (self.edges.get(from.index()), self.edges.get(to.index())) {
                (Some(first), Some(second)) if first.1 == second.0 => continue,
                (Some(_), Some(_)) => "the edges do not meet",
                _ => "there is no such edge",
            };
            return Err(GraphError::Turn { from, to, cause });
        }
        Ok(())
    }
}

fn with_key<K: Ord + Copy, V: Copy>(sorted: &[(K, V)], key: K) -> impl Iterator<Item = V> {
    let first = sorted.partition_point(|entry| entry.0 < key);
    sorted[first..].iter().take_while(move |entry| entry.0 == key).map(|entry| entry.1)
}
