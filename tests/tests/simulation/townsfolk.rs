//! Buildings, residents, and the persons of a demand.

use std::collections::BTreeMap;

use ca2rve::emotion::{Incident, NEGATIVE};
use ca2rve::road::Prop;
use ca2rve::road_network::{Access, Building, Demand, Network, Point3, Side};
use ca2rve_scenes::Streets;
use ca2rve_simulation::host::Kind;
use ca2rve_simulation::{
    AgentId, Command, Doing, Event, Level, Newcomers, Observer, Occluders, Place, Simulation,
    SimulationBuilder, Skyline, Trip,
};

use crate::support::{events_of, refusal, road};

const HOUR: f64 = 3600.0;

fn town() -> SimulationBuilder {
    Simulation::builder(Network::town().unwrap()).threads(1)
}

/// The least speed of a driver with right of way at a crossroads with a block at these corners.
fn slowest(corners: &[[f64; 2]], block_sight: bool) -> f64 {
    let places = [[0.0, 0.0], [150.0, 0.0], [0.0, 150.0], [-150.0, 0.0], [0.0, -150.0]];
    let mut map = Streets::new(&places, &[(0, 1), (0, 2), (0, 3), (0, 4)]).build(Side::Right).unwrap();
    let block = |&[x, y]: &[f64; 2]| {
        Building::new("block", [[x, y], [17.0 * x, y], [17.0 * x, 17.0 * y], [x, 17.0 * y]]).unwrap()
    };
    map.set_buildings(corners.iter().map(block).collect());
    let mut town = Simulation::builder(map).buildings(block_sight).threads(1).build().unwrap();
    let driver = town
        .schedule(Trip::new(0.0, vec![road(&town, "3-0_0"), road(&town, "0-1_0")]).entering_at(12.0))
        .unwrap();
    let speeds = std::iter::from_fn(|| {
        town.step();
        Some(town.member(driver)?.body().speed())
    });
    speeds.fold(f64::INFINITY, f64::min)
}

#[test]
fn drivers_slow_for_a_corner_that_a_building_hides_and_not_where_the_view_is_open() {
    let (open, hidden) = (slowest(&[], true), slowest(&[[-6.0, -6.0]], true));
    assert!(open > 8.0 && hidden < 6.0, "{open} {hidden}");
    // Beyond the junction it hides nobody, and switched off it hides nothing.
    assert!(slowest(&[[6.0, 6.0]], true) > 8.0);
    assert_eq!(slowest(&[[-6.0, -6.0]], false), open);
}

#[test]
fn buildings_block_the_rays_of_visibility_sets() {
    let map = Network::town().unwrap();
    let (centre, skyline) = (map.buildings()[0].centre(), Skyline::default().with_buildings(&map));
    let (eye, target) = (
        centre + ca2rve::road_network::Vector2::new(30.0, 0.0).push(1.7),
        Point3::new(centre.x - 30.0, centre.y, 1.5),
    );
    assert!(skyline.blocks(eye, target) && !Skyline::default().blocks(eye, target));
}

#[test]
fn a_day_has_two_peaks_and_ends_with_everybody_back_at_home() {
    let mut town =
        town().residents(400).level(Level::Mesoscopic).step(1.0).start(3.0 * HOUR).build().unwrap();
    let homes: Vec<_> = town.people().map(|it| it.position).collect();
    town.run(24.0 * HOUR);
    let statistics = town.statistics();
    let between = |from: usize, to| statistics.trips_by_hour[from..to].iter().flatten().sum::<u64>();
    let (morning, noon, evening, night) = (between(6, 9), between(10, 13), between(15, 18), between(1, 4));
    assert!(
        morning > 2 * noon && 2 * evening > 3 * noon && night * 20 < morning,
        "{:?}",
        statistics.trips_by_hour
    );
    assert!((0..3).all(|mode| statistics.trips_by_hour.iter().map(|hour| hour[mode]).sum::<u64>() > 40));
    assert_eq!((statistics.people_arrived, statistics.stranded), (between(0, 24), 0));
    assert_eq!(town.people().map(|it| it.position).collect::<Vec<_>>(), homes);
}

#[test]
fn in_the_morning_nobody_collides_or_walks_through_a_wall() {
    let mut town = town().residents(400).start(7.0 * HOUR).build().unwrap();
    let mut before = BTreeMap::new();
    for _ in 0..18_000 {
        town.step();
        let now: BTreeMap<_, _> = town.walkers().map(|(id, it)| (id, it.position())).collect();
        for (id, &here) in &now {
            let there = before.get(id).copied().unwrap_or(here);
            assert!(!town.map().walls().hide(there, here) && (here - there).norm() < 0.35, "{id} at {here}");
        }
        before = now;
    }
    let statistics = town.statistics();
    assert!(statistics.people_arrived > 20 && statistics.arrived > 10, "{statistics:?}");
    assert_eq!((statistics.collisions, statistics.stranded), (0, 0));
}

