//! Maps from splines, driven.

use ca2rve::road_network::{Network, Side, Sign, Spline, Splines};
use ca2rve_simulation::Simulation;
use ca2rve_simulation::host::{Axes, Options, Roads, from_text};
use rand::{RngExt, SeedableRng};

use crate::support::refusal;

fn spline(name: &str, points: &[[f64; 2]]) -> Spline {
    Spline::new(name, points.iter().map(|&[x, y]| [x, y, 0.0]))
}

fn build(roads: impl IntoIterator<Item = Spline>) -> Result<Network, String> {
    roads.into_iter().fold(Splines::new(Side::Right), Splines::road).build().map_err(|it| it.to_string())
}

fn main_road() -> Spline {
    spline("main", &[[-200.0, 0.0], [200.0, 0.0]])
}

fn connectors(map: &Network) -> Vec<usize> {
    map.junctions().map(|(_, junction)| junction.connectors().len()).collect()
}

#[test]
fn an_end_that_falls_short_or_overshoots_makes_the_same_junction() {
    for end in [-5.0, -3.5, 0.0, 2.0, 6.0] {
        let map = build([main_road(), spline("side", &[[0.0, -150.0], [0.0, end]])]).unwrap();
        assert_eq!((connectors(&map), map.warnings()), (vec![6], &[][..]), "{end}");
    }
}

#[test]
fn lanes_lie_either_side_of_the_spline_and_end_a_kerb_radius_from_the_other_road() {
    for (side, y) in [(Side::Right, -1.75), (Side::Left, 1.75)] {
        let cross = spline("cross", &[[0.0, -150.0], [0.0, 150.0]]);
        let map = Splines::new(side).road(main_road()).road(cross).build().unwrap();
        let end = |name| map[map.segment_named(name).unwrap()].line().end().0;
        assert!((end("main.0_0").x + 8.5).abs() < 1e-6 && (end("main.0_0").y - y).abs() < 1e-6);
        assert!((end("main.0_walk").y - y.signum() * 4.75).abs() < 1e-6);
        assert_eq!((connectors(&map), map.signal_plans().len()), (vec![12], 0));
    }
}

#[test]
fn a_bridge_makes_no_junction_and_a_staggered_crossing_makes_one() {
    let bridge = Spline::new("bridge", [[0.0, -150.0, 6.0], [0.0, 150.0, 6.0]]);
    assert!(connectors(&build([main_road(), bridge]).unwrap()).is_empty());
    let sides =
        [spline("north", &[[6.0, 0.0], [6.0, 150.0]]), spline("south", &[[-6.0, 0.0], [-6.0, -150.0]])];
    assert_eq!(connectors(&build([main_road()].into_iter().chain(sides)).unwrap()), [12]);
}

#[test]
fn signs_and_lights_follow_the_roads_unless_they_are_set() {
    let mut main = main_road();
    main.priority = true;
    let splines = Splines::new(Side::Right).road(main).road(spline("side", &[[0.0, -150.0], [0.0, 0.0]]));
    let map = splines.build().unwrap();
    let sign = |name| map[map.segment_named(name).unwrap()].sign();
    assert_eq!(
        [sign("main.0_0>main.1_0"), sign("side.0_0>main.1_0")],
        [Some(Sign::Priority), Some(Sign::GiveWay)]
    );
    assert_eq!(splines.clone().lights_at([3.0, 3.0, 0.0], true).build().unwrap().signal_plans().len(), 1);
    assert!(refusal(splines.lights_at([90.0, 0.0, 0.0], true).build()).contains("junction number 1"));
}

#[test]
fn a_faulty_spline_is_named() {
    let changed = |change: fn(&mut Spline)| {
        let mut it = spline("bad", &[[0.0, 50.0], [100.0, 50.0], [200.0, 90.0]]);
        change(&mut it);
        it
    };
    let cases = [
        (changed(|it| it.points[1][0] = f64::NAN), "point number 2"),
        (changed(|it| it.points.truncate(1)), "two points"),
        (changed(|it| it.points = vec![[0.0, 50.0, 0.0]; 5]), "two points"),
        (changed(|it| it.lanes = [0, 0]), "needs a lane"),
        (changed(|it| it.lanes = [usize::MAX, 1]), "at most 8"),
        (changed(|it| it.lane_width = 350.0), "350 m wide"),
        (changed(|it| it.speed_limit = f64::NAN), "speed limit"),
        (changed(|it| it.points[2] = [0.0, 53.0, 0.0]), "near point number 2 it bends"),
        (changed(|it| it.points[2][2] = 200.0), "steeper"),
        (changed(|it| it.points[2] = [9e7, 50.0, 0.0]), "100 km"),
        (spline("bad", &[[-100.0, 6.5], [100.0, 6.5]]), "overlaps"),
        (spline("bad", &[[-200.0, 0.0], [200.0, 0.0]]), "road"),
    ];
    for (bad, cause) in cases {
        let message = refusal(build([main_road(), bad]));
        assert!(message.contains("\"bad\"") && message.contains(cause), "{message}");
    }
    assert!(refusal(build([main_road(), main_road()])).contains("another road has that name"));
}

