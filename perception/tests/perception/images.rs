use ca2rve_perception::*;
use proptest::prelude::*;

use crate::support::*;

fn camera(resolution: usize) -> FalseColour {
    FalseColour::default()
        .with_field_of_view(std::f64::consts::FRAC_PI_2)
        .unwrap()
        .with_resolution(resolution)
        .unwrap()
}

#[test]
fn a_face_covers_the_pixels_that_perspective_gives_it() {
    // At 10 m a pixel is 1 m, so a face of 4 m by 2 m, up and to the left, covers eight.
    let scene = scene_of([block(object(1, Point3::new(10.005, 3.0, 2.0)), [0.01, 4.0, 2.0])]);
    let image = scene.render(&camera(20).camera(&Viewpoint::default(), 1));
    let covered: Vec<_> = (0..400).filter(|&place| image.pixels()[place].is_some()).collect();
    assert_eq!(covered, [145, 146, 147, 148, 165, 166, 167, 168]);
    assert_eq!(found(&camera(20).with_threshold(8), &scene), [1]);
    assert!(found(&camera(20).with_threshold(9), &scene).is_empty());
}

#[test]
fn a_tremor_finds_what_falls_between_the_pixels() {
    // The rays nearest to the middle pass 0.5 m to either side, and 0.3° is 0.052 m.
    let pole = |id, y| block(object(id, Point3::new(10.0, y, 0.0)), [0.01, 0.04, 4.0]);
    let scene = scene_of([pole(1, 0.55), pole(2, -0.55)]);
    let after_three_rounds = |sensor: FalseColour| {
        let mut agent = Perceiver::new();
        for now in [0.0, 0.1, 0.2] {
            agent.sense(&sensor, &scene, &Viewpoint::default(), &Faculties::default(), now);
        }
        ids(agent.store().stimuli())
    };
    assert!(after_three_rounds(camera(20).with_tremor(0.0).unwrap()).is_empty());
    assert_eq!(after_three_rounds(camera(20)), [1, 2]);
}

#[test]
fn a_buffer_from_the_host_is_read_within_range() {
    let scene = scene_of([cube(1, polar(9.0, 0.0)), cube(2, polar(9.0, 20.0)), cube(3, polar(200.0, 0.0))]);
    let pixels = [1, 0, 1, 2, 3, 3, 77, 77].map(|id| (id > 0).then_some(ObjectId(id)));
    let image = IdBuffer::new(4, 2, pixels.to_vec()).unwrap();
    assert_eq!(found(&camera(4).with_threshold(2).reading(&image), &scene), [1]);
    let error = IdBuffer::new(3, 2, pixels.to_vec()).unwrap_err();
    assert_eq!(error.to_string(), "an image of 3 by 2 was given 8 pixels");
    assert!(IdBuffer::new(0, 0, vec![]).is_err() && IdBuffer::new(usize::MAX, 2, vec![]).is_err());
}

fn baked() -> (Scene<()>, SaliencyProbes) {
    let van = block(object(5, polar(2.0, 0.0)).with_moving(true), [1.0; 3]);
    let things = [(1, 10.0, 0.0), (2, 5.0, 30.0), (3, 4.0, 180.0), (4, 20.0, 0.0)];
    let scene = scene_of(
        things.map(|(id, distance, degrees)| cube(id, polar(distance, degrees))).into_iter().chain([van]),
    );
    let mut probes = SaliencyProbes::new(5.0).unwrap();
    for x in [24.0, 0.0] {
        probes.bake(&scene, polar(x, 0.0), 48, 12.0, |_, share| share).unwrap();
    }
    (scene, probes)
}

