use crate::{annoyance, profiles, seeded};
use approx::assert_abs_diff_eq;
use ca2rve_emotion::personality::{Profile, Scale};
use ca2rve_emotion::{Dimension, EmotionModel, EmotionalState, Incident, Mood, NEGATIVE, POSITIVE};
use proptest::{array::uniform5, collection::vec, prelude::*};

fn models() -> impl Strategy<Value = EmotionModel> {
    let dimension = (uniform5(-3.0..3.0), uniform5(-3.0..3.0), 1e-3..=1.0, 0.01..=15.0);
    (vec(dimension, 1..5), 0.01..=1.0, 0.01..5.0).prop_map(|(dimensions, minimum, calibration)| {
        let mut builder = EmotionModel::builder().minimum_effect(minimum).calibration(calibration);
        for (index, (s, t, linear, sustain)) in dimensions.into_iter().enumerate() {
            let named = Dimension::new(index.to_string());
            builder = builder.dimension(named.sensitivity(&s).influence(&t).fading(linear, sustain));
        }
        builder.build().unwrap()
    })
}

fn incidents() -> impl Strategy<Value = Incident> {
    vec(0.0..2.0, 4).prop_map(|strengths| Incident::new(&strengths).unwrap())
}

fn furious(model: &EmotionModel) -> EmotionalState {
    let mut state = model.neutral();
    model.experience(&mut state, &Profile::default(), &annoyance(10.0));
    state
}

#[test]
fn every_frame_rate_gives_the_same_curve() {
    let model = EmotionModel::crossroads();
    for rate in [10, 30, 60, 144, 1000] {
        let (mut by_second, mut by_frame) = (furious(&model), furious(&model));
        for _ in 0..140 {
            model.advance(&mut by_second, 1.0);
            (0..rate).for_each(|_| model.advance(&mut by_frame, 1.0 / f64::from(rate)));
            assert_eq!(by_frame.intensity(NEGATIVE), by_second.intensity(NEGATIVE));
        }
        assert_eq!(by_frame, model.neutral());
    }
}

#[test]
fn the_slowest_emotion_is_gone_after_any_long_absence() {
    let slowest = EmotionModel::builder().dimension(Dimension::negative().fading(1e-4, 15.0));
    let model = slowest.tick(0.001).mood(Mood::default()).build().unwrap();
    for seconds in [1e6, f64::MAX] {
        let mut state = furious(&model);
        model.advance(&mut state, seconds);
        assert_eq!(state, model.neutral());
    }
}

#[test]
fn good_news_does_not_prolong_anger() {
    let model = EmotionModel::crossroads();
    let mut state = furious(&model);
    for _ in 0..40 {
        model.experience(&mut state, &Profile::default(), &model.incident(&[("positive", 0.1)]).unwrap());
        model.advance(&mut state, 1.0);
    }
    assert_abs_diff_eq!(state.intensity(NEGATIVE), 0.856668, epsilon = 5e-7);
    assert!(state.intensity(POSITIVE) > 0.39);
}

#[test]
fn mood_builds_slowly_and_outlasts_the_emotion() {
    let model = EmotionModel::crossroads().to_builder().mood(Mood::default()).build().unwrap();
    let (profile, mut state) = (Profile::default(), furious(&model));
    model.advance(&mut state, 1800.0);
    assert_eq!(state.intensity(NEGATIVE), 0.0);
    assert_abs_diff_eq!(state.mood(NEGATIVE), 0.025, epsilon = 1e-12);
    assert_abs_diff_eq!(model.dynamic_profile(&state, &profile).values()[3], -0.75 * 0.025, epsilon = 1e-12);
    (0..20).for_each(|_| model.experience(&mut state, &profile, &annoyance(10.0)));
    assert_eq!(state.mood(NEGATIVE), 0.3);
}

#[test]
fn other_traits_and_scales_are_served() {
    let hunger = Dimension::new("hunger").influence(&[4.0, -9.0]);
    let model = EmotionModel::builder().dimension(hunger).scale(Scale::SEVEN_POINT).build().unwrap();
    let dynamic = model.dynamic_profile(&furious(&model), &Profile::new(&[2.0, 6.0]).unwrap());
    assert_eq!(dynamic.values(), [6.0, 1.0]);
}

#[test]
fn unusable_settings_are_refused() {
    let stock = || EmotionModel::crossroads().to_builder();
    let with = |dimension| stock().dimension(dimension);
    for (builder, words) in [
        (EmotionModel::builder(), "needs a dimension"),
        (stock().minimum_effect(0.0), "minimum effect"),
        (stock().calibration(f64::NAN), "calibration"),
        (stock().tick(0.0), "tick"),
        (stock().mood(Mood::default().half_life(-1.0)), "half-life"),
        (with(Dimension::negative()), "two dimensions are named"),
        (with(Dimension::new("awe").fading(0.01, 16.0)), "dimension \"awe\": the sustain"),
        (with(Dimension::new("awe").fading(0.0, 5.0)), "linear fall"),
        (with(Dimension::new("awe").influence(&[f64::INFINITY; 5])), "an influence"),
        (with(Dimension::new("awe").sensitivity(&[1.0])), "for 1 traits"),
    ] {
        let text = serde_json::to_string(&builder).unwrap();
        assert!(serde_json::from_str::<EmotionModel>(&text).is_err());
        let message = builder.build().unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert!(Incident::new(&[-0.1, 0.0]).is_err() && Incident::new(&[f64::NAN]).is_err());
    assert!(EmotionModel::crossroads().incident(&[("awe", 1.0)]).is_err());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn an_incident_never_has_the_opposite_effect(model in models(), profile in profiles(), incidents in vec(incidents(), 1..8)) {
        let mut state = model.neutral();
        for incident in incidents {
            let before = state.clone();
            model.experience(&mut state, &profile, &incident);
            for index in 0..model.dimensions().len() {
                let least = (before.intensity(index) + 0.01 * incident.strengths()[index]).min(1.0);
                prop_assert!((least..=1.0).contains(&state.intensity(index)));
            }
            prop_assert!(model.dynamic_profile(&state, &profile).values().iter().all(|value| value.abs() <= 1.0));
        }
    }

    #[test]
    fn fading_never_rises_and_ends_in_the_static_profile(model in models(), profile in profiles(), incident in incidents()) {
        let mut state = model.neutral();
        model.experience(&mut state, &profile, &incident);
        for _ in 0..1200 {
            let before = state.clone();
            model.advance(&mut state, 1.0);
            prop_assert!((0..4).all(|index| (0.0..=before.intensity(index)).contains(&state.intensity(index))));
        }
        prop_assert_eq!(model.dynamic_profile(&state, &profile), profile);
        prop_assert_eq!(state, model.neutral());
    }

    #[test]
    fn an_absence_is_caught_up_to_the_bit(model in models(), incident in incidents(), quarters in 0..800) {
        let mut present = model.neutral();
        model.experience(&mut present, &Profile::default(), &incident);
        let mut absent = present.clone();
        (0..quarters).for_each(|_| model.advance(&mut present, 0.25));
        model.advance(&mut absent, f64::from(quarters) / 4.0);
        prop_assert_eq!(absent, present);
    }
}
