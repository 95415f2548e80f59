//! Changing lanes: think of it, check the mirror, signal, check again, steer.

use rand::RngExt;

use super::navigator::Lanes;
use super::speed::{CHANGE_PACE, EMERGENCY, LAST_GAP, PLANNED};
use super::thought::Thought;
use crate::ObjectId;
use crate::road::{Halting, Leaving, Nearby, Seen, Vehicle};
use crate::road_network::{Network, SegmentId, Side};
use crate::traffic_models::{Change, Leader, Mobil, stopping_distance};

/// Seconds that a change takes where there is room.
const DURATION: f64 = 3.8;
/// The share of a change after which the front is clear of the old lane.
const FRONT_CLEAR: f64 = 0.85;
/// The next change may begin this far before the tail has left the last lane.
const TAIL_SLACK: f64 = 1.0;
/// How far beyond the rear of a blockage the other lane has to lead on.
const WAY_BACK: f64 = 15.0;
/// Seconds of signalling before a change.
const WARNING: f64 = 0.8;
/// MOBIL's threshold, and the bias toward the kerb that just overcomes it on a free road, m/s².
const THRESHOLD: f64 = 0.2;
const KERB_BIAS: f64 = 0.3;
/// The braking that a change may ask of anybody, m/s².
const IMPOSED: f64 = 2.5;
/// After letting somebody in, a driver goes this far before it lets in another.
const COURTESY_INTERVAL: f64 = 12.0;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Changing {
    next_thought: f64,
    considering: Option<Side>,
    /// Who was last let in, and where.
    let_in: Option<(ObjectId, f64)>,
}

/// A change that the road has room for.
struct Opening {
    target: SegmentId,
    length: f64,
}

impl Thought<'_, '_> {
    #[inline]
    pub fn change_lane(&mut self) {
        let is_steering = self.controls.leaving.is_some_and(|it| it.tail_clear - TAIL_SLACK > self.odometer);
        let Some(lanes) =
            self.wits.navigator.lanes.filter(|_| !is_steering && self.controls.passing.is_none())
        else {
            return;
        };
        let left_to_go = lanes.own - self.odometer;
        let (better, best) =
            if lanes.left > lanes.right { (Side::Left, lanes.left) } else { (Side::Right, lanes.right) };
        let for_route = (best > lanes.own + 5.0 && left_to_go < 150.0 + 10.0 * self.speed).then_some(better);
        let (for_route, left_to_go) = match self.side_of_halt().zip(self.controls.course.halt) {
            Some((side, halt)) if halt < lanes.own => {
                if side.is_none()
                    || halt - self.odometer < Network::SHORTEST_LANE_CHANGE.max(DURATION * self.speed)
                {
                    return;
                }
                (side, halt - self.odometer)
            }
            _ => (for_route, left_to_go),
        };
        let (for_route, left_to_go) = match self.way_round(lanes) {
            Some((side, distance)) if distance < left_to_go => (Some(side), distance),
            _ => (for_route, left_to_go),
        };
        let for_route = self.wits.orders.as_ref().and_then(|orders| orders.side).or(for_route);
        let Some(side) = for_route.or_else(|| self.side_worth_a_look(lanes)) else { return };
        let Some(opening) = self.opening(
            side,
            for_route.is_some(),
            if side == Side::Left { lanes.left } else { lanes.right },
        ) else {
            self.wits.changing.considering = None;
            return;
        };
        let urgent = for_route.is_some() && left_to_go < 50.0 + 6.0 * self.speed;
        let free = self.can_pull_out(opening.length, urgent);
        self.controls.watch_side = Some(side);
        let since = self.controls.signal.filter(|signal| signal.0 == side).map(|(_, since, _)| since);
        self.controls.signal =
            since.or(for_route.map(|_| self.now)).map(|since| (side, since, urgent && free));
        // The view lists the other lane only from the step after the driver turned to it.
        if self.looked(side) != self.now || since.is_none() && self.wits.changing.next_thought > self.now {
            return;
        }
        match (free && self.gap_suits(side, for_route.is_some()) && !self.has_crossers_ahead(), since) {
            (true, Some(since)) if self.now - since >= WARNING => self.steer_into(opening),
            (true, _) => self.controls.signal = Some((side, since.unwrap_or(self.now), urgent)),
            (false, _) => self.wits.changing.considering = None,
        }
        if self.wits.changing.considering.is_none() && for_route.is_none() {
            self.controls.watch_side = None;
            self.wits.changing.next_thought = self.now + self.situation.rng().random_range(3.0..7.0);
        }
    }

