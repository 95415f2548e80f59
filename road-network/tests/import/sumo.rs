use approx::assert_abs_diff_eq;
use ca2rve_road_network::{Access, Aspect, Network, Point3, Precedence, Side, Sign, Vector2};

use crate::{distance, lane, names_after, pieces, precedence, sharpest, warns};

/// A main road from W to E with a turn to N, and a minor road from S to N.
pub const NET: &str = r#"<net version="1.20">
<edge id=":C_0" function="internal"><lane id=":C_0_0" speed="10" shape="0,-8 0,8"/></edge>
<edge id=":C_1" function="internal"><lane id=":C_1_0" speed="14" shape="-8,0 8,0"/></edge>
<edge id=":C_2" function="internal"><lane id=":C_2_0" speed="6" shape="-8,0 -4.5,0.5 -2,2"/></edge>
<edge id=":C_3" function="internal"><lane id=":C_3_0" speed="7" shape="-2,2 -0.5,4.5 0,8"/></edge>
<edge id="WC" from="W" to="C">
  <lane id="WC_0" allow="pedestrian" speed="2" width="2" shape="-100,-2.6 -8,-2.6"/>
  <lane id="WC_1" disallow="pedestrian truck" speed="14" shape="-100,0 -8,0" changeLeft="bus"/></edge>
<edge id="CE" from="C" to="E"><lane id="CE_0" speed="14" shape="8,0 50,0 90,30" changeLeft="bus"/></edge>
<edge id="SC" from="S" to="C"><lane id="SC_0" speed="10" shape="0,-100 0,-8"/></edge>
<edge id="CN" from="C" to="N"><lane id="CN_0" speed="10" shape="0,8 0,100"/></edge>
<junction id="C" type="priority" incLanes="SC_0 WC_0 WC_1" intLanes=":C_0_0 :C_1_0 :C_3_0">
  <request index="0" response="110"/><request index="1" response="000"/><request index="2" response="000"/></junction>
<connection from="WC" to="CE" fromLane="1" toLane="0" via=":C_1_0" dir="s" state="M"/>
<connection from="WC" to="CN" fromLane="1" toLane="0" via=":C_2_0" dir="l" state="M"/>
<connection from="SC" to="CN" fromLane="0" toLane="0" via=":C_0_0" dir="s" state="m"/>
<connection from=":C_2" to="CN" fromLane="0" toLane="0" via=":C_3_0" dir="l" state="M"/>
<connection from=":C_3" to="CN" fromLane="0" toLane="0" dir="l" state="M"/>
</net>"#;

