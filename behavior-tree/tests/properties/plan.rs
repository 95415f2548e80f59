//! Random trees, and an agent whose answers are a function of a seed.

use std::time::Duration;

use ca2rve_behavior_tree::{Count, Evaluator, Hook, Leaves, Node, Parameter, Script, Status};
use proptest::prelude::*;
use proptest::sample::select;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Form {
    Plain,
    Reactive,
    Memory,
    Async,
}

/// Counts of -1 mean all; times are in milliseconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Leaf(u8),
    Always(bool),
    Sleep(u64),
    Sequence(Form),
    Fallback(Form),
    Parallel(i32, i32),
    ParallelAll(i32),
    IfThenElse,
    WhileDoElse,
    Switch,
    Utility,
    Random,
    Inverter,
    Force(bool),
    KeepRunning,
    Repeat(i32),
    Retry(i32),
    Timeout(u64),
    Delay(u64),
    Cooldown(u64),
    RunOnce(bool),
    Precondition(Status),
    Subtree,
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub op: Op,
    pub hooks: Vec<Hook>,
    pub children: Vec<Plan>,
}

/// Child `i` of a selector is weighted by parameter `i`; a switch reads the first.
const PARAMETERS: [&str; 4] = ["0", "1", "2", "3"];

pub fn plans() -> impl Strategy<Value = Plan> {
    let leaf = prop_oneof![
        10 => any::<u8>().prop_map(Op::Leaf),
        1 => any::<bool>().prop_map(Op::Always),
        1 => select(&[0, 100, 300][..]).prop_map(Op::Sleep),
    ];
    let leaf = (leaf, hooks()).prop_map(|(op, hooks)| Plan { op, hooks, children: Vec::new() });
    leaf.prop_recursive(5, 60, 3, |inner| {
        let children = prop_oneof![1 => Just(1), 2 => 1..=4usize];
        children
            .prop_flat_map(move |n| (select(ops(n)), hooks(), prop::collection::vec(inner.clone(), n)))
            .prop_map(|(op, hooks, children)| Plan { op, hooks, children })
    })
}

fn hooks() -> impl Strategy<Value = Vec<Hook>> {
    use Hook::*;
    let all = vec![FailureIf, SuccessIf, SkipIf, While, OnHalted, OnFailure, OnSuccess, Post];
    prop_oneof![6 => Just(Vec::new()), 1 => prop::sample::subsequence(all, 1..4)]
}

/// Everything that can have `children`.
fn ops(children: usize) -> Vec<Op> {
    use Op::*;
    if children == 1 {
        let mut ops = vec![Inverter, KeepRunning, Subtree, Sequence(Form::Plain), Parallel(1, 1)];
        ops.extend([true, false].into_iter().flat_map(|on| [Force(on), RunOnce(on)]));
        ops.extend([-1, 0, 1, 3].into_iter().flat_map(|n| [Repeat(n), Retry(n)]));
        ops.extend([0, 300].into_iter().flat_map(|ms| [Timeout(ms), Delay(ms), Cooldown(ms)]));
        ops.extend([Status::Failure, Status::Running, Status::Skipped].map(Precondition));
        return ops;
    }
    let mut ops = vec![Switch, Utility, Random];
    ops.extend(
        [Form::Plain, Form::Reactive, Form::Memory, Form::Async]
            .into_iter()
            .flat_map(|form| [Sequence(form), Fallback(form)]),
    );
    ops.extend([Parallel(-1, 1), Parallel(1, -1), Parallel(2, 2), ParallelAll(1), ParallelAll(-1)]);
    if children <= 3 {
        ops.extend([IfThenElse, WhileDoElse]);
    }
    ops
}

