//! Finds the boxes that overlap.

use crate::collision::Footprint;

/// The map is swept from west to east in rows of so many metres.
const ROW: f64 = 64.0;

#[derive(Clone, Copy)]
struct Entry {
    row: i32,
    index: u32,
    least: [f32; 2],
    most: [f32; 2],
}

#[derive(Default)]
pub(super) struct BroadPhase {
    entries: Vec<Entry>,
}

fn row_of(y: f32) -> i32 {
    // The shift makes every coordinate positive, so that the cast rounds down.
    ((f64::from(y) + 1e9) / ROW) as i32
}

impl BroadPhase {
    /// Adds the box round `prints`, which are of one body, relative to `origin`.
    #[inline]
    pub fn add<'a>(&mut self, index: usize, origin: &Footprint, prints: impl Iterator<Item = &'a Footprint>) {
        let (mut least, mut most, mut radius) = ([f32::MAX; 2], [f32::MIN; 2], None);
        for print in prints {
            let (offset, radius) =
                (print.centre - origin.centre, *radius.get_or_insert_with(|| print.radius()));
            for axis in 0..2 {
                least[axis] = least[axis].min((offset[axis] - radius) as f32);
                most[axis] = most[axis].max((offset[axis] + radius) as f32);
            }
        }
        // A player whom the host has moved far away has not been everywhere in between.
        let rows = (row_of(least[1])..=row_of(most[1])).take(64);
        self.entries.extend(rows.map(|row| Entry { row, index: index as u32, least, most }));
    }

    /// Visits each pair that overlaps once, and forgets all boxes.
    #[inline]
    pub fn take_pairs(&mut self, mut visit: impl FnMut(usize, usize)) {
        self.entries.sort_unstable_by_key(|it| (i64::from(it.row) << 32) + it.least[0].floor() as i64);
        for (done, a) in self.entries.iter().enumerate() {
            let near = self.entries[done + 1..]
                .iter()
                .take_while(|b| b.row == a.row && b.least[0] <= a.most[0] + 1.0);
            for b in near.filter(|b| a.least[1] <= b.most[1] && b.least[1] <= a.most[1]) {
                if row_of(a.least[1].max(b.least[1])) == a.row {
                    visit(a.index.min(b.index) as usize, a.index.max(b.index) as usize);
                }
            }
        }
        self.entries.clear();
    }
}
