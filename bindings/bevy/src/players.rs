//! Bodies that the game moves.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use bevy_transform::helper::TransformHelper;
use ca2rve::road_network::Side;
use ca2rve_simulation::host::{Host, Kind};
use ca2rve_simulation::{AgentId, SimulationError};

use crate::traffic::placement;
use crate::{Agent, Refused, Traffic};

/// The game moves this entity, and the traffic perceives and respects it.
///
/// On an [`Agent`] it takes the vehicle over, as when the physics reports a contact, and the name
/// and the kind are ignored. Removing it hands the vehicle back, once that points along a lane.
#[derive(Clone, Component, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct Player {
    /// The name for commands and triggers. A player of that name in a restored snapshot is this one.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// Its speed in m/s toward -z, which the game keeps up to date.
    pub speed: f64,
    /// The indicator that is on.
    pub indicator: Option<Side>,
}

impl Player {
    /// A standing player.
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self { name: name.into(), kind, speed: 0.0, indicator: None }
    }
}

pub(crate) fn release(
    mut traffic: ResMut<Traffic>,
    steered: Query<(), With<Player>>,
    mut refused: MessageWriter<Refused>,
) {
    let Traffic { host, agents, players, .. } = &mut *traffic;
    players.retain(|&entity, &mut id| {
        if steered.contains(entity) {
            return true;
        }
        let simulation = host.simulation_mut();
        match if agents.contains_key(&id) { simulation.hand_back(id) } else { simulation.remove(id) } {
            Ok(()) | Err(SimulationError::UnknownAgent(_)) => false,
            Err(error) => {
                refused.write(Refused { entity, error });
                true
            }
        }
    });
}

pub(crate) fn steer(
    mut traffic: ResMut<Traffic>,
    steered: Query<(Entity, &Player, Option<&Agent>)>,
    transforms: TransformHelper,
    mut refused: MessageWriter<Refused>,
) {
    let Traffic { host, players, .. } = &mut *traffic;
    for (entity, player, agent) in &steered {
        let (position, yaw) = placement(&transforms, entity);
        let known = |name: &str| host.simulation().players().find(|it| it.1 == Some(name)).map(|it| it.0);
        let id = match (players.get(&entity), agent) {
            (Some(&id), _) => Ok(id),
            (None, Some(agent)) => take_over(host, agent),
            (None, None) => known(&player.name)
                .filter(|id| !players.values().any(|other| other == id))
                .map_or_else(|| host.add_player(&player.name, player.kind, position, yaw), Ok),
        };
        let moved = id.and_then(|id| {
            players.insert(entity, id);
            host.move_player(id, position, yaw, player.speed)?;
            if host.simulation().indicator_of(id) != player.indicator {
                host.simulation_mut().set_indicator(id, player.indicator)?;
            }
            Ok(())
        });
        refused.write_batch(moved.err().map(|error| Refused { entity, error }));
    }
}

/// A trigger may have done so already.
fn take_over(host: &mut Host, agent: &Agent) -> Result<AgentId, SimulationError> {
    if !agent.is_player {
        host.simulation_mut().take_over(agent.id)?;
    }
    Ok(agent.id)
}
