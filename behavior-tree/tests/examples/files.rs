use std::fs;
use std::path::{Path, PathBuf};

use ca2rve_behavior_tree::xml::{Document, Version};

use crate::xml::{file, registry, tree};

fn write(folder: &Path, name: &str, includes: &[&str], trees: &str) -> PathBuf {
    let includes: String = includes.iter().map(|path| format!("<include path=\"{path}\"/>")).collect();
    fs::write(folder.join(name), file(&(includes + trees))).expect("a written file");
    folder.join(name)
}

#[test]
fn includes_are_relative_to_their_file_and_read_once() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::create_dir(folder.join("parts")).unwrap();
    let main =
        write(folder, "main.xml", &["parts/a.xml", "parts/b.xml"], &tree("Main", r#"<SubTree ID="A"/>"#));
    write(folder, "parts/a.xml", &["b.xml"], &tree("A", r#"<SubTree ID="B"/>"#));
    write(folder, "parts/b.xml", &[], &tree("B", "<Say/>"));
    let document = Document::load(&main).unwrap();
    assert_eq!((document.node_count(), document.build(&registry()).unwrap().nodes().len()), (1, 3));

    for (includes, body, message) in [
        (&["../main.xml"][..], "<Say/>", "the includes form a cycle"),
        (&["absent.xml"], "<Say/>", "cannot include `absent.xml`"),
        (&["."], "<Say/>", "it is not a file"),
        (&[], r#"<SubTree ID="Main"/>"#, "cycle: Main -> A -> B -> Main"),
        (&[], "<Shout/>", "not registered"),
    ] {
        let at_fault = write(folder, "parts/b.xml", includes, &tree("B", body));
        let error = Document::load(&main).and_then(|document| document.build(&registry())).unwrap_err();
        assert!(error.to_string().contains(message), "{error}");
        assert_eq!((error.file(), error.line()), (Some(&*at_fault), Some(2)));
    }
}

#[test]
fn utf_16_is_read() {
    let text = file(&tree("Straße", "<Say/>"));
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>())
        .unwrap();
    assert_eq!(Document::load(&file), Document::parse(&text));
}

/// The data's own list gives the counts of trees and nodes.
#[test]
fn real_files_load_and_survive_a_round_trip() {
    let Some(data) = std::env::var_os("CA2RVE_DATA").map(PathBuf::from) else {
        return eprintln!("skipped: CA2RVE_DATA is not set");
    };
    let list = fs::read_to_string(data.join("SOURCES.tsv")).unwrap();
    let rows: Vec<_> = list.lines().filter(|row| row.starts_with("behavior-trees/")).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let document = Document::load(data.join(row.split('\t').next().unwrap())).unwrap();
        let counts = format!("trees={} nodes={} ", document.tree_ids().count(), document.node_count());
        assert!(row.contains(&counts), "{counts}in {row}");
        assert!(document.main_tree().is_some(), "{row}");
        let new = document.to_xml(Version::V4).unwrap();
        assert_eq!(Document::parse(&new).unwrap(), document, "{row}");
        if row.contains("format=absent") {
            assert_eq!(Document::parse(&document.to_xml(Version::V3).unwrap()).unwrap(), document, "{row}");
        }
    }
}
