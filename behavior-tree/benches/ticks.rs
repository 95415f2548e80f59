//! Ticks a second beside bonsai-bt, on one thread, for 10,000 agents and a tree of 30 nodes.
//!
//! Both libraries run the same leaves in the same order, which a checksum confirms. Rounds
//! alternate between them, so that a change in the machine's load hits both. Allocations are
//! counted in the tests instead, since a counting allocator would slow only bonsai-bt.

use std::hint::black_box;
use std::time::Instant;

use bonsai_bt::{BT, Behavior, Event, UpdateArgs};
use ca2rve_behavior_tree::{Leaves, Node, Status, Tree};

const AGENTS: usize = 10_000;
const STEPS_A_ROUND: usize = 10;
const ROUNDS: usize = 21;
const STEP: f64 = 0.1;

#[derive(Clone, Copy)]
enum Leaf {
    Passes(u8),
    Fails(u8),
    Runs(u8),
}

/// The agent: a checksum of the leaves that it ran.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Checksum(u64);

impl Leaves<Leaf> for Checksum {
    fn tick(&mut self, leaf: &Leaf) -> Status {
        let (id, status) = match *leaf {
            Leaf::Passes(id) => (id, Status::Success),
            Leaf::Fails(id) => (id, Status::Failure),
            Leaf::Runs(id) => (id, Status::Running),
        };
        self.0 = self.0.rotate_left(5) ^ u64::from(id);
        status
    }
}

/// The leaves of six sequences under one fallback. Five sequences fail at their last leaf, so
/// every tick visits all 30 nodes.
fn branches(last: Leaf) -> Vec<Vec<Leaf>> {
    let failing = |n| vec![Leaf::Passes(n), Leaf::Passes(n + 1), Leaf::Passes(n + 2), Leaf::Fails(n + 3)];
    let mut branches = Vec::from([0, 4, 8, 12, 16].map(failing));
    branches.push(vec![Leaf::Passes(20), Leaf::Passes(21), last]);
    black_box(branches)
}

fn ours(last: Leaf, reactive: bool) -> Tree<Leaf> {
    let sequences = branches(last).into_iter().map(|branch| {
        let leaves = branch.into_iter().map(Node::leaf);
        if reactive { Node::reactive_sequence(leaves) } else { Node::sequence(leaves) }
    });
    let root = if reactive { Node::reactive_fallback(sequences) } else { Node::fallback(sequences) };
    Tree::new(root).expect("a valid tree")
}

fn theirs(last: Leaf, reactive: bool) -> BT<Leaf, Checksum> {
    let sequence = |branch: Vec<Leaf>| {
        Behavior::Sequence(branch.into_iter().map(Behavior::Action).collect()).memory(!reactive)
    };
    let root = Behavior::Select(branches(last).into_iter().map(sequence).collect());
    BT::new(root.memory(!reactive), Checksum::default())
}

fn tick_theirs(agent: &mut BT<Leaf, Checksum>, event: &Event) {
    if agent.is_finished() {
        agent.reset_bt();
    }
    black_box(agent.tick(event, &mut |args, checksum| match checksum.tick(args.action) {
        Status::Success => (bonsai_bt::Success, args.dt),
        Status::Failure => (bonsai_bt::Failure, args.dt),
        _ => bonsai_bt::RUNNING,
    }));
}

/// Millions of ticks a second.
fn rate(step: &mut impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..STEPS_A_ROUND).for_each(|_| step());
    (AGENTS * STEPS_A_ROUND) as f64 / start.elapsed().as_secs_f64() / 1e6
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn compare(title: &str, last: Leaf, reactive: bool) {
    let tree = ours(last, reactive);
    assert_eq!(tree.nodes().len(), 30);
    let mut our_agents = vec![(tree.new_state(), Checksum::default()); AGENTS];
    let mut their_agents = vec![theirs(last, reactive); AGENTS];

    let event = UpdateArgs { dt: STEP }.into();
    let mut now = 0.0;
    let mut our_step = || {
        now += STEP;
        for (state, checksum) in &mut our_agents {
            black_box(tree.tick(state, now, checksum));
        }
    };
    let mut their_step = || their_agents.iter_mut().for_each(|agent| tick_theirs(agent, &event));
    let rounds: Vec<_> = (0..ROUNDS).map(|_| (rate(&mut our_step), rate(&mut their_step))).collect();
    assert_eq!(&our_agents[0].1, their_agents[0].blackboard());

    println!("{title}: {:.1} times bonsai-bt", median(rounds.iter().map(|(ours, theirs)| ours / theirs)));
    let bytes = our_agents[0].0.size_in_bytes();
    let ours = median(rounds.iter().map(|round| round.0));
    println!("  this crate {ours:>6.2} million ticks/s, {bytes} bytes an agent");
    println!("  bonsai-bt  {:>6.2} million ticks/s", median(rounds.iter().map(|round| round.1)));
}

fn main() {
    // `cargo test --all-targets` runs this too, unoptimised and without the flag.
    if std::env::args().any(|argument| argument == "--bench") {
        compare("Plain nodes, run to the end", Leaf::Passes(22), false);
        compare("Reactive nodes, last leaf running", Leaf::Runs(22), true);
    }
}
