//! The path of a lane change, and whether the road and the vehicle in front leave room for it.

use ca2rve_road_network::{Dimensions, Network, SegmentId, Side};
use ca2rve_traffic::Vehicle;
use ca2rve_traffic::protocol::{End, Halting, Leaving, Nearby, eased};
use ca2rve_traffic_models::stopping_distance;

use super::context::Context;
use crate::control::{CHANGE_PACE, IN_GOOD_TIME, PLANNED};
use crate::picture::Picture;
use crate::route::Navigator;

/// Seconds that a change takes where there is room.
pub(super) const DURATION: f64 = 3.8;
/// It is laid out for up to this much more speed than the driver has, in m/s.
const GATHERING: f64 = 5.0;
/// The shortest change of a car, at which its wheels turn by about 35°, in metres.
const TIGHTEST: f64 = 6.0;
/// A long vehicle takes this many of its lengths if it can, so that its tail does not swing out of its lane, and
/// otherwise this many.
const LENGTHS: [f64; 2] = [1.5, 0.8];
/// A change that nothing needs has to end this far before the lane does, in metres.
const SPARE: f64 = 15.0;
/// Where the lane runs on, it may take this share of the usual way instead.
const BRISK: f64 = 0.8;
/// Whoever stays in the old lane reaches no farther than this from its middle, in metres.
const OLD_LANE: f64 = 1.45;
/// The metres from the middle of a lane within which a change into it is all but done.
const IN_LANE: f64 = 0.9;
/// And those that the side of its tail may reach out, since traffic in the old lane no longer minds it.
const TAIL_IN_LANE: f64 = 2.1;
/// From this length a vehicle's tail may swing out, and it may do so this far into the next lane, in metres.
pub(super) const TAIL_SWINGS: f64 = 10.0;
const OVER_THE_LINE: f64 = 0.25;
/// A car and its gap, in metres.
const STAGGER: f64 = 7.5;
/// A leader slower than this may stay where it is, in m/s.
const HALTING: f32 = 1.5;

/// A change that there is room for.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub target: SegmentId,
    pub length: f64,
    /// The metres between the two lanes.
    shift: f64,
    /// How much of that the vehicle has already, which is negative if it is on the far side of its lane.
    start: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Hitch {
    NoRoom,
    /// There is room for a change at a lower speed.
    TooFast,
    /// The vehicle in front is too near to get out from behind.
    BoxedIn,
}

/// The metres from the start of a change.
pub(super) struct Sweep {
    /// Something whose rear would be touched beyond this is missed.
    pub front_clear: f64,
    /// All of the vehicle is out of the old lane.
    pub tail_clear: f64,
    /// How far its tail swings out to the other side.
    swing: f64,
}

