//! Feeds arbitrary bytes to the reader that the variable `READER` names. Only a panic, a hang or
//! running out of memory is a finding.
#![no_main]

use std::path::PathBuf;
use std::sync::LazyLock;

use ca2rve::behavior_tree::xml::{Document, Version};
use ca2rve::driver::Strategy;
use ca2rve::personality::{Inventory, Mapping, Participant, Scale, Scores, Traits};
use ca2rve::road_network::{Demand, Network, SumoConfig};
use ca2rve_simulation::host::{Individual, Input, Launched, from_text};
use ca2rve_simulation::{Command, FloorPlan, Scenario, Trip, Visibility};
use tempfile::TempDir;

type Outcome = Result<(), Box<dyn std::error::Error>>;

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("READER is not set"));
static GRID: LazyLock<Network> = LazyLock::new(|| Network::grid(3, 150.0).expect("it is in range"));
static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().expect("there is no scratch folder"));

fn file_of(name: &str, bytes: &[u8]) -> std::io::Result<PathBuf> {
    let path = FOLDER.path().join(name);
    std::fs::write(&path, bytes).map(|()| path)
}

fn demand(text: &str) -> Outcome {
    file_of("any.sumocfg", text.as_bytes()).map(SumoConfig::open)?.ok();
    Trip::from_demand(&Demand::from_sumo(text, &GRID)?, &GRID, 0, 60.0)?;
    Ok(())
}

fn tree(text: &str) -> Outcome {
    let document = Document::parse(text)?;
    document.warnings();
    document.build(&Strategy::registry()).ok();
    document.to_xml(Version::V3).ok();
    Document::parse(&document.to_xml(Version::V4)?).expect("what was written can be read");
    Ok(())
}

fn sheet(bytes: &[u8]) -> Outcome {
    Inventory::from_csv(bytes, &Traits::five_factor(), Scale::new(1.0, 5.0)?).ok();
    Participant::from_csv(bytes).ok();
    ca2rve_laboratory::Drive::from_csv(bytes).ok();
    Scores::from_csv(bytes, Inventory::tipi())?.to_study()?;
    Ok(())
}

fn toml(text: &str) -> Outcome {
    Mapping::from_toml(text).ok();
    from_text::<Command>(text).ok();
    // Large grids and other people's files are not what is tested here.
    if text.contains(r#"map = "grid:3:150""#) && !text.contains('/') {
        let scenario = Scenario::open(file_of("any.toml", text.as_bytes())?)?;
        let mut simulation = scenario.build_with(|builder| builder.threads(1))?;
        (0..20).for_each(|_| simulation.step());
    }
    Ok(())
}

/// With the checksum made right, or nothing would get past it.
fn snapshot(bytes: &[u8]) -> Outcome {
    let (header, body) = bytes.split_at_checked(16).ok_or("it is too short")?;
    let sealed = [&header[..12], &crc32fast::hash(body).to_le_bytes(), body].concat();
    Visibility::from_bytes(&sealed).ok();
    Individual::restore(&sealed).ok();
    if let Launched::Roads { mut simulation, .. } = Launched::restore(&sealed, 1)? {
        (0..20).for_each(|_| simulation.step());
    }
    Ok(())
}

fn read(bytes: &[u8]) -> Outcome {
    let text = || std::str::from_utf8(bytes);
    match READER.as_str() {
        "opendrive" => Ok(Network::from_opendrive(text()?).map(drop)?),
        "network" => Ok(Network::from_sumo(text()?).map(drop)?),
        "demand" => demand(text()?),
        "tree" => tree(text()?),
        "sheet" => sheet(bytes),
        "toml" => toml(text()?),
        "floor" => Ok(FloorPlan::new(text()?).check()?),
        "roads" => Ok(Input::open(Some(&file_of("any.roads", bytes)?)).map(drop)?),
        "snapshot" => snapshot(bytes),
        other => panic!("there is no reader {other}"),
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(read(bytes)));
