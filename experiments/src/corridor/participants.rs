//! The people who take part.

use std::ops::Range;

use ca2rve::crowd::Walker;
use rand::{Rng, RngExt};

/// The step, in seconds.
pub(super) const STEP: f64 = 0.1;

/// Sees everybody after each step, with a number that names them.
pub(super) type Watcher<'a> = dyn FnMut(f64, &[(u64, Walker)]) + 'a;

/// The participants at Jülich walked freely at 1.55 ± 0.18 m/s (Zhang et al. 2012).
pub(super) fn free_speed(rng: &mut impl Rng) -> f64 {
    let normal = (0..12).map(|_| rng.random::<f64>()).sum::<f64>() - 6.0;
    1.55 + 0.18 * normal
}

/// People at random places in a rectangle, where `allowed`, and clear of each other. There must be room:
/// random placement fills up at about 5 people per m².
pub(super) fn scatter(
    count: usize,
    (x, y): (Range<f64>, Range<f64>),
    allowed: impl Fn(&Walker, &[Walker]) -> bool,
    rng: &mut impl Rng,
) -> Vec<Walker> {
    let mut placed: Vec<Walker> = Vec::new();
    while placed.len() < count {
        let new = Walker::new([rng.random_range(x.clone()), rng.random_range(y.clone())]);
        if allowed(&new, &placed) && placed.iter().all(|other| gap(&new, other) > 0.01) {
            placed.push(new);
        }
    }
    placed
}

pub(super) fn gap(a: &Walker, b: &Walker) -> f64 {
    let offset = a.position - b.position;
    (offset.x * offset.x + offset.y * offset.y).sqrt() - a.radius - b.radius
}

/// The least gap between two bodies, or at most 1 m.
pub(super) fn least_gap(people: &[(u64, Walker)]) -> f64 {
    let mut sorted: Vec<_> = people.iter().map(|(_, it)| (it.position.x, it.position.y, it.radius)).collect();
    sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut least = 1.0_f64;
    for (index, &(x, y, radius)) in sorted.iter().enumerate() {
        for &(other_x, other_y, other_radius) in &sorted[index + 1..] {
            let (dx, dy) = (other_x - x, other_y - y);
            if dx > least + radius + other_radius {
                break;
            }
            least = least.min((dx * dx + dy * dy).sqrt() - radius - other_radius);
        }
    }
    least
}
