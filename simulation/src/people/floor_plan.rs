//! A floor plan as its user writes it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ca2rve::people::{Doors, Storey, StoreyBuilder, encloses};
use serde::{Deserialize, Serialize};

use super::shapes::{self, Feature, Ring, Shape};
use crate::SimulationError;

/// A plan that is less across than this, in metres, is most likely in degrees.
const SMALLEST: f64 = 0.5;

/// One floor of a building. Each shape is WKT or GeoJSON, in metres.
///
/// ```
/// use ca2rve::road_network::Network;
/// use ca2rve_simulation::{FloorPlan, Newcomers, Simulation};
///
/// let room = FloorPlan::new("POLYGON ((0 0, 8 0, 8 5, 0 5, 0 0))").with_exit("east", "LINESTRING (8 2, 8 3)");
/// let mut drill = Simulation::builder(Network::without_roads()?).floor(room.with_alarm(0.0)).build()?;
/// drill.enter(&Newcomers::new("evacuee", 10))?;
/// drill.run(30.0);
/// assert_eq!(drill.statistics().escaped, 10);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[must_use]
pub struct FloorPlan {
    /// The polygons to walk on. A GeoJSON feature with the property `kind` can be an `obstacle`, an `exit` or a `door`
    /// instead, and those two go by their `name`.
    pub plan: String,
    /// In a scenario or in options, a file that holds the plan.
    pub file: Option<PathBuf>,
    /// By name: a line on the outline, which is also a door, or a polygon on the floor in which people are out.
    pub exits: BTreeMap<String, String>,
    /// By name: a line from wall to wall.
    pub doors: BTreeMap<String, String>,
    /// The doors that are closed at the start.
    pub closed: Vec<String>,
    /// The seconds from the start until the alarm sounds. Without them it takes a command.
    pub alarm: Option<f64>,
    /// Whether fear spreads.
    pub contagion: bool,
}

fn fault(name: &str, cause: impl std::fmt::Display) -> SimulationError {
    SimulationError::Setting(format!("{name}: {cause}"))
}

impl FloorPlan {
    /// A floor with no way out yet.
    pub fn new(plan: &str) -> Self {
        Self { plan: plan.into(), ..Self::default() }
    }

    /// Adds one of the [`exits`](Self::exits).
    pub fn with_exit(mut self, name: &str, shape: &str) -> Self {
        self.exits.insert(name.into(), shape.into());
        self
    }

    /// Adds one of the [`doors`](Self::doors).
    pub fn with_door(mut self, name: &str, line: &str) -> Self {
        self.doors.insert(name.into(), line.into());
        self
    }

    /// Lets a door be closed at the start.
    pub fn with_closed(mut self, door: &str) -> Self {
        self.closed.push(door.into());
        self
    }

    /// Sounds the alarm so many `seconds` after the start.
    pub fn with_alarm(self, seconds: f64) -> Self {
        Self { alarm: Some(seconds), ..self }
    }

    /// Sets whether fear spreads.
    pub fn with_contagion(self, contagion: bool) -> Self {
        Self { contagion, ..self }
    }

    /// Finds its faults, as building a simulation would.
    ///
    /// # Errors
    /// With the name of a shape that cannot be read, crosses itself, or is not on the floor.
    pub fn check(&self) -> Result<(), SimulationError> {
        self.build().map(drop)
    }

    /// The floor, and its doors that are closed at the start.
    pub(super) fn build(&self) -> Result<(Storey, Doors), SimulationError> {
        if self.file.is_some() {
            return Err(fault(
                "the floor",
                "only a scenario or options read its `file`; give the text as `plan`",
            ));
        } else if self.alarm.is_some_and(|seconds| !(0.0..=1e9).contains(&seconds)) {
            return Err(fault("the floor", "its alarm must sound after 0 to 1e9 seconds"));
        }
        let mut features = shapes::read(&self.plan).map_err(|cause| fault("the floor plan", cause))?;
        for (kind, named) in [("exit", &self.exits), ("door", &self.doors)] {
            for (name, text) in named {
                let read = shapes::read(text).map_err(|cause| fault(&format!("{kind} {name}"), cause))?;
                let label = |it: Feature| Feature { kind: Some(kind.into()), name: Some(name.clone()), ..it };
                features.extend(read.into_iter().map(label));
            }
        }
        check_floors(&features)?;
        let builder = (1..)
            .zip(features)
            .try_fold(Storey::builder(), |builder, (number, it)| add(builder, number, it))?;
        let storey = builder.build()?;
        let closed = self.closed.iter().map(|name| door_named(&storey, name)).collect::<Result<_, _>>()?;
        Ok((storey, closed))
    }
}

