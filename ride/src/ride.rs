//! One ride, from its start to its end.

use std::path::PathBuf;

use ca2rve::road::Player;
use ca2rve::road_network::Point3;
use ca2rve_simulation::host::Options;
use ca2rve_simulation::{AgentId, Event, Simulation};

use crate::conduct::Conduct;
use crate::course::{Course, FINISH};
use crate::dangers::Dangers;
use crate::record::{TRIGGER, mention};
use crate::start::Start;
use crate::witness::{Encounter, Witness};
use crate::{Controls, Ending, Fault, Moment, RideError, bicycle};

/// Seconds for which a collision plays out before the debrief.
const AFTERMATH: f64 = 1.5;
/// Seconds for which an event of the rider's is news, and for which a driver who has braked is.
const NEWS: f64 = 5.0;
const LINGER: f64 = 2.0;
/// The last so many seconds are counted down.
const COUNTDOWN: f64 = 20.0;

/// A trainee on a bicycle in a simulation, and all that has been noted of them.
pub struct Ride {
    pub(crate) simulation: Simulation,
    pub(crate) rider: AgentId,
    pub(crate) body: Player,
    pub(crate) course: Course,
    files: Vec<PathBuf>,
    pub(crate) start: f64,
    deadline: f64,
    pub(crate) metres: f64,
    pub(crate) top_speed: f64,
    conduct: Conduct,
    pub(crate) breaches: Vec<Fault>,
    pub(crate) witness: Witness,
    pub(crate) dangers: Dangers,
    /// Triggers and horns.
    pub(crate) story: Vec<Moment>,
    /// Who last braked for the rider, and when.
    braked: Option<(String, f64)>,
    ending: Option<Ending>,
}

impl Ride {
    /// Sets a ride up. In a scenario the rider takes over the bicycle called `cyclist`, if one appears within a minute.
    /// Anywhere else they start on a street near the middle of the map. `warn` gets the input's warnings.
    ///
    /// The step is 0.05 s unless `options` has another, and their `duration` is the longest that the ride lasts.
    ///
    /// # Errors
    /// If the options cannot be launched, name an observer or a snapshot, or have a step outside 0.02 to 0.2 s, or if
    /// the map has no room for a bicycle.
    pub fn launch(options: &Options, warn: &mut dyn FnMut(&[String])) -> Result<Self, RideError> {
        let Start { simulation, rider, deadline, course, files } = Start::new(options, warn)?;
        let body = simulation.players().find(|player| player.0 == rider).map(|player| *player.2);
        let mut ride = Self {
            body: body.ok_or_else(|| RideError::Unrideable("the rider is gone".into()))?,
            start: simulation.clock().now(),
            simulation,
            rider,
            course,
            files,
            deadline,
            metres: 0.0,
            top_speed: 0.0,
            conduct: Conduct::default(),
            breaches: Vec::new(),
            witness: Witness::default(),
            dangers: Dangers::default(),
            story: Vec::new(),
            braked: None,
            ending: None,
        };
        ride.follow_the_story();
        Ok(ride)
    }

    /// Rides on for one step of the simulation, and says if the ride is over. From then on nothing moves.
    ///
    /// # Errors
    /// If the bicycle has left the range of coordinates.
    pub fn step(&mut self, controls: Controls) -> Result<Option<Ending>, RideError> {
        if self.ending.is_none() {
            self.ending = self.advance(controls)?;
        }
        Ok(self.ending)
    }

