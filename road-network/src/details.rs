//! What only some maps say: classes of vehicle, signal logic, solid lines, buildings, and their own measure along lanes.

use crate::layout::Layout;
use crate::markings::SolidLine;
use crate::signal::Logic;
use crate::{Access, Building, Network, SegmentId};

#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Details {
    /// Those whose lanes differ from the lanes of the kind that they are of.
    pub classes: Vec<(String, Access)>,
    /// For each of the first plans.
    pub logics: Vec<Logic>,
    pub solid_lines: Vec<SolidLine>,
    /// In order of segment, and then along it.
    pub stations: Vec<Station>,
    /// For each of the first roads, the names of the nodes at its start and its end.
    pub nodes: Vec<[String; 2]>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub buildings: Vec<Building>,
}

/// From `s` on, the map's own positions count from `position`, by `scale` for each metre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Station {
    pub segment: SegmentId,
    pub s: f64,
    pub position: f64,
    pub scale: f64,
}

impl Details {
    /// Whether every id and number can be used with `layout`.
    pub fn fit(&self, layout: &Layout) -> bool {
        let known = |id: SegmentId| id.index() < layout.segments.len();
        self.logics.len() <= layout.plans.len()
            && self.logics.iter().zip(&layout.plans).all(|(logic, plan)| logic.fits(plan))
            && self.solid_lines.iter().all(|it| known(it.from) && known(it.to))
            && self
                .stations
                .iter()
                .all(|it| (it.s + it.position).is_finite() && it.scale.is_normal() && it.scale > 0.0)
    }
}

impl Network {
    /// The users that a class of SUMO's such as `taxi` or `tram` counts as, if this map gives it other lanes than the
    /// cars, trucks, buses or bicycles that it is like.
    pub fn access_of(&self, class: &str) -> Option<Access> {
        self.layout.details.classes.iter().find(|(name, _)| name == class).map(|&(_, users)| users)
    }

    fn station(&self, segment: SegmentId, s: f64) -> Station {
        let stations = &self.layout.details.stations;
        let passed = &stations[..stations.partition_point(|it| (it.segment, it.s) <= (segment, s.max(0.0)))];
        let own = passed.last().copied().filter(|it| it.segment == segment);
        own.unwrap_or(Station { segment, s: 0.0, position: 0.0, scale: 1.0 })
    }

    /// The map's own position of `s` on the lane that [`name_at`](Self::name_at) gives. SUMO counts in units of a lane's
    /// stated length, and from the start of each internal lane.
    pub fn position_at(&self, segment: SegmentId, s: f64) -> f64 {
        let station = self.station(segment, s);
        station.position + (s - station.s) * station.scale
    }

    /// The metres along `lane` of such a position, which if negative counts from the end. It is always on the lane.
    pub fn place_of_position(&self, lane: SegmentId, position: f64) -> f64 {
        let (station, length) = (self.station(lane, 0.0), self.segment(lane).map_or(0.0, |it| it.length()));
        let s = if position < 0.0 {
            length + position / station.scale
        } else {
            (position - station.position) / station.scale
        };
        s.min(length).max(0.0)
    }
}
