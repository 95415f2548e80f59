//! The simplified level of detail: the same rules on exact neighbours (Seele 2021, section 6.3.1).

use std::f64::consts::{FRAC_PI_2, TAU};
use std::sync::LazyLock;

use super::thought::Thought;
use super::{Driver, Driving, Motorist};

use crate::perception::{Faculties, LaneSensor, Perceiver, Region, SensoryStore, Viewpoint};
use crate::road::{Controls, Observation, Vehicle, View};
use crate::road_network::Side;
use crate::{Body, Clock, Sensor, Situation, Species};

/// They take in everything at every step, and keep nothing.
static EXACT: LazyLock<Faculties> = LazyLock::new(|| {
    let faculties = Faculties::default().with_capacity(usize::MAX).with_interval(0.0);
    faculties.and_then(|it| it.with_lifetimes(0.0, 0.0)?.with_head(1000.0, FRAC_PI_2)).unwrap_or_default()
});
static WHOLE_CIRCLE: LazyLock<LaneSensor> =
    LazyLock::new(|| LaneSensor::default().with_field_of_view(TAU).unwrap_or_default());

/// Sight to all sides at once.
struct AllRound(LaneSensor);

impl Sensor<View<'_>> for AllRound {
    type Data = Observation;

    #[inline]
    fn sense(&self, view: &View<'_>, viewpoint: &Viewpoint, store: &mut SensoryStore<Observation>) {
        self.0.sense(view, viewpoint, store);
        if view.me.watch_to <= view.me.odometer {
            return;
        }
        // Crossing traffic is listed to both sides, but the next lane only under the gaze.
        for (side, region) in [(Side::Left, Region::Left), (Side::Right, Region::Right)] {
            if view.me.watch_side != Some(side) {
                store.cover(region, self.0.range());
            }
        }
    }
}

impl Motorist {
    /// In place of [`think`](Self::think): the driver knows everything within its range of sight,
    /// all round and unhidden, and follows the stock strategies. It has no attention and no lapses.
    /// Its percepts stay, so `think` can take over at any step.
    #[inline]
    pub fn think_simply<A>(
        &mut self,
        species: &Species<LaneSensor, A>,
        driving: &Driving,
        view: &View<'_>,
        clock: Clock,
    ) {
        let (view, now) = (View { is_unobstructed: true, ..*view }, clock.now());
        let sensor = AllRound(WHOLE_CIRCLE.with_range(species.sensor().range()).unwrap_or(*WHOLE_CIRCLE));
        let overlooked = self.mind().wits.orders.as_ref().and_then(|orders| orders.overlooked);
        let perceive = |perceiver: &mut Perceiver<Observation>, body: &Vehicle| {
            perceiver.look(view.me.watch_side.map_or(0.0, Side::sign) * LaneSensor::GLANCE, &EXACT, now);
            perceiver.sense(&sensor, &view, &body.viewpoint(), &EXACT, now);
            perceiver.request(&EXACT, |stimulus| Some(stimulus.object()) != overlooked);
        };
        self.think_with((species, driving, clock), perceive, |driver, situation, controls| {
            driver.decide_in_order(driving, situation, controls)
        });
    }
}

impl Driver {
    #[inline]
    fn decide_in_order(
        &mut self,
        driving: &Driving,
        situation: &mut Situation<'_, Observation, Vehicle>,
        controls: &mut Controls,
    ) {
        if !self.can_drive(driving, situation.body(), controls) {
            return;
        }
        let is_prone = std::mem::take(&mut self.wits.distraction.is_prone);
        self.wits.distraction.left = 0.0;
        let mut thought = Thought::begin(&mut self.wits, driving, situation, controls);
        driving.stock.iter().for_each(|stock| thought.follow_flowchart(stock));
        thought.finish();
        self.wits.distraction.is_prone = is_prone;
    }
}
