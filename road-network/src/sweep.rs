//! The ground that a vehicle covers as it drives along a segment.

use std::ops::Range;

use nalgebra::Vector3;

use crate::line::left_of;
use crate::{Access, Network, NetworkError, Point3, SegmentId, SizeClass, Vector2};

/// Distance between sampled footprints.
pub(crate) const SPACING: f64 = 0.5;
/// Samples in a curved run: few enough for its bounding box to stay slim.
const RUN_SAMPLES: usize = 12;
const LONGEST_STRAIGHT_RUN: f64 = 60.0;
/// Clearance kept on every side of a body.
const CLEARANCE: f64 = 0.1;
/// Two ways to lie are one if they differ by so many radians. They cover those between them while their tails are at most
/// so many widths apart, and they differ by at most so many radians.
const ALIKE: f64 = 0.015;
const TAILS_APART: f64 = 0.8;
const WIDEST_FAN: f64 = 0.3;
/// How many segments back an approach begins at most.
pub(crate) const DEEPEST_APPROACH: usize = 6;
/// However it came in, a design vehicle lies alike after so many of its lengths.
const SETTLING: f64 = 2.0;
/// It is straight again once its tail is this near to the line, in metres. After a U-turn that takes so many lengths.
/// For the design vehicle, which lanes have room for, it is enough that it is nearly straight.
pub(crate) const STRAIGHTENING: f64 = 4.0;
const NEARLY_STRAIGHTENING: f64 = 1.7;
const STRAIGHT: f64 = 0.15;

/// The size of a vehicle.
///
/// A vehicle's place on a lane is that of its guide point, which lies on its axis
/// [`OVERHANG`](Self::OVERHANG) behind the front and follows the centre line. The rear axle trails it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Dimensions {
    length: f64,
    width: f64,
}

impl Dimensions {
    /// From the guide point to the front, in metres.
    pub const OVERHANG: f64 = 0.9;
    /// 5 m by 1.8 m.
    pub const CAR: Self = Self { length: 5.0, width: 1.8 };
    /// 7.1 m by 2.4 m.
    pub const TRUCK: Self = Self { length: 7.1, width: 2.4 };
    /// 12 m by 2.5 m.
    pub const BUS: Self = Self { length: 12.0, width: 2.5 };
    /// 22 m by 2.4 m.
    pub(crate) const TRAM: Self = Self { length: 22.0, width: 2.4 };
    /// 1.8 m by 0.65 m.
    pub const BICYCLE: Self = Self { length: 1.8, width: 0.65 };

    pub(crate) const fn of(length: f64, width: f64) -> Self {
        Self { length, width }
    }

    /// A vehicle of this size.
    ///
    /// # Errors
    /// Unless it is 1 to 25 m long and 0.3 to 3.5 m wide.
    pub fn new(length: f64, width: f64) -> Result<Self, NetworkError> {
        let size = Self { length, width };
        size.check().map(|()| size)
    }

    pub(crate) fn check(self) -> Result<(), NetworkError> {
        if (1.0..=25.0).contains(&self.length) && (0.3..=3.5).contains(&self.width) {
            return Ok(());
        }
        let place = format!("a vehicle of {} m by {} m", self.length, self.width);
        Err(NetworkError::invalid(place, "it must be 1 to 25 m long and 0.3 to 3.5 m wide"))
    }

    /// From bumper to bumper.
    #[inline]
    pub fn length(self) -> f64 {
        self.length
    }

    /// From side to side.
    #[inline]
    pub fn width(self) -> f64 {
        self.width
    }

    /// From the guide point to the rear axle.
    #[inline]
    pub fn wheelbase(self) -> f64 {
        0.56 * self.length
    }
}

/// A rectangle on the ground, over a range of heights.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    pub centre: Vector2<f64>,
    pub axis: Vector2<f64>,
    pub half: Vector2<f64>,
    pub z: f64,
    pub half_rise: f64,
}

/// Bodies whose heights differ by more pass over each other.
const HEADROOM: f64 = 2.8;

impl Footprint {
    pub fn reach(&self, along: Vector2<f64>) -> f64 {
        self.half.x * self.axis.dot(&along).abs() + self.half.y * self.axis.perp(&along).abs()
    }

