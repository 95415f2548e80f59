//! Saving a graph. Loading checks it as building does.

use std::borrow::Cow;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::version::Version;
use crate::{Edge, Graph, Turn};

#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    version: Version<1>,
    edges: Edges<'a>,
}

#[derive(Serialize, Deserialize)]
enum Edges<'a> {
    Grid { size: usize, length: f64 },
    Listed(Vec<(Edge, Cow<'a, [Turn]>)>),
}

impl Serialize for Graph {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let edges = match (self.grid_size, self.edges.first()) {
            (Some(size), Some(edge)) => Edges::Grid { size, length: edge.length() },
            _ => Edges::Listed(self.edges().map(|(id, &edge)| (edge, self.turns(id).into())).collect()),
        };
        Saved { version: Version, edges }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Graph {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Saved::deserialize(deserializer)?.edges {
            Edges::Grid { size, length } => Self::grid(size, length).map_err(D::Error::custom),
            Edges::Listed(edges) => {
                let mut graph = Self::with_capacity(edges.len(), 0);
                for (edge, turns) in &edges {
                    graph.push(*edge, turns, edges.len()).map_err(D::Error::custom)?;
                }
                Ok(graph)
            }
        }
    }
}
