//! What the page asks of the ride. Only the latest wish of each kind is kept, so nothing piles up.

use std::time::{Duration, Instant};

use ca2rve_ride::Controls;
use serde::Deserialize;

/// A page in front of somebody repeats its keys several times a second.
const SILENCE: Duration = Duration::from_secs(1);
/// A look over the shoulder, in radians.
const SHOULDER: f64 = 2.4;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Keys {
    pedal: bool,
    brake: bool,
    left: bool,
    right: bool,
    look_left: bool,
    look_right: bool,
}

impl Keys {
    pub fn is_any_down(self) -> bool {
        self != Self::default()
    }

    pub fn controls(self) -> Controls {
        let leftward = |left, right| f64::from(left) - f64::from(right);
        Controls::default()
            .with_pedal(self.pedal.into())
            .with_brake(self.brake.into())
            .with_steer(leftward(self.left, self.right))
            .with_look(SHOULDER * leftward(self.look_left, self.look_right))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    Go,
    Pause,
    End,
    Again,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    Keys(Keys),
    /// Whose mind is to be shown.
    Select(Option<i32>),
    Order(Order),
}

#[derive(Default)]
pub struct Remote {
    keys: Keys,
    selected: Option<i32>,
    order: Option<Order>,
    heard: Option<Instant>,
}

pub struct Wishes {
    pub keys: Keys,
    pub selected: Option<i32>,
    pub order: Option<Order>,
    /// The tab is closed, hidden or stuck.
    pub is_deserted: bool,
}

impl Remote {
    pub fn hear(&mut self, request: Request) {
        self.heard = Some(Instant::now());
        match request {
            Request::Keys(keys) => self.keys = keys,
            Request::Select(id) => self.selected = id,
            Request::Order(order) => self.order = Some(order),
        }
    }

    /// An order is given out once.
    pub fn wishes(&mut self) -> Wishes {
        let is_deserted = self.heard.is_none_or(|heard| heard.elapsed() > SILENCE);
        if is_deserted {
            self.keys = Keys::default();
        }
        Wishes { keys: self.keys, selected: self.selected, order: self.order.take(), is_deserted }
    }
}
