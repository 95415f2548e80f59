use approx::assert_relative_eq;
use ca2rve_perception::*;
use proptest::prelude::*;

use crate::support::*;

fn choice(policy: &impl AttentionPolicy<()>, stimuli: &[Stimulus<()>], interests: &Interests) -> Option<u64> {
    policy.select(&store_of(stimuli), interests, &Gaze::default(), &mut rng()).map(|object| object.0)
}

#[test]
fn equation_5_1_by_hand() {
    let store = store_of(&[
        seen(1, 1.0),
        seen(1, 2.0).with_aspect(1),
        seen(2, 1.0),
        stimulus(2, Modality::Hearing, 4.0),
        stimulus(3, Modality::Hearing, 1.0),
    ]);
    let policy = Salience::default().with_weight(Modality::Hearing, 0.5).unwrap();
    for (id, expected) in [(1, 3.0 / 4.0), (2, 1.0 / 4.0 + 0.5 * 4.0 / 5.0), (3, 0.5 / 5.0), (4, 0.0)] {
        assert_relative_eq!(policy.combined(&store, ObjectId(id)), expected, epsilon = 1e-12);
    }
}

#[test]
fn a_lone_faint_sound_gets_the_whole_weight_of_hearing() {
    let world = [seen(1, 9.0), seen(2, 1.0), stimulus(3, Modality::Hearing, 1e-6)];
    assert_eq!(choice(&Salience::default(), &world, &Interests::new()), Some(3));
}

#[test]
fn nothing_salient_draws_no_attention() {
    let world = [seen(1, 0.0), seen(2, f64::NAN), seen(3, -1.0)];
    assert_eq!(choice(&Salience::default(), &world, &Interests::new()), None);
}

#[test]
fn an_interest_outweighs_a_small_lead_but_not_a_large_one() {
    let mut interests = Interests::new();
    interests.set(Category(7), 0.3).unwrap();
    let wanted = seen(1, 1.0).with_category(Category(7));
    assert_eq!(choice(&Salience::default(), &[wanted, seen(2, 1.5)], &interests), Some(1));
    assert_eq!(choice(&Salience::default(), &[wanted, seen(2, 3.0)], &interests), Some(2));
    assert!(interests.set(Category(7), f64::NAN).is_err());
    assert_relative_eq!(interests.bias(Category(7)), 0.3, epsilon = 1e-6);
}

#[test]
fn the_chance_filter_passes_by_attentiveness_interest_and_emotion() {
    let mut interests = Interests::new();
    interests.set(Category(7), 0.3).unwrap();
    let (filter, mut rng) = (ChanceFilter::new(0.5).unwrap().with_emotion(-0.1).unwrap(), rng());
    let store = store_of(&[seen(1, 2.0), seen(2, 1.0).with_category(Category(7))]);
    let mut shares = [0.0; 3];
    for _ in 0..5000 {
        let chosen = filter.select(&store, &interests, &Gaze::default(), &mut rng);
        shares[chosen.map_or(0, |object| object.0 as usize)] += 1.0 / 5000.0;
    }
    for (share, expected) in shares.into_iter().zip([0.6 * 0.3, 0.4, 0.6 * 0.7]) {
        assert_relative_eq!(share, expected, epsilon = 0.025);
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn saliencies_sum_to_the_weights_in_use_whatever_the_unit(
        drawn in prop::collection::vec((0..8u64, any::<bool>(), 0.01..100.0f64), 1..20),
        weight in 0.0..5.0f64,
        unit in 0.01..100.0f64,
    ) {
        let world = |unit: f64| -> Vec<_> {
            let make = |&(id, heard, s): &_| if heard { stimulus(id, Modality::Hearing, s * unit) } else { seen(id, s) };
            drawn.iter().map(make).collect()
        };
        let policy = Salience::default().with_weight(Modality::Hearing, weight).unwrap();
        let all = |unit| -> Vec<_> { (0..8).map(|id| policy.combined(&store_of(&world(unit)), ObjectId(id))).collect() };
        let used = |heard| f64::from(drawn.iter().any(|stimulus| stimulus.1 == heard));
        prop_assert!((all(1.0).iter().sum::<f64>() - used(false) - weight * used(true)).abs() < 1e-9);
        prop_assert!(all(1.0).iter().zip(all(unit)).all(|(a, b)| (a - b).abs() < 1e-5));
        let best = all(1.0).into_iter().fold(0.0, f64::max);
        let chosen = choice(&policy, &world(1.0), &Interests::new());
        prop_assert_eq!(chosen.map_or(0.0, |id| all(1.0)[id as usize]), best);
    }
}
