use approx::assert_abs_diff_eq;
use ca2rve_road_network::{Access, Network, Precedence, Side, Sign};

use crate::xodr::{Road, crossroads, driving, file, import, section, typed};
use crate::{lane, names_after, precedence, warns};

const LINKED: &str = r#"<link><predecessor id="-1"/><successor id="-1"/></link>"#;

#[test]
fn lanes_run_by_the_rule_of_the_road_and_count_from_the_kerb() {
    let lanes = || section(0.0, &[-2, -1, 1, 2].map(|id| driving(id, "")).concat());
    for (attributes, side, eastward) in [("", Side::Right, -1), (r#"rule="LHT""#, Side::Left, 1)] {
        let map = Road { attributes, lanes: lanes(), ..Road::default() }.import();
        assert_eq!((map.driving_side(), map.roads().len()), (side, 2));
        for (sign, x) in [(eastward, 1.0), (-eastward, -1.0)] {
            let names = [2, 1].map(|number| format!("1:0:{}", sign * number));
            let kerb = lane(&map, &names[0]);
            assert_eq!(kerb.line().start().1.x, x);
            assert_eq!(
                map[kerb.road().unwrap()].lanes().iter().map(|&id| map.name(id)).collect::<Vec<_>>(),
                names
            );
        }
    }
}

#[test]
fn types_decide_who_may_use_a_lane_and_a_verge_parts_roads() {
    let width = r#"<width sOffset="0" a="3"/>"#;
    let bus_only = driving(-2, r#"<access sOffset="0" rule="allow" restriction="bus"/>"#);
    let rest = [(-3, "median"), (-4, "biking"), (-5, "sidewalk")].map(|(id, kind)| typed(id, kind, width));
    let centre = r#"<center><lane id="0" type="driving"/></center>"#;
    let lanes = section(0.0, &(driving(-1, "") + &bus_only + &rest.concat() + centre));
    let map = Road { lanes, more: r#"<type s="0" type="motorway"/>"#, ..Road::default() }.import();
    let access = ["1:0:-1", "1:0:-2", "1:0:-4", "1:0:-5"].map(|name| lane(&map, name).access());
    assert_eq!(access, [Access::MOTOR, Access::BUS, Access::BICYCLE, Access::PEDESTRIAN]);
    assert_eq!((map.segments().len(), map.roads().len()), (4, 3));
}

#[test]
fn a_bidirectional_lane_is_driven_one_way() {
    let lanes = section(0.0, &typed(-1, "bidirectional", r#"<width sOffset="0" a="3"/>"#));
    let map = Road { lanes, ..Road::default() }.import();
    assert_eq!((map.segments().len(), warns(&map, "road 1: a bidirectional lane")), (1, 1));
}

#[test]
fn sections_and_roads_fuse_and_keep_their_names_even_past_a_tiny_section() {
    let one = driving(-1, LINKED);
    let lanes =
        section(0.0, &one) + &section(40.0, &(one.clone() + &driving(-2, ""))) + &section(40.004, &one);
    let more = r#"<link><successor elementType="road" elementId="far side" contactPoint="start"/></link>"#;
    let next = Road { id: "far side", start: [100.0, 0.0, 0.0], ..Road::default() }.text();
    let map = import(&(Road { lanes, more, ..Road::default() }.text() + &next));
    let (id, only) = map.segments().next().unwrap();
    assert_eq!((map.segments().len(), only.line().nodes().len()), (1, 2));
    assert_eq!([39.0, 41.0, 101.0].map(|s| map.name_at(id, s)), ["1:0:-1", "1:2:-1", "far side:0:-1"]);
    assert_eq!(map.segment_named("far side:0:-1"), Some(id));
}

#[test]
fn a_lane_that_opens_begins_a_new_road_and_is_reached_by_changing() {
    let opening =
        typed(-2, "driving", r#"<link><predecessor id="-1"/></link><width sOffset="0" a="0" b="0.06"/>"#);
    let lanes = section(0.0, &driving(-1, LINKED)) + &section(40.0, &(driving(-1, LINKED) + &opening));
    let map = Road { lanes, ..Road::default() }.import();
    assert_eq!(names_after(&map, "1:0:-1"), ["1:1:-1"]);
    assert_eq!(lane(&map, "1:1:-1").neighbour(Side::Right), map.segment_named("1:1:-2"));
}

#[test]
fn a_ring_leads_into_itself() {
    let more = r#"<link><successor elementType="road" elementId="1" contactPoint="start"/></link>"#;
    let shape = format!(r#"<arc curvature="{}"/>"#, std::f64::consts::TAU / 100.0);
    let map =
        Road { more, shape: &shape, lanes: section(0.0, &driving(-1, LINKED)), ..Road::default() }.import();
    assert_eq!(names_after(&map, "1:0:-1"), ["1:0:-1"]);
}

#[test]
fn links_that_stand_only_in_the_junction_are_inferred() {
    let map = import(&crossroads("", ""));
    assert_eq!(names_after(&map, "w:0:-1"), ["we:0:-1"]);
    assert_eq!(names_after(&map, "we:0:-1"), ["e:0:-1"]);
    assert!(lane(&map, "we:0:-1").junction().is_some() && map.warnings().is_empty());
}

#[test]
fn a_link_to_an_absent_road_is_a_warning_that_names_it() {
    let more = r#"<link><successor elementType="road" elementId="77" contactPoint="start"/></link>"#;
    assert_eq!(warns(&Road { more, ..Road::default() }.import(), "road 1: it links to road 77"), 1);
    let map = import(&crossroads("", "").replace(r#"<road id="e""#, r#"<road id="1""#));
    assert_eq!(names_after(&map, "we:0:-1"), ["1:0:-1"], "one id on a road and a junction");
    let map = import(&crossroads("", r#"<connection incomingRoad="gone" connectingRoad="we"/>"#));
    assert_eq!(warns(&map, "junction 1: it links to road gone"), 1);
}

#[test]
fn a_junction_lane_that_leads_nowhere_is_a_plain_lane() {
    let map = import(&crossroads("", "").replace(r#"x="10" y="0""#, r#"x="500" y="0""#));
    assert!(lane(&map, "we:0:-1").road().is_some());
    assert_eq!(warns(&map, "lane we:0:-1: it lies in a junction"), 1);
}

#[test]
fn a_direct_junction_is_links() {
    let into = r#"<link><successor elementType="junction" elementId="9"/></link>"#;
    let mut text = Road { more: into, ..Road::default() }.text();
    let mut connections = String::new();
    for (id, heading) in [("2", 0.0), ("3", -0.02)] {
        text += &Road { id, start: [100.0, 0.0, heading], ..Road::default() }.text();
        connections += &format!(
            r#"<connection incomingRoad="1" linkedRoad="{id}" contactPoint="start"><laneLink from="-1" to="-1"/></connection>"#
        );
    }
    let map = import(&format!(r#"{text}<junction id="9" type="direct">{connections}</junction>"#));
    assert_eq!((names_after(&map, "1:0:-1"), map.junctions().len()), (vec!["2:0:-1", "3:0:-1"], 0));
}

#[test]
fn a_virtual_junction_leaves_in_mid_road() {
    let drive = Road {
        id: "drive",
        attributes: r#"junction="9""#,
        start: [30.0, 0.0, 0.0],
        length: 15.0,
        shape: r#"<arc curvature="-0.1"/>"#,
        lanes: section(0.0, &driving(-1, LINKED)),
        more: r#"<link><predecessor elementType="road" elementId="1" elementS="30" elementDir="+"/></link>"#,
    };
    let map = import(&(Road::default().text() + &drive.text() + r#"<junction id="9" type="virtual"/>"#));
    assert_abs_diff_eq!(lane(&map, "1:0:-1").length(), 30.0, epsilon = 1e-3);
    assert_eq!(names_after(&map, "1:0:-1"), ["1:0:-1", "drive:0:-1"]);
}

#[test]
fn limits_come_from_the_type_the_signs_and_the_lane_in_any_unit() {
    let more = r#"<type s="0" type="town"><speed max="25" unit="mph"/></type><signals>
        <signal id="7" s="20" orientation="+" type="274" value="30" unit="km/h"><validity fromLane="0" toLane="0"/></signal>
        <signal id="7" s="50" orientation="+" type="278"/>
        <signal id="7" s="30" orientation="-" type="274" value="18"/></signals>"#;
    let lanes = section(0.0, &(driving(-1, r#"<speed sOffset="80" max="7"/>"#) + &driving(1, "")));
    let map = Road { more, lanes, ..Road::default() }.import();
    for (name, s, limit) in [
        ("1:0:-1", 19.0, 11.176),
        ("1:0:-1", 21.0, 30.0 / 3.6),
        ("1:0:-1", 51.0, 11.176),
        ("1:0:-1", 81.0, 7.0),
        ("1:0:1", 69.0, 11.176),
        ("1:0:1", 71.0, 5.0),
    ] {
        assert_abs_diff_eq!(lane(&map, name).speed_limit(s), limit, epsilon = 1e-9);
    }
}

fn with_signal(attributes: &str, content: &str) -> Network {
    import(&crossroads(&format!(r#"<signals><signal id="1" {attributes}>{content}</signal></signals>"#), ""))
}

#[test]
fn a_sign_governs_the_connectors_just_ahead_of_those_it_addresses() {
    for (attributes, validity, sign) in [
        (r#"s="98" orientation="+" type="206""#, [0, 0], Some(Sign::Stop)),
        (r#"s="98" orientation="+" type="R1-2""#, [-1, -1], Some(Sign::GiveWay)),
        (r#"s="98" orientation="+" type="306""#, [0, 0], Some(Sign::Priority)),
        (r#"s="98" orientation="+" type="206""#, [-2, -3], None),
        (r#"s="98" orientation="-" type="206""#, [0, 0], None),
        (r#"s="5" orientation="+" type="206""#, [0, 0], None),
    ] {
        let map = with_signal(
            attributes,
            &format!(r#"<validity fromLane="{}" toLane="{}"/>"#, validity[0], validity[1]),
        );
        assert_eq!(
            (lane(&map, "we:0:-1").sign(), lane(&map, "sn:0:-1").sign()),
            (sign, None),
            "{attributes}"
        );
    }
}

#[test]
fn a_traffic_light_gives_its_junction_a_program() {
    let map = with_signal(r#"s="98" orientation="+" dynamic="yes" type="1000001""#, "");
    let [west, south] = ["we:0:-1", "sn:0:-1"].map(|name| lane(&map, name).light().unwrap());
    assert!(west.0 == south.0 && west.1 != south.1);
    let far = with_signal(r#"s="2" orientation="+" dynamic="yes" type="1000001""#, "");
    assert_eq!((far.signal_plans().len(), warns(&far, "road w: a traffic light")), (0, 1));
}

#[test]
fn a_priority_overrides_the_rule_of_the_road() {
    assert_eq!(precedence(&import(&crossroads("", "")), "we:0:-1", "sn:0:-1"), Precedence::Theirs);
    let map = import(&crossroads("", r#"<priority high="we" low="sn"/>"#));
    assert_eq!(precedence(&map, "we:0:-1", "sn:0:-1"), Precedence::Mine);
}

#[test]
fn oddities_of_the_text_are_read() {
    let plain = file(&Road { id: "a&amp;b", ..Road::default() }.text());
    for text in [
        format!("\u{feff}{plain}"),
        format!("<!-- licence -->\n{plain}"),
        plain.replace('\n', "\r\n"),
        plain.replace("<OpenDRIVE>", r#"<OpenDRIVE xmlns="urn:example">"#),
        plain
            .replace("OpenDRIVE>", "x:OpenDRIVE>")
            .replace("<road ", "<x:road ")
            .replace("</road", "</x:road"),
    ] {
        assert_abs_diff_eq!(
            lane(&Network::from_opendrive(&text).unwrap(), "a&b:0:-1").length(),
            100.0,
            epsilon = 1e-4
        );
    }
}
