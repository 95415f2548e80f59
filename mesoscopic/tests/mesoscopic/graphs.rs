use ca2rve_mesoscopic::{Edge, Graph, GraphBuilder, GraphError, Turn};

use crate::edge;

#[test]
fn a_grid_has_the_edges_of_equation_7_3() {
    for (size, edges) in [(2, 8), (3, 24), (10, 360), (92, 33_488)] {
        assert_eq!(Graph::grid(size, 500.0).unwrap().edges().len(), edges);
    }
    for size in [0, 1, 2001, usize::MAX] {
        assert!(matches!(Graph::grid(size, 500.0), Err(GraphError::GridSize { .. })));
    }
}

#[test]
fn storage_rounds_down_to_no_less_than_one_per_lane() {
    assert_eq!(Edge::new(500.0, 10.0).storage(), 66);
    assert_eq!(Edge::new(500.0, 10.0).with_lanes(2).storage(), 132);
    assert_eq!(Edge::new(0.2, 10.0).with_lanes(3).storage(), 3);
}

#[test]
fn bad_edges_are_named() {
    let good = Edge::new(100.0, 10.0);
    let lengths = [0.0, -1.0, f64::NAN, f64::INFINITY].into_iter();
    let capacities = [0.0, -1.0, f64::NAN, f64::NEG_INFINITY].map(|flow| good.with_lane_capacity(flow));
    let sizes = lengths.flat_map(|value| [Edge::new(value, 10.0), Edge::new(100.0, value)]);
    for bad in sizes.chain(capacities).chain([good.with_lanes(0)]) {
        let mut builder = GraphBuilder::new(2);
        builder.edge(0, 1, good);
        builder.edge(1, 0, bad);
        assert!(builder.build().unwrap_err().to_string().starts_with("edge 1: "), "{bad:?}");
    }
    let mut builder = GraphBuilder::new(2);
    builder.edge(0, 2, good);
    assert_eq!(builder.build().unwrap_err().to_string(), "edge 0 names node 2, but the graph has 2 nodes");
}

#[test]
fn bad_turns_are_errors() {
    let good = Turn::new(edge(1));
    let values = [-1.0, f64::NAN].into_iter().flat_map(|value| {
        [
            good.with_probability(value),
            good.with_capacity(value),
            good.with_delay(value),
            good.with_length(value),
        ]
    });
    let joints = [vec![Turn::new(edge(0))], vec![Turn::new(edge(2))], vec![good, good]];
    for turns in values.map(|turn| vec![turn]).chain(joints) {
        let mut builder = GraphBuilder::new(3);
        let first = builder.edge(0, 1, Edge::new(100.0, 10.0));
        builder.edge(1, 2, Edge::new(100.0, 10.0));
        turns.iter().for_each(|&turn| builder.turn(first, turn));
        assert!(matches!(builder.build(), Err(GraphError::Turn { .. })), "{turns:?}");
    }
}

#[test]
fn a_grid_is_saved_as_its_arguments() {
    let grid = Graph::grid(30, 123.4).unwrap();
    let bytes = postcard::to_stdvec(&grid).unwrap();
    assert!(bytes.len() < 16);
    assert_eq!(postcard::from_bytes::<Graph>(&bytes).unwrap(), grid);
}
