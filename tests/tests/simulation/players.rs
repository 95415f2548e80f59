//! A player who does what players do, in the built-in town. Its avenue runs along y = 0, with
//! eastbound lanes at y = -1.75 and -5.25, and its southern street along y = -130.

use std::f64::consts::PI;

use ca2rve::driver::{Errand, Rule};
use ca2rve::road::{Player, VehicleKind};
use ca2rve::road_network::{Network, Point3, Side};
use ca2rve_simulation::{AgentId, Command, Event, Simulation, Trip};

use crate::support::{car, events_of, finish, refusal, road, wreck};

fn pose(kind: VehicleKind, [x, y]: [f64; 2], heading: f64, speed: f64) -> Player {
    Player::new(Some(kind)).at(Point3::new(x, y, 0.0), heading, speed).unwrap()
}

fn town(seed: u64) -> Simulation {
    Simulation::builder(Network::town().unwrap()).seed(seed).threads(1).build().unwrap()
}

/// Sends a car along each of `ways` every `period` seconds.
fn stream(town: &mut Simulation, ways: &[[&str; 2]], period: f64, count: u32) {
    for (number, way) in (0..count).flat_map(|number| ways.iter().map(move |way| (number, way))) {
        let roads = way.map(|name| road(town, &format!("{name}_0"))).to_vec();
        town.schedule(Trip::new(period * f64::from(number), roads).from_lane(number as usize % 2)).unwrap();
    }
}

/// Moves a player straight on for `seconds`, unless it would itself run into somebody who stands or creeps.
fn ride(town: &mut Simulation, id: AgentId, start: Player, seconds: f64) -> Vec<Event> {
    let (mut centre, heading, mut events) =
        (start.centre(), start.axis().y.atan2(start.axis().x), Vec::new());
    let travel = start.axis() * start.speed().signum();
    for _ in 0..(seconds * 10.0) as u32 {
        let is_blocked = town.members().iter().map(|member| member.body()).any(|body| {
            let offset = (body.centre() - centre).xy();
            (0.0..7.0).contains(&offset.dot(&travel))
                && offset.perp(&travel).abs() < 2.2
                && body.speed() < 2.0
        });
        let speed = if is_blocked { 0.0 } else { start.speed() };
        centre += start.axis().push(0.0) * speed * 0.1;
        town.move_player(id, start.at(centre, heading, speed).unwrap()).unwrap();
        town.step();
        events.extend_from_slice(town.events());
    }
    events
}

#[test]
fn nobody_drives_into_a_player_who_could_have_stopped() {
    let avenue = &[["westgate-market", "bridge-eastgate"]][..];
    let crossing = &[
        ["market-school", "school-church"],
        ["westgate-school", "school-circus"],
        ["circus-school", "school-market"],
    ][..];
    let cases = [
        ("straddles two lanes", pose(VehicleKind::Car, [-60.0, -3.5], 0.0, 1.5), avenue),
        ("reverses", pose(VehicleKind::Car, [60.0, -5.25], 0.0, -2.0), avenue),
        ("stands across the road", pose(VehicleKind::Car, [0.0, -3.5], 1.2, 0.0), avenue),
        ("stops inside a junction", pose(VehicleKind::Car, [-109.0, 129.0], 0.8, 0.0), crossing),
        ("rides the wrong way", pose(VehicleKind::Bicycle, [75.0, -5.25], PI, 2.5), avenue),
    ];
    for ((case, start, ways), seed) in cases.into_iter().flat_map(|case| (0..3).map(move |seed| (case, seed)))
    {
        let mut town = town(seed);
        let player = town.add_player("player", start).unwrap();
        stream(&mut town, ways, 4.0, 10);
        let mut nearest = f64::INFINITY;
        for _ in 0..60 {
            let centre = town.players().next().unwrap().2.centre();
            let heading = start.axis().y.atan2(start.axis().x);
            ride(&mut town, player, start.at(centre, heading, start.speed()).unwrap(), 1.0);
            nearest =
                town.members().iter().map(|it| (it.body().centre() - centre).norm()).fold(nearest, f64::min);
        }
        assert!(nearest < 30.0, "nobody met one who {case}");
        assert_eq!(town.statistics().collisions, 0, "a player who {case}, seed {seed}");
    }
}

