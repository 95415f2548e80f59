//! The experiments on traffic, in their short form. The claims that need an hour are not judged here.
#![allow(clippy::unwrap_used)]

mod legend;
mod support;

use ca2rve_experiments::{Options, Report, run};

fn quick(name: &str) -> Report {
    let report = run(name, &Options::default().with_quick(true)).unwrap();
    support::assert_can_be_watched(&report);
    legend::assert_is_complete(&report);
    assert!(report.files.iter().any(|(name, text)| name.ends_with(".svg") && text.starts_with("<svg")));
    report
}

#[test]
fn at_the_crossroads_only_rule_followers_deadlock() {
    let report = quick("crossroads");
    let rows: Vec<_> = report
        .rows
        .iter()
        .map(|row| {
            format!(
                "{} {} {} {}",
                row["drivers"].as_str().unwrap(),
                row["vehicles"],
                row["deadlocked_runs"],
                row["collisions"]
            )
        })
        .collect();
    assert_eq!(
        rows,
        [
            "rule 30 1 0",
            "rule 60 1 0",
            "personality 30 0 0",
            "personality 60 0 0",
            "emotion 30 0 0",
            "emotion 60 0 0"
        ]
    );
    assert_eq!(report.findings.iter().filter(|finding| !finding.required).count(), 3);
}

#[test]
fn on_the_narrowed_road_the_free_lane_carries_more_and_nobody_collides() {
    let report = quick("narrowed-road");
    assert!(report.rows.iter().all(|row| row["collisions"] == 0));
    assert!(report.rows[..3].iter().all(|row| row["lane_2_flow"].as_f64() > row["lane_1_flow"].as_f64()));
    assert!(report.rows[3]["weaker_share"].as_f64() < report.rows[5]["weaker_share"].as_f64());
}

#[test]
fn at_the_crosswalk_the_thesis_hits_runners_and_the_default_driver_nobody() {
    let report = quick("crosswalk");
    assert!(report.holds(), "{report}");
}
