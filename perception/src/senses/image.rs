//! An agent's view as an image of ids.

use nalgebra::{Point3, Vector3};

use crate::error::within;
use crate::{Object, ObjectId, PerceptionError, Viewpoint};

/// The most pixels along one side of an image.
const LONGEST_SIDE: usize = 8192;

pub(super) fn side(pixels: usize) -> Result<usize, PerceptionError> {
    within("the pixels along a side", pixels as f64, 1.0..=LONGEST_SIDE as f64).map(|_| pixels)
}

/// A pinhole camera with a square image, whose rows run from the top and columns from the left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    viewpoint: Viewpoint,
    left: Vector3<f64>,
    up: Vector3<f64>,
    tan_half_angle: f64,
    range: f64,
    resolution: usize,
    pub(super) shows_moving: bool,
}

impl Camera {
    pub(super) fn new(viewpoint: Viewpoint, tan_half_angle: f64, range: f64, resolution: usize) -> Self {
        let (left, resolution) = (viewpoint.left(), resolution.clamp(1, LONGEST_SIDE));
        let up = viewpoint.gaze().cross(&left);
        Self { viewpoint, left, up, tan_half_angle, range, resolution, shows_moving: true }
    }

    /// Where it stands.
    pub fn position(&self) -> Point3<f64> {
        self.viewpoint.position()
    }

    /// Its unit axes: forward, left and up.
    pub fn axes(&self) -> [Vector3<f64>; 3] {
        [self.viewpoint.gaze(), self.left, self.up]
    }

    /// The whole angle from side to side, and from top to bottom, in radians.
    pub fn field_of_view(&self) -> f64 {
        2.0 * libm::atan(self.tan_half_angle)
    }

    /// The distance beyond which nothing is drawn.
    pub fn range(&self) -> f64 {
        self.range
    }

    /// The pixels along each side.
    pub fn resolution(&self) -> usize {
        self.resolution
    }

    /// Whether `object` is drawn. The agent's body is not, nor what moves when a probe is baked.
    pub fn shows(&self, object: &Object) -> bool {
        self.viewpoint.body() != Some(object.id()) && (self.shows_moving || !object.is_moving())
    }

    /// The unit direction through the middle of a pixel.
    #[inline]
    pub fn ray(&self, column: usize, row: usize) -> Vector3<f64> {
        let slope =
            |pixel: usize| (1.0 - (2.0 * pixel as f64 + 1.0) / self.resolution as f64) * self.tan_half_angle;
        (self.viewpoint.gaze() + self.left * slope(column) + self.up * slope(row)).normalize()
    }

    /// The column and row at which `point` appears, if it is in front. They may lie outside the image.
    pub fn project(&self, point: Point3<f64>) -> Option<(f64, f64)> {
        let [depth, left, up] = self.axes().map(|axis| axis.dot(&(point - self.position())));
        let pixel =
            |across: f64| (1.0 - across / (depth * self.tan_half_angle)) * self.resolution as f64 / 2.0;
        (depth > 0.0).then(|| (pixel(left), pixel(up)))
    }
}

/// An image whose pixels name the objects that they show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IdBuffer {
    width: usize,
    pixels: Vec<Option<ObjectId>>,
}

impl IdBuffer {
    /// An image that a host has rendered, row by row, with `None` for the background.
    ///
    /// # Errors
    /// Unless each side is 1 to 8,192, and there are `width` times `height` pixels.
    pub fn new(width: usize, height: usize, pixels: Vec<Option<ObjectId>>) -> Result<Self, PerceptionError> {
        if side(width)? * side(height)? != pixels.len() {
            return Err(PerceptionError::ImageSize { width, height, pixels: pixels.len() });
        }
        Ok(Self { width, pixels })
    }

    /// The image of `camera`, by asking `pixel` for each column and row. With [`Camera::ray`], this
    /// renders any world that can cast a ray.
    pub fn from_fn(camera: &Camera, mut pixel: impl FnMut(usize, usize) -> Option<ObjectId>) -> Self {
        let width = camera.resolution;
        Self { width, pixels: (0..width * width).map(|place| pixel(place % width, place / width)).collect() }
    }

    /// The pixels in one row.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The pixels, row by row from the top left.
    pub fn pixels(&self) -> &[Option<ObjectId>] {
        &self.pixels
    }

    /// How many pixels each object covers, in order of id.
    pub fn coverage(&self) -> Vec<(ObjectId, usize)> {
        let runs = self.pixels.chunk_by(|a, b| a == b);
        let mut runs: Vec<_> = runs.filter_map(|run| Some((run[0]?, run.len()))).collect();
        runs.sort_unstable_by_key(|&(object, _)| object);
        runs.chunk_by(|a, b| a.0 == b.0).map(|own| (own[0].0, own.iter().map(|run| run.1).sum())).collect()
    }
}
