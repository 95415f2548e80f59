//! Everything that can be checked without knowing the user's nodes.

use std::collections::HashMap;

use super::Error;
use super::builtin::{builtin, spec};
use super::document::{Definition, Source};
use super::element::Element;
use crate::compile::{bind, check_children};
use crate::kind::Kind;
use crate::ports::HOOKS;
use crate::scope::Scope;
use crate::value::Parameters;
use crate::{BuildError, MAX_DEPTH, MAX_NODES};

/// Checks one file by itself.
pub(super) fn check_file(root: &Element, warnings: &mut Vec<Error>) -> Result<(), Error> {
    for child in &root.children {
        match &*child.tag {
            "BehaviorTree" => {
                check_children(1..=1, child.children.len())
                    .map_err(|cause| child.error(format!("<BehaviorTree> {cause}")))?;
                for node in child.descendants() {
                    check_node(node).map_err(|cause| node_error(node, &cause))?;
                }
            }
            "include" => match (child.get("path"), child.get("ros_pkg")) {
                (None, _) => return Err(child.error("<include> needs a path")),
                (Some(path), Some(package)) => {
                    warnings.push(
                        child.error(format!("`{path}` is in the ROS package `{package}`, and is not read")),
                    );
                }
                _ => {}
            },
            "TreeNodesModel" => {}
            other => {
                return Err(child.error(format!(
                    "<root> holds <BehaviorTree>, <include> and <TreeNodesModel>, not <{other}>"
                )));
            }
        }
    }
    Ok(())
}

pub(super) fn node_error(node: &Element, cause: &str) -> Error {
    let kind = Some(node.kind()).filter(|kind| !kind.is_empty());
    node.error(format!("{}: {cause}", kind.unwrap_or(&node.tag)))
}

fn check_node(node: &Element) -> Result<(), String> {
    if node.kind().is_empty() {
        return Err("needs an ID".into());
    }
    if node.kind() == "BehaviorTree" {
        return Err("belongs directly under <root>; call it with <SubTree>".into());
    }
    // Editors' own attributes are let through, so a misspelt hook would go unnoticed.
    for (written, _) in &node.attributes {
        if let Some((_, hook)) =
            HOOKS.iter().find(|(_, hook)| hook != written && hook.eq_ignore_ascii_case(written))
        {
            return Err(format!("`{written}` is spelt `{hook}`"));
        }
    }
    match (builtin::<()>(node)?, &*node.tag) {
        (Some(Kind::Subtree(_)), _) | (None, "Action" | "Condition") => {
            check_children(0..=0, node.children.len())
        }
        (Some(kind), _) => {
            bind(&mut spec(node, kind), &Scope::default(), &mut Parameters::default(), &mut Vec::new())
        }
        (None, "Decorator") => check_children(1..=1, node.children.len()),
        (None, "Control") => check_children(1..=MAX_NODES, node.children.len()),
        (None, _) => Ok(()),
    }
}

/// The trees of all files by id; a tree without one has the empty id.
pub(super) fn definitions(sources: &[Source]) -> Result<HashMap<&str, Definition<'_>>, Error> {
    let mut trees = HashMap::new();
    for definition in sources.iter().flat_map(Source::trees) {
        if trees.insert(definition.id, definition).is_some() {
            let cause = match definition.id {
                "" => "two trees have no ID".to_owned(),
                id => format!("the tree `{id}` is defined twice"),
            };
            return Err(definition.tree.error(cause).in_file(definition.file));
        }
    }
    Ok(trees)
}

/// Checks the calls between trees: no cycle, and no tree too deep or large once expanded.
pub(super) fn check_calls(sources: &[Source]) -> Result<(), Error> {
    let mut measurer = Measurer { trees: definitions(sources)?, known: HashMap::new(), calling: Vec::new() };
    for definition in sources.iter().flat_map(Source::trees) {
        measurer.tree(definition, 0)?;
    }
    Ok(())
}

#[derive(Clone, Copy, Default)]
struct Extent {
    height: usize,
    nodes: usize,
}

struct Measurer<'a> {
    trees: HashMap<&'a str, Definition<'a>>,
    known: HashMap<&'a str, Extent>,
    calling: Vec<&'a str>,
}

impl<'a> Measurer<'a> {
    fn tree(&mut self, definition: Definition<'a>, depth: usize) -> Result<Extent, Error> {
        if let Some(extent) = self.known.get(definition.id) {
            return Ok(*extent);
        }
        self.calling.push(definition.id);
        let extent = self.node(definition.root, depth).map_err(|error| error.in_file(definition.file))?;
        self.calling.pop();
        self.known.insert(definition.id, extent);
        Ok(extent)
    }

    fn node(&mut self, node: &'a Element, depth: usize) -> Result<Extent, Error> {
        if depth == MAX_DEPTH {
            return Err(node.error(BuildError::TooDeep));
        }
        let mut below = Extent::default();
        if let Some(&callee) = node.callee().and_then(|id| self.trees.get(id)) {
            if let Some(first) = self.calling.iter().position(|id| *id == callee.id) {
                let cycle = self.calling[first..].join(" -> ");
                return Err(node.error(format!("subtrees form a cycle: {cycle} -> {}", callee.id)));
            }
            below = self.tree(callee, depth + 1)?;
        }
        for child in &node.children {
            let child = self.node(child, depth + 1)?;
            below = Extent {
                height: below.height.max(child.height),
                nodes: below.nodes.saturating_add(child.nodes),
            };
        }
        if depth + below.height >= MAX_DEPTH {
            Err(node.error(BuildError::TooDeep))
        } else if below.nodes >= MAX_NODES {
            Err(node.error(BuildError::TooLarge))
        } else {
            Ok(Extent { height: below.height + 1, nodes: below.nodes + 1 })
        }
    }
}
