//! Making the halts that are planned.

use ca2rve_road_network::{Dimensions, Network, RoadId, SegmentId, Side};
use ca2rve_traffic::protocol::Halting;

use super::context::Context;
use super::overtaking::room_to_pull_out;
use super::yard::Goal;
use crate::control::{EASY, IN_GOOD_TIME};
use crate::deed::Deed;
use crate::halt::Halt;
use crate::picture::Picture;
use crate::route::Navigator;

/// A halt is shown this far before it, and moving off this many seconds before.
const SHOWN_FROM: f64 = 60.0;
const WARNING: f64 = 3.0;
/// A vehicle that stands this near to its halt has reached it.
const REACHED: f64 = 1.5;
/// To keep clear of a junction, a vehicle misses a stop by at most so many metres.
const AT_THE_STOP: f64 = 30.0;
/// One that stands this near to the next cannot move up, in metres.
const QUEUEING: f64 = 5.0;
/// A driver who parks moves over to the kerb this far before its place, and keeps this far from a junction, in metres.
const PULLING_OVER: f64 = 30.0;
const PULLING_AWAY: f64 = 8.0;
/// Farther from the kerb than this, in metres, or at a greater angle, in radians, it is not parked yet.
const ASKEW: (f64, f64) = (0.3, 0.08);

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Halts {
    pub to_come: Vec<Halt>,
    /// When the current one ends.
    pub leaving_at: Option<f64>,
    /// The first lies on a road to come, so the second has to wait even if it is on this one.
    #[cfg_attr(feature = "serde", serde(default))]
    is_first_ahead: bool,
}

impl Halts {
    pub fn put_first(&mut self, halt: Halt) {
        self.to_come.insert(0, halt);
        self.leaving_at = None;
    }

    pub fn drop_first(&mut self) {
        self.to_come.drain(..self.to_come.len().min(1));
        self.leaving_at = None;
    }

    /// The index and the place of the first halt on the course that the vehicle has not passed.
    fn next_halt(&self, cx: &Context<'_, '_>) -> Option<(usize, f64)> {
        let place = |halt: &Halt| {
            let road = cx.picture.map.segment(halt.lane())?.road();
            let stages =
                cx.controls.course.stages.iter().filter(|stage| cx.picture.map[stage.segment].road() == road);
            let mut places = stages.map(|stage| {
                let (clear, s) = (
                    cx.picture.map.clear_part(stage.segment, cx.controls.course.class),
                    halt.front - Dimensions::OVERHANG,
                );
                let end =
                    if halt.is_at_kerb { (clear.end - PULLING_AWAY).max(clear.start) } else { clear.end };
                let nearest = (!clear.is_empty()).then(|| s.clamp(clear.start, end));
                let is_a_stop = halt.length > 0.0 && !halt.is_at_kerb && !halt.is_off_road;
                let place = stage.start
                    + nearest.filter(|it| !is_a_stop || (it - s).abs() < AT_THE_STOP).unwrap_or(s);
                if halt.is_at_kerb { free_place_to_park(place, cx) } else { place }
            });
            places.find(|&place| place > cx.picture.odometer - REACHED)
        };
        self.to_come
            .iter()
            .take(if self.is_first_ahead { 1 } else { 2 })
            .enumerate()
            .find_map(|(index, halt)| Some((index, place(halt)?)))
    }

    /// The roads of the next two.
    #[inline]
    pub fn roads(&self, map: &Network) -> [Option<RoadId>; 2] {
        [0, 1].map(|index| map.segment(self.to_come.get(index)?.lane())?.road())
    }

    #[cold]
    pub fn keep(&mut self, navigator: &Navigator, cx: &mut Context<'_, '_>) {
        let Picture { map, now, odometer, speed, .. } = *cx.picture;
        let [road, _] = self.roads(map);
        self.is_first_ahead = navigator.route.roads.iter().skip(1).any(|&it| Some(it) == road);
        let next = if self.leaving_at.is_some() { Some((0, odometer)) } else { self.next_halt(cx) };
        if let Some((index, place)) = next.filter(|&(index, _)| self.to_come[index].speed.is_some()) {
            if place - odometer < REACHED + speed * cx.control.dt {
                self.to_come.drain(..=index);
            }
            return;
        }
        cx.controls.course.halt = next.map(|(_, place)| place);
        let near = next.is_some_and(|(_, place)| place - odometer < SHOWN_FROM);
        cx.controls.halting = if near { Halting::Shortly } else { Halting::No };
        if next
            .is_some_and(|(index, place)| self.to_come[index].is_at_kerb && place - odometer < PULLING_OVER)
            && let Some(kerbward) = kerb(cx)
        {
            cx.controls.kerbward = kerbward as f32;
        }
        let is_reached = |&(index, place): &(usize, f64)| {
            place - odometer < REACHED + berths_taken(&self.to_come[index], cx)
        };
        let Some((index, _)) = next.filter(|it| speed < 0.1 && is_reached(it)) else { return };
        self.to_come.drain(..index);
        let halt = self.to_come[0];
        if halt.is_off_road && self.leaving_at.is_none() {
            cx.deeds.push(Deed::Parked);
        }
        let leaving_at = *self.leaving_at.get_or_insert(halt.until.max(now + halt.seconds));
        if now < leaving_at - WARNING {
            cx.controls.halting = Halting::Parked;
        } else if now >= leaving_at && cx.picture.overtakers().next().is_none() {
            self.to_come.remove(0);
            (self.leaving_at, cx.controls.course.halt, cx.controls.halting) = (None, None, Halting::No);
        }
    }

