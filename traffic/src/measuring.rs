//! What a host can measure in a frozen scene. No driver reads these.

use ca2rve_perception::ObjectId;
use ca2rve_road_network::SegmentId;
use nalgebra::Point3;

use crate::occupancy::Presence;
use crate::{Prop, Traffic};

/// The vehicle that is truly next ahead of another, whether or not its driver has seen it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ahead {
    /// Who.
    pub id: ObjectId,
    /// The metres along the lanes from bumper to bumper.
    pub gap: f64,
    /// Its speed.
    pub speed: f64,
}

impl Traffic {
    /// The leader of the n-th vehicle that was added, within `range` metres along its course.
    #[doc(hidden)]
    pub fn leader_of(&self, index: usize, range: f64) -> Option<Ahead> {
        let (scene, me) = (&self.scene, self.view(index)?.me);
        let stages = scene.stages_ahead(me).iter().take_while(|stage| stage.start < me.odometer + range);
        for stage in stages {
            for entry in scene.occupancy.split(stage.segment, (me.odometer - stage.start).max(-1e-9)).0 {
                let other = scene.who(entry);
                let rear = stage.start + entry.s - f64::from(other.length);
                let is_beside = entry.presence == Presence::Signalling
                    || rear < me.odometer
                    || me.passes() == Some(other.id);
                if !is_beside && rear <= stage.end && other.id != me.id {
                    let ahead = Ahead { id: other.id, gap: rear - me.odometer, speed: other.speed.into() };
                    return (ahead.gap <= range).then_some(ahead);
                }
            }
        }
        None
    }

    /// The seconds in which the next vehicle will be at `s` on `segment`, if it keeps its speed and that is above
    /// `slowest`. It knows of those who are up to 9 s away.
    #[doc(hidden)]
    pub fn next_arrival(&self, segment: SegmentId, s: f64, slowest: f64) -> Option<f64> {
        self.scene.map.segment(segment)?;
        let mut coming = self.scene.occupancy.split(segment, s).1.iter().rev();
        let next = coming.find(|entry| entry.presence == Presence::Course)?;
        let speed = f64::from(self.scene.who(next).speed);
        (speed > slowest).then(|| (s - next.s) / speed)
    }

    /// Whether a point of `body` that `is_in_view` is hidden by nothing, by the test of sight that drivers use.
    pub fn is_visible(
        &self,
        eye: Point3<f64>,
        body: &Prop,
        is_in_view: impl Fn(Point3<f64>) -> bool,
    ) -> bool {
        body.points_from(eye).any(|point| {
            is_in_view(point)
                && !self.scene.walls_hide(eye, point)
                && [&self.scene.props, &self.scene.bodies].iter().all(|it| !it.hide(eye, point, body.size[2]))
        })
    }
}
