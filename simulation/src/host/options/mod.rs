//! One way from options to a simulation, for the command line and for every binding.

mod check;
mod drivers;
mod error;
mod input;
mod launch;
mod observers;

use std::collections::BTreeMap;
use std::path::PathBuf;

use ca2rve::driver::{Occasion, Plugins, Stirring};
use ca2rve::emotion::Affect;
use ca2rve::personality::{Mapping, Participant, Population};
pub use error::OptionsError;
pub use input::Input;
use serde::Deserialize;

use super::{Files, Roads};
use crate::measures::Thresholds;
use crate::{Drivers, FloorPlan, Inattention, Level, Newcomers, Observer, Place, QueuedGrid, Simulation};

/// The options of `ca2rve run` that set a simulation up, under the same names and with the same
/// defaults. What is left out follows the input, where that is a scenario or a SUMO configuration.
///
/// ```
/// use ca2rve_simulation::host::Options;
///
/// let mut options = Options::default();
/// (options.input, options.vehicles) = (Some("grid:3:200".into()), Some(12));
/// let (simulation, _) = options.simulation(&mut |warnings| eprintln!("{warnings:?}"))?;
/// assert_eq!(simulation.members().len(), 12);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// A map file, a `.sumocfg`, a scenario, `grid:N[:LENGTH]` or `crossroads`. The default is the
    /// built-in town.
    pub input: Option<PathBuf>,
    /// Splines to make the map of, in place of an input.
    pub splines: Option<Roads>,
    /// The cars to keep driving. The default suits the map, and is none where there are routes.
    pub vehicles: Option<usize>,
    /// The cyclists to keep riding.
    pub cyclists: Option<usize>,
    /// The people to keep walking, on a map with sidewalks.
    pub pedestrians: Option<usize>,
    /// The people who live their days in the town.
    pub residents: Option<usize>,
    /// The resident or the person whom an observer follows, by name.
    pub follow: Option<String>,
    /// Whether the map's buildings block sight.
    pub buildings: Option<bool>,
    /// A floor. Without an input there are then no roads.
    pub floor: Option<FloorPlan>,
    /// Places that offer something.
    pub places: Vec<Place>,
    /// People who enter at the start.
    pub people: Vec<Newcomers>,
    /// The time of the first step, in seconds after midnight.
    pub start: Option<f64>,
    /// Files of SUMO trips, routes and flows.
    pub routes: Vec<PathBuf>,
    /// The seconds that will be simulated. Only demand that is too large to hold is cut off there.
    pub duration: Option<f64>,
    /// The step in seconds.
    pub step: Option<f64>,
    /// The seed of all randomness.
    pub seed: Option<u64>,
    /// The number of threads. The default is one per core.
    pub threads: Option<usize>,
    /// The kind of driver.
    pub drivers: Option<Drivers>,
    /// The level of all whom no observer sees.
    pub level: Option<Level>,
    /// The observers. In text, each is `[x, y]` or `"follow"`, and one needs no list around it.
    #[serde(deserialize_with = "observers::read")]
    pub observer: Vec<Observer>,
    /// The distance from an observer within which agents are cognitive.
    pub near: Option<f64>,
    /// The range of an observer's view.
    pub visible: Option<f64>,
    /// The most cognitive agents around the observers.
    pub budget: Option<usize>,
    /// The range of sight.
    pub fog: Option<f64>,
    /// The share of drivers who take their eyes off the road now and then.
    pub distraction: Option<f64>,
    /// Whether drivers are free of human error.
    pub ideal: Option<bool>,
    /// How far all drivers' eyes leave the road.
    pub inattention: Option<Inattention>,
    /// The seconds after which a wreck is towed away.
    pub towing: Option<f64>,
    /// A TOML file of task parameters that replace the drivers' own.
    pub mapping: Option<PathBuf>,
    /// Such parameters themselves, in place of the file.
    #[serde(skip)]
    pub parameters: Option<Mapping>,
    /// Where personalities come from. A scenario with populations of its own refuses it.
    #[serde(skip)]
    pub population: Option<Population>,
    /// A CSV file of participants, who each drive once.
    pub participants: Option<PathBuf>,
    /// Such participants themselves, in place of the file.
    #[serde(skip)]
    pub enrolled: Option<Vec<Participant>>,
    /// The name of the following law.
    pub following: Option<String>,
    /// Parts in the place of the drivers' own. They come before a law that is named.
    #[serde(skip)]
    pub plugins: Plugins,
    /// The emotion model.
    #[serde(skip)]
    pub affect: Option<Affect>,
    /// What some occasions stir, in place of what they otherwise would.
    pub appraisals: BTreeMap<Occasion, Stirring>,
    /// Habits to switch on or off, by name.
    pub habits: BTreeMap<String, bool>,
    /// Human factors to switch on or off, by name.
    pub human_factors: BTreeMap<String, bool>,
    /// Records behaviour and conflicts, with these thresholds.
    pub measure: Option<Thresholds>,
    /// A snapshot to go on from, in place of all options but `threads`, `duration`, `measure` and `plugins`.
    pub resume: Option<PathBuf>,
    /// Where all paths lead. The default is the disk.
    #[serde(skip)]
    pub files: Files,
    /// What messages put in front of an option's name, such as `--`.
    #[doc(hidden)]
    #[serde(skip)]
    pub prefix: &'static str,
}

/// What [`Options::launch`] makes.
#[derive(Debug)]
#[non_exhaustive]
pub enum Launched {
    /// A run on a road map.
    #[non_exhaustive]
    Roads {
        /// The simulation.
        simulation: Box<Simulation>,
        /// The seconds for which its input asks to be run.
        duration: Option<f64>,
        /// The files that were read for it: the input, all that it names or includes, and those of other options.
        files: Vec<PathBuf>,
    },
    /// A run on a mesoscopic grid on which nothing needs lanes.
    #[non_exhaustive]
    Grid {
        /// The grid.
        grid: Box<QueuedGrid>,
        /// The files that were read for it.
        files: Vec<PathBuf>,
    },
}

/// Takes warnings, one source's at a time.
type Warn<'a> = &'a mut dyn FnMut(&[String]);