/// A morning, up to when the first resident sets out by car, late or in time.
fn first_driver(is_late: bool) -> (Simulation, AgentId) {
    let mut town = town().residents(300).level(Level::Mesoscopic).start(5.0 * HOUR).build().unwrap();
    let sets_out = |event: &Event| match *event {
        Event::SetOut { agent, by: Kind::Car, is_late: late, .. } if late == is_late => Some(agent),
        _ => None,
    };
    let id = (0..200_000).find_map(|_| {
        town.step();
        town.events().iter().find_map(sets_out)
    });
    town.set_observers(&[Observer::Following(id.unwrap())]).unwrap();
    (town, id.unwrap())
}

#[test]
fn one_identity_walks_drives_parks_and_walks_on_and_keeps_its_mood() {
    let (mut town, id) = first_driver(false);
    let (mut stages, mut last) = (Vec::new(), town.person(id).unwrap().position);
    town.inject(id, &Incident::new(&[3.0, 0.0]).unwrap()).unwrap();
    let traits = town.explain(id).unwrap().traits;
    while !town.events().iter().any(|it| matches!(it, Event::Reached { agent, .. } if *agent == id)) {
        let person = town.person(id).unwrap();
        assert!((person.position - last).norm() < 20.0 && town.clock().now() < 12.0 * HOUR);
        assert_eq!(town.explain(id).unwrap().traits, traits);
        if person.doing == Doing::Driving && stages.last() != Some(&Doing::Driving) {
            assert!(town.member(id).unwrap().agent().character().intensity(NEGATIVE) > 0.05);
        }
        last = person.position;
        stages.extend((person.doing != Doing::Staying).then_some(person.doing));
        town.step();
    }
    stages.dedup();
    assert_eq!(stages, [Doing::Walking, Doing::Driving, Doing::Walking]);
    assert_eq!(town.explain(id).unwrap().branch[0].name, "work");
}

#[test]
fn somebody_who_is_late_drives_faster_and_closer_than_they_otherwise_would() {
    let (mut town, id) = first_driver(true);
    while town.member(id).is_none() {
        town.step();
    }
    town.run(1.0);
    let hurried = *town.member(id).unwrap().agent().mind().style();
    while town.member(id).is_some() {
        town.step();
    }
    while town.member(id).is_none() {
        town.step();
    }
    town.run(1.0);
    let calm = town.member(id).unwrap().agent().mind().style();
    assert!(hurried.speed_factor() > calm.speed_factor() + 0.03 && hurried.headway() < calm.headway());
}

#[test]
fn a_snapshot_of_the_morning_goes_on_bit_for_bit() {
    let mut town = town().residents(2000).observer(Observer::FollowingAny).start(7.5 * HOUR).build().unwrap();
    town.enter(&Newcomers::new("stroller", 5)).unwrap();
    town.run(400.3);
    let mut copy = Simulation::restore(&town.snapshot().unwrap(), 2).unwrap();
    let mut doings = Vec::new();
    for _ in 0..20 {
        doings.extend(town.people().map(|it| it.doing));
        town.run(10.0);
        copy.run(10.0);
    }
    assert!([Doing::Walking, Doing::Driving].iter().all(|it| doings.contains(it)));
    assert_eq!(town.state_hash(), copy.state_hash());
}

#[test]
fn people_have_bodies_only_near_an_observer() {
    let detail = ca2rve_simulation::Detail::default().with_near(40.0).with_visible(40.0).with_margin(50.0);
    let mut town = town().observer(Observer::At(Point3::origin())).detail(detail).build().unwrap();
    town.enter(&Newcomers::new("street", 200)).unwrap();
    town.run(120.0);
    let (near, far): (Vec<_>, Vec<_>) = town.people().partition(|it| it.level == Level::Cognitive);
    assert!(near.len() > 3 && near.len() == town.walkers().count());
    assert!(
        near.iter().all(|it| it.position.coords.norm() < 77.0)
            && far.iter().all(|it| it.position.coords.norm() > 40.0)
    );
}

#[test]
fn a_resident_can_be_stopped_sent_on_and_removed() {
    let (mut town, id) = first_driver(false);
    town.command(&Command::Stop(id.into())).unwrap();
    town.run(120.0);
    assert_eq!(town.person(id).unwrap().doing, Doing::Walking);
    town.command(&Command::Go(id.into())).unwrap();
    assert!(events_of(&mut town, 60.0).contains(&Event::Departed(id)));
    town.remove(id).unwrap();
    assert!(town.person(id).is_none() && town.people().count() == 299);
}

