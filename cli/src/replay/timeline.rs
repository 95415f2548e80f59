//! The events that a viewer can jump to, each in words.

use std::collections::BTreeMap;

use ca2rve::driver::Rule;
use ca2rve_simulation::host::Kind;
use ca2rve_simulation::{AgentId, Event, Simulation};
use serde::Serialize;

use super::cast::name;
use super::collision::{Collision, Impact, Paces};
use super::{key, near_misses};
use crate::run::label_of;

/// Of each kind, so that yields cannot crowd out a late collision.
const MOST_MOMENTS: u64 = 1000;
/// An evasion that has not ended in a collision after so many seconds was a near miss.
const AFTERMATH: f64 = 3.0;
/// The simulation reports a near miss this many seconds after it.
const REPORTED_AFTER: f64 = 1.0;

pub const COLLISION: &str = "collision";
pub const NEAR_MISS: &str = "near miss";
pub const VIOLATION: &str = "violation";
pub const TRIGGER: &str = "trigger";

#[derive(Clone, Serialize)]
pub struct Moment {
    pub kind: &'static str,
    pub time: f64,
    pub agents: Vec<i32>,
    pub text: String,
    /// Further sentences.
    pub details: Vec<String>,
}

impl Moment {
    fn new(simulation: &Simulation, kind: &'static str, agents: &[AgentId], text: String) -> Self {
        let agents = agents.iter().map(|agent| key(agent.object())).collect();
        Self { kind, time: simulation.clock().now(), agents, text, details: Vec::new() }
    }

    fn of(event: &Event, simulation: &Simulation, paces: &Paces) -> Option<Self> {
        let name = |id| name(simulation, id);
        let moment = |kind, agents: &[AgentId], text| Self::new(simulation, kind, agents, text);
        Some(match *event {
            Event::Waived { agent, to, .. } => moment(
                "yield",
                &[agent, to],
                format!("{} yields its right of way to {}", name(agent), name(to)),
            ),
            Event::Horn { agent, to, .. } => {
                moment("horn", &[agent, to], format!("{} sounds its horn at {}", name(agent), name(to)))
            }
            Event::Rerouted(agent) => {
                moment("reroute", &[agent], format!("{} gives up its route for another", name(agent)))
            }
            Event::Collision { agents, ref accounts, .. } => {
                let collision = Collision::new(simulation, agents, accounts, paces);
                Self {
                    details: collision.details(),
                    ..moment(COLLISION, &collision.agents(), collision.text())
                }
            }
            Event::NearMiss { agents: [a, b], time_to_collision, post_encroachment, .. } => {
                let margin = time_to_collision.map(|time| format!("{time:.2} s from colliding"));
                let margin = margin
                    .or(post_encroachment.map(|time| format!("{time:.2} s apart where their paths cross")))?;
                let text = format!("{} and {} nearly collide: {margin}", name(a), name(b));
                Self { time: simulation.clock().now() - REPORTED_AFTER, ..moment(NEAR_MISS, &[a, b], text) }
            }
            Event::Violation { agent, rule, .. } => {
                moment(VIOLATION, &[agent], format!("{} {}", name(agent), breach(rule)))
            }
            Event::Triggered(ref trigger) => moment(TRIGGER, &[], format!("Scenario: {trigger}")),
            Event::Stranded { agent, ref name, ref cause, .. } => moment(
                "stranding",
                &[agent],
                format!("{} is stranded: {cause}", label_of(agent, name.as_deref())),
            ),
            Event::SetOut { agent, by, is_late, .. } if simulation.followed().any(|it| it == agent) => {
                let how = if by == Kind::Pedestrian { "on foot".into() } else { format!("by {}", by.name()) };
                moment(
                    "trip",
                    &[agent],
                    format!("{} sets out {how}{}", name(agent), if is_late { ", and is late" } else { "" }),
                )
            }
            _ => return None,
        })
    }
}

fn breach(rule: Rule) -> &'static str {
    match rule {
        Rule::Lights => "runs a red light",
        Rule::StopSigns => "does not halt at a stop sign",
        Rule::RightOfWay => "fails to give way",
        Rule::SpeedLimit => "breaks the speed limit",
        Rule::Direction => "goes against the lane",
        _ => "breaks a rule",
    }
}

fn unordered([a, b]: [AgentId; 2]) -> [AgentId; 2] {
    [a.min(b), a.max(b)]
}

#[derive(Default, Serialize)]
pub struct Timeline {
    /// In the order in which they became known, which is not quite that of their times.
    pub moments: Vec<Moment>,
    /// How many of each kind there were, listed or not.
    totals: BTreeMap<&'static str, u64>,
    /// Of the collisions that are listed.
    impacts: Vec<Impact>,
    /// Evasions, with when each was last going on. One that an event has told of has no moment.
    #[serde(skip)]
    evasions: BTreeMap<[AgentId; 2], (f64, Option<Moment>)>,
    #[serde(skip)]
    is_alarmed: bool,
    #[serde(skip)]
    paces: Paces,
}

impl Timeline {
    pub fn add(&mut self, moment: Moment) {
        let total = self.totals.entry(moment.kind).or_default();
        *total += 1;
        self.moments.extend((*total <= MOST_MOMENTS).then_some(moment));
    }

    pub fn record(&mut self, simulation: &Simulation) {
        let now = simulation.clock().now();
        for ([a, b], margin) in near_misses::evasions(simulation) {
            let moment = || {
                let (own, other) = (name(simulation, a), name(simulation, b));
                let text = format!("{own} brakes hard, {margin:.2} s from hitting {other}");
                (now, Some(Moment::new(simulation, NEAR_MISS, &[a, b], text)))
            };
            self.evasions.entry(unordered([a, b])).or_insert_with(moment).0 = now;
        }
        for event in simulation.events() {
            if let Event::Collision { agents, .. } | Event::NearMiss { agents, .. } = *event {
                self.evasions.insert(unordered(agents), (now, None));
            }
            Moment::of(event, simulation, &self.paces).into_iter().for_each(|moment| self.add(moment));
            if let Event::Collision { agents, ref accounts, .. } = *event
                && self.totals.get(COLLISION).is_some_and(|&total| total <= MOST_MOMENTS)
            {
                self.impacts
                    .extend(Collision::new(simulation, agents, accounts, &self.paces).impacts(simulation));
            }
        }
        if !std::mem::replace(&mut self.is_alarmed, simulation.is_alarm_sounding()) && self.is_alarmed {
            self.add(Moment::new(simulation, "alarm", &[], "The alarm sounds".into()));
        }
        self.paces = Paces::of(simulation);
        self.settle(now - AFTERMATH);
    }

    /// Lists the evasions that were over before `time`.
    pub fn settle(&mut self, time: f64) {
        let (over, open): (BTreeMap<_, _>, _) =
            std::mem::take(&mut self.evasions).into_iter().partition(|(_, it)| it.0 < time);
        self.evasions = open;
        over.into_values().filter_map(|(_, moment)| moment).for_each(|moment| self.add(moment));
    }

    /// What was left out.
    pub fn note(&self) -> Option<String> {
        let is_cut = self.totals.values().any(|&total| total > MOST_MOMENTS);
        is_cut.then(|| format!("The timeline lists the first {MOST_MOMENTS} events of each kind."))
    }
}
