//! A map as it is seen from the street.

mod greenery;
mod ground;
mod posts;

use ca2rve_road_network::{Aspect, Building, Purpose, SegmentId};
use ca2rve_simulation::Simulation;
use serde::Serialize;

use crate::{Bounds, Point, bounds_of, buildings_of, centimetres, lane_points, middle_of};

type Ring = Vec<[f64; 2]>;

/// What a viewer in three dimensions needs of a map, on level ground: surfaces, pavements, houses, signs, lights,
/// lamps and trees. It is meant to be serialised. Places are in metres from its [origin](Self::origin), and
/// headings in radians anticlockwise from east.
///
/// ```
/// use ca2rve_drawing::Scenery;
/// use ca2rve_road_network::Network;
/// use ca2rve_simulation::Simulation;
///
/// let town = Simulation::builder(Network::town()?).build()?;
/// assert!(Scenery::of(&town).aspects(&town).count() > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Serialize)]
pub struct Scenery {
    origin: [f64; 2],
    bounds: Bounds,
    keeps_left: bool,
    #[serde(flatten)]
    ground: ground::Ground,
    houses: Vec<House>,
    boxes: Vec<Block>,
    posts: Vec<posts::Post>,
    lamps: Vec<Spot>,
    trees: Vec<[f64; 2]>,
    /// A way that each signal head guards.
    #[serde(skip)]
    guarded: Vec<SegmentId>,
}

#[derive(Debug, Serialize)]
struct House {
    outlines: Vec<Ring>,
    height: f64,
    is_shop: bool,
}

#[derive(Debug, Serialize)]
struct Spot {
    at: [f64; 2],
    heading: f64,
}

/// Something of a scenario's that blocks the view.
#[derive(Debug, Serialize)]
struct Block {
    #[serde(flatten)]
    spot: Spot,
    size: [f64; 3],
}

/// Turns the map's places into the scenery's.
#[derive(Clone, Copy)]
struct Origin(Point);

impl Origin {
    fn place(self, point: Point) -> [f64; 2] {
        (point - self.0).map(centimetres).into()
    }

    fn spot(self, point: Point, facing: Point) -> Spot {
        Spot { at: self.place(point), heading: libm::atan2(facing.y, facing.x) }
    }
}

impl Scenery {
    /// That of a simulation's map, props and signs. A map without buildings gets houses for show. Lamps and trees are
    /// always for show, and hide nothing from any driver.
    pub fn of(simulation: &Simulation) -> Self {
        let (map, buildings) = (simulation.map(), buildings_of(simulation));
        let bounds = bounds_of(lane_points(map));
        let origin = Origin(middle_of(bounds));
        let house = |it: &Building| House {
            outlines: it
                .outlines()
                .map(|ring| ring.iter().map(|&it| origin.place(it.into())).collect())
                .collect(),
            height: it.height(),
            is_shop: matches!(it.purpose(), Purpose::Shop | Purpose::Leisure),
        };
        let boxes = simulation
            .props()
            .map(|(_, it)| Block { spot: origin.spot(it.centre().coords.xy(), it.axis()), size: it.size() });
        let (posts, guarded) = posts::of(simulation, origin);
        let (lamps, trees) = greenery::along_the_streets(map, &buildings, origin);
        Self {
            origin: origin.0.into(),
            bounds: [0, 1, 2, 3].map(|side| bounds[side] - origin.0[side % 2]),
            keeps_left: map.driving_side().sign() > 0.0,
            ground: ground::Ground::new(map, origin.0),
            houses: buildings.iter().map(house).collect(),
            boxes: boxes.collect(),
            posts,
            lamps,
            trees,
            guarded,
        }
    }

    /// A point amid the map, in the map's own coordinates.
    pub fn origin(&self) -> [f64; 2] {
        self.origin
    }

    /// What each signal head shows in `simulation` just now, in the order of the posts and of their heads.
    pub fn aspects(&self, simulation: &Simulation) -> impl Iterator<Item = Aspect> {
        self.guarded
            .iter()
            .map(|&way| simulation.lights().aspect(simulation.map(), way).unwrap_or(Aspect::Off))
    }
}
