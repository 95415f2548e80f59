//! `--replay`: records a run into a page that works offline. The page's sources are in `cli/web`,
//! and `src/format.d.ts` there describes what is written here.

mod bodiless;
pub mod cast;
mod collision;
mod file;
pub mod fixtures;
mod glossary;
pub mod minds;
pub mod motion;
mod near_misses;
pub mod page;
mod reel;
mod table;
pub mod timeline;

use std::io::Write;

use anyhow::Result;
use bodiless::Bodiless;
use ca2rve::ObjectId;
use ca2rve_drawing::{Bridges, Drawing, Point};
use ca2rve_experiments::replay::{Figure, Set, Thing};
use ca2rve_road_network::Dimensions;
use ca2rve_simulation::{AgentId, Simulation};
use cast::{Actor, Cast};
pub use file::ReplayFile;
use fixtures::Fixtures;
use minds::Minds;
use motion::Motion;
use reel::{Reel, Samples};
use serde::Serialize;
use serde_json::{Map, json};
use timeline::{Moment, Timeline};

/// The most numbers kept of motion, of minds, and of those without a body. They bound the memory here and in the browser.
const MOTION_BUDGET: usize = 12_500_000;
const MIND_BUDGET: usize = 16_000_000;
const BODILESS_BUDGET: usize = 6_000_000;
/// The most bytes that samples take in the file.
const MOST_BYTES: usize = 20_000_000;

const NOBODY: i32 = -1;

/// What the page knows an agent by.
pub fn key(agent: ObjectId) -> i32 {
    i32::try_from(agent.0).unwrap_or(NOBODY)
}

/// What a page needs before the first sample, whether they are recorded or live.
#[derive(Serialize)]
pub struct Stage {
    version: u32,
    title: String,
    start: f64,
    step: f64,
    overhang: f64,
    pub map: Drawing,
    places: Vec<String>,
}

pub struct Replay {
    pub stage: Stage,
    pub cast: Cast,
    pub fixtures: Fixtures,
    pub timeline: Timeline,
    /// How often it has been asked to record.
    calls: u64,
    /// A person whom an observer follows, and so the page does.
    followed: Option<AgentId>,
    motion: Reel<Motion>,
    minds: Reel<Minds>,
    bodiless: Reel<Bodiless>,
}

impl Replay {
    pub fn on_roads(title: String, simulation: &Simulation) -> Self {
        let (map, clock, bridges) = (simulation.map(), simulation.clock(), Bridges::new(simulation.map()));
        let drawing = Drawing::of_run(simulation, &bridges);
        let mut replay = Self::new(title, (clock.now(), clock.dt()), drawing, bridges);
        replay.stage.places = cast::places(map);
        replay.fixtures.furnish_run(simulation);
        replay
    }

    pub fn on_set(title: String, set: &Set) -> Self {
        let corners =
            |it: &Thing| [-0.5, 0.5].map(|side| Point::from(it.centre) + Point::from(it.size) * side);
        let drawing = Drawing::of_rooms(&set.floors, &set.walls, set.things.iter().flat_map(corners));
        let mut replay = Self::new(title, (0.0, set.step), drawing, Bridges::default());
        replay.fixtures.furnish(&set.things);
        replay
    }

    fn new(title: String, (start, step): (f64, f64), map: Drawing, bridges: Bridges) -> Self {
        let (origin, overhang) = (map.origin.into(), Dimensions::OVERHANG);
        Self {
            bodiless: Reel::new(Bodiless::new(map.origin), BODILESS_BUDGET, step),
            stage: Stage { version: 2, title, start, step, overhang, map, places: Vec::new() },
            cast: Cast::new(origin, bridges),
            fixtures: Fixtures::new(origin),
            timeline: Timeline::default(),
            calls: 0,
            followed: None,
            motion: Reel::new(Motion::new(), MOTION_BUDGET, step),
            minds: Reel::new(Minds::new(origin), MIND_BUDGET, step),
        }
    }

    /// Called at the start, and after every step.
    pub fn record(&mut self, simulation: &Simulation) {
        self.motion.record(self.calls, |motion, tick| {
            for (id, pose) in self.cast.poses(simulation) {
                motion.take(tick, &pose, || Actor::of(simulation, id));
            }
            motion.take_lights(tick, simulation);
            motion.take_levels(tick, simulation, self.stage.map.origin);
        });
        self.bodiless.record(self.calls, |bodiless, tick| bodiless.take(tick, simulation));
        self.minds.record(self.calls, |minds, tick| {
            let explained = cast::everybody(simulation).filter_map(|id| simulation.explain(id).ok());
            explained.for_each(|mind| minds.take(tick, &mind));
        });
        self.followed =
            self.followed.or_else(|| simulation.followed().find(|&id| simulation.person(id).is_some()));
        self.fixtures.record(simulation);
        self.timeline.record(simulation);
        self.calls += 1;
    }

