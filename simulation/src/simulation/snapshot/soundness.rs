//! Checks that a restored state is one that could have been made.

use ca2rve::road::Prop;
use ca2rve::road_network::{Dimensions, Network, Point3, Vector2};

use super::State;
use crate::Member;
use crate::measures::Recorder;

/// The side of the largest prop, in metres.
const LARGEST: f64 = 1000.0;
/// No map reaches this far from its origin, in metres, and nobody is this fast, in m/s.
const FARTHEST: f64 = 1e12;
const FASTEST: f64 = 1e4;

fn is_place(point: Point3<f64>) -> bool {
    point.iter().all(|it| it.abs() < FARTHEST)
}

fn is_box(centre: Point3<f64>, axis: Vector2<f64>, sides: &[f64]) -> bool {
    is_place(centre)
        && (axis.norm() - 1.0).abs() < 1e-2
        && sides.iter().all(|side| (0.0..=LARGEST).contains(side))
}

fn is_body(centre: Point3<f64>, axis: Vector2<f64>, size: Dimensions) -> bool {
    is_box(centre, axis, &[size.length(), size.width()])
}

fn is_sound(member: &Member) -> bool {
    let body = member.body();
    is_body(body.centre(), body.axis(), body.size())
        && body.size().length() > Dimensions::OVERHANG
        && body.speed().abs() < FASTEST
        && [body.odometer(), body.place().1, body.kerbward()].iter().all(|it| it.is_finite())
}

fn check_bodies(state: &State) -> Result<(), String> {
    let is_prop = |prop: &Prop| is_box(prop.centre(), prop.axis(), &prop.size());
    let vehicles = state.members.iter().map(|it| (it.id(), is_sound(it)));
    let players = state.players.iter().map(|it| {
        let body = it.body();
        (it.id(), is_box(body.centre(), body.axis(), &body.size()) && body.speed().abs() < FASTEST)
    });
    if let Some((id, _)) = vehicles.chain(players).find(|&(_, is_sound)| !is_sound) {
        Err(format!("agent {id} has an impossible size, place or speed"))
    } else if !state.scenery.obstacles().all(|(_, it)| is_body(it.centre(), it.axis(), it.size())) {
        Err("an obstacle has an impossible size or place".into())
    } else if !state.scenery.props().all(|(_, prop)| is_prop(prop)) {
        Err("a prop has an impossible size or place".into())
    } else if !state.scenery.signs().all(|(_, sign)| is_place(sign.position())) {
        Err("a sign has an impossible place".into())
    } else {
        Ok(())
    }
}

pub(super) fn check(state: &State, recorder: Option<&Recorder>, map: &Network) -> Result<(), String> {
    let counts = [
        ("SegmentId", map.segments().len()),
        ("RoadId", map.roads().len()),
        ("JunctionId", map.junctions().len()),
        ("PlanId", map.signal_plans().len()),
    ];
    ca2rve_stored::check_indices(&(state, recorder), &counts).map_err(|error| error.to_string())?;
    if !state.lights.fit(map) {
        Err("its traffic lights are not those of its map".into())
    } else if state.timetable.trips().chain(state.itinerants.trips()).any(|trip| trip.roads.is_empty()) {
        Err("a trip has no road".into())
    } else if !state.statistics.is_sound() {
        Err("its totals are more than any run could count".into())
    } else if recorder.is_some_and(|it| !it.is_sound()) {
        Err("its measures name a driver who is not there".into())
    } else {
        check_bodies(state)
    }
}
