//! For each segment, the vehicles that are on it or on their way to it, in order.

use ca2rve_road_network::SegmentId;
use prefetch_index::prefetch_index;
use smallvec::SmallVec;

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
    /// The vehicle's odometer reading at the segment's start.
    origin: f64,
    pub who: u32,
    pub presence: Presence,
    /// The place is the first of its segment's.
    is_first: bool,
}

impl Entry {
    /// Its `s` is NaN, which is in order with anything.
    const VACANT: Self = Self::new(0, f64::NAN, Presence::Course);

    #[inline]
    pub const fn new(who: u32, origin: f64, presence: Presence) -> Self {
        // Adding 0 turns -0 into 0, since origins are compared by their bits.
        Self { s: f64::NAN, origin: origin + 0.0, who, presence, is_first: false }
    }
}

/// A segment's places in the pool.
#[derive(Clone, Copy, Debug, Default)]
struct Run {
    start: u32,
    count: u32,
    room: u32,
}

/// It is kept from step to step, since few vehicles join or leave a segment in each. Its cost follows
/// the number of entries, not the size of the map, and its order does not depend on its past.
#[derive(Clone, Debug)]
pub(crate) struct LaneOccupancy {
    runs: Vec<Run>,
    /// The segments that have room in the pool.
    used: Vec<SegmentId>,
    pool: Vec<Entry>,
    /// The length of the pool when it was last rebuilt.
    compact: usize,
}

impl LaneOccupancy {
    pub fn new(segments: usize) -> Self {
        Self { runs: vec![Run::default(); segments], used: Vec::new(), pool: Vec::new(), compact: 0 }
    }

    /// Whether so many places have been left behind that rebuilding pays.
    pub fn is_sparse(&self) -> bool {
        self.pool.len() > self.compact + self.compact / 2 + 32
    }

    /// Begins anew with the entries that `list` gives to its argument, the same each time.
    pub fn rebuild(&mut self, list: impl Fn(&mut dyn FnMut(SegmentId, Entry))) {
        for segment in self.used.drain(..) {
            self.runs[segment.index()] = Run::default();
        }
        list(&mut |segment, _| {
            let Some(run) = self.runs.get_mut(segment.index()) else { return };
            if run.room == 0 {
                self.used.push(segment);
                run.room = 1;
            }
            run.room += 1;
        });
        self.pool.clear();
        for index in 0..self.used.len() {
            let segment = self.used[index].index();
            self.runs[segment].start = self.make_room(self.runs[segment].room);
        }
        self.compact = self.pool.len();
        list(&mut |segment, entry| self.insert(segment, entry));
    }

    fn make_room(&mut self, room: u32) -> u32 {
        let start = self.pool.len();
        self.pool.resize(start + room as usize, Entry::VACANT);
        self.pool[start].is_first = true;
        start as u32
    }

    fn put(&mut self, place: u32, entry: Entry) {
        let place = &mut self.pool[place as usize];
        *place = Entry { is_first: place.is_first, ..entry };
    }

    /// Adds an entry, which is out of order until the next [`update`](Stretch::update).
    pub fn insert(&mut self, segment: SegmentId, entry: Entry) {
        let Some(mut run) = self.runs.get(segment.index()).copied() else { return };
        if run.count == run.room {
            self.used.extend((run.room == 0).then_some(segment));
            let room = (2 * run.room).max(2);
            let start = self.make_room(room);
            for place in 0..run.count {
                self.put(start + place, self.pool[(run.start + place) as usize]);
                self.put(run.start + place, Entry::VACANT);
            }
            run = Run { start, room, ..run };
        }
        self.put(run.start + run.count, entry);
        self.runs[segment.index()] = Run { count: run.count + 1, ..run };
    }

    /// Takes out one entry of `who` that is like this one.
    pub fn remove(&mut self, segment: SegmentId, entry: Entry) {
        let is_it = |it: &Entry| {
            (it.who, it.presence, it.origin.to_bits()) == (entry.who, entry.presence, entry.origin.to_bits())
        };
        let Some(found) = self.on(segment).iter().position(is_it) else { return };
        let run = &mut self.runs[segment.index()];
        run.count -= 1;
        let (from, last) = (run.start + found as u32, run.start + run.count);
        (from..last).for_each(|place| self.put(place, self.pool[place as usize + 1]));
        self.put(last, Entry::VACANT);
    }

