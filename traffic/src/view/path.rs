//! Bodies in the area that a vehicle is about to sweep, whatever lane they are said to be on.

use ca2rve_perception::{Modality, ObjectId, Stimulus};
use ca2rve_road_network::{Dimensions, SizeClass, Vector2};
use ca2rve_traffic_models::Bicycle;
use smallvec::SmallVec;

use super::View;
use super::aspects::About;
use crate::appearance::Appearance;
use crate::{Lead, Nearby, Observation, Prop, Seen, VehicleKind, Walker};

/// Near a body the path is tested at points this far apart, and farther off at up to this, in metres.
const FINE: f64 = 0.25;
const COARSE: f64 = 2.0;
/// No part of a body moves more than so many times as fast as its front axle.
const SWING: f64 = 1.5;
/// What a driver keeps from a thing, and from a person, in metres.
pub(super) const FROM_THINGS: f64 = 0.1;
const FROM_PEOPLE: f64 = 0.15;
/// What it keeps from a vehicle that it edges past, and the least way that has to be clear, in metres.
pub(super) const FROM_VEHICLES: f64 = 0.3;
const EDGING_WAY: f64 = 15.0;
/// That way for one who only closes up.
const CLOSING_UP: f64 = 3.0;
/// The driver of a long vehicle minds people beside the road within so many metres.
const PEOPLE_RANGE: f64 = 30.0;
/// The metres over which a vehicle is back on its line at the soonest.
const RETURNING: f64 = 5.0;

