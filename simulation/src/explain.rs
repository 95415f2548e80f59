//! "Why did it do that?"

use ca2rve::Character;
use ca2rve::explain::Explanation;

use crate::levels::Queues;
use crate::world::World;
use crate::{AgentId, Level};

/// A body without a mind stands below this speed, in m/s.
const STANDING: f64 = 0.2;

/// Nothing if there is no such agent, player or person.
pub(crate) fn explain(id: AgentId, is_wrecked: bool, world: &World, queues: &Queues) -> Option<Explanation> {
    let explanation = of_body(id, is_wrecked, world, queues)?;
    let is_idle = explanation.standstill().is_some() && world.people.is_idle(id);
    Some(world.itinerants.explain(id, is_idle, explanation))
}

fn of_body(id: AgentId, is_wrecked: bool, world: &World, queues: &Queues) -> Option<Explanation> {
    let (setup, blank) = (&world.setup, || Explanation::new(id.object(), world.now()));
    if let Some(member) = world.vehicles.get(id) {
        let explanation = member.agent.explain(id.object(), &setup.species, &setup.driving, world.clock);
        Some(if member.level == Level::Cognitive { explanation } else { explanation.with_branch([]) })
    } else if let Some(explanation) = world.people.explain(id, setup, world.clock) {
        Some(explanation)
    } else if let Some(character) = unembodied(id, world, queues) {
        let stands = queues.get(id, setup).is_some_and(|it| it.speed() == 0.0);
        let explanation = blank().with_character(&character, setup.species.emotion());
        Some(explanation.with_standstill(stands.then(|| "waits in the queue of its road".into())))
    } else if let Some(player) = world.players.get(id) {
        let stands = player.body().speed().abs() < STANDING;
        Some(blank().with_standstill(stands.then(|| "is not moved by its player".into())))
    } else {
        let (_, walker) = world.people.walkers().find(|it| it.0 == id)?;
        let stands = walker.velocity().norm() < STANDING;
        let reason =
            if is_wrecked { "lies hurt after a collision" } else { "keeps to the timing of a set path" };
        Some(blank().with_standstill(stands.then(|| reason.into())))
    }
}

/// The character of somebody who is in a queue, a house or another's vehicle.
pub(crate) fn unembodied(id: AgentId, world: &World, queues: &Queues) -> Option<Character> {
    let indoors = || world.itinerants.contains(id).then(|| world.itinerants.character_of(id));
    let own = queues.get(id, &world.setup).map(|it| it.character()).or_else(indoors)?;
    Some(own.cloned().unwrap_or_else(|| Character::new(world.setup.profile_of(id))))
}
