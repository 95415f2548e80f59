//! Vehicles in the lane that a driver thinks of changing to.

use ca2rve_perception::{Field, Modality, Region, Stimulus};
use ca2rve_road_network::Side;

use super::View;
use super::aspects::About;
use crate::occupancy::{Entry, Presence};
use crate::scene::abreast;
use crate::{Nearby, Observation, Seen, Trailing};

/// A lane with an obstacle is of no use without room to get in and out again: so many of the vehicle's lengths.
const IN_AND_OUT: f64 = 3.0;

impl View<'_> {
    pub(super) fn report_beside(
        &self,
        side: Side,
        field: &Field,
        report: &mut impl FnMut(Stimulus<Observation>),
    ) {
        let (scene, me) = (self.scene, self.me);
        let Some(stage) = scene.stages_ahead(me).first() else { return };
        let region = if side == Side::Left { Region::Left } else { Region::Right };
        let Some(target) = scene.map[stage.segment].neighbour(side).filter(|_| field.covers(region)) else {
            return;
        };
        let own = me.odometer - stage.start;
        let s = abreast(&scene.map, me.position, (stage.segment, own), target);
        // Of two who want the same gap from opposite sides, the one who signalled first has it.
        let counts = |entry: &&Entry| {
            let other = scene.who(entry);
            let earlier = |(from, since, _): (Side, f64, bool)| {
                from != side
                    && me.manoeuvre().signal.is_none_or(|(_, own, _)| (since, other.id) < (own, me.id))
            };
            (entry.presence != Presence::Signalling || other.manoeuvre().signal.is_some_and(earlier))
                && self.sees_entry(entry)
        };
        let (ahead, behind) = scene.occupancy.split(target, s);
        for entry in ahead.iter().filter(counts).take(2) {
            let other = scene.who(entry);
            let gap = entry.s - f64::from(other.length) - s;
            report(other.stimulus(gap, Seen::BesideAhead(other.nearby(me.odometer + gap))));
        }
        // Farther on, also beyond the end of the lane, what matters is whom the driver would have to brake for.
        let ways = scene.map.straight_on(target).map(|(lane, start)| (lane, s - start));
        if let Some((other, gap)) = self.slowest_along(ways, field.range()) {
            report(other.stimulus(gap, Seen::BesideAhead(other.nearby(me.odometer + gap))));
        }
        let longer = (f64::from(me.length) - scene.map.design_vehicle().length()).max(0.0) / 2.0;
        for it in scene
            .constrictions_on(target)
            .iter()
            .filter(|it| it.span.end + longer > s && !self.is_hidden(&it.body))
            .take(1)
        {
            let rear = Nearby {
                touch: me.odometer + it.span.start - s - IN_AND_OUT * f64::from(me.length),
                speed: 0.0,
                acceleration: 0.0,
            };
            report(
                Stimulus::new(
                    it.obstacle,
                    Modality::Sight,
                    it.body.centre,
                    Observation(Seen::BesideAhead(rear)),
                )
                .with_aspect(About::ObstacleBeside as u8),
            );
        }
        let junction_end = scene.map[target].changeable().start;
        let coming = |entry: &&Entry| entry.s + scene.who(entry).to_hold() > 0.0;
        // One who is steering in behind the driver already follows it.
        let stays_beside = |entry: &&Entry| {
            let other = scene.who(entry);
            entry.presence != Presence::Leaving
                || entry.s > s - f64::from(me.length)
                || self.is_ahead_on_my_lane(other) != Some(false)
        };
        for entry in behind.iter().rev().filter(counts).filter(coming).filter(stays_beside).take(3) {
            let gap = s - f64::from(me.length) - entry.s;
            let seen = Seen::BesideBehind(Trailing {
                front: scene.who(entry).nearby(me.odometer - gap),
                is_leaving_junction: entry.s < junction_end,
            });
            report(scene.who(entry).stimulus(gap, seen));
        }
        let followers = scene.occupancy.split(stage.segment, own).1.iter().rev();
        if let Some(entry) =
            followers.into_iter().find(|entry| entry.presence == Presence::Course && self.sees_entry(entry))
        {
            let gap = own - f64::from(me.length) - entry.s;
            report(
                scene
                    .who(entry)
                    .stimulus(gap, Seen::Follower(scene.who(entry).nearby(me.odometer - gap)))
                    .with_aspect(About::Follower as u8),
            );
        }
    }
}
