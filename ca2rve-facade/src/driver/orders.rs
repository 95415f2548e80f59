//! What a designer can tell a driver to do.

use super::navigator::{Errand, Navigator};
use super::speed::PLANNED;
use super::thought::Thought;
use super::{Driver, Halt, Motorist};
use crate::error::within;
use crate::road::{Halting, Player, Vehicle};
use crate::road_network::{Network, Side};
use crate::traffic_models::stopping_distance;
use crate::{Error, ObjectId};

/// A rule of the road.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Rule {
    /// Stop at red.
    Lights,
    /// Come to a halt at a stop sign.
    StopSigns,
    /// Give way to traffic with priority.
    RightOfWay,
    /// Keep to the limit.
    SpeedLimit,
    /// Go the way that the lane runs. Only a player can break this one.
    Direction,
}

/// An order, which lasts until another replaces it. A driver still avoids what it has seen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Order {
    /// Take up another errand, as soon as the vehicle is clear of junctions.
    Errand(Errand),
    /// Want this speed in m/s, or with `None` its own again. Limits still hold unless ignored.
    Speed(Option<f64>),
    /// Change to the next lane on this side, once there is a gap.
    ChangeLane(Side),
    /// Stop at the next place that is clear of junctions, and stay.
    Stop,
    /// Make this halt before any other.
    Halt(Halt),
    /// End a stop, or the next halt.
    Go,
    /// Break a rule, or with `false` keep it again.
    Ignore(Rule, bool),
    /// Look at somebody without seeing them, or with `None` see everybody again.
    Overlook(Option<ObjectId>),
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Orders {
    errand: Option<Errand>,
    pub speed: Option<f64>,
    pub side: Option<Side>,
    /// Set while it is to stop, with the place once that is chosen.
    stop: Option<Option<f64>>,
    /// It has been told to go, and its halt is yet to be taken back.
    released: bool,
    ignored: u8,
    pub overlooked: Option<ObjectId>,
}

impl Driver {
    /// Gives an order.
    ///
    /// # Errors
    /// For a speed outside 0.1 to 100 m/s, and for ignoring [`Rule::Direction`].
    pub fn order(&mut self, order: Order) -> Result<(), Error> {
        match order {
            Order::Speed(Some(speed)) => drop(within("the speed", speed, 0.1..=100.0)?),
            Order::Ignore(Rule::Direction, true) => {
                return Err(Error::Order("a driver cannot go against its lane"));
            }
            _ => {}
        }
        self.wits.cruise.left = 0;
        let (orders, halts) = (self.wits.orders.get_or_insert_default(), &mut self.wits.halts);
        match order {
            Order::Errand(errand) => orders.errand = Some(errand),
            Order::Speed(speed) => orders.speed = speed,
            Order::ChangeLane(side) => orders.side = Some(side),
            Order::Stop => orders.stop = orders.stop.or(Some(None)),
            Order::Halt(halt) => halts.put_first(halt),
            Order::Go => {
                if orders.stop.take().is_none() {
                    halts.drop_first();
                }
                orders.released = true;
            }
            Order::Ignore(rule, ignores) => {
                orders.ignored = orders.ignored & !(1 << rule as u8) | u8::from(ignores) << rule as u8
            }
            Order::Overlook(whom) => orders.overlooked = whom,
        }
        Ok(())
    }
}

impl Motorist {
    /// Takes the wheel again where the host has left the vehicle, and goes on with the errand.
    ///
    /// # Errors
    /// Unless `player` points along a lane, clear of junctions, and can stop before the next.
    pub fn resume(&mut self, map: &Network, player: &Player) -> Result<(), Error> {
        let place = player.place(map).ok_or(Error::Order("the vehicle does not point along any lane"))?;
        let (clear, old) = (map[place.segment].changeable(), self.body());
        let can_stop =
            clear.start <= place.s && place.s + stopping_distance(player.speed(), PLANNED) <= clear.end;
        let vehicle = Vehicle::in_place_of(player, map, place, old.odometer())
            .filter(|_| can_stop && map[place.segment].access().admits(old.kind().access()));
        let mut vehicle = vehicle
            .ok_or(Error::Order("the vehicle is too near a junction, or on a lane that is closed to it"))?
            .with_top_speed(old.top_speed())?;
        vehicle.rejoin(map);
        self.replace_body(vehicle);
        let wits = &mut self.mind_mut().wits;
        (wits.navigator, wits.has_crashed) = (Navigator::new(wits.navigator.rest_of_errand()), false);
        wits.cruise.left = 0;
        if let Some(orders) = &mut wits.orders {
            orders.stop = None;
        }
        Ok(())
    }
}

impl Thought<'_, '_> {
    #[inline]
    pub fn ignores(&self, rule: Rule) -> bool {
        self.wits.orders.as_ref().is_some_and(|orders| orders.ignored & 1 << rule as u8 != 0)
    }

    /// Whether the vehicle could stop `margin` short of any stretch, and is in none.
    fn is_at_leisure(&self, margin: f64) -> bool {
        let (lane, s) = self.body.place();
        let clear = self.map[lane].changeable();
        let is_steering = self.controls.leaving.is_some()
            || self
                .controls
                .course
                .sidestep
                .as_ref()
                .is_some_and(|step| step.back + step.over > self.odometer);
        clear.start <= s
            && s + stopping_distance(self.speed, PLANNED) + margin <= clear.end + 0.5
            && !is_steering
    }

    #[cold]
    pub fn carry_out_orders(&mut self) {
        let (may_replan, may_stop) = (self.is_at_leisure(self.speed), self.is_at_leisure(0.3));
        let Some(orders) = &mut self.wits.orders else { return };
        if std::mem::take(&mut orders.released) {
            (self.controls.course.halt, self.controls.halting) = (None, Halting::No);
        }
        if let Some(place) = &mut orders.stop {
            *place = place.or(may_stop.then(|| self.odometer + stopping_distance(self.speed, PLANNED) + 0.3));
            let stands = self.speed == 0.0 && place.is_some();
            (self.controls.course.halt, self.controls.halting) =
                (*place, if stands { Halting::Parked } else { Halting::Shortly });
        }
        if let Some(errand) = orders.errand.take_if(|_| may_replan) {
            self.wits.navigator = Navigator::new(errand);
            self.controls.course.stages.clear();
            self.navigate();
        }
    }
}
