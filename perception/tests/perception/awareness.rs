use std::collections::BTreeSet;

use ca2rve_perception::*;
use proptest::prelude::*;

use crate::support::*;

fn signed(event: Awareness<()>) -> (bool, u64) {
    match event {
        Awareness::Noticed(percept) => (true, percept.object().0),
        Awareness::Lost(percept) => (false, percept.object().0),
        _ => unreachable!("there are two kinds of event"),
    }
}

#[test]
fn an_object_enters_leaves_enters_again_and_is_despawned() {
    let (mut agent, faculties) = (Perceiver::new(), Faculties::default());
    let mut watch = Subscription::new(Query::default().no_older_than(1.5).unwrap());
    let (mut scene, mut events) = (scene_of([cube(1, polar(5.0, 180.0))]), Vec::new());
    for second in 0..12 {
        let degrees = if matches!(second, 2..4 | 8..) { 0.0 } else { 180.0 };
        match second {
            ..10 => scene.update(ObjectId(1), |object| object.with_position(polar(5.0, degrees))).unwrap(),
            10 => agent.forget(scene.remove(ObjectId(1)).map(|_| ObjectId(1)).unwrap()),
            _ => {}
        }
        agent.sense(&Sight::default(), &scene, &Viewpoint::default(), &faculties, f64::from(second));
        agent.request(&faculties, |_| true);
        watch.update(agent.memory(), f64::from(second), |event| events.push((second, signed(event).0)));
    }
    assert_eq!(events, [(2, true), (5, false), (8, true), (10, false)]);
}

#[test]
fn each_part_of_a_query_narrows_it() {
    let percept = seen(1, 1.0).with_category(Category(3)).with_clarity(Clarity::new(0.5)).with_time(8.0);
    let query = Query::of(Category(3)).through(Modality::Sight).as_clear_as(Clarity::new(0.5));
    let query = query.near(Point3::origin(), 10.0).unwrap().no_older_than(2.0).unwrap();
    assert!(query.matches(&percept, 10.0));
    assert!(!query.matches(&percept, 10.1));
    assert!(!query.matches(&percept.with_category(Category(4)), 10.0));
    assert!(!query.through(Modality::Touch).matches(&percept, 10.0));
    assert!(!query.as_clear_as(Clarity::new(0.51)).matches(&percept, 10.0));
    assert!(!query.near(Point3::origin(), 9.9).unwrap().matches(&percept, 10.0));
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn noticed_and_lost_always_pair(
        rounds in prop::collection::vec((0.1..3.0f64, prop::collection::vec((0..6u64, any::<bool>()), 0..4), 0..12u64), 1..40),
        capacity in 1..8usize,
    ) {
        let (mut agent, mut watch, mut events, mut now) = (Perceiver::new(), Subscription::new(Query::default()), Vec::new(), 0.0);
        for (pause, present, despawned) in rounds {
            now += pause;
            let sense = |heard| if heard { Modality::Hearing } else { Modality::Sight };
            let world: Vec<_> = present.into_iter().map(|(id, heard)| stimulus(id, sense(heard), 1.0)).collect();
            take_in(&mut agent, &world, &Faculties::default().with_capacity(capacity), now);
            agent.forget(ObjectId(despawned));
            watch.update(agent.memory(), now, |event| events.push(signed(event)));
            let mut aware = ids(agent.memory().percepts());
            aware.dedup();
            prop_assert_eq!(ids(watch.known()), aware);
        }
        watch.close(|event| events.push(signed(event)));
        let mut open = BTreeSet::new();
        for (is_noticed, id) in events {
            let is_in_turn = if is_noticed { open.insert(id) } else { open.remove(&id) };
            prop_assert!(is_in_turn);
        }
        prop_assert!(open.is_empty());
    }

    /// Decisions read only the perceiver and the generator, so neither may differ by a bit.
    #[test]
    fn moving_what_cannot_be_sensed_changes_nothing(path in prop::collection::vec((8.0..30.0f64, -3.0..3.0f64), 30)) {
        let run = |is_moved: bool| {
            let mut scene = scene_of([wall(1, 6.0, -4.0, 8.0), cube(2, polar(4.0, 20.0)), cube(3, polar(9.0, -50.0)), cube(4, polar(9.0, 0.0))]);
            let senses = (Sight::default(), (Hearing::default(), Touch::default()));
            let (mut agent, mut rng, pose, faculties) = (Perceiver::new(), rng(), Viewpoint::default(), Faculties::default());
            let step = |(step, &(x, y)): (u32, &(f64, f64))| {
                if is_moved {
                    scene.update(ObjectId(4), |object| object.with_position(Point3::new(x, y, 0.0))).unwrap();
                }
                agent.sense(&senses, &scene, &pose, &faculties, f64::from(step) * 0.1);
                agent.attend(&ChanceFilter::new(0.7).unwrap(), &Interests::new(), &pose, &faculties, f64::from(step) * 0.1, &mut rng);
                (agent.clone(), rng.clone())
            };
            (0..).zip(&path).map(step).collect::<Vec<_>>()
        };
        let still = run(false);
        prop_assert!(!still[29].0.memory().percepts().is_empty());
        prop_assert!(still == run(true));
    }
}
