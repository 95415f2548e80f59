use crate::error::{Error, Result, coefficients};
use crate::fading::Fading;
use smallvec::SmallVec;

/// One kind of emotion in an [`EmotionModel`](crate::EmotionModel): who feels it most, what it
/// does to them, and how it fades. Its values are checked when the model is built.
#[derive(Debug, Clone, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Dimension {
    name: String,
    pub(crate) sensitivity: SmallVec<[f64; 5]>,
    pub(crate) influence: SmallVec<[f64; 5]>,
    pub(crate) fading: Fading,
}

impl Dimension {
    /// The thesis's s⁻ (section 7.2.1) and t⁻ (Eq. 7.2).
    const NEGATIVE_SENSITIVITY: [f64; 5] = [0.0, 0.0, 0.0, 0.0, 0.341];
    pub(crate) const NEGATIVE_INFLUENCE: [f64; 5] = [-0.1, -0.3, 0.0, -0.75, 1.0];
    /// This project's choice, as the thesis publishes none.
    const POSITIVE_SENSITIVITY: [f64; 5] = [0.0, 0.0, 0.341, 0.0, 0.0];
    pub(crate) const POSITIVE_INFLUENCE: [f64; 5] = [0.1, 0.0, 0.5, 0.5, 0.0];

    /// An emotion that everyone feels alike and that changes no trait, with the fading (0.01, 10)
    /// of the thesis's Fig. 4.1.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            sensitivity: SmallVec::new(),
            influence: SmallVec::new(),
            fading: Fading { linear: 0.01, sustain: 10.0 },
        }
    }

    /// Negative emotion as in section 7.2.1: the neurotic feel it most, and it makes an agent more
    /// neurotic, less agreeable and less conscientious.
    pub fn negative() -> Self {
        Self::new("negative").sensitivity(&Self::NEGATIVE_SENSITIVITY).influence(&Self::NEGATIVE_INFLUENCE)
    }

    /// Positive emotion: extraverts feel it most, and it makes an agent more outgoing and
    /// agreeable. The thesis gives only these directions; the numbers are this project's.
    pub fn positive() -> Self {
        Self::new("positive").sensitivity(&Self::POSITIVE_SENSITIVITY).influence(&Self::POSITIVE_INFLUENCE)
    }

    /// Sets how much each trait amplifies incidents: **s** of Eq. 4.14.
    #[must_use]
    pub fn sensitivity(mut self, per_trait: &[f64]) -> Self {
        self.sensitivity = per_trait.into();
        self
    }

    /// Sets how far each trait moves at full intensity: **t** of Eq. 4.20.
    #[must_use]
    pub fn influence(mut self, per_trait: &[f64]) -> Self {
        self.influence = per_trait.into();
        self
    }

    /// Sets e3 and e4 of Eq. 4.19. The emotion holds for about three ticks per unit of `sustain`
    /// (above 0, at most 15), then falls by `linear` (0.0001 to 1) per tick.
    #[must_use]
    pub fn fading(mut self, linear: f64, sustain: f64) -> Self {
        self.fading = Fading { linear, sustain };
        self
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn check(&self) -> Result<()> {
        coefficients("a sensitivity", &self.sensitivity)
            .and(coefficients("an influence", &self.influence))
            .and(self.fading.check())
            .map_err(|cause| Error::Dimension { name: self.name.clone(), cause: cause.into() })
    }
}
