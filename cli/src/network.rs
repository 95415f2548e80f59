//! `ca2rve network`: import a map, and say what is in it and what is wrong with it.

use std::fmt;
use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use ca2rve_road_network::Network;
use serde::Serialize;

use crate::files::{Draft, csv_text, refuse_clashes, report};
use crate::input::Input;

/// Import and validate a map
#[derive(Debug, clap::Args)]
pub struct NetworkArgs {
    /// A .xodr, .net.xml, .osm (each also .gz), .roads, .sumocfg or scenario .toml, or grid:N[:LENGTH] [default: the built-in town]
    input: Option<PathBuf>,
    /// Write the centre line of every lane and connector as CSV
    #[arg(long, value_name = "FILE")]
    lanes: Option<PathBuf>,
    /// Draw the map
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(Serialize)]
struct Summary {
    roads: usize,
    lanes: usize,
    connectors: usize,
    junctions: usize,
    signals: usize,
    warnings: Vec<String>,
}

impl fmt::Display for Summary {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for warning in &self.warnings {
            writeln!(out, "warning: {warning}")?;
        }
        let Self { roads, lanes, connectors, junctions, signals, .. } = self;
        write!(
            out,
            "{roads} one-way roads, {lanes} lanes, {connectors} connectors, {junctions} junctions, {signals} with lights"
        )
    }
}

pub fn run(args: &NetworkArgs, json: bool) -> Result<()> {
    let input = Input::open(args.input.as_deref())?;
    refuse_clashes(input.files(), args.lanes.iter().chain(&args.svg))?;
    let map = input.map;
    // Both are written before either is moved into place, so that a failure changes neither.
    let [lines, picture] = [&args.lanes, &args.svg].map(|path| path.as_deref().map(Draft::new).transpose());
    let (mut lines, mut picture) = (lines?, picture?);
    lines.iter_mut().try_for_each(|out| write_lanes(out, &map))?;
    picture.iter_mut().try_for_each(|out| crate::svg::write(out, &map))?;
    lines.into_iter().chain(picture).try_for_each(Draft::finish)?;
    let lanes = map.segments().filter(|(_, segment)| segment.road().is_some()).count();
    let summary = Summary {
        roads: map.roads().len(),
        lanes,
        connectors: map.segments().filter(|&(id, _)| !map.is_crossover(id)).count() - lanes,
        junctions: map.junctions().len(),
        signals: map.signal_plans().len(),
        warnings: map.warnings().iter().map(ToString::to_string).collect(),
    };
    report(json, &summary, &summary)
}

fn write_lanes(out: &mut impl Write, map: &Network) -> Result<()> {
    writeln!(out, "lane,kind,x,y,z")?;
    for (id, segment) in map.segments().filter(|&(id, _)| !map.is_crossover(id)) {
        let kind = if segment.road().is_some() { "lane" } else { "connector" };
        let mut previous = map.name(id);
        for (s, node) in map.surveyed_line(id).iter().flat_map(|line| line.nodes()) {
            let (name, point) = (map.name_at(id, s), node.position());
            // Where the name changes, the point ends one lane and begins the next.
            for name in [previous].into_iter().filter(|&previous| previous != name).chain([name]) {
                writeln!(out, "{},{kind},{:.3},{:.3},{:.3}", csv_text(name), point.x, point.y, point.z)?;
            }
            previous = name;
        }
    }
    Ok(())
}