pub(super) fn door_named(storey: &Storey, name: &str) -> Result<usize, SimulationError> {
    storey.door(name).ok_or_else(|| SimulationError::Command(format!("the floor has no door {name:?}")))
}

fn check_floors(features: &[Feature]) -> Result<(), SimulationError> {
    let floors = (1..).zip(features).filter_map(|(number, it)| match (&it.shape, it.kind.as_deref()) {
        (Shape::Polygon(rings), None | Some("floor")) => Some((number, rings.split_first()?)),
        _ => None,
    });
    let corners = floors.clone().flat_map(|(_, (outline, _))| outline);
    let first =
        corners.clone().next().ok_or_else(|| fault("the floor plan", "it has no polygon to walk on"))?;
    if corners.clone().all(|it| (it - first).norm() < SMALLEST) {
        return Err(fault(
            "the floor plan",
            "it is under a metre across; its units have to be metres, and not degrees",
        ));
    }
    // A hole is an obstacle, which would silently swallow a floor that lies in it.
    let holes = floors.clone().flat_map(|(number, (_, holes))| holes.iter().map(move |hole| (number, hole)));
    let lies_in = |outline: &Ring, hole: &Ring| {
        let middle =
            outline.iter().map(|it| it.coords).sum::<nalgebra::Vector2<f64>>() / outline.len() as f64;
        !outline.is_empty() && outline.iter().all(|it| encloses(hole, it.lerp(&middle.into(), 0.01)))
    };
    for (owner, hole) in holes {
        if let Some((number, _)) =
            floors.clone().find(|(number, (outline, _))| *number != owner && lies_in(outline, hole))
        {
            return Err(fault(
                &format!("polygon {number}"),
                format_args!("it lies in a hole of polygon {owner}; unite them"),
            ));
        }
    }
    Ok(())
}

fn add(
    builder: StoreyBuilder,
    number: usize,
    Feature { shape, kind, name }: Feature,
) -> Result<StoreyBuilder, SimulationError> {
    let what = if matches!(shape, Shape::Line(_)) { "line" } else { "polygon" };
    let name = name.unwrap_or_else(|| format!("{what} {number}"));
    let kind = kind.as_deref().unwrap_or("floor");
    let (rings, line) = match &shape {
        Shape::Polygon(rings) => (rings.as_slice(), &[][..]),
        Shape::Line(line) => (&[][..], line.as_slice()),
    };
    Ok(match (kind, rings, line) {
        ("floor", [outline, holes @ ..], _) => {
            let hole = |builder: StoreyBuilder, (index, hole): (u32, &Ring)| {
                builder.obstacle(&format!("hole {index} of {name}"), hole.clone())
            };
            (1..).zip(holes).fold(builder.area(&name, outline.clone()), hole)
        }
        ("obstacle", [outline], _) => builder.obstacle(&name, outline.clone()),
        ("exit", [outline], _) => builder.exit(&name, outline.clone()),
        ("exit", _, &[from, to]) => builder.doorway(&name, from, to),
        ("door", _, &[from, to]) => builder.door(&name, from, to),
        ("floor", ..) => return Err(fault(&name, "a floor is a polygon; give an exit or a door its `kind`")),
        ("obstacle", ..) => return Err(fault(&name, "an obstacle is a polygon without holes")),
        ("exit", ..) => {
            return Err(fault(&name, "an exit is a line of two points, or a polygon without holes"));
        }
        ("door", ..) => return Err(fault(&name, "a door is a line of two points")),
        _ => {
            return Err(fault(
                &name,
                format_args!("its kind is {kind:?}, but must be floor, obstacle, exit or door"),
            ));
        }
    })
}
