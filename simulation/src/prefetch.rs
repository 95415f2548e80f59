//! Asks for the memory that a loop over members is about to read. Nothing here changes a result.

use ca2rve::perception::Stimulus;
use ca2rve::road::{Controls, Vehicle};
use ca2rve::road_network::Network;
use prefetch_index::prefetch_index;

use crate::Member;

/// How many members before its turn one is fetched for freezing.
const FREEZING_LEAD: usize = 8;
/// About the conflict zones of one way through a junction.
const WATCHED_ZONES: usize = 12;

#[inline(always)]
pub(crate) fn before_thinking(group: &[Member], map: &Network) {
    group.iter().filter(thinks).for_each(|member| fetch_surroundings(Some(member), map));
    group.iter().filter(thinks).for_each(|member| fetch_zones(Some(member), map));
}

/// Of the members that come `later`, only those about to think are fetched whole.
#[inline(always)]
pub(crate) fn while_thinking(later: &[Member], place: usize, group_size: usize) {
    fetch_for_cruising(later.get(group_size + place));
    fetch_whole(later.get(place).filter(thinks));
}

#[inline(always)]
pub(crate) fn while_freezing(members: &[Member], place: usize) {
    fetch_outside(members.get(place + FREEZING_LEAD), &members[place]);
}

#[inline(always)]
fn thinks(member: &&Member) -> bool {
    !member.agent.is_cruising()
}

#[inline(always)]
fn fetch<T>(thing: &T) {
    prefetch_index(std::slice::from_ref(thing), 0);
}

/// The bytes of a cache line.
const LINE: usize = 64;

/// The bytes at the start of the controls that the body reads.
const STEERING: usize = 168;
/// Those at the start of the mind that it reads between two decisions.
const CRUISING: usize = 160;

#[inline(always)]
fn fetch_part<T>(member: &Member, part: &T, bytes: usize) {
    let offset = std::ptr::from_ref(part).addr() - std::ptr::from_ref(member).addr();
    for line in 0..bytes.div_ceil(LINE) {
        prefetch_index(&member.start[..], offset + line * LINE);
    }
    prefetch_index(&member.start[..], offset + bytes - 1);
}

#[inline(always)]
fn fetch_whole(member: Option<&Member>) {
    if let Some(member) = member {
        fetch_part(member, member, size_of::<Member>());
    }
}

/// Asks for what others see of a member, which has probably only moved if its neighbour `like` has.
#[inline(always)]
fn fetch_outside(member: Option<&Member>, like: &Member) {
    if let Some(member) = member {
        fetch(&member.id);
        fetch_part(member, member.agent.body(), size_of::<Vehicle>());
        if like.agent.intent().settled > 0 {
            fetch(member.agent.intent());
        } else {
            fetch_part(member, member.agent.intent(), size_of::<Controls>());
        }
    }
}

#[inline(always)]
fn fetch_for_cruising(member: Option<&Member>) {
    if let Some(member) = member {
        fetch(&member.id);
        fetch_part(member, member.agent.body(), size_of::<Vehicle>());
        fetch_part(member, member.agent.intent(), STEERING);
        fetch_part(member, member.agent.mind(), CRUISING);
    }
}

/// Asks for its percepts and the segments of its course, which lie elsewhere.
#[inline(always)]
fn fetch_surroundings(member: Option<&Member>, map: &Network) {
    let Some(member) = member else { return };
    let perceiver = member.agent.perceiver();
    fetch_stimuli(perceiver.store().stimuli());
    fetch_stimuli(perceiver.memory().percepts());
    for segment in member.agent.intent().course().filter_map(|id| map.segment(id)) {
        fetch(segment);
        fetch(segment.line());
    }
}

/// Asks for the conflict zones of those segments, once the segments have come.
#[inline(always)]
fn fetch_zones(member: Option<&Member>, map: &Network) {
    let Some(member) = member else { return };
    let controls = member.agent.intent();
    // One who watches no junction reads only the zones where ways part.
    let most = if controls.watch_to > member.body().odometer() { WATCHED_ZONES } else { 2 };
    for zones in controls.course().filter_map(|id| map.segment(id)).map(|segment| segment.conflicts()) {
        zones.iter().take(most).for_each(fetch);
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
