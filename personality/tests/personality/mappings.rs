use crate::{assert_near, assert_refused, assert_round_trips};
use ca2rve_personality::{Mapping, Profile, Prototype, TaskParameter, Traits};

/// Frozen: every later release must read this file.
const VERSION_1: &str = include_str!("mapping-v1.toml");

#[test]
fn version_1_is_read_and_written() {
    let mapping = Mapping::from_toml(VERSION_1).unwrap();
    assert_eq!(mapping.get("politeness"), Some(&TaskParameter::politeness()));
    let values: Vec<_> =
        mapping.iter().map(|(_, p)| p.value(&Prototype::Undercontrolled.profile())).collect();
    assert_near(&values, &[1.0 - 0.8 * 0.3, 1.5 * (-0.18_f64).exp(), 0.224], 1e-12);
    assert_eq!(Mapping::from_toml(&mapping.to_toml().unwrap()).unwrap(), mapping);
    assert_round_trips(&mapping);
}

#[test]
fn a_file_saved_on_windows_is_the_same() {
    let windows = format!("\u{feff}{}", VERSION_1.lines().collect::<Vec<_>>().join("\r\n"));
    assert_eq!(Mapping::from_toml(&windows).unwrap(), Mapping::from_toml(VERSION_1).unwrap());
}

#[test]
fn faults_are_named_with_their_place() {
    for (from, to, words) in [
        ("version = 1", "", "must start with `version = 1`"),
        ("version = 1", "version = 2\nnew = 1", "has version 2"),
        ("c = 0.3", "X = 0.3", "line 9, parameter \"headway\": unknown trait \"X\""),
        ("c = 0.3", "c = 0.3, C = 0.1", "given twice"),
        ("base = 1.5", "base = nan", "the base is NaN"),
        ("base = 1.5", "bass = 1.5", "line 10"),
        ("[0.8, 2.5]", "[2.5, 0.8]", "is empty"),
        ("[0.8, 2.5]", "[0,8, 2,5]", "expected 2 numbers in the range, found 4"),
        ("\"exponential\"", "\"wavy\"", "wavy"),
        ("[1, 0.2]", "[1, 0,2]", "line"),
    ] {
        assert_refused(Mapping::from_toml(&VERSION_1.replace(from, to)), words);
    }
    assert!(Mapping::from_toml(&format!("version = 1\nx = {}", "[".repeat(100_000))).is_err());
}

#[test]
fn traits_can_have_any_names() {
    let traits = Traits::new(["greed", "piety"]).unwrap();
    let text = "version = 1\n[parameters.bribe]\nbase = 10\nrange = [0, 99]\ncoefficients = { piety = 40 }";
    let mut mapping = Mapping::from_toml_with_traits(text, traits.clone()).unwrap();
    let monk = Profile::from_named(&traits, [("Piety", 0.5)]).unwrap();
    assert_eq!(mapping.get("bribe").unwrap().value(&monk), 30.0);
    mapping.insert("politeness", TaskParameter::politeness());
    assert_refused(mapping.to_toml(), "expected 2 coefficients, found 5");
    assert_refused(Traits::new(["a", "A"]), "named twice");
}
