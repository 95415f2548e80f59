//! The three kinds of driver that the traffic experiments compare.

use ca2rve_simulation::Drivers;

pub(crate) const KINDS: [Drivers; 3] = [Drivers::Rule, Drivers::Personality, Drivers::Emotion];

/// As on the command line.
pub(crate) fn name(drivers: Drivers) -> &'static str {
    match drivers {
        Drivers::Rule => "rule",
        Drivers::Personality => "personality",
        _ => "emotion",
    }
}
