//! From a dynamic profile to the numbers that a driver drives by.

use ca2rve_decision::Error;
use ca2rve_perception::Faculties;
use ca2rve_personality::{Individuality, Mapping, Profile, Shape, TaskParameter};
use ca2rve_traffic_models::{Idm, Lmrs};

use crate::baseline::Baseline;
use crate::control::LAST_GAP;

/// The IDM's s0 in metres, and its b in m/s².
pub(crate) const MINIMUM_GAP: f64 = 2.0;
const COMFORTABLE_BRAKING: f64 = 2.0;
/// The speed gain of LMRS in m/s, from the rudest driver to the politest.
const SPEED_GAIN: std::ops::Range<f64> = 0.5..2.5;

/// One stock task parameter.
struct Row {
    name: &'static str,
    average: f64,
    /// For O, C, E, A and N.
    coefficients: [f64; 5],
    spread: f64,
    /// Traits and spread scale it, and are not added.
    is_relative: bool,
    usual: [f64; 2],
    /// The range within which driving works.
    possible: [f64; 2],
}

const fn added(
    name: &'static str,
    [average, spread]: [f64; 2],
    coefficients: [f64; 5],
    [usual, possible]: [[f64; 2]; 2],
) -> Row {
    Row { name, average, coefficients, spread, is_relative: false, usual, possible }
}

const fn scaled(name: &'static str, level: [f64; 2], coefficients: [f64; 5], ranges: [[f64; 2]; 2]) -> Row {
    Row { is_relative: true, ..added(name, level, coefficients, ranges) }
}

/// Politeness is Eq. 6.3 and 7.1. Whatever is risky has the signs that Luo, Ge and Qu (2023) find for risky driving:
/// more with E and N, and less with O, C and A. The sizes are this project's choice.
const PARAMETERS: [Row; 14] = [
    added("politeness", [0.5, 0.0], [0.0, 0.1, 0.0, 0.4, 0.0], [[0.0, 1.0], [0.0, 1.0]]),
    added("speed_factor", [1.0, 0.07], [-0.025, -0.075, 0.02, -0.08, 0.04], [[0.75, 1.3], [0.1, 3.0]]),
    scaled("headway", [1.17, 0.18], [0.04, 0.16, -0.04, 0.18, -0.08], [[0.6, 2.5], [0.3, 10.0]]),
    added("acceleration", [2.4, 0.25], [-0.05, -0.25, 0.15, -0.25, 0.1], [[1.5, 3.2], [0.2, 5.0]]),
    added("gap_margin", [1.25, 0.25], [0.05, 0.35, -0.1, 0.4, -0.15], [[0.3, 2.3], [0.0, 20.0]]),
    added("patience", [30.0, 5.0], [0.0, 6.0, 0.0, 18.0, -4.0], [[8.0, 60.0], [0.0, 86_400.0]]),
    added("focus", [0.5, 0.05], [0.0, 0.2, 0.0, 0.0, -0.15], [[0.2, 0.8], [0.0, 1.0]]),
    added("dwell", [0.5, 0.05], [-0.1, 0.1, -0.1, 0.0, 0.1], [[0.2, 0.8], [0.0, 1.0]]),
    added("capacity", [0.5, 0.05], [0.1, 0.1, 0.0, 0.0, -0.1], [[0.35, 0.8], [0.0, 1.0]]),
    scaled("reaction", [0.68, 0.18], [0.0, -0.1, 0.0, 0.0, 0.05], [[0.4, 1.4], [0.1, 5.0]]),
    scaled("distraction", [1.0, 0.3], [-0.1, -0.5, 0.1, -0.3, 0.2], [[0.2, 3.0], [0.0, 20.0]]),
    added("amber_braking", [3.0, 0.35], [0.1, 0.45, -0.1, 0.45, -0.2], [[2.0, 3.9], [1.0, 4.5]]),
    added("passing_distance", [1.5, 0.42], [0.05, 0.15, -0.05, 0.2, -0.08], [[0.6, 2.5], [0.4, 3.0]]),
    added("yielding", [1.0, 0.12], [0.05, 0.15, -0.05, 0.2, -0.08], [[0.3, 1.0], [0.0, 1.0]]),
];

