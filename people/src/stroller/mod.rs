//! A mind that passes its time in a park (Luengo and Iglesias).

mod leads;
mod pursuit;

use ca2rve_decision::explain::{Explanation, Feeling, Goal, Node};
use ca2rve_decision::{DecisionModule, Situation, within};
use ca2rve_deliberation::Tag;
use ca2rve_deliberation::needs::{Activities, Needs, Occupation, Urge};
use ca2rve_emotion::Incident;
use ca2rve_perception::{ObjectId, Retention, Stimulus};
use ca2rve_personality::Profile;
use leads::Lead;

use super::knowledge::KnowledgeBase;
use super::{Conduct, Cue, Explain, Fixture, Grounds, OnFoot, PeopleError, Sort, check_point, fresh};

/// What strollers share: where one can walk, and what there is to do. Where to do it they must find out.
#[derive(Clone, Debug)]
pub struct Park {
    grounds: Grounds,
    activities: Activities,
}

impl Park {
    /// A park on these grounds.
    pub fn new(grounds: Grounds, activities: Activities) -> Self {
        Self { grounds, activities }
    }

    /// What there is to do.
    pub fn activities(&self) -> &Activities {
        &self.activities
    }
}

/// Somebody who does what their [`Needs`] call for, wherever they have seen that it can be done.
///
/// They walk straight to a fixture that they saw within a minute, and search for one that they saw
/// longer ago. Where the species has emotion, giving up is a negative incident and play a positive one.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
pub struct Stroller {
    needs: Needs,
    speed: f64,
    knowledge: KnowledgeBase,
    friends: Vec<ObjectId>,
    goal: Tag,
    lead: Lead,
    occupation: Occupation,
    urge: Option<Urge>,
    /// What turned it away, and until when it keeps off.
    shunned: Option<(ObjectId, f64)>,
    thought_at: Option<f64>,
    dynamic: Profile,
}

impl Stroller {
    /// A newcomer who walks at `speed` m/s.
    ///
    /// # Errors
    /// Outside 0.05 to 5.
    pub fn new(needs: Needs, speed: f64) -> Result<Self, PeopleError> {
        Ok(Self {
            needs,
            speed: within("the walking speed", speed, 0.05..=5.0)?,
            knowledge: KnowledgeBase::new(Retention::default().with_recall(1.0)?),
            friends: Vec::new(),
            goal: Activities::NOTHING,
            lead: Lead::Here,
            occupation: Occupation::Doing,
            urge: None,
            shunned: None,
            thought_at: None,
            dynamic: Profile::default(),
        })
    }

    /// Gives it an empty memory that fades in other stages.
    #[must_use]
    pub fn with_retention(self, retention: Retention) -> Self {
        Self { knowledge: KnowledgeBase::new(retention), ..self }
    }

    /// Makes it prefer this person's company.
    pub fn befriend(&mut self, friend: ObjectId) {
        self.friends.retain(|&other| other != friend);
        self.friends.push(friend);
    }

    /// Makes it remember having seen `fixture`, with all places free, at `time`.
    ///
    /// # Errors
    /// If the time or the fixture's position is not finite.
    pub fn recollect(&mut self, id: ObjectId, fixture: &Fixture, time: f64) -> Result<(), PeopleError> {
        check_point(fixture.position())?;
        let free = u8::try_from(fixture.places().len()).unwrap_or(u8::MAX);
        let cue = Cue::new(Sort::Fixture, fixture.tag()).offering(fixture.tag(), free, 0);
        self.knowledge.plant(
            id,
            fixture.position(),
            cue,
            within("the time of a memory", time, -1e12..=1e12)?,
        );
        Ok(())
    }

    /// Its tiredness, happiness, anxiety and sociability.
    pub fn needs(&self) -> &Needs {
        &self.needs
    }

    /// Its goal, and how it stands with it.
    pub fn goal(&self) -> (Tag, Occupation) {
        (self.goal, self.occupation)
    }

    /// Why it dropped its goal in its last thought, if its needs were the reason.
    pub fn urge(&self) -> Option<Urge> {
        self.urge
    }
}

impl DecisionModule<OnFoot> for Stroller {
    type Percept = Cue;
    type Knowledge = Park;

    fn decide(&mut self, park: &Park, situation: &mut Situation<'_, Cue, OnFoot>, conduct: &mut Conduct) {
        let now = situation.clock().now();
        let seconds = self.thought_at.replace(now).map_or(0.0, |then| now - then);
        let offers = fresh(situation).filter(|it| it.data().is_fixed() && it.data().offer.is_some());
        offers.for_each(|percept| self.knowledge.store(percept));
        self.urge = self
            .needs
            .live(&park.activities, &self.dynamic, (self.goal, self.occupation), seconds)
            .ok()
            .flatten();
        let stirred = match self.urge {
            Some(Urge::Anxious) => Incident::new(&[2.0, 0.0]).ok(),
            Some(Urge::Bored) => Incident::new(&[0.0, 1.0]).ok(),
            _ => None,
        };
        stirred.iter().for_each(|incident| situation.feel(incident));

        if self.urge.is_some() || self.is_open_to_change(situation) {
            self.choose(park, situation, conduct);
        }
        if !self.pursue(park, situation, conduct) {
            self.adopt_goal(Activities::NOTHING, Lead::Here, conduct);
        }
        conduct.speed = self.speed;
    }

    fn adopt(&mut self, _: &Park, dynamic: &Profile) {
        self.dynamic = dynamic.clone();
    }

    fn wants(&self, stimulus: &Stimulus<Cue>) -> bool {
        stimulus.data().offer.is_some()
    }
}

impl Explain for Stroller {
    fn explain(&self, park: &Park, explanation: Explanation) -> Explanation {
        let name = |goal| park.activities.get(goal).map_or("", |activity| activity.name()).to_owned();
        let goals = self.needs.goals(&park.activities, &self.dynamic);
        let goals =
            goals.iter().map(|(goal, priority)| Goal::new(name(goal), priority.min(1.0), goal == self.goal));
        let step = match self.occupation {
            Occupation::Approaching => "on the way",
            Occupation::Searching => "searching",
            Occupation::Waiting => "waiting for company",
            _ => "at it",
        };
        let standstill = match self.occupation {
            Occupation::Waiting => Some(format!("waits for company to {}", name(self.goal)).into()),
            Occupation::Doing => Some(format!("is here to {}", name(self.goal)).into()),
            _ => None,
        };
        let states = [
            ("happiness", self.needs.happiness(), true),
            ("tiredness", self.needs.tiredness(), false),
            ("anxiety", self.needs.anxiety(), false),
        ];
        explanation
            .with_goals(goals)
            .with_standstill(standstill)
            .with_branch([Node::new(0, name(self.goal), false), Node::new(1, step, true)])
            .with_emotions(
                states.map(|(name, level, is_positive)| Feeling::new(name, level / 100.0, is_positive)),
            )
    }
}
