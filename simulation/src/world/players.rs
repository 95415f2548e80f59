//! Players: bodies that the host moves, and that everybody else perceives and respects.

use ca2rve::road::Player;
use ca2rve::road_network::{Network, Side};
use ca2rve::traffic_models::advance;
use serde::{Deserialize, Serialize};

use super::Journal;
use super::conduct::{Conduct, Referee};
use super::recording::Recording;
use crate::{AgentId, Event, Member, SimulationError};

/// A player whose pose the host does not set comes to rest at this braking, in m/s².
const COASTING: f64 = 4.0;

#[derive(Serialize, Deserialize)]
pub(crate) struct PlayerState {
    id: AgentId,
    body: Player,
    standing: f64,
    name: Option<Box<str>>,
    /// Whether the host has set the pose since the last step.
    is_fresh: bool,
    conduct: Conduct,
    /// The driver whose vehicle was taken over.
    driver: Option<Box<Member>>,
    #[serde(default)]
    recording: Option<Recording>,
    #[serde(default)]
    indicator: Option<Side>,
}

impl PlayerState {
    fn new(id: AgentId, name: Option<Box<str>>, body: Player) -> Self {
        Self {
            id,
            body,
            standing: 0.0,
            name,
            is_fresh: false,
            conduct: Conduct::default(),
            driver: None,
            recording: None,
            indicator: None,
        }
    }

    pub fn id(&self) -> AgentId {
        self.id
    }

    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn body(&self) -> &Player {
        &self.body
    }

    pub fn indicator(&self) -> Option<Side> {
        self.indicator
    }

    /// The seconds for which it has been standing.
    pub fn standstill(&self) -> f64 {
        self.standing
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Players {
    players: Vec<PlayerState>,
}

impl Players {
    pub fn iter(&self) -> impl Iterator<Item = &PlayerState> + Clone {
        self.players.iter()
    }

    pub fn is_empty(&self) -> bool {
        self.players.is_empty()
    }

    pub fn get(&self, id: AgentId) -> Option<&PlayerState> {
        self.iter().find(|player| player.id == id)
    }

    fn index_of(&self, id: AgentId) -> Result<usize, SimulationError> {
        self.iter().position(|player| player.id == id).ok_or(SimulationError::UnknownAgent(id))
    }

    pub fn add(&mut self, id: AgentId, name: &str, body: Player) {
        self.players.push(PlayerState::new(id, Some(name.into()), body));
    }

    pub fn play_back(&mut self, id: AgentId, name: &str, (body, recording): (Player, Recording)) {
        self.players.push(PlayerState {
            recording: Some(recording),
            ..PlayerState::new(id, Some(name.into()), body)
        });
    }

    /// Whether there was such a player.
    pub fn remove(&mut self, id: AgentId) -> bool {
        self.index_of(id).map(|index| self.players.remove(index)).is_ok()
    }

    pub fn set_pose(&mut self, id: AgentId, body: Player) -> Result<(), SimulationError> {
        let index = self.index_of(id)?;
        let player = &mut self.players[index];
        (player.body, player.is_fresh) = (body, true);
        Ok(())
    }

    pub fn set_indicator(&mut self, id: AgentId, side: Option<Side>) -> Result<(), SimulationError> {
        self.index_of(id).map(|index| self.players[index].indicator = side)
    }

    /// Makes a player of the member's vehicle, and keeps its driver.
    pub fn take_over(&mut self, mut member: Member) {
        member.agent.body_mut().detach();
        let player = PlayerState::new(member.id, member.name.clone(), Player::in_place_of(member.body()));
        self.players.push(PlayerState { driver: Some(Box::new(member)), ..player });
    }

    /// Ends a take-over, and returns the driver, who is now where the player was.
    pub fn hand_back(&mut self, id: AgentId, map: &Network) -> Result<Member, SimulationError> {
        let no_driver = || SimulationError::Command(format!("player {id} has no driver"));
        let index = self.index_of(id)?;
        let player = &mut self.players[index];
        player.driver.as_mut().ok_or_else(no_driver)?.agent.resume(map, &player.body)?;
        self.players.remove(index).driver.map(|member| *member).ok_or_else(no_driver)
    }

    /// Those whom neither the host nor a recording has moved coast.
    pub fn step(&mut self, dt: f64) {
        self.players.retain_mut(|player| {
            let Some(recording) = &mut player.recording else { return true };
            let moved = recording.advance(player.body, dt);
            (player.body, player.is_fresh) = (moved.unwrap_or(player.body), true);
            moved.is_some()
        });
        for player in &mut self.players {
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

    /// Reports each violation once, as it begins.
    pub fn report_violations(&mut self, referee: &Referee<'_>, journal: &mut Journal) {
        for player in &mut self.players {
            let (conduct, broken) = referee.judge(&player.body, player.conduct);
            player.conduct = conduct;
            broken.into_iter().for_each(|rule| journal.record(Event::Violation { agent: player.id, rule }));
        }
    }
}
