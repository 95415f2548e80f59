//! A handful of the scenes that `search sweep` runs by the thousand.

use ca2rve::road::VehicleKind;
use ca2rve_scenes::{Departure, Fault, Layout, Parked, Scene, Streets};

#[test]
fn everybody_arrives_untouched() {
    (1..=24).for_each(assert_all_arrive);
}

/// In each, a bus or a long truck has to cross two lanes, and halts after the first with its tail sticking out.
#[test]
fn a_second_lane_change_waits_for_the_tail() {
    for seed in [1692, 1732] {
        assert_eq!(Scene::draw(seed).unwrap().run().unwrap().fault, None, "{seed}");
    }
}

/// In each, a bus or a long truck stands askew with its tail in the opposing lane.
#[test]
fn nobody_drives_into_a_tail_that_sticks_out() {
    for seed in [10689, 12004] {
        assert_eq!(Scene::draw(seed).unwrap().run().unwrap().fault, None, "{seed}");
    }
}

fn assert_all_arrive(seed: u64) {
    let scene = Scene::draw(seed).expect("every seed draws a scene");
    let outcome = scene.run().expect("a drawn scene runs");
    assert_eq!(
        (outcome.fault, outcome.arrived),
        (None, scene.departures.len() as u64),
        "{seed}: {outcome:?}"
    );
}

/// A parked car comes into view in the old lane, halfway through a lane change.
#[test]
fn a_lane_change_is_tightened_to_get_round_what_stands() {
    [20197, 20200, 22528].into_iter().for_each(assert_all_arrive);
}

#[test]
fn a_change_into_a_blocked_lane_is_undone() {
    [21530, 22669, 23219].into_iter().for_each(assert_all_arrive);
}

/// In the old lane somebody stands beyond the nearest vehicle, or has moved over toward the new one.
#[test]
fn a_lane_change_touches_nobody_in_the_old_lane() {
    [21207, 21435, 20921, 32993].into_iter().for_each(assert_all_arrive);
}

#[test]
fn oncoming_traffic_waits_until_a_truck_is_straight_after_a_u_turn() {
    [21293, 21330].into_iter().for_each(assert_all_arrive);
}

#[test]
fn a_car_that_lies_askew_after_a_manoeuvre_is_seen_from_the_next_lane() {
    assert_all_arrive(31364);
}

/// One comes up while another stands, and one stands beside a driver who wants to overtake.
#[test]
fn nobody_moves_over_into_an_ambulance() {
    [33143, 34143, 40277, 41255, 200643].into_iter().for_each(assert_all_arrive);
}

/// At 108 s a truck waits in a junction, with its tail on the opposing lane of the short street behind it.
#[test]
fn nobody_drives_into_the_tail_of_a_truck_in_a_junction() {
    let mut simulation = Scene::draw(40410).unwrap().simulation().unwrap();
    simulation.run(120.0);
    assert_eq!(simulation.statistics().collisions, 0);
}

/// At 1,284 s a truck drives past one that waits to turn left, whose tail has swung into the next lane.
#[test]
fn nobody_drives_into_a_tail_that_has_swung_out() {
    let mut simulation = Scene::draw(253271).unwrap().simulation().unwrap();
    simulation.run(1300.0);
    assert_eq!(simulation.statistics().collisions, 0);
}

#[test]
fn a_roundabout_does_not_fill_up_in_fog() {
    assert_all_arrive(20106);
}

#[test]
fn a_truck_that_turns_round_does_not_wait_for_the_queue_behind_it() {
    [10264, 12103, 14531, 23423].into_iter().for_each(assert_all_arrive);
}

#[test]
fn a_long_truck_gets_out_of_the_end_of_a_ramp() {
    assert_all_arrive(14928);
}

/// On a small block, each of two buses stands on the only place where the other could stop.
#[test]
fn a_ring_of_drivers_who_keep_junctions_clear_dissolves() {
    assert_all_arrive(10083);
}

#[test]
fn a_bus_does_not_wait_for_whoever_is_behind_it_on_its_lane() {
    assert_eq!(Scene::draw(70024).unwrap().run().unwrap().fault, None);
}

/// The tail of a bus cuts the corner, a cyclist rides on during a long step, and a truck pulls out beside a queue.
#[test]
fn passing_leaves_room_for_all_of_both_bodies() {
    [83814, 60615, 100679].into_iter().for_each(assert_all_arrive);
}

/// An ambulance keeps pace two lanes off, and a car stands askew in the old lane.
#[test]
fn a_lane_change_minds_those_who_are_not_in_the_middle_of_a_lane() {
    [72291, 94306].into_iter().for_each(assert_all_arrive);
}

/// It has drifted toward the kerb as it stopped, and its tail has not followed.
#[test]
fn passing_leaves_room_for_the_tail_of_a_halted_car() {
    [130850, 141718].into_iter().for_each(assert_all_arrive);
}

