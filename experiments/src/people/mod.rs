//! Drivers beside what has been measured of people.

mod figure;
mod rings;
mod trials;

use ca2rve::personality::Prototype;
use ca2rve_simulation::SimulationError;
use rayon::prelude::*;
use rings::{Laps, Ring};
use serde::Serialize;
use trials::Sample;

use crate::replay::Recorder;
use crate::report::Legend;
use crate::statistics::{cohens_d, deviation, mean, median, quantile, rounded};
use crate::{ExperimentError, Finding, Options, Report, plot};

const DENSITIES: [usize; 11] = [5, 10, 15, 20, 25, 30, 40, 55, 70, 90, 115];

/// All that is measured of one kind of driver.
struct Measured {
    free_speeds: Vec<f64>,
    wander: f64,
    gaps: Vec<Vec<f64>>,
    to_leader: Vec<f64>,
    to_surprise: Vec<f64>,
    ring: Laps,
    fundamental: Vec<(f64, f64)>,
    /// Free speeds, and mean gaps, of the undercontrolled and of the resilient.
    prototypes: [(Vec<f64>, Vec<Vec<f64>>); 2],
    collisions: u64,
}

impl Measured {
    fn of(is_ideal: bool, options: &Options) -> Result<Self, SimulationError> {
        let (drivers, seconds, seed) =
            if options.quick { (40, 200, options.seed) } else { (200, 600, options.seed) };
        let sample = Sample { drivers, seed, is_ideal, prototype: None };
        let (free_speeds, places): (_, Vec<_>) = sample.drive_freely()?.into_iter().unzip();
        let of_type = |prototype, seed| -> Result<_, SimulationError> {
            let sample = Sample { prototype: Some(prototype), seed, ..sample };
            Ok((sample.drive_freely()?.into_iter().map(|it| it.0).collect(), sample.follow(60)?))
        };
        let kilometres = if options.quick { 2 } else { 4 };
        let motorway = |density: &usize| {
            let ring = Ring {
                length: 1e3 * kilometres as f64,
                cars: kilometres * density,
                car_length: 5.0,
                limit: 120.0 / 3.6,
            };
            ring.run(is_ideal, seed, seconds, &mut ())
        };
        let laps = DENSITIES.par_iter().map(motorway).collect::<Result<Vec<_>, _>>()?;
        let ring = Ring::SUGIYAMA.run(is_ideal, seed, 600, &mut ())?;
        Ok(Self {
            free_speeds,
            wander: mean(places.iter().map(|places| deviation(places))),
            gaps: sample.follow(seconds as u32 / 2)?,
            to_leader: sample.react_to_leader()?,
            to_surprise: sample.react_to_surprise()?,
            collisions: laps.iter().chain([&ring]).map(|it| it.collisions).sum(),
            ring,
            fundamental: laps.iter().map(Laps::density_and_flow).collect(),
            prototypes: [
                of_type(Prototype::Undercontrolled, seed.wrapping_add(1))?,
                of_type(Prototype::Resilient, seed.wrapping_add(2))?,
            ],
        })
    }

    fn usual(gaps: &[Vec<f64>]) -> Vec<f64> {
        gaps.iter().map(|gaps| median(gaps.iter().copied())).collect()
    }
}

/// Whether constants were set to meet a figure.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Standing {
    Calibrated,
    Unasked,
}

struct Figure {
    name: &'static str,
    published: &'static str,
    band: [f64; 2],
    standing: Standing,
    is_required: bool,
    of: fn(&Measured) -> f64,
}

const fn calibrated(
    name: &'static str,
    published: &'static str,
    band: [f64; 2],
    of: fn(&Measured) -> f64,
) -> Figure {
    Figure { name, published, band, standing: Standing::Calibrated, is_required: true, of }
}

const fn unasked(
    name: &'static str,
    published: &'static str,
    band: [f64; 2],
    of: fn(&Measured) -> f64,
) -> Figure {
    Figure { standing: Standing::Unasked, ..calibrated(name, published, band, of) }
}

const fn compared(figure: Figure) -> Figure {
    Figure { is_required: false, ..figure }
}

