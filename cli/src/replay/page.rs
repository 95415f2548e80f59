//! The page's sources and a recording, as one HTML file.

use std::io::Write;

use anyhow::{Context, Result};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;
use serde_json::{Map, Value, json};

use super::Stage;

const TEMPLATE: &str = include_str!("../../web/page.html");
const STYLE: &str = include_str!("../../web/page.css");

macro_rules! modules {
    ($($name:literal),* $(,)?) => {
        &[$((concat!("#", $name), include_str!(concat!("../../web/src/", $name, ".js")))),*]
    };
}

/// The browser finds each in an import map, so nothing needs bundling.
#[rustfmt::skip]
const MODULES: &[(&str, &str)] = modules![
    "address", "bodiless", "camera", "chart", "colours", "debrief", "dom", "finder", "fixtures", "handlebar", "input",
    "inspector", "levels", "live", "main", "map", "mind", "movers", "overlay", "panels", "player", "pose", "recording",
    "ride", "scene", "table", "timeline", "toolbar", "transport",
];

/// A page shows either what was recorded, or a ride.
#[derive(Serialize)]
pub struct Header<'a> {
    #[serde(flatten)]
    pub stage: &'a Stage,
    #[serde(flatten)]
    pub recorded: Option<Value>,
    pub ride: Option<Value>,
}

/// Compressed and in base64, in which no name can be taken for markup.
pub fn pack(bytes: &[u8]) -> Result<String> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::new(4));
    encoder.write_all(bytes)?;
    Ok(STANDARD.encode(encoder.finish()?))
}

/// Writes the page round `header` and the [packed](pack) `tables`.
pub fn write(out: &mut impl Write, header: &Header, tables: &str) -> Result<()> {
    let address = |source| json!(format!("data:text/javascript;base64,{}", STANDARD.encode(source)));
    let imports: Map<_, _> = MODULES.iter().map(|&(name, source)| (name.into(), address(source))).collect();
    let imports = json!({ "imports": imports }).to_string();
    let style = format!("<style>\n{STYLE}</style>");
    let connect = if header.ride.is_some() { "'self'" } else { "'none'" };
    let header = pack(&serde_json::to_vec(header)?)?;
    let mut rest = TEMPLATE;
    for (slot, text) in [
        ("{{connect}}", connect),
        ("<!--style-->", &*style),
        ("{{header}}", &header),
        ("{{tables}}", tables),
        ("{{imports}}", &imports),
    ] {
        let (before, after) = rest.split_once(slot).with_context(|| format!("the page lacks {slot}"))?;
        write!(out, "{before}{text}")?;
        rest = after;
    }
    Ok(out.write_all(rest.as_bytes())?)
}
