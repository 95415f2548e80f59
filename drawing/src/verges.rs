//! The paving between a carriageway and its sidewalk, and the sidewalk round a corner. Maps often
//! have neither as a lane.

use ca2rve_road_network::{Access, Network, Segment, Side};

use super::Canvas;
use super::paint::Paint;
use super::shape::{Rib, Ribbon, between};
use super::surfaces::is_footway;

/// A sidewalk that is further than this from the middle of a lane does not belong to it.
const WIDEST_VERGE: f64 = 9.0;

pub(super) struct Verges {
    kerb: Side,
    /// Both ends of every footway, from west to east.
    ends: Vec<Rib>,
}

impl Verges {
    pub fn new(map: &Network) -> Self {
        let footways = map.segments().map(|(_, segment)| segment).filter(|segment| is_footway(segment));
        let mut ends: Vec<_> = footways.flat_map(ends).collect();
        ends.sort_by(|a, b| a.centre.x.total_cmp(&b.centre.x));
        Self { kerb: map.driving_side(), ends }
    }

    /// How far beyond the lane's edge a sidewalk begins and ends, if one stops abreast of `rib`.
    fn sidewalk(&self, rib: Rib) -> Option<[f64; 2]> {
        let first = self.ends.partition_point(|end| end.centre.x < rib.centre.x - WIDEST_VERGE);
        let near = self.ends[first..].iter().take_while(|end| end.centre.x < rib.centre.x + WIDEST_VERGE);
        let abreast = near.filter_map(|end| {
            let offset = end.centre - rib.centre;
            let aside = rib.along.perp(&offset) * self.kerb.sign();
            let fits = offset.dot(&rib.along).abs() < 1.5 && end.along.dot(&rib.along).abs() > 0.9;
            (fits && (0.0..WIDEST_VERGE).contains(&aside))
                .then(|| [-0.5, 0.5].map(|share| aside - rib.width / 2.0 + share * end.width))
        });
        abreast.min_by(|a, b| a[0].total_cmp(&b[0]))
    }

    /// Paves the kerb side of a lane or a way that has a sidewalk at both ends.
    pub fn paint(&self, canvas: &mut Canvas, map: &Network, segment: &Segment) {
        let outermost =
            segment.neighbour(self.kerb).is_none_or(|it| !map[it].permissions().admits(Access::ANY_MOTOR));
        let [Some(from), Some(to)] = ends(segment).map(|rib| self.sidewalk(rib)) else { return };
        let ribbon = Ribbon::new(segment.line(), 0.0..segment.length());
        let edge = |index: usize| ribbon.slanted_edge(self.kerb, [from[index], to[index]]);
        if outermost && from[0].max(to[0]) > 0.1 {
            canvas.area(0, Paint::Verge, between(ribbon.edge(self.kerb, 0.0), edge(0)));
        }
        if segment.junction().is_some() {
            canvas.area(0, Paint::Sidewalk, between(edge(0), edge(1)));
        }
    }
}

fn ends(segment: &Segment) -> [Rib; 2] {
    [0.0, segment.length()].map(|s| Rib::at(segment.line(), s))
}
