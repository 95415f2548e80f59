//! Models behind a recorded leader. Each starts where the recorded follower did, and gives its gap at every sample.

use std::sync::Arc;

use ca2rve::driver::{Baseline, Errand, HumanFactors};
use ca2rve::personality::{Mapping, Population, Profile, TaskParameter};
use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve::road_network::{Dimensions, Network};
use ca2rve::traffic_models::{Idm, Leader, advance};
use ca2rve_simulation::{Drivers, Playback, Simulation};

use super::drive::{Drive, Sample};
use crate::error::{Result, invalid};
use crate::roads::{self, LANE};

/// The desired speed is a factor on this limit, in m/s.
const LIMIT: f64 = 30.0;
/// Where the follower's front begins, and the road beyond the last of the leader, in metres.
const MARGIN: f64 = 100.0;
const STEP: f64 = 0.1;

/// The desired speed, headway, acceleration, braking, minimum gap and reaction.
pub type Parameters = [f64; 6];

pub fn road_for(drive: &Drive) -> Result<Arc<Network>> {
    let farthest = drive.samples.iter().map(|it| it.rear).fold(f64::MIN, f64::max);
    roads::single_lane(farthest - drive.samples[0].front + 10.0 * MARGIN, LIMIT)
}

/// `step` takes the seconds since the start, and returns how far the follower's front is from its start after a step.
fn gaps(drive: &Drive, mut step: impl FnMut(f64) -> f64) -> Vec<f64> {
    let (first, mut steps, mut places) = (drive.samples[0], 0.0, [0.0; 2]);
    let gap = |sample: &Sample| {
        let due = (sample.time - first.time) / STEP;
        while steps < due - 1e-6 {
            (places, steps) = ([places[1], step(steps * STEP)], steps + 1.0);
        }
        sample.rear - first.front - (places[1] + (places[1] - places[0]) * (due - steps))
    };
    drive.samples.iter().map(gap).collect()
}

/// The whole stock driver without the errors that come and go by chance, and if it `is_ideal` without a reaction time.
pub fn stock_driver(
    drive: &Drive,
    road: &Arc<Network>,
    parameters: Parameters,
    is_ideal: bool,
) -> Result<Vec<f64>> {
    let [desired_speed, headway, acceleration, braking, minimum_gap, reaction] = parameters;
    let (mut mapping, mut factors, first) = (Mapping::new(), HumanFactors::NONE, drive.samples[0]);
    mapping.insert("reaction", TaskParameter::linear(reaction, &[], reaction..=reaction)?);
    factors.reaction = !is_ideal;
    let builder = Simulation::builder(road.clone()).drivers(Drivers::Personality).human_factors(factors);
    let average = Population::from_weighted([(Profile::default(), 1.0)], 0.0)?;
    let mut simulation =
        builder.mapping(mapping).population(average).step(STEP).threads(1).towing(1e8).build()?;

    let baseline = Baseline::default().with_speed_factor(desired_speed / LIMIT).with_headway(headway);
    let baseline =
        baseline.with_acceleration(acceleration).with_braking(braking).with_minimum_gap(minimum_gap);
    let lane = road.segment_named(LANE).ok_or_else(|| invalid("the road has no lane"))?;
    let car =
        Vehicle::new(VehicleKind::Car, road, lane, MARGIN - Dimensions::OVERHANG)?.with_top_speed(100.0)?;
    let id = simulation.add_with_baseline(car.with_speed(first.speed)?, Errand::Wander, baseline)?;
    let centre = MARGIN - first.front + VehicleKind::Car.dimensions().length() / 2.0;
    let poses =
        drive.samples.iter().map(|it| [it.time - first.time, it.rear + centre, 0.0, 0.0, it.leader_speed]);
    simulation.command(&Playback::new("leader", poses).into())?;
    Ok(gaps(drive, |_| {
        simulation.step();
        simulation.member(id).map_or(0.0, |it| it.body().odometer())
    }))
}

/// The IDM as Treiber, Hennecke and Helbing (2000) have it.
pub fn plain_idm(drive: &Drive, parameters: Parameters) -> Result<Vec<f64>> {
    let [desired_speed, headway, acceleration, braking, minimum_gap, _] = parameters;
    let (law, first) =
        (Idm::new(headway, minimum_gap, acceleration, braking).map_err(invalid)?, drive.samples[0]);
    let (mut place, mut speed, mut next) = (0.0, first.speed, 1);
    Ok(gaps(drive, |time| {
        while next + 1 < drive.samples.len() && drive.samples[next].time - first.time <= time {
            next += 1;
        }
        let (from, to) = (drive.samples[next - 1], drive.samples[next]);
        let share = (first.time + time - from.time) / (to.time - from.time);
        let gap = from.rear + share * (to.rear - from.rear) - first.front - place;
        let leader = Leader::new(gap, from.leader_speed + share * (to.leader_speed - from.leader_speed), 0.0);
        let (distance, new_speed) =
            advance(speed, law.plain(speed, desired_speed, leader).max(-Vehicle::HARDEST_BRAKING), STEP);
        (place, speed) = (place + distance, new_speed);
        place
    }))
}
