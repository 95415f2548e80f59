//! Lanes that both directions share, and the block signals that keep oncoming traffic off them.

use ca2rve_road_network::{Network, SegmentId};

use crate::Scene;
use crate::occupancy::{Entry, Presence};

/// The single tracks of a map.
#[derive(Clone, Debug, Default)]
pub(crate) struct SingleTracks {
    /// Each lane of one, in order, with the lane of the other direction.
    twins: Vec<(SegmentId, SegmentId)>,
    /// Each connector that leads onto one under a light, in order, with the lanes on which it would meet somebody.
    blocks: Vec<(SegmentId, Vec<SegmentId>)>,
}

impl SingleTracks {
    pub fn new(map: &Network) -> Self {
        let twins = map.segments().filter_map(|(lane, _)| Some((lane, map.oncoming_twin(lane)?))).collect();
        let mut tracks = Self { twins, blocks: Vec::new() };
        for (connector, segment) in map.segments().filter(|(_, it)| it.light().is_some()) {
            if segment.predecessors().iter().all(|&lane| tracks.twin(lane).is_none()) {
                let oncoming = tracks.oncoming_beyond(map, connector);
                tracks.blocks.extend((!oncoming.is_empty()).then_some((connector, oncoming)));
            }
        }
        tracks
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.twins.is_empty()
    }

    pub fn twin(&self, lane: SegmentId) -> Option<SegmentId> {
        self.twins.binary_search_by_key(&lane, |it| it.0).ok().map(|place| self.twins[place].1)
    }

    /// The twins of the lanes that follow `connector`, up to where the directions part.
    fn oncoming_beyond(&self, map: &Network, connector: SegmentId) -> Vec<SegmentId> {
        let (mut reached, mut next) = (vec![connector], 0);
        while let Some(&segment) = reached.get(next) {
            for &after in map[segment].successors() {
                let is_shared = map[after].road().is_none() || self.twin(after).is_some();
                // A turnaround leads to the other direction.
                let turns_round = self.twin(after).is_some_and(|twin| reached.contains(&twin));
                if is_shared && !turns_round && !reached.contains(&after) {
                    reached.push(after);
                }
            }
            next += 1;
        }
        reached.into_iter().filter_map(|lane| self.twin(lane)).collect()
    }

    /// The connectors, in order, whose light stays red since somebody is coming the other way.
    pub fn barred<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = SegmentId> {
        let is_taken =
            |lanes: &[SegmentId]| lanes.iter().any(|&lane| scene.coming_along(lane).next().is_some());
        self.blocks.iter().filter(move |(_, oncoming)| is_taken(oncoming)).map(|&(connector, _)| connector)
    }
}

impl Scene {
    /// Those who have a part on `lane`, or are on a connector that leads to it.
    pub(crate) fn coming_along(&self, lane: SegmentId) -> impl Iterator<Item = &Entry> {
        let connectors = self.map[lane].predecessors().iter().filter(|&&it| self.map[it].road().is_none());
        connectors.copied().chain([lane]).flat_map(move |segment| {
            let length = self.map[segment].length();
            self.occupancy.on(segment).iter().filter(move |entry| {
                entry.presence == Presence::Course
                    && (0.0..length + f64::from(self.who(entry).length)).contains(&entry.s)
            })
        })
    }
}
