use crate::{assert_refused, seeded};
use ca2rve_personality::{Inventory, Result, Scale, Scores, Traits};
use proptest::prelude::*;

const HEADER: &str = "a,b,c,d,e,f,g,h,i,j";
const FIRST: &str = "7,1,6,2,5,3,4,4,3,5";
const SECOND: &str = "1,2,3,4,5,6,7,6,5,4.5";
const SCORES: [f64; 10] = [4.0, 5.0, 6.0, 5.5, 3.5, 4.25, 2.5, 1.5, 6.5, 3.5];

fn tipi(bytes: impl AsRef<[u8]>) -> Result<Scores> {
    Scores::from_csv(bytes.as_ref(), Inventory::tipi())
}

fn key(text: &str) -> Result<Inventory> {
    Inventory::from_csv(text.as_bytes(), &Traits::five_factor(), Scale::new(0.0, 6.0)?)
}

fn clean() -> String {
    format!("{HEADER}\n{FIRST}\n{SECOND}\n")
}

#[track_caller]
fn assert_scored_right(bytes: impl AsRef<[u8]>) {
    let text = String::from_utf8_lossy(bytes.as_ref());
    let scores = tipi(&bytes).unwrap_or_else(|error| panic!("{error} in {text:?}"));
    assert_eq!(scores.respondents().flatten().collect::<Vec<_>>(), SCORES.map(Some), "{text:?}");
}

#[test]
fn dialects_give_the_same_scores() {
    let continental = clean().replace(',', ";").replace('.', ",");
    for text in [
        clean(),
        clean().replace('\n', "\r\n"),
        clean().replace('\n', "\r"),
        clean().replace(',', "\t"),
        clean().replace(',', " , "),
        clean().replace('\n', ",\n"),
        clean().replace("4.5", " \"4.5\""),
        clean().replace("4.5", "\"4,5\""),
        clean().replace('7', "７"),
        clean().trim_end().to_owned(),
        format!("\u{feff}{FIRST}\n{SECOND}"),
        format!("sep=;\n{continental}"),
        continental.replace("7;1;6;2;5;3;4;4;3;5", "7,0;1,0;6,0;2,0;5,0;3,0;4,0;4,0;3,0;5,0"),
    ] {
        assert_scored_right(text);
    }
}

#[test]
fn encodings_give_the_same_scores() {
    for mark in ["", "\u{feff}"] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            assert_scored_right(
                format!("{mark}{}", clean()).encode_utf16().flat_map(order).collect::<Vec<_>>(),
            );
        }
    }
    assert_scored_right([b"Fragebogen f\xfcr 2020\n", clean().as_bytes()].concat());
}

#[test]
fn what_surrounds_the_answers_is_passed_over() {
    let reversed = |row: &str| row.rsplit(',').collect::<Vec<_>>().join(",");
    let numbered = |stem| (1..=10).map(|n| format!("{stem}{n}")).collect::<Vec<_>>().join(",");
    for text in [
        format!("Survey, spring,,,\n,,,\n\n{}", clean()),
        format!("Survey\n{FIRST}\n{SECOND}"),
        format!("```csv\n{}```\n", clean()),
        format!("{HEADER}\n{HEADER}\n{FIRST}\n\n  \n,,,,,,,,,\n# a remark\n{SECOND}\n,,,\n"),
        format!("id,{HEADER},age\n101,{FIRST},30\n102,{SECOND},41\nMean,{FIRST},35"),
        format!("{HEADER},note\n{FIRST},\"two\nlines\"\n{SECOND}"),
        format!("id,{}\n1,{FIRST}\n2,{SECOND}", numbered("Q")),
        format!("{}\n{FIRST}\n{SECOND}", numbered("")),
        [&numbered("tipi_"), FIRST, SECOND].map(reversed).join("\n"),
        ["E,A_r,C,N,O,E_r,A,C_r,N_r,O_r", FIRST, SECOND].map(reversed).join("\n"),
    ] {
        assert_scored_right(text);
    }
}