/// Those from `reaction` on, of an average person.
#[cfg(feature = "serde")]
fn average_conduct() -> [f32; 5] {
    std::array::from_fn(|index| PARAMETERS[PARAMETERS.len() - 5 + index].average as f32)
}

/// The task parameters of one driver at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
pub struct Style {
    pub(crate) following: Idm,
    politeness: f64,
    speed_factor: f64,
    gap_margin: f64,
    patience: f64,
    /// Focus, dwell and capacity.
    attention: [f32; 3],
    /// Reaction, distraction, amber braking, passing distance and yielding.
    #[cfg_attr(feature = "serde", serde(default = "average_conduct"))]
    conduct: [f32; 5],
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) individuality: Option<Individuality>,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) has_spread: bool,
}

impl Default for Style {
    /// The style of an average person.
    fn default() -> Self {
        Self::from_values(PARAMETERS.map(|row| row.average))
    }
}

impl Style {
    fn from_values(values: [f64; PARAMETERS.len()]) -> Self {
        let [
            politeness,
            speed_factor,
            headway,
            acceleration,
            gap_margin,
            patience,
            focus,
            dwell,
            capacity,
            conduct @ ..,
        ] = values;
        let following = Idm::new(headway, MINIMUM_GAP, acceleration, COMFORTABLE_BRAKING).unwrap_or_default();
        Self {
            following,
            politeness,
            speed_factor,
            gap_margin,
            patience,
            attention: [focus, dwell, capacity].map(|it| it as f32),
            conduct: conduct.map(|it| it as f32),
            individuality: None,
            has_spread: false,
        }
    }

    /// The style that lies as far from `baseline` as this one does from that of an average person.
    #[must_use]
    pub fn around(self, baseline: &Baseline) -> Self {
        let average = Self::default();
        let moved = |base: Option<f64>, of: fn(&Self) -> f64| {
            base.map_or(of(&self), |base| base * of(&self) / of(&average))
        };
        let following = Idm::new(
            moved(baseline.headway, Self::headway).clamp(0.3, 10.0),
            // A stop that is aimed nearer than the last resort allows would end in emergency braking.
            baseline.minimum_gap.unwrap_or(MINIMUM_GAP).max(LAST_GAP),
            moved(baseline.acceleration, Self::acceleration).clamp(0.2, 5.0),
            baseline.braking.unwrap_or(COMFORTABLE_BRAKING),
        );
        Self {
            following: following.unwrap_or(self.following),
            speed_factor: moved(baseline.speed_factor, Self::speed_factor).clamp(0.1, 3.0),
            ..self
        }
    }

    /// The `usual` faculties, as its focus, dwell and capacity bend them.
    pub fn faculties(&self, usual: &Faculties) -> Faculties {
        let [focus, dwell, capacity] = self.attention.map(f64::from);
        usual.tuned(focus, dwell, capacity).unwrap_or(*usual)
    }

    pub(crate) fn lane_changing(&self) -> Lmrs {
        Lmrs::new(SPEED_GAIN.start + self.politeness * (SPEED_GAIN.end - SPEED_GAIN.start))
            .unwrap_or_default()
    }

    /// The stock task parameter of this name.
    pub fn parameter(&self, name: &str) -> Option<f64> {
        let [focus, dwell, capacity] = self.attention.map(f64::from);
        let values = [
            self.politeness,
            self.speed_factor,
            self.headway(),
            self.acceleration(),
            self.gap_margin,
            self.patience,
            focus,
            dwell,
            capacity,
        ];
        let values = values.into_iter().chain(self.conduct.map(f64::from));
        PARAMETERS.iter().zip(values).find(|(row, _)| row.name == name).map(|(_, value)| value)
    }

    /// The driver's lasting part of the parameter of this name, in multiples of its spread.
    pub(crate) fn residual(&self, name: &str) -> f64 {
        self.individuality.filter(|_| self.has_spread).map_or(0.0, |person| person.residual(name))
    }

    pub(crate) fn capacity(&self) -> f64 {
        self.attention[2].into()
    }

