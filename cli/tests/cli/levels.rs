//! `--level` and `--observer`.

use std::collections::BTreeSet;

use crate::support::{Folder, ROAD, routes};

#[test]
fn everybody_is_at_the_level_asked_for_and_resumes_there() {
    let folder = Folder::with(&[]);
    for (input, level) in [("grid:4:150", "simplified"), ("grid:4:150", "mesoscopic"), ("", "mesoscopic")] {
        let run = format!("run {input} --vehicles 30 --level {level}");
        let whole = folder.report(&format!("{run} --duration 20"));
        assert_eq!((&whole["levels"][level], &whole["running"]), (&30.into(), &30.into()));
        assert!((3.0..17.0).contains(&whole["mean_speed"].as_f64().unwrap()));
        folder.report(&format!("{run} --duration 8 --save half"));
        assert_eq!(folder.report("run --resume half --duration 12")["state_hash"], whole["state_hash"]);
    }
}

#[test]
fn an_observer_brings_all_three_levels_and_trajectories_name_them() {
    let folder = Folder::with(&[]);
    for observer in ["follow", "-10,400"] {
        let report = folder.report(&format!(
            "run grid:9:200 --vehicles 400 --observer {observer} --budget 2 --duration 20 --every 1 --trajectories out.csv"
        ));
        let counts =
            ["cognitive", "simplified", "mesoscopic"].map(|it| report["levels"][it].as_u64().unwrap());
        assert!(counts[0] <= 2 && counts[1] > 0 && counts[2] > 0 && report["transfers"].as_u64() > Some(0));
        assert_eq!(counts.iter().sum::<u64>(), 400);
        let levels: BTreeSet<_> =
            folder.rows("out.csv").iter().map(|it| it.text("level").to_owned()).collect();
        assert_eq!(Vec::from_iter(levels), ["cognitive", "simplified"]);
    }
}

#[test]
fn queued_trips_are_in_the_tripinfo() {
    let folder = Folder::with(&[("road.net.xml", ROAD), ("one.rou.xml", &routes("taxi", "north"))]);
    let report =
        folder.report("run road.net.xml --routes one.rou.xml --level mesoscopic --tripinfo trips.xml");
    let trips = folder.elements("trips.xml", "tripinfo");
    assert_eq!((trips.len(), trips[0].text("id")), (1, "taxi"));
    assert!((trips[0].number("duration") - report["mean_trip_s"].as_f64().unwrap()).abs() < 0.01);
}

#[test]
fn flags_that_cannot_work_at_a_level_are_refused() {
    let folder = Folder::with(&[]);
    folder.refuses("run --observer here", &["X,Y"]);
    folder.refuses("run --observer follow --level cognitive", &["no effect"]);
    folder.refuses("run --budget 5", &["--observer"]);
    folder.refuses("run grid:5 --level mesoscopic --trajectories out.csv", &["nothing to record"]);
    folder.refuses("run grid:2 --level mesoscopic --vehicles 529", &["room for 528"]);
}
