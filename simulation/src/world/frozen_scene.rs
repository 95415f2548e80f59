//! The world as it was between two steps, which is what everybody perceives in the next.

use ca2rve::road::protocol::Stretch;
use ca2rve::road::{Lights, Scene, Section, Traffic};
use rayon::prelude::*;
use smallvec::SmallVec;

use super::{Players, Scenery};
use crate::collision::Footprint;
use crate::people::People;
use crate::setup::Setup;
use crate::{Member, prefetch};

/// All that goes into a scene.
pub(super) struct Bodies<'a> {
    pub members: &'a [Member],
    pub people: &'a People,
    pub players: &'a Players,
    pub scenery: &'a Scenery,
}

/// The vehicles that one thread freezes.
struct Share<'a> {
    section: Section<'a>,
    members: &'a [Member],
    footprints: &'a mut [Footprint],
}

impl Share<'_> {
    fn fill(mut self) {
        for (place, (member, footprint)) in self.members.iter().zip(self.footprints).enumerate() {
            prefetch::while_freezing(self.members, place);
            self.section.add(member.id.object(), member.agent.body(), member.agent.intent());
            *footprint = Footprint::of(member);
        }
    }
}

/// It also holds the traffic lights, which run on with each freeze.
pub(crate) struct FrozenScene {
    traffic: Traffic,
    vehicle_count: usize,
    footprints: Vec<Footprint>,
}

impl FrozenScene {
    pub fn new(setup: &Setup, scenery: &Scenery) -> Self {
        let mut traffic = Traffic::new(setup.map.clone());
        traffic.set_buildings(!setup.settings.sees_through_buildings);
        scenery.show(&mut traffic);
        Self { traffic, vehicle_count: 0, footprints: Vec::new() }
    }

    pub fn traffic(&self) -> &Traffic {
        &self.traffic
    }

    pub fn traffic_mut(&mut self) -> &mut Traffic {
        &mut self.traffic
    }

    pub fn lights(&self) -> &Lights {
        self.traffic.lights()
    }

    pub fn lights_mut(&mut self) -> &mut Lights {
        self.traffic.lights_mut()
    }

    /// How many of the members it holds, counted from the first. It is stale if that is not all of them.
    pub fn vehicle_count(&self) -> usize {
        self.vehicle_count
    }

    /// Those of all bodies that can collide.
    pub fn footprints(&self) -> &[Footprint] {
        &self.footprints
    }

    pub fn show(&mut self, scenery: &Scenery) {
        scenery.show(&mut self.traffic);
    }

    pub(super) fn freeze(&mut self, bodies: Bodies<'_>, now: f64, threads: usize) {
        let Bodies { members, people, players, scenery } = bodies;
        let size = section_size(members.len(), threads);
        self.footprints.resize(members.len(), Footprint::blank());
        let fill = |scene: &mut Scene| {
            for (id, walker) in people.walkers() {
                scene.add_walker(id.object(), walker);
            }
            let shares = scene.sections(members.len(), size).zip(members.chunks(size));
            let shares = shares
                .zip(self.footprints.chunks_mut(size))
                .map(|((section, members), footprints)| Share { section, members, footprints });
            if threads > 1 {
                let mut shares: SmallVec<[_; 16]> = shares.map(Some).collect();
                shares.par_iter_mut().filter_map(Option::take).for_each(Share::fill);
            } else {
                shares.for_each(Share::fill);
            }
            for player in players.iter() {
                scene.add_indicating_player(
                    player.id().object(),
                    player.body(),
                    player.standstill(),
                    player.indicator(),
                );
            }
        };
        self.traffic.freeze_on(now, fill, threads, |stretches| match stretches {
            [only] => only.update(),
            several => several.par_iter_mut().for_each(Stretch::update),
        });
        self.footprints.extend(scenery.obstacles().map(Footprint::of_obstacle));
        self.footprints.extend(people.walkers().map(Footprint::of_walker));
        self.footprints.extend(players.iter().map(Footprint::of_player));
        self.vehicle_count = members.len();
    }
}

/// A member that stays in its section is cheaper to freeze, so their size changes seldom.
fn section_size(members: usize, threads: usize) -> usize {
    let share = members.div_ceil(threads);
    if threads > 1 { share.next_multiple_of((share / 16).next_power_of_two()).max(1) } else { usize::MAX }
}
