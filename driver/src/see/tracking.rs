//! What attention keeps hold of. Anything else is known only when it is near, or when a task looks for it.

use ca2rve_perception::{ObjectId, Stimulus};
use ca2rve_traffic::Observation;
use ca2rve_traffic::protocol::{Manner, Seen};
use ca2rve_traffic_models::stopping_distance;

/// Twice what an average person can track (Pylyshyn and Storm 1988).
const MOST: usize = 8;
/// Something forces itself on a driver who needs this braking in m/s² for it, after so many seconds, less so many metres.
const LOOMS: (f64, f64, f64) = (3.5, 0.6, 10.0);

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Tracking {
    /// The low bits of their ids, the latest first.
    objects: [u32; MOST],
    count: u8,
    /// Whether anything needs attention at all.
    is_selective: bool,
    /// What stands out this much needs none.
    looming: f32,
    /// It minds every body round it. Once it stops, those must not crowd its leader out of its memory.
    #[cfg_attr(feature = "serde", serde(default))]
    pub minds_outlines: bool,
}

impl Tracking {
    /// `capacity` is the task parameter.
    pub fn take_hold(&mut self, object: ObjectId, capacity: f64) {
        let place = self.held().iter().position(|&it| it == object.0 as u32);
        self.objects.copy_within(..place.unwrap_or(MOST - 1), 1);
        self.objects[0] = object.0 as u32;
        self.count =
            self.count.saturating_add(place.is_none().into()).min((capacity * MOST as f64 + 0.5) as u8);
    }

    #[inline]
    fn held(&self) -> &[u32] {
        &self.objects[..usize::from(self.count).min(MOST)]
    }

    #[inline]
    pub fn holds(&self, object: ObjectId) -> bool {
        !self.is_selective || self.held().contains(&(object.0 as u32))
    }

    /// Sets what the next look takes in by itself. One who `searches` takes in every road user.
    #[inline]
    pub fn prepare(&mut self, is_selective: bool, searches: bool, speed: f64) {
        let near = stopping_distance(speed, LOOMS.0) + LOOMS.1 * speed + LOOMS.2;
        (self.is_selective, self.looming) =
            (is_selective, if searches { 0.0 } else { (1.0 / (1.0 + near)) as f32 });
    }

    /// The metres within which a leader needs no attention.
    #[inline]
    pub fn looming_distance(&self) -> f64 {
        if self.is_selective { 1.0 / f64::from(self.looming) - 1.0 } else { f64::INFINITY }
    }

    #[inline]
    pub fn notices(&self, stimulus: &Stimulus<Observation>) -> bool {
        let looms = || stimulus.saliency() >= f64::from(self.looming);
        match stimulus.data().0 {
            Seen::Walker(person) if person.manner == Manner::Crossing => true,
            Seen::Leader(_) | Seen::Merging(_) | Seen::Walker(_) => looms() || self.holds(stimulus.object()),
            Seen::Follower(_) => self.looming == 0.0 || self.holds(stimulus.object()),
            Seen::Sign(_) => self.holds(stimulus.object()),
            _ => true,
        }
    }
}