/// The one is hidden by the queue when the change begins, and the other is an ambulance between two lanes.
#[test]
fn a_lane_change_halts_for_somebody_who_cannot_stop() {
    [131311, 151050].into_iter().for_each(assert_all_arrive);
}

/// One driver is steering back onto its line, and the other strays from it.
#[test]
fn nobody_grazes_a_car_that_stands_askew() {
    [131915, 124884].into_iter().for_each(assert_all_arrive);
}

#[test]
fn nobody_starts_in_front_of_an_oncoming_ambulance() {
    assert_all_arrive(133311);
}

#[test]
fn a_bus_keeps_its_heading_as_it_reverses_toward_a_lane_change() {
    assert_eq!(Scene::draw(132156).unwrap().run().unwrap().fault, None);
}

#[test]
fn a_driver_in_the_next_lane_makes_room_for_an_ambulance_that_reverses() {
    assert_all_arrive(171485);
}

#[test]
fn two_who_reverse_at_once_keep_apart() {
    assert_eq!(Scene::draw(162574).unwrap().run().unwrap().fault, None);
}

/// Cars fill both inner lanes of a short street, and all want to turn round. Some have to give up.
#[test]
fn a_ring_of_u_turns_dissolves() {
    for seed in [162080, 162108] {
        assert_eq!(Scene::draw(seed).unwrap().run().unwrap().fault, None, "{seed}");
    }
}

#[test]
fn drivers_who_see_each_other_late_in_fog_both_brake() {
    [84480, 103724, 103889, 160068].into_iter().for_each(assert_all_arrive);
}

#[test]
fn two_who_turn_side_by_side_wait_clear_of_each_other() {
    assert_all_arrive(91919);
}

#[test]
fn a_truck_gets_out_from_behind_a_parked_car_in_fog_that_hides_its_tail() {
    [80101, 80043].into_iter().for_each(assert_all_arrive);
}

#[test]
fn vehicles_that_stand_askew_in_each_others_paths_get_apart() {
    [83949, 72207, 93367].into_iter().for_each(assert_all_arrive);
}

#[test]
fn nobody_on_a_roundabout_waits_for_one_who_follows() {
    assert_all_arrive(83106);
}

/// In the last, a car that has reversed into a junction has to claim that anew.
#[test]
fn a_queue_reverses_into_the_junction_behind_it_to_undo_a_wedge() {
    [91999, 83470, 103541].into_iter().for_each(assert_all_arrive);
}

/// Trucks wait for room round a small block, and cars turn round at both ends of a short street.
#[test]
fn moving_about_in_a_gridlock_does_not_put_off_leaving_it() {
    [91134, 94524].into_iter().for_each(assert_all_arrive);
}

#[test]
fn a_truck_starts_where_a_parked_car_leaves_it_no_place_clear_of_the_junction() {
    assert_all_arrive(92111);
}

#[test]
fn a_driver_whose_lane_ends_finishes_overtaking_before_it_waits_for_a_gap() {
    assert_all_arrive(121923);
}

#[test]
fn a_truck_and_a_cyclist_who_turn_left_allow_for_the_cyclists_place_at_the_kerb() {
    assert_all_arrive(220290);
}

/// The car has moved over for a second ambulance, and moves back.
#[test]
fn nobody_overtakes_an_ambulance_that_reaches_into_the_lane() {
    assert_all_arrive(242779);
}

#[test]
fn nobody_follows_a_truck_into_a_narrows_that_it_comes_back_through() {
    assert_all_arrive(243585);
}

#[test]
fn a_lane_change_does_not_wait_for_those_who_are_steering_in_behind() {
    assert_all_arrive(234103);
}

/// The corner is no junction, so the cyclist has nothing to claim there.
#[test]
fn a_cyclist_edges_past_the_bus_behind_it_in_a_sharp_corner() {
    assert_all_arrive(231831);
}

#[test]
fn a_scene_comes_back_from_its_text() {
    let scene = Scene::draw(3).unwrap();
    assert_eq!(serde_json::from_str::<Scene>(&serde_json::to_string(&scene).unwrap()).unwrap(), scene);
}

#[test]
fn a_lock_is_found_and_shrinks_to_its_cause() {
    let mut scene = Scene::on(Layout::Streets(Streets::new(&[[0.0, 0.0], [200.0, 0.0]], &[(0, 1)])));
    scene.fog = Some(60.0);
    scene.parked.push(Parked { lane: "1-0_0".into(), at: 150.0, kerbward: 1.0 });
    scene.departures = (0..6).map(|n| Departure::new(f64::from(n), "0-1", "0-1")).collect();
    scene.departures[4] =
        Departure { kind: VehicleKind::Bus, breakdown: Some(5000.0), ..scene.departures[4].clone() };
    let is_locked = |scene: &Scene| scene.run().unwrap().fault == Some(Fault::Lock);
    assert!(is_locked(&scene));

    let small = scene.clone().shrink(is_locked);
    assert_eq!(
        (small.departures.as_slice(), small.fog, small.parked.len()),
        (&scene.departures[4..5], None, 0)
    );
}
