//! SUMO's files mean here what its documentation says that they mean there.

use crate::support::{Folder, ROAD, Record};

/// Two roads of 200 m in line, at 10 m/s. The light between them is always green.
const LIT: &str = r#"<net version="1.20">
<edge id="in" from="a" to="b"><lane id="in_0" index="0" speed="10" length="200" shape="0,0 200,0"/></edge>
<edge id="out" from="b" to="c"><lane id="out_0" index="0" speed="10" length="200" shape="210,0 410,0"/></edge>
<tlLogic id="b" type="static" programID="0" offset="0"><phase duration="90" state="G"/></tlLogic>
<junction id="b" type="traffic_light" x="205" y="0" incLanes="in_0"/>
<connection from="in" to="out" fromLane="0" toLane="0" tl="b" linkIndex="0" dir="s" state="O"/>
</net>"#;

/// A run of `net` with these `routes`, an `additional` file and `options`, and its finished trips.
fn run(net: &str, routes: &str, additional: &str, options: &str) -> (serde_json::Value, Vec<Record>) {
    let config = format!(
        r#"<configuration><net-file value="a.net.xml"/><route-files value="a.rou.xml"/>
        <additional-files value="a.add.xml"/>{options}</configuration>"#
    );
    let folder = Folder::with(&[
        ("a.sumocfg", &config),
        ("a.net.xml", net),
        ("a.rou.xml", &format!("<routes>{routes}</routes>")),
        ("a.add.xml", if additional.is_empty() { "<additional/>" } else { additional }),
    ]);
    let report = folder.report("run a.sumocfg --drivers rule --tripinfo trips.xml");
    (report, folder.elements("trips.xml", "tripinfo"))
}

fn trips_on_road(routes: &str) -> Vec<Record> {
    run(ROAD, routes, "", "").1
}

fn north(attributes: &str, content: &str) -> String {
    format!(r#"<vehicle {attributes}><route edges="north"/>{content}</vehicle>"#)
}

#[test]
fn a_program_in_an_additional_file_runs_from_its_offset_however_late_the_run_begins() {
    // With the offset, it is red from 1,010 s to 1,070 s. The rest of the way takes 21 s at the limit.
    let program = r#"<tls><tlLogic id="b" type="static" programID="1" offset="10">
        <phase duration="60" state="r"/><phase duration="40" state="G"/></tlLogic></tls>"#;
    let trip = r#"<trip id="v" depart="1000" from="in" to="out"/>"#;
    let arrival = run(LIT, trip, program, r#"<begin value="1000"/>"#).1[0].number("arrival");
    assert!((1091.0..1097.0).contains(&arrival), "{arrival}");
}

#[test]
fn next_skips_a_phase() {
    let program = r#"<additional><tlLogic id="b" type="static" programID="1" offset="0">
        <phase duration="5" state="r" next="2"/><phase duration="500" state="r"/><phase duration="99" state="G"/>
        </tlLogic></additional>"#;
    let trips = run(LIT, r#"<trip id="v" depart="0" from="in" to="out"/>"#, program, "").1;
    assert_eq!(trips[0].number("waitingTime"), 0.0);
}

#[test]
fn a_type_sets_the_speed_round_which_drivers_vary() {
    // A bicycle wants 20 km/h unless its type says otherwise.
    for (kind, speed) in
        [(r#"vClass="bicycle""#, 5.56), (r#"speedFactor="0.8""#, 8.0), (r#"desiredMaxSpeed="4""#, 4.0)]
    {
        let routes =
            format!(r#"<vType id="t" speedDev="0" {kind}/>{}"#, north(r#"id="v" type="t" depart="0""#, ""));
        let arrival = trips_on_road(&routes)[0].number("arrivalSpeed");
        assert!((arrival - speed).abs() < 0.1, "{kind}: {arrival}");
    }
}

#[test]
fn a_trip_runs_from_its_position_to_its_position() {
    let trip =
        &trips_on_road(&north(r#"id="v" depart="0" departPos="50" departSpeed="3" arrivalPos="-100""#, ""))
            [0];
    assert_eq!((trip.number("departPos"), trip.number("departSpeed")), (50.0, 3.0));
    assert!((trip.number("routeLength") - 250.0).abs() < 1.5, "{trip:?}");
}

#[test]
fn a_flow_begins_with_the_run_and_scale_multiplies_it() {
    let flow = r#"<flow id="f" from="north" to="north" end="200" period="20"/>"#;
    for (scale, count) in [(1, 5), (2, 10)] {
        let options = format!(r#"<begin value="100"/><scale value="{scale}"/>"#);
        assert_eq!(run(ROAD, flow, "", &options).0["arrived"], count);
    }
}

#[test]
fn a_vehicle_that_parks_leaves_the_lane_free_until_its_time() {
    let parks = north(
        r#"id="parks" depart="0""#,
        r#"<stop lane="north_0" endPos="100" until="120" parking="true"/>"#,
    );
    let trips = trips_on_road(&(parks + &north(r#"id="passes" depart="20""#, "")));
    assert_eq!((trips[0].text("id"), trips[0].number("waitingTime")), ("passes", 0.0));
    assert!((150.0..160.0).contains(&trips[1].number("arrival")), "{trips:?}");
}

#[test]
fn a_long_stop_has_room_for_two_buses() {
    let bus = |id: u8| {
        north(&format!(r#"id="{id}" type="bus" depart="{}""#, 8 * id), r#"<stop busStop="s" until="100"/>"#)
    };
    let stop = r#"<additional><vType id="bus" vClass="bus"/><busStop id="s" lane="north_0" startPos="100" endPos="140"/></additional>"#;
    let trips = run(ROAD, &(bus(0) + &bus(1)), stop, "").1;
    assert!(trips.len() == 2 && trips.iter().all(|it| it.number("stopTime") > 60.0), "{trips:?}");
}

#[test]
fn a_trip_that_cannot_be_driven_is_skipped_where_sumo_goes_on() {
    let trips =
        r#"<trip id="back" depart="0" from="out" to="in"/><trip id="on" depart="1" from="in" to="out"/>"#;
    let (report, _) = run(LIT, trips, "", r#"<ignore-route-errors value="true"/>"#);
    assert_eq!([&report["skipped"], &report["arrived"]], [1, 1]);
}

#[test]
fn trips_between_zones_and_junctions_find_their_edges() {
    let zones = r#"<additional><taz id="west" edges="in"/><taz id="east" edges="out"/></additional>"#;
    let trips = r#"<trip id="z" depart="0" fromTaz="west" toTaz="east"/><trip id="j" depart="9" fromJunction="a" toJunction="c"/>"#;
    let trips = run(LIT, trips, zones, r#"<junction-taz value="true"/>"#).1;
    let ends: Vec<_> = trips.iter().map(|it| [it.text("departLane"), it.text("arrivalLane")]).collect();
    assert_eq!(ends, [["in_0", "out_0"]; 2]);
}
