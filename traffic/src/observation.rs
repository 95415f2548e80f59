//! What a driver can read from the things around it. Places are on the driver's own odometer.

use ca2rve_perception::ObjectId;
use ca2rve_road_network::{Aspect, SegmentId};

use crate::course::Passage;
use crate::{Gesture, Halting, Manner, Prop, Stance};

/// A vehicle in the same lane or the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Nearby {
    /// The odometer reading at which the two bumpers would touch.
    pub touch: f64,
    pub speed: f32,
    pub acceleration: f32,
}

impl Nearby {
    #[inline]
    pub fn standing(touch: f64) -> Self {
        Self { touch, speed: 0.0, acceleration: 0.0 }
    }
}

impl From<Nearby> for Lead {
    fn from(rear: Nearby) -> Self {
        Self { rear, stops_at: f64::INFINITY, convoy: 0, backs: 0.0, is_stuck_on_me: false }
    }
}

/// A vehicle on the driver's way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Lead {
    pub rear: Nearby,
    /// Where on that way it may stop, to judge by its claims and signals. Infinite if nowhere.
    pub stops_at: f64,
    /// Its place in a convoy, or 0.
    pub convoy: u8,
    /// The metres that it signals to reverse.
    #[cfg_attr(feature = "serde", serde(default))]
    pub backs: f32,
    /// It has long been waiting for this driver in turn.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_stuck_on_me: bool,
}

/// A vehicle behind, in the lane that the driver thinks of changing to.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Trailing {
    pub front: Nearby,
    pub is_leaving_junction: bool,
}

/// The traffic light of the reservation that begins at `entry`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Signal {
    pub entry: f64,
    pub aspect: Aspect,
    /// Its green is an arrow, at which to halt first.
    #[cfg_attr(feature = "serde", serde(default))]
    pub halts: bool,
}

/// The way through the reservation that begins at `entry`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Room {
    pub entry: f64,
    pub is_first_in_line: bool,
    /// The metres to spare beyond it once everybody in front has stopped.
    pub spare: f32,
}

/// The speed on a sign, and the places between which it holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct PostedLimit {
    pub speed: f32,
    pub from: f64,
    pub to: f64,
}

/// A way that crosses the driver's, and cannot be seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct BlindSpot {
    pub at: f64,
    pub is_crosswalk: bool,
}

/// A vehicle whose course conflicts with the driver's. Distances are in metres from when it was seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Foe {
    /// How far the driver may go because the foe goes first. Infinite if it does not.
    pub limit: f64,
    /// How far the foe has to go to lift that limit. 0 if the limit moves along with it.
    pub release: f32,
    /// The two go on the same way, so that the driver falls in behind it.
    pub merges: bool,
    pub speed: f32,
    /// How far it is from a zone of the pending reservation in which it has no earlier claim.
    pub arrival: f32,
    /// How far the driver is from where the foe could follow it into that zone.
    pub clearing: f32,
    /// The length that it takes up beyond the pending reservation, if it drives there too.
    pub length_beyond: f32,
    /// The metres beyond the end of that reservation at which it may have to stop.
    pub stops_beyond: f32,
    /// It has entered its own reservation, so that it takes that room whoever goes first.
    pub committed: bool,
    /// It has a claim on a zone in which the driver goes first.
    pub has_later_claim: bool,
    /// A part of the driver's way that it needs, and where the driver should not come to rest: in poor sight what it
    /// has claimed, and of a larger vehicle what it is about to sweep.
    pub needs: [f64; 2],
    /// It stands clear of the driver's true path, which only a driver in a gridlock looks at.
    pub is_clear: bool,
    /// Since when it is edging through. Infinite if it is not.
    pub edging_since: f64,
    pub insisting: f32,
    /// Known only under the thesis's referee.
    pub politeness: Option<f32>,
    pub stance: Stance,
    pub has_priority: bool,
    pub is_waiting: bool,
    pub waves_me_on: bool,
    /// It stands where the driver's larger body would sweep, and makes no claim there.
    #[cfg_attr(feature = "serde", serde(default))]
    pub stands_in_sweep: bool,
    /// The metres that the driver would have to reverse to let it by, if it shows that it is stuck on the driver.
    #[cfg_attr(feature = "serde", serde(default))]
    pub hindered_by: f32,
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_stuck_on_me: bool,
    /// It waits for room on a short lane that the driver would pass through within its own reservation.
    #[cfg_attr(feature = "serde", serde(default))]
    pub needs_room_on_my_way: bool,
}

/// A body near a driver who is about to manoeuvre.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Outline {
    pub body: Prop,
    /// Along its axis.
    pub speed: f32,
    /// It manoeuvres too, and `body` is the ground that it needs for that.
    pub is_area: bool,
    /// It shows its reversing lights.
    #[cfg_attr(feature = "serde", serde(default))]
    pub backs: bool,
}

/// A lane that cannot be driven beyond `s`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Closure {
    pub lane: SegmentId,
    pub s: f32,
}

