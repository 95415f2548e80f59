//! Keeps track of what a file holds that is not modelled.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

use super::fates::{READ, SIREN, WITH_PARAMETERS, WITHOUT_EFFECT};
use crate::Warning;
use crate::import::xml::Element;

/// Past this many kinds of element, or attributes of one, the rest go unnamed.
const MAX_NAMES: usize = 100;

/// The attributes and children of each element that need no warning.
static KNOWN: LazyLock<HashMap<&str, HashSet<&str>>> = LazyLock::new(|| {
    let rows = READ.iter().flat_map(|&(elements, modelled, idle)| {
        elements
            .split(' ')
            .map(move |name| (name, modelled.split_whitespace().chain(idle.split_whitespace()).collect()))
    });
    rows.collect()
});

/// Each kind of thing, once.
#[derive(Default)]
pub(in crate::import) struct Ignored {
    attributes: BTreeMap<String, BTreeSet<String>>,
    things: BTreeSet<String>,
}

impl Ignored {
    pub fn thing(&mut self, what: impl Into<String>) {
        if self.things.len() < MAX_NAMES {
            self.things.insert(what.into());
        }
    }

    fn element(&mut self, element: Element<'_>) {
        self.thing(format!("<{}>", element.name()));
    }

    /// Notes all of `element` and its children that the table of fates lacks.
    pub fn survey(&mut self, element: Element<'_>) {
        let name = element.name();
        let Some(known) = KNOWN.get(name) else {
            if !WITHOUT_EFFECT.split_whitespace().any(|it| it == name) {
                self.element(element);
            }
            return;
        };
        for child in element.children() {
            match (child.name(), child.get("key")) {
                ("param", Some(key)) if key != SIREN && WITH_PARAMETERS.contains(&name) => {
                    self.attribute(name, &format!("param {key}"))
                }
                ("param", _) => {}
                (other, _) if !known.contains(other) => self.element(child),
                (other, _) if KNOWN.contains_key(other) => self.survey(child),
                _ => {}
            }
        }
        for (key, _) in element.attributes().filter(|(key, _)| !known.contains(key)) {
            self.attribute(name, key);
        }
    }

    fn attribute(&mut self, element: &str, key: &str) {
        let keys = self.attributes.entry(element.to_owned()).or_default();
        if keys.len() < MAX_NAMES {
            keys.insert(key.to_owned());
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