#[test]
fn probes_hold_the_static_things_in_view_by_saliency() {
    let (scene, probes) = baked();
    let order =
        |x| -> Vec<_> { probes.visible_from(Point3::new(x, -1.0, 0.0)).iter().map(|(id, _)| id.0).collect() };
    assert_eq!((order(-2.0), order(26.0), order(12.0)), (vec![3, 2, 1], vec![4], vec![]));
    assert_eq!(found(&probes.sensor(Sight::default(), 9), &scene), [1, 2]);
    assert_eq!(found(&probes.sensor(Sight::default(), 1), &scene), [2]);
    assert!(probes.visible_from(Point3::new(f64::NAN, f64::INFINITY, 0.0)).is_empty());
}

#[test]
fn saved_probes_load_and_another_version_does_not() {
    let (_, probes) = baked();
    assert_eq!(
        postcard::from_bytes::<SaliencyProbes>(&postcard::to_stdvec(&probes).unwrap()).unwrap(),
        probes
    );
    let frozen = r#"{"version":1,"radius":5.0,"probes":[{"position":[1.0,2.0,0.0],"visible":[[7,0.5]]}]}"#;
    let loaded: SaliencyProbes = serde_json::from_str(frozen).unwrap();
    assert_eq!(loaded.visible_from(Point3::origin()), [(ObjectId(7), 0.5)]);
    assert!(serde_json::from_str::<SaliencyProbes>(&frozen.replace(":1,", ":2,")).is_err());
}

#[test]
fn saved_probes_that_baking_cannot_give_are_refused() {
    let sound = r#"{"version":1,"radius":5.0,"probes":[
        {"position":[1.0,2.0,0.0],"visible":[[7,0.5],[8,0.25]]}, {"position":[20.0,2.0,0.0],"visible":[]}]}"#;
    let bytes = postcard::to_stdvec(&serde_json::from_str::<SaliencyProbes>(sound).unwrap()).unwrap();
    for (good, bad, cause) in [
        (5.0, 0.0, "radius"),
        (20.0, 1e10, "coordinate"),
        (20.0, -20.0, "out of order"),
        (0.25, -0.25, "saliency"),
        (0.25, 0.75, "saliency"),
    ] {
        let text = sound.replace(&format!("{good:?}"), &format!("{bad:?}"));
        let message = serde_json::from_str::<SaliencyProbes>(&text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
        let at = bytes.windows(8).position(|it| it == f64::to_le_bytes(good)).unwrap();
        for bad in [f64::NAN, f64::INFINITY] {
            let damaged = [&bytes[..at], &bad.to_le_bytes(), &bytes[at + 8..]].concat();
            assert!(postcard::from_bytes::<SaliencyProbes>(&damaged).is_err(), "{bad} for {good}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn the_image_is_that_of_one_ray_for_each_pixel(
        balls in prop::collection::vec((prop::array::uniform3(-12.0..12.0f64), 0.3..3.0f64), 1..20),
        facing in prop::array::uniform3(-1.0..1.0f64),
    ) {
        let props = (0..).zip(&balls).map(|(id, &(at, radius))| Prop::new(object(id, at.into()), Shape::ball(radius).unwrap(), ()));
        let pose = Viewpoint::new(Point3::origin(), facing.into()).unwrap();
        let camera = FalseColour::default().with_resolution(16).unwrap().with_range(12.0).unwrap().camera(&pose, 0);
        prop_assume!(balls.iter().all(|&(at, radius)| Vector3::from(at).norm() > radius));
        let traced = IdBuffer::from_fn(&camera, |column, row| {
            let hits = (0..).zip(&balls).map(|(id, &(at, radius))| {
                let (at, ray) = (Vector3::from(at), camera.ray(column, row));
                (id, at.dot(&ray) - (radius * radius - at.cross(&ray).norm_squared()).sqrt())
            });
            hits.filter(|hit| (0.0..=12.0).contains(&hit.1)).min_by(|a, b| a.1.total_cmp(&b.1)).map(|hit| ObjectId(hit.0))
        });
        prop_assert_eq!(scene_of(props).render(&camera), traced);
    }
}
