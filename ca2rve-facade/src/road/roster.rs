//! For each segment, the vehicles that are on it or on their way to it, in order.

use crate::road_network::SegmentId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Presence {
    /// The segment is on the vehicle's course.
    Course,
    /// The vehicle is changing out of this lane.
    Leaving,
    /// The vehicle is beside this lane, and signals that it wants to come in.
    Signalling,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    /// The guide point on the segment's scale: negative before it, and past its length after it.
    pub s: f64,
    pub who: u32,
    pub presence: Presence,
}

/// Its cost follows the number of entries, not the size of the map.
#[derive(Clone, Debug)]
pub(crate) struct Roster {
    /// The start and the count in `sorted`, by segment.
    ranges: Vec<(u32, u32)>,
    used: Vec<SegmentId>,

    sorted: Vec<Entry>,
}

impl Roster {
    pub fn new(segments: usize) -> Self {
        Self { ranges: vec![(0, 0); segments], used: Vec::new(), sorted: Vec::new() }
    }

    pub fn rebuild<'a>(&mut self, lists: impl DoubleEndedIterator<Item = &'a [(SegmentId, Entry)]> + Clone) {
        for segment in self.used.drain(..) {
            self.ranges[segment.index()] = (0, 0);
        }
        lists.clone().flatten().for_each(|(segment, _)| {
            let Some((_, count)) = self.ranges.get_mut(segment.index()) else { return };
            if *count == 0 {
                self.used.push(*segment);
            }
            *count += 1;
        });
        let mut end = 0;
        for segment in &self.used {
            let (start, count) = &mut self.ranges[segment.index()];
            end += *count;
            *start = end;
        }
        self.sorted.resize(end as usize, Entry { s: 0.0, who: 0, presence: Presence::Course });
        // Backward, since each range is filled from its end, and vehicles mostly come in order.
        lists.flatten().rev().for_each(|&(segment, entry)| {
            let Some((start, _)) = self.ranges.get_mut(segment.index()) else { return };
            *start -= 1;
            self.sorted[*start as usize] = entry;
        });
        for segment in &self.used {
            let (start, count) = self.ranges[segment.index()];
            let entries = &mut self.sorted[start as usize..][..count as usize];
            entries.sort_unstable_by(|a, b| a.s.total_cmp(&b.s).then(a.who.cmp(&b.who)));
        }
    }

    #[inline]
    pub fn is_used(&self, segment: SegmentId) -> bool {
        self.ranges.get(segment.index()).is_some_and(|&(_, count)| count > 0)
    }

    /// The entries of a segment, rearmost first.
    #[inline]
    pub fn on(&self, segment: SegmentId) -> &[Entry] {
        let (start, count) = self.ranges.get(segment.index()).copied().unwrap_or_default();
        &self.sorted[start as usize..][..count as usize]
    }

    /// The entries beyond `s`, and those up to it.
    #[inline]
    pub fn split(&self, segment: SegmentId, s: f64) -> (&[Entry], &[Entry]) {
        let entries = self.on(segment);
        // Counting has no branch to mispredict.
        let passed = if entries.len() <= 8 {
            entries.iter().filter(|entry| entry.s <= s).count()
        } else {
            entries.partition_point(|entry| entry.s <= s)
        };
        let (behind, ahead) = entries.split_at(passed);
        (ahead, behind)
    }
}
