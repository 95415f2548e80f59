//! Checks that the bodies of a restored state are ones that could have been made.

use ca2rve::road::Prop;
use ca2rve::road_network::{Dimensions, Network, Point3, Vector2};

use super::State;
use crate::Member;

/// The side of the largest prop, in metres.
const LARGEST: f64 = 1000.0;

fn is_box(centre: Point3<f64>, axis: Vector2<f64>, sides: &[f64]) -> bool {
    centre.iter().all(|it| it.is_finite())
        && (axis.norm() - 1.0).abs() < 1e-2
        && sides.iter().all(|side| (0.0..=LARGEST).contains(side))
}

fn is_body(centre: Point3<f64>, axis: Vector2<f64>, size: Dimensions) -> bool {
    is_box(centre, axis, &[size.length(), size.width()])
}

fn is_sound(member: &Member, map: &Network) -> bool {
    let (body, mut course) = (member.body(), member.agent().intent().course());
    is_body(body.centre(), body.axis(), body.size())
        && [body.speed(), body.odometer(), body.place().1].iter().all(|it| it.is_finite())
        && map.segment(body.place().0).is_some()
        && course.all(|segment| map.segment(segment).is_some())
}

pub(super) fn check(state: &State, map: &Network) -> Result<(), String> {
    let is_prop = |prop: &Prop| is_box(prop.centre(), prop.axis(), &prop.size());
    let scenery = &state.scenery;
    if let Some(member) = state.members.iter().find(|member| !is_sound(member, map)) {
        Err(format!("vehicle {} has an impossible size, place or speed", member.id()))
    } else if !scenery.obstacles().all(|(_, it)| is_body(it.centre(), it.axis(), it.size())) {
        Err("an obstacle has an impossible size or place".into())
    } else if !scenery.props().all(|(_, prop)| is_prop(prop)) {
        Err("a prop has an impossible size or place".into())
    } else if !state.near_misses.is_sound(map) {
        Err("somebody has been on a lane that the map does not have".into())
    } else if !state.itinerants.is_sound(map) {
        Err("somebody means to use a lane that the map does not have".into())
    } else {
        Ok(())
    }
}
