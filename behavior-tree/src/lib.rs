//! One shared behaviour tree with a small state per agent.
