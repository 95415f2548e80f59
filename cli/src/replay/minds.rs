//! What goes on inside the drivers: gaze, percepts, emotions and traits.

use ca2rve::emotion::{NEGATIVE, POSITIVE};
use ca2rve::perception::{Modality, Region};
use ca2rve_simulation::{Member, Simulation};

use super::drawing::Point;
use super::reel::Samples;
use super::table::{Table, whole};
use super::{NOBODY, key};

pub struct Minds {
    origin: Point,
    pub states: Table<12>,
    pub percepts: Table<6>,
    /// What the `role` of a percept indexes.
    pub roles: Vec<&'static str>,
}

impl Minds {
    pub fn new(origin: Point) -> Self {
        #[rustfmt::skip]
        let states = Table::new([
            "gaze", "sight", "mirror", "waitsFor", "negative", "positive", "politeness", "O", "C", "E", "A", "N",
        ]);
        let percepts = Table::new(["object", "role", "x", "y", "age", "speed"]);
        Self { origin, states, percepts, roles: Vec::new() }
    }

    fn take_percepts(&mut self, tick: i32, member: &Member, now: f64) {
        for percept in member.agent().perceiver().memory().percepts() {
            let (role, position) = (percept.data().role(), percept.position().coords.xy() - self.origin);
            let role = self.roles.iter().position(|&known| known == role).unwrap_or_else(|| {
                self.roles.push(role);
                self.roles.len() - 1
            });
            let values = [
                if percept.modality() == Modality::Semantic { NOBODY } else { key(percept.object()) },
                role as i32,
                whole(position.x, 0.1),
                whole(position.y, 0.1),
                whole(now - percept.time(), 0.01),
                percept.data().speed().map_or(-1, |speed| whole(speed, 0.25)),
            ];
            self.percepts.push(key(member.id().object()), tick, values);
        }
    }
}

fn state(member: &Member) -> [i32; 12] {
    let agent = member.agent();
    let (character, survey) = (agent.character(), agent.perceiver().memory().survey());
    let feeling = |dimension| whole(character.emotions().map_or(0.0, |felt| felt.intensity(dimension)), 0.01);
    let factor = |index| character.dynamic_profile().values().get(index).map_or(0, |&it| whole(it, 0.01));
    let regions = [Region::Ahead, Region::Left, Region::Right];
    let last_look = regions.map(|region| survey.looked_at(region)).into_iter().fold(f64::MIN, f64::max);
    let in_view = |region| i32::from(survey.looked_at(region) == last_look);
    [
        whole(agent.perceiver().gaze().yaw(), 0.02),
        whole(regions.map(|region| survey.reach(region)).into_iter().fold(0.0, f64::max), 1.0),
        in_view(Region::Left) - in_view(Region::Right),
        agent.intent().waits_for().map_or(NOBODY, key),
        feeling(NEGATIVE),
        feeling(POSITIVE),
        whole(agent.mind().style().politeness(), 0.01),
        factor(0),
        factor(1),
        factor(2),
        factor(3),
        factor(4),
    ]
}

impl Samples for Minds {
    fn take(&mut self, tick: i32, simulation: &Simulation) {
        for member in simulation.members() {
            self.states.push(key(member.id().object()), tick, state(member));
            self.take_percepts(tick, member, simulation.clock().now());
        }
    }

    fn size(&self) -> usize {
        self.states.size() + self.percepts.size()
    }

    fn thin(&mut self) {
        self.states.thin();
        self.percepts.thin();
    }
}
