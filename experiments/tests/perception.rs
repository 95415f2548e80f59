//! The experiments on perception, and the report that they share.
#![allow(clippy::unwrap_used)]

mod legend;
mod support;

use ca2rve_experiments::{Options, Report, run};

fn quick(name: &str) -> Report {
    let report = run(name, &Options::default().with_quick(true)).unwrap();
    support::assert_can_be_watched(&report);
    legend::assert_is_complete(&report);
    assert!(report.holds() && report.findings.iter().any(|finding| finding.required), "{report}");
    assert_eq!(report.files[&format!("{name}.csv")].lines().count(), report.rows.len() + 1);
    report
}

#[test]
fn the_twelve_sensors_come_in_the_published_order() {
    let report = quick("sensors");
    let letters: String = report.rows.iter().map(|row| row["configuration"].as_str().unwrap()).collect();
    assert_eq!(letters, "ABCDEFGHIJKL");
    assert_eq!((&report.rows[2]["resolution"], &report.rows[11]["resolution"]), (&16.into(), &256.into()));
}

#[test]
fn attention_alone_decides_the_six_outcomes_and_a_seed_repeats_them() {
    let report = quick("attention");
    assert_eq!(report.rows.len(), 6);
    assert_eq!(report, quick("attention"));
}

#[test]
fn the_preset_gives_the_six_cases_and_physics_does_not() {
    let report = quick("senses");
    let held: Vec<_> = report.findings.iter().map(|finding| finding.holds).collect();
    assert_eq!(held, [true, true, true, true, true, true, false, false]);
    assert!(
        report
            .to_string()
            .contains("[comparison: DOES NOT HOLD]\n    published  64.2 m\n    measured   24064 m")
    );
}

#[test]
fn a_report_is_findings_and_rows_as_json_and_files_in_a_folder() {
    let (report, folder) = (quick("senses"), tempfile::tempdir().unwrap());
    let json = serde_json::to_value(&report).unwrap();
    assert_eq!(json.as_object().unwrap().keys().collect::<Vec<_>>(), ["findings", "rows"]);
    let out = folder.path().join("out");
    (0..2).for_each(|_| report.write(&out).unwrap());
    assert_eq!(std::fs::read_dir(&out).unwrap().count(), 2);
    assert!(std::fs::read_to_string(out.join("senses.svg")).unwrap().starts_with("<svg"));
    assert!(report.write(&out.join("senses.csv")).unwrap_err().to_string().contains("senses.csv"));
}

#[test]
fn an_unknown_name_lists_the_known_ones() {
    let message = run("sense", &Options::default()).unwrap_err().to_string();
    assert!(message.contains("\"sense\"") && message.contains("attention"), "{message}");
}
