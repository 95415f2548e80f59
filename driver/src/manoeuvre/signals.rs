//! What a driver shows to others once it has decided.

use ca2rve_road_network::Side;
use ca2rve_traffic::protocol::{Halting, Squeeze};

use super::context::Context;
use crate::picture::Picture;

/// A turn of more than this, in radians, is indicated for as long as others can tell that it is going to be taken.
const INDICATED_TURN: f64 = 0.6;

#[inline]
pub(crate) fn show_intentions(cx: &mut Context<'_, '_>) {
    cx.controls.show_course(cx.picture.vehicle, cx.control.dt);
    if cx.controls.course.reservations.is_empty() && cx.picture.foes().next().is_none() {
        cx.controls.squeeze = Squeeze::No;
    }
    if cx.controls.watch_side.is_none() {
        cx.controls.signal = None;
    }
    cx.controls.indicator = cx.controls.signal.map(|(side, ..)| side).or_else(|| turn_ahead(cx));
}

#[inline]
fn turn_ahead(cx: &Context<'_, '_>) -> Option<Side> {
    let Picture { odometer, .. } = *cx.picture;
    if cx.controls.leaving.is_some_and(|leaving| leaving.front_clear > odometer) {
        return cx.controls.indicator;
    }
    let kerb = cx.picture.map.driving_side();
    if cx.controls.makes_way {
        return Some(if cx.controls.kerbward < 0.0 { kerb.opposite() } else { kerb });
    }
    if let Some(step) = cx
        .controls
        .course
        .sidestep
        .as_deref()
        .filter(|step| (step.out - 10.0..step.back + step.over).contains(&odometer))
    {
        return Some(if odometer < step.back { kerb.opposite() } else { kerb });
    } else if cx.controls.halting != Halting::No {
        return Some(if cx.controls.halting == Halting::Shortly && cx.picture.speed == 0.0 {
            kerb.opposite()
        } else {
            kerb
        });
    }
    let stages = cx.controls.course.stages.iter();
    let near = stages.filter(|stage| stage.end > odometer && stage.start <= cx.controls.shown_to);
    let turn =
        near.map(|stage| cx.picture.map[stage.segment].turn()).find(|turn| turn.abs() > INDICATED_TURN)?;
    Some(if turn > 0.0 { Side::Left } else { Side::Right })
}
