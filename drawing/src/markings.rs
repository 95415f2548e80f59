//! What is painted on the road, and where the lights stand.

use ca2rve_road_network::{Access, Aspect, Crosswalk, Network, Segment, SegmentId, Side, Sign};
use serde::Serialize;

use super::paint::Paint;
use super::shape::{Rib, Ribbon};
use super::surfaces::is_footway;
use super::{Bridges, Canvas, Point, centimetres};

/// A way that turns by less than this many radians goes straight on.
pub(super) const STRAIGHT: f64 = 0.5;
const ARROW_SETBACK: f64 = 9.0;
const LONGEST_CROSSING: f64 = 40.0;

/// A traffic light, as a bar across its share of the lane.
#[derive(Serialize)]
#[non_exhaustive]
pub struct Signal {
    plan: usize,
    /// What it shows in each phase of its plan: r, y, g, or o for off.
    pub aspects: String,
    /// The two ends of the bar.
    pub ends: [[f64; 2]; 2],
}

pub(super) fn paint(canvas: &mut Canvas, map: &Network, bridges: &Bridges) {
    map.crosswalks().iter().for_each(|it| crosswalk(canvas, it));
    for (id, lane) in map.segments().filter(|(_, segment)| segment.road().is_some()) {
        if is_footway(lane) {
            zebra(canvas, map, lane);
        } else if lane.permissions().admits(Access::ANY_MOTOR) {
            lines(canvas, map, bridges, id);
            stop_line(canvas, map, lane);
            arrows(canvas, map, lane);
        }
    }
}

fn motor_neighbour(map: &Network, lane: &Segment, side: Side) -> bool {
    lane.neighbour(side).is_some_and(|other| map[other].permissions().admits(Access::ANY_MOTOR))
}

/// Each lane paints the line on its inner side, and on its outer side where no kerb is.
fn lines(canvas: &mut Canvas, map: &Network, bridges: &Bridges, id: SegmentId) {
    let (lane, kerb) = (&map[id], map.driving_side());
    let inner = if motor_neighbour(map, lane, kerb.opposite()) { Paint::Dashed } else { Paint::Solid };
    let has_outer_line = lane.neighbour(kerb).is_none_or(|other| map[other].permissions() == Access::BICYCLE);
    for (tier, span) in bridges.parts(map, id) {
        let ribbon = Ribbon::new(lane.line(), span);
        canvas.line(tier, inner, &ribbon.edge(kerb.opposite(), 0.0));
        if has_outer_line {
            canvas.line(tier, Paint::Solid, &ribbon.edge(kerb, -0.1));
        }
    }
}

fn ways<'a>(map: &'a Network, lane: &'a Segment) -> impl Iterator<Item = &'a Segment> + Clone {
    lane.successors().iter().map(|&id| &map[id]).filter(|way| way.junction().is_some())
}

fn stop_line(canvas: &mut Canvas, map: &Network, lane: &Segment) {
    let (end, mut ways) = (Rib::at(lane.line(), lane.length()), ways(map, lane).peekable());
    let half = end.width / 2.0;
    if ways.clone().any(|way| way.light().is_some() || way.sign() == Some(Sign::Stop)) {
        canvas.area(0, Paint::Marking, end.rectangle(-0.5..0.0, -half..half));
    } else if ways.peek().is_some() && ways.all(|way| way.sign() == Some(Sign::GiveWay)) {
        for left in [-0.75, -0.25, 0.25, 0.75].map(|share| share * half) {
            let tooth = [(0.0, left - 0.3), (0.0, left + 0.3), (-0.8, left)];
            canvas.area(0, Paint::Marking, tooth.map(|(ahead, left)| end.point(ahead, left)).into());
        }
    }
}

