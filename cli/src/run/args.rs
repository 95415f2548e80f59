//! The arguments of `ca2rve run`.

use std::path::PathBuf;

use ca2rve_road_network::Point3;
use ca2rve_simulation::{Drivers, Observer};
use clap::ValueEnum;

/// The flags that set a run up, which a snapshot has already done.
const SETUP: [&str; 25] = [
    "residents",
    "follow",
    "buildings",
    "start",
    "level",
    "observer",
    "near",
    "visible",
    "budget",
    "input",
    "vehicles",
    "cyclists",
    "pedestrians",
    "distraction",
    "ideal",
    "inattention",
    "towing",
    "routes",
    "step",
    "seed",
    "drivers",
    "fog",
    "mapping",
    "participants",
    "following",
];

/// Drive traffic on a map
#[derive(Debug, Default, clap::Args)]
#[command(group = clap::ArgGroup::new("measures").multiple(true), group = clap::ArgGroup::new("observers").multiple(true))]
pub struct RunArgs {
    /// A .xodr, .net.xml, .osm (each also .gz), .roads, .sumocfg or scenario .toml, grid:N[:LENGTH] or crossroads [default: the built-in town]
    pub input: Option<PathBuf>,
    /// Keep this many vehicles driving [default: as suits the map, or none with --routes or --residents]
    #[arg(long, value_name = "N")]
    pub vehicles: Option<usize>,
    /// Keep this many cyclists riding [default: 0]
    #[arg(long, value_name = "N")]
    pub cyclists: Option<usize>,
    /// Keep this many people walking, on a map with sidewalks [default: 0]
    #[arg(long, value_name = "N")]
    pub pedestrians: Option<usize>,
    /// House this many people, who live a day in the town on foot, by bicycle and by car [default: 0]
    #[arg(long, value_name = "N")]
    pub residents: Option<usize>,
    /// Whether the map's buildings block sight [default: on]
    #[arg(long)]
    pub buildings: Option<Switch>,
    /// The time of day at which the run begins, as 7:30 or in seconds [default: 0]
    #[arg(long, value_name = "TIME", value_parser = time_of_day)]
    pub start: Option<f64>,
    /// SUMO trips, routes and flows; separate several files with commas
    #[arg(long, value_name = "FILE", value_delimiter = ',')]
    pub routes: Vec<PathBuf>,
    /// Seconds to simulate [default: 120, until all trips are done, or a day with --residents]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub duration: Option<f64>,
    /// The step in seconds, from 0.001 to 1 [default: 0.1]
    #[arg(long, value_name = "S", allow_negative_numbers = true)]
    pub step: Option<f64>,
    /// The seed of all randomness [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Threads to use, which changes no result [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub threads: Option<u16>,
    /// The kind of driver [default: emotion]
    #[arg(long)]
    pub drivers: Option<DriverKind>,
    /// The level of detail of all whom no observer sees [default: cognitive, or mesoscopic with --observer]
    #[arg(long)]
    pub level: Option<Level>,
    /// Choose the levels around a point, or around one of the vehicles; it can be given several times
    #[arg(long, value_name = "X,Y|follow", value_parser = observer, allow_hyphen_values = true, group = "observers")]
    pub observer: Vec<Observer>,
    /// Let an observer follow the person of this name, such as the resident r0, from door to door
    #[arg(long, value_name = "NAME", group = "observers")]
    pub follow: Option<String>,
    /// Agents this near to an observer are cognitive [default: 120]
    #[arg(long, value_name = "M", requires = "observers", allow_negative_numbers = true)]
    pub near: Option<f64>,
    /// The range of an observer's view, in which all have bodies [default: 300]
    #[arg(long, value_name = "M", requires = "observers", allow_negative_numbers = true)]
    pub visible: Option<f64>,
    /// The most cognitive agents around the observers [default: 100]
    #[arg(long, value_name = "N", requires = "observers")]
    pub budget: Option<usize>,
    /// The range of sight in metres [default: 300]
    #[arg(long, value_name = "M", allow_negative_numbers = true)]
    pub fog: Option<f64>,
    /// The share of drivers who take their eyes off the road now and then [default: 0]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    pub distraction: Option<f64>,
    /// Drivers without human error: no delay, misjudgement, drift or wander
    #[arg(long)]
    pub ideal: bool,
    /// How far all drivers' eyes leave the road [default: none]
    #[arg(long)]
    pub inattention: Option<Inattention>,
    /// Seconds after which a wreck is towed away [default: 60]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub towing: Option<f64>,
    /// A TOML file of task parameters that replace the drivers' own
    #[arg(long, value_name = "FILE")]
    pub mapping: Option<PathBuf>,
    /// A CSV file with the columns id, O, C, E, A and N, of people who each drive once
    #[arg(long, value_name = "FILE.csv")]
    pub participants: Option<PathBuf>,
    /// The following law: idm, gipps or krauss [default: idm]
    #[arg(long, value_name = "NAME")]
    pub following: Option<String>,
    /// Record a row for each driver: its traits, and how it drove
    #[arg(long, value_name = "FILE.csv", group = "measures")]
    pub behaviour: Option<PathBuf>,
    /// Record a row for each conflict and crash
    #[arg(long, value_name = "FILE.csv", group = "measures")]
    pub conflicts: Option<PathBuf>,
    /// A time to collision below this makes a conflict [default: 1]
    #[arg(long, value_name = "S", requires = "measures", allow_negative_numbers = true)]
    pub ttc: Option<f64>,
    /// A post-encroachment time below this makes one [default: 1]
    #[arg(long, value_name = "S", requires = "measures", allow_negative_numbers = true)]
    pub pet: Option<f64>,
    /// A deceleration rate to avoid a crash above this makes one [default: 3.35]
    #[arg(long, value_name = "M/S2", requires = "measures", allow_negative_numbers = true)]
    pub drac: Option<f64>,
    /// Record every pose: .csv, or .xml as SUMO's fcd-output
    #[arg(long, value_name = "FILE")]
    pub trajectories: Option<PathBuf>,
    /// Seconds between recorded poses [default: every step]
    #[arg(long, value_name = "S", value_parser = seconds, requires = "trajectories")]
    pub every: Option<f64>,
    /// Record every finished trip as SUMO's tripinfo
    #[arg(long, value_name = "FILE")]
    pub tripinfo: Option<PathBuf>,
    /// Write a replay page that works offline
    #[arg(long, value_name = "FILE.html")]
    pub replay: Option<PathBuf>,
    /// Write a snapshot at the end
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Go on from a snapshot for a further --duration
    #[arg(long, value_name = "FILE", conflicts_with_all = SETUP)]
    pub resume: Option<PathBuf>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum DriverKind {
    /// Follows the rules whatever comes of it
    Rule,
    /// Has a static personality
    Personality,
    /// Has a personality that emotion shifts
    Emotion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Inattention {
    /// They never do
    None,
    /// Everybody glances away as measured in ordinary driving
    Natural,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Level {
    /// Perception, emotion and a behaviour tree
    Cognitive,
    /// The same rules of driving, on exact neighbours
    Simplified,
    /// Entries in queues, with no bodies
    Mesoscopic,
}

impl From<DriverKind> for Drivers {
    fn from(kind: DriverKind) -> Self {
        match kind {
            DriverKind::Rule => Self::Rule,
            DriverKind::Personality => Self::Personality,
            DriverKind::Emotion => Self::Emotion,
        }
    }
}

impl RunArgs {
    /// What bare `ca2rve` runs.
    pub fn showcase() -> Self {
        Self { replay: Some("replay.html".into()), duration: Some(180.0), ..Self::default() }
    }
}

fn observer(text: &str) -> Result<Observer, String> {
    let point = text.split_once(',').and_then(|(x, y)| x.trim().parse().ok().zip(y.trim().parse().ok()));
    match point {
        Some((x, y)) => Ok(Observer::At(Point3::new(x, y, 0.0))),
        None if text == "follow" => Ok(Observer::FollowingAny),
        None => Err("expected X,Y in the coordinates of the map, or follow".into()),
    }
}

fn time_of_day(text: &str) -> Result<f64, String> {
    let Some((hours, minutes)) = text.split_once(':') else { return seconds(text) };
    let time = hours
        .parse::<u8>()
        .ok()
        .zip(minutes.parse::<u8>().ok())
        .filter(|&(hours, minutes)| hours < 24 && minutes < 60);
    time.map(|(hours, minutes)| 3600.0 * f64::from(hours) + 60.0 * f64::from(minutes))
        .ok_or_else(|| "expected a time from 0:00 to 23:59, or seconds".into())
}

fn seconds(text: &str) -> Result<f64, String> {
    let in_range = |seconds: &f64| (0.0..=1e9).contains(seconds);
    text.parse().ok().filter(in_range).ok_or_else(|| "expected seconds, from 0 to 1e9".into())
}
