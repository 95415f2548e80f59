use std::collections::BTreeMap;

use ca2rve_perception::*;
use proptest::prelude::*;

use crate::support::*;

#[test]
fn poses_that_are_not_numbers_and_empty_shapes_are_errors() {
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        assert!(Object::new(ObjectId(1), Point3::new(0.0, bad, 0.0)).is_err());
        assert!(Shape::ball(bad).is_err() && Shape::capsule(1.0, bad).is_err());
        assert!(
            Shape::mesh(&[Point3::new(bad, 0.0, 0.0), polar(1.0, 0.0), polar(1.0, 90.0)], &[[0, 1, 2]])
                .is_err()
        );
    }
    assert_eq!(object(1, Point3::origin()).with_heading(f64::NAN), Err(PerceptionError::InvalidPose));
    let flat = Shape::cuboid(1.0, 0.0, 1.0).unwrap_err();
    assert_eq!(flat.to_string(), "a box's width is 0, but must be from 0.000001 to 1000000");
    let line = [0.0, 1.0, 2.0].map(|x| polar(x, 0.0));
    assert!(Shape::mesh(&[], &[]).is_err() && Shape::mesh(&line, &[[0, 1, 2]]).is_err());
    let missing = Shape::mesh(&line, &[[0, 1, 3]]).unwrap_err();
    assert_eq!(missing.to_string(), "invalid shape: triangle 0 names vertex 3, of 3");
}

#[test]
fn a_call_that_fails_leaves_the_scene_as_it_was() {
    let (mut scene, one) = (scene_of([cube(1, polar(5.0, 0.0))]), ObjectId(1));
    let before = scene.object(one);
    assert_eq!(scene.insert(cube(1, polar(9.0, 0.0))), Err(PerceptionError::DuplicateObject(one)));
    assert_eq!(scene.update(ObjectId(2), Ok), Err(PerceptionError::UnknownObject(ObjectId(2))));
    assert_eq!(scene.update(one, |_| Ok(object(2, Point3::origin()))), Err(PerceptionError::ChangedId(one)));
    assert!(scene.update(one, |object| object.with_position(polar(f64::NAN, 0.0))).is_err());
    assert_eq!((scene.object(one), found(&Sight::default(), &scene)), (before, vec![1]));
}

#[test]
fn empty_scenes_piles_and_far_or_upright_viewpoints_can_be_sensed() {
    let senses = (
        (steady_sight(), Reflections::default()),
        (FalseColour::default().with_resolution(2).unwrap(), (Hearing::default(), Touch::default())),
    );
    assert!(found(&senses, &Scene::<()>::new()).is_empty());
    let pile = scene_of(
        (0..100)
            .map(|id| cube(id, Point3::new(0.0, 0.0, 5.0)))
            .chain([block(object(100, Point3::new(0.0, 0.0, 3.0)), [9.0, 9.0, 0.1])]),
    );
    let upward = Viewpoint::new(Point3::origin(), Vector3::z()).unwrap();
    assert_eq!(ids(sensed(&FalseColour::default(), &pile, &upward).stimuli()), [100]);
    let far = Viewpoint::new(Point3::new(1e300, -1e300, 0.0), Vector3::x()).unwrap();
    assert!(sensed(&senses, &pile, &far).stimuli().is_empty());
    assert!(!pile.is_blocked(Point3::origin(), polar(f64::NAN, 0.0), &[]));
}

#[test]
fn an_agent_is_small_and_resumes_from_a_save() {
    assert_eq!((size_of::<Stimulus<()>>(), size_of::<Perceiver<()>>()), (56, 240));
    let scene = scene_of((0..8).map(|id| cube(id, polar(5.0 + id as f64, 9.0 * id as f64))));
    let (pose, faculties) = (Viewpoint::default(), Faculties::default());
    let run = |agent: &mut Perceiver<()>, steps: std::ops::Range<u32>| {
        for now in steps.map(|step| f64::from(step) * 0.1) {
            agent.sense(&Sight::default(), &scene, &pose, &faculties, now);
            agent.attend(&Salience::default(), &Interests::new(), &pose, &faculties, now, &mut rng());
        }
    };
    let mut agent = Perceiver::new();
    run(&mut agent, 0..17);
    let mut restored: Perceiver<()> = postcard::from_bytes(&postcard::to_stdvec(&agent).unwrap()).unwrap();
    run(&mut agent, 17..60);
    run(&mut restored, 17..60);
    assert!(agent == restored && agent.memory().percepts().len() >= 3);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_tree_follows_any_inserts_moves_and_removals(
        changes in prop::collection::vec((0..40u64, prop::option::weighted(0.7, prop::array::uniform3(-20.0..20.0f64))), 1..200),
    ) {
        let (mut scene, mut model) = (Scene::new(), BTreeMap::new());
        for (id, place) in changes {
            match place.map(Point3::from) {
                Some(at) if model.insert(id, at).is_some() => scene.update(ObjectId(id), |it| it.with_position(at)).unwrap(),
                Some(at) => scene.insert(cube(id, at)).unwrap(),
                None => prop_assert_eq!(scene.remove(ObjectId(id)).is_some(), model.remove(&id).is_some()),
            }
            let mut near = Vec::new();
            scene.near(Point3::origin(), 15.0, |object| near.push((object.id().0, object.position())));
            near.sort_by_key(|found| found.0);
            let reaches = |at: &Point3<f64>| at.coords.map(|value| (value.abs() - 0.5).max(0.0)).norm() <= 15.0;
            prop_assert_eq!(near, model.clone().into_iter().filter(|(_, at)| reaches(at)).collect::<Vec<_>>());
        }
    }
}
