//! "Why did it do that?"

use ca2rve::Character;
use ca2rve::explain::Explanation;

use crate::levels::Queues;
use crate::world::World;
use crate::{AgentId, Level};

/// Nothing if there is no such agent, player or person.
pub(crate) fn explain(id: AgentId, world: &World, queues: &Queues) -> Option<Explanation> {
    of_body(id, world, queues).map(|explanation| world.itinerants.explain(id, explanation))
}

fn of_body(id: AgentId, world: &World, queues: &Queues) -> Option<Explanation> {
    let (setup, blank) = (&world.setup, || Explanation::new(id.object(), world.now()));
    if let Some(member) = world.vehicles.get(id) {
        let explanation = member.agent.explain(id.object(), &setup.species, &setup.driving, world.clock);
        Some(if member.level == Level::Cognitive { explanation } else { explanation.with_branch([]) })
    } else if let Some(explanation) = world.people.explain(id, setup, world.clock) {
        Some(explanation)
    } else if let Some(character) = unembodied(id, world, queues) {
        Some(blank().with_character(&character, setup.species.emotion()))
    } else {
        (world.players.get(id).is_some() || world.people.contains(id)).then(blank)
    }
}

/// The character of somebody who is in a queue, a house or another's vehicle.
pub(crate) fn unembodied(id: AgentId, world: &World, queues: &Queues) -> Option<Character> {
    let indoors = || world.itinerants.contains(id).then(|| world.itinerants.character_of(id));
    let own = queues.get(id, &world.setup).map(|it| it.character()).or_else(indoors)?;
    Some(own.cloned().unwrap_or_else(|| Character::new(world.setup.profile_of(id))))
}
