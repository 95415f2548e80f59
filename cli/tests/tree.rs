//! `ca2rve tree`, as a user calls it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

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

fn folder_with(text: &str) -> TempDir {
    let folder = tempfile::tempdir().expect("a temporary folder");
    fs::write(folder.path().join("in.xml"), text).expect("a written file");
    folder
}

fn tree(folder: &Path, arguments: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ca2rve"));
    command.current_dir(folder).arg("tree").args(arguments).output().expect("a started program")
}

fn summary(folder: &Path, arguments: &[&str]) -> Value {
    let output = tree(folder, &[arguments, &["--json"]].concat());
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).expect("one JSON object")
}

#[test]
fn counts_draws_and_rewrites() {
    let folder = folder_with(DRIVER);
    let folder = folder.path();
    let expected = json!({"trees": 2, "nodes": 5, "main_tree": "Driver", "unregistered": ["Honk", "Park"], "warnings": []});
    assert_eq!(summary(folder, &["in.xml", "--dot", "out.dot", "--xml", "out.xml"]), expected);
    assert_eq!(summary(folder, &["out.xml"]), expected);
    let dot = fs::read_to_string(folder.join("out.dot")).unwrap();
    assert!(dot.starts_with("digraph") && dot.contains(r#"Honk\nsay \"hi\""#), "{dot}");
    let text = String::from_utf8(tree(folder, &["in.xml"]).stdout).unwrap();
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
        let folder = folder_with(&DRIVER.replace(r#"<Sleep msec="300"/>"#, body));
        let output = tree(folder.path(), &["in.xml", "--dot", "out.dot"]);
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(message.contains("in.xml: line 9") && message.contains(cause), "{message}");
        assert!(!folder.path().join("out.dot").exists());
    }
}

#[test]
fn the_input_is_never_replaced() {
    let folder = folder_with(DRIVER);
    let output = tree(folder.path(), &["in.xml", "--dot", "./in.xml"]);
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(fs::read_to_string(folder.path().join("in.xml")).unwrap(), DRIVER);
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
        let summary = summary(Path::new(&data), &[row.split('\t').next().unwrap()]);
        let counts = format!("trees={} nodes={} ", summary["trees"], summary["nodes"]);
        assert!(row.contains(&counts), "{counts}in {row}");
    }
}
