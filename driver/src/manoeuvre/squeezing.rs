//! Edging past standing vehicles that would go first but are not truly in the way.

use ca2rve_road_network::SizeClass;
use ca2rve_traffic::protocol::{Foe, Squeeze};

use super::context::Context;
use super::giving_way::place_to_wait;
use super::patience::Patience;
use crate::picture::{Picture, Wait};

/// The speed at which a driver edges through, in m/s.
const EDGING: f64 = 1.2;
/// Seconds for which it shows that it goes before it does, beside the steps that others need to see it.
const WARNING: f64 = 1.2;
/// Seconds after which a driver who has not got going lets somebody else try.
const ATTEMPT: f64 = 3.0;
/// Seconds of standing after which the driver of a car tries it, and that of a long vehicle, whose zones are roomier.
const HELD_FOR: [f64; 2] = [8.0, 2.0];
/// A limit this near holds a driver up.
const BINDING: f64 = 1.5;

fn has_warned(seconds: f64, cx: &Context<'_, '_>) -> bool {
    matches!(cx.controls.squeeze, Squeeze::Going(since) if cx.picture.now - since > WARNING + 5.0 * cx.control.dt + seconds)
}

#[inline]
pub(super) fn slips_past(foe: &Foe, cx: &Context<'_, '_>) -> bool {
    foe.is_clear && has_warned(0.0, cx)
}

#[inline]
pub(super) fn squeeze(patience: &Patience, cx: &mut Context<'_, '_>) {
    let is_long = cx.controls.course.class != SizeClass::DESIGN;
    let is_stuck = patience.gridlocked > 0.0 || patience.standing > HELD_FOR[usize::from(is_long)];
    if cx.controls.squeeze != Squeeze::No || is_stuck && cx.habits.squeeze {
        edge_through(cx);
    }
}

fn edge_through(cx: &mut Context<'_, '_>) {
    let Picture { now, speed, odometer, .. } = *cx.picture;
    let claimed = cx.controls.course.reservations.first().filter(|it| it.claimed.is_some());
    // From the line a driver goes only if it gets all the way through.
    let reach = claimed.filter(|it| it.entry > odometer).map_or(odometer + BINDING, |it| it.exit);
    let holding =
        || cx.picture.foes().map(|foe| foe.it).filter(|foe| place_to_wait(foe.limit, cx.picture) < reach);
    let rival = |since: f64| cx.picture.foes().any(|foe| foe.it.edging_since <= since);
    let is_held = cx.picture.awaited(cx.controls).is_some_and(|(_, why)| why == Wait::Crossing);
    cx.controls.squeeze = match cx.controls.squeeze {
        Squeeze::Going(since) => {
            let stuck = speed < 0.1 && has_warned(ATTEMPT, cx);
            if stuck || rival(since) || holding().next().is_none() {
                Squeeze::No
            } else {
                Squeeze::Going(since)
            }
        }
        Squeeze::Probing if is_held => {
            // Chance parts two who would begin at the same moment.
            let fits = holding().all(|foe| foe.is_clear) && !rival(now);
            if fits && cx.situation.rng().next_u32().is_multiple_of(4) {
                Squeeze::Going(now)
            } else {
                Squeeze::Probing
            }
        }
        _ if is_held => Squeeze::Probing,
        _ => Squeeze::No,
    };
    if matches!(cx.controls.squeeze, Squeeze::Going(_)) {
        cx.control.at_most((EDGING - speed) / cx.control.dt.max(0.5));
    }
}
