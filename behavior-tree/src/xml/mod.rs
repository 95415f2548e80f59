//! BehaviorTree.CPP's XML, versions 3 and 4, as the Groot editors read and write it.
//!
//! A [`Document`] is a checked file. A [`Registry`] says which of your leaves each name stands
//! for, and so turns a document into a [`Tree`](crate::Tree) and back.
//!
//! ```
//! use ca2rve_behavior_tree::xml::{Document, Registry, Version};
//! use ca2rve_behavior_tree::{Node, Tree};
//!
//! #[derive(Clone, Debug, PartialEq)]
//! enum Task { LightIsRed, Stop, Honk }
//!
//! let registry = Registry::new()
//!     .condition("LightIsRed", Task::LightIsRed)
//!     .action("Stop", Task::Stop)
//!     .action("Honk", Task::Honk);
//! let tree = Tree::new(Node::sequence([Task::LightIsRed, Task::Stop].map(Node::leaf)))?;
//!
//! let text = Document::from_tree(&tree, "Driver", &registry)?.to_xml(Version::V4)?;
//! let edited = text.replace("<Stop/>", "<Honk/>");
//! let loaded = Document::parse(&edited)?.build(&registry)?;
//! assert_eq!(loaded, Tree::new(Node::sequence([Task::LightIsRed, Task::Honk].map(Node::leaf)))?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod build;
mod builtin;
mod check;
mod document;
mod draw;
mod element;
mod error;
mod export;
mod load;
mod model;
mod read;
mod registry;
mod version;

pub use ca2rve_files::Files;
pub use document::Document;
pub use error::Error;
pub use load::{MAX_BYTES, MAX_FILES};
pub use model::Model;
pub use registry::{Ports, Registry};
pub use version::Version;
