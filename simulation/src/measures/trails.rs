//! Where the bodies have lately been.

use std::collections::VecDeque;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::AgentId;
use crate::collision::Footprint;

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Frame {
    pub time: f64,
    prints: Vec<Footprint>,
    /// Each id with its place, in order. Few are ever sought, and most stay in their places.
    #[serde(skip)]
    index: OnceLock<Vec<(AgentId, usize)>>,
}

impl Frame {
    pub fn get(&self, id: AgentId, likely_place: usize) -> Option<&Footprint> {
        self.prints.get(likely_place).filter(|it| it.id == id).or_else(|| {
            let index = self.index.get_or_init(|| {
                let mut index = Vec::from_iter(self.prints.iter().map(|it| it.id).zip(0..));
                index.sort_unstable();
                index
            });
            index.binary_search_by_key(&id, |it| it.0).ok().map(|found| &self.prints[index[found].1])
        })
    }
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Trails {
    /// The latest comes first.
    pub frames: VecDeque<Frame>,
}

impl Trails {
    /// Adds a frame, and keeps those that cover the last so many `seconds`.
    pub fn remember(&mut self, now: impl Iterator<Item = Footprint>, time: f64, seconds: f64) {
        let mut prints = Vec::new();
        while self.frames.iter().nth_back(1).is_some_and(|it| time - it.time > seconds - 1e-6) {
            prints = self.frames.pop_back().unwrap_or_default().prints;
        }
        prints.clear();
        prints.extend(now);
        self.frames.push_front(Frame { time, prints, index: OnceLock::new() });
    }
}