    /// Keeps to the speed of the next waypoint.
    #[cold]
    pub fn mind_waypoint(&self, cx: &mut Context<'_, '_>) {
        let Some((index, place)) = self.next_halt(cx) else { return };
        let (Halt { speed: Some(speed), length, .. }, seconds) =
            (self.to_come[index], cx.control.dt.max(0.5))
        else {
            return;
        };
        let way = (place - length - cx.picture.odometer - cx.picture.speed * seconds).max(0.0);
        cx.control.slow_to((speed * speed + 2.0 * EASY * way).sqrt(), seconds, IN_GOOD_TIME);
    }

    /// Where to shuffle to, if the vehicle has come to its parking place with too little room to pull over.
    #[cold]
    pub(super) fn goal(&self, cx: &Context<'_, '_>) -> Option<Goal> {
        let Picture { map, vehicle, .. } = *cx.picture;
        self.to_come.first().filter(|halt| halt.is_at_kerb && cx.controls.halting == Halting::Parked)?;
        let ((lane, s), kerbward) = (vehicle.place(), kerb(cx)?);
        let angle = map[lane].line().at(s).1.perp(&vehicle.axis());
        let is_askew = (vehicle.kerbward() - kerbward).abs() > ASKEW.0 || angle.abs() > ASKEW.1;
        is_askew.then_some(Goal { lane, before: s + 0.5, kerbward: Some(kerbward) })
    }

    /// With a halt to come on this road: the side on which its lane lies, unless it is this one, its place and its length.
    #[inline]
    pub fn side_of_next(&self, cx: &Context<'_, '_>) -> Option<(Option<Side>, f64, f64)> {
        self.to_come.first().filter(|halt| !halt.is_in_any_lane)?;
        let (index, place) = self.next_halt(cx)?;
        let (lane, wanted) = (cx.picture.vehicle.place().0, self.to_come[index].lane());
        let lies = |side: &Side| {
            let beside = |lane: &SegmentId| cx.picture.map[*lane].neighbour(*side);
            std::iter::successors(beside(&lane), beside).any(|other| other == wanted)
        };
        (cx.picture.map[lane].road() == cx.picture.map[wanted].road())
            .then(|| ([Side::Left, Side::Right].into_iter().find(lies), place, self.to_come[index].length))
    }
}

/// The metres by which the vehicle may fall short of `halt`, since it stands within the stop and behind somebody.
fn berths_taken(halt: &Halt, cx: &Context<'_, '_>) -> f64 {
    let Picture { odometer, vehicle, .. } = *cx.picture;
    let is_behind =
        cx.picture.nearest_leader().is_some_and(|it| it.speed < 0.1 && it.touch - odometer < QUEUEING);
    if is_behind { (halt.length - vehicle.size().length()).max(0.0) } else { 0.0 }
}

/// How far from its line the vehicle stands at the kerb, if its lane has one and it steers round nothing.
fn kerb(cx: &Context<'_, '_>) -> Option<f64> {
    let Picture { map, vehicle, .. } = *cx.picture;
    let (lane, s) = vehicle.place();
    let spare = (map[lane].line().width_at(s) - vehicle.size().width()) / 2.0;
    let is_at_edge = map[lane].road().is_some() && cx.controls.passing.is_none();
    (is_at_edge && spare > 0.0).then_some(spare)
}

/// The last reading up to `place` that is not taken by somebody who is parked, or by the way past an obstacle.
fn free_place_to_park(place: f64, cx: &Context<'_, '_>) -> f64 {
    let Picture { odometer, vehicle, .. } = *cx.picture;
    let parked = cx.picture.slow_vehicles().filter(|slow| slow.it.halting == Halting::Parked).map(|slow| {
        let rear = slow.it.rear.touch;
        (
            rear - room_to_pull_out(vehicle) - 0.5,
            rear + f64::from(slow.it.length) + vehicle.size().length() + PULLING_OVER / 2.0,
        )
    });
    let narrows =
        cx.controls.course.reservations.iter().filter(|it| it.narrows.is_some() && it.entry > odometer);
    let taken = parked.chain(narrows.map(|it| (it.entry - PULLING_AWAY, it.exit + vehicle.size().length())));
    let is_passing = cx.controls.passing.is_some();
    taken
        .filter(|&(from, to)| !is_passing && (from..to).contains(&place))
        .fold(place, |place, (from, _)| place.min(from.max(odometer)))
}
