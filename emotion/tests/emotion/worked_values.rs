//! Values computed from the thesis's equations outside this crate.

use crate::annoyance;
use approx::assert_abs_diff_eq;
use ca2rve_emotion::personality::{Factor, Profile, Prototype, TaskParameter};
use ca2rve_emotion::{Dimension, EmotionModel, NEGATIVE};

#[test]
fn neuroticism_saturates_with_the_17th_incident_as_in_figure_4_2() {
    let model =
        EmotionModel::crossroads().to_builder().minimum_effect(0.35).calibration(2.0).build().unwrap();
    let profile = Profile::five_factor([-0.25, -0.6, 0.12, -0.54, 0.3]).unwrap();
    let mut state = model.neutral();
    let saturated = (1..100).find(|_| {
        model.experience(&mut state, &profile, &annoyance(0.1));
        model.dynamic_profile(&state, &profile).factor(Factor::Neuroticism) == 1.0
    });
    assert_eq!(saturated, Some(17));
    assert_abs_diff_eq!(state.intensity(NEGATIVE), 0.754198, epsilon = 5e-7);
}

#[test]
fn fading_follows_figure_4_1() {
    for (sustain, ticks, expected) in [
        (10.0, 20.0, 0.999895),
        (10.0, 30.0, 0.956668),
        (10.0, 40.0, 0.856668),
        (10.0, 100.0, 0.256668),
        (5.0, 10.0, 0.989822),
        (5.0, 20.0, 0.889822),
    ] {
        let model =
            EmotionModel::builder().dimension(Dimension::negative().fading(0.01, sustain)).build().unwrap();
        let mut state = model.neutral();
        model.experience(&mut state, &Profile::default(), &annoyance(10.0));
        model.advance(&mut state, ticks);
        assert_abs_diff_eq!(state.intensity(NEGATIVE), expected, epsilon = 5e-7);
    }
}

#[test]
fn politeness_falls_at_the_crossroads_as_in_figure_7_3() {
    let model = EmotionModel::crossroads();
    for (prototype, expected) in [
        (Prototype::Undercontrolled, [0.1580, 0.0889, 0.0192, 0.0100]),
        (Prototype::Overcontrolled, [0.3419, 0.2293, 0.1220, 0.1220]),
        (Prototype::Resilient, [0.6920, 0.6260, 0.5600, 0.4280]),
    ] {
        for (seconds, expected) in [10, 20, 30, 60].into_iter().zip(expected) {
            let (profile, mut state) = (prototype.profile(), model.neutral());
            for _ in 0..seconds {
                model.experience(&mut state, &profile, &annoyance(0.2));
                model.advance(&mut state, 1.0);
            }
            let politeness = TaskParameter::politeness().value(&model.dynamic_profile(&state, &profile));
            assert_abs_diff_eq!(politeness, expected, epsilon = 5e-5);
        }
    }
}
