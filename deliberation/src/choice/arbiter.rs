use ca2rve_personality::Profile;
use smallvec::{SmallVec, smallvec};

use super::repertoire::Kind;
use super::{Behaviour, Proposal, Repertoire};
use crate::error::share;

type PerNode<T> = SmallVec<[T; 32]>;

/// What an agent knows and how it stands. With `()` everything is possible and nothing is done.
pub trait Circumstances {
    /// How well a behaviour or an action suits just now, from 0 to 1. It is 0 for what the agent
    /// does not know or cannot do.
    fn suits(&self, _behaviour: Behaviour) -> f64 {
        1.0
    }

    /// Whether it can be begun now. What cannot may still be a later step of a sequence.
    fn is_ready(&self, _behaviour: Behaviour) -> bool {
        true
    }

    /// Whether it has been achieved, so that a sequence goes on to its next step.
    fn is_done(&self, _behaviour: Behaviour) -> bool {
        false
    }
}

impl Circumstances for () {}

#[derive(Clone, Copy, Debug, Default)]
struct Standing {
    done: bool,
    /// Whether it could be done when its turn comes.
    feasible: bool,
    /// Preference and circumstances. 0 if no action leads on from here now.
    appeal: f64,
    /// What all proposals have given to it.
    priority: f64,
}

/// One decision: integration, decomposition, combination and selection.
///
/// A behaviour passes its whole priority to its best way, and to each other way in proportion to
/// its appeal. A sequence passes it to its first open step, if all the later ones are possible.
/// Desires that meet in an action add up, but one desire counts once however many paths it takes.
/// The work is linear in the repertoire for each proposal.
#[derive(Clone, Debug)]
pub struct Arbiter<'a> {
    repertoire: &'a Repertoire,
    standings: PerNode<Standing>,
}

impl<'a> Arbiter<'a> {
    /// Begins a decision by an agent of this `profile`.
    pub fn new(repertoire: &'a Repertoire, profile: &Profile, circumstances: &impl Circumstances) -> Self {
        let mut standings: PerNode<Standing> = smallvec![Standing::default(); repertoire.nodes.len()];
        for &behaviour in &repertoire.order {
            let node = &repertoire.nodes[behaviour.index()];
            let parts = || node.parts.iter().map(|part| standings[part.index()]);
            let open = || parts().filter(|part| !part.done);
            let (done, feasible, ready) = match node.kind {
                Kind::Action => (false, true, true),
                Kind::AnyOf => (
                    parts().any(|it| it.done),
                    parts().any(|it| it.feasible),
                    parts().any(|it| it.appeal > 0.0),
                ),
                Kind::Sequence => {
                    let next = open().next();
                    (next.is_none(), open().all(|it| it.feasible), next.is_some_and(|it| it.appeal > 0.0))
                }
            };
            let done = done || circumstances.is_done(behaviour);
            let preference = || node.preference.as_ref().map_or(1.0, |it| it.value(profile));
            let worth =
                if feasible && !done { share(circumstances.suits(behaviour)) * preference() } else { 0.0 };
            let appeal = if ready && circumstances.is_ready(behaviour) { worth } else { 0.0 };
            standings[behaviour.index()] = Standing { done, feasible: worth > 0.0, appeal, priority: 0.0 };
        }
        Self { repertoire, standings }
    }

    /// Takes in one module's proposals. The `weight` is what the agent's personality gives to that
    /// module; unless it is a positive number, the module is not heard.
    pub fn hear(&mut self, weight: f64, proposals: impl IntoIterator<Item = Proposal>) {
        for proposal in proposals {
            let priority = weight * proposal.priority;
            if priority > 0.0 && priority.is_finite() && self.is_possible(proposal.behaviour) {
                self.spread(proposal.behaviour, priority);
            }
        }
    }

    fn spread(&mut self, from: Behaviour, priority: f64) {
        let mut flow: PerNode<f64> = smallvec![0.0; self.standings.len()];
        flow[from.index()] = priority;
        for behaviour in self.repertoire.order.iter().rev() {
            let (node, inflow) = (&self.repertoire.nodes[behaviour.index()], flow[behaviour.index()]);
            if inflow == 0.0 {
                continue;
            }
            self.standings[behaviour.index()].priority += inflow;
            let parts = node.parts.iter().map(|part| (part.index(), self.standings[part.index()]));
            let width = if node.kind == Kind::Sequence { 1 } else { usize::MAX };
            let open = parts.filter(|(_, standing)| !standing.done).take(width);
            let best = open.clone().fold(0.0, |best, (_, standing)| standing.appeal.max(best));
            for (part, standing) in open {
                flow[part] = flow[part].max(inflow * standing.appeal / best);
            }
        }
    }

    /// Whether the agent knows an action that leads toward `behaviour`, which is not yet done.
    pub fn is_possible(&self, behaviour: Behaviour) -> bool {
        self.standings.get(behaviour.index()).is_some_and(|standing| standing.appeal > 0.0)
    }

    /// Whether `behaviour` has been achieved, itself or through its parts.
    pub fn is_done(&self, behaviour: Behaviour) -> bool {
        self.standings.get(behaviour.index()).is_some_and(|standing| standing.done)
    }

    /// The priority that has flowed to a behaviour or an action.
    pub fn priority(&self, behaviour: Behaviour) -> f64 {
        self.standings.get(behaviour.index()).map_or(0.0, |standing| standing.priority)
    }

    /// The action of the highest priority, and among equals the first defined. There is none if
    /// nothing that was proposed can be done.
    pub fn preferred(&self) -> Option<(Behaviour, f64)> {
        let actions = self.repertoire.iter().filter(|&it| self.repertoire.is_action(it));
        let wanted = actions.map(|action| (action, self.priority(action))).filter(|it| it.1 > 0.0);
        wanted.reduce(|best, next| if next.1 > best.1 { next } else { best })
    }
}
