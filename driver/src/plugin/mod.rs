//! Parts of the driver that a user supplies.

mod built_in;
mod interface;
mod parameters;
mod part;
mod parts;
mod plugins;
mod task;
#[cfg(feature = "xml")]
mod xml;

pub(crate) use interface::Ticks;
pub use interface::{Leaf, Plugin};
pub(crate) use parameters::Port;
pub use parameters::TaskParameters;
#[doc(hidden)]
pub use part::Part;
pub(crate) use parts::{Lent, Models, Parts};
pub use plugins::Plugins;
pub use task::Task;
pub(crate) use task::{Call, Kind};
