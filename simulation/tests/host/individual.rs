//! One agent in the host's own world.

use ca2rve::perception::Modality;
use ca2rve::personality::Profile;
use ca2rve_simulation::host::{Axes, Individual, Thing};

const EYE: [f64; 3] = [0.0, 0.0, 170.0];

fn guard() -> Individual {
    Individual::new(Profile::five_factor([0.0, 0.0, 0.0, 0.5, 0.5]).unwrap(), 1, Axes::Unreal).with_body(9)
}

fn watch(guard: &mut Individual, things: &[Thing], seconds: u32, hidden: u64) -> Vec<(u64, Modality)> {
    for _ in 0..30 * seconds {
        guard.update(1.0 / 30.0, EYE, 0.0, things, |ray| ray.from == EYE && ray.target == hidden).unwrap();
    }
    let mut known: Vec<_> = guard.percepts().map(|percept| (percept.id, percept.sense)).collect();
    known.sort_by_key(|known| known.0);
    known
}

#[test]
fn it_sees_what_the_host_does_not_hide_hears_what_is_behind_and_forgets() {
    let mut bell = Thing::new(3, [-800.0, 0.0, 100.0]);
    bell.loudness = 70.0;
    let ahead = [1, 2, 9].map(|id| Thing::new(id, [900.0, 10.0 * id as f64, 100.0]));
    let too_far = Thing::new(4, [20_000.0, 0.0, 100.0]);
    let mut guard = guard();
    let known = watch(&mut guard, &[&ahead[..], &[bell, too_far]].concat(), 4, 2);
    assert_eq!(known, [(1, Modality::Sight), (3, Modality::Hearing)]);
    assert_eq!(watch(&mut guard, &[], 7, 0), []);
}

#[test]
fn its_gaze_turns_to_the_side_of_the_host_on_which_a_thing_is() {
    let mut guard = guard();
    let things = [Thing::new(1, [1000.0, 500.0, 170.0])];
    let widest = (0..60).map(|_| {
        guard.update(1.0 / 30.0, EYE, 0.0, &things, |_| false).unwrap();
        guard.gaze()
    });
    assert!((widest.fold(0.0, f64::max) - 0.5_f64.atan()).abs() < 1e-9);
}

#[test]
fn an_incident_makes_it_less_polite_for_a_while() {
    // Seele (2021), Eq. 6.3: 0.5 + 0.1 C + 0.4 A.
    let mut guard = guard();
    assert!((guard.parameter("politeness").unwrap() - 0.7).abs() < 1e-12);
    guard.feel(&[5.0, 0.0]).unwrap();
    assert!(guard.parameter("politeness").unwrap() < 0.6);
    guard.update(600.0, EYE, 0.0, &[], |_| false).unwrap();
    assert!((guard.parameter("politeness").unwrap() - 0.7).abs() < 1e-6);
    assert!(guard.parameter("courage").unwrap_err().to_string().contains("empathy"));
}

#[test]
fn a_saved_one_goes_on_alike_and_a_refused_update_changes_nothing() {
    let things = [1, 2, 3].map(|id| Thing::new(id, [900.0, 200.0 * id as f64, 100.0]));
    let mut guard = guard();
    watch(&mut guard, &things, 1, 0);
    let mut copy = Individual::restore(&guard.snapshot().unwrap()).unwrap();
    assert!(guard.update(0.1, EYE, 0.0, &[Thing::new(1, [f64::NAN; 3])], |_| false).is_err());
    assert!(guard.update(0.1, EYE, f64::INFINITY, &[], |_| false).is_err());
    watch(&mut guard, &things, 2, 0);
    watch(&mut copy, &things, 2, 0);
    assert!(guard.snapshot().unwrap() == copy.snapshot().unwrap());
}

#[test]
fn one_that_was_saved_in_version_1_is_still_read() {
    // The guard of these tests, after an incident and two seconds with one thing 9 m ahead.
    let saved = Individual::restore(include_bytes!("individual-v1.snapshot")).unwrap();
    assert_eq!(
        saved.percepts().map(|it| (it.id, it.position)).collect::<Vec<_>>(),
        [(1, [900.0, 0.0, 100.0])]
    );
    assert!(saved.parameter("politeness").unwrap() < 0.6);
}

#[test]
fn it_hears_a_bang_of_one_frame_in_whichever_that_falls() {
    let mut guard = guard();
    let mut shot = Thing::new(3, [-9000.0, 0.0, 100.0]);
    shot.loudness = 160.0;
    for frame in 0..60 * 37 {
        guard.update(1.0 / 60.0, EYE, 0.0, &[shot][..usize::from(frame % 37 == 0)], |_| false).unwrap();
        let heard = guard.percepts().next().unwrap();
        assert!((heard.age - f64::from(frame % 37) / 60.0).abs() < 1e-6 && heard.clarity == 1.0, "{frame}");
    }
}

#[test]
fn it_is_hit_tells_an_ally_and_knows_how_exposed_a_thing_is() {
    let (mut guard, mut ally, sniper) = (guard(), guard(), Thing::new(5, [2400.0, 0.0, 170.0]));
    watch(&mut guard, &[], 1, 0);
    guard.be_hit(&sniper).unwrap();
    assert_eq!(watch(&mut guard, &[], 2, 0), [(5, Modality::Touch)]);
    ally.be_told(&guard.percepts().next().unwrap()).unwrap();
    let told = ally.percepts().next().unwrap();
    assert!(
        told.sense == Modality::Told && told.position == sniper.position && (told.age - 2.0).abs() < 1e-6
    );
    let exposure = |light, is_blocked| guard.exposure(&sniper, light, |_| is_blocked).unwrap();
    assert!(
        (exposure(1.0, false) - 0.76).abs() < 1e-6
            && exposure(0.25, false) < 0.02
            && exposure(1.0, true) == 0.0
    );
}
