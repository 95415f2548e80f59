use crate::{annoyance, profiles, seeded};
use ca2rve_emotion::occ::OccModel;
use ca2rve_emotion::personality::{Profile, TaskParameter};
use ca2rve_emotion::{Affect, AffectState, EmotionModel, EmotionalState, Mood, NEGATIVE};
use proptest::prelude::*;

fn both_models() -> [Affect; 2] {
    let dimensional = EmotionModel::crossroads().to_builder().mood(Mood::default()).build();
    let occ = OccModel::builder().mood(Mood::default()).build();
    [dimensional.unwrap().into(), occ.unwrap().into()]
}

fn annoyed(affect: &Affect, profile: &Profile) -> AffectState {
    let mut state = affect.neutral();
    affect.experience(&mut state, profile, &annoyance(3.0));
    state
}

#[test]
fn the_model_can_change_under_a_living_agent() {
    let ([first, second], profile) = (both_models(), Profile::default());
    let mut state = annoyed(&first, &profile);
    assert_eq!(second.dynamic_profile(&state, &profile), profile);
    second.experience(&mut state, &profile, &annoyance(3.0));
    assert_eq!(state, annoyed(&second, &profile));
    Affect::Off.advance(&mut state, &profile, 0.1);
    assert!(state.is_neutral());
}

#[test]
fn impossible_times_change_nothing() {
    for affect in both_models() {
        let profile = Profile::default();
        let mut state = annoyed(&affect, &profile);
        for seconds in [f64::NAN, f64::INFINITY, -1.0] {
            affect.advance(&mut state, &profile, seconds);
            assert!(affect.try_advance(&mut state, &profile, seconds).is_err());
        }
        assert_eq!(state, annoyed(&affect, &profile));
    }
}

#[test]
fn a_step_allocates_nothing() {
    let (profile, politeness) = (Profile::default(), TaskParameter::politeness());
    for affect in both_models() {
        let mut state = affect.neutral();
        let counted = allocation_counter::measure(|| {
            affect.experience(&mut state, &profile, &annoyance(3.0));
            affect.advance(&mut state, &profile, 2.5);
            assert!(politeness.value(&affect.dynamic_profile(&state, &profile)) < 0.5);
        });
        assert_eq!(counted.count_total, 0);
    }
}

#[test]
fn a_stored_state_is_read_and_an_altered_one_refused() {
    let stored = r#"{"dimensions":[{"intensity":0.5,"base":0.75,"mood":0.0}],"phase":0.25}"#;
    assert_eq!(serde_json::from_str::<EmotionalState>(stored).unwrap().intensity(NEGATIVE), 0.5);
    assert!(serde_json::from_str::<EmotionalState>(&stored.replace("0.5", "0.9")).is_err());
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn no_emotion_gives_the_static_profile(traits in prop::collection::vec(-3.0..3.0, 1..9)) {
        let profile = Profile::new(&traits)?;
        prop_assert_eq!(&Affect::Off.dynamic_profile(&annoyed(&Affect::Off, &profile), &profile), &profile);
        for affect in both_models() {
            prop_assert_eq!(&affect.dynamic_profile(&affect.neutral(), &profile), &profile);
        }
    }

    #[test]
    fn a_restored_agent_goes_on_alike(profile in profiles(), seconds in 0.0..60.0) {
        for affect in both_models() {
            let mut state = annoyed(&affect, &profile);
            affect.advance(&mut state, &profile, seconds);
            prop_assert!(state.intensity(NEGATIVE) < 1.0 && !state.is_neutral());
            let saved = (affect.clone(), state.clone(), annoyance(0.2));
            prop_assert_eq!(&saved, &serde_json::from_str(&serde_json::to_string(&saved)?)?);
            let (model, mut restored, _): (Affect, AffectState, ca2rve_emotion::Incident) =
                postcard::from_bytes(&postcard::to_stdvec(&saved)?)?;
            affect.advance(&mut state, &profile, 7.7);
            model.advance(&mut restored, &profile, 7.7);
            prop_assert_eq!(restored, state);
        }
    }
}
