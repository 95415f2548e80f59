use std::process::Command;

use ca2rve_road_network::{Access, Side};

use crate::files::{gzipped, open};

pub fn has_netconvert() -> bool {
    let found = Command::new("netconvert").arg("--version").output().is_ok();
    if !found {
        eprintln!("skipped: netconvert is not installed");
    }
    found
}

/// Three streets that meet at this place.
fn fork(lat: f64, lon: f64) -> String {
    let places = [(lat, lon), (lat + 0.001, lon), (lat, lon + 0.001), (lat, lon - 0.001)];
    let nodes =
        (1..).zip(places).map(|(id, (lat, lon))| format!(r#"<node id="{id}" lat="{lat}" lon="{lon}"/>"#));
    let ways = (2..5).map(|id| {
        format!(r#"<way id="{id}"><nd ref="1"/><nd ref="{id}"/><tag k="highway" v="residential"/></way>"#)
    });
    format!(r#"<osm version="0.6">{}</osm>"#, nodes.chain(ways).collect::<String>())
}

#[test]
fn the_country_decides_the_driving_side() {
    if !has_netconvert() {
        return;
    }
    // Dover, Calais, Gibraltar and Tokyo.
    for (lat, lon, side) in [
        (51.13, 1.31, Side::Left),
        (50.95, 1.86, Side::Right),
        (36.14, -5.35, Side::Right),
        (35.68, 139.76, Side::Left),
    ] {
        let map = open("a, b.osm.gz", &gzipped(fork(lat, lon).as_bytes())).unwrap();
        let streets =
            map.segments().filter(|(_, lane)| lane.road().is_some() && lane.access().admits(Access::CAR));
        assert_eq!((map.driving_side(), streets.count()), (side, 6));
    }
    let error = open("a.osm", fork(50.0, 8.0).replace("highway", "barrier").as_bytes()).unwrap_err();
    assert!(error.cause().starts_with("netconvert failed"), "{error}");
}

#[test]
fn faulty_data_is_refused_before_conversion() {
    for (text, cause) in [
        ("<osm/>".into(), "no node"),
        (fork(95.0, 0.0), "<node"),
        (format!("<!DOCTYPE osm>{}", fork(1.0, 1.0)), "DOCTYPE"),
    ] {
        let error = open("a.osm", text.as_bytes()).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

/// Runs itself again with an empty PATH.
#[test]
fn without_netconvert_the_error_says_how_to_install_it() {
    if std::env::var_os("CA2RVE_TEST_WITHOUT_SUMO").is_some() {
        return assert!(
            open("a.osm", fork(50.0, 8.0).as_bytes())
                .unwrap_err()
                .cause()
                .contains("pip install eclipse-sumo")
        );
    }
    let empty = tempfile::tempdir().unwrap();
    let mut again = Command::new(std::env::current_exe().unwrap());
    again
        .arg("without_netconvert")
        .env("CA2RVE_TEST_WITHOUT_SUMO", "1")
        .env("PATH", empty.path())
        .env_remove("SUMO_HOME");
    assert!(String::from_utf8_lossy(&again.output().unwrap().stdout).contains("ok. 1 passed"));
}

#[test]
fn tags_say_which_streets_have_sidewalks() {
    if !has_netconvert() {
        return;
    }
    let tagged = |text: String, node: u8, tags: &str| {
        let end = format!(r#"<nd ref="{node}"/>"#);
        text.replace(&end, &format!("{end}{tags}"))
    };
    let text = tagged(fork(50.0, 8.0), 2, r#"<tag k="sidewalk" v="no"/>"#);
    let text = tagged(text, 3, r#"<tag k="sidewalk" v="both"/><tag k="maxspeed" v="70"/>"#);
    let map = open("a.osm", text.as_bytes()).unwrap();
    let has_sidewalk = |name| crate::lane(&map, name).access() == Access::PEDESTRIAN;
    assert_eq!(["2_0", "-2_0", "3_0", "-3_0", "4_0"].map(has_sidewalk), [false, false, true, true, true]);
}
