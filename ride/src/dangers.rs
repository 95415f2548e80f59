//! The rider's collisions and near misses, and the rider's part in each.

use std::collections::VecDeque;

use ca2rve::road::{Player, Prop};
use ca2rve_simulation::{AgentId, Event, Simulation};

use crate::Controls;
use crate::record::{COLLISION, Fault, Moment, NEAR_MISS, mention};
use crate::witness::{MOVING, Witness, outline};

/// In m/s². Drivers plan with up to 4.3, so anything harder has taken them by surprise.
const EVASIVE: f64 = 4.5;
/// The simulation reports a near miss this many seconds after it.
const REPORTED_AFTER: f64 = 1.0;
/// What happens between the same two within so many seconds is one danger.
const ONE_DANGER: f64 = 6.0;
/// The rider's part in a danger lies within so many seconds before it.
const LEAD_UP: f64 = 3.0;
/// With fewer seconds of warning, nobody could have braked in time.
const WARNING: f64 = 1.5;
/// A rider who is slower than this many m/s walks the bicycle, and endangers nobody.
const WALKING: f64 = 1.0;

#[derive(Clone, Copy)]
struct Past {
    time: f64,
    body: Player,
    brakes: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    /// The seconds by which the two missed each other.
    Margin(f64),
    /// The other's braking in m/s².
    Evasion(f64),
    Contact,
}

pub(crate) struct Danger {
    pub time: f64,
    /// Nobody for a wall.
    pub other: Option<AgentId>,
    name: String,
    sign: Sign,
    /// Whether the other was moving.
    pub was_moving: bool,
    /// The seconds for which it had been moving in front of the rider.
    warning: f64,
    /// The rider's, then.
    speed: f64,
    had_braked: bool,
}

#[derive(Default)]
pub(crate) struct Dangers {
    pub all: Vec<Danger>,
    past: VecDeque<Past>,
}

/// What else the rider touches. The simulation reports only vehicles.
fn touched(simulation: &Simulation, body: &Player) -> Option<(Option<AgentId>, String)> {
    let (own, map) = (outline(body), simulation.map());
    let walkers = simulation.walkers().map(|(id, it)| (id, Prop::flat(it.position(), it.axis(), [0.4; 2])));
    let obstacles = simulation
        .obstacles()
        .map(|(id, it)| (id, Prop::flat(it.centre(), it.axis(), [it.size().length(), it.size().width()])));
    let is_touched = |(_, it): &(AgentId, Prop)| {
        (it.centre().z - own.centre().z).abs() < 2.0 && it.separation(&own) <= 0.0
    };
    let person = || walkers.into_iter().find(is_touched).map(|(id, _)| (Some(id), mention(simulation, id)));
    let mut things = obstacles.chain(simulation.props().map(|(id, it)| (id, *it)));
    let front = body.centre() + body.axis().push(0.0) * body.size()[0] / 2.0;
    let wall = || {
        map.building_at(front).filter(|_| simulation.building_count() > 0).map(|_| (None, "a house".into()))
    };
    things.find(is_touched).map(|(id, _)| (Some(id), "an obstacle".into())).or_else(person).or_else(wall)
}

fn speed_of(simulation: &Simulation, id: AgentId) -> Option<f64> {
    let walker = || simulation.walkers().find(|it| it.0 == id).map(|it| it.1.velocity().norm());
    let player = || simulation.players().find(|it| it.0 == id).map(|it| it.2.speed().abs());
    simulation.member(id).map(|it| it.body().speed()).or_else(walker).or_else(player)
}

impl Dangers {
    pub fn has_collided(&self) -> bool {
        self.all.iter().any(Danger::is_collision)
    }

