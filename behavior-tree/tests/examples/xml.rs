use ca2rve_behavior_tree::xml::{Document, Model, Ports, Registry, Version};
use ca2rve_behavior_tree::{Hook, MAX_DEPTH, Node, Status, Tree};

use crate::agent::{Agent, Rig};

/// A leaf is the value of its one port.
pub fn registry() -> Registry<String> {
    Registry::new()
        .register(
            Model::action("Say").input_or("what", "hello"),
            |ports| ports.parse("what"),
            |what: &String| Some(vec![what.clone()]),
        )
        .register(Model::decorator("Loudly"), |_| Ok("loudly".into()), |_| Some(Vec::new()))
}

pub fn file(trees: &str) -> String {
    format!("<root BTCPP_format=\"4\">\n{trees}\n</root>")
}

pub fn tree(id: &str, body: &str) -> String {
    format!("<BehaviorTree ID=\"{id}\">{body}</BehaviorTree>")
}

fn build(text: &str) -> Result<Tree<String>, String> {
    Document::parse(text).and_then(|document| document.build(&registry())).map_err(|error| error.to_string())
}

fn said(tree: &Tree<String>) -> Vec<&String> {
    tree.nodes().filter_map(|node| node.leaf()).collect()
}

fn reloaded(tree: &Tree<String>) -> Tree<String> {
    let text =
        Document::from_tree(tree, "Main", &registry()).and_then(|document| document.to_xml(Version::V4));
    build(&text.expect("an export")).expect("a tree")
}

#[test]
fn an_export_has_the_model_that_an_editor_needs() {
    let tree =
        Tree::new(Node::custom("loudly".into(), [Node::subtree("Greet", Node::leaf("hi".into()))])).unwrap();
    let expected = r#"<?xml version="1.0" encoding="UTF-8"?>
<root BTCPP_format="4" main_tree_to_execute="Main">
  <BehaviorTree ID="Main">
    <Loudly>
      <SubTree ID="Greet" _autoremap="true"/>
    </Loudly>
  </BehaviorTree>
  <BehaviorTree ID="Greet">
    <Say what="hi"/>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Say">
      <input_port name="what" default="hello"/>
    </Action>
    <Decorator ID="Loudly"/>
    <Control ID="FallbackWithMemory"/>
"#;
    let text = Document::from_tree(&tree, "Main", &registry()).unwrap().to_xml(Version::V4).unwrap();
    assert!(text.starts_with(expected), "{text}");
    assert_eq!(build(&text), Ok(tree));
}

#[test]
fn users_text_stays_text() {
    let text = "a < b && \"c\" > 'd'\r\n\t&amp; ]]> ü";
    let tree = Tree::new(Node::leaf(text.to_owned()).named(text).with_script(Hook::While, text)).unwrap();
    assert_eq!(reloaded(&tree), tree);
    let bell = Tree::new(Node::leaf("\x07".to_owned())).unwrap();
    assert!(Document::from_tree(&bell, "Main", &registry()).unwrap().to_xml(Version::V4).is_err());
}

#[test]
fn ports_are_remapped_through_subtrees_and_back() {
    let main = r#"<Sequence><SubTree ID="Part" a="{goal}" b="7"/><SubTree ID="Part" _autoremap="true" what="{=}"/></Sequence>"#;
    let part = r#"<Repeat num_cycles="{b}"><Sequence _skipIf="a > 1">
        <Say what="{a}"/><Say what="{b}"/><Say what="{c}"/><Say what="{@c}"/><Say what="{=}"/><Say what="{d}"/><Say/>
    </Sequence></Repeat>"#;
    let model =
        r#"<TreeNodesModel><SubTree ID="Part"><input_port name="d" default="9"/></SubTree></TreeNodesModel>"#;
    let tree = build(&file(&(tree("Main", main) + &tree("Part", part) + model))).unwrap();
    let first = ["{goal}", "7", "{Part#1/c}", "{c}", "{Part#1/what}", "9", "hello"];
    let second = ["{a}", "{b}", "{c}", "{c}", "{what}", "{d}", "hello"];
    assert_eq!(said(&tree), [first, second].concat());
    assert_eq!(tree.parameters().iter().map(|p| p.name()).collect::<Vec<_>>(), ["b"]);
    assert_eq!(tree.scripts().iter().map(|s| s.resolve("a")).collect::<Vec<_>>(), ["{goal}", "{a}"]);
    assert_eq!(said(&reloaded(&tree)), said(&tree));
}

