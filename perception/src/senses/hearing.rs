//! Hearing: directivity, thresholds and the cone of confusion (Herrero and de Antonio, section 2).

use std::f64::consts::FRAC_PI_2;

use nalgebra::Point3;

use super::{both_ends, is_candidate, stimulus};
use crate::checked::deserialize_checked;
use crate::error::{sense_range, within};
use crate::{
    Clarity, Modality, Object, PerceptionError, Sensor, SensoryStore, SoundWorld, Stimulus, Viewpoint,
};

/// A source is never taken to be nearer than this many metres, where its level would have no bound.
const NEAREST: f64 = 0.1;

/// The sound that an object is making.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Sound {
    level: f64,
    /// The amplitude behind the source, as a share of that in front.
    rear: f64,
    saliency: f64,
}

deserialize_checked!(
    Sound as "Sound" { level: f64, rear: f64, saliency: f64 },
    |it| {
        within("the share of a sound behind its source", it.rear, f64::MIN_POSITIVE..=1.0)?;
        Self::new(it.level)?.with_saliency(it.saliency)
    }
);

impl Sound {
    /// A sound of saliency 1 that is `decibels` loud at 1 m, in every direction.
    ///
    /// # Errors
    /// Outside 0 to 250.
    pub fn new(decibels: f64) -> Result<Self, PerceptionError> {
        Ok(Self { level: within("a sound's level", decibels, 0.0..=250.0)?, rear: 1.0, saliency: 1.0 })
    }

    /// A voice: a cardioid about the way that the speaker faces. It is 15 dB quieter behind, which is
    /// this project's choice.
    ///
    /// # Errors
    /// Outside 0 to 250.
    pub fn voice(decibels: f64) -> Result<Self, PerceptionError> {
        Self::new(decibels)?.with_directivity(15.0)
    }

    /// Makes it a cardioid that is `decibels` quieter behind than in front.
    ///
    /// # Errors
    /// Outside 0 to 200.
    pub fn with_directivity(self, decibels: f64) -> Result<Self, PerceptionError> {
        Ok(Self {
            rear: libm::exp10(-within("a sound's directivity", decibels, 0.0..=200.0)? / 20.0),
            ..self
        })
    }

    /// Sets how much it stands out when it is heard well.
    ///
    /// # Errors
    /// Outside 0 to 1,000,000.
    pub fn with_saliency(self, saliency: f64) -> Result<Self, PerceptionError> {
        Ok(Self { saliency: within("a sound's saliency", saliency, 0.0..=1e6)?, ..self })
    }
}

/// Hears, in a sphere around the head, what arrives above its threshold and the background noise.
///
/// Clarity rises in a straight line with the level above that floor, and is 0 above any threshold of
/// pain. A source within the cone of confusion, about the line through the ears, is placed on that
/// line at its true distance; turning the head resolves it. The source gives no formulas; these,
/// and the defaults but for the inverse square law, are this project's choice.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Hearing {
    range: f64,
    reference: f64,
    per_decade: f64,
    threshold: f64,
    span: f64,
    pain: f64,
    cos_confusion: f64,
}

deserialize_checked!(
    Hearing as "Hearing" {
        range: f64,
        reference: f64,
        per_decade: f64,
        threshold: f64,
        span: f64,
        pain: f64,
        cos_confusion: f64,
    },
    |it| {
        within("the threshold of hearing", it.threshold, 0.0..=999.0)?;
        within("the span up to full clarity", it.span, 0.999..=1000.0)?;
        within("the threshold of pain", it.pain, it.threshold..=1000.0)?;
        within("the cosine of the cone of confusion", it.cos_confusion, 0.0..=1.0)?;
        it.with_range(it.range)?.with_attenuation(it.reference, it.per_decade)
    }
);

impl Default for Hearing {
    /// 100 m, the inverse square law, a threshold of 20 dB and none of pain, full clarity 40 dB above the floor,
    /// and cones with a half-angle of 30°.
    fn default() -> Self {
        let cos_confusion = 0.75f64.sqrt();
        Self {
            range: 100.0,
            reference: 1.0,
            per_decade: 20.0,
            threshold: 20.0,
            span: 40.0,
            pain: 1000.0,
            cos_confusion,
        }
    }
}

impl Hearing {
    /// The soldier of the source's section 5.2, for whom a voice loses 81 dB at ten times the distance.
    /// That is not physical. It is fitted to the levels and the grades that the source reports, and
    /// has its threshold of pain at 120 dB.
    pub fn herrero() -> Self {
        Self {
            reference: 0.557,
            per_decade: 81.0,
            threshold: 0.0,
            span: 70.0,
            pain: 120.0,
            ..Self::default()
        }
    }

