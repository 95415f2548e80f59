//! Finds the boxes that overlap.

use ca2rve::road_network::Point3;

use super::Mover;

/// A path bends away from the straight by at most this, in m/s².
const VEERING: f64 = 5.0;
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
    /// Adds a box, relative to `origin`, round where `mover` can have been so many seconds before and can be so many after.
    #[inline]
    pub fn add(&mut self, index: usize, mover: &Mover<'_>, origin: Point3<f64>, [before, after]: [f64; 2]) {
        let (centre, velocity) = ((mover.print.centre - origin).xy(), mover.velocity);
        let (past, future, radius) =
            (centre - velocity * before, centre + velocity * after, mover.print.radius());
        let aside = radius + (VEERING * after * after / 2.0).min(velocity.norm() * after / 2.0);
        let least = [0, 1]
            .map(|axis| (past[axis] - radius).min(future[axis] - aside).min(centre[axis] - aside) as f32);
        let most = [0, 1]
            .map(|axis| (past[axis] + radius).max(future[axis] + aside).max(centre[axis] + aside) as f32);
        // No road user is fast enough for more.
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
