//! People on the floor of a building.

use ca2rve::driver::Plugin;
use ca2rve::explain::{Explanation, Goal};
use ca2rve::people::{Conduct, Cue, Destination, Explain, Grounds, OnFoot};
use ca2rve::road_network::Network;
use ca2rve::{DecisionModule, Situation};
use ca2rve_simulation::{Command, Event, FloorPlan, Minds, Newcomers, Place, Simulation, SimulationBuilder};
use serde::{Deserialize, Serialize};

use crate::support::{events_of, refusal};

/// Two rooms of 10 m, with a wall from x = 10 to 10.4 that has a gap from y = 7 to 9.
const ROOMS: &str =
    "POLYGON ((0 0, 10 0, 10 7, 10.4 7, 10.4 0, 20 0, 20 10, 10.4 10, 10.4 9, 10 9, 10 10, 0 10, 0 0))";
const WEST_ROOM: &str = "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))";

fn rooms() -> FloorPlan {
    let exits = FloorPlan::new(ROOMS)
        .with_exit("west", "LINESTRING (0 1, 0 2)")
        .with_exit("east", "LINESTRING (20 1, 20 2)");
    exits.with_door("middle", "LINESTRING (10.2 7, 10.2 9)")
}

fn on(plan: FloorPlan) -> SimulationBuilder {
    Simulation::builder(Network::without_roads().unwrap()).floor(plan).threads(1)
}

/// The exit and the seconds of each who leaves.
fn escapes(simulation: &mut Simulation, seconds: f64) -> Vec<(String, f64)> {
    let escape =
        |event| if let Event::Escaped { exit, seconds, .. } = event { Some((exit, seconds)) } else { None };
    events_of(simulation, seconds).into_iter().filter_map(escape).collect()
}

fn place_of(simulation: &Simulation, name: &str) -> [f64; 2] {
    simulation.person(simulation.find(&name.into()).unwrap()).unwrap().position.xy().into()
}

fn is_near([x, y]: [f64; 2], [other_x, other_y]: [f64; 2], metres: f64) -> bool {
    (x - other_x).hypot(y - other_y) < metres
}

#[test]
fn people_wait_for_the_alarm_and_their_response_and_then_take_the_nearest_exit() {
    let mut floor = on(rooms().with_alarm(20.0)).build().unwrap();
    let mut person = Newcomers::new("evacuee", 1).at([6.0, 1.5]).with_speed(1.0);
    person.response = Some(5.0);
    floor.enter(&person).unwrap();
    floor.run(24.0);
    assert_eq!(floor.walkers().next().unwrap().1.position().x, 6.0);
    let [(exit, seconds)] = &escapes(&mut floor, 30.0)[..] else { panic!() };
    // 5 s, and then 6.4 m at 1 m/s.
    assert!(exit == "west" && (11.4..12.6).contains(seconds), "{exit} {seconds}");
    assert!(floor.is_done());
}

#[test]
fn somebody_takes_a_far_exit_that_they_know_and_not_a_near_one_behind_a_wall() {
    let plan = || {
        FloorPlan::new(ROOMS)
            .with_exit("west", "LINESTRING (0 1, 0 2)")
            .with_exit("nook", "LINESTRING (10.6 0, 11.6 0)")
    };
    let taken = [None, Some(vec!["west".to_owned()])].map(|knows| {
        let mut floor = on(plan().with_alarm(0.0)).build().unwrap();
        let mut person = Newcomers::new("evacuee", 1).at([9.6, 7.6]);
        person.knows = knows;
        floor.enter(&person).unwrap();
        escapes(&mut floor, 40.0).remove(0).0
    });
    assert_eq!(taken, ["nook", "west"]);
}

#[test]
fn a_closed_door_is_learned_of_by_sight_and_leads_to_the_other_exit() {
    let mut floor = on(rooms().with_closed("east").with_alarm(0.0)).build().unwrap();
    floor.enter(&Newcomers::new("evacuee", 1).named("Ada").at([9.5, 6.0])).unwrap();
    let mut assigned = Newcomers::new("evacuee", 1).named("Bo").at([3.0, 5.0]);
    assigned.exit = Some("east".into());
    floor.enter(&assigned).unwrap();
    let mut farthest = 0.0_f64;
    while floor.find(&"Bo".into()).is_some() && floor.clock().now() < 60.0 {
        farthest = farthest.max(place_of(&floor, "Bo")[0]);
        floor.step();
    }
    assert!(farthest > 8.0 && farthest < 13.0, "{farthest}");
    assert_eq!(floor.statistics().escaped, 2);
}

