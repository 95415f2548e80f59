//! Between two decisions a driver keeps to the last one, and only follows its leader.

use ca2rve_decision::{Clock, Situation};
use ca2rve_perception::{Region, Stimulus};
use ca2rve_traffic::protocol::{Seen, Squeeze};
use ca2rve_traffic::{Controls, Observation, Vehicle, View};

use crate::control::{Cruising, FollowingBatch};
use crate::driver::Driver;
use crate::knowledge::Driving;
use crate::manoeuvre::{Followed, Manoeuvre};
use crate::pass::Pace;
use crate::state::{Cruise, DriverState};

/// Those in one square of this side decide in the same step, while their part of the map is in the cache.
const DISTRICT: f64 = 256.0;

/// What a driver finds on its own lane in one step.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub struct LaneAhead {
    pub(crate) leader: Option<Followed>,
    /// There is nothing but lane traffic, so following will do.
    pub(crate) is_plain: bool,
}

impl LaneAhead {
    /// `has_only_traffic` is asked last.
    #[inline]
    pub(crate) fn within(
        range: f64,
        view: &View<'_>,
        (vehicle, controls): (&Vehicle, &Controls),
        has_only_traffic: impl FnOnce() -> bool,
    ) -> Self {
        let found = view.lane_leader((&controls.course, vehicle.odometer()), range);
        let is_plain = !controls.course.stages.is_empty()
            && found.is_none_or(|(.., is_plain)| is_plain)
            && has_only_traffic();
        Self { leader: found.map(|(id, leader, _)| (id, leader)), is_plain }
    }
}

/// The steps until those in the district of `body` decide next, if they do so at least every `interval` seconds.
#[inline]
pub(crate) fn steps_to_beat(interval: f64, body: &Vehicle, clock: Clock) -> u16 {
    let steps = ((interval / clock.dt() + 1e-6) as u32).max(1);
    let [column, row] = [body.guide().x, body.guide().y].map(|it| (it / DISTRICT) as i32 as u32);
    let phase = column.wrapping_add(row.wrapping_mul(2));
    (steps - ((clock.steps() + u64::from(phase)) % u64::from(steps)) as u32) as u16
}

fn needs_every_step(percept: &Stimulus<Observation>) -> bool {
    matches!(
        percept.data().0,
        Seen::Slow(_)
            | Seen::Overtaker(_)
            | Seen::Urged(_)
            | Seen::Standoff(_)
            | Seen::Siren(_)
            | Seen::Corridor(_)
            | Seen::Walker(_)
    )
}

/// What a decision leaves to the steps after it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Resolve {
    desired_speed: f32,
    /// It has begun something that needs the very next step.
    goes_on: bool,
}

impl Resolve {
    #[inline]
    pub fn of(manoeuvre: &Manoeuvre<'_, '_>) -> Self {
        Self { desired_speed: manoeuvre.cx.control.desired_speed as f32, goes_on: manoeuvre.cx.goes_on }
    }
}

impl DriverState {
    /// Whether the driver is in no manoeuvre, and knows of nothing, that needs a decision at every step.
    #[inline]
    pub fn may_cruise(&self, situation: &Situation<'_, Observation, Vehicle>, controls: &Controls) -> bool {
        self.orders.is_none()
            && controls.passing.is_none()
            && controls.slow.is_none()
            && controls.backs == 0.0
            && controls.squeeze == Squeeze::No
            && !controls.moves_up
            && !situation.memory().percepts().iter().any(needs_every_step)
    }

    /// Keeps to the decision that has just been made at this `pace`.
    #[inline]
    pub fn begin_cruise(
        &mut self,
        (pace, resolve): (Pace, Resolve),
        (driving, view): (&Driving, &View<'_>),
        situation: &Situation<'_, Observation, Vehicle>,
        controls: &mut Controls,
    ) {
        let (vehicle, sight) = (situation.body(), situation.memory().survey().reach(Region::Ahead));
        let is_busy = resolve.goes_on || !self.deeds.is_empty() || self.distraction.is_looking_away();
        let left = if is_busy { 0 } else { pace.steps - 1 };
        let in_sight = vehicle.odometer()..=vehicle.odometer() + sight;
        let mut ahead = controls.course.reservations.iter().filter(|it| in_sight.contains(&it.entry));
        let light = ahead.find_map(|reservation| reservation.light).and_then(|connector| {
            let (plan, _) = driving.map().segment(connector)?.light()?;
            Some((plan, view.lights().phase(plan)? as u32))
        });
        let (most, leader) = (controls.acceleration as f32, pace.followed.map(|(id, _)| id));
        let noticing = if leader.is_some() { sight } else { sight.min(self.tracking.looming_distance()) };
        self.cruise = Cruise {
            left,
            past: 0,
            desired_speed: resolve.desired_speed,
            most,
            leader,
            light,
            sight: [sight as f32, noticing as f32],
            shortening: self.tactics.changing.relaxation.short,
        };
        // These show something that changes as the vehicle moves, or that the scene lists at each step.
        let is_lively = controls.signal.is_some()
            || controls.urging > 0
            || controls.gesture.is_some()
            || controls.passing.is_some();
        controls.settled = if left > 0 && !is_lively { situation.clock().steps() as u32 } else { 0 };
    }
}

impl Driver {
    /// Whether it will probably do no more than follow in the next step.
    #[inline]
    pub fn is_cruising(&self) -> bool {
        self.state.cruise.left > 0
    }
}

/// The parts of a step between two decisions, which the facade's `Motorist` puts together.
#[doc(hidden)]
impl Driver {
    /// Whether its last decision holds for one more step.
    #[inline]
    pub fn keeps_cruising(&mut self, ahead: &LaneAhead, view: &View<'_>) -> bool {
        let cruise = &mut self.state.cruise;
        let holds = ahead.is_plain
            && cruise.left > 0
            && cruise.leader == ahead.leader.map(|(id, _)| id)
            && cruise.light.is_none_or(|(plan, phase)| view.lights().phase(plan) == Some(phase as usize));
        if holds {
            (cruise.left, cruise.past) = (cruise.left - 1, cruise.past.saturating_add(1));
        }
        holds
    }

    #[inline]
    pub fn follow_in<'a>(
        &'a mut self,
        batch: &mut FollowingBatch<'a>,
        ahead: &LaneAhead,
        vehicle: &Vehicle,
        controls: &'a mut Controls,
    ) {
        let Cruise { desired_speed, most, leader, shortening, .. } = self.state.cruise;
        let DriverState { footwork, fluctuations, style, .. } = &mut self.state;
        let shortened = style.following.with_headway(style.following.headway() - f64::from(shortening));
        let following = fluctuations.drifted(shortened, footwork.closeness());
        let misjudgement = fluctuations.misjudgement;
        let leader = leader.and(ahead.leader).map(|(_, leader)| leader);
        batch.add(
            Cruising { following, misjudgement, footwork, leader, desired_speed, most },
            vehicle,
            controls,
        );
    }
}
