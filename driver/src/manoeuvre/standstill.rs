//! Why a decision leaves a vehicle standing, in plain words. Only a rehearsal asks.

use std::borrow::Cow;

use ca2rve_perception::ObjectId;
use ca2rve_road_network::Aspect;
use ca2rve_traffic::protocol::{End, Halting, Reservation};

use super::hindrance::Hindrance;
use super::tactics::Manoeuvre;
use crate::order::Rule;
use crate::picture::Wait;
use crate::strategy::Strategy;

/// A driver who wants more than this is getting under way, in m/s².
const MOVING_OFF: f64 = 0.1;
/// A halt of its own within so many metres is what it stands for.
const AT_HALT: f64 = 2.0;
/// So is a leader within so many.
const QUEUEING: f64 = 5.0;

/// The rest of a sentence about the driver, and whom that speaks of.
pub(crate) struct Standstill {
    pub words: Cow<'static, str>,
    pub awaited: Option<(ObjectId, Wait)>,
}

impl Standstill {
    pub fn new(words: impl Into<Cow<'static, str>>) -> Self {
        Self { words: words.into(), awaited: None }
    }

    fn waiting(words: &'static str, whom: ObjectId, why: Wait) -> Self {
        Self { words: words.into(), awaited: Some((whom, why)) }
    }
}

impl Manoeuvre<'_, '_> {
    /// After the tree, in which `decisive` has set the acceleration: a stock leaf, or else one of this name.
    pub(crate) fn standstill(
        &self,
        awaited: Option<(ObjectId, Wait)>,
        decisive: Result<Strategy, &str>,
    ) -> Standstill {
        if let Some(words) = self.own_halt().or(self.light_ahead().filter(|_| self.is_at_line())) {
            return Standstill::new(words);
        }
        // A leader who is far off may be waited for, and still not be what holds the driver up.
        let picture = self.cx.picture;
        let is_near = picture.nearest_leader().is_some_and(|it| it.touch - picture.odometer < QUEUEING);
        let moves_off = self.cx.control.wanted() > MOVING_OFF;
        let queues = is_near || !moves_off && matches!(decisive, Ok(Strategy::Follow | Strategy::Overtake));
        match (awaited.filter(|&(_, why)| why != Wait::Queue || queues), decisive) {
            (Some((whom, why)), _) => Standstill::waiting(self.wait_in_words(whom, why), whom, why),
            _ if picture.closures().next().is_some() => Standstill::new("has found the way ahead closed"),
            _ if moves_off => Standstill::new("is moving off"),
            (_, Ok(strategy)) => self.held_by(strategy),
            (_, Err(leaf)) => Standstill::new(format!("is held by its own leaf {leaf}")),
        }
    }

