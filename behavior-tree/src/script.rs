//! Script expressions, which the tree keeps and the host evaluates.

use crate::scope::Scope;

/// Runs scripts for one agent. The language and its variables are the host's.
pub trait Evaluator {
    /// Runs `script` and gives its truth value, which is ignored for a statement.
    ///
    /// # Errors
    /// A message, which ends the tick as a [`TickError`](crate::TickError).
    fn evaluate(&mut self, script: &Script) -> Result<bool, String>;
}

/// An expression or statement, exactly as written.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(transparent))]
pub struct Script {
    text: String,
    #[cfg_attr(feature = "serde", serde(skip))]
    index: usize,
    #[cfg_attr(feature = "serde", serde(skip))]
    scope: Scope,
}

impl Script {
    pub(crate) fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), index: 0, scope: Scope::default() }
    }

    pub(crate) fn bind(&mut self, scope: &Scope, scripts: &mut Vec<Script>) {
        self.index = scripts.len();
        self.scope = scope.clone();
        scripts.push(self.clone());
    }

    /// The source text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Its place in [`Tree::scripts`](crate::Tree::scripts), so that a host can compile it once.
    pub fn index(&self) -> usize {
        self.index
    }

    /// What a variable stands for after the port remapping of the subtrees around the script:
    /// `{key}`, or a literal.
    pub fn resolve(&self, variable: &str) -> String {
        self.scope.resolve_key(variable)
    }
}

/// When a script attached to a node runs. Conditions are checked in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Hook {
    /// Before the node starts; if true, it fails unticked.
    FailureIf,
    /// Before the node starts; if true, it succeeds unticked.
    SuccessIf,
    /// Before the node starts; if true, it is skipped.
    SkipIf,
    /// Before every tick; if false, the node is halted and skipped.
    While,
    /// After the node is halted.
    OnHalted,
    /// After it fails.
    OnFailure,
    /// After it succeeds.
    OnSuccess,
    /// After it succeeds or fails.
    Post,
}
