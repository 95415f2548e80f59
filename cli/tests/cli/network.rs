//! `ca2rve network`.

use serde_json::json;

use crate::support::{Folder, ROAD};

#[test]
fn a_grid_has_the_parts_that_its_size_implies() {
    // 12 streets of two roads. Each arm joins every other, at 4 corners, 4 T-junctions and a crossroads.
    let connectors = 4 * 2 + 4 * 6 + 12;
    let expected = json!({"roads": 24, "lanes": 24, "connectors": connectors, "junctions": 9, "signals": 0, "warnings": []});
    let folder = Folder::with(&[]);
    assert_eq!(folder.report("network grid:3"), expected);
    assert!(folder.printed("network grid:3").contains("24 lanes, 44 connectors"));
}

#[test]
fn centre_lines_are_written_in_driving_order() {
    let folder = Folder::with(&[("road.net.xml", ROAD)]);
    folder.report("network road.net.xml --lanes out.csv");
    assert!(folder.text("out.csv").starts_with("lane,kind,x,y,z\n"));
    let rows = folder.rows("out.csv");
    assert!(
        rows.iter()
            .all(|row| (row.text("lane"), row.text("kind"), row.number("x")) == ("north_0", "lane", 10.0))
    );
    let northings: Vec<_> = rows.iter().map(|row| row.number("y")).collect();
    assert!(northings.is_sorted() && matches!(northings[..], [0.0, .., 400.0]), "{northings:?}");
}

#[test]
fn a_link_to_an_absent_road_is_a_warning_that_names_it() {
    let map = r#"<OpenDRIVE><header revMajor="1" revMinor="4"/>
      <road id="1" length="100" junction="-1">
        <link><successor elementType="road" elementId="nowhere" contactPoint="start"/></link>
        <planView><geometry s="0" x="0" y="0" hdg="0" length="100"><line/></geometry></planView>
        <lanes><laneSection s="0"><right>
          <lane id="-1" type="driving"><width sOffset="0" a="3.5" b="0" c="0" d="0"/></lane>
        </right></laneSection></lanes>
      </road></OpenDRIVE>"#;
    let summary = Folder::with(&[("map.xodr", map)]).report("network map.xodr");
    assert_eq!(summary["lanes"], 1);
    assert!(summary["warnings"].to_string().contains("nowhere"), "{summary}");
}
