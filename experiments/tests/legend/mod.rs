//! What a reader needs beside the figures of every experiment.

use std::collections::BTreeSet;

use ca2rve_experiments::Report;

pub fn assert_is_complete(report: &Report) {
    assert!(report.source().is_some_and(|source| !source.is_empty()));
    let headed: BTreeSet<_> = report.columns().map(|(key, _)| key).collect();
    for row in &report.rows {
        assert_eq!(
            headed,
            row.as_object().into_iter().flat_map(|it| it.keys()).map(String::as_str).collect()
        );
    }
}
