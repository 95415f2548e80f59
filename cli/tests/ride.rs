//! The server of `ca2rve ride`, which each test starts for itself. `cli/web/check` tests its page.
#![allow(clippy::unwrap_used)]

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

const SCENARIOS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../scenarios");

struct Ride {
    program: Child,
    /// It stays open, so that the program can go on writing.
    _messages: BufReader<ChildStderr>,
    authority: String,
}

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ca2rve"));
    command.current_dir(SCENARIOS).arg("ride").args(arguments).stdout(Stdio::null()).stderr(Stdio::piped());
    command
}

impl Ride {
    fn start(arguments: &[&str]) -> Self {
        let mut program = command(arguments).stdout(Stdio::piped()).spawn().unwrap();
        let mut messages = BufReader::new(program.stderr.take().unwrap());
        let address = |line: String| Some(line.split_once("http://")?.1.split('/').next()?.to_owned());
        let authority = messages.by_ref().lines().find_map(|line| address(line.unwrap())).unwrap();
        Self { program, _messages: messages, authority }
    }

    fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(&self.authority).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    }

    fn status(&self, path: &str, headers: &str) -> String {
        let (mut stream, mut line) = (self.connect(), String::new());
        write!(stream, "GET {path} HTTP/1.1\r\n{headers}\r\n\r\n").unwrap();
        BufReader::new(stream).read_line(&mut line).unwrap();
        line.split(' ').nth(1).unwrap().into()
    }

    fn tab_from(&self, origin: &str) -> Option<Tab> {
        let mut request = format!("ws://{}/live", self.authority).into_client_request().unwrap();
        request.headers_mut().insert("Origin", origin.parse().unwrap());
        tungstenite::client(request, self.connect()).ok().map(|(socket, _)| Tab(socket))
    }

    fn tab(&self) -> Tab {
        self.tab_from(&format!("http://{}", self.authority)).unwrap()
    }
}

impl Drop for Ride {
    fn drop(&mut self) {
        self.program.kill().ok();
        self.program.wait().ok();
    }
}

struct Tab(WebSocket<TcpStream>);

impl Tab {
    fn frame(&mut self) -> Value {
        serde_json::from_str(self.0.read().unwrap().to_text().unwrap()).unwrap()
    }

    /// Holds the pedal down until a frame is as wanted.
    fn pedal_until(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        loop {
            self.0.send(json!({ "keys": { "pedal": true } }).to_string().into()).unwrap();
            let frame = self.frame();
            if wanted(&frame) {
                return frame;
            }
        }
    }

    /// Whether the server hangs up, where it would otherwise fall silent.
    fn is_sent_away(&mut self) -> bool {
        loop {
            match self.0.read() {
                Ok(Message::Close(_)) => return true,
                Ok(_) => {}
                Err(tungstenite::Error::Io(error)) => {
                    return error.kind() == std::io::ErrorKind::ConnectionReset;
                }
                Err(_) => return true,
            }
        }
    }
}

fn time(frame: &Value) -> f64 {
    frame["time"].as_f64().unwrap()
}

#[test]
fn it_answers_only_its_own_page_on_loopback() {
    let ride = Ride::start(&["grid:2:200"]);
    let (own, port) = (&ride.authority, ride.authority.strip_prefix("127.0.0.1:").unwrap());
    assert_eq!(ride.status("/", &format!("Host: {own}")), "200");
    assert_eq!(
        ride.status("/", &format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}")),
        "200"
    );
    assert_eq!(ride.status("/replay", &format!("Host: {own}")), "404");
    for foreign in [
        format!("Host: site.invalid:{port}"),
        format!("Host: localhost.site.invalid:{port}"),
        format!("Host: {own}\r\nOrigin: http://site.invalid:{port}"),
        format!("Host: {own}\r\nOrigin: http://127.0.0.1"),
        format!("Host: {own}\r\nOrigin: null"),
        "Accept: */*".into(),
    ] {
        assert_eq!(ride.status("/", &foreign), "403", "{foreign}");
    }
    assert!(ride.tab_from("http://site.invalid").is_none());
}

