//! The fifth stage: what to do about the picture. A behaviour tree orders these rules. Each keeps its own
//! state, shows others what the driver means to do, and tells the control stage what to keep to.

mod assisting;
mod backing_off;
mod caution;
mod closures;
mod context;
mod dead_end;
mod demands;
mod giving_way;
mod halts;
mod hindrance;
mod junction;
mod lane_change;
mod mirror;
mod narrows;
mod need;
mod obeying;
mod opening;
mod overtaking;
mod patience;
mod relaxation;
mod shunting;
mod signals;
mod sirens;
mod squeezing;
mod standstill;
mod tactics;
mod temper;
mod turning_across;
mod urgency;
mod way_back;
mod yard;

pub(crate) use assisting::Mind;
pub(crate) use context::Context;
pub(crate) use halts::Halts;
pub(crate) use opening::still_leaving;
pub(crate) use signals::show_intentions;
pub(crate) use standstill::Standstill;
pub use tactics::Manoeuvre;
pub(crate) use tactics::{Followed, Tactics};
pub(crate) use urgency::Urgency;
