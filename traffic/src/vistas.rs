//! From how far before each conflict zone and crosswalk the buildings leave the view open. They never move, so it is worked
//! out once, and a driver casts no ray for it.

use ca2rve_road_network::{
    Access, Conflict, Crosswalk, Dimensions, Line, Network, Point3, Precedence, SegmentId,
};

/// The metres before a conflict zone at which a driver wants to see the other way: the first [`CLOSE`] always, and all where
/// the other way may go first.
const APPROACH: [f64; 5] = [0.0, 8.0, 16.0, 28.0, 44.0];
pub(crate) const CLOSE: usize = 2;
/// How far beyond its ends a crosswalk has to be in view, and at points how far apart.
const PAVEMENT: f64 = 3.0;
const CROSSWALK_STEP: f64 = 1.0;
/// The metres before a place from which the view is tried. What is open from the last is open from anywhere.
const EYES: [f64; 15] =
    [0.0, 2.0, 4.0, 6.0, 8.0, 11.0, 14.0, 18.0, 23.0, 29.0, 36.0, 45.0, 57.0, 75.0, 100.0];
/// So many segments are followed back from one place.
const DEPTH: u8 = 6;
/// Walls are looked for within so many metres of a lane, from points so far apart.
const ROOM: (f64, f64) = (16.0, 2.0);

/// The points of the other way that a driver wants to see, the nearest to the zone first.
pub(crate) fn approach<'a>(map: &'a Network, zone: &'a Conflict) -> impl Iterator<Item = Point3<f64>> + 'a {
    APPROACH.into_iter().map(|distance| {
        let (mut segment, mut s) = (zone.other, zone.other_entry - distance);
        while s < 0.0
            && let Some(before) = map.straightest_before(segment, Access::ANY_VEHICLE)
        {
            (segment, s) = (before, s + map[before].length().max(0.1));
        }
        map[segment].line().at(s).0
    })
}

/// The points of a crosswalk and its pavements that a driver wants to see.
pub(crate) fn span(markings: &Crosswalk) -> impl Iterator<Item = Point3<f64>> + '_ {
    let steps = ((markings.length() + 2.0 * PAVEMENT) / CROSSWALK_STEP) as u32;
    (0..=steps).map(|step| markings.at(f64::from(step) * CROSSWALK_STEP - PAVEMENT))
}

/// Where the guide point is when the bumper reaches a crosswalk at `s`.
pub(crate) fn edge(s: f64, markings: &Crosswalk) -> f64 {
    s - markings.width() / 2.0 - Dimensions::OVERHANG
}

/// Whether a wall hides one of `points` from `s` metres along `segment`, or from so far back along any way to it.
fn is_hidden(map: &Network, (segment, s): (SegmentId, f64), points: &[Point3<f64>], depth: u8) -> bool {
    if s >= 0.0 || depth == 0 || map[segment].predecessors().is_empty() {
        let eye = map[segment].line().at(s.max(0.0)).0;
        return points.iter().any(|&point| map.walls().hide(eye, point));
    }
    map.straightest_before(segment, Access::ANY_VEHICLE)
        .is_some_and(|before| is_hidden(map, (before, s + map[before].length()), points, depth - 1))
}

/// The metres before a place within which all of `points` are in view, up to `most`.
fn open_within(map: &Network, (segment, s): (SegmentId, f64), points: &[Point3<f64>], most: f32) -> f32 {
    let mut eyes = EYES.into_iter().take_while(|&metres| metres as f32 <= most).enumerate();
    match eyes.find(|&(_, metres)| is_hidden(map, (segment, s - metres), points, DEPTH)) {
        Some((index, _)) => EYES[index.saturating_sub(1)] as f32,
        None => most,
    }
}

#[derive(Debug)]
pub(crate) struct Vistas {
    /// For each segment, where its entries begin, and the least of them.
    starts: Vec<(u32, f32)>,
    /// For each of its conflict zones and then each crosswalk: the metres within which the close points are in view, and all.
    open: Vec<[f32; 2]>,
    /// For each segment, the metres from its centre line within which there is no wall.
    room: Vec<f32>,
}

fn room_beside(map: &Network, line: &Line) -> f32 {
    let points = (0..=(line.length() / ROOM.1).ceil() as u32).map(|it| line.at(f64::from(it) * ROOM.1).0);
    let least =
        points.fold(ROOM.0, |least, it| map.walls().nearest(it, least).map_or(least, |way| way.norm()));
    (least - ROOM.1 / 2.0) as f32
}

impl Vistas {
    pub fn new(map: &Network) -> Self {
        let (mut starts, mut open) = (Vec::new(), Vec::new());
        for (id, segment) in map.segments() {
            let first = open.len();
            for zone in segment.conflicts() {
                let points: Vec<_> = approach(map, zone)
                    .take(if zone.precedence == Precedence::Parting { 0 } else { APPROACH.len() })
                    .collect();
                let (close, far) = points.split_at(CLOSE.min(points.len()));
                let within = |points: &[_], most| {
                    if points.is_empty() { most } else { open_within(map, (id, zone.entry), points, most) }
                };
                let close = within(close, f32::INFINITY);
                open.push([
                    close,
                    if zone.precedence == Precedence::Mine { close } else { within(far, close) },
                ]);
            }
            for (s, markings) in segment.crosswalks() {
                open.push(
                    [open_within(
                        map,
                        (id, edge(*s, markings)),
                        &Vec::from_iter(span(markings)),
                        f32::INFINITY,
                    ); 2],
                );
            }
            starts.push((first as u32, open[first..].iter().map(|it| it[1]).fold(f32::INFINITY, f32::min)));
        }
        Self { starts, open, room: map.segments().map(|(_, it)| room_beside(map, it.line())).collect() }
    }

    #[inline]
    pub fn room_beside(&self, segment: SegmentId) -> f32 {
        self.room.get(segment.index()).copied().unwrap_or(0.0)
    }

    /// Those of `segment` and on, unless nothing on it is hidden from within so many `metres`.
    #[inline]
    pub fn of(&self, segment: SegmentId, metres: f64) -> &[[f32; 2]] {
        let start = self.starts.get(segment.index()).filter(|it| f64::from(it.1) < metres);
        start.map_or(&[], |it| &self.open[it.0 as usize..])
    }
}

/// How far a driver could follow its way past the buildings when it last made sure. They do not move, so that holds until it
/// has come a good part of the way.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Outlook {
    /// The odometer reading, and the metres seen from there.
    pub(crate) from: f64,
    pub(crate) reach: f32,
}

impl Outlook {
    /// The share of the way seen after which the driver looks again. What is nearer than this many metres it always does.
    const AGAIN: (f64, f32) = (0.1, 4.0);

    #[inline]
    pub(crate) fn is_due(&self, odometer: f64) -> bool {
        self.reach < Self::AGAIN.1
            || !(0.0..Self::AGAIN.0 * f64::from(self.reach)).contains(&(odometer - self.from))
    }

    /// Takes note of the `reach` of a look ahead.
    #[inline]
    pub fn note(&mut self, odometer: f64, reach: f64) {
        if self.is_due(odometer) {
            *self = Self { from: odometer, reach: reach as f32 };
        }
    }
}
