//! A mind that finds its way round an expo (Sinclair et al. 2023).

mod acting;
mod noticing;

use std::collections::VecDeque;

use ca2rve_decision::explain::{Explanation, Goal, Node};
use ca2rve_decision::{DecisionModule, Situation, within};
use ca2rve_deliberation::Tag;
use ca2rve_deliberation::bdi::{Action, Bdi, Behaviour, Respondent, Strategy};
use ca2rve_emotion::occ::OccModel;
use ca2rve_perception::{ObjectId, Retention, Stimulus};
use ca2rve_personality::Profile;
use nalgebra::Point2;

use super::knowledge::KnowledgeBase;
use super::{Conduct, Cue, Explain, Face, Fixture, Grounds, OnFoot, PeopleError, Point, Sort, Voice};

/// A visitor gives a booth up after the time that it takes to walk so many metres.
const PERSISTENCE: f64 = 500.0;

/// What visitors share: the floor plan, their model of emotion, and what the maps say.
#[derive(Clone, Debug)]
pub struct Fair {
    grounds: Grounds,
    emotion: OccModel,
    exit: Tag,
    directory: Vec<Fixture>,
}

impl Fair {
    /// A fair whose exits are the fixtures of the tag `exit`.
    pub fn new(grounds: Grounds, emotion: OccModel, exit: Tag) -> Self {
        Self { grounds, emotion, exit, directory: Vec::new() }
    }

    /// Lists these on the maps. A visitor learns of one only by reading a map or asking at a desk.
    #[must_use]
    pub fn with_directory(self, listed: impl IntoIterator<Item = Fixture>) -> Self {
        Self { directory: listed.into_iter().collect(), ..self }
    }

    fn name(&self, tag: Tag) -> &str {
        self.directory.iter().find(|fixture| fixture.tag() == tag).map_or("a booth", Fixture::name)
    }
}

/// Somebody who looks round freely for a time, then finds some booths in turn, and leaves.
///
/// Its emotions are those of the OCC model, whatever the species has. It shows those past its threshold,
/// and catches those that it sees. In panic it drops its errands and runs for an exit at twice its speed.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
pub struct Visitor {
    bdi: Bdi,
    speed: f64,
    knowledge: KnowledgeBase,
    free_until: f64,
    errands: VecDeque<Tag>,
    failed: Vec<Tag>,
    /// When it gives up its present goal.
    deadline: f64,
    /// The strategy that the body is carrying out, and since when it has stood at its target.
    begun: Option<(Strategy, Option<f64>)>,
    refuge: Option<Point>,
    reply: Option<Voice>,
    left: bool,
    thought_at: Option<f64>,
}

impl Visitor {
    /// Somebody set from a questionnaire, who looks round until the time `free_until` and then finds
    /// `booths`. Give its agent the respondent's profile.
    ///
    /// # Errors
    /// If the time is not finite.
    pub fn new(
        respondent: &Respondent,
        free_until: f64,
        booths: impl IntoIterator<Item = Tag>,
    ) -> Result<Self, PeopleError> {
        // Section 3.7.3: held indefinitely, and recalled 60% of the time.
        let retention = Retention::default().with_stages(1e15, 1e15, 1e15)?;
        Ok(Self {
            bdi: Bdi::new(respondent),
            speed: respondent.speed(),
            knowledge: KnowledgeBase::new(retention),
            free_until: within("the end of the free time", free_until, -1e12..=1e12)?,
            errands: booths.into_iter().collect(),
            failed: Vec::new(),
            deadline: f64::MAX,
            begun: None,
            refuge: None,
            reply: None,
            left: false,
            thought_at: None,
        })
    }

    /// Makes it remember `fixture`, such as the door that it came in by.
    pub fn recollect(&mut self, id: ObjectId, fixture: &Fixture) {
        self.knowledge.plant(id, fixture.position(), Cue::new(Sort::Fixture, fixture.tag()), 0.0);
    }

    /// Its goal, strategy, memory, experience and emotions.
    pub fn bdi(&self) -> &Bdi {
        &self.bdi
    }

    /// Whether it is running away.
    pub fn is_panicking(&self) -> bool {
        self.bdi.strategy().is_some_and(|strategy| strategy.behaviour == Behaviour::Panic)
    }

