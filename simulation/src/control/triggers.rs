//! Commands that wait for their moment.

use std::collections::HashMap;

use ca2rve::road_network::{Point3, Vector2};
use serde::{Deserialize, Serialize};

use super::{Command, Who};
use crate::measures::Mover;
use crate::world::World;
use crate::{AgentId, Event, SimulationError};

/// The kinds of event that a trigger can wait for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Happening {
    /// [`Event::Departed`].
    Departed,
    /// [`Event::Arrived`].
    Arrived,
    /// [`Event::Waived`].
    Waived,
    /// [`Event::NearMiss`].
    NearMiss,
    /// [`Event::Collision`].
    Collision,
    /// [`Event::Violation`].
    Violation,
    /// [`Event::Horn`].
    Horn,
    /// [`Event::SetOut`].
    SetOut,
    /// [`Event::Reached`].
    Reached,
    /// [`Event::Escaped`].
    Escaped,
    /// [`Event::Stranded`].
    Stranded,
}

/// What a trigger waits for. One that names somebody who is not there does not hold.
///
/// A variant with named fields may gain more, so it is made by the function of its name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Condition {
    /// This many seconds have passed since the trigger was added, or since the one that it comes after.
    Time(f64),
    /// Somebody's centre is in a circle.
    #[non_exhaustive]
    Area {
        /// Who.
        agent: Who,
        /// The circle's centre.
        centre: [f64; 2],
        /// Its radius.
        radius: f64,
    },
    /// The centres of two are near each other.
    #[non_exhaustive]
    Distance {
        /// One.
        agent: Who,
        /// The other.
        other: Who,
        /// The most metres between them.
        within: f64,
    },
    /// Something has happened in this step.
    #[non_exhaustive]
    Event {
        /// What.
        kind: Happening,
        /// To whom. Without it, to anybody.
        agent: Option<Who>,
    },
    /// Somebody will be at a point soon, at the speed at which they are nearing it. It times an actor to a player,
    /// however fast that goes. Whoever is slower than 1 m/s counts as that fast.
    #[non_exhaustive]
    Arrival {
        /// Who.
        agent: Who,
        /// The point `[x, y]`.
        at: [f64; 2],
        /// The most seconds until then.
        within: f64,
    },
}

/// In m/s. Without it, somebody who creeps up to a point would never be about to arrive.
const SLOWEST_ARRIVAL: f64 = 1.0;

impl Condition {
    /// Makes [`Self::Area`].
    pub fn area(agent: impl Into<Who>, centre: [f64; 2], radius: f64) -> Self {
        Self::Area { agent: agent.into(), centre, radius }
    }

    /// Makes [`Self::Distance`].
    pub fn distance(agent: impl Into<Who>, other: impl Into<Who>, within: f64) -> Self {
        Self::Distance { agent: agent.into(), other: other.into(), within }
    }

    /// Makes [`Self::Arrival`].
    pub fn arrival(agent: impl Into<Who>, at: [f64; 2], within: f64) -> Self {
        Self::Arrival { agent: agent.into(), at, within }
    }

    /// Makes [`Self::Event`].
    pub fn event(kind: Happening, agent: Option<Who>) -> Self {
        Self::Event { kind, agent }
    }
}

/// Commands, and the condition on which they are carried out, once and in order.
///
/// A spawn that finds no room holds up the rest until it does, as does an order to a queued driver until that has been
/// given a body. Any other failure is reported as
/// [`Event::CommandFailed`], and the rest go on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Trigger {
    name: String,
    after: Option<String>,
    when: Condition,
    #[serde(default)]
    pub(crate) commands: Vec<Command>,
}

impl Trigger {
    /// A trigger whose name appears in [`Event::Triggered`].
    pub fn new(name: &str, when: Condition, commands: Vec<Command>) -> Self {
        Self { name: name.into(), after: None, when, commands }
    }

    /// The same trigger, armed only once the earlier trigger of this name has done all its commands.
    pub fn after(self, name: &str) -> Self {
        Self { after: Some(name.into()), ..self }
    }
}

#[derive(Serialize, Deserialize)]
struct Armed {
    trigger: Trigger,
    added_at: f64,
    /// Once it has fired, how many of its commands are done.
    progress: Option<usize>,
    done_at: Option<f64>,
}

/// What triggers watch, and give their commands to.
pub(crate) trait CommandTarget {
    fn world(&self) -> &World;
    fn world_mut(&mut self) -> &mut World;
    fn find(&self, who: &Who) -> Option<AgentId>;
    fn centre_of(&self, id: AgentId) -> Option<Point3<f64>>;
    /// Sees to it that a queued driver gets the body that `command` needs. Returns false until it has.
    fn prepare(&mut self, command: &Command) -> bool;
    fn execute(&mut self, command: &Command) -> Result<(), SimulationError>;
}

/// In the order of adding. Their names differ, and each comes after an earlier one or none.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Triggers {
    armed: Vec<Armed>,
    /// Where each name is in `armed`.
    #[serde(skip)]
    index: HashMap<String, usize>,
}

