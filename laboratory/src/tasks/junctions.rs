//! Tasks in which the subject either stops or goes.

use std::f64::consts::FRAC_PI_2;

use ca2rve::road::VehicleKind::Car;
use ca2rve::road_network::Point3;
use ca2rve_simulation::{Command, Walk};

use super::{Figures, Series};
use crate::error::Result;
use crate::rig::Session;
use crate::roads::{CROSSWALK, MAJOR_ROAD, STOP_LINE, TOWN, WIDTH};

/// The seconds at which the cars before the gap cross the subject's way. It stands at the line before the last.
const PLATOON: [f64; 5] = [4.0, 6.0, 8.0, 10.0, 12.0];
/// Their speed. Drivers expect a scripted car to go through once it can no longer stop gently, and at a higher speed
/// that would decide in the place of the subject's own margin.
const STREAM: f64 = 30.0 / 3.6;
/// A script ends so many seconds after that.
const GONE: f64 = 2.0;
const AMBER: f64 = 3.0;
/// In m/s.
const STANDING: f64 = 0.5;

/// The seconds, between two bounds, from which an attempt comes out true. Each attempt is a fresh one, and halves the
/// interval.
struct Threshold {
    bounds: [f64; 2],
    attempts: u32,
    has_seen: [bool; 2],
}

impl Threshold {
    fn between(bounds: [f64; 2]) -> Self {
        Self { bounds, attempts: 0, has_seen: [false; 2] }
    }

    fn middle(&self) -> f64 {
        (self.bounds[0] + self.bounds[1]) / 2.0
    }

    fn next(&self) -> Option<f64> {
        (self.attempts < 7).then(|| self.middle())
    }

    fn note(&mut self, outcome: bool) {
        (self.bounds[usize::from(outcome)], self.has_seen[usize::from(outcome)]) = (self.middle(), true);
        self.attempts += 1;
    }

    /// Nothing if it lies outside the bounds.
    fn found(&self) -> Option<f64> {
        (self.has_seen == [true; 2]).then(|| self.middle())
    }
}

pub async fn gap(session: &Session<'_>) -> Result<Figures> {
    let mut headway = Threshold::between([2.0, 14.8]);
    while let Some(seconds) = headway.next() {
        let (mut rig, closes, mut has_gone) = (session.begin(0.0)?, PLATOON[4] + seconds, false);
        for crosses in PLATOON.into_iter().chain([closes]) {
            rig.script_steadily(Car, crosses + GONE, [MAJOR_ROAD.0, -STREAM * crosses, FRAC_PI_2, STREAM])?;
        }
        while !has_gone && let Some(it) = rig.step_until(closes).await? {
            has_gone = it.x > MAJOR_ROAD.0 + WIDTH;
        }
        headway.note(has_gone);
    }
    Ok(vec![headway.found()])
}

pub async fn amber(session: &Session<'_>) -> Result<Figures> {
    let mut time_left = Threshold::between([0.2, 6.6]);
    while let Some(seconds) = time_left.next() {
        let (mut rig, mut since, mut stops) = (session.begin(TOWN)?, None, None);
        while stops.is_none()
            && let Some(it) = rig.step_until(90.0).await?
        {
            if STOP_LINE - it.front() < (seconds + rig.simulation.clock().dt() / 2.0) * it.speed {
                since.get_or_insert(it.time);
            }
            if let Some(since) = since {
                rig.simulation
                    .command(&Command::signal("light", Some(if it.time - since < AMBER { 1 } else { 2 })))?;
            }
            stops = (it.speed < STANDING || it.x > STOP_LINE + 5.0).then_some(it.speed < STANDING);
        }
        time_left.note(stops == Some(true));
    }
    Ok(vec![time_left.found()])
}

pub async fn crosswalk(session: &Session<'_>) -> Result<Figures> {
    let (mut rig, mut speed) = (session.begin(TOWN)?, Series::default());
    let path = [-WIDTH / 2.0 - 0.85, WIDTH].map(|y| Point3::new(CROSSWALK, y, 0.0));
    rig.simulation.add_walker(Walk::new(&path, 0.0)?);
    while let Some(it) = rig.step_until(90.0).await? {
        speed.add((it.x > CROSSWALK - 60.0).then_some(it.speed));
        if it.speed == 0.0 || it.front() > CROSSWALK {
            return Ok(vec![speed.least().map(|least| f64::from(least < STANDING)), speed.least()]);
        }
    }
    Ok(Vec::new())
}
