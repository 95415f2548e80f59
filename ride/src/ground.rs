//! What a bicycle is on.

use ca2rve::road_network::{Access, LanePosition, Network, Point3};

/// The wheels may be so many metres beside a lane, in its gutter.
const GUTTER: f64 = 0.3;
/// A junction is paved this far beside the ways across it.
const GORE: f64 = 2.0;
/// No lane is wider than twice this.
const REACH: f64 = 5.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ground {
    Road,
    Pavement,
    Elsewhere,
}

/// The metres from the edge of a lane to `point`, negative on it.
fn beyond(map: &Network, place: &LanePosition, point: Point3<f64>) -> f64 {
    let line = map[place.segment].line();
    (line.at(place.s).0 - point).xy().norm() - line.width_at(place.s) / 2.0
}

/// The lane of a road that `point` is on, whichever way it runs.
pub(crate) fn lane_beneath(map: &Network, point: Point3<f64>) -> Option<LanePosition> {
    let nearest = map.nearest_lane(point, Access::ANY_VEHICLE)?;
    (map[nearest.segment].road().is_some() && beyond(map, &nearest, point) < GUTTER).then_some(nearest)
}

impl Ground {
    pub fn at(map: &Network, point: Point3<f64>) -> Self {
        let has = |users, margin: &dyn Fn(&LanePosition) -> f64| {
            map.lanes_near(point, REACH, users).iter().any(|it| beyond(map, it, point) < margin(it))
        };
        if has(Access::ANY_VEHICLE, &|it| if map[it.segment].road().is_some() { GUTTER } else { GORE }) {
            Self::Road
        } else if has(Access::PEDESTRIAN, &|_| 1.0) {
            Self::Pavement
        } else {
            Self::Elsewhere
        }
    }
}
