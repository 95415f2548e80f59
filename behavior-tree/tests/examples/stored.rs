//! Samples of version 1, which later builds must go on reading.

use std::time::Duration;

use ca2rve_behavior_tree::{Node, State, Status, Tree};

use crate::agent::{Agent, Rig, leaves};

const TREE: &[u8] =
    &[1, 4, 17, 4, 53, 48, 48, 48, 1, 0, 0, 2, 0, 2, 1, 2, 103, 111, 0, 0, 1, 65, 0, 0, 0, 0, 1, 66, 0, 0, 0];

/// The tree after a tick at 10 s, in which A succeeds and B runs.
const STATE: &[u8] = &[1, 2, 158, 215, 228, 207, 189, 3, 128, 128, 128, 128, 128, 128, 128, 239, 191, 1];

fn sample() -> Node<char> {
    Node::timeout(Duration::from_secs(5), Node::sequence(leaves("AB")).named("go"))
}

#[test]
fn frozen_samples_load_and_go_on() {
    let mut rig = Rig {
        tree: postcard::from_bytes(TREE).unwrap(),
        state: postcard::from_bytes(STATE).unwrap(),
        agent: Agent::default(),
    };
    assert_eq!(rig.tree, Tree::new(sample()).unwrap());
    rig.answer('B', Status::Running);
    rig.check(14.9, Status::Running, "B");
    rig.check(15.0, Status::Failure, "!B");
}

#[test]
fn other_versions_and_broken_shapes_are_refused() {
    let error = serde_json::from_str::<State>(r#"{"version":2,"data":[0]}"#).unwrap_err();
    assert!(error.to_string().contains("version 2"), "{error}");
    let text = serde_json::to_string(&Tree::new(sample()).unwrap()).unwrap();
    assert!(serde_json::from_str::<Tree<char>>(&text).is_ok());
    for children in [r#""children":1"#, r#""children":3"#] {
        let error =
            serde_json::from_str::<Tree<char>>(&text.replace(r#""children":2"#, children)).unwrap_err();
        assert!(error.to_string().contains("do not form one tree"), "{error}");
    }
}
