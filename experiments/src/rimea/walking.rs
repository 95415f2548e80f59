//! The tests of how people set off and walk.

use std::collections::BTreeMap;

use ca2rve::crowd::Walker;
use ca2rve_simulation::Newcomers;

use super::drill::{Drill, crowd, floor, line};
use super::{Row, Verdict};
use crate::corridor::speed_at;
use crate::statistics::{mean, quantile};
use crate::{ExperimentError, Options};

/// People per m².
const DENSITIES: [f64; 7] = [0.5, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0];

/// By so much the mean speed of a few dozen people varies with who they are, in m/s.
const NOISE: f64 = 0.05;

/// Weidmann (1993), in m/s.
pub(super) fn weidmann(density: f64) -> f64 {
    1.34 * (1.0 - libm::exp(-1.913 * (1.0 / density - 1.0 / 5.4))).max(0.0)
}

/// Test 1.
pub(super) fn corridor(options: &Options) -> Result<Verdict, ExperimentError> {
    let floor = floor(&[[[-0.5, 0.0], [40.0, 2.0]]]).with_exit("end", &line([[40.0, 0.0], [40.0, 2.0]]));
    let walker = Newcomers::new("evacuee", 1).at([0.0, 1.0]).with_speed(1.33);
    let seconds = Drill { floor, people: vec![walker], seed: options.seed }.run(|_| {})?.seconds();
    let claim = "a person at 1.33 m/s keeps that speed along a corridor of 40 m";
    Ok(Verdict::new(1, claim, "26 to 34 s", format!("{seconds:.1} s"), (26.0..=34.0).contains(&seconds))
        .row("seconds", seconds, "s"))
}

/// Test 4, in a corridor whose ends are joined in place of one of 1,000 m.
pub(super) fn fundamental_diagram(options: &Options) -> Result<Verdict, ExperimentError> {
    let speeds = DENSITIES
        .iter()
        .map(|&density| speed_at(density, if options.quick { 20.0 } else { 60.0 }, options.seed));
    let speeds = speeds.collect::<Result<Vec<_>, _>>().map_err(ExperimentError::output)?;
    let flows: Vec<_> = speeds.iter().zip(DENSITIES).map(|(speed, density)| speed * density).collect();
    let capacity = flows.iter().copied().fold(0.0, f64::max);
    let holds = speeds.is_sorted_by(|a, b| a + NOISE > *b) && flows[0].max(flows[flows.len() - 1]) < capacity;
    let listed = |values: &mut dyn Iterator<Item = f64>| {
        values.map(|it| format!("{it:.2}")).collect::<Vec<_>>().join(", ")
    };
    let criterion = format!(
        "the shape of measured diagrams, such as Weidmann's {} m/s",
        listed(&mut DENSITIES.into_iter().map(weidmann))
    );
    let measured = format!(
        "{} m/s, and at most {capacity:.2} people a metre and second",
        listed(&mut speeds.iter().copied())
    );
    let claim = "at 0.5, 1, 2, 3, 4, 5 and 6 people per m², speed falls, and flow rises and falls";
    let rows = DENSITIES.into_iter().zip(speeds).map(|(density, value)| Row {
        test: 4,
        quantity: "speed".into(),
        density: Some(density),
        value,
        unit: "m/s",
    });
    Ok(Verdict { rows: rows.collect(), ..Verdict::new(4, claim, criterion, measured, holds) })
}

/// Test 5.
pub(super) fn response_times(options: &Options) -> Result<Verdict, ExperimentError> {
    let room = [[0.0, 0.0], [8.0, 5.0]];
    let responses = (1..=10).map(|tens| 10.0 * f64::from(tens));
    let waiting = |seconds| {
        let mut person = crowd(1, room);
        person.response = Some(seconds);
        person
    };
    let floor = floor(&[room]).with_exit("door", &line([[8.0, 2.0], [8.0, 3.0]]));
    // Somebody who is in another's way steps aside, which is slower than setting off.
    let mut started = BTreeMap::new();
    let outcome = Drill { floor, people: responses.clone().map(waiting).collect(), seed: options.seed }.run(
        |simulation| {
            let leaves = |&id: &_| {
                simulation.explain(id).is_ok_and(|it| it.branch.iter().any(|node| node.name == "leave"))
            };
            let moving = simulation.walkers().filter(|(_, it)| it.velocity().norm() > 0.0).map(|(id, _)| id);
            for id in moving.filter(leaves) {
                started.entry(id).or_insert(simulation.clock().now());
            }
        },
    )?;
    let errors = outcome
        .entered
        .iter()
        .zip(responses)
        .map(|(id, due)| started.get(id).map_or(f64::INFINITY, |time| (time - due).abs()));
    let worst = errors.fold(0.0, f64::max);
    let claim = "ten people with response times from 10 to 100 s each set off at their own";
    Ok(Verdict::new(5, claim, "at the time given", format!("within {worst:.1} s"), worst <= 1.0).row(
        "error in seconds",
        worst,
        "s",
    ))
}

