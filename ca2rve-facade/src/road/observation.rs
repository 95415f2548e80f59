//! What a driver can read from the things around it. Places are on the driver's own odometer.

use super::Stance;
use super::course::Passage;
use crate::ObjectId;
use crate::road_network::Aspect;

/// A vehicle in the same lane or the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Nearby {
    /// The odometer reading at which the two bumpers would touch.
    pub touch: f64,
    pub speed: f32,
    pub acceleration: f32,
}

/// A vehicle whose course conflicts with the driver's. Distances are in metres from when it was seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Foe {
    /// How far the driver may go because the foe goes first. Infinite if it does not.
    pub limit: f64,
    /// How far the foe has to go to lift that limit. 0 if the limit moves along with it.
    pub release: f32,
    /// The two go on the same way, so that the driver falls in behind it.
    pub merges: bool,
    pub speed: f32,
    /// How far it is from a zone of the pending stretch in which it has no earlier claim.
    pub arrival: f32,
    /// How far the driver is from leaving that zone.
    pub clearing: f32,
    /// The length that it takes up beyond the pending stretch, if it drives there too.
    pub length_beyond: f32,
    pub insisting: f32,
    pub politeness: f32,
    pub stance: Stance,
    pub has_priority: bool,
    pub is_waiting: bool,
    pub waves_me_on: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Seen {
    /// A vehicle on the driver's way, where on that way it is going to stop, and its place in a convoy.
    Leader(Nearby, f64, u8),
    /// A vehicle in front in the next lane that has to come into the driver's.
    Merging(Nearby),
    /// In front in the lane that the driver thinks of changing to.
    BesideAhead(Nearby),
    /// Behind in that lane, and whether it is on its way out of a junction.
    BesideBehind(Nearby, bool),
    Follower(Nearby),
    Foe(Foe),
    /// An obstacle that leaves room for one direction at a time.
    Narrows(Passage),
    /// The light of the stretch that begins at this place.
    Light(f64, Aspect),
    /// For the stretch that begins at this place: whether the driver is first in line, and the
    /// metres to spare beyond it once everybody in front has stopped.
    Room(f64, bool, f32),
    /// All wait for each other, and this driver, who waits for us, looks to us to wave it on.
    Standoff(ObjectId),
}

/// What a driver's sensor reads from a vehicle, a light or the road ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Observation(pub(crate) Seen);

impl Observation {
    /// What the thing is to the driver, in a word or two.
    pub fn role(&self) -> &'static str {
        match self.0 {
            Seen::Leader(..) => "leader",
            Seen::Merging(_) => "merging",
            Seen::BesideAhead(_) | Seen::BesideBehind(..) => "next lane",
            Seen::Follower(_) => "follower",
            Seen::Foe(_) => "crossing",
            Seen::Narrows(_) => "obstacle",
            Seen::Light(..) => "light",
            Seen::Room(..) => "room",
            Seen::Standoff(_) => "standoff",
        }
    }

    /// The speed of a vehicle as it was seen, in m/s.
    pub fn speed(&self) -> Option<f64> {
        match self.0 {
            Seen::Leader(it, ..)
            | Seen::Merging(it)
            | Seen::BesideAhead(it)
            | Seen::BesideBehind(it, _)
            | Seen::Follower(it) => Some(f64::from(it.speed)),
            Seen::Foe(foe) => Some(f64::from(foe.speed)),
            Seen::Narrows(_) | Seen::Light(..) | Seen::Room(..) | Seen::Standoff(_) => None,
        }
    }
}