    /// The same, on a set.
    pub fn record_figures(&mut self, figures: &dyn Fn() -> Vec<Figure>) {
        let figures = std::cell::LazyCell::new(figures);
        self.motion.record(self.calls, |motion, tick| {
            for figure in figures.iter() {
                let pose = self.cast.figure(figure);
                self.stage.map.take_in(pose.x, pose.y);
                motion.take(tick, &pose, || Actor::of_figure(figure));
            }
        });
        self.minds.record(self.calls, |minds, tick| {
            figures.iter().flat_map(|figure| &figure.mind).for_each(|mind| minds.take(tick, mind));
        });
        self.calls += 1;
    }

    /// Marks the last step on the timeline.
    pub fn mark(&mut self, kind: &'static str, text: &str, agents: &[ObjectId]) {
        let agents = agents.iter().copied().map(key).collect();
        self.timeline.add(Moment { kind, time: self.now(), agents, text: text.into(), details: Vec::new() });
    }

    fn now(&self) -> f64 {
        self.stage.start + self.calls.saturating_sub(1) as f64 * self.stage.step
    }

    /// The layout of the tables and their packed bytes, thinned out until they fit.
    fn tables(&mut self) -> Result<(Map<String, serde_json::Value>, String)> {
        loop {
            let (motion, minds, mut bytes) = (&self.motion.samples, &self.minds.samples, Vec::new());
            let layouts = [
                ("poses", motion.poses.encode(&mut bytes)),
                ("phases", motion.phases.encode(&mut bytes)),
                ("observers", motion.observers.encode(&mut bytes)),
                ("census", motion.census.encode(&mut bytes)),
                ("bodiless", self.bodiless.samples.whereabouts.encode(&mut bytes)),
                ("states", minds.states.encode(&mut bytes)),
                ("traits", minds.traits.encode(&mut bytes)),
                ("percepts", minds.percepts.encode(&mut bytes)),
                ("causes", minds.causes.encode(&mut bytes)),
                ("emotions", minds.emotions.encode(&mut bytes)),
                ("goals", minds.goals.encode(&mut bytes)),
            ];
            let packed = page::pack(&bytes)?;
            if packed.len() <= MOST_BYTES || !(self.minds.thin() | self.motion.thin() | self.bodiless.thin())
            {
                return Ok((
                    layouts.into_iter().map(|(name, it)| (name.into(), json!(it))).collect(),
                    packed,
                ));
            }
        }
    }

    /// What was left out.
    fn notes(&self) -> Vec<String> {
        let thinned = (self.motion.is_thinned || self.minds.is_thinned).then(|| {
            let (motion, minds) = (self.motion.interval(), self.minds.interval());
            format!(
                "The replay is thinned out to stay small: motion every {motion} s, minds every {minds} s."
            )
        });
        let queues = (self.bodiless.is_thinned && self.bodiless.samples.size() > 0)
            .then(|| format!("Those without a body are sampled every {} s.", self.bodiless.interval()));
        let is_unseen =
            self.followed.is_some_and(|id| !self.motion.samples.actors.contains_key(&key(id.object())));
        let indoors = is_unseen.then(|| "The person who is followed stayed indoors all this time.".into());
        thinned.into_iter().chain(queues).chain(indoors).chain(self.timeline.note()).collect()
    }

    /// Writes the page, and says on standard error what it leaves out.
    pub fn write(&mut self, out: &mut impl Write) -> Result<()> {
        self.timeline.settle(f64::INFINITY);
        let (layouts, tables) = self.tables()?;
        let notes = self.notes();
        notes.iter().for_each(|note| tell!("note: {note}"));
        let recorded = json!({
            "notes": notes,
            "end": self.now(),
            "followed": self.followed.map(|id| key(id.object())),
            "motionInterval": self.motion.interval(),
            "mindInterval": self.minds.interval(),
            "bodilessInterval": self.bodiless.interval(),
            "roads": self.bodiless.samples.roads,
            "names": self.bodiless.samples.names,
            "actors": self.motion.samples.actors,
            "fixtures": self.fixtures.all().collect::<Vec<_>>(),
            "words": self.minds.samples.words,
            "branches": self.minds.samples.branches,
            "timeline": self.timeline,
            "tables": layouts,
        });
        page::write(out, &page::Header { stage: &self.stage, recorded: Some(recorded), ride: None }, &tables)
    }
}
