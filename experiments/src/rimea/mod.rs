//! Those verification tests of the RiMEA guideline for evacuation analyses (version 3.0, 2016) that need no stairs. They are
//! taken at second hand, from other simulators' descriptions of them.

mod drill;
mod exits;
mod walking;

use drill::Drill;
use plotters::prelude::*;
use rayon::prelude::*;
use serde::Serialize;

use crate::plot::{COLOURS, chart, legend, line, svg};
use crate::report::Legend;
use crate::statistics::rounded;
use crate::{ExperimentError, Finding, Options, Report};

type Test = fn(&Options) -> Result<Verdict, ExperimentError>;

const TESTS: [Test; 10] = [
    walking::corridor,
    walking::fundamental_diagram,
    walking::response_times,
    walking::corner,
    walking::speeds,
    exits::four_against_two,
    exits::assigned_exits,
    exits::choice_of_exits,
    exits::bottleneck,
    walking::large_corner,
];

#[derive(Clone, Serialize)]
struct Row {
    test: u8,
    quantity: String,
    /// People per m², in the fundamental diagram.
    density: Option<f64>,
    value: f64,
    unit: &'static str,
}

const LEGEND: Legend = Legend {
    source: "The RiMEA guideline for evacuation analyses, version 3.0 (2016), at second hand from other simulators' descriptions of its tests",
    columns: &[
        ("test", "test"),
        ("quantity", "quantity"),
        ("density", "density (people/m²)"),
        ("value", "value"),
        ("unit", "unit"),
    ],
};

struct Verdict {
    test: u8,
    finding: Finding,
    rows: Vec<Row>,
    /// With a name and a title.
    replay: Option<(&'static str, &'static str, Drill)>,
}

impl Verdict {
    fn new(
        test: u8,
        claim: impl std::fmt::Display,
        criterion: impl ToString,
        measured: String,
        holds: bool,
    ) -> Self {
        let finding = Finding::required(
            format!("RiMEA test {test}, at second hand: {claim}"),
            criterion,
            measured,
            holds,
        );
        Self { test, finding, rows: Vec::new(), replay: None }
    }

    fn row(mut self, quantity: &str, value: f64, unit: &'static str) -> Self {
        self.rows.push(Row {
            test: self.test,
            quantity: quantity.into(),
            density: None,
            value: rounded(value),
            unit,
        });
        self
    }

    fn shown(self, name: &'static str, title: &'static str, drill: Drill) -> Self {
        Self { replay: Some((name, title, drill)), ..self }
    }
}

pub(crate) fn run(options: &Options) -> Result<Report, ExperimentError> {
    let verdicts = TESTS.par_iter().map(|test| test(options)).collect::<Result<Vec<_>, _>>()?;
    let rows: Vec<_> = verdicts.iter().flat_map(|it| it.rows.clone()).collect();
    let report =
        Report::new("rimea", &LEGEND, &rows, verdicts.iter().map(|it| it.finding.clone()).collect())?;
    let replays = verdicts.into_iter().filter_map(|it| it.replay);
    Ok(replays.fold(report.with_plot("rimea", diagram(&rows)?), |report, (name, title, drill)| {
        report.with_replay(format!("rimea-{name}"), title, move |recorder| drill.play(recorder))
    }))
}

fn diagram(rows: &[Row]) -> Result<String, ExperimentError> {
    svg((700, 460), |canvas| {
        let mut chart = chart(
            canvas,
            "The fundamental diagram",
            ("density (people per m²)", 0.0..6.2),
            ("mean speed (m/s)", 0.0..1.6),
        )?;
        line(
            &mut chart,
            "simulated",
            COLOURS[0],
            rows.iter().filter_map(|it| Some((it.density?, it.value))),
        )?;
        let densities = (1..=54).map(|tenths| f64::from(tenths) / 10.0);
        line(&mut chart, "Weidmann (1993)", COLOURS[1], densities.map(|it| (it, walking::weidmann(it))))?;
        legend(&mut chart, SeriesLabelPosition::UpperRight)
    })
}
