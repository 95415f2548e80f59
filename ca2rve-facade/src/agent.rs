//! One agent, and what agents of a kind share.

mod detail;

use std::fmt;

use rand_pcg::Pcg32;

use crate::decision::Look;
use crate::emotion::{EmotionModel, Incident};
use crate::perception::{Faculties, Interests, Perceiver, Salience};
use crate::personality::Profile;
use crate::{AttentionPolicy, Body, Character, Clock, DecisionModule, Sensor, Situation, random};

/// The senses, attention and emotion model that any number of agents share.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct Species<S, A = Salience> {
    sensor: S,
    attention: A,
    interests: Interests,
    faculties: Faculties,
    emotion: Option<EmotionModel>,
}

impl<S> Species<S> {
    /// Agents with this sensor, default attention and faculties, and no emotions.
    pub fn new(sensor: S) -> Self {
        let (interests, faculties) = (Interests::new(), Faculties::default());
        Self { sensor, attention: Salience::default(), interests, faculties, emotion: None }
    }
}

impl<S, A> Species<S, A> {
    /// Replaces the sensor.
    pub fn with_sensor<T>(self, sensor: T) -> Species<T, A> {
        let Self { attention, interests, faculties, emotion, .. } = self;
        Species { sensor, attention, interests, faculties, emotion }
    }

    /// Replaces the attention policy.
    pub fn with_attention<P>(self, attention: P) -> Species<S, P> {
        let Self { sensor, interests, faculties, emotion, .. } = self;
        Species { sensor, attention, interests, faculties, emotion }
    }

    /// Sets what attention is biased toward.
    pub fn with_interests(self, interests: Interests) -> Self {
        Self { interests, ..self }
    }

    /// Sets the times and capacities of perception.
    pub fn with_faculties(self, faculties: Faculties) -> Self {
        Self { faculties, ..self }
    }

    /// Sets the emotion model, or switches emotion off.
    pub fn with_emotion(self, emotion: Option<EmotionModel>) -> Self {
        Self { emotion, ..self }
    }

    /// The sensor.
    pub fn sensor(&self) -> &S {
        &self.sensor
    }
}

/// A character with senses, a mind `D` and a body `B`.
///
/// With the feature `serde` it can be saved. Save the [`Clock`] too, in an encoding that keeps every
/// bit of a float: `serde_json` needs its feature `float_roundtrip`.
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(
    feature = "serde",
    serde(bound(
        serialize = "D: serde::Serialize, B: serde::Serialize, D::Percept: serde::Serialize, B::Intent: serde::Serialize",
        deserialize = "D: serde::Deserialize<'de>, B: serde::Deserialize<'de>, D::Percept: serde::Deserialize<'de>, B::Intent: serde::Deserialize<'de>"
    ))
)]
pub struct Agent<D: DecisionModule<B>, B: Body> {
    #[cfg(feature = "serde")]
    version: crate::version::Version<1>,
    character: Character,
    perceiver: Perceiver<D::Percept>,
    mind: D,
    body: B,
    intent: B::Intent,
    faculties: Faculties,
    look: Look,
    attention_rng: Pcg32,
    decision_rng: Pcg32,
}

impl<D: DecisionModule<B, Percept: Clone>, B: Body> Agent<D, B> {
    /// A calm agent that has perceived nothing yet. Give each agent its own `seed`.
    pub fn new(profile: Profile, mind: D, body: B, seed: u64) -> Self
    where
        B::Intent: Default,
    {
        Self {
            #[cfg(feature = "serde")]
            version: crate::version::Version,
            character: Character::new(profile),
            perceiver: Perceiver::new(),
            mind,
            body,
            intent: B::Intent::default(),
            faculties: Faculties::default(),
            look: Look::Freely,
            attention_rng: random::stream(seed, 0, 0),
            decision_rng: random::stream(seed, 0, 1),
        }
    }

    /// The first half of a step: attend, sense, remember, feel and decide. It reads `world` through
    /// the sensor alone and writes only this agent, so all agents can think at once.
    #[inline]
    pub fn think<W: ?Sized, S, A>(
        &mut self,
        species: &Species<S, A>,
        knowledge: &D::Knowledge,
        world: &W,
        clock: Clock,
    ) where
        S: Sensor<W, Data = D::Percept>,
        A: AttentionPolicy<D::Percept>,
    {
        self.perceive(species, knowledge, world, clock);
        self.decide(species, knowledge, clock);
    }

