//! Senses, attention and memory for agents that can miss things.
