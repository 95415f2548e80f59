//! A flowchart ticks the same leaves as the tree that it was made from.

use ca2rve_behavior_tree::{Leaves, Node, Status, Tree};
use proptest::prelude::*;

/// Leaf n succeeds if bit n is set.
struct Bits(u64, Vec<u8>);

impl Leaves<u8> for Bits {
    fn tick(&mut self, leaf: &u8) -> Status {
        self.1.push(*leaf);
        (self.0 >> leaf & 1 == 1).into()
    }
}

fn nodes() -> impl Strategy<Value = Node<u8>> {
    (0..64_u8).prop_map(Node::leaf).prop_recursive(5, 40, 4, |child| {
        let some = || prop::collection::vec(child.clone(), 1..5);
        prop_oneof![
            some().prop_map(Node::sequence),
            some().prop_map(Node::fallback),
            some().prop_map(Node::reactive_sequence),
            child.clone().prop_map(Node::inverter),
            child.clone().prop_map(Node::force_success),
            child.clone().prop_map(Node::force_failure),
        ]
    })
}

proptest! {
    #![proptest_config(crate::config(300))]

    #[test]
    fn agrees_with_the_interpreter(root in nodes(), bits: u64) {
        let tree = Tree::new(root)?;
        let (mut interpreted, mut charted) = (Bits(bits, Vec::new()), Bits(bits, Vec::new()));
        let status = tree.tick(&mut tree.new_state(), 0.0, &mut interpreted);
        let succeeded = tree.flowchart().map(|chart| chart.run(|leaf| charted.tick(leaf) == Status::Success));
        prop_assert_eq!((succeeded, charted.1), (Some(status == Status::Success), interpreted.1));
    }
}
