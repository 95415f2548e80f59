//! Hands lanes, connectors, signs and priorities to the builder.

use std::collections::{BTreeMap, BTreeSet};

use super::Map;
use super::fuse::{self, Crossing};
use super::mend::mended;
use super::pieces::Piece;
use super::signal::Meaning;
use crate::builder::TOWN_SPEED;
use crate::import::shape;
use crate::{NetworkBuilder, Node, SegmentId, SegmentSpec, Side};

/// A sign or a light governs the next junction if that is within this distance.
const SIGN_REACH: f64 = 60.0;

struct Assembly<'a> {
    map: &'a Map,
    pieces: &'a [Piece],
    builder: &'a mut NetworkBuilder,
    /// The lane that each piece is part of.
    lanes: Vec<Option<SegmentId>>,
    /// The lanes and connectors that run over each road.
    on_road: Vec<BTreeSet<SegmentId>>,
}

pub(super) fn assemble(map: &Map, pieces: &[Piece], side: Side, builder: &mut NetworkBuilder) {
    let crossings = fuse::crossings(pieces);
    let mut is_lane: Vec<bool> = pieces.iter().map(|piece| !piece.skipped).collect();
    crossings.iter().flat_map(|crossing| &crossing.path).for_each(|&piece| is_lane[piece] = false);
    let (lanes, on_road) = (vec![None; pieces.len()], vec![BTreeSet::new(); map.roads.len()]);
    let mut assembly = Assembly { map, pieces, builder, lanes, on_road };
    assembly.add_lanes(&fuse::roads(pieces, &is_lane, side));
    assembly.add_connectors(&crossings);
    assembly.add_priorities();
}

impl Assembly<'_> {
    fn add_lanes(&mut self, roads: &[Vec<Vec<usize>>]) {
        let (map, pieces) = (self.map, self.pieces);
        for lanes in roads {
            let road = self.builder.road(pieces[lanes[lanes.len() - 1][0]].name(map));
            for chain in lanes {
                let id = self.builder.lane(road, self.spec(chain, TOWN_SPEED));
                for &piece in chain {
                    self.lanes[piece] = Some(id);
                    self.on_road[pieces[piece].road].insert(id);
                }
                if let Some(&stray) = chain.iter().find(|&&piece| pieces[piece].in_junction) {
                    let cause = "it lies in a junction but does not lead from one lane to another, so it is a plain lane";
                    self.builder.warn(format!("lane {}", pieces[stray].name(map)), cause);
                }
            }
        }
        for &last in roads.iter().flatten().filter_map(|chain| chain.last()) {
            for &next in &pieces[last].after {
                if let (Some(from), Some(to)) = (self.lanes[last], self.lanes[next]) {
                    self.builder.link(from, to);
                }
            }
        }
    }

    fn add_connectors(&mut self, crossings: &[Crossing]) {
        let (map, pieces) = (self.map, self.pieces);
        let mut junctions = BTreeMap::new();
        let mut lit = BTreeSet::new();
        let mut lights_used = BTreeSet::new();
        for crossing in crossings {
            let (Some(from), Some(to)) = (self.lanes[crossing.from], self.lanes[crossing.to]) else {
                continue;
            };
            let name = map.junction_of(pieces[crossing.path[0]].road).unwrap_or_default();
            let junction = *junctions.entry(name).or_insert_with(|| self.builder.junction(name));
            let ends = [pieces[crossing.from].limits.last(), pieces[crossing.to].limits.first()];
            let limit = ends.into_iter().flatten().filter_map(|&(_, limit)| limit).reduce(f64::min);
            let mut spec = self.spec(&crossing.path, limit.unwrap_or(TOWN_SPEED));
            // The nearest sign comes last, and wins.
            for (id, meaning) in self.signals_for(crossing).into_iter().rev() {
                match meaning {
                    Meaning::Sign(sign) => spec = spec.sign(sign),
                    Meaning::Light => {
                        lit.insert(junction);
                        lights_used.insert(id);
                    }
                    Meaning::Limit(_) => {}
                }
            }
            let id = self.builder.connector(junction, from, to, spec);
            for &piece in &crossing.path {
                self.on_road[pieces[piece].road].insert(id);
            }
        }
        for (index, road) in map.roads.iter().enumerate() {
            let mut lights = road.signals.iter().filter(|signal| signal.meaning == Some(Meaning::Light));
            match map.junction_of(index).and_then(|name| junctions.get(name)) {
                Some(&junction) => lit.extend(lights.next().map(|_| junction)),
                None if lights.any(|light| !lights_used.contains(light.id.as_str())) => {
                    let cause = "a traffic light that faces no junction is left out";
                    self.builder.warn(format!("road {}", road.id), cause);
                }
                None => {}
            }
        }
        lit.into_iter().for_each(|junction| self.builder.signalize(junction));
    }

    fn add_priorities(&mut self) {
        for (id, junction) in &self.map.junctions {
            for (low, high) in &junction.priorities {
                let segments = |road| self.map.road_index.get(road).map(|&index| &self.on_road[index]);
                let (Some(minors), Some(majors)) = (segments(low), segments(high)) else {
                    let cause = format!("its priority of road {high} over road {low} names an absent road");
                    self.builder.warn(format!("junction {id}"), cause);
                    continue;
                };
                for &minor in minors {
                    majors.iter().for_each(|&major| self.builder.give_way(minor, major));
                }
            }
        }
    }
}

