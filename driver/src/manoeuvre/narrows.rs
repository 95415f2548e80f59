//! Getting past an obstacle on the opposing lane, and letting others through (Seele 2021, 7.2.2).
//!
//! A narrows is claimed as a junction is. Only the decision differs: the side that is moving keeps
//! the road until one of its drivers is too polite to follow, or the other side pushes in.

use ca2rve_perception::ObjectId;
use ca2rve_road_network::SizeClass;
use ca2rve_traffic::protocol::{Foe, Narrows, Reservation, Stance};
use ca2rve_traffic_models::{Change, Leader, Mobil};

use super::context::Context;
use super::giving_way::{ANTICIPATION, delay};
use super::patience::Patience;

/// The threshold of Eq. 6.2, as a share of the driver's own acceleration.
const THRESHOLD: f64 = 0.4;
/// The braking that may be asked of oncoming traffic, m/s².
const IMPOSED: f64 = 4.0;
/// The least headway of oncoming traffic, in seconds, that a driver with no margin pushes into.
const LEAST_HEADWAY: f64 = 2.3;
/// Seconds after which a driver whose own lane is clear takes its right of way back.
const RECLAIM: f64 = 12.0;
/// By how much a driver has to be more polite than one who waits, to let it through: where
/// neither has priority, and where the driver has.
const POLITER: (f64, f64) = (0.05, 0.35);
/// The politeness that it puts down to the other, unless a referee tells it.
const AVERAGE: f64 = 0.5;

/// Adds each narrows in sight to the course.
#[inline]
pub(super) fn note_narrows(cx: &mut Context<'_, '_>) {
    for passage in cx.picture.narrows() {
        cx.controls.course.narrow(*passage.it, cx.picture.odometer);
    }
}

pub(super) fn oncoming_to_wait_for(
    reservation: &Reservation,
    narrows: Narrows,
    patience: &mut Patience,
    cx: &mut Context<'_, '_>,
) -> Option<ObjectId> {
    if cx.picture.foes().any(|foe| foe.it.waves_me_on) {
        return None;
    }
    let waiting =
        cx.picture.foes().filter(|foe| foe.it.arrival.is_finite() && foe.it.stance == Stance::Coming);
    let next = waiting.min_by(|a, b| a.it.arrival.total_cmp(&b.it.arrival)).map(|foe| (foe.id, *foe.it));
    if let Some((id, _)) = next.filter(|(_, foe)| foe.insisting > cx.was_insisting) {
        return Some(id);
    } else if cx.was_insisting > 0.0 {
        return None;
    }
    let in_the_way = cx
        .picture
        .foes()
        .filter(|foe| foe.it.limit < reservation.exit)
        .max_by(|a, b| a.it.release.total_cmp(&b.it.release));
    let last =
        in_the_way.filter(|_| delay(reservation, |_| true, cx) > ANTICIPATION).map(|foe| (foe.id, *foe.it));
    match (narrows, last, next) {
        (Narrows::Clear, Some(_), _) if patience.at_front > RECLAIM => None,
        (Narrows::Blocked, Some((_, last)), Some((_, next)))
            if finds_a_gap(reservation, &last, &next, cx) && would_pass(&next, cx) =>
        {
            None
        }
        (_, Some((id, _)), _) => Some(id),
        (Narrows::Blocked, None, Some((id, next))) => (!would_pass(&next, cx)).then_some(id),
        (_, None, Some((id, next))) => {
            lets_through(reservation, narrows, id, &next, patience, cx).then_some(id)
        }
        (_, None, None) => None,
    }
}

/// Whether `next` flows freely, and far enough behind `last` to be asked to stop.
fn finds_a_gap(reservation: &Reservation, last: &Foe, next: &Foe, cx: &Context<'_, '_>) -> bool {
    let spacing = f64::from(next.arrival - last.release) + (reservation.exit - reservation.entry);
    let speed = f64::from(next.speed);
    speed > 0.7 * cx.control.desired_speed && spacing / speed > LEAST_HEADWAY + 0.5 * cx.style.gap_margin()
}

/// Eq. 6.2: this driver would pull away, and the other would have to stop at the narrows.
fn would_pass(oncoming: &Foe, cx: &Context<'_, '_>) -> bool {
    let (style, speed) = (cx.style, f64::from(oncoming.speed));
    let desired = cx.control.desired_speed.max(speed);
    let stopping = Leader::standing(f64::from(oncoming.arrival).max(0.0) + style.following.minimum_gap());
    let theirs = Change::new(
        style.following.free(speed, desired),
        style.following.plain(speed, desired, stopping).min(0.0),
    );
    let mobil = Mobil::new(style.politeness(), THRESHOLD * style.acceleration(), IMPOSED).unwrap_or_default();
    mobil.passes(Change::new(0.0, style.acceleration()), theirs)
}

/// Of two who want the road, the more polite lets the other have it.
fn lets_through(
    reservation: &Reservation,
    narrows: Narrows,
    id: ObjectId,
    other: &Foe,
    patience: &mut Patience,
    cx: &mut Context<'_, '_>,
) -> bool {
    if cx.controls.waves_on == Some(id) {
        return true;
    }
    let unhurried = cx.picture.speed > 0.9 * cx.control.desired_speed && cx.annoyance() == 0.0;
    let margin = if narrows == Narrows::Shared {
        POLITER.0
    } else if unhurried {
        POLITER.1
    } else {
        f64::INFINITY
    };
    let its_turn =
        patience.at_front == 0.0 && reservation.claimed.is_none() && other.is_waiting && other.speed < 0.5;
    let lets = cx.habits.waive
        && its_turn
        && cx.style.politeness() > other.politeness.map_or(AVERAGE, f64::from) + margin;
    if lets {
        patience.wave_on(id, cx);
    }
    lets
}

/// Somebody who goes first at a narrows just beyond a junction. A long vehicle that waited between the two would still
/// lie askew, and leave that one no way out.
#[inline]
pub(super) fn still_in_narrows(reservation: &Reservation, cx: &Context<'_, '_>) -> Option<ObjectId> {
    if !reservation.is_joined || cx.controls.course.class == SizeClass::DESIGN {
        return None;
    }
    let passages =
        cx.picture.narrows().filter(|it| it.it.sidestep.is_some() && it.it.entry > reservation.entry);
    let entry = passages.map(|it| it.it.entry).reduce(f64::min)?;
    cx.picture.foes().find(|foe| (entry..reservation.exit).contains(&foe.it.limit)).map(|foe| foe.id)
}
