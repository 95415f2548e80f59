//! A restored simulation goes on bit for bit, and damaged snapshots are refused.

use std::collections::BTreeMap;

use ca2rve::road_network::{Dimensions, Network, Side};
use ca2rve_simulation::{Simulation, Trip};

use crate::support::{refusal, wreck};

/// The version follows eight bytes of signature.
const VERSION_AT: usize = 8;

/// Steps once, and tells whether somebody is now between two lanes, having just left one.
fn step_into_lane_change(simulation: &mut Simulation) -> bool {
    let before: BTreeMap<_, _> =
        simulation.members().iter().map(|it| (it.id(), it.body().place().0)).collect();
    simulation.step();
    let map = simulation.map();
    simulation.members().iter().any(|member| {
        let (lane, centre) = (member.body().place().0, member.body().centre());
        let came_from =
            |side| map[lane].neighbour(side).is_some_and(|it| before.get(&member.id()) == Some(&it));
        (came_from(Side::Left) || came_from(Side::Right)) && map[lane].line().project(centre).1.abs() > 1.0
    })
}

#[test]
fn ten_thousand_steps_after_a_save_in_mid_lane_change_with_full_queues_are_identical() {
    let mut original =
        Simulation::builder(Network::town().unwrap()).vehicles(120).threads(1).build().unwrap();
    let crowded = original.map()[original.members()[0].body().place().0].road().unwrap();
    for _ in 0..100 {
        original.schedule(Trip::new(0.0, vec![crowded])).unwrap();
    }
    let queued = |it: &Simulation| it.members().iter().filter(|member| member.standstill() > 2.0).count();
    while !(step_into_lane_change(&mut original) && queued(&original) >= 15) {
        assert!(original.clock().now() < 200.0, "no lane change came while the queues were full");
    }
    assert!(original.waiting_to_depart() > 0);

    let mut restored = Simulation::restore(&original.snapshot().unwrap(), 1).unwrap();
    for step in 0..10_000 {
        // Hashing costs more than stepping. It covers the lane change, and then samples.
        if step < 100 || step % 100 == 0 {
            assert_eq!(original.state_hash(), restored.state_hash(), "at step {step}");
        }
        original.step();
        restored.step();
        assert_eq!(original.events(), restored.events(), "at step {step}");
    }
    assert!(original.snapshot().unwrap() == restored.snapshot().unwrap());
}

fn small_snapshot() -> Vec<u8> {
    let builder = Simulation::builder(Network::grid(2, 100.0).unwrap());
    builder.vehicles(2).threads(1).build().unwrap().snapshot().unwrap()
}

#[test]
fn a_snapshot_that_is_cut_anywhere_is_refused() {
    let bytes = small_snapshot();
    for length in (0..32).chain((32..bytes.len()).rev().step_by(37)) {
        assert!(refusal(Simulation::restore(&bytes[..length], 1)).contains("snapshot"), "{length} bytes");
    }
}

#[test]
fn a_snapshot_with_a_flipped_bit_or_an_added_byte_is_refused() {
    let bytes = small_snapshot();
    for place in (0..32).chain((32..bytes.len()).rev().step_by(37)) {
        let mut altered = bytes.clone();
        altered[place] ^= 1 << (place % 8);
        assert!(refusal(Simulation::restore(&altered, 1)).contains("snapshot"), "byte {place}");
    }
    assert!(refusal(Simulation::restore(&[&bytes[..], &[0]].concat(), 1)).contains("altered"));
}

#[test]
fn a_snapshot_of_a_later_version_is_refused_by_its_number() {
    let mut bytes = small_snapshot();
    bytes[VERSION_AT..VERSION_AT + 4].copy_from_slice(&9001_u32.to_le_bytes());
    assert!(refusal(Simulation::restore(&bytes, 1)).contains("version 9001"));
}

/// Found by fuzzing: an obstacle this large took gigabytes to index.
#[test]
fn a_snapshot_with_an_impossible_obstacle_is_refused_even_if_its_checksum_fits() {
    let mut simulation = Simulation::builder(Network::grid(2, 200.0).unwrap()).threads(1).build().unwrap();
    simulation.place(wreck(&simulation, "0.0-1.0_0", 92.0)).unwrap();
    let mut bytes = simulation.snapshot().unwrap();
    let width = bytes.windows(8).rposition(|it| it == Dimensions::CAR.width().to_be_bytes()).unwrap();
    bytes[width..width + 8].copy_from_slice(&1e12_f64.to_be_bytes());
    assert!(refusal_of_forged(bytes).contains("an obstacle has an impossible size"));
}

fn refusal_of_forged(mut bytes: Vec<u8>) -> String {
    let checksum = crc32fast::hash(&bytes[16..]);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    refusal(Simulation::restore(&bytes, 1))
}

/// Each of these loaded, and panicked in the next step.
#[test]
fn a_snapshot_with_a_number_out_of_range_is_refused_with_its_place() {
    let sound = Simulation::builder(Network::town().unwrap()).threads(1).build().unwrap().snapshot().unwrap();
    let forged = |after: &str, field: &str, number: u64| {
        // In CBOR a short text follows its length, and a number below 24 is one byte.
        let end_of = |name: &str, from: usize| {
            let text = [&[0x60 + name.len() as u8], name.as_bytes()].concat();
            from + sound[from..].windows(text.len()).position(|it| it == text).unwrap() + text.len()
        };
        let at = end_of(field, end_of(after, 0));
        assert!(sound[at] < 24);
        refusal_of_forged([&sound[..at], &[0x1B], &number.to_be_bytes(), &sound[at + 1..]].concat())
    };
    let plan = forged("controllers", "plan", 250);
    assert!(plan.contains("there is no PlanId 250") && plan.contains("lights.controllers.plan"), "{plan}");
    assert!(forged("controllers", "phase", 250).contains("traffic lights"));
    assert!(forged("statistics", "agent_updates", u64::MAX).contains("totals"));
}
