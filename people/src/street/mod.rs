//! A mind for people in the street, who stroll from place to place, or go where they are sent, on a map's
//! [`Footways`](ca2rve_road_network::Footways).

mod crossing;
mod errand;
mod footing;
mod making_room;
mod obstacles;
mod queueing;
mod standing_aside;
mod standstill;
mod steering;
mod way;

use ca2rve_decision::{Error, Situation, keyed_rng};
use ca2rve_deliberation::life::Journey;
use ca2rve_emotion::Incident;
use ca2rve_perception::{ObjectId, Region, Stimulus, Survey};
use ca2rve_road_network::Network;
use ca2rve_traffic::protocol::{Manner, Noticed};
use ca2rve_traffic::{Glimpse, Stride, Walker};
use crossing::Stage;
use errand::Errand;
pub use errand::{approach, spot_near, waiting_place};
use nalgebra::{Point3, Vector2};
use obstacles::Obstacles;
use rand::RngExt;
use way::Way;

/// The mean and the deviation of free walking speeds, in m/s (Weidmann 1993), less what traits explain.
const PACE: (f64, f64) = (1.34, 0.22);
/// Seconds without getting on, after which somebody turns back: on the pavement, and on the road.
const GIVING_UP: (f64, f64) = (12.0, 5.0);
/// Each time that they have turned back on the road they try for as long again, up to so many times.
const MOST_TRIES: u8 = 6;

/// What personality and emotion make of somebody in the street just now.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Temper<'a> {
    speed_factor: f64,
    patience: f64,
    gap_margin: f64,
    waiting: Option<&'a Incident>,
}

impl<'a> Temper<'a> {
    /// Somebody who walks at `speed_factor` times their own pace, waits for `patience` seconds before they
    /// insist on crossing, and wants `gap_margin` seconds to spare.
    pub fn new(speed_factor: f64, patience: f64, gap_margin: f64) -> Self {
        Self { speed_factor, patience, gap_margin, waiting: None }
    }

    /// Sets the incident that each second at the kerb is.
    pub fn with_waiting(self, waiting: Option<&'a Incident>) -> Self {
        Self { waiting, ..self }
    }
}

/// The state of one pedestrian's mind.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored))]
pub struct Wayfarer {
    /// Their speed, before their temper's factor.
    pace: f64,
    way: Way,
    stage: Stage,
    /// The nearest that they have come to the end of this leg, and the seconds since.
    progress: (f64, f64),
    waits_for: Option<ObjectId>,
    has_fallen: bool,
    #[cfg_attr(feature = "serde", serde(default))]
    errand: Errand,
    /// The speed that they have been given, whatever their temper.
    #[cfg_attr(feature = "serde", serde(default))]
    set_speed: Option<f64>,
    /// How often they have turned back on this crossing.
    #[cfg_attr(feature = "serde", serde(default))]
    turns: u8,
}

impl Wayfarer {
    /// Somebody who sets out from the footways' `spot`, and their body. Give each their own `seed`.
    ///
    /// # Errors
    /// If the map has no such spot.
    pub fn at(map: &Network, spot: usize, seed: u64) -> Result<(Self, Walker), Error> {
        let spots = map.footways().spots().len() as f64;
        ca2rve_decision::within("the number of the spot", spot as f64, 0.0..=spots - 1.0)?;
        let (mind, body) = Self::standing(spot, map.footways().spot(spot).unwrap_or_default(), seed)?;
        Ok((Self { errand: Errand::Stroll, ..mind }, body))
    }

    /// Somebody who stands at `point` until they are [sent](Self::head_for) somewhere, and their body. A straight path has
    /// to lead from there to the footways' `spot`.
    ///
    /// # Errors
    /// If the point is not finite.
    pub fn standing(spot: usize, point: Point3<f64>, seed: u64) -> Result<(Self, Walker), Error> {
        let mut rng = keyed_rng(seed, 0, 2);
        // The sum of three uniform draws is near to normal, with a deviation of a half.
        let draw: f64 = (0..3).map(|_| rng.random::<f64>() - 0.5).sum();
        let mind = Self {
            pace: PACE.0 + 2.0 * PACE.1 * draw,
            way: Way::new(spot, point),
            stage: Stage::Walking,
            progress: (f64::INFINITY, 0.0),
            waits_for: None,
            has_fallen: false,
            errand: Errand::Stand(Journey::Underway),
            set_speed: None,
            turns: 0,
        };
        let mut body = Walker::new(point, Vector2::zeros())?;
        body.manner = Manner::KeepsToPavement;
        Ok((mind, body))
    }

