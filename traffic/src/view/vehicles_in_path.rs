//! Which vehicles a driver tests outline against outline, where the order of a lane or a junction does not keep two apart.

use ca2rve_perception::Stimulus;
use ca2rve_road_network::{Side, SizeClass};
use ca2rve_traffic_models::stopping_distance;
use smallvec::SmallVec;

use super::View;
use super::aspects::About;
use super::path::{FROM_THINGS, FROM_VEHICLES};
use crate::appearance::Appearance;
use crate::occupancy::Presence;
use crate::section::CREEPING;
use crate::{Lead, Nearby, Observation, Prop, Seen, Vehicle, VehicleKind};

/// Somebody so many metres from the middle of a lane has moved over in it.
const ASIDE: f32 = 0.2;
/// The sine of the angle to its lane from which a vehicle's tail sticks out.
const ASKEW: f64 = 0.05;
/// Vehicles are tested body against body as far as it takes to stop at this braking in m/s², and so many metres more.
const LOOKAHEAD: (f64, f64) = (2.5, 5.0);
/// A driver may stray from its line by the way of so many seconds, and by at most so many metres.
const STRAYING: (f64, f64) = (0.04, 0.45);
/// The driver behind is not trusted to stop, if that takes this braking in m/s² after so many seconds.
const LAST_MOMENT: f64 = 7.0;
const STARTLE: f64 = 0.1;