    fn advance(&mut self, controls: Controls) -> Result<Option<Ending>, RideError> {
        let (before, had_collided) = (self.body, self.dangers.has_collided());
        if !had_collided {
            self.body = bicycle::ride(before, controls, self.simulation.map(), self.simulation.clock().dt())?;
        }
        // A scenario may take its cyclist away, or hand it back.
        if self.simulation.move_player(self.rider, self.body).is_err() {
            return Ok(Some(Ending::Stopped));
        }
        self.simulation.step();
        let (simulation, rider, body, now) =
            (&self.simulation, self.rider, self.body, self.simulation.clock().now());
        self.metres += (body.centre() - before.centre()).norm();
        self.top_speed = self.top_speed.max(body.speed());
        if !had_collided {
            self.breaches.extend(self.conduct.judge(
                (simulation, rider, &self.course),
                [&before, &body],
                controls,
            ));
            self.witness.observe(simulation, rider, &body);
            self.dangers.observe(simulation, (rider, &body), controls, &self.witness);
            let names: Vec<_> = self.witness.braking.iter().map(|it| mention(simulation, it.0)).collect();
            self.braked = (!names.is_empty()).then(|| (names.join(" and "), now)).or(self.braked.take());
        }
        self.follow_the_story();
        if !had_collided && self.dangers.has_collided() {
            self.deadline = now + AFTERMATH;
            self.body = bicycle::placed(body, body.centre(), bicycle::heading(&body), 0.0)?;
        }
        let is_late = now + 1e-6 >= self.deadline;
        Ok(if self.dangers.has_collided() {
            is_late.then_some(Ending::Collided)
        } else if self.course.is_finished_at(body.centre()) {
            Some(Ending::Finished)
        } else {
            is_late.then_some(Ending::OutOfTime)
        })
    }

    fn follow_the_story(&mut self) {
        let (simulation, now) = (&self.simulation, self.simulation.clock().now());
        self.story.extend(simulation.events().iter().filter_map(|event| match *event {
            Event::Triggered(ref trigger) => {
                Some(Moment::new(TRIGGER, now, &[], format!("Scenario: {trigger}")))
            }
            Event::Horn { agent, to, .. } if to == self.rider => {
                let text = format!("The driver of {} sounds the horn at you.", mention(simulation, agent));
                Some(Moment::new("horn", now, &[to, agent], text))
            }
            _ => None,
        }));
    }

    /// The traffic.
    pub fn simulation(&self) -> &Simulation {
        &self.simulation
    }

    /// The id of the player who is the rider.
    pub fn rider(&self) -> AgentId {
        self.rider
    }

    /// The bicycle.
    pub fn bicycle(&self) -> &Player {
        &self.body
    }

    /// The way to take, as a point every two metres. It is empty for a free ride.
    pub fn course(&self) -> &[Point3<f64>] {
        &self.course.0
    }

    /// The ride is finished within so many metres of the last point of the course.
    pub fn finish(&self) -> f64 {
        FINISH
    }

    /// The files that were read for it.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The time that is left, if there is a limit.
    pub fn seconds_left(&self) -> Option<f64> {
        let is_limited = self.deadline.is_finite() && !self.dangers.has_collided();
        is_limited.then(|| (self.deadline - self.simulation.clock().now()).max(0.0))
    }

    /// What to tell the rider before they set off.
    pub fn briefing(&self) -> String {
        let aim = if self.course().is_empty() {
            "Ride where you like."
        } else {
            "Follow the dotted line to the finish."
        };
        let lesson = self.simulation.lesson().map(|it| format!("{} ", it.briefing)).unwrap_or_default();
        let limit = self.seconds_left().map(|it| format!(" You have {it:.0} s.")).unwrap_or_default();
        format!("{lesson}{aim}{limit}")
    }

    /// The drivers who brake for the rider just now.
    pub fn braking(&self) -> impl Iterator<Item = &Encounter> {
        self.witness.braking.iter().filter_map(|(agent, _)| self.witness.encounters.get(agent))
    }

    /// What to tell the rider just now: what has befallen them, who brakes for them, and that the time is running out.
    pub fn news(&self) -> Option<String> {
        let now = self.simulation.clock().now();
        let event = self
            .moments()
            .into_iter()
            .rfind(|it| it.kind != TRIGGER && now - it.time < NEWS)
            .map(|it| it.text);
        let braked = self
            .braked
            .as_ref()
            .filter(|it| now - it.1 < LINGER)
            .map(|it| format!("Look out: {} brakes for you.", it.0));
        let countdown =
            self.seconds_left().filter(|&it| it <= COUNTDOWN).map(|it| format!("{:.0} s left.", it.ceil()));
        let parts: Vec<_> = event.or(braked).into_iter().chain(countdown).collect();
        (!parts.is_empty()).then(|| parts.join(" "))
    }
}
