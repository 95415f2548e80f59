//! One evacuation, and what is watched in it.

use ca2rve::road_network::Network;
use ca2rve_simulation::{AgentId, Event, FloorPlan, Newcomers, Simulation};

use crate::ExperimentError;
use crate::replay::Recorder;

/// The run ends after this many seconds, whoever is left.
const LONGEST: f64 = 1200.0;

pub(super) type Corners = [[f64; 2]; 2];

pub(super) fn polygon(corners: &[[f64; 2]]) -> String {
    let ring: Vec<_> = corners.iter().chain(corners.first()).map(|[x, y]| format!("{x} {y}")).collect();
    format!("POLYGON (({}))", ring.join(", "))
}

pub(super) fn rectangle([[west, south], [east, north]]: Corners) -> String {
    polygon(&[[west, south], [east, south], [east, north], [west, north]])
}

pub(super) fn line([[x, y], [to_x, to_y]]: Corners) -> String {
    format!("LINESTRING ({x} {y}, {to_x} {to_y})")
}

/// A floor of these rectangles, on which the alarm sounds at once.
pub(super) fn floor(parts: &[Corners]) -> FloorPlan {
    let parts: Vec<_> = parts.iter().copied().map(rectangle).collect();
    FloorPlan::new(&format!("GEOMETRYCOLLECTION ({})", parts.join(", "))).with_alarm(0.0)
}

pub(super) fn crowd(count: usize, within: Corners) -> Newcomers {
    Newcomers::new("evacuee", count).within(&rectangle(within))
}

#[derive(Clone)]
pub(super) struct Drill {
    pub floor: FloorPlan,
    pub people: Vec<Newcomers>,
    pub seed: u64,
}

pub(super) struct Escape {
    pub agent: AgentId,
    pub exit: String,
    pub seconds: f64,
}

/// Those who have left, in order.
pub(super) struct Outcome {
    pub escapes: Vec<Escape>,
    /// In the order of entering.
    pub entered: Vec<AgentId>,
}

impl Outcome {
    /// The seconds until the last has left, which are infinite if somebody never has.
    pub fn seconds(&self) -> f64 {
        self.escapes
            .last()
            .filter(|_| self.escapes.len() == self.entered.len())
            .map_or(f64::INFINITY, |it| it.seconds)
    }

    pub fn through(&self, exit: &str) -> usize {
        self.escapes.iter().filter(|it| it.exit == exit).count()
    }
}

impl Drill {
    /// `watch` sees the start and every step.
    pub fn run(&self, mut watch: impl FnMut(&Simulation)) -> Result<Outcome, ExperimentError> {
        let nowhere = Network::without_roads().map_err(ExperimentError::output)?;
        let mut simulation =
            Simulation::builder(nowhere).floor(self.floor.clone()).seed(self.seed).threads(1).build()?;
        let entered =
            self.people.iter().map(|it| simulation.enter(it)).collect::<Result<Vec<_>, _>>()?.concat();
        let mut escapes = Vec::new();
        watch(&simulation);
        while escapes.len() < entered.len() && simulation.clock().now() < LONGEST {
            simulation.step();
            watch(&simulation);
            escapes.extend(simulation.events().iter().filter_map(|event| match event {
                Event::Escaped { agent, exit, seconds, .. } => {
                    Some(Escape { agent: *agent, exit: exit.clone(), seconds: *seconds })
                }
                _ => None,
            }));
        }
        Ok(Outcome { escapes, entered })
    }

    pub fn play(&self, recorder: &mut dyn Recorder) -> Result<(), ExperimentError> {
        self.run(|simulation| recorder.simulation(simulation)).map(drop)
    }
}
