use crate::NEGLIGIBLE;
use crate::error::{Result, within};

/// The curve of Eq. 4.18 and 4.19: an emotion holds, falls in a line, and tails off.
#[derive(Debug, Clone, Copy, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Fading {
    /// e3, the fall per tick.
    pub linear: f64,
    /// e4, which sets how long the emotion holds.
    pub sustain: f64,
}

impl Fading {
    /// No emotion outlasts this: 10,000 ticks at the slowest fall, and under 100 at either end,
    /// where the distance from the nearer end doubles or squares with each tick.
    const LONGEST: u64 = 10_200;

    pub fn check(self) -> Result<()> {
        within("the linear fall per tick", self.linear, 1e-4..=1.0)?;
        // 1 + 10^-16 rounds to 1, and the emotion would hold for ever.
        within("the sustain", self.sustain, f64::MIN_POSITIVE..=15.0).map(drop)
    }

    /// The intensity after some ticks, where `base` (e2) is the value at which fading began.
    /// Taking the ticks one by one makes a long absence agree to the bit with short frames.
    pub fn after(self, ticks: u64, mut intensity: f64, base: f64) -> f64 {
        if intensity == 0.0 {
            return 0.0;
        }
        let ceiling = base + libm::exp10(-self.sustain);
        for _ in 0..ticks.min(Self::LONGEST) {
            intensity = (intensity - self.linear).max(intensity * (intensity / ceiling));
            if intensity < NEGLIGIBLE {
                return 0.0;
            }
        }
        intensity
    }
}
