//! `sensors`: accuracy against cost for the configurations of Table 7.1 (Seele 2021, section 7.3.1).

mod figure;
mod layout;

use std::time::Instant;

use ca2rve_perception::*;
use rand::SeedableRng;
use serde::Serialize;

use crate::replay::{Recorder, Set};
use crate::report::Legend;
use crate::{ExperimentError, Finding, Options, Report, exhibit, plot};
use layout::{CUBES, Layout, VISIBLE};

/// Rounds that fill the sensory store before any is counted.
const WARM_UP: u32 = 5;

#[derive(Serialize)]
struct Row {
    configuration: char,
    sensor: &'static str,
    resolution: Option<usize>,
    tremor_deg: f64,
    /// Means over the layouts.
    visible: f64,
    sensed: f64,
    /// The share of the visible cubes that are in the store: the mean, the least and the most.
    accuracy: f64,
    least_accuracy: f64,
    best_accuracy: f64,
    /// The most cubes in the store at once that the fine render does not show.
    most_phantoms: usize,
    /// The median wall time of a round.
    round_us: f64,
}

const LEGEND: Legend = Legend {
    source: "Seele (2021), Attentive Cognitive Agents for Real-time Virtual Environments, University of Siegen, section 7.3.1",
    columns: &[
        ("configuration", "configuration"),
        ("sensor", "sensor"),
        ("resolution", "resolution (pixels)"),
        ("tremor_deg", "tremor (°)"),
        ("visible", "visible cubes"),
        ("sensed", "sensed cubes"),
        ("accuracy", "mean share of the visible that are sensed"),
        ("least_accuracy", "least share"),
        ("best_accuracy", "best share"),
        ("most_phantoms", "most phantom cubes"),
        ("round_us", "time of a round (µs)"),
    ],
};

/// Runs the configuration with this letter on every layout.
fn measure(letter: u8, layouts: &[Layout], rounds: u32, seed: u64) -> Result<Row, PerceptionError> {
    let (pair, is_second) = ((letter - b'A') / 2, (letter - b'A') % 2 == 1);
    let resolution = (pair > 0).then_some(8 << pair);
    let tremor_deg: f64 = if pair > 0 && is_second { 0.3 } else { 0.0 };
    let sight = Sight::default().with_seed(seed);
    let (name, sensor): (_, Box<dyn Sensor<Scene<()>, Data = ()>>) = match resolution {
        None if is_second => ("mass points", Box::new(sight)),
        None => ("centre ray", Box::new(sight.with_mass_points(MassPoints::Centre))),
        Some(pixels) => (
            "false colour",
            Box::new(FalseColour::default().with_resolution(pixels)?.with_tremor(tremor_deg.to_radians())?),
        ),
    };
    let (mut counts, mut shares, mut times, mut most_phantoms) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for layout in layouts {
        let mut agent = Perceiver::new();
        for round in 0..WARM_UP + rounds {
            let start = Instant::now();
            agent.sense(
                &sensor,
                &layout.scene,
                &Viewpoint::default(),
                &Faculties::default(),
                f64::from(round) / 10.0,
            );
            times.push(start.elapsed().as_secs_f64() * 1e6);
            let stimuli = agent.store().stimuli();
            let count = stimuli.iter().filter(|stimulus| layout.visible.contains(&stimulus.object())).count();
            most_phantoms = most_phantoms.max(stimuli.len() - count);
            if round >= WARM_UP {
                counts.push(count as f64);
                shares.push(count as f64 / layout.visible.len() as f64);
            }
        }
    }
    times.sort_by(f64::total_cmp);
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    Ok(Row {
        configuration: letter.into(),
        sensor: name,
        resolution,
        tremor_deg,
        visible: mean(&layouts.iter().map(|layout| layout.visible.len() as f64).collect::<Vec<_>>()),
        sensed: mean(&counts),
        accuracy: mean(&shares),
        least_accuracy: shares.iter().copied().fold(1.0, f64::min),
        best_accuracy: shares.iter().copied().fold(0.0, f64::max),
        most_phantoms,
        round_us: times[times.len() / 2],
    })
}

