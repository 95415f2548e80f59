use std::io::Write;

use ca2rve_road_network::{Demand, ImportError, Network};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::demand::ROUTES;
use crate::lane;
use crate::sumo::NET;
use crate::xodr::{Road, crossroads, file};

pub fn open(name: &str, bytes: &[u8]) -> Result<Network, ImportError> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    Network::open(folder.path().join(name))
}

pub fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn the_content_tells_the_format_and_the_packing() {
    let xodr = file(&Road::default().text());
    assert_eq!(open("a.xodr.gz", &gzipped(xodr.as_bytes())).unwrap().segments().len(), 1);
    assert_eq!(open("no extension", &gzipped(NET.as_bytes())).unwrap().roads().len(), 4);
}

#[test]
fn latin_1_is_read_where_it_is_declared() {
    let text =
        file(&Road { id: "Straße", ..Road::default() }.text()).replace("?>", r#" encoding="ISO-8859-1"?>"#);
    let bytes: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    assert!(lane(&open("a.xodr", &bytes).unwrap(), "Straße:0:-1").length() > 99.0);
}

#[test]
fn what_is_no_map_gets_an_error_with_the_file_and_the_cause() {
    let xodr = file(&Road::default().text());
    let packed = gzipped(xodr.as_bytes());
    let blanks = gzipped(&vec![b' '; 1 << 20]).repeat(65);
    for (bytes, cause) in [
        (Vec::new(), "no XML element"),
        (b"time,id\n0,1".to_vec(), "no XML element"),
        (b"\xff\xfe<\0".to_vec(), "line 1: not well-formed"),
        (b"<html/>".to_vec(), "line 1, <html>: this is not an OpenDRIVE map"),
        (file("").into(), "the map has no lanes"),
        (xodr.replace("</OpenDRIVE>", "").into(), "the file ends before"),
        (xodr.replace("</lanes>", "</lane>").into(), "line 6: not well-formed"),
        (
            xodr.replace(r#"hdg="0""#, r#"hdg="NaN""#).into(),
            r#"line 5, <geometry>: hdg="NaN" is not a finite"#,
        ),
        (xodr.replace(r#"length="100""#, r#"length="1e9""#).into(), r#"line 4, <road id="1">: length="1e9""#),
        (xodr.replace(r#"a="3""#, r#"a="3" d="1e300""#).into(), "road 1: a lane is over 1 km wide"),
        (file(&Road::default().text().repeat(2)).into(), "another road has the same id"),
        (file(&"<a>".repeat(100)).into(), "more than 64 deep"),
        (packed[..packed.len() / 2].to_vec(), "map.xodr: "),
        ([gzipped(b"<OpenDRIVE>"), blanks].concat(), "limit of 64 MiB"),
    ] {
        let error = open("map.xodr", &bytes).unwrap_err().to_string();
        assert!(error.contains("map.xodr: ") && error.contains(cause), "{error}");
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("absent.xodr");
    assert_eq!(Network::open(&path).unwrap_err().file(), Some(path.as_path()));
    std::fs::File::create(&path).unwrap().set_len((1 << 30) + 1).unwrap();
    assert!(Network::open(&path).unwrap_err().cause().contains("limit of 1 GiB"));
}

/// Reads `text` with each attribute value in turn replaced by odd ones.
fn with_odd_values<T>(text: &str, read: impl Fn(&str) -> Result<T, ImportError>) {
    let parts: Vec<&str> = text.split('"').collect();
    let (mut accepted, mut refused) = (0, 0);
    for at in (1..parts.len()).step_by(2) {
        for value in
            ["", "0", "-1", "1e-300", "1e300", "-2147483648", "18446744073709551615", "0,0", "0,0 0,0 0,0"]
        {
            let mut parts = parts.clone();
            parts[at] = value;
            *if read(&parts.join("\"")).is_ok() { &mut accepted } else { &mut refused } += 1;
        }
    }
    assert!(accepted > 0 && refused > 0);
}

#[test]
fn no_value_makes_a_reader_panic() {
    with_odd_values(&file(&crossroads("", "")), Network::from_opendrive);
    for shape in [
        r#"<spiral curvStart="0" curvEnd="0.1"/>"#,
        r#"<paramPoly3 bU="9" cV="1"/>"#,
        r#"<poly3 c="0.1"/>"#,
        r#"<arc curvature="1"/>"#,
    ] {
        with_odd_values(
            &file(&Road { shape, length: 10.0, ..Road::default() }.text()),
            Network::from_opendrive,
        );
    }
    with_odd_values(NET, Network::from_sumo);
    let map = Network::from_sumo(NET).unwrap();
    with_odd_values(ROUTES, |text| Demand::from_sumo(text, &map));
}
