//! One ride, and the files and pages that are made of it.

use anyhow::{Result, ensure};
use ca2rve_ride::{Controls, Debrief, Ending, Ride};
use serde_json::json;

use super::Phase;
use crate::files::refuse_clashes;
use crate::replay::{Replay, key, page};
use crate::run::{self, Recording, RunArgs};

pub struct Outing {
    pub ride: Ride,
    pub phase: Phase,
    pub replay: Replay,
    /// The files that were asked for.
    recordings: Vec<Box<dyn Recording>>,
}

impl Outing {
    pub fn new(args: &RunArgs, warn: &mut dyn FnMut(&[String])) -> Result<Self> {
        ensure!(args.save.is_none() && args.resume.is_none(), "--save and --resume cannot be used with ride");
        let mut options = args.options();
        (options.measure, options.duration) = (args.thresholds()?, args.duration);
        let ride = Ride::launch(&options, warn)?;
        refuse_clashes(ride.files().to_vec(), args.outputs())?;
        let mut outing = Self {
            replay: Replay::on_roads(options.title(), ride.simulation()),
            recordings: run::recordings(args, ride.simulation())?,
            phase: Phase::Ready,
            ride,
        };
        outing.record()?;
        Ok(outing)
    }

    /// The page that shows this ride, and any other with the same arguments.
    pub fn page(&self) -> Result<Vec<u8>> {
        let (Self { ride, replay: Replay { stage, .. }, .. }, mut out) = (self, Vec::new());
        let [x, y] = stage.map.origin;
        let course: Vec<_> =
            ride.course().iter().map(|point| json!({ "x": point.x - x, "y": point.y - y })).collect();
        let ride = json!({
            "rider": key(ride.rider().object()),
            "course": course,
            "finish": ride.finish(),
            "briefing": ride.briefing(),
        });
        page::write(&mut out, &page::Header { stage, recorded: None, ride: Some(ride) }, "")?;
        Ok(out)
    }

    fn record(&mut self) -> Result<()> {
        self.replay.record(self.ride.simulation());
        self.recordings.iter_mut().try_for_each(|recording| recording.record(self.ride.simulation()))
    }

    /// Rides on for one step, and says if that was the last.
    pub fn step(&mut self, controls: Controls) -> Result<Option<Ending>> {
        let ending = self.ride.step(controls)?;
        if ending != Some(Ending::Stopped) {
            self.record()?;
        }
        Ok(ending)
    }

    /// Ends the ride, and returns its debrief.
    pub fn end(&mut self, ending: Ending) -> Debrief {
        self.phase = Phase::Over;
        self.ride.debrief(ending)
    }

    /// Completes the files, and returns the page of the replay.
    pub fn write_files(&mut self) -> Result<Vec<u8>> {
        self.recordings.drain(..).try_for_each(|recording| recording.finish(self.ride.simulation()))?;
        let mut page = Vec::new();
        self.replay.write(&mut page)?;
        Ok(page)
    }
}
