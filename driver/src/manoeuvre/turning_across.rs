//! Moving up into a junction with lights, to wait there for a gap in oncoming traffic.

use ca2rve_road_network::{Conflict, Precedence, SegmentId, SizeClass};
use ca2rve_traffic::VehicleKind;
use ca2rve_traffic::protocol::Reservation;

use super::context::Context;
use super::giving_way::place_to_wait;
use crate::picture::Picture;

/// Ways that begin at an angle with less than this cosine are oncoming.
const ONCOMING: f64 = -0.7;
/// The metres that a driver keeps from their zones, and the least that are worth moving up by.
const MARGIN: f64 = 0.3;
const WORTHWHILE: f64 = 3.0;

/// The last reading in `reservation` that is clear of all oncoming and parallel ways, if the driver has to give way and
/// can get there now. A larger vehicle would block too much, and a cyclist be too exposed.
#[cold]
pub(super) fn place_inside(reservation: &Reservation, cx: &Context<'_, '_>) -> Option<f64> {
    let (&Picture { map, vehicle, .. }, course) = (cx.picture, &cx.controls.course);
    let stage = course
        .stages
        .iter()
        .find(|stage| Some(stage.segment) == reservation.light && stage.end > reservation.entry)?;
    let heading = |segment: SegmentId| map[segment].line().start().1;
    let zones = map[stage.segment].conflicts().iter();
    let cosine = |zone: &Conflict| heading(zone.other).dot(&heading(stage.segment));
    let mut oncoming = zones.clone().filter(|zone| cosine(zone) < ONCOMING);
    // Whoever turns from the next lane has green too, and may move up at the same moment.
    let mut at_green =
        zones.filter(|zone| cosine(zone).abs() > -ONCOMING && zone.precedence != Precedence::Parting);
    let place = stage.start + at_green.next()?.entry - MARGIN;
    let is_car = course.class == SizeClass::DESIGN && vehicle.kind() != VehicleKind::Bicycle;
    let is_free = cx.picture.foes().all(|foe| foe.it.limit > place)
        && cx.picture.nearest_leader().is_none_or(|leader| leader.touch > reservation.exit)
        && cx.picture.walkers().all(|person| person.it.line > reservation.exit)
        && place_to_wait(place, cx.picture) == place;
    let is_first = stage.start < reservation.entry + WORTHWHILE;
    let gives_way = oncoming.any(|zone| zone.precedence == Precedence::Theirs);
    (is_car && is_first && gives_way && is_free && place > reservation.entry + WORTHWHILE).then_some(place)
}
