use crate::{profiles, seeded};
use approx::assert_abs_diff_eq;
use ca2rve_emotion::occ::{Appraisal, Emotion, Emotion::*, OccModel, OccState};
use ca2rve_emotion::personality::{Profile, TaskParameter};
use ca2rve_emotion::{Mood, NEGATIVE};
use proptest::prelude::*;

fn model() -> OccModel {
    OccModel::builder().build().unwrap()
}

fn after(model: &OccModel, profile: &Profile, appraisals: &[Appraisal]) -> OccState {
    let mut state = model.neutral();
    appraisals.iter().for_each(|appraisal| model.appraise(&mut state, profile, appraisal).unwrap());
    state
}

fn neurotic(n: f64) -> Profile {
    Profile::five_factor([0.0, 0.0, 0.0, 0.0, n]).unwrap()
}

#[test]
fn each_of_the_22_emotions_has_its_cause() {
    // The average person's expectation is 0.75: an event of 0.8 gives 0.6, halved if pleasant.
    let new = Appraisal::new();
    let (hoping, fearing) = (new.prospect(0.8, 1.0), new.prospect(-0.8, 0.5));
    type Felt = [(Emotion, f64)];
    let cases: [(&[Appraisal], &Felt); 16] = [
        (&[new.event(0.8).own_action(0.5)], &[(Joy, 0.3), (Pride, 0.5), (Gratification, 0.4)]),
        (&[new.event(0.8).action_of_other(0.5)], &[(Joy, 0.3), (Admiration, 0.5), (Gratitude, 0.4)]),
        (&[new.event(-0.8).own_action(-0.2)], &[(Distress, 0.6), (Shame, 0.2), (Remorse, 0.4)]),
        (&[new.event(-0.8).action_of_other(-0.2)], &[(Distress, 0.6), (Reproach, 0.2), (Anger, 0.4)]),
        (&[new.event(-0.8).action_of_other(0.2)], &[(Distress, 0.6), (Admiration, 0.2)]),
        (&[new.event(-0.8), new.action_of_other(-0.2)], &[(Distress, 0.6), (Reproach, 0.2)]),
        (&[hoping, new.confirmed(0.8)], &[(Hope, 0.06), (Satisfaction, 0.24)]),
        (&[hoping, new.disconfirmed(1.0)], &[(Disappointment, 0.3)]),
        (&[fearing, new.confirmed(-0.8)], &[(Fear, 0.06), (FearsConfirmed, 0.24)]),
        (&[fearing, new.disconfirmed(-1.0)], &[(Relief, 0.3)]),
        (&[new.fortune_of_other(0.8, 1.0)], &[(HappyFor, 0.6)]),
        (&[new.fortune_of_other(-0.8, 0.5)], &[(Pity, 0.3)]),
        (&[new.fortune_of_other(0.8, -1.0)], &[(Resentment, 0.6)]),
        (&[new.fortune_of_other(-0.8, -0.5)], &[(Gloating, 0.3)]),
        (&[new.object(0.8, 1.0)], &[(Love, 0.8)]),
        (&[new.object(-0.8, 0.0)], &[(Hate, 0.4)]),
    ];
    let mut unseen = Emotion::ALL.to_vec();
    for (appraisals, expected) in cases {
        let state = after(&model(), &Profile::default(), appraisals);
        assert_eq!(state.felt().count(), expected.len(), "{appraisals:?}");
        for &(emotion, intensity) in expected {
            assert_abs_diff_eq!(state.intensity(emotion), intensity, epsilon = 1e-12);
            unseen.retain(|&other| other != emotion);
        }
    }
    assert_eq!(unseen, []);
}

#[test]
fn emotions_know_their_valence_and_name() {
    let pleasant: Vec<_> = Emotion::ALL.into_iter().filter(|emotion| emotion.is_positive()).collect();
    assert_eq!(
        pleasant,
        [
            Joy,
            Hope,
            Satisfaction,
            Relief,
            HappyFor,
            Gloating,
            Pride,
            Admiration,
            Love,
            Gratification,
            Gratitude
        ]
    );
    for emotion in Emotion::ALL {
        assert_eq!(emotion.name().parse(), Ok(emotion));
        assert_eq!(serde_json::to_value(emotion).unwrap(), emotion.name());
    }
}

