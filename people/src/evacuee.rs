//! A mind that leaves a building when the alarm sounds.

use std::collections::BTreeMap;

use ca2rve_crowd::{Manner, Walker};
use ca2rve_decision::explain::{Explanation, Goal, Node};
use ca2rve_decision::{DecisionModule, Situation, keyed_rng, within};
use ca2rve_deliberation::Tag;
use ca2rve_deliberation::life::Journey;
use ca2rve_emotion::occ::{Emotion, Expression};
use ca2rve_perception::{Faculties, Stimulus};
use ca2rve_personality::{Factor, Individuality};
use rand::RngExt;

use crate::storey::{Signs, reaches};
use crate::{
    Conduct, Cue, Destination, Doors, Explain, Face, OnFoot, PeopleError, Point, Sort, Storey, fresh,
};

/// The condition that holds while the alarm sounds.
pub const ALARM: Tag = Tag(31);

/// The people a second that one expects a metre of exit to pass: the design value of Nelson and Mowrer (2002).
const FLOW: f64 = 1.3;
/// Waits of over some seconds are told apart only by their ratio, after Weber and Fechner. People differ in those seconds, from
/// the first to the second, and so some hardly mind a queue.
const JUDGED: (f64, f64) = (0.1, 10.0);
/// Another exit has to promise this share of the time, less these seconds.
const WORTH_CHANGING: (f64, f64) = (0.75, 2.0);
/// The seconds between two looks at the other exits: at least, and at most.
const WEIGHING: (f64, f64) = (2.0, 6.0);
/// With no way left, somebody tries again the doors that they saw closed so many seconds ago.
const HOPE: f64 = 20.0;
/// How far before a door that is not yet in sight somebody makes for, and how far one leg of a search reaches.
const BEFORE_DOOR: f64 = 0.5;
const SEARCH: f64 = 25.0;

/// Where fear spreads: what somebody feels who flees, from what on it makes another flee, and from what on they run and push.
const UNEASY: f64 = 0.3;
const ALARMED: f64 = 0.15;
const PANIC: f64 = 0.5;
/// What somebody feels who flees and cannot get on.
const TRAPPED: f64 = 0.7;
/// The share of the difference that somebody of average neuroticism catches in a second, from a face this near.
const CONTAGION: (f64, f64) = (0.5, 4.0);

/// Somebody who stands until they hear the [`ALARM`], and after their response time leaves the [`Storey`].
///
/// They take the exit that promises to be quickest, of those that they know or see, by the way there and the queue that
/// they last saw. They learn of a closed door when they see it. With no way out that they know of, they search.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored))]
#[must_use]
pub struct Evacuee {
    speed: f64,
    response: f64,
    judged: f64,
    catches_fear: bool,
    assigned: Option<usize>,
    /// The exits that they know, each with its queue and when they saw that.
    known: BTreeMap<usize, (u16, f64)>,
    /// The doors that they have seen closed, and when.
    closed: BTreeMap<usize, f64>,
    leaves_at: Option<f64>,
    is_fleeing: bool,
    exit: Option<usize>,
    weighs_at: f64,
    thought_at: Option<f64>,
}

/// The way to an exit as somebody believes it to be.
struct Prospect {
    exit: usize,
    seconds: f64,
    corners: Vec<Point>,
}

impl Evacuee {
    /// Somebody who walks at `speed` m/s, knows these exits by their numbers, and responds at once.
    ///
    /// # Errors
    /// Outside 0.05 to 5.
    pub fn new(speed: f64, known: impl IntoIterator<Item = usize>) -> Result<Self, PeopleError> {
        Ok(Self {
            speed: within("the walking speed", speed, 0.05..=5.0)?,
            response: 0.0,
            judged: JUDGED.1,
            catches_fear: false,
            assigned: None,
            known: known.into_iter().map(|exit| (exit, (0, 0.0))).collect(),
            closed: BTreeMap::new(),
            leaves_at: None,
            is_fleeing: false,
            exit: None,
            weighs_at: 0.0,
            thought_at: None,
        })
    }

    /// Sets the seconds from the alarm to setting off.
    ///
    /// # Errors
    /// Outside 0 to 10⁶.
    pub fn with_response(self, seconds: f64) -> Result<Self, PeopleError> {
        Ok(Self { response: within("the response time", seconds, 0.0..=1e6)?, ..self })
    }