#[test]
fn a_stroller_in_the_street_finds_a_bench_among_the_traffic() {
    let map = Network::town().unwrap();
    let at: [f64; 2] = map.footways().spot(map.footways().doorstep(0).unwrap().spot).unwrap().xy().into();
    let mut town = town().vehicles(30).place(Place::new("bench", "sit", at)).build().unwrap();
    let id = town.enter(&Newcomers::new("stroller", 1).at([at[0] + 3.0, at[1]])).unwrap()[0];
    let knows_it = |_| {
        town.run(1.0);
        town.explain(id).unwrap().percepts.iter().any(|it| it.role == "bench")
    };
    assert!((0..600).any(knows_it));
    assert_eq!(town.statistics().collisions, 0);
}

#[test]
fn residents_need_sidewalks() {
    let motorway = crate::support::two_lanes(33.0);
    assert!(
        refusal(Simulation::builder(motorway).residents(5).build()).contains("no buildings by sidewalks")
    );
}

fn with_persons(builder: SimulationBuilder, elements: &str) -> Simulation {
    let (folder, mut town) = (tempfile::tempdir().unwrap(), builder.build().unwrap());
    let path = folder.path().join("persons.rou.xml");
    std::fs::write(&path, format!("<routes>{elements}</routes>")).unwrap();
    let demand = Demand::open(&[path], town.map()).unwrap();
    assert_eq!((town.schedule_demand(&demand, f64::INFINITY).unwrap(), demand.warnings), (vec![], vec![]));
    town
}

/// What a person does until their plan is over, each with the time at which it begins.
fn diary(town: &mut Simulation, name: &str) -> Vec<(Doing, f64)> {
    let (id, mut diary) = (town.find(&name.into()).unwrap(), Vec::new());
    while !town.is_done() && town.clock().now() < 2000.0 {
        town.step();
        diary.extend(town.person(id).map(|it| (it.doing, town.clock().now())));
    }
    diary.dedup_by_key(|it| it.0);
    diary
}

const BUS: &str = r#"
    <busStop id="A" lane="westgate-market_0" startPos="40" endPos="60"/>
    <busStop id="B" lane="market-bridge_0" startPos="40" endPos="60"/>
    <vType id="bus" vClass="bus"/>
    <trip id="bus" type="bus" line="7" depart="100" from="westgate-market" to="market-bridge">
        <stop busStop="A" duration="10"/><stop busStop="B" duration="10"/>
    </trip>"#;

#[test]
fn a_person_walks_stays_rides_the_bus_and_walks_on_at_either_level() {
    let person = r#"<person id="Ada" depart="5" departPos="10">
        <walk from="westgate-market" busStop="A" speed="1"/><stop busStop="A" until="80"/>
        <ride busStop="B" lines="7"/><walk to="market-bridge" arrivalPos="20"/></person>"#;
    for level in [Level::Cognitive, Level::Mesoscopic] {
        let mut town = with_persons(town().level(level), &format!("{BUS}{person}"));
        let (doing, times): (Vec<_>, Vec<_>) = diary(&mut town, "Ada").into_iter().unzip();
        assert_eq!(doing, [Doing::Walking, Doing::Staying, Doing::Waiting, Doing::Riding, Doing::Walking]);
        // 40 m to the middle of the stop, at 1 m/s.
        assert!(
            (times[0] - 5.0).abs() < 0.2 && (times[1] - 45.0).abs() < 6.0 && (times[2] - 80.0).abs() < 0.2,
            "{times:?}"
        );
        assert!(times[3] >= 100.0 && town.statistics().people_arrived == 1, "{times:?}");
    }
}