    /// Whether it has reached an exit. It then stands until the host removes it.
    pub fn has_left(&self) -> bool {
        self.left
    }

    /// The booths that it has given up, because no way led there or it searched for 500 m in vain.
    pub fn failed(&self) -> &[Tag] {
        &self.failed
    }

    /// Drops its goal for the next. It never stops looking for a way out.
    fn give_up(&mut self, fair: &Fair) {
        if let Some(goal) = self.bdi.goal().filter(|&goal| goal != fair.exit) {
            self.failed.push(goal);
            self.bdi.set_goal(None);
        }
    }

    /// Stores where it has been told that a booth is, under an id that no fixture has.
    fn learn(&mut self, tag: Tag, point: Point2<f64>, now: f64) -> ObjectId {
        let id = ObjectId(u64::MAX - u64::from(tag.0));
        self.knowledge.plant(id, point, Cue::new(Sort::Fixture, tag), now);
        id
    }
}

impl DecisionModule<OnFoot> for Visitor {
    type Percept = Cue;
    type Knowledge = Fair;

    fn decide(&mut self, fair: &Fair, situation: &mut Situation<'_, Cue, OnFoot>, conduct: &mut Conduct) {
        let now = situation.clock().now();
        if self.left || self.bdi.begin(&fair.emotion, now, situation.body().pace()).is_err() {
            *conduct = Conduct::default();
            return;
        }
        if now >= self.deadline {
            self.give_up(fair);
        }
        if self.bdi.goal().is_none() && now >= self.free_until {
            self.deadline = now + PERSISTENCE / self.speed;
            self.bdi.set_goal(self.errands.pop_front().or(Some(fair.exit)));
        }
        let seconds = self.thought_at.replace(now).map_or(0.0, |then| now - then);
        self.take_in(fair, situation, seconds);
        let strategy = self.bdi.select(&fair.emotion, situation.rng());
        self.carry_out(fair, strategy, situation, conduct);
        conduct.voice = self.reply.take().or(conduct.voice);
        conduct.face = Face::new(&self.bdi.expression(&fair.emotion));
    }

    fn adopt(&mut self, _: &Fair, dynamic: &Profile) {
        self.bdi.set_profile(dynamic.clone());
    }

    /// The attention filter of the source takes the place of focal attention.
    fn wants(&self, _: &Stimulus<Cue>) -> bool {
        true
    }

    /// Its own priority memory keeps what matters, so percepts last for one round.
    fn faculties(&self, usual: &ca2rve_perception::Faculties) -> ca2rve_perception::Faculties {
        usual.with_lifetimes(0.0, 0.0).unwrap_or(*usual).with_capacity(usize::MAX)
    }
}

impl Explain for Visitor {
    fn explain(&self, fair: &Fair, explanation: Explanation) -> Explanation {
        let goal =
            self.bdi.goal().map_or("look round".to_owned(), |goal| format!("find {}", fair.name(goal)));
        let later =
            self.errands.iter().map(|&booth| Goal::new(format!("find {}", fair.name(booth)), 0.0, false));
        let doing = self.bdi.strategy().into_iter().flat_map(|strategy| {
            let action = match strategy.action {
                Action::Wander => "wander",
                Action::GoToTarget => "go to target",
                Action::SeekInformation => "seek information",
                Action::Wait => "wait",
                Action::PushThrough => "push through",
                _ => "run away",
            };
            [
                Node::new(0, format!("{:?}", strategy.behaviour).to_lowercase(), false),
                Node::new(1, action, true),
            ]
        });
        let has_arrived = self.begun.is_some_and(|begun| begun.1.is_some());
        let standstill = self.bdi.strategy().and_then(|strategy| match strategy.action {
            Action::Wait => Some("waits for the way to clear".into()),
            Action::SeekInformation if has_arrived => Some("asks the way, or reads a map".into()),
            _ => None,
        });
        let at_rest = Profile::new(&explanation.traits).unwrap_or_default();
        explanation
            .with_traits(&at_rest, self.bdi.dynamic_profile())
            .with_occ(self.bdi.emotions())
            .with_goals([Goal::new(goal, 1.0, true)].into_iter().chain(later))
            .with_standstill(standstill)
            .with_branch(doing)
    }
}
