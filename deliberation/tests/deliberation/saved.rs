use std::fmt::Debug;

use ca2rve_deliberation::Tag;
use ca2rve_deliberation::bdi::{Bdi, Datum, Kind, Respondent, Sound};
use ca2rve_deliberation::emotion::occ::OccModel;
use ca2rve_deliberation::foresight::{Condition, Mission, Stage};
use ca2rve_deliberation::life::{Drive, Journey, Life, Lifestyle, Moment};
use ca2rve_deliberation::needs::{Activities, Needs, Occupation, Places, Tiredness};
use ca2rve_deliberation::personality::Profile;
use rand::SeedableRng;
use rand_pcg::Pcg32;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

const RAIN: Tag = Tag(9);

trait Saved: Serialize + DeserializeOwned + Debug + PartialEq {}
impl<T: Serialize + DeserializeOwned + Debug + PartialEq> Saved for T {}

fn reloads<T: Saved>(state: &T) {
    assert_eq!(&postcard::from_bytes::<T>(&postcard::to_stdvec(state).unwrap()).unwrap(), state);
}

fn rainy() -> Lifestyle {
    let lifestyle = crate::life::lifestyle();
    let shelter = Drive::steady(lifestyle.repertoire().find("pray").unwrap(), 0.7).unwrap().when(RAIN);
    lifestyle.with_drive(shelter).unwrap()
}

/// One that has learned for days, is on a mission, and is in the middle of a plan. Each state on the
/// way there loads.
fn life() -> Life {
    let lifestyle = rainy();
    let mut life = Life::new(1.0).unwrap().learning(&lifestyle, 0.0).unwrap();
    (1..4).for_each(|site| life.learn_address(Tag(site), [f64::from(site), 0.0]).unwrap());
    life.expect(RAIN, 9e4, 100.0, 0.5).unwrap();
    let stage = Stage::new(lifestyle.repertoire().find("cook").unwrap());
    let stage = stage.succeeds_if(Condition::Perceives(Tag(7), 0.5)).unwrap();
    let mission = Mission::new(0.9, [stage]).unwrap().aborts_if(Condition::After(500.0)).unwrap();
    for step in 0..=800 {
        let now = f64::from(step) * 10.0;
        if step % 400 == 0 {
            life.assign(mission.clone(), now).unwrap();
        }
        let rain = [(RAIN, f64::from(u8::from((70..90).contains(&(step % 240)))))];
        let journey = if step % 50 == 1 { Journey::Barred } else { Journey::Arrived };
        let moment = Moment::new(now, [0.0; 2]).with_journey(journey).perceiving(&rain);
        life.step(&lifestyle, &Profile::default(), moment).unwrap();
        reloads(&life);
    }
    life
}

fn bdi() -> Bdi {
    let mut bdi = Bdi::new(&Respondent::new([5.5; 5], [1.0; 22], 0.3).unwrap());
    let (model, mut rng) = (OccModel::builder().build().unwrap(), Pcg32::seed_from_u64(3));
    for round in 0..40_u16 {
        bdi.finish(&model, true, &mut rng);
        bdi.begin(&model, round.into(), 1.0).unwrap();
        let booth = Datum::new(round.into(), Kind::Booth, Tag(round), [1.0, 2.0]).unwrap();
        bdi.notice(&model, booth.with_sound((round % 13 == 12).then_some(Sound::Scream)));
        bdi.select(&model, &mut rng);
        reloads(&bdi);
    }
    bdi
}

fn needs() -> Needs {
    let park = Activities::playground().unwrap();
    let mut needs = Needs::new(&park, Tiredness::new(100.0, 1.0).unwrap(), 0.5).unwrap();
    for (goal, _) in (0..).map(Tag).zip(park.iter()) {
        for occupation in [Occupation::Waiting, Occupation::Doing] {
            needs.live(&park, &Profile::default(), (goal, occupation), 60.0).unwrap();
            reloads(&needs);
        }
    }
    needs
}

