//! A pedestrian's route, and the ground beside it that they keep to.

use ca2rve_road_network::{Crossing, CrossingKind, Footways, Leg};
use nalgebra::{Point3, Vector2};
use rand::{Rng, RngExt};

/// A destination is the nearest of this many, beyond this distance.
const CHOICES: usize = 6;
const WORTH_A_WALK: f64 = 50.0;
/// Metres of detour to avoid a crossing in the open: for each second of patience beyond the first few.
const DETOUR: (f64, f64) = (14.0, 18.0);
/// The same for any other crossing but a crosswalk.
const TOLL: f64 = 12.0;
/// The room at a kerb.
pub(super) const KERB: f64 = 0.7;
/// People head for the kerb, and watch the traffic, from this distance.
const NEAR_KERB: f64 = 1.6;
/// Somebody may have been pushed on by so many legs.
const LEGS_AHEAD: usize = 4;
/// So many metres toward an aim have to be on the pavement.
const NEXT_STEP: f64 = 0.3;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Way {
    /// Those to come, the present one last.
    legs: Vec<Leg>,
    /// Where the present one begins, and the start and the room of the pavement before that.
    spot: usize,
    from: Point3<f64>,
    before: (Point3<f64>, f64),
    /// The numbers of spots and of crossings in the footways on which the legs were planned.
    #[cfg_attr(feature = "serde", serde(default))]
    planned_on: (usize, usize),
}

fn extent(footways: &Footways) -> (usize, usize) {
    (footways.spots().len(), footways.crossings().len())
}

fn nearest(point: Point3<f64>, a: Point3<f64>, b: Point3<f64>) -> Point3<f64> {
    a + (b - a)
        * ((point - a).xy().dot(&(b - a).xy()) / (b - a).xy().norm_squared().max(1e-12)).clamp(0.0, 1.0)
}

pub(super) fn right_of(direction: Vector2<f64>) -> Vector2<f64> {
    Vector2::new(direction.y, -direction.x)
}

/// The metres of detour that somebody of this `patience` takes to avoid a crossing.
pub(super) fn toll(crossing: &Crossing, patience: f64) -> f64 {
    match crossing.kind() {
        CrossingKind::Crosswalk => 0.0,
        CrossingKind::Open => DETOUR.0 * (patience - DETOUR.1).max(0.0),
        _ => TOLL,
    }
}

impl Way {
    pub fn new(spot: usize, point: Point3<f64>) -> Self {
        Self { legs: Vec::new(), spot, from: point, before: (point, 0.3), planned_on: (0, 0) }
    }

    pub fn has_ended(&self) -> bool {
        self.legs.is_empty()
    }

    /// The spot at which the present leg begins, or the way has ended.
    pub fn spot(&self) -> usize {
        self.spot
    }

    /// Where the way ends.
    pub fn end(&self) -> Point3<f64> {
        self.legs.first().map_or(self.from, |leg| leg.to)
    }

    /// A spot that is worth a stroll.
    pub fn choose(&self, footways: &Footways, rng: &mut dyn Rng) -> Option<usize> {
        let reach = footways.within_reach(self.spot);
        let choices = (0..CHOICES)
            .filter_map(|_| reach.clone().nth(rng.random_range(0..reach.len().max(1) as u32) as usize));
        let rated = choices
            .filter(|&spot| !footways.is_remote(spot))
            .filter_map(|spot| Some(((footways.spot(spot)? - self.from).norm(), spot)));
        let rank = |distance: f64| if distance < WORTH_A_WALK { 1e9 - distance } else { distance };
        rated.min_by(|a, b| rank(a.0).total_cmp(&rank(b.0))).map(|(_, spot)| spot)
    }

    /// Sets out on `legs`, which begin at its spot.
    pub fn take(&mut self, footways: &Footways, mut legs: Vec<Leg>) {
        let start = footways.spot(self.spot).filter(|&start| start != self.from);
        legs.reverse();
        legs.extend(start.map(|start| Leg::path(self.spot, start)));
        (self.legs, self.planned_on) = (legs, extent(footways));
    }

    /// Footways are derived from the map, so a way that an earlier release saved has other numbers for the same places.
    pub fn renumber(&mut self, footways: &Footways) {
        if self.legs.is_empty() || self.planned_on == extent(footways) {
            return;
        }
        let spot_at = |point| footways.nearest(point).next().unwrap_or(0);
        let mut from = self.from;
        for leg in self.legs.iter_mut().rev() {
            let misfit = |[a, b]: [Point3<f64>; 2]| {
                ((a - from).norm() + (b - leg.to).norm()).min((b - from).norm() + (a - leg.to).norm())
            };
            let crossings = footways.crossings().iter().map(|it| misfit(it.ends())).enumerate();
            leg.crossing = leg.crossing.and_then(|_| Some(crossings.min_by(|a, b| a.1.total_cmp(&b.1))?.0));
            (leg.spot, from) = (spot_at(leg.to), leg.to);
        }
        (self.spot, self.planned_on) = (spot_at(self.from), extent(footways));
    }