    fn own_halt(&self) -> Option<&'static str> {
        let (cx, halts) = (&self.cx, &self.halts);
        let is_there = cx.controls.halting == Halting::Parked
            || cx.controls.course.halt.is_some_and(|place| place - cx.picture.odometer < AT_HALT);
        Some(match halts.to_come.first() {
            _ if cx.controls.makes_way => "makes way for an emergency vehicle",
            _ if !is_there => return None,
            _ if cx.orders.as_ref().is_some_and(|orders| orders.stop.is_some()) => "has been told to stop",
            Some(_) if halts.leaving_at.is_some_and(|time| time <= cx.picture.now) => {
                "lets somebody pass before it leaves its stop"
            }
            Some(halt) if halt.is_at_kerb || halt.is_off_road => "is parked",
            Some(_) => "makes a planned stop",
            None => "is held at the edge of the roads that are simulated in detail",
        })
    }

    /// The next one that it may not enter yet.
    fn barred(&self) -> Option<&Reservation> {
        self.cx.controls.course.reservations.iter().find(|it| !it.confirmed)
    }

    /// Whether nothing but a junction's line is to stop at, and no vehicle is before that.
    fn is_at_line(&self) -> bool {
        let (line, leader) = (self.cx.stop_line(), self.cx.picture.nearest_leader());
        self.barred().is_some_and(|it| it.entry == line) && leader.is_none_or(|it| it.touch > line)
    }

    fn seen_light(&self) -> Option<Aspect> {
        let entry = self.barred().filter(|it| it.claimed.is_none() && !self.cx.ignores(Rule::Lights))?.entry;
        self.cx.picture.signals().find(|signal| signal.it.entry == entry).map(|signal| signal.it.aspect)
    }

    fn light_ahead(&self) -> Option<&'static str> {
        // Somebody who waits inside the junction to turn has the light behind them.
        let holds = matches!(self.cx.hindrance, None | Some(Hindrance::Light));
        match self.seen_light().filter(|_| holds)? {
            Aspect::Red => Some("waits at a red light"),
            Aspect::Yellow => Some("waits at an amber light"),
            _ => None,
        }
    }

    fn wait_in_words(&self, whom: ObjectId, why: Wait) -> &'static str {
        let picture = self.cx.picture;
        match why {
            _ if picture.wrecks().any(|it| it.id == whom) => "is held up by a wreck",
            _ if picture.walkers().any(|it| it.id == whom) => "waits for somebody on foot",
            Wait::Queue
                if picture.slow_vehicles().any(|it| it.id == whom && it.it.halting == Halting::Parked) =>
            {
                "waits behind a vehicle that has halted"
            }
            Wait::Queue if self.seen_light() == Some(Aspect::Red) => "queues at a red light",
            Wait::Queue => "queues behind the vehicle in front",
            Wait::RightOfWay => "gives way",
            Wait::Crossing => "waits for somebody who crosses its path",
            Wait::Room => "keeps the junction clear until there is room beyond",
            Wait::LaneChange => "waits for a gap in the lane that it needs",
        }
    }

    fn held_by(&self, strategy: Strategy) -> Standstill {
        let picture = self.cx.picture;
        let waiting = |whom, why| Standstill::waiting(self.wait_in_words(whom, why), whom, why);
        let leader = picture.leaders().min_by(|a, b| a.it.rear.touch.total_cmp(&b.it.rear.touch));
        let walker = picture.walkers().min_by(|a, b| a.it.line.total_cmp(&b.it.line));
        let foes = picture.foes().filter(|foe| foe.it.limit.is_finite());
        let foe = foes.min_by(|a, b| a.it.limit.total_cmp(&b.it.limit));
        let other = match strategy {
            Strategy::Follow => (picture.mergers().next().map(|it| waiting(it.id, Wait::RightOfWay)))
                .or(leader.map(|it| waiting(it.id, Wait::Queue))),
            Strategy::TakeCare => walker.map(|it| waiting(it.id, Wait::Crossing)),
            Strategy::Yield => foe.map(|it| waiting(it.id, Wait::Crossing)),
            _ => None,
        };
        other.unwrap_or_else(|| match strategy {
            Strategy::Stop => self.held_at_line(),
            Strategy::Follow => Standstill::new("leaves room for somebody who is passing"),
            Strategy::Overtake => Standstill::new("waits to get past what blocks its lane"),
            Strategy::TakeCare if picture.is_brushed() => Standstill::new("lets somebody get past on foot"),
            Strategy::TakeCare => Standstill::new("edges toward a place that it cannot see"),
            Strategy::Yield => Standstill::new("waits for traffic that has gone out of sight"),
            Strategy::ChangeLane => Standstill::new("waits for a gap in the lane that it needs"),
            _ => Standstill::new("goes no faster than it may, or can see"),
        })
    }

    fn held_at_line(&self) -> Standstill {
        let (cx, line) = (&self.cx, self.cx.stop_line());
        let Some(reservation) = self.barred().filter(|it| it.entry == line) else {
            let needs_lane = cx.controls.course.end == End::Stops(line) && self.navigator.lanes.is_some();
            return Standstill::new(match cx.controls.course.halt {
                Some(place) if place == line => "waits to pull up at its stop",
                _ if needs_lane => "waits for a gap in the lane that it needs",
                _ => "has come to the end of its lane",
            });
        };
        Standstill::new(match cx.hindrance {
            Some(Hindrance::Traffic(other)) => {
                return Standstill::waiting("gives way", other, Wait::RightOfWay);
            }
            Some(Hindrance::Light) => self.light_ahead().unwrap_or("waits at a light that it cannot see"),
            Some(Hindrance::NoRoom) => "keeps the junction clear until there is room beyond",
            Some(Hindrance::Queue) => "waits until the way into the junction is clear",
            _ if cx.urgency.holds_back => "stays out of the junction for an emergency vehicle",
            _ if reservation.lone_narrows().is_some() => "looks for oncoming traffic at a narrow place",
            _ if reservation.stop_sign && reservation.light.is_none() => "halts at a stop sign",
            _ => "looks both ways before the junction",
        })
    }
}
