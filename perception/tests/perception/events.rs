//! Bangs, blows, hearsay, exposure, and clocks that start anew.

use approx::assert_relative_eq;
use ca2rve_perception::*;
use proptest::prelude::*;

use crate::support::*;

fn bang(decibels: f64, metres: f64) -> Object {
    object(1, polar(metres, 180.0)).with_sound(Some(Sound::new(decibels).unwrap()))
}

#[test]
fn a_bang_is_heard_in_whichever_frame_it_falls() {
    let (world, pose, faculties) =
        (scene_of([cube(1, polar(20.0, 180.0))]), Viewpoint::default(), Faculties::default());
    for when in 0..60 {
        let mut guard = Perceiver::new();
        for frame in 0..70 {
            let now = f64::from(frame) / 60.0;
            guard.sense(&Hearing::default(), &world, &pose, &faculties, now);
            if frame == when {
                assert!(!guard.hear(&Hearing::default(), &world, &bang(40.0, 20.0), &pose, &faculties, now));
                assert!(guard.hear(&Hearing::default(), &world, &bang(90.0, 20.0), &pose, &faculties, now));
            }
            guard.attend(&Salience::default(), &Interests::new(), &pose, &faculties, now, &mut rng());
        }
        assert_eq!(guard.memory().recall(ObjectId(1)).unwrap().time(), f64::from(when) / 60.0);
    }
}

#[test]
fn a_shot_is_clear_but_for_a_threshold_of_pain() {
    let clarity = |hearing: Hearing, metres| {
        let world = scene_of([block(bang(160.0, metres), [0.1; 3])]);
        sensed(&hearing, &world, &Viewpoint::default()).stimuli()[0].clarity().value()
    };
    assert_eq!([90.0, 1.0].map(|metres| clarity(Hearing::default(), metres)), [1.0; 2]);
    assert_eq!(clarity(Hearing::herrero(), 1.0), 0.0);
    assert_eq!(clarity(Hearing::default().with_thresholds(20.0, 60.0, 120.0).unwrap(), 90.0), 0.0);
}

#[test]
fn a_blow_interrupts_a_dwell_and_turns_the_head() {
    let (mut guard, faculties, pose) = (Perceiver::new(), Faculties::default(), Viewpoint::default());
    let faculties = faculties.with_dwell(5.0, 5.0).unwrap();
    guard.sense(&Oracle, &[seen(1, 1.0)][..], &pose, &faculties, 0.0);
    guard.attend(&Salience::default(), &Interests::new(), &pose, &faculties, 0.0, &mut rng());
    guard.notice(Stimulus::hit(ObjectId(2), polar(9.0, 80.0), ()), &faculties, 0.05);
    assert!(guard.memory().recall(ObjectId(2)).unwrap().is_hit());
    for now in [0.05, 0.4] {
        guard.attend(&Salience::default(), &Interests::new(), &pose, &faculties, now, &mut rng());
    }
    assert_relative_eq!(guard.gaze().yaw().to_degrees(), 80.0, epsilon = 1e-6);
}

#[test]
fn hearsay_is_less_clear_keeps_its_age_and_never_replaces_later_news() {
    let (mut ally, faculties) = (Perceiver::new(), Faculties::default());
    ally.be_told(&seen(1, 1.0).with_time(96.0), &faculties, 100.0);
    ally.be_told(&seen(1, 1.0).with_time(90.0), &faculties, 100.0);
    take_in(&mut ally, &[], &faculties, 104.0);
    let told = ally.memory().recall(ObjectId(1)).unwrap();
    assert_eq!((told.modality(), told.time(), told.clarity()), (Modality::Told, 96.0, Clarity::new(0.5)));
}

fn exposure(metres: f64, light: f64, cover: Option<Prop<()>>) -> f64 {
    let mut world = scene_of([cube(1, polar(metres, 0.0))].into_iter().chain(cover));
    world.set_conditions(Conditions::default().with_light(light).unwrap());
    Sight::default().exposure(&world, &world.object(ObjectId(1)).unwrap(), &Viewpoint::default())
}

#[test]
fn exposure_falls_with_distance_darkness_and_cover() {
    // 24 m of a reach of 100 m, and then of 25 m in a quarter of the light.
    assert_relative_eq!(exposure(24.0, 1.0, None), 0.76, epsilon = 0.01);
    assert_relative_eq!(exposure(24.0, 0.25, None), 0.25 * 0.04, epsilon = 0.002);
    // Four corners of the nine points show.
    assert_relative_eq!(
        exposure(24.0, 1.0, Some(wall(2, 20.0, -5.0, 5.2))),
        0.76 * 4.0 / 9.0,
        epsilon = 0.01
    );
    assert_eq!(exposure(24.0, 1.0, Some(wall(2, 20.0, -5.0, 10.0))) + exposure(24.0, 0.0, None), 0.0);
}

#[test]
fn a_guard_whose_clock_starts_anew_sees_at_once_and_forgets_in_time() {
    for is_shifted in [true, false] {
        let (mut guard, mut past, faculties) =
            (Perceiver::new(), LongTermMemory::default(), Faculties::default());
        take_in(&mut guard, &[seen(1, 1.0)], &faculties, 601.0);
        past.consolidate(guard.memory(), 601.0);
        let mut guard: Perceiver<()> = postcard::from_bytes(&postcard::to_stdvec(&guard).unwrap()).unwrap();
        if is_shifted {
            guard.shift_clock(-601.0).and(past.shift_clock(-601.0)).unwrap();
        }
        for (now, expected) in [(0.0, &[1][..]), (0.1, &[1, 2]), (5.5, &[2])] {
            take_in(&mut guard, &[seen(2, 1.0)][..usize::from(now > 0.0)], &faculties, now);
            past.consolidate(guard.memory(), now);
            assert_eq!(ids(guard.memory().percepts()), expected);
        }
        assert_eq!(
            [guard.clock_ran_back(), past.clock_ran_back()],
            [if is_shifted { 0.0 } else { 601.0 }; 2]
        );
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn exposure_is_a_share_that_never_grows_with_distance_or_darkness(metres in 3.0..120.0, light in 0.0..1.0) {
        let here = exposure(metres, light, None);
        prop_assert!((0.0..=1.0).contains(&here));
        prop_assert!(exposure(metres + 1.0, light, None) <= here && exposure(metres, light / 2.0, None) <= here);
    }
}
