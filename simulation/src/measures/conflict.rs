//! One encounter that was too close.

use ca2rve::road_network::Point3;
use serde::{Deserialize, Serialize};

use crate::AgentId;
use crate::host::Kind;

/// How two bodies meet, or would have met.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ConflictType {
    /// One runs into the back of another.
    RearEnd,
    /// Their sides meet, at under 30°.
    Sideswipe,
    /// They come by different ways into one lane.
    Merging,
    /// They meet at 30° to 150°.
    Crossing,
    /// They meet at a greater angle.
    HeadOn,
    /// One is on foot.
    Pedestrian,
    /// One is an obstacle.
    Obstacle,
}

impl ConflictType {
    /// The name in tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::RearEnd => "rear_end",
            Self::Sideswipe => "sideswipe",
            Self::Merging => "merging",
            Self::Crossing => "crossing",
            Self::HeadOn => "head_on",
            Self::Pedestrian => "pedestrian",
            Self::Obstacle => "obstacle",
        }
    }
}

/// Somebody in a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Party {
    /// Who.
    pub id: AgentId,
    /// What.
    pub kind: Kind,
    /// The name that a trip, a spawn or a player has.
    pub name: Option<Box<str>>,
    /// The id of the participant who drives, or from whom the driver was drawn.
    pub participant: Option<Box<str>>,
}

/// An encounter that passed one of the [`Thresholds`](super::Thresholds), or a crash.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Conflict {
    /// When it was at its worst: at the crash, or else at the least TTC, or else as the second one crossed.
    pub time: f64,
    /// The one who would strike or who came second, and the other.
    pub parties: [Party; 2],
    /// How they meet.
    pub conflict_type: ConflictType,
    /// Where they meet.
    pub position: Point3<f64>,
    /// The least seconds in which they would have touched, had both kept their speeds along their paths.
    pub time_to_collision: Option<f64>,
    /// The least seconds between one leaving a place and the other crossing it.
    pub post_encroachment: Option<f64>,
    /// The greatest value of the least deceleration by which one of them alone would have avoided that, in m/s².
    pub deceleration_to_avoid: Option<f64>,
    /// They touched.
    pub is_crash: bool,
}
