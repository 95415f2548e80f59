//! How late and how strongly a vehicle answers one of its controls, learnt from what it has done.

use std::collections::VecDeque;

/// The longest delay that is looked for, and the one that is assumed at first, in seconds.
const LONGEST_DELAY: f64 = 0.8;
const USUAL_DELAY: f64 = 0.2;
/// Old evidence fades over so many seconds of new.
const MEMORY: f64 = 60.0;
/// What the assumptions weigh, as seconds of an answer of size 1.
const PRIOR: f64 = 0.2;

/// Sums over the commands that came one number of steps before each answer.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Evidence {
    squares: f64,
    products: f64,
}

/// A least-squares fit of a pure delay and a gain.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Response {
    /// One for each step, the latest first.
    commands: VecDeque<f64>,
    evidence: Vec<Evidence>,
    /// In steps.
    delay: usize,
}

impl Response {
    pub fn command(&mut self, value: f64, dt: f64) {
        let steps = (LONGEST_DELAY / dt) as usize + 1;
        if self.evidence.len() != steps {
            let delay = libm::round(USUAL_DELAY / dt) as usize;
            *self =
                Self { commands: vec![0.0; steps].into(), evidence: vec![Evidence::default(); steps], delay };
        }
        self.commands.pop_back();
        self.commands.push_front(value);
    }

    /// Takes in what the vehicle did during the last step. Times `weight`, a usual answer is about 1.
    pub fn observe(&mut self, answer: f64, weight: f64, dt: f64) {
        let (kept, weight) = (1.0 - dt / MEMORY, weight * weight * dt);
        for (it, command) in self.evidence.iter_mut().zip(&self.commands) {
            it.squares = it.squares * kept + weight * command * command;
            it.products = it.products * kept + weight * command * answer;
        }
        let misfit = |(steps, it): &(usize, &Evidence)| {
            it.squares - 2.0 * it.products + PRIOR * (*steps as f64 * dt - USUAL_DELAY).powi(2)
        };
        let best = self.evidence.iter().enumerate().min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
        self.delay = best.map_or(0, |(steps, _)| steps);
    }

    /// The answer to a command of 1.
    pub fn gain(&self) -> f64 {
        let it = self.evidence.get(self.delay).copied().unwrap_or_default();
        ((it.products + PRIOR) / (it.squares + PRIOR)).clamp(0.5, 2.0)
    }

    /// The command that took effect during the last step.
    pub fn due(&self) -> f64 {
        self.commands.get(self.delay).copied().unwrap_or(0.0)
    }

    /// The commands that have yet to take effect, in order.
    pub fn pending(&self) -> impl Iterator<Item = f64> + '_ {
        self.commands.iter().take(self.delay).rev().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_delay_and_a_gain_are_found() {
        for (delay, gain) in [(0, 1.0), (3, 0.8), (6, 1.3)] {
            let (mut response, signal) = (Response::default(), |step: i32| libm::sin(f64::from(step) / 7.0));
            for step in 0..300 {
                response.command(signal(step), 0.1);
                response.observe(gain * signal(step - delay), 1.0, 0.1);
            }
            assert_eq!(response.pending().count(), delay as usize);
            assert!((response.gain() - gain).abs() < 0.02, "{}", response.gain());
        }
    }
}
