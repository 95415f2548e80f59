//! One vehicle's surroundings, listed for the lane sensor.

mod ahead;
mod beside;
mod foes;
mod room;

use super::scene::Appearance;
use super::{Lights, Nearby, Observation, Scene, Seen};
use crate::ObjectId;
use crate::perception::{Field, LaneWorld, Modality, Point3, Stimulus};

/// Ids from here up stand for parts of the road.
const ROAD_PARTS: u64 = 1 << 63;

/// The [`Traffic`](super::Traffic) around one vehicle. It lists what is there; the driver's
/// [`LaneSensor`](crate::perception::LaneSensor) decides what is seen.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    pub(crate) scene: &'a Scene,
    pub(crate) lights: &'a Lights,
    pub(crate) me: &'a Appearance,
    pub(crate) index: u32,
}

impl LaneWorld for View<'_> {
    type Data = Observation;

    #[inline]
    fn along(&self, reach: f64, mut report: impl FnMut(Stimulus<Observation>)) {
        self.report_leaders(reach, &mut report);
        self.report_lights(reach, &mut report);
        if !self.scene.constrictions.is_empty() {
            self.report_obstacles(reach, &mut report);
        }
        if self.me.watch_room {
            self.report_room(reach, &mut report);
        }
        if let Some(waiter) = self.me.should_wave {
            report(road_part(0, self.me.position, Seen::Standoff(waiter)));
        }
    }

    #[inline]
    fn around(&self, field: &Field, mut report: impl FnMut(Stimulus<Observation>)) {
        if self.me.watch_to > self.me.odometer {
            self.report_foes(field, &mut report);
        }
        if let Some(side) = self.me.watch_side {
            self.report_beside(side, field, &mut report);
        }
    }
}

impl Appearance {
    #[inline]
    fn nearby(&self, touch: f64) -> Nearby {
        Nearby { touch, speed: self.speed, acceleration: self.acceleration }
    }

    /// `distance` is how soon it matters: nearer things stand out, and stay in memory.
    #[inline]
    fn stimulus(&self, distance: f64, seen: Seen) -> Stimulus<Observation> {
        let aspect = match seen {
            Seen::Leader(..) => 0,
            Seen::Foe(_) => 1,
            _ => 2,
        };
        let stimulus = Stimulus::new(self.id, Modality::Sight, self.position, Observation(seen));
        stimulus.with_aspect(aspect).with_saliency(1.0 / (1.0 + distance.max(0.0)))
    }
}

#[inline]
fn road_part(number: u64, position: Point3<f64>, seen: Seen) -> Stimulus<Observation> {
    Stimulus::new(ObjectId(ROAD_PARTS + number), Modality::Semantic, position, Observation(seen))
}
