//! The names under which a user's nodes stand in XML.

use std::fmt;
use std::str::FromStr;

use super::builtin::{is_builtin, refuse_other_ports, spelled_out};
use super::element::Element;
use super::{Error, Model};
use crate::MAX_NODES;
use crate::compile::check_children;
use crate::kind::Kind;
use crate::scope::{Scope, key_of};

type Read<L> = Box<dyn Fn(&Ports) -> Result<L, String> + Send + Sync>;
type Write<L> = Box<dyn Fn(&L) -> Option<Vec<String>> + Send + Sync>;

/// Your leaves and custom nodes by name. It is used to load and export, never in a tick.
#[must_use]
pub struct Registry<L> {
    entries: Vec<(Model, Read<L>, Write<L>)>,
}

impl<L> Default for Registry<L> {
    fn default() -> Self {
        Self { entries: Vec::new() }
    }
}

impl<L> fmt::Debug for Registry<L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.models()).finish()
    }
}

impl<L: Clone + PartialEq + Send + Sync + 'static> Registry<L> {
    /// Adds an action without ports.
    pub fn action(self, id: impl Into<String>, leaf: L) -> Self {
        self.constant(Model::action(id), leaf)
    }

    /// Adds a condition without ports.
    pub fn condition(self, id: impl Into<String>, leaf: L) -> Self {
        self.constant(Model::condition(id), leaf)
    }

    fn constant(self, model: Model, leaf: L) -> Self {
        let copy = leaf.clone();
        self.register(model, move |_| Ok(copy.clone()), move |other| (*other == leaf).then(Vec::new))
    }
}

impl<L> Registry<L> {
    /// A registry that knows only the built-in nodes.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds any node. `read` makes it from its ports. `write` recognises it, and gives the values
    /// of its ports in the model's order.
    ///
    /// A name that is built in or taken is reported when the registry is used.
    ///
    /// ```
    /// use ca2rve_behavior_tree::xml::{Document, Model, Registry};
    ///
    /// #[derive(Debug, PartialEq)]
    /// enum Task { Cruise { speed: f64 }, Stop }
    ///
    /// let registry = Registry::new().register(
    ///     Model::action("Cruise").input_or("speed", 13.9),
    ///     |ports| Ok(Task::Cruise { speed: ports.parse("speed")? }),
    ///     |task| match task {
    ///         Task::Cruise { speed } => Some(vec![speed.to_string()]),
    ///         _ => None,
    ///     },
    /// );
    /// let text = r#"<root><BehaviorTree><Cruise speed="8"/></BehaviorTree></root>"#;
    /// let tree = Document::parse(text)?.build(&registry)?;
    /// assert_eq!(tree.node(0).and_then(|node| node.leaf()), Some(&Task::Cruise { speed: 8.0 }));
    /// # Ok::<(), ca2rve_behavior_tree::xml::Error>(())
    /// ```
    pub fn register(
        mut self,
        model: Model,
        read: impl Fn(&Ports) -> Result<L, String> + Send + Sync + 'static,
        write: impl Fn(&L) -> Option<Vec<String>> + Send + Sync + 'static,
    ) -> Self {
        self.entries.push((model, Box::new(read), Box::new(write)));
        self
    }

    pub(super) fn models(&self) -> impl Iterator<Item = &Model> {
        self.entries.iter().map(|(model, ..)| model)
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        for (index, model) in self.models().enumerate() {
            let checked = if model.id.is_empty() {
                Err("has no name".to_owned())
            } else if is_builtin(&model.id) {
                Err("has the name of a built-in node".to_owned())
            } else if self.models().take(index).any(|other| other.id == model.id) {
                Err("is registered twice".to_owned())
            } else {
                model.check()
            };
            checked.map_err(|cause| Error::new(format!("the registry's `{}` {cause}", model.id)))?;
        }
        Ok(())
    }

    pub(super) fn read(&self, element: &Element, scope: &Scope) -> Result<Kind<L>, String> {
        let Some((model, read, _)) = self.entries.iter().find(|(model, ..)| model.id == element.kind())
        else {
            let known: Vec<_> = self.models().map(|model| model.id.as_str()).collect();
            return Err(format!("is not registered; the registry has [{}]", known.join(", ")));
        };
        let arity = match model.role {
            "Control" => 1..=MAX_NODES,
            "Decorator" => 1..=1,
            _ => 0..=0,
        };
        check_children(arity, element.children.len())?;
        let names: Vec<_> = model.ports.iter().map(|port| &port.name).collect();
        refuse_other_ports(element, &names)?;
        let values = model.ports.iter().filter_map(|port| {
            let written = element.get(&port.name);
            let value = written.filter(|value| !value.is_empty()).or(port.default.as_deref()).or(written)?;
            Some((port.name.clone(), scope.resolve(&spelled_out(&port.name, value))))
        });
        let node = read(&Ports(values.collect()))?;
        Ok(if model.is_leaf() { Kind::Leaf(node) } else { Kind::Custom(node) })
    }

    pub(super) fn write(&self, node: &L, is_leaf: bool, scope: &Scope) -> Result<Element, String> {
        let mut entries = self.entries.iter().filter(|(model, ..)| model.is_leaf() == is_leaf);
        let found = entries.find_map(|(model, _, write)| Some((model, write(node)?)));
        let (model, values) = found.ok_or("no entry of the registry recognises it")?;
        if values.len() != model.ports.len() {
            return Err(format!(
                "`{}` has {} ports, but wrote {} values",
                model.id,
                model.ports.len(),
                values.len()
            ));
        }
        let ports = model.ports.iter().zip(values);
        Ok(ports
            .fold(model.node(), |element, (port, value)| element.with(&port.name, &scope.localise(&value))))
    }
}

/// The ports of one node in a file, after defaults and the remapping of subtrees.
#[derive(Clone, Debug)]
pub struct Ports(Vec<(String, String)>);

impl Ports {
    /// A port's value: a literal, or `{key}`.
    pub fn get(&self, port: &str) -> Option<&str> {
        self.0.iter().find(|(name, _)| name == port).map(|(_, value)| value.as_str())
    }

    /// The key in a port whose value is `{key}`. What the key holds is the host's affair.
    pub fn key(&self, port: &str) -> Option<&str> {
        key_of(self.get(port)?)
    }

    /// The key in a port whose value is `{key}`, for a [`Blackboard`](crate::Blackboard).
    ///
    /// # Errors
    /// A message that names the port, if it is missing or holds a literal.
    pub fn entry<T>(&self, port: &str) -> Result<crate::Key<T>, String> {
        self.key(port)
            .map(crate::Key::named)
            .ok_or_else(|| format!("needs the port `{port}` to hold a key, such as `{{{port}}}`"))
    }

    /// Parses a port's value.
    ///
    /// # Errors
    /// A message that names the port, if it is missing or does not parse.
    pub fn parse<T: FromStr<Err: fmt::Display>>(&self, port: &str) -> Result<T, String> {
        let value = self.get(port).ok_or_else(|| format!("needs the port `{port}`"))?;
        value.parse().map_err(|error| format!("`{port}` is `{value}`: {error}"))
    }
}
