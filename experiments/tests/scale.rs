//! The experiment on scale, in its short form. Its times are not judged here.
#![allow(clippy::unwrap_used)]

mod legend;
mod support;

use ca2rve_experiments::{Options, run};

#[test]
fn every_configuration_has_its_levels_and_keeps_its_agents() {
    let report = run("scale", &Options::default().with_quick(true)).unwrap();
    support::assert_can_be_watched(&report);
    legend::assert_is_complete(&report);
    let mut towns = Vec::new();
    for row in &report.rows {
        let counts = ["cognitive", "simplified", "mesoscopic"].map(|level| row[level].as_f64().unwrap());
        assert!((counts.iter().sum::<f64>() / row["agents"].as_f64().unwrap() - 1.0).abs() < 0.01, "{row}");
        let levels: String =
            "csm".chars().zip(counts).filter(|&(_, count)| count > 0.0).map(|it| it.0).collect();
        towns.extend(
            row["configuration"].as_str().filter(|&it| it != "grid").map(|it| format!("{it} {levels}")),
        );
    }
    assert_eq!(towns, ["B c", "C m", "D m", "E csm", "F csm", "G c", "H cs", "I csm"]);
    assert!(report.to_string().contains("without rendering and physics"));
    assert!(report.files["scale.svg"].starts_with("<svg"));
}
