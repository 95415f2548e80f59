//! Numbers that are out of range, in calls and in settings that are read from a file.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::fmt::Debug;

use ca2rve_perception::*;
use rand::SeedableRng;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

const NOT_FINITE: [f64; 3] = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY];

fn at(x: f64) -> Stimulus<()> {
    Stimulus::new(ObjectId(1), Modality::Sight, Point3::new(x, 0.0, 0.0), ())
}

#[test]
fn no_store_or_memory_keeps_what_is_not_finite() {
    let (mut store, mut short, mut long) =
        (SensoryStore::default(), ShortTermMemory::default(), LongTermMemory::default());
    store.begin(1.0, 0.5);
    for bad in NOT_FINITE {
        store.add(at(bad));
        for percept in [at(bad), at(0.0).with_time(bad)] {
            short.remember(percept, 7);
            long.store(&percept);
        }
    }
    assert!(store.stimuli().is_empty() && short.percepts().is_empty() && long.is_empty());
}

#[test]
fn a_bad_time_or_reach_leaves_the_store_as_it_was() {
    let mut store = SensoryStore::default();
    store.begin(1.0, 0.5);
    store.add(at(2.0));
    let before = store.clone();
    NOT_FINITE.into_iter().for_each(|now| store.begin(now, 0.5));
    [f64::NAN, -1.0].into_iter().for_each(|lifetime| store.begin(1.1, lifetime));
    store.cover(Region::Ahead, f64::NAN);
    assert_eq!(store, before);
    store.cover(Region::Ahead, f64::INFINITY);
    assert!(store.survey().reach(Region::Ahead).is_finite());
}

#[test]
fn nothing_is_recalled_at_a_time_that_is_not_finite() {
    let mut memory = LongTermMemory::new(Retention::default().with_recall(1.0).unwrap());
    memory.store(&at(2.0));
    let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
    assert!(memory.recall(ObjectId(1), 1.0, &mut rng).is_some());
    assert!(NOT_FINITE.into_iter().all(|now| memory.recall(ObjectId(1), now, &mut rng).is_none()));
}

#[test]
fn a_snellen_fraction_of_negative_numbers_is_refused() {
    assert!(Vision::default().with_snellen(-20.0, -20.0).is_err());
}

fn floats(value: &Value, path: String) -> Vec<String> {
    match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, it)| floats(it, format!("{path}/{key}"))).collect()
        }
        Value::Array(items) => {
            (0..).zip(items).flat_map(|(at, it)| floats(it, format!("{path}/{at}"))).collect()
        }
        _ => value.is_f64().then_some(path).into_iter().collect(),
    }
}

/// The setting comes back bit for bit, and is refused once any of its numbers is far too low.
fn is_checked<T: Serialize + DeserializeOwned + PartialEq + Debug>(setting: T) {
    assert_eq!(postcard::from_bytes::<T>(&postcard::to_stdvec(&setting).unwrap()).unwrap(), setting);
    let saved = serde_json::to_value(&setting).unwrap();
    assert_eq!(serde_json::from_value::<T>(saved.clone()).unwrap(), setting);
    for path in floats(&saved, String::new()) {
        let mut damaged = saved.clone();
        *damaged.pointer_mut(&path).unwrap() = json!(-1e30);
        assert!(serde_json::from_value::<T>(damaged).is_err(), "{path} of {setting:?}");
    }
}

#[test]
fn settings_are_checked_as_they_are_read() -> Result<(), PerceptionError> {
    let mut interests = Interests::new();
    interests.set(Category(1), -1000.0)?;
    is_checked(interests);
    is_checked(Salience::default());
    is_checked(ChanceFilter::new(0.5)?);
    is_checked(
        Faculties::default().with_lifetimes(1.0, 3600.0)?.with_dwell(60.0, 60.0)?.tuned(1.0, 1.0, 1.0)?,
    );
    is_checked(Retention::default());
    is_checked(Conditions::default());
    is_checked(Query::of(Category(1)).near(Point3::origin(), 5.0)?.no_older_than(2.0)?);
    is_checked(
        Object::new(ObjectId(1), Point3::origin())?.with_heading(1.0)?.with_sound(Some(Sound::voice(60.0)?)),
    );
    is_checked(Sound::new(0.0)?.with_directivity(200.0)?);
    is_checked(LaneSensor::default().with_field_of_view(TAU)?);
    is_checked(SemanticSensor::default());
    is_checked(Touch::default());
    is_checked(Reflections::new(Sight::default().with_vision(Vision::herrero())));
    is_checked(Hearing::herrero().with_confusion(FRAC_PI_2)?.with_thresholds(0.1, 1.1, 1.1)?);
    is_checked(Vision::default().with_snellen(100.0, 1.0)?);
    is_checked(Vision::default().with_snellen(1.0, 1000.0)?);
    is_checked(FalseColour::default().with_field_of_view(0.01)?);
    is_checked(FalseColour::default().with_field_of_view(3.0)?);
    Ok(())
}
