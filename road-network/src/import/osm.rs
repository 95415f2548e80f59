//! OpenStreetMap, by way of SUMO's `netconvert` and `polyconvert`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use country_boundaries::{BOUNDARIES_ODBL_60X30, CountryBoundaries, LatLon};

use super::source::unpacked;
use super::xml::{Document, Element};
use super::{Files, ImportError, sumo};
use crate::{Network, Side, Warning};

const OPTIONS: &str = "-c map.netccfg --osm-files map.osm --output-file map.net.xml --xml-validation never --aggregate-warnings 20 \
    --keep-edges.by-vclass passenger,bus --geometry.remove --ramps.guess \
    --junctions.join --tls.guess-signals --tls.discard-simple --tls.join --tls.default-type actuated \
    --osm.turn-lanes --osm.lane-access --ignore-widths --no-turnarounds.except-deadend \
    --osm.sidewalks --sidewalks.guess --crossings.guess";

const POLYGON_OPTIONS: &str = "--net-file map.net.xml --osm-files map.osm --type-file map.typ.xml --output-file map.poly.xml \
    --xml-validation never --discard --osm.keep-full-type --all-attributes --osm.merge-relations 1";
const POLYGON_TYPES: &str = r#"<polygonTypes><polygonType id="building"/><polygonType id="shop"/>
    <polygonType id="amenity"/><polygonType id="office"/></polygonTypes>"#;

/// The ISO 3166 codes of the countries and territories that drive on the left.
const KEEP_LEFT: &str = "AG AI AU BB BD BM BN BS BT BW CC CK CX CY DM FJ FK GB GD GG GY HK ID IE IM IN JE JM \
    JP KE KI KN KY LC LK LS MO MS MT MU MV MW MY MZ NA NF NP NR NU NZ PG PK PN SB SC SG SH SR SZ TC TH TK TL \
    TO TT TV TZ UG VC VG VI WS ZA ZM ZW";
/// Territories that drive on the right, though they belong to one of those.
const KEEP_RIGHT: &str = "GI IO";

/// Of this many nodes, one is asked which side it keeps to.
const NODES_PER_VOTE: usize = 64;

pub(super) fn read(files: &Files, path: &Path, document: Document<'_>) -> Result<Network, ImportError> {
    if cfg!(target_family = "wasm") {
        return Err(ImportError::new(
            "OpenStreetMap data needs SUMO's netconvert, which cannot run here; convert it to a .net.xml first",
        ));
    }
    // netconvert would follow what a document type declares, to other files too.
    if document.has_doctype {
        return Err(ImportError::new("OpenStreetMap data must not have a DOCTYPE"));
    }
    let Survey { side, without_sidewalk, has_buildings } = survey(document)?;
    let scratch = |error| ImportError::new(format!("no temporary copy can be made: {error}"));
    let folder = tempfile::tempdir().map_err(scratch)?;
    unpack(files, path, &folder.path().join("map.osm")).map_err(scratch)?;
    // The list would outgrow a command line.
    let configuration = format!(
        r#"<configuration><sidewalks.guess.exclude value="{}"/></configuration>"#,
        without_sidewalk.join(",")
    );
    std::fs::write(folder.path().join("map.netccfg"), configuration).map_err(scratch)?;
    let read = |more: &[&str]| {
        let options = OPTIONS
            .split(' ')
            .chain(more.iter().copied())
            .chain((side == Side::Left).then_some("--lefthand"));
        let messages = convert("netconvert", folder.path(), options)?;
        let converted =
            Document::open(&Files::disk(), &folder.path().join("map.net.xml")).and_then(sumo::read);
        let mut builder = converted.map_err(|error| ImportError::at("the output of netconvert", error))?;
        messages
            .lines()
            .filter_map(|line| line.strip_prefix("Warning: "))
            .for_each(|line| builder.warn("netconvert", line));
        Ok::<_, ImportError>(builder)
    };
    // A street that meets no other is kept only if there is nothing else.
    let connected = read(&["--remove-edges.isolated"]).ok().filter(|it| !it.layout.segments.is_empty());
    let mut map = connected.map_or_else(|| read(&[]), Ok)?.build()?;
    if has_buildings {
        std::fs::write(folder.path().join("map.typ.xml"), POLYGON_TYPES).map_err(scratch)?;
        let converted = convert("polyconvert", folder.path(), POLYGON_OPTIONS.split(' '));
        match converted.and_then(|_| {
            sumo::polygons::read(Document::open(&Files::disk(), &folder.path().join("map.poly.xml"))?)
        }) {
            Ok(buildings) => drop(map.set_buildings(buildings)),
            Err(error) => {
                let warning = Warning::new("the buildings", format!("left out: {error}"));
                map.layout.warnings.push(warning.clone());
                map.warnings.push(warning);
            }
        }
    }
    Ok(map)
}

