//! Lines that must not be crossed.

use std::ops::Range;

use crate::{Network, SegmentId, Side};

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SolidLine {
    pub from: SegmentId,
    pub to: SegmentId,
    pub stretch: Range<f64>,
}

/// Gives each lane the longest stretch on either side that has no solid line.
pub(crate) fn derive(network: &mut Network) {
    let mut lines = network.layout.details.solid_lines.clone();
    lines.sort_by(|a, b| {
        (a.from, a.to).cmp(&(b.from, b.to)).then(a.stretch.start.total_cmp(&b.stretch.start))
    });
    for border in lines.chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
        let lane = &mut network.segments[border[0].from.index()];
        let (mut longest, mut from) = (0.0..0.0, 0.0_f64);
        for stretch in
            border.iter().map(|it| it.stretch.clone()).chain(std::iter::once(lane.length()..lane.length()))
        {
            if stretch.start - from > longest.end - longest.start {
                longest = from..stretch.start;
            }
            from = from.max(stretch.end);
        }
        for side in [Side::Left, Side::Right] {
            if lane.neighbour(side) == Some(border[0].to) {
                lane.crossable[usize::from(side == Side::Right)] = longest.start as f32..longest.end as f32;
            }
        }
    }
}
