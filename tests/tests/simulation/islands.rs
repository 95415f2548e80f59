//! A one-way loop that is so short that the head of a queue in it comes up to the tail.

use ca2rve::driver::Halt;
use ca2rve::road::VehicleKind;
use ca2rve::road_network::{NetworkBuilder, SegmentSpec, Side};
use ca2rve_simulation::{Simulation, Trip};

use crate::support::{lane, road};

/// A triangle whose corners are `radius` from its middle. Corner `n` has the roads `in{n}` and `out{n}`, and `side{n}` leads
/// to the next. The last two exits both lead to `beyond`.
fn island(radius: f64) -> Simulation {
    let point = |corner: usize, radius: f64, aside: f64| {
        let (cos, sin) = [(1.0, 0.0), (-0.5, 0.866), (-0.5, -0.866)][corner % 3];
        [radius * cos - aside * sin, radius * sin + aside * cos]
    };
    let mut builder = NetworkBuilder::new(Side::Right);
    let lanes = [0, 1, 2].map(|n| {
        let [from, to] = [n, n + 1].map(|corner| point(corner, radius, 0.0));
        let along = |share: f64| [0, 1].map(|axis| from[axis] + share * (to[axis] - from[axis]));
        [
            ("in", [point(n, 120.0, 1.75), point(n, radius + 5.0, 1.75)]),
            ("out", [point(n, radius + 5.0, -1.75), point(n, 120.0, -1.75)]),
            ("side", [along(0.25), along(0.75)]),
        ]
        .map(|(name, ends)| {
            let road = builder.road(format!("{name}{n}"));
            builder.lane(road, SegmentSpec::through(format!("{name}{n}"), &ends, 3.5))
        })
    });
    for (n, &[entry, exit, side]) in lanes.iter().enumerate() {
        let (junction, before) = (builder.junction(n.to_string()), lanes[(n + 2) % 3][2]);
        for (from, to) in [(entry, side), (before, side), (before, exit)] {
            builder.connector(junction, from, to, builder.curve(from, to));
        }
    }
    let (road, junction) = (builder.road("beyond"), builder.junction("merge"));
    let beyond = builder.lane(road, SegmentSpec::through("beyond", &[[-250.0, 0.0], [-350.0, 0.0]], 3.5));
    for [_, exit, _] in &lanes[1..] {
        builder.connector(junction, *exit, beyond, builder.curve(*exit, beyond));
    }
    Simulation::builder(builder.build().unwrap()).threads(1).build().unwrap()
}

fn trip(simulation: &Simulation, depart: f64, roads: &[&str]) -> Trip {
    Trip::new(depart, roads.iter().map(|name| road(simulation, name)).collect())
}

#[test]
fn a_truck_that_goes_round_does_not_wait_for_the_car_that_waits_to_follow_it() {
    let mut town = island(15.0);
    let round = ["in1", "side1", "side2", "side0", "side1", "out2"];
    let truck = town.schedule(trip(&town, 5.0, &round).by(VehicleKind::Truck)).unwrap();
    let follower = town.schedule(trip(&town, 5.0, &round)).unwrap();
    town.schedule(trip(&town, 8.0, &["in2", "side2", "side0", "out1"])).unwrap();
    for _ in 0..1200 {
        town.step();
        let awaited = town.waits().get(&truck).map(|wait| wait.0);
        assert_ne!(awaited, Some(follower), "at {:.1} s", town.clock().now());
    }
    assert_eq!((town.statistics().arrived, town.statistics().collisions), (3, 0));
}

#[test]
fn a_detour_takes_the_first_exit_at_once_and_not_after_a_lap() {
    let mut town = island(9.0);
    let halt = Halt::new(town.map(), lane(&town, "out2"), 6.0, 400.0).unwrap();
    town.schedule(trip(&town, 0.0, &["in1", "out2"]).halting(halt)).unwrap();
    let truck = town.schedule(trip(&town, 20.0, &["in0", "out2", "beyond"]).by(VehicleKind::Truck)).unwrap();
    let mut lanes = Vec::new();
    while town.statistics().arrived == 0 && town.clock().now() < 300.0 {
        town.step();
        lanes.extend(
            town.member(truck).map(|it| it.body().place().0).filter(|&it| town.map()[it].road().is_some()),
        );
    }
    lanes.dedup();
    assert_eq!(lanes, ["in0", "side0", "out1", "beyond"].map(|name| lane(&town, name)));
}
