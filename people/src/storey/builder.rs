//! From polygons and lines to a floor plan that makes sense.

use ca2rve_crowd::{Floor, NavMesh, Walker};
use nalgebra::{Point2, Vector2};

use super::polygon::{encloses, self_crossing, sides};
use super::{Door, Exit, Storey};
use crate::{Grounds, PeopleError, Point, check_point};

/// How far a doorway reaches beyond the outline, and from what depth on people are out, in metres.
const DOORWAY: (f64, f64) = (1.0, 0.4);
/// A line this near to the outline is on it.
const FLUSH: f64 = 0.1;
/// The narrowest and the widest that a door may be.
const WIDTHS: (f64, f64) = (0.5, 100.0);
/// The points that people make for in an exit are this far apart, but no more than so many along a side.
const TARGETS: (f64, f64) = (0.1, 40.0);
/// The most corners of a polygon, and the most exits and doors together.
const MOST_CORNERS: usize = 20_000;
const MOST_OPENINGS: usize = 1000;

type Named<T> = Vec<(String, T)>;

/// Collects the parts of a [`Storey`]. Their names are for errors, and for those who open doors or know exits.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct StoreyBuilder {
    areas: Named<Vec<Point>>,
    obstacles: Named<Vec<Point>>,
    exits: Named<Vec<Point>>,
    doorways: Named<[Point; 2]>,
    doors: Named<[Point; 2]>,
}

pub(super) fn ring(corners: impl IntoIterator<Item = impl Into<Point2<f64>>>) -> Vec<Point> {
    let mut ring: Vec<Point> = corners.into_iter().map(Into::into).collect();
    ring.dedup();
    if ring.len() > 1 && ring.first() == ring.last() {
        ring.pop();
    }
    ring
}

fn fault(name: &str, cause: impl std::fmt::Display) -> PeopleError {
    PeopleError::Plan(format!("{name}: {cause}"))
}

pub(super) fn check_ring(name: &str, ring: &[Point]) -> Result<(), PeopleError> {
    ring.iter().try_for_each(|&corner| check_point(corner)).map_err(|error| fault(name, error))?;
    if ring.len() > MOST_CORNERS {
        return Err(fault(name, "it has more than the limit of 20,000 corners"));
    } else if let Some(point) = self_crossing(ring) {
        return Err(fault(
            name,
            format_args!("its outline crosses itself at ({:.2}, {:.2})", point.x, point.y),
        ));
    }
    let is_flat = sides(ring).all(|[a, b]| (a - ring[0]).perp(&(b - ring[0])) == 0.0);
    if is_flat { Err(fault(name, "it needs three corners that are not in line")) } else { Ok(()) }
}

impl StoreyBuilder {
    /// Adds a polygon to walk on.
    pub fn area(mut self, name: &str, corners: impl IntoIterator<Item = impl Into<Point2<f64>>>) -> Self {
        self.areas.push((name.into(), ring(corners)));
        self
    }

    /// Adds a polygon to walk round.
    pub fn obstacle(mut self, name: &str, corners: impl IntoIterator<Item = impl Into<Point2<f64>>>) -> Self {
        self.obstacles.push((name.into(), ring(corners)));
        self
    }

    /// Adds an exit that is a part of the floor, such as the head of a staircase. Whoever steps into it is out.
    pub fn exit(mut self, name: &str, corners: impl IntoIterator<Item = impl Into<Point2<f64>>>) -> Self {
        self.exits.push((name.into(), ring(corners)));
        self
    }

    /// Adds an exit that is an opening in the outline, from post to post. It is also a door of this name.
    pub fn doorway(mut self, name: &str, from: impl Into<Point2<f64>>, to: impl Into<Point2<f64>>) -> Self {
        self.doorways.push((name.into(), [from.into(), to.into()]));
        self
    }

    /// Adds a door across a passage, from wall to wall.
    pub fn door(mut self, name: &str, from: impl Into<Point2<f64>>, to: impl Into<Point2<f64>>) -> Self {
        self.doors.push((name.into(), [from.into(), to.into()]));
        self
    }

