//! Finding what is near a point.

use std::ops::Range;

use nalgebra::Point2;

use crate::CrowdError;
use crate::error::check;
use crate::geometry::{Point, dot};

/// Finds the points near a place. Its memory depends on their number, not on how far they are spread,
/// and it allocates only when that number grows.
///
/// ```
/// use ca2rve_crowd::NeighbourGrid;
///
/// let mut grid = NeighbourGrid::new(4.0)?;
/// grid.rebuild([[5e6, 0.0], [5e6, 9_000.0], [5e6, 1.0]]);
/// assert_eq!(grid.near([5e6, 0.5], 4.0).collect::<Vec<_>>(), [0, 2]);
/// # Ok::<(), ca2rve_crowd::CrowdError>(())
/// ```
#[derive(Clone, Debug)]
pub struct NeighbourGrid {
    cells_per_metre: f64,
    /// Where each bucket begins in `sorted`. Cells share a power of two of buckets.
    starts: Vec<usize>,
    sorted: Vec<Entry>,
    unsorted: Vec<Entry>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    point: Point,
    row: i64,
    index: usize,
}

impl Entry {
    fn is_within(&self, centre: Point, range: f64) -> bool {
        let offset = self.point - centre;
        dot(offset, offset) <= range * range.abs()
    }
}

impl Default for NeighbourGrid {
    /// Cells of 3 m, which suit the default [`Avoidance`](crate::Avoidance).
    fn default() -> Self {
        Self { cells_per_metre: 1.0 / 3.0, starts: vec![0; 2], sorted: Vec::new(), unsorted: Vec::new() }
    }
}

impl NeighbourGrid {
    /// An empty grid. It is quickest when `cell` is about the range that you ask for.
    ///
    /// # Errors
    /// Unless `cell` is from 0.01 m to 1,000 km.
    pub fn new(cell: f64) -> Result<Self, CrowdError> {
        check("the size of a cell", cell, 0.01..=1e6)?;
        Ok(Self { cells_per_metre: 1.0 / cell, ..Self::default() })
    }

    /// Replaces the points, which are numbered from 0. One that is not finite is near nothing.
    pub fn rebuild(&mut self, points: impl IntoIterator<Item = impl Into<Point2<f64>>>) {
        self.unsorted.clear();
        for (index, point) in points.into_iter().map(Into::into).enumerate() {
            if point.x.is_finite() && point.y.is_finite() {
                self.unsorted.push(Entry { point, row: self.cell(point.y), index });
            }
        }
        self.starts.clear();
        self.starts.resize((2 * self.unsorted.len()).next_power_of_two() + 1, 0);
        for entry in &self.unsorted {
            let bucket = self.bucket(self.cell(entry.point.x), entry.row);
            self.starts[bucket] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.sorted.clone_from(&self.unsorted);
        for entry in self.unsorted.iter().rev() {
            let bucket = self.bucket(self.cell(entry.point.x), entry.row);
            self.starts[bucket] -= 1;
            self.sorted[self.starts[bucket]] = *entry;
        }
    }

    /// The numbers of the points within `range` of `centre`, each once. The same points give the same
    /// order.
    pub fn near(&self, centre: impl Into<Point2<f64>>, range: f64) -> impl Iterator<Item = usize> + Clone {
        let centre: Point = centre.into();
        let (columns, rows) = self.cells_near(centre, range);
        rows.flat_map(move |row| {
            let entries = self.runs(columns, row).into_iter().flatten();
            entries.filter(move |entry| {
                entry.is_within(centre, range) && (columns.is_none() || entry.row == row)
            })
        })
        .map(|entry| entry.index)
    }

    /// As `near`, with few branches to mispredict. The buffer must be longer than the number of points.
    pub(crate) fn list_near<'a>(&self, centre: Point, range: f64, buffer: &'a mut [usize]) -> &'a [usize] {
        let (columns, rows) = self.cells_near(centre, range);
        let mut count = 0;
        for row in rows {
            for run in self.runs(columns, row) {
                for entry in run {
                    buffer[count] = entry.index;
                    count += usize::from(
                        entry.is_within(centre, range) & (columns.is_none() | (entry.row == row)),
                    );
                }
            }
        }
        &buffer[..count]
    }

    /// The first and last column, and the rows. With more cells than buckets, it is one row of everything.
    #[inline]
    fn cells_near(&self, centre: Point, range: f64) -> (Option<[i64; 2]>, Range<i64>) {
        let (west, east) = (self.cell(centre.x - range), self.cell(centre.x + range));
        let (south, north) = (self.cell(centre.y - range), self.cell(centre.y + range));
        let few = east.abs_diff(west).max(north.abs_diff(south)) < self.starts.len() as u64 - 1;
        if few { (Some([west, east]), south..north + 1) } else { (None, 0..1) }
    }

    /// The cells of a row lie in consecutive buckets, which may wrap round the end and hold other rows too.
    #[inline]
    fn runs(&self, columns: Option<[i64; 2]>, row: i64) -> [&[Entry]; 2] {
        let Some([west, east]) = columns else { return [&self.sorted, &[]] };
        let (first, last) = (self.bucket(west, row), self.bucket(east, row));
        let (begin, end) = (self.starts[first], self.starts[last + 1]);
        if first <= last {
            [&self.sorted[begin..end], &[]]
        } else {
            [&self.sorted[begin..], &self.sorted[..end]]
        }
    }

    fn cell(&self, coordinate: f64) -> i64 {
        // The shift makes the cast round down, without a call to `floor`.
        const SHIFT: f64 = (1u64 << 40) as f64;
        (coordinate * self.cells_per_metre + SHIFT).clamp(0.0, 2.0 * SHIFT) as i64
    }

    fn bucket(&self, column: i64, row: i64) -> usize {
        let scattered = (row as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
        scattered.wrapping_add(column as u64) as usize & (self.starts.len() - 2)
    }
}