    #[inline]
    pub fn touches(&self, other: &Self) -> bool {
        // In plain numbers, since this is where the time of building a map goes.
        let ([x, y], [own_x, own_y], [other_x, other_y]) = (
            [other.centre.x - self.centre.x, other.centre.y - self.centre.y],
            self.axis.into(),
            other.axis.into(),
        );
        let ([own_long, own_wide], [other_long, other_wide]) = (self.half.into(), other.half.into());
        let (cos, sin) =
            ((own_x * other_x + own_y * other_y).abs(), (own_x * other_y - own_y * other_x).abs());
        (own_x * y - own_y * x).abs() <= own_wide + other_long * sin + other_wide * cos
            && (other_x * y - other_y * x).abs() <= other_wide + own_long * sin + own_wide * cos
            && (own_x * x + own_y * y).abs() <= own_long + other_long * cos + other_wide * sin
            && (other_x * x + other_y * y).abs() <= other_long + own_long * cos + own_wide * sin
            && (self.z - other.z).abs() < HEADROOM + self.half_rise + other.half_rise
    }

    fn around(prints: &[Self]) -> Self {
        let middle = prints[prints.len() / 2];
        let extent = |measure: &dyn Fn(&Self) -> (f64, f64)| {
            let spans = prints.iter().map(measure);
            let (low, high) = spans.fold((f64::MAX, f64::MIN), |(low, high), (at, reach)| {
                (low.min(at - reach), high.max(at + reach))
            });
            ((low + high) / 2.0, (high - low) / 2.0)
        };
        let along = |axis: Vector2<f64>| {
            extent(&|print| ((print.centre - middle.centre).dot(&axis), print.reach(axis)))
        };
        let (x, y) = (along(middle.axis), along(left_of(middle.axis)));
        let (z, half_rise) = extent(&|print| (print.z, 0.0));
        let centre = middle.centre + middle.axis * x.0 + left_of(middle.axis) * y.0;
        Self { centre, axis: middle.axis, half: Vector2::new(x.1, y.1), z, half_rise }
    }
}

/// A vehicle whose rear axle trails its guide point.
#[derive(Clone, Copy)]
pub(crate) struct Trailer {
    size: Dimensions,
    guide: Point3<f64>,
    pub axis: Vector2<f64>,
}

impl Trailer {
    pub fn new(size: Dimensions, (guide, axis): (Point3<f64>, Vector2<f64>)) -> Self {
        Self { size, guide, axis }
    }

    pub fn pull_to(&mut self, guide: Point3<f64>) {
        let step = (guide - self.guide).xy() / 4.0;
        for _ in 0..4 {
            self.axis = (step + self.axis * self.size.wheelbase()).try_normalize(1e-9).unwrap_or(self.axis);
        }
        self.guide = guide;
    }

    fn footprint(&self) -> Footprint {
        let half = Vector2::new(self.size.length, self.size.width) / 2.0;
        Footprint {
            centre: self.guide.coords.xy() - self.axis * (half.x - Dimensions::OVERHANG),
            axis: self.axis,
            half: half.add_scalar(CLEARANCE),
            z: self.guide.z,
            half_rise: 0.0,
        }
    }
}

/// Consecutive footprints of one vehicle, `SPACING` apart.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    pub bounds: Footprint,
    from: f64,
    count: usize,
    /// All footprints, or on a straight only the first and the last.
    prints: Vec<Footprint>,
    /// The tail has left the connector, but the vehicle still lies askew.
    pub is_straightening: bool,
}

impl Run {
    fn new(from: f64, count: usize, prints: Vec<Footprint>) -> Self {
        Self { bounds: Footprint::around(&prints), from, count, prints, is_straightening: false }
    }

    pub fn shifted(&self, by: Vector3<f64>) -> Self {
        let shift =
            |print: &Footprint| Footprint { centre: print.centre + by.xy(), z: print.z + by.z, ..*print };
        Self { bounds: shift(&self.bounds), prints: self.prints.iter().map(shift).collect(), ..*self }
    }

    /// The `s` of its first footprint and of its last.
    pub fn ends(&self) -> [f64; 2] {
        [self.from, self.from + (self.count - 1) as f64 * SPACING]
    }

    /// Each footprint with the `s` of its guide point.
    pub fn samples(&self) -> impl Iterator<Item = (f64, Footprint)> + '_ {
        (0..self.count).map(|index| {
            let print = if self.prints.len() == self.count {
                self.prints[index]
            } else {
                let (first, last) = (self.prints[0], self.prints[1]);
                let share = index as f64 / (self.count - 1) as f64;
                Footprint {
                    centre: first.centre.lerp(&last.centre, share),
                    z: first.z + share * (last.z - first.z),
                    ..first
                }
            };
            (self.from + index as f64 * SPACING, print)
        })
    }
}

