//! The edges, lanes, junctions and districts that demand names.

use std::collections::HashMap;

use crate::import::ImportError;
use crate::import::xml::{Element, finite};
use crate::{Access, Network, Point3, RoadId, SegmentId};

/// The roads by which trips leave a place, and those by which they reach it.
type Gates = [Vec<RoadId>; 2];

/// The start or the end of a trip, as an index into [`Gates`].
#[derive(Clone, Copy)]
pub(super) enum TripEnd {
    From,
    To,
}

pub(super) struct Places<'a> {
    pub network: &'a Network,
    roads: HashMap<&'a str, RoadId>,
    lanes: HashMap<&'a str, SegmentId>,
    junctions: HashMap<&'a str, Gates>,
    districts: HashMap<String, Gates>,
}

impl<'a> Places<'a> {
    pub fn new(network: &'a Network) -> Self {
        let roads = || network.roads().filter(|(_, road)| !road.lanes().is_empty());
        let mut junctions = HashMap::<_, Gates>::new();
        for ((road, _), nodes) in network.roads().zip(&network.layout.details.nodes) {
            for (end, node) in nodes.iter().enumerate() {
                junctions.entry(node.as_str()).or_default()[end].push(road);
            }
        }
        Self {
            network,
            roads: roads().map(|(id, road)| (road.name(), id)).collect(),
            lanes: roads().flat_map(|(_, road)| road.lanes()).map(|&id| (network.name(id), id)).collect(),
            junctions,
            districts: HashMap::new(),
        }
    }

    pub fn add_district(&mut self, element: Element<'_>) -> Result<(), ImportError> {
        let both = self.roads(element, "edges")?;
        let gates = |child| {
            let own = element.all(child).map(|it| self.road(it, it.text("id")?));
            both.iter().copied().map(Ok).chain(own).collect::<Result<Vec<_>, _>>()
        };
        let gates = [gates("tazSource")?, gates("tazSink")?];
        self.districts.insert(element.text("id")?.to_owned(), gates);
        Ok(())
    }

    pub fn road(&self, user: Element<'_>, id: &str) -> Result<RoadId, ImportError> {
        self.roads.get(id).copied().ok_or_else(|| user.fault(format!("the network has no edge {id}")))
    }

    /// Those that an attribute lists.
    pub fn roads(&self, element: Element<'_>, key: &str) -> Result<Vec<RoadId>, ImportError> {
        element
            .get(key)
            .unwrap_or_default()
            .split_ascii_whitespace()
            .map(|id| self.road(element, id))
            .collect()
    }

    pub fn lane(&self, user: Element<'_>, id: &str) -> Result<SegmentId, ImportError> {
        self.lanes.get(id).copied().ok_or_else(|| user.fault(format!("the network has no lane {id}")))
    }

    pub fn junction(&self, user: Element<'_>, id: &str, end: TripEnd) -> Result<Vec<RoadId>, ImportError> {
        let gates =
            self.junctions.get(id).ok_or_else(|| user.fault(format!("the network has no junction {id}")))?;
        Ok(gates[end as usize].clone())
    }

    /// The roads of which one is that end of a trip, if it states the end in any way.
    pub fn candidates(
        &self,
        trip: Element<'_>,
        end: TripEnd,
        users: Access,
    ) -> Result<Option<Vec<RoadId>>, ImportError> {
        let word = ["from", "to"][end as usize];
        let stated = |suffix| trip.get(&format!("{word}{suffix}"));
        Ok(Some(if stated("").is_some() {
            self.roads(trip, word)?
        } else if let Some(id) = stated("Taz") {
            let unknown = |_| trip.fault(format!("no district {id} has been declared"));
            self.districts.get(id).map_or_else(
                || self.junction(trip, id, end).map_err(unknown),
                |it| Ok(it[end as usize].clone()),
            )?
        } else if let Some(id) = stated("Junction") {
            self.junction(trip, id, end)?
        } else if let Some(point) = stated("XY") {
            let mut numbers = point.split(',').map(finite);
            let (x, y) = numbers
                .next()
                .flatten()
                .zip(numbers.next().flatten())
                .ok_or_else(|| trip.invalid(&format!("{word}XY"), "a point"))?;
            let near = self.network.nearest_lane(Point3::new(x, y, 0.0), users).map(|it| it.segment);
            let lanes = near
                .into_iter()
                .flat_map(|it| [it].into_iter().chain(self.network[it].successors().iter().copied()));
            lanes.filter_map(|lane| self.network[lane].road()).take(1).collect()
        } else {
            return Ok(None);
        }))
    }
}