impl Triggers {
    pub fn add(&mut self, trigger: Trigger, world: &World) -> Result<(), SimulationError> {
        let fault = |cause: String| SimulationError::Command(format!("trigger {:?}: {cause}", trigger.name));
        if let Condition::Time(amount)
        | Condition::Area { radius: amount, .. }
        | Condition::Arrival { within: amount, .. }
        | Condition::Distance { within: amount, .. } = trigger.when
            && !(0.0..=1e9).contains(&amount)
        {
            return Err(fault("its time or distance must be from 0 to 1e9".into()));
        }
        self.index_names();
        if self.named(&trigger.name).is_some() {
            return Err(fault("another has the same name".into()));
        } else if let Some(name) = trigger.after.as_ref().filter(|name| self.named(name).is_none()) {
            return Err(fault(format!("no earlier trigger is called {name:?}")));
        }
        for (number, command) in (1..).zip(&trigger.commands) {
            command.check(world).map_err(|error| fault(format!("command {number}: {error}")))?;
        }
        let added_at = world.now();
        self.armed.push(Armed { trigger, added_at, progress: None, done_at: None });
        Ok(())
    }

    fn named(&self, name: &str) -> Option<&Armed> {
        self.index.get(name).map(|&place| &self.armed[place])
    }

    fn index_names(&mut self) {
        let new = self.armed.iter().enumerate().skip(self.index.len());
        self.index.extend(new.map(|(place, armed)| (armed.trigger.name.clone(), place)));
    }

    /// Carries out the commands of those that are due.
    pub fn fire(&mut self, target: &mut impl CommandTarget) {
        self.index_names();
        for index in 0..self.armed.len() {
            let armed = &self.armed[index];
            if armed.done_at.is_some() || armed.progress.is_none() && !self.is_due(armed, target) {
                continue;
            }
            let Armed { trigger: Trigger { name, commands, .. }, progress, done_at, .. } =
                &mut self.armed[index];
            if progress.is_none() {
                target.world_mut().journal.record(Event::Triggered(name.clone()));
            }
            let done = progress.get_or_insert(0);
            while let Some(command) = commands.get(*done).filter(|it| target.prepare(it)) {
                match target.execute(command) {
                    Err(SimulationError::NoRoom { .. }) => break,
                    Err(error) => {
                        let failure =
                            Event::CommandFailed { trigger: name.clone(), cause: error.to_string() };
                        target.world_mut().journal.record(failure);
                    }
                    Ok(()) => {}
                }
                *done += 1;
            }
            *done_at = (*done == commands.len()).then_some(target.world().now());
        }
    }

    fn is_due(&self, armed: &Armed, target: &impl CommandTarget) -> bool {
        let world = target.world();
        let since =
            armed.trigger.after.as_ref().map_or(Some(armed.added_at), |name| self.named(name)?.done_at);
        let Some(since) = since else { return false };
        let centre_of = |who| target.centre_of(target.find(who)?);
        match &armed.trigger.when {
            Condition::Time(seconds) => world.now() + 1e-6 >= since + seconds,
            Condition::Area { agent, centre: [x, y], radius } => {
                centre_of(agent).is_some_and(|at| libm::hypot(at.x - x, at.y - y) <= *radius)
            }
            Condition::Distance { agent, other, within } => {
                centre_of(agent).zip(centre_of(other)).is_some_and(|(a, b)| (a - b).norm() <= *within)
            }
            Condition::Arrival { agent, at, within } => centre_of(agent).is_some_and(|centre| {
                let way = Vector2::from(*at) - centre.coords.xy();
                let mover = target.find(agent).and_then(|id| Mover::find(world, id));
                let nearing = mover.zip(way.try_normalize(1e-9)).map_or(0.0, |(it, to)| it.velocity.dot(&to));
                way.norm() <= within * nearing.max(SLOWEST_ARRIVAL)
            }),
            Condition::Event { kind, agent } => {
                let is_called =
                    |id, who: &Who| target.find(who) == Some(id) || world.journal.has_left_as(id, &who.0);
                let mut parties = world.journal.events().iter().flat_map(|event| parties(event, *kind));
                parties.any(|&id| agent.as_ref().is_none_or(|who| is_called(id, who)))
            }
        }
    }
}

/// Those whom `event` is about, if it is of this kind.
fn parties(event: &Event, kind: Happening) -> &[AgentId] {
    match (kind, event) {
        (Happening::Departed, Event::Departed(agent))
        | (Happening::Arrived, Event::Arrived { agent, .. })
        | (Happening::SetOut, Event::SetOut { agent, .. })
        | (Happening::Reached, Event::Reached { agent, .. })
        | (Happening::Escaped, Event::Escaped { agent, .. })
        | (Happening::Stranded, Event::Stranded { agent, .. })
        | (Happening::Horn, Event::Horn { agent, .. })
        | (Happening::Waived, Event::Waived { agent, .. })
        | (Happening::Violation, Event::Violation { agent, .. }) => std::slice::from_ref(agent),
        (Happening::NearMiss, Event::NearMiss { agents, .. })
        | (Happening::Collision, Event::Collision { agents, .. }) => agents,
        _ => &[],
    }
}
