//! Signs, road marks and objects. Expected values follow the OpenDRIVE 1.8 specification.

use approx::assert_abs_diff_eq;
use ca2rve_road_network::{Access, Network, Sign};

use crate::xodr::{Road, crossroads, driving, file, import, section};
use crate::{lane, warns};

fn signal(s: f64, attributes: &str, content: &str) -> String {
    format!(
        r#"<signals><signal id="7" s="{s}" t="-4" orientation="+" {attributes}>{content}</signal></signals>"#
    )
}

fn kmh(map: &Network, s: f64) -> f64 {
    (lane(map, "1:0:-1").speed_limit(s) * 3.6).round()
}

#[test]
fn a_speed_sign_goes_before_the_record_of_a_lane_however_it_gives_its_limit() {
    let semantics = r#"<semantics><speed type="maximum" value="40" unit="km/h"/></semantics>"#;
    for more in [
        signal(60.0, r#"country="DE" type="274" value="40" unit="km/h""#, ""),
        signal(60.0, r#"country="DE" type="274" subtype="40""#, ""),
        signal(60.0, r#"country="IT" type="unheard of""#, semantics),
    ] {
        let lanes = section(0.0, &driving(-1, r#"<speed sOffset="0" max="90" unit="km/h"/>"#));
        let map = Road { lanes, more: &more, ..Road::default() }.import();
        assert_eq!([kmh(&map, 50.0), kmh(&map, 70.0)], [90.0, 40.0], "{more}");
    }
}

#[test]
fn the_header_sets_the_limit_of_a_type_of_road() {
    let rules = r#"><defaultRegulations><roadRegulations type="rural"><semantics>
        <speed type="maximum" value="90" unit="km/h"/></semantics></roadRegulations></defaultRegulations></header>"#;
    let road = Road { more: r#"<type s="0" type="rural"/>"#, ..Road::default() }.text();
    let map = Network::from_opendrive(&file(&road).replacen("/>", rules, 1)).unwrap();
    assert_eq!(kmh(&map, 10.0), 90.0);
}

#[test]
fn semantics_make_a_stop_sign_and_a_changing_sign_is_no_light() {
    let stop = signal(97.0, r#"country="IT" type="37""#, r#"<semantics><priority type="stop"/></semantics>"#);
    assert_eq!(lane(&import(&crossroads(&stop, "")), "we:0:-1").sign(), Some(Sign::Stop));
    for (kind, plans) in [("276", 0), ("1000001", 1)] {
        let changing = signal(97.0, &format!(r#"dynamic="yes" country="DE" type="{kind}""#), "");
        assert_eq!(import(&crossroads(&changing, "")).signal_plans().len(), plans, "{kind}");
    }
}

#[test]
fn a_road_mark_forbids_a_change_from_where_it_begins() {
    let marks = r#"<roadMark sOffset="0" type="broken" laneChange="both"/>
        <roadMark sOffset="60" type="solid" laneChange="none"/>"#;
    let map =
        Road { lanes: section(0.0, &(driving(-1, marks) + &driving(-2, ""))), ..Road::default() }.import();
    let [inner, outer] = ["1:0:-1", "1:0:-2"].map(|name| map.segment_named(name).unwrap());
    for (from, to) in [(inner, outer), (outer, inner)] {
        assert_abs_diff_eq!(map.change_zone(from, to).unwrap().end, 60.0, epsilon = 1.0);
    }
}

#[test]
fn access_that_begins_in_mid_lane_is_modelled_or_named() {
    let lanes = section(0.0, &driving(-1, r#"<access sOffset="40" rule="allow" restriction="bus"/>"#));
    let map = Road { lanes, ..Road::default() }.import();
    assert!(map.segments().any(|(_, it)| it.access() == Access::BUS) || warns(&map, "access") > 0);
}

#[test]
fn a_crosswalk_object_lies_across_its_lane() {
    let more =
        r#"<objects><object id="3" type="crosswalk" s="30" t="0" hdg="0" length="4" width="8"/></objects>"#;
    let map = Road { more, ..Road::default() }.import();
    let [(s, _)] = lane(&map, "1:0:-1").crosswalks() else { panic!("not one crosswalk") };
    assert_abs_diff_eq!(*s, 30.0, epsilon = 2.1);
}
