//! From a dynamic profile to the numbers that a driver drives by.

use ca2rve_decision::Error;
use ca2rve_perception::Faculties;
use ca2rve_personality::{Mapping, Profile, TaskParameter};
use ca2rve_traffic_models::{Idm, Lmrs};

use crate::baseline::Baseline;

/// The IDM's s0 in metres, and its b in m/s².
pub(crate) const MINIMUM_GAP: f64 = 2.0;
const COMFORTABLE_BRAKING: f64 = 2.0;
/// The speed gain of LMRS in m/s, from the rudest driver to the politest.
const SPEED_GAIN: std::ops::Range<f64> = 0.5..2.5;

/// Name, value for an average person, coefficients (O, C, E, A, N), usual range, and the range
/// within which driving works. Politeness is Eq. 6.3 and 7.1; the rest are this project's choice.
type Row = (&'static str, f64, [f64; 5], (f64, f64), (f64, f64));
const PARAMETERS: [Row; 9] = [
    ("politeness", 0.5, [0.0, 0.1, 0.0, 0.4, 0.0], (0.0, 1.0), (0.0, 1.0)),
    ("speed_factor", 1.0, [0.0, -0.08, 0.06, -0.06, -0.03], (0.85, 1.2), (0.1, 3.0)),
    ("headway", 1.1, [0.0, 0.25, -0.15, 0.25, 0.1], (0.8, 2.0), (0.3, 10.0)),
    ("acceleration", 2.4, [0.0, -0.3, 0.3, -0.3, -0.1], (1.6, 3.2), (0.2, 5.0)),
    ("gap_margin", 1.0, [0.0, 0.4, -0.2, 0.5, 0.15], (0.2, 2.0), (0.0, 20.0)),
    ("patience", 30.0, [0.0, 6.0, 0.0, 18.0, -4.0], (8.0, 60.0), (0.0, 86_400.0)),
    ("focus", 0.5, [0.0, 0.2, 0.0, 0.0, -0.15], (0.2, 0.8), (0.0, 1.0)),
    ("dwell", 0.5, [-0.1, 0.1, -0.1, 0.0, 0.1], (0.2, 0.8), (0.0, 1.0)),
    ("capacity", 0.5, [0.1, 0.1, 0.0, 0.0, -0.1], (0.35, 0.8), (0.0, 1.0)),
];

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
}

impl Default for Style {
    /// The style of an average person.
    fn default() -> Self {
        Self::from_values(PARAMETERS.map(|(_, average, ..)| average))
    }
}

impl Style {
    fn from_values(
        [politeness, speed_factor, headway, acceleration, gap_margin, patience, focus, dwell, capacity]: [f64; 9],
    ) -> Self {
        let following = Idm::new(headway, MINIMUM_GAP, acceleration, COMFORTABLE_BRAKING).unwrap_or_default();
        Self {
            following,
            politeness,
            speed_factor,
            gap_margin,
            patience,
            attention: [focus, dwell, capacity].map(|it| it as f32),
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
            baseline.minimum_gap.unwrap_or(MINIMUM_GAP),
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
        PARAMETERS.iter().zip(values).find(|(row, _)| row.0 == name).map(|(_, value)| value)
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
        let stock = PARAMETERS[1..].iter().filter_map(|&(_, average, coefficients, (low, high), _)| {
            TaskParameter::linear(average, &coefficients, low..=high).ok()
        });
        Self { stock: [TaskParameter::politeness()].into_iter().chain(stock).collect(), own: Mapping::new() }
    }
}

impl Parameters {
    pub fn with(mut self, mapping: &Mapping) -> Result<Self, Error> {
        for (name, parameter) in mapping.iter() {
            let Some(index) = PARAMETERS.iter().position(|row| row.0 == name) else {
                self.own.insert(name, parameter.clone());
                continue;
            };
            let (range, (low, high)) = (parameter.range(), PARAMETERS[index].4);
            if *range.start() < low || *range.end() > high {
                return Err(Error::parameter(name, format!("its range must lie within {low} to {high}")));
            }
            self.stock[index] = parameter.clone();
        }
        Ok(self)
    }

    pub fn stock_names() -> impl Iterator<Item = &'static str> {
        PARAMETERS.iter().map(|row| row.0)
    }

    pub fn has(&self, name: &str) -> bool {
        Self::stock_names().any(|stock| stock == name) || self.own.get(name).is_some()
    }

    pub fn to_mapping(&self) -> Mapping {
        let mut mapping = Mapping::new();
        for (row, parameter) in PARAMETERS.iter().zip(&self.stock) {
            mapping.insert(row.0, parameter.clone());
        }
        for (name, parameter) in self.own.iter() {
            mapping.insert(name, parameter.clone());
        }
        mapping
    }

    pub fn style(&self, dynamic: &Profile) -> Style {
        Style::from_values(std::array::from_fn(|index| {
            self.stock.get(index).map_or(PARAMETERS[index].1, |parameter| parameter.value(dynamic))
        }))
    }
}
