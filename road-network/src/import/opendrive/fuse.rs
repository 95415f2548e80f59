//! Finds the chains of pieces that become connectors and lanes.

use super::pieces::Piece;
use crate::import::shape::length;
use crate::{Access, Side};

/// Bounds the search for ways from one lane across a junction.
const MAX_STEPS: usize = 2000;
/// Pieces are not fused across a wider gap, so that it is reported.
const SEAMLESS: f64 = 0.1;
const LONGEST_CHAIN: f64 = 50_000.0;

/// A way from a lane across a junction to another lane.
pub(super) struct Crossing {
    pub from: usize,
    pub path: Vec<usize>,
    pub to: usize,
}

pub(super) fn crossings(pieces: &[Piece]) -> Vec<Crossing> {
    let mut found = Vec::new();
    for (from, piece) in pieces.iter().enumerate().filter(|(_, piece)| !piece.in_junction) {
        let entered = piece.after.iter().rev().filter(|&&next| pieces[next].in_junction);
        let mut open: Vec<Vec<usize>> = entered.map(|&next| vec![next]).collect();
        for _ in 0..MAX_STEPS {
            let Some(path) = open.pop() else { break };
            for &next in &pieces[path[path.len() - 1]].after {
                if !pieces[next].in_junction {
                    found.push(Crossing { from, path: path.clone(), to: next });
                } else if !path.contains(&next) {
                    open.push([&path[..], &[next]].concat());
                }
            }
        }
    }
    found
}

/// Roads, each as its lanes from the kerb inward, each as its pieces in driving order.
pub(super) fn roads(pieces: &[Piece], is_lane: &[bool], side: Side) -> Vec<Vec<Vec<usize>>> {
    let groups = groups(pieces, is_lane, side);
    let mut group_of = vec![None; pieces.len()];
    for (index, group) in groups.iter().enumerate() {
        group.iter().for_each(|&piece| group_of[piece] = Some(index));
    }
    let runs_on = |(&from, &to): (&usize, &usize)| {
        let (a, b) = (&pieces[from], &pieces[to]);
        a.after == [to] && b.before == [from] && a.access == b.access && a.gap_to(b) <= SEAMLESS
    };
    let following = |group: &Vec<usize>| {
        let next = group_of[*pieces[group[0]].after.first()?]?;
        (groups[next].len() == group.len() && group.iter().zip(&groups[next]).all(runs_on)).then_some(next)
    };
    let next: Vec<Option<usize>> = groups.iter().map(following).collect();
    let mut follows = vec![false; groups.len()];
    next.iter().flatten().for_each(|&group| follows[group] = true);

    let mut taken = vec![false; groups.len()];
    let mut roads = Vec::new();
    // What is left after the first round are rings, and the rest of overlong chains.
    for first in (0..groups.len()).filter(|&group| !follows[group]).chain(0..groups.len()) {
        let mut lanes = vec![Vec::new(); groups[first].len()];
        let (mut current, mut so_far) = (Some(first), 0.0);
        while let Some(group) = current.filter(|&group| !taken[group] && so_far < LONGEST_CHAIN) {
            taken[group] = true;
            lanes.iter_mut().zip(&groups[group]).for_each(|(lane, &piece)| lane.push(piece));
            so_far += length(&pieces[groups[group][0]].nodes);
            current = next[group];
        }
        if !lanes[0].is_empty() {
            roads.push(lanes);
        }
    }
    roads
}

/// Pieces that touch and run the same way, from the kerb inward. A sidewalk stands alone.
fn groups(pieces: &[Piece], is_lane: &[bool], side: Side) -> Vec<Vec<usize>> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    let driven = |piece: &Piece| piece.access.admits(Access::VEHICLES);
    for (index, piece) in pieces.iter().enumerate().filter(|&(index, _)| is_lane[index]) {
        let joins = piece.beside.is_some_and(|other| {
            is_lane[other]
                && pieces[other].forward == piece.forward
                && driven(piece)
                && driven(&pieces[other])
        });
        match groups.last_mut() {
            Some(group) if joins => group.push(index),
            _ => groups.push(vec![index]),
        }
    }
    for group in &mut groups {
        if pieces[group[0]].forward != (side == Side::Right) {
            group.reverse();
        }
    }
    groups
}
