//! Routes and trips, resolved against the network.

use std::collections::HashMap;

use super::places::{Places, TripEnd};
use super::stops::Stops;
use super::{Itinerary, Stop};
use crate::import::ImportError;
use crate::import::sumo::values::time;
use crate::import::xml::{Element, finite};
use crate::{Access, Network, RoadId, Router, SegmentId};

const MAX_REPEATED_ROADS: usize = 10_000;

/// Users, and the roads that their trip may go from and to.
type Choice = (Access, [Vec<RoadId>; 2]);

pub(super) struct Ways<'a> {
    pub places: Places<'a>,
    pub stops: Stops,
    router: Router,
    /// The pair of roads with the fastest way between.
    fastest: HashMap<Choice, Option<[RoadId; 2]>>,
}

impl<'a> Ways<'a> {
    pub fn new(network: &'a Network) -> Self {
        Self {
            places: Places::new(network),
            stops: Stops::default(),
            router: Router::new(),
            fastest: HashMap::new(),
        }
    }

    /// A `<route>`, with its stops. In one that `is_shared`, their times count from the departure.
    pub fn route(&self, element: Element<'_>, is_shared: bool) -> Result<Itinerary, ImportError> {
        element.text("edges")?;
        let roads = self.places.roads(element, "edges")?;
        if roads.is_empty() {
            return Err(element.fault("the route has no edges"));
        }
        let repeats: usize = element.get("repeat").map_or(Ok(0), |_| element.integer("repeat"))?;
        let (rounds, stops) = (repeats.saturating_add(1), self.stops.of(element, &self.places)?);
        if repeats > 0 && rounds.saturating_mul(roads.len().max(stops.len())) > MAX_REPEATED_ROADS {
            return Err(element.fault("repeating makes the route longer than the limit of 10,000 edges"));
        }
        let roads = roads.repeat(rounds);
        if let Some(pair) = roads.windows(2).find(|pair| !self.leads_to(pair[0], pair[1])) {
            let [from, to] = [pair[0], pair[1]].map(|road| self.places.network[road].name());
            return Err(element.fault(format!("edge {from} does not lead to edge {to}")));
        }
        let cycle = time(element, "cycleTime")?.unwrap_or(0.0);
        let in_round = |round: usize| {
            let until = move |stop: &Stop| stop.until.map(|it| it + round as f64 * cycle);
            stops.iter().map(move |stop| Stop { until: until(stop), is_relative: is_shared, ..stop.clone() })
        };
        Ok(Itinerary { roads, complete: true, stops: (0..rounds).flat_map(in_round).collect() })
    }

    /// Where a trip or a flow goes from, by way of, and to. Without `via` it goes by way of its stops.
    pub fn trip(&mut self, element: Element<'_>, users: Access) -> Result<Itinerary, ImportError> {
        let (network, stops) = (self.places.network, self.stops.of(element, &self.places)?);
        let mut via: Vec<_> =
            self.places.roads(element, "via")?.into_iter().map(|road| (vec![road], None)).collect();
        for id in element.get("viaJunctions").unwrap_or_default().split_ascii_whitespace() {
            via.push((self.places.junction(element, id, TripEnd::To)?, None));
        }
        if via.is_empty() {
            via.extend(
                stops.iter().map(|stop| (Vec::from_iter(network[stop.lane].road()), Some(stop.position))),
            );
        }
        let end = |end, key| {
            let roads = self.places.candidates(element, end, users)?;
            let lane = roads.iter().flatten().next().map(|&road| network[road].lanes()[0]);
            let place = element
                .get(key)
                .and_then(finite)
                .zip(lane)
                .map(|(it, lane)| network.place_of_position(lane, it));
            Ok::<_, ImportError>(roads.map(|roads| (roads, place)))
        };
        let (from, to) = (end(TripEnd::From, "departPos")?, end(TripEnd::To, "arrivalPos")?);
        if stops.is_empty() && (from.is_none() || to.is_none()) {
            return Err(element.fault("it needs a route, or the edges from and to"));
        }
        let mut stages: Vec<_> = from.into_iter().chain(via).chain(to).collect();
        for index in 1..stages.len() {
            if stages[index - 1].0.len() != 1 || stages[index].0.len() != 1 {
                let pair = self.fastest_pair([stages[index - 1].0.clone(), stages[index].0.clone()], users);
                let [from, to] =
                    pair.ok_or_else(|| element.fault("no way leads from its origin to its destination"))?;
                (stages[index - 1].0, stages[index].0) = (vec![from], vec![to]);
            }
        }
        // A place behind the last one on the same road is reached by going round.
        stages.dedup_by(|next, last| {
            let is_onward = next.0 == last.0 && next.1.zip(last.1).is_none_or(|(next, last)| next >= last);
            last.1 = if is_onward { next.1.or(last.1) } else { last.1 };
            is_onward
        });
        let roads: Vec<_> = stages.into_iter().flat_map(|(roads, _)| roads).collect();
        Ok(Itinerary { complete: roads.len() == 1, roads, stops })
    }

    fn fastest_pair(&mut self, ends: [Vec<RoadId>; 2], users: Access) -> Option<[RoadId; 2]> {
        let (network, router) = (self.places.network, &mut self.router);
        *self.fastest.entry((users, ends)).or_insert_with_key(|(_, [origins, goals])| {
            let pairs = origins.iter().flat_map(|&from| goals.iter().map(move |&to| [from, to]));
            let timed = pairs.filter_map(|[from, to]| {
                let mut lanes =
                    network[from].lanes().iter().filter(|&&lane| network[lane].permissions().admits(users));
                let last = &network[network[to].lanes()[0]];
                let seconds =
                    lanes.find_map(|&lane| Some(router.fastest(network, lane, to, users)?.seconds))?;
                Some((seconds + last.length() / last.speed_limit(0.0), [from, to]))
            });
            timed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, pair)| pair)
        })
    }

    fn leads_to(&self, from: RoadId, to: RoadId) -> bool {
        let network = self.places.network;
        let mut onward = network[from].lanes().iter().flat_map(|&lane| network[lane].successors());
        let on_target = |id: &SegmentId| network[*id].road() == Some(to);
        onward.any(|via| {
            on_target(via)
                || (network[*via].junction().is_some() && network[*via].successors().iter().any(on_target))
        })
    }
}
