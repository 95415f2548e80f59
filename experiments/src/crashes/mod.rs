//! Crashes and near-crashes under natural inattention, beside the 100-Car study (Dingus et al. 2006).

mod study;

use std::collections::BTreeMap;

use ca2rve::personality::Prototype;
use plotters::prelude::*;
use rayon::prelude::*;
use serde::Serialize;
use study::{Outcome, Road, Tally};

use crate::plot::{self, COLOURS, Canvas, Drawn};
use crate::replay::Recorder;
use crate::report::Legend;
use crate::statistics::{count_interval, rate_ratio, rounded};
use crate::{ExperimentError, Finding, Options, Report};

/// Each road, the kilometres of one run on it, and the number of runs. They add up to a million.
const PLAN: [(Road, f64, u64); 5] = [
    (Road::Town, 2_500.0, 20),
    (Road::Suburb, 7_500.0, 20),
    (Road::Motorway(20), 10_000.0, 20),
    (Road::Motorway(14), 15_000.0, 20),
    (Road::Motorway(8), 15_000.0, 20),
];
const GLANCES: [&str; 3] = ["no glance", "a short glance", "a glance over 2 s"];

#[derive(Serialize)]
struct Row {
    group: &'static str,
    km: f64,
    crashes: u64,
    near_crashes: u64,
    /// A million km, with the 95% interval.
    crash_rate: f64,
    crash_rate_low: f64,
    crash_rate_high: f64,
    /// The same for crashes and near-crashes together.
    risk: f64,
    risk_low: f64,
    risk_high: f64,
}

const LEGEND: Legend = Legend {
    source: "Dingus et al. (2006), the 100-Car study, and the works that the claims name",
    columns: &[
        ("group", "group"),
        ("km", "driven (km)"),
        ("crashes", "crashes"),
        ("near_crashes", "near-crashes"),
        ("crash_rate", "crashes (per million km)"),
        ("crash_rate_low", "95% from (per million km)"),
        ("crash_rate_high", "95% to (per million km)"),
        ("risk", "crashes and near-crashes (per million km)"),
        ("risk_low", "95% from (per million km)"),
        ("risk_high", "95% to (per million km)"),
    ],
};

impl Row {
    fn new(group: &'static str, tally: Tally) -> Self {
        let rates = |count: u64| {
            let [low, high] = count_interval(count);
            [count as f64, low, high].map(|count| rounded(1e6 * count / tally.km.max(1e-3)))
        };
        let ([crash_rate, crash_rate_low, crash_rate_high], [risk, risk_low, risk_high]) =
            (rates(tally.crashes), rates(tally.risk().0));
        let Tally { km, crashes, near_crashes } = tally;
        Self {
            group,
            km: km.round(),
            crashes,
            near_crashes,
            crash_rate,
            crash_rate_low,
            crash_rate_high,
            risk,
            risk_low,
            risk_high,
        }
    }
}

struct Study(Vec<(Road, Outcome)>);

impl Study {
    fn tally(&self, counts: impl Fn(Road, Prototype, usize) -> bool) -> Tally {
        let mut sum = Tally::default();
        for (road, outcome) in &self.0 {
            let counted =
                outcome.tallies.iter().filter(|&(&(prototype, glance), _)| counts(*road, prototype, glance));
            counted.for_each(|(_, tally)| sum.add(tally));
        }
        sum
    }

    fn of(&self, prototype: Prototype) -> Tally {
        self.tally(|_, it, _| it == prototype)
    }

    fn after(&self, glance: usize) -> Tally {
        self.tally(|_, _, it| it == glance)
    }

    fn rows(&self) -> Vec<Row> {
        let roads = [Road::Town, Road::Suburb, Road::Motorway(0)].map(Road::name);
        let roads = roads.map(|name| Row::new(name, self.tally(|road, _, _| road.name() == name)));
        let prototypes = Prototype::DRIVERS.map(|it| Row::new(it.name(), self.of(it)));
        let glances = [0, 1, 2].map(|glance| Row::new(GLANCES[glance], self.after(glance)));
        [Row::new("all", self.tally(|_, _, _| true))]
            .into_iter()
            .chain(roads)
            .chain(prototypes)
            .chain(glances)
            .collect()
    }

