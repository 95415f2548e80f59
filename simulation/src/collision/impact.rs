//! How two vehicles that touch share their momentum. Each rolls forward and slides sideways.

use ca2rve::road::Vehicle;
use ca2rve::road_network::Vector2;

/// The direction from `a` to `b` in which they overlap least.
fn normal(a: &Vehicle, b: &Vehicle) -> Vector2<f64> {
    let offset = (b.centre() - a.centre()).xy();
    let reach = |it: &Vehicle, axis: &Vector2<f64>| {
        (it.size().length() * it.axis().dot(axis).abs() + it.size().width() * it.axis().perp(axis).abs())
            / 2.0
    };
    let overlap = |axis: &Vector2<f64>| reach(a, axis) + reach(b, axis) - offset.dot(axis).abs();
    // A step earlier they were apart along the true normal, however deep a fast one has got in.
    let closing = a.velocity() - b.velocity();
    let seconds = |axis: &Vector2<f64>| overlap(axis) / closing.dot(axis).max(1e-6);
    let axes = [a.axis(), b.axis()].into_iter().flat_map(|axis| [axis, Vector2::new(-axis.y, axis.x)]);
    let outward = axes.map(|axis| if offset.dot(&axis) < 0.0 { -axis } else { axis });
    outward.min_by(|x, y| seconds(x).total_cmp(&seconds(y))).unwrap_or(a.axis())
}

/// Their velocities after a plastic impact, with masses as their footprints' areas to the power of 1.5.
pub(super) fn velocities_after(a: &Vehicle, b: &Vehicle) -> [Vector2<f64>; 2] {
    let normal = normal(a, b);
    let mass = |it: &Vehicle| {
        let area = it.size().length() * it.size().width();
        area * area.sqrt()
    };
    let closing = (a.velocity() - b.velocity()).dot(&normal);
    if closing <= 0.0 {
        return [a.velocity(), b.velocity()];
    }
    let impulse = normal * closing / (1.0 / mass(a) + 1.0 / mass(b));
    let after = [a.velocity() - impulse / mass(a), b.velocity() + impulse / mass(b)];
    // One would be thrown backward, which its brakes and the other's prevent.
    if after[0].dot(&a.axis()).min(after[1].dot(&b.axis())) < -1e-9 { [Vector2::zeros(); 2] } else { after }
}

#[cfg(test)]
mod tests {
    use ca2rve::road::VehicleKind;
    use ca2rve::road_network::{NetworkBuilder, SegmentSpec, Side};

    use super::*;

    fn vehicle(kind: VehicleKind, from: [f64; 2], to: [f64; 2], s: f64, speed: f64) -> Vehicle {
        let mut builder = NetworkBuilder::new(Side::Right);
        let road = builder.road("road");
        let lane = builder.lane(road, SegmentSpec::through("lane", &[from, to], 3.5));
        Vehicle::new(kind, &builder.build().unwrap(), lane, s).unwrap().with_speed(speed).unwrap()
    }

    fn eastward(kind: VehicleKind, x: f64, speed: f64) -> Vehicle {
        vehicle(kind, [0.0, 0.0], [100.0, 0.0], x, speed)
    }

    #[test]
    fn one_that_is_hit_from_behind_is_pushed_and_momentum_is_kept() {
        let (front, rear) = (eastward(VehicleKind::Car, 54.0, 2.0), eastward(VehicleKind::Car, 50.0, 14.0));
        let is_eastward_at = |speed: f64| move |it: &Vector2<f64>| (it - Vector2::x() * speed).norm() < 1e-3;
        assert!(velocities_after(&rear, &front).iter().all(is_eastward_at(8.0)));
        // 30 m² against 9 m² is 6.086 times the mass.
        let bus = eastward(VehicleKind::Bus, 50.0, 14.0);
        assert!(velocities_after(&front, &bus).iter().all(is_eastward_at((2.0 + 6.086 * 14.0) / 7.086)));
    }

    #[test]
    fn one_that_is_hit_in_the_side_is_shoved_sideways() {
        let striker = eastward(VehicleKind::Car, 48.5, 10.0);
        let crossing = vehicle(VehicleKind::Car, [50.0, -50.0], [50.0, 50.0], 51.5, 3.0);
        let [own, other] = velocities_after(&striker, &crossing);
        assert!(
            (own - Vector2::new(5.0, 0.0)).norm() < 1e-9 && (other - Vector2::new(5.0, 3.0)).norm() < 1e-9
        );
    }

    #[test]
    fn two_that_meet_head_on_stop() {
        let striker = eastward(VehicleKind::Car, 48.5, 10.0);
        let oncoming = vehicle(VehicleKind::Car, [100.0, 0.0], [0.0, 0.0], 50.0, 4.0);
        assert_eq!(velocities_after(&striker, &oncoming), [Vector2::zeros(); 2]);
    }
}
