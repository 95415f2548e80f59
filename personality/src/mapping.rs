use crate::{TaskParameter, Traits};
use std::collections::BTreeMap;

/// Named task parameters: how personality maps to behaviour in one application.
///
/// Look a parameter up once and keep it; [`TaskParameter::value`] is the call for every step.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mapping {
    traits: Traits,
    parameters: BTreeMap<String, TaskParameter>,
}

impl Mapping {
    /// An empty mapping from the five factors.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty mapping from other traits.
    pub fn with_traits(traits: Traits) -> Self {
        Self { traits, parameters: BTreeMap::new() }
    }

    /// The traits to which the coefficients belong.
    pub fn traits(&self) -> &Traits {
        &self.traits
    }

    /// Adds a parameter, and returns the one that it replaces.
    pub fn insert(&mut self, name: impl Into<String>, parameter: TaskParameter) -> Option<TaskParameter> {
        self.parameters.insert(name.into(), parameter)
    }

    /// The parameter of that name.
    pub fn get(&self, name: &str) -> Option<&TaskParameter> {
        self.parameters.get(name)
    }

    /// All parameters, ordered by name.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &TaskParameter)> {
        self.parameters.iter().map(|(name, parameter)| (name.as_str(), parameter))
    }
}
