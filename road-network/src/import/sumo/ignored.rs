//! Keeps track of what a file holds that is not modelled.

use std::collections::{BTreeMap, BTreeSet};

use crate::Warning;
use crate::import::xml::Element;

/// Past this many kinds of element, or attributes of one, the rest go unnamed.
const MAX_NAMES: usize = 100;

/// Each kind of thing, once.
#[derive(Default)]
pub(super) struct Ignored {
    attributes: BTreeMap<String, BTreeSet<String>>,
    things: BTreeSet<String>,
}

impl Ignored {
    pub fn thing(&mut self, what: impl Into<String>) {
        if self.things.len() < MAX_NAMES {
            self.things.insert(what.into());
        }
    }

    pub fn element(&mut self, element: Element<'_>) {
        self.thing(format!("<{}>", element.name()));
    }

    /// Notes the attributes and children of `element` that are not `known`. Parameters are notes
    /// for other programs, and pass in silence.
    pub fn all_but(&mut self, element: Element<'_>, known: &[&[&str]]) {
        let unknown = |name: &str| name != "param" && !known.iter().any(|names| names.contains(&name));
        element.children().filter(|child| unknown(child.name())).for_each(|child| self.element(child));
        for (key, _) in element.attributes().filter(|(key, _)| unknown(key)) {
            let keys = self.attributes.entry(element.name().to_owned()).or_default();
            if keys.len() < MAX_NAMES {
                keys.insert(key.to_owned());
            }
        }
    }

    pub fn warnings(self) -> impl Iterator<Item = Warning> {
        let attributes = self.attributes.into_iter().map(|(element, keys)| {
            let keys: Vec<String> = keys.into_iter().collect();
            Warning::new(format!("<{element}>"), format!("not modelled: {}", keys.join(", ")))
        });
        self.things.into_iter().map(|thing| Warning::new(thing, "not modelled")).chain(attributes)
    }
}
