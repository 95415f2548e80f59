//! Vehicles that the host's physics moves, while their drivers work the pedals and the wheel.

use ca2rve::road::{Actuation, Chassis, Motion};

use super::Host;
use crate::{AgentId, SimulationError};

/// Where the host's physics has a vehicle just now, in the host's [`Space`](super::Space).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyState {
    /// Whose.
    pub id: AgentId,
    /// The centre of its footprint, on the ground.
    pub position: [f64; 3],
    /// The way that it faces.
    pub yaw: f64,
    /// That of the same point.
    pub velocity: [f64; 3],
}

impl BodyState {
    /// From its parts.
    pub fn new(id: AgentId, position: [f64; 3], yaw: f64, velocity: [f64; 3]) -> Self {
        Self { id, position, yaw, velocity }
    }
}

impl Host {
    /// Lets the host's physics move a driver's vehicle, or changes what the driver is told of it. In each frame the host
    /// then [reports](Self::report_bodies) where it is, advances, and applies its [actuation](Self::actuations).
    /// The driver stays cognitive for that long.
    ///
    /// ```
    /// use ca2rve::road_network::Network;
    /// use ca2rve_simulation::Simulation;
    /// use ca2rve_simulation::host::{Axes, BodyState, Chassis, Host};
    ///
    /// let mut town = Host::new(Simulation::builder(Network::town()?).vehicles(1).build()?, Axes::Map);
    /// let car = town.poses()[0];
    /// town.attach_chassis(car.id, Chassis::default())?;
    /// for _ in 0..120 {
    ///     // This host's physics holds the car fast.
    ///     town.report_bodies(&[BodyState::new(car.id, car.position, car.yaw, [0.0; 3])])?;
    ///     town.advance(1.0 / 60.0)?;
    /// }
    /// assert!(town.actuations().all(|(_, driver)| driver.throttle > 0.0));
    /// assert!((town.poses()[0].position[0] - car.position[0]).abs() < 1e-9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no such driver has a body, or a figure is out of range.
    pub fn attach_chassis(&mut self, id: AgentId, chassis: Chassis) -> Result<(), SimulationError> {
        self.simulation_mut().attach(id, chassis)
    }

    /// Lets the vehicle move by itself again, from wherever it is.
    ///
    /// # Errors
    /// If no such driver has a body.
    pub fn detach_chassis(&mut self, id: AgentId) -> Result<(), SimulationError> {
        self.simulation_mut().detach(id)
    }

    /// Says where vehicles with a chassis are at the host's [time](Self::time). One that is not reported for 0.25 s
    /// counts as standing.
    ///
    /// # Errors
    /// If one has no chassis, a number is not finite, a speed is over 100 m/s, or a vehicle is over 10 m farther from its
    /// last pose than that speed could take it. None of them is taken then.
    pub fn report_bodies(&mut self, bodies: &[BodyState]) -> Result<(), SimulationError> {
        let (space, time) = (self.space, self.time());
        let motion = |it: &BodyState| {
            let velocity = space.to_map(it.velocity) - space.to_map([0.0; 3]);
            // A fall is no reason to refuse, but a NaN is.
            let level = velocity.xy() * (1.0 + 0.0 * velocity.z);
            let motion = Motion::new(time, space.to_map(it.position), space.heading(it.yaw), level);
            Ok((it.id, motion.map_err(|cause| SimulationError::of_vehicle(it.id, cause))?))
        };
        self.simulation
            .report_motions(&bodies.iter().map(motion).collect::<Result<Vec<_>, SimulationError>>()?)
    }

    /// What the driver of each vehicle with a chassis does, in the order of the ids. The steering is a yaw of the wheels
    /// against the body, in the host's sense of rotation, and the deviation is in the host's units.
    pub fn actuations(&self) -> impl Iterator<Item = (AgentId, Actuation)> + use<> {
        let members = self.simulation.members().iter();
        let mut all: Vec<_> = members.filter_map(|it| Some((it.id(), it.body().actuation()?))).collect();
        all.sort_unstable_by_key(|it| it.0);
        for (_, it) in &mut all {
            (it.steering, it.deviation) = (self.space.turn(it.steering), it.deviation * self.space.scale());
        }
        all.into_iter()
    }

    /// Says that a driver's vehicle has crashed into `other`, or with `None` into the host's scenery. It is then a wreck,
    /// as after any [collision](crate::Event::Collision). Leave out a nudge after which it should drive on.
    ///
    /// # Errors
    /// If either has no body.
    pub fn report_contact(&mut self, id: AgentId, other: Option<AgentId>) -> Result<(), SimulationError> {
        self.simulation_mut().report_contact(id, other.unwrap_or(id))
    }
}