impl Opening {
    pub fn toward(
        side: Side,
        is_needed: bool,
        navigator: &Navigator,
        cx: &Context<'_, '_>,
    ) -> Result<Self, Hitch> {
        let Picture { map, vehicle, speed, odometer, .. } = *cx.picture;
        let ((lane, s), own) = (vehicle.place(), vehicle.size().length());
        let is_open = |&target: &SegmentId| {
            map[target].permissions().admits(vehicle.access()) && !navigator.route.is_closed(target)
        };
        let target = map[lane].neighbour(side).filter(is_open).ok_or(Hitch::NoRoom)?;
        // One who is stuck crosses a solid line.
        let zone = if cx.controls.is_gridlocked {
            map.room_to_change(lane, target)
        } else {
            map.change_zone(lane, target)
        };
        let may_begin = !vehicle.is_swerving()
            || has_halted_in_lane(cx.picture)
            || lane_to_return_to(navigator, cx) == Some(target);
        let zone = zone.filter(|zone| zone.start <= s && may_begin);
        let mut room = zone.ok_or(Hitch::NoRoom)?.end - s;
        // The new lane may have a line at its end.
        let onward = navigator.lanes.filter(|_| runs_on(target, cx)).map(|lanes| lanes.on(side) - odometer);
        let can_stop = onward.map_or(room, |it| it.max(room))
            >= stopping_distance(speed, if is_needed { IN_GOOD_TIME } else { PLANNED });
        if is_needed {
            let short = 0.5 * own + if side == map.driving_side() { STAGGER } else { 0.0 };
            let before_the_next =
                navigator.lanes.map_or(f64::INFINITY, |lanes| lanes.on(side)) - odometer - short;
            room = room.min(before_the_next.max(Network::SHORTEST_LANE_CHANGE).max(LENGTHS[1] * own));
        }
        let easy = Network::SHORTEST_LANE_CHANGE.max(DURATION * expected_speed(cx)).max(LENGTHS[0] * own);
        let least = TIGHTEST.max(speed / CHANGE_PACE).max(room.min(LENGTHS[1] * own));
        let unhurried = if onward.is_some() { least.max(BRISK * easy) } else { easy + SPARE };
        if room < if is_needed { TIGHTEST } else { unhurried } {
            return Err(Hitch::NoRoom);
        } else if room < least || !can_stop {
            return Err(Hitch::TooFast);
        }
        let (longest, shift) = (easy.min(room), shift_to(target, cx));
        let mut openings = [1.0, 0.75, 0.5, 0.25, 0.0].into_iter().map(|share| Self {
            target,
            length: least + share * (longest - least),
            shift,
            start: if side == map.driving_side() { vehicle.kerbward() } else { -vehicle.kerbward() },
        });
        let spare = (map[lane].line().width_at(s) - vehicle.size().width()) / 2.0 + OVER_THE_LINE;
        // From a standstill at the end of the kerb lane, the tail may swing over the verge.
        let has_verge = speed == 0.0
            && room < LENGTHS[1] * own
            && side != map.driving_side()
            && map[lane].neighbour(side.opposite()).is_none();
        let stays_in = |it: &Self| own < TAIL_SWINGS || has_verge || it.sweep(vehicle).swing < spare;
        if !openings.clone().next().as_ref().is_some_and(stays_in) {
            return Err(Hitch::NoRoom);
        }
        match first_halted(cx.picture) {
            Some(touch) => {
                openings.find(|it| odometer + it.sweep(vehicle).front_clear < touch && stays_in(it))
            }
            None => openings.next(),
        }
        .ok_or(Hitch::BoxedIn)
    }

    /// Drives the change on a straight road, with the rear axle trailing.
    pub fn sweep(&self, vehicle: &Vehicle) -> Sweep {
        let size = vehicle.size();
        let needed = (OLD_LANE + size.width() / 2.0).min(self.shift - 0.15);
        let step = (self.length / 20.0).min(size.wheelbase() / 2.0);
        let (mut way, mut rear, mut foremost) = (0.0, self.start, 0.0_f64);
        let mut swing = 0.0_f64;
        loop {
            way += step;
            let front = self.start + (self.shift - self.start) * eased(way / self.length);
            rear += (front - rear) * step / (size.wheelbase() + step);
            let slope = ((front - rear) / size.wheelbase()).max(1e-6);
            swing = swing.max(slope * (size.length() - Dimensions::OVERHANG) - front);
            // How far behind the guide point the vehicle's side leaves the old lane.
            let behind = ((front - needed) / slope).max(-Dimensions::OVERHANG);
            if behind > size.length() {
                return Sweep {
                    front_clear: foremost + step - Dimensions::OVERHANG,
                    swing,
                    tail_clear: way.max(self.length) + 1.0,
                };
            }
            foremost = foremost.max(way - behind);
        }
    }
}

/// The reading at which the driver would touch the first in front who may stay there, also beyond one who moves.
fn first_halted(picture: &Picture<'_>) -> Option<f64> {
    picture.leaders().map(|it| it.it.rear).filter(|it| it.speed < HALTING).map(|it| it.touch).reduce(f64::min)
}

/// The lane that it has not quite left, if the new one has turned out to be blocked, or to end before it is across.
#[inline]
pub(super) fn lane_to_return_to(navigator: &Navigator, cx: &Context<'_, '_>) -> Option<SegmentId> {
    let Picture { map, vehicle, speed, odometer, .. } = *cx.picture;
    let old = cx.controls.leaving.filter(|_| speed < 0.1)?.lane;
    let is_blocked =
        cx.picture.slow_vehicles().any(|it| it.it.halting == Halting::Parked || it.it.length == 0.0);
    let needed = navigator.lanes.and_then(|lanes| map[vehicle.place().0].neighbour(lanes.better()?));
    let is_at_end = matches!(cx.controls.course.end, End::Stops(deadline) if deadline - odometer < 1.0);
    (is_blocked || is_at_end && needed == Some(old)).then_some(old)
}

