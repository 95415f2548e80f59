//! The experiments on walking, in their short forms.
#![allow(clippy::unwrap_used)]

mod legend;

use ca2rve_experiments::{Options, run};

#[test]
fn speeds_and_flow_are_within_a_tenth_of_those_at_julich() {
    let report = run("corridor", &Options::default().with_quick(true)).unwrap();
    assert!(report.holds(), "{report}");
    legend::assert_is_complete(&report);
    let compared = report.rows.iter().filter(|row| !row["published"].is_null());
    let measured: Vec<f64> = compared.map(|row| row["measured"].as_f64().unwrap()).collect();
    assert_eq!(measured.len(), 4);
    for (measured, published) in measured.into_iter().zip([6.65, 1.34, 0.99, 0.34]) {
        assert!((measured / published - 1.0).abs() <= 0.1, "{measured} against {published}");
    }
    assert!(report.files["corridor.svg"].contains("density (people per m²)"));
}

#[test]
fn each_rimea_test_meets_its_criterion() {
    let report = run("rimea", &Options::default().with_quick(true)).unwrap();
    assert!(report.holds() && report.findings.len() == 10, "{report}");
    // 40 m at 1.33 m/s, and the moment that it takes to get going and through the door.
    assert!((30.07..31.0).contains(&report.rows[0]["value"].as_f64().unwrap()), "{report}");
}
