//! CA²RVE as a C library, over [`ca2rve_simulation::host`]. `include/ca2rve.h` declares it.
//!
//! ```
//! use ca2rve_c::*;
//!
//! let (mut town, mut count) = (0, 0);
//! unsafe {
//!     assert_eq!(ca2rve_new(c"vehicles = 12".as_ptr(), std::ptr::null(), &mut town), Ca2rveStatus::Ok);
//!     ca2rve_advance(town, 1.0 / 60.0);
//!     ca2rve_poses(town, std::ptr::null_mut(), 0, &mut count);
//! }
//! assert_eq!((count, ca2rve_free(town)), (12, Ca2rveStatus::Ok));
//! assert_eq!(ca2rve_step(town), Ca2rveStatus::BadHandle);
//! ```
//!
//! # Safety
//! A pointer must be null, which is refused, or valid for what the call reads or writes. Text must
//! end with a NUL. A callback must return, and neither throw nor jump.

mod animation;
mod boundary;
mod handles;
mod individual;
mod physics;
mod reports;
mod scene;
mod sight;
mod simulation;
mod types;

pub use animation::*;
pub use boundary::{Ca2rveStatus, ca2rve_error, ca2rve_version};
pub use individual::*;
pub use physics::*;
pub use reports::*;
pub use scene::*;
pub use sight::*;
pub use simulation::*;
pub use types::*;