/// What netconvert has to be told.
struct Survey {
    side: Side,
    /// Every name that it may give to a piece of a way whose tags deny a sidewalk, which it would guess nonetheless.
    without_sidewalk: Vec<String>,
    has_buildings: bool,
}

fn denies_sidewalk(tag: Element<'_>) -> bool {
    let is_about_sidewalks =
        matches!(tag.get("k"), Some("sidewalk" | "sidewalk:both" | "sidewalk:left" | "sidewalk:right"));
    is_about_sidewalks && matches!(tag.get("v"), Some("no" | "none" | "left" | "right"))
}

fn survey(mut document: Document<'_>) -> Result<Survey, ImportError> {
    let countries = CountryBoundaries::from_reader(BOUNDARIES_ODBL_60X30).map_err(ImportError::new)?;
    let (mut nodes, mut lead_of_left) = (0, 0_i64);
    let mut without_sidewalk = vec!["none".to_owned()];
    let mut has_buildings = false;
    while let Some(element) = document.next()? {
        has_buildings |= element.children().any(|tag| tag.get("k") == Some("building"));
        if element.name() == "way" && element.children().any(denies_sidewalk) {
            let way: i64 = element
                .get("id")
                .and_then(|id| id.parse().ok())
                .ok_or_else(|| element.fault("it needs a whole number as its id"))?;
            let pieces = (0..element.children().count()).map(|piece| format!("{way}#{piece}"));
            without_sidewalk.extend(pieces.chain([way.to_string()]).flat_map(|it| [format!("-{it}"), it]));
        }
        if element.name() != "node" || element.get("lat").is_none() {
            continue;
        }
        if nodes % NODES_PER_VOTE == 0 {
            let place = LatLon::new(element.number("lat")?, element.number("lon")?);
            let codes = countries.ids(place.map_err(|error| element.fault(error))?);
            let among = |list: &str| list.split(' ').any(|code| codes.contains(&code));
            lead_of_left += if among(KEEP_LEFT) && !among(KEEP_RIGHT) { 1 } else { -1 };
        }
        nodes += 1;
    }
    match (nodes, lead_of_left) {
        (0, _) => Err(ImportError::new("it holds no node")),
        (_, 1..) => Ok(Survey { side: Side::Left, without_sidewalk, has_buildings }),
        _ => Ok(Survey { side: Side::Right, without_sidewalk, has_buildings }),
    }
}

/// A plain copy under a plain name: netconvert takes a comma in a path for a list.
fn unpack(files: &Files, from: &Path, to: &Path) -> io::Result<()> {
    io::copy(&mut unpacked(files, from)?, &mut File::create(to)?).map(drop)
}

/// Returns what the `tool` of SUMO's has to say.
fn convert<'a>(
    tool: &str,
    folder: &Path,
    options: impl Iterator<Item = &'a str> + Clone,
) -> Result<String, ImportError> {
    let in_home = std::env::var_os("SUMO_HOME").and_then(|home| std::path::absolute(home).ok());
    for program in [PathBuf::from(tool)].into_iter().chain(in_home.map(|home| home.join("bin").join(tool))) {
        let mut command = Command::new(program);
        command.args(options.clone());
        match command.current_dir(folder).stdin(Stdio::null()).output() {
            Ok(output) if output.status.success() => {
                return Ok(String::from_utf8_lossy(&output.stderr).into());
            }
            Ok(output) => {
                let messages = String::from_utf8_lossy(&output.stderr);
                let messages: Vec<&str> =
                    messages.lines().filter(|line| !line.starts_with("Warning")).take(5).collect();
                return Err(ImportError::new(format!(
                    "{tool} failed ({}): {}",
                    output.status,
                    messages.join(" ")
                )));
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(ImportError::new(format!("{tool} cannot be started: {error}"))),
        }
    }
    Err(ImportError::new(format!(
        "OpenStreetMap data needs SUMO's {tool}, which is neither on the PATH nor in SUMO_HOME; \
         install it with `pip install eclipse-sumo`",
    )))
}
