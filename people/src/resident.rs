//! A mind with a daily life (Reynaud et al. 2012).

use ca2rve_decision::explain::{Explanation, Goal, Node};
use ca2rve_decision::{DecisionModule, Situation, within};
use ca2rve_deliberation::foresight::Phase;
use ca2rve_deliberation::life::{Journey, Life, Lifestyle, Moment};
use ca2rve_emotion::Incident;
use ca2rve_perception::Stimulus;
use smallvec::SmallVec;

use crate::{Conduct, Cue, Destination, Explain, OnFoot, PeopleError, Sort, fresh};

/// So near to a site's fixture, a resident is inside.
const THRESHOLD: f64 = 2.0;

/// Somebody who lives a [`Life`]. Fixtures are its sites, and it learns the address of any that it
/// sees. Their tags, and those of conditions, are what its drives and its mission perceive.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
pub struct Resident {
    life: Life,
    speed: f64,
}

impl Resident {
    /// Somebody who walks at `speed` m/s, which need not be what `life` reckons with.
    ///
    /// # Errors
    /// Outside 0.05 to 5.
    pub fn new(life: Life, speed: f64) -> Result<Self, PeopleError> {
        Ok(Self { life, speed: within("the walking speed", speed, 0.05..=5.0)? })
    }

    /// Its drives, plans and habits.
    pub fn life(&self) -> &Life {
        &self.life
    }

    /// The same, to give it a forecast or a mission, or to switch its cognitive module.
    pub fn life_mut(&mut self) -> &mut Life {
        &mut self.life
    }
}

impl DecisionModule<OnFoot> for Resident {
    type Percept = Cue;
    type Knowledge = Lifestyle;

    fn decide(
        &mut self,
        lifestyle: &Lifestyle,
        situation: &mut Situation<'_, Cue, OnFoot>,
        conduct: &mut Conduct,
    ) {
        let mut perceived: SmallVec<[_; 8]> = SmallVec::new();
        for percept in fresh(situation)
            .filter(|percept| percept.data().is_fixed() || percept.data().sort == Sort::Condition)
        {
            let Cue { sort, tag, .. } = *percept.data();
            perceived.push((tag, percept.clarity().value()));
            if sort == Sort::Fixture && !self.life.knows(tag) {
                // What is perceived has a finite position, so this cannot fail.
                let _ = self.life.learn_address(tag, percept.position().xy().into());
            }
        }
        let body = situation.body();
        if let (Journey::Barred, Ok(annoyance)) = (body.journey(), Incident::new(&[1.0, 0.0])) {
            situation.feel(&annoyance);
        }
        let moment = Moment::new(situation.clock().now(), body.position().into());
        let moment = moment.with_journey(body.journey()).perceiving(&perceived);
        let way = self.life.step(lifestyle, situation.character().dynamic_profile(), moment);
        conduct.destination = way.ok().flatten().map(|point| Destination::new(point, THRESHOLD));
        conduct.speed = self.speed;
    }

    fn wants(&self, stimulus: &Stimulus<Cue>) -> bool {
        stimulus.data().sort != Sort::Person
    }
}

impl Explain for Resident {
    fn explain(&self, lifestyle: &Lifestyle, explanation: Explanation) -> Explanation {
        let (life, name) = (&self.life, |behaviour| lifestyle.repertoire().name(behaviour));
        let felt = life.desires().iter().map(|&desire| (desire, ""));
        let foreseen = life.advice().iter().map(|advice| (advice.proposal, " (foreseen)"));
        let ordered = life.mission().into_iter().flat_map(|it| it.proposals()).map(|it| (it, " (mission)"));
        let wishes = felt.chain(foreseen).chain(ordered).filter(|(wish, _)| wish.priority() > 0.0);
        let goals = wishes
            .map(|(wish, why)| Goal::new(format!("{}{why}", name(wish.behaviour())), wish.priority(), false));
        let doing = life.action().into_iter().flat_map(|(action, phase)| {
            let step = if phase == Phase::Travel { "on the way" } else { "at it" };
            [Node::new(0, name(action).to_owned(), false), Node::new(1, step, true)]
        });
        let performed = life.action().filter(|(_, phase)| *phase == Phase::Perform);
        let standstill = performed.map(|(action, _)| format!("is here to {}", name(action)).into());
        explanation.with_standstill(standstill).with_goals(goals).with_branch(doing)
    }
}