#[test]
fn somebody_with_no_way_out_is_named_once_and_leaves_when_a_door_opens() {
    let mut floor = on(rooms().with_closed("west").with_closed("middle")).build().unwrap();
    floor.enter(&Newcomers::new("evacuee", 1).named("Ada").at([3.0, 5.0])).unwrap();
    floor.command(&Command::Alarm(true)).unwrap();
    let events = events_of(&mut floor, 60.0);
    assert!(matches!(&events[..], [Event::Stranded { name: Some(name), .. }] if name == "Ada"), "{events:?}");
    assert!(floor.is_done());
    floor.command(&Command::OpenDoor("middle".into())).unwrap();
    assert_eq!(escapes(&mut floor, 90.0)[0].0, "east");
}

#[test]
fn a_door_that_closes_on_a_crowd_traps_nobody_in_it() {
    let mut floor = on(rooms().with_alarm(0.0)).build().unwrap();
    floor.enter(&Newcomers::new("evacuee", 80).within(WEST_ROOM)).unwrap();
    floor.run(8.0);
    floor.command(&Command::CloseDoor("west".into())).unwrap();
    let exits = escapes(&mut floor, 200.0);
    assert_eq!((floor.statistics().escaped, floor.closed_doors().count()), (80, 1));
    assert!(exits.iter().filter(|it| it.0 == "west").count() < 8, "{exits:?}");
}

#[test]
fn walks_on_a_floor_go_round_the_wall_and_each_other() {
    let mut floor = on(rooms()).build().unwrap();
    for path in [[[5.0, 2.0], [15.0, 2.0]], [[15.0, 2.0], [5.0, 2.0]]] {
        floor.command(&Command::walk(path, 1.3)).unwrap();
    }
    while !floor.is_done() && floor.clock().now() < 60.0 {
        let places: Vec<_> = floor.walkers().map(|(_, it)| it.position()).collect();
        assert!(
            places.iter().all(|it| !(9.81..10.59).contains(&it.x) || (7.0..9.0).contains(&it.y)),
            "{places:?}"
        );
        assert!(places.len() < 2 || (places[0] - places[1]).norm() >= 0.4);
        floor.step();
    }
    assert_eq!(floor.statistics().people_arrived, 2);
}

#[test]
fn orders_interrupt_any_mind_which_then_carries_on() {
    let mut floor = on(rooms()).build().unwrap();
    floor.enter(&Newcomers::new("street", 1).named("Ada").at([3.0, 5.0])).unwrap();
    floor.command(&Command::Stop("Ada".into())).unwrap();
    floor.run(5.0);
    assert_eq!(place_of(&floor, "Ada"), [3.0, 5.0]);
    assert!(refusal(floor.command(&Command::send("Ada", [10.2, 3.0]))).contains("not on the floor"));
    floor.command(&Command::send("Ada", [18.0, 2.0])).unwrap();
    let arrives = |_| {
        floor.step();
        is_near(place_of(&floor, "Ada"), [18.0, 2.0], 0.4)
    };
    assert!((0..400).any(arrives));
    floor.run(2.0);
    assert_eq!(floor.explain(floor.find(&"Ada".into()).unwrap()).unwrap().branch[0].name, "walk about");
}

#[test]
fn fear_sets_off_those_who_would_wait_only_where_it_spreads() {
    let left = [false, true].map(|contagion| {
        let mut floor = on(rooms().with_alarm(0.0).with_contagion(contagion)).build().unwrap();
        let mut slow = Newcomers::new("evacuee", 30).within(WEST_ROOM);
        slow.response = Some(600.0);
        floor.enter(&slow).unwrap();
        floor.enter(&Newcomers::new("evacuee", 10).within(WEST_ROOM)).unwrap();
        escapes(&mut floor, 90.0).len()
    });
    assert!(left[0] == 10 && left[1] >= 25, "{left:?}");
}

/// Walks to a corner.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Loner {
    thoughts: u32,
}

impl Plugin for Loner {
    const NAME: &'static str = "loner";
}

impl DecisionModule<OnFoot> for Loner {
    type Percept = Cue;
    type Knowledge = Grounds;

    fn decide(&mut self, _: &Grounds, _: &mut Situation<'_, Cue, OnFoot>, conduct: &mut Conduct) {
        self.thoughts += 1;
        (conduct.destination, conduct.speed) = (Some(Destination::new([18.0, 8.0], 0.5)), 1.4);
    }
}

impl Explain for Loner {
    fn explain(&self, _: &Grounds, explanation: Explanation) -> Explanation {
        explanation.with_goals([Goal::new(format!("{} thoughts", self.thoughts), 1.0, true)])
    }
}

