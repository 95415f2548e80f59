//! Where a vehicle will be, if it goes on as its controls say.

use ca2rve_road_network::{Dimensions, Network, SegmentId};
use nalgebra::{Point3, Vector2};

use super::Vehicle;
use crate::Controls;

impl Vehicle {
    /// Whether it drives forward along the middle of its lane, and has no plan to leave that.
    #[doc(hidden)]
    #[inline]
    pub fn keeps_line(&self, controls: &Controls) -> bool {
        let is_aside = self.swerve.is_some() || self.kerbward != 0.0 || controls.course.sidestep.is_some();
        !(is_aside || self.is_off_course || self.is_reversing || self.is_askew())
    }

    /// Its centre, its axis and its segment after each further `stride` of metres along its course, up to the end of
    /// that. Nothing if it reverses, skids, or has left its course. Unless the rear axle `trails`, which is slower, the
    /// axis is the course's direction at the front one.
    #[doc(hidden)]
    #[inline]
    pub fn path_ahead<'a>(
        &'a self,
        controls: &'a Controls,
        map: &'a Network,
        stride: f64,
        trails: bool,
    ) -> Option<impl Iterator<Item = (Point3<f64>, Vector2<f64>, SegmentId)> + 'a> {
        let (course, mut frame, mut odometer) = (&controls.course, self.frame, self.odometer);
        let (mut piece, mut stages) = (self.piece, course.stages.get(course.index_at(odometer)..)?);
        let path = std::iter::from_fn(move || {
            odometer += stride;
            while stages.get(1).is_some_and(|next| next.start <= odometer) {
                stages = &stages[1..];
            }
            let stage = stages.first().filter(|it| odometer <= it.end + stride)?;
            let (s, line) = (odometer - stage.start, || Some(map.segment(stage.segment)?.line()));
            let on = match piece.filter(|it| it.0 == stage.segment) {
                Some((_, on)) if on.covers(s) => on,
                Some((_, on)) => line()?.piece_after(&on, s),
                None => line()?.piece_at(s),
            };
            piece = Some((stage.segment, on));
            let (front, mut axis) = (self.beside_line(on.at(s), odometer, course, map), on.at(s).1);
            if trails {
                let (from, parts) = (frame.front(), (stride / frame.wheelbase()).min(8.0) as u32 + 1);
                (1..=parts).for_each(|done| {
                    frame.track(from + (front.xy() - from) * (f64::from(done) / f64::from(parts)))
                });
                axis = frame.axis();
            }
            Some((
                front - axis.push(0.0) * (self.size.length() / 2.0 - Dimensions::OVERHANG),
                axis,
                stage.segment,
            ))
        });
        (!self.is_off_course && !self.is_reversing && !self.is_shoved()).then_some(path)
    }
}
