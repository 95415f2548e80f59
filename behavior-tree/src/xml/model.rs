//! What an editor needs to know about a node.

use super::element::{Element, is_name, is_port};

/// The name, role and ports of one of your nodes: an entry of `<TreeNodesModel>`.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Model {
    pub(super) id: String,
    /// The tag of its entry.
    pub(super) role: &'static str,
    pub(super) ports: Vec<Port>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Port {
    pub name: String,
    pub default: Option<String>,
    tag: &'static str,
}

impl Model {
    /// A leaf that does something, and may run for a while.
    pub fn action(id: impl Into<String>) -> Self {
        Self::new(id.into(), "Action")
    }

    /// A leaf that checks something.
    pub fn condition(id: impl Into<String>) -> Self {
        Self::new(id.into(), "Condition")
    }

    /// A [custom node](crate::Node::custom) with one child or more.
    pub fn control(id: impl Into<String>) -> Self {
        Self::new(id.into(), "Control")
    }

    /// A [custom node](crate::Node::custom) with one child.
    pub fn decorator(id: impl Into<String>) -> Self {
        Self::new(id.into(), "Decorator")
    }

    /// Adds a port that the node reads.
    pub fn input(self, name: impl Into<String>) -> Self {
        self.port("input_port", name.into(), None)
    }

    /// Adds a port that the node reads, with the value that it has if a file leaves it out or empty.
    pub fn input_or(self, name: impl Into<String>, default: impl ToString) -> Self {
        self.port("input_port", name.into(), Some(default.to_string()))
    }

    /// Adds a port that the node writes.
    pub fn output(self, name: impl Into<String>) -> Self {
        self.port("output_port", name.into(), None)
    }

    /// Adds a port that the node reads and writes.
    pub fn inout(self, name: impl Into<String>) -> Self {
        self.port("inout_port", name.into(), None)
    }

    fn new(id: String, role: &'static str) -> Self {
        Self { id, role, ports: Vec::new() }
    }

    fn port(mut self, tag: &'static str, name: String, default: Option<String>) -> Self {
        self.ports.push(Port { name, default, tag });
        self
    }

    pub(super) fn is_leaf(&self) -> bool {
        matches!(self.role, "Action" | "Condition")
    }

    pub(super) fn check(&self) -> Result<(), String> {
        for (index, Port { name, .. }) in self.ports.iter().enumerate() {
            if !is_name(name) || !is_port(name) {
                return Err(format!("cannot have a port called `{name}`"));
            }
            if self.ports[..index].iter().any(|port| port.name == *name) {
                return Err(format!("has two ports called `{name}`"));
            }
        }
        Ok(())
    }

    pub(super) fn entry(&self) -> Element {
        let mut entry = Element::new(self.role).with("ID", &self.id);
        for port in &self.ports {
            let element = Element::new(port.tag).with("name", &port.name);
            entry.children.push(match &port.default {
                Some(default) => element.with("default", default),
                None => element,
            });
        }
        entry
    }

    /// A use of this node in a tree, in the short spelling where XML allows it.
    pub(super) fn node(&self) -> Element {
        let short = Element::new(&self.id);
        if is_name(&self.id) && !short.is_explicit() {
            short
        } else {
            Element::new(self.role).with("ID", &self.id)
        }
    }
}
