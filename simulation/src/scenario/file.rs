//! What a scenario file holds, in version 1.

use std::collections::BTreeMap;
use std::path::PathBuf;

use ca2rve::driver::{Occasion, Stirring};
use ca2rve::personality::Prototype;
use serde::Deserialize;
use toml::Spanned;

use crate::{Drivers, FloorPlan, Inattention, Lesson, Newcomers, Place, Trigger};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    #[serde(rename = "version")]
    _version: u32,
    pub map: Option<Spanned<String>>,
    pub seed: Option<u64>,
    pub step: Option<f64>,
    pub duration: Option<Spanned<f64>>,
    pub start: Option<f64>,
    pub buildings: Option<bool>,
    pub drivers: Option<Drivers>,
    #[serde(default)]
    pub ideal: bool,
    #[serde(default)]
    pub inattention: Inattention,
    pub emotions: Option<Emotions>,
    #[serde(default)]
    pub appraisals: BTreeMap<Occasion, Stirring>,
    pub mapping: Option<Spanned<PathBuf>>,
    pub following: Option<Spanned<String>>,
    #[serde(default)]
    pub weather: Weather,
    #[serde(default)]
    pub demand: Demand,
    #[serde(default)]
    pub populations: Vec<Spanned<Population>>,
    #[serde(default)]
    pub occluders: Vec<Spanned<Occluder>>,
    #[serde(default)]
    pub props: Vec<Spanned<Prop>>,
    #[serde(default)]
    pub signs: Vec<Spanned<Sign>>,
    pub floor: Option<Spanned<FloorPlan>>,
    #[serde(default)]
    pub places: Vec<Place>,
    #[serde(default)]
    pub people: Vec<Spanned<Newcomers>>,
    #[serde(default)]
    pub observers: Vec<Spanned<Observer>>,
    #[serde(default)]
    pub triggers: Vec<Spanned<Trigger>>,
    pub lesson: Option<Spanned<Lesson>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Emotions {
    Dimensional,
    Occ,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Weather {
    pub fog: Option<f64>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Demand {
    pub vehicles: usize,
    pub cyclists: usize,
    pub pedestrians: usize,
    pub residents: usize,
    pub routes: Vec<PathBuf>,
    pub distraction: f64,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Population {
    pub share: Option<f64>,
    pub prototypes: Option<Vec<Prototype>>,
    pub profiles: Option<Vec<[f64; 5]>>,
    pub spread: Option<f64>,
    pub study: Option<Study>,
    pub tree: Option<PathBuf>,
    pub following: Option<String>,
}

/// Without a key, the answers are those of the TIPI.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Study {
    pub answers: PathBuf,
    pub key: Option<PathBuf>,
    pub scale: Option<[f64; 2]>,
    pub id: Option<String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Occluder {
    pub centre: [f64; 2],
    #[serde(default)]
    pub z: f64,
    #[serde(default)]
    pub heading: f64,
    pub size: [f64; 3],
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Prop {
    pub lane: String,
    pub at: f64,
    #[serde(default)]
    pub lateral: f64,
    pub size: [f64; 2],
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sign {
    pub lane: String,
    pub at: f64,
    pub limit: f64,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Observer {
    pub at: Option<[f64; 2]>,
    #[serde(default)]
    pub follow: bool,
}
