//! Timers in seconds, and clocks that start anew.

use std::time::Duration;

use ca2rve_behavior_tree::Status::{Failure, Running, Success};
use ca2rve_behavior_tree::{BuildError, Node, Period, TickError, Tree};

use crate::agent::Rig;

#[test]
fn a_number_is_seconds() {
    let tree = |period: Period| Tree::<char>::new(Node::sleep(period));
    assert_eq!(tree(0.3.into()), tree(Duration::from_millis(300).into()));
    assert!([-1.0, f64::NAN].iter().all(|&it| matches!(tree(it.into()), Err(BuildError::Node { .. }))));
    let mut rig = Rig::new(Node::sleep(Period::seconds_from("rest")));
    rig.agent.parameters.insert("rest", 2.0);
    assert_eq!([0.0, 1.9, 2.0].map(|now| rig.tick(now)), [Running, Running, Success]);
}

#[test]
fn timers_are_shifted_by_the_game_or_else_by_themselves_and_say_so() {
    for is_shifted in [true, false] {
        let mut rig = Rig::new(Node::cooldown(10.0, Node::sleep(Period::seconds_from("rest"))));
        rig.agent.parameters.insert("rest", 4.0);
        assert_eq!([600.0, 601.0].map(|now| rig.tick(now)), [Running; 2]);
        if is_shifted {
            assert_eq!(rig.tree.shift_clock(&mut rig.state, f64::NAN), Err(TickError::Time));
            rig.tree.shift_clock(&mut rig.state, -601.0).unwrap();
        }
        let statuses = [0.0, 2.9, 3.0, 12.9, 13.0].map(|now| rig.tick(now));
        assert_eq!(statuses, [Running, Running, Success, Failure, Running]);
        assert_eq!(rig.agent.ran_back, if is_shifted { 0.0 } else { 601.0 });
    }
}

#[test]
fn a_fixed_timer_never_waits_for_longer_than_its_period() {
    let mut rig = Rig::new(Node::sleep(4.0));
    assert_eq!(
        [600.0, 601.0, 0.0, 3.9, 4.0].map(|now| rig.tick(now)),
        [Running, Running, Running, Running, Success]
    );
    assert_eq!(rig.agent.ran_back, 600.0);
}

#[test]
#[cfg(feature = "xml")]
fn seconds_from_a_key_survive_xml_and_a_subtree() {
    use ca2rve_behavior_tree::xml::{Document, Registry, Version};
    let text = r#"<root BTCPP_format="4" main_tree_to_execute="Main">
        <BehaviorTree ID="Main"><SubTree ID="Rest" time="{rest}"/></BehaviorTree>
        <BehaviorTree ID="Rest"><Sleep msec="{time} s"/></BehaviorTree></root>"#;
    let registry = Registry::<char>::new();
    let tree = Document::parse(text).unwrap().build(&registry).unwrap();
    let text = Document::from_tree(&tree, "Main", &registry).unwrap().to_xml(Version::V4).unwrap();
    let tree = Document::parse(&text).unwrap().build(&registry).unwrap();
    let mut rig = Rig { state: tree.new_state(), tree, agent: Default::default() };
    rig.agent.parameters.insert("rest", 2.0);
    assert_eq!([0.0, 1.9, 2.0].map(|now| rig.tick(now)), [Running, Running, Success]);
}
