//! From version 1 to 2.

use super::Value;
use crate::error::Result;

pub(super) fn step(all: &mut Value<'_>) -> Result<()> {
    all.each("Driver", driver)?;
    all.each("Controls", |it| it.shift("course.stretches", "course.reservations"))?;
    all.each("Pedestrian", |it| {
        it.group("wayfarer", &["pace", "way", "stage", "progress", "waits_for", "has_fallen"])
    })?;
    all.each("Snapshot", simulation)?;
    percepts(all)
}

fn driver(driver: &mut Value<'_>) -> Result<()> {
    driver.shift("wits", "state")?;
    driver.at("state", |state| {
        state.at("navigator", |it| {
            it.group("route", &["purpose", "roads", "planned", "destination", "last_lane"])
        })?;
        state.shift("patience.fretting", "patience.appraisal.fretting")?;
        state.at("caution", signs)?;
        state.group("tactics", &["approach", "patience", "changing", "caution"])?;
        state.at("glance", |it| it.name_items(["side", "since"]))?;
        state.at("orders.stop", |stop| {
            let place = match stop.detach() {
                Value::Some(nowhere) => *nowhere,
                place => place,
            };
            *stop = Value::record([("place", place)]);
            Ok(())
        })
    })
}

fn signs(caution: &mut Value<'_>) -> Result<()> {
    for (name, sign) in ["last_sign", "next_sign"].into_iter().zip(caution.take("posted")?.items::<2>()?) {
        caution.put(name, sign)?;
        caution.at(name, posted_limit)?;
    }
    Ok(())
}

fn posted_limit(sign: &mut Value<'_>) -> Result<()> {
    let [speed, span] = sign.detach().items()?;
    let [from, to] = span.items()?;
    *sign = Value::record([("speed", speed), ("from", from), ("to", to)]);
    Ok(())
}

fn percepts(all: &mut Value<'_>) -> Result<()> {
    all.each_variant("Seen", "Leader", |it| it.name_items(["rear", "stops_at", "convoy"]))?;
    all.each_variant("Seen", "BesideBehind", |it| it.name_items(["front", "is_leaving_junction"]))?;
    all.each_variant("Seen", "Light", |it| it.name_items(["entry", "aspect"]))?;
    all.each_variant("Seen", "Room", |it| it.name_items(["entry", "is_first_in_line", "spare"]))?;
    all.each_variant("Seen", "Blind", |it| it.name_items(["at", "is_crosswalk"]))?;
    all.each_variant("Seen", "Sign", posted_limit)
}

fn simulation(snapshot: &mut Value<'_>) -> Result<()> {
    snapshot.shift("lights", "state.lights")?;
    snapshot.at("state", |state| {
        state.shift("next_id", "ids.next")?;
        state.shift("missing", "vacancies")?;
        state.at("vacancies", |it| it.name_items(["cars", "bicycles"]))?;
        state.shift("metres_left", "metres_of_removed")?;
        state.shift("walks", "people.scripted")?;
        state.shift("pedestrians", "people.pedestrians")?;
        state.at("wrecks.*", |it| it.name_items(["towed_at", "id"]))?;
        state.group("wrecks", &["wrecks"])?;
        control(state)?;
        levels(state)
    })
}

fn control(state: &mut Value<'_>) -> Result<()> {
    state.shift("control.players", "players.players")?;
    state.at("players.players.*.conduct", |conduct| {
        conduct.shift("lane", "approach")?;
        conduct.at("approach", |it| it.name_items(["lane", "has_halted"]))
    })?;
    state.shift("control.watch", "near_misses")?;
    state.at("near_misses", |it| {
        // Where the bodies have been in the last second is gathered anew.
        it.take("trails")?;
        it.group("detector", &["encounters"])
    })?;
    state.shift("control.triggers", "triggers.armed")?;
    state.shift("control.parking", "parking.orders")?;
    state.at("parking.orders.*", |it| it.name_items(["driver", "walk"]))?;
    state.shift("control.left", "leavers")?;
    state.at("leavers.*", |it| it.name_items(["id", "name"]))?;
    state.ungroup("control")
}

fn levels(state: &mut Value<'_>) -> Result<()> {
    state.ungroup("levels")?;
    state.at("passing.*", |it| it.name_items(["road", "queued"]))?;
    for queued in ["queues.payloads.*", "passing.*.queued"] {
        state.at(queued, |it| it.shift("luggage", "traveller"))?;
    }
    state.at("resting.*", |it| it.name_items(["until", "id"]))?;
    state.group("hosting", &["hosted", "sweeping", "draining", "resting", "unseen"])?;
    state.shift("watches", "observers.viewpoints")?;
    state.group("focus", &["observers", "pins", "visibility", "next_review"])
}
