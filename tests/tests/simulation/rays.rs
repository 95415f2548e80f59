//! Sight through a host's ray casts, on a grid whose blocks are built up to 3 m from the lanes.

use ca2rve::driver::Errand;
use ca2rve::road::Prop;
use ca2rve::road_network::{Network, Point3};
use ca2rve_simulation::Simulation;
use ca2rve_simulation::host::{Axes, Host, Ray};

use crate::support::{car, refusal};

const SPACING: f64 = 100.0;
const HALF_STREET: f64 = 6.5;

fn grid(vehicles: usize, seed: u64) -> Simulation {
    // Drivers who see by a host's rays have no action points, so those whom they are compared with get none.
    let mut factors = ca2rve::driver::HumanFactors::default();
    factors.action_points = false;
    Simulation::builder(Network::grid(4, SPACING).unwrap())
        .human_factors(factors)
        .vehicles(vehicles)
        .seed(seed)
        .threads(1)
        .build()
        .unwrap()
}

fn is_blocked(ray: &Ray) -> bool {
    let is_built = |at: f64| (HALF_STREET..SPACING - HALF_STREET).contains(&at.rem_euclid(SPACING));
    let point =
        |step: u32, axis: usize| ray.from[axis] + (ray.to[axis] - ray.from[axis]) * f64::from(step) / 150.0;
    (0..=150).any(|step| is_built(point(step, 0)) && is_built(point(step, 1)))
}

fn among_props(mut simulation: Simulation) -> Simulation {
    let block = |(x, y): (i32, i32)| {
        let [x, y] = [x, y].map(|it| (f64::from(it) + 0.5) * SPACING);
        Prop::new(
            Point3::new(x, y, 0.0),
            0.0,
            [SPACING - 2.0 * HALF_STREET, SPACING - 2.0 * HALF_STREET, 9.0],
        )
        .unwrap()
    };
    simulation.place_props((-1..4).flat_map(|x| (-1..4).map(move |y| (x, y))).map(block));
    simulation
}

fn casting(simulation: Simulation) -> Host {
    let mut host = Host::new(simulation, Axes::Map);
    host.use_ray_casts(true);
    host
}

fn run(host: &mut Host, budget: usize, seconds: u32) {
    for _ in 0..10 * seconds {
        let rays = host.sight_rays(budget);
        assert!(rays.len() <= budget);
        host.answer_rays(&rays.iter().map(is_blocked).collect::<Vec<_>>()).unwrap();
        host.step();
    }
}

#[test]
fn drivers_take_the_care_that_they_take_behind_props_and_never_collide() {
    for seed in 0..3 {
        let (mut open, mut props, mut host) =
            (grid(25, seed), among_props(grid(25, seed)), casting(grid(25, seed)));
        [&mut open, &mut props].into_iter().for_each(|it| it.run(90.0));
        run(&mut host, 600, 90);
        let [open, props, rays] = [&open, &props, host.simulation()].map(Simulation::metres_driven);
        assert!(rays < 0.95 * open && (0.9..1.1).contains(&(rays / props)), "{open}, {props}, {rays}");
        assert_eq!(host.simulation().statistics().collisions, 0);
    }
}

#[test]
fn too_small_a_budget_slows_them_down_and_is_safe() {
    let metres = [600, 40, 8, 0].map(|budget| {
        let mut host = casting(grid(25, 5));
        run(&mut host, budget, 90);
        assert_eq!(host.simulation().statistics().collisions, 0, "{budget}");
        host.simulation().metres_driven()
    });
    assert!(metres[0] > metres[2] && metres[2] > metres[3], "{metres:?}");
}

#[test]
fn nobody_knows_of_a_car_round_the_corner() {
    let mut simulation = grid(0, 0);
    let ids = ["0.1-1.1_0", "1.0-1.1_0"]
        .map(|lane| simulation.add(car(&simulation, lane, 10.0), Errand::Wander).unwrap());
    let (mut host, mut has_known) = (casting(simulation), false);
    for _ in 0..20 {
        run(&mut host, usize::MAX, 1);
        let [a, b] = ids.map(|id| host.simulation().member(id).unwrap());
        let knows = a.agent().perceiver().memory().recall(b.id().object()).is_some();
        assert!(!knows || a.body().centre().x > 80.0);
        has_known |= knows;
    }
    assert!(has_known);
}

#[test]
fn people_cross_safely_and_a_snapshot_goes_on_alike() {
    let builder = Simulation::builder(Network::town().unwrap()).vehicles(20).pedestrians(40).threads(1);
    let mut host = casting(builder.build().unwrap());
    let run = |host: &mut Host, steps| {
        for _ in 0..steps {
            let count = host.sight_rays(usize::MAX).len();
            host.answer_rays(&vec![false; count]).unwrap();
            host.step();
        }
    };
    run(&mut host, 600);
    let mut copy =
        Host::new(Simulation::restore(&host.simulation().snapshot().unwrap(), 1).unwrap(), Axes::Map);
    [&mut host, &mut copy].into_iter().for_each(|it| run(it, 50));
    assert_eq!(
        (copy.simulation().state_hash(), 0),
        (host.simulation().state_hash(), host.simulation().statistics().collisions)
    );
    assert_eq!(host.sight_rays(3).len(), 3);
    assert!(refusal(host.answer_rays(&[true])).contains("1 answers for 3 rays"));
}
