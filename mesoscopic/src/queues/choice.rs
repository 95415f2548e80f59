//! Choosing a turn.

use rand::{Rng, RngExt};

use super::Queues;
use crate::ids::NONE;
use crate::{Classes, EdgeId, Next, Turn};

impl Queues {
    pub fn turn_between(&self, from: EdgeId, to: EdgeId) -> Option<u32> {
        let mut turns = self.links[from.index()].turns();
        turns.find(|&turn| self.graph.turns[turn].to == to).map(|turn| turn as u32)
    }

    /// The turn at the end of `edge`, or none to leave the graph.
    pub fn choose<R: Rng + ?Sized>(&mut self, edge: EdgeId, next: Next, class: Classes, rng: &mut R) -> u32 {
        match next {
            Next::Leave => return NONE,
            Next::Edge(to) => match self.turn_between(edge, to) {
                Some(turn) => return turn,
                None => self.statistics.misrouted = self.statistics.misrouted.wrapping_add(1),
            },
            Next::ByProbability => {}
        }
        self.draw(edge, class, rng.random())
    }

    fn draw(&self, edge: EdgeId, class: Classes, share: f64) -> u32 {
        let link = &self.links[edge.index()];
        let turns = &self.graph.turns[link.turns()];
        let avoidance = self.settings.jam_avoidance;
        let steered = |turn: &Turn| {
            let next = &self.links[turn.to.index()];
            turn.probability() * (1.0 - avoidance * f64::from(next.count) / f64::from(next.storage))
        };
        (avoidance > 0.0)
            .then(|| weighted(turns, class, share, steered))
            .flatten()
            .or_else(|| weighted(turns, class, share, Turn::probability))
            .or_else(|| weighted(turns, class, share, |_| 1.0))
            .map_or(NONE, |index| link.first_turn + index)
    }
}

/// The turn at `share` of the total weight, unless that total is 0.
fn weighted(turns: &[Turn], class: Classes, share: f64, weight: impl Fn(&Turn) -> f64) -> Option<u32> {
    let weights = turns.iter().map(|turn| if turn.classes().admits(class) { weight(turn) } else { 0.0 });
    let mark = share * weights.clone().sum::<f64>();
    // Counting, where a search would stop early, spares a branch that cannot be predicted.
    let (_, passed) = weights
        .fold((0.0, 0), |(sum, passed), weight| (sum + weight, passed + u32::from(sum + weight <= mark)));
    ((passed as usize) < turns.len()).then_some(passed)
}
