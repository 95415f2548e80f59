use ca2rve_perception::*;
use proptest::prelude::*;

use crate::support::*;

fn attend(agent: &mut Perceiver<()>, world: &[Stimulus<()>], faculties: &Faculties, now: f64) {
    let pose = Viewpoint::default();
    agent.sense(&Oracle, world, &pose, faculties, now);
    agent.attend(&Salience::default(), &Interests::new(), &pose, faculties, now, &mut rng());
}

/// The objects that are chosen in turn, from a world that may change with each choice.
fn scan(faculties: Faculties, count: u32, world: impl Fn(u32) -> Vec<Stimulus<()>>) -> Vec<u64> {
    let (mut agent, faculties) = (Perceiver::new(), faculties.with_dwell(0.5, 0.5).unwrap());
    let next = |second| {
        attend(&mut agent, &world(second), &faculties, f64::from(second));
        agent.gaze().target().unwrap().0
    };
    (0..count).map(next).collect()
}

fn four(_: u32) -> Vec<Stimulus<()>> {
    vec![seen(1, 5.0), seen(2, 4.0), seen(3, 3.0), seen(4, 2.0)]
}

#[test]
fn inhibition_of_return_moves_the_gaze_on() {
    assert_eq!(scan(Faculties::default(), 6, four), [1, 2, 3, 1, 2, 3]);
}

#[test]
fn the_head_stops_at_its_reach() {
    let world = [Stimulus::new(ObjectId(1), Modality::Hearing, polar(5.0, -170.0), ())];
    let mut agent = Perceiver::new();
    (0..20).for_each(|step| attend(&mut agent, &world, &Faculties::default(), f64::from(step) * 0.1));
    assert_eq!(agent.gaze().yaw(), -std::f64::consts::FRAC_PI_2);
}

#[test]
fn a_task_that_takes_the_gaze_away_interrupts_the_dwell() {
    let (mut agent, faculties) = (Perceiver::new(), Faculties::default());
    attend(&mut agent, &[seen(1, 1.0)], &faculties, 0.0);
    agent.look(1.4, &faculties, 0.1);
    assert!((agent.gaze().yaw() - 0.7).abs() < 1e-12);
    agent.look(1.4, &faculties, 1.0);
    assert_eq!(agent.gaze().yaw(), 1.4);
    assert!(agent.memory().percepts().is_empty());
}

#[test]
fn times_and_angles_that_are_not_numbers_leave_the_gaze_usable() {
    let (mut agent, faculties) = (Perceiver::new(), Faculties::default());
    for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
        agent.look(bad, &faculties, bad);
        attend(&mut agent, &[seen(1, 1.0)], &faculties, bad);
    }
    (0..20).for_each(|step| attend(&mut agent, &[seen(1, 1.0)], &faculties, f64::from(step) * 0.1));
    assert_eq!(ids(agent.memory().percepts()), [1]);
}

#[test]
fn the_number_of_inhibited_objects_sets_how_wide_the_gaze_roams() {
    let inhibiting = |count| Faculties::default().with_inhibited(count).unwrap();
    assert_eq!(scan(inhibiting(0), 4, four), [1, 1, 1, 1]);
    assert_eq!(scan(inhibiting(1), 4, four), [1, 2, 1, 2]);
    assert_eq!(scan(inhibiting(5), 4, four), [1, 2, 3, 4]);
    assert!(Faculties::default().with_inhibited(6).is_err());
}

#[test]
fn what_keeps_growing_can_escape_inhibition() {
    let growing = |second: u32| vec![seen(1, 5.0 + f64::from(second.min(2))), seen(2, 4.0), seen(3, 3.0)];
    let scan = |is_released| scan(Faculties::default().with_release_on_rise(is_released), 5, growing);
    assert_eq!((scan(false), scan(true)), (vec![1, 2, 3, 1, 2], vec![1, 1, 1, 2, 3]));
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn a_percept_takes_the_turn_plus_the_dwell_at_any_frame_rate(
        degrees in -89.0..89.0f64, rate in 0.5..10.0f64, dwell in 0.05..1.0f64, step in 0.005..0.2f64,
    ) {
        let faculties = Faculties::default().with_dwell(dwell, dwell).unwrap().with_head(rate, 2.0).unwrap();
        let world = [Stimulus::new(ObjectId(1), Modality::Sight, polar(5.0, degrees), ())];
        let (mut agent, mut now) = (Perceiver::new(), -step);
        while agent.memory().percepts().is_empty() && now < 10.0 {
            now += step;
            let before = agent.gaze().yaw();
            attend(&mut agent, &world, &faculties, now);
            prop_assert!((agent.gaze().yaw() - before).abs() <= rate * step + 1e-9);
        }
        let late = now - degrees.to_radians().abs() / rate - dwell;
        prop_assert!((-1e-9..step + 1e-9).contains(&late), "{late} s late");
    }
}
