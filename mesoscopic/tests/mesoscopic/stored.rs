use ca2rve_mesoscopic::{Edge, Graph, Traffic};

use crate::{Log, graph, rng};

/// Two roads in a row, of 100 and 50 m at 10 m/s. Vehicles 7 and 8 set out from 50 m and 0 m along the
/// first, and 2 s have passed.
const TRAFFIC: &str = include_str!("traffic-v1.json");
const GRID: &str = r#"{"version":1,"edges":{"Grid":{"size":3,"length":200.0}}}"#;

#[test]
fn version_1_is_read_and_written_as_it_was() {
    let grid: Graph = serde_json::from_str(GRID).unwrap();
    assert_eq!(grid, Graph::grid(3, 200.0).unwrap());
    assert_eq!(serde_json::to_string(&grid).unwrap(), GRID);

    let mut traffic: Traffic<u32> = serde_json::from_str(TRAFFIC).unwrap();
    assert_eq!(serde_json::to_string(&traffic).unwrap(), TRAFFIC.trim_end());
    assert_eq!(**traffic.graph(), graph(&[(0, 1, Edge::new(100.0, 10.0)), (1, 2, Edge::new(50.0, 10.0))]));
    assert_eq!(traffic.time(), 2.0);
    let mut log = Log::default();
    traffic.advance(60.0, &mut log, &mut rng()).unwrap();
    assert_eq!(log.left, [(7, 10.0), (8, 15.0)]);
}

#[test]
fn a_newer_version_is_refused_as_such_whatever_follows_it() {
    let newer = r#"{"version":2,"graph":0,"edges":0}"#;
    for error in
        [serde_json::from_str::<Graph>(newer).err(), serde_json::from_str::<Traffic<u32>>(newer).err()]
    {
        let message = error.unwrap().to_string();
        assert!(message.contains("of version 2, and this library reads version 1"), "{message}");
    }
}
