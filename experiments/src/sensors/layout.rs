//! A field of cubes like the source's, whose own layout is not published.

use std::collections::BTreeSet;

use ca2rve_perception::*;
use rand::Rng;
use rand::seq::SliceRandom;

pub(super) const CUBES: usize = 137;
/// How many of them the source could see.
pub(super) const VISIBLE: usize = 121;

/// Cells across, up and deep.
const GRID: [u32; 3] = [7, 7, 4];
/// Metres from cell to cell, from the eye to the first layer, and along a cube's edge.
const PITCH: f64 = 2.0;
const NEAREST: f64 = 6.0;
const EDGE: f64 = 1.1;

pub(super) struct Layout {
    pub(super) scene: Scene<()>,
    /// The cubes that show in a far finer render than any sensor's.
    pub(super) visible: BTreeSet<ObjectId>,
}

impl Layout {
    /// Draws layouts until a first look finds as many cubes hidden as in the source, give or take two.
    pub(super) fn draw(rng: &mut impl Rng, truth_resolution: usize) -> Result<Self, PerceptionError> {
        let mut scene = scatter(rng)?;
        for _ in 0..100 {
            if visible(&scene, 384)?.len().abs_diff(VISIBLE) <= 2 {
                break;
            }
            scene = scatter(rng)?;
        }
        Ok(Self { visible: visible(&scene, truth_resolution)?, scene })
    }
}

fn scatter(rng: &mut impl Rng) -> Result<Scene<()>, PerceptionError> {
    let [across, up, deep] = GRID;
    let mut cells: Vec<_> = (0..across * up * deep).collect();
    cells.shuffle(rng);
    let (mut scene, shape) = (Scene::new(), Shape::cuboid(EDGE, EDGE, EDGE)?);
    for &cell in cells.iter().take(CUBES) {
        let centred =
            |index: u32, count: u32| (f64::from(index % count) - f64::from(count - 1) / 2.0) * PITCH;
        let x = NEAREST + f64::from(cell / (across * up)) * PITCH;
        let centre = Point3::new(x, centred(cell, across), centred(cell / across, up));
        scene.insert(Prop::new(Object::new(ObjectId(cell.into()), centre)?, shape.clone(), ()))?;
    }
    Ok(scene)
}

pub(super) fn image(scene: &Scene<()>, resolution: usize) -> Result<IdBuffer, PerceptionError> {
    let sensor = FalseColour::default().with_tremor(0.0)?.with_resolution(resolution)?;
    Ok(scene.render(&sensor.camera(&Viewpoint::default(), 0)))
}

fn visible(scene: &Scene<()>, resolution: usize) -> Result<BTreeSet<ObjectId>, PerceptionError> {
    Ok(image(scene, resolution)?.coverage().into_iter().map(|(cube, _)| cube).collect())
}