#[test]
fn others_pass_a_player_who_parks_for_ten_minutes() {
    let mut town = town(0);
    let parked = pose(VehicleKind::Car, [0.0, -131.75], 0.0, 0.0);
    town.add_player("player", parked).unwrap();
    stream(&mut town, &[["market-mill", "station-bridge"], ["bridge-station", "mill-market"]], 25.0, 20);
    for number in 0..20 {
        town.schedule(Trip::new(25.0 * f64::from(number), vec![road(&town, "mill-station_0")])).unwrap();
    }
    town.run(600.0);
    assert_eq!((town.statistics().arrived, town.statistics().collisions), (60, 0));
    assert_eq!(town.players().map(|(.., body)| *body).collect::<Vec<_>>(), [parked]);
}

#[test]
fn a_driver_gives_way_to_a_player_with_priority() {
    let mut town = town(0);
    let start = pose(VehicleKind::Bicycle, [50.0, -5.5], 0.0, 5.0);
    let player = town.add_player("player", start).unwrap();
    let driver = town
        .add(car(&town, "station-bridge_0", 80.0), Errand::Trip(vec![road(&town, "bridge-circus_0")]))
        .unwrap();
    let events = ride(&mut town, player, start, 8.0);
    // The player is now crossing its path, at y = -5.5.
    let bumper = town.member(driver).unwrap().body().centre().y + 2.5;
    assert!(bumper < -7.5, "it has pulled out to {bumper}");
    assert!(
        events
            .iter()
            .chain(&ride(&mut town, player, start.at(Point3::new(90.0, -5.5, 0.0), 0.0, 5.0).unwrap(), 10.0))
            .all(|it| !matches!(it, Event::NearMiss { .. } | Event::Collision { .. }))
    );
    assert!(town.member(driver).unwrap().body().centre().y > 0.0, "it has stayed");
}

#[test]
fn the_hosts_physics_takes_a_vehicle_over_and_hands_it_back() {
    let mut town = town(0);
    let id = town
        .add(car(&town, "mill-station_0", 20.0), Errand::Trip(vec![road(&town, "bridge-circus_0")]))
        .unwrap();
    town.run(6.0);
    let profile = town.member(id).unwrap().agent().character().profile().clone();
    town.take_over(id).unwrap();
    town.run(5.0);
    let body = *town.players().next().unwrap().2;
    assert!(town.member(id).is_none() && body.speed() == 0.0);

    town.move_player(id, body.at(Point3::new(0.0, -140.0, 0.0), 0.0, 0.0).unwrap()).unwrap();
    let before = town.state_hash();
    assert!(refusal(town.hand_back(id)).contains("along any lane"));
    assert_eq!(town.state_hash(), before);

    let knocked = Point3::new(0.0, -132.6, 0.0);
    town.move_player(id, body.at(knocked, 0.2, 0.0).unwrap()).unwrap();
    town.hand_back(id).unwrap();
    town.step();
    assert!((town.member(id).unwrap().body().centre() - knocked).norm() < 0.1);
    assert_eq!(town.member(id).unwrap().agent().character().profile(), &profile);
    town.run(6.0);
    assert!((town.member(id).unwrap().body().centre().y + 131.75).abs() < 0.1);
    let arrival = events_of(&mut town, 90.0)
        .into_iter()
        .find_map(|it| if let Event::Arrived { metres, .. } = it { Some(metres) } else { None });
    // 163 m to the station, 110 m to the bridge and 88 m to the circus, with junctions of 16 and 24 m.
    assert!(arrival.is_some_and(|metres| (391.0..411.0).contains(&metres)), "{arrival:?}");
}