/// Tightens a change that is under way, if somebody who has halted in front would otherwise leave the vehicle astride.
pub(super) fn steer_harder(cx: &mut Context<'_, '_>) {
    let Picture { map, vehicle, speed, odometer, .. } = *cx.picture;
    let (Some(leaving @ Leaving { from: Some(from), .. }), Some(touch)) =
        (cx.controls.leaving, first_halted(cx.picture))
    else {
        return;
    };
    let (target, laid) = (vehicle.place().0, cx.controls.steer_over);
    let (share, least) = ((odometer - from) / laid, TIGHTEST.max(speed / CHANGE_PACE));
    let is_in_the_way = touch < leaving.front_clear;
    let can_tighten = (0.0..1.0).contains(&share) && least < laid && vehicle.size().length() < TAIL_SWINGS;
    if !is_in_the_way || !can_tighten || map[leaving.lane].road() != map[target].road() {
        return;
    }
    let shift = shift_to(leaving.lane, cx);
    for length in [0.75, 0.5, 0.25, 0.0].map(|it| least + it * (laid - least)) {
        let (from, sweep) =
            (odometer - share * length, Opening { target, length, shift, start: 0.0 }.sweep(vehicle));
        if from + sweep.front_clear < touch {
            // The tail follows no faster than before.
            let tail_clear =
                (odometer + (1.0 - share) * length + vehicle.size().length()).max(from + sweep.tail_clear);
            let (front_clear, tail_clear) = (from + sweep.front_clear, tail_clear.min(leaving.tail_clear));
            cx.controls.leaving = Some(Leaving { from: Some(from), front_clear, tail_clear, ..leaving });
            (cx.controls.steer_over, cx.goes_on) = (length, true);
            return;
        }
    }
}

/// The mean speed of a change. One that is laid out for a crawl would hold the driver to that, and all who follow.
fn expected_speed(cx: &Context<'_, '_>) -> f64 {
    let Picture { speed, odometer, .. } = *cx.picture;
    let keeping_up = |it: &Nearby| f64::from(it.speed) + (it.touch - odometer).max(0.0) / DURATION;
    let free = (speed + GATHERING).min(cx.control.desired_speed);
    cx.picture.beside_ahead().map(|other| keeping_up(other.it)).fold(free, f64::min).max(speed)
}

/// Whether the map only cuts the road at the end of `lane`, so that there is nothing to stop for within a braking distance.
fn runs_on(lane: SegmentId, cx: &Context<'_, '_>) -> bool {
    let (map, class) = (cx.picture.map, cx.controls.course.class);
    let reach = map[lane].length() + stopping_distance(cx.picture.speed, PLANNED);
    let mut ahead = map.straight_on(lane).skip(1).take_while(|&(_, start)| start < reach).peekable();
    ahead.peek().is_some() && ahead.all(|(segment, _)| map.guarded_for(segment, class).is_empty())
}

/// A change is over once the tail has left the old lane, which takes a long vehicle longer if it turns meanwhile. One
/// who is blocked in the new lane lets the old one go as soon as it is out of it.
#[inline]
pub(crate) fn still_leaving(leaving: Leaving, picture: &Picture<'_>) -> Option<Leaving> {
    let Picture { map, vehicle, odometer, .. } = *picture;
    let is_under_way = leaving.tail_clear > odometer;
    if is_under_way && !(has_halted_in_lane(picture) && picture.slow_vehicles().next().is_some()) {
        return Some(leaving);
    }
    let (size, line) = (vehicle.size(), map.segment(leaving.lane)?.line());
    let (tail, near) =
        (vehicle.centre() - vehicle.axis().push(0.0) * size.length() / 2.0, odometer - leaving.start);
    let (s, lateral) = line.project_between(tail, near - 2.0 * size.length(), near);
    let is_in_lane = s < line.length() && lateral.abs() - size.width() / 2.0 < OLD_LANE;
    let may_lag = size.length() >= TAIL_SWINGS && near < line.length() + size.length();
    (is_in_lane && (is_under_way || may_lag)).then_some(leaving)
}

/// A driver who has had to stop just before the end of one change may begin the next.
#[inline]
pub(super) fn has_halted_in_lane(picture: &Picture<'_>) -> bool {
    let (vehicle, (lane, s)) = (picture.vehicle, picture.vehicle.place());
    let is_in_lane = || {
        let (point, along) = picture.map[lane].line().at(s);
        let front = along.perp(&(vehicle.guide() - point).xy());
        let tail = front - along.perp(&vehicle.axis()) * (vehicle.size().length() - Dimensions::OVERHANG);
        front.abs() < IN_LANE && tail.abs() + vehicle.size().width() / 2.0 < TAIL_IN_LANE
    };
    picture.speed < 0.1 && is_in_lane()
}

