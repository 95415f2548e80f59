//! Properties of random trees, the first of them against a plain recursive interpreter.

mod flowchart;
mod plan;
mod reference;

use ca2rve_behavior_tree::{Status, Tree};
use plan::{Agent, Event, plans};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use reference::Reference;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(1500))]

    #[test]
    fn agrees_with_a_recursive_interpreter(plan in plans(), seed: u64, moves in prop::collection::vec(0..16, 40)) {
        let tree = Tree::new(plan.node())?;
        let (mut state, mut reference) = (tree.new_state(), Reference::new(&plan));
        let mut ours = Agent { seed, parameters: [1.0, 2.0, 0.0, 2.0], ..Agent::default() };
        let mut theirs = ours.clone();
        let mut now = 0.0;
        for (step, next) in (0..).zip(moves) {
            match next {
                0 => {
                    tree.halt(&mut state, &mut ours)?;
                    reference.halt(&mut theirs);
                }
                1 => {
                    tree.reset(&mut state, &mut ours)?;
                    reference.halt(&mut theirs);
                    reference = Reference::new(&plan);
                    prop_assert_eq!(&state, &tree.new_state());
                }
                _ => prop_assert_eq!(tree.try_tick(&mut state, now, &mut ours)?, reference.tick(step * 100, &mut theirs)),
            }
            prop_assert_eq!(std::mem::take(&mut ours.log), std::mem::take(&mut theirs.log));
            let mut active = vec![false; tree.nodes().len()];
            tree.active_path(&state).for_each(|node| active[node.position()] = true);
            prop_assert_eq!(active, reference.running());
            ours.change_parameters();
            theirs.change_parameters();
            now += 0.1;
        }
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn every_started_leaf_ends_or_is_halted_once_even_after_errors(plan in plans(), seed: u64) {
        let tree = Tree::new(plan.node())?;
        let mut state = tree.new_state();
        let mut agent = Agent { seed, faulty: true, ..Agent::default() };
        let mut open = [0; 256];
        for step in 0..30 {
            agent.change_parameters();
            let status = tree.tick(&mut state, f64::from(step) / 10.0, &mut agent);
            for event in agent.log.drain(..) {
                match event {
                    Event::Start(leaf) => open[usize::from(leaf)] += 1,
                    Event::Tick(_, Status::Running) | Event::Script(_) => {}
                    Event::Tick(leaf, _) | Event::Halt(leaf) => open[usize::from(leaf)] -= 1,
                }
            }
            let mut running = [0; 256];
            for leaf in tree.active_path(&state).filter_map(|node| node.leaf()) {
                running[usize::from(*leaf)] += 1;
            }
            prop_assert_eq!(open, running);
            prop_assert_eq!(status == Status::Running, tree.active_path(&state).next().is_some());
        }
    }

    #[cfg(feature = "serde")]
    #[test]
    fn trees_and_states_survive_postcard(plan in plans(), seed: u64) {
        let tree = Tree::new(plan.node())?;
        prop_assert_eq!(&postcard::from_bytes::<Tree<u8>>(&postcard::to_stdvec(&tree)?)?, &tree);
        let (mut state, mut agent) = (tree.new_state(), Agent { seed, ..Agent::default() });
        for step in 0..10 {
            tree.try_tick(&mut state, f64::from(step) / 10.0, &mut agent)?;
            let restored: ca2rve_behavior_tree::State = postcard::from_bytes(&postcard::to_stdvec(&state)?)?;
            prop_assert_eq!(&restored, &state);
        }
    }

    #[cfg(feature = "serde")]
    #[test]
    fn damaged_data_is_refused_or_runs_and_halts(plan in plans(), damage in prop::collection::vec(any::<(usize, u8)>(), 8)) {
        let tree = Tree::new(plan.node())?;
        let sound = postcard::to_stdvec(&(&tree, tree.new_state()))?;
        for (at, byte) in damage {
            let mut bytes = sound.clone();
            bytes[at % sound.len()] = byte;
            if let Ok((tree, mut state)) = postcard::from_bytes::<(Tree<u8>, _)>(&bytes) {
                let mut agent = Agent::default();
                tree.tick(&mut state, 0.0, &mut agent);
                prop_assert_eq!(tree.reset(&mut state, &mut agent).is_ok(), tree.accepts(&state));
            }
        }
    }

    #[cfg(feature = "xml")]
    #[test]
    fn a_tree_loaded_from_its_export_behaves_the_same(plan in plans(), seed: u64) {
        use ca2rve_behavior_tree::xml::{Document, Model, Registry, Version};
        let registry = Registry::new().register(
            Model::action("Do").input("what"),
            |ports| ports.parse("what"),
            |leaf: &u8| Some(vec![leaf.to_string()]),
        );
        let history = |tree: &Tree<u8>| {
            let (mut state, mut agent) = (tree.new_state(), Agent { seed, ..Agent::default() });
            let statuses = (0..20).map(|step| {
                agent.change_parameters();
                tree.tick(&mut state, f64::from(step) / 10.0, &mut agent)
            });
            (statuses.collect::<Vec<_>>(), state, agent.log)
        };
        let tree = Tree::new(plan.node())?;
        let document = Document::from_tree(&tree, "Main", &registry)?;
        for text in [document.to_xml(Version::V4)?].into_iter().chain(document.to_xml(Version::V3)) {
            let read = Document::parse(&text)?;
            prop_assert_eq!(&read, &document);
            prop_assert_eq!(history(&read.build(&registry)?), history(&tree));
        }
    }
}
