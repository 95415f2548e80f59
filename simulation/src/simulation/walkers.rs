//! People on foot.

use ca2rve::pedestrian::Passerby;
use ca2rve::people::Storey;
use ca2rve::road::Walker;

use super::Simulation;
use crate::{AgentId, Newcomers, Presence, SimulationError, Walk};

impl Simulation {
    /// Whether `id` has crashed or been knocked down, and waits to be taken away.
    pub fn is_wrecked(&self, id: AgentId) -> bool {
        self.wrecks.lists(id)
    }

    /// Everybody on foot who has a body.
    pub fn walkers(&self) -> impl Iterator<Item = (AgentId, Walker)> {
        self.world.people.walkers()
    }

    /// Everybody on foot who has a mind and a body. [`walkers`](Self::walkers) lists their bodies too.
    pub fn pedestrians(&self) -> impl Iterator<Item = (AgentId, &Passerby)> {
        self.world.people.pedestrians()
    }

    /// Somebody on foot who has a mind, at any level.
    pub fn pedestrian(&self, id: AgentId) -> Option<&Passerby> {
        self.world.people.pedestrian(id)
    }

    /// Every person with a mind, wherever they are, in the order of their ids. Drivers of the fleet and of trips are not
    /// among them.
    pub fn people(&self) -> impl Iterator<Item = Presence<'_>> {
        Presence::all(&self.world, &self.levels.queues)
    }

    /// One of the [`people`](Self::people).
    pub fn person(&self, id: AgentId) -> Option<Presence<'_>> {
        Presence::of(id, &self.world, &self.levels.queues)
    }

    /// How many people will yet come to an end: of a plan, of a script, or of their way to an exit.
    pub fn people_to_come(&self) -> usize {
        self.world.itinerants.plans_to_come() + self.world.people.leavers_to_come()
    }

    /// Whether anybody lives in the town.
    pub fn has_residents(&self) -> bool {
        self.world.itinerants.has_residents()
    }

    /// How many buildings block sight.
    pub fn building_count(&self) -> usize {
        if self.world.setup.settings.sees_through_buildings { 0 } else { self.map().buildings().len() }
    }

    /// The floor, if there is one.
    pub fn floor(&self) -> Option<&Storey> {
        self.world.people.storey()
    }

    /// The numbers of the floor's doors that are closed.
    pub fn closed_doors(&self) -> impl Iterator<Item = usize> {
        self.world.people.closed_doors()
    }

    /// Whether the floor's alarm sounds.
    pub fn is_alarm_sounding(&self) -> bool {
        self.world.people.is_alarm_sounding()
    }

    /// The places that offer something.
    pub fn places(&self) -> &[crate::Place] {
        &self.world.setup.settings.places
    }

    /// Lets people enter the floor or the street, and returns their ids.
    ///
    /// # Errors
    /// If they do not fit, a name is taken, or a field is faulty. Nobody has entered then.
    pub fn enter(&mut self, newcomers: &Newcomers) -> Result<Vec<AgentId>, SimulationError> {
        let named = |cause: &dyn std::fmt::Display| {
            SimulationError::Command(
                newcomers.name.as_ref().map_or_else(|| cause.to_string(), |name| format!("{name}: {cause}")),
            )
        };
        let (taken, world) = (self.world.people.names(), &self.world);
        let vehicles =
            self.members().iter().map(|it| it.name()).chain(self.players().map(|it| it.1)).flatten();
        let taken: std::collections::BTreeSet<_> = taken.into_iter().chain(vehicles).collect();
        if let Some(name) =
            newcomers.names().find(|it| taken.contains(it.as_str()) || world.itinerants.named(it).is_some())
        {
            return Err(SimulationError::Command(format!("somebody is called {name:?} already")));
        }
        let world = &mut self.world;
        let ids = world
            .people
            .enter(newcomers, &world.setup, &mut world.ids, world.clock.now())
            .map_err(|it| named(&it))?;
        self.levels.focus.review_soon();
        world.freeze();
        Ok(ids)
    }

    /// Sets a person off on `walk`.
    pub fn add_walker(&mut self, walk: Walk) -> AgentId {
        let id = self.world.ids.issue();
        self.world.people.add_scripted(id, walk);
        self.world.freeze();
        id
    }
}
