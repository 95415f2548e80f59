use approx::assert_abs_diff_eq;
use ca2rve_road_network::{Access, Network, NetworkBuilder, Point3, SegmentSpec, Side};
use proptest::prelude::*;

use crate::{seeded, street};

#[test]
fn the_nearest_lane_is_one_that_the_user_may_take() {
    let mut builder = NetworkBuilder::new(Side::Right);
    let lane = street(&mut builder, "lane", &[[0.0, 0.0], [100.0, 0.0]]);
    let road = builder.road("sidewalk");
    let spec = SegmentSpec::through("sidewalk", &[[100.0, -4.0], [0.0, -4.0]], 2.0);
    let sidewalk = builder.lane(road, spec.access(Access::PEDESTRIAN));
    let map = builder.build().unwrap();
    for (users, segment, s, lateral) in
        [(Access::CAR, lane, 30.0, -3.0), (Access::PEDESTRIAN, sidewalk, 70.0, -1.0)]
    {
        let found = map.nearest_lane(Point3::new(30.0, -3.0, 0.0), users).unwrap();
        assert_eq!(found.segment, segment);
        assert_abs_diff_eq!(found.s, s);
        assert_abs_diff_eq!(found.lateral, lateral);
    }
    assert_eq!(map.nearest_lane(Point3::origin(), Access::NONE), None);
    assert_eq!(map.nearest_lane(Point3::new(f64::NAN, 0.0, 0.0), Access::CAR), None);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn no_point_of_any_lane_is_nearer(x in -30.0..130.0, y in -30.0..130.0) {
        let (map, point) = (Network::grid(3, 50.0).unwrap(), Point3::new(x, y, 0.0));
        let found = map.nearest_lane(point, Access::CAR).unwrap();
        let distance = (map[found.segment].line().at(found.s).0 - point).norm();
        for (_, segment) in map.segments() {
            for tenth in 0..=(segment.length() * 10.0) as u32 {
                prop_assert!(distance <= (segment.line().at(f64::from(tenth) / 10.0).0 - point).norm() + 1e-9);
            }
        }
    }
}
