//! The frame of a game whose physics moves the traffic, and whose ray casts are its sight.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;

use ca2rve_simulation::host::{Axes, Host, Roads};
use ca2rve_simulation::{AgentId, Simulation};
use rapier3d::prelude::*;

use crate::car::Car;
use crate::{Arguments, scenery};

pub const RATE: f64 = 60.0;
/// A harder knock makes wrecks, in newton seconds.
const CRASH: f32 = 4000.0;

pub struct Game {
    pub town: Host,
    pub world: PhysicsWorld,
    pub cars: BTreeMap<AgentId, Car>,
    pub houses: usize,
    /// The pairs that have ever touched. The second is nobody for a house.
    pub contacts: BTreeSet<(AgentId, Option<AgentId>)>,
    pub rays_cast: usize,
    budget: usize,
    /// Nothing where the cars move by themselves.
    lag_frames: Option<usize>,
}

impl Game {
    pub fn new(arguments: &Arguments, has_physics: bool) -> Result<Self, Box<dyn Error>> {
        let map = Roads::from_toml(include_str!("../../../../scenarios/old-town.roads"))?.build()?;
        let mut world = PhysicsWorld::new();
        world.integration_parameters.dt = 1.0 / RATE as f32;
        let houses = scenery::build(&map, &mut world);
        let simulation = Simulation::builder(map).vehicles(arguments.cars).seed(arguments.seed).build()?;
        let mut town = Host::new(simulation, Axes::Map);
        town.use_ray_casts(true);
        let (cars, contacts) = Default::default();
        let lag_frames = has_physics.then_some((arguments.lag * RATE).round() as usize);
        Ok(Self { town, world, cars, houses, contacts, rays_cast: 0, budget: arguments.rays, lag_frames })
    }

    pub fn frame(&mut self) -> Result<(), Box<dyn Error>> {
        self.embody()?;
        let Self { town, world, cars, .. } = self;
        let states: Vec<_> = cars.iter().map(|(&id, car)| car.state(id, world)).collect();
        town.report_bodies(&states)?;

        let blocked: Vec<_> =
            town.sight_rays(self.budget).iter().map(|ray| scenery::blocks(ray, world)).collect();
        town.answer_rays(&blocked)?;
        self.rays_cast += blocked.len();

        town.advance(1.0 / RATE)?;
        for (id, actuation) in town.actuations() {
            cars.entry(id).and_modify(|car| car.drive(actuation, world));
        }
        if !cars.is_empty() {
            world.step();
        }
        self.report_contacts();
        Ok(())
    }

    /// Gives each newcomer a body, and takes it from those who have gone.
    fn embody(&mut self) -> Result<(), Box<dyn Error>> {
        let Self { town, world, cars, lag_frames: Some(lag_frames), .. } = self else { return Ok(()) };
        for (_, car) in cars.extract_if(.., |&id, _| town.simulation().member(id).is_none()) {
            world.remove_body(car.body);
        }
        let newcomers: Vec<_> =
            town.poses().iter().filter(|pose| !cars.contains_key(&pose.id)).copied().collect();
        for pose in newcomers {
            town.attach_chassis(pose.id, Car::chassis())?;
            cars.insert(pose.id, Car::new(&pose, *lag_frames, world));
        }
        Ok(())
    }

    fn report_contacts(&mut self) {
        let world = &self.world;
        let owner = |collider| {
            Some(AgentId::from(world.bodies[world.colliders.get(collider)?.parent()?].user_data as u64))
        };
        for pair in world.contact_pairs().filter(|pair| pair.total_impulse_magnitude() > 0.0) {
            let mut owners = [owner(pair.collider1), owner(pair.collider2)].into_iter().flatten();
            let (Some(id), other) = (owners.next(), owners.next()) else { continue };
            self.contacts.insert((id, other));
            if pair.total_impulse_magnitude() > CRASH {
                // One of them may just have been towed away.
                self.town.report_contact(id, other).ok();
            }
        }
    }
}
