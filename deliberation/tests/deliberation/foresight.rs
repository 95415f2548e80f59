use std::cell::Cell;

use approx::assert_abs_diff_eq;
use ca2rve_deliberation::Tag;
use ca2rve_deliberation::choice::{Behaviour, Proposal, Repertoire};
use ca2rve_deliberation::foresight::*;

const HOUR: f64 = 3600.0;
const DAY: f64 = 24.0 * HOUR;

fn behaviours() -> [Behaviour; 4] {
    let repertoire = Repertoire::builder().action("a").action("b").action("c").action("d").build().unwrap();
    ["a", "b", "c", "d"].map(|name| repertoire.find(name).unwrap())
}

/// Every action takes `seconds`. Rain of 0.8 falls from 50 to 60 s, and the umbrella is at hand until 25 s.
#[derive(Default)]
struct Weather {
    seconds: f64,
    burden: f64,
    calls: Cell<u32>,
}

impl Model for Weather {
    type State = (f64, bool);

    fn duration(&self, _: &(f64, bool), _: Option<Behaviour>, phase: Phase) -> f64 {
        if phase == Phase::Perform { self.seconds } else { 0.0 }
    }

    fn pass(
        &self,
        (time, umbrella): &mut (f64, bool),
        action: Option<Behaviour>,
        phase: Phase,
        seconds: f64,
        mut felt: impl FnMut(Proposal),
    ) {
        let [keep_dry, travel_light, ..] = behaviours();
        self.calls.set(self.calls.get() + u32::from(phase == Phase::Perform));
        felt(Proposal::new(keep_dry, if *time == 50.0 && !*umbrella { 0.8 } else { 0.0 }).unwrap());
        felt(Proposal::new(travel_light, if *umbrella { self.burden } else { 0.0 }).unwrap());
        (*time, *umbrella) = (*time + seconds, *umbrella || action == Some(keep_dry));
    }

    fn choose(&self, &(time, _): &(f64, bool), only: Option<Behaviour>) -> Option<Behaviour> {
        only.filter(|_| time < 25.0)
    }

    fn confidence(&self, _: Behaviour) -> f64 {
        0.5
    }
}

fn plan(weather: &Weather, planning: Planning) -> Planner<(f64, bool)> {
    let mut planner = Planner::default();
    planner.begin((0.0, false), None);
    while planner.is_busy() {
        planner.think(&planning, weather);
    }
    planner
}

#[test]
fn advice_comes_at_the_last_chance_with_gain_times_falling_confidence() {
    for half_life in [55.0, 110.0, 1e9] {
        let mut planner =
            plan(&Weather { seconds: 10.0, ..Weather::default() }, Planning::new(100.0, half_life).unwrap());
        let [advice] = planner.advice() else { panic!("{:?}", planner.advice()) };
        assert_eq!((advice.proposal.behaviour(), advice.after), (behaviours()[0], 1));
        assert_abs_diff_eq!(
            advice.proposal.priority(),
            0.8 * 0.5 * 0.5_f64.powf(55.0 / half_life),
            epsilon = 1e-9
        );
        let due = [(); 3].map(|()| {
            let due = planner.proposals().count();
            planner.begin((0.0, false), None);
            due
        });
        assert_eq!(due, [0, 1, 0]);
    }
}

#[test]
fn nothing_is_advised_that_costs_more_than_it_gains_or_lies_past_the_horizon() {
    let heavy = Weather { seconds: 10.0, burden: 0.2, ..Weather::default() };
    assert!(plan(&heavy, Planning::new(100.0, 1e9).unwrap()).advice().is_empty());
    let light = Weather { seconds: 10.0, ..Weather::default() };
    assert!(plan(&light, Planning::new(50.0, 1e9).unwrap()).advice().is_empty());
}

#[test]
fn the_budget_bounds_each_step_and_changes_no_result() {
    let (weather, planning) =
        (Weather { seconds: 10.0, ..Weather::default() }, Planning::new(100.0, 90.0).unwrap());
    let mut planner = Planner::default();
    planner.begin((0.0, false), None);
    while planner.is_busy() {
        planner.think(&planning.with_budget(3).unwrap(), &weather);
        assert!(weather.calls.take() <= 3);
    }
    assert_eq!(planner, plan(&weather, planning.with_budget(10_000).unwrap()));
}

