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

const PLAYBACK: &str = r#"
version = 1
map = "grid:2:200"
[[triggers]]
name = "play"
when = { time = 1 }
commands = [{ playback = { name = "lead", kind = "bus", file = "lead.csv" } }]
"#;

#[test]
fn a_playback_follows_its_file_and_then_leaves() {
    let plain = "time,x,y,heading,speed\n0,20,-1.75,0,4\n2,28,-1.75,0,4\n4,32,-1.75,0,0\n";
    let as_saved = "\u{feff}\"Speed\", note,time,x,y,heading\r\n4,a,0,20,-1.75,0\r\n4,,2,28,-1.75,0\r\n0,,4,32,-1.75,0\r\n,,,,,\r\n";
    for table in [plain, as_saved] {
        let folder = Folder::with(&[("scene.toml", PLAYBACK), ("lead.csv", table)]);
        folder.report("run scene.toml --duration 2 --save half.snapshot");
        folder.refuses("run scene.toml --trajectories lead.csv", &["lead.csv"]);
        std::fs::remove_file(folder.path("lead.csv")).unwrap();
        folder.report("run --resume half.snapshot --duration 6 --every 1 --trajectories poses.csv");
        let rows = folder.rows("poses.csv");
        let poses: Vec<_> = rows.iter().map(|row| ["time", "x", "speed"].map(|it| row.number(it))).collect();
        assert_eq!(poses[poses.len() - 3..], [[3.0, 28.0, 4.0], [4.0, 30.0, 2.0], [5.0, 32.0, 0.0]]);
        assert!(rows.iter().all(|row| row.text("id") == "lead" && row.text("kind") == "bus"));
    }
}

#[test]
fn a_faulty_playback_is_named_with_its_line() {
    for (table, cause) in [
        ("when,x,y,heading,speed\n0,1,2,0,0", "no column named \"time\""),
        (
            "time,x,y,heading,speed\n0,1,2,0,0\n1,1,two,0,0",
            "row 3, column 3 (\"y\"): \"two\" is not a number",
        ),
        (
            "time,x,y,heading,speed\n1,1,2,0,0\n1,1,2,0,0",
            "row 3, column 1 (\"time\"): the time is 1, but must rise",
        ),
        (
            "time,x,y,heading,speed\n0,1,2,0,0\n1,1,2,0,NaN",
            "row 3, column 5 (\"speed\"): the number is missing",
        ),
        (
            "time;x;y;heading;speed\n0;1;2;0;0\n1;1;2;0;150,5",
            "row 3, column 5 (\"speed\"): the speed is 150.5",
        ),
        ("time,x,y,heading,speed\n0,1,2,0,0\n1,1,2,0", "row 3"),
        ("time,x,y,heading,speed\n0,1,2,0,0", "two poses or more"),
    ] {
        Folder::with(&[("scene.toml", PLAYBACK), ("lead.csv", table)])
            .refuses("run scene.toml", &["scene.toml: line 4", "lead.csv", cause]);
    }
}

#[test]
fn a_faulty_appraisal_is_named_with_its_line() {
    for (entry, cause) in [
        ("cutoff = { anger = 1 }", "`cut_off`"),
        ("late = { angr = 1 }", "`anger`"),
        ("late = { fear = -1 }", "fear is -1"),
    ] {
        let folder = Folder::with(&[("scene.toml", &format!("version = 1\n[appraisals]\n{entry}"))]);
        folder.refuses("run scene.toml", &["scene.toml: line 3", cause]);
    }
}

#[test]
fn a_misspelt_key_is_named_with_its_line() {
    let folder = Folder::with(&[("lesson.toml", "version = 1\nduraton = 5")]);
    folder.refuses("run lesson.toml", &["lesson.toml: line 2", "`duration`"]);
}
