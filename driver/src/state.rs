//! What a driver keeps from one decision to the next: the state of each stage.

use ca2rve_perception::ObjectId;
use ca2rve_road_network::PlanId;

use crate::control::Footwork;
use crate::deed::Deeds;
use crate::fluctuations::Fluctuations;
use crate::manoeuvre::{Halts, Tactics};
use crate::order::Orders;
use crate::route::{Errand, Navigator, Route};
use crate::see::{Distraction, Glance, Tracking};
use crate::style::Style;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)] // What is read while it cruises comes first.
pub(crate) struct DriverState {
    pub cruise: Cruise,
    #[cfg_attr(feature = "serde", serde(default))]
    pub footwork: Footwork,
    #[cfg_attr(feature = "serde", serde(default))]
    pub fluctuations: Fluctuations,
    pub style: Style,
    pub navigator: Navigator,
    pub tactics: Tactics,
    pub distraction: Distraction,
    pub halts: Halts,
    pub has_crashed: bool,
    pub orders: Option<Box<Orders>>,
    /// The odometer reading up to which the way ahead has been seen.
    pub seen_to: f64,
    pub glance: Glance,
    #[cfg_attr(feature = "serde", serde(default))]
    pub tracking: Tracking,
    pub deeds: Deeds,
}

impl DriverState {
    pub fn new(errand: Errand) -> Self {
        Self {
            cruise: Cruise::default(),
            footwork: Footwork::default(),
            fluctuations: Fluctuations::default(),
            style: Style::default(),
            tracking: Tracking::default(),
            navigator: Navigator::new(Route::new(errand)),
            tactics: Tactics::default(),
            distraction: Distraction::default(),
            halts: Halts::default(),
            has_crashed: false,
            orders: None,
            seen_to: 0.0,
            glance: Glance::default(),
            deeds: Deeds::new(),
        }
    }
}

/// What a driver keeps to until its next decision. It repeats some state, so that a step in between reads little memory.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Cruise {
    /// The steps to come without a decision, and those that have gone by.
    pub left: u16,
    pub past: u16,
    pub desired_speed: f32,
    /// The acceleration that everything but its leader allows.
    pub most: f32,
    /// It decides at once if it gets another leader, or if the next light's plan leaves this phase.
    pub leader: Option<ObjectId>,
    pub light: Option<(PlanId, u32)>,
    /// The metres for which it saw its way, and within which it notices a leader.
    #[cfg_attr(feature = "serde", serde(default))]
    pub sight: [f32; 2],
    /// The seconds by which it keeps less than its usual headway.
    #[cfg_attr(feature = "serde", serde(default))]
    pub shortening: f32,
}
