//! What a traffic light costs on average.

use ca2rve_road_network::{Aspect, Phase};

/// A light that is never green still lets this share through, so that nobody stands for good.
const LEAST_GREEN: f64 = 0.01;
/// A phase with no upper bound counts as this many seconds.
const LONGEST_EXTENDED: f64 = 180.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Light {
    /// The share of time open to a queue, which extends actuated phases to their longest.
    pub green_share: f64,
    /// The share of lone vehicles that have to stop. They meet the shortest phases.
    pub stop_share: f64,
    /// The mean wait over all arrivals, in seconds.
    pub wait: f64,
}

impl Light {
    pub const ABSENT: Self = Self { green_share: 1.0, stop_share: 0.0, wait: 0.0 };

    /// Yellow counts as red: what drivers use of it they lose in starting.
    pub fn new(phases: &[&Phase], light: usize) -> Self {
        let is_open = |phase: &&Phase| matches!(phase.aspect(light), Aspect::Green | Aspect::Off);
        let longest = |phase: &&Phase| phase.longest().min(phase.shortest().max(LONGEST_EXTENDED));
        let green: f64 = phases.iter().filter(|phase| is_open(phase)).map(longest).sum();
        let green_share = (green / phases.iter().map(longest).sum::<f64>()).max(LEAST_GREEN);
        let cycle: f64 = phases.iter().map(|phase| phase.shortest()).sum();
        // Starting after an open phase keeps a red that spans the end of the cycle in one piece.
        let start = phases.iter().position(is_open).unwrap_or(0);
        let (mut red, mut closed, mut wait) = (0.0, 0.0, 0.0);
        for phase in phases[start..].iter().chain(&phases[..start]) {
            let seconds = if is_open(phase) { 0.0 } else { phase.shortest() };
            // Even arrivals wait r² / 2C for each red of r seconds in a cycle of C.
            wait += (2.0 * red + seconds) * seconds / (2.0 * cycle);
            red = if is_open(phase) { 0.0 } else { red + seconds };
            closed += seconds;
        }
        Self { green_share, stop_share: closed / cycle, wait }
    }
}
