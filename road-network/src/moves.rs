//! Every move that one kind of user can make, side by side, so that a search reads nothing else.

use std::sync::OnceLock;

use crate::{Access, Network, RoadId, SegmentId};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub next: SegmentId,
    pub road: RoadId,
    /// From the start of the lane that it leaves.
    pub seconds: f64,
    pub turns_round: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Moves {
    /// Where each segment's moves begin, and where the last one's end.
    starts: Vec<u32>,
    moves: Vec<Move>,
}

impl Moves {
    pub fn new(network: &Network, users: Access) -> Self {
        let (mut starts, mut moves) = (vec![0], Vec::new());
        for (id, segment) in network.segments() {
            if segment.road().is_some() {
                network.for_each_move(id, users, |next, seconds, turns_round| {
                    moves.extend(network[next].road().map(|road| Move { next, road, seconds, turns_round }));
                });
            }
            starts.push(moves.len() as u32);
        }
        moves.shrink_to_fit();
        Self { starts, moves }
    }

    #[inline]
    pub fn from(&self, lane: SegmentId) -> &[Move] {
        &self.moves[self.starts[lane.index()] as usize..self.starts[lane.index() + 1] as usize]
    }
}

/// A list that grows by each set of users that is asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct MovesByUser(OnceLock<Box<(Access, Moves, Self)>>);

impl MovesByUser {
    pub fn of(&self, network: &Network, users: Access) -> &Moves {
        let mut list = self;
        loop {
            let (whose, moves, rest) =
                &**list.0.get_or_init(|| Box::new((users, Moves::new(network, users), Self::default())));
            if *whose == users {
                return moves;
            }
            list = rest;
        }
    }
}
