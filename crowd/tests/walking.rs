//! People in a crowd get where they are going, and never through a wall or each other.
#![allow(clippy::unwrap_used)]

mod common;

use ca2rve_crowd::{Avoidance, Crowd, CrowdError, Floor, Goal, Manner, Status, Walker};
use common::*;
use rand::RngExt;

fn hall() -> Floor {
    Floor::new().rectangle([-10.0, -10.0], [10.0, 10.0])
}

/// The hall, divided by a wall with one passage.
fn door(width: f64, length: f64) -> Floor {
    let (x, y) = (0.5 * length, 0.5 * width);
    hall().block([-x, -10.0], [x, -y]).block([-x, y], [x, 10.0])
}

/// Adds up to `count` people of mixed sizes and speeds, who can reach their random goals.
fn populate(crowd: &mut Crowd, seed: u64, count: usize, origin: f64) {
    let mut rng = rng(seed + 1000);
    for _ in 0..count {
        let [from, to] = [(); 2].map(|()| [(); 2].map(|()| origin + rng.random_range(0.0..20.0)));
        let Ok(id) = crowd.add(Walker::new(from).with_radius(rng.random_range(0.12..0.35))) else { continue };
        crowd.set_desired_speed(id, rng.random_range(0.9..3.0)).unwrap();
        if crowd.set_goal(id, Goal::point(to)).is_err() {
            crowd.remove(id).unwrap();
        }
    }
}

#[test]
fn everybody_crosses_a_cluttered_room_clear_of_walls_and_people() {
    for seed in 0..6 {
        let origin = if seed % 2 == 0 { 0.0 } else { 5.8e6 };
        let (floor, obstacles) = cluttered_room(seed, 22, origin);
        let mut crowd = crowd(&floor);
        populate(&mut crowd, seed, 70, origin);
        assert!(crowd.people().len() > 10);
        let walls: Vec<_> = obstacles.iter().flat_map(sides).collect();
        run_until(&mut crowd, 150.0, |crowd| {
            // A stride is shorter than a body is wide, so nobody can skip a wall between two looks.
            for Walker { position, radius, .. } in walkers(crowd) {
                assert!(position.iter().all(|at| (at - origin - 10.0).abs() <= 10.0 - radius));
                assert!(walls.iter().all(|&wall| distance_to_segment(position, wall) > radius - 1e-4));
            }
            all_left(crowd)
        });
    }
}

#[test]
fn somebody_alone_takes_little_longer_than_the_shortest_path() {
    for seed in 0..40 {
        let mut crowd = crowd(&cluttered_room(seed, 25, 0.0).0);
        let [from, to] = [[1.0, 1.0], [19.0, 19.0]].map(|at| crowd.mesh().nearest_place(at, 0.2).unwrap());
        let Ok(path) = crowd.mesh().path(from, to, Walker::RADIUS) else { continue };
        let length: f64 = path.windows(2).map(|leg| (leg[1] - leg[0]).norm()).sum();
        send(&mut crowd, from.into(), to.into());
        run_until(&mut crowd, 1.15 * length / Walker::SPEED + 1.0, all_arrived);
    }
}

#[test]
fn people_on_a_circle_swap_places() {
    let mut crowd = crowd(&hall());
    for index in 0..40 {
        let (sin, cos) = (f64::from(index) * std::f64::consts::TAU / 40.0).sin_cos();
        send(&mut crowd, [6.0 * cos, 6.0 * sin], [-6.0 * cos, -6.0 * sin]);
    }
    run_until(&mut crowd, 70.0, all_arrived);
}

#[test]
fn two_in_a_narrow_passage_get_through_only_by_giving_way() {
    for giving_way in [true, false] {
        let avoidance = Avoidance::new().with_giving_way(giving_way);
        let mut crowd = crowd(&door(0.6, 3.0)).with_avoidance(avoidance);
        send(&mut crowd, [-4.0, 0.0], [6.0, 0.0]);
        send(&mut crowd, [4.0, 0.0], [-6.0, 0.0]);
        crowd.step(25.0).unwrap();
        assert_eq!(all_arrived(&mut crowd), giving_way);
    }
}