    /// The part of [`think`](Self::think) that reads the world. A host with many agents gains speed by
    /// letting a few dozen perceive, then [`decide`](Self::decide), and then act.
    #[inline]
    pub fn perceive<W: ?Sized, S, A>(
        &mut self,
        species: &Species<S, A>,
        knowledge: &D::Knowledge,
        world: &W,
        clock: Clock,
    ) where
        S: Sensor<W, Data = D::Percept>,
        A: AttentionPolicy<D::Percept>,
    {
        let (now, pose) = (clock.now(), self.body.viewpoint());
        let (perceiver, mind) = (&mut self.perceiver, &mut self.mind);
        if let Some(model) = &species.emotion {
            self.character.fade(model, now);
        }
        if self.character.take_change() {
            mind.adopt(knowledge, self.character.dynamic_profile());
            self.faculties = mind.faculties(&species.faculties);
        }
        let (faculties, rng) = (&self.faculties, &mut self.attention_rng);
        match self.look {
            Look::Freely => {
                perceiver.attend(&species.attention, &species.interests, &pose, faculties, now, rng)
            }
            Look::Toward(yaw) => perceiver.look(yaw, faculties, now),
            Look::Away => perceiver.look(0.0, faculties, now),
        }
        if self.look != Look::Away && perceiver.sense(&species.sensor, world, &pose, faculties, now) {
            perceiver.request(faculties, |stimulus| stimulus.time() == now && mind.wants(stimulus));
        }
        let survey = *perceiver.memory().survey();
        perceiver.memory_mut().retain(|percept| mind.keeps(percept, &survey));
    }

    /// The rest of [`think`](Self::think), after [`perceive`](Self::perceive).
    #[inline]
    pub fn decide<S, A>(&mut self, species: &Species<S, A>, knowledge: &D::Knowledge, clock: Clock) {
        let mut situation = Situation {
            memory: self.perceiver.memory(),
            body: &self.body,
            character: &mut self.character,
            emotion: species.emotion.as_ref(),
            clock,
            rng: &mut self.decision_rng,
            look: Look::Freely,
        };
        self.mind.decide(knowledge, &mut situation, &mut self.intent);
        self.look = situation.look;
    }

    /// The second half of a step: the body carries out the intent.
    #[inline]
    pub fn act(&mut self, ground: &B::Ground, clock: Clock) {
        self.body.act(&self.intent, ground, clock);
    }

    /// Lets the agent experience `incident`. It does nothing where emotion is switched off.
    pub fn feel<S, A>(&mut self, species: &Species<S, A>, incident: &Incident, clock: Clock) {
        if let Some(model) = &species.emotion {
            self.character.feel(model, incident, clock.now());
        }
    }

    /// Gives the agent another personality. Its emotions stay.
    pub fn set_profile(&mut self, profile: Profile) {
        self.character.set_profile(profile);
    }

    /// Puts the agent into another body, with a fresh intent, and returns the old body.
    pub fn replace_body(&mut self, body: B) -> B
    where
        B::Intent: Default,
    {
        self.intent = B::Intent::default();
        std::mem::replace(&mut self.body, body)
    }

    /// The personality and emotions.
    pub fn character(&self) -> &Character {
        &self.character
    }

    /// The gaze, sensory store and short-term memory.
    pub fn perceiver(&self) -> &Perceiver<D::Percept> {
        &self.perceiver
    }

    /// The times and capacities of its perception, as its mind has tuned them.
    pub fn faculties(&self) -> &Faculties {
        &self.faculties
    }

    /// Whether its eyes are off the world.
    pub fn is_looking_away(&self) -> bool {
        self.look == Look::Away
    }

    /// The mind.
    #[inline]
    pub fn mind(&self) -> &D {
        &self.mind
    }

    /// The mind, to give it orders.
    #[inline]
    pub fn mind_mut(&mut self) -> &mut D {
        &mut self.mind
    }

    /// The body.
    #[inline]
    pub fn body(&self) -> &B {
        &self.body
    }

    /// The body, for a host whose own physics moves it.
    pub fn body_mut(&mut self) -> &mut B {
        &mut self.body
    }

    /// What the mind last asked of the body.
    #[inline]
    pub fn intent(&self) -> &B::Intent {
        &self.intent
    }
}

impl<D, B> fmt::Debug for Agent<D, B>
where
    D: DecisionModule<B, Percept: Clone + fmt::Debug> + fmt::Debug,
    B: Body<Intent: fmt::Debug> + fmt::Debug,
{
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { character, perceiver, mind, body, intent, .. } = self;
        let mut agent = formatter.debug_struct("Agent");
        agent.field("body", body).field("intent", intent).field("mind", mind);
        agent.field("character", character).field("memory", perceiver.memory()).finish_non_exhaustive()
    }
}
