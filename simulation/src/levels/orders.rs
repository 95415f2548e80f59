//! What a host can ask and order of an agent at any level.

use ca2rve::Character;

use super::{Luggage, Queued};
use crate::simulation::Shared;
use crate::{AgentId, Level, Simulation, SimulationError, Visibility};

impl Simulation {
    /// The number of vehicles on the road, at all levels.
    pub fn running(&self) -> usize {
        self.members().len() + self.state.levels.queued()
    }

    /// The level of the agent, while it is on the road.
    pub fn level_of(&self, id: AgentId) -> Option<Level> {
        self.member(id)
            .map(|member| member.level)
            .or_else(|| self.queued_vehicle(id).map(|_| Level::Mesoscopic))
    }

    /// Keeps an agent at `level` wherever it is, or with `None` lets the observers decide again.
    /// It changes level as soon as there is room. Roads are hosted around an agent that keeps its body.
    ///
    /// # Errors
    /// If there is no such agent, the simulation has no queues to pin it to, or the budget of
    /// cognitive agents is used up by pins.
    pub fn pin(&mut self, id: AgentId, level: Option<Level>) -> Result<(), SimulationError> {
        self.level_of(id).ok_or(SimulationError::UnknownAgent(id))?;
        let (settings, levels) = (&self.shared.settings, &mut self.state.levels);
        let others = levels.pins.iter().filter(|&(&other, &level)| other != id && level == Level::Cognitive);
        let is_spent = settings.level != Level::Cognitive && others.count() >= settings.detail.budget;
        let refuse = |cause: &str| Err(SimulationError::Setting(format!("cannot pin agent {id}: {cause}")));
        match level {
            Some(Level::Mesoscopic) if levels.queues.is_none() => return refuse("there are no queues"),
            Some(Level::Cognitive) if is_spent => return refuse("the budget of cognitive agents is used up"),
            Some(level) => levels.pins.insert(id, level),
            None => levels.pins.remove(&id),
        };
        levels.next_review = 0.0;
        Ok(())
    }

    /// Lets observers see by visibility sets, or with `None` by distance alone.
    ///
    /// # Errors
    /// If the sets were baked for another map, or the simulation has no queues.
    pub fn set_visibility(&mut self, visibility: Option<Visibility>) -> Result<(), SimulationError> {
        if let Some(visibility) = &visibility {
            if self.state.levels.queues.is_none() {
                return Err(SimulationError::Visibility("they have no effect where nobody is queued".into()));
            }
            visibility.check(self.map())?;
        }
        (self.state.levels.visibility, self.state.levels.next_review) = (visibility, 0.0);
        Ok(())
    }

    /// Takes a vehicle out of the queues for good, and returns whether it was there.
    pub(crate) fn remove_queued(&mut self, id: AgentId) -> bool {
        let (levels, before) = (&mut self.state.levels, self.handles.remove(&id));
        let count = levels.queued();
        levels.passing.retain(|(_, queued)| queued.id != id);
        levels.queues.as_mut().zip(before).and_then(|(queues, handle)| queues.take(handle));
        levels.queued() < count
    }

    /// The character of a queued agent, to change.
    pub(crate) fn queued_character(
        &mut self,
        id: AgentId,
    ) -> Result<(&mut Character, &Shared), SimulationError> {
        let road = self.queued_vehicle(id).ok_or(SimulationError::UnknownAgent(id))?.road();
        let (shared, levels, now) = (&self.shared, &mut self.state.levels, self.state.clock.now());
        let queued: Option<&mut Queued> = match levels.queues.as_mut().zip(self.handles.get(&id)) {
            Some((queues, &handle)) => queues.payload_mut(handle),
            None => levels.passing.iter_mut().map(|(_, queued)| queued).find(|queued| queued.id == id),
        };
        let luggage = &mut queued.ok_or(SimulationError::UnknownAgent(id))?.luggage;
        let luggage = luggage.get_or_insert_with(|| Box::new(Luggage::plain(&shared.map, road, now)));
        Ok((luggage.character.get_or_insert_with(|| Box::new(Character::new(shared.profile_of(id)))), shared))
    }
}