impl View<'_> {
    /// Beneath all rules of who goes first: a long vehicle, or one that edges through or is off its line, drives into nobody
    /// who stands or creeps. Conflict zones only say where to look.
    #[cold]
    pub(super) fn report_vehicles_in_path(&self, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (scene, me, own) = (self.scene, self.me, self.me.to_prop());
        let reach = self.lookahead();
        let (mut ways, mut tested) = (SmallVec::<[_; 32]>::new(), SmallVec::<[u32; 32]>::new());
        for stage in scene.stages(me).iter().take_while(|stage| stage.start < me.odometer + reach) {
            let zones = scene
                .map
                .classes_met(stage.segment, me.class, scene.classes)
                .iter()
                .flat_map(|class| scene.map.conflicts_between(stage.segment, me.class, class));
            let narrows = scene.constrictions_on(stage.segment).iter();
            let narrows = narrows.filter_map(|it| it.way_for(&scene.map, me.class, SizeClass::DESIGN));
            let zones = zones.copied().chain(narrows.map(|(_, zone)| zone));
            let near = zones.filter(|it| {
                stage.start + it.entry < me.odometer + reach && me.odometer < stage.start + it.exit + 1.0
            });
            ways.extend(near.map(|zone| zone.other).filter(|&way| scene.occupancy.is_used(way)));
            ways.extend((stage.end > me.odometer && !ways.is_empty()).then_some(stage.segment));
            ways.dedup();
        }
        // One who has taken a lane change back still has its nose in the other lane.
        if let Some(stage) = scene
            .stages_ahead(me)
            .first()
            .filter(|_| me.manoeuvre().swerve.is_some() && me.manoeuvre().leaving.is_none())
        {
            ways.extend(
                [Side::Left, Side::Right]
                    .into_iter()
                    .filter_map(|side| scene.map[stage.segment].neighbour(side)),
            );
        }
        for entry in ways.into_iter().flat_map(|way| scene.occupancy.on(way)) {
            let (other, body) = (scene.who(entry), scene.who(entry).to_prop());
            let is_near = (body.centre - own.centre).norm() < own.radius() + body.radius() + reach;
            if !is_near || other.speed >= CREEPING || tested.contains(&entry.who) || !self.sees_entry(entry) {
                continue;
            }
            tested.push(entry.who);
            self.report_vehicle_if_in_path(other, FROM_THINGS, reach, report);
        }
        if me.is_off_line() {
            self.report_abreast(&tested, report);
        }
        // A change is laid out round those who keep to the middle of the old lane, and do not reverse.
        let Some(leaving) = me.manoeuvre().leaving else { return };
        let beside =
            scene.occupancy.split(leaving.lane, me.odometer - leaving.start - f64::from(me.length)).0;
        for entry in beside.iter().take_while(|it| leaving.start + it.s < leaving.tail_clear) {
            let other = scene.who(entry);
            let is_aside =
                (other.width / 2.0 - other.edge).abs() > ASIDE && other.kind != VehicleKind::Bicycle;
            let is_askew =
                || scene.map[leaving.lane].line().at(entry.s).1.perp(&other.axis.cast()).abs() > ASKEW;
            let strays =
                is_aside || other.manoeuvre().swerve.is_some() || other.speed < CREEPING && is_askew();
            if (strays || other.speed < CREEPING && me.speed < CREEPING)
                && other.speed < me.speed.max(CREEPING)
                && !tested.contains(&entry.who)
                && self.sees_entry(entry)
            {
                self.report_vehicle_if_in_path(other, FROM_THINGS, reach, report);
            }
        }
    }

    /// Those on the driver's own lane who are no leaders, since they are beside it, or it means to get by before they are.
    fn report_abreast(&self, tested: &[u32], report: &mut impl FnMut(Stimulus<Observation>)) {
        let (scene, me) = (self.scene, self.me);
        let Some(stage) = scene.stages_ahead(me).first() else { return };
        let (own, reach) = (me.odometer - stage.start, self.lookahead());
        for entry in scene.occupancy.on(stage.segment).iter().filter(|it| !tested.contains(&it.who)) {
            let (other, gap) = (scene.who(entry), own - f64::from(me.length) - entry.s);
            if entry.presence == Presence::Signalling {
                continue;
            } else if other.speed < CREEPING {
                let is_abreast = gap < 0.0 && entry.s <= own
                    || me.passes().is_some() && self.drives_past(other, stage.start + entry.s);
                if is_abreast && self.sees_entry(entry) {
                    self.report_vehicle_if_in_path(other, FROM_THINGS, reach, report);
                }
            } else if entry.s <= own {
                self.report_if_cut_off(other, gap, report);
            }
        }
    }

    /// Halts a lane change short of the way of somebody who is `gap` behind and too fast to stop, as one who was hidden may be.
    pub(super) fn report_if_cut_off(
        &self,
        other: &Appearance,
        gap: f64,
        report: &mut impl FnMut(Stimulus<Observation>),
    ) {
        let (me, closing) = (self.me, f64::from(other.speed - self.me.speed));
        let is_too_fast = closing > 0.0 && stopping_distance(closing, LAST_MOMENT) + closing * STARTLE > gap;
        if me.manoeuvre().leaving.is_none() || !is_too_fast || !self.sees(other) {
            return;
        }
        let (body, reach) = (other.to_prop(), self.lookahead());
        let way = gap + f64::from(me.length) + reach;
        let centre = body.centre + body.axis.push(0.0) * way / 2.0;
        let ground = Prop { centre, size: [body.size[0] + way, body.size[1], body.size[2]], ..body };
        let earliest = me.odometer + stopping_distance(me.speed.into(), Vehicle::HARDEST_BRAKING);
        let touch = self.first_contact(&ground, FROM_VEHICLES, reach);
        if let Some(touch) = touch.filter(|&it| it >= earliest && !me.to_prop().touches(&ground, 0.0)) {
            let seen = Seen::Leader(Lead { stops_at: touch, ..Nearby::standing(touch).into() });
            report(other.stimulus(touch - me.odometer, seen).with_aspect(About::InPath as u8));
        }
    }

    /// Those who stand or creep on another lane, with an end in the driver's.
    #[inline]
    pub(super) fn report_protruding(&self, range: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (scene, me) = (self.scene, self.me);
        let reach = self.lookahead().min(range);
        for stage in scene.stages_ahead(me).iter().take_while(|stage| stage.start < me.odometer + reach) {
            for &(_, who) in scene.protruding_into(stage.segment).iter().filter(|it| it.1 != self.index) {
                let other = &scene.vehicles[who as usize];
                let distance = (other.position - me.position).norm();
                if distance < reach + f64::from(other.length) && self.sees(other) {
                    let margin = FROM_THINGS + (STRAYING.0 * f64::from(me.speed)).min(STRAYING.1);
                    self.report_vehicle_if_in_path(other, margin, reach, report);
                }
            }
        }
    }

    fn lookahead(&self) -> f64 {
        stopping_distance(self.me.speed.into(), LOOKAHEAD.0) + f64::from(self.me.speed) + LOOKAHEAD.1
    }

    fn report_vehicle_if_in_path(
        &self,
        other: &Appearance,
        margin: f64,
        reach: f64,
        report: &mut impl FnMut(Stimulus<Observation>),
    ) {
        let me = self.me;
        if let Some(touch) = self.first_contact(&other.to_prop(), margin, reach) {
            let speed = if other.axis.dot(&me.axis) > 0.8 { other.speed } else { 0.0 };
            let mut lead = Lead::from(Nearby { touch, speed, acceleration: 0.0 });
            lead.is_stuck_on_me = other.stuck_on == Some(me.id);
            report(other.stimulus(touch - me.odometer, Seen::Leader(lead)).with_aspect(About::InPath as u8));
        }
    }
}
