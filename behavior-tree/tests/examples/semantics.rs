use std::time::Duration;

use ca2rve_behavior_tree::Status::{Failure, Running, Success};
use ca2rve_behavior_tree::{Children, Leaves, Node, Period, Status, Tree};

use crate::agent::{Agent, Rig, leaves};

#[test]
fn an_earlier_child_that_starts_running_halts_the_later_one_exactly_once() {
    for (root, passing) in
        [(Node::reactive_sequence(leaves("AB")), Success), (Node::reactive_fallback(leaves("AB")), Failure)]
    {
        let mut rig = Rig::new(root);
        rig.answer('A', passing);
        rig.answer('B', Running);
        rig.check(0.0, Running, "AB");
        rig.answer('A', Running);
        rig.check(1.0, Running, "A!B");
        rig.check(2.0, Running, "A");
    }
}

#[test]
fn a_memory_sequence_resumes_after_a_halt_and_restarts_after_a_reset() {
    let mut rig = Rig::new(Node::memory_sequence(leaves("ABC")));
    rig.answer('B', Running);
    rig.check(0.0, Running, "A");
    rig.check(1.0, Running, "B");
    rig.tree.halt(&mut rig.state, &mut rig.agent).unwrap();
    rig.check(2.0, Running, "!BB");
    rig.tree.reset(&mut rig.state, &mut rig.agent).unwrap();
    rig.check(3.0, Running, "!BA");
}

#[test]
fn a_timeout_fires_on_the_same_tick_at_any_playback_speed_and_start() {
    for (start, wall_time_a_tick) in [(0.0, 0), (0.0, 1), (-3.3, 0), (86_400.7, 0)] {
        let mut rig = Rig::new(Node::timeout(Duration::from_secs(5), Node::leaf('A')));
        rig.answer('A', Running);
        let mut now = start;
        for _ in 0..50 {
            rig.check(now, Running, "A");
            std::thread::sleep(Duration::from_millis(wall_time_a_tick));
            now += 0.1;
        }
        rig.check(now, Failure, "!A");
    }
}

#[test]
fn an_eager_tick_runs_through_pauses_up_to_its_bound() {
    for (extra, status, log) in [(0, Running, "A"), (1, Running, "AA"), (9, Success, "AAA")] {
        let mut rig = Rig::new(Node::repeat(3, Node::leaf('A')));
        assert_eq!(rig.tree.tick_eagerly(&mut rig.state, 0.0, &mut rig.agent, extra), Ok(status));
        assert_eq!(rig.agent.log, log);
    }
}

#[test]
fn agents_that_share_a_tree_wait_as_long_as_their_own_parameter_says() {
    let tree = Tree::new(Node::sleep(Period::milliseconds_from("patience"))).unwrap();
    for (patience, expected) in [(1000.0, Success), (3000.0, Running)] {
        let mut state = tree.new_state();
        let mut agent = Agent { parameters: [("patience", patience)].into(), ..Agent::default() };
        tree.tick(&mut state, 0.0, &mut agent);
        assert_eq!(tree.tick(&mut state, 2.0, &mut agent), expected);
    }
}

#[test]
fn a_random_selector_draws_in_proportion_to_weight() {
    let mut rig = Rig::new(Node::random([1.0, 0.0, 3.0].into_iter().zip(leaves("ABC"))));
    for draw in 0..100 {
        rig.agent.draw = Some(f64::from(draw) / 100.0);
        rig.tick(0.0);
    }
    assert_eq!(rig.agent.log, "A".repeat(25) + &"C".repeat(75));
}

#[test]
fn a_switch_compares_text_and_halts_before_it_ticks() {
    let mut rig =
        Rig::new(Node::switch("mood", ["calm", "angry"].into_iter().zip(leaves("AB")), Node::leaf('C')));
    rig.answer('B', Running);
    rig.agent.mood = "angry";
    rig.check(0.0, Running, "B");
    rig.agent.mood = "bored";
    rig.check(1.0, Success, "!BC");
}

#[test]
fn a_custom_node_that_ends_has_its_running_children_halted() {
    struct Race(Agent);
    impl Leaves<char> for Race {
        fn tick(&mut self, leaf: &char) -> Status {
            self.0.tick(leaf)
        }
        fn halt(&mut self, leaf: &char) {
            self.0.halt(leaf);
        }
        fn tick_custom(&mut self, _: &char, children: &mut Children<'_, char>) -> Status {
            let mut statuses = (0..children.count()).map(|index| children.tick(index, self));
            statuses.find(|status| *status != Running).unwrap_or(Running)
        }
    }
    let tree = Tree::new(Node::custom('R', leaves("AB"))).unwrap();
    let mut state = tree.new_state();
    let mut race = Race(Agent { answers: [('A', Running), ('B', Running)].into(), ..Agent::default() });
    tree.tick(&mut state, 0.0, &mut race);
    tree.halt(&mut state, &mut race).unwrap();
    race.0.answers.insert('B', Failure);
    assert_eq!(tree.tick(&mut state, 1.0, &mut race as &mut dyn Leaves<char>), Failure);
    assert_eq!(race.0.log, "AB!A!B!RAB!A");
}

#[test]
fn the_trace_the_active_path_and_the_drawing_show_what_runs() {
    let mut rig =
        Rig::new(Node::fallback([Node::leaf('A'), Node::sequence(leaves("BC")).named("say \"hi\" \\N")]));
    rig.answer('A', Failure);
    rig.answer('B', Running);
    rig.tick(0.0);
    assert_eq!(rig.agent.trace, [(1, Failure), (3, Running), (2, Running), (0, Running)]);
    let path: Vec<_> =
        rig.tree.active_path(&rig.state).map(|node| (node.depth(), node.kind(), node.leaf())).collect();
    assert_eq!(path, [(0, "Fallback", None), (1, "Sequence", None), (2, "Leaf", Some(&'B'))]);
    let dot = rig.tree.to_dot(char::to_string, Some(&rig.state));
    assert!(dot.contains(r#"n2 [label="Sequence\nsay \"hi\" \\N", shape=box, style=filled"#), "{dot}");
    assert_eq!((dot.matches("->").count(), dot.matches("filled").count()), (4, 3));
}

#[test]
fn a_tree_of_thirty_nodes_takes_32_bytes_an_agent_and_no_allocation() {
    struct Busy(u32);
    impl Leaves<char> for Busy {
        fn tick(&mut self, _: &char) -> Status {
            self.0 += 1;
            [Success, Failure, Success, Running, Failure, Success, Failure][self.0 as usize % 7]
        }
        fn random(&mut self) -> Option<f64> {
            Some(0.5)
        }
    }
    let tree = Tree::new(Node::parallel_all(
        1,
        [
            Node::timeout(Duration::from_secs(1), Node::reactive_sequence(leaves("ABCD"))),
            Node::retry(3, Node::sequence(leaves("EFGH"))),
            Node::utility([1.0, 2.0, 3.0].into_iter().zip(leaves("IJK"))),
            Node::random([1.0, 2.0, 3.0].into_iter().zip(leaves("LMN"))),
            Node::reactive_fallback(leaves("OPQRSTUV")),
        ],
    ))
    .unwrap();
    assert_eq!(tree.nodes().len(), 30);
    let allocations = allocation_counter::measure(|| {
        let (mut state, mut agent) = (tree.new_state(), Busy(0));
        for step in 0..1000 {
            tree.try_tick(&mut state, f64::from(step), &mut agent).unwrap();
        }
        assert_eq!(state.size_in_bytes(), 32);
    });
    assert_eq!(allocations.count_total, 0);
}
