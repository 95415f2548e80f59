//! The vehicles and people of one step, indexed by segment.

mod filling;
mod queries;

use std::sync::Arc;

use ca2rve_crowd::NeighbourGrid;
use ca2rve_perception::ObjectId;
use ca2rve_road_network::{LanePosition, Network, SegmentId, SizeClasses, Walls};
use nalgebra::{Point3, Vector2};

use crate::appearance::Appearance;
use crate::closure::Barrier;
use crate::obstacle::{Constriction, Fixture};
use crate::occluders::Occluders;
use crate::occupancy::LaneOccupancy;
use crate::section::Tables;
use crate::sightlines::Sightlines;
use crate::single_track::SingleTracks;
use crate::vistas::Vistas;
use crate::{Gesture, Manner, Obstacle, Prop, SpeedSign, Walker};

/// A person or a player near a segment.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bystander {
    pub id: ObjectId,
    pub body: Prop,
    pub velocity: Vector2<f64>,
    pub place: LanePosition,
    pub manner: Manner,
}

/// Collects the vehicles and people of one step. See [`Traffic::freeze`](crate::Traffic::freeze).
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) map: Arc<Network>,
    pub(crate) vehicles: Vec<Appearance>,
    /// Theirs, side by side for the occupancy.
    odometers: Vec<f64>,
    pub(crate) occupancy: LaneOccupancy,
    /// Those of all vehicles.
    pub(crate) classes: SizeClasses,
    pub(crate) constrictions: Vec<Constriction>,
    /// Each obstacle under each segment that it is near.
    pub(crate) fixtures: Vec<Fixture>,
    pub(crate) barriers: Vec<Barrier>,
    pub(crate) single_tracks: SingleTracks,
    /// Who overtakes on which lane, and where on it oncoming traffic has to stop.
    pub(crate) overtakers: Vec<(SegmentId, u32, f64)>,
    /// By segment.
    pub(crate) bystanders: Vec<Bystander>,
    people: Vec<(ObjectId, Walker)>,
    crowd: NeighbourGrid,
    /// Each player's body and speed.
    pub(crate) players: Vec<(ObjectId, Prop, f64)>,
    pub(crate) signs: Vec<(ObjectId, SpeedSign)>,
    /// What blocks the view: props, buildings, and vehicles and obstacles.
    pub(crate) props: Occluders,
    /// Those of the map, unless it has none or they are switched off.
    pub(crate) walls: Option<Arc<Walls>>,
    /// They are worked out when the scene is first frozen with walls.
    pub(crate) vistas: Option<Arc<Vistas>>,
    pub(crate) bodies: Occluders,
    pub(crate) sightlines: Sightlines,
    /// What players amount to who have been left across lanes.
    pub(crate) abandoned: Vec<(ObjectId, Obstacle)>,
    /// Whether anybody is urging, and whether cars may hide anybody.
    pub(crate) has_urging: bool,
    /// Whether anybody asks to be let into a lane.
    pub(crate) has_asking: bool,
    /// The emergency vehicles.
    pub(crate) sirens: Vec<u32>,
    pub(crate) wrecks: Vec<u32>,
    /// For whom each is meant, in order, and who makes it.
    pub(crate) gestures: Vec<(ObjectId, u32, Gesture)>,
    /// Who is off its line, in a slow manoeuvre or after a crash, and the ground that it needs.
    pub(crate) areas: Vec<(u32, Prop)>,
    /// Each lane into which somebody reaches from another, in order, and who does.
    pub(crate) protruding: Vec<(SegmentId, u32)>,
    has_children: bool,
    /// How many of `vehicles` are of this step.
    count: usize,
    tables: Vec<Tables>,
    tables_in_use: usize,
}

impl Scene {
    pub(crate) fn new(map: Arc<Network>) -> Self {
        let occupancy = LaneOccupancy::new(map.segments().len());
        Self {
            walls: walls_of(&map),
            vistas: None,
            single_tracks: SingleTracks::new(&map),
            map,
            vehicles: Vec::new(),
            odometers: Vec::new(),
            occupancy,
            classes: SizeClasses::default(),
            constrictions: Vec::new(),
            fixtures: Vec::new(),
            barriers: Vec::new(),
            overtakers: Vec::new(),
            bystanders: Vec::new(),
            people: Vec::new(),
            crowd: NeighbourGrid::default(),
            players: Vec::new(),
            signs: Vec::new(),
            props: Occluders::default(),
            bodies: Occluders::default(),
            sightlines: Sightlines::default(),
            abandoned: Vec::new(),
            has_urging: false,
            has_asking: false,
            sirens: Vec::new(),
            wrecks: Vec::new(),
            gestures: Vec::new(),
            areas: Vec::new(),
            protruding: Vec::new(),
            has_children: false,
            count: 0,
            tables: vec![Tables::default()],
            tables_in_use: 1,
        }
    }
}

pub(crate) fn walls_of(map: &Network) -> Option<Arc<Walls>> {
    Some(map.walls()).filter(|it| !it.is_empty()).cloned()
}

/// The place on lane `other` that is abreast of `point`, which lies at `s` on `lane`.
#[doc(hidden)]
pub fn abreast(map: &Network, point: Point3<f64>, (lane, s): (SegmentId, f64), other: SegmentId) -> f64 {
    let guess = s * map[other].length() / map[lane].length().max(1e-3);
    map[other].line().project_between(point, guess - 25.0, guess + 25.0).0
}