fn edited(edits: &[(&str, &str)]) -> Result<Network, String> {
    let text = edits.iter().fold(NET.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    Network::from_sumo(&text).map_err(|error| error.to_string())
}

#[test]
fn edges_are_roads_with_their_lanes_and_permissions() {
    let map = edited(&[]).unwrap();
    assert_eq!(map.roads().map(|(_, road)| road.name()).collect::<Vec<_>>(), ["WC", "CE", "SC", "CN"]);
    assert_eq!(lane(&map, "WC_0").access(), Access::PEDESTRIAN);
    assert_eq!(lane(&map, "WC_0").neighbour(Side::Left), map.segment_named("WC_1"));
    assert_eq!(lane(&map, ":C_1_0").access(), Access::VEHICLES.without(Access::TRUCK));
    assert_eq!(lane(&map, "WC_1").line().width_at(0.0), 3.2);
    assert_eq!(warns(&map, "not modelled: changeLeft"), 0);
    assert_eq!(edited(&[("<net ", r#"<net lefthand="true" "#)]).unwrap().driving_side(), Side::Left);
}

#[test]
fn internal_lanes_fuse_into_one_smooth_connector() {
    let map = edited(&[]).unwrap();
    assert_eq!(names_after(&map, "WC_1"), [":C_1_0", ":C_2_0"]);
    let (id, turn) = (map.segment_named(":C_2_0").unwrap(), lane(&map, ":C_2_0"));
    assert_eq!(
        [5.0, 8.0].map(|s| (map.name_at(id, s), turn.speed_limit(s))),
        [(":C_2_0", 6.0), (":C_3_0", 7.0)]
    );
    assert!(turn.line().start().1.x > 0.995 && turn.line().end().1.y > 0.995);
    assert!(sharpest(turn) < 0.15 && distance(turn, [-2.0, 2.0]) < 0.5);
}

#[test]
fn a_corner_gets_a_fillet_and_the_ends_stay() {
    let map = edited(&[]).unwrap();
    let bent = lane(&map, "CE_0");
    assert!(sharpest(bent) < 0.15 && (0.1..0.32).contains(&distance(bent, [50.0, 0.0])));
    assert_eq!(bent.line().start(), ([8.0, 0.0, 0.0].into(), [1.0, 0.0].into()));
    assert!((bent.line().end().0 - Point3::new(90.0, 30.0, 0.0)).norm() < 1e-9);
    assert!((bent.line().end().1 - Vector2::new(0.8, 0.6)).norm() < 1e-9);
}

#[test]
fn requests_decide_who_gives_way_and_states_are_signs() {
    let map = edited(&[]).unwrap();
    assert_eq!(
        [":C_0_0", ":C_1_0"].map(|id| lane(&map, id).sign()),
        [Some(Sign::GiveWay), Some(Sign::Priority)]
    );
    assert_eq!(lane(&edited(&[(r#""m""#, r#""s""#)]).unwrap(), ":C_0_0").sign(), Some(Sign::Stop));
    // Without signs the road from the right would go first.
    let unsigned = edited(&[(r#""m""#, r#""=""#), (r#""M""#, r#""=""#), (r#""110""#, r#""010""#)]).unwrap();
    assert_eq!(precedence(&unsigned, ":C_0_0", ":C_1_0"), Precedence::Theirs);
    assert_eq!(precedence(&unsigned, ":C_0_0", ":C_2_0"), Precedence::Mine);
}

fn with_lights(program: &str) -> Result<Network, String> {
    edited(&[
        ("<junction", &format!("{program}<junction")),
        (r#""priority""#, r#""traffic_light""#),
        (r#"via=":C_0_0""#, r#"via=":C_0_0" tl="C" linkIndex="1""#),
        (r#"via=":C_1_0""#, r#"via=":C_1_0" tl="C" linkIndex="0""#),
    ])
}

#[test]
fn signal_programs_are_static_or_actuated() {
    for (kind, range) in [("static", (30.0, 30.0)), ("actuated", (5.0, 50.0))] {
        let map = with_lights(&format!(
            r#"<tlLogic id="C" type="{kind}" offset="7"><phase duration="30" minDur="5" maxDur="50" state="Gr"/>
            <phase duration="3" state="yg"/></tlLogic>"#
        ))
        .unwrap();
        let (plan, light) = lane(&map, ":C_0_0").light().unwrap();
        let [first, second] = map[plan].phases() else { panic!("not two phases") };
        assert_eq!((map[plan].offset(), (first.shortest(), first.longest())), (7.0, range));
        assert_eq!(
            [first.aspect(light), second.aspect(light), second.aspect(0)],
            [Aspect::Red, Aspect::Green, Aspect::Yellow]
        );
    }
    let unplanned = with_lights("").unwrap();
    assert!(lane(&unplanned, ":C_0_0").light().is_some() && warns(&unplanned, "no program") == 1);
    let short = with_lights(r#"<tlLogic id="C"><phase duration="9" state="G"/></tlLogic>"#);
    assert!(short.unwrap_err().starts_with("signal plan C: lane SC_0 needs light 1"));
}

#[test]
fn a_net_without_internal_lanes_gets_curves() {
    let map = edited(&[(r#"via=":C_2_0""#, "")]).unwrap();
    assert_abs_diff_eq!(lane(&map, "WC_1>CN_0").length(), 4.0 * std::f64::consts::PI, epsilon = 0.02);
}

#[test]
fn walking_areas_join_sidewalks_to_crossings() {
    let walks = r#"<edge id=":C_c0" function="crossing"><lane id=":C_c0_0" allow="pedestrian" speed="2" shape="-6,-2 -6,2"/></edge>
        <edge id=":C_w0" function="walkingarea"><lane id=":C_w0_0" allow="pedestrian" speed="2" shape="-8,-4 -4,-4 -4,-2"/></edge>
        <connection from="WC" to=":C_w0" fromLane="0" toLane="0"/><connection from=":C_w0" to=":C_c0" fromLane="0" toLane="0"/>
        </net>"#;
    let map = edited(&[("</net>", walks)]).unwrap();
    assert_eq!([names_after(&map, "WC_0"), names_after(&map, ":C_w0_0")], [[":C_w0_0"], [":C_c0_0"]]);
    assert_eq!(lane(&map, ":C_c0_0").access(), Access::PEDESTRIAN);
    assert_eq!(precedence(&map, ":C_0_0", ":C_2_0"), Precedence::Theirs, "the links keep their numbers");
}

/// A road of 14 m/s steps a lane's width sideways within 8 m, as `netconvert` draws one that gains a lane.
fn with_a_step(state: char) -> Network {
    Network::from_sumo(&format!(
        r#"<net>
        <edge id=":j" function="internal"><lane id=":j_0" speed="14" shape="100,0 102.5,0.5 104,1.6 105.5,2.7 108,3.2"/></edge>
        <edge id="a" to="j"><lane id="a_0" speed="14" shape="0,0 100,0"/></edge>
        <edge id="b" from="j"><lane id="b_0" speed="14" shape="108,3.2 200,3.2"/></edge>
        <connection from="a" to="b" fromLane="0" toLane="0" via=":j_0" dir="s" state="{state}"/>
        <connection from=":j" to="b" fromLane="0" toLane="0" dir="s" state="M"/>
        </net>"#
    ))
    .unwrap()
}

#[test]
fn a_step_sideways_is_drawn_out_unless_that_moves_a_stop_line() {
    let open = with_a_step('M');
    // A cubic over 24 m has a least radius of 24² / (6 · 3.2) = 30 m, and bends are rated for 2.5 m/s².
    assert!(open[open.segment_named(":j_0").unwrap()].bend_speed_squared(0.0) > 2.5 * 30.0);
    let with_line = with_a_step('m');
    assert!((with_line[with_line.segment_named("a_0").unwrap()].length() - 100.0).abs() < 1e-6);
}

/// Where lanes lie after the import that are drawn at these y, and run east if their name says so.
fn spaced<const N: usize>(lanes: [(&str, f64); N], width: f64) -> [f64; N] {
    let edge = |(name, y): (&str, f64)| {
        let [from, to] = if name.starts_with("east") { [0, 99] } else { [99, 0] };
        format!(
            r#"<edge id="{name}"><lane id="{name}_0" speed="14" width="{width}" shape="{from},{y} {to},{y}"/></edge>"#
        )
    };
    let map = Network::from_sumo(&format!("<net>{}</net>", lanes.map(edge).concat())).expect("it is valid");
    let line = |name| map.surveyed_line(map.segment_named(&format!("{name}_0"))?);
    lanes.map(|(name, _)| line(name).expect("it is there").at(50.0).0.y)
}

#[test]
fn oncoming_tracks_that_are_drawn_too_near_move_apart_but_a_single_track_and_a_narrow_street_stay() {
    for (drawn, width, expected) in
        [(1.5, 3.2, 2.9), (-2.0, 3.2, -2.9), (0.0, 3.2, 0.0), (2.5, 2.5, 2.5), (3.2, 3.2, 3.2)]
    {
        let [east, west] = spaced([("east", 0.0), ("west", drawn)], width);
        assert_abs_diff_eq!(east.midpoint(west), drawn / 2.0, epsilon = 1e-6);
        assert_abs_diff_eq!(west - east, expected, epsilon = 1e-6);
    }
}

#[test]
fn a_track_too_near_to_a_single_track_moves_by_all_that_lacks() {
    let after = spaced([("east", 0.0), ("west", 0.0), ("west2", 1.7)], 3.2);
    assert_abs_diff_eq!(after[..], [0.0, 0.0, 2.9][..], epsilon = 1e-6);
}

/// One lane with each of these shapes, each leading to the next.
fn chain(shapes: &[&str]) -> Network {
    let edge = |(at, shape)| {
        format!(r#"<edge id="{at}" to="j{at}"><lane id="{at}_0" speed="14" shape="{shape}"/></edge>"#)
    };
    let link = |at| format!(r#"<connection from="{}" to="{at}" fromLane="0" toLane="0"/>"#, at - 1);
    let content: String = shapes.iter().enumerate().map(edge).chain((1..shapes.len()).map(link)).collect();
    Network::from_sumo(&format!("<net>{content}</net>")).unwrap()
}

#[test]
fn flawed_shapes_neither_run_backward_nor_kink() {
    for shapes in [
        &["0,0 50,0", "55.1,0 54.9,0", "60,0 99,0"][..],
        &["0,0 50,0", "55,0 55,0", "60,0 99,0"],
        &["0,0 30,0 29,0.1 60,0 60.01,0.01 99,0 98.2,0"],
        &["0,0 50,0", "49.5,0 99,0"],
        &["0,0 50,0", "50.2,1.6 99,1.6"],
        &["0,0 50,0", "50.2,0.05 99,25"],
    ] {
        let map = chain(shapes);
        assert!(map.warnings().is_empty(), "{shapes:?}");
        for (_, segment) in map.segments() {
            let mut joints = segment.successors().iter().map(|&next| map[next].line().start().1);
            assert!(joints.all(|onward| onward.angle(&segment.line().end().1) < 0.1), "{shapes:?}");
            assert!(
                sharpest(segment) < 0.2 && pieces(segment).iter().all(|piece| piece.x > 0.0),
                "{shapes:?}"
            );
        }
    }
}

#[test]
fn a_turnaround_is_a_loop_even_between_lanes_on_one_line() {
    for back in ["50,3.2 0,3.2", "50,0 0,0"] {
        let map = chain(&["0,0 50,0", back]);
        let turn = lane(&map, "0_0>1_0");
        assert!(turn.length() > 5.0 && sharpest(turn) < 0.35);
        assert_abs_diff_eq!(turn.turn(), std::f64::consts::PI, epsilon = 1e-6);
    }
}

#[test]
fn faults_name_the_line_and_the_cause() {
    for (old, new, message) in [
        ("0,8 0,100", "0,8 0", r#"line 11, <lane id="CN_0">: shape="0,8 0" is not a list"#),
        (r#"to="CE""#, r#"to="XY""#, "line 14, <connection>: the network has no lane 0 on edge XY"),
        (r#"speed="2""#, r#"speed="-2""#, r#"line 7, <lane id="WC_0">: speed="-2" is not a positive"#),
        (r#"<edge id="SC""#, r#"<edge id="CE""#, r#"line 10, <edge id="CE">: another edge has the same id"#),
    ] {
        let error = edited(&[(old, new)]).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

/// It was made from two lanes with a solid line, a stated length of 200 m on a shape of 100 m, a lane for taxis, and a
/// light whose first phase is followed by its third.
const FROZEN: &str = include_str!("network-v2.json");

#[test]
fn version_2_of_a_stored_network_keeps_what_only_sumo_says() {
    let map: Network = serde_json::from_str(FROZEN).unwrap();
    let [kerb, inner] = ["a_0", "a_1"].map(|name| map.segment_named(name).unwrap());
    assert!(map[kerb].permissions().admits(map.access_of("taxi").unwrap()));
    assert!(!map[kerb].access().admits(Access::CAR));
    assert!(map.change_zone(kerb, inner).is_none() && map.change_zone(inner, kerb).is_some());
    assert_abs_diff_eq!(map.position_at(inner, 30.0), 60.0, epsilon = 1e-6);
    assert_eq!(map.phases_after(map.signal_plans().next().unwrap().0, 0).collect::<Vec<_>>(), [2]);
}

/// A tram that turned round at the far end would sweep the verges for the length of its body.
#[test]
fn people_walk_all_along_a_way_that_is_open_to_deliveries_and_not_to_cars() {
    let map = Network::from_sumo(
        r#"<net version="1.20">
<edge id=":B_0" function="internal"><lane id=":B_0_0" allow="delivery" speed="3" shape="60,-1.6 61.2,-0.8 61.6,0 61.2,0.8 60,1.6"/></edge>
<edge id="AB" from="A" to="B"><lane id="AB_0" allow="pedestrian delivery" speed="5" shape="0,-1.6 60,-1.6"/></edge>
<edge id="BA" from="B" to="A"><lane id="BA_0" allow="pedestrian delivery" speed="5" shape="60,1.6 0,1.6"/></edge>
<junction id="B" type="priority" incLanes="AB_0" intLanes=":B_0_0"><request index="0" response="0"/></junction>
<connection from="AB" to="BA" fromLane="0" toLane="0" via=":B_0_0" dir="t" state="M"/>
<connection from=":B_0" to="BA" fromLane="0" toLane="0" dir="t" state="M"/>
</net>"#,
    )
    .unwrap();
    for (x, y) in (0..=50).flat_map(|x| [(f64::from(x), -4.4), (f64::from(x), 4.4)]) {
        let point = Point3::new(x, y, 0.0);
        let spot = map.footways().nearest(point).next().and_then(|it| map.footways().spot(it)).unwrap();
        assert!((spot - point).norm() < 2.0, "{point} is nearest to {spot}");
    }
}
