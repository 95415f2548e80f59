//! The stock mind for people in the street.
//!
//! A [`Pedestrian`] strolls from one place to the next on the map's
//! [`Footways`](crate::road_network::Footways). It has the senses and emotions of a driver, and the
//! same [`Driving`] knowledge, from which it takes its speed factor, patience and gap margin.
//!
//! ```
//! use ca2rve::driver::{Driver, Driving};
//! use ca2rve::pedestrian::Pedestrian;
//! use ca2rve::personality::Prototype;
//! use ca2rve::road::Traffic;
//! use ca2rve::road_network::Network;
//! use ca2rve::{Clock, ObjectId};
//!
//! let map = std::sync::Arc::new(Network::town()?);
//! let (driving, species) = (Driving::new(map.clone()), Driver::species());
//! let mut person = Pedestrian::at(&map, 10, Prototype::Resilient.profile(), 7)?;
//!
//! let (mut traffic, mut clock) = (Traffic::new(map), Clock::new(0.1)?);
//! for _ in 0..30 {
//!     traffic.freeze(clock.now(), |scene| scene.add_walker(ObjectId(1), *person.body()));
//!     let street = traffic.street(ObjectId(1), person.body(), person.intent());
//!     person.think(&species, &driving, &street, clock);
//!     person.act(&(), clock);
//!     clock.tick();
//! }
//! assert!(person.body().velocity().norm() > 0.8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use ca2rve_people::street::{Temper, Wayfarer};

use crate::driver::{Driving, Style};
use crate::explain::{Belief, Explanation, Gaze, Goal};
use crate::perception::{Faculties, LaneSensor, Stimulus, Survey};
use crate::personality::Profile;
use crate::road::{Glimpse, Stride, Walker};
use crate::road_network::{Network, Point3};
use crate::{Agent, Clock, DecisionModule, Error, ObjectId, Situation, Species};

/// An agent with the stock pedestrian's mind.
pub type Passerby = Agent<Pedestrian, Walker>;

/// The state of one pedestrian's mind: a [`Wayfarer`] with a driver's [`Style`].
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
pub struct Pedestrian {
    style: Style,
    wayfarer: Wayfarer,
}

impl Pedestrian {
    /// Somebody who sets out from the footways' `spot`. Give each their own `seed`.
    ///
    /// # Errors
    /// If the map has no such spot.
    pub fn at(map: &Network, spot: usize, profile: Profile, seed: u64) -> Result<Passerby, Error> {
        let (wayfarer, body) = Wayfarer::at(map, spot, seed)?;
        Ok(Agent::new(profile, Self { style: Style::default(), wayfarer }, body, seed))
    }

    /// Somebody who stands at `point`, and goes wherever their [`Wayfarer`] is sent. The first way leads to `spot`.
    ///
    /// # Errors
    /// If the point is not finite.
    pub fn standing(spot: usize, point: Point3<f64>, profile: Profile, seed: u64) -> Result<Passerby, Error> {
        let (wayfarer, body) = Wayfarer::standing(spot, point, seed)?;
        Ok(Agent::new(profile, Self { style: Style::default(), wayfarer }, body, seed))
    }

    /// The part that finds the way and crosses streets.
    pub fn wayfarer(&self) -> &Wayfarer {
        &self.wayfarer
    }

    /// The same, to send them somewhere.
    pub fn wayfarer_mut(&mut self) -> &mut Wayfarer {
        &mut self.wayfarer
    }

    fn temper(&self) -> Temper<'static> {
        Temper::new(self.style.speed_factor(), self.style.patience(), self.style.gap_margin())
    }

    /// The parameters that their dynamic profile gives just now.
    pub fn style(&self) -> &Style {
        &self.style
    }

    /// What they are doing: `walk`, `wait to cross`, `cross` or `lie hurt`.
    pub fn activity(&self) -> &'static str {
        self.wayfarer.activity()
    }

    /// The number of the crossing that they wait at or are on.
    pub fn crossing(&self) -> Option<usize> {
        self.wayfarer.crossing()
    }

    /// The vehicle that they let pass.
    pub fn waits_for(&self) -> Option<ObjectId> {
        self.wayfarer.waits_for()
    }

    /// They have been hit, and stay where they are.
    pub fn fall(&mut self) {
        self.wayfarer.fall();
    }
}

impl DecisionModule<Walker> for Pedestrian {
    type Percept = Glimpse;
    type Knowledge = Driving;

    fn decide(
        &mut self,
        driving: &Driving,
        situation: &mut Situation<'_, Glimpse, Walker>,
        stride: &mut Stride,
    ) {
        let temper = self.temper();
        self.wayfarer.decide(
            driving.map(),
            &temper.with_waiting(driving.waiting_incident()),
            situation,
            stride,
        );
    }

    fn adopt(&mut self, driving: &Driving, dynamic: &Profile) {
        self.style = driving.style(dynamic);
    }

    fn faculties(&self, usual: &Faculties) -> Faculties {
        self.style.faculties(usual)
    }

    fn wants(&self, _: &Stimulus<Glimpse>) -> bool {
        true
    }

    fn keeps(&self, percept: &Stimulus<Glimpse>, survey: &Survey) -> bool {
        self.wayfarer.keeps(percept, survey)
    }
}

impl Passerby {
    /// In place of thinking and acting, for somebody whom nobody sees: they get on along their way for `seconds`, and
    /// heed nothing.
    pub fn glide<A>(
        &mut self,
        species: &Species<LaneSensor, A>,
        driving: &Driving,
        clock: Clock,
        seconds: f64,
    ) {
        self.keep_in_character(species, driving, clock);
        let (mind, body, stride) = self.parts_mut();
        mind.wayfarer.glide(driving.map(), &mind.temper(), body, clock, seconds);
        *stride = Stride::default();
    }

    /// Explains this person, whom others know as `id`. It changes nothing.
    pub fn explain<A>(&self, id: ObjectId, species: &Species<LaneSensor, A>, clock: Clock) -> Explanation {
        let (mind, sensor) = (self.mind(), species.sensor());
        let percepts = self.perceiver().memory().percepts().iter().map(|percept| {
            let mut belief = Belief::of(percept, percept.data().role(), clock.now());
            belief.speed = percept.data().speed();
            belief
        });
        let explanation = Explanation::new(id, clock.now())
            .with_gaze(Gaze::new(self.perceiver().gaze().yaw(), sensor.field_of_view(), sensor.range()))
            .with_percepts(percepts)
            .with_character(self.character(), species.emotion())
            .with_politeness(mind.style().politeness())
            .with_goals([Goal::new(mind.activity(), 1.0, true)]);
        mind.wayfarer.explain(explanation, self.body(), self.perceiver())
    }
}
