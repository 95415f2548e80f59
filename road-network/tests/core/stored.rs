use ca2rve_road_network::{Network, Side, Sign};

use crate::crossroads::crossroads;

fn stored() -> (Network, Vec<u8>) {
    let mut builder = crossroads(Side::Left, |arm| (arm == 'S').then_some(Sign::Stop));
    builder.warn("somewhere", "something");
    builder.signalize(builder.clone().build().unwrap().junctions().next().unwrap().0);
    let map = builder.build().unwrap();
    let bytes = postcard::to_stdvec(&map).unwrap();
    (map, bytes)
}

#[test]
fn a_restored_network_is_the_same_in_all_that_is_derived() {
    let (map, bytes) = stored();
    let restored: Network = postcard::from_bytes(&bytes).unwrap();
    assert_eq!(format!("{restored:?}"), format!("{map:?}"));
    assert_eq!(postcard::to_stdvec(&restored).unwrap(), bytes);
}

#[test]
fn damaged_bytes_give_an_error_or_a_network_but_no_panic() {
    let (_, bytes) = stored();
    assert!(postcard::from_bytes::<Network>(&bytes[..bytes.len() / 2]).is_err());
    let damaged = |at: usize| {
        let mut bytes = bytes.clone();
        bytes[at] ^= 0x51;
        postcard::from_bytes::<Network>(&bytes)
    };
    let refused = (0..200).chain(bytes.len() - 60..bytes.len()).filter(|&at| damaged(at).is_err()).count();
    assert!(refused > 0);
}

const FROZEN: &str = include_str!("network-v1.json");

#[test]
fn version_1_is_read_and_written_as_it_was() {
    let map: Network = serde_json::from_str(FROZEN).unwrap();
    let [west, across, east] = ["west", "across", "east"].map(|name| map.segment_named(name).unwrap());
    assert_eq!((map[west].successors(), map[across].successors()), (&[across][..], &[east][..]));
    assert_eq!([west, across, east].map(|id| map[id].length()), [100.0, 10.0, 50.0]);
    assert_eq!((map.driving_side(), map.signal_plans().count()), (Side::Left, 1));
    assert_eq!(serde_json::to_string(&map).unwrap(), FROZEN.trim_end());
}

#[test]
fn a_newer_version_is_refused_as_such_whatever_follows_it() {
    let message = serde_json::from_str::<Network>(r#"{"version":3,"layout":[]}"#).unwrap_err().to_string();
    assert!(message.contains("of version 3, and this library reads up to version 2"), "{message}");
}
