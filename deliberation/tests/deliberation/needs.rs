use approx::assert_abs_diff_eq;
use ca2rve_deliberation::Tag;
use ca2rve_deliberation::needs::{Activities, Availability, Needs, Occupation, Places, Tiredness, Urge};
use ca2rve_deliberation::personality::Profile;
use proptest::prelude::*;

fn park() -> Activities {
    Activities::playground().unwrap()
}

fn needs(tiredness: f64, sociability: f64) -> Needs {
    Needs::new(&park(), Tiredness::new(1000.0, 1.0).unwrap().with_level(tiredness).unwrap(), sociability)
        .unwrap()
}

/// The seconds until the first urge, and what it is.
fn until_urge(needs: &mut Needs, profile: &Profile, doing: (Tag, Occupation)) -> (f64, Urge) {
    let park = park();
    (1..10_000)
        .find_map(|step| Some((f64::from(step) / 4.0, needs.live(&park, profile, doing, 0.25).unwrap()?)))
        .unwrap()
}

#[test]
fn tiredness_rises_convexly_and_sooner_with_each_bout() {
    let mut tiredness = Tiredness::new(600.0, 2.0).unwrap();
    tiredness.spend(1.0, 300.0).unwrap();
    assert_abs_diff_eq!(tiredness.level(), 101.0_f64.sqrt() - 1.0, epsilon = 1e-9);
    tiredness.spend(1.0, 300.0).unwrap();
    assert_abs_diff_eq!(tiredness.level(), 100.0, epsilon = 1e-9);
    tiredness.spend(-1.0, 20.0).unwrap();
    assert_abs_diff_eq!(tiredness.level(), 60.0, epsilon = 1e-9);
    tiredness.spend(-1.0, 1000.0).unwrap();
    tiredness.spend(1.0, 225.0).unwrap();
    assert_abs_diff_eq!(tiredness.level(), 101.0_f64.sqrt() - 1.0, epsilon = 1e-9);
}

#[test]
fn a_fit_agent_chooses_among_the_five_goals_that_the_source_lists() {
    let wanted = |needs: Needs| {
        let mut goals: Vec<_> =
            needs.goals(&park(), &Profile::default()).iter().map(|goal| goal.0.0 + 1).collect();
        goals.sort_unstable();
        goals
    };
    assert_eq!(wanted(needs(70.0, 0.8)), [2, 4, 5, 6, 7]);
    assert_eq!(wanted(needs(70.0, 0.1)), [2, 4, 5]);
    assert_eq!(wanted(needs(71.0, 0.8)), [3]);
}

#[test]
fn the_controller_strikes_and_reorders_goals() {
    let goals = needs(0.0, 0.5).goals(&park(), &Profile::default());
    assert_eq!(goals.best(), Activities::SEESAW);
    let only = |special, availability| {
        goals.feasible(|goal| if goal == special { availability } else { Availability::Free }).best()
    };
    assert_eq!(only(Activities::SEESAW, Availability::Taken), Activities::WHEEL);
    assert_eq!(only(Activities::TALK, Availability::Inviting), Activities::TALK);
}

#[test]
fn play_makes_happy_and_then_bored() {
    let (mut child, average) = (needs(0.0, 0.5), Profile::default());
    let (seconds, urge) = until_urge(&mut child, &average, (Activities::SEESAW, Occupation::Doing));
    // Up 80 points at 2 x 0.65 a second, and down 30 at 2.
    assert_abs_diff_eq!(seconds, 80.0 / 1.3 + 15.0, epsilon = 0.5);
    assert_eq!(urge, Urge::Bored);
    assert!(child.goals(&park(), &average).iter().all(|goal| goal.0 != Activities::SEESAW));
}

#[test]
fn the_neurotic_give_up_waiting_sooner() {
    for (neuroticism, patience) in [(0.0, 30.0), (1.0, 15.0), (-1.0, 45.0)] {
        let profile = crate::profile([0.0, 0.0, 0.0, 0.0, neuroticism]);
        let (seconds, urge) =
            until_urge(&mut needs(0.0, 0.5), &profile, (Activities::SEESAW, Occupation::Waiting));
        assert_abs_diff_eq!(seconds, patience, epsilon = 0.3);
        assert_eq!(urge, Urge::Anxious);
    }
}

#[test]
fn one_who_finds_no_bench_ends_up_standing() {
    let (mut walker, average) = (needs(95.0, 0.5), Profile::default());
    assert_eq!(until_urge(&mut walker, &average, (Activities::SIT, Occupation::Approaching)).1, Urge::Tired);
    assert_eq!(walker.goals(&park(), &average).best(), Activities::NOTHING);
    assert_eq!(
        until_urge(&mut walker, &average, (Activities::NOTHING, Occupation::Doing)),
        (100.0, Urge::Rested)
    );
    assert_eq!(walker.goals(&park(), &average).best(), Activities::SIT);
}

#[test]
fn a_seesaw_seats_two() {
    let mut seesaw = Places::new(2);
    assert_eq!(['a', 'b', 'a', 'c'].map(|child| seesaw.claim(child)), [Some(0), Some(1), Some(0), None]);
    seesaw.release('a');
    assert_eq!((seesaw.free(), seesaw.claim('c')), (1, Some(0)));
}

#[test]
fn bad_input_changes_nothing() {
    let mut walker = needs(40.0, 0.5);
    for (goal, seconds) in [(Tag(7), 1.0), (Activities::WALK, f64::NAN), (Activities::WALK, -1.0)] {
        assert!(walker.live(&park(), &Profile::default(), (goal, Occupation::Doing), seconds).is_err());
    }
    assert_eq!(walker, needs(40.0, 0.5));
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn tiredness_does_not_depend_on_the_step(effort in -1.0..3.0, seconds in 0.0..900.0, steps in 1..50_u32) {
        let mut at_once = Tiredness::new(600.0, 0.2).unwrap().with_level(20.0).unwrap();
        let mut stepwise = at_once;
        at_once.spend(effort, seconds).unwrap();
        (0..steps).for_each(|_| stepwise.spend(effort, seconds / f64::from(steps)).unwrap());
        prop_assert!((at_once.level() - stepwise.level()).abs() < 1e-9);
        prop_assert!((0.0..=100.0).contains(&at_once.level()));
    }
}
