//! Finds points by their distance in space, with a tree that is split in plan view alone.
//!
//! Maps are nearly flat. A tree that also splits by height gets boxes that overlap at every level, and is many times slower.

use rstar::{AABB, PointDistance, RTree, RTreeObject};

use crate::Point3;

/// A point whose height the tree does not see.
#[derive(Clone, Copy, Debug, PartialEq)]
struct InPlan([f64; 3]);

impl rstar::Point for InPlan {
    type Scalar = f64;
    const DIMENSIONS: usize = 2;

    fn generate(mut coordinate: impl FnMut(usize) -> f64) -> Self {
        Self([coordinate(0), coordinate(1), 0.0])
    }

    fn nth(&self, axis: usize) -> f64 {
        self.0[axis]
    }

    fn nth_mut(&mut self, axis: usize) -> &mut f64 {
        &mut self.0[axis]
    }
}

#[derive(Clone, Debug)]
struct Item<T>(Point3<f64>, T);

impl<T> RTreeObject for Item<T> {
    type Envelope = AABB<InPlan>;

    fn envelope(&self) -> AABB<InPlan> {
        AABB::from_point(InPlan(self.0.into()))
    }
}

impl<T> PointDistance for Item<T> {
    fn distance_2(&self, point: &InPlan) -> f64 {
        (self.0 - Point3::from(point.0)).norm_squared()
    }
}

/// Values at points. The distance in plan view is a lower bound of the true one, so searches are exact.
#[derive(Clone, Debug)]
pub(crate) struct PlanIndex<T>(RTree<Item<T>>);

impl<T: Copy> PlanIndex<T> {
    pub fn new(items: impl IntoIterator<Item = (Point3<f64>, T)>) -> Self {
        Self(RTree::bulk_load(items.into_iter().map(|(point, value)| Item(point, value)).collect()))
    }

    pub fn insert(&mut self, point: Point3<f64>, value: T) {
        self.0.insert(Item(point, value));
    }

    /// Those within `radius`, in no order.
    pub fn within(&self, point: Point3<f64>, radius: f64) -> impl Iterator<Item = T> + '_ {
        self.0.locate_within_distance(InPlan(point.into()), radius * radius).map(|it| it.1)
    }

    /// All, each with the square of its distance, the nearest first.
    pub fn nearest(&self, point: Point3<f64>) -> impl Iterator<Item = (T, f64)> + '_ {
        // The tree cannot order distances that are not finite.
        let is_sound = point.iter().all(|it| it.abs() < 1e100);
        let all = is_sound.then(|| self.0.nearest_neighbor_iter_with_distance_2(&InPlan(point.into())));
        all.into_iter().flatten().map(|(it, squared)| (it.1, squared))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn height_counts_in_every_distance() {
        let points =
            (0..200).map(|it| Point3::new(f64::from(it % 17), f64::from(it % 13), 3.1 * f64::from(it % 7)));
        let (index, from) = (PlanIndex::new(points.clone().zip(0..)), Point3::new(5.213, 6.371, 14.07));
        let mut expected: Vec<_> = points.map(|it| (it - from).norm()).zip(0..).collect();
        expected.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert!(index.nearest(from).map(|it| it.0).eq(expected.iter().map(|it| it.1)));
        assert_eq!(index.within(from, 6.0).count(), expected.iter().filter(|it| it.0 <= 6.0).count());
    }
}