    /// Ends the way here, with the room that there is.
    pub fn stop_at(&mut self, position: Point3<f64>) {
        if let Some(leg) = self.legs.last().copied() {
            self.finish(Leg::path(self.spot, nearest(position, self.from, leg.to)));
            self.legs.clear();
        }
    }

    /// Drops all but the present leg.
    pub fn cut_short(&mut self) {
        self.legs.drain(..self.legs.len().saturating_sub(1));
    }

    /// Goes `metres` on from `position` along the middle, but onto no further leg. Returns the metres that are left.
    pub fn glide(&mut self, position: &mut Point3<f64>, metres: f64) -> f64 {
        let Some(&leg) = self.legs.last() else { return 0.0 };
        let left = (leg.to - *position).xy().norm();
        *position = if left <= metres { leg.to } else { position.lerp(&leg.to, metres / left) };
        if left <= metres {
            self.finish(leg);
        }
        (metres - left).max(0.0)
    }

    fn finish(&mut self, leg: Leg) {
        self.before = if leg.crossing.is_some() { (leg.to, KERB) } else { (self.from, leg.room) };
        (self.spot, self.from) = (leg.spot, leg.to);
        self.legs.pop();
    }

    /// The crossing that the present leg is.
    pub fn crossing(&self) -> Option<usize> {
        self.legs.last()?.crossing
    }

    /// The start of the present leg, and its unit direction.
    pub fn line(&self) -> (Point3<f64>, Vector2<f64>) {
        let along = self.legs.last().and_then(|leg| (leg.to - self.from).xy().try_normalize(1e-6));
        (self.from, along.unwrap_or(Vector2::x()))
    }

    pub fn end_of_leg(&self) -> Option<Point3<f64>> {
        self.legs.last().map(|leg| leg.to)
    }

    pub fn left_of_leg(&self, position: Point3<f64>) -> f64 {
        self.legs.last().map_or(0.0, |leg| (leg.to - position).xy().norm())
    }

    /// Whether at most `metres` are left from `position`, with no road to cross, and none just behind.
    pub fn may_queue(&self, position: Point3<f64>, metres: f64) -> bool {
        let beyond: f64 = self.legs.windows(2).map(|legs| (legs[0].to - legs[1].to).xy().norm()).sum();
        let is_by_a_kerb = self.before.0 == self.from;
        !is_by_a_kerb
            && self.left_of_leg(position) + beyond <= metres
            && self.legs.iter().all(|leg| leg.crossing.is_none())
    }

    /// Whether `position` is within one of the next legs on this pavement. Some are shorter than a step.
    fn is_farther_on(&self, position: Point3<f64>) -> bool {
        let next = self.legs.windows(2).rev().take(LEGS_AHEAD).take_while(|legs| legs[0].crossing.is_none());
        next.map(|legs| (nearest(position, legs[1].to, legs[0].to), legs[0].room))
            .any(|(middle, room)| (middle - position).xy().norm() < room + 0.05)
    }

    /// Drops the legs that have been walked, and says whether there was one.
    pub fn move_on(&mut self, position: Point3<f64>) -> bool {
        let count = self.legs.len();
        while let Some(&leg) = self.legs.last() {
            let (gap, along) = ((leg.to - position).xy(), self.line().1);
            let has_arrived = match (leg.crossing, self.legs.iter().rev().nth(1)) {
                // Beyond an island is the next road.
                (Some(_), _) => {
                    (-KERB..0.3).contains(&gap.dot(&along)) && gap.perp(&along).abs() < KERB + 0.2
                }
                (None, Some(next)) if next.crossing.is_some() => gap.norm() < NEAR_KERB,
                (None, _) if self.is_farther_on(position) => true,
                (None, _) => gap.norm() < leg.room + 0.3 || gap.dot(&along) < 0.0 && gap.norm() < 3.0,
            };
            if !has_arrived {
                break;
            }
            self.finish(leg);
        }
        self.legs.len() < count
    }

    /// Makes the start of the present leg the destination.
    pub fn turn_back(&mut self) {
        let Some(mut leg) = self.legs.pop() else { return };
        std::mem::swap(&mut leg.spot, &mut self.spot);
        std::mem::swap(&mut leg.to, &mut self.from);
        self.legs.clear();
        self.legs.push(leg);
    }

    /// Gives up a crossing that has not been begun.
    pub fn give_up(&mut self) {
        self.legs.clear();
    }

    /// Where to head: `ahead` metres on, or for the corner itself if cutting it would lead off the pavement.
    pub fn aim(&self, position: Point3<f64>, ahead: f64) -> Point3<f64> {
        let aim = self.point_ahead(position, ahead);
        let Some(leg) = self.legs.last().filter(|leg| leg.crossing.is_none()) else { return aim };
        let stray = self.stray(position + (aim - position).cap_magnitude(NEXT_STEP), None).1;
        if stray <= 0.0 || stray < self.stray(position, None).1 {
            aim
        } else if (nearest(position, self.from, leg.to) - position).xy().norm() < leg.room + 0.05 {
            leg.to
        } else {
            self.from
        }
    }

