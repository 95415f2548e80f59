use crate::checked::deserialize_checked;
#[cfg(feature = "serde")]
use crate::checked::{require, total};
use crate::error::{Result, duration, elapsed, within};

/// Points that a rest must take off for the next effort to count as a new bout.
const REAL_REST: f64 = 10.0;

/// How tired an agent is, from 0 to 100 (Eq. 1).
///
/// The source's Eq. 2 is negative at the start, so only its shape is kept: after a share x of its
/// endurance an agent is 101^x - 1 tired, and in bout n the endurance is (1 + 1/n) / 2 of the resistance.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Tiredness {
    level: f64,
    resistance: f64,
    recovery: f64,
    bout: u32,
    rested: f64,
}

deserialize_checked!(
    Tiredness as "Tiredness" { level: f64, resistance: f64, recovery: f64, bout: u32, rested: f64 },
    |it| {
        Self::new(it.resistance, it.recovery)?.with_level(it.level)?;
        require(it.bout > 0, "bouts are counted from 1")?;
        total("the rest taken", it.rested)
    }
);

impl Tiredness {
    /// A fresh agent who can walk for `resistance` seconds, and recovers `recovery` points a second.
    ///
    /// # Errors
    /// Unless the resistance is from 0.001 to 10⁹ and the recovery from 10⁻⁶ to 100.
    pub fn new(resistance: f64, recovery: f64) -> Result<Self> {
        let resistance = duration("the resistance", resistance)?;
        let recovery = within("the recovery", recovery, 1e-6..=100.0)?;
        Ok(Self { level: 0.0, resistance, recovery, bout: 1, rested: 0.0 })
    }

    /// Sets the level.
    ///
    /// # Errors
    /// Outside 0 to 100.
    pub fn with_level(self, level: f64) -> Result<Self> {
        Ok(Self { level: within("the tiredness", level, 0.0..=100.0)?, ..self })
    }

    /// From 0 to 100.
    pub fn level(&self) -> f64 {
        self.level
    }

    /// Spends `seconds` at an `effort`: 1 is walking, and -1 a full rest.
    ///
    /// # Errors
    /// On a negative time or an effort outside -1 to 100. Nothing changes then.
    pub fn spend(&mut self, effort: f64, seconds: f64) -> Result<()> {
        let work = within("the effort", effort, -1.0..=100.0)? * elapsed(seconds)?;
        if work > 0.0 {
            if std::mem::take(&mut self.rested) >= REAL_REST {
                self.bout = self.bout.saturating_add(1);
            }
            let endurance = self.resistance * (1.0 + 1.0 / f64::from(self.bout)) / 2.0;
            self.level = ((self.level + 1.0) * libm::pow(101.0, work / endurance) - 1.0).min(100.0);
        } else {
            let fall = (-work * self.recovery).min(self.level);
            self.level -= fall;
            self.rested += fall;
        }
        Ok(())
    }
}
