//! Streets take precedence over buildings: a map's widths are often guessed, and ways pass through arches.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;

use super::{Building, Ring, signed_area};
use crate::footways::{VERGE_WIDTH, walkway};
use crate::line::left_of;
use crate::{Access, Network, SegmentId, Vector2};

/// What a wall keeps from the edge of a lane, and at least from its centre line.
const MARGIN: f64 = 0.3;
const NARROWEST: f64 = 1.1;
/// No lane counts as reaching farther from its centre line, verge included.
const WIDEST: f64 = 6.0;
/// A smaller piece, or loss, is none, in m².
const SLIVER: f64 = 0.05;

/// Returns whether any of `building` was in the way.
pub(super) fn clear_streets(building: &mut Building, map: &Network) -> bool {
    let [least, most] = building.bounds();
    let reach = (most - least).norm() / 2.0 + 2.0 * WIDEST;
    let near = map.lanes_near(building.centre(), reach, Access::ANY_VEHICLE | Access::PEDESTRIAN);
    let may_touch = |strip: &Ring| {
        let is_beyond = |axis: usize| {
            strip.iter().all(|it| it[axis] < least[axis]) || strip.iter().all(|it| it[axis] > most[axis])
        };
        !(is_beyond(0) || is_beyond(1))
    };
    let streets: Vec<Ring> = near.iter().flat_map(|it| strips(map, it.segment)).filter(may_touch).collect();
    if streets.is_empty() {
        return false;
    }
    let left = building.rings.overlay(&streets, OverlayRule::Difference, FillRule::NonZero);
    let left: Vec<Ring> =
        left.into_iter().flatten().filter(|ring| signed_area(ring).abs() > SLIVER).collect();
    let is_cut = building.area() - left.iter().map(|ring| signed_area(ring)).sum::<f64>() > SLIVER;
    if is_cut {
        building.rings = left;
    }
    is_cut
}

/// The ground of each straight piece of a segment, anticlockwise. They overlap, so that bends have no gaps.
fn strips(map: &Network, id: SegmentId) -> impl Iterator<Item = Ring> + '_ {
    let (line, verge) = (&map[id].line, walkway(map, id).unwrap_or(0.0));
    line.nodes().zip(line.nodes().skip(1)).map(move |((_, from), (_, to))| {
        let [a, b] = [from, to].map(|node| node.position().coords.xy());
        let along = (b - a).try_normalize(1e-9).unwrap_or(Vector2::x());
        let half = (from.width().max(to.width()) / 2.0 + MARGIN).max(NARROWEST);
        let [right, left] = [-1.0, 1.0]
            .map(|side| left_of(along) * side * (half + VERGE_WIDTH * (side * verge).max(0.0)).min(WIDEST));
        let (a, b) = (a - along * NARROWEST, b + along * NARROWEST);
        [a + right, b + right, b + left, a + left].map(Into::into).to_vec()
    })
}