fn fair(threads: usize) -> Simulation {
    let places = [
        ("bench", "sit", [3.0, 8.0]),
        ("stall", "booth", [15.0, 5.0]),
        ("bed", "home", [6.0, 3.0]),
        ("desk", "information", [8.0, 5.0]),
    ];
    let builder = on(rooms()).threads(threads).minds(Minds::new().with(Loner::default()));
    let mut floor = places
        .into_iter()
        .fold(builder, |it, (name, offers, at)| it.place(Place::new(name, offers, at)))
        .build()
        .unwrap();
    for (mind, count) in
        [("stroller", 6), ("visitor", 3), ("resident", 1), ("street", 3), ("evacuee", 3), ("loner", 1)]
    {
        floor.enter(&Newcomers::new(mind, count).named(mind)).unwrap();
    }
    floor
}

#[test]
fn each_mind_does_its_own_thing_on_one_floor_and_all_heed_the_alarm() {
    let (mut floor, mut has_sat, mut has_seen_the_stall) = (fair(1), false, false);
    for _ in 0..900 {
        floor.run(1.0);
        let is_at = |mind, place, metres| {
            floor.people().any(|it| {
                it.name.unwrap().starts_with(mind) && is_near(it.position.xy().into(), place, metres)
            })
        };
        has_sat |= is_at("stroller", [3.0, 8.0], 0.5);
        has_seen_the_stall |= is_at("visitor", [15.0, 5.0], 3.0);
    }
    assert!(has_sat && has_seen_the_stall);
    assert!(
        is_near(place_of(&floor, "resident"), [6.0, 3.0], 2.5)
            && is_near(place_of(&floor, "loner"), [18.0, 8.0], 1.5)
    );
    assert_eq!(floor.statistics().escaped, 3, "the visitors have left");
    floor.command(&Command::Alarm(true)).unwrap();
    floor.run(60.0);
    assert_eq!((floor.statistics().escaped, floor.people().count()), (17, 0));
}

#[test]
fn every_mind_on_a_floor_says_why_it_stands() {
    let (mut floor, mut reasons) = (fair(1), std::collections::BTreeSet::new());
    for second in 0..500 {
        floor.command(&Command::Alarm(second >= 450)).unwrap();
        floor.run(1.0);
        for (id, body) in floor.walkers() {
            let reason = floor.explain(id).unwrap().standstill().map(str::to_owned);
            assert_eq!(reason.is_some(), body.velocity().norm() < 0.2, "{id} at {second} s: {reason:?}");
            reasons.extend(reason);
        }
    }
    for expected in ["knows of no reason to leave", "is here to sit", "has arrived"] {
        assert!(reasons.iter().any(|it| it.starts_with(expected)), "{reasons:?}");
    }
}

#[test]
fn a_snapshot_goes_on_bit_for_bit_and_needs_the_users_minds() {
    let mut floor = fair(1);
    floor.run(100.0);
    floor.command(&Command::CloseDoor("middle".into())).unwrap();
    floor.run(1.3);
    let bytes = floor.snapshot().unwrap();
    assert!(refusal(Simulation::restore(&bytes, 1)).contains("`loner`"));
    let mut copy =
        Simulation::restorer().threads(2).minds(Minds::new().with(Loner::default())).restore(&bytes).unwrap();
    for simulation in [&mut floor, &mut copy] {
        simulation.run(100.0);
        simulation.command(&Command::Alarm(true)).unwrap();
        simulation.run(3.0);
    }
    assert_eq!(floor.state_hash(), copy.state_hash());
    let loner = copy.find(&"loner".into()).unwrap();
    assert!(copy.explain(loner).unwrap().goals[0].name.starts_with("exit"));
}

#[test]
fn a_large_crowd_is_the_same_on_any_number_of_threads() {
    let [one, two] = [1, 2].map(|threads| {
        let mut floor = on(rooms().with_alarm(0.0).with_contagion(true)).threads(threads).build().unwrap();
        floor.enter(&Newcomers::new("evacuee", 450)).unwrap();
        floor.run(4.0);
        floor.state_hash()
    });
    assert_eq!(one, two);
}

