//! How far a driver lets its vehicle wander.

use ca2rve_traffic::Controls;
use ca2rve_traffic::protocol::Stage;

use crate::picture::Picture;

/// It keeps its side this far inside the lane's edge, and no farther than this from the middle, in metres.
const FROM_THE_EDGE: f64 = 0.3;
const WIDEST: f64 = 1.3;
/// It steers with care below this speed in m/s, and from so many seconds and metres before a junction or a standing leader.
const CAREFUL: f64 = 5.0;
const BEFORE_A_JUNCTION: (f64, f64) = (4.0, 10.0);
/// A way across a junction turns from this angle, in radians.
const TURNS: f64 = 0.3;
/// A cyclist strays by no more than this, in metres.
const WOBBLE: f64 = 0.15;

/// The part of a steering `error` in metres that the driver leaves uncorrected: none where precision matters.
#[inline]
pub(crate) fn wander(error: f32, picture: &Picture<'_>, controls: &Controls) -> f32 {
    let Picture { map, vehicle, speed, odometer, .. } = *picture;
    let horizon = odometer + BEFORE_A_JUNCTION.0 * speed + BEFORE_A_JUNCTION.1;
    // Vehicles that turn side by side, or whose ways part, have no room to spare, even where nobody has to give way.
    let is_tight = |it: &Stage| {
        let way = &map[it.segment];
        way.junction().is_some() && it.start + way.length() > odometer && way.turn().abs() > TURNS
            || way.partings().iter().any(|zone| it.start + zone.exit + vehicle.size().length() > odometer)
    };
    let is_careful = speed < CAREFUL
        || vehicle.keeps_track()
        || vehicle.is_swerving()
        || controls.kerbward != 0.0
        || controls.leaving.is_some()
        || controls.passing.is_some()
        || controls.course.reservations.first().is_some_and(|next| next.entry < horizon)
        || controls.course.stages.iter().take_while(|it| it.start < horizon).any(is_tight)
        || picture.leaders().any(|leader| leader.it.rear.speed == 0.0 && leader.it.rear.touch < horizon)
        || picture.is_hemmed_in();
    if is_careful {
        return 0.0;
    }
    let ((lane, s), size) = (vehicle.place(), vehicle.size());
    let swept = size.width() / 2.0 + vehicle.curvature().abs() * size.length() * size.length() / 2.0;
    let room = ((map[lane].line().width_at(s) / 2.0 - FROM_THE_EDGE).min(WIDEST) - swept).max(0.0);
    let room = if vehicle.kind().kerb_offset() > 0.0 { room.min(WOBBLE) } else { room } as f32;
    error.max(-room).min(room)
}
