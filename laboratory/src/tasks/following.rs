//! Tasks in one lane.

use std::f64::consts::PI;

use ca2rve::emotion::NEGATIVE;
use ca2rve::road::VehicleKind::Car;

use super::{Figures, Series};
use crate::error::Result;
use crate::rig::Session;
use crate::roads::{TOWN, WIDTH};

/// The seconds in which a subject settles behind a leader, whose centre begins at this x.
const PRELUDE: f64 = 40.0;
const LEADER: f64 = 35.0;
/// In m/s²: the leader's braking, and that from which the subject has reacted.
const BRAKING: f64 = 3.0;
const ONSET: f64 = 1.0;
/// Pulling away is timed up to this speed, which even the slowest want, in m/s.
const UNDER_WAY: f64 = 7.0;
/// The time gap at which a car begins to cut in, by how many m/s it is slower, and the seconds that it takes.
const CUT_IN: (f64, f64, f64) = (0.6, 0.5, 2.5);

pub async fn free_road(session: &Session<'_>) -> Result<Figures> {
    let (mut rig, [mut speed, mut acceleration, mut place]) = (session.begin(0.0)?, <[Series; 3]>::default());
    let mut moved_off = 0.0;
    while let Some(it) = rig.step_until(40.0).await? {
        moved_off = if it.speed == 0.0 { it.time } else { moved_off };
        acceleration.add((it.speed >= UNDER_WAY).then(|| it.speed / (it.time - moved_off)));
        place.add((it.time > 10.0).then_some(it.y));
        speed.add((it.time > 30.0).then_some(it.speed));
    }
    Ok(vec![speed.mean(), acceleration.first(), place.deviation()])
}

pub async fn following(session: &Session<'_>) -> Result<Figures> {
    let (mut rig, mut time_gap) = (session.begin(TOWN)?, Series::default());
    rig.script_steadily(Car, PRELUDE + 61.0, [LEADER, 0.0, 0.0, TOWN])?;
    while let Some(it) = rig.step_until(PRELUDE + 60.0).await? {
        time_gap
            .add(rig.leader().filter(|_| it.time > PRELUDE && it.speed > 1.0).map(|(gap, _)| gap / it.speed));
    }
    Ok(vec![time_gap.mean(), time_gap.deviation()])
}

pub async fn braking_leader(session: &Session<'_>) -> Result<Figures> {
    let (mut rig, [mut reaction, mut braking, mut ttc]) = (session.begin(TOWN)?, <[Series; 3]>::default());
    rig.script(Car, PRELUDE + 16.0, |time| {
        let braked = (time - PRELUDE).clamp(0.0, TOWN / BRAKING);
        let x = LEADER + TOWN * (time.min(PRELUDE) + braked) - BRAKING * braked * braked / 2.0;
        [x, 0.0, 0.0, (TOWN - BRAKING * braked).max(0.0)]
    })?;
    rig.run_until(PRELUDE).await?;
    while let Some(it) = rig.step_until(PRELUDE + 15.0).await? {
        // The step that has just ended began with that braking.
        reaction.add((it.braking > ONSET).then(|| it.time - rig.simulation.clock().dt() - PRELUDE));
        braking.add(it.braking);
        ttc.add(
            rig.leader().filter(|&(_, speed)| it.speed > speed).map(|(gap, speed)| gap / (it.speed - speed)),
        );
    }
    Ok(vec![reaction.first(), braking.most(), ttc.least()])
}

pub async fn cut_in(session: &Session<'_>) -> Result<Figures> {
    let (mut rig, [mut braking, mut time_gap, mut anger, mut horn]) =
        (session.begin(TOWN)?, <[Series; 4]>::default());
    let Some(start) = rig.run_until(10.0).await? else { return Ok(Vec::new()) };
    let ((gap, slower, seconds), length) = (CUT_IN, Car.dimensions().length());
    let speed = (start.speed - slower).max(1.0);
    rig.script(Car, 11.0, |time| {
        let (sin, cos) = libm::sincos(PI * (time / seconds).min(1.0));
        let sideways = -WIDTH * PI / (2.0 * seconds) * sin;
        [
            start.x + length + gap * start.speed + speed * time,
            WIDTH * (1.0 + cos) / 2.0,
            libm::atan2(sideways, speed),
            libm::hypot(sideways, speed),
        ]
    })?;
    while let Some(it) = rig.step_until(20.0).await? {
        braking.add(it.braking.max(0.0));
        time_gap.add(rig.leader().filter(|_| it.speed > 1.0).map(|(gap, _)| gap / it.speed));
        anger.add(rig.member().map(|it| it.agent().character().intensity(NEGATIVE)));
        horn.add(rig.member().map(|it| f64::from(it.agent().intent().is_honking())));
    }
    Ok(vec![braking.most(), time_gap.last(), anger.most(), horn.most()])
}
