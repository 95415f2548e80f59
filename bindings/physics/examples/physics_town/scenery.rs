//! The ground and the buildings, of which the simulation is told nothing.

use ca2rve::road_network::{Access, Network, Point3};
use ca2rve_simulation::host::Ray as SightRay;
use rapier3d::prelude::*;

/// Houses are so many metres square, and stand on a grid of that spacing wherever they leave the sidewalks free.
const HOUSE: f32 = 8.0;
const SETBACK: f64 = 2.0;

/// Returns how many houses there are.
pub fn build(map: &Network, world: &mut PhysicsWorld) -> usize {
    world.gravity = Vector::new(0.0, 0.0, -9.81);
    world.insert_collider(ColliderBuilder::cuboid(1000.0, 1000.0, 1.0).translation(-Vector::Z), None);
    let is_near = |at: &Vector, metres: f64| {
        !map.lanes_near(
            Point3::new(at.x.into(), at.y.into(), 0.0),
            metres,
            Access::ANY_VEHICLE | Access::PEDESTRIAN,
        )
        .is_empty()
    };
    let plots = (-50..=50)
        .flat_map(|x| (-50..=50).map(move |y| Vector::new(x as f32 * HOUSE, y as f32 * HOUSE, 4.0)));
    let reach = f64::from(HOUSE) / 2.0_f64.sqrt() + SETBACK;
    let houses: Vec<_> = plots.filter(|at| !is_near(at, reach) && is_near(at, reach + 12.0)).collect();
    for &at in &houses {
        world.insert_collider(ColliderBuilder::cuboid(HOUSE / 2.0, HOUSE / 2.0, 4.0).translation(at), None);
    }
    world.step();
    houses.len()
}

pub fn blocks(ray: &SightRay, world: &PhysicsWorld) -> bool {
    let [from, to] = [ray.from, ray.to].map(|point| Vector::from_array(point.map(|it| it as f32)));
    world.cast_ray(&Ray::new(from, to - from), 1.0, true, QueryFilter::only_fixed()).is_some()
}