impl<'a> Assembly<'a> {
    /// The signals on a crossing, and then those on the approach to it, nearest first.
    fn signals_for(&self, crossing: &Crossing) -> Vec<(&'a str, Meaning)> {
        let (map, pieces) = (self.map, self.pieces);
        let mut found = Vec::new();
        let mut collect = |piece: &Piece, distance: Option<f64>| {
            let (road, section) = (&map.roads[piece.road], piece.section(map));
            let exit = if piece.forward { section.end } else { section.start };
            let here = (section.start - 0.5)..=(section.end + 0.5);
            for signal in road.signals.iter().filter(|it| it.addresses(piece.lane, piece.forward)) {
                let distance = distance.map_or(0.0, |distance| distance + (exit - signal.s).abs());
                if here.contains(&signal.s) && distance <= SIGN_REACH {
                    found.extend(signal.meaning.map(|meaning| (distance, signal.id.as_str(), meaning)));
                }
            }
        };
        crossing.path.iter().for_each(|&piece| collect(&pieces[piece], None));
        let (mut current, mut distance) = (Some(&pieces[crossing.from]), 0.0);
        while let Some(piece) = current.filter(|piece| !piece.in_junction && distance < SIGN_REACH) {
            collect(piece, Some(distance));
            distance += shape::length(&piece.nodes).max(0.01);
            // A turn lane that has just opened is under the signs of the lane that it opened from.
            let abreast = |other: &&Piece| {
                (other.road, other.section, other.forward) == (piece.road, piece.section, piece.forward)
            };
            let first =
                pieces.partition_point(|other| (other.road, other.section) < (piece.road, piece.section));
            let siblings = pieces[first..].iter().take(piece.section(map).lanes.len()).filter(abreast);
            let fed = [piece].into_iter().chain(siblings.filter(|other| other.access == piece.access));
            current = fed.filter_map(|lane| lane.before.first()).next().map(|&before| &pieces[before]);
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.into_iter().map(|(_, id, meaning)| (id, meaning)).collect()
    }

    /// One segment along `chain`, at `usual_limit` where the map states none.
    fn spec(&self, chain: &[usize], usual_limit: f64) -> SegmentSpec {
        let chain = || chain.iter().map(|&index| &self.pieces[index]);
        let samples: Vec<Node> = chain().flat_map(|piece| &piece.nodes).copied().collect();
        let nodes = shape::thinned(&mended(&samples));
        let scale =
            shape::length(&nodes) / chain().map(|piece| shape::length(&piece.nodes)).sum::<f64>().max(1e-9);
        let mut spec = SegmentSpec::new("", nodes);
        let (mut s, mut in_force) = (0.0, None);
        for (index, piece) in chain().enumerate() {
            let (name, length) = (piece.name(self.map), scale * shape::length(&piece.nodes));
            if index == 0 {
                (spec.name, spec.access) = (name, piece.access);
            } else {
                spec.later_names.push((s, name));
                spec.access = spec.access & piece.access;
            }
            for &(share, limit) in &piece.limits {
                let limit = limit.unwrap_or(usual_limit);
                if in_force.replace(limit) != Some(limit) {
                    spec = spec.speed_limit_from(s + share * length, limit);
                }
            }
            s += length;
        }
        spec
    }
}