/// The sizes that stand for everything of `class` which may drive on a segment.
fn users_of(network: &Network, id: SegmentId, class: SizeClass) -> Vec<Dimensions> {
    match network[id].access {
        access if access.admits(Access::ANY_MOTOR) => class.swept(network),
        access if access.admits(Access::BICYCLE) && class == SizeClass::DESIGN => vec![Dimensions::BICYCLE],
        _ => Vec::new(),
    }
}

impl Network {
    /// The metres beyond its end for which a connector's zones may still hold a vehicle of `class`.
    #[doc(hidden)]
    #[inline]
    pub fn straightening_distance(&self, class: SizeClass) -> f64 {
        let lengths = if class == SizeClass::DESIGN { NEARLY_STRAIGHTENING } else { STRAIGHTENING };
        lengths * self.largest_of(class).length
    }

    /// The length of the vehicle that the zones of `class` on `segment` are made for.
    #[doc(hidden)]
    #[inline]
    pub fn swept_length(&self, segment: SegmentId, class: SizeClass) -> f64 {
        let is_for_motors = self[segment].access.admits(Access::ANY_MOTOR);
        if is_for_motors { self.largest_of(class) } else { Dimensions::BICYCLE }.length
    }
}

/// The guide positions that a segment answers for. A connector answers until the tail has left it,
/// since how a vehicle lies at the start of a lane depends on where it came from.
fn span(network: &Network, id: SegmentId, class: SizeClass) -> Range<f64> {
    let segment = &network[id];
    let settle = |lane: SegmentId| network.largest_of(class).length.min(network[lane].length());
    match (segment.junction(), segment.successors.first()) {
        (Some(_), Some(&exit)) => 0.0..segment.length() + settle(exit),
        _ if begins_at_junction(network, id) => settle(id)..segment.usable.end,
        _ => segment.usable.clone(),
    }
}

fn begins_at_junction(network: &Network, id: SegmentId) -> bool {
    let before = &network[id].predecessors;
    !before.is_empty() && before.iter().all(|&other| network[other].junction().is_some())
}

/// The point at `s` and the direction there, which may lie straight on beyond the end of `id`.
pub(crate) fn pose_along(network: &Network, id: SegmentId, s: f64) -> (Point3<f64>, Vector2<f64>) {
    let (segment, start) =
        network.straight_on(id).take_while(|&(_, start)| start < s).last().unwrap_or((id, 0.0));
    network[segment].line.at(s - start)
}

/// Each way that a vehicle can lie when its guide point is at `s`, after `lead_in` metres of driving. While it
/// `goes_straight_on`, those after a U-turn are left to the sweep of that.
fn arrivals(
    network: &Network,
    (id, s): (SegmentId, f64),
    size: Dimensions,
    lead_in: f64,
    depth: usize,
    goes_straight_on: bool,
) -> Vec<Trailer> {
    let segment = &network[id];
    let from = (s - lead_in).max(0.0);
    let mut trailers = Vec::new();
    if lead_in > s && depth < DEEPEST_APPROACH {
        for &before in &segment.predecessors {
            let goes_straight_on = goes_straight_on && network.straightest_after(before) == Some(id);
            if !(goes_straight_on && network.is_turnaround(before)) {
                let end = (before, network[before].length());
                trailers.extend(arrivals(network, end, size, lead_in - s, depth + 1, goes_straight_on));
            }
        }
    }
    if trailers.is_empty() {
        trailers.push(Trailer::new(size, segment.line.at(from)));
    }
    let steps = ((s - from) / SPACING).ceil();
    for step in 0..=steps as usize {
        let guide = segment.line.at((from + step as f64 * SPACING).min(s)).0;
        trailers.iter_mut().for_each(|trailer| trailer.pull_to(guide));
    }
    covering(trailers, segment.line.at(s).1)
}

/// Of the ways that a vehicle can lie at one place on a line `along`, those whose bodies cover the others'. The straightest
/// comes first, and always stays: in a U-turn its neighbours may swing round opposite ways, and it stays askew longest.
fn covering(mut all: Vec<Trailer>, along: Vector2<f64>) -> Vec<Trailer> {
    let angle = |it: &Trailer| crate::line::turn(along, it.axis);
    all.sort_by(|a, b| angle(a).abs().total_cmp(&angle(b).abs()));
    let Some(&straightest) = all.first() else { return all };
    let widest = (TAILS_APART * straightest.size.width / straightest.size.length).min(WIDEST_FAN);
    let mut kept = vec![straightest];
    for side in [1.0, -1.0] {
        let outward = |it: &Trailer| side * (angle(it) - angle(&straightest));
        let (mut fan, mut last) = (all.iter().filter(|it| outward(it) > 0.0).peekable(), 0.0);
        while let Some(it) = fan.next() {
            if outward(it) - last > ALIKE && fan.peek().is_none_or(|next| outward(next) - last > widest) {
                kept.push(*it);
                last = outward(it);
            }
        }
    }
    kept
}