    /// What they are doing: `walk`, `stand`, `wait to cross`, `cross` or `lie hurt`.
    pub fn activity(&self) -> &'static str {
        match self.stage {
            _ if self.has_fallen => "lie hurt",
            Stage::Walking if self.way.has_ended() && matches!(self.errand, Errand::Stand(_)) => "stand",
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

    fn speed(&self, temper: &Temper<'_>) -> f64 {
        self.set_speed.unwrap_or(self.pace * temper.speed_factor).min(3.0)
    }

    fn turn_back(&mut self) {
        self.shun(self.way.crossing());
        self.way.turn_back();
        self.progress = (f64::INFINITY, 0.0);
        self.turns = self.turns.saturating_add((self.stage == Stage::Crossing).into());
    }

    fn keep_track(&mut self, body: &Walker, obstacles: &Obstacles, is_in_a_queue: bool, dt: f64) {
        if self.way.move_on(body.position()) {
            (self.stage, self.progress, self.turns) = (Stage::Walking, (f64::INFINITY, 0.0), 0);
        }
        let left = match self.stage {
            Stage::Crossing => {
                self.path_over(body.position(), obstacles).map_or(f64::INFINITY, |it| it.length())
            }
            _ => self.way.left_of_leg(body.position()),
        };
        let is_patient =
            matches!(self.stage, Stage::Waiting { .. }) || self.way.has_ended() || self.waits_for.is_some();
        self.progress = if is_patient {
            (f64::INFINITY, 0.0)
        } else if left < self.progress.0 - 0.3 {
            (left, 0.0)
        } else {
            (self.progress.0, self.progress.1 + dt)
        };
        if !is_in_a_queue
            && self.progress.1
                > if self.stage == Stage::Crossing {
                    GIVING_UP.1 * f64::from(self.turns.clamp(1, MOST_TRIES))
                } else {
                    GIVING_UP.0
                }
        {
            self.turn_back();
        }
    }

    /// Edits `stride` for this step.
    pub fn decide(
        &mut self,
        map: &Network,
        temper: &Temper<'_>,
        situation: &mut Situation<'_, Glimpse, Walker>,
        stride: &mut Stride,
    ) {
        if self.has_fallen {
            *stride = Stride::default();
            return;
        }
        let (body, footways) = (situation.body(), map.footways());
        self.way.renumber(footways);
        let (people, obstacles) = (steering::people_near(situation), Obstacles::seen(situation));
        self.keep_track(
            body,
            &obstacles,
            self.way.has_a_queue(body.position(), &people),
            situation.clock().dt(),
        );
        for percept in situation.memory().percepts() {
            if let Noticed::NeedsRoom(vehicle) = percept.data().0 {
                self.make_room(footways, &vehicle, body.position());
            }
        }
        self.find_way(footways, temper, body.position(), situation.rng());
        let crossing = self.way.crossing().and_then(|number| footways.crossings().get(number));
        (self.waits_for, stride.manner) = (None, Manner::KeepsToPavement);
        let speed = match crossing {
            Some(crossing) => self.cross((crossing, &obstacles), temper, situation, stride),
            None => self.speed(temper),
        };
        stride.watches = self.way.crossing();
        self.steer((speed, temper), (map, crossing), (&people, &obstacles), situation, stride);
    }

    /// Whether a percept still holds, given what has been looked at since.
    pub fn keeps(&self, percept: &Stimulus<Glimpse>, survey: &Survey) -> bool {
        let sides = survey.looked_at(Region::Left).min(survey.looked_at(Region::Right));
        match percept.data().0 {
            Noticed::Coming(_) => self.stage != Stage::Walking && percept.time() >= sides,
            _ => percept.time() >= survey.looked_at(Region::Ahead),
        }
    }
}
