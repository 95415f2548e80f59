//! The simplified level of detail: the same rules on exact neighbours (Seele 2021, section 6.3.1).
//!
//! A driver follows its leader at every step. All else is slow thought, whose result it keeps to for
//! up to half a second wherever nothing but lane traffic is about.

use super::platoon::Platoon;
use super::thought::{Followed, Pace, Thought};
use super::{Driver, Driving, Motorist};
use crate::perception::{Field, LaneSensor, LaneWorld, Region, SensoryStore, Stimulus};
use crate::road::{Controls, Lights, Observation, Seen, Squeeze, Vehicle, View};
use crate::road_network::{PlanId, Side};
use crate::{Clock, ObjectId, Situation, Species};

/// The most seconds from one thought to the next.
const INTERVAL: f64 = 0.5;
/// Those in one square of this side think in the same step, while their part of the map is in the cache.
const DISTRICT: f64 = 256.0;

/// What a driver keeps to until its next thought.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Cruise {
    /// The steps to come without a thought, and those that have gone by.
    pub left: u16,
    pub past: u16,
    pub desired_speed: f32,
    /// The acceleration that everything but its leader allows.
    pub most: f32,
    /// It thinks at once if it gets another leader, or if the next light's plan leaves this phase.
    leader: Option<ObjectId>,
    light: Option<(PlanId, u32)>,
}

impl Cruise {
    #[inline]
    fn holds(&self, view: &View<'_>, leader: Option<Followed>) -> bool {
        self.left > 0
            && self.leader == leader.map(|(id, _)| id)
            && self.light.is_none_or(|(plan, phase)| view.lights.phase(plan) == Some(phase as usize))
    }
}

impl Motorist {
    /// In place of [`think`](Self::think): the driver knows everything within its range of sight,
    /// all round and unhidden, and follows the stock strategies. It has no attention and no lapses.
    /// Its percepts stay, so `think` can take over at any step.
    ///
    /// It follows its leader at every step. About the rest, a change of mood or profile included, it
    /// thinks every 0.5 s, and at once when its leader or a light changes. It does so at every step
    /// while it makes a claim, near people, players, obstacles or overtaking, and once it has had orders.
    pub fn think_simply<A>(
        &mut self,
        species: &Species<LaneSensor, A>,
        driving: &Driving,
        view: &View<'_>,
        clock: Clock,
    ) {
        Self::think_simply_together([(self, *view)], species, driving, clock);
    }

    /// [`think_simply`](Self::think_simply) for each of `drivers`. The result is the same, and comes sooner.
    #[inline]
    pub fn think_simply_together<'a, 'v, A>(
        drivers: impl IntoIterator<Item = (&'a mut Self, View<'v>)>,
        species: &Species<LaneSensor, A>,
        driving: &Driving,
        clock: Clock,
    ) {
        let (mut platoon, range) = (Platoon::new(clock.dt()), species.sensor().range());
        for (driver, view) in drivers {
            let course = &driver.intent().course;
            let found = view.lane_leader((course, driver.body().odometer()), range);
            let is_plain = !course.stages.is_empty()
                && found.is_none_or(|(.., is_plain)| is_plain)
                && view.has_only_traffic();
            let (leader, cruise) =
                (found.map(|(id, leader, _)| (id, leader)), &mut driver.mind_mut().wits.cruise);
            if is_plain && cruise.holds(&view, leader) {
                (cruise.left, cruise.past) = (cruise.left - 1, cruise.past.saturating_add(1));
            } else if !driver.think_slowly((species, driving, clock), &view, is_plain.then_some(leader)) {
                continue;
            }
            platoon.add(driver, leader.map(|(_, leader)| leader));
        }
        platoon.follow();
    }

    /// Whether [`think_simply`](Self::think_simply) will probably do no more than follow in the next
    /// step. A host can use it to prefetch less.
    #[inline]
    pub fn is_cruising(&self) -> bool {
        self.mind().wits.cruise.left > 0
    }

    /// Makes it think in the next step, since its course has been changed for it.
    pub(super) fn wake(&mut self) {
        (self.mind_mut().wits.cruise.left, self.intent_mut().settled) = (0, 0);
    }

