//! What every experiment has to offer.

use ca2rve_experiments::Report;
use ca2rve_experiments::replay::{Figure, Recorder};
use ca2rve_simulation::Simulation;

/// Counts the steps at which there was somebody to see.
struct Peopled(usize);

impl Recorder for Peopled {
    fn simulation(&mut self, simulation: &Simulation) {
        self.0 += usize::from(!simulation.members().is_empty());
    }

    fn step(&mut self, figures: &dyn Fn() -> Vec<Figure>) {
        self.0 += usize::from(!figures().is_empty());
    }
}

pub fn assert_can_be_watched(report: &Report) {
    assert!(!report.replays.is_empty());
    for replay in &report.replays {
        let mut steps = Peopled(0);
        replay.play(&mut steps).unwrap();
        assert!(steps.0 > 10, "{replay:?} is empty");
    }
}
