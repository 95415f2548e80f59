//! Samples the usable lanes of each lane section.

use std::ops::Range;

use super::Map;
use super::lane::{Lane, Section};
use super::road::{END, Road, START};
use crate::import::ImportError;
use crate::import::shape::{moved, step};
use crate::line::{left_of, turn};
use crate::{Access, NetworkBuilder, Node, Point3, Vector2};

/// Samples are at most this far apart on the reference line.
const SPACING: f64 = 0.5;
/// They are closer where it turns by more than about this, in radians.
const TURN_PER_SAMPLE: f64 = 0.04;
const MAX_SAMPLES: usize = 40_000_000;
/// Full turns to one side, less those to the other. The ramp of a car park makes about ten.
const MAX_WINDINGS: f64 = 100.0;
/// A lane that is never wider than this is not there.
const NO_WIDTH: f64 = 0.1;

/// One lane of one lane section.
pub(super) struct Piece {
    pub road: usize,
    pub section: usize,
    pub lane: i32,
    pub forward: bool,
    pub access: Access,
    /// Whether it is part of a way across a junction for vehicles.
    pub in_junction: bool,
    /// The piece that touches it on the side of the lower lane ids.
    pub beside: Option<usize>,
    /// In driving order, and at least two.
    pub nodes: Vec<Node>,
    /// The driving direction at the first node and at the last.
    pub directions: [Vector2<f64>; 2],
    pub before: Vec<usize>,
    pub after: Vec<usize>,
    /// Each limit with the share of the way at which it begins. `None` is no stated limit.
    pub limits: Vec<(f64, Option<f64>)>,
    /// Set once it has been left out, with its neighbours linked past it.
    pub skipped: bool,
}

impl Piece {
    pub fn name(&self, map: &Map) -> String {
        format!("{}:{}:{}", map.roads[self.road].id, self.section(map).number, self.lane)
    }

    pub fn section<'a>(&self, map: &'a Map) -> &'a Section {
        &map.roads[self.road].sections[self.section]
    }

    /// Its parts between `changes` of `s` in driving order: the shares of the way, and the `s` of the middle.
    pub fn stretches(&self, map: &Map, changes: impl Iterator<Item = f64>) -> Vec<(Range<f64>, f64)> {
        let section = self.section(map);
        let mut bounds = vec![section.start, section.end];
        bounds.extend(changes.filter(|&s| section.start + 0.01 < s && s < section.end - 0.01));
        bounds.sort_by(f64::total_cmp);
        if !self.forward {
            bounds.reverse();
        }
        let share = |s: f64| (s - bounds[0]).abs() / (section.end - section.start).max(1e-9);
        bounds.windows(2).map(|ends| (share(ends[0])..share(ends[1]), (ends[0] + ends[1]) / 2.0)).collect()
    }

    /// The shares of the way over which the mark between it and `other` forbids a change to that.
    pub fn solid_toward(&self, other: &Self, map: &Map) -> Vec<Range<f64>> {
        // A mark lies on the outer edge of its lane.
        let inner = if self.lane.unsigned_abs() < other.lane.unsigned_abs() { self.lane } else { other.lane };
        let Some(lane) = self.section(map).lanes.iter().find(|lane| lane.id == inner) else {
            return Vec::new();
        };
        let forbids =
            |s| lane.marks.holding(s).is_some_and(|(_, may)| !may[usize::from(other.lane > self.lane)]);
        self.stretches(map, lane.marks.starts())
            .into_iter()
            .filter(|(_, s)| forbids(*s))
            .map(|(shares, _)| shares)
            .collect()
    }

    pub fn entry(&self) -> &Node {
        &self.nodes[0]
    }

    pub fn exit(&self) -> &Node {
        &self.nodes[self.nodes.len() - 1]
    }

    /// The end of its section at which traffic leaves.
    pub fn exit_end(&self) -> usize {
        if self.forward { END } else { START }
    }

    pub fn gap_to(&self, next: &Self) -> f64 {
        (next.entry().position() - self.exit().position()).norm()
    }
}

