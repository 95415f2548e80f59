//! `--replay`: records a run into a page that works offline. The page's sources are in `cli/web`,
//! and `src/format.d.ts` there describes what is written here.

pub mod drawing;
mod minds;
mod motion;
mod obstacles;
mod page;
mod reel;
mod table;
mod timeline;

use std::path::Path;

use anyhow::Result;
use ca2rve::{Clock, ObjectId};
use ca2rve_road_network::Dimensions;
use ca2rve_simulation::Simulation;
use drawing::{Bridges, Drawing};
use minds::Minds;
use motion::Motion;
use obstacles::Obstacles;
use reel::Reel;
use serde_json::json;
use timeline::Timeline;

use crate::files::Draft;
use crate::run::Recording;

/// The most numbers kept of motion, and of minds. They bound the memory here and in the browser.
const MOTION_BUDGET: usize = 12_500_000;
const MIND_BUDGET: usize = 12_500_000;
/// The most bytes that samples take in the file.
const MOST_BYTES: usize = 20_000_000;

const NOBODY: i32 = -1;

/// What the page knows an agent by.
fn key(agent: ObjectId) -> i32 {
    i32::try_from(agent.0).unwrap_or(NOBODY)
}

pub struct Replay {
    out: Draft,
    title: String,
    start: Clock,
    drawing: Drawing,
    motion: Reel<Motion>,
    minds: Reel<Minds>,
    obstacles: Obstacles,
    timeline: Timeline,
}

impl Replay {
    pub fn new(path: &Path, title: String, simulation: &Simulation) -> Result<Self> {
        let (out, start) = (Draft::new(path)?, simulation.clock());
        let bridges = Bridges::new(simulation.map());
        let drawing = Drawing::new(simulation.map(), &bridges);
        let motion = Reel::new(Motion::new(drawing.origin.into(), bridges), MOTION_BUDGET, start.dt());
        let minds = Reel::new(Minds::new(drawing.origin.into()), MIND_BUDGET, start.dt());
        let obstacles = Obstacles::new(drawing.origin.into());
        Ok(Self { out, title, start, drawing, motion, minds, obstacles, timeline: Timeline::default() })
    }

    /// The layout of the tables and their packed bytes, thinned out until they fit.
    fn tables(&mut self) -> Result<([table::Layout; 4], String)> {
        loop {
            let (motion, minds, mut bytes) = (&self.motion.samples, &self.minds.samples, Vec::new());
            let layouts = [
                motion.poses.encode(&mut bytes),
                motion.phases.encode(&mut bytes),
                minds.states.encode(&mut bytes),
                minds.percepts.encode(&mut bytes),
            ];
            let packed = page::pack(&bytes)?;
            if packed.len() <= MOST_BYTES || !(self.minds.thin() | self.motion.thin()) {
                return Ok((layouts, packed));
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
        thinned.into_iter().chain(self.timeline.is_cut().then(Timeline::note)).collect()
    }
}

impl Recording for Replay {
    fn record(&mut self, simulation: &Simulation) -> Result<()> {
        let step = simulation.clock().steps() - self.start.steps();
        self.motion.record(step, simulation);
        self.minds.record(step, simulation);
        self.obstacles.record(simulation);
        self.timeline.record(simulation);
        Ok(())
    }

    fn finish(mut self: Box<Self>, simulation: &Simulation) -> Result<()> {
        let ([poses, phases, states, percepts], tables) = self.tables()?;
        let notes = self.notes();
        notes.iter().for_each(|note| eprintln!("note: {note}"));
        let header = json!({
            "version": 1,
            "title": self.title,
            "notes": notes,
            "start": self.start.now(),
            "end": simulation.clock().now(),
            "step": self.start.dt(),
            "motionInterval": self.motion.interval(),
            "mindInterval": self.minds.interval(),
            "overhang": Dimensions::OVERHANG,
            "map": self.drawing,
            "places": motion::places(simulation.map()),
            "actors": self.motion.samples.actors,
            "obstacles": self.obstacles.stays,
            "roles": self.minds.samples.roles,
            "timeline": self.timeline,
            "tables": { "poses": poses, "phases": phases, "states": states, "percepts": percepts },
        });
        page::write(&mut self.out, &page::pack(&serde_json::to_vec(&header)?)?, &tables)?;
        self.out.finish()
    }
}