    /// The seconds that it takes to react to an ordinary change which it expects.
    #[inline]
    pub fn reaction(&self) -> f64 {
        self.conduct[0].into()
    }

    /// How often it glances away under [inattention](crate::HumanFactors::inattention), where 1 is average.
    #[inline]
    pub fn distraction(&self) -> f64 {
        self.conduct[1].into()
    }

    /// The hardest braking with which it stops at amber, in m/s². With little it is still going when the light is red.
    #[inline]
    pub fn amber_braking(&self) -> f64 {
        self.conduct[2].into()
    }

    /// The metres that it leaves beside a cyclist.
    #[inline]
    pub fn passing_distance(&self) -> f64 {
        self.conduct[3].into()
    }

    /// The share of those who wait at a crosswalk for whom it stops.
    #[inline]
    pub fn yielding(&self) -> f64 {
        self.conduct[4].into()
    }

    /// How much others' loss weighs against its own gain, from 0 to 1.
    #[inline]
    pub fn politeness(&self) -> f64 {
        self.politeness
    }

    /// Its desired speed over the speed limit.
    #[inline]
    pub fn speed_factor(&self) -> f64 {
        self.speed_factor
    }

    /// The stock following law with its parameters.
    pub fn following(&self) -> Idm {
        self.following
    }

    /// The seconds that it keeps behind its leader.
    pub fn headway(&self) -> f64 {
        self.following.headway()
    }

    /// How briskly it pulls away, in m/s².
    #[inline]
    pub fn acceleration(&self) -> f64 {
        self.following.acceleration()
    }

    /// The seconds that it wants to spare when it takes a gap in traffic with priority.
    #[inline]
    pub fn gap_margin(&self) -> f64 {
        self.gap_margin
    }

    /// The seconds that it waits before it insists on going, or tries another way.
    #[inline]
    pub fn patience(&self) -> f64 {
        self.patience
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Parameters {
    /// One for each row of `PARAMETERS`.
    stock: Vec<TaskParameter>,
    /// Those that the user has added.
    pub own: Mapping,
}

impl Default for Parameters {
    fn default() -> Self {
        let stock = PARAMETERS[1..].iter().filter_map(|row| {
            let shape = if row.is_relative { Shape::Exponential } else { Shape::Linear };
            let parameter =
                TaskParameter::linear(row.average, &row.coefficients, row.usual[0]..=row.usual[1]);
            parameter.and_then(|it| it.with_shape(shape)?.with_spread(row.spread)).ok()
        });
        Self { stock: [TaskParameter::politeness()].into_iter().chain(stock).collect(), own: Mapping::new() }
    }
}

impl Parameters {
    pub fn with(mut self, mapping: &Mapping) -> Result<Self, Error> {
        for (name, parameter) in mapping.iter() {
            let Some(index) = PARAMETERS.iter().position(|row| row.name == name) else {
                self.own.insert(name, parameter.clone());
                continue;
            };
            let (range, [low, high]) = (parameter.range(), PARAMETERS[index].possible);
            if *range.start() < low || *range.end() > high {
                return Err(Error::parameter(name, format!("its range must lie within {low} to {high}")));
            }
            self.stock[index] = parameter.clone();
        }
        Ok(self)
    }

    pub fn stock_names() -> impl Iterator<Item = &'static str> {
        PARAMETERS.iter().map(|row| row.name)
    }

    pub fn has(&self, name: &str) -> bool {
        Self::stock_names().any(|stock| stock == name) || self.own.get(name).is_some()
    }

    pub fn to_mapping(&self) -> Mapping {
        let mut mapping = Mapping::new();
        for (row, parameter) in PARAMETERS.iter().zip(&self.stock) {
            mapping.insert(row.name, parameter.clone());
        }
        for (name, parameter) in self.own.iter() {
            mapping.insert(name, parameter.clone());
        }
        mapping
    }

    pub fn style(&self, dynamic: &Profile, residual: impl Fn(&str) -> f64) -> Style {
        Style::from_values(std::array::from_fn(|index| {
            let Row { name, average, .. } = PARAMETERS[index];
            self.stock.get(index).map_or(average, |parameter| parameter.value_with(dynamic, residual(name)))
        }))
    }
}
