//! Collisions: what each party knew, what becomes of the wrecks, and towing them away.

use std::fmt;

use ca2rve::road_network::{Point3, Vector2};

use crate::{AgentId, Event, Member, Simulation};

/// A gaze within this angle of the vehicle's axis is straight ahead, in radians.
const AHEAD: f64 = 0.15;
/// A lapse longer ago than this has no bearing on a collision, in seconds.
const JUST_BEFORE: f64 = 4.0;

/// A driver's last percept of somebody.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Sighting {
    /// The seconds since.
    pub age: f64,
    /// What the other was to the driver, in a word or two.
    pub role: &'static str,
    /// Where the other was.
    pub position: Point3<f64>,
    /// How fast the other was, where the driver took that in.
    pub speed: Option<f64>,
}

/// One driver's side of a collision. It prints as the rest of a sentence about the driver.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Account {
    /// The driver.
    pub agent: AgentId,
    /// Its speed at the impact.
    pub speed: f64,
    /// Where it was looking, in radians to the left of ahead. Nothing if its eyes were off the road.
    pub gaze: Option<f64>,
    /// The seconds since its eyes were last off the road, if that was just before.
    pub looked_up: Option<f64>,
    /// What it knew of the other party. Nothing if they were not in its short-term memory.
    pub sighting: Option<Sighting>,
    /// Whether it was a wreck already.
    pub was_wrecked: bool,
}

impl Account {
    fn of(member: &Member, other: AgentId, now: f64) -> Self {
        let (agent, perceiver) = (member.agent(), member.agent().perceiver());
        let percepts =
            perceiver.memory().percepts().iter().filter(|percept| percept.object() == other.object());
        let sighting = percepts.max_by(|a, b| a.time().total_cmp(&b.time())).map(|percept| Sighting {
            age: now - percept.time(),
            role: percept.data().role(),
            position: percept.position(),
            speed: percept.data().speed(),
        });
        let looked_up =
            agent.mind().last_distracted().map(|time| now - time).filter(|&age| age < JUST_BEFORE);
        let gaze = (!agent.is_looking_away()).then(|| perceiver.gaze().yaw());
        Self {
            agent: member.id,
            speed: member.body().speed(),
            gaze,
            looked_up,
            sighting,
            was_wrecked: agent.mind().has_crashed(),
        }
    }
}

impl fmt::Display for Account {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.was_wrecked {
            return write!(out, "had crashed already");
        }
        write!(out, "was doing {:.0} km/h, ", self.speed * 3.6)?;
        match self.gaze {
            None => write!(out, "with eyes off the road")?,
            Some(yaw) if yaw.abs() < AHEAD => write!(out, "looking ahead")?,
            Some(yaw) => write!(
                out,
                "looking {:.0}° to the {}",
                yaw.abs().to_degrees(),
                if yaw > 0.0 { "left" } else { "right" }
            )?,
        }
        if let Some(age) = self.gaze.and(self.looked_up) {
            write!(out, " since eyes returned to the road {age:.1} s before")?;
        }
        let Some(Sighting { age, role, speed, .. }) = self.sighting else {
            return write!(out, ", and was not aware of the other");
        };
        write!(out, ", and had last seen the other {age:.1} s before ({role}")?;
        speed.map_or(Ok(()), |speed| write!(out, ", {:.0} km/h", speed * 3.6))?;
        write!(out, ")")
    }
}

impl Simulation {
    pub(crate) fn collide(&mut self, agents: [AgentId; 2]) {
        let (now, [a, b]) = (self.clock().now(), agents);
        let account = |own, other| self.member(own).map(|member| Account::of(member, other, now));
        let accounts = [account(a, b), account(b, a)].into_iter().flatten().collect();
        // Two vehicles share their momentum, a walker takes none, and an obstacle takes all.
        let velocity = |id| self.member(id).map(|member| member.body().axis() * member.body().speed());
        let on_foot = self.walkers().any(|(id, _)| agents.contains(&id));
        let shared = match (velocity(a), velocity(b)) {
            (Some(a), Some(b)) => (a + b) / 2.0,
            (Some(own), None) | (None, Some(own)) if on_foot => own,
            _ => Vector2::zeros(),
        };
        let towed_at = now + self.shared.settings.towing;
        for id in agents {
            if let Some(&index) = self.index.get(&id) {
                let agent = &mut self.state.members[index].agent;
                agent.crash(shared.dot(&agent.body().axis()));
            } else if let Some(walking) = self.state.walks.iter_mut().find(|walking| walking.id == id) {
                walking.fall();
            } else if let Some(index) = self.state.pedestrian(id) {
                self.state.pedestrians[index].agent.mind_mut().fall();
            } else {
                continue;
            }
            if self.state.wrecks.iter().all(|&(_, wreck)| wreck != id) {
                self.state.wrecks.push_back((towed_at, id));
            }
        }
        self.state.statistics.collisions += 1;
        self.events.push(Event::Collision { agents, accounts });
    }

    pub(crate) fn tow_wrecks(&mut self) {
        while let Some(&(_, id)) = self.state.wrecks.front().filter(|(time, _)| *time <= self.clock().now()) {
            self.state.wrecks.pop_front();
            if self.member(id).is_some() || self.walkers().any(|(walker, _)| walker == id) {
                self.state.walks.retain(|walking| walking.id != id);
                self.replace_pedestrian(id);
                self.retire(id);
                self.state.statistics.towed += 1;
                self.events.push(Event::Towed(id));
            }
        }
    }
}
