//! A tree to a document.

use std::collections::BTreeSet;

use super::builtin::extensions;
use super::document::{MAIN_TREE, Source};
use super::element::{Element, is_name};
use super::{Document, Error, Model, Registry};
use crate::Tree;
use crate::kind::Kind;
use crate::scope::Scope;
use crate::tree::children;

impl Document {
    /// Describes `tree` under the name `id`, with a model of every node in `registry`, so that an
    /// editor offers them all.
    ///
    /// # Errors
    /// The registry does not recognise one of the tree's leaves, or is itself at fault.
    pub fn from_tree<L>(tree: &Tree<L>, id: &str, registry: &Registry<L>) -> Result<Self, Error> {
        registry.check()?;
        let mut exporter = Exporter { tree, registry, main: id, subtrees: Vec::new() };
        let main = exporter.node(0, &Scope::default())?;
        let mut root = Element::new("root").with("BTCPP_format", "4").with(MAIN_TREE, id);
        for (id, body) in std::iter::once((id.to_owned(), main)).chain(exporter.subtrees) {
            root.children
                .push(Element { children: vec![body], ..Element::new("BehaviorTree").with("ID", &id) });
        }
        let used: BTreeSet<_> = root.descendants().map(Element::kind).collect();
        let extensions = extensions(&Vec::from_iter(used));
        let children = registry.models().chain(&extensions).map(Model::entry).collect();
        root.children.push(Element { children, ..Element::new("TreeNodesModel") });
        Self::new(vec![Source::new(root, None)?])
    }
}

struct Exporter<'a, L> {
    tree: &'a Tree<L>,
    registry: &'a Registry<L>,
    main: &'a str,
    subtrees: Vec<(String, Element)>,
}

impl<L> Exporter<'_, L> {
    fn node(&mut self, node: usize, scope: &Scope) -> Result<Element, Error> {
        let spec = &self.tree.slots[node].spec;
        let refuse = |cause| Error::new(format!("node {node} ({}): {cause}", spec.kind.label()));
        let mut element = match &spec.kind {
            Kind::Leaf(leaf) => self.registry.write(leaf, true, scope).map_err(refuse)?,
            Kind::Custom(custom) => self.registry.write(custom, false, scope).map_err(refuse)?,
            Kind::Switch { cases, .. } => Element::new(&format!("Switch{}", cases.len())),
            Kind::Subtree(call) => {
                let body = self.node(node + 1, &scope.enter(call, node))?;
                Element::new("SubTree").with("ID", &self.define(&call.id, body))
            }
            kind => Element::new(kind.label()),
        };
        if let Some(name) = &spec.name {
            element.set("name", name);
        }
        for (port, value) in spec.ports() {
            if !is_name(&port) {
                return Err(refuse(format!("`{port}` is not an XML name")));
            }
            element.set(&port, &value);
        }
        if element.callee().is_none() {
            for child in children(&self.tree.slots, node) {
                element.children.push(self.node(child, scope)?);
            }
        }
        Ok(element)
    }

    /// The id under which `body` is written. Uses of one id that differ get numbered ids.
    fn define(&mut self, wanted: &str, body: Element) -> String {
        let mut id = wanted.to_owned();
        for number in 2.. {
            match self.subtrees.iter().find(|(other, _)| *other == id) {
                Some((_, other)) if *other == body => break,
                None if id != self.main => {
                    self.subtrees.push((id.clone(), body));
                    break;
                }
                _ => id = format!("{wanted}_{number}"),
            }
        }
        id
    }
}
