use approx::assert_relative_eq;
use ca2rve_perception::*;
use proptest::prelude::*;

use crate::support::*;

fn source(at: Point3<f64>, decibels: f64) -> Prop<()> {
    block(object(1, at).with_sound(Some(Sound::new(decibels).unwrap())), [0.2; 3])
}

fn heard(scene: &Scene<()>) -> Option<Stimulus<()>> {
    sensed(&Hearing::default(), scene, &Viewpoint::default()).stimuli().first().copied()
}

#[test]
fn a_voice_follows_the_inverse_square_law_and_a_cardioid() {
    let speaker = object(1, Point3::origin()).with_sound(Some(Sound::voice(60.0).unwrap()));
    let level = |distance, degrees| Hearing::default().level(&speaker, polar(distance, degrees)).unwrap();
    assert_relative_eq!(level(5f64.sqrt(), 0.0), 53.01, epsilon = 0.01);
    assert_relative_eq!(level(1.0, 180.0), 45.0, epsilon = 0.01);
    // To the side the amplitude is the mean of 1 and 0.1778.
    assert_relative_eq!(level(1.0, 90.0), 55.40, epsilon = 0.01);
    assert!(level(0.0, 0.0).is_finite());
}

#[test]
fn walls_and_noise_take_away_clarity_and_then_the_sound() {
    // 70 dB arrives as 50 dB, which is 30 of the 40 dB from the threshold to full clarity.
    let mut scene = scene_of([source(polar(10.0, 0.0), 70.0)]);
    let clarity = |scene: &Scene<()>| heard(scene).map(|stimulus| stimulus.clarity());
    assert_eq!(clarity(&scene), Some(Clarity::new(0.75)));
    scene.insert(wall(2, 3.0, -5.0, 10.0).with_opaque(false)).unwrap();
    assert_eq!(clarity(&scene), Some(Clarity::new(0.25)));
    scene.set_conditions(Conditions::default().with_noise(26.0).unwrap());
    assert_eq!(clarity(&scene), Some(Clarity::new(0.1)));
    scene.insert(wall(3, 6.0, -5.0, 10.0).with_muffling(5.0).unwrap()).unwrap();
    assert_eq!(clarity(&scene), None);
}

#[test]
fn a_sound_over_a_threshold_of_pain_stands_out_but_tells_nothing() {
    let hearing = Hearing::default().with_thresholds(20.0, 60.0, 120.0).unwrap();
    let bang =
        sensed(&hearing, &scene_of([source(polar(2.0, 0.0), 140.0)]), &Viewpoint::default()).stimuli()[0];
    assert_eq!((bang.saliency(), bang.clarity().grade()), (1.0, Grade::VeryLow));
}

#[test]
fn front_and_back_are_confused_until_the_head_turns() {
    let place = |degrees| heard(&scene_of([source(polar(10.0, degrees), 70.0)])).unwrap().position();
    assert_relative_eq!((place(-70.0) - polar(10.0, -90.0)).norm(), 0.0, epsilon = 1e-9);
    assert_relative_eq!((place(-110.0) - place(-70.0)).norm(), 0.0, epsilon = 1e-9);
    assert_eq!(place(130.0), polar(10.0, 130.0));

    let (scene, pose) = (scene_of([source(polar(10.0, 70.0), 70.0)]), Viewpoint::default());
    let (mut agent, faculties) = (Perceiver::new(), Faculties::default());
    for now in (0..10).map(|step| f64::from(step) * 0.1) {
        agent.sense(&Hearing::default(), &scene, &pose, &faculties, now);
        agent.attend(&Salience::default(), &Interests::new(), &pose, &faculties, now, &mut rng());
    }
    assert_eq!(agent.memory().recall(ObjectId(1)).unwrap().position(), polar(10.0, 70.0));
}

#[test]
fn touch_needs_contact_and_says_where() {
    let floor = block(object(3, Point3::new(0.0, 0.0, -2.2)), [9.0, 9.0, 1.0]);
    let scene = scene_of([cube(1, Point3::new(-0.75, 0.0, -1.0)), cube(2, polar(0.85, 0.0)), floor]);
    let store = sensed(&Touch::default(), &scene, &Viewpoint::default());
    assert_eq!(ids(store.stimuli()), [1]);
    assert_relative_eq!(store.stimuli()[0].position().x, -0.25, epsilon = 1e-3);
    assert_eq!(found(&Touch::new(0.4, 1.5).unwrap(), &scene), [1, 2, 3]);
    assert_eq!(found(&Touch::default(), &scene_of([cube(1, Point3::new(0.0, 0.0, -0.6))])), [1]);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn just_what_is_loud_enough_and_in_range_is_heard(
        distance in 1.0..150.0f64, degrees in -180.0..180.0f64, decibels in 10.0..90.0f64,
    ) {
        let intensity = 10f64.powf(decibels / 10.0) / (distance * distance);
        let scene = scene_of([source(polar(distance, degrees), decibels)]);
        prop_assert_eq!(heard(&scene).is_some(), distance <= 100.0 && intensity >= 100.0);
    }
}