/// A cyclist, or a row of vehicles that halt of their own accord, in the driver's lane.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Slow {
    pub rear: Nearby,
    pub length: f32,
    /// How far it reaches from the lane's centre toward the middle of the street.
    pub edge: f32,
    pub top_speed: f32,
    pub halting: Halting,
    /// Where the vehicle in front of it could stop at the earliest.
    pub room_to: f64,
    /// The driver cannot see over it.
    #[cfg_attr(feature = "serde", serde(default))]
    pub is_tall: bool,
}

/// The opposing lane beside the driver.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Opposing {
    pub lane: SegmentId,
    /// The odometer reading abreast of its start.
    pub start: f64,
    /// Up to where both lanes are clear of junctions, crosswalks and obstacles.
    pub usable_to: f64,
    /// Where the nearest oncoming vehicle in sight is. Infinite if there is none.
    pub oncoming: f64,
    /// From where on it is hidden, if anywhere.
    #[cfg_attr(feature = "serde", serde(default))]
    pub hidden_from: Option<f64>,
}

/// An emergency vehicle that is heard or seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Siren {
    /// The metres until it is abreast of the driver. Negative from then on.
    pub distance: f32,
    pub speed: f32,
    pub bearing: SirenBearing,
    /// Where it would pass within the driver's street: 1 to make room toward the kerb, -1 away from it, and otherwise 0.
    pub kerbward: i8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub enum SirenBearing {
    /// It has the driver in its way.
    Behind,
    /// It comes along the next lane, from either end.
    Beside,
    /// It draws nearer from somewhere else.
    Elsewhere,
}

/// Where in the street an emergency vehicle can drive, as metres to the kerb side of its line.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct Corridor {
    /// To stay clear of those whom it has begun to pass.
    pub needed: f32,
    /// To pass the next as well, if the other lane has room for that.
    pub wanted: f32,
}

/// A person on or near the driver's way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(hidden)]
pub struct OnFoot {
    /// The place abreast of them, and the line at which a driver waits for them.
    pub at: f64,
    pub line: f64,
    /// Their distance from the lane's centre, and the speed at which it shrinks.
    pub aside: f32,
    pub closing: f32,
    pub speed: f32,
    /// Their distance from a crosswalk on the driver's way. Infinite if there is none.
    pub from_crosswalk: f32,
    pub manner: Manner,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename = "ca2rve::Seen"))]
#[doc(hidden)]
pub enum Seen {
    Leader(Lead),
    /// A vehicle in front in the next lane that has to come into the driver's.
    Merging(Nearby),
    /// In front in the lane that the driver thinks of changing to.
    BesideAhead(Nearby),
    BesideBehind(Trailing),
    Follower(Nearby),
    Foe(Foe),
    /// An obstacle that leaves room for one direction at a time.
    Narrows(Passage),
    Light(Signal),
    Room(Room),
    /// All wait for each other, and this driver, who waits for us, looks to us to wave it on.
    Standoff(ObjectId),

    /// The driver is one of a ring who are each stuck on the next.
    Gridlock,
    Slow(Slow),
    Opposing(Opposing),
    /// Somebody is overtaking this driver, and its speed in a moment if it has drawn ahead.
    Overtaker(Option<f32>),
    /// The driver behind asks this one, and so many more, to move up.
    Urged(u8),
    Walker(OnFoot),
    /// Somebody is making their way past, within arm's length of the vehicle.
    Brushing,
    Sign(PostedLimit),
    Blind(BlindSpot),
    Closed(Closure),
    Outline(Outline),
    Siren(Siren),
    Corridor(Corridor),
    /// One that is meant for this driver.
    Gesture(Gesture),
    /// A crashed vehicle, and the metres to it.
    Wreck(f32),
}

/// What a driver's sensor reads from a vehicle, a light or the road ahead.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
pub struct Observation(#[doc(hidden)] pub Seen);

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
            Seen::Gridlock => "gridlock",
            Seen::Slow(_) => "slow",
            Seen::Opposing(_) => "opposing lane",
            Seen::Overtaker(_) => "overtaking",
            Seen::Urged(_) | Seen::Gesture(Gesture::Horn) => "horn",
            Seen::Gesture(Gesture::Thanks) => "thanks",
            Seen::Wreck(_) => "wreck",
            Seen::Walker(_) | Seen::Brushing => "on foot",
            Seen::Sign(..) => "sign",
            Seen::Blind(..) => "blind spot",
            Seen::Closed(_) => "closed lane",
            Seen::Outline(_) => "nearby",
            Seen::Siren(_) => "siren",
            Seen::Corridor(_) => "corridor",
        }
    }

    /// The speed of a vehicle or a person as it was seen, in m/s.
    pub fn speed(&self) -> Option<f64> {
        match self.0 {
            Seen::Leader(Lead { rear: it, .. })
            | Seen::Merging(it)
            | Seen::BesideAhead(it)
            | Seen::BesideBehind(Trailing { front: it, .. })
            | Seen::Follower(it) => Some(f64::from(it.speed)),
            Seen::Foe(foe) => Some(f64::from(foe.speed)),
            Seen::Slow(it) => Some(f64::from(it.rear.speed)),
            Seen::Outline(it) => Some(f64::from(it.speed)),
            Seen::Siren(it) => Some(f64::from(it.speed)),
            Seen::Walker(it) => Some(f64::from(it.speed)),
            _ => None,
        }
    }
}
