//! `run` and `network` exit with 2 on bad input, say what is wrong where, and spoil no file.

use std::fs;

use crate::support::{Folder, ROAD, routes};

#[test]
fn a_file_that_is_missing_or_no_map_is_named_with_the_cause() {
    let folder = Folder::with(&[
        ("notes.xodr", "Buy milk."),
        ("page.xodr", "<html><body/></html>"),
        ("cut.net.xml", &ROAD[..ROAD.len() / 2]),
        ("word.net.xml", &ROAD.replace(r#"speed="10""#, r#"speed="fast""#)),
    ]);
    for (file, cause) in [
        ("absent.xodr", "os error 2"),
        ("notes.xodr", "XML"),
        ("page.xodr", "html"),
        ("cut.net.xml", "line"),
        ("word.net.xml", "fast"),
        ("grid:many", "grid:N"),
        ("grid:1", "2 to 300"),
    ] {
        for command in ["run", "network"] {
            folder.refuses(&format!("{command} {file} --json"), &[file, cause]);
        }
    }
}

#[test]
fn a_setting_out_of_range_is_named() {
    let folder = Folder::with(&[("road.net.xml", ROAD)]);
    for (flags, words) in [
        ("--vehicles 500", &["road.net.xml", "500 vehicles do not fit", "room for"][..]),
        ("--step 0", &["step", "0.001"]),
        ("--step 1.5", &["step", "1.5"]),
        ("--step NaN", &["step", "NaN"]),
        ("--fog -5", &["-5", "1000"]),
        ("--fog 5000", &["5000", "1000"]),
        ("--duration -1", &["--duration"]),
        ("--threads 0", &["--threads"]),
        ("--every 1", &["--trajectories"]),
        ("--trajectories out.txt", &["out.txt", ".csv or .xml"]),
    ] {
        folder.refuses(&format!("run road.net.xml {flags}"), words);
    }
}

#[test]
fn a_route_over_a_missing_edge_names_the_file_the_vehicle_and_the_edge() {
    let folder = Folder::with(&[("road.net.xml", ROAD), ("a.rou.xml", &routes("postman", "north atlantis"))]);
    folder.refuses("run road.net.xml --routes a.rou.xml", &["a.rou.xml", "postman", "atlantis"]);
    folder.refuses("run road.net.xml --routes absent.rou.xml", &["absent.rou.xml", "os error 2"]);
}

#[test]
fn a_parameter_that_nothing_reads_or_that_is_out_of_range_is_named() {
    let mapping = |name| {
        format!(
            "version = 1
[parameters.{name}]
base = 1
coefficients = {{}}
range = [0, 2]
"
        )
    };
    let scenario = "version = 1
map = 'grid:2'
mapping = 'odd.toml'
";
    let folder = Folder::with(&[
        ("odd.toml", &mapping("politenes")),
        ("wide.toml", &mapping("politeness")),
        ("s.toml", scenario),
    ]);
    for run in ["grid:2 --mapping odd.toml", "grid:2 --level mesoscopic --mapping odd.toml", "s.toml"] {
        let warning = folder.warned(&format!("run {run} --duration 1"));
        assert!(
            warning.contains("`politenes`; the nearest that is read is `politeness`"),
            "{run}: {warning}"
        );
    }
    folder.refuses("run grid:2 --mapping wide.toml", &["wide.toml", "politeness", "0 to 1"]);
}

#[test]
fn a_snapshot_must_be_whole_and_takes_no_new_settings() {
    let folder = Folder::with(&[]);
    folder.report("run grid:2 --duration 1 --save whole.snapshot");
    let bytes = fs::read(folder.path("whole.snapshot")).unwrap();
    fs::write(folder.path("cut.snapshot"), &bytes[..bytes.len() - 1]).unwrap();
    folder.refuses("run --resume cut.snapshot", &["cut.snapshot", "checksum"]);
    folder.refuses("run --resume whole.snapshot --seed 1", &["--seed", "--resume"]);
}

#[test]
fn a_failed_call_leaves_earlier_files_whole_and_adds_none() {
    let files =
        [("out.csv", "earlier"), ("out.html", "earlier"), ("out.xml", "earlier"), ("road.net.xml", ROAD)];
    let folder = Folder::with(&files);
    let run = "run road.net.xml --trajectories out.csv --replay out.html";
    for (arguments, cause) in [
        (format!("{run} --tripinfo out.xml --vehicles 500"), "do not fit"),
        (format!("{run} --tripinfo out.xml --save absent/out.snapshot"), "absent/out.snapshot"),
        (format!("{run} --tripinfo ./out.csv"), "named twice"),
        (format!("{run} --tripinfo ./road.net.xml"), "named twice"),
        ("network absent.xodr --lanes out.csv".into(), "absent.xodr"),
        ("network road.net.xml --lanes out.csv --svg absent/out.svg".into(), "absent/out.svg"),
        ("network road.net.xml --lanes out.csv --svg ./out.csv".into(), "named twice"),
        ("network road.net.xml --lanes ./road.net.xml".into(), "named twice"),
    ] {
        folder.refuses(&arguments, &[cause]);
        assert_eq!(folder.names(), files.map(|(name, _)| name), "{arguments}");
        assert!(files.iter().all(|(name, text)| folder.text(name) == *text), "{arguments}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused_with_that_limit() {
    let road = |id| {
        format!(
            r#"<road id="{id}" length="50" junction="-1"><planView><geometry s="0" x="0" y="0" hdg="0" length="50"><line/></geometry></planView>
            <lanes><laneSection s="0"><right><lane id="-1" type="driving"><width sOffset="0" a="3" b="0" c="0" d="0"/></lane></right></laneSection></lanes></road>"#
        )
    };
    let stack = format!("<OpenDRIVE>{}</OpenDRIVE>", (0..2000).map(road).collect::<String>());
    // At a radius of 10 m, 100 windings take 6,283 m.
    let coil = |metres| {
        let road = road(0).replace("\"50\"", metres).replace("<line/>", r#"<arc curvature="0.1"/>"#);
        format!("<OpenDRIVE>{road}</OpenDRIVE>")
    };
    let (ramp, coil) = (coil("\"6250\""), coil("\"6300\""));
    let folder = Folder::with(&[("stack.xodr", &stack), ("ramp.xodr", &ramp), ("coil.xodr", &coil)]);
    folder.printed("network ramp.xodr");
    folder.refuses("network coil.xodr", &["coil.xodr", "road 0", "limit of 100 times"]);
    folder.refuses("network stack.xodr", &["stack.xodr", "on top of each other"]);
    folder.refuses("run grid:300 --vehicles 500001", &["500001", "limit of 500000"]);
    folder.refuses("run grid:2000 --level mesoscopic --vehicles 5000001", &["5000001", "5000000"]);
    folder.refuses(
        "run grid:2000 --level mesoscopic --vehicles 1000001",
        &["4000000 junctions", "5000000 together"],
    );
    folder.refuses("run grid:2001 --level mesoscopic --vehicles 1000001", &["2 to 2000", "2001"]);
}

#[test]
fn toml_opens_in_an_encoding_that_it_marks_and_is_refused_in_another() {
    let folder = Folder::with(&[]);
    let wide: Vec<u8> = "\u{feff}version = 1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path("wide.toml"), wide).unwrap();
    fs::write(folder.path("latin.toml"), b"version = 1\n# Stra\xdfe").unwrap();
    for flag in ["", "grid:2 --mapping"] {
        folder.report(&format!("run {flag} wide.toml --duration 1"));
        folder.refuses(&format!("run {flag} latin.toml"), &["latin.toml", "line 2", "UTF-8"]);
    }
}
