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

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn memory_keeps_its_bounds(
        rounds in prop::collection::vec((0.1..2.0f64, prop::collection::vec((0..12u64, 0.0..1.0f64), 0..8)), 1..40),
        capacity in 0..8usize,
    ) {
        let (mut agent, mut now) = (Perceiver::new(), 0.0);
        for (pause, world) in rounds {
            now += pause;
            let world: Vec<_> = world.into_iter().map(|(id, saliency)| seen(id, saliency)).collect();
            take_in(&mut agent, &world, &Faculties::default().with_capacity(capacity), now);
            let percepts = agent.memory().percepts();
            prop_assert!(percepts.len() <= capacity);
            prop_assert!(ids(percepts).windows(2).all(|pair| pair[0] != pair[1]));
            prop_assert!(percepts.iter().all(|percept| now - percept.time() <= 5.0));
            prop_assert!(agent.store().stimuli().iter().all(|stimulus| now - stimulus.time() <= 0.5));
        }
    }
}
