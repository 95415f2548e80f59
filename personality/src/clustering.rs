//! k-means (Lloyd), seeded as in k-means++ (Arthur and Vassilvitskii 2007).

use crate::profile::squared_distance;
use crate::random;
use rand::{Rng, RngExt};

const STARTS: usize = 20;
const MOST_ROUNDS: usize = 300;
/// Starts are compared on a sample of this size, and only the best is refined on everyone.
const SAMPLE: usize = 5_000;

struct Clustering {
    centres: Vec<f64>,
    labels: Vec<usize>,
    /// The sum of squared distances to the centres.
    scatter: f64,
}

/// The cluster of each point, or `None` if fewer than `count` points are distinct.
pub(crate) fn k_means<R: Rng + ?Sized>(
    points: &[f64],
    width: usize,
    count: usize,
    rng: &mut R,
) -> Option<Vec<usize>> {
    let total = points.len() / width;
    if total > SAMPLE {
        let mut sample = Vec::with_capacity(SAMPLE * width);
        for _ in 0..SAMPLE {
            sample.extend_from_slice(&points[rng.random_range(0..total) * width..][..width]);
        }
        if let Some(best) = best_start(&sample, width, count, rng) {
            return Some(refine(points, width, best.centres).labels);
        }
    }
    best_start(points, width, count, rng).map(|best| best.labels)
}

fn best_start<R: Rng + ?Sized>(
    points: &[f64],
    width: usize,
    count: usize,
    rng: &mut R,
) -> Option<Clustering> {
    (0..STARTS)
        .map_while(|_| seed(points, width, count, rng))
        .map(|centres| refine(points, width, centres))
        .min_by(|a, b| a.scatter.total_cmp(&b.scatter))
}

fn seed<R: Rng + ?Sized>(points: &[f64], width: usize, count: usize, rng: &mut R) -> Option<Vec<f64>> {
    let mut centres = Vec::new();
    let mut weights = vec![1.0; points.len() / width];
    for round in 0..count {
        let centre = &points[random::weighted(&weights, rng)? * width..][..width];
        centres.extend_from_slice(centre);
        for (weight, point) in weights.iter_mut().zip(points.chunks_exact(width)) {
            let distance = squared_distance(point, centre);
            *weight = if round == 0 { distance } else { distance.min(*weight) };
        }
    }
    Some(centres)
}

fn refine(points: &[f64], width: usize, mut centres: Vec<f64>) -> Clustering {
    let mut labels = vec![usize::MAX; points.len() / width];
    let mut scatter = 0.0;
    for _ in 0..MOST_ROUNDS {
        let mut sums = vec![0.0; centres.len()];
        let mut sizes = vec![0_usize; centres.len() / width];
        let mut farthest = (0.0, &points[..width]);
        let mut moved = 0;
        scatter = 0.0;
        for (label, point) in labels.iter_mut().zip(points.chunks_exact(width)) {
            let (cluster, distance) = nearest(point, &centres);
            moved += usize::from(*label != cluster);
            *label = cluster;
            scatter += distance;
            sizes[cluster] += 1;
            sums[cluster * width..].iter_mut().zip(point).for_each(|(sum, x)| *sum += x);
            if distance > farthest.0 {
                farthest = (distance, point);
            }
        }
        // In a very large study a few points keep moving long after the centres have settled.
        if moved <= labels.len() / 20_000 && !sizes.contains(&0) {
            break;
        }
        for (index, coordinate) in centres.iter_mut().enumerate() {
            *coordinate = match sizes[index / width] {
                0 => farthest.1[index % width],
                size => sums[index] / size as f64,
            };
        }
    }
    Clustering { centres, labels, scatter }
}

fn nearest(point: &[f64], centres: &[f64]) -> (usize, f64) {
    let distances = centres.chunks_exact(point.len()).map(|centre| squared_distance(point, centre));
    distances.enumerate().fold((0, f64::INFINITY), |best, next| if next.1 < best.1 { next } else { best })
}
