//! Random places for people who start at once.

use ca2rve::crowd::{Crowd, NeighbourGrid, Walker};
use nalgebra::{Point2, Vector2};
use rand::{Rng, RngExt};

/// No two start nearer to each other, in metres.
const TIGHTEST: f64 = 2.0 * Walker::RADIUS + 0.002;
const ROW: f64 = 0.866_025_403_784_438_6;
const MOST_POINTS: f64 = 4e6;

/// `count` points within `bounds` that `suit` and at which `crowd` has room, or else how many there are at most.
///
/// They are jittered points of a hexagonal lattice that is just fine enough, since drawing freely jams at about 4 to the m².
pub(super) fn scatter(
    count: usize,
    [least, most]: [Point2<f64>; 2],
    suit: impl Fn(Point2<f64>) -> bool,
    crowd: &Crowd,
    rng: &mut impl Rng,
) -> Result<Vec<Point2<f64>>, usize> {
    let (size, mut others) = (most - least, NeighbourGrid::default());
    others.rebuild(crowd.people().iter().map(|it| it.position()));
    let is_free = |point: Point2<f64>| {
        let mut near = others.near(point, TIGHTEST).map(|index| crowd.people()[index].position());
        near.all(|other| (other - point).norm() >= TIGHTEST)
    };
    let finest = (size.x * size.y / MOST_POINTS).sqrt().max(size.max() / MOST_POINTS).max(TIGHTEST);
    let mut spacing = (size.x * size.y / (2 * count) as f64).sqrt().min(size.min()).max(finest);
    loop {
        let play = (spacing - TIGHTEST) / 2.0 * std::f64::consts::FRAC_1_SQRT_2;
        let (rows, columns) = ((size.y / (spacing * ROW)) as u32, (size.x / spacing) as u32);
        let lattice = (0..=rows).flat_map(|row| {
            (0..=columns)
                .map(move |column| (f64::from(column) + f64::from(row % 2) / 2.0, f64::from(row) * ROW))
        });
        let mut jitter = || Vector2::from_fn(|_, _| play * (2.0 * rng.random::<f64>() - 1.0));
        let points = lattice
            .map(|(x, y)| least + Vector2::new(x, y) * spacing + Vector2::repeat(TIGHTEST / 2.0) + jitter());
        let mut points: Vec<_> =
            points.filter(|&it| suit(it) && crowd.mesh().fits(it, Walker::RADIUS) && is_free(it)).collect();
        if points.len() >= count {
            return Ok((0..count)
                .map(|_| points.swap_remove(rng.random_range(0..points.len() as u64) as usize))
                .collect());
        } else if spacing <= finest {
            return Err(points.len());
        }
        spacing = (0.9 * spacing).max(finest);
    }
}