#[test]
fn geojson_features_say_what_they_are() {
    let feature = |kind, name, geometry, coordinates| {
        format!(
            r#"{{"type": "Feature", "properties": {{"kind": {kind}, "name": "{name}"}}, "geometry": {{"type": "{geometry}", "coordinates": {coordinates}}}}}"#
        )
    };
    let features = [
        feature("null", "hall", "Polygon", "[[[0, 0, 3], [9, 0, 3], [9, 6, 3], [0, 6, 3], [0, 0, 3]]]"),
        feature(r#""obstacle""#, "stage", "Polygon", "[[[3, 0], [4, 0], [4, 5], [3, 5], [3, 0]]]"),
        feature(r#""exit""#, "stairs", "Polygon", "[[[8, 0], [9, 0], [9, 1], [8, 1], [8, 0]]]"),
    ];
    let plan =
        format!("\u{feff}{{\"type\": \"FeatureCollection\", \"features\": [{}]}}\r\n", features.join(","));
    let mut floor = on(FloorPlan::new(&plan).with_alarm(0.0)).build().unwrap();
    floor.enter(&Newcomers::new("evacuee", 1).at([1.0, 1.0]).with_speed(1.0)).unwrap();
    let [(exit, seconds)] = &escapes(&mut floor, 30.0)[..] else { panic!() };
    // Round the stage it is 4.5 + 1 + 5.7 m, and 7 m through it.
    assert!(exit == "stairs" && (11.2..13.5).contains(seconds), "{exit} {seconds}");
}

#[test]
fn a_faulty_plan_gets_an_error_that_names_the_shape() {
    let square = "POLYGON ((0 0, 9 0, 9 9, 0 9, 0 0))";
    let cases = [
        (
            FloorPlan::new("POLYGON ((0 0, 4 4, 4 0, 0 4, 0 0))"),
            "polygon 1: its outline crosses itself at (2.00, 2.00)",
        ),
        (FloorPlan::new(&format!("{square}\n{square}")), "GEOMETRYCOLLECTION"),
        (FloorPlan::new(&"GEOMETRYCOLLECTION (".repeat(100_000)), "nested too deeply"),
        (FloorPlan::new("POLYGON ((9.7 50.8, 9.7003 50.8, 9.7003 50.8002, 9.7 50.8))"), "not degrees"),
        (FloorPlan::new("POINT (1 1)"), "only polygons"),
        (FloorPlan::new("POLYGON EMPTY"), "no polygon"),
        (
            FloorPlan::new(
                "MULTIPOLYGON (((0 0, 9 0, 9 9, 0 9, 0 0), (2 2, 7 2, 7 7, 2 7, 2 2)), ((3 3, 6 3, 6 6, 3 3)))",
            ),
            "polygon 2: it lies in a hole",
        ),
        (FloorPlan::new(square).with_exit("far", "LINESTRING (20 0, 21 0)"), "far: it is not on the floor"),
        (
            FloorPlan::new(square).with_exit("inner", "LINESTRING (4 4, 5 4)"),
            "exit inner: a line has to lie on the outline",
        ),
        (FloorPlan::new(square).with_door("gate", square), "gate: a door is a line"),
        (FloorPlan::new(square).with_closed("gate"), "no door \"gate\""),
    ];
    for (plan, words) in cases {
        let message = refusal(on(plan).build());
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn people_who_cannot_enter_change_nothing() {
    let mut floor = on(rooms()).build().unwrap();
    floor.enter(&Newcomers::new("evacuee", 1).named("Ada").at([3.0, 5.0])).unwrap();
    let (hash, one) = (floor.state_hash(), || Newcomers::new("evacuee", 1));
    let cases = [
        (Newcomers::new("evacuee", 800).named("guest").within(WEST_ROOM), "guest: 800 people do not fit"),
        (Newcomers::new("ghost", 1), "no mind \"ghost\", only evacuee"),
        (one().named("Ada"), "already"),
        (one().at([3.1, 5.0]), "(3.1, 5) a body would overlap"),
        (one().at([10.2, 3.0]), "(10.2, 3) is on no floor"),
        (one().with_speed(f64::NAN), "speed"),
        (one().within("POLYGON ((0 0, 4 4, 4 0, 0 4, 0 0))"), "crosses itself"),
        (Newcomers::new("script", 1), "`path`"),
    ];
    for (newcomers, words) in cases {
        let message = refusal(floor.enter(&newcomers));
        assert!(message.contains(words), "{message}");
        assert_eq!(floor.state_hash(), hash);
    }
}

#[test]
fn the_frozen_sample_of_a_floor_runs() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/v1-floor.toml");
    let mut floor = ca2rve_simulation::Scenario::open(path).unwrap().build().unwrap();
    assert_eq!((floor.people().count(), floor.closed_doors().count(), floor.places().len()), (13, 1, 2));
    let events = events_of(&mut floor, 210.0);
    assert!(!events.iter().any(|it| matches!(it, Event::CommandFailed { .. })), "{events:?}");
    assert_eq!(
        (floor.statistics().escaped, floor.statistics().people_arrived, floor.closed_doors().count()),
        (13, 1, 1)
    );
}
