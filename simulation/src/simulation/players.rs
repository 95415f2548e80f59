//! Bodies that the host moves.

use ca2rve::road::Player;
use ca2rve::road_network::Side;

use super::Simulation;
use crate::{AgentId, SimulationError};

impl Simulation {
    /// Each player, with its name if it has one.
    pub fn players(&self) -> impl Iterator<Item = (AgentId, Option<&str>, &Player)> {
        self.world.players.iter().map(|player| (player.id(), player.name(), player.body()))
    }

    /// Adds a player under a name that commands and triggers can use.
    ///
    /// # Errors
    /// If somebody has that name already.
    pub fn add_player(&mut self, name: &str, body: Player) -> Result<AgentId, SimulationError> {
        if self.find(&name.into()).is_some() {
            return Err(SimulationError::Command(format!("somebody is called {name:?} already")));
        }
        let id = self.world.ids.issue();
        self.world.players.add(id, name, body);
        self.world.freeze();
        Ok(id)
    }

    /// Sets where a player is at the end of the next step. Without this call it coasts to a stop.
    ///
    /// # Errors
    /// If there is no such player.
    pub fn move_player(&mut self, id: AgentId, body: Player) -> Result<(), SimulationError> {
        self.world.players.set_pose(id, body)
    }

    /// Switches one of a player's indicators on, or with `None` off. Drivers then expect it to change to the lane on that
    /// side, or where there is none to take the next turn.
    ///
    /// # Errors
    /// If there is no such player.
    pub fn set_indicator(&mut self, id: AgentId, side: Option<Side>) -> Result<(), SimulationError> {
        self.world.players.set_indicator(id, side)
    }

    /// The indicator that a player has on.
    pub fn indicator_of(&self, id: AgentId) -> Option<Side> {
        self.world.players.get(id)?.indicator()
    }

    /// Makes an agent's vehicle a player with the same id, as when the host's physics reports a
    /// contact. The driver stops pushing at once, and keeps its character and its errand.
    ///
    /// # Errors
    /// If there is no such agent.
    pub fn take_over(&mut self, id: AgentId) -> Result<(), SimulationError> {
        let member = self.world.vehicles.remove(id).ok_or(SimulationError::UnknownAgent(id))?;
        self.wrecks.cancel_towing(id);
        self.world.players.take_over(member);
        self.world.freeze();
        Ok(())
    }

    /// Gives a vehicle that was taken over back to its driver, who steers onto the lane from there.
    ///
    /// # Errors
    /// If it was not taken over, or has left the way that it was going and does not point along a lane, clear of junctions.
    pub fn hand_back(&mut self, id: AgentId) -> Result<(), SimulationError> {
        let member = self.world.players.hand_back(id, &self.world.setup.map)?;
        self.world.vehicles.reinsert(member);
        self.world.freeze();
        Ok(())
    }
}