#[test]
fn it_hangs_up_on_long_senseless_or_hasty_messages_and_serves_on() {
    let ride = Ride::start(&["grid:2:200"]);
    let fair = r#"{"select":null}"#;
    for (message, count) in
        [(format!("{fair:300}"), 1), (r#"{"keys":{"fly":true}}"#.into(), 1), (fair.into(), 2000)]
    {
        let mut tab = ride.tab();
        (0..count).try_for_each(|_| tab.0.write(message.as_str().into()).map_err(drop)).ok();
        tab.0.flush().ok();
        assert!(tab.is_sent_away(), "{count} of {message}");
    }
    ride.tab().pedal_until(|frame| time(frame) > 0.2);
}

#[test]
fn a_frame_keeps_the_keys_that_were_released() {
    let frame = Ride::start(&["grid:2:200"]).tab().frame();
    assert!(
        frame["braking"].is_array() && frame.get("news").is_some_and(|news| !news.is_string()),
        "{frame}"
    );
}

#[test]
fn it_takes_eight_tabs() {
    let ride = Ride::start(&["grid:2:200"]);
    let _open: Vec<_> = (0..8).map(|_| ride.tab()).collect();
    assert!(ride.tab_from(&format!("http://{}", ride.authority)).is_none());
}

#[test]
fn a_closed_tab_pauses_the_ride_and_one_that_never_reads_holds_nothing_up() {
    let ride = Ride::start(&["--vehicles", "60"]);
    let _stuck = ride.tab();
    let left_at = time(&ride.tab().pedal_until(|frame| time(frame) > 1.0));
    let mut tab = ride.tab();
    let paused = std::iter::repeat_with(|| tab.frame()).find(|frame| frame["phase"] == "paused").unwrap();
    assert!(time(&paused) >= left_at);
    tab.pedal_until(|frame| time(frame) > time(&paused));
}

#[test]
fn drivers_are_cognitive_near_the_rider_and_not_far_away() {
    const SIMPLIFIED: u64 = 16;
    let ride = Ride::start(&[
        "grid:8:200",
        "--vehicles",
        "600",
        "--near",
        "100",
        "--visible",
        "200",
        "--step",
        "0.2",
    ]);
    let frame = ride.tab().pedal_until(|frame| time(frame) > 1.0);
    let bodies = frame["bodies"].as_array().unwrap();
    let rider = bodies.iter().find(|body| body["actor"]["name"] == "rider").unwrap();
    let apart = |body: &Value, axis| body[axis].as_f64().unwrap() - rider[axis].as_f64().unwrap();
    let simplified_within = |range: std::ops::Range<f64>| -> Vec<_> {
        let within = bodies.iter().filter(|body| range.contains(&apart(body, "x").hypot(apart(body, "y"))));
        within.map(|body| body["flags"].as_u64().unwrap() & SIMPLIFIED != 0).collect()
    };
    let (near, far) = (simplified_within(0.1..85.0), simplified_within(130.0..1e9));
    assert!(!near.is_empty() && !near.contains(&true), "{near:?}");
    assert!(!far.is_empty() && !far.contains(&false), "{far:?}");
    assert!(bodies.len() < 600);
}

#[test]
fn each_lesson_puts_the_rider_in_the_place_of_its_cyclist() {
    for lesson in ["right-hook.toml", "overlooked-priority.toml", "double-parked-van.toml"] {
        let frame = Ride::start(&[lesson]).tab().frame();
        let is_player = |body: &&Value| body["flags"] == 64;
        assert_eq!(
            frame["bodies"].as_array().unwrap().iter().find(is_player).unwrap()["actor"]["name"],
            "cyclist"
        );
    }
}

#[test]
fn finished_rides_are_printed_though_the_next_cannot_begin() {
    let folder = tempfile::tempdir().unwrap();
    let scenario = folder.path().join("short.toml");
    std::fs::write(&scenario, "version = 1\nmap = \"grid:2:200\"\nduration = 0.5").unwrap();
    let mut ride = Ride::start(&[scenario.to_str().unwrap(), "--json"]);
    let mut tab = ride.tab();
    tab.pedal_until(|frame| frame["phase"] == "over");
    std::fs::remove_file(scenario).unwrap();
    tab.0.send(json!({ "order": "again" }).to_string().into()).unwrap();
    let printed: Value = serde_json::from_reader(ride.program.stdout.take().unwrap()).unwrap();
    assert_eq!(printed["rides"][0]["ending"], "out_of_time");
    assert_eq!(ride.program.wait().unwrap().code(), Some(2));
}

#[test]
fn what_makes_no_sense_for_a_ride_is_refused() {
    let running = Ride::start(&["grid:2:200"]);
    let taken = running.authority.split(':').nth(1).unwrap();
    for (arguments, word) in [
        (&["--step", "1"][..], "--step"),
        (&["--observer", "follow"], "--observer"),
        (&["--save", "ride.snapshot"], "--save"),
        (&["absent.toml"], "absent.toml"),
        (&["grid:2:200", "--port", taken], "--port"),
    ] {
        let output = command(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(word), "{output:?}");
    }
}
