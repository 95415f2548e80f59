//! How badly the route, a halt, a blockage or an order needs another lane.

use ca2rve_road_network::{Network, Side};
use ca2rve_traffic::protocol::Halting;
use ca2rve_traffic_models::Lmrs;

use super::context::Context;
use super::halts::Halts;
use super::opening::{DURATION, extra_room, has_halted_in_lane, lane_to_return_to};
use crate::picture::Picture;
use crate::route::{Lanes, Navigator};

/// The next change may begin this far before the tail has left the last lane.
const TAIL_SLACK: f64 = 1.0;
/// What stands no farther than this before a driver's own halt stands at that halt, and is waited for, in metres.
const OWN_STOP: f64 = 25.0;
/// How far beyond the rear of a blockage the other lane has to lead on.
const WAY_BACK: f64 = 15.0;

/// The lanes of the road, unless the vehicle is still changing between them or overtaking.
#[inline]
pub(super) fn lanes_to_choose_from(navigator: &Navigator, cx: &Context<'_, '_>) -> Option<Lanes> {
    let is_steering = cx.controls.leaving.is_some_and(|it| it.tail_clear - TAIL_SLACK > cx.picture.odometer);
    navigator.lanes.filter(|_| {
        (!is_steering || has_halted_in_lane(cx.picture) || lane_to_return_to(navigator, cx).is_some())
            && cx.controls.passing.is_none()
            && !cx.urgency.keeps_lane
    })
}

pub(super) struct Need {
    side: Option<Side>,
    /// The metres within which the change has to begin.
    pub left_to_go: f64,
    desire: f64,
}

impl Need {
    /// Nothing, if the driver has to stay in its lane for a halt, or until it is past what is parked before that.
    #[inline]
    pub fn of(lanes: Lanes, halts: &Halts, cx: &Context<'_, '_>) -> Option<Self> {
        let Picture { speed, odometer, .. } = *cx.picture;
        let within = |side: Option<Side>, left_to_go: f64, changes: u8| {
            let desire = side.map_or(0.0, |_| Lmrs::route_desire(left_to_go, speed, changes.max(1).into()));
            Self { side, left_to_go, desire }
        };
        let mut need = within(lanes.better(), lanes.own - odometer, lanes.changes.max(lanes.changes_to_come));
        let extra = extra_room(lanes.changes, cx.picture.vehicle);
        if extra > 0.0 {
            need.desire =
                need.desire.max(within(need.side, (need.left_to_go - extra).max(0.0), lanes.changes).desire);
        }
        let blockage = way_round(lanes, cx);
        if let Some((side, halt, length)) = halts.side_of_next(cx)
            && halt < lanes.own
            && blockage.is_none_or(|(_, distance, may_leave)| {
                halt - odometer < distance + if may_leave { OWN_STOP.max(length) } else { 0.0 }
            })
        {
            let is_too_late = halt - odometer < Network::SHORTEST_LANE_CHANGE.max(DURATION * speed);
            // A bay that has to be left before the halt is of no use.
            if side.is_none_or(|side| lanes.on(side) < halt)
                || is_too_late
                || cx.picture.has_obstacle_beside(halt)
            {
                return None;
            }
            need = within(side, halt - odometer, 1);
        }
        if let Some((side, distance, _)) = blockage.filter(|&(_, distance, _)| distance < need.left_to_go) {
            need = within(Some(side), distance, 1);
        }
        if let Some(side) = cx.orders.as_ref().and_then(|orders| orders.side).or(cx.wanted_lane) {
            (need.side, need.desire) = (Some(side), need.desire.max(Lmrs::SYNCHRONISED));
        }
        Some(need)
    }

    /// The side, once the desire is high enough to act on.
    #[inline]
    pub fn pressing_side(&self) -> Option<Side> {
        self.side.filter(|_| self.desire >= Lmrs::FREE)
    }

    /// Whether no later road will do for the change.
    pub fn is_due_on_this_lane(&self, cx: &Context<'_, '_>) -> bool {
        let (lane, s) = cx.picture.vehicle.place();
        s + self.left_to_go <= cx.picture.map[lane].length()
    }

    /// The route's part of the desire for `side`. It is negative for a lane that would have to be left sooner.
    pub fn desire_toward(&self, side: Side, lanes: Lanes, cx: &Context<'_, '_>) -> f64 {
        if self.side == Some(side) {
            self.desire
        } else if lanes.is_worse(side) {
            -Lmrs::route_desire(
                lanes.on(side) - cx.picture.odometer,
                cx.picture.speed,
                u32::from(lanes.changes) + 1,
            )
        } else {
            0.0
        }
    }
}

/// The side on which to get round something that has halted in the lane, the distance to it, and whether it has a
/// driver. One who has long stood behind it takes even a lane that does not lead along its route.
#[inline]
fn way_round(lanes: Lanes, cx: &Context<'_, '_>) -> Option<(Side, f64, bool)> {
    let Picture { map, vehicle, odometer, .. } = *cx.picture;
    let halted = cx
        .picture
        .slow_vehicles()
        .find(|slow| slow.it.halting != Halting::No && slow.it.rear.speed < 1.0 && !vehicle.keeps_track())?;
    let (rear, sides) = (halted.it.rear.touch, [map.driving_side().opposite(), map.driving_side()]);
    let is_stuck = cx.controls.is_gridlocked && halted.it.length == 0.0;
    let is_open = |side: &Side| {
        map[vehicle.place().0]
            .neighbour(*side)
            .is_some_and(|it| map[it].permissions().admits(vehicle.access()))
    };
    let side = sides.into_iter().find(|&side| lanes.on(side) > rear + WAY_BACK);
    let side = side.or_else(|| sides.into_iter().find(is_open).filter(|_| is_stuck))?;
    Some((side, rear - odometer, halted.it.length > 0.0))
}
