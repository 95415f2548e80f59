use approx::assert_relative_eq;
use ca2rve_perception::*;
use proptest::prelude::*;

use crate::support::*;

type AnySensor = Box<dyn Sensor<Scene<()>, Data = ()>>;

fn centre_sight() -> Sight {
    Sight::default().with_mass_points(MassPoints::Centre)
}

#[test]
fn the_field_is_an_ellipse_cut_by_the_angle_of_view() {
    // With an eccentricity of 2/3, the reach at 30° is 100 / (3 - √3) = 78.87 m.
    for (degrees, reach) in [(0.0, 100.0), (30.0, 78.87), (-59.99, 50.0)] {
        for (distance, count) in [(reach - 0.1, 1), (reach + 0.1, 0)] {
            assert_eq!(found(&centre_sight(), &scene_of([cube(1, polar(distance, degrees))])).len(), count);
        }
    }
    assert!(found(&centre_sight(), &scene_of([cube(1, polar(5.0, 61.0))])).is_empty());
    let all_round = centre_sight().with_field_of_view(std::f64::consts::TAU).unwrap();
    assert_eq!(found(&all_round, &scene_of([cube(1, polar(49.0, 180.0)), cube(2, polar(51.0, 170.0))])), [1]);
}

#[test]
fn mass_points_find_what_is_partly_hidden() {
    let scene = scene_of([cube(1, polar(10.0, 0.0)), wall(2, 5.0, -0.1, 5.0)]);
    assert!(found(&centre_sight(), &scene).is_empty());
    assert_eq!(found(&steady_sight(), &scene), [1]);
    let mut store = SensoryStore::default();
    let sees = |round: &u32| {
        store.begin(f64::from(*round), 0.0);
        Sight::default().sense(&scene, &Viewpoint::default(), &mut store);
        !store.stimuli().is_empty()
    };
    // Four of the nine points are in the open.
    assert_relative_eq!((0..1800).filter(sees).count() as f64, 800.0, epsilon = 70.0);
}

#[test]
fn what_is_seen_stays_in_sight_farther_out() {
    let sight = centre_sight().with_range(20.0).unwrap().with_longer_range_once_seen(1.5).unwrap();
    let mut agent = Perceiver::new();
    for (step, (x, is_seen)) in (0..).zip([(25.0, false), (19.0, true), (29.0, true), (31.0, false)]) {
        let now = f64::from(step) * 0.1;
        agent.sense(
            &sight,
            &scene_of([cube(1, polar(x, 0.0))]),
            &Viewpoint::default(),
            &Faculties::default(),
            now,
        );
        assert_eq!(
            agent.store().stimuli().iter().any(|stimulus| stimulus.time() == now),
            is_seen,
            "at {x} m"
        );
    }
}

#[test]
fn fog_hides_all_and_darkness_all_but_lights() {
    let lamp = block(object(3, polar(40.0, -10.0)).with_luminous(true), [1.0; 3]);
    let mut scene = scene_of([cube(1, polar(15.0, 0.0)), cube(2, polar(40.0, 10.0)), lamp]);
    let camera = FalseColour::default().with_resolution(256).unwrap();
    let (clear, dark) = (Conditions::default(), Conditions::default().with_light(0.2).unwrap());
    for (conditions, expected) in
        [(clear, &[1, 2, 3][..]), (dark, &[1, 3]), (clear.with_fog(20.0).unwrap(), &[1])]
    {
        scene.set_conditions(conditions);
        assert_eq!(found(&steady_sight(), &scene), expected);
        assert_eq!(found(&camera, &scene), expected);
    }
    scene.set_conditions(clear);
    let shadow = [Point3::new(20.0, 2.0, 2.0), Point3::new(10.0, -2.0, -2.0)];
    scene.add_zone(shadow, clear.with_light(0.1).unwrap()).unwrap();
    assert_eq!(found(&steady_sight(), &scene), [2, 3]);
}

#[test]
fn an_agent_sees_through_glass_and_its_own_body() {
    let scene = scene_of([
        cube(1, Point3::origin()),
        wall(2, 3.0, -5.0, 10.0).with_opaque(false),
        cube(3, polar(6.0, 0.0)),
    ]);
    let pose = Viewpoint::default().with_body(ObjectId(1));
    assert_eq!(ids(sensed(&steady_sight(), &scene, &pose).stimuli()), [3]);
    assert_eq!(ids(sensed(&FalseColour::default(), &scene, &pose).stimuli()), [3]);
}

