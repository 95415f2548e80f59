//! Choosing each agent's level, by distances and counts.

use ca2rve::road_network::Point3;

use crate::{Census, Event, Level, Simulation};

/// Seconds between two reviews.
const INTERVAL: f64 = 0.5;
/// A cognitive agent counts as this many metres nearer than it is, so that it does not flicker.
const HYSTERESIS: f64 = 15.0;

impl Simulation {
    /// How many agents are at each level.
    pub fn census(&self) -> Census {
        let cognitive = self.members().iter().filter(|member| member.level == Level::Cognitive).count();
        Census {
            cognitive,
            simplified: self.members().len() - cognitive,
            mesoscopic: self.state.levels.queued(),
        }
    }

    /// Chooses the levels if that is due, and gives bodies to those on hosted roads.
    pub(crate) fn review_levels(&mut self) {
        let now = self.clock().now();
        if now + 1e-6 < self.state.levels.next_review {
            return self.sweep_queues();
        }
        let levels = &mut self.state.levels;
        let is_idle = levels.watches.is_empty() && levels.pins.is_empty() && levels.queues.is_none();
        // Whatever makes a review necessary again also makes it due.
        levels.next_review = if is_idle { f64::MAX } else { now + INTERVAL };
        self.move_observers();
        let observers: Vec<_> = self.observers().collect();
        self.host_roads(&observers);
        self.share_out_cognition(&observers);
        self.sweep_queues();
    }

    fn share_out_cognition(&mut self, observers: &[Point3<f64>]) {
        let (detail, pins) = (self.shared.settings.detail, &self.state.levels.pins);
        let mut levels = vec![self.shared.settings.embodied_level(); self.members().len()];
        let mut near = Vec::new();
        for (index, member) in self.members().iter().enumerate() {
            let distances = observers.iter().map(|point| (member.body().centre() - point).xy().norm());
            let favour = if member.level == Level::Cognitive { HYSTERESIS } else { 0.0 };
            let distance = distances.fold(f64::INFINITY, f64::min) - favour;
            match pins.get(&member.id) {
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
        for (member, to) in self.state.members.iter_mut().zip(levels).filter(|(it, to)| it.level != *to) {
            let from = std::mem::replace(&mut member.level, to);
            self.state.statistics.transfers += 1;
            self.events.push(Event::Transferred { agent: member.id, from, to });
        }
    }
}