fn shift_to(target: SegmentId, cx: &Context<'_, '_>) -> f64 {
    let Picture { map, vehicle, .. } = *cx.picture;
    let (lane, s) = vehicle.place();
    let guess = s * map[target].length() / map[lane].length().max(1e-3);
    let lateral = map[target].line().project_between(map[lane].line().at(s).0, guess - 25.0, guess + 25.0).1;
    lateral.abs().clamp(1.0, 10.0)
}

/// Leaves room to get out from behind the leader.
pub(super) fn hang_back(cx: &mut Context<'_, '_>) {
    let Some(leader) = cx.picture.nearest_leader() else { return };
    let room = room_behind_leader(cx.picture.vehicle);
    stop_if_not_too_late(leader.touch + stopping_distance(f64::from(leader.speed), IN_GOOD_TIME) - room, cx);
}

/// The metres that a long vehicle takes for so many `changes`, beyond those that the route leaves for a car.
#[inline]
pub(super) fn extra_room(changes: u8, vehicle: &Vehicle) -> f64 {
    let changes = f64::from(changes.max(1));
    let needed = (2.0 * changes - 1.0) * vehicle.size().length() - changes * Network::SHORTEST_LANE_CHANGE;
    if vehicle.size().length() < TAIL_SWINGS { 0.0 } else { needed.max(0.0) }
}

/// Whoever has to move toward the kerb stops short of the last place to do so, lest two who want each other's lanes end
/// up side by side. So does whoever wants `extra` room.
pub(super) fn stop_short(side: Side, extra: f64, cx: &mut Context<'_, '_>) {
    let Picture { map, vehicle, odometer, .. } = *cx.picture;
    let ((lane, s), End::Stops(deadline)) = (vehicle.place(), cx.controls.course.end) else { return };
    let earliest = odometer - s + map[lane].changeable().start + vehicle.size().length();
    let is_across =
        |line: f64| cx.controls.leaving.is_none_or(|it| it.tail_clear < line + 0.5 * vehicle.size().length());
    let staggered = deadline - if side == map.driving_side() { STAGGER } else { 0.0 };
    let roomy = (staggered - extra).max(earliest + 1.0).min(staggered);
    let lines =
        [Some(roomy).filter(|&line| is_across(line - 0.5 * vehicle.size().length())), Some(staggered)];
    if let Some(line) =
        lines.into_iter().flatten().find(|&line| line < deadline && line > earliest && is_across(line))
    {
        stop_if_not_too_late(line, cx);
    }
}

/// The metres that a long vehicle has to reverse for a change to `side` that it has no room for.
#[cold]
pub(super) fn room_lacking_toward(side: Side, navigator: &Navigator, cx: &Context<'_, '_>) -> f64 {
    let Picture { map, vehicle, odometer, .. } = *cx.picture;
    let ((lane, s), length) = (vehicle.place(), vehicle.size().length());
    let zone = map[lane].neighbour(side).and_then(|target| map.change_zone(lane, target));
    let stays = cx.picture.slow_vehicles().find(|it| it.it.halting == Halting::Parked || it.it.length == 0.0);
    match (Opening::toward(side, true, navigator, cx), stays, zone) {
        _ if length < TAIL_SWINGS => 0.0,
        (Err(Hitch::BoxedIn), Some(slow), _) => {
            (room_behind_leader(vehicle) - (slow.it.rear.touch - odometer)).max(1.0)
        }
        (Err(Hitch::NoRoom), _, Some(zone))
            if zone.end - length > zone.start && cx.controls.leaving.is_none() =>
        {
            let changes = navigator.lanes.map_or(1, |lanes| lanes.changes);
            let roomy = zone.end
                - extra_room(changes, vehicle)
                - f64::from(changes) * (Network::SHORTEST_LANE_CHANGE + 2.0)
                - STAGGER;
            s - roomy.max(zone.start + length)
        }
        _ => 0.0,
    }
}

fn room_behind_leader(vehicle: &Vehicle) -> f64 {
    TIGHTEST.max(1.1 * vehicle.size().length()) + 1.0
}

fn stop_if_not_too_late(line: f64, cx: &mut Context<'_, '_>) {
    let earliest = cx.picture.odometer + stopping_distance(cx.picture.speed, IN_GOOD_TIME);
    if line > earliest - 1.0 {
        cx.control.stop_before(line.max(earliest + 0.25), PLANNED);
    }
}