/// Test 6.
pub(super) fn corner(options: &Options) -> Result<Verdict, ExperimentError> {
    let floor = floor(&[[[0.0, 0.0], [12.0, 2.0]], [[10.0, 0.0], [12.0, 12.0]]])
        .with_exit("end", &line([[10.0, 12.0], [12.0, 12.0]]));
    let drill = Drill { floor, people: vec![crowd(20, [[0.0, 0.0], [6.0, 2.0]])], seed: options.seed };
    let mut clearance = f64::INFINITY;
    let outcome = drill.run(|simulation| {
        for [x, y] in simulation.walkers().map(|(_, it)| [it.position().x, it.position().y]) {
            let inner = libm::hypot((x - 10.0).max(0.0), (2.0 - y).max(0.0));
            clearance = clearance.min(inner.min(x).min(y).min(12.0 - x) - Walker::RADIUS);
        }
    })?;
    let measured =
        format!("{} leave; the least gap to a wall is {:.1} mm", outcome.escapes.len(), 1e3 * clearance);
    let holds = outcome.seconds().is_finite() && clearance > -1e-6;
    let verdict = Verdict::new(
        6,
        "twenty people walk round a corner",
        "all do, and none passes through a wall",
        measured,
        holds,
    );
    Ok(verdict.row("seconds", outcome.seconds(), "s").shown(
        "corner",
        "Twenty people walk round a corner",
        drill,
    ))
}

/// Test 7.
pub(super) fn speeds(options: &Options) -> Result<Verdict, ExperimentError> {
    let (length, width, count) = (40.0, 150.0, 50);
    let floor = (0..3).fold(floor(&[[[-1.0, 0.0], [length, width]]]), |floor, part| {
        floor.with_exit(
            &format!("end {part}"),
            &line([[length, 50.0 * f64::from(part)], [length, 50.0 * f64::from(part + 1)]]),
        )
    });
    let people =
        (0..count).map(|row| Newcomers::new("evacuee", 1).at([0.0, 1.5 + 3.0 * f64::from(row)])).collect();
    let mut passed = BTreeMap::<_, Vec<_>>::new();
    Drill { floor, people, seed: options.seed }.run(|simulation| {
        for (id, walker) in simulation.walkers().filter(|(_, it)| (10.0..30.0).contains(&it.position().x)) {
            passed.entry(id).or_default().push(walker.velocity().norm());
        }
    })?;
    let speeds: Vec<_> = passed.into_values().map(mean).collect();
    let middle = mean(speeds.iter().copied());
    let deviation = mean(speeds.iter().map(|it| (it - middle).powi(2))).sqrt();
    let [least, most] = [0.0, 1.0].map(|share| quantile(speeds.iter().copied(), share));
    // Three standard errors of each, for fifty people.
    let holds =
        speeds.len() == count as usize && (middle - 1.34).abs() < 0.11 && (deviation - 0.26).abs() < 0.08;
    let measured = format!("{middle:.2} ± {deviation:.2} m/s, from {least:.2} to {most:.2}");
    let claim = "the speeds of fifty adults follow their distribution";
    Ok(Verdict::new(7, claim, "1.34 ± 0.26 m/s (Weidmann 1993)", measured, holds)
        .row("mean speed", middle, "m/s")
        .row("deviation", deviation, "m/s"))
}

/// Test 15.
pub(super) fn large_corner(options: &Options) -> Result<Verdict, ExperimentError> {
    let people = vec![crowd(if options.quick { 100 } else { 500 }, [[0.0, 0.0], [6.0, 20.0]])];
    let straight = |metres| {
        floor(&[[[0.0, 0.0], [metres, 20.0]]]).with_exit("end", &line([[metres, 0.0], [metres, 20.0]]))
    };
    let bent = floor(&[[[0.0, 0.0], [34.0, 20.0]], [[14.0, 0.0], [34.0, 50.0]]])
        .with_exit("end", &line([[14.0, 50.0], [34.0, 50.0]]));
    let seconds = |floor| {
        Drill { floor, people: people.clone(), seed: options.seed }.run(|_| {}).map(|it| it.seconds())
    };
    let (short, corner, long) = (seconds(straight(44.0))?, seconds(bent)?, seconds(straight(75.4))?);
    let claim = "a crowd takes longer round a corner than along its inner side, and less long than along its outer one";
    let measured =
        format!("{short:.0} s along 44 m, {corner:.0} s round the corner, {long:.0} s along 75.4 m");
    let verdict =
        Verdict::new(15, claim, "the corner lies between", measured, short < corner && corner < long);
    Ok(verdict.row("short", short, "s").row("corner", corner, "s").row("long", long, "s"))
}
