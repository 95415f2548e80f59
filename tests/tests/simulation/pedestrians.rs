//! People with minds walk through towns, and cross among the traffic.

use std::collections::{BTreeMap, HashSet};

use ca2rve::driver::{Driver, Driving};
use ca2rve::pedestrian::Pedestrian;
use ca2rve::personality::{Population, Prototype};
use ca2rve::road::{Prop, Traffic};
use ca2rve::road_network::{Access, Aspect, CrossingKind, Network, Point3};
use ca2rve::{Clock, ObjectId};
use ca2rve_simulation::{Simulation, SimulationBuilder};

use crate::support::refusal;

fn town(seed: u64) -> SimulationBuilder {
    Simulation::builder(Network::town().unwrap()).seed(seed).threads(1)
}

/// Steps for `seconds`, and calls `visit` with the number of each crossing that somebody steps onto.
fn each_start(simulation: &mut Simulation, seconds: u32, mut visit: impl FnMut(&Simulation, usize)) {
    let mut before = BTreeMap::new();
    for _ in 0..10 * seconds {
        simulation.step();
        for (id, person) in simulation.pedestrians() {
            let crossing = person.mind().crossing().filter(|_| person.mind().activity() == "cross");
            if before.insert(id, crossing) != Some(crossing) {
                crossing.into_iter().for_each(|number| visit(simulation, number));
            }
        }
    }
}

#[test]
fn people_cross_in_every_way_among_traffic_and_nobody_is_hit() {
    let mut simulation = town(1).vehicles(50).cyclists(15).pedestrians(120).build().unwrap();
    let mut kinds = HashSet::new();
    each_start(&mut simulation, 200, |it, number| {
        kinds.insert(it.map().footways().crossings()[number].kind());
    });
    assert_eq!(kinds.len(), 4, "{kinds:?}");
    assert_eq!((simulation.statistics().collisions, simulation.pedestrians().count()), (0, 120));
}

#[test]
fn nobody_walks_through_a_person_or_a_prop_and_only_those_who_cross_are_on_the_road() {
    let mut simulation = town(2).pedestrians(300).build().unwrap();
    // Kiosks that take half of the sidewalk, which runs from y = 7 to 9.5.
    let is_free = |x: &f64| {
        simulation.walkers().all(|(_, it)| (it.position() - Point3::new(*x, 9.0, 0.0)).norm() > 2.0)
    };
    let kiosks: Vec<_> = (0..12).map(|number| -80.0 + 12.0 * f64::from(number)).filter(is_free).collect();
    simulation.place_props(
        kiosks.iter().map(|&x| Prop::new(Point3::new(x, 9.0, 0.0), 0.0, [2.0, 1.2, 2.5]).unwrap()),
    );
    let (mut metres, mut abreast) = (0.0, 0);
    for _ in 0..300 {
        simulation.run(0.2);
        let places: Vec<_> = simulation.walkers().map(|(_, it)| it.position()).collect();
        for (number, (_, person)) in simulation.pedestrians().enumerate() {
            let (here, map) = (places[number], simulation.map());
            metres += 0.2 * person.body().velocity().norm();
            assert!(places[..number].iter().all(|other| (other - here).norm() > 0.4), "two meet at {here}");
            let is_abreast = kiosks.iter().any(|x| (here.x - x).abs() < 1.2);
            assert!(!is_abreast || (here.y - 9.0).abs() > 0.8, "somebody is in a kiosk at {here}");
            abreast += u32::from(is_abreast && (7.0..9.0).contains(&here.y));
            let lane = map.nearest_lane(here, Access::VEHICLES).unwrap();
            let distance = (map[lane.segment].line().at(lane.s).0 - here).norm();
            assert!(distance > 1.75 || person.mind().activity() == "cross", "somebody strays to {here}");
        }
    }
    assert!(abreast > 50 && metres > 300.0 * 60.0 * 1.1, "{abreast} {metres}");
}

#[test]
fn the_patient_keep_to_lights_and_corners_and_the_impatient_cross_in_the_open() {
    let [patient, impatient] = [Prototype::Resilient, Prototype::Undercontrolled].map(|prototype| {
        let population = Population::from_prototypes(&[prototype], 0.0).unwrap();
        let mut simulation = town(3).population(population).pedestrians(150).build().unwrap();
        let (mut all, mut open, mut green, mut red) = (0, 0, 0, 0);
        each_start(&mut simulation, 120, |it, number| {
            let crossing = &it.map().footways().crossings()[number];
            let is_held = |&way| it.lights().aspect(it.map(), way) == Some(Aspect::Red);
            all += 1;
            open += u32::from(crossing.kind() == CrossingKind::Open);
            if crossing.kind() == CrossingKind::Lights {
                *(if crossing.lights().iter().all(is_held) { &mut green } else { &mut red }) += 1;
            }
        });
        (f64::from(open) / f64::from(all), green, red)
    });
    assert!(patient.0 < 0.1 && impatient.0 > 0.3, "{patient:?} {impatient:?}");
    assert!(patient.1 > 0 && patient.2 == 0, "{patient:?}");
}

