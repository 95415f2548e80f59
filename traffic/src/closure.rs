//! Lanes that are closed: by the host, or by an obstacle with no way past.

use ca2rve_road_network::{Access, Network, SegmentId};
use nalgebra::Point3;

use crate::obstacle::Constriction;

/// Obstacles in neighbouring lanes that are nearer than this leave no way between them, in metres. So does one that
/// is this near to where its lane can first be left.
const NO_WAY_BETWEEN: f64 = 15.0;

/// What shows that a lane is closed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Barrier {
    pub lane: SegmentId,
    pub s: f64,
    pub position: Point3<f64>,
}

pub(crate) fn barriers(map: &Network, closed: &[SegmentId], constrictions: &[Constriction]) -> Vec<Barrier> {
    let impassable = || constrictions.iter().filter(|it| it.way.is_none());
    let closes = |it: &&Constriction| {
        let lanes = map[it.lane].road().map_or(&[][..], |road| map[road].lanes()).iter();
        let is_blocked = |&lane: &SegmentId| {
            let is_abreast = |other: &Constriction| {
                other.span.start < it.span.end + NO_WAY_BETWEEN
                    && it.span.start < other.span.end + NO_WAY_BETWEEN
            };
            !map[lane].permissions().admits(Access::ANY_MOTOR)
                || impassable().any(|other| other.lane == lane && is_abreast(other))
        };
        it.span.start < map[it.lane].changeable().start + NO_WAY_BETWEEN || lanes.clone().all(is_blocked)
    };
    let obstacles = impassable().filter(closes).map(|it| Barrier {
        lane: it.lane,
        s: it.span.start.max(0.0),
        position: it.body.centre,
    });
    closed
        .iter()
        .map(|&lane| Barrier { lane, s: 0.0, position: map[lane].line().start().0 })
        .chain(obstacles)
        .collect()
}
