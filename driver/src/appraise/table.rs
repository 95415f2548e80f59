//! How strongly each thing that happens stirs a driver.

use std::collections::BTreeMap;

use ca2rve_decision::{Error, within};
use serde::{Deserialize, Serialize};

/// Something that happens to a driver, as it perceives that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Occasion {
    /// Somebody whom it has not let in comes in less than 0.7 s ahead, or 3 s from a collision.
    CutOff,
    /// Each 3 s for which it sees somebody less than 0.7 s behind.
    Tailgated,
    /// A horn is meant for it.
    HonkedAt,
    /// Each 10 s behind somebody who moves at less than 70% of its desired speed.
    HeldUp,
    /// Each further 30 s that it loses, once a trip has cost it ten times its patience.
    Late,
    /// It has had to brake at over 5 m/s².
    NearlyHit,
    /// It is in a crash.
    Crashed,
    /// It sees a wreck from near by.
    PassedCrash,
    /// Somebody has opened a gap for it, or waved it on.
    LetIn,
    /// Somebody thanks it for that.
    Thanked,
    /// It has had its desired speed for 10 s, after losing time.
    FreeRoad,
}

impl Occasion {
    /// What happened, in words that "by somebody" can follow.
    pub fn words(self) -> &'static str {
        match self {
            Self::CutOff => "cut off",
            Self::Tailgated => "tailgated",
            Self::HonkedAt => "honked at",
            Self::HeldUp => "held up",
            Self::Late => "late",
            Self::NearlyHit => "nearly hit",
            Self::Crashed => "crashed",
            Self::PassedCrash => "passed a crash",
            Self::LetIn => "let in",
            Self::Thanked => "thanked",
            Self::FreeRoad => "a free road",
        }
    }
}

/// What one [`Occasion`] stirs. Each strength is that of an incident: about 10 overwhelm a calm driver.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Stirring {
    anger: f64,
    fear: f64,
    relief: f64,
    up_to: f64,
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Unchecked {
    anger: f64,
    fear: f64,
    relief: f64,
    up_to: f64,
}

impl Default for Unchecked {
    fn default() -> Self {
        Self { anger: 0.0, fear: 0.0, relief: 0.0, up_to: 1.0 }
    }
}

impl TryFrom<Unchecked> for Stirring {
    type Error = Error;

    fn try_from(it: Unchecked) -> Result<Self, Error> {
        Self::new(it.anger, it.fear, it.relief)?.up_to(it.up_to)
    }
}

impl Stirring {
    /// These strengths.
    ///
    /// # Errors
    /// Unless each is from 0 to 1,000.
    pub fn new(anger: f64, fear: f64, relief: f64) -> Result<Self, Error> {
        let strength = |name, value| within(name, value, 0.0..=1e3);
        Ok(Self {
            anger: strength("anger", anger)?,
            fear: strength("fear", fear)?,
            relief: strength("relief", relief)?,
            up_to: 1.0,
        })
    }

    /// The same, for an occasion that no longer stirs an emotion which has this `intensity`.
    ///
    /// # Errors
    /// Outside 0 to 1.
    pub fn up_to(self, intensity: f64) -> Result<Self, Error> {
        Ok(Self { up_to: within("up_to", intensity, 0.0..=1.0)?, ..self })
    }

    /// Those of anger, fear and relief.
    #[doc(hidden)]
    pub fn strengths(&self) -> [f64; 3] {
        [self.anger, self.fear, self.relief]
    }

    /// The intensity from which it stirs no more.
    pub fn ceiling(&self) -> f64 {
        self.up_to
    }
}

/// Anger, fear, relief, and the ceiling. They are this project's choice.
const STOCK: [(Occasion, [f64; 4]); 11] = [
    (Occasion::CutOff, [2.5, 0.5, 0.0, 1.0]),
    (Occasion::Tailgated, [0.5, 0.0, 0.0, 0.5]),
    (Occasion::HonkedAt, [1.5, 0.0, 0.0, 0.7]),
    (Occasion::HeldUp, [0.4, 0.0, 0.0, 0.5]),
    (Occasion::Late, [0.6, 0.0, 0.0, 0.4]),
    (Occasion::NearlyHit, [1.0, 4.0, 0.0, 1.0]),
    (Occasion::Crashed, [3.0, 10.0, 0.0, 1.0]),
    (Occasion::PassedCrash, [0.0, 2.5, 0.0, 0.6]),
    (Occasion::LetIn, [0.0, 0.0, 2.0, 0.6]),
    (Occasion::Thanked, [0.0, 0.0, 1.5, 0.6]),
    (Occasion::FreeRoad, [0.0, 0.0, 1.5, 0.3]),
];

/// What each [`Occasion`] stirs in a driver. The default has them all.
///
/// ```
/// use ca2rve_driver::{Appraisals, Occasion, Stirring};
///
/// let touchy = Appraisals::default().with(Occasion::HonkedAt, Stirring::new(6.0, 0.0, 0.0)?);
/// assert_eq!(touchy.get(Occasion::HonkedAt).map(Stirring::strengths), Some([6.0, 0.0, 0.0]));
/// # Ok::<(), ca2rve_decision::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
#[must_use]
pub struct Appraisals(BTreeMap<Occasion, Stirring>);

impl Default for Appraisals {
    fn default() -> Self {
        let entry = |(occasion, [anger, fear, relief, up_to]): (_, [f64; 4])| {
            (occasion, Stirring { anger, fear, relief, up_to })
        };
        Self(STOCK.map(entry).into())
    }
}

impl Appraisals {
    /// None of them. As in the thesis, drivers then feel only their waiting.
    pub fn none() -> Self {
        Self(BTreeMap::new())
    }

    /// The same, with this for `occasion`.
    pub fn with(mut self, occasion: Occasion, stirring: Stirring) -> Self {
        self.0.insert(occasion, stirring);
        self
    }

    /// What `occasion` stirs.
    pub fn get(&self, occasion: Occasion) -> Option<&Stirring> {
        self.0.get(&occasion)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}
