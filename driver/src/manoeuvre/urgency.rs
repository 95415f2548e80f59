//! What a siren changes for the other rules.

use crate::order::Rule;

/// It holds for one decision.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Urgency {
    pub is_emergency: bool,
    /// The driver is in the way of an emergency vehicle, and can get out of it only by driving on.
    pub clears_the_way: bool,
    /// One is coming from elsewhere, so the driver enters no junction.
    pub holds_back: bool,
    pub keeps_lane: bool,
}

impl Urgency {
    #[inline]
    pub fn excuses(self, rule: Rule) -> bool {
        self.is_emergency || self.clears_the_way && rule != Rule::SpeedLimit
    }

    #[inline]
    pub fn is_any(self) -> bool {
        self.is_emergency || self.clears_the_way || self.keeps_lane
    }
}