    /// Makes them take this exit whatever its queue, as long as they believe that a way leads there.
    pub fn assigned_to(mut self, exit: usize) -> Self {
        self.known.insert(exit, (0, 0.0));
        Self { assigned: Some(exit), ..self }
    }

    /// Sets whether fear spreads. If so they show theirs and catch that of others, it sets them off before their time, and
    /// when it is strong they run and push. It needs a species with emotion.
    pub fn with_contagion(self, catches_fear: bool) -> Self {
        Self { catches_fear, ..self }
    }

    /// Whether they have set off.
    pub fn is_fleeing(&self) -> bool {
        self.is_fleeing
    }

    /// The number of the exit that they make for. The host takes them away once they are [through](Storey::is_through) it.
    pub fn exit(&self) -> Option<usize> {
        self.exit
    }

    /// Takes in the alarm, exits and doors. Returns whether a door is not as they thought.
    fn take_in(&mut self, situation: &Situation<'_, Cue, OnFoot>) -> bool {
        let (now, mut is_news) = (situation.clock().now(), false);
        for percept in fresh(situation) {
            let (cue, number) = (percept.data(), Signs::number(percept.object()));
            match cue.sort {
                Sort::Condition if cue.tag == ALARM => {
                    self.leaves_at = self.leaves_at.or(Some(now + self.response));
                }
                Sort::Exit => is_news |= self.known.insert(number, (cue.queue().unwrap_or(0), now)).is_none(),
                Sort::ClosedDoor => is_news |= self.closed.insert(number, now).is_none(),
                Sort::OpenDoor => is_news |= self.closed.remove(&number).is_some(),
                _ => {}
            }
        }
        is_news
    }

    /// Nobody catches more than is shown, as in Eq. 7 of Sinclair et al. (2023). Returns their fear.
    fn catch_fear(&self, situation: &mut Situation<'_, Cue, OnFoot>, seconds: f64) -> f64 {
        let here = situation.body().position();
        let near = fresh(situation).filter(|it| (it.position().xy() - here).norm() < CONTAGION.1);
        let faces = near.filter_map(|it| {
            it.data().face.expression()?.shown().find(|(emotion, _)| *emotion == Emotion::Fear)
        });
        // Being held up on the way out frightens.
        let own =
            if self.is_fleeing { UNEASY + (TRAPPED - UNEASY) * (1.0 - situation.body().pace()) } else { 0.0 };
        let shown = faces.map(|(_, fear)| fear).fold(own, f64::max);
        let (felt, neuroticism) =
            (situation.intensity(Emotion::Fear), situation.character().profile().factor(Factor::Neuroticism));
        situation.arouse(
            Emotion::Fear,
            felt + (shown - felt) * (CONTAGION.0 * (1.0 + neuroticism) * seconds).min(1.0),
        );
        situation.intensity(Emotion::Fear)
    }

    fn prospect(&self, storey: &Storey, exit: usize, here: Point, now: f64) -> Option<Prospect> {
        let (way_out, &(queue, seen_at)) = (storey.exits.get(exit)?, self.known.get(&exit)?);
        let grounds = storey.grounds(&self.closed.keys().copied().collect::<Doors>()).ok()?;
        let corners = grounds.mesh().path(here, way_out.target_for(here), Walker::RADIUS).ok()?;
        let walking = corners.windows(2).map(|pair| (pair[1] - pair[0]).norm()).sum::<f64>() / self.speed;
        let waiting = f64::from(queue) / (FLOW * way_out.width) - (now - seen_at);
        Some(Prospect {
            exit,
            seconds: walking + self.judged * libm::log1p(waiting.max(0.0) / self.judged),
            corners,
        })
    }

    fn choose(&mut self, storey: &Storey, here: Point, now: f64) -> Option<Prospect> {
        let rated = |it: &Prospect| match Some(it.exit) {
            exit if exit == self.assigned => f64::MIN,
            exit if exit == self.exit => WORTH_CHANGING.0 * it.seconds - WORTH_CHANGING.1,
            _ => it.seconds,
        };
        let prospects = self.known.keys().filter_map(|&exit| self.prospect(storey, exit, here, now));
        let best = prospects.min_by(|a, b| rated(a).total_cmp(&rated(b)));
        if best.is_none() {
            self.closed.retain(|_, seen_at| now - *seen_at < HOPE);
        }
        best
    }
}

