use ca2rve_decision::ObjectId;
use ca2rve_road_network::Side;
use ca2rve_traffic::protocol::{Foe, Manner, OnFoot, Room, Seen, Trailing};

use super::bench::{Bench, crossing, vehicle_at};
use crate::Wait;

#[test]
fn each_rule_gets_its_own_kind_however_crowded_the_memory() {
    let thing = |number: u32| match number % 3 {
        0 => Seen::Leader(vehicle_at(f64::from(100 - number), 5.0).into()),
        _ => Seen::Foe(crossing(number as f32, 5.0)),
    };
    Bench::on_open_road(10.0).sees(&(1..=45).map(thing).collect::<Vec<_>>()).picture(|picture, _| {
        assert!(picture.leaders().map(|leader| leader.id.0).eq((3..=45).step_by(3)));
        assert_eq!((picture.foes().count(), picture.walkers().count()), (30, 0));
        assert_eq!(picture.nearest_leader().unwrap().touch, 55.0);
    });
}

#[test]
fn what_was_seen_earlier_is_taken_to_have_kept_its_speed() {
    let mut bench = Bench::on_open_road(0.0);
    bench.sees(&[Seen::Leader(vehicle_at(20.0, 10.0).into()), Seen::Foe(crossing(30.0, 8.0))]);
    (0..5).for_each(|_| bench.clock.tick());
    bench.picture(|picture, _| {
        assert!((picture.vehicles_ahead().next().unwrap().gap - 25.0).abs() < 1e-9);
        assert!((picture.crossing_traffic().next().unwrap().distance - 26.0).abs() < 1e-9);
    });
}

#[test]
fn a_lane_that_was_not_checked_is_not_an_empty_one() {
    let mut bench = Bench::on_open_road(10.0);
    assert_eq!(bench.sees(&[]).picture(|picture, controls| picture.way(controls).next_lane), None);
    bench.controls.signal = Some((Side::Left, 0.0, false));
    let behind = Seen::BesideBehind(Trailing { front: vehicle_at(-12.0, 9.0), is_leaving_junction: false });
    let lane = bench.sees(&[behind]).picture(|picture, controls| picture.way(controls).next_lane).unwrap();
    assert_eq!((lane.ahead, lane.behind.map(|other| other.gap)), (None, Some(12.0)));
}

#[test]
fn those_who_go_first_take_up_the_room_beyond_a_junction() {
    let mut bench = Bench::at_junction();
    let entry = bench.controls.course.reservations[0].entry;
    let room = Seen::Room(Room { entry, is_first_in_line: true, spare: 5.0 });
    let first = Seen::Foe(Foe { limit: entry, length_beyond: 7.0, ..crossing(f32::INFINITY, 5.0) });
    let mut has_room = |things: &[Seen]| {
        bench.sees(things).picture(|picture, controls| picture.way(controls).junction.unwrap().has_room)
    };
    assert_eq!([has_room(&[]), has_room(&[room]), has_room(&[room, first])], [false, true, false]);
}

#[test]
fn only_a_standing_driver_waits_for_its_leader() {
    let awaited = |speed| {
        let leader = Seen::Leader(vehicle_at(2.0, 0.0).into());
        Bench::on_open_road(speed).sees(&[leader]).picture(|picture, controls| picture.awaited(controls))
    };
    assert_eq!([awaited(0.0), awaited(3.0)], [Some((ObjectId(1), Wait::Queue)), None]);
}

#[test]
fn somebody_on_foot_holds_a_queueing_driver_up_only_from_within_its_way() {
    let awaited = |aside| {
        let (manner, from_crosswalk) = (Manner::Crossing, f32::INFINITY);
        let person = OnFoot { at: 3.0, line: 1.0, aside, closing: 0.0, speed: 1.0, from_crosswalk, manner };
        let things = [Seen::Leader(vehicle_at(3.5, 0.0).into()), Seen::Walker(person)];
        Bench::on_open_road(0.0).sees(&things).picture(|picture, controls| picture.awaited(controls))
    };
    assert_eq!(
        [awaited(7.0), awaited(0.5)],
        [Some((ObjectId(1), Wait::Queue)), Some((ObjectId(2), Wait::Crossing))]
    );
}
