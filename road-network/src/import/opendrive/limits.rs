//! The speed limits along each piece.

use super::Map;
use super::lane::Lane;
use super::pieces::Piece;
use super::road::Road;
use super::signal::Meaning;
use crate::builder::TOWN_SPEED;

/// What bears on the limit at one place, in order of precedence.
#[derive(Clone, Copy, PartialEq)]
struct Sources {
    sign: Option<f64>,
    /// That of the lane, or else of the road.
    record: Option<f64>,
    /// The default for the type of road.
    usual: Option<f64>,
    /// The limit of the road before, if this one says nothing.
    inherited: Option<f64>,
}

impl Sources {
    fn limit(self) -> Option<f64> {
        self.sign.or(self.record).or(self.usual).or(self.inherited)
    }

    /// The same after a stretch with `last`. A sign holds on as long as the road stays the same.
    fn after(self, last: Self) -> Self {
        let is_same = (self.record, self.usual) == (last.record, last.usual);
        Self {
            sign: self.sign.or(last.sign.filter(|_| is_same)),
            inherited: self.inherited.or(last.limit()),
            ..self
        }
    }
}

/// Afterwards only pieces in junctions can be without a limit.
pub(super) fn assign(map: &Map, pieces: &mut [Piece]) {
    let mut stretches: Vec<_> = pieces.iter().map(|piece| stated(map, piece)).collect();
    // A limit holds on into following roads, up to the next junction.
    let mut open: Vec<usize> = (0..pieces.len()).rev().collect();
    while let Some(index) = open.pop() {
        let Some(&(_, last)) = stretches[index].last().filter(|_| !pieces[index].in_junction) else {
            continue;
        };
        for &next in pieces[index].after.iter().filter(|&&next| !pieces[next].in_junction) {
            if let Some((_, first)) =
                stretches[next].first_mut().filter(|(_, first)| first.after(last) != *first)
            {
                *first = first.after(last);
                open.push(next);
            }
        }
    }
    for (piece, stretches) in pieces.iter_mut().zip(stretches) {
        let otherwise = Some(TOWN_SPEED).filter(|_| !piece.in_junction);
        piece.limits = stretches.into_iter().map(|(share, it)| (share, it.limit().or(otherwise))).collect();
    }
}

fn stated(map: &Map, piece: &Piece) -> Vec<(f64, Sources)> {
    let (road, section) = (&map.roads[piece.road], piece.section(map));
    let Some(lane) = section.lanes.iter().find(|lane| lane.id == piece.lane) else { return Vec::new() };
    let changes = lane.speeds.starts().chain(road.kinds.starts()).chain(road.signals.iter().map(|it| it.s));
    let stretches = piece.stretches(map, changes).into_iter();
    let mut limits: Vec<_> =
        stretches.map(|(shares, s)| (shares.start, sources_at(road, lane, piece, s))).collect();
    limits.dedup_by_key(|&mut (_, sources)| sources);
    limits
}

fn sources_at(road: &Road, lane: &Lane, piece: &Piece, s: f64) -> Sources {
    let kind = |s| road.kinds.holding(s).map(|(_, kind)| kind);
    let of_type = |s| kind(s).and_then(|kind| kind.limit);
    let record = lane.speeds.holding(s).and_then(|&(_, limit)| limit).or(of_type(s));
    let usual = kind(s).and_then(|kind| kind.usual_limit).filter(|_| !piece.in_junction);
    let ahead = if piece.forward { 1.0 } else { -1.0 };
    let signs = road.signals.iter().filter_map(|signal| match signal.meaning {
        Some(Meaning::Limit(limit)) if signal.addresses(lane.id, piece.forward) => Some((signal.s, limit)),
        _ => None,
    });
    let passed = signs.filter(|&(at, _)| ahead * (s - at) >= 0.0);
    let sign = passed.max_by(|a, b| (ahead * a.0).total_cmp(&(ahead * b.0)));
    // A sign lapses where the road's own limit changes.
    let sign = sign.filter(|&(at, _)| of_type(at + ahead * 0.01) == of_type(s));
    let sign = sign.map(|(_, limit)| limit.or(record).or(usual).unwrap_or(TOWN_SPEED));
    Sources { sign, record, usual, inherited: None }
}
