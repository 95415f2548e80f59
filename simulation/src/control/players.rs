//! Players: bodies that the host moves, and that everybody else perceives and respects.

use ca2rve::road::Player;
use ca2rve::traffic_models::advance;
use serde::{Deserialize, Serialize};

use super::conduct::Conduct;
use crate::{AgentId, Member, Simulation, SimulationError};

/// A player whose pose the host does not set comes to rest at this braking, in m/s².
const COASTING: f64 = 4.0;

#[derive(Serialize, Deserialize)]
pub(crate) struct Playing {
    pub id: AgentId,
    pub body: Player,
    pub standing: f64,
    name: Option<Box<str>>,
    /// Whether the host has set the pose since the last step.
    is_fresh: bool,
    pub(super) conduct: Conduct,
    /// The driver whose vehicle was taken over.
    driver: Option<Box<Member>>,
}

impl Playing {
    pub(super) fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }
}

impl Simulation {
    /// Adds a player under a name that commands and triggers can use.
    ///
    /// # Errors
    /// If somebody has that name already.
    pub fn add_player(&mut self, name: &str, body: Player) -> Result<AgentId, SimulationError> {
        if self.find(&name.into()).is_some() {
            return Err(SimulationError::Command(format!("somebody is called {name:?} already")));
        }
        let id = self.state.new_id();
        self.enrol(id, Some(name.into()), body, None);
        Ok(id)
    }

    /// Sets where a player is at the end of the next step. Without this call it coasts to a stop.
    ///
    /// # Errors
    /// If there is no such player.
    pub fn move_player(&mut self, id: AgentId, body: Player) -> Result<(), SimulationError> {
        let index = self.player_index(id)?;
        let player = &mut self.state.control.players[index];
        (player.body, player.is_fresh) = (body, true);
        Ok(())
    }

    /// Each player, with its name if it has one.
    pub fn players(&self) -> impl Iterator<Item = (AgentId, Option<&str>, &Player)> {
        self.state.control.players.iter().map(|player| (player.id, player.name(), &player.body))
    }

    /// Makes an agent's vehicle a player with the same id, as when the host's physics reports a
    /// contact. The driver stops pushing at once, and keeps its character and its errand.
    ///
    /// # Errors
    /// If there is no such agent.
    pub fn take_over(&mut self, id: AgentId) -> Result<(), SimulationError> {
        let member = self.dismiss(self.index_of(id)?);
        self.state.wrecks.retain(|&(_, wreck)| wreck != id);
        self.enrol(id, member.name.clone(), Player::in_place_of(member.body()), Some(Box::new(member)));
        Ok(())
    }

    /// Gives a vehicle that was taken over back to its driver, who steers onto the lane from there.
    ///
    /// # Errors
    /// If it was not taken over, or does not point along a lane, clear of junctions.
    pub fn hand_back(&mut self, id: AgentId) -> Result<(), SimulationError> {
        let index = self.player_index(id)?;
        let player = &mut self.state.control.players[index];
        let driver = player
            .driver
            .as_mut()
            .ok_or_else(|| SimulationError::Command(format!("player {id} has no driver")))?;
        driver.agent.resume(&self.shared.map, &player.body)?;
        if let Some(member) = self.state.control.players.remove(index).driver {
            self.state.metres_left -= member.body().odometer();
            self.index.insert(id, self.state.members.len());
            self.state.members.push(*member);
        }
        self.freeze();
        Ok(())
    }

    fn player_index(&self, id: AgentId) -> Result<usize, SimulationError> {
        self.state
            .control
            .players
            .iter()
            .position(|player| player.id == id)
            .ok_or(SimulationError::UnknownAgent(id))
    }

    fn enrol(&mut self, id: AgentId, name: Option<Box<str>>, body: Player, driver: Option<Box<Member>>) {
        let conduct = Conduct::default();
        self.state.control.players.push(Playing {
            id,
            body,
            standing: 0.0,
            name,
            is_fresh: false,
            conduct,
            driver,
        });
        self.freeze();
    }

    pub(crate) fn move_players(&mut self) {
        let dt = self.clock().dt();
        for player in &mut self.state.control.players {
            let (body, sign) = (player.body, player.body.speed().signum());
            if !std::mem::take(&mut player.is_fresh) && body.speed() != 0.0 {
                let (distance, speed) = advance(body.speed().abs(), -COASTING, dt);
                let centre = body.centre() + body.axis().push(0.0) * distance * sign;
                player.body =
                    body.at(centre, libm::atan2(body.axis().y, body.axis().x), speed * sign).unwrap_or(body);
            }
            player.standing = if player.body.speed().abs() < 0.1 { player.standing + dt } else { 0.0 };
        }
    }
}
