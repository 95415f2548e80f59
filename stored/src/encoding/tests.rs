use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::upgrade::Value;
use crate::{from_bytes, hash, to_bytes};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Thing {
    Coin,
    Bag(Vec<Thing>),
    Door(i64, Option<Option<bool>>),
    Friend {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        age: u64,
    },
}

fn things() -> impl Strategy<Value = Thing> {
    let plain = prop_oneof![
        Just(Thing::Coin),
        any::<(i64, u8, Option<Option<bool>>)>()
            .prop_map(|(far, near, open)| Thing::Door(far >> (near % 64), open)),
        any::<(Option<String>, u64, u8)>()
            .prop_map(|(name, age, less)| Thing::Friend { name, age: age >> (less % 64) }),
    ];
    plain.prop_recursive(3, 30, 6, |inner| prop::collection::vec(inner, 0..6).prop_map(Thing::Bag))
}

fn again<T: Serialize + for<'de> Deserialize<'de>>(value: &T) -> T {
    from_bytes(&to_bytes(value).unwrap()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn any_value_comes_back_and_is_cbor(map in prop::collection::btree_map(things(), things(), 0..4)) {
        assert_eq!(again(&map), map);
        let bytes = to_bytes(&map).unwrap();
        let mut rest = &bytes[1..];
        ciborium::from_reader::<ciborium::Value, _>(&mut rest).unwrap();
        assert!(rest.is_empty());
        assert_eq!(Value::parse(&bytes[1..]).unwrap().upgrade(&[]).unwrap(), bytes[1..]);
    }

    #[test]
    fn floats_keep_every_bit(wide: u64, narrow: u32) {
        for (wide, narrow) in [(wide, narrow), (wide | 0x7FF << 52, narrow | 0xFF << 23)] {
            let (a, b) = again(&(f64::from_bits(wide), f32::from_bits(narrow)));
            assert_eq!((a.to_bits(), b.to_bits()), (wide, narrow));
        }
    }

    #[test]
    fn cut_bytes_are_refused_and_altered_ones_cause_no_panic(thing in things(), at: prop::sample::Index, byte: u8) {
        let mut bytes = to_bytes(&thing).unwrap();
        let at = at.index(bytes.len());
        assert!(from_bytes::<Thing>(&bytes[..at]).is_err());
        bytes[at] = byte;
        if let Ok(other) = from_bytes::<Thing>(&bytes) {
            assert_eq!(again(&other), other);
        }
        Value::parse(&bytes[1..]).and_then(|value| value.upgrade(&[])).ok();
    }
}

#[test]
fn what_other_named_formats_lose_comes_back() {
    let options =
        (Some(None::<u8>), Some(Some(None::<u8>)), None::<Option<u8>>, Some(()), Some([None::<u8>]));
    assert_eq!(again(&options), options);
    let extremes = (i128::MIN, u128::MAX, i64::MIN, 'é', BTreeMap::from([((1, -1), ()), ((2, 0), ())]));
    assert_eq!(again(&extremes), extremes);
}

#[test]
fn flattened_and_untagged_types_come_back() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Loose {
        Number(f64),
        Thing { thing: Thing },
    }
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Flat {
        first: Loose,
        #[serde(flatten)]
        rest: BTreeMap<String, Loose>,
    }
    let thing = Thing::Bag(vec![Thing::Coin, Thing::Door(-1, Some(None))]);
    let flat = Flat { first: Loose::Number(0.5), rest: [("second".into(), Loose::Thing { thing })].into() };
    assert_eq!(again(&flat), flat);
}

#[test]
fn the_bytes_are_as_the_table_says_and_a_name_is_spelled_once() {
    #[derive(Serialize)]
    struct P {
        x: Option<Option<i8>>,
    }
    let bytes = to_bytes(&[P { x: Some(Some(-2)) }, P { x: Some(None) }]).unwrap();
    assert_eq!(bytes[1..], *b"\x82\xC6\x82\x82\x61P\x60\xC8\x82\x61x\x21\xC6\x82\x00\xC9\xF6");
}

#[test]
fn what_the_type_does_not_take_is_refused_with_its_place() {
    #[derive(Debug, Serialize, Deserialize)]
    struct Holder<T> {
        held: T,
    }
    fn refusal<T: for<'de> Deserialize<'de> + std::fmt::Debug>(held: impl Serialize) -> String {
        from_bytes::<Holder<T>>(&to_bytes(&Holder { held }).unwrap()).unwrap_err().to_string()
    }
    assert_eq!(refusal::<Thing>(Ok::<(), ()>(())), "this release does not know the variant `Ok`, in `held`");
    assert_eq!(refusal::<Holder<u8>>(0..1), "this release does not know the field, in `held.start`");
    assert_eq!(refusal::<(u8, u8)>([1, 2, 3]), "it holds more than this release knows, in `held`");
    assert!(refusal::<Holder<u8>>([1]).contains("expected struct Holder"));
    assert!(refusal::<u8>(256).contains("256"));
    assert!(from_bytes::<u8>(&[to_bytes(&1).unwrap(), vec![0]].concat()).is_err());
}

#[test]
fn nesting_that_could_overflow_the_stack_is_refused() {
    let deep = (0..200).fold(Thing::Coin, |inner, _| Thing::Bag(vec![inner]));
    let bytes = to_bytes(&deep).unwrap();
    assert!(from_bytes::<Thing>(&bytes).unwrap_err().to_string().contains("too deeply"));
    assert!(Value::parse(&bytes[1..]).unwrap_err().to_string().contains("too deeply"));
}

#[test]
fn the_hash_covers_every_part_of_a_value_that_takes_many_chunks() {
    let long: Vec<_> = (0..20_000).map(|age| Thing::Friend { name: None, age }).collect();
    let mut hashes = BTreeSet::from([hash(&long).unwrap(), hash(&long.clone()).unwrap()]);
    for at in [0, 10_000, 19_999] {
        for other in [Thing::Coin, Thing::Friend { name: None, age: 1 }, Thing::Bag(Vec::new())] {
            let mut changed = long.clone();
            changed[at] = other;
            hashes.insert(hash(&changed).unwrap());
        }
    }
    assert_eq!(hashes.len(), 10);
    assert_ne!(hash(&Ok::<(), ()>(())), hash(&Err::<(), ()>(())));
}

#[test]
fn the_sign_of_a_zero_is_stored_but_not_hashed() {
    let (positive, negative) = ((0.0_f32, 0.0_f64), (-0.0_f32, -0.0_f64));
    assert_eq!(hash(&positive), hash(&negative));
    let (single, double): (f32, f64) = from_bytes(&to_bytes(&negative).unwrap()).unwrap();
    assert!(single.is_sign_negative() && double.is_sign_negative());
}