#[test]
fn acuity_is_physical_by_default() {
    assert_relative_eq!(Vision::default().resolving_distance(7.0), 24_064.0, epsilon = 1.0);
    let poor = Vision::default().with_snellen(20.0, 200.0).unwrap();
    assert_relative_eq!(poor.clarity(1.0, 343.8, 0.0).value(), 0.5, epsilon = 1e-3);
    assert_relative_eq!(poor.clarity(1.0, 1.0, 47.5f64.to_radians()).value(), 0.6, epsilon = 1e-3);
    assert_eq!(poor.clarity(1.0, 1.0, 66f64.to_radians()).value(), 0.0);
}

#[test]
fn the_nimbus_is_the_narrow_width_of_the_outline() {
    let sign = object(1, Point3::origin()).with_size(Vector3::new(0.0, 2.0, 3.0)).unwrap();
    for (degrees, width) in [(0.0, 2.0), (60.0, 1.0), (90.0, 0.0)] {
        assert_relative_eq!(Vision::nimbus(&sign, polar(10.0, degrees)), width, epsilon = 1e-9);
    }
}

#[test]
fn clarity_limits_what_a_percept_reveals() {
    let sight = centre_sight().with_vision(Vision::default().with_resolving_distance(20.0, 2.0).unwrap());
    for (x, expected) in
        [(10.0, Some("the king")), (20.0, Some("a man")), (40.0, Some("a shape")), (60.0, None)]
    {
        let king = Prop::new(object(1, polar(x, 0.0)), Shape::ball(0.5).unwrap(), "a shape")
            .revealing(Modality::Sight, Clarity::new(0.7), "the king")
            .revealing(Modality::Sight, Clarity::new(0.4), "a man")
            .revealing(Modality::Hearing, Clarity::new(0.0), "a cough");
        let store = sensed(&sight, &scene_of([king]), &Viewpoint::default());
        assert_eq!(store.stimuli().first().map(|stimulus| *stimulus.data()), expected);
    }
}

#[test]
fn a_mirror_shows_what_is_round_the_corner() {
    // The way from the origin to (0, 10) by a mirror at x = 10 meets it at y = 5, and is 22.4 m long.
    let mirror = |y: f64, heading: f64| {
        let glass = object(9, Point3::new(10.0, y, 0.0)).with_heading(heading).unwrap();
        block(glass.with_reflectivity(0.5).unwrap(), [0.01, 2.0, 2.0])
    };
    let (target, facing) = (Point3::new(0.0, 10.0, 0.0), std::f64::consts::PI);
    let sensor = Reflections::new(centre_sight());
    let scene = scene_of([mirror(5.0, facing), cube(1, target)]);
    let store = sensed(&sensor, &scene, &Viewpoint::default());
    let [seen] = store.stimuli() else { panic!("{store:?}") };
    assert_eq!((seen.position(), seen.saliency(), seen.aspect()), (target, 0.5, Reflections::ASPECT));
    assert!(found(&Reflections::new(centre_sight().with_range(22.0).unwrap()), &scene).is_empty());
    for props in [
        vec![mirror(6.5, facing)],
        vec![mirror(5.0, 0.0)],
        vec![mirror(5.0, facing), wall(2, 5.0, 2.0, 1.0)],
        vec![mirror(5.0, facing), wall(2, 5.0, 7.0, 1.0)],
    ] {
        assert!(found(&sensor, &scene_of(props.into_iter().chain([cube(1, target)]))).is_empty());
    }
}

#[test]
fn the_semantic_sensor_reads_signs_from_the_front_and_lanes_from_their_near_end() {
    let marked = |id, at| object(id, at).with_senses(&[Modality::Semantic]);
    let sign = |id, at, heading| {
        block(marked(id, at).with_heading(heading).unwrap().with_one_sided(true), [0.1, 1.0, 1.0])
    };
    let lane = block(marked(4, Point3::new(290.0, -20.0, -1.0)), [500.0, 3.0, 0.01]).with_opaque(false);
    let signs =
        [sign(1, polar(20.0, 10.0), 3.1), sign(2, polar(20.0, -10.0), 0.0), sign(3, polar(20.0, 45.0), 3.1)];
    let scene = scene_of(signs.into_iter().chain([lane, wall(5, 7.0, 5.0, 4.0), cube(6, polar(5.0, 180.0))]));
    assert_eq!(found(&SemanticSensor::default(), &scene), [1, 4]);
    assert_eq!(found(&SemanticSensor::default().with_line_of_sight(false), &scene), [1, 3, 4]);
    assert_eq!(found(&SemanticSensor::default().with_range(30.0).unwrap(), &scene), [1]);
}