#[test]
fn a_bad_cell_is_reported_by_row_and_column() {
    for end in ["\n", "\r\n", "\r"] {
        for bad in ["often", "inf", "#DIV/0!", "1e999"] {
            let text = format!("Title\n\n{HEADER},note\n{FIRST},\"x\ny\"\n\n1,2,{bad},4,5,6,7,6,5,4")
                .replace('\n', end);
            assert_refused(tipi(text), &format!("row 6, column 3 (\"c\"): {bad:?} is not a number"));
        }
    }
    let scores = tipi(format!("{HEADER}\n{FIRST}\nNA,n/a,,0,5,6,7,6,5,4")).unwrap();
    assert_eq!((scores.missing(), scores.off_scale()), (3, 1));
    assert_eq!(
        scores.warnings()[0],
        "column 4 (\"d\"): off the scale 1..7 and counted as missing: 0 in row 3"
    );
}

#[test]
fn a_broken_or_ambiguous_table_is_refused() {
    for (text, words) in [
        (String::new(), "the file is empty"),
        (HEADER.to_owned(), "no row of numeric answers"),
        (clean().replace("4.5", "4,5"), "row 3, column 11: the row has 11 cells"),
        (clean().replace('\n', ",\n").replace("4.5", "4,5"), "row 3, column 11"),
        (clean().replace(",4.5", ""), "row 3, column 10 (\"j\"): the row ends"),
        (format!("{HEADER},note\n{FIRST},\"oops\n{SECOND},fine\n"), "row 2: a quote is opened"),
        (format!("id,{HEADER}\n1,{FIRST}\n2,{SECOND}"), "name the items' columns TIPI1 to TIPI10"),
        (clean().replace("a,b", "TIPI1,b"), "no column named \"TIPI2\""),
        ("a,b\n1,2".to_owned(), "expected 10 columns"),
        (",".repeat(2 << 20), "row 1: longer than the limit"),
        ("PK\u{3}\u{4}".to_owned(), "workbook"),
    ] {
        assert_refused(tipi(text), words);
    }
}

#[test]
fn keys_are_read_and_matched_by_name() {
    let inventory =
        key("My key\nReversed;Trait;Item\nTRUE;n;Q1.11\n0;Openness;Q11.1\nno;N;worry a lot").unwrap();
    assert_eq!(inventory.traits().names(), ["O", "N"]);
    let read = |text: &str| Scores::from_csv(text.as_bytes(), inventory.clone());
    let scores = read("Worry_a_lot,q11.1,q1.11\n3,2,1").unwrap();
    assert_eq!(scores.to_study().unwrap().mean().values(), [2.0, 4.0]);
    assert_refused(read("Q11.1,Q1.11\n1,1"), "row 1: the header has no column named \"worry a lot\"");
    assert_refused(read("Q11.1,worry a lot\n1,1"), "fits \"Q11.1\" and another name");
    assert_refused(read("Q11.1,Q1.11,Q1.11,worry a lot\n1,1,1,1"), "columns 2 and 3 are both named");
}

#[test]
fn faults_in_a_key_are_placed() {
    assert_refused(key("item,trait,reversed\na,X,0"), "row 2, column 2 (\"trait\"): unknown trait \"X\"");
    assert_refused(key("item,trait,reversed\na,O,-1"), "row 2, column 3");
    assert_refused(key("item,trait,reversed\na,O,0\nA,C,0"), "keyed in row 2 already");
    assert_refused(key("item,trait\na,O"), "no column named \"reversed\"");
    assert_refused(key("item,trait,reversed"), "at least one item");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_damaged_file_is_refused_or_scored_on_the_scale(
        edits in prop::collection::vec((0..60_usize, prop::sample::select(&b"\",;\n\r\t\0-9x\xff"[..])), 1..6),
    ) {
        let mut bytes = clean().into_bytes();
        edits.into_iter().for_each(|(place, byte)| bytes[place] = byte);
        if let Ok(scores) = tipi(bytes) {
            prop_assert!(scores.respondents().flatten().flatten().all(|score| (1.0..=7.0).contains(&score)));
        }
    }
}
