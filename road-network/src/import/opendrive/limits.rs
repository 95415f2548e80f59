//! The speed limits along each piece.

use super::Map;
use super::lane::Lane;
use super::pieces::Piece;
use super::road::Road;
use super::signal::Meaning;
use crate::builder::TOWN_SPEED;

/// Afterwards only pieces in junctions can be without a limit.
pub(super) fn assign(map: &Map, pieces: &mut [Piece]) {
    for piece in pieces.iter_mut() {
        piece.limits = stated(map, piece);
    }
    // A limit holds on into following roads that say nothing, up to the next junction.
    let mut open: Vec<usize> = (0..pieces.len()).rev().collect();
    while let Some(index) = open.pop() {
        let last = pieces[index].limits.last().and_then(|&(_, limit)| limit);
        let Some(limit) = last.filter(|_| !pieces[index].in_junction) else { continue };
        for next in pieces[index].after.clone() {
            if let (false, Some((_, first @ None))) =
                (pieces[next].in_junction, pieces[next].limits.first_mut())
            {
                *first = Some(limit);
                open.push(next);
            }
        }
    }
    for piece in pieces.iter_mut().filter(|piece| !piece.in_junction) {
        piece.limits.iter_mut().for_each(|(_, limit)| *limit = limit.or(Some(TOWN_SPEED)));
    }
}

fn stated(map: &Map, piece: &Piece) -> Vec<(f64, Option<f64>)> {
    let (road, section) = (&map.roads[piece.road], piece.section(map));
    let Some(lane) = section.lanes.iter().find(|lane| lane.id == piece.lane) else { return Vec::new() };
    let changes = lane.speeds.starts().chain(road.kinds.starts()).chain(road.signals.iter().map(|it| it.s));
    let mut bounds = vec![section.start, section.end];
    bounds.extend(changes.filter(|&s| section.start + 0.01 < s && s < section.end - 0.01));
    bounds.sort_by(f64::total_cmp);
    if !piece.forward {
        bounds.reverse();
    }
    let share = |s: f64| (s - bounds[0]).abs() / (section.end - section.start).max(1e-9);
    let stretch = |ends: &[f64]| (share(ends[0]), limit_at(road, lane, piece, (ends[0] + ends[1]) / 2.0));
    let mut limits: Vec<_> = bounds.windows(2).map(stretch).collect();
    limits.dedup_by_key(|&mut (_, limit)| limit);
    limits
}

/// The lane's own record goes first, then the last sign passed, then the road's type.
fn limit_at(road: &Road, lane: &Lane, piece: &Piece, s: f64) -> Option<f64> {
    let kind = |s| road.kinds.holding(s).map(|(_, kind)| kind);
    let of_type = |s| kind(s).and_then(|kind| kind.limit);
    let usual = kind(s).and_then(|kind| kind.usual_limit).filter(|_| !piece.in_junction);
    let ahead = if piece.forward { 1.0 } else { -1.0 };
    let signs = road.signals.iter().filter_map(|signal| match signal.meaning {
        Some(Meaning::Limit(limit)) if signal.addresses(lane.id, piece.forward) => Some((signal.s, limit)),
        _ => None,
    });
    let passed = signs.filter(|&(at, _)| ahead * (s - at) >= 0.0);
    let sign = passed.max_by(|a, b| (ahead * a.0).total_cmp(&(ahead * b.0)));
    // A sign lapses where the road's own limit changes.
    let signed = sign.filter(|&(at, _)| of_type(at + ahead * 0.01) == of_type(s));
    let signed = signed.map(|(_, limit)| limit.or(of_type(s)).or(usual).unwrap_or(TOWN_SPEED));
    lane.speeds.holding(s).and_then(|&(_, limit)| limit).or(signed).or(of_type(s)).or(usual)
}
