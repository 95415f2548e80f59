//! `--replay` and `network --svg`, as files. `cli/web/check` tests the page in a browser.

use std::fs;
use std::io::Read;
use std::path::Path;
use std::process::Command;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use quick_xml::events::Event;
use serde_json::Value;

const ODD_NAME: &str = "</script><b>x";
const ODD_MAP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/test/odd.net.xml");
const ODD_ROUTES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/test/odd.rou.xml");
const BRIDGE_MAP: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/web/test/bridge.net.xml");

/// Runs the program with the name of a file to write as its last argument. Returns that file, and
/// what went to standard error.
fn written(arguments: &[&str]) -> (String, String) {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let path = folder.path().join("out");
    let output = Command::new(env!("CARGO_BIN_EXE_ca2rve")).args(arguments).arg(&path).output();
    let output = output.expect("a started program");
    let messages = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{messages}");
    (fs::read_to_string(path).expect("a written file"), messages)
}

fn script<'a>(page: &'a str, attribute: &str) -> &'a str {
    let (_, element) = page.split_once(attribute).expect("the element");
    element.split(['>', '<']).nth(1).expect("its text").trim()
}

fn header(page: &str) -> Value {
    let (packed, mut text) =
        (STANDARD.decode(script(page, r#"id="header""#)).expect("base64"), String::new());
    flate2::read::GzDecoder::new(&packed[..]).read_to_string(&mut text).expect("gzip");
    serde_json::from_str(&text).expect("JSON")
}

#[test]
fn the_page_carries_every_module_and_no_address() {
    let (page, _) = written(&["run", "--duration", "0", "--replay"]);
    let map: Value = serde_json::from_str(script(&page, r#"type="importmap""#)).unwrap();
    let sources = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("web/src")).unwrap();
    let names: Vec<_> = sources.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    let modules: Vec<_> = names.iter().filter_map(|name| name.strip_suffix(".js")).collect();
    assert!(modules.contains(&"main"));
    for name in modules {
        assert!(map["imports"][format!("#{name}")].is_string(), "{name}.js is not in the page");
    }
    assert!(!page.contains("://"));
}

#[test]
fn a_hundred_agents_for_five_minutes_fit_without_thinning() {
    let (page, messages) = written(&["run", "--vehicles", "100", "--duration", "300", "--replay"]);
    assert!(page.len() < 25_000_000);
    assert!(!messages.contains("thinned"));
    // The town is closed, so each of them is in all five samples a second.
    assert_eq!(header(&page)["tables"]["poses"]["rows"], 100 * (300 * 5 + 1));
}

#[test]
fn a_larger_run_thins_out_and_says_so() {
    let arguments =
        ["run", "grid:12:200", "--vehicles", "1000", "--step", "0.2", "--duration", "200", "--replay"];
    let (page, messages) = written(&arguments);
    let header = header(&page);
    assert!(page.len() < 25_000_000);
    assert!(messages.contains(header["notes"][0].as_str().unwrap()) && messages.contains("thinned"));
    let interval = header["mindInterval"].as_f64().unwrap();
    assert!(interval > 0.2);
    assert_eq!(header["tables"]["states"]["rows"], 1000 * ((200.0 / interval + 1e-6) as u64 + 1));
}

#[test]
fn names_are_no_markup_in_the_page() {
    let (page, _) = written(&["run", ODD_MAP, "--routes", ODD_ROUTES, "--duration", "2", "--replay"]);
    assert!(!page.contains("<b>"));
    assert_eq!(header(&page)["actors"]["0"]["name"], ODD_NAME);
}

#[test]
fn only_the_higher_road_is_a_bridge() {
    let (page, _) = written(&["run", BRIDGE_MAP, "--vehicles", "0", "--duration", "0", "--replay"]);
    let header = header(&page);
    let sheets = header["map"]["sheets"].as_array().unwrap();
    let decks: Vec<_> = sheets.iter().filter(|sheet| sheet["tier"] != 0).collect();
    assert!(!decks.is_empty());
    // The higher road runs north along x = 0, and is 3.2 m wide.
    for deck in decks {
        let [west, south, east, north] = [0, 1, 2, 3].map(|side| deck["bounds"][side].as_f64().unwrap());
        assert!(-1.7 < west && east < 1.7 && south < -1.6 && 1.6 < north, "{deck}");
    }
}

#[test]
fn the_svg_is_well_formed_and_relative_to_the_middle_of_the_map() {
    let (svg, _) = written(&["network", ODD_MAP, "--svg"]);
    let (mut reader, mut elements) = (quick_xml::Reader::from_str(&svg), 0);
    loop {
        match reader.read_event().unwrap() {
            Event::Eof => break,
            Event::Start(_) => elements += 1,
            Event::End(_) => elements -= 1,
            _ => {}
        }
    }
    assert_eq!(elements, 0);
    assert!(svg.contains("<title>&lt;/script&gt;&lt;b&gt;x_0</title>"));
    // The lane is 400 m by 3.2 m, round (512200.25, 5634000.5).
    assert!(svg.contains("Metres from (512200, 5634001)"));
    assert!(svg.contains(r#"d="M-199.75 -2.1 200.25 -2.1 200.25 1.1 -199.75 1.1Z""#), "{svg}");
}
