use ca2rve_deliberation::Tag;
use ca2rve_deliberation::bdi::*;
use ca2rve_deliberation::emotion::occ::{Emotion, Expression, OccModel};
use proptest::prelude::*;
use rand::SeedableRng;
use rand_pcg::Pcg32;

const GOAL: Tag = Tag(1);

fn datum(id: u16, kind: Kind) -> Datum {
    Datum::new(id.into(), kind, Tag(id), [1.0, 2.0]).unwrap()
}

fn agent(traits: [f64; 5]) -> (Bdi, OccModel, Pcg32) {
    let mut bdi = Bdi::new(&Respondent::new(traits, [1.0; 22], 0.3).unwrap());
    let model = OccModel::builder().build().unwrap();
    bdi.set_goal(Some(GOAL));
    bdi.begin(&model, 0.0, 1.0).unwrap();
    (bdi, model, Pcg32::seed_from_u64(3))
}

#[test]
fn the_four_layers_give_all_seven_behaviours() {
    use Behaviour::*;
    let [person, booth] = [datum(9, Kind::Agent), datum(2, Kind::Booth)];
    let [scream, talk] = [Sound::Scream, Sound::Talking].map(|sound| person.with_sound(Some(sound)));
    for (datum, pace, traits, expected) in [
        (datum(1, Kind::Booth), 0.0, [0.0; 5], Seek),
        (datum(5, Kind::Information), 1.0, [0.0; 5], Explore),
        (person, 0.1, [0.0, 0.0, 0.0, 0.8, 0.0], Wait),
        (person, 0.1, [0.0, 0.0, 0.0, -0.8, 0.0], Impatience),
        (person, 0.9, [0.0, 0.0, 0.0, -0.8, 0.0], Ignore),
        (scream, 0.1, [0.0, 0.0, 0.0, 0.8, 0.8], Panic),
        (scream, 1.0, [0.0, 0.0, 0.0, 0.0, -0.8], Ignore),
        (talk, 1.0, [0.0, 0.0, 0.8, 0.0, 0.0], Communicate),
        (booth, 1.0, [0.0, 0.0, 0.8, 0.0, 0.0], Explore),
        (booth.with_familiar(true), 1.0, [0.0, 0.0, 0.8, 0.0, 0.0], Ignore),
        (booth, 1.0, [0.0, 0.0, -0.8, 0.0, 0.0], Ignore),
    ] {
        assert_eq!(
            assess(&datum, Some(GOAL), pace, &crate::profile(traits)),
            expected,
            "{datum:?} {traits:?}"
        );
    }
}

#[test]
fn a_mind_that_is_shifted_equals_one_that_lived_on_the_other_clock() {
    let lived = |now: f64| {
        let (mut bdi, model, _) = agent([4.0, 4.0, 4.0, 6.0, 6.0]);
        bdi.begin(&model, now, 1.0).unwrap();
        bdi.notice(&model, datum(9, Kind::Agent).with_sound(Some(Sound::Scream)));
        bdi
    };
    let mut late = lived(601.0);
    late.shift_clock(-600.0).unwrap();
    assert_eq!(late, lived(1.0));
}

#[test]
fn priorities_follow_section_3_4() {
    let (mut memory, goal, other) = (PriorityMemory::default(), datum(1, Kind::Booth), datum(2, Kind::Booth));
    let top =
        |memory: &PriorityMemory| memory.top(Some(GOAL)).map(|it| (it.datum.id(), it.priority(Some(GOAL))));
    (0..4).for_each(|_| memory.add(goal, Behaviour::Seek, 0.0, 2));
    (0..8).for_each(|_| memory.add(other, Behaviour::Explore, 0.0, 2));
    memory.add(other, Behaviour::Seek, 10.0, 2);
    assert_eq!(top(&memory), Some((2, 8.5)), "the source's example: a doubled 4 loses to more than 8");
    memory.fade(30.0);
    assert_eq!(memory.entries().len(), 2);
    memory.fade(30.5);
    assert_eq!(memory.entries().len(), 1);
    [goal, datum(3, Kind::Booth)].into_iter().for_each(|it| memory.add(it, Behaviour::Seek, 31.0, 2));
    assert_eq!(top(&memory), Some((1, 2.0)), "the first entry made room");
}

#[test]
fn a_tipi_row_sets_an_agent() {
    let mut emotions = [1.0; 22];
    emotions[Emotion::Hope as usize] = 4.0;
    let respondent =
        Respondent::from_tipi([7.0, 7.0, 4.0, 6.0, 5.0, 1.0, 1.0, 4.0, 1.0, 2.0], emotions, 0.3).unwrap();
    let expected = [0.5, 0.0, 1.0, -1.0, 2.5 / 3.0];
    assert!(respondent.profile().values().iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12));
    assert_eq!(Bdi::new(&respondent).emotions().strongest(), Some((Emotion::Hope, 0.75)));
    assert!(Respondent::from_tipi([8.0; 10], emotions, 0.3).is_err());
    assert!(Respondent::new([4.0; 5], [f64::NAN; 22], 0.3).is_err());
}

