//! Points and distances that are not finite.

use super::*;
use crate::crowd::{Floor, NavMesh};
use crate::deliberation::Tag;
use crate::deliberation::needs::{Activities, Needs, Tiredness};
use crate::{Clock, ObjectId, keyed_rng};

fn grounds() -> Grounds {
    Grounds::new(NavMesh::new(&Floor::new().rectangle([0.0, 0.0], [20.0, 20.0])).unwrap())
}

#[test]
fn no_place_is_drawn_round_a_bad_centre_or_within_a_bad_reach() {
    let (grounds, mut rng) = (grounds(), keyed_rng(1, 0, 0));
    assert!(grounds.draw([10.0; 2], f64::INFINITY, &mut rng).is_some());
    for (x, reach) in [(f64::NAN, 2.0), (f64::INFINITY, 2.0), (10.0, f64::NAN), (10.0, -2.0)] {
        assert_eq!(grounds.draw([x, 10.0], reach, &mut rng), None);
    }
}

#[test]
fn a_point_that_is_not_finite_is_neither_told_nor_remembered() {
    let activities = Activities::playground().unwrap();
    let needs = Needs::new(&activities, Tiredness::new(60.0, 1.0).unwrap(), 0.5).unwrap();
    let (park, species) = (Park::new(grounds(), activities), Senses::default().species());
    let mut people = Gathering::<Stroller>::new(&grounds(), park, species, Clock::new(0.1).unwrap(), 1);
    let desk = people.place(Fixture::information("desk", [5.0; 2])).unwrap();
    let mut stroller = Stroller::new(needs, 1.3).unwrap();
    for (x, is_fine) in [(5.0, true), (f64::NAN, false), (f64::INFINITY, false)] {
        assert_eq!(people.set_voice(desk, Some(Voice::Answer(Tag(1), [x, 5.0]))).is_ok(), is_fine);
        let bench = Fixture::new("bench", Activities::SIT, [x, 5.0]);
        assert_eq!(stroller.recollect(ObjectId(1), &bench, 0.0).is_ok(), is_fine);
    }
}
