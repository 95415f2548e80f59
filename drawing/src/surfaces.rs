//! Asphalt, sidewalks and the decks of bridges.

use std::collections::BTreeMap;

use ca2rve_road_network::{Access, Junction, Network, Segment, Side};

use super::paint::Paint;
use super::shape::{Rib, Ribbon, between};
use super::verges::Verges;
use super::{Bridges, Canvas, Point};

/// Two ways across a junction have asphalt between them until they are this far apart.
const WIDEST_GORE: f64 = 11.0;

pub(super) fn paint(canvas: &mut Canvas, map: &Network, bridges: &Bridges) {
    let verges = Verges::new(map);
    for (id, segment) in map.segments() {
        if segment.road().is_some() && segment.permissions().admits(Access::ANY_MOTOR) {
            verges.paint(canvas, map, segment);
        }
        for (tier, span) in bridges.parts(map, id) {
            let ribbon = Ribbon::new(segment.line(), span.clone());
            let surface = surface(segment);
            canvas.area(tier, surface, ribbon.outline());
            if tier == 0 && surface == Paint::Asphalt {
                canvas.area(tier, Paint::Kerb, ribbon.outline());
            }
            let is_open = |side| [span.start, span.end].iter().all(|&s| !adjoins(map, segment, s, side));
            for side in [Side::Left, Side::Right].into_iter().filter(|&side| tier > 0 && is_open(side)) {
                canvas.line(tier, Paint::Shadow, &ribbon.edge(side, 0.0));
                canvas.line(tier, Paint::Parapet, &ribbon.edge(side, 0.0));
            }
        }
    }
    for (_, junction) in map.junctions() {
        paint_junction(canvas, map, junction, &verges);
    }
}

/// Whether another lane runs right beside this one at `s`.
fn adjoins(map: &Network, segment: &Segment, s: f64, side: Side) -> bool {
    let rib = Rib::at(segment.line(), s);
    let beside = rib.point(0.0, side.sign() * (rib.width / 2.0 + 1.4)).push(segment.line().at(s).0.z);
    map.nearest_lane(beside.into(), Access::ANY_VEHICLE | Access::PEDESTRIAN).is_some_and(|place| {
        let other = Rib::at(map[place.segment].line(), place.s);
        place.lateral.abs() < other.width / 2.0 + 0.5 && other.along.dot(&rib.along).abs() > 0.9
    })
}

pub(super) fn is_footway(segment: &Segment) -> bool {
    segment.permissions().admits(Access::PEDESTRIAN) && !segment.permissions().admits(Access::ANY_MOTOR)
}

fn surface(segment: &Segment) -> Paint {
    if is_footway(segment) {
        Paint::Sidewalk
    } else if segment.permissions() == Access::BICYCLE && segment.road().is_some() {
        Paint::CyclePath
    } else {
        Paint::Asphalt
    }
}

fn paint_junction(canvas: &mut Canvas, map: &Network, junction: &Junction, verges: &Verges) {
    // The ways that leave one road, and those that arrive on one, from the kerb inward.
    let mut fans = BTreeMap::<_, Vec<&Segment>>::new();
    let ways = junction.connectors().iter().map(|&id| &map[id]);
    for way in ways.filter(|way| way.permissions().admits(Access::ANY_MOTOR)) {
        for (arriving, lanes) in [(false, way.predecessors()), (true, way.successors())] {
            if let Some(&lane) = lanes.first() {
                fans.entry((arriving, map[lane].road())).or_default().push(way);
            }
        }
    }
    let kerbward = map.driving_side().sign();
    for ((arriving, _), mut fan) in fans {
        fan.sort_by(|a, b| (kerbward * b.turn()).total_cmp(&(kerbward * a.turn())));
        for pair in fan.windows(2) {
            canvas.area(0, Paint::Asphalt, gore(pair[0], pair[1], arriving));
        }
        for way in fan.iter().filter(|way| !arriving && (way.turn() - fan[0].turn()).abs() < 0.1) {
            verges.paint(canvas, map, way);
        }
    }
}

/// The area between two ways, from the end that they share.
fn gore(one: &Segment, other: &Segment, from_end: bool) -> Vec<Point> {
    const STEPS: u32 = 10;
    let shared = one.length().min(other.length());
    let rung = |step: u32| {
        let gone = shared * f64::from(step) / f64::from(STEPS);
        let point = |way: &Segment| way.line().at(if from_end { way.length() - gone } else { gone }).0;
        (point(one).coords.xy(), point(other).coords.xy())
    };
    let (left, right) = (0..=STEPS).map(rung).take_while(|(a, b)| (a - b).norm() < WIDEST_GORE).unzip();
    between(left, right)
}
