//! `ca2rve tree`, as a user calls it.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::support::{Folder, report_in};

const DRIVER: &str = r#"<root BTCPP_format="4">
  <BehaviorTree ID="Driver">
    <Sequence>
      <SubTree ID="Look"/>
      <SubTree ID="Park"/>
      <Action ID="Honk" name="say &quot;hi&quot;"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Look"><Sleep msec="300"/></BehaviorTree>
</root>"#;

#[test]
fn counts_draws_and_rewrites() {
    let folder = Folder::with(&[("in.xml", DRIVER)]);
    let expected = json!({"trees": 2, "nodes": 5, "main_tree": "Driver", "unregistered": ["Honk", "Park"], "warnings": []});
    assert_eq!(folder.report("tree in.xml --dot out.dot --xml out.xml"), expected);
    assert_eq!(folder.report("tree out.xml"), expected);
    let dot = folder.text("out.dot");
    assert!(dot.starts_with("digraph") && dot.contains(r#"Honk\nsay \"hi\""#), "{dot}");
    let text = folder.printed("tree in.xml");
    assert!(text.contains("Honk, Park"), "{text}");
}

#[test]
fn bad_input_exits_with_2_and_writes_nothing() {
    let deep = format!("{}<Honk/>{}", "<Inverter>".repeat(500), "</Inverter>".repeat(500));
    for (body, cause) in [
        (r#"<SubTree ID="Driver"/>"#, "cycle: Driver -> Look -> Driver"),
        (&deep, "more than 128 nodes deep"),
        (r#"<Sleep msec="soon"/>"#, "`soon`"),
        ("<Sequence>", "</Sequence>"),
    ] {
        let folder = Folder::with(&[("in.xml", &DRIVER.replace(r#"<Sleep msec="300"/>"#, body))]);
        folder.refuses("tree in.xml --dot out.dot", &["in.xml: line 9", cause]);
        assert_eq!(folder.names(), ["in.xml"]);
    }
}

#[test]
fn the_input_is_never_replaced() {
    let folder = Folder::with(&[("in.xml", DRIVER)]);
    folder.refuses("tree in.xml --dot ./in.xml", &["in.xml", "would overwrite"]);
    folder.refuses("tree in.xml --dot new --xml ./new", &["new", "would overwrite"]);
    assert_eq!(folder.text("in.xml"), DRIVER);
}

/// The data's own list gives the counts of trees and nodes.
#[test]
fn real_files_load() {
    let Ok(data) = std::env::var("CA2RVE_DATA") else {
        return eprintln!("skipped: CA2RVE_DATA is not set");
    };
    let list = fs::read_to_string(Path::new(&data).join("SOURCES.tsv")).unwrap();
    let rows: Vec<_> = list.lines().filter(|row| row.starts_with("behavior-trees/")).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let summary = report_in(Path::new(&data), &format!("tree {}", row.split('\t').next().unwrap()));
        let counts = format!("trees={} nodes={} ", summary["trees"], summary["nodes"]);
        assert!(row.contains(&counts), "{counts}in {row}");
    }
}
