//! Tasks that need the opposing lane.

use std::f64::consts::PI;

use ca2rve::road::Obstacle;
use ca2rve::road::VehicleKind::{Bicycle, Car};
use ca2rve::road_network::Dimensions;

use super::{Figures, Series};
use crate::error::{Result, invalid};
use crate::rig::Session;
use crate::roads::{LANE, TOWN, WIDTH};

/// The cyclist's first x, its y, and its speed.
const CYCLIST: (f64, f64, f64) = (110.0, 0.7 - WIDTH / 2.0, 5.0);
const PARKED_AT: f64 = 120.0;
/// The seconds at which oncoming cars are abreast of the parked one. Each gap is a second longer than the last.
const ONCOMING: [f64; 10] = [6.0, 10.0, 15.0, 21.0, 28.0, 36.0, 45.0, 55.0, 66.0, 78.0];
/// The subject has pulled out once its centre is so many metres from its line.
const PULLED_OUT: f64 = 0.7;
/// They appear so many seconds before that, out of sight.
const APPROACH: f64 = 24.0;

pub async fn cyclist(session: &Session<'_>) -> Result<Figures> {
    let (mut rig, [mut distance, mut speed]) = (session.begin(TOWN)?, <[Series; 2]>::default());
    let ((x, y, pace), [own, other]) = (CYCLIST, [Car, Bicycle].map(|it| it.dimensions()));
    rig.script_steadily(Bicycle, 91.0, [x, y, 0.0, pace])?;
    while let Some(it) = rig.step_until(90.0).await? {
        let (ahead, abreast) = (it.x - x - pace * it.time, (own.length() + other.length()) / 2.0);
        if ahead > abreast {
            break;
        } else if ahead > -abreast {
            distance.add(it.y - y - (own.width() + other.width()) / 2.0);
            speed.add(it.speed);
        }
    }
    Ok(vec![distance.least(), speed.mean()])
}

pub async fn blocked_lane(session: &Session<'_>) -> Result<Figures> {
    let (mut rig, mut oncoming, mut waited) = (session.begin(TOWN)?, ONCOMING.into_iter().peekable(), 0.0);
    let lane = session.map.segment_named(LANE).ok_or_else(|| invalid("the street has no lane"))?;
    rig.simulation.place(Obstacle::new(session.map, lane, PARKED_AT, -0.5, Dimensions::CAR)?)?;
    loop {
        while let Some(left) =
            oncoming.next_if(|time| time - rig.now() < APPROACH).map(|time| time - rig.now())
        {
            rig.script_steadily(Car, left + 6.0, [PARKED_AT + TOWN * left, WIDTH, PI, TOWN])?;
        }
        let Some(it) = rig.step_until(120.0).await? else { return Ok(Vec::new()) };
        waited += if it.speed < 0.1 { rig.simulation.clock().dt() } else { 0.0 };
        // It ends here, since scripted cars would not stop for a subject who counts on that.
        if it.y > PULLED_OUT {
            let next = ONCOMING.into_iter().find(|&time| time > it.time);
            return Ok(vec![Some(waited), next.map(|time| time - it.time)]);
        }
    }
}