fn shapes() -> [Shape; 4] {
    let corners = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [-0.5, -0.5, -0.5]].map(Point3::from);
    let tetrahedron = Shape::mesh(&corners, &[[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]]);
    [Shape::cuboid(1.0, 1.2, 1.0), Shape::ball(1.0), Shape::capsule(0.3, 1.8), tetrahedron]
        .map(Result::unwrap)
}

#[test]
fn every_shape_is_seen_in_the_open_and_hides_what_is_behind() {
    for shape in shapes() {
        let speck = block(object(2, polar(10.0, 0.0)), [0.1; 3]);
        let scene = scene_of([Prop::new(object(1, polar(5.0, 0.0)), shape, ()), speck]);
        assert_eq!(found(&steady_sight(), &scene), [1]);
        assert_eq!(found(&FalseColour::default(), &scene), [1]);
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    /// Every shape fits in a sphere of 1 m, so trigonometry alone says what cannot be seen.
    #[test]
    fn nothing_hidden_or_out_of_range_is_ever_perceived(
        things in prop::collection::vec((3.0..70.0f64, -180.0..180.0f64, 0..4usize, 0.0..6.3f64), 40),
        (range, fog) in (10.0..60.0f64, 10.0..90.0f64),
        (wall_x, half_width) in (2.0..15.0f64, 1.0..8.0f64),
        origin in prop::sample::select(vec![Vector3::zeros(), Vector3::new(6e5, 5.8e6, 0.0)]),
    ) {
        let shapes = shapes();
        let mut scene = scene_of((0..).zip(&things).map(|(id, &(distance, degrees, shape, heading))| {
            let thing = object(id, polar(distance, degrees) + origin).with_heading(heading).unwrap();
            Prop::new(thing.with_senses(&[Modality::Sight, Modality::Semantic]), shapes[shape].clone(), ())
        }));
        let screen = object(99, polar(wall_x, 0.0) + origin).with_senses(&[]);
        scene.insert(block(screen, [0.01, 2.0 * half_width, 20.0])).unwrap();
        scene.set_conditions(Conditions::default().with_fog(fog).unwrap());
        let sight = Sight::default().with_range(range).unwrap();
        let camera = FalseColour::default().with_range(range).unwrap().with_resolution(24).unwrap();
        let sensors: [(AnySensor, f64, f64); 4] = [
            (Box::new(sight), 60.0, 1.0),
            (Box::new(sight.with_mass_points(MassPoints::All)), 60.0, 1.0),
            (Box::new(camera), 60.3, 1.0),
            // It measures to the box around a shape, whose corners are √3 m out.
            (Box::new(SemanticSensor::default().with_range(range).unwrap()), 180.0, 1.74),
        ];
        let pose = Viewpoint::new(origin.into(), Vector3::x()).unwrap();
        for (sensor, half_angle, radius) in sensors {
            let mut agent = Perceiver::new();
            for round in 0..3 {
                agent.sense(&sensor, &scene, &pose, &Faculties::default(), f64::from(round));
                agent.request(&Faculties::default(), |_| true);
            }
            for id in ids(agent.memory().percepts()) {
                let (distance, degrees, ..) = things[id as usize];
                let spread = (radius / distance).asin().to_degrees();
                let is_behind = polar(distance, degrees).x - radius > wall_x + 0.01
                    && degrees.abs() + spread < (half_width / wall_x).atan().to_degrees();
                prop_assert!(distance - radius <= range.min(fog) && degrees.abs() - spread <= half_angle && !is_behind);
            }
        }
    }

    #[test]
    fn clarity_never_rises_with_distance_or_angle(
        distance in 0.0..200.0f64, farther in 0.0..50.0f64, angle in 0.0..1.5f64, wider in 0.0..0.5f64,
    ) {
        for vision in [Vision::default(), Vision::herrero()] {
            prop_assert!(vision.clarity(7.0, distance + farther, angle + wider) <= vision.clarity(7.0, distance, angle));
        }
    }
}
