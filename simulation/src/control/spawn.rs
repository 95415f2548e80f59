//! The vehicle that a command puts on the road.

use ca2rve::road::VehicleKind;
use serde::{Deserialize, Serialize};

/// What [`Command::Spawn`](crate::Command::Spawn) puts on the road, and where.
///
/// ```
/// use ca2rve::road_network::Network;
/// use ca2rve_simulation::{Command, Simulation, Spawn};
///
/// let mut town = Simulation::builder(Network::town()?).build()?;
/// town.command(&Spawn::new("Ada", "westgate-market_0", 10.0).with_speed(5.0).into())?;
/// town.command(&Command::distract("Ada", 2.0))?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[must_use]
pub struct Spawn {
    /// Its name, which nobody else may have.
    pub name: String,
    /// What it is. The default is a car.
    pub kind: Option<VehicleKind>,
    /// Its lane.
    pub lane: String,
    /// Its place.
    pub at: f64,
    /// Its speed. The default is 0.
    pub speed: Option<f64>,
    /// The roads to pass, after which it leaves. Without any it roams.
    #[serde(default)]
    pub route: Vec<String>,
    /// Its driver's O, C, E, A and N, from -1 to 1. Without them it is drawn from the population.
    #[serde(default)]
    pub profile: Option<[f64; 5]>,
    /// The id of the participant who drives: one who waits for a car, or with a `profile` a new one.
    #[serde(default)]
    pub participant: Option<String>,
}

impl Spawn {
    /// A car that stands `at` so many metres along `lane`, and then roams.
    pub fn new(name: &str, lane: &str, at: f64) -> Self {
        Self {
            name: name.into(),
            kind: None,
            lane: lane.into(),
            at,
            speed: None,
            route: Vec::new(),
            profile: None,
            participant: None,
        }
    }

    /// Sets what it is.
    pub fn with_kind(self, kind: VehicleKind) -> Self {
        Self { kind: Some(kind), ..self }
    }

    /// Sets its speed, in m/s.
    pub fn with_speed(self, speed: f64) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Sets its driver's five traits.
    pub fn with_profile(self, traits: [f64; 5]) -> Self {
        Self { profile: Some(traits), ..self }
    }

    /// Sets the id of the participant who drives.
    pub fn with_participant(self, id: &str) -> Self {
        Self { participant: Some(id.into()), ..self }
    }

    /// Sets the roads to pass.
    pub fn with_route(self, roads: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { route: roads.into_iter().map(Into::into).collect(), ..self }
    }
}
