//! Keeping to one side, which sorts two streams on a narrow way into lanes.

use super::Side;
use super::surroundings::{Seen, Surroundings};
use crate::geometry::{Vector, cross, dot, left, unit};

/// The tangent of the angle by which people veer for somebody who comes towards them.
const VEER: f64 = 0.25;
/// What a way on the wrong side of such a person is worth.
const WRONG_SIDE_WORTH: f64 = 0.5;
/// How long people expect more from the other way, in seconds.
const WARY_TIME: f64 = 8.0;
/// The cosine within which two directions count as the same, or as opposite.
const ALIGNED: f64 = 0.7;

/// How the custom bears on one step.
pub(super) struct Custom {
    /// The direction to prefer.
    pub ahead: Vector,
    /// From 0 to 1: what free distance on the wrong side is worth.
    pub wrong_side_worth: f64,
    /// The seconds for which the walker will expect more people from the other way.
    pub wary: f64,
}

impl Custom {
    /// Only those within `straight` can be oncoming: at a door, the others may be about to turn alike.
    pub fn new(side: Option<Side>, around: &Surroundings, wish: Vector, straight: f64) -> Self {
        let mut custom = Self { ahead: wish, wrong_side_worth: 1.0, wary: 0.0 };
        let Some(side) = side else { return custom };
        custom.wary = (around.walker.bearing.wary - around.dt).max(0.0);
        let one_way = |other: &Seen| (other.wary == 0.0) & (dot(other.wish, wish) >= -ALIGNED);
        if custom.wary == 0.0 && around.seen.iter().all(one_way) {
            return custom;
        }
        let (mut meets, mut follows) = (false, false);
        // In a mixed crowd these tests are hard to predict, so they do not branch.
        for other in &around.seen {
            let (alignment, on_the_way) = (dot(other.wish, wish), cross(wish, other.offset).abs() < 1.5);
            let alike = on_the_way & (alignment > ALIGNED);
            let oncoming = on_the_way & (alignment < -ALIGNED) & (dot(other.offset, wish) < straight);
            let warning =
                f64::from(u8::from(alike)) * (other.wary - 0.5) + f64::from(u8::from(oncoming)) * WARY_TIME;
            custom.wary = custom.wary.max(warning);
            follows |= alike & (other.distance < 2.0) & other.is_in_strip(wish);
            meets |= oncoming & !passes_clear(other, wish, side);
        }
        if meets {
            custom.ahead = unit(wish + left(wish) * (VEER * side.sign())).unwrap_or(wish);
            custom.wrong_side_worth = WRONG_SIDE_WORTH;
        }
        // Nobody pulls out to overtake into the other stream.
        if follows && custom.wary > 0.0 {
            custom.wrong_side_worth = 0.0;
        }
        custom
    }
}

/// Whether an oncoming person is well over on their side, or too far over on the walker's to cross.
fn passes_clear(other: &Seen, wish: Vector, side: Side) -> bool {
    let (ahead, aside) = (dot(other.offset, wish), cross(wish, other.offset) * side.sign());
    (ahead < 0.0) | (aside < -other.touching - 0.3) | (aside >= 0.4 * ahead)
}
