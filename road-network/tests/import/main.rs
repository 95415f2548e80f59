//! Maps and demand from files.
#![allow(clippy::unwrap_used)]

mod demand;
mod files;
mod opendrive_geometry;
mod opendrive_rules;
mod opendrive_signs;
mod osm;
mod real_maps;
mod sumo;
mod xodr;

use ca2rve_road_network::{Network, Precedence, Segment, Vector2};

#[track_caller]
fn lane<'a>(map: &'a Network, name: &str) -> &'a Segment {
    &map[map.segment_named(name).unwrap_or_else(|| panic!("no lane {name}"))]
}

fn names_after<'a>(map: &'a Network, name: &str) -> Vec<&'a str> {
    lane(map, name).successors().iter().map(|&id| map.name(id)).collect()
}

fn precedence(map: &Network, mine: &str, theirs: &str) -> Precedence {
    lane(map, mine).conflicts().iter().find(|zone| map.name(zone.other) == theirs).unwrap().precedence
}

fn warns(map: &Network, words: &str) -> usize {
    map.warnings().iter().filter(|warning| warning.to_string().contains(words)).count()
}

fn pieces(segment: &Segment) -> Vec<Vector2<f64>> {
    let points: Vec<_> = segment.line().nodes().map(|(_, node)| node.position()).collect();
    points.windows(2).map(|pair| (pair[1] - pair[0]).xy()).collect()
}

/// The sharpest corner of the centre line, in radians.
fn sharpest(segment: &Segment) -> f64 {
    pieces(segment).windows(2).map(|pair| pair[0].angle(&pair[1])).fold(0.0, f64::max)
}

/// How far `[x, y]` is from the centre line.
fn distance(segment: &Segment, [x, y]: [f64; 2]) -> f64 {
    let point = [x, y, 0.0].into();
    (segment.line().at(segment.line().project(point).0).0 - point).xy().norm()
}
