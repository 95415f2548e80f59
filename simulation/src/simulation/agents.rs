//! Finding, explaining and changing an agent of any kind.

use ca2rve::emotion::Incident;
use ca2rve::emotion::occ::Emotion;
use ca2rve::explain::Explanation;
use ca2rve::personality::Profile;

use super::Simulation;
use crate::levels::whereabouts;
use crate::world::World;
use crate::{AgentId, Drivers, Level, SimulationError, Who, explain};

impl Simulation {
    /// The agent or the player that goes by this name, or failing that the participant with this id.
    pub fn find(&self, who: &Who) -> Option<AgentId> {
        let named = self.members().iter().chain(self.parked()).map(|it| (it.id, it.name()));
        let named = named.chain(self.players().map(|(id, name, _)| (id, name)));
        let mut named = named.chain(self.queued_vehicles().map(|it| (it.id(), it.name())));
        let is_there = |&id: &AgentId| {
            let is_on_wheels = self.level_of(id).is_some() || self.parked().iter().any(|it| it.id == id);
            is_on_wheels || whereabouts(id, &self.world, &self.levels.queues).is_some()
        };
        let numbered = || who.0.strip_prefix('v')?.parse().ok().map(AgentId).filter(is_there);
        let participant = || self.world.setup.settings.enrolment.find(&who.0).filter(is_there);
        let person = || self.world.itinerants.named(&who.0).or_else(|| self.world.people.named(&who.0));
        named
            .find(|(_, name)| *name == Some(&who.0))
            .map(|(id, _)| id)
            .or_else(person)
            .or_else(numbered)
            .or_else(participant)
    }

    /// What an agent sees, believes, feels and is about. It changes nothing, and a step does no work for it.
    ///
    /// A simplified driver runs no tree, so it has no branch. A queued one has only its traits, and
    /// the emotions with which it joined the queue. A player, or a person on a set path, has no mind. Whoever has a body
    /// and stands still has a [reason](Explanation::standstill).
    ///
    /// ```
    /// # use ca2rve_simulation::Simulation;
    /// let mut town = Simulation::builder(ca2rve::road_network::Network::town()?).vehicles(20).build()?;
    /// town.run(5.0);
    /// let why = town.explain(town.members()[0].id())?;
    /// assert_eq!(why.branch.iter().filter(|node| node.is_decisive).count(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If there is no such agent, player or person.
    pub fn explain(&self, id: AgentId) -> Result<Explanation, SimulationError> {
        explain::explain(id, self.is_wrecked(id), &self.world, &self.levels.queues)
            .ok_or(SimulationError::UnknownAgent(id))
    }

    /// Takes an agent, a player, a walker or a piece of scenery away. An agent is not replaced.
    ///
    /// # Errors
    /// If there is no such thing.
    pub fn remove(&mut self, id: AgentId) -> Result<(), SimulationError> {
        let Self { world, levels, bays, timetable, .. } = self;
        let is_itinerant = world.itinerants.remove(id);
        if is_itinerant {
            timetable.cancel(id);
        }
        if world.scenery.remove(id) {
            world.scene.show(&world.scenery);
        } else if !(world.people.remove(id)
            || world.players.remove(id)
            || levels.queues.remove(id)
            || bays.remove(id)
            || world.vehicles.remove(id).is_some()
            || is_itinerant)
        {
            return Err(SimulationError::UnknownAgent(id));
        }
        levels.focus.forget(id);
        world.freeze();
        Ok(())
    }

    /// Takes an agent's eyes off the road for the next `seconds`.
    ///
    /// # Errors
    /// If there is no such agent, it is not cognitive, or `seconds` is not 0 to 3,600.
    pub fn distract(&mut self, id: AgentId, seconds: f64) -> Result<(), SimulationError> {
        if let Some(level) = self.level_of(id).filter(|&level| level != Level::Cognitive) {
            return Err(SimulationError::Setting(format!(
                "agent {id} is {}, and has no eyes to avert",
                level.name()
            )));
        }
        Ok(self.member_mut(id)?.agent.mind_mut().distract(seconds)?)
    }

    /// Gives an agent another personality.
    ///
    /// # Errors
    /// If there is no such agent.
    pub fn set_profile(&mut self, id: AgentId, profile: Profile) -> Result<(), SimulationError> {
        let Self { world, levels, .. } = self;
        if let Some(member) = world.vehicles.get_mut(id) {
            member.agent.set_profile(profile);
            member.agent.wake();
        } else if let Some(pedestrian) = world.people.pedestrian_mut(id) {
            pedestrian.set_profile(profile);
        } else {
            let character = levels
                .queues
                .character_mut(id, world)
                .or_else(|| world.itinerants.character_mut(id, &world.setup));
            character.ok_or(SimulationError::UnknownAgent(id))?.set_profile(profile);
        }
        Ok(())
    }

    /// Lets an agent experience `incident`.
    ///
    /// # Errors
    /// If there is no such agent, or drivers have no emotions.
    pub fn inject(&mut self, id: AgentId, incident: &Incident) -> Result<(), SimulationError> {
        if self.person(id).is_none() && self.level_of(id).is_none() {
            return Err(SimulationError::UnknownAgent(id));
        }
        let Self { world, levels, .. } = self;
        if world.setup.settings.drivers != Drivers::Emotion {
            return Err(SimulationError::Setting(
                "these drivers have no emotions to feel an incident with".into(),
            ));
        }
        let (species, clock) = (&world.setup.species, world.clock);
        if let Some(member) = world.vehicles.get_mut(id) {
            member.agent.feel(species, incident, clock);
            member.agent.wake();
        } else if let Some(pedestrian) = world.people.pedestrian_mut(id) {
            pedestrian.feel(species, incident, clock);
        } else {
            let character = levels
                .queues
                .character_mut(id, world)
                .or_else(|| world.itinerants.character_mut(id, &world.setup));
            species.stir(character.ok_or(SimulationError::UnknownAgent(id))?, incident, clock);
        }
        Ok(())
    }

    /// Raises a driver's `emotion` to this `intensity`, if it is below. In the dimensional model that is the dimension of
    /// the same name, or else the negative or the positive one.
    ///
    /// # Errors
    /// If there is no such driver with a body, drivers have no emotions, or the intensity is not from 0 to 1.
    pub fn arouse(&mut self, id: AgentId, emotion: Emotion, intensity: f64) -> Result<(), SimulationError> {
        let World { setup, vehicles, clock, .. } = &mut self.world;
        if setup.settings.drivers != Drivers::Emotion {
            return Err(SimulationError::Setting("these drivers have no emotions".into()));
        }
        let member = vehicles.get_mut(id).ok_or(SimulationError::UnknownAgent(id))?;
        member.agent.arouse(&setup.species, emotion, intensity, *clock)?;
        member.agent.wake();
        Ok(())
    }
}
