//! Hands lanes, connectors, signs and priorities to the builder.

use std::collections::{BTreeMap, BTreeSet};

use super::Map;
use super::fuse::{self, Crossing};
use super::mend::mended;
use super::pieces::Piece;
use super::signal::Meaning;
use crate::builder::TOWN_SPEED;
use crate::generate::stage;
use crate::import::shape;
use crate::{JunctionId, NetworkBuilder, Node, SegmentId, SegmentSpec, Side, SignalPlan};

/// A sign or a light governs the next junction if that is within this distance.
const SIGN_REACH: f64 = 60.0;
/// A crosswalk belongs to a light within this distance.
const LIGHT_REACH: f64 = 20.0;

/// A connector, the ids of the lights that face it, nearest first, and the speed at which it is approached.
struct Governed<'a> {
    id: SegmentId,
    lights: Vec<&'a str>,
    speed: f64,
}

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
            for pair in lanes.windows(2) {
                self.add_solid_lines(&pair[0], &pair[1]);
                self.add_solid_lines(&pair[1], &pair[0]);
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

    fn add_solid_lines(&mut self, own: &[usize], other: &[usize]) {
        let (Some(from), Some(to)) = (self.lanes[own[0]], self.lanes[other[0]]) else { return };
        let mut s = 0.0;
        for (piece, beside) in own.iter().zip(other).map(|(&a, &b)| (&self.pieces[a], &self.pieces[b])) {
            let length = shape::length(&piece.nodes);
            for shares in piece.solid_toward(beside, self.map) {
                self.builder.solid_line(from, to, s + shares.start * length..s + shares.end * length);
            }
            s += length;
        }
    }

    /// Gives each controller of a junction its turn, if they share all its `connectors` out among them.
    fn add_lights(&mut self, name: &str, junction: JunctionId, connectors: &[Governed<'_>]) {
        let controllers = self.map.junctions.get(name).map_or(&[][..], |it| &it.controllers);
        let controller = |it: &Governed<'_>| {
            let switches = |id: &String, light: &str| {
                self.map.controllers.get(id).is_some_and(|all| all.iter().any(|it| it == light))
            };
            it.lights.iter().find_map(|light| controllers.iter().position(|id| switches(id, light)))
        };
        let turns: Vec<usize> = connectors.iter().map(controller).collect::<Option<_>>().unwrap_or_default();
        let order = Vec::from_iter(BTreeSet::from_iter(turns.iter().copied()));
        if order.len() < 2 {
            return self.builder.signalize(junction);
        }
        let fastest = connectors.iter().map(|it| it.speed).fold(0.0, f64::max);
        let phases = (0..order.len()).flat_map(|light| stage(light, order.len(), fastest)).collect();
        let plan = self.builder.signal_plan(SignalPlan::new(name, 0.0, phases));
        for (connector, turn) in connectors.iter().zip(turns) {
            self.builder.light(connector.id, plan, order.partition_point(|&it| it < turn) as u32);
        }
    }

    /// Those that have lights are crossed on green, like any other crossing there.
    fn add_crosswalks(&mut self, is_lit: impl Fn(&str) -> bool) {
        for (index, road) in self.map.roads.iter().enumerate() {
            let has_light = |s: f64| {
                road.signals
                    .iter()
                    .any(|it| it.meaning == Some(Meaning::Light) && (it.s - s).abs() < LIGHT_REACH)
            };
            if !self.map.junction_of(index).is_some_and(&is_lit) {
                self.builder
                    .layout
                    .crosswalks
                    .extend(road.crosswalks.iter().filter(|(s, _)| !has_light(*s)).map(|(_, it)| *it));
            }
        }
    }

    fn add_connectors(&mut self, crossings: &[Crossing]) {
        let (map, pieces) = (self.map, self.pieces);
        let mut junctions = BTreeMap::new();
        let mut lit = BTreeSet::new();
        let mut lights_used = BTreeSet::new();
        let mut governed = BTreeMap::<_, Vec<_>>::new();
        for crossing in crossings {
            let (Some(from), Some(to)) = (self.lanes[crossing.from], self.lanes[crossing.to]) else {
                continue;
            };
            let name = map.junction_of(pieces[crossing.path[0]].road).unwrap_or_default();
            let junction = *junctions.entry(name).or_insert_with(|| self.builder.junction(name));
            let ends = [pieces[crossing.from].limits.last(), pieces[crossing.to].limits.first()];
            let limit = ends.into_iter().flatten().filter_map(|&(_, limit)| limit).reduce(f64::min);
            let mut spec = self.spec(&crossing.path, limit.unwrap_or(TOWN_SPEED));
            let mut lights = Vec::new();
            // The nearest sign comes last, and wins.
            for (id, meaning) in self.signals_for(crossing).into_iter().rev() {
                match meaning {
                    Meaning::Sign(sign) => spec = spec.sign(sign),
                    Meaning::Light => {
                        lit.insert(junction);
                        lights_used.insert(id);
                        lights.insert(0, id);
                    }
                    Meaning::Limit(_) => {}
                }
            }
            let id = self.builder.connector(junction, from, to, spec);
            let speed = ends[0].and_then(|it| it.1).unwrap_or(TOWN_SPEED);
            governed.entry(junction).or_default().push(Governed { id, lights, speed });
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
        let mut signalized: Vec<_> = junctions.iter().filter(|(_, id)| lit.contains(id)).collect();
        signalized.sort_by_key(|(_, id)| **id);
        signalized.into_iter().for_each(|(name, &id)| self.add_lights(name, id, &governed[&id]));
        self.add_crosswalks(|name| junctions.get(name).is_some_and(|id| lit.contains(id)));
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
