//! Where detail is wanted: near observers, in their view, and for pinned agents.

use std::collections::{BTreeMap, BTreeSet};

use ca2rve::road_network::{Network, Point3, RoadId};
use serde::{Deserialize, Serialize};

use super::hosting::{ENTRY_WITHIN, add_margin};
use super::observer::Observers;
use super::road_index::driven_lanes;
use super::{Queues, whereabouts};
use crate::setup::{Settings, Setup};
use crate::world::World;
use crate::{AgentId, Detail, Event, Level, Observer, SimulationError, Visibility};

/// Seconds between two reviews.
const INTERVAL: f64 = 0.5;
/// A cognitive agent counts as this many metres nearer than it is, so that it does not flicker.
const HYSTERESIS: f64 = 15.0;

/// Whatever changes it so that the levels must change also makes a review due.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Focus {
    observers: Observers,
    pins: BTreeMap<AgentId, Level>,
    visibility: Option<Visibility>,
    next_review: f64,
}

impl Focus {
    pub fn observers(&self) -> &Observers {
        &self.observers
    }

    pub fn set_observers(
        &mut self,
        observers: &[Observer],
        world: &World,
        queues: &Queues,
    ) -> Result<(), SimulationError> {
        if self.observers.replace(observers, world, queues)? {
            self.next_review = 0.0;
        }
        Ok(())
    }

    pub fn pin_of(&self, id: AgentId) -> Option<Level> {
        self.pins.get(&id).copied()
    }

    pub fn pin(
        &mut self,
        id: AgentId,
        level: Option<Level>,
        settings: &Settings,
        queues: &Queues,
    ) -> Result<(), SimulationError> {
        let others = self.pins.iter().filter(|&(&other, &level)| other != id && level == Level::Cognitive);
        let is_spent = settings.level != Level::Cognitive && others.count() >= settings.detail.budget;
        let refuse = |cause: &str| Err(SimulationError::Setting(format!("cannot pin agent {id}: {cause}")));
        match level {
            Some(Level::Mesoscopic) if !queues.are_open() => return refuse("there are no queues"),
            Some(Level::Cognitive) if is_spent => return refuse("the budget of cognitive agents is used up"),
            Some(level) => self.pins.insert(id, level),
            None => self.pins.remove(&id),
        };
        self.next_review = 0.0;
        Ok(())
    }

    pub fn review_soon(&mut self) {
        self.next_review = 0.0;
    }

    /// Frees the pin of one who has left.
    pub fn forget(&mut self, id: AgentId) {
        self.pins.remove(&id);
    }

    pub fn set_visibility(
        &mut self,
        visibility: Option<Visibility>,
        map: &Network,
        queues: &Queues,
    ) -> Result<(), SimulationError> {
        if let Some(visibility) = &visibility {
            if !queues.are_open() {
                return Err(SimulationError::Visibility("they have no effect where nobody is queued".into()));
            }
            visibility.check(map)?;
        }
        (self.visibility, self.next_review) = (visibility, 0.0);
        Ok(())
    }

    /// Returns whether a review is due. If so it moves the observers, and sets the time of the next.
    pub(super) fn begin_review(&mut self, world: &World, queues: &Queues) -> bool {
        if world.now() + 1e-6 < self.next_review {
            return false;
        }
        let is_idle = self.observers.is_empty() && self.pins.is_empty() && !queues.are_open();
        self.next_review = if is_idle { f64::MAX } else { world.now() + INTERVAL };
        self.observers.update(world, queues);
        true
    }

    /// The distance within which an observer sees everything.
    fn radius(&self, detail: Detail) -> f64 {
        if self.visibility.is_some() { detail.near } else { detail.visible }
    }

    /// Whether an observer sees the place at which vehicles appear on `road`.
    pub(super) fn is_start_in_view(&self, road: RoadId, setup: &Setup) -> bool {
        let range = ENTRY_WITHIN + self.radius(setup.settings.detail);
        self.observers.positions().any(|eye| {
            driven_lanes(&setup.map, road).any(|lane| (lane.line().start().0 - eye).xy().norm() < range)
                || self.visibility.iter().any(|sets| sets.roads_from(eye).contains(&road))
        })
    }

    /// Where the players are, and the agents who keep their bodies.
    fn anchors(&self, world: &World, queues: &Queues) -> impl Iterator<Item = Point3<f64>> {
        let pinned = self.pins.iter().filter(|&(_, &level)| level != Level::Mesoscopic);
        let ordered = world
            .vehicles
            .all()
            .iter()
            .filter(|member| member.agent.mind().has_orders() || member.is_hosted());
        let players = world.players.iter().map(|player| player.id());
        let anchors = pinned.map(|(&id, _)| id).chain(ordered.map(|member| member.id)).chain(players);
        anchors.filter_map(|id| whereabouts(id, world, queues))
    }

    /// The circles in which people on foot have bodies. They end halfway through the margin, where all vehicles have theirs.
    pub(super) fn circles(&self, world: &World, queues: &Queues) -> Vec<(Point3<f64>, f64)> {
        let Detail { visible, margin, .. } = world.setup.settings.detail;
        let in_view = self.observers.positions().map(|point| (point, visible + margin / 2.0));
        in_view.chain(self.anchors(world, queues).map(|point| (point, margin / 2.0))).collect()
    }

    /// The roads in view, and those around players and drivers who keep their bodies, with a margin.
    pub(super) fn roads(&self, world: &World, queues: &Queues) -> BTreeSet<RoadId> {
        let (map, detail) = (world.map(), world.setup.settings.detail);
        let near = |point, radius| world.setup.road_index.roads_near(map, point, radius + detail.margin);
        let mut roads: BTreeSet<_> =
            self.observers.positions().flat_map(|point| near(point, self.radius(detail))).collect();
        roads.extend(self.anchors(world, queues).flat_map(|point| near(point, 0.0)));
        if let Some(visibility) = &self.visibility {
            let in_view =
                self.observers.positions().flat_map(|point| visibility.roads_around(point)).collect();
            add_margin(map, &mut roads, &in_view, detail.margin);
        }
        roads
    }

    /// Makes the pinned and then the nearest cognitive, as far as the budget goes.
    pub(super) fn share_out_cognition(&self, world: &mut World) {
        let (detail, pins) = (world.setup.settings.detail, &self.pins);
        let mut levels = vec![world.setup.settings.embodied_level(); world.vehicles.all().len()];
        let mut near = Vec::new();
        for (index, member) in world.vehicles.all().iter().enumerate() {
            let distances =
                self.observers.positions().map(|point| (member.body().centre() - point).xy().norm());
            let favour = if member.level == Level::Cognitive { HYSTERESIS } else { 0.0 };
            let distance = distances.fold(f64::INFINITY, f64::min) - favour;
            match pins.get(&member.id) {
                _ if member.is_hosted() => levels[index] = Level::Cognitive,
                Some(Level::Cognitive) => levels[index] = Level::Cognitive,
                Some(_) => levels[index] = Level::Simplified,
                None if distance <= detail.near => near.push((distance, member.id, index)),
                None => {}
            }
        }
        near.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let pinned = pins.values().filter(|&&level| level == Level::Cognitive).count();
        for &(.., index) in near.iter().take(detail.budget.saturating_sub(pinned)) {
            levels[index] = Level::Cognitive;
        }
        for (member, to) in world.vehicles.all_mut().iter_mut().zip(levels).filter(|(it, to)| it.level != *to)
        {
            let from = std::mem::replace(&mut member.level, to);
            member.agent.wake();
            world.journal.record(Event::Transferred { agent: member.id, from, to });
        }
    }
}