    fn check(&self) -> Result<(), PeopleError> {
        self.areas.iter().chain(&self.obstacles).try_for_each(|(name, ring)| check_ring(name, ring))?;
        self.exits.iter().try_for_each(|(name, ring)| check_ring(&format!("exit {name}"), ring))?;
        let lines = || self.doorways.iter().chain(&self.doors);
        let mut names: Vec<_> = self.exits.iter().map(|it| &it.0).chain(lines().map(|it| &it.0)).collect();
        names.sort();
        if let Some(pair) = names.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(fault(pair[0], "another exit or door has the same name"));
        } else if names.len() > MOST_OPENINGS {
            return Err(fault("the plan", "it has more than the limit of 1,000 exits and doors"));
        }
        let misfit = lines().find(|(_, [a, b])| !(WIDTHS.0..=WIDTHS.1).contains(&(b - a).norm()));
        misfit.map_or(Ok(()), |(name, [a, b])| {
            Err(fault(name, format_args!("it is {} m wide, but must be 0.5 to 100", (b - a).norm())))
        })
    }

    /// Meshes the floor.
    ///
    /// # Errors
    /// With the name of a polygon that crosses itself or is flat, or of an exit or a door that is not on the floor.
    pub fn build(self) -> Result<Storey, PeopleError> {
        self.check()?;
        let floor = self.areas.iter().fold(Floor::new(), |floor, (_, ring)| floor.area(ring.iter().copied()));
        let mut floor =
            self.obstacles.iter().fold(floor, |floor, (_, ring)| floor.obstacle(ring.iter().copied()));
        let (inside, mut exits) = (NavMesh::new(&floor)?, Vec::new());
        let doors: Vec<_> = self
            .doorways
            .iter()
            .chain(&self.doors)
            .map(|(name, ends)| Door { name: name.clone(), ends: *ends })
            .collect();
        for (number, Door { name, ends: [a, b] }) in doors.iter().enumerate() {
            let (middle, left) = (nalgebra::center(a, b), Vector2::new(a.y - b.y, b.x - a.x).normalize());
            let outward = match [1.0, -1.0].map(|side| inside.fits(middle + left * side * FLUSH, 0.0)) {
                [false, false] => return Err(fault(name, "it is not on the floor")),
                _ if number >= self.doorways.len() => continue,
                [true, true] => {
                    return Err(fault(
                        &format!("exit {name}"),
                        "a line has to lie on the outline; within the floor, give a polygon",
                    ));
                }
                [is_left, _] => {
                    if is_left {
                        -left
                    } else {
                        left
                    }
                }
            };
            let strip = |from: f64| {
                vec![a + outward * from, b + outward * from, b + outward * DOORWAY.0, a + outward * DOORWAY.0]
            };
            floor = floor.area(strip(-FLUSH));
            exits.push((
                name.clone(),
                strip(DOORWAY.1),
                Some((middle - outward * Walker::RADIUS, (b - a).norm(), strip(-FLUSH))),
            ));
        }
        let open = Grounds::new(NavMesh::new(&floor)?);
        let exits = exits.into_iter().chain(self.exits.into_iter().map(|(name, ring)| (name, ring, None)));
        let exits = exits
            .map(|(name, outside, opening)| exit(name, outside, opening, open.mesh()))
            .collect::<Result<_, _>>()?;
        Ok(Storey { floor, exits, doors, open, meshes: Default::default() })
    }
}

/// `opening` is its mouth, its width and its threshold, if it is a doorway.
fn exit(
    name: String,
    outside: Vec<Point>,
    opening: Option<(Point, f64, Vec<Point>)>,
    mesh: &NavMesh,
) -> Result<Exit, PeopleError> {
    let (least, most) =
        outside.iter().fold((outside[0], outside[0]), |(least, most), it| (least.inf(it), most.sup(it)));
    let counts = (most - least).map(|metres| (metres / TARGETS.0).ceil().clamp(1.0, TARGETS.1));
    let at = |column: u32, row: u32| {
        least
            + (most - least).component_mul(
                &Vector2::new(column, row).map(|it| f64::from(it) + 0.5).component_div(&counts),
            )
    };
    let grid = (0..counts.x as u32).flat_map(|column| (0..counts.y as u32).map(move |row| at(column, row)));
    let mut targets: Vec<_> =
        grid.filter(|&it| encloses(&outside, it) && mesh.fits(it, Walker::RADIUS)).collect();
    // People stop a little short of their target, so those at the rim are left out where there are others.
    let is_deep = |point: &Point| {
        [Vector2::x(), Vector2::y()]
            .iter()
            .all(|axis| [-0.1, 0.1].iter().all(|by| encloses(&outside, point + axis * *by)))
    };
    if targets.iter().any(is_deep) {
        targets.retain(is_deep);
    }
    let longest = sides(&outside).map(|[a, b]| (b - a).norm()).fold(0.0, f64::max);
    let exit = Exit {
        mouth: nalgebra::center(&least, &most),
        width: longest,
        name,
        outside,
        threshold: Vec::new(),
        targets,
    };
    if exit.targets.is_empty() {
        return Err(fault(&format!("exit {}", exit.name), "there is no floor to stand on in it"));
    }
    let (mouth, width, threshold) = opening.unwrap_or((exit.target_for(exit.mouth), longest, Vec::new()));
    Ok(Exit { mouth, width, threshold, ..exit })
}
