//! Keeps neighbours on the road next to each other in memory, so that they find each other, and
//! their part of the map, in the cache.

use ca2rve::perception::Stimulus;
use ca2rve::road::{Controls, Vehicle};
use ca2rve::road_network::Network;
use prefetch_index::prefetch_index;

use crate::{Level, Member, Simulation};

/// The steps between two sortings, and the members from which they pay.
const INTERVAL: u64 = 150;
const WORTHWHILE: usize = 256;
/// The side of a cell of the space-filling curve, in metres.
const CELL: f64 = 32.0;

/// The place of a cell on the Z-order curve.
fn z_order(x: f64, y: f64) -> u32 {
    let spread = |coordinate: f64| {
        let cell = ((coordinate / CELL) as i64 & 0xFFFF) as u32;
        [(8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)]
            .into_iter()
            .fold(cell, |bits, (shift, mask)| (bits | bits << shift) & mask)
    };
    spread(x) | spread(y) << 1
}

/// Scratch space: each member's key, and where it is.
pub(crate) type Order = Vec<((u32, usize, u64), usize)>;

impl Simulation {
    /// Now and then, sorts the members by the junction that they drive toward, and along their lanes.
    pub(crate) fn sort_members(&mut self) {
        let (map, members, order) = (&self.shared.map, &mut self.state.members, &mut self.order);
        if members.len() < WORTHWHILE || self.state.clock.steps() % INTERVAL != 2 {
            return;
        }
        let key = |member: &Member| {
            let (segment, s) = member.body().place();
            let end = map[segment].line().end().0;
            // Floats that are not negative sort as their bits do.
            (z_order(end.x, end.y), segment.index(), s.max(0.0).to_bits())
        };
        order.clear();
        order.extend(members.iter().map(key).zip(0..));
        order.sort_unstable();
        for first in 0..order.len() {
            let mut place = first;
            while order[place].1 != first && order[place].1 != place {
                let from = std::mem::replace(&mut order[place].1, place);
                members.swap(place, from);
                place = from;
            }
            order[place].1 = place;
        }
        for (place, member) in members.iter().enumerate() {
            self.index.insert(member.id, place);
        }
    }
}

#[inline(always)]
fn fetch<T>(thing: &T) {
    prefetch_index(std::slice::from_ref(thing), 0);
}

/// The bytes of a cache line.
const LINE: usize = 64;

/// The bytes at the start of the controls that the body reads.
const STEERING: usize = 160;

#[inline(always)]
fn fetch_part<T>(member: &Member, part: &T, bytes: usize) {
    let offset = std::ptr::from_ref(part).addr() - std::ptr::from_ref(member).addr();
    for line in 0..bytes.div_ceil(LINE) {
        prefetch_index(&member.start[..], offset + line * LINE);
    }
    prefetch_index(&member.start[..], offset + bytes - 1);
}

#[inline(always)]
pub(crate) fn fetch_whole(member: Option<&Member>) {
    if let Some(member) = member {
        fetch_part(member, member, size_of::<Member>());
    }
}

/// Asks for what others see of a member, which probably cruises if its neighbour `like` is simplified.
#[inline(always)]
pub(crate) fn fetch_outside(member: Option<&Member>, like: &Member) {
    if let Some(member) = member {
        fetch(&member.id);
        fetch_part(member, member.agent.body(), size_of::<Vehicle>());
        if like.level == Level::Simplified {
            fetch(member.agent.intent());
        } else {
            fetch_part(member, member.agent.intent(), size_of::<Controls>());
        }
    }
}

#[inline(always)]
pub(crate) fn fetch_for_cruising(member: Option<&Member>) {
    if let Some(member) = member {
        fetch(&member.id);
        fetch_part(member, member.agent.body(), size_of::<Vehicle>());
        fetch_part(member, member.agent.intent(), STEERING);
        fetch_part(member, member.agent.mind(), LINE);
    }
}

/// Asks for its percepts and the segments of its course, which lie elsewhere.
#[inline(always)]
pub(crate) fn fetch_surroundings(member: Option<&Member>, map: &Network) {
    let Some(member) = member else { return };
    let perceiver = member.agent.perceiver();
    fetch_stimuli(perceiver.store().stimuli());
    fetch_stimuli(perceiver.memory().percepts());
    for segment in member.agent.intent().course().filter_map(|id| map.segment(id)) {
        fetch(segment);
        fetch(segment.line());
    }
}

/// Asks for the first conflict zones of those segments, once the segments have come.
#[inline(always)]
pub(crate) fn fetch_zones(member: Option<&Member>, map: &Network) {
    let course = member.into_iter().flat_map(|member| member.agent.intent().course());
    for zones in course.filter_map(|id| map.segment(id)).map(|segment| segment.conflicts()) {
        prefetch_index(zones, 0);
        prefetch_index(zones, 1);
    }
}

/// With the place of one more.
#[inline(always)]
fn fetch_stimuli<T>(stimuli: &[Stimulus<T>]) {
    for stimulus in stimuli {
        fetch(stimulus);
        fetch(stimulus.data());
    }
    prefetch_index(stimuli, stimuli.len());
}
