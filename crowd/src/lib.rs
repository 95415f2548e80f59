//! People on foot: paths on a navigation mesh, avoidance, waiting, queueing and pushing through.
//!
//! ```
//! use ca2rve_crowd::{Crowd, Floor, Goal, NavMesh, Status, Walker};
//!
//! // A room of 10 m by 6 m, with a table in it.
//! let floor = Floor::new().rectangle([0.0, 0.0], [10.0, 6.0]).block([4.0, 1.0], [6.0, 5.0]);
//! let mut crowd = Crowd::new(NavMesh::new(&floor)?);
//!
//! let guest = crowd.add(Walker::new([1.0, 3.0]))?;
//! crowd.set_goal(guest, Goal::point([9.0, 3.0]))?;
//! for _ in 0..100 {
//!     crowd.step(0.1)?;
//! }
//! assert_eq!(crowd.get(guest).unwrap().status(), Status::Arrived);
//! # Ok::<(), ca2rve_crowd::CrowdError>(())
//! ```
//!
//! Each layer can be used without those above it:
//!
//! | layer | job |
//! |---|---|
//! | [`Crowd`] | people with goals, who wait, queue and push |
//! | [`NavMesh`] | shortest paths on a [`Floor`], for bodies of any radius |
//! | [`Avoidance`] | one step of one [`Walker`], among the neighbours and walls that you give |
//! | [`NeighbourGrid`] | who is near a point |
//!
//! Units are metres and seconds, with x east and y north. Nothing is random, and the same calls give
//! the same bits. The feature `serde` saves a [`Crowd`], a [`NavMesh`] or a [`Walker`].

mod avoidance;
mod crowd;
mod error;
mod geometry;
mod grid;
mod mesh;
mod walker;

pub use avoidance::{Avoidance, Side};
pub use crowd::{Crowd, Goal, Person, PersonId, QueueId, Status};
pub use error::CrowdError;
pub use geometry::Wall;
pub use grid::NeighbourGrid;
pub use mesh::{Floor, NavMesh};
pub use nalgebra::{Point2, Vector2};
pub use walker::{Manner, Walker};
