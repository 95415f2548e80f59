//! A crowd swings wide round a corner, where by the shortest way all would squeeze past one point.

use crate::NeighbourGrid;
use crate::geometry::{Point, cross, dot, length, unit};
use crate::mesh::Aim;

/// Those within so many metres of a corner crowd it, and each beyond so many widens the stream by this much.
const NEAR: f64 = 10.0;
const FEW: usize = 4;
const WIDENING: f64 = 0.15;
/// The stream takes at most this share of a passage, and none of one narrower than this.
const MOST: (f64, f64) = (0.7, 4.0);

/// The corner that somebody is going round, and how far out in the stream they keep, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Swing {
    corner: Aim,
    share: f64,
}

/// The corners that somebody heads for in this step, each with the people near it.
#[derive(Clone, Debug, Default)]
pub(super) struct Corners(Vec<(Point, usize)>);

impl Corners {
    pub fn clear(&mut self) {
        self.0.clear();
    }

    fn crowding(&mut self, corner: Point, (grid, positions): (&NeighbourGrid, &[Point])) -> usize {
        let known = self.0.iter().find(|it| it.0 == corner).map(|it| it.1);
        known.unwrap_or_else(|| {
            let count =
                grid.near(corner, NEAR).filter(|&index| length(positions[index] - corner) < NEAR).count();
            self.0.push((corner, count));
            count
        })
    }

    /// What somebody at `position` heads for, whose shortest way to `target` leads by `aim`.
    pub fn widen(
        &mut self,
        swing: &mut Option<Swing>,
        (aim, target): (Aim, Point),
        position: Point,
        people: (&NeighbourGrid, &[Point]),
    ) -> Aim {
        // Somebody with a new goal may pass the same corner on its other side.
        let is_aimed_at = |corner: Aim| corner.point == aim.point && corner.berth * aim.berth > 0.0;
        if aim.berth != 0.0 && aim.width > MOST.1 && swing.is_none_or(|it| !is_aimed_at(it.corner)) {
            let behind = unit(target - aim.point).map_or(0.0, |onward| dot(aim.point - position, onward));
            *swing = Some(Swing { corner: aim, share: (behind / aim.width).clamp(0.0, 1.0) });
        }
        let Some(Swing { corner, share }) = *swing else { return aim };
        let stream = (WIDENING * self.crowding(corner.point, people).saturating_sub(FEW) as f64)
            .min(MOST.0 * corner.width);
        let berth = (share * stream).min(0.5 * length(target - corner.point));
        let wide = Aim { berth: corner.berth + berth.copysign(corner.berth), ..corner };
        // The turn goes on after the corner no longer hides the way.
        let is_turning = aim.berth == 0.0
            && length(corner.point - position) < 1.5 * berth
            && corner.berth * cross(wide.tangent(position).0, aim.point - position) < 0.0;
        if is_aimed_at(corner) || is_turning {
            return wide;
        }
        *swing = None;
        aim
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn who_turns_back_at_a_corner_passes_it_on_the_new_side() {
        let (position, target) = (Point::new(0.24, -0.22), Point::new(-1.0, 6.0));
        let mut grid = NeighbourGrid::default();
        grid.rebuild([position]);
        for width in [2.0, 5.0] {
            let before = Aim { point: Point::origin(), berth: -0.24, width: 5.0 };
            let (mut swing, now) = (None, Aim { berth: 0.24, width, ..before });
            for aim in [before, now] {
                let wide =
                    Corners::default().widen(&mut swing, (aim, target), position, (&grid, &[position]));
                assert_eq!(wide, aim);
            }
        }
    }
}
