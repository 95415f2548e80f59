//! The map and its furniture, in the host's space.

use ca2rve::road::{Obstacle, Prop};
use ca2rve::road_network::{Access, Aspect, Dimensions, Point3, SegmentId};
use serde::Serialize;

use super::Host;
use crate::{AgentId, Observer, SimulationError, Visibility};

/// A lane or a connector through a junction, to draw.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Lane {
    /// The map's own name, which commands take.
    pub name: String,
    /// Whether it lies in a junction.
    pub is_connector: bool,
    /// Its width at its start.
    pub width: f64,
    /// Its centre line, in driving order.
    pub points: Vec<[f64; 3]>,
}

/// The traffic light for one way through a junction, on wheels or on foot.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Light {
    /// The connector or the crossing that it guards.
    pub segment: SegmentId,
    /// The middle of its stop line.
    pub position: [f64; 3],
    /// The way that the traffic there faces.
    pub yaw: f64,
    /// What it shows.
    pub aspect: Aspect,
}

impl Host {
    /// Every lane and connector.
    pub fn lanes(&self) -> impl Iterator<Item = Lane> + '_ {
        let map = self.simulation.map();
        map.segments().map(|(id, segment)| Lane {
            name: map.name(id).into(),
            is_connector: segment.road().is_none(),
            width: segment.line().width_at(0.0) * self.space.scale(),
            points: segment.line().nodes().map(|(_, node)| self.space.to_host(node.position())).collect(),
        })
    }

    /// Every traffic light, always in the same order.
    pub fn lights(&self) -> impl Iterator<Item = Light> + '_ {
        let map = self.simulation.map();
        map.segments().filter_map(move |(segment, way)| {
            let aspect = self.simulation.lights().aspect(map, segment)?;
            let (point, along) = way.line().start();
            let yaw = self.space.yaw(libm::atan2(along.y, along.x));
            Some(Light { segment, position: self.space.to_host(point), yaw, aspect })
        })
    }

    /// Puts up a box that blocks the drivers' view. It stands on `position`, and `size` is its
    /// length along the yaw, its width and its height.
    ///
    /// # Errors
    /// If a number is not finite, or a side is not 0.01 to 1,000 m.
    pub fn add_prop(
        &mut self,
        position: [f64; 3],
        yaw: f64,
        size: [f64; 3],
    ) -> Result<AgentId, SimulationError> {
        let size = size.map(|side| side / self.space.scale());
        let prop = Prop::new(self.space.to_map(position), self.space.heading(yaw), size)?;
        Ok(self.simulation_mut().place_props([prop])[0])
    }

    /// Blocks the lane at `position` with an obstacle of this length and width, which points along it.
    ///
    /// # Errors
    /// If no lane is within 3 m, the size is out of range, or a vehicle is there or could not stop.
    pub fn add_obstacle(&mut self, position: [f64; 3], size: [f64; 2]) -> Result<AgentId, SimulationError> {
        let (map, point) = (self.simulation.map(), self.space.to_map(position));
        let is_finite = point.iter().all(|coordinate| coordinate.abs() <= 1e8);
        let near = if is_finite { map.lanes_near(point, 3.0, Access::ANY_VEHICLE) } else { Vec::new() };
        let lanes = near.into_iter().filter(|place| map[place.segment].road().is_some());
        let place = lanes.min_by(|a, b| a.lateral.abs().total_cmp(&b.lateral.abs()));
        let place = place
            .ok_or_else(|| SimulationError::Setting(format!("no lane is within 3 m of {position:?}")))?;
        let [length, width] = size.map(|side| side / self.space.scale());
        let size = Dimensions::new(length, width).map_err(ca2rve::Error::from)?;
        let obstacle = Obstacle::new(map, place.segment, place.s, place.lateral, size)?;
        self.simulation_mut().place(obstacle)
    }

    /// Replaces the observers by these points, such as the cameras.
    ///
    /// # Errors
    /// As for [`Simulation::set_observers`](crate::Simulation::set_observers).
    pub fn set_observers(&mut self, points: &[[f64; 3]]) -> Result<(), SimulationError> {
        let observers: Vec<_> = points.iter().map(|&point| Observer::At(self.space.to_map(point))).collect();
        self.simulation.set_observers(&observers)
    }

    /// Bakes and uses [visibility sets](Visibility) with the host's own ray casts. `is_blocked` says
    /// whether anything lies between two points.
    ///
    /// # Errors
    /// As for [`Visibility::bake`] and [`Simulation::set_visibility`](crate::Simulation::set_visibility).
    pub fn bake_visibility(
        &mut self,
        is_blocked: impl Fn([f64; 3], [f64; 3]) -> bool,
        cell: f64,
        range: f64,
    ) -> Result<(), SimulationError> {
        let space = self.space;
        let blocks = |from: Point3<f64>, to: Point3<f64>| is_blocked(space.to_host(from), space.to_host(to));
        let sets =
            Visibility::bake(self.simulation.map(), &blocks, cell / space.scale(), range / space.scale())?;
        self.simulation.set_visibility(Some(sets))
    }
}