/// The pieces in order of road, section and lane id.
pub(super) fn sample(map: &Map, builder: &mut NetworkBuilder) -> Result<Vec<Piece>, ImportError> {
    let mut pieces: Vec<Piece> = Vec::new();
    let mut budget = MAX_SAMPLES;
    for (road_index, road) in map.roads.iter().enumerate() {
        let fault = |cause| ImportError::at(format!("road {}", road.id), cause);
        let (mut two_way, mut turned) = (false, 0.0);
        for (section_index, section) in road.sections.iter().enumerate() {
            let stations = stations(road, section);
            turned += stations.windows(2).map(|pair| turn(pair[0].direction, pair[1].direction)).sum::<f64>();
            if turned.abs() > MAX_WINDINGS * std::f64::consts::TAU {
                return Err(fault("it is coiled more often than the limit of 100 times"));
            }
            let needed = stations.len() * (section.lanes.len() + 1);
            budget = budget
                .checked_sub(needed)
                .ok_or_else(|| fault("the map is over the limit of 20,000 lane-km"))?;
            let kind = road.kinds.holding((section.start + section.end) / 2.0);
            let barred =
                if kind.is_some_and(|kind| kind.1.motorway) { Access::BICYCLE } else { Access::NONE };
            let mut beside = None;
            for (lane, nodes) in section.lanes.iter().zip(centre_lines(road, section, &stations)) {
                if !nodes
                    .iter()
                    .all(|node| node.position().iter().all(|x| x.abs() < 1e8) && node.width() < 1e3)
                {
                    return Err(fault("a lane is over 1 km wide, or over 100,000 km from the origin"));
                }
                if nodes.iter().all(|node| node.width() < NO_WIDTH) {
                    continue;
                }
                if lane.access == Access::NONE {
                    beside = None;
                    continue;
                }
                let driven = lane.access.admits(Access::VEHICLES);
                two_way |= lane.two_way && driven;
                let forward = road.runs_forward(lane);
                let (nodes, directions) = in_driving_order(nodes, &stations, forward);
                pieces.push(Piece {
                    road: road_index,
                    section: section_index,
                    lane: lane.id,
                    forward,
                    access: if lane.access.admits(Access::MOTOR) {
                        lane.access.without(barred)
                    } else {
                        lane.access
                    },
                    in_junction: driven && map.junction_of(road_index).is_some(),
                    beside: beside.replace(pieces.len()),
                    nodes,
                    directions,
                    before: Vec::new(),
                    after: Vec::new(),
                    limits: Vec::new(),
                    skipped: false,
                });
            }
        }
        if two_way {
            builder.warn(format!("road {}", road.id), "a bidirectional lane is driven in one direction only");
        }
    }
    Ok(pieces)
}

#[derive(Clone, Copy)]
struct Station {
    s: f64,
    point: Vector2<f64>,
    direction: Vector2<f64>,
}

fn stations(road: &Road, section: &Section) -> Vec<Station> {
    let station = |s| {
        let (point, direction) = road.reference(s);
        Station { s, point, direction }
    };
    // Records that begin where the section ends belong to the next.
    let span = (section.end - section.start - 1e-5).max(0.0);
    let count = (span / SPACING).ceil().max(1.0);
    let mut stations = vec![station(section.start)];
    for index in 1..=count as usize {
        let (last, next) =
            (stations[stations.len() - 1], station(section.start + span * index as f64 / count));
        let parts = ((next.direction - last.direction).norm() / TURN_PER_SAMPLE).ceil().min(16.0);
        stations.extend(
            (1..parts as usize).map(|part| station(last.s + (next.s - last.s) * part as f64 / parts)),
        );
        stations.push(next);
    }
    stations
}

/// The nodes of each of the section's lanes at each station.
fn centre_lines(road: &Road, section: &Section, stations: &[Station]) -> Vec<Vec<Node>> {
    let mut lines: Vec<_> = section.lanes.iter().map(|_| Vec::with_capacity(stations.len())).collect();
    let on_right = section.lanes.partition_point(|lane| lane.id < 0);
    for &Station { s, point, direction } in stations {
        let (rise, run) = libm::sincos(road.bank.at(s));
        let (left, banked) =
            (left_of(direction), left_of(direction).push(0.0) * run + nalgebra::Vector3::z() * rise);
        let offset = road.offset.at(s);
        let centre = Point3::from(point.push(road.elevation.extended(s).unwrap_or(0.0))) + banked * offset;
        let mut lay = |outward: &mut dyn Iterator<Item = usize>, sign: f64| {
            let (mut edge, mut t) = (centre, offset);
            for index in outward {
                let lane = &section.lanes[index];
                let width = width(lane, s, t, sign);
                let across = if lane.level { left.push(0.0) } else { banked } * (sign * width);
                lines[index].push(Node::new(edge + across / 2.0, width));
                edge += across;
                t += sign * width;
            }
        };
        lay(&mut (0..on_right).rev(), -1.0);
        lay(&mut (on_right..section.lanes.len()), 1.0);
    }
    lines
}

/// The width at `s` of a lane whose inner edge is `inner` to the left of the reference line.
fn width(lane: &Lane, s: f64, inner: f64, sign: f64) -> f64 {
    let from_border = || lane.border.extended(s).map(|outer| sign * (outer - inner));
    lane.width.extended(s).or_else(from_border).unwrap_or(0.0).max(0.0)
}

/// Also drops the nodes where the lane runs backward, on the inside of a bend tighter than its offset.
fn in_driving_order(all: Vec<Node>, stations: &[Station], forward: bool) -> (Vec<Node>, [Vector2<f64>; 2]) {
    let last = all.len() - 1;
    let advances = |from: usize| step(&all[from], &all[from + 1]).dot(&stations[from].direction) > 0.0;
    let kept =
        (0..=last).filter(|&index| index == 0 || index == last || (advances(index - 1) && advances(index)));
    let mut nodes: Vec<Node> = kept.map(|index| all[index]).collect();
    let mut directions = [stations[0].direction, stations[last].direction];
    // A lane needs some length to have a direction.
    if nodes.len() == 2 && step(&nodes[0], &nodes[1]).dot(&directions[0]).abs() < 0.01 {
        nodes[1] = moved(&nodes[0], directions[0] * 0.01);
    }
    if !forward {
        nodes.reverse();
        directions = [-directions[1], -directions[0]];
    }
    (nodes, directions)
}
