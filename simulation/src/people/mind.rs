//! Any mind on foot: a pastime, which an alarm or an order interrupts.

use ca2rve::deliberation::life::{Journey, Lifestyle};
use ca2rve::explain::{Explanation, Node};
use ca2rve::people::{
    Conduct, Cue, Destination, Evacuee, Explain, Fair, Grounds, OnFoot, Park, Resident, Script, Storey,
    Stroller, Visitor,
};
use ca2rve::perception::{Faculties, Stimulus};
use ca2rve::personality::{Individuality, Profile};
use ca2rve::{Agent, DecisionModule, Situation};
use serde::{Deserialize, Serialize};

use super::own_minds::OwnMind;

/// How far somebody who ambles about goes at a time, in metres.
const AMBLE: f64 = 30.0;

pub(super) type Thinker = Agent<Mind, OnFoot>;

/// What all minds in one venue know.
pub(super) struct Lore {
    pub storey: Option<Storey>,
    pub grounds: Grounds,
    pub park: Park,
    pub fair: Fair,
    pub lifestyle: Lifestyle,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Pastime {
    Stay,
    /// At this speed.
    Amble(f64),
    Stroller(Box<Stroller>),
    Resident(Box<Resident>),
    Visitor(Box<Visitor>),
    Script(Script),
    Own(OwnMind),
}

/// Runs `$work` on the mind of a pastime and its part of the lore, where it has a mind.
macro_rules! with_mind {
    ($pastime:expr, $role:ident, |$mind:ident $(, $knowledge:ident of $lore:ident)?| $work:expr) => {
        match $pastime {
            Pastime::Stay | Pastime::Amble(_) => None,
            Pastime::Stroller($mind) => Some({ $(let $knowledge = &$lore.park;)? $work }),
            Pastime::Resident($mind) => Some({ $(let $knowledge = &$lore.lifestyle;)? $work }),
            Pastime::Visitor($mind) => Some({ $(let $knowledge = &$lore.fair;)? $work }),
            Pastime::Script($mind) => Some({ $(let $knowledge = &(); let _ = &$lore;)? $work }),
            Pastime::Own(part) => part.$role().map(|$mind| { $(let $knowledge = &$lore.grounds;)? $work }),
        }
    };
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Order {
    Stand,
    Walk(Script),
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Mind {
    pub pastime: Pastime,
    /// On a floor with exits.
    pub evacuee: Option<Evacuee>,
    pub order: Option<Order>,
    /// The speed that a command has set.
    pub speed: Option<f64>,
    /// What the pastime or the flight last asked for, which orders and commands leave alone.
    own: Conduct,
}

impl Mind {
    pub fn new(pastime: Pastime, evacuee: Option<Evacuee>) -> Self {
        Self { pastime, evacuee, order: None, speed: None, own: Conduct::default() }
    }

    /// Whether it has any use for the sight of fixtures and other people.
    pub fn looks_about(&self) -> bool {
        !matches!(self.pastime, Pastime::Stay | Pastime::Amble(_) | Pastime::Script(_)) && !self.is_fleeing()
    }

    pub fn is_fleeing(&self) -> bool {
        self.evacuee.as_ref().is_some_and(Evacuee::is_fleeing)
    }

    fn follow_own_bent(&mut self, lore: &Lore, situation: &mut Situation<'_, Cue, OnFoot>) {
        let conduct = &mut self.own;
        if let Some((evacuee, storey)) = self.evacuee.as_mut().zip(lore.storey.as_ref()) {
            evacuee.decide(storey, situation, conduct);
            if evacuee.is_fleeing() {
                return;
            }
        }
        if let Pastime::Amble(speed) = self.pastime
            && (conduct.destination.is_none() || situation.body().journey() != Journey::Underway)
        {
            let point = lore.grounds.draw(situation.body().position(), AMBLE, situation.rng());
            (conduct.destination, conduct.speed) = (point.map(|it| Destination::new(it, 1.0)), speed);
        }
        with_mind!(&mut self.pastime, role_mut, |mind, knowledge of lore| mind.decide(knowledge, situation, conduct));
    }
}

impl DecisionModule<OnFoot> for Mind {
    type Percept = Cue;
    type Knowledge = Lore;

    fn decide(&mut self, lore: &Lore, situation: &mut Situation<'_, Cue, OnFoot>, conduct: &mut Conduct) {
        match &mut self.order {
            Some(Order::Stand) => *conduct = Conduct::default(),
            Some(Order::Walk(script)) => {
                (conduct.claim, conduct.invitation, conduct.voice) = (None, None, None);
                script.decide(&(), situation, conduct);
            }
            // After an order the body first takes up its old way, so that the mind does not mistake how that stands.
            None if conduct.destination != self.own.destination => *conduct = self.own,
            None => {
                self.follow_own_bent(lore, situation);
                *conduct = self.own;
            }
        }
        conduct.speed = self.speed.unwrap_or(conduct.speed);
    }

    fn individuate(&mut self, individuality: Individuality) {
        self.evacuee.iter_mut().for_each(|it| it.individuate(individuality));
        with_mind!(&mut self.pastime, role_mut, |mind| mind.individuate(individuality));
    }

    fn adopt(&mut self, lore: &Lore, dynamic: &Profile) {
        with_mind!(&mut self.pastime, role_mut, |mind, knowledge of lore| mind.adopt(knowledge, dynamic));
    }

    fn faculties(&self, usual: &Faculties) -> Faculties {
        let own = with_mind!(&self.pastime, role, |mind| mind.faculties(usual));
        match (own, &self.evacuee) {
            // No exit may be crowded out of its memory.
            (Some(own), Some(_)) => own.with_capacity(usize::MAX),
            (None, Some(evacuee)) => evacuee.faculties(usual),
            (own, None) => own.unwrap_or(*usual),
        }
    }

    fn wants(&self, stimulus: &Stimulus<Cue>) -> bool {
        self.evacuee.as_ref().is_some_and(|it| it.wants(stimulus))
            || with_mind!(&self.pastime, role, |mind| mind.wants(stimulus)).unwrap_or(false)
    }
}

impl Explain for Mind {
    fn explain(&self, lore: &Lore, explanation: Explanation) -> Explanation {
        let doing = |what| [Node::new(0, what, true)];
        match (&self.order, self.evacuee.as_ref().zip(lore.storey.as_ref()), &self.pastime) {
            (Some(Order::Stand), ..) => {
                explanation.with_branch(doing("stand as told")).with_standstill(Some("has been told to stand".into()))
            }
            (Some(Order::Walk(script)), ..) => script.explain(&(), explanation).with_branch(doing("go as told")),
            (_, Some((evacuee, storey)), pastime) if evacuee.is_fleeing() || matches!(pastime, Pastime::Stay) => {
                evacuee.explain(storey, explanation)
            }
            (.., Pastime::Amble(_)) => explanation.with_branch(doing("walk about")),
            (.., pastime) => with_mind!(pastime, role, |mind, knowledge of lore| mind.explain(knowledge, explanation.clone()))
                .unwrap_or_else(|| explanation.with_branch(doing("stay"))),
        }
    }
}
