//! A document to a tree.

use std::collections::HashMap;
use std::path::Path;

use super::builtin::{blackboard_check, builtin, spec};
use super::check::{definitions, node_error};
use super::document::{Definition, MAIN_TREE};
use super::element::{Element, is_name, is_port};
use super::{Document, Error, Registry};
use crate::compile::compile;
use crate::kind::{Kind, Spec};
use crate::scope::{Call, Scope};
use crate::{BuildError, Node, Status, Tree};

impl Document {
    /// Builds the [main tree](Self::main_tree), with its subtrees expanded.
    ///
    /// # Errors
    /// There is no main tree, a node or subtree is unknown, or a node's ports or children do not
    /// fit its model.
    pub fn build<L>(&self, registry: &Registry<L>) -> Result<Tree<L>, Error> {
        let id = self
            .main_tree()
            .ok_or_else(|| self.error(format!("<root> needs {MAIN_TREE} to say which tree runs")))?;
        self.build_tree(id, registry)
    }

    /// Builds the tree with this id.
    ///
    /// # Errors
    /// As [`build`](Self::build).
    pub fn build_tree<L>(&self, id: &str, registry: &Registry<L>) -> Result<Tree<L>, Error> {
        registry.check()?;
        let main = self.definition(id)?;
        let models = self.sources.iter().flat_map(|source| source.root.tagged("TreeNodesModel"));
        let models = models.flat_map(|models| models.tagged("SubTree"));
        let mut builder = Builder {
            registry,
            trees: definitions(&self.sources)?,
            subtree_models: models.filter_map(|model| Some((model.get("ID")?, model))).collect(),
            specs: Vec::new(),
            origins: Vec::new(),
        };
        builder.node((main.root, main.file), &Scope::default())?;
        compile(builder.specs).map_err(|error| match error {
            BuildError::Node { node, cause, .. } => refuse(builder.origins[node], &cause),
            other => self.error(other),
        })
    }
}

/// An element, and its file.
type Origin<'a> = (&'a Element, Option<&'a Path>);

fn refuse((element, file): Origin<'_>, cause: &str) -> Error {
    node_error(element, cause).in_file(file)
}

struct Builder<'a, L> {
    registry: &'a Registry<L>,
    trees: HashMap<&'a str, Definition<'a>>,
    subtree_models: HashMap<&'a str, &'a Element>,
    specs: Vec<Spec<L>>,
    origins: Vec<Origin<'a>>,
}

impl<'a, L> Builder<'a, L> {
    fn node(&mut self, origin: Origin<'a>, scope: &Scope) -> Result<(), Error> {
        let (element, file) = origin;
        let kind = builtin(element).transpose().unwrap_or_else(|| self.registry.read(element, scope));
        let mut last = None;
        match kind.map_err(|cause| refuse(origin, &cause))? {
            Kind::Subtree(call) => return self.subtree(origin, call, scope),
            // Unlike a precondition, version 3's check goes on while its child runs.
            Kind::Precondition { condition, otherwise } if blackboard_check(element.kind()).is_some() => {
                self.push(origin, [Spec { children: 3, ..spec(element, Kind::WhileDoElse) }]);
                self.push(origin, Node::script_condition(condition.text()).specs);
                last = Some(match otherwise {
                    Status::Success => Node::always_success(),
                    Status::Failure => Node::always_failure(),
                    Status::Running => Node::keep_running(Node::always_success()),
                    _ => return Err(refuse(origin, "version 3 has no SKIPPED")),
                });
            }
            kind => self.push(origin, [spec(element, kind)]),
        }
        for child in &element.children {
            self.node((child, file), scope)?;
        }
        self.push(origin, last.into_iter().flat_map(|node| node.specs));
        Ok(())
    }

    fn subtree(&mut self, origin: Origin<'a>, mut call: Call, scope: &Scope) -> Result<(), Error> {
        let Some(&callee) = self.trees.get(call.id.as_str()) else {
            return Err(refuse(origin, &format!("no file that was read defines the tree `{}`", call.id)));
        };
        if let Some(model) = self.subtree_models.get(callee.id).filter(|_| !call.autoremap) {
            let defaults = model.children.iter().filter_map(|port| port.get("name").zip(port.get("default")));
            for (port, default) in defaults {
                if is_name(port)
                    && is_port(port)
                    && !default.is_empty()
                    && call.ports.iter().all(|(given, _)| given != port)
                {
                    call.ports.push((port.to_owned(), default.to_owned()));
                }
            }
        }
        let inner = scope.enter(&call, self.specs.len());
        self.push(origin, [Spec { children: 1, ..spec(origin.0, Kind::Subtree(call)) }]);
        self.node((callee.root, callee.file), &inner)
    }

    fn push(&mut self, origin: Origin<'a>, specs: impl IntoIterator<Item = Spec<L>>) {
        self.specs.extend(specs);
        self.origins.resize(self.specs.len(), origin);
    }
}
