//! `ca2rve study`, run as a user runs it.

use serde_json::json;

use crate::support::Folder;

const TIPI: &str = "a,b,c,d,e,f,g,h,i,j\n7,1,6,2,5,3,4,4,3,5\n1,2,3,4,5,6,7,6,5,4\n0,NA,4,4,4,,4,4,4,4\n";

#[test]
fn tipi_answers_are_scored() {
    let folder = Folder::with(&[("in.csv", TIPI)]);
    let report = folder.report("study in.csv --inventory tipi --scores out.csv");
    assert_eq!(folder.text("out.csv"), "O,C,E,A,N\n4,5,6,5.5,3.5\n4.5,2.5,1.5,6.5,3.5\n4,4,,4,4\n");
    assert_eq!(
        [&report["respondents"], &report["mean"]["E"], &report["sd"]["E"]],
        [&json!(3), &json!(3.75), &json!(2.25)]
    );
    assert_eq!(report["classes"], json!([]));
    assert!(report["warnings"][0].as_str().unwrap().contains("0 in row 4"));

    let table = folder.printed("study in.csv --inventory tipi");
    assert!(table.lines().any(|line| line.starts_with("extraversion") && line.contains("3.7500")));
}

#[test]
fn a_key_scores_its_traits_and_classes_are_found() {
    let folder = Folder::with(&[
        ("key.csv", "item,trait,reversed\ncalm,N,1\ncurious,O,0\n"),
        ("in.csv", "curious;calm\n3;3\n2;2\n2,5;2,5\n-3;-3\n"),
    ]);
    let report = folder.report("study in.csv --key key.csv --scale -3..3 --classes 2 --scores out.csv");
    assert_eq!(report["classes"][0]["size"], 3);
    assert_eq!(
        report["classes"][0]["prototype"],
        json!({"O": 2.5, "C": null, "E": null, "A": null, "N": -2.5})
    );
    assert!(report["warnings"].to_string().contains("no item for trait C"));
    assert!(folder.text("out.csv").starts_with("O,C,E,A,N\n3,,,,-3\n"));
}

#[test]
fn bad_input_exits_with_2_and_leaves_files_alone() {
    let bad = TIPI.replace("1,2,3", "1,two,3");
    let folder = Folder::with(&[("in.csv", TIPI), ("bad.csv", &bad), ("out.csv", "earlier")]);
    for (arguments, words) in [
        ("bad.csv --inventory tipi --scores out.csv", &["bad.csv", "row 3, column 2", "\"two\""][..]),
        ("in.csv --inventory tipi --classes 2 --scores out.csv", &["in.csv", "\"N\" has no variance"]),
        ("in.csv --inventory tipi --scores ./in.csv", &["would overwrite"]),
        ("absent.csv --inventory tipi", &["absent.csv"]),
        ("in.csv --key bad.csv --scale 1..7", &["bad.csv", "\"item\""]),
        ("in.csv --key bad.csv --scale 7", &["MIN..MAX"]),
        ("in.csv --key bad.csv", &["--scale"]),
        ("in.csv --inventory tipi --scale 1..5", &["--scale"]),
        ("in.csv --inventory tipi --seed 1", &["--classes"]),
        ("in.csv", &["--inventory"]),
    ] {
        folder.refuses(&format!("study {arguments}"), words);
    }
    assert_eq!([folder.text("out.csv"), folder.text("in.csv")], ["earlier", TIPI]);
}

#[test]
fn a_real_study_has_its_known_means() {
    let Ok(data) = std::env::var("CA2RVE_DATA") else {
        return eprintln!("skipped: CA2RVE_DATA is not set");
    };
    let answers = std::fs::read_to_string(format!("{data}/personality/tipi_items.csv")).unwrap();
    let report = Folder::with(&[("in.csv", &answers)]).report("study in.csv --inventory tipi");
    let means =
        ["O", "C", "E", "A", "N"].map(|letter| format!("{:.4}", report["mean"][letter].as_f64().unwrap()));
    assert_eq!(means, ["5.5119", "4.3481", "3.1653", "4.2965", "4.0270"]);
}
