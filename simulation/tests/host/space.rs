//! Each engine's own rule for a rotation must turn its forward axis the way that a body faces.

use ca2rve::perception::Vector3;
use ca2rve::road_network::Point3;
use ca2rve_simulation::host::{Axes, Space};
use proptest::prelude::*;

const ALL: [Axes; 5] = [Axes::Map, Axes::Bevy, Axes::Godot, Axes::Unity, Axes::Unreal];

fn forward(axes: Axes, yaw: f64) -> [f64; 3] {
    let (sin, cos) = yaw.sin_cos();
    match axes {
        // -z, turned about y by the right hand.
        Axes::Bevy | Axes::Godot => [-sin, 0.0, -cos],
        // z, turned toward x.
        Axes::Unity => [sin, 0.0, cos],
        // x, turned toward y.
        _ => [cos, sin, 0.0],
    }
}

#[test]
fn east_north_and_up_keep_the_handedness_of_each_engine() {
    let seen = ALL.map(|axes| Space::from(axes).to_host(Point3::new(1.0, 2.0, 3.0)));
    let right_handed = [1.0, 3.0, -2.0];
    assert_eq!(seen, [[1.0, 2.0, 3.0], right_handed, right_handed, [1.0, 3.0, 2.0], [100.0, -200.0, 300.0]]);
    assert!(Space::default().with_origin([0.0, f64::NAN, 0.0]).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_quaternion_turns_forward_and_right_as_the_angles_say(
        axes in proptest::sample::select(&ALL[..]),
        heading in -3.0..3.0_f64,
        pitch in -1.0..1.0_f64,
        roll in -1.0..1.0_f64,
    ) {
        let space = Space::from(axes);
        let [x, y, z, w] = space.rotation(space.yaw(heading), pitch, roll);
        let turned = |model: [f64; 3]| {
            let (axis, model) = (Vector3::new(x, y, z), Vector3::from(model));
            space.to_map((model + 2.0 * axis.cross(&(axis.cross(&model) + w * model))).into()).coords.normalize()
        };
        let nose = Vector3::new(heading.cos() * pitch.cos(), heading.sin() * pitch.cos(), pitch.sin());
        prop_assert!((turned(forward(axes, 0.0)) - nose).norm() < 1e-9);
        let right = forward(axes, space.turn(-std::f64::consts::FRAC_PI_2));
        prop_assert!((turned(right).z + roll.sin() * pitch.cos()).abs() < 1e-9);
    }

    #[test]
    fn a_step_ahead_on_the_map_is_a_step_forward_in_the_engine(
        axes in proptest::sample::select(&ALL[..]),
        heading in -9.0..9.0_f64,
        offset in proptest::array::uniform3(-1e3..1e3_f64),
    ) {
        let origin = [5e5, 5.6e6, 200.0];
        let space = Space::from(axes).with_origin(origin).unwrap();
        let here = Point3::from(origin) + Point3::from(offset).coords;
        let there = here + Point3::new(heading.cos(), heading.sin(), 0.0).coords;
        let (from, to, yaw) = (space.to_host(here), space.to_host(there), space.yaw(heading));
        for axis in 0..3 {
            prop_assert!(((to[axis] - from[axis]) / space.scale() - forward(axes, yaw)[axis]).abs() < 1e-6);
        }
        prop_assert!((space.to_map(from) - here).norm() < 1e-6);
        prop_assert!(((space.heading(yaw) - heading).cos() - 1.0).abs() < 1e-12);
    }
}
