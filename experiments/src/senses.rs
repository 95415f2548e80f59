//! `senses`: the soldier's six cases (Herrero and de Antonio, section 5).

use ca2rve::explain::Gaze;
use ca2rve_perception::*;
use plotters::prelude::*;
use serde::Serialize;

use crate::plot::{self, COLOURS, Canvas, Chart, Drawn};
use crate::replay::{Figure, Recorder, Set};
use crate::report::Legend;
use crate::{ExperimentError, Finding, Options, Report, exhibit};

const FIELD_OF_VIEW: f64 = 130f64.to_radians();

/// Where the plane is, and its published clarity.
const PLANES: [([f64; 3], f64); 3] =
    [([1.0, 25.0, 0.0], 1.0), ([-40.0, 25.0, 25.0], 0.5), ([15.0, 70.0, 25.0], 0.033)];

/// Where the speaker is, and the published level and grade.
const VOICES: [([f64; 3], f64, Grade); 3] = [
    ([1.0, 2.0, 0.0], 11.22, Grade::VeryLow),
    ([0.5, 0.75, 0.0], 42.63, Grade::Medium),
    ([0.5, 0.5, 0.0], 51.77, Grade::High),
];

#[derive(Serialize)]
struct Row {
    sense: &'static str,
    distance_m: f64,
    angle_deg: f64,
    published_clarity: Option<f64>,
    preset_clarity: f64,
    physical_clarity: f64,
    published_db: Option<f64>,
    preset_db: Option<f64>,
    physical_db: Option<f64>,
}

const LEGEND: Legend = Legend {
    source: "Herrero and de Antonio, Modelling Intelligent Virtual Agent Skills with Human-Like Senses, section 5",
    columns: &[
        ("sense", "sense"),
        ("distance_m", "distance (m)"),
        ("angle_deg", "angle (°)"),
        ("published_clarity", "published clarity (0 to 1)"),
        ("preset_clarity", "preset clarity (0 to 1)"),
        ("physical_clarity", "physical clarity (0 to 1)"),
        ("published_db", "published level (dB)"),
        ("preset_db", "preset level (dB)"),
        ("physical_db", "physical level (dB)"),
    ],
};

impl Row {
    /// Senses the object with the preset and then with the physical sensor.
    fn measure<S: Sensor<Scene<()>, Data = ()>>(
        sense: &'static str,
        (soldier, (object, shape), sensors): Case<S>,
    ) -> Result<Self, PerceptionError> {
        let mut scene = Scene::new();
        scene.insert(Prop::new(object, shape, ()))?;
        let [preset_clarity, physical_clarity] = sensors.map(|sensor| {
            let mut store = SensoryStore::default();
            sensor.sense(&scene, &soldier, &mut store);
            store.stimuli().first().map_or(0.0, |stimulus| stimulus.clarity().value())
        });
        let offset = object.position() - soldier.position();
        Ok(Self {
            sense,
            distance_m: offset.norm(),
            angle_deg: libm::acos(offset.normalize().dot(&soldier.gaze())).to_degrees(),
            published_clarity: None,
            preset_clarity,
            physical_clarity,
            published_db: None,
            preset_db: Hearing::herrero().level(&object, soldier.position()),
            physical_db: Hearing::default().level(&object, soldier.position()),
        })
    }
}

/// The source does not say how the plane and the speaker are turned. Here both face the soldier.
fn facing(soldier: &Viewpoint, at: [f64; 3]) -> Result<Object, PerceptionError> {
    let toward = soldier.position() - Point3::from(at);
    let rotation =
        UnitQuaternion::rotation_between(&Vector3::x(), &toward).ok_or(PerceptionError::InvalidPose)?;
    Object::new(ObjectId(1), at.into())?.with_rotation(rotation)
}

/// The soldier, what there is to sense, and the preset and the physical sensor.
type Case<S> = (Viewpoint, (Object, Shape), [S; 2]);

