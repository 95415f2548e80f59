//! Vehicles and lights on a driver's own way.

use super::{View, road_part};
use crate::perception::{Modality, Stimulus};
use crate::road::course::Stage;
use crate::road::roster::{Entry, Presence};
use crate::road::scene::Appearance;
use crate::road::{Nearby, Observation, Seen};
use crate::road_network::Precedence;

/// The first two numbers of road parts are the standoff and the room.
const FIRST_LIGHT: u64 = 2;

impl View<'_> {
    #[inline]
    pub(super) fn report_leaders(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (scene, odometer) = (self.scene, self.me.odometer);
        let mut lead = |other: &Appearance, touch: f64| {
            if touch - odometer <= reach {
                report(other.stimulus(
                    touch - odometer,
                    Seen::Leader(other.nearby(touch), self.hold_of(other), other.convoy),
                ));
            }
        };
        let mut merging = None;
        let mut found: Option<(u32, f64)> = None;
        let stages = scene.stages_ahead(self.me);
        for (index, stage) in
            stages.iter().enumerate().take_while(|(_, stage)| stage.start < odometer + reach)
        {
            for entry in scene.roster.split(stage.segment, (odometer - stage.start).max(-1e-9)).0 {
                let touch = stage.start + entry.s - f64::from(scene.who(entry).length);
                if entry.presence == Presence::Signalling {
                    let urgent = scene.who(entry).signal.is_some_and(|(.., urgent)| urgent);
                    merging = merging
                        .or((urgent && touch > odometer && touch - odometer <= reach)
                            .then_some((entry, touch)));
                } else if touch <= stage.end && entry.who != self.index {
                    found = Some((entry.who, touch));
                    break;
                }
            }
            // A leader near the end of its lane may be about to swing out into a branch.
            let next =
                stages.get(index + 1).filter(|_| found.is_some_and(|(_, touch)| touch > stage.end - 20.0));
            for stage in [stage].into_iter().chain(next) {
                self.each_parting(stage, |entry, touch| match &mut found {
                    Some((who, nearest)) if *who == entry.who => *nearest = touch.min(*nearest),
                    _ => lead(scene.who(entry), touch),
                });
            }
            if found.is_some() {
                break;
            }
        }
        if let Some((who, touch)) = found {
            lead(&scene.vehicles[who as usize], touch);
        }
        if let Some(leaving) = self.me.leaving {
            let ahead = scene.roster.split(leaving.lane, odometer - leaving.start).0;
            if let Some(entry) = ahead.iter().find(|entry| entry.presence != Presence::Signalling) {
                let touch = leaving.start + entry.s - f64::from(scene.who(entry).length);
                if touch < leaving.front_clear && found.is_none_or(|(who, _)| who != entry.who) {
                    lead(scene.who(entry), touch);
                }
            }
        }
        if let Some((entry, touch)) = merging {
            let other = scene.who(entry);
            report(other.stimulus(touch - odometer, Seen::Merging(other.nearby(touch))));
        }
    }

    /// Visits the last vehicle on each way that branches off at the start of `stage`, while its
    /// tail is still in the way.
    #[inline]
    fn each_parting(&self, stage: &Stage, mut visit: impl FnMut(&Entry, f64)) {
        let (scene, own) = (self.scene, self.me.odometer - stage.start);
        let design_length = scene.map.design_vehicle().length();
        // They begin before the segment does, so they come first.
        for zone in scene.map[stage.segment]
            .conflicts()
            .iter()
            .take_while(|zone| zone.precedence == Precedence::Parting)
        {
            let ahead = scene.roster.split(zone.other, own.max(-15.0)).0;
            if let Some(entry) = ahead.first().filter(|entry| entry.s <= zone.other_exit && own < zone.exit) {
                let shorter = (design_length - f64::from(scene.who(entry).length)).max(0.0);
                visit(entry, stage.start + entry.s + zone.trail + shorter + PARTING_SLACK);
            }
        }
    }

    /// Where `other` is going to stop, if that is on this driver's course.
    #[inline]
    pub(super) fn hold_of(&self, other: &Appearance) -> f64 {
        let on_course = |(segment, s): (_, f32)| {
            let stage = self.scene.stages_ahead(self.me).iter().find(|stage| stage.segment == segment)?;
            Some(stage.start + f64::from(s))
        };
        other.hold.and_then(on_course).filter(|&hold| hold > self.me.odometer).unwrap_or(f64::INFINITY)
    }

    pub(super) fn report_obstacles(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        let odometer = self.me.odometer;
        for stage in self.scene.stages_ahead(self.me) {
            for (number, it) in self.scene.constrictions_on(stage.segment).iter().enumerate() {
                let (start, end) = (stage.start + it.span.start, stage.start + it.span.end);
                let seen = match it.way {
                    _ if start - odometer > reach || end < odometer => continue,
                    Some((passage, _)) => Seen::Narrows(passage.shifted(stage.start)),
                    None => Seen::Leader(Nearby { touch: start, speed: 0.0, acceleration: 0.0 }, start, 0),
                };
                report(
                    Stimulus::new(it.obstacle, Modality::Sight, it.position, Observation(seen))
                        .with_aspect(number as u8),
                );
            }
        }
    }

    #[inline]
    pub(super) fn report_lights(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (map, odometer) = (&self.scene.map, self.me.odometer);
        for stretch in
            self.scene.stretches(self.me).iter().take_while(|stretch| stretch.entry - odometer <= reach)
        {
            if let Some(connector) = stretch.light.filter(|_| stretch.entry > odometer - 1.0)
                && let Some(aspect) = self.lights.aspect(map, connector)
            {
                let number = FIRST_LIGHT + connector.index() as u64;
                report(road_part(
                    number,
                    map[connector].line().start().0,
                    Seen::Light(stretch.entry, aspect),
                ));
            }
        }
    }
}

/// The part of a zone's margins that a follower's own minimum gap already covers.
const PARTING_SLACK: f64 = 0.5;