fn findings(rows: &[Row]) -> Vec<Finding> {
    let row = |letter: char| &rows[letter as usize - 'A' as usize];
    let list = |letters: &str| {
        let each = letters.chars().map(|letter| format!("{letter} {:.1}%", 100.0 * row(letter).accuracy));
        each.collect::<Vec<_>>().join(", ")
    };
    let all_below =
        |low: &str, high: &str| low.chars().all(|a| high.chars().all(|b| row(a).accuracy < row(b).accuracy));
    let rises = |letters: &str| letters.chars().map(|letter| row(letter).accuracy).is_sorted();
    let share = |cubes: f64| cubes / VISIBLE as f64;
    let (a, b) = (row('A'), row('B'));
    vec![
        Finding::comparison(
            "The layouts hide a like share of the cubes",
            format!("{VISIBLE} of {CUBES} visible"),
            format!("{:.1} of {CUBES} visible", a.visible),
            (a.visible - VISIBLE as f64).abs() <= 3.0,
        ),
        Finding::required(
            "Mass points beat the centre ray",
            "A 75%, B 89 to 98%",
            list("AB"),
            all_below("A", "B"),
        ),
        Finding::required(
            "Both geometric sensors beat 16 pixels",
            "C, D below A, B",
            list("CDAB"),
            all_below("CD", "AB"),
        ),
        Finding::required(
            "128 pixels and more beat both geometric sensors",
            "I to L above A, B",
            list("BIJKL"),
            all_below("AB", "IJKL"),
        ),
        Finding::required(
            "Accuracy rises with resolution",
            "it does",
            list("CEGIK"),
            rises("CEGIK") && rises("DFHJL"),
        ),
        Finding::required(
            "A tremor never lowers accuracy, and raises it at 32 pixels",
            "it generally helps",
            list("CDEFGH"),
            ["CD", "EF", "GH", "IJ", "KL"].into_iter().all(rises) && all_below("E", "F"),
        ),
        Finding::comparison(
            "64 pixels beat both geometric sensors",
            "G, H above A, B",
            list("BGH"),
            all_below("AB", "GH"),
        ),
        Finding::comparison(
            "The centre ray senses three quarters, within 5 points",
            "75.2%",
            list("A"),
            (a.accuracy - share(91.0)).abs() <= 0.05,
        ),
        Finding::comparison(
            "Mass points sense most cubes",
            "89.3 to 98.3%",
            list("B"),
            (share(108.0)..=share(119.0)).contains(&b.accuracy),
        ),
        Finding::comparison(
            "128 pixels sense nearly all cubes, 97% or more",
            "almost 100%",
            list("IJ"),
            row('I').accuracy >= 0.97,
        ),
        Finding::comparison(
            "256 pixels sense every visible cube",
            "100%",
            list("KL"),
            row('K').accuracy == 1.0,
        ),
        Finding::comparison(
            "Geometric sight costs less than an image that is as accurate",
            "up to 100 objects, with images from a graphics card",
            format!(
                "H costs {:.1} times B, and L {:.0} times, on the processor",
                row('H').round_us / b.round_us,
                row('L').round_us / b.round_us
            ),
            rows[2..].iter().all(|image| image.accuracy < b.accuracy || image.round_us > b.round_us),
        ),
    ]
}

/// Configuration B on one layout, from above. The onlooker's percepts are its whole sensory store.
fn play(scene: &Scene<()>, seed: u64, recorder: &mut dyn Recorder) {
    let things = scene.objects().map(|cube| exhibit::thing(cube, "")).collect();
    recorder.set(&Set { step: 0.1, things, ..Set::default() });
    let (mut agent, pose) = (Perceiver::new(), Viewpoint::default());
    let gaze = ca2rve::explain::Gaze::new(0.0, exhibit::DEFAULT_FIELD, exhibit::DEFAULT_RANGE);
    for now in (0..=60).map(|round| f64::from(round) / 10.0) {
        agent.sense(&Sight::default().with_seed(seed), scene, &pose, &Faculties::default(), now);
        recorder
            .step(&|| vec![exhibit::onlooker(("onlooker", &pose, 0.0), gaze, agent.store().stimuli(), now)]);
    }
}

pub(crate) fn run(options: &Options) -> Result<Report, ExperimentError> {
    let (layouts, rounds, truth) = if options.quick { (1, 3, 768) } else { (10, 60, 2048) };
    let mut rng = rand_pcg::Pcg64::seed_from_u64(options.seed);
    let layouts: Vec<_> = (0..layouts).map(|_| Layout::draw(&mut rng, truth)).collect::<Result<_, _>>()?;
    let rows: Vec<_> = (b'A'..=b'L')
        .map(|letter| measure(letter, &layouts, rounds, options.seed))
        .collect::<Result<_, _>>()?;
    let views: Vec<_> = [16, 64, 256]
        .into_iter()
        .map(|pixels| layout::image(&layouts[0].scene, pixels))
        .collect::<Result<_, _>>()?;
    let (scene, seed) = (layouts[0].scene.clone(), options.seed);
    Ok(Report::new("sensors", &LEGEND, &rows, findings(&rows))?
        .with_replay("sensors", "Mass points in a field of cubes, seven layers high", move |recorder| {
            play(&scene, seed, recorder);
            Ok(())
        })
        .with_plot("sensors", plot::svg((820, 520), |canvas| figure::accuracy_against_cost(canvas, &rows))?)
        .with_plot("sensors-views", plot::svg((3 * 532, 572), |canvas| figure::views(canvas, &views))?))
}
