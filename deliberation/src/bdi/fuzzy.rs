//! Three triangular sets over 0 to 1, whose memberships sum to 1.

use crate::error::share;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fuzzy {
    pub low: f64,
    pub medium: f64,
    pub high: f64,
}

impl Fuzzy {
    pub fn of(value: f64) -> Self {
        let signed = 2.0 * share(value) - 1.0;
        Self { low: (-signed).max(0.0), medium: 1.0 - signed.abs(), high: signed.max(0.0) }
    }
}

/// Max-min inference: the conclusion of the rule whose weakest premise is strongest, and among equals
/// the first. There is none if no rule fires.
pub(super) fn infer<T: Copy>(rules: &[(&[f64], T)]) -> Option<T> {
    let fired =
        rules.iter().map(|(premises, conclusion)| (premises.iter().copied().fold(1.0, f64::min), conclusion));
    fired
        .filter(|it| it.0 > 0.0)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|it| *it.1)
}
