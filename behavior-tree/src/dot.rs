//! Drawings in Graphviz's DOT language.

use crate::kind::Kind;
use crate::tree::children;
use crate::{State, Tree};

/// A drawing in the making. Children stand from left to right in the order of their edges.
pub(crate) struct Dot(String);

impl Dot {
    pub fn new() -> Self {
        Self("digraph tree {\n  ordering=out;\n  node [fontname=\"Helvetica\"];\n".into())
    }

    pub fn node(&mut self, id: usize, lines: &[String], shape: &str, active: bool) {
        let lines: Vec<_> = lines.iter().map(|line| escape(line)).collect();
        let fill = if active { ", style=filled, fillcolor=gold" } else { "" };
        self.0 += &format!("  n{id} [label=\"{}\", shape={shape}{fill}];\n", lines.join("\\n"));
    }

    pub fn edge(&mut self, from: usize, to: usize) {
        self.0 += &format!("  n{from} -> n{to};\n");
    }

    pub fn finish(self) -> String {
        self.0 + "}\n"
    }
}

pub(crate) fn shape(children: usize) -> &'static str {
    if children == 0 { "ellipse" } else { "box" }
}

/// Graphviz reads backslash sequences and HTML entities in a label.
fn escape(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
        .replace('\n', "\\n")
        .replace(char::is_control, " ")
}

impl<L> Tree<L> {
    /// Draws the tree for Graphviz, with leaves as `label` words them. Given a state, it
    /// highlights the nodes that run.
    pub fn to_dot(&self, label: impl Fn(&L) -> String, state: Option<&State>) -> String {
        let mut dot = Dot::new();
        for (node, slot) in self.slots.iter().enumerate() {
            let spec = &slot.spec;
            let mut lines = vec![match &spec.kind {
                Kind::Leaf(leaf) | Kind::Custom(leaf) => label(leaf),
                Kind::Subtree(call) => format!("SubTree {}", call.id),
                kind => kind.label().to_owned(),
            }];
            lines.extend(spec.name.clone());
            lines.extend(spec.ports().iter().map(|(port, value)| format!("{port} = {value}")));
            let active = state.is_some_and(|state| self.runs(state, node));
            dot.node(node, &lines, shape(spec.children), active);
            children(&self.slots, node).for_each(|child| dot.edge(node, child));
        }
        dot.finish()
    }
}
