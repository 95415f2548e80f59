//! The stock rules under the names that a tree has for them.

use ca2rve_perception::ObjectId;
use ca2rve_traffic::protocol::{End, Halting, Nearby, Squeeze};

use super::backing_off::Backing;
use super::caution::Caution;
use super::closures::note_closures;
use super::context::Context;
use super::dead_end::{KEEPS_TRYING, SETTLED, is_entangled, keep_room_to_turn, room_lacking, way_out};
use super::giving_way::{place_to_wait, queue_clear_of_sweeps};
use super::halts::Halts;
use super::junction::Approach;
use super::lane_change::Changing;
use super::narrows::note_narrows;
use super::obeying::carry_out_orders;
use super::overtaking::{is_held_up, overtake};
use super::patience::Patience;
use super::shunting::Shunting;
use super::sirens::MakingWay;
use super::temper::Temper;
use super::way_back::find_way_back;
use crate::control::{FIRM, PLANNED, SpeedWish};
use crate::order::Rule;
use crate::route::Navigator;
use crate::strategy::{STOCK, Strategy};

/// Factors on the limit for a driver who ignores it: by its own wish, and with a speed ordered.
const SPEEDING: f64 = 1.4;
const UNBOUND: f64 = 1000.0;

/// What the rules keep from one decision to the next.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Tactics {
    pub approach: Approach,
    pub patience: Patience,
    pub changing: Changing,
    pub caution: Caution,
    #[cfg_attr(feature = "serde", serde(default))]
    pub shunting: Shunting,
    #[cfg_attr(feature = "serde", serde(default))]
    pub backing: Backing,
    #[cfg_attr(feature = "serde", serde(default))]
    pub making_way: MakingWay,
    #[cfg_attr(feature = "serde", serde(default))]
    pub temper: Temper,
}

/// A leader that a decision need not mind, since that one is followed at every step.
pub(crate) type Followed = (ObjectId, Nearby);

/// One step's manoeuvre in the making: what a [`Leaf`](crate::Leaf) reads, and adds its demands to.
///
/// [`Strategy::FreeFlow`] sets the acceleration, and every demand after it can only lower that.
pub struct Manoeuvre<'a, 's> {
    pub(crate) cx: Context<'a, 's>,
    pub(crate) tactics: &'a mut Tactics,
    pub(crate) navigator: &'a mut Navigator,
    pub(crate) halts: &'a mut Halts,
    pub(crate) followed: Option<Followed>,
}

impl Manoeuvre<'_, '_> {
    /// What comes before the tree, whatever that is.
    #[inline]
    pub(crate) fn prepare(&mut self) {
        let cx = &mut self.cx;
        note_narrows(cx);
        if cx.picture.closures().next().is_some() || self.navigator.knows_of_closures() {
            note_closures(self.navigator, cx);
        }
        self.tactics.patience.keep_time(cx);
        self.tactics.caution.calm_down(cx);
        cx.control.moves_up = cx.controls.moves_up;
        self.navigator.route.calls_at = self.halts.roads(cx.picture.map);
        if !self.halts.to_come.is_empty() {
            self.halts.keep(self.navigator, cx);
        }
        if cx.orders.is_some() {
            carry_out_orders(self.navigator, cx);
        }
        if cx.controls.halting != Halting::Parked {
            self.tactics.making_way.heed_sirens(self.navigator, cx);
        }
    }

    /// What comes after the tree: a slow manoeuvre, where nothing else will get the vehicle on.
    #[inline]
    pub(crate) fn look_for_a_way_out(&mut self) {
        let (cx, Tactics { patience, shunting, backing, making_way, .. }) =
            (&mut self.cx, &mut *self.tactics);
        if cx.urgency.is_any() {
            making_way.mind_speed(cx);
        }
        if !self.halts.to_come.is_empty() {
            self.halts.mind_waypoint(cx);
        }
        if self.navigator.knows_of_closures() {
            keep_room_to_turn(self.navigator, cx);
        }
        if std::mem::take(&mut backing.is_in_vain) && cx.habits.reroute && self.halts.to_come.is_empty() {
            patience.reroute(self.navigator, cx);
        }
        let (mut goal, mut lacking) = (None, 0.0);
        if patience.standing > SETTLED && cx.habits.reverse && !cx.picture.vehicle.keeps_track() {
            let is_blocked =
                self.navigator.knows_of_closures() || cx.picture.slow_vehicles().next().is_some();
            if shunting.is_due(cx.picture.now) && cx.controls.passing.is_none() {
                let is_stuck = is_blocked || patience.stalled > KEEPS_TRYING / 3.0 && is_entangled(cx);
                goal = is_stuck.then(|| way_out(self.navigator, self.halts, patience, cx)).flatten();
                goal = goal.or_else(|| self.halts.goal(cx));
            }
            lacking = if goal.is_none()
                && (is_blocked
                    || matches!(cx.controls.course.end, End::Stops(_)) && patience.stalled < KEEPS_TRYING)
            {
                room_lacking(self.navigator, self.halts, patience.standing, cx)
            } else {
                0.0
            };
        }
        backing.consider(patience, lacking, cx);
        let goal = goal.filter(|_| !backing.is_under_way());
        shunting.aim_for(goal, cx);
        if goal.is_some() {
            cx.control.at_most(-FIRM);
        }
    }

