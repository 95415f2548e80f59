//! A corridor whose ends are joined, so that its density stays as it is set.

use ca2rve::crowd::{Avoidance, CrowdError, NeighbourGrid, Walker, Wall};
use rand::Rng;

use super::participants::{STEP, Watcher, free_speed, gap, scatter};

pub(super) const WIDTH: f64 = 1.8;
pub(super) const LENGTH: f64 = 20.0;
/// The most people per m² for whom there is room at random places.
const LOOSE: f64 = 3.5;

#[derive(Clone, Copy)]
pub(super) struct Walkway {
    /// People per m².
    pub density: f64,
    /// Whether every other person walks west.
    pub two_way: bool,
    /// In seconds. The first third is not measured.
    pub duration: f64,
}

impl Walkway {
    pub fn people(&self) -> usize {
        (self.density * WIDTH * LENGTH).round() as usize
    }

    /// The mean speed along the corridor. Somebody who comes round again gets a new number.
    pub fn run(&self, rng: &mut impl Rng, watch: &mut Watcher) -> Result<f64, CrowdError> {
        let margin = Walker::RADIUS + 0.02;
        let clear =
            |new: &Walker, placed: &[Walker]| placed.iter().all(|other| gap(new, &image(other)) > 0.01);
        let placed = if self.density > LOOSE {
            rows(self.people(), margin)
        } else {
            scatter(self.people(), (0.0..LENGTH, margin..WIDTH - margin), clear, rng)
        };
        let mut people: Vec<(u64, Walker)> = (0..).zip(placed).collect();
        for (number, walker) in &mut people {
            let sense = if self.two_way && *number % 2 == 1 { -1.0 } else { 1.0 };
            walker.desired_velocity.x = sense * free_speed(rng);
        }
        let walls = [0.0, WIDTH].map(|y| Wall::new([-LENGTH, y], [2.0 * LENGTH, y]));
        let (avoidance, mut grid, mut frozen) = (Avoidance::new(), NeighbourGrid::default(), Vec::new());
        let steps = (self.duration / STEP).round() as usize;
        let mut speeds = 0.0;
        watch(0.0, &people);
        for step in 0..steps {
            frozen.clear();
            frozen.extend(people.iter().flat_map(|(_, walker)| [*walker, image(walker)]));
            grid.rebuild(frozen.iter().map(|walker| walker.position));
            for (number, walker) in &mut people {
                let near = grid.near(walker.position, avoidance.range(walker, STEP));
                *walker = avoidance.step(walker, near.map(|index| &frozen[index]), &walls, STEP)?;
                if !(0.0..LENGTH).contains(&walker.position.x) {
                    walker.position.x = walker.position.x.rem_euclid(LENGTH);
                    *number += self.people() as u64;
                }
                if step >= steps / 3 {
                    speeds += walker.velocity.x * walker.desired_velocity.x.signum();
                }
            }
            watch((step + 1) as f64 * STEP, &people);
        }
        Ok(speeds / (people.len() * (steps - steps / 3)) as f64)
    }
}

/// People in five staggered rows, which hold up to 6 to the m².
fn rows(count: usize, margin: f64) -> Vec<Walker> {
    let step = LENGTH / count.div_ceil(5) as f64;
    let place = |column: f64, row: f64| {
        [(column + row % 2.0 / 2.0) * step, margin + row * (WIDTH - 2.0 * margin) / 4.0]
    };
    (0..count).map(|it| Walker::new(place((it / 5) as f64, (it % 5) as f64))).collect()
}

/// The walker as seen across the nearer end.
fn image(walker: &Walker) -> Walker {
    let mut image = *walker;
    image.position.x += if walker.position.x < 0.5 * LENGTH { LENGTH } else { -LENGTH };
    image
}
