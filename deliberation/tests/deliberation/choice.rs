use approx::assert_abs_diff_eq;
use ca2rve_deliberation::Error;
use ca2rve_deliberation::choice::{Arbiter, Behaviour, Circumstances, Proposal, Repertoire, dissatisfaction};
use ca2rve_deliberation::personality::{Profile, TaskParameter};

fn kitchen() -> Repertoire {
    let mut builder = Repertoire::builder();
    builder.any_of("drink", ["water", "soda"]).sequence("water", ["take glass", "fill", "sip"]);
    builder.any_of("snack", ["fridge", "soda"]);
    builder.action("take glass").action("fill").action("sip").action("soda").action("fridge");
    builder.prefer("water", TaskParameter::linear(0.8, &[0.0], 0.0..=1.0).unwrap());
    builder.prefer("soda", TaskParameter::linear(0.6, &[0.0, -0.4], 0.0..=1.0).unwrap());
    builder.build().unwrap()
}

struct Paul<'a> {
    unknown: &'a [&'a str],
    done: &'a [&'a str],
}

impl Circumstances for Paul<'_> {
    fn suits(&self, behaviour: Behaviour) -> f64 {
        if self.unknown.contains(&kitchen().name(behaviour)) { 0.0 } else { 1.0 }
    }

    fn is_done(&self, behaviour: Behaviour) -> bool {
        self.done.contains(&kitchen().name(behaviour))
    }
}

/// Each module is a weight, and one behaviour with its priority.
fn choose(
    profile: &Profile,
    paul: &impl Circumstances,
    modules: &[(f64, &str, f64)],
) -> Option<(String, f64)> {
    let kitchen = kitchen();
    let mut arbiter = Arbiter::new(&kitchen, profile, paul);
    for &(weight, name, priority) in modules {
        arbiter.hear(weight, Proposal::new(kitchen.find(name).unwrap(), priority));
    }
    arbiter
        .preferred()
        .map(|(action, priority)| (kitchen.name(action).to_owned(), (priority * 1e6).round() / 1e6))
}

fn chosen(name: &str, priority: f64) -> Option<(String, f64)> {
    Some((name.to_owned(), priority))
}

#[test]
fn paul_wakes_as_dissatisfied_as_the_source_says() {
    let desires =
        kitchen().iter().zip([0.6, 0.35, 0.3]).map(|(it, priority)| Proposal::new(it, priority).unwrap());
    assert_abs_diff_eq!(dissatisfaction(desires), 0.416667, epsilon = 1e-6);
    assert_eq!(dissatisfaction([]), 0.0);
}

#[test]
fn decomposition_follows_knowledge_progress_and_preference() {
    let (average, thirst) = (Profile::default(), [(1.0, "drink", 0.5)]);
    assert_eq!(choose(&average, &(), &thirst), chosen("take glass", 0.5));
    assert_eq!(
        choose(&average, &Paul { unknown: &[], done: &["take glass", "fill"] }, &thirst),
        chosen("sip", 0.5)
    );
    assert_eq!(choose(&average, &Paul { unknown: &["fill"], done: &[] }, &thirst), chosen("soda", 0.5));
    assert_eq!(choose(&average, &Paul { unknown: &["fill", "soda"], done: &[] }, &thirst), None);
    assert_eq!(choose(&crate::profile([0.0, -1.0, 0.0, 0.0, 0.0]), &(), &thirst), chosen("soda", 0.5));
}

#[test]
fn a_compromise_wins_unless_one_module_outweighs_the_other() {
    let both = |weight| choose(&Profile::default(), &(), &[(1.0, "drink", 0.4), (weight, "snack", 0.4)]);
    // The soda is second best for both: 0.4 x 0.6 / 0.8 + 0.4 x 0.6.
    assert_eq!(both(1.0), chosen("soda", 0.54));
    assert_eq!(both(2.0), chosen("fridge", 0.8));
    assert_eq!(both(0.0), chosen("take glass", 0.4));
    assert_eq!(both(f64::NAN), chosen("take glass", 0.4));
}

#[test]
fn a_cycle_is_an_error_that_names_it() {
    let mut builder = Repertoire::builder();
    builder.any_of("live", ["eat"]).sequence("eat", ["earn", "buy"]).any_of("earn", ["work"]).action("buy");
    let error = builder.sequence("work", ["buy", "eat"]).build().unwrap_err();
    assert_eq!(error.to_string(), "behaviours are defined in a cycle: eat -> earn -> work -> eat");
    assert!(matches!(Repertoire::builder().any_of("a", ["a"]).build(), Err(Error::Cycle(_))));
}

#[test]
fn other_faulty_definitions_are_errors() {
    assert_eq!(Repertoire::builder().any_of("a", ["b"]).build(), Err(Error::Unknown("b".into())));
    assert!(Repertoire::builder().action("a").action("a").build().is_err());
    assert!(Repertoire::builder().sequence("a", []).build().is_err());
}

#[test]
fn two_to_the_power_of_3000_paths_take_no_time_and_count_once() {
    let mut builder = Repertoire::builder();
    for level in 0..3000 {
        let [this, left, right, next] =
            [format!("{level}"), format!("l{level}"), format!("r{level}"), format!("{}", level + 1)];
        builder.any_of(&this, [&*left, &*right]).any_of(&left, [&*next]).any_of(&right, [&*next]);
    }
    let deep = builder.action("3000").build().unwrap();
    let mut arbiter = Arbiter::new(&deep, &Profile::default(), &());
    arbiter.hear(1.0, Proposal::new(deep.find("0").unwrap(), 0.25));
    assert_eq!(arbiter.preferred(), Some((deep.find("3000").unwrap(), 0.25)));
}
