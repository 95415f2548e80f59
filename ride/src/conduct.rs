//! The rules that a rider breaks: the simulation's, and those of a cycling test.

use std::f64::consts::FRAC_PI_2;

use ca2rve::driver::Rule;
use ca2rve::road::Player;
use ca2rve::road_network::{Network, Vector2};
use ca2rve_simulation::{AgentId, Event, Member, Simulation};

use crate::Controls;
use crate::course::Course;
use crate::ground::{Ground, lane_beneath};
use crate::record::{Fault, mention};

/// So many metres off the road are more than a wobble.
const STRAYING: f64 = 3.0;
/// The rider has left the route from this many metres beside it.
const OFF_ROUTE: f64 = 15.0;
/// A look or a halt counts for pulling out within so many seconds.
const RECENT: f64 = 6.0;
/// Somebody who would meet the rider within so many seconds leaves no gap.
const GAP: f64 = 4.0;
/// Somebody within so many metres behind calls for a look, even after a halt.
const BEHIND: f64 = 40.0;
/// In m/s.
const STANDING: f64 = 0.3;

pub(crate) struct Conduct {
    /// The metres since the road was left.
    strayed: f64,
    is_off_route: bool,
    /// Whether the rider was last on a lane that runs their way. Nothing in a junction and off the road.
    keeps_side: Option<bool>,
    looked_at: f64,
    stood_at: f64,
}

impl Default for Conduct {
    fn default() -> Self {
        Self { strayed: 0.0, is_off_route: false, keeps_side: None, looked_at: f64::MIN, stood_at: f64::MIN }
    }
}

fn breach(rule: Rule) -> (&'static str, &'static str, &'static str) {
    match rule {
        Rule::Lights => ("red light", "You ran a red light.", "Wait at the line until it is green."),
        Rule::StopSigns => {
            ("stop sign", "You did not halt at a stop sign.", "Put a foot down, and look both ways.")
        }
        Rule::RightOfWay => {
            ("right of way", "You did not give way.", "Wait for a gap in the traffic that has priority.")
        }
        Rule::SpeedLimit => ("speed", "You broke the speed limit.", "The limit holds for bicycles too."),
        _ => (
            "wrong way",
            "You rode against the traffic.",
            "Use the other side only to pass, and come back at once.",
        ),
    }
}

impl Conduct {
    /// The faults that began in the step in which the rider went from `before` to `body`.
    pub fn judge(
        &mut self,
        (simulation, rider, course): (&Simulation, AgentId, &Course),
        [before, body]: [&Player; 2],
        controls: Controls,
    ) -> Vec<Fault> {
        let (map, time, mut faults) = (simulation.map(), simulation.clock().now(), Vec::new());
        let mut note =
            |kind, text: &str, advice| faults.push(Fault { kind, time, text: text.into(), advice });
        for event in simulation.events() {
            if let Event::Violation { agent, rule, .. } = *event
                && agent == rider
            {
                let (kind, text, advice) = breach(rule);
                note(kind, text, advice);
            }
        }
        match self.strays_onto(map, [before, body]) {
            Some(Ground::Pavement) => {
                note("pavement", "You rode on the pavement.", "It is for people on foot. Stay on the road.");
            }
            Some(_) => note("off the road", "You left the road.", "Stay on the road, and follow the route."),
            None => {}
        }
        let was_off_route = self.is_off_route;
        self.is_off_route = course
            .nearest(body.centre())
            .is_some_and(|(_, metres)| metres > if was_off_route { OFF_ROUTE / 2.0 } else { OFF_ROUTE });
        if self.is_off_route && !was_off_route {
            note(
                "off the route",
                "You left the route.",
                "Follow the dotted line. A short cut does not count.",
            );
        }
        if -map.driving_side().sign() * controls.look >= FRAC_PI_2 {
            self.looked_at = time;
        }
        if body.speed() < STANDING && before.speed() < STANDING {
            self.stood_at = time;
        }
        if self.pulls_out(map, body) {
            let near = || simulation.members().iter().filter(|it| it.body().speed() > 1.0);
            let is_followed = near().any(|it| comes_from_behind(it, body));
            if time - self.looked_at > RECENT && (time - self.stood_at > RECENT || is_followed) {
                note(
                    "no look",
                    "You pulled out without looking over your shoulder.",
                    "Slow down, look behind you, and only then move out.",
                );
            }
            let meetings = near().filter_map(|it| Some((it.id(), seconds_to_meet(it, body)?)));
            if let Some((id, seconds)) = meetings.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|it| it.1 < GAP) {
                let other = mention(simulation, id);
                note(
                    "no gap",
                    &format!("You pulled out in front of {other}, which was {seconds:.1} s away."),
                    "Wait well back, where you can see past, until the other side is clear.",
                );
            }
        }
        faults
    }

    /// What the rider is on, as they have gone [`STRAYING`] metres off the road.
    fn strays_onto(&mut self, map: &Network, [before, body]: [&Player; 2]) -> Option<Ground> {
        let (ground, so_far) = (Ground::at(map, body.centre()), self.strayed);
        self.strayed =
            if ground == Ground::Road { 0.0 } else { so_far + (body.centre() - before.centre()).norm() };
        (so_far < STRAYING && self.strayed >= STRAYING).then_some(ground)
    }

    /// Whether the rider has just crossed the middle of the road, and is not turning round.
    fn pulls_out(&mut self, map: &Network, body: &Player) -> bool {
        let lane = lane_beneath(map, body.centre());
        let alignment = lane.map(|it| map[it.segment].line().at(it.s).1.dot(&body.axis()));
        let keeps_side = alignment.filter(|it| it.abs() > 0.5).map(|it| it > 0.0);
        std::mem::replace(&mut self.keeps_side, keeps_side) == Some(true) && keeps_side == Some(false)
    }
}

/// The metres by which the rider is in front of `driver`, if they are on the same road.
fn lead(driver: &Member, rider: &Player) -> Option<f64> {
    let (axis, offset): (_, Vector2<f64>) =
        (driver.body().axis(), (rider.centre() - driver.body().centre()).xy());
    (axis.perp(&offset).abs() < 5.0)
        .then(|| axis.dot(&offset) - driver.body().size().length() / 2.0)
        .filter(|&it| it > 0.0)
}

fn comes_from_behind(driver: &Member, rider: &Player) -> bool {
    driver.body().axis().dot(&rider.axis()) > 0.5 && lead(driver, rider).is_some_and(|it| it < BEHIND)
}

/// With a driver who comes the other way.
fn seconds_to_meet(driver: &Member, rider: &Player) -> Option<f64> {
    let metres = lead(driver, rider).filter(|_| driver.body().axis().dot(&rider.axis()) < -0.5)?;
    Some(metres / (driver.body().speed() + rider.speed()))
}
