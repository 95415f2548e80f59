//! Following for sixteen simplified drivers at once: `keep_behind`, in arrays that the compiler vectorises.

use super::Motorist;
use super::speed::{EMERGENCY, FIRM, IN_GOOD_TIME, LAST_GAP};
use crate::road::{Nearby, Vehicle};
use crate::traffic_models::{IdmArray, Leader};

const LEN: usize = IdmArray::LEN;
/// The gap of a driver without a leader, in metres.
const FREE_ROAD: f64 = 1e6;

pub(super) struct Platoon<'a> {
    pedals: [Option<&'a mut f64>; LEN],
    count: usize,
    idm: IdmArray,
    bounds: Bounds,
}

/// What keeps a stop behind the leader possible.
#[derive(Default)]
struct Bounds {
    dt: f32,
    speed: [f32; LEN],
    gap: [f32; LEN],
    minimum_gap: [f32; LEN],
    leader_speed: [f32; LEN],
    most: [f32; LEN],
}

impl<'a> Platoon<'a> {
    #[inline]
    pub fn new(dt: f64) -> Self {
        let bounds = Bounds { dt: dt as f32, ..Bounds::default() };
        Self { pedals: Default::default(), count: 0, idm: IdmArray::default(), bounds }
    }

    #[inline]
    pub fn add(&mut self, driver: &'a mut Motorist, leader: Option<Nearby>) {
        if self.count >= LEN {
            self.follow();
        }
        let (place, wits, body) = (self.count % LEN, &driver.mind().wits, driver.body());
        let (gap, speed, acceleration) = leader
            .map_or((FREE_ROAD, 0.0, 0.0), |it| (it.touch - body.odometer(), it.speed, it.acceleration));
        let (following, leader) =
            (&wits.style.following, Leader::new(gap, speed.into(), acceleration.into()));
        self.idm.set(place, following, body.speed(), wits.cruise.desired_speed.into(), leader);
        let bounds = &mut self.bounds;
        (bounds.speed[place], bounds.most[place]) = (body.speed() as f32, wits.cruise.most);
        (bounds.gap[place], bounds.leader_speed[place]) = (gap as f32, speed);
        bounds.minimum_gap[place] = following.minimum_gap() as f32;
        self.pedals[place] = Some(&mut driver.intent_mut().acceleration);
        self.count += 1;
    }

    /// Sets the pedals of all who were added, and makes room for others.
    #[inline]
    pub fn follow(&mut self) {
        if std::mem::take(&mut self.count) == 0 {
            return;
        }
        let mut accelerations = self.idm.adaptive();
        self.bounds.apply(&mut accelerations);
        for (pedal, acceleration) in self.pedals.iter_mut().map_while(Option::take).zip(accelerations) {
            *pedal = acceleration.into();
        }
    }
}

impl Bounds {
    #[inline(never)] // `.ci/vectorised` reads its instructions.
    fn apply(&self, accelerations: &mut [f32; LEN]) {
        for (place, acceleration) in accelerations.iter_mut().enumerate() {
            let (speed, ahead) = (self.speed[place], self.leader_speed[place]);
            let stops_at = |braking: f64| self.gap[place] + ahead * ahead * (0.5 / braking) as f32;
            let to_stop_in =
                |distance: f32, braking: f64| to_stop_in(distance, speed, braking as f32, self.dt);
            let in_good_time = to_stop_in(stops_at(IN_GOOD_TIME) - self.minimum_gap[place], IN_GOOD_TIME);
            let at_worst = to_stop_in(stops_at(Vehicle::HARDEST_BRAKING) - LAST_GAP as f32, EMERGENCY);
            *acceleration =
                acceleration.min(in_good_time).max(-FIRM as f32).min(at_worst).min(self.most[place]);
        }
    }
}

/// `Thought::to_stop_by` without branches.
#[inline(always)]
fn to_stop_in(distance: f32, speed: f32, braking: f32, dt: f32) -> f32 {
    let (spare, half) = (distance - 0.5 * speed * dt, 0.5 * braking * dt);
    let safe = ((half * half + 2.0 * braking * spare.max(0.0)).sqrt() - half - speed) / dt;
    let steady = -speed * speed / (2.0 * distance.max(1e-12));
    let late = if (spare > 0.0) & (safe > steady) { safe } else { steady };
    if (spare > 0.0) & (safe >= -braking) { safe } else { late }
}