/// The bands are this project's, set round the published values.
const FIGURES: [Figure; 15] = [
    calibrated("Free speeds, deviation over mean", "0.11 to 0.17 at 28 British sites", [0.08, 0.17], |it| {
        deviation(&it.free_speeds) / mean(it.free_speeds.iter().copied())
    }),
    calibrated("Share over the limit", "0.5 on British 30 mph roads in 2022", [0.3, 0.7], |it| {
        mean(it.free_speeds.iter().map(|&speed| f64::from(speed > 50.0)))
    }),
    calibrated("Wander in the lane, m", "0.135 to 0.153, at second hand", [0.08, 0.25], |it| it.wander),
    calibrated("Time gap, s", "1.23 in OpenACC, 1.57 in NGSIM", [0.98, 1.88], |it| {
        median(Measured::usual(&it.gaps))
    }),
    calibrated("Its deviation between drivers, s", "0.33 and 0.79", [0.16, 1.26], |it| {
        deviation(&Measured::usual(&it.gaps))
    }),
    calibrated("Its interquartile range within a driver, s", "0.42 and 0.30", [0.18, 0.66], |it| {
        median(
            it.gaps
                .iter()
                .map(|gaps| quantile(gaps.iter().copied(), 0.75) - quantile(gaps.iter().copied(), 0.25)),
        )
    }),
    calibrated("Reaction to a braking leader, s", "1.25 (Green 2000)", [0.9, 1.6], |it| {
        median(it.to_leader.iter().copied())
    }),
    calibrated("Reaction to a surprise, s", "1.5 (Green 2000)", [0.9, 1.7], |it| {
        median(it.to_surprise.iter().copied())
    }),
    unasked("Lowest speed on Sugiyama's ring, km/h", "cars come to full stops", [0.0, 2.0], |it| {
        quantile(it.ring.speeds(), 0.0)
    }),
    unasked("Deviation of speeds there, km/h", "a jam forms without a cause", [4.0, 15.0], |it| {
        deviation(&it.ring.speeds())
    }),
    compared(unasked("Speed of that jam, km/h", "about -20 (Sugiyama et al. 2008)", [-25.0, -15.0], |it| {
        it.ring.wave_speed()
    })),
    compared(unasked(
        "Capacity of a motorway lane, an hour",
        "up to 2,400 (Highway Capacity Manual)",
        [1800.0, 2600.0],
        |it| it.fundamental.iter().map(|point| point.1).fold(0.0, f64::max),
    )),
    calibrated(
        "Cohen's d in speed, undercontrolled over resilient",
        "plain to an onlooker from 0.8",
        [0.8, f64::INFINITY],
        |it| cohens_d(&it.prototypes[0].0, &it.prototypes[1].0),
    ),
    calibrated(
        "Cohen's d in gap, resilient over undercontrolled",
        "plain to an onlooker from 0.8",
        [0.8, f64::INFINITY],
        |it| cohens_d(&Measured::usual(&it.prototypes[1].1), &Measured::usual(&it.prototypes[0].1)),
    ),
    unasked("Collisions on the rings", "none in Sugiyama's runs", [0.0, 0.0], |it| it.collisions as f64),
];

#[derive(Serialize)]
struct Row {
    figure: &'static str,
    standing: Standing,
    least: f64,
    most: Option<f64>,
    human: f64,
    ideal: f64,
}

const LEGEND: Legend = Legend {
    source: "Measurements of human drivers: OpenACC, NGSIM, Green (2000), Sugiyama et al. (2008), the Highway Capacity Manual, and British speed surveys",
    columns: &[
        ("figure", "figure, with the unit of its row"),
        ("standing", "calibrated or unasked"),
        ("least", "least that holds"),
        ("most", "most that holds"),
        ("human", "human-like drivers"),
        ("ideal", "ideal drivers"),
    ],
};

pub(crate) fn run(options: &Options) -> Result<Report, ExperimentError> {
    let (human, ideal) = rayon::join(|| Measured::of(false, options), || Measured::of(true, options));
    let (human, ideal) = (human?, ideal?);
    let row = |it: &Figure| Row {
        figure: it.name,
        standing: it.standing,
        least: it.band[0],
        most: Some(it.band[1]).filter(|most| most.is_finite()),
        human: rounded((it.of)(&human)),
        ideal: rounded((it.of)(&ideal)),
    };
    let rows = FIGURES.each_ref().map(row);
    let finding = |(it, row): (&Figure, &Row)| {
        let standing = if it.standing == Standing::Calibrated { "calibrated" } else { "came out unasked" };
        let measured = format!("{:.2}, {standing}; ideal drivers {:.2}", row.human, row.ideal);
        let holds = (it.band[0]..=it.band[1]).contains(&row.human);
        Finding { required: it.is_required, ..Finding::comparison(it.name, it.published, measured, holds) }
    };
    let ring = plot::svg((1200, 480), |canvas| {
        let (left, right) = canvas.split_horizontally(600);
        figure::space_time(&left, "22 cars on 230 m; red stands", &human.ring)?;
        figure::space_time(&right, "The same with ideal drivers", &ideal.ring)
    })?;
    let curves = [("human", human.fundamental.clone()), ("ideal", ideal.fundamental.clone())];
    let [undercontrolled, resilient] = human.prototypes.each_ref().map(|it| it.1.concat());
    let gaps =
        [("everybody", human.gaps.concat()), ("undercontrolled", undercontrolled), ("resilient", resilient)];
    let seed = options.seed;
    let watch =
        move |recorder: &mut dyn Recorder| Ok(Ring::SUGIYAMA.run(false, seed, 180, recorder).map(drop)?);
    Ok(Report::new("people", &LEGEND, &rows, FIGURES.iter().zip(&rows).map(finding).collect())?
        .with_plot("people-ring", ring)
        .with_plot(
            "people-fundamental-diagram",
            plot::svg((720, 480), |canvas| figure::fundamental(canvas, &curves))?,
        )
        .with_plot("people-gaps", plot::svg((720, 480), |canvas| figure::gaps(canvas, &gaps))?)
        .with_replay("people-ring", "A jam without a cause", watch))
}
