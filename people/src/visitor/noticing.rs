//! From a visitor's percepts and memories to the data of its loop.

use ca2rve_decision::Situation;
use ca2rve_deliberation::Tag;
use ca2rve_deliberation::bdi::{Behaviour, Datum, Kind, Sound};
use ca2rve_perception::{Detail, Modality, ObjectId, Stimulus};
use rand::{Rng, RngExt};

use super::{Fair, Visitor};
use crate::{Cue, OnFoot, Point, Sort, Voice, fresh};

/// A silent person any farther away, in metres, is not what holds a visitor up.
const IN_THE_WAY: f64 = 1.5;

impl Visitor {
    /// The sensor system, the attention filter and the assessment of Algorithm 1.
    pub(super) fn take_in(&mut self, fair: &Fair, situation: &mut Situation<'_, Cue, OnFoot>, seconds: f64) {
        let (here, now, goal) = (situation.body().position(), situation.clock().now(), self.bdi.goal());
        let is_goal = |percept: &&Stimulus<Cue>| {
            percept.data().sort == Sort::Fixture && Some(percept.data().tag) == goal
        };
        // The goal comes last, or a short memory could lose it within the round.
        let percepts = fresh(situation).filter(|it| !is_goal(it)).chain(fresh(situation).filter(is_goal));
        for percept in percepts {
            let (cue, distance) = (percept.data(), (percept.position().xy() - here).norm());
            let is_bystander = cue.sort == Sort::Person && cue.voice.is_none() && distance > IN_THE_WAY;
            if is_bystander && distance > fair.emotion.reach() {
                continue;
            }
            let Some(datum) = self.datum(percept) else { continue };
            if let Some(shown) = cue.face.expression() {
                // The distance and the time are never negative, so this cannot fail.
                let _ = self.bdi.watch(&fair.emotion, datum, &shown, distance, seconds);
            }
            if cue.is_pushing && percept.modality() == Modality::Touch {
                self.bdi.jostle(&fair.emotion);
            }
            if !is_bystander && situation.rng().random::<f64>() < self.bdi.chance_to_notice(&datum) {
                let behaviour = self.bdi.notice(&fair.emotion, datum);
                self.converse(fair, (cue.voice, behaviour), (here, now), situation.rng());
            }
        }
        if let Some(goal) = goal.filter(|_| self.bdi.strategy().is_none())
            && let Some((id, point)) = self.recall(goal, (here, now), situation.rng())
        {
            self.think_of(fair, id, goal, point);
        }
    }

    fn datum(&self, percept: &Stimulus<Cue>) -> Option<Datum> {
        let cue = percept.data();
        let kind = match cue.sort {
            Sort::Person => Kind::Agent,
            _ if cue.voice.is_some() => Kind::Audio,
            Sort::Fixture => Kind::Booth,
            Sort::Information => Kind::Information,
            Sort::Condition | Sort::Exit | Sort::OpenDoor | Sort::ClosedDoor => return None,
        };
        let sound = cue.voice.map(|voice| match voice {
            Voice::Scream => Sound::Scream,
            Voice::Noise => Sound::Other,
            _ => Sound::Talking,
        });
        let datum = Datum::new(percept.object().0, kind, cue.tag, percept.position().xy().into()).ok()?;
        Some(
            datum
                .with_sound(sound)
                .with_familiar(kind == Kind::Booth && self.knowledge.knows(percept.object())),
        )
    }

    /// A talkative visitor answers what it can, and anyone takes in an answer about its goal.
    fn converse(
        &mut self,
        fair: &Fair,
        heard: (Option<Voice>, Behaviour),
        (here, now): (Point, f64),
        rng: &mut dyn Rng,
    ) {
        match heard {
            (Some(Voice::Question(tag)), Behaviour::Communicate) => {
                self.reply =
                    self.recall(tag, (here, now), rng).map(|(_, point)| Voice::Answer(tag, point.into()));
            }
            (Some(Voice::Answer(tag, point)), _) if self.bdi.goal() == Some(tag) => {
                let id = self.learn(tag, point.into(), now);
                self.think_of(fair, id, tag, point.into());
            }
            _ => {}
        }
    }

    /// The nearest fixture of `tag` that comes to mind.
    pub(super) fn recall(
        &self,
        tag: Tag,
        (here, now): (Point, f64),
        rng: &mut dyn Rng,
    ) -> Option<(ObjectId, Point)> {
        let placed =
            self.knowledge.recall(tag, now, rng).filter_map(|recollection| match recollection.detail {
                Detail::Exact(percept) => Some((percept.object(), percept.position().xy())),
                _ => None,
            });
        placed.min_by(|a, b| (a.1 - here).norm().total_cmp(&(b.1 - here).norm()))
    }

    pub(super) fn think_of(&mut self, fair: &Fair, id: ObjectId, tag: Tag, point: Point) {
        if let Ok(datum) = Datum::new(id.0, Kind::Booth, tag, point.into()) {
            self.bdi.notice(&fair.emotion, datum.with_familiar(true));
        }
    }
}
