//! Typed values that leaves share, and that nodes read.

use ca2rve_behavior_tree::{Blackboard, Key, Leaves, Node, Status, Tree};

const MOOD: Key<String> = Key::new("mood");
const KNOCKS: Key<i64> = Key::new("knocks");

struct Guard(Blackboard, String);

impl Leaves<char> for Guard {
    fn tick(&mut self, leaf: &char) -> Status {
        self.1.push(*leaf);
        Status::Success
    }

    fn blackboard(&self) -> Option<&Blackboard> {
        Some(&self.0)
    }
}

fn board() -> Blackboard {
    let mut board = Blackboard::new();
    board.set(&MOOD, "cross".into()).expect("a new key");
    board.set(&KNOCKS, 3).expect("a new key");
    board
}

#[test]
fn switches_and_loops_read_it() {
    let cases = [("calm", Node::leaf('C')), ("cross", Node::repeat("knocks", Node::leaf('K')))];
    let tree = Tree::new(Node::switch("mood", cases, Node::leaf('?'))).unwrap();
    let mut guard = Guard(board(), String::new());
    assert_eq!(tree.tick_eagerly(&mut tree.new_state(), 0.0, &mut guard, 9), Ok(Status::Success));
    assert_eq!(guard.1, "KKK");
}

#[test]
fn an_entry_keeps_its_type_until_it_is_removed() {
    let (mut changed, key) = (board(), Key::<f64>::new("knocks"));
    let message = changed.set(&key, 0.5).unwrap_err().to_string();
    assert!(message.contains("`knocks`") && message.contains("f64") && changed == board(), "{message}");
    changed.remove(&KNOCKS);
    assert_eq!((changed.get(&KNOCKS), changed.clone().set(&key, 0.5)), (Ok(None), Ok(())));
}

#[test]
#[cfg(feature = "serde")]
fn the_frozen_sample_of_version_1_loads() {
    let sample = r#"{"version":1,"data":{"knocks":{"Whole":3},"mood":{"Text":"cross"}}}"#;
    assert_eq!(serde_json::from_str::<Blackboard>(sample).unwrap(), board());
    assert_eq!(postcard::from_bytes::<Blackboard>(&postcard::to_stdvec(&board()).unwrap()).unwrap(), board());
}
