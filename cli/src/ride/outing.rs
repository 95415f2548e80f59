//! One ride, from its start to its debrief.

use anyhow::{Context, Result};
use ca2rve::road::Player;
use ca2rve_road_network::Point3;
use ca2rve_simulation::{AgentId, Event, Simulation};
use serde_json::json;

use super::Phase;
use super::bicycle::{self, Keys};
use super::debrief::{Debrief, Ending};
use super::start::Start;
use super::witness::Witness;
use crate::replay::{Replay, key, page};
use crate::run::{self, Recording, RunArgs};

/// The rider has finished within this many metres of the end of the course. One that is not a few
/// times as long has no finish.
const FINISH: f64 = 8.0;
/// Seconds for which a collision plays out before the debrief.
const AFTERMATH: f64 = 1.5;

pub struct Outing {
    pub simulation: Simulation,
    pub rider: AgentId,
    pub phase: Phase,
    pub replay: Replay,
    pub witness: Witness,
    body: Player,
    course: Vec<Point3<f64>>,
    deadline: f64,
    has_crashed: bool,
    /// The files that were asked for.
    recordings: Vec<Box<dyn Recording>>,
}

impl Outing {
    pub fn new(args: &RunArgs, warn: &mut dyn FnMut(&[String])) -> Result<Self> {
        let Start { simulation, rider, deadline, mut course } = Start::new(args, warn)?;
        if course.first().zip(course.last()).is_some_and(|(first, last)| (last - first).norm() < 2.0 * FINISH)
        {
            course.clear();
        }
        let body = *simulation.players().find(|player| player.0 == rider).context("the rider is gone")?.2;
        let mut outing = Self {
            body,
            replay: Replay::on_roads(args.options().title(), &simulation),
            recordings: run::recordings(args, &simulation)?,
            witness: Witness::default(),
            phase: Phase::Ready,
            has_crashed: false,
            simulation,
            rider,
            course,
            deadline,
        };
        outing.record()?;
        Ok(outing)
    }

    /// The page that shows this ride, and any other with the same arguments.
    pub fn page(&self) -> Result<Vec<u8>> {
        let (stage, mut out) = (&self.replay.stage, Vec::new());
        let [x, y] = stage.map.origin;
        let course: Vec<_> =
            self.course.iter().map(|point| json!({ "x": point.x - x, "y": point.y - y })).collect();
        let ride = json!({ "rider": key(self.rider.object()), "course": course, "finish": FINISH });
        page::write(&mut out, &page::Header { stage, recorded: None, ride: Some(ride) }, "")?;
        Ok(out)
    }

    fn record(&mut self) -> Result<()> {
        self.replay.record(&self.simulation);
        self.recordings.iter_mut().try_for_each(|recording| recording.record(&self.simulation))
    }

    /// Rides on for one step, and says if that was the last.
    pub fn step(&mut self, keys: Keys) -> Result<Option<Ending>> {
        let (before, dt) = (self.body, self.simulation.clock().dt());
        if !self.has_crashed {
            self.body = bicycle::ride(before, keys, self.simulation.map(), dt)?;
        }
        // A scenario may take its cyclist away, or hand it back.
        if self.simulation.move_player(self.rider, self.body).is_err() {
            return Ok(Some(Ending::Stopped));
        }
        self.simulation.step();
        self.record()?;
        self.witness.observe(&self.simulation, self.rider, [&before, &self.body]);
        let now = self.simulation.clock().now();
        let is_hit =
            |event: &Event| matches!(event, Event::Collision { agents, .. } if agents.contains(&self.rider));
        if !self.has_crashed && self.simulation.events().iter().any(is_hit) {
            (self.has_crashed, self.deadline) = (true, now + AFTERMATH);
            self.body =
                self.body.at(self.body.centre(), self.body.axis().y.atan2(self.body.axis().x), 0.0)?;
        }
        let is_there = self.course.last().is_some_and(|end| (end - self.body.centre()).xy().norm() < FINISH);
        Ok(is_there
            .then_some(Ending::Finished)
            .or((now + 1e-6 >= self.deadline).then_some(Ending::OutOfTime)))
    }

    /// Completes the files, and returns the debrief and the page of the replay.
    pub fn finish(&mut self, ending: Ending) -> Result<(Debrief, Vec<u8>)> {
        self.phase = Phase::Over;
        self.recordings.drain(..).try_for_each(|recording| recording.finish(&self.simulation))?;
        let mut page = Vec::new();
        self.replay.write(&mut page)?;
        let ending = if self.has_crashed { Ending::Collided } else { ending };
        Ok((Debrief::new(ending, &self.witness, &self.replay.timeline, key(self.rider.object())), page))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    /// The debrief of a lesson in which the rider pedals, may steer along the course, and brakes where `is_wary` says so.
    fn lesson(name: &str, steers: bool, is_wary: impl Fn(&Outing) -> bool) -> Value {
        let input = Some(format!("{}/../scenarios/{name}.toml", env!("CARGO_MANIFEST_DIR")).into());
        let mut outing = Outing::new(&RunArgs { input, ..RunArgs::default() }, &mut |_| ()).unwrap();
        loop {
            let (body, course) = (outing.body, &outing.course);
            let nearest =
                (0..course.len()).min_by_key(|&it| ((course[it] - body.centre()).norm() * 100.0) as u64);
            let ahead = (course[(nearest.unwrap() + 3).min(course.len() - 1)] - body.centre()).xy();
            let aside = if steers { body.axis().perp(&ahead.normalize()) } else { 0.0 };
            let keys = Keys { pedal: true, brake: is_wary(&outing), left: aside > 0.1, right: aside < -0.1 };
            if let Some(ending) = outing.step(keys).unwrap() {
                return json!(outing.finish(ending).unwrap().0);
            }
        }
    }

    #[test]
    fn a_heedless_rider_meets_the_danger_of_each_lesson() {
        for (name, other) in
            [("right-hook", "car"), ("overlooked-priority", "car"), ("double-parked-van", "van")]
        {
            let debrief = lesson(name, false, |_| false);
            let is_danger = |it: &Value| {
                (it["kind"] == "collision" || it["kind"] == "near miss")
                    && it["text"].as_str().unwrap().contains(other)
            };
            assert!(debrief["moments"].as_array().unwrap().iter().any(is_danger), "{name}: {debrief:#}");
        }
    }

    #[test]
    fn a_rider_who_brakes_for_the_turning_car_finishes_and_learns_that_it_was_not_seen() {
        let debrief = lesson("right-hook", true, |Outing { simulation, body, .. }| {
            let car = simulation.find(&"car".into()).and_then(|id| simulation.member(id)).map(|it| it.body());
            car.is_some_and(|car| car.speed() > 1.0 && (car.centre() - body.centre()).norm() < 12.0)
        });
        assert_eq!(
            (&debrief["ending"], &debrief["collisions"]),
            (&json!("finished"), &json!(0)),
            "{debrief:#}"
        );
        let car = debrief["drivers"].as_array().unwrap().iter().find(|it| it["name"] == "car").unwrap();
        assert_eq!(car["had_seen"], false);
    }
}
