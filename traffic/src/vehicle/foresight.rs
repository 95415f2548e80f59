//! Where a vehicle will be, if it goes on as its controls say.

use ca2rve_road_network::{Dimensions, Network, SegmentId};
use nalgebra::{Point3, Vector2};

use super::Vehicle;
use crate::Controls;

impl Vehicle {
    /// Its centre, its axis and its segment after each further `stride` of metres along its course, up to the end of
    /// that. Nothing if it reverses, skids, or has left its course.
    #[doc(hidden)]
    pub fn path_ahead<'a>(
        &'a self,
        controls: &'a Controls,
        map: &'a Network,
        stride: f64,
    ) -> Option<impl Iterator<Item = (Point3<f64>, Vector2<f64>, SegmentId)> + 'a> {
        let (course, mut frame, mut odometer) = (&controls.course, self.frame, self.odometer);
        let pieces = (stride / frame.wheelbase()).clamp(0.0, 8.0) as u32 + 1;
        let mut piece = self.piece;
        let path = std::iter::from_fn(move || {
            odometer += stride;
            let stage =
                course.stages.get(course.index_at(odometer)).filter(|it| odometer <= it.end + stride)?;
            let s = odometer - stage.start;
            let on = match piece {
                Some((segment, on)) if segment == stage.segment && on.covers(s) => on,
                _ => piece.insert((stage.segment, map.segment(stage.segment)?.line().piece_at(s))).1,
            };
            let (from, to) = (frame.front(), self.beside_line(on.at(s), odometer, course, map));
            (1..=pieces).for_each(|done| {
                frame.track(from + (to.xy() - from) * (f64::from(done) / f64::from(pieces)))
            });
            let centre = to - frame.axis().push(0.0) * (self.size.length() / 2.0 - Dimensions::OVERHANG);
            Some((centre, frame.axis(), stage.segment))
        });
        (!self.is_off_course && !self.is_reversing && !self.is_shoved()).then_some(path)
    }
}
