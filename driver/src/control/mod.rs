//! The sixth stage: from what the manoeuvre asks for to one acceleration. The body does the steering.

mod batch;
mod braking;
mod footwork;
mod free_flow;
mod lane_keeping;
mod speed;

pub(crate) use batch::Cruising;
pub use batch::FollowingBatch;
pub(crate) use braking::{CRAWL, EASY, EMERGENCY, FIRM, IN_GOOD_TIME, LAST_GAP, LAST_RESORT, PLANNED};
pub(crate) use footwork::Footwork;
pub(crate) use free_flow::{CHANGE_PACE, SpeedWish, sidestep_speed};
pub(crate) use lane_keeping::wander;
pub(crate) use speed::{SpeedControl, TIGHT_GAP};
