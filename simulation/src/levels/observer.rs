//! Those around whom the levels are chosen.

use ca2rve::road_network::Point3;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::detail::within;
use super::{Queues, whereabouts};
use crate::setup::Purpose;
use crate::world::World;
use crate::{AgentId, Level, SimulationError};

/// Where somebody looks on from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Observer {
    /// A point.
    At(Point3<f64>),
    /// A vehicle, a person or a player. Once that has left, the observer stays where it last was.
    Following(AgentId),
    /// A vehicle drawn by the seed, and whenever that has left, the nearest other.
    FollowingAny,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Viewpoint {
    observer: Observer,
    followed: Option<AgentId>,
    /// Where it was at the last review.
    position: Option<Point3<f64>>,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Observers {
    viewpoints: Vec<Viewpoint>,
}

impl Observers {
    pub fn is_empty(&self) -> bool {
        self.viewpoints.is_empty()
    }

    /// Where they were at the last review.
    pub fn positions(&self) -> impl Iterator<Item = Point3<f64>> + '_ {
        self.viewpoints.iter().filter_map(|viewpoint| viewpoint.position)
    }

    pub fn followed(&self) -> impl Iterator<Item = AgentId> + '_ {
        self.viewpoints.iter().filter_map(|viewpoint| viewpoint.followed)
    }

    pub fn follow(&self, id: AgentId) -> bool {
        self.followed().any(|other| other == id)
    }

    /// Returns whether they have changed so much that a review cannot wait.
    pub(super) fn replace(
        &mut self,
        observers: &[Observer],
        world: &World,
        queues: &Queues,
    ) -> Result<bool, SimulationError> {
        if world.setup.settings.level == Level::Cognitive && !observers.is_empty() {
            return Err(SimulationError::Setting("an observer has no effect where all are cognitive".into()));
        }
        let old = &self.viewpoints;
        let mut is_urgent = old.len() != observers.len();
        let mut viewpoints = Vec::with_capacity(observers.len());
        for (index, &observer) in observers.iter().enumerate() {
            let before = old.get(index).copied();
            let (position, same) =
                (before.and_then(|it| it.position), before.filter(|it| it.observer == observer));
            match observer {
                Observer::At(point) => {
                    point.iter().try_for_each(|&it| within("an observer's coordinate", it, -1e8, 1e8))?;
                    let slack = world.setup.settings.detail.margin / 4.0;
                    is_urgent |= position.is_none_or(|reviewed| (point - reviewed).norm() > slack);
                }
                Observer::Following(id) if same.is_none() && whereabouts(id, world, queues).is_none() => {
                    return Err(SimulationError::UnknownAgent(id));
                }
                _ => is_urgent |= same.is_none(),
            }
            viewpoints.push(same.unwrap_or(Viewpoint { observer, followed: None, position }));
        }
        self.viewpoints = viewpoints;
        Ok(is_urgent)
    }

    /// Moves each to where it, or the one whom it follows, is now.
    pub(super) fn update(&mut self, world: &World, queues: &Queues) {
        let is_there = |id: &AgentId| whereabouts(*id, world, queues).is_some();
        for (index, viewpoint) in self.viewpoints.iter_mut().enumerate() {
            viewpoint.followed = match viewpoint.observer {
                Observer::At(point) => {
                    viewpoint.position = Some(point);
                    None
                }
                Observer::Following(id) => Some(id).filter(is_there),
                Observer::FollowingAny => viewpoint
                    .followed
                    .filter(is_there)
                    .or_else(|| one_to_follow(viewpoint.position, index, world, queues)),
            };
            viewpoint.position =
                viewpoint.followed.and_then(|id| whereabouts(id, world, queues)).or(viewpoint.position);
        }
    }
}

fn one_to_follow(
    near: Option<Point3<f64>>,
    observer: usize,
    world: &World,
    queues: &Queues,
) -> Option<AgentId> {
    let nearest = near.and_then(|point| {
        let distances = world.vehicles.all().iter().map(|it| ((it.body().centre() - point).norm(), it.id));
        distances.min_by(|a, b| a.0.total_cmp(&b.0))
    });
    nearest.map(|(_, id)| id).or_else(|| {
        let count = (world.vehicles.ids().len() + queues.ids().len()).max(1) as u64;
        let drawn = world.setup.rng(observer as u64, Purpose::Following).random_range(0..count);
        world.vehicles.ids().chain(queues.ids()).nth(drawn as usize)
    })
}
