//! Explanations, as rows of whole numbers.

use ca2rve::explain::{Explanation, Node};
use ca2rve_drawing::Point;

use super::glossary::Glossary;
use super::reel::Samples;
use super::table::{Table, whole};
use super::{NOBODY, key};

const ANGLE: f64 = 0.02;

pub struct Minds {
    origin: Point,
    pub states: Table<12>,
    /// Each at rest, and then with emotion.
    pub traits: Table<10>,
    pub percepts: Table<6>,
    pub emotions: Table<3>,
    pub causes: Table<4>,
    pub goals: Table<3>,
    pub words: Glossary<String>,
    pub branches: Glossary<Vec<Node>>,
}

/// The strongest negative emotion, and the strongest positive one.
pub fn mood(mind: &Explanation) -> [f64; 2] {
    [false, true].map(|is_positive| {
        let felt = mind.emotions.iter().filter(|it| it.is_positive == is_positive);
        felt.map(|it| it.intensity).fold(0.0, f64::max)
    })
}

impl Minds {
    #[rustfmt::skip]
    pub fn new(origin: Point) -> Self {
        Self {
            origin,
            states: Table::new([
                "yaw", "right", "left", "range", "averted", "waitsFor", "why", "negative", "positive",
                "politeness", "branch", "standstill",
            ]),
            traits: Table::new(["O", "C", "E", "A", "N", "o", "c", "e", "a", "n"]),
            percepts: Table::new(["object", "role", "x", "y", "age", "speed"]),
            emotions: Table::new(["name", "intensity", "positive"]),
            causes: Table::new(["feeling", "what", "by", "age"]),
            goals: Table::new(["name", "urgency", "pursued"]),
            words: Glossary::default(),
            branches: Glossary::default(),
        }
    }

    pub fn take(&mut self, tick: i32, mind: &Explanation) {
        let (agent, state) = (key(mind.agent), self.state(mind));
        self.states.push(agent, tick, state);
        if !mind.traits.is_empty() {
            let factor = |index: usize| [&mind.traits, &mind.dynamic_traits][index / 5].get(index % 5);
            self.traits.push(
                agent,
                tick,
                std::array::from_fn(|it| factor(it).map_or(0, |&it| whole(it, 0.01))),
            );
        }
        for percept in &mind.percepts {
            let [x, y, _] = percept.position;
            let values = [
                percept.object.map_or(NOBODY, key),
                self.words.number(&*percept.role),
                whole(x - self.origin.x, 0.1),
                whole(y - self.origin.y, 0.1),
                whole(percept.age, 0.01),
                percept.speed.map_or(-1, |speed| whole(speed, 0.25)),
            ];
            self.percepts.push(agent, tick, values);
        }
        for it in mind.emotions.iter().filter(|it| whole(it.intensity, 0.01) > 0) {
            let values = [self.words.number(&*it.name), whole(it.intensity, 0.01), it.is_positive.into()];
            self.emotions.push(agent, tick, values);
        }
        for it in mind.causes() {
            let words = [&it.feeling, &it.what].map(|word| self.words.number(&**word));
            self.causes.push(
                agent,
                tick,
                [words[0], words[1], it.by.map_or(NOBODY, key), whole(it.age, 1.0)],
            );
        }
        for it in &mind.goals {
            let values = [self.words.number(&*it.name), whole(it.urgency, 0.01), it.is_pursued.into()];
            self.goals.push(agent, tick, values);
        }
    }

    fn state(&mut self, mind: &Explanation) -> [i32; 12] {
        let angles = mind.gaze.map_or([0.0; 3], |it| [it.yaw, it.field[0] - it.yaw, it.field[1] - it.yaw]);
        let ([yaw, right, left], [negative, positive]) = (angles.map(|it| whole(it, ANGLE)), mood(mind));
        [
            yaw,
            right,
            left,
            mind.gaze.map_or(-1, |gaze| whole(gaze.range, 0.5)),
            mind.gaze.is_some_and(|gaze| gaze.is_averted).into(),
            mind.waits_for.as_ref().map_or(NOBODY, |it| key(it.whom)),
            mind.waits_for.as_ref().map_or(NOBODY, |it| self.words.number(&*it.why)),
            whole(negative, 0.01),
            whole(positive, 0.01),
            mind.politeness.map_or(-1, |it| whole(it, 0.01)),
            self.branches.number(&mind.branch[..]),
            mind.standstill().map_or(NOBODY, |it| self.words.number(it)),
        ]
    }
}

impl Samples for Minds {
    fn size(&self) -> usize {
        self.states.size()
            + self.traits.size()
            + self.percepts.size()
            + self.emotions.size()
            + self.causes.size()
            + self.goals.size()
    }

    fn thin(&mut self) {
        self.states.thin();
        self.traits.thin();
        self.percepts.thin();
        self.emotions.thin();
        self.causes.thin();
        self.goals.thin();
    }
}
