//! What geometric sight costs, as ratios within one run. It fails if a promise is broken.
//!
//! `cargo bench -p ca2rve-perception --features scene`

use std::cell::RefCell;
use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use ca2rve_perception::*;
use parry3d::math::{Pose, Vector};
use parry3d::partitioning::{Bvh, BvhBuildStrategy};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Cuboid;
use rand::{RngExt, SeedableRng};

type Segment = (Point3<f64>, Point3<f64>, ObjectId);

/// Passes everything on to a scene, and notes the rays.
struct Recorder<'a>(&'a Scene<u32>, RefCell<Vec<Segment>>);

impl ObjectWorld for Recorder<'_> {
    type Data = u32;

    fn near(&self, centre: Point3<f64>, radius: f64, report: impl FnMut(&Object)) {
        self.0.near(centre, radius, report);
    }

    fn object(&self, id: ObjectId) -> Option<Object> {
        self.0.object(id)
    }

    fn read(&self, object: &Object, modality: Modality, clarity: Clarity) -> Option<u32> {
        self.0.read(object, modality, clarity)
    }
}

impl RayWorld for Recorder<'_> {
    fn is_blocked(&self, from: Point3<f64>, to: Point3<f64>, ignored: &[ObjectId]) -> bool {
        self.1.borrow_mut().push((from, to, ignored[0]));
        self.0.is_blocked(from, to, ignored)
    }
}

/// Cubes of 1 m, one in each square of `spacing` metres, `half` squares to every side of the origin.
/// A square has the same cube whatever the size of the scene.
fn cubes(half: i32, spacing: f64) -> Result<Scene<u32>, PerceptionError> {
    let (mut scene, shape) = (Scene::new(), Shape::cuboid(1.0, 1.0, 1.0)?);
    for (x, y) in (-half..half).flat_map(|x| (-half..half).map(move |y| (x, y))) {
        let id = u64::from(x.cast_unsigned()) << 32 | u64::from(y.cast_unsigned());
        let mut rng = rand_pcg::Pcg32::seed_from_u64(id);
        let [x, y] = [x, y].map(|square| (f64::from(square) + rng.random_range(0.25..0.75)) * spacing);
        let object = Object::new(ObjectId(id), Point3::new(x, y, rng.random_range(0.0..4.0)))?;
        scene.insert(Prop::new(object, shape.clone(), 0))?;
    }
    Ok(scene)
}

/// Rounds of sensing in one sample.
const ROUNDS: u32 = 10;

fn sense(world: &impl RayWorld<Data = u32>, pose: &Viewpoint, agent: &mut Perceiver<u32>) {
    for _ in 0..ROUNDS {
        let now = agent.store().now().max(0.0) + 0.1;
        black_box(agent.sense(&Sight::default(), world, pose, &Faculties::default(), now));
    }
}

/// The least seconds that each job takes. They take turns, so that a busy machine slows them alike.
fn race<const N: usize>(mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let mut best = [f64::MAX; N];
    for _ in 0..200 {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            let start = Instant::now();
            job();
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}

/// Sight against its own rays, cast bare on parry3d. The scene stops at the first hit that it finds
/// and so is faster; that ratio is shown too.
fn against_rays(spacing: f64, pose: &Viewpoint) -> Result<f64, PerceptionError> {
    let scene = cubes((150.0 / spacing) as i32, spacing)?;
    let (recorder, mut agent) = (Recorder(&scene, RefCell::default()), Perceiver::new());
    sense(&recorder, pose, &mut agent);
    let rays = recorder.1.into_inner();

    let vector = |point: Point3<f64>| Vector::new(point.x, point.y, point.z);
    let cube = Cuboid::new(Vector::splat(0.5));
    let poses: Vec<_> =
        scene.objects().map(|object| Pose::from_translation(vector(object.position()))).collect();
    let tree = Bvh::from_iter(BvhBuildStrategy::Binned, poses.iter().map(|pose| cube.aabb(pose)).enumerate());
    let [whole, bare, own] = race([
        &mut || sense(&scene, pose, &mut agent),
        &mut || {
            for &(from, to, _) in &rays {
                let ray = Ray::new(vector(from), vector(to) - vector(from));
                black_box(tree.cast_ray(&ray, 1.0, |leaf, limit| {
                    cube.cast_ray(&poses[leaf as usize], &ray, limit, true)
                }));
            }
        },
        &mut || {
            rays.iter().for_each(|&(from, to, target)| _ = black_box(scene.is_blocked(from, to, &[target])))
        },
    ]);
    println!(
        "{:4} rays a round: {:6.1} µs, {:.2} times parry3d's ray casts, {:.2} times the scene's",
        rays.len() / ROUNDS as usize,
        whole * 1e6 / f64::from(ROUNDS),
        whole / bare,
        whole / own,
    );
    Ok(whole / bare)
}

/// The same view in a scene a hundred times as large.
fn against_size(pose: &Viewpoint) -> Result<f64, PerceptionError> {
    let (small, large) = (cubes(15, 10.0)?, cubes(150, 10.0)?);
    let (mut one, mut other) = (Perceiver::new(), Perceiver::new());
    let times = race([&mut || sense(&small, pose, &mut one), &mut || sense(&large, pose, &mut other)]);
    let ratio = times[1] / times[0];
    println!("{} objects: {ratio:.2} times the cost among {}", large.objects().len(), small.objects().len());
    Ok(ratio)
}

fn main() -> Result<ExitCode, PerceptionError> {
    let pose = Viewpoint::new(Point3::new(0.0, 0.0, 1.7), Vector3::x())?;
    let ratios = [
        against_rays(20.0, &pose)?,
        against_rays(10.0, &pose)?,
        against_rays(3.0, &pose)?,
        against_size(&pose)?,
    ];
    let holds = ratios.iter().all(|&ratio| ratio <= 2.0);
    println!(
        "{}",
        if holds {
            "Sight costs at most twice the bare casts, and follows what is near."
        } else {
            "The ratio to parry3d, or to the small scene, is above 2."
        }
    );
    Ok(if holds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
