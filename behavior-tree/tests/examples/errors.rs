use ca2rve_behavior_tree::{BuildError, Hook, MAX_DEPTH, MAX_NODES, Node, Status, TickError, Tree};

use crate::agent::{Rig, leaves};

fn nested(depth: usize) -> Node<char> {
    (1..depth).fold(Node::leaf('A'), |child, _| Node::force_success(child))
}

#[test]
fn depth_and_size_are_limited() {
    Rig::new(nested(MAX_DEPTH)).check(0.0, Status::Success, "A");
    assert_eq!(Tree::new(nested(MAX_DEPTH + 1)), Err(BuildError::TooDeep));
    assert_eq!(Tree::new(nested(200_000)), Err(BuildError::TooLarge));
    let letters = "A".repeat(MAX_NODES - 1);
    Rig::new(Node::sequence(leaves(&letters))).check(0.0, Status::Success, &letters);
}

#[test]
fn a_bad_node_is_named() {
    for (node, message) in [
        (Node::sequence([]), "node 1 (Sequence): takes at least one child, but has 0"),
        (Node::parallel(3, 1, leaves("AB")), "node 1 (Parallel): `3` is not a whole number from -2 to 2"),
        (Node::random([(-1.0, Node::leaf('A'))]), "`-1` is not a finite number of at least 0"),
        (Node::utility([(f64::NAN, Node::leaf('A'))]), "`NaN` is not a finite number"),
    ] {
        let error = Tree::new(Node::inverter(node)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn what_is_refused_before_a_tick_changes_nothing() {
    let mut rig = Rig::new(Node::sequence(leaves("AB")));
    rig.answer('B', Status::Running);
    rig.check(0.0, Status::Running, "AB");
    let before = rig.state.clone();
    let other = Tree::new(Node::fallback(leaves("AB"))).unwrap();
    let scripted =
        Tree::new(Node::sequence([Node::leaf('A'), Node::leaf('B').with_script(Hook::SkipIf, "x")])).unwrap();
    for (tree, now, error) in [
        (&rig.tree, f64::NAN, TickError::Time),
        (&other, 1.0, TickError::ForeignState),
        (&scripted, 1.0, TickError::NoEvaluator),
    ] {
        assert_eq!(tree.try_tick(&mut rig.state, now, &mut rig.agent), Err(error));
        assert_eq!(tree.tick(&mut rig.state, now, &mut rig.agent), Status::Error);
        assert_eq!((&rig.state, &*rig.agent.log), (&before, ""));
    }
}

#[test]
fn an_error_in_a_tick_passes_fallbacks_and_halts_the_tree() {
    for (node, message) in [
        (Node::repeat("absent", Node::leaf('X')), "node 3: the agent has no parameter `absent`"),
        (Node::repeat("half", Node::leaf('X')), "node 3: parameter `half` is 0.5, not a whole number"),
        (Node::random([(1.0, Node::leaf('X'))]), "node 3: `Leaves::random` gave no number"),
        (Node::custom('X', leaves("Y")), "node 3: `Leaves::tick_custom`"),
    ] {
        let mut rig =
            Rig::new(Node::parallel_all(1, [Node::leaf('A'), Node::fallback([node, Node::leaf('B')])]));
        rig.answer('A', Status::Running);
        rig.agent.parameters.insert("half", 0.5);
        let error = rig.tree.try_tick(&mut rig.state, 0.0, &mut rig.agent).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
        // A custom node on the way to the error hears of the halt too.
        let halted = if message.contains("custom") { "A!A!X" } else { "A!A" };
        assert_eq!(rig.agent.log, halted);
    }
}