#[test]
fn finding_and_reaching_the_goal_turns_hope_into_satisfaction() {
    let (mut bdi, model, mut rng) = agent([4.0; 5]);
    assert_eq!(bdi.select(&model, &mut rng).action, Action::Wander);
    assert!(!bdi.finish(&model, true, &mut rng).unwrap().succeeded);
    bdi.select(&model, &mut rng);
    bdi.notice(&model, datum(1, Kind::Booth));
    assert_eq!(bdi.select(&model, &mut rng).action, Action::GoToTarget);
    assert_eq!(bdi.experience().tally(Action::Wander), (2, 1));
    let hope = bdi.emotions().intensity(Emotion::Hope);
    assert!(hope > 0.0 && bdi.finish(&model, true, &mut rng).unwrap().reached_goal);
    assert_eq!((bdi.goal(), bdi.emotions().intensity(Emotion::Satisfaction)), (None, hope / 2.0));
}

#[test]
fn congestion_interrupts_a_walk_which_then_goes_on() {
    for (agreeableness, action, patience) in [(7.0, Action::Wait, 5.0), (1.0, Action::PushThrough, 1.0)] {
        let (mut bdi, model, mut rng) = agent([4.0, 4.0, 4.0, agreeableness, 4.0]);
        assert_eq!(bdi.patience(), patience);
        bdi.notice(&model, datum(1, Kind::Booth));
        let walk = bdi.select(&model, &mut rng);
        bdi.begin(&model, 1.0, 0.0).unwrap();
        bdi.notice(&model, datum(9, Kind::Agent));
        assert_eq!(bdi.select(&model, &mut rng).action, action);
        bdi.finish(&model, true, &mut rng);
        bdi.begin(&model, 5.0, 1.0).unwrap();
        assert_eq!(bdi.select(&model, &mut rng), walk);
    }
}

#[test]
fn fear_that_is_caught_ends_in_flight_and_then_in_relief() {
    let (mut bdi, model, mut rng) = agent([4.0; 5]);
    let terror = Expression::new([(Emotion::Fear, 1.0)]).unwrap();
    let flees_after = (1..30).find(|&second| {
        bdi.begin(&model, second.into(), 1.0).unwrap();
        bdi.watch(&model, datum(9, Kind::Agent), &terror, 2.0, 1.0).unwrap();
        bdi.select(&model, &mut rng).action == Action::RunAway
    });
    // It nears 1 at 0.2 x 0.48 a second, and passes 0.5 after ln 2 / 0.096 = 7.2 s and a little decay.
    assert_eq!(flees_after, Some(8));
    bdi.begin(&model, 40.0, 1.0).unwrap();
    assert_eq!(bdi.select(&model, &mut rng).action, Action::Wander);
    assert!(bdi.emotions().intensity(Emotion::Relief) > 0.3);
}

#[test]
fn the_closed_keep_to_what_they_know_and_practice_helps() {
    let (suitable, mut rng) = ([Action::Wander, Action::SeekInformation], Pcg32::seed_from_u64(1));
    let mut learned = |openness| {
        let (mut experience, profile) =
            (Experience::default(), crate::profile([openness, 0.0, 0.0, 0.0, 0.0]));
        experience.record(Action::Wander, true);
        (0..50).for_each(|_| assert!(experience.choose(&suitable, &profile, 0.0, &mut rng).is_some()));
        experience.knows(Action::SeekInformation)
    };
    assert_eq!([learned(-1.0), learned(0.5)], [false, true]);

    let (mut experience, average) = (Experience::default(), crate::profile([0.0; 5]));
    let novice = experience.chance(Action::SeekInformation, &average);
    (0..5).for_each(|_| experience.record(Action::SeekInformation, true));
    assert!((experience.chance(Action::SeekInformation, &average) - novice - 0.15).abs() < 1e-12);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn memory_holds_what_equation_5_says(o in 1..=7_u8, c in 1..=7_u8) {
        let (mut bdi, model, _) = agent([o.into(), c.into(), 4.0, 4.0, 4.0]);
        (10..30).for_each(|id| assert_eq!(bdi.notice(&model, datum(id, Kind::Information)), Behaviour::Explore));
        prop_assert_eq!(bdi.memory().entries().len(), usize::from(7 * (o + c) / 14));
    }
}

#[test]
fn a_time_that_is_not_finite_leaves_the_memory_as_it_was() {
    let mut memory = PriorityMemory::default();
    memory.add(datum(1, Kind::Booth), Behaviour::Seek, 0.0, 7);
    let before = memory.clone();
    for now in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        memory.add(datum(2, Kind::Booth), Behaviour::Seek, now, 7);
        memory.fade(now);
        assert_eq!(memory, before);
    }
}
