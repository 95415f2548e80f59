//! Players, whom the host moves at its own frame rate.

use ca2rve::road::Player;

use super::{Host, Kind};
use crate::{AgentId, SimulationError};

/// A pose is carried forward for this many seconds at most. After that the player coasts to a stop.
const RECKONED: f64 = 0.25;

/// The pose that the host last gave a player.
#[derive(Debug)]
pub(super) struct Steering {
    id: AgentId,
    body: Player,
    heading: f64,
    time: f64,
}

impl Host {
    /// Adds a standing player, under a name that commands and triggers can use.
    ///
    /// # Errors
    /// If somebody has that name, a number is not finite, or `kind` is an obstacle.
    pub fn add_player(
        &mut self,
        name: &str,
        kind: Kind,
        position: [f64; 3],
        yaw: f64,
    ) -> Result<AgentId, SimulationError> {
        if kind == Kind::Obstacle {
            return Err(SimulationError::Setting("a player is a vehicle or a pedestrian".into()));
        }
        let body =
            Player::new(kind.vehicle()).at(self.space.to_map(position), self.space.heading(yaw), 0.0)?;
        self.simulation_mut().add_player(name, body)
    }

    /// Says where a player is at the host's [time](Self::time). Each step carries the last such
    /// pose forward, in a straight line, to its own end.
    ///
    /// # Errors
    /// If there is no such player, a number is not finite, or the speed is over 100 m/s.
    pub fn move_player(
        &mut self,
        id: AgentId,
        position: [f64; 3],
        yaw: f64,
        speed: f64,
    ) -> Result<(), SimulationError> {
        let player = self.simulation.players().find(|player| player.0 == id);
        let (body, heading) = (player.ok_or(SimulationError::UnknownAgent(id))?.2, self.space.heading(yaw));
        let body = body.at(self.space.to_map(position), heading, speed / self.space.scale())?;
        self.steering.retain(|steering| steering.id != id);
        self.steering.push(Steering { id, body, heading, time: self.time() });
        Ok(())
    }

    pub(super) fn steer(&mut self) {
        let (clock, simulation) = (self.simulation.clock(), &mut self.simulation);
        self.steering.retain(|&Steering { id, body, heading, time }| {
            let seconds = clock.now() + clock.dt() - time;
            let centre = body.centre() + body.axis().push(0.0) * body.speed() * seconds;
            let moved = body.at(centre, heading, body.speed()).unwrap_or(body);
            simulation.move_player(id, moved).is_ok() && seconds < RECKONED
        });
    }
}
