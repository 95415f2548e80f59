//! "Why did it do that?"

use ca2rve::Character;
use ca2rve::explain::Explanation;

use crate::{AgentId, Level, Member, Simulation, SimulationError};

impl Simulation {
    /// What an agent sees, believes, feels and is about. It changes nothing, and a step does no work for it.
    ///
    /// A simplified driver runs no tree, so it has no branch. A queued one has only its traits, and
    /// the emotions with which it joined the queue. A player, or a person on a set path, has no mind.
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
        let blank = || Explanation::new(id.object(), self.clock().now());
        if let Some(member) = self.member(id) {
            Ok(self.explain_driver(member))
        } else if let Some(explanation) = self.explain_pedestrian(id) {
            Ok(explanation)
        } else if let Some(queued) = self.queued_vehicle(id) {
            let character =
                queued.character().cloned().unwrap_or_else(|| Character::new(self.shared.profile_of(id)));
            Ok(blank().with_character(&character, self.shared.species.emotion()))
        } else if self.players().any(|player| player.0 == id) || self.walkers().any(|walker| walker.0 == id) {
            Ok(blank())
        } else {
            Err(SimulationError::UnknownAgent(id))
        }
    }

    fn explain_driver(&self, member: &Member) -> Explanation {
        let (shared, id) = (&self.shared, member.id.object());
        let explanation = member.agent.explain(id, &shared.species, &shared.driving, self.clock());
        if member.level == Level::Cognitive { explanation } else { explanation.with_branch([]) }
    }
}
