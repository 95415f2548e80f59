//! A scripted rider, who works the pedal and the brake as keys, and knows only what can be seen from the saddle.

use ca2rve::road::Vehicle;
use ca2rve::road_network::Vector2;
use ca2rve_ride::{Controls, Debrief, Ride};
use ca2rve_simulation::host::Options;

/// Metres to the left of the course: where one can see past the van, and where one passes it.
const PEEKING: f64 = 1.3;
const PASSING: f64 = 2.7;

pub fn launch(lesson: &str, seed: u64) -> Ride {
    let mut options = Options::default();
    options.input = Some(format!("{}/../scenarios/{lesson}.toml", env!("CARGO_MANIFEST_DIR")).into());
    (options.seed, options.threads) = (Some(seed), Some(1));
    Ride::launch(&options, &mut |_| ()).unwrap()
}

pub fn ride_out(mut ride: Ride, mut controls: impl FnMut(&Ride) -> Controls) -> Debrief {
    loop {
        if let Some(ending) = ride.step(controls(&ride)).unwrap() {
            return ride.debrief(ending);
        }
    }
}

/// Rides toward `target` at `speed`, and brakes only where that is 0.
pub fn toward(ride: &Ride, target: Vector2<f64>, speed: f64) -> Controls {
    let bicycle = ride.bicycle();
    let aside = bicycle.axis().perp(&(target - bicycle.centre().coords.xy()).normalize());
    let controls = Controls::default().with_steer(if bicycle.speed() > 0.2 { 4.0 * aside } else { 0.0 });
    controls.with_pedal((bicycle.speed() < speed).into()).with_brake((speed == 0.0).into())
}

/// Rides along the course, so many metres to its `left`.
pub fn along(ride: &Ride, left: f64, speed: f64) -> Controls {
    let (course, bicycle) = (ride.course(), ride.bicycle());
    let distance = |&it: &usize| ((course[it] - bicycle.centre()).norm() * 100.0) as u64;
    let ahead = (0..course.len()).min_by_key(distance).unwrap() + if bicycle.speed() > 3.0 { 3 } else { 2 };
    let [from, to] = [2, 1].map(|back| course[(ahead + 2).min(course.len()) - back].coords.xy());
    let direction = (to - from).normalize();
    toward(ride, from + Vector2::new(-direction.y, direction.x) * left, speed)
}

/// The metres by which the middle of `vehicle` is ahead of the rider along the street, which runs east or west.
fn ahead(ride: &Ride, vehicle: &Vehicle) -> f64 {
    (vehicle.centre().x - ride.bicycle().centre().x) * ride.bicycle().axis().x.signum()
}

fn in_sight(ride: &Ride) -> impl Iterator<Item = &Vehicle> {
    let (simulation, eye) = (ride.simulation(), ride.bicycle().centre() + Vector2::zeros().push(1.6));
    let seen = simulation.visible_from(eye, move |it| (it - eye).norm() < 90.0);
    seen.filter_map(|it| simulation.member(it.0)).map(|it| it.body())
}

/// Where the rider is from the rear of a truck that stands in their street, and that truck's length.
pub fn van(ride: &Ride) -> Option<(f64, f64)> {
    let van = ride.simulation().member(ride.simulation().find(&"van".into())?)?.body();
    Some((van.size().length() / 2.0 - ahead(ride, van), van.size().length()))
}

/// Never brakes, never looks, and swerves round what stands in the way.
pub fn careless(speed: f64) -> impl FnMut(&Ride) -> Controls {
    move |ride| {
        let swerves = van(ride).is_some_and(|(at, length)| (-4.0 - 1.5 * speed..length).contains(&at));
        along(ride, if swerves { PASSING } else { 0.0 }, speed)
    }
}

/// Brakes for a vehicle that moves just ahead, `reaction` seconds after it begins to, and rides on as soon as it is past.
/// Behind the van it stops, waits until nothing comes, looks, and passes.
pub fn careful(speed: f64, reaction: f64) -> impl FnMut(&Ride) -> Controls {
    let (mut alarmed_for, mut clear_for, mut is_passing) = (0.0, 0.0, false);
    move |ride| {
        let (dt, bicycle) = (ride.simulation().clock().dt(), ride.bicycle());
        if let Some((at, length)) = van(ride).filter(|&(at, length)| (-30.0..length + 12.0).contains(&at)) {
            let comes = |it: &Vehicle| it.speed() > 0.5 && it.axis().x < -0.9 && ahead(ride, it) > -3.0;
            clear_for = if bicycle.speed() > 0.0 || in_sight(ride).any(comes) { 0.0 } else { clear_for + dt };
            is_passing |= clear_for > 2.0;
            return if is_passing {
                along(ride, if at < length + 1.0 { PASSING } else { 0.0 }, speed)
            } else {
                let pace = if at + bicycle.speed().powi(2) / 9.0 > -8.0 { 0.0 } else { speed };
                along(ride, PEEKING, pace).with_look(if clear_for > 1.0 { 2.4 } else { 0.0 })
            };
        }
        let is_a_threat = |it: &Vehicle| {
            let offset = (it.centre() - bicycle.centre()).xy();
            let aside = bicycle.axis().perp(&offset);
            let has_crossed = aside.abs() > 1.0 && aside * bicycle.axis().perp(&it.axis()) > 0.0;
            let draws_away = it.velocity().dot(&offset.normalize()) > speed.max(4.0) && aside.abs() < 1.0;
            it.speed() > 0.5 && offset.norm() < 30.0 && ahead(ride, it) > -2.0 && !has_crossed && !draws_away
        };
        alarmed_for = if in_sight(ride).any(is_a_threat) { alarmed_for + dt } else { 0.0 };
        along(ride, 0.0, if alarmed_for > reaction { 0.0 } else { speed })
    }
}

pub fn kinds(debrief: &Debrief) -> Vec<&str> {
    debrief.faults.iter().map(|it| it.kind).collect()
}
