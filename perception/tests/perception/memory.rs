use ca2rve_perception::*;
use proptest::prelude::*;

use crate::support::*;

#[test]
fn sensing_keeps_its_interval_on_a_summed_clock() {
    let (mut agent, mut now, mut rounds) = (Perceiver::<()>::new(), 0.0, 0);
    for _ in 0..600 {
        rounds += u32::from(agent.sense(&Oracle, &[][..], &Viewpoint::default(), &Faculties::default(), now));
        now += 1.0 / 60.0;
    }
    assert_eq!(rounds, 100);
}

#[test]
fn stimuli_last_half_a_second_and_percepts_five() {
    let (mut agent, faculties) = (Perceiver::new(), Faculties::default());
    take_in(&mut agent, &[seen(1, 1.0)], &faculties, 0.0);
    for (now, stimuli, percepts) in [(0.45, 1, 1), (0.55, 0, 1), (4.95, 0, 1), (5.05, 0, 0)] {
        take_in(&mut agent, &[], &faculties, now);
        assert_eq!((agent.store().stimuli().len(), agent.memory().percepts().len()), (stimuli, percepts));
    }
}

#[test]
fn a_percept_is_a_copy_that_goes_stale() {
    let (mut agent, faculties) = (Perceiver::new(), Faculties::default());
    take_in(&mut agent, &[seen(1, 1.0)], &faculties, 0.0);
    let moved = [Stimulus::new(ObjectId(1), Modality::Sight, polar(3.0, 0.0), ())];
    agent.sense(&Oracle, &moved[..], &Viewpoint::default(), &faculties, 0.1);
    assert_eq!(agent.memory().recall(ObjectId(1)).unwrap().position().x, 10.0);
    agent.request(&faculties, |_| true);
    assert_eq!(agent.memory().recall(ObjectId(1)).unwrap().position().x, 3.0);
}

#[test]
fn a_full_memory_keeps_the_most_salient() {
    let mut agent = Perceiver::new();
    let world = [seen(1, 2.0), seen(2, 1.0), seen(3, 3.0), seen(4, 0.5)];
    take_in(&mut agent, &world, &Faculties::default().with_capacity(2), 0.0);
    assert_eq!(ids(agent.memory().percepts()), [1, 3]);
}

#[test]
fn a_query_or_a_rehearsal_keeps_a_percept_five_seconds_longer() {
    let (mut agent, faculties) = (Perceiver::new(), Faculties::default());
    take_in(
        &mut agent,
        &[seen(1, 1.0).with_category(Category(7)), seen(2, 1.0), seen(3, 1.0)],
        &faculties,
        0.0,
    );
    assert_eq!(agent.memory_mut().query(&Query::of(Category(7)), 4.0).count(), 1);
    agent.memory_mut().rehearse(ObjectId(2), 2.0);
    agent.memory_mut().rehearse(ObjectId(3), f64::INFINITY);
    for (now, kept) in [(6.9, &[1, 2][..]), (8.9, &[1]), (9.1, &[])] {
        take_in(&mut agent, &[], &faculties, now);
        assert_eq!(ids(agent.memory().percepts()), kept);
    }
}

/// Object 1 has been sensed three times, 2 twice, and 3 once.
fn repeated(faculties: &Faculties) -> Perceiver<()> {
    let (mut agent, two) = (Perceiver::new(), seen(2, 0.5).with_category(Category(7)));
    let rounds = [vec![seen(1, 1.0)], vec![seen(1, 1.0)], vec![seen(1, 1.0), two], vec![two, seen(3, 1.0)]];
    for (second, world) in (0..).zip(rounds) {
        take_in(&mut agent, &world, faculties, f64::from(second));
        agent.request(faculties, |_| true);
    }
    agent
}

#[test]
fn priority_counts_repeats_and_doubles_for_a_goal() {
    let (agent, mut interests) = (repeated(&Faculties::default()), Interests::new());
    let priorities: Vec<_> = agent.memory().percepts().iter().map(Stimulus::priority).collect();
    assert_eq!(priorities, [3, 2, 1]);
    assert_eq!(agent.memory().foremost(&interests).unwrap().object(), ObjectId(1));
    interests.set(Category(7), 0.1).unwrap();
    assert_eq!(agent.memory().foremost(&interests).unwrap().object(), ObjectId(2));
}

#[test]
fn each_rule_displaces_its_own_percept_when_the_capacity_falls() {
    use Displacement::*;
    for (rule, kept) in [(LeastSalient, [1, 3]), (Oldest, [2, 3]), (LowestPriority, [1, 2])] {
        let faculties = Faculties::default().with_displacement(rule);
        let mut agent = repeated(&faculties);
        take_in(&mut agent, &[], &faculties.with_capacity(2), 4.0);
        assert_eq!(ids(agent.memory().percepts()), kept);
    }
}

#[test]
fn traits_and_task_parameters_set_the_faculties() {
    let usual = Faculties::default();
    for (openness, conscientiousness, slots) in [(1.0, 1.0, 1), (4.0, 5.5, 4), (7.0, 7.0, 7)] {
        assert_eq!(usual.with_span(openness, conscientiousness).unwrap().capacity(), slots);
    }
    assert_eq!(usual.tuned(0.5, 0.5, 0.5), Ok(usual));
    let tuned = usual.tuned(1.0, 0.0, 0.0).unwrap();
    assert_eq!((tuned.memory_lifetime(), tuned.dwell(), tuned.capacity()), (10.0, (0.1, 0.25), 16));
    assert!(usual.tuned(0.5, f64::NAN, 0.5).is_err());
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn memory_keeps_its_bounds(
        rounds in prop::collection::vec((0.1..2.0f64, prop::collection::vec((0..12u64, 0.0..1.0f64), 0..8), 0..8usize), 1..40),
        rule in prop::sample::select(vec![Displacement::LeastSalient, Displacement::Oldest, Displacement::LowestPriority]),
    ) {
        let (mut agent, mut now) = (Perceiver::new(), 0.0);
        for (pause, world, capacity) in rounds {
            now += pause;
            let world: Vec<_> = world.into_iter().map(|(id, saliency)| seen(id, saliency)).collect();
            take_in(&mut agent, &world, &Faculties::default().with_capacity(capacity).with_displacement(rule), now);
            let percepts = agent.memory().percepts();
            prop_assert!(percepts.len() <= capacity);
            prop_assert!(ids(percepts).windows(2).all(|pair| pair[0] != pair[1]));
            prop_assert!(percepts.iter().all(|percept| now - percept.time() <= 5.0));
            prop_assert!(agent.store().stimuli().iter().all(|stimulus| now - stimulus.time() <= 0.5));
        }
    }
}