/// The only person of a town, once `is_there` holds for their activity and their distance from the middle of a crossing.
/// With their place, that middle, and the direction over the road.
fn at_a_crossing(seed: u64, is_there: impl Fn(&str, f64) -> bool) -> (Simulation, [Point3<f64>; 2], f64) {
    let mut simulation = town(seed).pedestrians(1).build().unwrap();
    loop {
        simulation.step();
        let (_, person) = simulation.pedestrians().next().unwrap();
        if let Some(number) = person.mind().crossing() {
            let ([from, to], here) =
                (simulation.map().footways().crossings()[number].ends(), person.body().position());
            let middle = from.lerp(&to, 0.5);
            if is_there(person.mind().activity(), (here - middle).norm()) {
                return (simulation, [here, middle], (to.y - from.y).atan2(to.x - from.x));
            }
        }
        assert!(simulation.clock().now() < 1000.0);
    }
}

/// Four things as long as cars, `gap` metres apart, in a row across the way from `here`, and so many metres `ahead`.
fn row(here: Point3<f64>, across: f64, ahead: f64, gap: f64) -> [Prop; 4] {
    let (sin, cos) = across.sin_cos();
    [-1.5, -0.5, 0.5, 1.5].map(|place| {
        let aside = place * (5.0 + gap);
        let centre =
            Point3::new(here.x + ahead * cos - aside * sin, here.y + ahead * sin + aside * cos, here.z);
        Prop::new(centre, across, [0.5, 5.0, 1.0]).unwrap()
    })
}

fn is_crossing(simulation: &Simulation) -> bool {
    simulation.pedestrians().any(|(_, person)| person.mind().activity() == "cross")
}

#[test]
fn somebody_who_is_hemmed_in_on_the_road_goes_round_the_whole_queue() {
    for seed in 1..6 {
        let (mut simulation, [here, _], across) = at_a_crossing(seed, |_, distance| distance < 1.0);
        simulation.place_props([-1.0, 1.0].map(|ahead| row(here, across, ahead, 0.4)).concat());
        // It is under 35 m round the end of either row to a kerb, and they may turn back once.
        let is_over = (0..45).any(|_| {
            simulation.run(1.0);
            !is_crossing(&simulation)
        });
        assert!(is_over, "seed {seed}");
    }
}

#[test]
fn nobody_steps_out_toward_a_gap_that_is_too_narrow_for_them() {
    for (seed, gap) in (1..6).flat_map(|seed| [(seed, 0.4), (seed, 1.3)]) {
        let (mut simulation, [_, middle], across) = at_a_crossing(seed, |doing, _| doing == "wait to cross");
        simulation.place_props(row(middle, across, 0.0, gap));
        let steps_out = (0..60).any(|_| {
            simulation.run(1.0);
            is_crossing(&simulation)
        });
        assert_eq!(steps_out, gap > 1.0, "seed {seed}, {gap} m");
    }
}

#[test]
fn somebody_who_has_stood_does_not_turn_back_on_a_long_first_leg() {
    let map = std::sync::Arc::new(Network::town().unwrap());
    let (driving, species, spot) =
        (Driving::new(map.clone()), Driver::species(), map.footways().spot(10).unwrap());
    let start = map.footways().pavement_around(10, 30.0).into_iter().filter_map(|it| map.footways().spot(it));
    let start = start.max_by(|a, b| (a - spot).norm().total_cmp(&(b - spot).norm())).unwrap();
    let mut person = Pedestrian::standing(10, start, Prototype::Resilient.profile(), 7).unwrap();
    person.mind_mut().wayfarer_mut().set_speed(Some(0.5));
    let seconds = (start - spot).norm() / 0.5;
    assert!(seconds > 20.0);

    let (mut traffic, mut clock) = (Traffic::new(map), Clock::new(0.1).unwrap());
    while clock.now() < seconds + 5.0 {
        if clock.steps() == 10 {
            person.mind_mut().wayfarer_mut().head_for_spot(10, spot);
        }
        traffic.freeze(clock.now(), |scene| scene.add_walker(ObjectId(1), *person.body()));
        person.think(&species, &driving, &traffic.street(ObjectId(1), person.body(), person.intent()), clock);
        person.act(&(), clock);
        clock.tick();
    }
    assert!((person.body().position() - spot).norm() < 1.5, "{}", person.body().position());
}

#[test]
fn threads_and_snapshots_change_nothing() {
    let build = |threads| town(4).vehicles(60).pedestrians(400).threads(threads).build().unwrap();
    let (mut one, mut two) = (build(1), build(2));
    one.run(30.0);
    two.run(15.0);
    let mut restored = Simulation::restore(&two.snapshot().unwrap(), 2).unwrap();
    restored.run(15.0);
    assert_eq!(one.state_hash(), restored.state_hash());
}

#[test]
fn people_need_sidewalks_with_room_for_them() {
    let grid = Simulation::builder(Network::grid(2, 100.0).unwrap());
    assert!(refusal(grid.pedestrians(1).build()).contains("no sidewalks"));
    assert!(refusal(town(0).pedestrians(usize::MAX).build()).contains("do not fit"));
}