    fn findings(&self, all: &Row) -> Vec<Finding> {
        let mut types = BTreeMap::<_, u64>::new();
        self.0
            .iter()
            .flat_map(|(_, it)| &it.types)
            .for_each(|(kind, count)| *types.entry(kind).or_default() += count);
        let listed: Vec<_> = types.iter().map(|(kind, count)| format!("{count} {kind}")).collect();
        let higher = |claim, published, tallies: [Tally; 2]| {
            let [ratio, low, high] = rate_ratio(tallies.map(|it| it.risk()));
            Finding::required(
                claim,
                published,
                format!("{ratio:.1} times, 95% interval {low:.1} to {high:.1}"),
                low > 1.0,
            )
        };
        let Row { km, crashes, near_crashes, crash_rate, crash_rate_low, crash_rate_high, .. } = *all;
        vec![
            Finding::required(
                "There are 5 to 75 crashes a million km, which is calibrated",
                "25",
                format!(
                    "{crash_rate:.0}, 95% interval {crash_rate_low:.0} to {crash_rate_high:.0}: {crashes} in {km} km"
                ),
                (5.0..=75.0).contains(&crash_rate),
            ),
            Finding::required(
                "There are several near-crashes to each",
                "9",
                format!("{near_crashes} to {crashes}"),
                near_crashes >= 3 * crashes.max(1),
            ),
            Finding::required(
                "Crashes are of more than one type",
                "rear-end, single vehicle, crossing and others",
                listed.join("; "),
                types.len() > 1,
            ),
            higher(
                "Risk is higher within 5 s of a glance over 2 s than without a glance",
                "about twice (Klauer et al. 2006)",
                [self.after(2), self.after(0)],
            ),
            higher(
                "Risk is higher for the undercontrolled than for the resilient",
                "the most aggressive drivers (Herzberg 2009, as Seele 2021 reports it)",
                [Prototype::Undercontrolled, Prototype::Resilient].map(|it| self.of(it)),
            ),
        ]
    }
}

/// Each group's risk with its interval, on a scale of powers of ten.
fn draw(canvas: &Canvas, rows: &[Row]) -> Drawn {
    let mut builder = ChartBuilder::on(canvas);
    builder
        .caption("Crashes and near-crashes, with 95% intervals", (plot::FONT, 20))
        .margin(14)
        .x_label_area_size(42)
        .y_label_area_size(150);
    let mut chart = builder.build_cartesian_2d((1.0..1e5).log_scale(), -0.5..rows.len() as f64 - 0.5)?;
    let place = |index: usize| (rows.len() - 1 - index) as f64;
    let label = |y: &f64| rows.iter().rev().nth(y.round() as usize).map_or("", |row| row.group).to_owned();
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).bold_line_style(BLACK.mix(0.08)).label_style((plot::FONT, 15));
    mesh.y_labels(rows.len())
        .y_label_formatter(&label)
        .x_label_formatter(&|x| format!("{x:.0}"))
        .x_desc("a million km")
        .draw()?;
    for (index, row) in rows.iter().enumerate() {
        let at = |rate: f64| (rate.clamp(1.0, 1e5), place(index));
        chart.draw_series([PathElement::new(
            [at(row.risk_low), at(row.risk_high)],
            COLOURS[0].stroke_width(2),
        )])?;
        chart.draw_series([Circle::new(at(row.risk), 4, COLOURS[0].filled())])?;
    }
    Ok(())
}

pub(crate) fn run(options: &Options) -> Result<Report, ExperimentError> {
    let runs = PLAN.iter().flat_map(|&(road, km, runs)| {
        let (km, runs) = if options.quick { (km / 10.0, 1) } else { (km, runs) };
        (0..runs).map(move |_| (road, km))
    });
    let runs: Vec<_> = runs.zip(0..).collect();
    let drive = |&((road, km), number): &((Road, f64), u64)| {
        study::run(road, km, options.seed.wrapping_mul(1000).wrapping_add(number), &mut ())
            .map(|it| (road, it))
    };
    let study = Study(runs.par_iter().with_max_len(1).map(drive).collect::<Result<_, _>>()?);
    let (rows, seed) = (study.rows(), options.seed);
    let watch =
        move |recorder: &mut dyn Recorder| Ok(study::run(Road::Town, 50.0, seed, recorder).map(drop)?);
    Ok(Report::new("crashes", &LEGEND, &rows, study.findings(&rows[0]))?
        .with_plot("crashes", plot::svg((820, 480), |canvas| draw(canvas, &rows))?)
        .with_replay("crashes-town", "The town, with natural inattention", watch))
}