    /// Sets the metres beyond which nothing is heard.
    ///
    /// # Errors
    /// Outside 0 to 1,000,000.
    pub fn with_range(self, metres: f64) -> Result<Self, PerceptionError> {
        Ok(Self { range: sense_range(metres)?, ..self })
    }

    /// Sets the distance at which a sound has its stated level, and the decibels that it loses at ten
    /// times the distance.
    ///
    /// # Errors
    /// Unless `reference` is 0.01 to 1,000 and `per_decade` 0 to 200.
    pub fn with_attenuation(self, reference: f64, per_decade: f64) -> Result<Self, PerceptionError> {
        let reference = within("the reference distance", reference, 0.01..=1000.0)?;
        Ok(Self { reference, per_decade: within("the attenuation", per_decade, 0.0..=200.0)?, ..self })
    }

    /// Sets the decibels at which a sound is just heard, is wholly clear in silence, and deafens.
    ///
    /// # Errors
    /// Unless 0 ≤ `hearing`, `hearing` + 1 ≤ `clear`, and `clear` ≤ `pain` ≤ 1,000.
    pub fn with_thresholds(self, hearing: f64, clear: f64, pain: f64) -> Result<Self, PerceptionError> {
        let threshold = within("the threshold of hearing", hearing, 0.0..=999.0)?;
        let clear = within("the level of full clarity", clear, threshold + 1.0..=1000.0)?;
        let pain = within("the threshold of pain", pain, clear..=1000.0)?;
        Ok(Self { threshold, span: clear - threshold, pain, ..self })
    }

    /// Sets the half-angle of the cone of confusion, in radians. With 0 every source is placed truly.
    ///
    /// # Errors
    /// Outside 0 to π/2.
    pub fn with_confusion(self, half_angle: f64) -> Result<Self, PerceptionError> {
        Ok(Self {
            cos_confusion: libm::cos(within("the cone of confusion", half_angle, 0.0..=FRAC_PI_2)?),
            ..self
        })
    }

    /// The decibels at which the sound of `source` reaches `listener` through open air.
    pub fn level(&self, source: &Object, listener: Point3<f64>) -> Option<f64> {
        let (sound, offset) = (source.sound()?, source.in_own_frame(listener));
        let distance = offset.norm();
        let cos = if distance > 0.0 { offset.x / distance } else { 1.0 };
        let gain = sound.rear + (1.0 - sound.rear) * (1.0 + cos) / 2.0;
        let spreading = self.per_decade * libm::log10(distance.max(NEAREST) / self.reference);
        Some(sound.level + 20.0 * libm::log10(gain) - spreading)
    }

    /// What is heard of the sound of `object` from `viewpoint`, if anything.
    #[inline]
    pub(crate) fn hear<W: SoundWorld>(
        &self,
        world: &W,
        object: &Object,
        viewpoint: &Viewpoint,
    ) -> Option<Stimulus<W::Data>> {
        let (sound, source, head) = (object.sound()?, object.position(), viewpoint.position());
        if !is_candidate(object, Modality::Hearing, viewpoint) || (source - head).norm() > self.range {
            return None;
        }
        let floor = self.threshold.max(world.conditions(head).noise());
        let open = self.level(object, head).filter(|&level| level >= floor)?;
        let muffled = open - world.muffling(source, head, &both_ends(object, viewpoint));
        let level = Some(muffled).filter(|&level| level >= floor)?;
        let loudness = ((level - floor) / self.span).min(1.0);
        let clarity = Clarity::new(if level > self.pain { 0.0 } else { loudness });
        let mut heard = stimulus(world, object, Modality::Hearing, clarity)?;
        heard.position = self.locate(source, viewpoint);
        Some(heard.with_saliency(sound.saliency * loudness))
    }

    fn locate(&self, source: Point3<f64>, viewpoint: &Viewpoint) -> Point3<f64> {
        let (offset, ears) = (source - viewpoint.position(), viewpoint.left());
        let (distance, across) = (offset.norm(), offset.dot(&ears));
        let is_confused = across.abs() > distance * self.cos_confusion;
        if is_confused { viewpoint.position() + ears * distance.copysign(across) } else { source }
    }
}

impl<W: SoundWorld> Sensor<W> for Hearing {
    type Data = W::Data;

    fn sense(&self, world: &W, viewpoint: &Viewpoint, store: &mut SensoryStore<W::Data>) {
        let mut channel = store.channel(Modality::Hearing, 0);
        world.near(viewpoint.position(), self.range, |object| {
            if let Some(heard) = self.hear(world, object, viewpoint) {
                channel.add(heard);
            }
        });
    }
}
