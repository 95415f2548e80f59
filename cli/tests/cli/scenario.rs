//! Scenario files as INPUT.

use crate::support::Folder;

const SCENARIO: &str = r#"
version = 1
duration = 12
demand = { vehicles = 30 }
observers = [{ at = [0, -130] }]
populations = [{ tree = "driver.xml" }]

[[triggers]]
name = "begin"
when = { time = 2 }
commands = [
    { spawn = { name = "Ada", lane = "school-circus_0", at = 20 } },
    { go = "Bo" },
    { walk = { path = [[0, -136], [50, -136]], speed = 1 } },
]
"#;

#[test]
fn a_scenario_runs_with_the_exported_tree_and_tells_its_story() {
    let folder = Folder::with(&[("lesson.toml", SCENARIO)]);
    assert_eq!(folder.report("tree --stock driver.xml")["trees"], 1);
    folder.refuses("tree --stock driver.xml", &["exists already"]);

    let report = folder.report("run lesson.toml --vehicles 5 --trajectories poses.csv");
    assert_eq!((&report["simulated_s"], &report["departed"]), (&12.0.into(), &6.into()));
    let story: Vec<_> =
        report["story"].as_array().unwrap().iter().map(|it| it["text"].as_str().unwrap()).collect();
    assert_eq!(story, ["begin", "begin: nobody is called \"Bo\""]);
    let poses = folder.text("poses.csv");
    assert!(poses.lines().any(|row| row.starts_with("12,Ada,car,") && row.ends_with(",cognitive")));
    assert!(poses.lines().any(|row| row.starts_with("12,") && row.contains(",pedestrian,10.000,-136.000,")));
}

#[test]
fn a_misspelt_key_is_named_with_its_line() {
    let folder = Folder::with(&[("lesson.toml", "version = 1\nduraton = 5")]);
    folder.refuses("run lesson.toml", &["lesson.toml: line 2", "`duration`"]);
}
