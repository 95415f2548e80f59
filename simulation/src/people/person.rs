//! One person on foot.

use ca2rve::deliberation::life::Journey;
use ca2rve::pedestrian::Passerby;
use ca2rve::people::{OnFoot, Script};
use ca2rve::road_network::Point3;
use ca2rve::{Agent, Clock};
use serde::{Deserialize, Serialize};

use super::mind::{Mind, Order, Pastime, Thinker};
use super::venue::Venue;
use crate::{AgentId, SimulationError};

/// Why somebody is on foot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Role {
    /// One of the constant number who stroll through the town, and are always cognitive.
    #[default]
    Fleet,
    Newcomer,
    /// An itinerant on the way to a spot and a point beside it, or without them one who waits.
    Itinerant(Option<(usize, Point3<f64>)>),
}

/// The `agent` is the body and the character, and in the street it minds the traffic. A `thinker` says where to go.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Person {
    pub id: AgentId,
    pub agent: Passerby,
    #[serde(default)]
    pub role: Role,
    #[serde(default)]
    pub name: Option<Box<str>>,
    #[serde(default)]
    pub thinker: Option<Box<Thinker>>,
    #[serde(default)]
    pub is_indoors: bool,
    /// It has been told that they have no way out.
    #[serde(default)]
    pub is_stranded: bool,
    /// When they entered.
    #[serde(default)]
    pub since: f64,
}

impl Person {
    pub fn new(id: AgentId, agent: Passerby, role: Role, now: f64) -> Self {
        Self { id, agent, role, name: None, thinker: None, is_indoors: false, is_stranded: false, since: now }
    }

    pub fn position(&self) -> Point3<f64> {
        self.agent.body().position()
    }

    pub fn mind(&self) -> Option<&Mind> {
        self.thinker.as_ref().map(|it| it.mind())
    }

    pub fn give_mind(&mut self, mind: Mind, body: OnFoot, seed: u64) {
        self.thinker = Some(Box::new(Agent::new(self.agent.character().profile().clone(), mind, body, seed)));
    }

    /// The two agents have one character, which either may have changed.
    pub fn think(&mut self, venue: &Venue, clock: Clock) {
        let Some(thinker) = &mut self.thinker else { return };
        let (own, shared) = (thinker.character(), self.agent.character());
        let is_still = own.is_calm() && shared.is_calm() && own.profile() == shared.profile();
        if !is_still {
            thinker.set_character(shared.clone());
        }
        if !self.is_indoors {
            thinker.body_mut().accompany(self.agent.body(), self.agent.mind().wayfarer());
        }
        venue.think(thinker, clock);
        if !(is_still && thinker.character().is_calm()) {
            self.agent.set_character(thinker.character().clone());
        }
    }

    /// How the walk of an itinerant has ended, if it just has.
    pub fn take_outcome(&mut self) -> Option<Journey> {
        let Role::Itinerant(goal @ Some(_)) = &mut self.role else { return None };
        let journey = self.agent.mind().wayfarer().journey();
        (journey != Journey::Underway && self.thinker.is_none()).then(|| goal.take()).map(|_| journey)
    }

    /// With `to` they go there, and without they stand until they are [released](Self::release).
    pub fn order(&mut self, to: Option<[f64; 2]>) -> Result<(), SimulationError> {
        let pace = self.agent.mind().wayfarer().pace();
        let order = to.map(|point| Script::new([point], pace)).transpose()?.map_or(Order::Stand, Order::Walk);
        if self.thinker.is_none() {
            let body = OnFoot::in_the_street(self.id.object(), self.agent.body());
            self.give_mind(Mind::new(Pastime::Amble(pace), None), body, self.id.0);
            self.agent.mind_mut().wayfarer_mut().halt();
        }
        if let Some(thinker) = &mut self.thinker {
            thinker.mind_mut().order = Some(order);
        }
        Ok(())
    }

    /// Ends an order. In the street, a thinker that only ambles has been there for the order alone.
    pub fn release(&mut self) {
        let Some(thinker) = &mut self.thinker else { return };
        thinker.mind_mut().order = None;
        if self.is_indoors || !matches!(thinker.mind().pastime, Pastime::Amble(_)) {
            return;
        }
        let wayfarer = self.agent.mind_mut().wayfarer_mut();
        wayfarer.set_speed(self.thinker.take().and_then(|it| it.mind().speed));
        match self.role {
            Role::Itinerant(Some((spot, point))) => wayfarer.head_for_spot(spot, point),
            Role::Itinerant(None) => wayfarer.halt(),
            _ => wayfarer.stroll(),
        }
    }

    pub fn set_speed(&mut self, speed: Option<f64>) {
        self.agent.mind_mut().wayfarer_mut().set_speed(speed);
        self.thinker.iter_mut().for_each(|it| it.mind_mut().speed = speed);
    }
}