#[test]
fn drivers_stop_for_or_pass_a_barrier_that_drops_in_mid_run() {
    for lane in ["mill-station_0", "market-bridge_0"] {
        let mut town = town(1);
        stream(
            &mut town,
            &[["westgate-market", "bridge-eastgate"], ["westgate-mill", "station-eastgate"]],
            8.0,
            15,
        );
        town.run(45.0);
        while town.place(wreck(&town, lane, 100.0)).is_err() {
            town.step();
        }
        assert!(town.clock().now() < 100.0);
        finish(&mut town, 400.0);
        assert_eq!((town.statistics().arrived, town.statistics().collisions), (30, 0), "{lane}");
    }
}

#[test]
fn a_players_violations_are_reported_once_each() {
    let violations = |start: Player, seconds| {
        let mut town = town(0);
        // The lights' second green is for the side street.
        town.command(&Command::signal("market", Some(3))).unwrap();
        let player = town.add_player("player", start).unwrap();
        let events = ride(&mut town, player, start, seconds).into_iter();
        events
            .filter_map(|it| if let Event::Violation { rule, .. } = it { Some(rule) } else { None })
            .collect::<Vec<_>>()
    };
    assert_eq!(violations(pose(VehicleKind::Car, [-60.0, -5.25], 0.0, 13.0), 8.0), []);
    assert_eq!(violations(pose(VehicleKind::Car, [-60.0, -5.25], 0.0, 20.0), 5.0), [Rule::SpeedLimit]);
    assert_eq!(violations(pose(VehicleKind::Car, [-160.0, -5.25], 0.0, 10.0), 10.0), [Rule::Lights]);
    assert_eq!(violations(pose(VehicleKind::Bicycle, [50.0, -5.25], PI, 5.0), 10.0), [Rule::Direction]);
}

#[test]
fn a_player_may_use_the_opposing_lane_only_to_pass() {
    let mut town = town(0);
    // It stands at x = -11, on the lane that runs east along y = -131.75.
    town.command(&ca2rve_simulation::Spawn::new("parked", "mill-station_0", 92.0).into()).unwrap();
    town.command(&Command::Stop("parked".into())).unwrap();
    let start = pose(VehicleKind::Bicycle, [-25.0, -129.0], 0.0, 5.0);
    let player = town.add_player("player", start).unwrap();
    let mut breaks_a_rule = |from: Player, seconds| {
        ride(&mut town, player, from, seconds).iter().any(|it| matches!(it, Event::Violation { .. }))
    };
    assert!(!breaks_a_rule(start, 6.0));
    assert!(breaks_a_rule(pose(VehicleKind::Bicycle, [5.0, -129.0], 0.0, 5.0), 4.0));
}

#[test]
fn a_car_that_is_faster_than_the_player_is_no_reason_to_use_the_opposing_lane() {
    let mut town = town(0);
    town.command(&ca2rve_simulation::Spawn::new("car", "mill-station_0", 20.0).into()).unwrap();
    town.command(&Command::speed("car", Some(3.0))).unwrap();
    town.run(10.0);
    // The car stays within 20 m for all of the ride.
    let start = pose(VehicleKind::Bicycle, [town.members()[0].body().centre().x - 2.0, -129.0], 0.0, 2.0);
    let player = town.add_player("player", start).unwrap();
    assert!(ride(&mut town, player, start, 6.0).iter().any(|it| matches!(it, Event::Violation { .. })));
}

#[test]
fn a_trigger_waits_for_a_players_arrival_at_any_speed() {
    for (speed, metres_before) in [(8.0, 32.0), (2.0, 8.0), (0.5, 4.0)] {
        let mut town = town(0);
        let arrival = ca2rve_simulation::Condition::arrival("player", [0.0, -131.75], 4.0);
        town.add_trigger(ca2rve_simulation::Trigger::new("soon", arrival, vec![])).unwrap();
        let at = |x| pose(VehicleKind::Bicycle, [x, -131.75], 0.0, speed);
        let (player, mut x) = (town.add_player("player", at(-40.0)).unwrap(), -40.0);
        while !town.events().contains(&Event::Triggered("soon".into())) && x < 0.0 {
            x += speed * town.clock().dt();
            town.move_player(player, at(x)).unwrap();
            town.step();
        }
        assert!((x + metres_before).abs() < speed * 0.11, "{speed} m/s: {x}");
    }
}

