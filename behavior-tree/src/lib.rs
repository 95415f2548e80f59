//! One shared behaviour tree with a small state per agent.
//!
//! A [`Tree`] is immutable and serves any number of agents. Each agent keeps a [`State`] and
//! answers for the tree's leaves through [`Leaves`]. Nodes behave as in BehaviorTree.CPP 4; time
//! and randomness come from the caller.
//!
//! ```
//! use ca2rve_behavior_tree::{Leaves, Node, Status, Tree};
//!
//! enum Task { LightIsRed, Stop, Cruise }
//!
//! struct Car { red: bool, speed: f64 }
//!
//! impl Leaves<Task> for Car {
//!     fn tick(&mut self, task: &Task) -> Status {
//!         match task {
//!             Task::LightIsRed => return self.red.into(),
//!             Task::Stop => self.speed = 0.0,
//!             Task::Cruise => self.speed = 14.0,
//!         }
//!         Status::Running
//!     }
//! }
//!
//! let tree = Tree::new(Node::reactive_fallback([
//!     Node::reactive_sequence([Node::leaf(Task::LightIsRed), Node::leaf(Task::Stop)]),
//!     Node::leaf(Task::Cruise),
//! ]))?;
//!
//! let mut state = tree.new_state();
//! let mut car = Car { red: false, speed: 0.0 };
//! tree.tick(&mut state, 0.0, &mut car);
//! assert_eq!(car.speed, 14.0);
//! car.red = true;
//! tree.tick(&mut state, 0.1, &mut car);
//! assert_eq!(car.speed, 0.0);
//! # Ok::<(), ca2rve_behavior_tree::BuildError>(())
//! ```

mod blackboard;
mod builder;
mod clock;
mod compile;
mod dot;
mod error;
mod flowchart;
mod inspect;
mod kind;
mod leaves;
mod ports;
mod run;
mod scope;
mod script;
mod state;
#[cfg(feature = "serde")]
mod stored;
mod tree;
mod value;
#[cfg(feature = "xml")]
pub mod xml;

pub use blackboard::{Blackboard, Entry, EntryType, Key, TypeMismatch};
pub use builder::Node;
pub use compile::{MAX_CHOICES, MAX_DEPTH, MAX_NODES};
pub use error::{BuildError, TickError};
pub use flowchart::Flowchart;
pub use inspect::NodeInfo;
pub use leaves::{Leaves, Status};
pub use run::Children;
pub use script::{Evaluator, Hook, Script};
pub use state::State;
pub use tree::Tree;
pub use value::{Count, Parameter, Period, Weight};
