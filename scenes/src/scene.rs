//! A scene, and the simulation that it stands for.

use ca2rve::driver::Halt;
use ca2rve::road::{Obstacle, VehicleKind};
use ca2rve::road_network::{Dimensions, Network, RoadId, SegmentId, Side};
use ca2rve_simulation::{Level, Simulation, Trip};
use serde::{Deserialize, Serialize};

use crate::{Error, Layout};

/// All that decides a run. Every driver in it is attentive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// For the drivers' personalities and choices.
    pub seed: u64,
    /// The map.
    pub layout: Layout,
    /// The side that traffic keeps to.
    pub side: Side,
    /// In seconds.
    pub step: f64,
    /// The level of every driver.
    pub level: Level,
    /// The range of sight in metres, if there is fog.
    pub fog: Option<f64>,
    /// How many people walk about.
    pub pedestrians: usize,
    /// Cars that stand in a lane for good.
    pub parked: Vec<Parked>,
    /// The demand.
    pub departures: Vec<Departure>,
}

/// A car without a driver.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Parked {
    /// The name of its lane.
    pub lane: String,
    /// The metres along that.
    pub at: f64,
    /// The metres from the middle of the lane toward the kerb.
    pub kerbward: f64,
}

/// One trip.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Departure {
    /// In seconds.
    pub time: f64,
    /// The name of its first road.
    pub from: String,
    /// The name of its last road.
    pub to: String,
    /// Its vehicle.
    pub kind: VehicleKind,
    /// In metres, if not that of its kind.
    pub length: Option<f64>,
    /// The seconds for which it breaks down, in the kerb lane two thirds along its first road.
    pub breakdown: Option<f64>,
    /// It spends those parked at the kerb.
    #[serde(default)]
    pub parks: bool,
}

impl Departure {
    /// A car.
    pub fn new(time: f64, from: &str, to: &str) -> Self {
        Self {
            time,
            from: from.into(),
            to: to.into(),
            kind: VehicleKind::Car,
            length: None,
            breakdown: None,
            parks: false,
        }
    }

    /// The longest vehicles have no place clear of junctions on a short road.
    pub(crate) fn has_room_to_start(&self, map: &Network) -> bool {
        let start = self.size().ok().zip(map.segment_named(&format!("{}_0", self.from)));
        start.is_some_and(|(size, lane)| !map.clear_part(lane, map.size_class(size)).is_empty())
    }

    fn size(&self) -> Result<Dimensions, Error> {
        let usual = self.kind.dimensions();
        Ok(Dimensions::new(self.length.unwrap_or(usual.length()), usual.width())?)
    }

    fn trip(&self, map: &Network) -> Result<Trip, Error> {
        let mut trip = Trip::new(self.time, vec![road_named(map, &self.from)?, road_named(map, &self.to)?])
            .by(self.kind)
            .sized(self.size()?);
        if let Some(seconds) = self.breakdown {
            let lane = lane_named(map, &format!("{}_0", self.from))?;
            let halt = Halt::new(map, lane, map[lane].length() * 2.0 / 3.0, seconds)?;
            trip = trip.from_lane(0).halting(if self.parks { halt.at_kerb() } else { halt });
        }
        Ok(trip.entering_at(f64::INFINITY))
    }
}

fn lane_named(map: &Network, name: &str) -> Result<SegmentId, Error> {
    map.segment_named(name).ok_or_else(|| Error::Missing(format!("lane {name}")))
}

fn road_named(map: &Network, name: &str) -> Result<RoadId, Error> {
    let road = map.roads().find(|(_, road)| road.name() == name);
    road.map(|(id, _)| id).ok_or_else(|| Error::Missing(format!("road {name}")))
}

impl Scene {
    /// An empty map in clear weather, with cognitive drivers who keep right, at ten steps a second.
    pub fn on(layout: Layout) -> Self {
        Self {
            seed: 0,
            layout,
            side: Side::Right,
            step: 0.1,
            level: Level::Cognitive,
            fog: None,
            pedestrians: 0,
            parked: Vec::new(),
            departures: Vec::new(),
        }
    }

    /// The simulation before its first step, on one thread.
    ///
    /// # Errors
    /// If something does not fit the map.
    pub fn simulation(&self) -> Result<Simulation, Error> {
        let builder = Simulation::builder(self.layout.build(self.side)?)
            .seed(self.seed)
            .step(self.step)
            .level(self.level);
        let builder = self.fog.into_iter().fold(builder, |builder, range| builder.sight(range));
        let mut simulation = builder.pedestrians(self.pedestrians).threads(1).build()?;
        for it in &self.parked {
            let (map, lateral) = (simulation.map(), self.side.sign() * it.kerbward);
            simulation.place(Obstacle::new(
                map,
                lane_named(map, &it.lane)?,
                it.at,
                lateral,
                Dimensions::CAR,
            )?)?;
        }
        for departure in &self.departures {
            simulation.schedule(departure.trip(simulation.map())?)?;
        }
        Ok(simulation)
    }
}
