use crate::{assert_near, assert_refused, assert_round_trips, rng, seeded};
use ca2rve_personality::{Population, Profile, Prototype, Scale, Study, Traits};
use proptest::prelude::*;

/// On the agents' scale: means (0.1, 0), variances 0.05 and covariance 0.03; c copies a.
fn small_study() -> Study {
    let rows = [[4.0, 4.5, 4.0], [5.0, 3.5, 5.0], [6.0, 6.5, 6.0], [7.0, 5.5, 7.0]];
    Study::new(Traits::new(["a", "b", "c"]).unwrap(), Scale::new(0.0, 10.0).unwrap(), rows).unwrap()
}

fn census(population: &Population, traits: &Traits) -> Study {
    let mut rng = rng(7);
    Study::new(traits.clone(), Scale::SIGNED, (0..20_000).map(|_| population.draw(&mut rng))).unwrap()
}

#[test]
fn draws_have_the_studys_mean_and_covariance() {
    let study = small_study();
    for population in [Population::from_covariance(&study), Population::from_respondents(&study)] {
        let population = population.unwrap();
        let drawn = census(&population, study.traits());
        assert_near(drawn.mean().values(), &[0.1, 0.0, 0.1], 0.006);
        assert_near(
            &drawn.covariance().concat(),
            &[0.05, 0.03, 0.05, 0.03, 0.05, 0.03, 0.05, 0.03, 0.05],
            0.002,
        );
        assert_round_trips(&population);
    }
}

#[test]
fn the_spread_is_a_standard_deviation() {
    let population = Population::from_prototypes(&[Prototype::Reserved], 0.1).unwrap();
    let drawn = census(&population, &Traits::five_factor());
    assert_near(drawn.mean().values(), Prototype::Reserved.profile().values(), 0.003);
    assert_near(drawn.deviation().values(), &[0.1; 5], 0.002);
}

#[test]
fn classes_are_drawn_by_their_size() {
    let mut study = small_study();
    study.add_class("many", &[0, 1, 2]).unwrap();
    study.add_class("few", &[3]).unwrap();
    let drawn = census(&Population::from_classes(&study, 0.0).unwrap(), study.traits());
    let few = drawn.respondents().filter(|traits| traits[0] > 0.3).count();
    assert_near(&[few as f64 / 20_000.0], &[0.25], 0.01);
}

#[test]
fn default_drivers_stay_nearest_to_their_prototype() {
    let (population, mut rng) = (Population::default(), rng(2));
    let draws = (0..3000).map(|_| population.draw_with_origin(&mut rng));
    let strays =
        draws.filter(|(profile, origin)| Prototype::nearest(profile) != Prototype::DRIVERS[origin.unwrap()]);
    assert!(strays.count() < 15);
    assert_round_trips(&population);
}

#[test]
fn unusable_populations_are_refused() {
    assert_refused(Population::from_prototypes(&[], 0.1), "needs a prototype");
    assert_refused(Population::from_prototypes(&Prototype::ALL, f64::NAN), "the spread");
    assert_refused(Population::from_weighted([(Profile::default(), -1.0)], 0.1), "a weight");
    assert_refused(Population::from_weighted([(Profile::new(&[4.0]).unwrap(), 1.0)], 0.1), "a trait is 4.0");
    assert!(serde_json::from_str::<Population>(r#"{"Normal":{"mean":[0.0],"lower":[]}}"#).is_err());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn samples_repeat_and_stay_on_the_scale(seed: u64, spread in prop::num::f64::ANY) {
        let profile = Prototype::Overcontrolled.sample(spread, &mut rng(seed));
        prop_assert!(profile.values().iter().all(|value| value.abs() <= 1.0));
        prop_assert_eq!(&profile, &Prototype::Overcontrolled.sample(spread, &mut rng(seed)));
        assert_round_trips(&profile);
    }
}
