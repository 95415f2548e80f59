//! The way ahead in the picture, as a mind or a leaf of the user's own reads it.

use ca2rve_road_network::{Aspect, Side};
use ca2rve_traffic::Controls;
use ca2rve_traffic::protocol::{Advice, Course, Foe, Reservation};

use super::others::NextLane;
use super::sorting::{Belief, Picture};

/// Whoever sets a limit farther than this beyond the driver's claims is at a later junction, in metres.
const BEYOND_CLAIMS: f64 = 10.0;

/// What the route and the road ask of a driver just now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Way {
    /// The speed that limits, signs, bends, sight, orders and the driver's style allow, in m/s.
    pub advisable_speed: f64,
    /// The metres to the first place that it must not pass yet: a junction that it has not entered, the path of
    /// somebody who goes first in one, a halt, or the last place to get into the lane that it needs.
    pub stop_line: Option<f64>,
    /// The side to which the route, a halt or an order needs a lane change.
    pub needed_lane: Option<Side>,
    /// The lane that it signals for, in each step in which it has that in view.
    pub next_lane: Option<NextLane>,
    /// The next junction, or the next narrows at an obstacle.
    pub junction: Option<Junction>,
}

/// A junction that the driver has not reached.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Junction {
    /// The metres to its line.
    pub distance: f64,
    /// Its traffic light. One that the driver has not seen counts as red.
    pub light: Option<Aspect>,
    /// There is a stop sign.
    pub has_stop_sign: bool,
    /// Somebody may have priority over the driver.
    pub is_minor: bool,
    /// The driver is first in line, and has seen room to stand beyond it.
    pub has_room: bool,
}

impl Picture<'_> {
    /// The way ahead, from the `controls` that a mind is given.
    pub fn way(&self, controls: &Controls) -> Way {
        self.way_with(controls, controls.advice)
    }

    pub(crate) fn way_with(&self, controls: &Controls, advice: Advice) -> Way {
        let (course, odometer) = (&controls.course, self.odometer);
        let reach = self.limits_count_to(course);
        let limits = self.foes().map(|foe| foe.it.limit).filter(|&limit| limit <= reach);
        let line = limits.fold(course.first_stop(|it| !it.confirmed), f64::min);
        let junction = course.reservations.iter().find(|it| it.entry > odometer).map(|next| Junction {
            distance: next.entry - odometer,
            light: self.light(next),
            has_stop_sign: next.stop_sign,
            is_minor: next.minor,
            has_room: next.confirmed || self.has_room(next) == Some(true),
        });
        Way {
            advisable_speed: advice.speed.into(),
            stop_line: line.is_finite().then_some(line - odometer),
            needed_lane: advice.lane,
            next_lane: self.next_lane(controls),
            junction,
        }
    }

    /// The reading up to which the limits that others set bind the driver. Beyond that it has a line to wait at.
    #[inline]
    pub(crate) fn limits_count_to(&self, course: &Course) -> f64 {
        let claimed = course.reservations.iter().take_while(|it| it.claimed.is_some());
        let next_line =
            course.reservations.iter().find(|it| it.claimed.is_none()).map_or(f64::MAX, |it| it.entry);
        claimed.last().map_or(next_line, |last| next_line.max(last.exit + BEYOND_CLAIMS))
    }

    /// A light that cannot be seen yet may be red.
    #[inline]
    pub(crate) fn light(&self, reservation: &Reservation) -> Option<Aspect> {
        reservation.light?;
        let seen = self.signals().find(|signal| signal.it.entry == reservation.entry);
        Some(seen.map_or(Aspect::Red, |signal| signal.it.aspect))
    }

    /// Whether there is room beyond `reservation`, once those who go first have taken theirs. There is no answer
    /// unless the driver is first in line.
    #[inline]
    pub(crate) fn has_room(&self, reservation: &Reservation) -> Option<bool> {
        let room = self.rooms().map(|room| room.it).find(|room| room.entry == reservation.entry);
        let room = room.filter(|room| room.is_first_in_line)?;
        let going_first = self.foes().map(|foe| foe.it).filter(|foe| foe.limit.is_finite() || foe.committed);
        let (spare, taken) = going_first.fold((f64::from(room.spare), 0.0), |(spare, taken), foe| {
            (spare.min(f64::from(foe.stops_beyond)), taken + f64::from(foe.length_beyond))
        });
        // One in front who is about to turn round needs the narrows too, so it is no place to wait for that.
        let turns_round = |foe: Belief<'_, Foe>| {
            foe.it.needs[0] < reservation.exit && self.leaders().any(|leader| leader.id == foe.id)
        };
        let is_needed = reservation.narrows.is_some() && self.foes().any(turns_round);
        Some(reservation.circulates || spare >= taken && !is_needed)
    }
}
