//! The standard tasks.

mod following;
mod junctions;
mod passing;

use std::str::FromStr;
use std::sync::Arc;

use ca2rve::road_network::Network;

use crate::error::{LaboratoryError, Result, invalid};
use crate::rig::Session;
use crate::roads;

/// A short situation that is the same for everybody. The limit is 50 km/h, and speeds are in m/s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Task {
    /// 40 s from a standstill on an empty street: `free_speed` at the end, the mean `acceleration` up to 7 m/s, and the
    /// standard `lane_deviation` in metres.
    FreeRoad,
    /// A minute behind a leader at 50 km/h, where 70 are allowed: the mean `time_gap`, and `time_gap_sd`.
    Following,
    /// That leader brakes to a stop at 3 m/s²: the `reaction_time` until the subject brakes at 1 m/s², its
    /// `peak_braking`, and the `least_ttc`.
    BrakingLeader,
    /// The subject waits to cross a stream of cars at 30 km/h: the `critical_gap` is the shortest headway in it that it takes.
    Gap,
    /// A light turns amber for 3 s: from `amber_threshold` seconds before the line the subject stops, and nearer it goes.
    Amber,
    /// A slower car cuts in 0.6 s ahead: the hardest `cut_in_braking`, the `cut_in_time_gap` 10 s later, the peak of
    /// `cut_in_anger`, and a 1 for a `cut_in_horn`.
    CutIn,
    /// A cyclist at 18 km/h on an empty two-way street: the `passing_distance` between the bodies, and the `passing_speed`.
    Cyclist,
    /// Somebody waits at a crosswalk: a 1 if the subject `yields`, and its least `crosswalk_speed`.
    Crosswalk,
    /// A parked car blocks the lane, and oncoming cars come ever farther apart: the `blocked_wait` at a standstill
    /// before it pulls out, and the `blocked_margin` of seconds that the next of them is then away from the parked one.
    BlockedLane,
}

/// In the order of [`Task::measures`].
pub(crate) type Figures = Vec<Option<f64>>;

impl Task {
    /// All of them.
    pub const ALL: &[Self] = &[
        Self::FreeRoad,
        Self::Following,
        Self::BrakingLeader,
        Self::Gap,
        Self::Amber,
        Self::CutIn,
        Self::Cyclist,
        Self::Crosswalk,
        Self::BlockedLane,
    ];

    /// The name by which it is parsed.
    pub fn name(self) -> &'static str {
        match self {
            Self::FreeRoad => "free_road",
            Self::Following => "following",
            Self::BrakingLeader => "braking_leader",
            Self::Gap => "gap",
            Self::Amber => "amber",
            Self::CutIn => "cut_in",
            Self::Cyclist => "cyclist",
            Self::Crosswalk => "crosswalk",
            Self::BlockedLane => "blocked_lane",
        }
    }

    /// The names of what it measures.
    pub fn measures(self) -> &'static [&'static str] {
        match self {
            Self::FreeRoad => &["free_speed", "acceleration", "lane_deviation"],
            Self::Following => &["time_gap", "time_gap_sd"],
            Self::BrakingLeader => &["reaction_time", "peak_braking", "least_ttc"],
            Self::Gap => &["critical_gap"],
            Self::Amber => &["amber_threshold"],
            Self::CutIn => &["cut_in_braking", "cut_in_time_gap", "cut_in_anger", "cut_in_horn"],
            Self::Cyclist => &["passing_distance", "passing_speed"],
            Self::Crosswalk => &["yields", "crosswalk_speed"],
            Self::BlockedLane => &["blocked_wait", "blocked_margin"],
        }
    }

    pub(crate) fn map(self) -> Result<Arc<Network>> {
        match self {
            Self::FreeRoad | Self::Cyclist | Self::BlockedLane => roads::street(),
            Self::Following | Self::BrakingLeader => roads::country_road(),
            Self::Gap => roads::give_way(),
            Self::Amber => roads::traffic_light(),
            Self::CutIn => roads::two_lanes(),
            Self::Crosswalk => roads::crosswalk(),
        }
    }

    pub(crate) async fn run(self, session: &Session<'_>) -> Result<Figures> {
        match self {
            Self::FreeRoad => following::free_road(session).await,
            Self::Following => following::following(session).await,
            Self::BrakingLeader => following::braking_leader(session).await,
            Self::Gap => junctions::gap(session).await,
            Self::Amber => junctions::amber(session).await,
            Self::CutIn => following::cut_in(session).await,
            Self::Cyclist => passing::cyclist(session).await,
            Self::Crosswalk => junctions::crosswalk(session).await,
            Self::BlockedLane => passing::blocked_lane(session).await,
        }
    }
}

impl FromStr for Task {
    type Err = LaboratoryError;

    fn from_str(name: &str) -> Result<Self> {
        let known = || Vec::from_iter(Self::ALL.iter().map(|it| it.name())).join(", ");
        let task = Self::ALL.iter().copied().find(|it| it.name() == name.replace('-', "_"));
        task.ok_or_else(|| invalid(format!("there is no task {name:?}, only {}", known())))
    }
}

/// Values over the steps of a task.
#[derive(Default)]
struct Series(Vec<f64>);

impl Series {
    fn add(&mut self, value: impl Into<Option<f64>>) {
        self.0.extend(value.into());
    }

    fn mean(&self) -> Option<f64> {
        (!self.0.is_empty()).then(|| self.0.iter().sum::<f64>() / self.0.len() as f64)
    }

    fn deviation(&self) -> Option<f64> {
        let mean = self.mean()?;
        Self(self.0.iter().map(|it| (it - mean).powi(2)).collect()).mean().map(f64::sqrt)
    }

    fn least(&self) -> Option<f64> {
        self.0.iter().copied().reduce(f64::min)
    }

    fn most(&self) -> Option<f64> {
        self.0.iter().copied().reduce(f64::max)
    }

    fn last(&self) -> Option<f64> {
        self.0.last().copied()
    }

    fn first(&self) -> Option<f64> {
        self.0.first().copied()
    }
}