#[test]
fn two_groups_pass_one_door_in_opposite_directions() {
    for seed in 0..4 {
        let (mut rng, width) = (rng(seed), [0.7, 0.9, 1.2, 1.6][seed as usize % 4]);
        let mut crowd = crowd(&door(width, 0.3));
        while crowd.people().len() < 40 {
            let from = [rng.random_range(-5.0..5.0), rng.random_range(-4.0..4.0)];
            let Ok(id) = crowd.add(Walker::new(from)) else { continue };
            let x = -8.0 * f64::signum(from[0]);
            crowd.set_goal(id, Goal::line([x, -9.0], [x, 9.0])).unwrap();
        }
        run_until(&mut crowd, 240.0, all_left);
    }
}

#[test]
fn a_bystander_clears_a_doorway_unless_firm() {
    for manner in [Manner::Polite, Manner::Firm] {
        let mut crowd = crowd(&door(0.8, 0.3));
        let bystander = crowd.add(Walker::new([0.0, 0.0]).with_manner(manner)).unwrap();
        let walker = send(&mut crowd, [-3.0, 0.0], [5.0, 0.0]);
        crowd.step(15.0).unwrap();
        let (walker, moved) = (crowd.get(walker).unwrap(), crowd.get(bystander).unwrap().position().x != 0.0);
        assert_eq!([walker.has_arrived(), moved, walker.held_up_for() < 2.0], [manner == Manner::Polite; 3]);
    }
}

#[test]
fn a_row_of_firm_people_is_walked_round() {
    let mut crowd = crowd(&hall());
    for index in -3..=3 {
        crowd.add(Walker::new([0.0, 0.5 * f64::from(index)]).with_manner(Manner::Firm)).unwrap();
    }
    let id = send(&mut crowd, [-5.0, 0.1], [5.0, 0.0]);
    run_until(&mut crowd, 14.0, |crowd| crowd.get(id).unwrap().has_arrived());
}

#[test]
fn pushing_gets_through_a_standing_crowd_sooner() {
    let [polite, pushing] = [Manner::Polite, Manner::Pushing].map(|manner| {
        let (mut crowd, mut rng) = (crowd(&Floor::new().rectangle([-6.0, -1.5], [8.0, 1.5])), rng(1));
        while crowd.people().len() < 60 {
            crowd.add(Walker::new([rng.random_range(-3.0..3.0), rng.random_range(-1.5..1.5)])).ok();
        }
        let id = send(&mut crowd, [-4.0, 0.0], [5.0, 0.0]);
        crowd.set_manner(id, manner).unwrap();
        run_until(&mut crowd, 90.0, |crowd| crowd.get(id).unwrap().has_arrived())
    });
    assert!(pushing < 0.85 * polite, "{pushing} s against {polite} s");
}

#[test]
fn many_reach_one_point_in_turn() {
    let mut crowd = crowd(&hall());
    for index in 0..15 {
        send(&mut crowd, [-6.0, f64::from(index) - 7.0], [0.0, 0.0]);
    }
    run_until(&mut crowd, 90.0, all_arrived);
}

#[test]
fn waiting_delays_arrival_by_the_time_waited() {
    let [direct, delayed] = [0.0, 3.0].map(|pause| {
        let mut crowd = crowd(&hall());
        let id = send(&mut crowd, [0.0, 0.0], [5.0, 0.0]);
        crowd.wait(id, pause).unwrap();
        assert_eq!(crowd.get(id).unwrap().status() == Status::Waiting, pause > 0.0);
        run_until(&mut crowd, 10.0, all_arrived)
    });
    assert!((delayed - direct - 3.0).abs() < 0.01);
}

#[test]
fn a_goal_behind_a_wall_is_not_reached_through_it() {
    let mut crowd = crowd(&hall().wall([0.0, -3.0], [0.0, 3.0], 0.05));
    let id = crowd.add(Walker::new([-0.3, 0.0])).unwrap();
    crowd.set_goal(id, Goal::point([0.3, 0.0]).within(1.0)).unwrap();
    run_until(&mut crowd, 10.0, all_arrived);
    assert!(crowd.get(id).unwrap().position().x > 0.0);
}

