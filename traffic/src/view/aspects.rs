//! What a percept says of its object. A driver keeps one percept for each object and aspect.

use std::ops::Range;

/// Snapshots hold these numbers, and the compiler sees to it that they differ.
#[derive(Clone, Copy)]
#[repr(u8)]
pub(super) enum About {
    Leader = 0,
    Foe = 1,
    Other = 2,
    Follower = 3,
    Slow = 4,
    Overtaker = 5,
    Oncoming = 6,
    Merging = 7,
    Siren = 249,
    Wreck = 250,
    OverTheLine = 251,
    Gesture = 252,
    Outline = 253,
    InPath = 254,
    ObstacleBeside = 255,
}

/// One for each stage of the way that a body at the roadside is abreast of.
pub(super) const STAGES: Range<u8> = About::Merging as u8 + 1..About::Siren as u8;

/// The aspect of a percept of the next lane which is something parked or placed there.
pub const OBSTACLE_BESIDE: u8 = About::ObstacleBeside as u8;