    /// The side on which to get round something that has halted in the lane, and the distance to it.
    #[inline]
    fn way_round(&self, lanes: Lanes) -> Option<(Side, f64)> {
        let rear = self.percepts.iter().find_map(|percept| match percept.data().0 {
            Seen::Slow(it) if it.halting != Halting::No && it.rear.speed < 1.0 => Some(it.rear.touch),
            _ => None,
        })?;
        let leads_past =
            |side: &Side| if *side == Side::Left { lanes.left } else { lanes.right } > rear + WAY_BACK;
        let side =
            [self.map.driving_side().opposite(), self.map.driving_side()].into_iter().find(leads_past)?;
        Some((side, rear - self.odometer))
    }

    /// Now and then: the overtaking side behind somebody slow, and otherwise the kerb side.
    #[inline]
    fn side_worth_a_look(&mut self, lanes: Lanes) -> Option<Side> {
        let changing = self.wits.changing;
        if changing.considering.is_some() || self.now < changing.next_thought {
            return changing.considering;
        }
        let kerb = self.map.driving_side();
        let held_up = self.leader().is_some_and(|leader| {
            f64::from(leader.speed) < self.desired_speed - 1.5
                && leader.touch - self.odometer < 20.0 + 3.0 * self.speed
        });
        let leads_on = |side: &Side| {
            let deadline = if *side == Side::Left { lanes.left } else { lanes.right };
            deadline >= lanes.own.min(self.odometer + 300.0 + 12.0 * self.speed) && deadline > self.odometer
        };
        let side = [kerb.opposite()].into_iter().filter(|_| held_up).chain([kerb]).find(leads_on);
        let pause = if side.is_some() { 1e-3 } else { self.situation.rng().random_range(1.0..3.0) };
        self.wits.changing = Changing { considering: side, next_thought: self.now + pause, ..changing };
        side
    }

    fn leader(&self) -> Option<Nearby> {
        let leaders = self.percepts.iter().filter_map(|percept| match percept.data().0 {
            Seen::Leader(leader, ..) => Some(leader),
            _ => None,
        });
        leaders.min_by(|a, b| a.touch.total_cmp(&b.touch))
    }

    /// `deadline` is the place by which a further change has to begin.
    fn opening(&self, side: Side, needed: bool, deadline: f64) -> Option<Opening> {
        let (lane, s) = self.body.place();
        let target = self.map[lane]
            .neighbour(side)
            .filter(|&lane| self.map[lane].access().admits(self.body.kind().access()))?;
        let zone =
            self.map.change_zone(lane, target).filter(|zone| zone.start <= s && !self.body.is_swerving())?;
        let before_the_next = deadline - self.odometer - 0.5 * self.body.size().length();
        let room = if needed && deadline.is_finite() {
            (zone.end - s).min(before_the_next.max(Network::SHORTEST_LANE_CHANGE))
        } else {
            zone.end - s
        };
        let easy = Network::SHORTEST_LANE_CHANGE.max(DURATION * self.speed);
        let least =
            if needed { Network::SHORTEST_LANE_CHANGE.max(self.speed / CHANGE_PACE) } else { easy + 15.0 };
        // The new lane may have a line at its end, and a queue beyond that has not been seen.
        let fits = room >= least && room >= stopping_distance(self.speed, PLANNED);
        if needed && !fits {
            return (room >= Network::SHORTEST_LANE_CHANGE)
                .then_some(Opening { target, length: f64::INFINITY });
        }
        fits.then_some(Opening { target, length: easy.min(room) })
    }

    /// Whether the vehicle can get out from behind its leader. One that must hangs back for it.
    fn can_pull_out(&mut self, length: f64, urgent: bool) -> bool {
        if length.is_infinite() {
            self.at_most(-1.5_f64.min(self.speed));
            return false;
        }
        let Some(leader) = self.leader() else { return true };
        let stops_at = leader.touch + stopping_distance(f64::from(leader.speed), 3.5);
        let needed = FRONT_CLEAR * Network::SHORTEST_LANE_CHANGE;
        if urgent && stops_at - needed - 1.0 - self.odometer > stopping_distance(self.speed, 3.5) {
            self.stop_before(stops_at - needed - 1.0, PLANNED);
        }
        leader.speed > 4.0 || stops_at - self.odometer > FRONT_CLEAR * length
    }

