//! Given files answer as the same files on a disk do.
#![allow(clippy::unwrap_used)]

use std::io::read_to_string;

use ca2rve_files::Files;

const TREE: [(&str, &str); 4] = [("a/b/one", "1"), ("a/two", "22"), ("a.txt", "333"), ("ab/empty", "")];

#[test]
fn memory_answers_as_the_disk_does() {
    let folder = tempfile::tempdir().unwrap();
    let root = folder.path().canonicalize().unwrap();
    for (name, text) in TREE {
        std::fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        std::fs::write(root.join(name), text).unwrap();
    }
    let given = Files::from_iter(TREE.map(|(name, text)| (root.join(name), text)));
    for name in ["a/b/one", "a/./b/../two", "a/b/../../a.txt", "ab/empty", "a", "a/b", "a/tw", "a/b/two", "c"]
    {
        let answers = |files: &Files| {
            let path = root.join(name);
            let read = files.open(&path).and_then(|file| Ok((file.size(), read_to_string(file)?)));
            (
                read.ok(),
                files.canonicalize(&path).map_err(|it| it.kind()),
                files.exists(&path),
                files.is_file(&path),
            )
        };
        assert_eq!(answers(&given), answers(&Files::disk()), "{name}");
    }
}

#[test]
fn a_relative_path_may_lead_out_of_the_folder() {
    let given = Files::from_iter([("../maps/town", "roads")]);
    assert!(given.is_file("lessons/../../maps/town"));
    assert!(!given.exists("maps/town"));
}
