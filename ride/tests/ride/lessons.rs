//! At 8, 12, 16 and 20 km/h on ten seeds, the danger arises, the careful are clean, and the careless are told.

use ca2rve_ride::{Debrief, Ending};

use crate::pupil::{careful, careless, kinds, launch, ride_out};

/// `check` returns the debrief of a ride that fails.
fn each_ride(lesson: &str, check: impl Fn(f64, u64) -> Option<Debrief>) {
    let seeds = std::env::var("CA2RVE_SEEDS").map_or(10, |it| it.parse().unwrap());
    let rides = [8.0, 12.0, 16.0, 20.0].into_iter().flat_map(|kmh| (0..seeds).map(move |seed| (kmh, seed)));
    let failure = |(kmh, seed): (f64, u64)| {
        check(kmh / 3.6, seed).map(|it| format!("{lesson} at {kmh} km/h, seed {seed}: {it}"))
    };
    let failures: Vec<_> = rides.filter_map(failure).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

fn the_careful_are_clean(lesson: &str, is_seen: bool) {
    each_ride(lesson, |speed, seed| {
        // From an alert rider to a slow one (Green 2000).
        let reaction = 0.5 + 0.1 * (seed % 7) as f64;
        let it = ride_out(launch(lesson, seed), careful(speed, reaction));
        let has_met = it
            .drivers
            .first()
            .is_some_and(|car| car.name == "car" && car.gap_m < 6.0 && car.had_seen == is_seen);
        let is_spotless = it.clean && it.near_misses + it.violations == 0 && it.ending == Ending::Finished;
        (!has_met || !is_spotless).then_some(it)
    });
}

fn the_careless_are_told(lesson: &str, faults: &[&str]) {
    each_ride(lesson, |speed, seed| {
        let it = ride_out(launch(lesson, seed), careless(speed));
        let car = it.critical.as_ref().filter(|it| it.name == "car").map(|it| it.agent);
        let is_danger = |kind| kind == "collision" || kind == "near miss";
        let has_met = it
            .moments
            .iter()
            .any(|it| is_danger(it.kind) && it.agents.get(1).copied() == car && car.is_some());
        (!has_met || it.clean || !kinds(&it).starts_with(faults)).then_some(it)
    });
}

#[test]
fn the_right_hook() {
    the_careful_are_clean("right-hook", false);
    the_careless_are_told("right-hook", &["no braking"]);
}

#[test]
fn overlooked_priority() {
    the_careful_are_clean("overlooked-priority", false);
    the_careless_are_told("overlooked-priority", &["no braking"]);
}

#[test]
fn the_double_parked_van() {
    the_careful_are_clean("double-parked-van", true);
    the_careless_are_told("double-parked-van", &["no look", "no gap"]);
}
