//! What else a trainee tries, and what the debrief makes of it.

use ca2rve::road_network::Vector2;
use ca2rve_ride::{Controls, Ending, Ride};
use ca2rve_simulation::host::Options;

use crate::pupil::{along, careful, careless, kinds, launch, ride_out, toward, van};

const VAN: &str = "double-parked-van";

fn launch_text(text: &str) -> Result<Ride, String> {
    let (folder, mut options) = (tempfile::tempdir().unwrap(), Options::default());
    std::fs::write(folder.path().join("own.toml"), text).unwrap();
    options.input = Some(folder.path().join("own.toml"));
    Ride::launch(&options, &mut |_| ()).map_err(|error| error.to_string())
}

const OWN: &str = r#"version = 1
duration = 60
[[triggers]]
name = "set out"
when = { time = 0 }
commands = [{ spawn = { name = "cyclist", kind = "bicycle", lane = "mill-station_0", at = 20, route = ["station-eastgate"] } }]
"#;

#[test]
fn passing_the_van_on_the_pavement_is_a_fault() {
    let is_beside = |ride: &Ride| van(ride).is_some_and(|(at, length)| (-15.0..length + 2.0).contains(&at));
    let it = ride_out(launch(VAN, 0), |ride| along(ride, if is_beside(ride) { -3.0 } else { 0.0 }, 3.0));
    assert_eq!((it.ending, kinds(&it), it.clean), (Ending::Finished, vec!["pavement"], false), "{it}");
}

#[test]
fn staying_on_the_other_side_after_the_van_is_a_fault() {
    let (mut pupil, mut is_past) = (careful(4.0, 0.8), false);
    let it = ride_out(launch(VAN, 0), |ride| {
        is_past |= van(ride).is_some_and(|(at, _)| at > 0.0);
        if is_past { along(ride, 3.2, 4.0) } else { pupil(ride) }
    });
    assert_eq!(kinds(&it), ["wrong way"], "{it}");
}

#[test]
fn a_halt_stands_in_for_the_look_where_nobody_follows() {
    let mut pupil = careful(4.0, 0.8);
    let it = ride_out(launch(VAN, 0), |ride| pupil(ride).with_look(0.0));
    assert!(it.clean, "{it}");
}

#[test]
fn the_van_is_not_blamed_for_being_hit() {
    let it = ride_out(launch(VAN, 0), |ride| along(ride, 0.0, 4.0));
    assert_eq!((it.ending, it.collisions, kinds(&it)), (Ending::Collided, 1, vec!["rode into"]), "{it}");
    assert!(it.to_string().contains("You ride into the van."), "{it}");
    assert!(it.drivers.iter().all(|it| it.name != "van"), "{it}");
}

#[test]
fn a_debrief_says_one_thing_of_what_a_driver_saw() {
    let text = ride_out(launch("right-hook", 0), careless(5.5)).to_string();
    assert_eq!((text.matches("had not seen").count(), text.matches("had seen").count()), (1, 0), "{text}");
}

#[test]
fn an_emergency_stop_for_the_rider_is_a_near_miss() {
    let it = ride_out(launch(VAN, 0), careless(5.5));
    assert!(it.drivers[0].braking > 6.0 && it.collisions == 0, "{it}");
    assert_eq!(it.near_misses, 1, "{it}");
}

#[test]
fn a_short_cut_over_the_grass_is_a_fault() {
    // That map has no houses.
    let it = ride_out(launch("right-hook", 0), |ride| {
        along(ride, if (150.0..200.0).contains(&ride.bicycle().centre().x) { -20.0 } else { 0.0 }, 4.0)
    });
    assert!(!it.clean && kinds(&it).starts_with(&["off the road", "off the route"]), "{it}");
}

#[test]
fn a_house_stops_the_bicycle() {
    let ride = launch(VAN, 0);
    let houses = ride.simulation().map().buildings().iter().map(|it| it.centre().coords.xy());
    let ahead = ride.bicycle().centre().coords.xy() + Vector2::new(25.0, -12.0);
    let house = houses.min_by_key(|it| (it - ahead).norm() as u64).unwrap();
    let it = ride_out(ride, |ride| toward(ride, house, 4.0));
    assert_eq!(it.ending, Ending::Collided, "{it}");
    assert!(it.to_string().contains("You ride into a house."), "{it}");
}

#[test]
fn the_end_of_the_time_is_announced() {
    let (mut ride, mut news) = (launch_text(OWN).unwrap(), Vec::new());
    assert!(ride.briefing().ends_with("You have 60 s."), "{}", ride.briefing());
    while ride.step(Controls::default()).unwrap().is_none() {
        news.extend(ride.news());
    }
    news.dedup();
    assert_eq!(news, Vec::from_iter((1..=20).rev().map(|it| format!("{it} s left."))));
    assert!(ride.debrief(Ending::OutOfTime).verdict.contains("m before the finish"));
}

#[test]
fn a_course_without_a_lesson_leaves_time_for_8_kmh() {
    let it = ride_out(launch_text(OWN).unwrap(), |ride| along(ride, 0.0, 8.0 / 3.6));
    assert!(it.clean && it.metres > 100.0, "{it}");
}

#[test]
fn a_faulty_lesson_is_refused_with_its_cause() {
    let lesson = |lanes: &str, finish: f64| {
        format!(
            "[lesson]\ntitle = ''\nbriefing = ''\nmoral = ''\nother = 'car'\nlanes = {lanes}\nfinish = {finish}"
        )
    };
    for (text, cause) in [
        (format!("{OWN}{}", lesson("['nowhere']", 5.0)), "no lane \"nowhere\""),
        (
            format!("{OWN}{}", lesson("['mill-station_0', 'school-church_0']", 5.0)),
            "does not lead to school-church_0",
        ),
        (format!("{OWN}{}", lesson("['mill-station_0']", 900.0)), "the finish is not on"),
        (format!("{OWN}{}", lesson("[]", 5.0)), "the finish is not on"),
        (format!("version = 1\n{}", lesson("['mill-station_0']", 90.0)), "no bicycle called \"cyclist\""),
    ] {
        let error = launch_text(&text).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }
}
