use std::collections::BTreeMap;

use ca2rve_personality::TaskParameter;

use crate::error::{Error, Result, within};

/// A behaviour or an elementary action of one [`Repertoire`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Behaviour(u16);

impl Behaviour {
    /// Its position among the definitions, for tables of the host's own.
    pub fn index(self) -> usize {
        usize::from(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Action,
    AnyOf,
    Sequence,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Node {
    name: String,
    pub kind: Kind,
    pub parts: Vec<Behaviour>,
    pub preference: Option<TaskParameter>,
}

/// How behaviours break down into elementary actions. It has no cycles.
#[derive(Clone, Debug, PartialEq)]
pub struct Repertoire {
    pub(super) nodes: Vec<Node>,
    /// Parts come before what they are part of.
    pub(super) order: Vec<Behaviour>,
}

impl Repertoire {
    /// Starts an empty one.
    pub fn builder() -> RepertoireBuilder {
        RepertoireBuilder::default()
    }

    /// The behaviour or action of this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn find(&self, name: &str) -> Result<Behaviour> {
        self.iter().find(|&it| self.name(it) == name).ok_or_else(|| Error::Unknown(name.to_owned()))
    }

    /// The name of a behaviour. It is empty for one that is not of this repertoire.
    pub fn name(&self, behaviour: Behaviour) -> &str {
        self.nodes.get(behaviour.index()).map_or("", |node| &node.name)
    }

    /// Whether it is an elementary action.
    pub fn is_action(&self, behaviour: Behaviour) -> bool {
        self.nodes.get(behaviour.index()).is_some_and(|node| node.kind == Kind::Action)
    }

    /// Every behaviour and action, in the order of definition.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Behaviour> + use<> {
        (0..self.nodes.len() as u16).map(Behaviour)
    }
}

/// The definitions of a [`Repertoire`], in any order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RepertoireBuilder {
    definitions: Vec<(String, Kind, Vec<String>)>,
    preferences: Vec<(String, TaskParameter)>,
}

impl RepertoireBuilder {
    /// Defines an elementary action.
    pub fn action(&mut self, name: &str) -> &mut Self {
        self.define(name, Kind::Action, [])
    }

    /// Defines a behaviour that any one of `ways` fulfils.
    pub fn any_of<'a>(&mut self, name: &str, ways: impl IntoIterator<Item = &'a str>) -> &mut Self {
        self.define(name, Kind::AnyOf, ways)
    }

    /// Defines a behaviour that takes all of `steps`, in order.
    pub fn sequence<'a>(&mut self, name: &str, steps: impl IntoIterator<Item = &'a str>) -> &mut Self {
        self.define(name, Kind::Sequence, steps)
    }

    /// Sets how much a personality likes this way of doing something, from 0 to 1. The default is 1.
    pub fn prefer(&mut self, name: &str, preference: TaskParameter) -> &mut Self {
        self.preferences.push((name.to_owned(), preference));
        self
    }

    fn define<'a>(&mut self, name: &str, kind: Kind, parts: impl IntoIterator<Item = &'a str>) -> &mut Self {
        self.definitions.push((name.to_owned(), kind, parts.into_iter().map(str::to_owned).collect()));
        self
    }

    /// The repertoire.
    ///
    /// # Errors
    /// On a cycle, a name that is unknown or defined twice, a behaviour without parts, a preference that
    /// can leave 0 to 1, or more than 10,000 definitions.
    pub fn build(&self) -> Result<Repertoire> {
        within("the number of behaviours", self.definitions.len() as f64, 0.0..=10_000.0)?;
        let mut named = BTreeMap::new();
        for (index, (name, kind, parts)) in (0..).zip(&self.definitions) {
            if named.insert(name, Behaviour(index)).is_some() {
                return Err(Error::Invalid(format!("{name:?} is defined twice")));
            }
            if *kind != Kind::Action && parts.is_empty() {
                return Err(Error::Invalid(format!("behaviour {name:?} has no parts")));
            }
        }
        let find = |name: &String| named.get(name).copied().ok_or_else(|| Error::Unknown(name.clone()));
        let mut nodes = Vec::new();
        for (name, kind, parts) in &self.definitions {
            let parts = parts.iter().map(find).collect::<Result<_>>()?;
            nodes.push(Node { name: name.clone(), kind: *kind, parts, preference: None });
        }
        for (name, preference) in &self.preferences {
            for end in [*preference.range().start(), *preference.range().end()] {
                within("each end of a preference's range", end, 0.0..=1.0)?;
            }
            nodes[find(name)?.index()].preference = Some(preference.clone());
        }
        Ok(Repertoire { order: parts_first(&nodes)?, nodes })
    }
}

/// A depth-first search with a stack of its own, so that no depth overflows the thread's.
fn parts_first(nodes: &[Node]) -> Result<Vec<Behaviour>> {
    let (mut entered, mut placed) = (vec![false; nodes.len()], vec![false; nodes.len()]);
    let (mut order, mut path) = (Vec::new(), Vec::new());
    for root in 0..nodes.len() {
        if !std::mem::replace(&mut entered[root], true) {
            path.push((root, nodes[root].parts.iter()));
        }
        while let Some((node, parts)) = path.last_mut() {
            match parts.next().map(|part| part.index()) {
                Some(part) if placed[part] => {}
                Some(part) if entered[part] => {
                    let cycle = path.iter().map(|step| step.0).skip_while(|&it| it != part).chain([part]);
                    return Err(Error::Cycle(cycle.map(|it| nodes[it].name.clone()).collect()));
                }
                Some(part) => {
                    entered[part] = true;
                    path.push((part, nodes[part].parts.iter()));
                }
                None => {
                    placed[*node] = true;
                    order.push(Behaviour(*node as u16));
                    path.pop();
                }
            }
        }
    }
    Ok(order)
}