/// The exit, unless a door on the way has yet to be seen open.
fn next_stop(
    storey: &Storey,
    corners: &[Point],
    situation: &Situation<'_, Cue, OnFoot>,
) -> Option<Destination> {
    let is_seen_open = |number| {
        fresh(situation).any(|it| it.data().sort == Sort::OpenDoor && Signs::number(it.object()) == number)
    };
    let unseen = corners.windows(2).find_map(|leg| {
        let ahead = storey
            .doors
            .iter()
            .enumerate()
            .filter(|&(number, door)| reaches([leg[0], leg[1]], door.ends) && !is_seen_open(number));
        let stops = ahead.map(|(_, door)| door.before(leg[0], BEFORE_DOOR));
        stops.min_by(|a, b| (a - leg[0]).norm().total_cmp(&(b - leg[0]).norm()))
    });
    unseen.or(corners.last().copied()).map(|point| Destination::new(point, 0.05))
}

impl DecisionModule<OnFoot> for Evacuee {
    type Percept = Cue;
    type Knowledge = Storey;

    fn decide(&mut self, storey: &Storey, situation: &mut Situation<'_, Cue, OnFoot>, conduct: &mut Conduct) {
        let (now, here) = (situation.clock().now(), situation.body().position());
        let seconds = self.thought_at.replace(now).map_or(0.0, |then| now - then);
        let is_news = self.take_in(situation);
        let fear = if self.catches_fear { self.catch_fear(situation, seconds) } else { 0.0 };
        self.is_fleeing |= self.leaves_at.is_some_and(|time| now >= time) || fear >= ALARMED;
        if !self.is_fleeing {
            return;
        }
        let (had_exit, journey) = (self.exit.is_some(), situation.body().journey());
        let prospect = if is_news || now >= self.weighs_at {
            self.weighs_at = now + situation.rng().random_range(WEIGHING.0..WEIGHING.1);
            self.choose(storey, here, now)
        } else {
            self.exit.and_then(|exit| self.prospect(storey, exit, here, now))
        };
        self.exit = prospect.as_ref().map(|it| it.exit);
        let destination = match prospect {
            // Somebody who has long been stuck in a crush stands for one thought, which makes the body try again.
            Some(_) if journey == Journey::Barred && conduct.destination.is_some() => None,
            Some(prospect) => next_stop(storey, &prospect.corners, situation),
            None if had_exit || conduct.destination.is_none() || journey != Journey::Underway => storey
                .open_grounds()
                .draw(here, SEARCH, situation.rng())
                .map(|point| Destination::new(point, 1.0)),
            None => conduct.destination,
        };
        *conduct = Conduct {
            destination,
            speed: self.speed * (1.0 + 2.0 * (fear - PANIC).max(0.0)),
            manner: if fear > PANIC { Manner::Pushing } else { Manner::Polite },
            face: Expression::new([(Emotion::Fear, fear)]).map(|it| Face::new(&it)).unwrap_or_default(),
            ..Conduct::default()
        };
    }

    fn individuate(&mut self, individuality: Individuality) {
        let share: f64 = keyed_rng(individuality.seed(), 0, 4).random();
        self.judged = JUDGED.0 * libm::pow(JUDGED.1 / JUDGED.0, share);
    }

    fn wants(&self, stimulus: &Stimulus<Cue>) -> bool {
        stimulus.data().sort != Sort::Person || stimulus.data().face != Face::default()
    }

    /// It keeps what matters itself, so percepts last for one round.
    fn faculties(&self, usual: &Faculties) -> Faculties {
        usual.with_lifetimes(0.0, 0.0).unwrap_or(*usual).with_capacity(usize::MAX)
    }
}

impl Explain for Evacuee {
    fn explain(&self, storey: &Storey, explanation: Explanation) -> Explanation {
        let doing = match (self.is_fleeing, self.exit) {
            (true, Some(_)) => "leave",
            (true, None) => "search for a way out",
            _ if self.leaves_at.is_some() => "get ready to leave",
            _ => "stay",
        };
        let goals = self.known.iter().filter_map(|(&exit, &(queue, _))| {
            let name = format!("exit {}, with {queue} ahead", storey.exits.get(exit)?.name);
            Some(Goal::new(name, f64::from(u8::from(self.is_fleeing)), Some(exit) == self.exit))
        });
        let standstill = match self.leaves_at {
            Some(_) => "has heard the alarm, and gets ready to leave",
            None => "knows of no reason to leave",
        };
        explanation
            .with_standstill((!self.is_fleeing).then(|| standstill.into()))
            .with_goals(goals)
            .with_branch([Node::new(0, doing, true)])
    }
}