fn plane(at: [f64; 3]) -> Result<Case<Sight>, PerceptionError> {
    let soldier = Viewpoint::new(Point3::new(1.0, 0.0, 0.0), Vector3::y())?;
    let sight = Sight::default().with_range(1000.0)?.with_field_of_view(FIELD_OF_VIEW)?;
    let eyes = [Vision::herrero(), Vision::default()]
        .map(|vision| sight.with_mass_points(MassPoints::Centre).with_vision(vision));
    Ok((soldier, (facing(&soldier, at)?, Shape::cuboid(20.0, 15.0, 7.0)?), eyes))
}

fn see((at, published): ([f64; 3], f64)) -> Result<(Row, Finding), PerceptionError> {
    let row = Row::measure("sight", plane(at)?)?;
    let finding = Finding::required(
        format!(
            "The fitted preset gives the clarity of a plane at {:.1} m and {:.1}°",
            row.distance_m, row.angle_deg
        ),
        published,
        format!("{:.3}", row.preset_clarity),
        (row.preset_clarity - published).abs() < 0.005,
    );
    Ok((Row { published_clarity: Some(published), ..row }, finding))
}

fn voice(at: [f64; 3]) -> Result<Case<Hearing>, PerceptionError> {
    // An azimuth of 80°, and an "elevation" of 87.5° that is read as counted from the zenith.
    let ((sin, cos), rise) = (libm::sincos(80f64.to_radians()), libm::tan(2.5f64.to_radians()));
    let soldier = Viewpoint::new(Point3::origin(), Vector3::new(cos, sin, rise))?;
    let speaker = facing(&soldier, at)?.with_sound(Some(Sound::voice(60.0)?));
    Ok((soldier, (speaker, Shape::ball(0.1)?), [Hearing::herrero(), Hearing::default()]))
}

fn hear((at, published, grade): ([f64; 3], f64, Grade)) -> Result<(Row, Finding), PerceptionError> {
    let row = Row::measure("hearing", voice(at)?)?;
    let (level, measured) = (row.preset_db.unwrap_or(f64::NAN), Clarity::new(row.preset_clarity).grade());
    let finding = Finding::required(
        format!("The fitted preset gives the level and clarity of a 60 dB voice at {:.2} m", row.distance_m),
        format!("{published} dB, {}", in_words(grade)),
        format!("{level:.2} dB, {}", in_words(measured)),
        row.preset_clarity > 0.0 && measured == grade && (level - published).abs() < 1.0,
    );
    Ok((Row { published_db: Some(published), ..row }, finding))
}

fn in_words(grade: Grade) -> &'static str {
    match grade {
        Grade::VeryLow => "very low",
        Grade::Low => "low",
        Grade::Medium => "medium",
        Grade::High => "high",
    }
}

