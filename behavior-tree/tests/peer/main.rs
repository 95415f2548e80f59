//! Replays runs that `record.py` recorded in BehaviorTree.CPP itself.
#![cfg(feature = "xml")]

use std::collections::VecDeque;

use ca2rve_behavior_tree::xml::{Document, Model, Registry};
use ca2rve_behavior_tree::{Evaluator, Leaves, Parameter, Script, Status};

#[derive(Default)]
struct Replay {
    a: u8,
    b: u8,
    n: u32,
    answers: VecDeque<Status>,
    calls: Vec<String>,
}

const LETTERS: [(Status, char); 4] =
    [(Status::Success, 'S'), (Status::Failure, 'F'), (Status::Running, 'R'), (Status::Skipped, 'K')];

fn letter(status: Status) -> char {
    LETTERS.iter().find(|(other, _)| *other == status).map_or('?', |(_, letter)| *letter)
}

impl Leaves<u32> for Replay {
    fn tick(&mut self, leaf: &u32) -> Status {
        let status = self.answers.pop_front().unwrap_or(Status::Error);
        self.calls.push(format!("{leaf}{}", letter(status)));
        status
    }

    fn halt(&mut self, leaf: &u32) {
        self.calls.push(format!("{leaf}!"));
    }

    fn parameter(&mut self, _: &Parameter) -> Option<f64> {
        Some(self.a.into())
    }

    fn evaluator(&mut self) -> Option<&mut dyn Evaluator> {
        Some(self)
    }
}

impl Evaluator for Replay {
    fn evaluate(&mut self, script: &Script) -> Result<bool, String> {
        let (head, number) = script.text().split_at(3);
        let number: u32 = number.parse().map_err(|_| "no number")?;
        let variable = if head.starts_with('a') { self.a } else { self.b };
        if head == "n+=" {
            self.n += number;
        }
        Ok((u32::from(variable) == number) == head.ends_with("=="))
    }
}

#[test]
fn calls_halts_statuses_and_scripts_match_behaviortree_cpp() {
    let registry =
        Registry::new().register(Model::action("Do").input("id"), |ports| ports.parse("id"), |_| None);
    let lines: Vec<_> = include_str!("recorded.txt").lines().collect();
    assert!(!lines.is_empty());
    let mut differences = Vec::new();
    for [body, steps] in lines.as_chunks().0 {
        let text = format!(
            "<root><BehaviorTree>{}</BehaviorTree></root>",
            body.replace("<Is", "<Do").replace("name=", "id=")
        );
        let tree = Document::parse(&text).unwrap().build(&registry).unwrap();
        let (mut state, mut replay) = (tree.new_state(), Replay::default());
        for (number, step) in steps.split(' ').enumerate() {
            let fields: Vec<_> = step.split(':').collect();
            (replay.a, replay.b) = (step.as_bytes()[0] - b'0', step.as_bytes()[1] - b'0');
            let answer =
                |written| LETTERS.iter().find(|(_, letter)| *letter == written).map(|(status, _)| *status);
            replay.answers = fields[1].chars().filter_map(answer).collect();
            let status = if fields[2] == "H" {
                tree.halt(&mut state, &mut replay).unwrap();
                'H'
            } else {
                letter(tree.tick(&mut state, 0.0, &mut replay))
            };
            let ours = format!(
                "{}:{}:{status}:{}",
                fields[0],
                std::mem::take(&mut replay.calls).join(","),
                replay.n
            );
            if ours != step {
                differences.push(format!("{body}\n{steps}\nstep {number} is {step}, but we give {ours}"));
                break;
            }
        }
    }
    differences.sort_by_key(String::len);
    assert!(differences.is_empty(), "{} trees differ:\n{}", differences.len(), differences.join("\n"));
}
