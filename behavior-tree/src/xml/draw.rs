//! A document as a drawing.

use std::collections::HashMap;

use super::Document;
use super::element::{Element, is_port};
use crate::dot::{Dot, shape};
use crate::ports::HOOKS;

impl Document {
    /// Draws every tree, included ones too, for Graphviz. A subtree is drawn once, with an arrow
    /// from each call. No registry is needed.
    pub fn to_dot(&self) -> String {
        let titles: HashMap<_, _> = self.definitions().map(|definition| definition.id).zip(0..).collect();
        let mut drawing = Drawing { dot: Dot::new(), next: titles.len(), titles };
        for (title, definition) in self.definitions().enumerate() {
            let lines = [format!("BehaviorTree {}", definition.id)];
            drawing.dot.node(title, &lines, "folder", false);
            drawing.node(definition.root, title);
        }
        drawing.dot.finish()
    }
}

struct Drawing<'a> {
    dot: Dot,
    titles: HashMap<&'a str, usize>,
    next: usize,
}

impl Drawing<'_> {
    fn node(&mut self, element: &Element, parent: usize) {
        let id = self.next;
        self.next += 1;
        let mut lines = vec![
            element.callee().map_or_else(|| element.kind().to_owned(), |callee| format!("SubTree {callee}")),
        ];
        lines.extend(element.get("name").map(str::to_owned));
        for (name, value) in &element.attributes {
            if is_port(name) || HOOKS.iter().any(|(_, hook)| hook == name) {
                lines.push(format!("{name} = {value}"));
            }
        }
        self.dot.node(id, &lines, shape(element.children.len()), false);
        self.dot.edge(parent, id);
        if let Some(&title) = element.callee().and_then(|callee| self.titles.get(callee)) {
            self.dot.edge(id, title);
        }
        element.children.iter().for_each(|child| self.node(child, id));
    }
}