#[test]
fn a_queue_is_served_in_the_order_of_reaching_it() {
    // Five places, for nine people. The first to be sent has the longest way.
    let mut crowd = crowd(&hall());
    let queue = crowd.add_queue([[5.0, 0.0], [3.6, 0.0], [3.6, 1.4]], 0.7).unwrap();
    for index in 0..9 {
        let id = crowd.add(Walker::new([f64::from(index) * 1.3 - 9.0, 4.0])).unwrap();
        crowd.join_queue(id, queue).unwrap();
    }
    run_until(&mut crowd, 30.0, |crowd| crowd.queue(queue).len() == 9);
    crowd.step(10.0).unwrap();
    let order = crowd.queue(queue).to_vec();
    assert_eq!(order[0].number(), 8);
    for (ahead, place) in [[5.0, 0.0], [4.3, 0.0], [3.6, 0.0], [3.6, 0.7], [3.6, 1.4]].into_iter().enumerate()
    {
        let person = crowd.get(order[ahead]).unwrap();
        assert!(matches!(person.status(), Status::Queueing { ahead: found, .. } if found == ahead));
        assert!((person.position() - nalgebra::Point2::from(place)).norm() < 0.25);
    }
    crowd.remove(order[3]).unwrap();
    for &next in order.iter().filter(|&&id| id != order[3]) {
        run_until(&mut crowd, 15.0, |crowd| crowd.front_of(queue).is_some());
        assert_eq!(crowd.front_of(queue), Some(next));
        crowd.set_goal(next, Goal::point([8.0, -8.0]).within(2.0)).unwrap();
    }
    assert_eq!(crowd.queue(queue), []);
}

#[test]
fn a_refused_call_changes_nothing() {
    let mut crowd = crowd(&door(0.3, 1.0));
    let id = send(&mut crowd, [-5.0, 0.0], [-2.0, 0.0]);
    let gone = crowd.add(Walker::new([5.0, 0.0])).unwrap();
    crowd.remove(gone).unwrap();
    let beyond = crowd.add_queue([[5.0, 0.0]], 0.7).unwrap();
    let before = postcard::to_stdvec(&crowd).unwrap();

    assert!(matches!(crowd.set_goal(id, Goal::point([5.0, 0.0])), Err(CrowdError::Unreachable { .. })));
    assert!(matches!(crowd.join_queue(id, beyond), Err(CrowdError::Unreachable { .. })));
    assert!(matches!(crowd.set_goal(id, Goal::point([0.0, 5.0])), Err(CrowdError::OffFloor(_))));
    assert!(matches!(crowd.place(id, [-9.9, 0.0]), Err(CrowdError::OffFloor(_))));
    assert_eq!(crowd.add(Walker::new([-5.1, 0.0])), Err(CrowdError::Occupied(id)));
    assert_eq!(crowd.stop(gone), Err(CrowdError::UnknownPerson(gone)));
    for bad in [f64::NAN, f64::INFINITY, -1e12] {
        assert!(crowd.step(bad).is_err() && crowd.wait(id, bad).is_err());
        assert!(crowd.set_desired_speed(id, bad).is_err() && crowd.set_time_gap(id, bad).is_err());
        assert!(crowd.set_goal(id, Goal::point([bad, 0.0])).is_err());
        assert!(crowd.set_goal(id, Goal::point([-3.0, 0.0]).within(bad)).is_err());
        assert!(crowd.add(Walker::new([-8.0, 0.0]).with_radius(bad)).is_err());
        assert!(crowd.add_queue([[-3.0, 0.0], [bad, 0.0]], 0.7).is_err());
    }
    assert_eq!(postcard::to_stdvec(&crowd).unwrap(), before);
}

#[test]
fn a_steady_step_does_not_allocate() {
    let mut crowd = crowd(&hall().block([-1.0, -1.0], [1.0, 1.0]));
    for index in 0..30 {
        let y = 0.5 * f64::from(index) - 7.0;
        send(&mut crowd, [-9.0, y], [9.0, y]);
    }
    crowd.step(1.0).unwrap();
    assert_eq!(allocation_counter::measure(|| crowd.step(3.0).unwrap()).count_total, 0);
}
