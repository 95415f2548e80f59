//! Between two steps: the world that all will perceive, and the contacts in it.

use ca2rve::road::Section;
use rayon::prelude::*;
use smallvec::SmallVec;

use crate::contact::Footprint;
use crate::locality::fetch_outside;
use crate::{Member, Simulation};

/// How many members before its turn one is prefetched.
const LEAD: usize = 8;

fn fill((mut section, members, prints): (Section<'_>, &[Member], &mut [Footprint])) {
    for (place, (member, print)) in members.iter().zip(prints).enumerate() {
        fetch_outside(members.get(place + LEAD), member);
        section.add(member.id.object(), member.agent.body(), member.agent.intent());
        *print = Footprint::of(member);
    }
}

impl Simulation {
    pub(crate) fn freeze(&mut self) {
        self.freeze_on(1);
    }

    fn freeze_on(&mut self, threads: usize) {
        // A member that stays in its section is cheaper to freeze, so their size changes seldom.
        let (state, share) = (&self.state, self.state.members.len().div_ceil(threads));
        let size = if threads > 1 {
            share.next_multiple_of((share / 16).next_power_of_two()).max(1)
        } else {
            usize::MAX
        };
        let prints = self.contacts.room_for(state.members.len());
        self.traffic.freeze(state.clock.now(), |scene| {
            for (id, walker) in state.walkers() {
                scene.add_walker(id.object(), walker);
            }
            let shares = scene.sections(state.members.len(), size).zip(state.members.chunks(size));
            let shares = shares
                .zip(prints.chunks_mut(size))
                .map(|((section, members), prints)| (section, members, prints));
            if threads > 1 {
                let mut shares: SmallVec<[_; 16]> = shares.map(Some).collect();
                shares.par_iter_mut().filter_map(Option::take).for_each(fill);
            } else {
                shares.for_each(fill);
            }
            for player in &state.control.players {
                scene.add_player(player.id.object(), &player.body, player.standing);
            }
        });
        self.frozen = state.members.len();
    }

    pub(crate) fn freeze_and_touch(&mut self, parallel: bool) {
        self.freeze_on(if parallel { rayon::current_num_threads() } else { 1 });
        let state = &self.state;
        let others = state
            .scenery
            .obstacles
            .iter()
            .map(Footprint::of_obstacle)
            .chain(state.walkers().map(Footprint::of_walker))
            .chain(state.control.players.iter().map(Footprint::of_player));
        self.contacts.find(others, &self.shared.map);
        let pairs = self.contacts.pairs().iter().copied();
        let new: Vec<_> = pairs.filter(|pair| state.touching.binary_search(pair).is_err()).collect();
        self.state.touching.clone_from(self.contacts.pairs());
        if !new.is_empty() {
            new.into_iter().for_each(|agents| self.collide(agents));
            self.freeze();
        }
    }
}