#[test]
fn a_model_in_which_time_stands_still_ends_at_the_depth() {
    for seconds in [0.0, -1.0, f64::NAN] {
        let weather = Weather { seconds, ..Weather::default() };
        assert!(plan(&weather, Planning::new(100.0, 90.0).unwrap()).advice().is_empty());
        assert_eq!(weather.calls.get(), 64);
    }
}

#[test]
fn pauls_meals_become_rules_and_a_stray_snack_does_not() {
    let (mut habits, kitchen) = (Habits::new(DAY, 0.0).unwrap(), Some(Tag(1)));
    for (day, late) in (0..4).map(f64::from).zip([0.5, -0.5, 0.25, -0.25]) {
        for hour in [8.0, 13.0, 20.0] {
            habits.note("eat", day * DAY + (hour + late) * HOUR, 900.0, kitchen).unwrap();
        }
        habits.note("sleep", (day + 1.0) * DAY + late * HOUR - 60.0, HOUR, None).unwrap();
    }
    habits.note("eat", 3.0 * DAY + 16.5 * HOUR, 60.0, None).unwrap();
    let patterns: Vec<_> = habits.patterns("eat", 4.0 * DAY).iter().map(|it| (it.days, it.site)).collect();
    assert_eq!(patterns, [(4, kitchen), (4, kitchen), (1, None), (4, kitchen)]);
    assert_eq!(habits.per_day("eat", 4.0 * DAY), 3.25);
    let rules = |topic, days| {
        habits
            .rules(topic, days * DAY)
            .iter()
            .map(|it| (it.time_of_day.round(), it.confidence))
            .collect::<Vec<_>>()
    };
    assert_eq!(rules("eat", 4.0), [8.0, 13.0, 20.0].map(|hour| (hour * HOUR, 0.8)));
    assert_eq!(rules("sleep", 4.0), [(DAY - 60.0, 0.8)], "a habit may straddle midnight");
    assert_eq!(rules("eat", 8.0), [], "a rule that stops holding is dropped");
}

#[test]
fn the_growth_of_hunger_is_learned_across_meals() {
    let mut growth = Growth::default();
    for pair in [0.1, 0.2, 0.3, 0.0, 0.1, 0.2].windows(2) {
        growth.observe(pair[0], pair[1], HOUR).unwrap();
    }
    assert_abs_diff_eq!(growth.rate() * HOUR, 0.1, epsilon = 1e-12);
    assert_eq!(growth.confidence(), 0.6);
}

/// Applies each condition in turn, a second apart. Gives what is then proposed, as letters.
fn follow(met: &[Option<Condition>]) -> (String, Option<Outcome>) {
    let [a, b, c, d] = behaviours();
    let second =
        Stage::new(b).alongside(Proposal::new(c, 0.5).unwrap()).fails_if(Condition::After(3.0)).unwrap();
    let mission =
        Mission::new(0.8, [Stage::new(a), second]).unwrap().aborts_if(Condition::Perceives(Tag(1), 0.5));
    let mut progress =
        Progress::new(mission.unwrap().falls_back_on(Stage::new(c)).ends_with(Stage::new(d)), 0.0).unwrap();
    let steps = (1..).zip(met).map(|(now, &met)| {
        progress.update(f64::from(now), |condition| Some(condition) == met);
        progress.proposals().map(|it| ['a', 'b', 'c', 'd'][it.behaviour().index()]).collect::<String>()
    });
    (steps.collect::<Vec<_>>().join(" "), progress.outcome())
}

#[test]
fn a_mission_succeeds_fails_or_aborts_and_always_has_its_ending() {
    let [a, b, c, d] = behaviours().map(|it| Some(Condition::Done(it)));
    let (alarm, stuck) =
        (Some(Condition::Perceives(Tag(1), 0.5)), Some(Condition::Impossible(behaviours()[0])));
    assert_eq!(follow(&[None, a, b, alarm, d]), ("a bc d d ".into(), Some(Outcome::Succeeded)));
    assert_eq!(follow(&[a, alarm, alarm, c, d]), ("bc c c d ".into(), Some(Outcome::Aborted)));
    assert_eq!(follow(&[a, None, None, None]), ("bc bc bc c".into(), Some(Outcome::Failed)));
    assert_eq!(follow(&[stuck]), ("c".into(), Some(Outcome::Failed)));
}
