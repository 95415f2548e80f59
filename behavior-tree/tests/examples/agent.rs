//! An agent with letters for leaves, which logs `A` for a tick and `!A` for a halt.

use std::collections::HashMap;

use ca2rve_behavior_tree::{Leaves, Node, Parameter, State, Status, Tree};

#[derive(Default)]
pub struct Agent {
    /// Other leaves succeed.
    pub answers: HashMap<char, Status>,
    pub parameters: HashMap<&'static str, f64>,
    pub mood: &'static str,
    pub draw: Option<f64>,
    pub log: String,
    pub ran_back: f64,
    pub trace: Vec<(usize, Status)>,
}

impl Leaves<char> for Agent {
    fn tick(&mut self, leaf: &char) -> Status {
        self.log.push(*leaf);
        self.answers.get(leaf).copied().unwrap_or(Status::Success)
    }

    fn halt(&mut self, leaf: &char) {
        self.log.extend(['!', *leaf]);
    }

    fn random(&mut self) -> Option<f64> {
        self.draw
    }

    fn parameter(&mut self, parameter: &Parameter) -> Option<f64> {
        self.parameters.get(parameter.name()).copied()
    }

    fn parameter_is(&mut self, parameter: &Parameter, text: &str) -> bool {
        parameter.name() == "mood" && text == self.mood
    }

    fn clock_ran_back(&mut self, seconds: f64) {
        self.ran_back += seconds;
    }

    fn trace(&mut self, node: usize, status: Status) {
        self.trace.push((node, status));
    }
}

pub struct Rig {
    pub tree: Tree<char>,
    pub state: State,
    pub agent: Agent,
}

impl Rig {
    pub fn new(root: Node<char>) -> Self {
        let tree = Tree::new(root).expect("a valid tree");
        Self { state: tree.new_state(), tree, agent: Agent::default() }
    }

    pub fn answer(&mut self, leaf: char, status: Status) {
        self.agent.answers.insert(leaf, status);
    }

    pub fn tick(&mut self, now: f64) -> Status {
        self.tree.tick(&mut self.state, now, &mut self.agent)
    }

    /// Ticks, and checks the status and what was logged since the last check.
    #[track_caller]
    pub fn check(&mut self, now: f64, status: Status, log: &str) {
        assert_eq!((self.tick(now), &*std::mem::take(&mut self.agent.log)), (status, log));
    }
}

pub fn leaves(letters: &str) -> impl Iterator<Item = Node<char>> {
    letters.chars().map(Node::leaf)
}
