use ca2rve_perception::*;
use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;
use rand_pcg::Pcg32;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

pub fn rng() -> Pcg32 {
    Pcg32::seed_from_u64(4)
}

/// The point at `distance` from the origin, `degrees` to the left of the x axis.
pub fn polar(distance: f64, degrees: f64) -> Point3<f64> {
    let (sin, cos) = degrees.to_radians().sin_cos();
    Point3::new(distance * cos, distance * sin, 0.0)
}

pub fn stimulus(id: u64, modality: Modality, saliency: f64) -> Stimulus<()> {
    Stimulus::new(ObjectId(id), modality, polar(10.0, 0.0), ()).with_saliency(saliency)
}

pub fn seen(id: u64, saliency: f64) -> Stimulus<()> {
    stimulus(id, Modality::Sight, saliency)
}

/// Senses every stimulus in a list.
pub struct Oracle;

impl<T: Clone> Sensor<[Stimulus<T>]> for Oracle {
    type Data = T;

    fn sense(&self, world: &[Stimulus<T>], _: &Viewpoint, store: &mut SensoryStore<T>) {
        world.iter().for_each(|stimulus| store.add(stimulus.clone()));
    }
}

/// One round of `sensor` into an empty store.
pub fn sensed<W: ?Sized, S: Sensor<W>>(sensor: &S, world: &W, from: &Viewpoint) -> SensoryStore<S::Data> {
    let mut store = SensoryStore::default();
    store.begin(0.0, 0.5);
    sensor.sense(world, from, &mut store);
    store
}

pub fn store_of(stimuli: &[Stimulus<()>]) -> SensoryStore<()> {
    sensed(&Oracle, stimuli, &Viewpoint::default())
}

/// The sorted ids of some stimuli.
pub fn ids<T>(stimuli: &[Stimulus<T>]) -> Vec<u64> {
    let mut ids: Vec<_> = stimuli.iter().map(|stimulus| stimulus.object().0).collect();
    ids.sort_unstable();
    ids
}

/// Senses `world` at `now` and takes all of it in.
pub fn take_in(agent: &mut Perceiver<()>, world: &[Stimulus<()>], faculties: &Faculties, now: f64) {
    agent.sense(&Oracle, world, &Viewpoint::default(), faculties, now);
    agent.request(faculties, |_| true);
}

pub fn object(id: u64, at: Point3<f64>) -> Object {
    Object::new(ObjectId(id), at).unwrap()
}

pub fn block(object: Object, [x, y, z]: [f64; 3]) -> Prop<()> {
    Prop::new(object, Shape::cuboid(x, y, z).unwrap(), ())
}

/// A cube of 1 m.
pub fn cube(id: u64, at: Point3<f64>) -> Prop<()> {
    block(object(id, at), [1.0; 3])
}

/// Scenery across the x axis, 10 m high, from `y` to `y + width`.
pub fn wall(id: u64, x: f64, y: f64, width: f64) -> Prop<()> {
    block(object(id, Point3::new(x, y + width / 2.0, 0.0)).with_senses(&[]), [0.1, width, 10.0])
}

pub fn scene_of<T>(props: impl IntoIterator<Item = Prop<T>>) -> Scene<T> {
    let mut scene = Scene::new();
    props.into_iter().for_each(|prop| scene.insert(prop).unwrap());
    scene
}

/// What `sensor` finds in one round from the origin, facing x.
pub fn found<W, S: Sensor<W>>(sensor: &S, world: &W) -> Vec<u64> {
    ids(sensed(sensor, world, &Viewpoint::default()).stimuli())
}

pub fn steady_sight() -> Sight {
    Sight::default().with_mass_points(MassPoints::All)
}
