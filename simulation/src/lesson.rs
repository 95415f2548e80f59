//! What a scenario sets out to teach a cyclist.

use ca2rve::road_network::{Network, Point3, SegmentId};
use serde::{Deserialize, Serialize};

use crate::control::lane_named;
use crate::{Simulation, SimulationError};

/// A course has a point every so many metres.
const SPACING: f64 = 2.0;

/// A scenario's `[lesson]` table. It changes nothing in the traffic.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Lesson {
    /// Its name.
    pub title: String,
    /// What the trainee is told before.
    pub briefing: String,
    /// What the trainee is told afterwards.
    pub moral: String,
    /// The name of the driver whom it is about.
    pub other: String,
    /// The lanes to ride along, each of which leads to the next.
    pub lanes: Vec<String>,
    /// The place of the finish, in metres along the last of them.
    pub finish: f64,
}

impl Lesson {
    /// Points along the middle of its lanes, and through the junctions between them, up to the finish.
    ///
    /// # Errors
    /// If a lane is not on `map` or does not lead to the next, or the finish is not on the last.
    pub fn course(&self, map: &Network) -> Result<Vec<Point3<f64>>, SimulationError> {
        let mut segments: Vec<SegmentId> = Vec::new();
        for name in &self.lanes {
            let lane = lane_named(map, name)?;
            if let Some(&last) = segments.last().filter(|&&last| !map[last].successors().contains(&lane)) {
                let way = map[last].successors().iter().find(|&&way| map[way].successors().contains(&lane));
                let fault =
                    || SimulationError::Setting(format!("{} does not lead to {name}", map.name(last)));
                segments.push(*way.ok_or_else(fault)?);
            }
            segments.push(lane);
        }
        let Some((&last, before)) =
            segments.split_last().filter(|it| (0.0..=map[*it.0].length()).contains(&self.finish))
        else {
            return Err(SimulationError::Setting(
                "the finish is not on the last of the lesson's lanes".into(),
            ));
        };
        let stretches = before.iter().map(|&it| (it, map[it].length())).chain([(last, self.finish)]);
        let points = stretches.flat_map(|(segment, length)| {
            let count = (length / SPACING).ceil().max(1.0);
            (1..=count as usize).map(move |it| map[segment].line().at(length * it as f64 / count).0)
        });
        Ok(points.collect())
    }
}

impl Simulation {
    /// The lesson of the scenario that it was built from. A snapshot does not keep it.
    pub fn lesson(&self) -> Option<&Lesson> {
        self.lesson.as_ref()
    }
}
