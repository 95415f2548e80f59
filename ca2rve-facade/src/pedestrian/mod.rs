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

mod crossing;
mod explain;
mod steering;
mod way;

use nalgebra::Vector2;
use rand::RngExt;

use crate::driver::{Driving, Style};
use crate::perception::{Faculties, Region, Stimulus, Survey};
use crate::personality::Profile;
use crate::road::{Glimpse, Manner, Noticed, Stride, Walker};
use crate::road_network::Network;
use crate::{Agent, DecisionModule, Error, ObjectId, Situation, keyed_rng};
use crossing::Stage;
use way::Way;

/// The mean and the deviation of free walking speeds, in m/s (Weidmann 1993), less what traits explain.
const PACE: (f64, f64) = (1.34, 0.22);
/// Seconds without getting on, after which somebody turns back: on the pavement, and on the road.
const GIVING_UP: (f64, f64) = (12.0, 5.0);

/// An agent with the stock pedestrian's mind.
pub type Passerby = Agent<Pedestrian, Walker>;

/// The state of one pedestrian's mind.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Pedestrian {
    style: Style,
    /// Their speed, before the style's factor.
    pace: f64,
    way: Way,
    stage: Stage,
    /// The nearest that they have come to the end of this leg, and the seconds since.
    progress: (f64, f64),
    waits_for: Option<ObjectId>,
    has_fallen: bool,
}

impl Pedestrian {
    /// Somebody who sets out from the footways' `spot`. Give each their own `seed`.
    ///
    /// # Errors
    /// If the map has no such spot.
    pub fn at(map: &Network, spot: usize, profile: Profile, seed: u64) -> Result<Passerby, Error> {
        let spots = map.footways().spots().len() as f64;
        crate::error::within("the number of the spot", spot as f64, 0.0..=spots - 1.0)?;
        let (point, mut rng) = (map.footways().spot(spot).unwrap_or_default(), keyed_rng(seed, 0, 2));
        // The sum of three uniform draws is near to normal, with a deviation of a half.
        let draw: f64 = (0..3).map(|_| rng.random::<f64>() - 0.5).sum();
        let mind = Self {
            style: Style::default(),
            pace: PACE.0 + 2.0 * PACE.1 * draw,
            way: Way::new(spot, point),
            stage: Stage::Walking,
            progress: (f64::INFINITY, 0.0),
            waits_for: None,
            has_fallen: false,
        };
        let mut body = Walker::new(point, Vector2::zeros())?;
        body.manner = Manner::KeepsToPavement;
        Ok(Agent::new(profile, mind, body, seed))
    }

    /// The parameters that their dynamic profile gives just now.
    pub fn style(&self) -> &Style {
        &self.style
    }

    /// What they are doing: `walk`, `wait to cross`, `cross` or `lie hurt`.
    pub fn activity(&self) -> &'static str {
        match self.stage {
            _ if self.has_fallen => "lie hurt",
            Stage::Walking => "walk",
            Stage::Waiting { .. } => "wait to cross",
            Stage::Crossing => "cross",
        }
    }

    /// The number of the crossing that they wait at or are on.
    pub fn crossing(&self) -> Option<usize> {
        self.way.crossing().filter(|_| self.stage != Stage::Walking)
    }

    /// The vehicle that they let pass.
    pub fn waits_for(&self) -> Option<ObjectId> {
        self.waits_for
    }

    /// They have been hit, and stay where they are.
    pub fn fall(&mut self) {
        self.has_fallen = true;
    }

    fn speed(&self) -> f64 {
        (self.pace * self.style.speed_factor()).min(3.0)
    }

    fn turn_back(&mut self) {
        self.way.turn_back();
        self.progress = (f64::INFINITY, 0.0);
    }

    fn keep_track(&mut self, body: &Walker, dt: f64) {
        if self.way.move_on(body.position()) {
            (self.stage, self.progress) = (Stage::Walking, (f64::INFINITY, 0.0));
        }
        let left = self.way.left_of_leg(body.position());
        let is_patient = matches!(self.stage, Stage::Waiting { .. }) || self.waits_for.is_some();
        self.progress = if left < self.progress.0 - 0.3 || is_patient {
            (left, 0.0)
        } else {
            (self.progress.0, self.progress.1 + dt)
        };
        if self.progress.1 > if self.stage == Stage::Crossing { GIVING_UP.1 } else { GIVING_UP.0 } {
            self.turn_back();
        }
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
        if self.has_fallen {
            *stride = Stride::default();
            return;
        }
        let (body, footways) = (situation.body(), driving.map().footways());
        self.keep_track(body, situation.clock().dt());
        if self.way.has_ended() {
            self.way.plan(footways, self.style.patience(), situation.rng());
        }
        let crossing = self.way.crossing().and_then(|number| footways.crossings().get(number));
        (self.waits_for, stride.manner) = (None, Manner::KeepsToPavement);
        let speed = match crossing {
            Some(crossing) => self.cross(crossing, driving, situation, stride),
            None => self.speed(),
        };
        stride.watches = self.way.crossing();
        self.steer(speed, crossing, situation, stride);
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
        let sides = survey.looked_at(Region::Left).min(survey.looked_at(Region::Right));
        match percept.data().0 {
            Noticed::Coming(_) => self.stage != Stage::Walking && percept.time() >= sides,
            _ => percept.time() >= survey.looked_at(Region::Ahead),
        }
    }
}