/// Appends the runs of every vehicle of `class` that can drive on the segment.
pub(crate) fn sweep(network: &Network, id: SegmentId, class: SizeClass, runs: &mut Vec<Run>) {
    let span = span(network, id, class);
    if span.end <= span.start && begins_at_junction(network, id) && network[id].road().is_some() {
        return;
    }
    for size in users_of(network, id, class) {
        // How a vehicle straightens up belongs to the turn that it has taken, so that one who comes straight on needs no
        // room for that.
        let is_turn_swept = network[id].road().is_some() && begins_at_junction(network, id);
        // However they came in, all lie alike after a few lengths. But a U-turn draws them apart.
        let is_larger = class != SizeClass::DESIGN;
        let settling = size.length * if is_larger { STRAIGHTENING } else { SETTLING };
        let lead_in = if is_turn_swept { span.start } else { settling };
        let mut ends = Vec::new();
        for (index, trailer) in
            arrivals(network, (id, span.start), size, lead_in, 0, is_larger).into_iter().enumerate()
        {
            let is_whole =
                index == 0 || network.is_turnaround(id) || is_larger && span.end < span.start + settling;
            let end = if is_whole { span.end } else { span.end.min(span.start + settling) };
            let trailer = sweep_one(network, id, trailer, span.start..end, runs);
            ends.extend((is_whole && network[id].junction().is_some()).then_some(trailer));
        }
        for trailer in covering(ends, pose_along(network, id, span.end).1) {
            straighten(network, (id, class), trailer, span.end, runs);
        }
    }
}

/// Goes on beyond the connector `id`, `from` metres after its start, while the vehicle lies askew on the lane there.
/// After a U-turn a larger vehicle does so for longer than many a lane is, and is followed straight on.
fn straighten(
    network: &Network,
    (id, class): (SegmentId, SizeClass),
    mut trailer: Trailer,
    mut from: f64,
    runs: &mut Vec<Run>,
) {
    let is_followed = class != SizeClass::DESIGN && network.is_turnaround(id);
    let Some((last, start)) =
        network.straight_on(id).take(if is_followed { DEEPEST_APPROACH + 2 } else { 2 }).last()
    else {
        return;
    };
    let end =
        (start + network[last].length()).min(network[id].length() + network.straightening_distance(class));
    let (length, first) = (trailer.size.length, runs.len());
    let is_askew = |axis: Vector2<f64>, s| (pose_along(network, id, s).1 - axis).norm() * length > STRAIGHT;
    while from + SPACING < end && is_askew(trailer.axis, from) {
        let to = end.min(from + (RUN_SAMPLES - 1) as f64 * SPACING);
        (trailer, from) = (sweep_one(network, id, trailer, from..to, runs), to);
    }
    runs[first..].iter_mut().for_each(|run| run.is_straightening = true);
}

/// Returns how the vehicle lies at the end.
fn sweep_one(
    network: &Network,
    id: SegmentId,
    mut trailer: Trailer,
    span: Range<f64>,
    runs: &mut Vec<Run>,
) -> Trailer {
    let line = &network[id].line;
    let mut s = span.start;
    while s < span.end + SPACING / 2.0 {
        let straight = line.straight_from(s).min(span.end - s).min(LONGEST_STRAIGHT_RUN);
        let count = (straight / SPACING) as usize;
        if count > RUN_SAMPLES && (line.at(s).1 - trailer.axis).norm() < 0.003 {
            let ends =
                [s, s + (count - 1) as f64 * SPACING].map(|at| Trailer::new(trailer.size, line.at(at)));
            runs.push(Run::new(s, count, ends.iter().map(Trailer::footprint).collect()));
            trailer = ends[1];
            s += count as f64 * SPACING;
            continue;
        }
        let count = RUN_SAMPLES.min(((span.end - s) / SPACING + 1.5) as usize).max(1);
        let prints = (0..count).map(|index| {
            trailer.pull_to(pose_along(network, id, (s + index as f64 * SPACING).min(span.end)).0);
            trailer.footprint()
        });
        runs.push(Run::new(s, count, prints.collect()));
        s += count as f64 * SPACING;
    }
    trailer
}
