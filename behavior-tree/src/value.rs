//! Settings of nodes: fixed, or read from a task parameter.

use std::collections::HashMap;
use std::time::Duration;

use crate::scope::{Scope, key_of};

/// What follows the key of a period in seconds.
const SECONDS: &str = " s";

/// A named value that each agent supplies through [`Leaves::parameter`](crate::Leaves::parameter).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    name: String,
    index: usize,
}

impl Parameter {
    /// The name, after the port remapping of subtrees.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its place in [`Tree::parameters`](crate::Tree::parameters), so that a host can look the
    /// name up once instead of in every tick.
    pub fn index(&self) -> usize {
        self.index
    }
}

/// Numbers the parameters of a tree in order of first use.
#[derive(Default)]
pub(crate) struct Parameters {
    pub list: Vec<Parameter>,
    by_name: HashMap<String, usize>,
}

impl Parameters {
    fn intern(&mut self, name: &str) -> Parameter {
        let next = self.list.len();
        let index = *self.by_name.entry(name.to_owned()).or_insert(next);
        let parameter = Parameter { name: name.to_owned(), index };
        if index == next {
            self.list.push(parameter.clone());
        }
        parameter
    }
}

/// A setting in port syntax (`3`, `left`, `{key}`), and its meaning once it is part of a tree.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub(crate) struct Value {
    pub written: String,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub bound: Bound,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Bound {
    #[default]
    Pending,
    Number(f64),
    Text(String),
    Parameter(Parameter),
}

impl Value {
    pub fn new(written: impl ToString) -> Self {
        Self { written: written.to_string(), bound: Bound::Pending }
    }

    pub fn parameter(name: &str) -> Self {
        Self::new(format!("{{{name}}}"))
    }

    /// The key of a period that is in seconds, and not in milliseconds.
    pub fn in_seconds(&self) -> Option<&str> {
        self.written.strip_suffix(SECONDS).filter(|key| key_of(key).is_some())
    }

    pub fn bind(&mut self, is_period: bool, scope: &Scope, parameters: &mut Parameters) {
        let resolved = scope.resolve(self.in_seconds().filter(|_| is_period).unwrap_or(&self.written));
        self.bound = match (key_of(&resolved), resolved.trim().parse::<f64>()) {
            (Some(key), _) => Bound::Parameter(parameters.intern(key)),
            (None, Ok(number)) if number.is_finite() => Bound::Number(number),
            _ => Bound::Text(resolved),
        };
    }
}

/// The numbers that a setting admits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Range {
    /// Also text.
    Anything,
    Finite,
    NotNegative,
    /// -1 for ever.
    Count,
    /// Of this many children; a negative number counts back from all of them.
    Threshold(usize),
}

impl Range {
    pub fn admits(self, number: f64) -> bool {
        let whole = number.fract() == 0.0;
        match self {
            Self::Anything => true,
            Self::Finite => number.is_finite(),
            Self::NotNegative => number.is_finite() && number >= 0.0,
            Self::Count => whole && (-1.0..=f64::from(u32::MAX)).contains(&number),
            Self::Threshold(children) => whole && number.abs() <= children as f64,
        }
    }

    pub fn describe(self) -> String {
        match self {
            Self::Anything | Self::Finite => "a finite number".into(),
            Self::NotNegative => "a finite number of at least 0".into(),
            Self::Count => format!("a whole number from -1 (for ever) to {}", u32::MAX),
            Self::Threshold(n) => {
                format!("a whole number from -{n} to {n}, the number of children")
            }
        }
    }
}

/// A length of the caller's time, made from seconds, a [`Duration`] or a parameter.
#[derive(Clone, Debug, PartialEq)]
pub struct Period(pub(crate) Value);

impl Period {
    /// As many seconds as a task parameter says. In XML that is `{name} s`, which BehaviorTree.CPP does not read.
    pub fn seconds_from(parameter: &str) -> Self {
        Self(Value::new(format!("{{{parameter}}}{SECONDS}")))
    }

    /// As long as a task parameter says, in milliseconds, the unit of BehaviorTree.CPP's ports.
    pub fn milliseconds_from(parameter: &str) -> Self {
        Self(Value::parameter(parameter))
    }
}

impl From<f64> for Period {
    fn from(seconds: f64) -> Self {
        Self(Value::new((seconds * 1e9).round() / 1e6))
    }
}

impl From<Duration> for Period {
    fn from(duration: Duration) -> Self {
        Self(Value::new(duration.as_nanos() as f64 / 1e6))
    }
}

/// A number of cycles, attempts or children, made from a `u32` or a parameter's name.
#[derive(Clone, Debug, PartialEq)]
pub struct Count(pub(crate) Value);

impl Count {
    /// For ever in a loop; every child in a parallel node.
    pub fn all() -> Self {
        Self(Value::new(-1))
    }
}

impl From<u32> for Count {
    fn from(count: u32) -> Self {
        Self(Value::new(count))
    }
}

impl From<&str> for Count {
    fn from(parameter: &str) -> Self {
        Self(Value::parameter(parameter))
    }
}

/// A selector's score or weight for a child, made from an `f64` or a parameter's name.
#[derive(Clone, Debug, PartialEq)]
pub struct Weight(pub(crate) Value);

impl From<f64> for Weight {
    fn from(weight: f64) -> Self {
        Self(Value::new(weight))
    }
}

impl From<&str> for Weight {
    fn from(parameter: &str) -> Self {
        Self(Value::parameter(parameter))
    }
}