impl Plan {
    pub fn node(&self) -> Node<u8> {
        let count = |n: i32| u32::try_from(n).map_or(Count::all(), Count::from);
        let ms = Duration::from_millis;
        let all = self.children.iter().map(Plan::node);
        let child = |index: usize| self.children[index].node();
        let third = || self.children.get(2).map(Plan::node);
        let last = self.children.len().saturating_sub(1);
        let node = match self.op {
            Op::Leaf(leaf) => Node::leaf(leaf),
            Op::Always(true) => Node::always_success(),
            Op::Always(false) => Node::always_failure(),
            Op::Sleep(time) => Node::sleep(ms(time)),
            Op::Sequence(Form::Plain) => Node::sequence(all),
            Op::Sequence(Form::Reactive) => Node::reactive_sequence(all),
            Op::Sequence(Form::Memory) => Node::memory_sequence(all),
            Op::Sequence(Form::Async) => Node::async_sequence(all),
            Op::Fallback(Form::Plain) => Node::fallback(all),
            Op::Fallback(Form::Reactive) => Node::reactive_fallback(all),
            Op::Fallback(Form::Memory) => Node::memory_fallback(all),
            Op::Fallback(Form::Async) => Node::async_fallback(all),
            Op::Parallel(successes, failures) => Node::parallel(count(successes), count(failures), all),
            Op::ParallelAll(failures) => Node::parallel_all(count(failures), all),
            Op::IfThenElse => Node::if_then_else(child(0), child(1), third()),
            Op::WhileDoElse => Node::while_do_else(child(0), child(1), third()),
            Op::Switch => Node::switch(PARAMETERS[0], (0..last).zip(all), child(last)),
            Op::Utility => Node::utility(PARAMETERS.into_iter().zip(all)),
            Op::Random => Node::random(PARAMETERS.into_iter().zip(all)),
            Op::Inverter => Node::inverter(child(0)),
            Op::Force(true) => Node::force_success(child(0)),
            Op::Force(false) => Node::force_failure(child(0)),
            Op::KeepRunning => Node::keep_running(child(0)),
            Op::Repeat(n) => Node::repeat(count(n), child(0)),
            Op::Retry(n) => Node::retry(count(n), child(0)),
            Op::Timeout(time) => Node::timeout(ms(time), child(0)),
            Op::Delay(time) => Node::delay(ms(time), child(0)),
            Op::Cooldown(time) => Node::cooldown(ms(time), child(0)),
            Op::RunOnce(true) => Node::run_once(child(0)),
            Op::RunOnce(false) => Node::run_once_and_keep(child(0)),
            Op::Precondition(otherwise) => Node::precondition("If", otherwise, child(0)),
            Op::Subtree => Node::subtree("Part", child(0)),
        };
        self.hooks.iter().fold(node, |node, hook| node.with_script(*hook, format!("{hook:?}")))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Start(u8),
    Tick(u8, Status),
    Halt(u8),
    Script(String),
}

#[derive(Clone, Debug, Default)]
pub struct Agent {
    pub seed: u64,
    pub log: Vec<Event>,
    pub parameters: [f64; 4],
    /// Whether leaves and scripts now and then give up.
    pub faulty: bool,
}

impl Agent {
    fn draw(&mut self, below: u64) -> u64 {
        // Knuth's linear congruential generator for MMIX.
        self.seed = self.seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.seed >> 33) % below
    }

    pub fn change_parameters(&mut self) {
        let index = self.draw(4) as usize;
        self.parameters[index] = self.draw(4) as f64;
    }

    pub fn uniform(&mut self) -> f64 {
        self.draw(16) as f64 / 16.0
    }

    pub fn script(&mut self, text: &str) -> bool {
        self.log.push(Event::Script(text.to_owned()));
        (self.draw(4) == 0) != matches!(text, "While" | "If")
    }
}

impl Leaves<u8> for Agent {
    fn tick(&mut self, leaf: &u8) -> Status {
        let status = match self.draw(20) {
            0..7 => Status::Running,
            7..14 => Status::Success,
            14..18 => Status::Failure,
            18 if self.faulty => Status::Error,
            _ => Status::Skipped,
        };
        self.log.push(Event::Tick(*leaf, status));
        status
    }

    fn start(&mut self, leaf: &u8) {
        self.log.push(Event::Start(*leaf));
    }

    fn halt(&mut self, leaf: &u8) {
        self.log.push(Event::Halt(*leaf));
    }

    fn random(&mut self) -> Option<f64> {
        Some(self.uniform())
    }

    fn parameter(&mut self, parameter: &Parameter) -> Option<f64> {
        Some(self.parameters[parameter.name().parse::<usize>().ok()?])
    }

    fn evaluator(&mut self) -> Option<&mut dyn Evaluator> {
        Some(self)
    }
}

impl Evaluator for Agent {
    fn evaluate(&mut self, script: &Script) -> Result<bool, String> {
        if self.faulty && self.draw(10) == 0 {
            return Err("fault".into());
        }
        Ok(self.script(script.text()))
    }
}