/// Arrows say where a lane leads, on roads where that is a choice.
fn arrows(canvas: &mut Canvas, map: &Network, lane: &Segment) {
    let turns = ways(map, lane).map(Segment::turn);
    let abreast = lane.road().map_or(&[][..], |road| map[road].lanes()).iter().map(|&id| &map[id]);
    let has_choice = [Side::Left, Side::Right].into_iter().any(|side| motor_neighbour(map, lane, side))
        && abreast.flat_map(|lane| ways(map, lane)).any(|way| way.turn().abs() >= STRAIGHT);
    if !has_choice || lane.length() < 2.0 * ARROW_SETBACK || turns.clone().next().is_none() {
        return;
    }
    let rib = Rib::at(lane.line(), lane.length() - ARROW_SETBACK);
    let mut shape = |corners: &[(f64, f64)], side: f64| {
        let points = corners.iter().map(|&(ahead, left)| rib.point(ahead, left * side));
        canvas.area(0, Paint::Marking, points.collect());
    };
    shape(&[(0.0, -0.1), (2.2, -0.1), (2.2, 0.1), (0.0, 0.1)], 1.0);
    if turns.clone().any(|turn| turn.abs() < STRAIGHT) {
        shape(
            &[(2.2, -0.1), (3.4, -0.1), (3.4, -0.38), (4.8, 0.0), (3.4, 0.38), (3.4, 0.1), (2.2, 0.1)],
            1.0,
        );
    }
    for side in [1.0, -1.0].into_iter().filter(|side| turns.clone().any(|turn| turn * side >= STRAIGHT)) {
        shape(&[(1.7, 0.0), (2.2, 0.6), (1.7, 0.6), (2.7, 1.15), (3.2, 0.6), (2.7, 0.6), (2.2, 0.0)], side);
    }
}

fn crosswalk(canvas: &mut Canvas, crosswalk: &Crosswalk) {
    let ([from, to], length) = (crosswalk.ends(), crosswalk.length());
    let (along, width) = ((to - from).xy() / length, crosswalk.width());
    stripes(canvas, length, |s| Rib { s, centre: crosswalk.at(s).coords.xy(), along, width });
}

fn stripes(canvas: &mut Canvas, length: f64, rib_at: impl Fn(f64) -> Rib) {
    let count = length.round();
    for stripe in 0..count as u32 {
        let rib = rib_at((f64::from(stripe) + 0.5) * length / count);
        canvas.area(0, Paint::Marking, rib.rectangle(-0.25..0.25, -0.4 * rib.width..0.4 * rib.width));
    }
}

/// Stripes, if this footway runs across a carriageway where no crosswalk has them already.
fn zebra(canvas: &mut Canvas, map: &Network, footway: &Segment) {
    let on_road = |share: f64| {
        let (point, along) = footway.line().at(footway.length() * share);
        map.nearest_lane(point, Access::ANY_MOTOR).is_some_and(|place| {
            let line = map[place.segment].line();
            let (nearest, traffic) = line.at(place.s);
            (nearest - point).norm() < line.width_at(place.s) * 0.6 && traffic.dot(&along).abs() < 0.7
        })
    };
    let may_cross = (2.0..LONGEST_CROSSING).contains(&footway.length())
        && footway.neighbour(map.driving_side().opposite()).is_none();
    let middle = footway.line().at(footway.length() / 2.0).0;
    let is_marked = || map.crosswalks().iter().any(|it| it.distance_to(middle) == 0.0);
    if may_cross && on_road(0.2) && on_road(0.8) && !is_marked() {
        stripes(canvas, footway.length(), |s| Rib::at(footway.line(), s));
    }
}

/// The lights at the end of each lane, from its rightmost way to its leftmost.
pub(super) fn signals(map: &Network, origin: Point) -> Vec<Signal> {
    let mut signals = Vec::new();
    for (_, lane) in map.segments().filter(|(_, lane)| lane.permissions().admits(Access::ANY_VEHICLE)) {
        let mut lit: Vec<_> = ways(map, lane).filter_map(|way| Some((way.turn(), way.light()?))).collect();
        lit.sort_by(|a, b| a.0.total_cmp(&b.0));
        let end = Rib::at(lane.line(), lane.length());
        for (index, &(_, (plan, light))) in lit.iter().enumerate() {
            let point = |index: usize| {
                let left = (index as f64 / lit.len() as f64 - 0.5) * 0.9 * end.width;
                (end.point(0.4, left) - origin).map(centimetres).into()
            };
            let aspects = map[plan].phases().iter().map(|phase| letter(phase.aspect(light))).collect();
            signals.push(Signal { plan: plan.index(), aspects, ends: [point(index), point(index + 1)] });
        }
    }
    signals
}

fn letter(aspect: Aspect) -> char {
    match aspect {
        Aspect::Red => 'r',
        Aspect::Yellow => 'y',
        Aspect::Green => 'g',
        _ => 'o',
    }
}
