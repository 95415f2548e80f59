//! One agent.

mod detail;

use std::fmt;

use crate::emotion::Incident;
use crate::emotion::occ::Emotion;
use crate::perception::{Faculties, Perceiver};
use crate::personality::{Individuality, Profile};
use crate::{
    AttentionPolicy, Body, Character, Clock, DecisionModule, Error, KeyedRng, Look, Sensor, Species,
};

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
    version: crate::version::Version,
    character: Character,
    perceiver: Perceiver<D::Percept>,
    mind: D,
    body: B,
    intent: B::Intent,
    faculties: Faculties,
    look: Look,
    attention_rng: KeyedRng,
    decision_rng: KeyedRng,
}

impl<D: DecisionModule<B, Percept: Clone>, B: Body> Agent<D, B> {
    /// A calm agent that has perceived nothing yet. Give each agent its own `seed`.
    pub fn new(profile: Profile, mut mind: D, body: B, seed: u64) -> Self
    where
        B::Intent: Default,
    {
        mind.individuate(Individuality::new(seed));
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
            attention_rng: KeyedRng::new(seed, 0, 0),
            decision_rng: KeyedRng::new(seed, 0, 1),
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
        self.keep_in_character(species, knowledge, clock);
        let (now, pose) = (clock.now(), self.body.viewpoint());
        let (perceiver, mind) = (&mut self.perceiver, &mut self.mind);
        let (faculties, rng) = (&self.faculties, &mut self.attention_rng);
        let mut own = mind.own_attention();
        if let Some(policy) = &mut own {
            policy.observe(perceiver.store(), perceiver.gaze(), now);
        }
        let interests = species.interests();
        let attended = match (self.look, own) {
            (Look::Freely, None) => {
                perceiver.focus(species.attention(), interests, &pose, faculties, now, rng)
            }
            (Look::Freely, Some(policy)) => perceiver.focus(policy, interests, &pose, faculties, now, rng),
            (look, _) => {
                perceiver.look(if let Look::Toward(yaw) = look { yaw } else { 0.0 }, faculties, now);
                None
            }
        };
        if let Some(object) = attended {
            mind.has_attended(object);
        }
        if self.look != Look::Away && perceiver.sense(species.sensor(), world, &pose, faculties, now) {
            perceiver.request(faculties, |stimulus| stimulus.time() == now && mind.wants(stimulus));
        }
        let survey = *perceiver.memory().survey();
        perceiver.memory_mut().retain(|percept| mind.keeps(percept, &survey));
    }

    /// The rest of [`think`](Self::think), after [`perceive`](Self::perceive).
    #[inline]
    pub fn decide<S, A>(&mut self, species: &Species<S, A>, knowledge: &D::Knowledge, clock: Clock) {
        self.decide_with(species, clock, |mind, situation, intent| mind.decide(knowledge, situation, intent));
    }

    /// The second half of a step: the body carries out the intent.
    #[inline]
    pub fn act(&mut self, ground: &B::Ground, clock: Clock) {
        self.body.act(&self.intent, ground, clock);
    }

    /// Lets the agent experience `incident`. It does nothing where emotion is switched off.
    pub fn feel<S, A>(&mut self, species: &Species<S, A>, incident: &Incident, clock: Clock) {
        if let Some(model) = species.emotion() {
            self.character.feel(model, incident, clock.now());
        } else {
            species.stir(&mut self.character, incident, clock);
        }
    }

    /// Raises one of its emotions, as [`Species::arouse`] does.
    ///
    /// # Errors
    /// As for that method.
    pub fn arouse<S, A>(
        &mut self,
        species: &Species<S, A>,
        emotion: Emotion,
        intensity: f64,
        clock: Clock,
    ) -> Result<(), Error> {
        species.arouse(&mut self.character, emotion, intensity, clock)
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