/// A ring with chords of any width, at any angles, on hills.
fn random_town(seed: u64) -> Splines {
    let mut rng = rand_pcg::Pcg32::seed_from_u64(seed);
    let lifted = |x: f64, y: f64| [x, y, 6.0 * (x / 90.0).sin() + 0.03 * y];
    let on_ring = |angle: f64| lifted(300.0 * angle.cos(), 220.0 * angle.sin());
    let mut ring =
        Spline::new("ring", (0..48).map(|step| on_ring(f64::from(step) * std::f64::consts::TAU / 48.0)));
    (ring.closed, ring.lanes) = (true, [rng.random_range(1..3); 2]);
    let mut splines = Splines::new(if seed.is_multiple_of(2) { Side::Right } else { Side::Left }).road(ring);
    for number in 0..4 {
        let from = 0.8 * f64::from(number) + rng.random_range(0.0..0.4);
        let ([a, b], bow) =
            ([from, from + rng.random_range(2.6..3.6)].map(on_ring), rng.random_range(-40.0..40.0));
        let point =
            |t: f64| lifted(a[0] + (b[0] - a[0]) * t + bow * 4.0 * t * (1.0 - t), a[1] + (b[1] - a[1]) * t);
        let mut chord =
            Spline::new(format!("chord{number}"), (0..=12).map(|step| point(f64::from(step) / 12.0)));
        chord.lanes = [[1, 1], [1, 1], [2, 2], [1, 0], [2, 1]][rng.random_range(0..5)];
        splines = splines.road(chord);
    }
    splines
}

#[test]
fn random_towns_are_driven_and_walked_without_a_collision_or_a_lock() {
    let maps: Vec<_> = (0..12).filter_map(|seed| Some((seed, random_town(seed).build().ok()?))).collect();
    assert!(maps.len() >= 10, "{}", maps.len());
    for (seed, map) in maps {
        let mut town =
            Simulation::builder(map).vehicles(40).pedestrians(20).seed(seed).threads(1).build().unwrap();
        town.run(240.0);
        let statistics = town.statistics();
        assert!(
            statistics.collisions == 0 && statistics.longest_standstill < 150.0,
            "seed {seed}: {statistics:?}"
        );
        assert!(town.metres_driven() > 40.0 * 240.0 * 4.0, "seed {seed}: {statistics:?}");
    }
}

#[test]
fn a_roundabout_and_a_figure_of_eight_flow() {
    let circle = |step| (f64::from(step) * std::f64::consts::TAU / 12.0).sin_cos();
    let mut ring = Spline::new("ring", (0..12).map(circle).map(|(sin, cos)| [25.0 * cos, 25.0 * sin, 0.0]));
    (ring.closed, ring.lanes, ring.priority, ring.lane_width) = (true, [1, 0], true, 4.5);
    let arm = |(sin, cos): (f64, f64)| {
        Spline::new(
            format!("{sin:+.0}{cos:+.0}x").replace('-', "m"),
            [25.0, 200.0].map(|it| [it * cos, it * sin, 0.0]),
        )
    };
    let roundabout = build([0, 3, 6, 9].map(circle).map(arm).into_iter().chain([ring])).unwrap();
    let mut eight =
        Spline::new("eight", (0..12).map(circle).map(|(sin, cos)| [200.0 * sin, 200.0 * sin * cos, 0.0]));
    eight.closed = true;
    for (map, junctions) in [(roundabout, 4), (build([eight]).unwrap(), 1)] {
        assert_eq!(map.junctions().len(), junctions);
        let mut town = Simulation::builder(map).vehicles(15).threads(1).build().unwrap();
        town.run(180.0);
        assert!(town.statistics().collisions == 0 && town.metres_driven() > 15.0 * 180.0 * 4.0);
    }
}

#[test]
fn a_file_and_options_give_the_same_map_in_any_axes() {
    let mut roads = Roads::new(Axes::Unreal);
    roads.roads.push(Spline::new("a <b>", [[0.0, 0.0, 0.0], [20_000.0, -10_000.0, 500.0]]));
    let text = roads.to_toml().unwrap();
    assert_eq!(Roads::from_toml(&text).unwrap(), roads);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.roads"), &text).unwrap();
    let mut by_file = Options::default();
    by_file.input = Some(folder.path().join("a.roads"));
    let inline: Options = from_text(&serde_json::json!({ "splines": roads }).to_string()).unwrap();
    let [a, b] = [by_file, inline].map(|it| it.simulation(&mut |_| {}).unwrap().0);
    let end = a.map()[a.map().segment_named("a <b>.0_0").unwrap()].line().end().0;
    assert!((end.x - 200.0).hypot(end.y - 100.0) < 1.76 && (end.z - 5.0).abs() < 1e-9);
    assert_eq!(a.state_hash(), b.state_hash());
    assert!(
        refusal(Roads::from_toml("version = 2\nnew = 1"))
            .contains("line 1: this release reads version 1, and not 2")
    );
    assert!(refusal(Roads::from_toml(&text.replace("lane_width", "lanewidth"))).contains("`lane_width`"));
}

#[test]
fn the_frozen_sample_of_version_1_opens() {
    let map = Roads::from_toml(include_str!("../../samples/v1.roads")).unwrap().build().unwrap();
    // The avenue meets the ring twice and two streets once; those meet the ring twice each; two more link them up.
    assert_eq!(
        (map.junctions().len(), map.signal_plans().len(), map.warnings()),
        (2 + 2 + 4 + 5, 2, &[][..])
    );
    assert!(map.segment_named("market.0_0").is_some() && map.segment_named("-market.0_0").is_none());
}