impl View<'_> {
    /// The last reading within `reach` at which the vehicle is still clear of `body`, if it goes on as planned.
    pub(super) fn first_contact(&self, body: &Prop, margin: f64, reach: f64) -> Option<f64> {
        let (me, kerbward) = (self.me, f64::from(self.me.width / 2.0 - self.me.edge));
        // One who has moved over in its lane may move back at any moment.
        let may_return =
            kerbward != 0.0 && me.manoeuvre().sidestep.is_none() && me.kind != VehicleKind::Bicycle;
        let contacts = [Some(kerbward), may_return.then_some(0.0)].into_iter().flatten();
        contacts.filter_map(|kerbward| self.first_contact_at(kerbward, body, margin, reach)).reduce(f64::min)
    }

    fn first_contact_at(&self, kerbward: f64, body: &Prop, margin: f64, reach: f64) -> Option<f64> {
        let (map, me, mut own) = (&self.scene.map, self.me, self.me.to_prop());
        let size = Dimensions::new(me.length.into(), me.width.into()).unwrap_or(Dimensions::CAR);
        let mut frame = Bicycle::new(me.position.xy(), own.axis, size.wheelbase()).ok()?;
        // One who is that near already only has to avoid contact.
        let margin = if own.touches(body, margin) { 0.0 } else { margin };
        let now = f64::from(me.width / 2.0 - me.edge);
        let stages = self.scene.stages_ahead(me);
        let farthest = 1.6 * (body.centre - me.position).xy().norm() + body.radius() + size.length();
        let (mut place, end) = (me.odometer, stages.last()?.end.min(me.odometer + reach.min(farthest)));
        while place < end {
            let next = place + ((own.separation(body) - margin) / SWING).clamp(FINE, COARSE);
            let stage = stages.iter().rfind(|stage| stage.start <= next)?;
            let (point, along) = map[stage.segment].line().at(next - stage.start);
            let mut offset = me.manoeuvre().swerve.map_or_else(Vector2::zeros, |swerve| swerve.at(next));
            let aside = now + (kerbward - now) * ((next - me.odometer) / RETURNING).min(1.0);
            offset.y += map.driving_side().sign() * aside
                + me.manoeuvre().sidestep.as_ref().map_or(0.0, |step| step.at(next));
            frame.track(point.xy() + along * offset.x + Vector2::new(-along.y, along.x) * offset.y);
            let centre = frame.front() - frame.axis() * (size.length() / 2.0 - Dimensions::OVERHANG);
            (own.centre, own.axis) = (centre.coords.push(point.z).into(), frame.axis());
            if own.touches(body, margin) {
                return Some(place);
            }
            place = next;
        }
        None
    }

    /// Whether the driver's way, as far as it watches, is clear of `other` where that stands. Conflict zones cannot say:
    /// they leave room for the largest vehicle of a class, wherever it came from.
    #[cold]
    pub(super) fn fits_past(&self, other: &Appearance) -> bool {
        let me = self.me;
        // A car that is in the way inside a junction takes whatever room there is beside one who has long been stuck.
        // A long vehicle may only be waiting for people, and would then be wedged in.
        let is_stuck = || {
            let is_held_by_traffic = |id| other.class == SizeClass::DESIGN || !self.scene.is_on_foot(id);
            other.stuck_on.is_some_and(is_held_by_traffic)
        };
        let closes_up = me.moves_up && me.class == SizeClass::DESIGN && is_stuck();
        let reach = if closes_up { CLOSING_UP } else { (me.watch_to - me.odometer).max(EDGING_WAY) };
        self.first_contact(&other.to_prop(), FROM_VEHICLES, reach).is_none()
    }

    /// Whether a vehicle that has moved over in its lane misses `other` by staying there. Its tail need not be over yet.
    pub(super) fn steers_clear_of(&self, other: &Appearance, margin: f64) -> bool {
        let (me, body) = (self.me, other.to_prop());
        let reach = (other.position - me.position).norm() + f64::from(me.length);
        let kerbward = f64::from(me.width / 2.0 - me.edge);
        kerbward != 0.0 && self.first_contact_at(kerbward, &body, margin, reach).is_none()
    }

    /// Reports `body` as something that stands in front, if it can be seen and the vehicle would touch it.
    fn report_if_in_path(
        &self,
        (id, is_stuck_on_me): (ObjectId, bool),
        body: &Prop,
        margin: f64,
        reach: f64,
        report: &mut impl FnMut(Stimulus<Observation>),
    ) {
        if let Some(touch) = self.first_contact(body, margin, reach)
            && !self.is_hidden(body)
        {
            let seen =
                Seen::Leader(Lead { stops_at: touch, is_stuck_on_me, ..Nearby::standing(touch).into() });
            report(
                Stimulus::new(id, Modality::Sight, body.centre, Observation(seen))
                    .with_aspect(About::InPath as u8),
            );
        }
    }

    #[cold]
    pub(super) fn report_obstacles_in_path(
        &self,
        reach: f64,
        report: &mut impl FnMut(Stimulus<Observation>),
    ) {
        let (me, mut tested) = (self.me, SmallVec::<[_; 16]>::new());
        // How it gets round the next obstacle but one is not planned yet.
        let planned = me
            .manoeuvre()
            .sidestep
            .as_ref()
            .map(|step| step.back + step.over - me.odometer)
            .filter(|&way| way > 0.0);
        let reach = planned.map_or(reach, |way| reach.min(way + f64::from(me.length)));
        for stage in self.scene.stages_ahead(me) {
            for it in self.scene.fixtures_near(stage.segment) {
                let way = stage.start + it.s - me.odometer;
                let is_near =
                    (-f64::from(me.length) - it.body.radius()..reach + it.body.radius()).contains(&way);
                if is_near && !tested.contains(&(it.id, it.body.centre)) {
                    tested.push((it.id, it.body.centre));
                    self.report_if_in_path((it.id, false), &it.body, FROM_THINGS, reach, report);
                }
            }
        }
    }

    /// The ground that others need for slow manoeuvres, or lie on after a crash.
    #[cold]
    pub(super) fn report_areas_in_path(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        for (who, area) in self.scene.areas.iter().filter(|(who, _)| *who != self.index) {
            let other = &self.scene.vehicles[*who as usize];
            if (area.centre - self.me.position).xy().norm() < reach + area.radius() && self.sees(other) {
                let whose = (other.id, other.stuck_on == Some(self.me.id));
                self.report_if_in_path(whose, area, FROM_THINGS, reach, report);
            }
        }
    }

    /// Whether it is in a U-turn, or comes to one next.
    #[inline]
    pub(super) fn turns_round(&self) -> bool {
        let stages = self.scene.stages(self.me).iter().take(usize::from(self.me.behind) + 2);
        let mut near = stages.filter(|stage| stage.end + f64::from(self.me.length) > self.me.odometer);
        near.any(|stage| self.scene.map.is_turnaround(stage.segment))
    }

    /// A long vehicle can sweep the pavement, and in a U-turn any body swings far from its line. Only the first in
    /// its way is reported, since a crowd would fill the driver's memory.
    #[cold]
    pub(super) fn report_people_in_path(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (mut reach, mut first) = (reach, None);
        self.scene.each_person_within(self.me.position, reach.min(PEOPLE_RANGE), |id, person| {
            let size = [Walker::WIDTH, Walker::WIDTH, person.height];
            let body = Prop { centre: person.position(), axis: person.axis(), size };
            if let Some(touch) = self.first_contact(&body, FROM_PEOPLE, reach)
                && !self.is_hidden(&body)
            {
                (reach, first) = (touch - self.me.odometer, Some((id, body.centre, touch)));
            }
        });
        // People step back when it comes near, so they are no reason to stay out of a junction, as a queue is.
        if let Some((id, place, touch)) = first {
            let seen = Observation(Seen::Leader(Nearby::standing(touch).into()));
            report(Stimulus::new(id, Modality::Sight, place, seen).with_aspect(About::InPath as u8));
        }
    }
}