#[test]
fn a_near_miss_gives_the_time_to_collision_or_the_post_encroachment_time() {
    // Two players on open ground, each a square of 0.5 m.
    let meet = |late: f64, stops_short: f64| {
        let mut town = town(0);
        let at = |x: f64, y: f64, heading, speed| {
            Player::new(None).at(Point3::new(1000.0 + x, 1000.0 + y, 0.0), heading, speed).unwrap()
        };
        let ids = [("a", at(-10.0, 0.0, 0.0, 5.0)), ("b", at(0.0, -20.0, 0.0, 0.0))]
            .map(|(name, body)| town.add_player(name, body).unwrap());
        let mut events = Vec::new();
        for time in (1..=70).map(|step| f64::from(step) * 0.1) {
            let y = 5.0 * (time - 2.0 - late);
            town.move_player(ids[0], at(5.0 * (time - 2.0), 0.0, 0.0, 5.0)).unwrap();
            town.move_player(
                ids[1],
                at(0.0, y.min(-stops_short), PI / 2.0, if y < -stops_short + 0.01 { 5.0 } else { 0.0 }),
            )
            .unwrap();
            events.extend(events_of(&mut town, 0.1));
        }
        let times = |it| {
            if let Event::NearMiss { time_to_collision, post_encroachment, .. } = it {
                Some([time_to_collision, post_encroachment])
            } else {
                None
            }
        };
        events.into_iter().filter_map(times).collect::<Vec<_>>()
    };
    let is = |time: Option<f64>, expected: f64| time.is_some_and(|time| (time - expected).abs() < 0.21);
    // The squares meet 0.5 m early at either end, which takes 0.2 s off the 0.8 s between their centres.
    assert!(matches!(meet(0.8, -99.0)[..], [[None, after]] if is(after, 0.6)), "{:?}", meet(0.8, -99.0));
    assert!(matches!(meet(0.0, 2.5)[..], [[before, None]] if is(before, 0.4)), "{:?}", meet(0.0, 2.5));
    assert!(meet(2.0, -99.0).is_empty());
}

#[test]
fn one_who_stands_askew_is_passed() {
    for (y, heading) in [(-131.75, 0.3), (-132.5, -0.7), (-133.0, 1.57), (-131.75, PI)] {
        let mut town = town(0);
        town.add_player("me", pose(VehicleKind::Car, [-20.0, y], heading, 0.0)).unwrap();
        stream(&mut town, &[["mill-station", "station-bridge"]], 6.0, 4);
        finish(&mut town, 240.0);
        assert_eq!((town.statistics().arrived, town.statistics().collisions), (4, 0), "{y} {heading}");
        assert!(town.metres_driven() < 4.0 * 350.0, "{y} {heading}: they went another way");
    }
}

#[test]
fn an_indicator_says_which_way_a_player_turns() {
    // It comes from the south to the school, where a driver from the west who turns left has to give way only if it goes straight on.
    let speeds = [None, Some(Side::Right)].map(|indicator| {
        let mut town = town(0);
        let start = pose(VehicleKind::Car, [-108.25, 85.0], PI / 2.0, 8.0);
        let id = town.add_player("me", start).unwrap();
        town.set_indicator(id, indicator).unwrap();
        let errand = Errand::Trip(vec![road(&town, "school-church_0")]);
        let length = town.map()[crate::support::lane(&town, "westgate-school_0")].length();
        let driver = town.add(car(&town, "westgate-school_0", length - 7.0), errand).unwrap();
        assert_eq!(town.indicator_of(id), indicator);
        for step in 0..40 {
            let moved =
                start.at(Point3::new(-108.25, 85.0 + 0.8 * f64::from(step), 0.0), PI / 2.0, 8.0).unwrap();
            town.move_player(id, moved).unwrap();
            town.step();
        }
        town.member(driver).unwrap().body().speed()
    });
    assert!(speeds[0] + 2.0 < speeds[1], "{speeds:?}");
}