    /// Takes in the last step.
    pub fn observe(
        &mut self,
        simulation: &Simulation,
        (rider, body): (AgentId, &Player),
        controls: Controls,
        witness: &Witness,
    ) {
        let time = simulation.clock().now();
        self.past.retain(|it| time - it.time <= LEAD_UP + REPORTED_AFTER);
        self.past.push_back(Past { time, body: *body, brakes: controls.brake > 0.0 });
        let other_of =
            |agents: [AgentId; 2]| agents.contains(&rider).then(|| agents[usize::from(agents[0] == rider)]);
        let has_given_way = self.past.iter().any(|it| it.brakes && it.body.speed() < WALKING);
        let reported = simulation.events().iter().filter_map(|event| match *event {
            Event::Collision { agents, .. } => Some((other_of(agents)?, time, Sign::Contact)),
            // Whoever has let the other go first may follow close behind it.
            Event::NearMiss { time_to_collision: None, .. } if has_given_way => None,
            Event::NearMiss { agents, time_to_collision, post_encroachment, .. } => Some((
                other_of(agents)?,
                time - REPORTED_AFTER,
                Sign::Margin(time_to_collision.or(post_encroachment)?),
            )),
            _ => None,
        });
        let evasions =
            witness.braking.iter().filter(|it| it.1 > EVASIVE).map(|it| (it.0, time, Sign::Evasion(it.1)));
        for (other, time, sign) in reported.chain(evasions) {
            self.note((simulation, witness), (Some(other), mention(simulation, other)), time, sign);
        }
        if let Some(other) = touched(simulation, body).filter(|_| body.speed() > 0.0) {
            self.note((simulation, witness), other, time, Sign::Contact);
        }
    }

    fn note(
        &mut self,
        (simulation, witness): (&Simulation, &Witness),
        (other, name): (Option<AgentId>, String),
        time: f64,
        sign: Sign,
    ) {
        let Some(then) = self.past.iter().find(|it| it.time + 1e-6 >= time).map(|it| it.body) else { return };
        let driver = other.and_then(|id| witness.encounters.get(&id));
        let has_stood = other.and_then(|id| simulation.member(id)).is_none_or(|it| it.standstill() > LEAD_UP);
        let danger = Danger {
            was_moving: other.and_then(|id| speed_of(simulation, id)).is_some_and(|it| it > MOVING)
                || !has_stood,
            warning: driver.map_or(f64::INFINITY, |it| it.ahead_since.map_or(0.0, |since| time - since)),
            speed: then.speed(),
            had_braked: self.past.iter().any(|it| it.brakes && (time - LEAD_UP..=time).contains(&it.time)),
            time,
            other,
            name,
            sign,
        };
        match self.all.iter_mut().rfind(|it| it.other == other && time - it.time < ONE_DANGER) {
            None => self.all.push(danger),
            Some(known) => match (known.sign, sign) {
                (Sign::Contact, _) => {}
                (_, Sign::Contact) => *known = danger,
                (Sign::Evasion(before), Sign::Evasion(now)) => known.sign = Sign::Evasion(before.max(now)),
                _ => {}
            },
        }
    }
}

impl Danger {
    pub fn is_collision(&self) -> bool {
        self.sign == Sign::Contact
    }

    pub fn moment(&self, rider: AgentId) -> Moment {
        let name = &self.name;
        let (kind, text) = match self.sign {
            Sign::Contact if self.was_moving => (COLLISION, format!("You and {name} collide.")),
            Sign::Contact => (COLLISION, format!("You ride into {name}.")),
            Sign::Margin(seconds) => {
                (NEAR_MISS, format!("You and {name} miss each other by {seconds:.1} s."))
            }
            Sign::Evasion(braking) => {
                (NEAR_MISS, format!("Near miss: {name} has to brake for you at {braking:.1} m/s²."))
            }
        };
        Moment::new(kind, self.time, &Vec::from_iter([rider].into_iter().chain(self.other)), text)
    }

    /// What the rider could have done about it. One who is all but standing, or has had no warning, could do nothing.
    pub fn fault(&self) -> Option<Fault> {
        let (name, pace) = (&self.name, self.speed * 3.6);
        let (kind, text, advice) = if !self.was_moving {
            let nearly = if self.is_collision() { "" } else { "nearly " };
            (
                "rode into",
                format!("You {nearly}rode into {name}, which stood in plain view."),
                "Look well ahead, and slow down early.",
            )
        } else if self.speed < WALKING || self.warning < WARNING {
            return None;
        } else if self.had_braked {
            (
                "late braking",
                format!("You braked too late or too little for {name}."),
                "Keep your fingers on the brakes near a junction, and wait until the way is clear.",
            )
        } else {
            (
                "no braking",
                format!("You rode on at {pace:.0} km/h without braking as {name} came into your way."),
                "Brake as soon as a vehicle moves toward your path, even if you have priority.",
            )
        };
        Some(Fault { kind, time: self.time, text, advice })
    }
}
