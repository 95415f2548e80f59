//! Commands that wait for their moment.

use ca2rve::road_network::Point3;
use serde::{Deserialize, Serialize};

use super::{Command, Who};
use crate::{AgentId, Event, Simulation, SimulationError};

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
}

impl Condition {
    /// Makes [`Self::Area`].
    pub fn area(agent: impl Into<Who>, centre: [f64; 2], radius: f64) -> Self {
        Self::Area { agent: agent.into(), centre, radius }
    }

    /// Makes [`Self::Distance`].
    pub fn distance(agent: impl Into<Who>, other: impl Into<Who>, within: f64) -> Self {
        Self::Distance { agent: agent.into(), other: other.into(), within }
    }

    /// Makes [`Self::Event`].
    pub fn event(kind: Happening, agent: Option<Who>) -> Self {
        Self::Event { kind, agent }
    }
}

/// Commands, and the condition on which they are carried out, once and in order.
///
/// A spawn that finds no room holds up the rest until it does. Any other failure is reported as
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
pub(super) struct Armed {
    trigger: Trigger,
    added_at: f64,
    /// Once it has fired, how many of its commands are done.
    progress: Option<usize>,
    done_at: Option<f64>,
}

impl Simulation {
    /// Adds a trigger. Triggers are looked at after every step, in the order of adding.
    ///
    /// # Errors
    /// If its name is taken, it comes after an unknown trigger, a number is out of range, or a command
    /// names something that the map does not have.
    pub fn add_trigger(&mut self, trigger: Trigger) -> Result<(), SimulationError> {
        let fault = |cause: String| SimulationError::Command(format!("trigger {:?}: {cause}", trigger.name));
        if let Condition::Time(amount)
        | Condition::Area { radius: amount, .. }
        | Condition::Distance { within: amount, .. } = trigger.when
            && !(0.0..=1e9).contains(&amount)
        {
            return Err(fault("its time or distance must be from 0 to 1e9".into()));
        }
        if self.armed(&trigger.name).is_some() {
            return Err(fault("another has the same name".into()));
        } else if let Some(name) = trigger.after.as_ref().filter(|name| self.armed(name).is_none()) {
            return Err(fault(format!("no earlier trigger is called {name:?}")));
        }
        for (number, command) in (1..).zip(&trigger.commands) {
            command.check(self.map()).map_err(|error| fault(format!("command {number}: {error}")))?;
        }
        let added_at = self.clock().now();
        self.state.control.triggers.push(Armed { trigger, added_at, progress: None, done_at: None });
        Ok(())
    }

    fn armed(&self, name: &str) -> Option<&Armed> {
        self.state.control.triggers.iter().find(|armed| armed.trigger.name == name)
    }

    pub(super) fn pull_triggers(&mut self) {
        for index in 0..self.state.control.triggers.len() {
            let armed = &self.state.control.triggers[index];
            if armed.done_at.is_some() || armed.progress.is_none() && !self.is_due(armed) {
                continue;
            }
            let (Trigger { name, commands, .. }, progress) = (armed.trigger.clone(), armed.progress);
            self.events.extend(progress.is_none().then(|| Event::Triggered(name.clone())));
            let mut done = progress.unwrap_or(0);
            while let Some(command) = commands.get(done) {
                match self.command(command) {
                    Err(SimulationError::NoRoom { .. }) => break,
                    Err(error) => self
                        .events
                        .push(Event::CommandFailed { trigger: name.clone(), cause: error.to_string() }),
                    Ok(()) => {}
                }
                done += 1;
            }
            let (now, armed) = (self.clock().now(), &mut self.state.control.triggers[index]);
            (armed.progress, armed.done_at) = (Some(done), (done == commands.len()).then_some(now));
        }
    }

    fn is_due(&self, armed: &Armed) -> bool {
        let since =
            armed.trigger.after.as_ref().map_or(Some(armed.added_at), |name| self.armed(name)?.done_at);
        let Some(since) = since else { return false };
        match &armed.trigger.when {
            Condition::Time(seconds) => self.clock().now() + 1e-6 >= since + seconds,
            Condition::Area { agent, centre: [x, y], radius } => {
                self.centre_of(agent).is_some_and(|at| libm::hypot(at.x - x, at.y - y) <= *radius)
            }
            Condition::Distance { agent, other, within } => self
                .centre_of(agent)
                .zip(self.centre_of(other))
                .is_some_and(|(a, b)| (a - b).norm() <= *within),
            Condition::Event { kind, agent } => self.events.iter().any(|event| {
                let concerns = |id: AgentId| {
                    agent.as_ref().is_none_or(|who| {
                        self.find(who) == Some(id)
                            || self
                                .state
                                .control
                                .left
                                .iter()
                                .any(|(gone, name)| *gone == id && **name == who.0)
                    })
                };
                parties(event, *kind).iter().any(|&id| concerns(id))
            }),
        }
    }

    fn centre_of(&self, who: &Who) -> Option<Point3<f64>> {
        let id = self.find(who)?;
        let player = || self.players().find(|player| player.0 == id).map(|(.., body)| body.centre());
        self.member(id).map(|member| member.body().centre()).or_else(player)
    }
}

/// Those whom `event` is about, if it is of this kind.
fn parties(event: &Event, kind: Happening) -> &[AgentId] {
    match (kind, event) {
        (Happening::Departed, Event::Departed(agent))
        | (Happening::Arrived, Event::Arrived { agent, .. })
        | (Happening::Waived, Event::Waived { agent, .. })
        | (Happening::Violation, Event::Violation { agent, .. }) => std::slice::from_ref(agent),
        (Happening::NearMiss, Event::NearMiss { agents, .. })
        | (Happening::Collision, Event::Collision { agents, .. }) => agents,
        _ => &[],
    }
}
