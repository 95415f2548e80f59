//! Tests through the public API.
#![allow(clippy::unwrap_used)]

mod graphs;
mod hosting;
mod maps;
mod properties;
mod queues;
mod stored;

use ca2rve_mesoscopic::{Crossing, Edge, EdgeId, Graph, GraphBuilder, Host};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

fn rng() -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(7)
}

fn edge(index: usize) -> EdgeId {
    EdgeId::new(index)
}

/// A graph with the default turns.
fn graph(edges: &[(usize, usize, Edge)]) -> Graph {
    let mut builder = GraphBuilder::new(10);
    for &(from, to, edge) in edges {
        builder.edge(from, to, edge);
    }
    builder.build().unwrap()
}

/// Notes who leaves the queues, and when.
#[derive(Default)]
struct Log {
    accepts: bool,
    offers: Vec<f64>,
    left: Vec<(u32, f64)>,
}

impl Log {
    fn order(&self) -> Vec<u32> {
        self.left.iter().map(|left| left.0).collect()
    }
}

impl Host<u32> for Log {
    fn offer(&mut self, payload: u32, _: EdgeId, crossing: Crossing) -> Result<(), u32> {
        self.offers.push(crossing.time);
        if !self.accepts {
            return Err(payload);
        }
        self.arrive(payload, crossing);
        Ok(())
    }

    fn arrive(&mut self, payload: u32, crossing: Crossing) {
        self.left.push((payload, crossing.time));
    }
}