    /// In place of all else, while a slow manoeuvre lasts or the vehicle is lost.
    pub(crate) fn shunt(&mut self) {
        (self.tactics.patience.standing, self.tactics.changing.waited) = (0.0, 0.0);
        if self.cx.controls.slow.is_some() {
            self.tactics.shunting.carry_on(self.navigator, &mut self.cx);
        } else if self.cx.picture.vehicle.is_lost() {
            self.tactics.backing = Backing::default();
            find_way_back(&mut self.tactics.shunting, self.navigator, &mut self.cx);
        } else {
            self.tactics.backing.carry_on(self.navigator, &mut self.cx);
        }
    }

    /// What a tick of the stock tree does, with every leaf known to the compiler.
    pub(crate) fn follow_stock_tree(&mut self) {
        self.flow_freely();
        self.pursue_stock::<0>();
        self.pursue_stock::<1>();
        self.pursue_stock::<2>();
        self.pursue_stock::<3>();
        self.pursue_stock::<4>();
        self.pursue_stock::<5>();
        self.pursue_stock::<6>();
    }

    #[inline(always)]
    fn pursue_stock<const N: usize>(&mut self) {
        if self.pursue(STOCK[N].0) {
            self.pursue(STOCK[N].1);
        }
    }

    /// Ticks a stock leaf, and returns whether it succeeded.
    #[inline(always)]
    pub fn pursue(&mut self, strategy: Strategy) -> bool {
        let (cx, Tactics { approach, patience, changing, caution, backing, .. }) =
            (&mut self.cx, &mut *self.tactics);
        match strategy {
            Strategy::HasLeader => return self.has_leader(),
            Strategy::NearJunction => {
                return !cx.controls.course.reservations.is_empty()
                    || cx.picture.foes().next().is_some()
                    || cx.controls.squeeze != Squeeze::No;
            }
            Strategy::HasOtherLane => return self.navigator.lanes.is_some(),
            Strategy::IsStuck => return patience.is_stuck(!self.halts.to_come.is_empty(), cx),
            Strategy::MustStop => return cx.stop_line().is_finite(),
            Strategy::IsHeldUp => return is_held_up(cx),
            Strategy::NeedsCare => return caution.needs_care(cx.picture),
            Strategy::Overtake => overtake(!backing.is_put_off(cx.picture.now), cx),
            Strategy::TakeCare => caution.take_care(patience.standing, cx),
            Strategy::FreeFlow => self.flow_freely(),
            Strategy::Follow => self.follow(),
            Strategy::Yield => approach.negotiate(patience, caution.is_blind, cx),
            Strategy::ChangeLane => changing.change_lane(self.navigator, self.halts, cx),
            Strategy::Reroute => patience.reroute(self.navigator, cx),
            Strategy::Stop => self.stop(),
        }
        true
    }

    #[inline]
    fn flow_freely(&mut self) {
        let cx = &mut self.cx;
        let ordered = cx.orders.as_ref().and_then(|orders| orders.speed);
        let factor = match (ordered, cx.ignores(Rule::SpeedLimit)) {
            (Some(_), true) => UNBOUND,
            (None, true) => SPEEDING * cx.style.speed_factor(),
            (_, false) => cx.style.speed_factor(),
        };
        let [posted, next_posted] = self.tactics.caution.posted_limits(cx.picture.odometer);
        let wish = SpeedWish { factor, most: ordered.unwrap_or(f64::INFINITY), posted, next_posted };
        cx.control.flow_freely(cx.picture, cx.controls, &wish);
    }

    #[inline]
    fn has_leader(&self) -> bool {
        let picture = self.cx.picture;
        picture.leaders().next().is_some()
            || picture.mergers().next().is_some()
            || picture.overtakers().any(|other| other.it.is_some())
    }

    #[inline]
    fn follow(&mut self) {
        let cx = &mut self.cx;
        self.tactics.changing.relax(cx);
        for leader in cx.picture.leaders().filter(|leader| self.followed != Some((leader.id, leader.it.rear)))
        {
            cx.control.keep_behind(leader.it.rear, leader.age);
        }
        if cx.picture.foes().next().is_some() {
            queue_clear_of_sweeps(cx);
        }
        // One who has drawn ahead has to pull in, and needs room for that.
        if cx
            .picture
            .overtakers()
            .filter_map(|other| *other.it)
            .any(|speed| f64::from(speed) < cx.picture.speed + 1.5)
        {
            cx.control.at_most(-3.5);
        }
        for other in cx.picture.mergers() {
            self.tactics.changing.let_in(other.id, *other.it, cx);
        }
    }

    #[inline]
    fn stop(&mut self) {
        let line = self.cx.stop_line();
        // A planned halt has to be reached, whoever else needs the place.
        let line = if self.cx.controls.course.halt == Some(line) {
            line
        } else {
            place_to_wait(line, self.cx.picture)
        };
        let control = &mut self.cx.control;
        if line > self.cx.picture.odometer {
            control.stop_before(line, PLANNED)
        } else {
            control.at_most(-FIRM)
        }
    }
}
