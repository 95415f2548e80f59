use approx::assert_abs_diff_eq;
use ca2rve_road_network::{Network, Point3};

use crate::xodr::{Road, driving, import, section, typed};
use crate::{distance, lane, pieces, sharpest};

fn shaped(shape: &str) -> Network {
    Road { shape, ..Road::default() }.import()
}

/// Lane -1 keeps within 2 cm of the circle 1.5 m outside a left bend of `radius` from `origin`.
#[track_caller]
fn assert_on_circle(map: &Network, [x, y]: [f64; 2], radius: f64, length: f64) {
    let lane = lane(map, "1:0:-1");
    for step in 0..=500 {
        let (sin, cos) = (length / radius * f64::from(step) / 500.0).sin_cos();
        assert!(distance(lane, [x + (radius + 1.5) * sin, y + radius - (radius + 1.5) * cos]) <= 0.02);
    }
    assert!(pieces(lane).iter().all(|piece| (0.09..=3.0).contains(&piece.norm())));
}

#[test]
fn a_spiral_of_constant_curvature_is_a_line_or_an_arc() {
    let line = shaped(r#"<spiral curvStart="0" curvEnd="0"/>"#);
    assert_eq!(lane(&line, "1:0:-1").line().nodes().len(), 2);
    assert!((lane(&line, "1:0:-1").line().end().0 - Point3::new(100.0, -1.5, 0.0)).norm() < 1e-4);
    assert_on_circle(&shaped(r#"<spiral curvStart="0.02" curvEnd="0.02"/>"#), [0.0; 2], 50.0, 100.0);
}

#[test]
fn a_spiral_ends_where_the_fresnel_integrals_say() {
    // C(1) and S(1), scaled by 100 m. It ends heading north, so the lane lies to the east.
    let map = shaped(&format!(r#"<spiral curvStart="0" curvEnd="{}"/>"#, std::f64::consts::PI / 100.0));
    let end = Point3::new(77.989_34 + 1.5, 43.825_91, 0.0);
    assert!((lane(&map, "1:0:-1").line().end().0 - end).norm() < 1e-3);
}

#[test]
fn arcs_of_any_radius_are_within_two_centimetres() {
    for radius in [0.5, 4.0, 20.0, 300.0] {
        let shape = format!(r#"<arc curvature="{}"/>"#, 1.0 / radius);
        assert_on_circle(
            &Road { shape: &shape, length: radius, ..Road::default() }.import(),
            [0.0; 2],
            radius,
            radius,
        );
    }
}

#[test]
fn one_parabola_in_every_notation_gives_the_same_points() {
    // y = x² / 200 up to x = 50.
    let length = 50.0 * (0.5 * 1.25_f64.sqrt() + 0.5_f64.asinh());
    let by_length = format!(r#"bU="{}" cV="{}""#, 50.0 / length, 12.5 / length / length);
    for shape in [
        format!(r#"<paramPoly3 {by_length} pRange="arcLength"/>"#),
        format!("<paramPoly3 {by_length}/>"),
        r#"<paramPoly3 bU="50" cV="12.5" pRange="normalized"/>"#.into(),
        r#"<paramPoly3 bU="50" cV="12.5"/>"#.into(),
        r#"<poly3 a="0" b="0" c="0.005" d="0"/>"#.into(),
    ] {
        let map = Road { shape: &shape, length, ..Road::default() }.import();
        for x in (0..=50).map(f64::from) {
            let (sin, cos) = (x / 100.0).atan().sin_cos();
            assert!(
                distance(lane(&map, "1:0:-1"), [x + 1.5 * sin, x * x / 200.0 - 1.5 * cos]) < 0.02,
                "{shape}"
            );
        }
        assert_abs_diff_eq!(lane(&map, "1:0:-1").length(), length + 1.5 * 0.5_f64.atan(), epsilon = 0.01);
    }
}

#[test]
fn of_two_offsets_at_one_place_the_later_in_the_file_wins() {
    let offsets = r#"<laneOffset s="0" a="1"/><laneOffset s="137.70000000002" a="4"/>
        <laneOffset s="137.69999999999" a="1"/>"#;
    let map = Road { length: 200.0, lanes: offsets.to_owned() + &Road::default().lanes, ..Road::default() }
        .import();
    assert!(lane(&map, "1:0:-1").line().nodes().all(|(_, node)| node.position().y == -0.5));
}

#[test]
fn projected_coordinates_keep_their_centimetres() {
    let origin = [612_345.678, 5_801_234.567];
    let start = [origin[0], origin[1], 0.0];
    let map = Road { start, shape: r#"<arc curvature="0.005"/>"#, ..Road::default() }.import();
    assert_on_circle(&map, origin, 200.0, 100.0);
    assert!(sharpest(lane(&map, "1:0:-1")) <= 3.0 / 201.5);
}

#[test]
fn widths_taper_and_a_negative_width_counts_as_none() {
    let closing = typed(-1, "driving", r#"<width sOffset="0" a="4"/><width sOffset="50" a="4" b="-0.1"/>"#);
    let map = Road { lanes: section(0.0, &(closing + &driving(-2, ""))), ..Road::default() }.import();
    let inner = lane(&map, "1:0:-1");
    for (s, width) in [(20.0, 4.0), (70.0, 2.0), (97.0, 0.0)] {
        assert_abs_diff_eq!(inner.line().width_at(s), width, epsilon = 0.03);
    }
    assert!(inner.usable().end < 70.0);
    assert_abs_diff_eq!(lane(&map, "1:0:-2").line().end().0.y, -1.5);
}

#[test]
fn elevation_banking_and_borders_place_the_lane() {
    let more = r#"<elevationProfile><elevation s="0" a="10" b="0.05"/></elevationProfile>
        <lateralProfile><superelevation s="0" a="0.1"/></lateralProfile>"#;
    let lanes = section(0.0, &(driving(-1, "") + &typed(-2, "driving", r#"<border sOffset="0" a="-7"/>"#)));
    let map = Road { more, lanes, ..Road::default() }.import();
    let end = Point3::new(100.0, -5.0 * 0.1_f64.cos(), 15.0 - 5.0 * 0.1_f64.sin());
    assert!((lane(&map, "1:0:-2").line().end().0 - end).norm() < 1e-4);
}

/// A road of 50 m eastward, and then `rest`, with lane 1 on its left.
fn after_a_straight(rest: &str, length: f64) -> Network {
    let road = Road { length: 50.0, lanes: section(0.0, &driving(1, "")), ..Road::default() }.text();
    let road = road.replacen(r#"length="50""#, &format!(r#"length="{length}""#), 1);
    import(&road.replace("</planView>", &format!("{rest}</planView>")))
}

#[test]
fn a_lane_that_folds_inside_a_tight_bend_is_rounded() {
    let quarter = std::f64::consts::FRAC_PI_2;
    for radius in [0.0001, 0.5, 1.4] {
        let (bend, x) = (radius * quarter, 50.0 + radius);
        let rest = format!(
            r#"<geometry s="50" x="50" y="0" hdg="0" length="{bend}"><arc curvature="{}"/></geometry>
            <geometry s="{}" x="{x}" y="{radius}" hdg="{quarter}" length="50"><line/></geometry>"#,
            1.0 / radius,
            50.0 + bend
        );
        let map = after_a_straight(&rest, 100.0 + bend);
        let lane = lane(&map, "1:0:1");
        assert!(sharpest(lane) < 0.35, "{} at radius {radius}", sharpest(lane));
        assert!(pieces(lane).iter().all(|piece| piece.x < 1e-6 && piece.y < 1e-6 && piece.norm() > 0.05));
        assert!(distance(lane, [x - 1.5, 1.5]) < 1.0);
    }
}

#[test]
fn a_step_at_a_joint_is_smoothed() {
    let map = after_a_straight(
        r#"<geometry s="50" x="49.98" y="0.08" hdg="0" length="50"><line/></geometry>"#,
        100.0,
    );
    assert!(sharpest(lane(&map, "1:0:1")) < 0.05);
}

#[test]
fn an_s_bend_is_left_as_it_is() {
    let (sin, cos) = 1.0_f64.sin_cos();
    let rest = format!(
        r#"<geometry s="50" x="50" y="0" hdg="0" length="6"><arc curvature="{0}"/></geometry>
        <geometry s="56" x="{1}" y="{2}" hdg="1" length="6"><arc curvature="-{0}"/></geometry>"#,
        1.0 / 6.0,
        50.0 + 6.0 * sin,
        6.0 - 6.0 * cos
    );
    let map = after_a_straight(&rest, 62.0);
    for (sin, cos) in (0..=20).map(|step| (f64::from(step) / 20.0).sin_cos()) {
        assert!(distance(lane(&map, "1:0:1"), [50.0 + 4.5 * sin, 6.0 - 4.5 * cos]) <= 0.02);
    }
}
