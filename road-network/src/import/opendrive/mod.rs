//! OpenDRIVE 1.4 to 1.8.
//!
//! Each usable lane of each lane section is sampled as a piece. The pieces are linked, and chains of
//! them are fused into the lanes and connectors of the network.

mod assemble;
mod crosswalk;
mod fuse;
mod junction;
mod lane;
mod limits;
mod links;
mod mend;
mod pieces;
mod plan_view;
mod profile;
mod regulations;
mod road;
mod signal;

use std::collections::{BTreeMap, HashMap};

use junction::Junction;
use regulations::Regulations;
use road::{Road, Target};

use super::ImportError;
use super::xml::Document;
use crate::{Network, NetworkBuilder, Side};

/// What the file says.
#[derive(Default)]
struct Map {
    roads: Vec<Road>,
    road_index: HashMap<String, usize>,
    junctions: BTreeMap<String, Junction>,
    /// The ids of the signals that each controller switches together.
    controllers: HashMap<String, Vec<String>>,
}

impl Map {
    /// The junction that `road` crosses. The roads of direct and virtual junctions are plain roads.
    fn junction_of(&self, road: usize) -> Option<&str> {
        let id = self.roads[road].junction.as_deref()?;
        self.junctions.get(id).is_none_or(|junction| junction.has_area).then_some(id)
    }

    /// Cuts lane sections wherever another road joins in mid-road.
    fn cut_at_side_roads(&mut self) {
        let links = self.roads.iter().flat_map(|road| road.links.iter().flatten());
        let cuts = links.filter_map(|link| match link {
            Target::Road { id, s: Some(s), .. } => Some((*self.road_index.get(id)?, *s)),
            _ => None,
        });
        for (road, s) in cuts.collect::<Vec<_>>() {
            self.roads[road].cut(s);
        }
    }
}

pub(super) fn read(mut document: Document<'_>) -> Result<Network, ImportError> {
    document.expect_root(&["OpenDRIVE"], "an OpenDRIVE map")?;
    let (mut map, mut regulations, mut includes) = (Map::default(), Regulations::default(), Vec::new());
    while let Some(element) = document.next()? {
        includes.extend(
            element
                .descendants()
                .filter(|it| it.name() == "include")
                .filter_map(|it| it.get("file"))
                .map(str::to_owned),
        );
        match element.name() {
            "header" => regulations = Regulations::read(element),
            "controller" => {
                let signals = element.all("control").filter_map(|it| it.get("signalId")).map(str::to_owned);
                map.controllers.insert(element.get("id").unwrap_or_default().to_owned(), signals.collect());
            }
            "road" => {
                let road = Road::read(element, &regulations)?;
                if map.road_index.insert(road.id.clone(), map.roads.len()).is_some() {
                    return Err(element.fault("another road has the same id"));
                }
                map.roads.push(road);
            }
            "junction" => {
                map.junctions.insert(element.text("id")?.to_owned(), Junction::read(element)?);
            }
            _ => {}
        }
    }
    signal::resolve_references(&mut map.roads);
    map.cut_at_side_roads();

    let keeping_left = map.roads.iter().filter(|road| road.side == Side::Left).count();
    let side = if 2 * keeping_left > map.roads.len() { Side::Left } else { Side::Right };
    let mut builder = NetworkBuilder::new(side);
    includes.iter().for_each(|file| builder.warn(format!("<include file={file:?}>"), "it is not read"));
    let mut pieces = pieces::sample(&map, &mut builder)?;
    links::connect(&map, &mut pieces, &mut builder);
    limits::assign(&map, &mut pieces);
    assemble::assemble(&map, &pieces, side, &mut builder);
    Ok(builder.build()?)
}
