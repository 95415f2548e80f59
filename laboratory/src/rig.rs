//! One subject on one road. A task is `async` only so that it can pause while a host answers for an [`ArrayLaw`].

use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;

use ca2rve::emotion::occ::Emotion;
use ca2rve::personality::Participant;
use ca2rve::road::{Vehicle, VehicleKind};
use ca2rve::road_network::Network;
use ca2rve_simulation::{AgentId, Member, Playback, Simulation, SimulationBuilder, Spawn};

use crate::error::{Result, invalid};
use crate::roads::LANE;
use crate::{ArrayLaw, Case};

/// The subject's guide point begins so many metres along its lane.
const START: f64 = 10.0;
/// The seconds between two poses of a script.
const POSE_INTERVAL: f64 = 0.25;

/// What passes between a paused task and the host.
#[derive(Default)]
pub struct Exchange {
    pub cases: Vec<Case>,
    pub answers: Vec<f64>,
}

/// All that stays the same over one subject's attempts at one task.
pub struct Session<'a> {
    pub drivers: &'a SimulationBuilder,
    pub emotions: &'a [(Emotion, f64)],
    pub map: &'a Arc<Network>,
    pub subject: &'a Participant,
    pub exchange: Option<Mutex<Exchange>>,
    pub has_crashed: Mutex<bool>,
}

pub fn open<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Session<'_> {
    /// A fresh attempt, with the subject at `speed`.
    pub fn begin(&self, speed: f64) -> Result<Rig<'_>> {
        let builder = self.drivers.clone().on(self.map.clone()).participants(vec![self.subject.clone()]);
        let mut simulation = builder.threads(1).build()?;
        let spawn = Spawn::new("subject", LANE, START).with_speed(speed).with_participant(self.subject.id());
        simulation.command(&spawn.into())?;
        let id = simulation.find(&"subject".into()).ok_or_else(|| invalid("the subject found no room"))?;
        Ok(Rig { session: self, simulation, id })
    }
}

pub struct Rig<'a> {
    session: &'a Session<'a>,
    pub simulation: Simulation,
    pub id: AgentId,
}

impl Rig<'_> {
    pub fn now(&self) -> f64 {
        self.simulation.clock().now()
    }

    /// Takes a step, unless `end` has come. Returns the subject if it has, and drives on.
    pub async fn step_until(&mut self, end: f64) -> Result<Option<Subject>> {
        if self.now() > end - 1e-6 || self.simulation.member(self.id).is_none() {
            return Ok(None);
        }
        for &(emotion, intensity) in self.session.emotions {
            self.simulation.arouse(self.id, emotion, intensity)?;
        }
        if let Some(exchange) = &self.session.exchange {
            open(exchange).cases = ArrayLaw::cases(&self.simulation);
            let mut has_paused = false;
            poll_fn(
                |_| if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending },
            )
            .await;
            ArrayLaw::answer(&mut self.simulation, &open(exchange).answers)?;
        }
        self.simulation.step();
        let has_crashed = self.simulation.statistics().collisions > 0;
        *open(&self.session.has_crashed) |= has_crashed;
        Ok(self.member().filter(|_| !has_crashed).map(|it| Subject::of(it.body(), self.now())))
    }

    /// The subject at `end`, if it gets there.
    pub async fn run_until(&mut self, end: f64) -> Result<Option<Subject>> {
        let mut last = None;
        while let Some(subject) = self.step_until(end).await? {
            last = Some(subject);
        }
        Ok(last.filter(|_| self.now() > end - 1e-6))
    }

    pub fn member(&self) -> Option<&Member> {
        self.simulation.member(self.id)
    }

    /// Adds a vehicle whose x, y, heading and speed are these of the seconds from now, for so many `seconds`.
    pub fn script(&mut self, kind: VehicleKind, seconds: f64, pose: impl Fn(f64) -> [f64; 4]) -> Result<()> {
        let times = (0..=(seconds / POSE_INTERVAL).ceil() as u32).map(|tick| f64::from(tick) * POSE_INTERVAL);
        self.play(kind, times.map(|time| (time, pose(time))))
    }

    /// The same for one who keeps its velocity.
    pub fn script_steadily(
        &mut self,
        kind: VehicleKind,
        seconds: f64,
        [x, y, heading, speed]: [f64; 4],
    ) -> Result<()> {
        let (sin, cos) = libm::sincos(heading);
        self.play(
            kind,
            [0.0, seconds]
                .map(|time| (time, [x + cos * speed * time, y + sin * speed * time, heading, speed])),
        )
    }

    fn play(&mut self, kind: VehicleKind, poses: impl IntoIterator<Item = (f64, [f64; 4])>) -> Result<()> {
        let name = format!("actor {} {}", self.simulation.clock().steps(), self.simulation.players().count());
        let poses = poses.into_iter().map(|(time, [x, y, heading, speed])| [time, x, y, heading, speed]);
        Ok(self.simulation.command(&Playback::new(&name, poses).with_kind(kind).into())?)
    }

    /// The subject's gap to its leader, and that one's speed.
    pub fn leader(&self) -> Option<(f64, f64)> {
        self.simulation.leaders().next()?.map(|it| (it.gap, it.speed))
    }
}

/// The subject after a step.
#[derive(Clone, Copy)]
pub struct Subject {
    pub time: f64,
    /// Of its centre.
    pub x: f64,
    pub y: f64,
    pub speed: f64,
    pub braking: f64,
}

impl Subject {
    fn of(body: &Vehicle, time: f64) -> Self {
        Self {
            time,
            x: body.centre().x,
            y: body.centre().y,
            speed: body.speed(),
            braking: -body.acceleration(),
        }
    }

    pub fn front(&self) -> f64 {
        self.x + VehicleKind::Car.dimensions().length() / 2.0
    }
}
