//! The solid forms of props.

use std::fmt;

use nalgebra::{Point3, Vector3};
use parry3d::math::Vector;
use parry3d::shape::SharedShape;

use crate::error::within;
use crate::object::unit_mass_point;
use crate::{Object, PerceptionError};

pub(super) fn to_parry(vector: Vector3<f64>) -> Vector {
    Vector::new(vector.x, vector.y, vector.z)
}

pub(super) fn to_point(vector: Vector) -> Point3<f64> {
    Point3::new(vector.x, vector.y, vector.z)
}

fn length(name: &'static str, metres: f64) -> Result<f64, PerceptionError> {
    within(name, metres, 1e-6..=1e6)
}

/// A form about an object's centre. Clones share their geometry.
#[derive(Clone)]
pub struct Shape {
    pub(super) solid: SharedShape,
    pub(super) half_size: Vector3<f64>,
    /// The mass points, unless they are those of the box.
    points: Option<Box<[Vector3<f64>; Object::MASS_POINTS]>>,
}

impl fmt::Debug for Shape {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Shape").field("size", &(self.half_size * 2.0)).finish_non_exhaustive()
    }
}

impl Shape {
    /// A box, by its length, width and height in metres.
    ///
    /// # Errors
    /// Unless each is 0.000001 to 1,000,000.
    pub fn cuboid(x: f64, y: f64, z: f64) -> Result<Self, PerceptionError> {
        let half = Vector3::new(
            length("a box's length", x)?,
            length("a box's width", y)?,
            length("a box's height", z)?,
        ) / 2.0;
        Ok(Self { solid: SharedShape::cuboid(half.x, half.y, half.z), half_size: half, points: None })
    }

    /// A sphere.
    ///
    /// # Errors
    /// Unless the radius is 0.000001 to 1,000,000.
    pub fn ball(radius: f64) -> Result<Self, PerceptionError> {
        Ok(Self::rounded(SharedShape::ball(length("a ball's radius", radius)?), radius, 0.0))
    }

    /// An upright capsule, such as a person. The height includes both caps.
    ///
    /// # Errors
    /// Unless the radius is at least 0.000001, and the height from twice that to 1,000,000.
    pub fn capsule(radius: f64, height: f64) -> Result<Self, PerceptionError> {
        let radius = length("a capsule's radius", radius)?;
        let half_shaft = within("a capsule's height", height, 2.0 * radius..=1e6)? / 2.0 - radius;
        Ok(Self::rounded(SharedShape::capsule_z(half_shaft, radius), radius, half_shaft))
    }

    fn rounded(solid: SharedShape, radius: f64, half_shaft: f64) -> Self {
        let inner = Vector3::repeat(radius / 3f64.sqrt()) + Vector3::z() * half_shaft;
        let points = std::array::from_fn(|index| unit_mass_point(index).component_mul(&inner));
        Self {
            solid,
            half_size: Vector3::new(radius, radius, radius + half_shaft),
            points: Some(Box::new(points)),
        }
    }

    /// A surface of triangles, each three indices into `vertices`. It is hollow.
    ///
    /// # Errors
    /// If no triangle has an area, an index has no vertex, or a coordinate is not within 1,000,000.
    pub fn mesh(vertices: &[Point3<f64>], triangles: &[[u32; 3]]) -> Result<Self, PerceptionError> {
        vertices
            .iter()
            .flat_map(|vertex| vertex.iter())
            .try_for_each(|&value| within("a mesh's coordinate", value, -1e6..=1e6).map(drop))?;
        let (mut kept, mut spots, mut half_size) = (Vec::new(), Vec::new(), Vector3::zeros());
        for (number, triangle) in triangles.iter().enumerate() {
            let corner = |place: usize| {
                let missing =
                    || format!("triangle {number} names vertex {}, of {}", triangle[place], vertices.len());
                vertices
                    .get(triangle[place] as usize)
                    .map(|vertex| vertex.coords)
                    .ok_or_else(|| PerceptionError::InvalidShape(missing()))
            };
            let [a, b, c] = [corner(0)?, corner(1)?, corner(2)?];
            if (b - a).cross(&(c - a)).norm_squared() > 0.0 {
                let middle = (a + b + c) / 3.0;
                kept.push(*triangle);
                spots.extend([middle, a.lerp(&middle, 0.02), b.lerp(&middle, 0.02), c.lerp(&middle, 0.02)]);
                half_size = [a, b, c].iter().fold(half_size, |half, corner| half.sup(&corner.abs()));
            }
        }
        if kept.is_empty() {
            return Err(PerceptionError::InvalidShape("the mesh has no triangle with an area".into()));
        }
        // The spots on the surface that are nearest to the mass points of the box.
        let points = std::array::from_fn(|index| {
            let wanted = unit_mass_point(index).component_mul(&half_size);
            let away = |spot: &Vector3<f64>| (spot - wanted).norm_squared();
            spots.iter().copied().min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(wanted)
        });
        let solid =
            SharedShape::trimesh(vertices.iter().map(|vertex| to_parry(vertex.coords)).collect(), kept);
        let solid = solid.map_err(|error| PerceptionError::InvalidShape(error.to_string()))?;
        Ok(Self { solid, half_size, points: Some(Box::new(points)) })
    }

    #[inline]
    pub(super) fn mass_point(&self, index: usize) -> Vector3<f64> {
        let own = self.points.as_ref().and_then(|points| points.get(index).copied());
        own.unwrap_or_else(|| unit_mass_point(index).component_mul(&self.half_size))
    }
}
