//! Which piece leads to which.

use std::collections::BTreeSet;

use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::Map;
use super::pieces::Piece;
use super::road::{END, START, Target};
use crate::import::shape::length;
use crate::{Access, NetworkBuilder};

/// Lane ends this close together are linked even if the map does not say so.
const TOUCHING: f64 = 0.3;
/// A lane that is narrower than this at an end opens or closes there.
const TAPER_TIP: f64 = 1.0;
/// Pieces shorter than this are left out where the network allows it.
const TINY: f64 = 0.1;

/// One end of a lane section.
#[derive(Clone, Copy)]
struct Place {
    road: usize,
    section: usize,
    end: usize,
}

struct Linker<'a> {
    map: &'a Map,
    pieces: &'a mut [Piece],
    warnings: BTreeSet<(String, String)>,
}

pub(super) fn connect(map: &Map, pieces: &mut [Piece], builder: &mut NetworkBuilder) {
    let mut linker = Linker { map, pieces, warnings: BTreeSet::new() };
    (0..map.roads.len()).for_each(|road| linker.follow_lane_links(road));
    linker.follow_connections();
    linker.infer();
    linker.skip_tiny_pieces();
    for (place, cause) in linker.warnings {
        builder.warn(place, cause);
    }
}

impl Linker<'_> {
    fn road(&mut self, id: &str, (kind, referrer): (&str, &str)) -> Option<usize> {
        let found = self.map.road_index.get(id).copied();
        if found.is_none() {
            self.warnings
                .insert((format!("{kind} {referrer}"), format!("it links to road {id}, which is absent")));
        }
        found
    }

    /// The ends of `road` that pass the test, or both if neither does.
    fn ends(&self, road: usize, test: impl Fn(usize) -> bool) -> Vec<Place> {
        let Some(last) = self.map.roads[road].sections.len().checked_sub(1) else { return Vec::new() };
        let both = [Place { road, section: 0, end: START }, Place { road, section: last, end: END }];
        both.into_iter().filter(|place| test(place.end) || !(test(START) || test(END))).collect()
    }

    /// The places that the end of a road may meet, by its own link.
    fn beyond(&mut self, road: usize, end: usize) -> Vec<Place> {
        let (map, own) = (self.map, &self.map.roads[road]);
        match &own.links[end] {
            Some(Target::Road { id, end, s }) => match (self.road(id, ("road", &own.id)), s) {
                (None, _) => Vec::new(),
                (Some(road), None) => self.ends(road, |other| Some(other) == *end),
                (Some(road), Some(s)) => {
                    let sections = map.roads[road].sections.iter().enumerate();
                    let ends =
                        sections.flat_map(|(index, it)| [(index, START, it.start), (index, END, it.end)]);
                    let there = ends.filter(|(_, _, at)| (at - s).abs() < 0.01);
                    there.map(|(section, end, _)| Place { road, section, end }).collect()
                }
            },
            Some(Target::Junction(id)) if !map.junctions.contains_key(id) => {
                let cause = format!("it links to junction {id}, which is absent");
                self.warnings.insert((format!("road {}", own.id), cause));
                Vec::new()
            }
            _ => Vec::new(),
        }
    }

    fn follow_lane_links(&mut self, road: usize) {
        let sections = &self.map.roads[road].sections;
        for (section, lanes) in sections.iter().map(|section| &section.lanes).enumerate() {
            for end in [START, END] {
                let next = if end == END { Some(section + 1) } else { section.checked_sub(1) };
                let there = match next.filter(|&next| next < sections.len()) {
                    Some(section) => vec![Place { road, section, end: 1 - end }],
                    None => self.beyond(road, end),
                };
                for lane in lanes {
                    for &other in &lane.links[end] {
                        self.meet((&[Place { road, section, end }], lane.id), (&there, other));
                    }
                }
            }
        }
    }

    fn follow_connections(&mut self) {
        let map = self.map;
        for (id, junction) in &map.junctions {
            for connection in &junction.connections {
                let roads =
                    [&connection.incoming, &connection.onward].map(|road| self.road(road, ("junction", id)));
                let [Some(incoming), Some(onward)] = roads else { continue };
                let links = &map.roads[incoming].links;
                let here =
                    self.ends(incoming, |end| matches!(&links[end], Some(Target::Junction(to)) if to == id));
                let there = self.ends(onward, |end| Some(end) == connection.end);
                // The main road of a virtual junction is met in mid-road, by the side road's own link.
                let mid_road = |place: &Place| {
                    matches!(&map.roads[onward].links[place.end], Some(Target::Road { s: Some(_), .. }))
                };
                let here = there
                    .iter()
                    .find(|place| mid_road(place))
                    .map_or(here, |place| self.beyond(onward, place.end));
                for &(from, to) in &connection.lanes {
                    self.meet((&here, from), (&there, to));
                }
            }
        }
    }

    /// Links two lanes at the nearest of their possible places where one ends and the other begins.
    fn meet(&mut self, first: (&[Place], i32), second: (&[Place], i32)) {
        let pieces = &*self.pieces;
        let found = |(places, lane): (&[Place], i32)| -> Vec<(usize, bool)> {
            let find = |place: &Place| {
                let key = (place.road, place.section, lane);
                let index = pieces.binary_search_by_key(&key, |it| (it.road, it.section, it.lane)).ok()?;
                Some((index, pieces[index].exit_end() == place.end))
            };
            places.iter().filter_map(find).collect()
        };
        let (first, second) = (found(first), found(second));
        let pairs = first.iter().flat_map(|&(a, leaves)| {
            let opposite = second.iter().filter(move |other| other.1 != leaves);
            opposite.map(move |&(b, _)| if leaves { (a, b) } else { (b, a) })
        });
        let gap = |&(from, to): &(usize, usize)| pieces[from].gap_to(&pieces[to]);
        if let Some((from, to)) = pairs.min_by(|a, b| gap(a).total_cmp(&gap(b))) {
            self.link(from, to);
        }
    }

    fn link(&mut self, from: usize, to: usize) {
        let (a, b) = (&self.pieces[from], &self.pieces[to]);
        // Maps link the tip of a taper to the lane beside it. Drivers change lanes there instead.
        let tip = a.exit().width().min(b.entry().width()) < TAPER_TIP
            && a.gap_to(b) > TAPER_TIP
            && !(a.in_junction || b.in_junction);
        if a.access.admits(b.access) && !tip && !a.after.contains(&to) {
            self.pieces[from].after.push(to);
            self.pieces[to].before.push(from);
        }
    }

    /// Links a loose end to the lanes that carry on from it, where their roads are known to meet.
    fn infer(&mut self) {
        let pieces = &*self.pieces;
        let driven = || pieces.iter().enumerate().filter(|(_, piece)| piece.access.admits(Access::VEHICLES));
        let entries =
            driven().map(|(index, piece)| GeomWithData::new(piece.entry().position().into(), index));
        let entries: RTree<GeomWithData<[f64; 3], usize>> = RTree::bulk_load(entries.collect());
        let mut found = Vec::new();
        for (from, a) in driven() {
            for to in entries.locate_within_distance(a.exit().position().into(), TOUCHING * TOUCHING).take(64)
            {
                let b = &pieces[to.data];
                let adjoining = if a.road == b.road && a.section != b.section {
                    if a.forward { b.section == a.section + 1 } else { a.section == b.section + 1 }
                } else {
                    self.names(a, a.exit_end(), b) || self.names(b, 1 - b.exit_end(), a)
                };
                let loose = a.after.is_empty() || b.before.is_empty();
                let wide = a.exit().width().min(b.entry().width()) > TAPER_TIP;
                if adjoining && loose && wide && a.directions[1].dot(&b.directions[0]) > 0.8 {
                    found.push((from, to.data));
                }
            }
        }
        found.sort_unstable();
        found.into_iter().for_each(|(from, to)| self.link(from, to));
    }

    /// Whether `piece` lies at that end of its road, where a link names the road or junction of `other`.
    fn names(&self, piece: &Piece, end: usize, other: &Piece) -> bool {
        let (road, other) = (&self.map.roads[piece.road], &self.map.roads[other.road]);
        piece.section == if end == START { 0 } else { road.sections.len() - 1 }
            && match &road.links[end] {
                Some(Target::Road { id, .. }) => *id == other.id,
                Some(Target::Junction(id)) => other.junction.as_ref() == Some(id),
                None => false,
            }
    }

    fn skip_tiny_pieces(&mut self) {
        for index in 0..self.pieces.len() {
            let piece = &self.pieces[index];
            let alike =
                |others: &[usize]| others.iter().all(|&it| self.pieces[it].in_junction == piece.in_junction);
            // A lane between two junctions must stay, and so must a connector between two lanes.
            let spare = [&piece.before, &piece.after].iter().any(|side| !side.is_empty() && alike(side))
                || (piece.before.is_empty() && piece.after.is_empty());
            if !spare || piece.after.contains(&index) || length(&piece.nodes) >= TINY {
                continue;
            }
            let piece = &mut self.pieces[index];
            piece.skipped = true;
            let (before, after) = (std::mem::take(&mut piece.before), std::mem::take(&mut piece.after));
            for &to in &after {
                self.pieces[to].before.retain(|&other| other != index);
            }
            for &from in &before {
                self.pieces[from].after.retain(|&other| other != index);
                after.iter().for_each(|&to| self.link(from, to));
            }
        }
    }
}
