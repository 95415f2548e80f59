//! A network as it was described, before anything is derived. This is what gets stored.

use crate::details::Details;
use crate::{
    Crosswalk, Dimensions, JunctionId, NetworkError, PlanId, RoadId, SegmentId, SegmentSpec, Side,
    SignalPlan, Warning,
};

/// Coordinates reach a few million metres in projected systems.
const MAX_COORDINATE: f64 = 1e8;
const MAX_SEGMENT_LENGTH: f64 = 200_000.0;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Role {
    Lane(RoadId),
    Connector { junction: JunctionId, from: SegmentId, to: SegmentId },
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Layout {
    pub side: Side,
    pub design_vehicle: Dimensions,
    pub flat: bool,
    pub roads: Vec<String>,
    pub junctions: Vec<String>,
    pub segments: Vec<(Role, SegmentSpec)>,
    pub links: Vec<(SegmentId, SegmentId)>,
    pub give_way: Vec<(SegmentId, SegmentId)>,
    pub plans: Vec<SignalPlan>,
    pub lights: Vec<(SegmentId, PlanId, u32)>,
    pub signalized: Vec<JunctionId>,
    pub crosswalks: Vec<Crosswalk>,
    pub warnings: Vec<Warning>,
    /// Stored apart, since the fields above are those of version 1.
    #[cfg_attr(feature = "serde", serde(skip))]
    pub details: Details,
}

impl Layout {
    /// Makes sure that every id and number can be used without a further check.
    pub fn check(&self) -> Result<(), NetworkError> {
        self.design_vehicle.check()?;
        let known = |id: SegmentId| id.index() < self.segments.len();
        let is_lane = |id: SegmentId| matches!(self.segments.get(id.index()), Some((Role::Lane(_), _)));
        for (role, spec) in &self.segments {
            let placed = match *role {
                Role::Lane(road) => road.index() < self.roads.len(),
                Role::Connector { junction, from, to } => {
                    junction.index() < self.junctions.len() && is_lane(from) && is_lane(to)
                }
            };
            let fault = if placed {
                fault_of(spec)
            } else {
                Some("its road, junction or lanes are not of this network")
            };
            if let Some(cause) = fault {
                return Err(NetworkError::invalid(format!("lane {}", spec.name), cause));
            }
        }
        self.plans.iter().try_for_each(SignalPlan::check)?;
        self.crosswalks.iter().try_for_each(Crosswalk::check)?;
        self.details.buildings.iter().try_for_each(crate::Building::check)?;
        let sound = self.links.iter().all(|&(a, b)| is_lane(a) && is_lane(b))
            && self.give_way.iter().all(|&(a, b)| known(a) && known(b))
            && self.lights.iter().all(|&(id, plan, _)| known(id) && plan.index() < self.plans.len())
            && self.signalized.iter().all(|junction| junction.index() < self.junctions.len());
        if sound && self.details.fit(self) {
            Ok(())
        } else {
            Err(NetworkError::invalid(
                "a link, priority or light",
                "it names something that is not of this network",
            ))
        }
    }
}

fn fault_of(spec: &SegmentSpec) -> Option<&'static str> {
    let placed = |node: &crate::Node| node.position().iter().all(|c| c.abs() < MAX_COORDINATE);
    let steps = spec.nodes.windows(2).map(|pair| (pair[1].position() - pair[0].position()).norm());
    if spec.nodes.is_empty() {
        Some("it has no nodes")
    } else if !spec.nodes.iter().all(placed) {
        Some("a coordinate is not a number within 100,000 km of the origin")
    } else if !spec.nodes.iter().all(|node| (0.0..1000.0).contains(&node.width())) {
        Some("a width is not between 0 and 1,000 m")
    } else if steps.sum::<f64>() > MAX_SEGMENT_LENGTH {
        Some("it is longer than 200 km")
    } else if !spec.limits.iter().all(|&(s, limit)| s.is_finite() && limit > 0.0 && limit.is_finite()) {
        Some("a speed limit is not a positive, finite number")
    } else if !spec.later_names.iter().all(|(s, _)| s.is_finite()) {
        Some("a name begins at no finite place")
    } else {
        None
    }
}