    /// The point `ahead` metres on along the right-hand side, but not past a kerb.
    fn point_ahead(&self, position: Point3<f64>, mut ahead: f64) -> Point3<f64> {
        let (mut from, mut aim) = (self.from, position);
        for (number, leg) in self.legs.iter().rev().enumerate() {
            let start = if number == 0 { nearest(position, from, leg.to) } else { from };
            let (along, left) = (
                (leg.to - from).xy().try_normalize(1e-6).unwrap_or(Vector2::x()),
                (leg.to - start).xy().norm(),
            );
            if number > 0 && leg.crossing.is_some() {
                break;
            }
            let aside = if leg.crossing.is_some() { 0.4 } else { (0.7 * leg.room).min(0.7) };
            aim = start + (along * ahead.min(left) + right_of(along) * aside).push(0.0);
            (from, ahead) = (leg.to, ahead - left);
            if ahead <= 0.0 || leg.crossing.is_some() {
                break;
            }
        }
        aim
    }

    /// The point of the present leg that is abreast, and its room, for somebody who walks along in it.
    pub fn edges(&self, position: Point3<f64>, velocity: Vector2<f64>) -> Option<(Point3<f64>, f64)> {
        let (leg, (from, along)) = (self.legs.last()?, self.line());
        let offset = (position - from).xy();
        let is_within =
            along.perp(&offset).abs() < leg.room + 0.01 && along.dot(&velocity) > 0.85 * velocity.norm();
        is_within.then(|| (from + along.push(0.0) * along.dot(&offset), leg.room))
    }

    /// The nearest point of the way's middle, and by how much `point` is too far from it. A crossing
    /// counts only when it is given a `leeway`.
    pub fn stray(&self, point: Point3<f64>, leeway: Option<f64>) -> (Point3<f64>, f64) {
        let rate =
            |a, b, room: f64| (nearest(point, a, b), (nearest(point, a, b) - point).xy().norm() - room);
        let (mut best, mut from) = (rate(self.before.0, self.from, self.before.1), self.from);
        for (number, leg) in self.legs.iter().rev().take(2).enumerate() {
            let next = match (leg.crossing, leeway) {
                (None, _) if number == 0 || self.crossing().is_none() => rate(from, leg.to, leg.room),
                (Some(_), Some(leeway)) if number == 0 => rate(from, leg.to, leeway),
                (Some(_), _) => rate(from, from, KERB),
                _ => break,
            };
            (best, from) = (if next.1 < best.1 { next } else { best }, leg.to);
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use ca2rve_road_network::Network;

    use super::*;

    #[test]
    fn a_crossing_ends_at_its_kerb_and_not_on_the_road_beyond() {
        let mut crossing = Leg::path(1, Point3::new(7.0, 0.0, 0.0));
        crossing.crossing = Some(0);
        let has_crossed = |x| {
            Way { legs: vec![crossing], ..Way::new(0, Point3::origin()) }.move_on(Point3::new(x, 0.2, 0.0))
        };
        assert_eq!([6.0, 7.0, 9.0].map(has_crossed), [false, true, false]);
    }

    #[test]
    fn aiming_leads_round_any_corner_without_leaving_the_pavement() {
        for (degrees, room) in (-17..=17).flat_map(|it| [0.3, 0.75].map(|room| (f64::from(it) * 10.0, room)))
        {
            let ((sin, cos), corner) = (libm::sincos(degrees.to_radians()), Point3::new(4.0, 0.0, 0.0));
            let mut legs =
                [corner + Vector2::new(cos, sin).push(0.0) * 4.0, corner].map(|to| Leg::path(0, to));
            legs[1].room = room;
            let (mut way, mut here) =
                (Way { legs: legs.into(), ..Way::new(0, Point3::origin()) }, Point3::origin());
            for _ in 0..150 {
                here += (way.aim(here, 2.0) - here).cap_magnitude(0.1);
                assert!(way.stray(here, None).1 < 0.06, "{degrees}°, {room} m: {here}");
                way.move_on(here);
            }
            assert!(way.has_ended(), "{degrees}°, {room} m: {here}");
        }
    }

    #[test]
    fn a_way_that_was_saved_with_other_numbers_finds_its_spots_and_crossings_again() {
        let map = Network::town().expect("it is built in");
        let footways = map.footways();
        let mut way = Way::new(0, footways.spot(0).expect("it has pavements"));
        let end = footways.within_reach(0).last().expect("they lead somewhere");
        way.take(footways, footways.route(0, end, |_| 0.0).expect("it is in reach"));
        assert!(way.legs.iter().any(|leg| leg.crossing.is_some()));

        let mut saved = Way { spot: 77, planned_on: (0, 0), ..way.clone() };
        for leg in &mut saved.legs {
            (leg.spot, leg.crossing) = (leg.spot + 5, leg.crossing.map(|number| number + 1));
        }
        saved.renumber(footways);
        let places =
            |way: &Way| Vec::from_iter(way.legs.iter().map(|it| (footways.spot(it.spot), it.crossing)));
        assert_eq!((footways.spot(saved.spot), places(&saved)), (footways.spot(0), places(&way)));
    }
}
