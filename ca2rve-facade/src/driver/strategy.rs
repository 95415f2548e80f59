//! The leaves of a driver's behaviour tree, and the stock tree.

use rand::RngExt;

use super::thought::Thought;
use crate::behavior_tree::{Flowchart, Leaves, Node, Parameter, Status, Tree};

/// A condition or an action of a driver. Actions always succeed, and each can only lower the
/// acceleration that [`FreeFlow`](Self::FreeFlow) has set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Strategy {
    /// Drives at the speed that limits, bends and the range of sight allow.
    FreeFlow,
    /// Whether the driver knows of a vehicle in front.
    HasLeader,
    /// Keeps its distance.
    Follow,
    /// Whether a cyclist or a halted vehicle is in front.
    IsHeldUp,
    /// Overtakes on the opposing lane, where it is seen to be free.
    Overtake,
    /// Whether the driver knows of a person on foot, a sign, or a place that it cannot see.
    NeedsCare,
    /// Stops for people, reads signs, and creeps past blind spots.
    TakeCare,
    /// Whether a junction or another conflict zone is on the course.
    NearJunction,
    /// Looks, gives way, and claims the way through.
    Yield,
    /// Whether the road has another lane.
    HasOtherLane,
    /// Changes lanes for the route, or for speed.
    ChangeLane,
    /// Whether the driver has run out of patience with a blocked way.
    IsStuck,
    /// Takes another way.
    Reroute,
    /// Whether there is a line on the course that the driver may not pass yet.
    MustStop,
    /// Stops at that line.
    Stop,
}

/// The conditions and actions of the stock tree, after free flow.
const STOCK: [(Strategy, Strategy); 7] = [
    (Strategy::HasLeader, Strategy::Follow),
    (Strategy::IsHeldUp, Strategy::Overtake),
    (Strategy::NeedsCare, Strategy::TakeCare),
    (Strategy::IsStuck, Strategy::Reroute),
    (Strategy::HasOtherLane, Strategy::ChangeLane),
    (Strategy::NearJunction, Strategy::Yield),
    (Strategy::MustStop, Strategy::Stop),
];

impl Strategy {
    /// The leaves under their own names, to read and write a driver's tree as BehaviorTree.CPP XML.
    #[cfg(feature = "xml")]
    pub fn registry() -> crate::behavior_tree::xml::Registry<Self> {
        let conditions = [
            Self::HasLeader,
            Self::IsHeldUp,
            Self::NeedsCare,
            Self::NearJunction,
            Self::HasOtherLane,
            Self::IsStuck,
            Self::MustStop,
        ];
        let actions = [
            Self::FreeFlow,
            Self::Follow,
            Self::Overtake,
            Self::TakeCare,
            Self::Yield,
            Self::ChangeLane,
            Self::Reroute,
            Self::Stop,
        ];
        let registry =
            conditions.into_iter().fold(crate::behavior_tree::xml::Registry::new(), |registry, leaf| {
                registry.condition(format!("{leaf:?}"), leaf)
            });
        actions.into_iter().fold(registry, |registry, leaf| registry.action(format!("{leaf:?}"), leaf))
    }

    /// Free flow, then each further strategy whose condition holds.
    pub fn stock_tree() -> Tree<Self> {
        let when = |condition, action| {
            Node::force_success(Node::sequence([Node::leaf(condition), Node::leaf(action)]))
        };
        let further = STOCK.map(|(condition, action)| when(condition, action));
        let root = Node::sequence([Node::leaf(Self::FreeFlow)].into_iter().chain(further));
        Tree::new(root).expect("the stock tree is well formed")
    }
}

impl Thought<'_, '_> {
    /// What a tick of the stock tree does, with every leaf known to the compiler.
    pub fn follow_stock(&mut self) {
        self.flow_freely();
        self.pursue_stock::<0>();
        self.pursue_stock::<1>();
        self.pursue_stock::<2>();
        self.pursue_stock::<3>();
        self.pursue_stock::<4>();
        self.pursue_stock::<5>();
        self.pursue_stock::<6>();
    }

    #[inline(always)]
    fn pursue_stock<const N: usize>(&mut self) {
        if self.pursue(STOCK[N].0) {
            self.pursue(STOCK[N].1);
        }
    }

    pub fn follow_flowchart(&mut self, flowchart: &Flowchart<Strategy>) {
        flowchart.run(|&leaf| self.pursue(leaf));
    }

    #[inline(always)]
    fn pursue(&mut self, leaf: Strategy) -> bool {
        match leaf {
            Strategy::HasLeader => return self.has_leader(),
            Strategy::NearJunction => return !self.controls.course.stretches.is_empty(),
            Strategy::HasOtherLane => return self.wits.navigator.lanes.is_some(),
            Strategy::IsStuck => return self.is_stuck(),
            Strategy::MustStop => return self.stop_line().is_finite(),
            Strategy::IsHeldUp => return self.is_held_up(),
            Strategy::NeedsCare => return self.needs_care(),
            Strategy::Overtake => self.overtake(),
            Strategy::TakeCare => self.take_care(),
            Strategy::FreeFlow => self.flow_freely(),
            Strategy::Follow => self.follow(),
            Strategy::Yield => self.negotiate(),
            Strategy::ChangeLane => self.change_lane(),
            Strategy::Reroute => self.reroute(),
            Strategy::Stop => self.stop(),
        }
        true
    }
}

impl Leaves<Strategy> for Thought<'_, '_> {
    fn tick(&mut self, leaf: &Strategy) -> Status {
        self.pursue(*leaf).into()
    }

    fn random(&mut self) -> Option<f64> {
        Some(self.situation.rng().random())
    }

    fn parameter(&mut self, parameter: &Parameter) -> Option<f64> {
        self.wits.style.parameter(parameter.name())
    }
}
