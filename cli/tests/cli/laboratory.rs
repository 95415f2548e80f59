//! From a questionnaire to tables of behaviour.

use std::collections::BTreeMap;
use std::fs;

use crate::support::Folder;

const ANSWERS: &str = "who,TIPI1,TIPI2,TIPI3,TIPI4,TIPI5,TIPI6,TIPI7,TIPI8,TIPI9,TIPI10
\"Lee, J\",4,1,7,1,4,4,7,1,7,4
17,4,7,1,7,4,4,1,7,1,4
=1+1,4,4,4,4,4,4,4,4,4,4
";

fn rows(folder: &Folder, name: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_path(folder.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
}

#[test]
fn respondents_keep_their_ids_through_tasks_and_traffic() {
    let folder = Folder::with(&[("answers.csv", ANSWERS)]);
    folder
        .printed("study answers.csv --inventory tipi --id who --participants people.csv --scores scores.csv");
    assert_eq!((&*rows(&folder, "scores.csv")[1]["id"], &*rows(&folder, "scores.csv")[1]["N"]), ("17", "7"));
    let report = folder.report("tasks people.csv --tasks following,free_road --ideal --out tasks.csv");
    let tasks = rows(&folder, "tasks.csv");
    assert_eq!(Vec::from_iter(tasks.iter().map(|it| &*it["id"])), ["Lee, J", "17", "'=1+1"]);
    // The stock mapping gives 1 - 0.075 C - 0.08 A + 0.04 N times the limit.
    let speed = report["rows"][1]["free_speed"].as_f64().unwrap();
    assert!((speed * 3.6 / 50.0 - 1.195).abs() < 0.01, "{speed}");

    folder.printed(
        "run crossroads --participants people.csv --behaviour b.csv --conflicts c.csv --save s --duration 60",
    );
    folder.printed("run --resume s --behaviour b.csv --duration 30");
    let drivers = rows(&folder, "b.csv");
    assert_eq!(
        Vec::from_iter(drivers.iter().map(|it| (&*it["participant"], &*it["seconds"])))[1],
        ("17", "90.0")
    );
    let header = |name| fs::read_to_string(folder.path(name)).unwrap();
    let wanted = "id,O,C,E,A,N,km,free_speed,time_gap,accepted_gap,lane_changes,hard_brakes,conflicts,violations,time_loss,peak_negative";
    assert!(drivers.len() == 3 && header("b.csv").starts_with(wanted));
    assert!(header("c.csv").starts_with("time,id,other,type,x,y,ttc,pet,drac"));
}

#[test]
fn a_recording_gives_a_driver_and_bad_tables_name_their_place() {
    let row = |time: u32| format!("{time};{},5;10;{};10;4,5\r\n", 26 + 10 * time, 10 * time);
    let drive = format!(
        "Time;Leader position;leader_speed;follower_position;follower_speed;leader_length\r\n{}",
        String::from_iter((0..200).map(row))
    );
    let backward = drive.replace("\n7;", "\n5;");
    let folder = Folder::with(&[
        ("drive.csv", &drive),
        ("back.csv", &backward),
        ("scores.csv", "O,C,E,A,N\n4,4,4,4,4"),
    ]);
    let found = &folder.report("calibrate drive.csv --held-out 0.5")["rows"][0];
    assert!(
        found["gap_error"].as_f64().unwrap() < 0.03 && found["headway"].as_f64().unwrap() > 1.5,
        "{found}"
    );
    folder.refuses("calibrate back.csv", &["back.csv", "row 9", "Time", "does not come after"]);
    folder.refuses("calibrate scores.csv", &["no column", "leader_speed"]);
    folder.refuses("calibrate drive.csv --out drive.csv", &["named twice"]);
    folder.refuses("tasks scores.csv", &["scores.csv", "row 2, column 1", "-1 to 1"]);
    folder.refuses("run --participants scores.csv", &["scores.csv", "row 2, column 1"]);
    folder.refuses("run --conflicts c.csv --ttc -1", &["ttc threshold"]);
    folder.refuses("run --ttc 2", &["--conflicts"]);
}
