//! Where a person is, and how they get about.

use ca2rve::explain::Explanation;
use ca2rve::road::VehicleKind;
use ca2rve::road_network::Point3;

use super::{Itinerants, State};
use crate::levels::{Queues, whereabouts};
use crate::world::World;
use crate::{AgentId, Level};

/// How a person gets about just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Doing {
    /// They are in a house, or in a parked vehicle that waits for a gap.
    Staying,
    /// They are on foot.
    Walking,
    /// They ride a bicycle.
    Cycling,
    /// They drive a car.
    Driving,
    /// They wait for a ride.
    Waiting,
    /// They ride in somebody else's vehicle.
    Riding,
}

impl Doing {
    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["staying", "walking", "cycling", "driving", "waiting", "riding"][self as usize]
    }
}

/// One person at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Presence<'a> {
    /// Who. A vehicle that they drive has the same id.
    pub id: AgentId,
    /// Their name, if they have one.
    pub name: Option<&'a str>,
    /// Where they are. For somebody in a house it is the door.
    pub position: Point3<f64>,
    /// How they get about.
    pub doing: Doing,
    /// Their level of detail, which is mesoscopic while they have no body.
    pub level: Level,
}

impl<'a> Presence<'a> {
    pub(crate) fn of(id: AgentId, world: &'a World, queues: &Queues) -> Option<Self> {
        let (itinerant, on_foot) = (world.itinerants.all.get(&id), world.people.level_of(id));
        let member = world.vehicles.get(id);
        let kind =
            member.map(|it| it.body().kind()).or_else(|| queues.get(id, &world.setup).map(|it| it.kind()));
        let doing = match (itinerant.map(|it| &it.state), kind) {
            (None, _) => on_foot.map(|_| Doing::Walking)?,
            (Some(State::Expected), _) => return None,
            (Some(State::Walking), _) => Doing::Walking,
            (Some(State::Waiting(_)), _) => Doing::Waiting,
            (Some(State::Riding(..)), _) => Doing::Riding,
            (_, Some(VehicleKind::Bicycle)) => Doing::Cycling,
            (_, Some(_)) => Doing::Driving,
            (_, None) => Doing::Staying,
        };
        let level = on_foot.or(member.map(|it| it.level)).unwrap_or(Level::Mesoscopic);
        let name = world.itinerants.name_of(id).or_else(|| world.people.name_of(id));
        Some(Self { id, name, position: whereabouts(id, world, queues)?, doing, level })
    }

    /// In the order of their ids.
    pub(crate) fn all(world: &'a World, queues: &'a Queues) -> impl Iterator<Item = Self> {
        let mut ids: Vec<_> =
            world.itinerants.all.keys().copied().chain(world.people.all().map(|it| it.id)).collect();
        ids.sort_unstable();
        ids.dedup();
        ids.into_iter().filter_map(|id| Self::of(id, world, queues))
    }
}

impl Itinerants {
    /// Where somebody was when they last had a body, or where their ride has taken them.
    pub fn last_seen(&self, id: AgentId) -> Option<Point3<f64>> {
        self.all.get(&id).map(|it| it.stand.1)
    }

    /// Adds a resident's drives to what their body says, and what they are at unless that says so. Of somebody who
    /// `is_idle`, it adds why they stay.
    pub fn explain(&self, id: AgentId, is_idle: bool, mut explanation: Explanation) -> Explanation {
        let Some(itinerant) = self.all.get(&id) else { return explanation };
        if is_idle && matches!(itinerant.state, State::Waiting(_)) {
            explanation = explanation.with_standstill(Some("waits for a ride".into()));
        }
        let Some(dweller) = &itinerant.dweller else { return explanation };
        let life = dweller.explain(&self.lifestyles, Explanation::new(id.object(), 0.0));
        if let Some(reason) = life.standstill().filter(|_| is_idle) {
            explanation = explanation.with_standstill(Some(reason.to_owned().into()));
        }
        explanation.goals.extend(life.goals);
        if explanation.branch.is_empty() { explanation.with_branch(life.branch) } else { explanation }
    }
}
