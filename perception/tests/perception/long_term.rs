use ca2rve_perception::*;
use proptest::prelude::*;

use crate::support::*;

const BENCH: Category = Category(2);

fn with_a_bench(recall: f64) -> LongTermMemory<u8> {
    let retention =
        Retention::default().with_stages(10.0, 100.0, 1000.0).unwrap().with_recall(recall).unwrap();
    let mut memory = LongTermMemory::new(retention);
    let bench = Stimulus::new(ObjectId(1), Modality::Sight, Point3::new(23.0, -4.0, 1.0), 7);
    memory.store(&bench.with_category(BENCH).with_time(50.0));
    memory
}

fn detail(memory: &LongTermMemory<u8>, now: f64) -> Option<Detail<u8>> {
    memory.recall_kind(BENCH, now, &mut rng()).map(|recollection| recollection.detail)
}

#[test]
fn a_bench_fades_from_a_place_to_an_area_to_a_fact_to_nothing() {
    let mut memory = with_a_bench(1.0);
    assert!(matches!(detail(&memory, 59.0), Some(Detail::Exact(percept)) if *percept.data() == 7));
    assert_eq!(
        detail(&memory, 61.0),
        Some(Detail::Nearby { centre: Point3::new(30.0, -10.0, 1.0), side: 20.0 })
    );
    assert_eq!((detail(&memory, 151.0), detail(&memory, 1051.0)), (Some(Detail::Somewhere), None));
    memory.fade(151.0);
    assert_eq!(detail(&memory, 59.0), Some(Detail::Somewhere), "what has faded is gone for good");
    memory.fade(1051.0);
    assert!(memory.is_empty());
}

#[test]
fn recall_succeeds_as_often_as_set() {
    let (memory, mut rng) = (with_a_bench(0.6), rng());
    let recalled = (0..5000).filter(|_| memory.recall(ObjectId(1), 55.0, &mut rng).is_some()).count();
    assert!((2880..3120).contains(&recalled), "{recalled}");
}

#[test]
fn a_saved_memory_goes_on_fading_under_a_new_clock() {
    let memory = with_a_bench(1.0);
    let mut loaded: LongTermMemory<u8> =
        postcard::from_bytes(&postcard::to_stdvec(&memory).unwrap()).unwrap();
    assert_eq!(loaded, memory);
    loaded.shift_clock(-55.0).unwrap();
    assert!(matches!(detail(&loaded, 4.0), Some(Detail::Exact(percept)) if percept.time() == -5.0));
    assert!(matches!(detail(&loaded, 6.0), Some(Detail::Nearby { .. })));
}

#[test]
fn the_first_format_still_loads() {
    let frozen = r#"{"version":1,
        "retention":{"stages":[10.0,100.0,1000.0],"area":20.0,"recall":1.0,"capacity":256},
        "traces":{"1":{"object":1,"category":2,"time":50.0,"detail":{"Exact":{
            "object":1,"time":50.0,"position":[23.0,-4.0,1.0],"saliency":1.0,"used_after":0.0,"clarity":65535,
            "repeats":0,"category":2,"modality":"Sight","aspect":0,"data":7}}}}}"#;
    assert_eq!(serde_json::from_str::<LongTermMemory<u8>>(frozen).unwrap(), with_a_bench(1.0));
    let error = serde_json::from_str::<LongTermMemory<u8>>(&frozen.replacen('1', "2", 1)).unwrap_err();
    assert!(error.to_string().contains("version is 2, but must be 1"));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn it_keeps_the_latest_objects_that_fit(sightings in prop::collection::vec(0..12u64, 0..40), capacity in 0..8usize) {
        let mut memory = LongTermMemory::new(Retention::default().with_capacity(capacity).with_recall(1.0).unwrap());
        let (mut agent, mut latest) = (Perceiver::new(), Vec::new());
        for (second, id) in (0..).zip(sightings) {
            take_in(&mut agent, &[seen(id, 1.0)], &Faculties::default(), f64::from(second));
            memory.consolidate(agent.memory(), f64::from(second));
            latest.retain(|&other| other != id);
            latest.insert(0, id);
            latest.truncate(capacity);
            prop_assert_eq!(memory.len(), latest.len());
            prop_assert!(latest.iter().all(|&id| memory.recall(ObjectId(id), f64::from(second), &mut rng()).is_some()));
        }
    }
}
