//! What changes a driver's mood, but not its way: a tailgater, a horn, a wave of thanks, and a wreck.

use ca2rve_perception::{Modality, Stimulus};

use super::View;
use super::aspects::About;
use crate::occupancy::Presence;
use crate::{Gesture, Observation, Seen};

/// The mirror shows as close whoever is within so many seconds.
const CLOSE_BEHIND: f32 = 1.0;
/// The metres within which a gesture is understood, and a wreck is looked at.
const EARSHOT: f64 = 60.0;
const ONLOOKING: f64 = 30.0;

impl View<'_> {
    #[inline]
    pub(super) fn report_close_follower(&self, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (scene, me) = (self.scene, self.me);
        let Some(stage) = scene.stages_ahead(me).first() else { return };
        let own = me.odometer - stage.start;
        let behind = scene.occupancy.split(stage.segment, own).1.iter().rev();
        let mut close = behind.take_while(|it| own - it.s < f64::from(me.length + CLOSE_BEHIND * me.speed));
        if let Some(entry) = close.find(|it| it.presence == Presence::Course && self.sees_entry(it)) {
            let (other, gap) = (scene.who(entry), own - f64::from(me.length) - entry.s);
            report(
                other
                    .stimulus(gap, Seen::Follower(other.nearby(me.odometer - gap)))
                    .with_aspect(About::Follower as u8),
            );
        }
    }

    #[inline(never)]
    pub(super) fn report_gestures(&self, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (all, me) = (&self.scene.gestures, self.me);
        let meant = all[all.partition_point(|it| it.0 < me.id)..].iter().take_while(|it| it.0 == me.id);
        for &(_, who, gesture) in meant {
            let other = &self.scene.vehicles[who as usize];
            let modality = if gesture == Gesture::Horn { Modality::Hearing } else { Modality::Sight };
            if (other.position - me.position).norm() < EARSHOT
                && (gesture == Gesture::Horn || self.sees(other))
            {
                let seen = Observation(Seen::Gesture(gesture));
                report(
                    Stimulus::new(other.id, modality, other.position, seen).with_aspect(About::Gesture as u8),
                );
            }
        }
    }

    #[cold]
    pub(super) fn report_wrecks(&self, report: &mut impl FnMut(Stimulus<Observation>)) {
        for other in self.scene.wrecks.iter().map(|&who| &self.scene.vehicles[who as usize]) {
            let distance = (other.position - self.me.position).norm();
            if distance < ONLOOKING && other.id != self.me.id && self.sees(other) {
                report(
                    other.stimulus(distance, Seen::Wreck(distance as f32)).with_aspect(About::Wreck as u8),
                );
            }
        }
    }
}