#[test]
fn people_board_a_bus_that_pulls_into_a_bay_or_halts_far_along_a_long_stop() {
    let person = r#"<person id="Ada" depart="0" departPos="10">
        <walk from="westgate-market" busStop="A"/><ride busStop="B" lines="7"/></person>"#;
    let in_a_bay = BUS.replace(r#"duration="10""#, r#"duration="10" parking="true""#);
    let far_along = BUS.replacen(r#"startPos="40" endPos="60""#, r#"startPos="0" endPos="-1""#, 1);
    for bus in [in_a_bay, far_along] {
        let mut town = with_persons(town(), &format!("{bus}{person}"));
        assert!(diary(&mut town, "Ada").iter().any(|it| it.0 == Doing::Riding), "{bus}");
    }
}

fn from_the_kerb(map: &Network, place: Point3<f64>) -> f64 {
    let lane = map.nearest_lane(place, Access::ANY_VEHICLE).unwrap();
    let line = map[lane.segment].line();
    (place - line.at(lane.s).0).xy().norm() - line.width_at(lane.s) / 2.0
}

#[test]
fn a_crowd_at_a_stop_lets_others_by_and_gets_on_and_off_the_bus() {
    let people = r#"<personFlow id="fans" begin="0" end="100" number="120" departPos="0">
        <walk from="westgate-market" busStop="A"/><ride busStop="B" lines="7"/><walk to="market-bridge" arrivalPos="0"/>
        </personFlow><personFlow id="eastward" begin="100" end="340" number="100" departPos="0">
        <walk edges="westgate-market" arrivalPos="100"/></personFlow>
        <personFlow id="westward" begin="100" end="340" number="100" departPos="95">
        <walk edges="westgate-market" arrivalPos="5"/></personFlow>"#;
    let bus = BUS.replace(r#"depart="100""#, r#"depart="500""#);
    let (mut town, mut riders) = (with_persons(town(), &format!("{bus}{people}")), 0);
    while !town.is_done() {
        assert!(town.clock().now() < 1000.0, "{} are stuck", town.walkers().count());
        town.run(1.0);
        for it in town.people().filter(|it| it.doing == Doing::Waiting) {
            assert!(from_the_kerb(town.map(), it.position) > 0.3, "somebody waits at {}", it.position);
        }
        riders = riders.max(town.people().filter(|it| it.doing == Doing::Riding).count());
        let places: Vec<_> = town.walkers().map(|(_, it)| it.position()).collect();
        for (number, place) in places.iter().enumerate() {
            assert!(places[..number].iter().all(|other| (other - place).norm() > 0.3), "two at {place}");
        }
    }
    assert_eq!((riders, town.statistics().people_arrived, town.statistics().collisions), (120, 320, 0));
}

#[test]
fn those_who_wait_spread_out_over_the_ground_beside_the_road() {
    let people = r#"<personFlow id="fans" begin="0" end="100" number="150" departPos="0">
        <walk from="westgate-market" busStop="A"/><ride busStop="B" lines="7"/></personFlow>"#;
    let bus = BUS.replace(r#"depart="100""#, r#"depart="500""#);
    let mut town = with_persons(town(), &format!("{bus}{people}"));
    town.run(300.0);
    let (map, places) = (town.map(), Vec::from_iter(town.walkers().map(|(_, it)| it.position())));
    assert_eq!(town.people().filter(|it| it.doing == Doing::Waiting).count(), 150);
    for (number, &place) in places.iter().enumerate() {
        assert!(from_the_kerb(map, place) > 0.3, "{place} is on the road");
        // Shoulders touch at 0.4 m.
        assert!(places[..number].iter().all(|other| (other - place).norm() > 0.5), "a crush at {place}");
    }
}

#[test]
fn somebody_who_waits_steps_back_from_what_stands_at_their_elbow() {
    let person = r#"<person id="Ada" depart="0" departPos="50">
        <ride from="westgate-market" busStop="B" lines="7"/></person>"#;
    let mut town = with_persons(town(), &format!("{BUS}{person}"));
    town.run(2.0);
    let ada = town.find(&"Ada".into()).unwrap();
    let start = town.person(ada).unwrap().position;
    let along = town.map()[crate::support::lane(&town, "westgate-market_0")].line().at(50.0).1;
    // Its side is 0.45 m from her middle, where a bus would not dare to move.
    let centre = start + along.push(0.0) * 1.45;
    town.place_props([Prop::new(centre, along.y.atan2(along.x), [2.0, 2.0, 3.0]).unwrap()]);
    town.run(5.0);
    assert!((town.person(ada).unwrap().position - centre).norm() > 1.65);
}

#[test]
fn a_person_whose_line_does_not_run_walks_and_one_with_a_car_drives() {
    let persons = r#"<person id="Ada" depart="0"><ride from="westgate-market" busStop="B" lines="9"/></person>
        <person id="Bo" depart="0"><personTrip from="westgate-market" to="market-bridge" modes="car"/></person>
        <personFlow id="pupils" begin="0" end="30" number="3"><walk edges="westgate-market"/></personFlow>"#;
    let doing = |name| {
        let mut town = with_persons(town(), &format!("{BUS}{persons}"));
        let diary = diary(&mut town, name);
        assert_eq!(town.statistics().people_arrived, 5);
        diary.into_iter().map(|it| it.0).collect::<Vec<_>>()
    };
    assert!(!doing("Ada").contains(&Doing::Riding) && doing("Bo").contains(&Doing::Driving));
}
