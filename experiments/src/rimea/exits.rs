//! The tests of how people leave.

use super::Verdict;
use super::drill::{Corners, Drill, crowd, floor, line};
use crate::{ExperimentError, Options};

const HALL: Corners = [[0.0, 0.0], [30.0, 20.0]];
/// Somebody slower than this, in m/s, stands in a jam.
const JAMMED: f64 = 0.3;

fn door(x: f64, y: f64) -> String {
    line([[x - 0.5, y], [x + 0.5, y]])
}

fn thousand(options: &Options) -> usize {
    if options.quick { 250 } else { 1000 }
}

/// Test 9.
pub(super) fn four_against_two(options: &Options) -> Result<Verdict, ExperimentError> {
    let drill = |walls: &[f64]| {
        let doors = walls.iter().flat_map(|&y| [7.5, 22.5].map(|x| door(x, y)));
        let floor = doors
            .zip(1..)
            .fold(floor(&[HALL]), |floor, (door, number)| floor.with_exit(&format!("{number}"), &door));
        Drill { floor, people: vec![crowd(thousand(options), HALL)], seed: options.seed }
    };
    let (four, two) = rayon::join(|| drill(&[0.0, 20.0]).run(|_| {}), || drill(&[0.0]).run(|_| {}));
    let (four, two, count) = (four?.seconds(), two?.seconds(), thousand(options));
    let claim =
        format!("{count} people take about twice as long to leave a hall by two exits of 1 m as by four");
    let measured = format!("{two:.0} s and {four:.0} s, which is {:.2} times", two / four);
    let verdict = Verdict::new(9, claim, "1.6 to 2.4 times", measured, (1.6..=2.4).contains(&(two / four)));
    Ok(verdict.row("four exits", four, "s").row("two exits", two, "s").shown(
        "hall",
        "A crowd leaves a hall by four exits",
        drill(&[0.0, 20.0]),
    ))
}

/// Test 10.
pub(super) fn assigned_exits(options: &Options) -> Result<Verdict, ExperimentError> {
    let (mut parts, mut people) = (vec![[[0.0, 5.2], [18.0, 6.4]]], Vec::new());
    for number in 0..12_u32 {
        let (west, south) = (3.0 * f64::from(number % 6), if number < 6 { 6.6 } else { 0.0 });
        let room = [[west + 0.1, south], [west + 2.9, south + 5.0]];
        let gap = if number < 6 { 6.3 } else { 4.9 };
        parts.extend([room, [[west + 1.05, gap], [west + 1.95, gap + 0.4]]]);
        let mut guests = crowd(if number == 2 { 1 } else { 2 }, room);
        guests.exit = Some(if number % 6 < 4 { "main" } else { "side" }.into());
        people.push(guests);
    }
    let floor = floor(&parts)
        .with_exit("main", &line([[0.0, 5.2], [0.0, 6.4]]))
        .with_exit("side", &line([[18.0, 5.2], [18.0, 6.4]]));
    let drill = Drill { floor, people, seed: options.seed };
    let outcome = drill.run(|_| {})?;
    let assigned =
        drill.people.iter().flat_map(|it| std::iter::repeat_n(it.exit.as_ref(), it.count.unwrap_or(1)));
    let took = |agent| outcome.escapes.iter().find(|it| it.agent == agent).map(|it| &it.exit);
    let right = outcome.entered.iter().zip(assigned).filter(|&(&agent, exit)| took(agent) == exit).count();
    let claim = "23 people from twelve rooms each take their assigned exit, even where the other is nearer";
    let verdict = Verdict::new(10, claim, "all 23", format!("{right}"), right == 23);
    Ok(verdict.row("people", right as f64, "people").shown(
        "assigned",
        "People from twelve rooms take their assigned exits",
        drill,
    ))
}

/// Test 11.
pub(super) fn choice_of_exits(options: &Options) -> Result<Verdict, ExperimentError> {
    let floor = floor(&[HALL]).with_exit("near", &door(22.0, 20.0)).with_exit("far", &door(28.0, 20.0));
    let drill = Drill {
        floor,
        people: vec![crowd(thousand(options), [[0.0, 0.0], [15.0, 20.0]])],
        seed: options.seed,
    };
    let outcome = drill.run(|_| {})?;
    let (near, far) = (outcome.through("near"), outcome.through("far"));
    let claim = "a crowd prefers the nearer of two exits, and because of the jam there some take the other";
    let holds = outcome.seconds().is_finite() && near > far && far > 0;
    let verdict = Verdict::new(11, claim, "most, but not all", format!("{near} and {far}"), holds);
    Ok(verdict.row("near", near as f64, "people").row("far", far as f64, "people").shown(
        "choice",
        "A crowd chooses between two exits",
        drill,
    ))
}

/// Test 12.
pub(super) fn bottleneck(options: &Options) -> Result<Verdict, ExperimentError> {
    let rooms = [[[0.0, 0.0], [10.0, 10.0]], [[9.9, 4.5], [15.1, 5.5]], [[15.0, 0.0], [25.0, 10.0]]];
    let floor = floor(&rooms).with_exit("out", &line([[25.0, 4.5], [25.0, 5.5]]));
    let drill = Drill { floor, people: vec![crowd(150, [[0.0, 0.0], [5.0, 10.0]])], seed: options.seed };
    let mut most = [0; 2];
    let outcome = drill.run(|simulation| {
        // In the first seconds everybody is slow.
        let jammed = simulation
            .walkers()
            .filter(|(_, it)| it.velocity().norm() < JAMMED && simulation.clock().now() > 10.0);
        let (first, second): (Vec<_>, Vec<_>) = jammed.partition(|(_, it)| it.position().x < 15.0);
        most = [most[0].max(first.len()), most[1].max(second.len())];
    })?;
    let claim = "150 people jam before a corridor of 1 m, and not at the exit of 1 m beyond it";
    let measured = format!("at most {} stand in the first room, and {} in the second", most[0], most[1]);
    let holds = outcome.seconds().is_finite() && most[0] >= 50 && most[1] <= 5;
    let verdict = Verdict::new(12, claim, "a jam in the first room only", measured, holds);
    Ok(verdict.row("seconds", outcome.seconds(), "s").shown(
        "bottlenecks",
        "150 people pass two bottlenecks",
        drill,
    ))
}