    /// MOBIL on what the mirror shows, and on top of it a stop that is certain for both followers.
    fn gap_suits(&self, side: Side, needed: bool) -> bool {
        let (style, speed) = (&self.wits.style, self.speed);
        let follow =
            |speed: f64, desired: f64, leader: Leader| style.following.adaptive(speed, desired, leader);
        let free = Leader::standing(f64::INFINITY);
        let can_stop = |gap: f64, behind: f64, ahead: f64| {
            let worst = stopping_distance(behind, EMERGENCY - 1.0) + behind * (0.2 + self.step);
            gap > LAST_GAP && gap - LAST_GAP + stopping_distance(ahead, Vehicle::HARDEST_BRAKING) > worst
        };
        let staying = follow(
            speed,
            self.desired_speed,
            self.leader().map_or(free, |leader| self.extrapolated(leader, 0.0)),
        );
        let mut moving = follow(speed, self.desired_speed, free);
        let (mut new_follower, mut old_follower) = (0.0, 0.0);
        for percept in self.percepts.iter().filter(|percept| percept.time() == self.now) {
            // Another driver is taken to be content with its speed, and to follow as this one does.
            let behind = |other: Nearby| {
                let theirs = f64::from(other.speed);
                follow(theirs, theirs.max(1.0), Leader::new(self.odometer - other.touch, speed, 0.0)).min(0.0)
            };
            match percept.data().0 {
                Seen::BesideAhead(other)
                    if can_stop(other.touch - self.odometer, speed, f64::from(other.speed)) =>
                {
                    moving = moving.min(follow(speed, self.desired_speed, self.extrapolated(other, 0.0)));
                }
                // Somebody who is crossing a junction counts on the room beyond it.
                Seen::BesideBehind(other, crossing)
                    if can_stop(self.odometer - other.touch, f64::from(other.speed), speed)
                        && !(crossing
                            && other.speed > 0.5
                            && speed < 4.0
                            && self.odometer - other.touch < 25.0) =>
                {
                    new_follower = behind(other).min(new_follower);
                }
                Seen::BesideAhead(_) | Seen::BesideBehind(..) => return false,
                Seen::Follower(other) => old_follower = behind(other),
                _ => {}
            }
        }
        let mobil = Mobil::new(style.politeness(), THRESHOLD, IMPOSED).unwrap_or_default();
        let own = Change::new(staying, moving);
        let bias = match (needed, side == self.map.driving_side()) {
            (true, _) => f64::INFINITY,
            (false, true) if speed > 5.0 => KERB_BIAS,
            (false, _) => -KERB_BIAS,
        };
        mobil.is_safe(own)
            && mobil.changes(own, Change::new(0.0, new_follower), Change::new(old_follower, 0.0), bias)
    }

    #[cold]
    fn steer_into(&mut self, Opening { target, length }: Opening) {
        let (lane, s) = self.body.place();
        let front_clear = self.odometer + FRONT_CLEAR * length;
        let tail_clear = self.odometer + length + 0.5 * self.body.size().length();
        self.controls.leaving = Some(Leaving { lane, start: self.odometer - s, front_clear, tail_clear });
        (self.controls.steer_over, self.controls.watch_side, self.goes_on) = (length, None, true);
        if let Some(orders) = &mut self.wits.orders {
            orders.side = None;
        }
        self.wits.changing.considering = None;
        self.move_to_lane(
            target,
            self.odometer - crate::road::abreast(self.map, self.body.guide(), (lane, s), target),
        );
        for percept in self.percepts {
            if let Seen::BesideAhead(leader) = percept.data().0 {
                self.keep_behind(leader, 0.0);
            }
        }
    }

    /// Makes room for a vehicle in front that has to come in, one at a time as in a zip.
    pub fn let_in(&mut self, id: ObjectId, other: Nearby) {
        let swapping = self.controls.signal.is_some_and(|(.., urgent)| urgent);
        if swapping && other.touch - self.odometer < LAST_GAP + 0.5 {
            // Of two abreast who want each other's lanes, the one behind drops back.
            return self.at_most(-PLANNED);
        }
        let known = self.wits.changing.let_in;
        if known.is_some_and(|(last, at)| last != id && self.odometer < at + COURTESY_INTERVAL) {
            return;
        }
        let following = self.wits.style.following;
        let stops_at = other.touch + stopping_distance(f64::from(other.speed), 3.5) - LAST_GAP - 0.2;
        if other.touch - self.odometer > LAST_GAP
            && stops_at - self.odometer > stopping_distance(self.speed, 3.0)
        {
            self.wits.changing.let_in = Some((id, self.odometer));
            self.at_most(
                following.adaptive(self.speed, self.desired_speed, self.extrapolated(other, 0.0)).max(-2.0),
            );
            self.stop_before(stops_at, PLANNED);
        }
    }
}