#[test]
fn version_3_is_translated_both_ways() {
    let nodes = r#"<SequenceStar><Parallel success_threshold="1" failure_threshold="2">
        <SubTree ID="Part" x="key"/><SubTreePlus ID="Part" x="literal" __autoremap="true"/>
    </Parallel></SequenceStar>"#;
    let text =
        format!("<root>{}{}</root>", tree("Main", nodes), tree("Part", r#"<Action ID="Say" what="{x}"/>"#));
    assert_eq!(said(&build(&text).unwrap()), ["{key}", "literal"]);
    let document = Document::parse(&text).unwrap();
    assert_eq!(document.warnings().len(), 1);
    for (version, words) in [
        (Version::V3, ["<SequenceStar>", "success_threshold=\"1\"", " __autoremap"]),
        (Version::V4, ["<SequenceWithMemory>", "success_count=\"1\"", " _autoremap"]),
    ] {
        let written = document.to_xml(version).unwrap();
        assert!(words.iter().all(|word| written.contains(word)), "{written}");
        assert_eq!(Document::parse(&written).unwrap(), document);
    }
    let scripted = Document::parse(&file(&tree("Main", r#"<Say _skipIf="x"/>"#))).unwrap();
    assert_eq!(scripted.to_xml(Version::V3).unwrap_err().to_string(), "line 2: version 3 has no `_skipIf`");
}

#[test]
fn blackboard_nodes_become_scripts() {
    let nodes = r#"<BlackboardCheckString value_A="{door}" value_B="open" return_on_mismatch="SUCCESS">
        <SetBlackboard output_key="speed" value="3"/></BlackboardCheckString>"#;
    let expected = Node::while_do_else(
        Node::script_condition("door == 'open'"),
        Node::script("speed := 3"),
        Node::always_success(),
    );
    assert_eq!(build(&file(&tree("Main", nodes))), Ok(Tree::new(expected).unwrap()));
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (body, message) in [
        ("<Shout/>", "Shout: is not registered; the registry has [Say, Loudly]"),
        (r#"<Say wat="x"/>"#, "Say: has no port `wat`; it has what"),
        ("<Say><Say/></Say>", "Say: takes no children, but has 1"),
        ("<Loudly/>", "Loudly: takes one child, but has 0"),
        ("<Action/>", "Action: needs an ID"),
        ("<Repeat><Say/></Repeat>", "Repeat: needs the port `num_cycles`"),
        (r#"<Sleep msec="soon"/>"#, "Sleep: `soon` is not a finite number"),
        (r#"<Sleep msec="1" sec="1"/>"#, "Sleep: has no port `sec`"),
        (r#"<Say _skipif="x"/>"#, "Say: `_skipif` is spelt `_skipIf`"),
        (
            r#"<RandomSelector weights="1;2"><Say/></RandomSelector>"#,
            "RandomSelector: has 2 values for 1 children",
        ),
        (r#"<SubTree ID="Other"/>"#, "SubTree: no file that was read defines the tree `Other`"),
        (r#"<SubTree ID="Main"/>"#, "subtrees form a cycle: Main -> Main"),
        ("<Sequence>", "ill-formed XML: expected `</Sequence>`"),
    ] {
        let text = format!("\u{feff}{}", file(&tree("Main", &format!("\n{body}"))).replace('\n', "\r\n"));
        let error = build(&text).unwrap_err();
        assert!(error.starts_with(&format!("line 3: {message}")), "{error}");
    }
    for text in
        ["", "words", "<html/>", "<root>", "<root/>", r#"<root BTCPP_format="5"><TreeNodesModel/></root>"#]
    {
        assert!(Document::parse(text).is_err(), "{text}");
    }
    let two = file(&(tree("A", "<Say/>") + &tree("B", "<Say/>")));
    assert!(build(&two).unwrap_err().contains("needs main_tree_to_execute"));
}

#[test]
fn depth_and_size_are_limited_through_subtrees_too() {
    let nested = |depth: usize| {
        file(&tree(
            "Main",
            &format!("{}<Say/>{}", "<Inverter>".repeat(depth - 1), "</Inverter>".repeat(depth - 1)),
        ))
    };
    assert_eq!(build(&nested(MAX_DEPTH)).unwrap().nodes().len(), MAX_DEPTH);
    let calls = |trees: usize, each: usize| {
        let call = |n| format!("<Sequence>{}</Sequence>", format!("<SubTree ID=\"T{n}\"/>").repeat(each));
        file(&(0..trees).map(|n| tree(&format!("T{n}"), &call(n + 1))).collect::<String>())
    };
    for (text, message) in [
        (nested(MAX_DEPTH + 1), "128 nodes deep"),
        (nested(100_000), "128 nodes deep"),
        (calls(5000, 1), "128 nodes deep"),
        (calls(40, 2), "more than 65535 nodes"),
    ] {
        let error = Document::parse(&text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_subtree_defined_elsewhere_is_unregistered_until_supplied() {
    let document =
        Document::parse(&file(&tree("Main", r#"<Sequence><SubTree ID="Part"/><Say/></Sequence>"#))).unwrap();
    assert_eq!(document.unregistered(&Registry::<()>::new()), ["Part", "Say"]);
    let library = Document::parse(&file(&tree("Part", "<Say/>"))).unwrap();
    let whole = document.with_library(library).unwrap();
    assert!(whole.unregistered(&registry()).is_empty());
    assert_eq!(said(&whole.build(&registry()).unwrap()), ["hello", "hello"]);
}

#[test]
fn a_faulty_registry_is_reported() {
    let tree = Tree::new(Node::leaf(1)).unwrap();
    for (registry, message) in [
        (Registry::new().action("Two", 2), "node 0 (Leaf): no entry"),
        (Registry::new().action("Delay", 1), "name of a built-in"),
        (Registry::new().action("One", 1).condition("One", 2), "registered twice"),
        (
            Registry::new().register(Model::action("One").input("name"), |_| Ok(1), |_| None),
            "port called `name`",
        ),
    ] {
        let error = Document::from_tree(&tree, "Main", &registry).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

fn rig(body: &str) -> Rig {
    let letter = |ports: &Ports| ports.parse("letter");
    let registry =
        Registry::new().register(Model::action("Do").input_or("letter", "A"), letter, |_: &char| None);
    let tree =
        Document::parse(&file(&tree("Main", body))).and_then(|it| it.build(&registry)).expect("a tree");
    Rig { state: tree.new_state(), tree, agent: Agent::default() }
}

#[test]
fn try_catch_runs_its_last_child_only_after_a_failure_and_then_fails() {
    let mut rig = rig(r#"<TryCatch><Do/><Do letter="B"/><Do letter="C"/></TryCatch>"#);
    rig.check(0.0, Status::Success, "AB");
    rig.answer('A', Status::Failure);
    rig.answer('C', Status::Running);
    rig.check(1.0, Status::Running, "AC");
    rig.answer('C', Status::Success);
    rig.check(2.0, Status::Failure, "C");
}

#[test]
fn a_key_can_tell_run_once_whether_to_skip() {
    for (value, later) in [(1.0, Status::Skipped), (0.0, Status::Success)] {
        let mut rig = rig(r#"<RunOnce then_skip="{skips}"><Do/></RunOnce>"#);
        rig.agent.parameters.insert("skips", value);
        rig.check(0.0, Status::Success, "A");
        rig.check(1.0, later, "");
    }
}

#[test]
fn a_bare_ampersand_stands_for_itself() {
    let tree = build(&file(&tree("Main", r#"<Say what="a && b &amp; c"/>"#))).unwrap();
    assert_eq!(said(&tree), ["a && b & c"]);
}