/// Writes NaN and the infinities over the bytes at every offset, and so over every number.
fn lets_in_only_finite_numbers<T: Saved>(state: &T) {
    let bytes = postcard::to_stdvec(state).unwrap();
    for at in 0..=bytes.len() - 8 {
        for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
            let damaged = [&bytes[..at], &bad.to_le_bytes(), &bytes[at + 8..]].concat();
            let Ok(loaded) = postcard::from_bytes::<T>(&damaged) else { continue };
            let text = format!("{loaded:?}");
            assert!(!text.contains("NaN") && !text.contains("inf"), "{bad} at {at}: {text}");
        }
    }
}

#[test]
fn no_number_of_a_saved_mind_can_be_nan_or_infinite() {
    lets_in_only_finite_numbers(&life());
    lets_in_only_finite_numbers(&bdi());
    lets_in_only_finite_numbers(&needs());
}

fn refuses<T: Saved>(state: &T, cases: &[(&str, Value, &str)]) {
    for (place, bad, cause) in cases {
        let mut saved = json!(state);
        *saved.pointer_mut(place).expect(place) = bad.clone();
        let message = serde_json::from_value::<T>(saved).expect_err(place).to_string();
        assert!(message.contains(cause), "{place}: {message}");
    }
}

#[test]
fn a_value_or_an_index_out_of_range_is_refused_by_name() {
    refuses(
        &life(),
        &[
            ("/state/levels/0", json!(1.5), "level of a drive"),
            ("/desires/0/priority", json!(-0.1), "priority"),
            ("/beliefs/speed", json!(0.0), "speed"),
            ("/beliefs/addresses/0/point/0", json!(1e10), "coordinate"),
            ("/beliefs/spells/0/confidence", json!(2.0), "confidence"),
            ("/beliefs/learning/habits/day", json!(0.0), "length of a day"),
            ("/beliefs/learning/habits/facts/0/length", json!(-1.0), "elapsed"),
            ("/beliefs/learning/growth/0/consistent", json!(u32::MAX), "foreseen"),
            ("/beliefs/learning/rules/0/1/confidence", json!(1.5), "confidence"),
            ("/planner/search/candidate", json!(9999), "candidate"),
            ("/planner/search/expected/ahead", json!(-1.0), "time ahead"),
            ("/mission/stage", json!(2), "stage"),
            ("/mission/mission/main", json!([]), "needs a stage"),
            ("/mission/mission/abort/0/After", json!(-1.0), "elapsed"),
        ],
    );
    refuses(
        &bdi(),
        &[
            ("/pace", json!(-1.0), "pace"),
            ("/feelings/shift", json!(0.5), "sway"),
            ("/memory/0/count", json!(0.0), "count"),
            ("/experience/0/successes", json!(999), "successes"),
            ("/current/since", json!(1e13), "time"),
        ],
    );
    refuses(
        &needs(),
        &[
            ("/anxiety", json!(-1.0), "anxiety"),
            ("/boring", json!(99), "no activity number 99"),
            ("/tastes/0/appetite", json!(1.1), "appetite"),
            ("/tiredness/level", json!(101.0), "tiredness"),
            ("/tiredness/bout", json!(0), "bouts"),
        ],
    );
    reloads(&Places::<u8>::new(255));
    let cases = [("", json!([4, null, 4]), "two places"), ("", json!(vec![(); 256]), "255")];
    refuses(&Places::<u8>::new(3), &cases);
}

/// Which behaviours there are is known only once a life is stepped.
#[test]
fn a_saved_behaviour_that_the_lifestyle_lacks_does_no_harm() {
    let mut saved = json!(life());
    for place in ["/current/action", "/planner/search/first", "/mission/mission/main/0/wishes/0/behaviour"] {
        *saved.pointer_mut(place).expect(place) = json!(u16::MAX);
    }
    let (mut life, lifestyle) = (serde_json::from_value::<Life>(saved).unwrap(), rainy());
    for step in 801..900 {
        let moment = Moment::new(f64::from(step) * 10.0, [0.0; 2]).with_journey(Journey::Arrived);
        life.step(&lifestyle, &Profile::default(), moment).unwrap();
    }
    assert!(life.action().is_none_or(|(action, _)| lifestyle.repertoire().is_action(action)));
}