/// One case after the other with the preset, for two seconds each.
fn play<S: Sensor<Scene<()>, Data = ()>>(
    (kind, gaze): (&'static str, Gaze),
    cases: [Result<Case<S>, PerceptionError>; 3],
    recorder: &mut dyn Recorder,
) -> Result<(), ExperimentError> {
    recorder.set(&Set { step: 0.2, ..Set::default() });
    for (number, case) in (1..).zip(cases) {
        let (soldier, (object, shape), [preset, _]) = case?;
        let (mut scene, mut store) = (Scene::new(), SensoryStore::default());
        scene.insert(Prop::new(object, shape, ()))?;
        store.begin(0.0, 1.0);
        preset.sense(&scene, &soldier, &mut store);
        let mut figures = vec![exhibit::onlooker(("soldier", &soldier, 0.0), gaze, store.stimuli(), 0.0)];
        for object in scene.objects() {
            let shown = exhibit::figure(object, kind, (exhibit::thing(object, "").heading, 0.0));
            figures.push(Figure { id: ObjectId(number), name: format!("{kind} {number}"), ..shown });
        }
        for belief in figures[0].mind.iter_mut().flat_map(|mind| &mut mind.percepts) {
            belief.object = Some(ObjectId(number));
        }
        let clarity = store.stimuli().first().map_or(0.0, |stimulus| stimulus.clarity().value());
        recorder.step(&|| figures.clone());
        recorder.event(
            "case",
            &format!("The soldier senses {kind} {number} with a clarity of {clarity:.2}"),
            &[exhibit::ONLOOKER],
        );
        (1..10).for_each(|_| recorder.step(&|| figures.clone()));
    }
    Ok(())
}

pub(crate) fn run(_: &Options) -> Result<Report, ExperimentError> {
    let cases: Result<_, _> = PLANES.map(see).into_iter().chain(VOICES.map(hear)).collect();
    let (rows, mut findings): (Vec<Row>, Vec<Finding>) = cases?;
    let resolving = Vision::default().resolving_distance(7.0);
    let speaker = Object::new(ObjectId(1), Point3::origin())?.with_sound(Some(Sound::voice(60.0)?));
    let level = |hearing: Hearing, x| hearing.level(&speaker, Point3::new(x, 0.0, 0.0)).unwrap_or(f64::NAN);
    let physical = level(Hearing::default(), 5f64.sqrt());
    findings.extend([
        Finding::comparison(
            "20/20 acuity gives the published resolving distance of the plane",
            "64.2 m",
            format!("{resolving:.0} m"),
            (resolving - 64.2).abs() < 6.42,
        ),
        Finding::comparison(
            "The inverse square law gives the published level at 2.24 m",
            "11.22 dB",
            format!("{physical:.2} dB"),
            (physical - 11.22).abs() < 1.0,
        ),
    ]);
    let svg = plot::svg((1100, 440), |canvas| draw(canvas, &rows, level))?;
    Ok(Report::new("senses", &LEGEND, &rows, findings)?
        .with_plot("senses", svg)
        .with_replay("senses-sight", "The soldier and three planes", |recorder| {
            play(("plane", Gaze::new(0.0, FIELD_OF_VIEW, 1000.0)), PLANES.map(|(at, _)| plane(at)), recorder)
        })
        .with_replay("senses-hearing", "The soldier and three voices", |recorder| {
            play(("voice", Gaze::new(0.0, 0.0, 0.0)), VOICES.map(|(at, ..)| voice(at)), recorder)
        }))
}

fn draw(canvas: &Canvas, rows: &[Row], level: impl Fn(Hearing, f64) -> f64) -> Drawn {
    let (left, right) = canvas.split_horizontally(550);
    let mut sight =
        plot::chart(&left, "Sight of a 7 m plane", ("distance (m)", 0.0..100.0), ("clarity", 0.0..1.1))?;
    let curves = [
        ("preset, ahead", Vision::herrero(), 0.0),
        ("preset, at 62.5°", Vision::herrero(), 62.5f64),
        ("20/20, ahead", Vision::default(), 0.0),
    ];
    for ((label, vision, degrees), colour) in curves.into_iter().zip([COLOURS[0], COLOURS[2], COLOURS[1]]) {
        let points =
            (0..=100).map(f64::from).map(|x| (x, vision.clarity(7.0, x, degrees.to_radians()).value()));
        plot::line(&mut sight, label, colour, points)?;
    }
    published(&mut sight, rows, |row| row.published_clarity)?;

    let mut hearing =
        plot::chart(&right, "Hearing a 60 dB voice", ("distance (m)", 0.5..2.5), ("level (dB)", 0.0..70.0))?;
    for ((label, ears), colour) in
        [("preset", Hearing::herrero()), ("inverse square law", Hearing::default())].into_iter().zip(COLOURS)
    {
        plot::line(
            &mut hearing,
            label,
            colour,
            (10..=50).map(|step| f64::from(step) / 20.0).map(|x| (x, level(ears, x))),
        )?;
    }
    published(&mut hearing, rows, |row| row.published_db)
}

fn published<'a, 'b: 'a>(chart: &mut Chart<'a, 'b>, rows: &[Row], value: fn(&Row) -> Option<f64>) -> Drawn {
    let dots =
        rows.iter().filter_map(|row| Some(Circle::new((row.distance_m, value(row)?), 5, BLACK.filled())));
    chart.draw_series(dots)?.label("published").legend(|(x, y)| Circle::new((x + 9, y), 5, BLACK.filled()));
    plot::legend(chart, SeriesLabelPosition::LowerLeft)
}
