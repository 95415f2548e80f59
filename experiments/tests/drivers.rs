//! The experiments on drivers as people, in their short form.
#![allow(clippy::unwrap_used)]

mod legend;
mod support;

use ca2rve_experiments::{Options, run};

#[test]
fn drivers_are_like_people_and_ideal_ones_are_not() {
    let report = run("people", &Options::default().with_quick(true)).unwrap();
    support::assert_can_be_watched(&report);
    legend::assert_is_complete(&report);
    assert!(report.holds(), "{report}");
    let unlike = report.rows.iter().filter(|row| row["ideal"].as_f64() < row["least"].as_f64());
    assert!(unlike.count() >= 5, "{report}");
    assert_eq!(report.files.keys().filter(|name| name.ends_with(".svg")).count(), 3);
}

#[test]
fn the_study_of_crashes_accounts_for_every_kilometre() {
    let report = run("crashes", &Options::default().with_quick(true)).unwrap();
    support::assert_can_be_watched(&report);
    legend::assert_is_complete(&report);
    let km: Vec<_> = report.rows.iter().map(|row| row["km"].as_f64().unwrap()).collect();
    assert!((5000.0..5010.0).contains(&km[0]), "{km:?}");
    // By road, by prototype and by glance.
    assert!(km[1..].chunks(3).all(|parts| (parts.iter().sum::<f64>() / km[0] - 1.0).abs() < 0.01), "{km:?}");
    assert!(km[9] > 0.0 && km[9] < 0.1 * km[8], "{km:?}");
    assert!(report.rows[0]["crashes"].as_u64() < Some(3), "{report}");
}
