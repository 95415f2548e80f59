//! Those around whom the levels are chosen.

use ca2rve::road_network::Point3;
use rand::RngExt;
use serde::{Deserialize, Serialize};

use super::detail::within;
use crate::simulation::Purpose;
use crate::{AgentId, Level, Simulation, SimulationError};

/// Where somebody looks on from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Observer {
    /// A point.
    At(Point3<f64>),
    /// A vehicle or a player. Once that has left, the observer stays where it last was.
    Following(AgentId),
    /// A vehicle drawn by the seed, and whenever that has left, the nearest other.
    FollowingAny,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Watch {
    observer: Observer,
    followed: Option<AgentId>,
    /// Where it was at the last review.
    pub position: Option<Point3<f64>>,
}

impl Simulation {
    /// Replaces the observers. A host whose camera moves or jumps calls it before each step.
    ///
    /// # Errors
    /// If everybody is cognitive anyway, a point is not within 10⁸ m of the origin, or there is no
    /// such agent to follow.
    pub fn set_observers(&mut self, observers: &[Observer]) -> Result<(), SimulationError> {
        if self.shared.settings.level == Level::Cognitive && !observers.is_empty() {
            return Err(SimulationError::Setting("an observer has no effect where all are cognitive".into()));
        }
        let old = &self.state.levels.watches;
        let mut is_urgent = old.len() != observers.len();
        let mut watches = Vec::with_capacity(observers.len());
        for (index, &observer) in observers.iter().enumerate() {
            let before = old.get(index).copied();
            let (position, same) =
                (before.and_then(|it| it.position), before.filter(|it| it.observer == observer));
            match observer {
                Observer::At(point) => {
                    point.iter().try_for_each(|&it| within("an observer's coordinate", it, -1e8, 1e8))?;
                    let slack = self.shared.settings.detail.margin / 4.0;
                    is_urgent |= position.is_none_or(|reviewed| (point - reviewed).norm() > slack);
                }
                Observer::Following(id) if same.is_none() && self.whereabouts(id).is_none() => {
                    return Err(SimulationError::UnknownAgent(id));
                }
                _ => is_urgent |= same.is_none(),
            }
            watches.push(same.unwrap_or(Watch { observer, followed: None, position }));
        }
        self.state.levels.watches = watches;
        if is_urgent {
            self.state.levels.next_review = 0.0;
        }
        Ok(())
    }

    /// Where the observers were when the levels were last chosen, which is at most 0.5 s ago.
    pub fn observers(&self) -> impl Iterator<Item = Point3<f64>> + '_ {
        self.state.levels.watches.iter().filter_map(|watch| watch.position)
    }

    /// The vehicles that observers follow.
    pub fn followed(&self) -> impl Iterator<Item = AgentId> + '_ {
        self.state.levels.watches.iter().filter_map(|watch| watch.followed)
    }

    /// Whether there are observers, though they may have nobody to follow yet.
    pub fn is_observed(&self) -> bool {
        !self.state.levels.watches.is_empty()
    }

    pub(super) fn move_observers(&mut self) {
        for index in 0..self.state.levels.watches.len() {
            let mut watch = self.state.levels.watches[index];
            let is_there = |id: &AgentId| self.whereabouts(*id).is_some();
            watch.followed = match watch.observer {
                Observer::At(point) => {
                    watch.position = Some(point);
                    None
                }
                Observer::Following(id) => Some(id).filter(is_there),
                Observer::FollowingAny => {
                    watch.followed.filter(is_there).or_else(|| self.one_to_follow(watch.position, index))
                }
            };
            watch.position = watch.followed.and_then(|id| self.whereabouts(id)).or(watch.position);
            self.state.levels.watches[index] = watch;
        }
    }

    fn one_to_follow(&self, near: Option<Point3<f64>>, observer: usize) -> Option<AgentId> {
        let nearest = near.and_then(|point| {
            let distances = self.members().iter().map(|it| ((it.body().centre() - point).norm(), it.id));
            distances.min_by(|a, b| a.0.total_cmp(&b.0))
        });
        nearest.map(|(_, id)| id).or_else(|| {
            let count = (self.index.len() + self.handles.len()).max(1) as u64;
            let drawn = self.shared.rng(observer as u64, Purpose::Following).random_range(0..count);
            self.index.keys().chain(self.handles.keys()).nth(drawn as usize).copied()
        })
    }

    pub(super) fn whereabouts(&self, id: AgentId) -> Option<Point3<f64>> {
        let embodied = self.member(id).map(|member| member.body().centre());
        let player = || self.state.control.players.iter().find(|it| it.id == id).map(|it| it.body.centre());
        embodied.or_else(player).or_else(|| {
            let (lane, s) = self.queued_vehicle(id)?.place(self.map())?;
            Some(self.map()[lane].line().at(s).0)
        })
    }
}
