//! The time that `Graph::from_network` takes. `-- SIZE` sets the side of the grid.

use std::error::Error;
use std::time::Instant;

use ca2rve_mesoscopic::Graph;
use ca2rve_road_network::Network;

fn main() -> Result<(), Box<dyn Error>> {
    let size = std::env::args().find_map(|argument| argument.parse().ok()).unwrap_or(50);
    let map = Network::grid(size, 500.0)?;
    let began = Instant::now();
    let graph = Graph::from_network(&map)?;
    println!("{} roads in {:.3} s", graph.edges().len(), began.elapsed().as_secs_f64());
    Ok(())
}
