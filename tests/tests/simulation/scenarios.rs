//! Scenario files: the frozen sample, and faults.

use std::collections::BTreeSet;

use ca2rve_simulation::{Event, Scenario};

use crate::support::{events_of, refusal};

#[test]
fn the_frozen_sample_opens_whole() {
    let scenario =
        Scenario::open(concat!(env!("CARGO_MANIFEST_DIR"), "/samples/v1-scenario/scenario.toml")).unwrap();
    let mut town = scenario.build().unwrap();
    assert_eq!((scenario.duration(), town.clock().dt(), town.map().junctions().len()), (Some(30.0), 0.2, 9));
    assert_eq!(
        [town.props().count(), town.obstacles().count(), town.signs().count(), town.trips_to_come()],
        [1; 4]
    );
    assert!(events_of(&mut town, 20.0).contains(&Event::Triggered("begin".into())));
    assert_eq!((town.members().len(), town.walkers().count(), town.statistics().collisions), (33, 1, 0));
    // The fixed profile, the published prototype, and the two respondents at either end of the scale.
    let agreeableness: BTreeSet<_> = town
        .members()
        .iter()
        .map(|it| (it.agent().character().profile().values()[3] * 100.0).round() as i32)
        .collect();
    assert_eq!(agreeableness, BTreeSet::from([50, -54, 100, -100]));
    assert!(town.members().iter().all(|it| it.agent().mind().style().headway() == 2.5));
}

#[test]
fn a_fault_names_the_file_the_line_and_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lesson.toml");
    let trigger = |command: &str| {
        format!("version = 1\n\n[[triggers]]\nname = 'a'\nwhen = {{ time = 1 }}\ncommands = [{command}]")
    };
    let cases = [
        (
            "version = 1\n[demand]\nvehicels = 3".into(),
            "line 3: unknown key or value `vehicels`; the nearest valid one is `vehicles`",
        ),
        (
            trigger("{ distarct = { agent = 'a', seconds = 1 } }"),
            "line 6: unknown key or value `distarct`; the nearest valid one is `distract`",
        ),
        (
            trigger("{ distract = { agent = 'a', second = 1 } }"),
            "line 6: unknown key or value `second`; the nearest valid one is `seconds`",
        ),
        (
            trigger("{ stop_at = { agent = 'a', lane = 'x', at = 1 } }"),
            "line 3: trigger \"a\": command 1: the map has no lane \"x\"",
        ),
        ("version = 2\nnew_key = 1".into(), "it has version 2"),
        ("seed = 1".into(), "it has no version"),
        ("version = 1\nmap = 'absent.xodr'".into(), "line 2: "),
        ("version = 1\nduration = -1".into(), "line 2: the duration"),
        ("version = 1\n[weather]\nfog = 0".into(), "the range of sight"),
        ("version = 1\n[[populations]]\ntree = 'absent.xml'".into(), "absent.xml"),
        ("version = 1\n[[occluders]]\ncentre = [0, nan]\nsize = [1, 1, 1]".into(), "line 2: a coordinate"),
    ];
    for (text, cause) in cases {
        std::fs::write(&path, &text).unwrap();
        let message = refusal(Scenario::open(&path).and_then(|scenario| scenario.build()));
        assert!(message.contains("lesson.toml: ") && message.contains(cause), "{text}\n{message}");
    }
}
