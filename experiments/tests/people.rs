//! The experiments on people.
#![allow(clippy::unwrap_used)]

mod legend;

use ca2rve_experiments::{Options, run};

#[test]
fn the_required_claims_hold_and_every_plot_is_drawn() {
    for (name, rows, plots) in [("playground", 7, 3), ("anticipation", 4, 3), ("expo", 8, 4)] {
        // A visitor who never gets out is too rare for the expo's short form.
        let report = run(name, &Options::default().with_quick(name != "expo")).unwrap();
        assert!(report.holds(), "{report}");
        legend::assert_is_complete(&report);
        assert_eq!(report.rows.len(), rows);
        assert_eq!(report.files.values().filter(|file| file.starts_with("<svg")).count(), plots);
    }
}