    /// `plain` holds the leader, if any, of a driver who may cruise. Returns whether following is left to do.
    #[inline(never)]
    fn think_slowly<A>(
        &mut self,
        (species, driving, clock): (&Species<LaneSensor, A>, &Driving, Clock),
        view: &View<'_>,
        plain: Option<Option<Followed>>,
    ) -> bool {
        let overlooked = self.mind().wits.orders.as_ref().and_then(|orders| orders.overlooked);
        self.think_with(
            (species, driving, clock),
            |store| list_all(view, species.sensor().range(), overlooked, store),
            |driver, situation, controls| {
                driver.decide_simply((driving, view.lights), situation, controls, plain)
            },
        )
    }
}

#[inline]
fn list_all(
    view: &View<'_>,
    range: f64,
    overlooked: Option<ObjectId>,
    store: &mut SensoryStore<Observation>,
) {
    let (view, me) = (View { is_unobstructed: true, ..*view }, view.me);
    store.cover(Region::Ahead, range);
    // Crossing traffic is listed to both sides, but the next lane only on the side that is watched.
    for (side, region) in [(Side::Left, Region::Left), (Side::Right, Region::Right)] {
        if me.watch_to > me.odometer || me.watch_side == Some(side) {
            store.cover(region, range);
        }
    }
    let field = Field::all_round(me.position, range);
    let mut add = |stimulus: Stimulus<Observation>| {
        if Some(stimulus.object()) != overlooked {
            store.add(stimulus);
        }
    };
    view.along(range, &mut add);
    view.around(&field, |stimulus| {
        if field.contains(stimulus.position()) {
            add(stimulus);
        }
    });
}

/// The steps until the next thought of those in the district of `body`.
#[inline]
fn steps_to_beat(body: &Vehicle, clock: Clock) -> u16 {
    let steps = ((INTERVAL / clock.dt() + 1e-6) as u32).max(1);
    let [column, row] = [body.guide().x, body.guide().y].map(|it| (it / DISTRICT) as i32 as u32);
    let phase = column.wrapping_add(row.wrapping_mul(2));
    (steps - ((clock.steps() + u64::from(phase)) % u64::from(steps)) as u32) as u16
}

fn needs_every_step(percept: &Stimulus<Observation>) -> bool {
    matches!(percept.data().0, Seen::Slow(_) | Seen::Overtaker(_) | Seen::Urged(_) | Seen::Standoff(_))
}

impl Driver {
    #[inline]
    fn decide_simply(
        &mut self,
        (driving, lights): (&Driving, &Lights),
        situation: &mut Situation<'_, Observation, Vehicle>,
        controls: &mut Controls,
        plain: Option<Option<Followed>>,
    ) -> bool {
        if !self.can_drive(driving, situation.body(), controls) {
            return false;
        }
        let plain = plain.filter(|_| {
            self.wits.orders.is_none()
                && controls.passing.is_none()
                && controls.squeeze == Squeeze::No
                && !controls.moves_up
                && !situation.memory().percepts().iter().any(needs_every_step)
        });
        let steps = plain.map_or(1, |_| steps_to_beat(situation.body(), situation.clock()));
        let is_prone = std::mem::take(&mut self.wits.distraction.is_prone);
        self.wits.distraction.left = 0.0;
        let pace = Pace { steps, followed: plain.flatten() };
        let mut thought = Thought::begin(&mut self.wits, driving, situation, controls, pace);
        thought.follow_stock();
        let (desired_speed, goes_on) = (thought.desired_speed as f32, thought.goes_on);
        thought.finish();
        self.wits.distraction.is_prone = is_prone;
        let left = if goes_on || !self.wits.deeds.is_empty() { 0 } else { steps - 1 };
        let odometer = situation.body().odometer();
        let mut ahead = controls.course.stretches.iter().filter(|stretch| stretch.entry > odometer);
        let light = ahead.find_map(|stretch| stretch.light).and_then(|connector| {
            let (plan, _) = driving.map().segment(connector)?.light()?;
            Some((plan, lights.phase(plan)? as u32))
        });
        let (most, leader) = (controls.acceleration as f32, pace.followed.map(|(id, _)| id));
        self.wits.cruise = Cruise { left, past: 0, desired_speed, most, leader, light };
        // These show something that changes as the vehicle moves, or that the scene lists at each step.
        let is_lively = controls.signal.is_some()
            || controls.urging > 0
            || controls.passing.is_some()
            || situation.body().kind().kerb_offset() > 0.0;
        controls.settled = if left > 0 && !is_lively { situation.clock().steps() as u32 } else { 0 };
        plain.is_some()
    }
}
