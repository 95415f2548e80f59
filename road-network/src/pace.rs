//! The speeds that bends allow.

use crate::sweep::{SPACING, Trailer};
use crate::{Access, Dimensions, Network, SegmentId};

/// Sideways acceleration through a bend, m/s².
const SIDEWAYS: f64 = 2.5;
/// Sideways acceleration for the instant at a corner of the centre line, m/s².
const SIDEWAYS_PEAK: f64 = 4.0;
/// Braking ahead of a bend, m/s².
const BRAKING: f64 = 1.5;
/// Samples to either side over which a bend is averaged.
const WINDOW: usize = 5;
/// Bends that allow more than this, squared (60 m/s), are not recorded.
const UNBOUNDED: f64 = 3600.0;
/// Past this sine of the steering angle a turn is tighter than a real car's, and taken at a walk.
const FULL_LOCK: f64 = 0.75;
const WALKING_PACE: f64 = 1.8;

/// Squared speeds at every metre, up to the last bend that matters.
#[derive(Clone, Debug, Default)]
pub(crate) struct Bends {
    squares: Box<[f32]>,
    /// The first of them, which is all that those still on their way here read.
    first: f32,
}

impl Bends {
    #[inline]
    pub fn speed_squared(&self, s: f64) -> f64 {
        let metre = s as u32;
        self.squares
            .get(metre as usize)
            .map_or(f64::INFINITY, |squared| f64::from(if metre == 0 { self.first } else { *squared }))
    }
}

pub(crate) fn derive(network: &mut Network) {
    for id in (0..network.segments.len()).map(SegmentId::at) {
        if network[id].access.admits(Access::ANY_VEHICLE) && !is_straight(network, id) {
            network.segments[id.index()].bends = envelope(&curvatures(network, id), network[id].length());
        }
    }
}

/// The segments after `id` whose first corner counts toward it. A connector answers for both of
/// its own, so that a lane is not slowed by a turn that its driver does not take.
fn onward(network: &Network, id: SegmentId) -> impl Iterator<Item = SegmentId> + '_ {
    network[id].successors.iter().copied().filter(|&next| network[next].road().is_some())
}

fn is_straight(network: &Network, id: SegmentId) -> bool {
    let segment = &network[id];
    let direction = segment.line.start().1;
    let in_line = |other: crate::Vector2<f64>| (other - direction).norm() < 1e-4;
    segment.line.nodes().len() <= 2
        && onward(network, id).all(|next| in_line(network[next].line.start().1))
        && (segment.road().is_some()
            || segment.predecessors.iter().all(|&from| in_line(network[from].line.end().1)))
}

/// How fast a car's heading turns per metre, at each sample and a little past the end.
fn curvatures(network: &Network, id: SegmentId) -> Vec<f64> {
    let segment = &network[id];
    let (start, mut direction) = segment.line.start();
    if let (Some(_), Some(&from)) = (segment.junction(), segment.predecessors.first()) {
        direction = network[from].line.end().1;
    }
    let advance = |trailer: &mut Trailer, point| {
        let before = trailer.axis;
        trailer.pull_to(point);
        before.perp(&trailer.axis) / SPACING
    };
    let mut trailer = Trailer::new(Dimensions::CAR, (start, direction));
    let count = (segment.length() / SPACING) as usize;
    let mut found: Vec<f64> =
        (1..=count).map(|step| advance(&mut trailer, segment.line.at(step as f64 * SPACING).0)).collect();
    let last = segment.line.at(count as f64 * SPACING).0;
    let corners = onward(network, id).map(|next| {
        let step = network[next].line.start().1 * SPACING;
        advance(&mut trailer.clone(), last + step.push(0.0))
    });
    found.push(corners.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or(0.0));
    found
}

fn envelope(curvatures: &[f64], length: f64) -> Bends {
    let mut squares = vec![f32::INFINITY; length as usize + 1];
    let mut allowed = f64::INFINITY;
    for (index, curvature) in curvatures.iter().enumerate().rev() {
        let window = &curvatures[index.saturating_sub(WINDOW)..curvatures.len().min(index + WINDOW + 1)];
        let mean = window.iter().sum::<f64>() / window.len().max(WINDOW) as f64;
        let mut here = (SIDEWAYS / mean.abs()).min(SIDEWAYS_PEAK / curvature.abs());
        if curvature.abs() * Dimensions::CAR.wheelbase() > FULL_LOCK {
            here = here.min(WALKING_PACE * WALKING_PACE);
        }
        allowed = here.min(allowed + 2.0 * BRAKING * SPACING);
        let metre = ((index as f64 * SPACING) as usize).min(squares.len() - 1);
        squares[metre] = squares[metre].min(allowed as f32);
    }
    let needed = squares.iter().rposition(|&squared| f64::from(squared) < UNBOUNDED);
    squares.truncate(needed.map_or(0, |last| last + 1));
    Bends { first: squares.first().copied().unwrap_or_default(), squares: squares.into() }
}