#[test]
fn decay_is_equation_6_in_proportion_to_neuroticism() {
    for (n, beta) in [(-1.0, 0.05), (0.0, 0.2), (1.0, 0.35)] {
        let mut state = after(&model(), &neurotic(n), &[Appraisal::new().own_action(1.0)]);
        let mut expected = 1.0;
        for _ in 0..5 {
            model().advance(&mut state, &neurotic(n), 20.0);
            expected -= beta * expected;
            assert_abs_diff_eq!(state.intensity(Pride), expected, epsilon = 1e-12);
        }
    }
}

#[test]
fn the_neurotic_suffer_more_and_show_it_sooner() {
    let feel = |n, appraisal| after(&model(), &neurotic(n), &[appraisal]);
    let (loss, blunder) = (Appraisal::new().event(-0.5), Appraisal::new().own_action(-0.5));
    assert_eq!(
        [-1.0, 1.0].map(|n| feel(n, loss).strongest()),
        [Some((Distress, 0.25)), Some((Distress, 0.5))]
    );
    assert_eq!(
        [-1.0, 1.0].map(|n| model().expression(&feel(n, blunder), &neurotic(n)).is_blank()),
        [true, false]
    );
}

#[test]
fn emotions_and_mood_bend_the_profile() {
    let model = OccModel::builder()
        .influence(Shame, [0.0, 0.0, -1.0, 0.0, 0.0])
        .mood(Mood::default())
        .build()
        .unwrap();
    let person = Profile::default();
    let mut state = after(&model, &person, &[Appraisal::new().own_action(-1.0).action_of_other(-1.0)]);
    let bent = model.dynamic_profile(&state, &person);
    assert_abs_diff_eq!(bent.values(), &[-0.05, -0.15, -0.5, -0.375, 0.5][..], epsilon = 1e-12);

    model.advance(&mut state, &person, 1800.0);
    assert_eq!(state.strongest(), None);
    assert_abs_diff_eq!(state.mood(NEGATIVE), 0.025, epsilon = 1e-12);
    assert_abs_diff_eq!(model.dynamic_profile(&state, &person).values()[4], 0.025, epsilon = 1e-12);
}

#[test]
fn bad_input_is_refused_and_changes_nothing() {
    let mut state = model().neutral();
    for bad in [Appraisal::new().event(1.5), Appraisal::new().event(1.0).prospect(1.0, f64::NAN)] {
        assert!(model().appraise(&mut state, &Profile::default(), &bad).is_err());
    }
    assert!(state.is_neutral());
    assert!(OccModel::builder().decay(TaskParameter::politeness()).build().is_err());
    assert!(OccModel::builder().contagion(1.0, f64::NAN).build().is_err());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn decay_ignores_the_step_and_ends(profile in profiles(), [d, p, a] in prop::array::uniform3(-1.0..=1.0), steps in 1..300) {
        let model = model();
        let start = after(&model, &profile, &[Appraisal::new().event(d).own_action(p).object(a, 1.0); 2]);
        prop_assert!(start.felt().all(|(_, intensity)| intensity <= 1.0));
        let (mut at_once, mut stepwise) = (start.clone(), start.clone());
        model.advance(&mut at_once, &profile, 45.0);
        (0..steps).for_each(|_| model.advance(&mut stepwise, &profile, 45.0 / f64::from(steps)));
        for (emotion, before) in start.felt() {
            prop_assert!(at_once.intensity(emotion) < before);
            assert_abs_diff_eq!(stepwise.intensity(emotion), at_once.intensity(emotion), epsilon = 1e-12);
        }
        model.advance(&mut at_once, &profile, 1e4);
        prop_assert!(at_once.is_neutral());
    }
}