    /// All entries, in at most `count` stretches that each have to be [updated](Stretch::update).
    pub fn stretches<'a>(&'a mut self, odometers: &'a [f64], count: usize) -> SmallVec<[Stretch<'a>; 16]> {
        let (size, mut rest) = (self.pool.len().div_ceil(count.max(1)), &mut self.pool[..]);
        let mut stretches = SmallVec::new();
        while !rest.is_empty() {
            let end = (size..rest.len()).find(|&place| rest[place].is_first).unwrap_or(rest.len());
            let entries;
            (entries, rest) = rest.split_at_mut(end);
            stretches.push(Stretch { entries, odometers });
        }
        stretches
    }

    #[inline]
    pub fn is_used(&self, segment: SegmentId) -> bool {
        self.runs.get(segment.index()).is_some_and(|run| run.count > 0)
    }

    /// Asks for the memory that says where the entries of `segment` are.
    #[inline]
    pub fn fetch_run(&self, segment: SegmentId) {
        prefetch_index(&self.runs, segment.index());
    }

    /// Asks for the first of those entries.
    #[inline]
    pub fn fetch_entries(&self, segment: SegmentId) {
        let entries = self.on(segment);
        [0, 2, 5].into_iter().for_each(|place| prefetch_index(entries, place));
    }

    /// The entries of a segment, rearmost first.
    #[inline]
    pub fn on(&self, segment: SegmentId) -> &[Entry] {
        let Run { start, count, .. } = self.runs.get(segment.index()).copied().unwrap_or_default();
        &self.pool[start as usize..][..count as usize]
    }

    /// The entries beyond `s`, and those up to it.
    #[inline(always)]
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

/// The entries of some whole segments, which one thread can bring up to date.
#[derive(Debug)]
#[doc(hidden)]
pub struct Stretch<'a> {
    entries: &'a mut [Entry],
    odometers: &'a [f64],
}

impl Stretch<'_> {
    /// Moves every entry to where the vehicles' odometers put it, and restores the order.
    pub fn update(&mut self) {
        let mut behind = f64::NAN;
        for place in 0..self.entries.len() {
            let entry = &mut self.entries[place];
            entry.s = self.odometers.get(entry.who as usize).unwrap_or(&0.0) - entry.origin;
            let is_amiss = !entry.is_first & (entry.s <= behind);
            behind = if is_amiss { sink(self.entries, place) } else { entry.s };
        }
    }
}

/// Moves the entry at `top` back to its place in the order. Returns the `s` that is then at `top`.
#[inline(never)]
fn sink(entries: &mut [Entry], top: usize) -> f64 {
    let key = |it: &Entry| (it.s, it.who, it.presence as u8);
    let (entry, mut place) = (entries[top], top);
    while !entries[place].is_first && key(&entry) < key(&entries[place - 1]) {
        entries[place] = Entry { is_first: false, ..entries[place - 1] };
        place -= 1;
    }
    entries[place] = Entry { is_first: entries[place].is_first, ..entry };
    entries[top].s
}

#[cfg(test)]
mod tests {
    use ca2rve_road_network::Network;
    use rand::RngExt;

    use super::*;

    #[test]
    fn after_any_changes_it_is_the_sorted_list_of_its_entries() {
        let (map, mut rng) = (Network::grid(2, 100.0).unwrap(), ca2rve_decision::keyed_rng(1, 2, 3));
        let segments: Vec<_> = map.segments().map(|(id, _)| id).take(5).collect();
        let (mut occupancy, mut listed, mut odometers) =
            (LaneOccupancy::new(map.segments().len()), Vec::new(), [0.0; 20]);
        for step in 0..2000 {
            if rng.random_range(0..40) < listed.len() as u32 {
                let (segment, entry) = listed.swap_remove(rng.random_range(0..listed.len() as u32) as usize);
                occupancy.remove(segment, entry);
            } else {
                let entry =
                    Entry::new(rng.random_range(0..20), f64::from(rng.random_range(0..4)), Presence::Course);
                listed.push((segments[rng.random_range(0..5_u32) as usize], entry));
                occupancy.insert(listed[listed.len() - 1].0, entry);
            }
            if step % 300 == 0 {
                occupancy.rebuild(|add| listed.iter().for_each(|&(segment, entry)| add(segment, entry)));
            }
            odometers[rng.random_range(0..20_u32) as usize] = f64::from(rng.random_range(0..9));
            occupancy.stretches(&odometers, 1 + step % 4).iter_mut().for_each(Stretch::update);
            for &segment in &segments {
                let own = listed.iter().filter(|(other, _)| *other == segment);
                let mut expected: Vec<_> =
                    own.map(|(_, it)| (odometers[it.who as usize] - it.origin, it.who)).collect();
                expected.sort_by(|a, b| a.partial_cmp(b).unwrap());
                assert_eq!(
                    occupancy.on(segment).iter().map(|it| (it.s, it.who)).collect::<Vec<_>>(),
                    expected
                );
            }
        }
    }
}
