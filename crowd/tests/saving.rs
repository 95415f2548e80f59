//! A saved crowd goes on bit for bit, and damaged data is refused.
#![allow(clippy::unwrap_used)]

mod common;

use ca2rve_crowd::{Avoidance, Crowd, Floor, Goal, Manner, Status, Walker};
use common::{crowd, send};
use serde_json::{Value, json};

/// Two rooms, with people who meet in the door, queue, wait and push.
fn scene(pairs: u8) -> Crowd {
    let floor = Floor::new().rectangle([-6.0, -4.0], [6.0, 4.0]);
    let mut crowd = crowd(&floor.block([-0.1, -4.0], [0.1, -0.5]).block([-0.1, 0.5], [0.1, 4.0]));
    let queue = crowd.add_queue([[5.0, 3.0], [2.0, 3.0]], 0.7).unwrap();
    for index in 0..pairs {
        let y = 0.6 * f64::from(index) - 3.0;
        let queuer = crowd.add(Walker::new([3.0, -y - 1.0])).unwrap();
        crowd.join_queue(queuer, queue).unwrap();
        let eastward = send(&mut crowd, [-2.0, y], [5.0, y]);
        crowd.wait(eastward, f64::from(index)).unwrap();
        let manner = if index % 3 == 0 { Manner::Pushing } else { Manner::Polite };
        let westward = crowd.add(Walker::new([2.0, y]).with_manner(manner)).unwrap();
        crowd.set_goal(westward, Goal::line([-5.0, -4.0], [-5.0, 4.0])).unwrap();
    }
    crowd
}

fn bytes(crowd: &Crowd) -> Vec<u8> {
    postcard::to_stdvec(crowd).unwrap()
}

#[test]
fn a_crowd_that_is_saved_and_loaded_at_every_step_stays_the_same() {
    let (mut straight, mut reloaded) = (scene(8), scene(8));
    for _ in 0..300 {
        reloaded = postcard::from_bytes(&bytes(&reloaded)).unwrap();
        straight.step(0.1).unwrap();
        reloaded.step(0.1).unwrap();
        assert_eq!(bytes(&straight), bytes(&reloaded));
    }
    assert!(straight.people().iter().filter(|person| person.status() == Status::Arrived).count() > 8);
}

#[test]
fn the_first_version_still_loads() {
    let mut crowd: Crowd = serde_json::from_str(include_str!("crowd-v1.json")).unwrap();
    crowd.step(30.0).unwrap();
    let statuses: Vec<_> = crowd.people().iter().map(|person| person.status()).collect();
    assert!(matches!(statuses[..], [Status::Queueing { ahead: 0, .. }, Status::Arrived, Status::Arrived]));
}

fn leaves(value: &Value, path: String, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => {
            fields.iter().for_each(|(key, it)| leaves(it, format!("{path}/{key}"), found))
        }
        Value::Array(items) => {
            (0..).zip(items).for_each(|(at, it)| leaves(it, format!("{path}/{at}"), found))
        }
        _ => found.push(path),
    }
}

#[test]
fn a_changed_number_is_refused_or_does_no_harm() {
    let mut crowd = scene(1);
    crowd.step(2.0).unwrap();
    let (saved, mut paths) = (serde_json::to_value(&crowd).unwrap(), Vec::new());
    leaves(&saved, String::new(), &mut paths);
    for path in paths {
        for wrong in [json!(0), json!(7), json!(4_000_000), json!(-1e300)] {
            let mut damaged = saved.clone();
            *damaged.pointer_mut(&path).unwrap() = wrong;
            let Ok(mut loaded) = serde_json::from_value::<Crowd>(damaged) else { continue };
            assert!(!path.ends_with("version"));
            loaded.step(1.0).unwrap();
            for person in loaded.clone().people() {
                assert!(loaded.remove(person.id()).unwrap().position().x.is_finite(), "{path}");
            }
        }
    }
}

#[test]
fn an_avoidance_is_checked_as_it_is_read() {
    let mut saved = serde_json::to_value(Avoidance::new()).unwrap();
    assert_eq!(serde_json::from_value::<Avoidance>(saved.clone()).unwrap(), Avoidance::new());
    saved["horizon"] = json!(-3.0);
    assert!(serde_json::from_value::<Avoidance>(saved).unwrap_err().to_string().contains("the horizon"));
}
