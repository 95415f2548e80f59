//! `ca2rve run`: its summary, and what must and must not change it.

use serde_json::{Value, json};

use crate::support::{Folder, ROAD, routes};

fn number(summary: &Value, pointer: &str) -> f64 {
    summary.pointer(pointer).and_then(Value::as_f64).unwrap_or_else(|| panic!("no {pointer} in {summary}"))
}

#[test]
fn the_summary_has_every_promised_key() {
    let summary = Folder::with(&[]).report("run grid:3:200 --vehicles 12 --duration 20 --step 0.2");
    // The grid is closed, so all 12 drive for all 100 steps.
    for (key, value) in [
        ("/simulated_s", 20),
        ("/departed", 12),
        ("/arrived", 0),
        ("/running", 12),
        ("/waiting_to_depart", 0),
        ("/collisions", 0),
        ("/agent_updates", 1200),
        ("/levels/cognitive", 12),
        ("/levels/simplified", 0),
        ("/levels/mesoscopic", 0),
        ("/transfers", 0),
    ] {
        assert_eq!(number(&summary, key), f64::from(value), "{key}");
    }
    for key in ["/longest_standstill_s", "/stepping_s", "/step_ms/p50", "/step_ms/p99", "/step_ms/max"] {
        assert!(number(&summary, key) >= 0.0, "{key}");
    }
    assert!((3.0..50.0 / 3.6 * 1.2).contains(&number(&summary, "/mean_speed")));
    assert_eq!(summary.get("mean_trip_s"), Some(&json!(null)));
    assert!(u64::from_str_radix(summary["state_hash"].as_str().unwrap(), 16).is_ok());
}

#[test]
fn people_get_a_summary_in_words() {
    let text = Folder::with(&[]).printed("run grid:2:100 --vehicles 3 --duration 1");
    assert!(text.contains("3 departed") && text.contains("0 collisions"), "{text}");
}

#[test]
fn the_hash_follows_the_seed_and_not_the_threads() {
    let folder = Folder::with(&[]);
    let hash = |flags| {
        folder.report(&format!("run grid:6:150 --vehicles 450 --duration 10 {flags}"))["state_hash"].clone()
    };
    let one = hash("--threads 1");
    assert_eq!(one, hash("--threads 2"));
    assert_ne!(one, hash("--threads 1 --seed 1"));
}

/// Compares 60 s in one go with 25 s and 35 s, on a road with a flow that ends at `flow_end`.
fn resumes_as_if_unbroken(setup: &str, flow_end: u32) {
    let flow =
        format!(r#"<flow id="f" begin="0" end="{flow_end}" probability="0.2" from="north" to="north"/>"#);
    let folder =
        Folder::with(&[("road.net.xml", ROAD), ("flow.rou.xml", &format!("<routes>{flow}</routes>"))]);
    let unbroken = folder.report(&format!("run {setup} --duration 60"));
    let first = folder.report(&format!("run {setup} --duration 25 --save half.snapshot --threads 1"));
    let second = folder.report("run --resume half.snapshot --duration 35 --threads 2");
    assert_ne!(first["state_hash"], second["state_hash"]);
    for key in ["simulated_s", "departed", "arrived", "agent_updates", "state_hash"] {
        assert_eq!(second[key], unbroken[key], "{key} of {setup}");
    }
}

#[test]
fn a_resumed_run_ends_as_an_unbroken_one_does() {
    resumes_as_if_unbroken("--vehicles 40 --seed 5 --step 0.2 --fog 60", 0);
    resumes_as_if_unbroken("road.net.xml --routes flow.rou.xml", 55);
}

#[test]
fn a_resumed_run_ends_as_an_unbroken_one_does_while_trips_are_still_to_come() {
    resumes_as_if_unbroken("road.net.xml --routes flow.rou.xml", 200);
}

#[test]
fn a_mapping_sets_the_speed_that_drivers_want() {
    let slow = "version = 1\n[parameters.speed_factor]\nbase = 0.5\ncoefficients = {}\nrange = [0.1, 1]\n";
    let folder =
        Folder::with(&[("road.net.xml", ROAD), ("a.rou.xml", &routes("a", "north")), ("slow.toml", slow)]);
    let top_speed = |flags| {
        folder.report(&format!("run road.net.xml --routes a.rou.xml --trajectories out.csv {flags}"));
        folder.rows("out.csv").iter().map(|row| row.number("speed")).fold(0.0, f64::max)
    };
    // The limit is 10 m/s.
    assert!((top_speed("--mapping slow.toml") - 5.0).abs() < 0.05);
    assert!(top_speed("") > 8.0);
}

#[test]
fn pedestrians_do_not_count_toward_the_mean_speed() {
    let summary = Folder::with(&[]).report("run --vehicles 10 --pedestrians 40 --duration 20");
    let [speed, kilometres] = ["mean_speed", "vehicle_km"].map(|key| summary[key].as_f64().unwrap());
    assert!((speed - 1000.0 * kilometres / (10.0 * 20.0)).abs() < 0.1, "{summary}");
}
