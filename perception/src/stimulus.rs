//! What a sensor reports about one object.

use nalgebra::Point3;

use crate::Clarity;

/// The host's name for an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ObjectId(pub u64);

/// The host's kind of an object, such as "vehicle" or "door". Interests are set per category.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Category(pub u16);

/// The sense that a stimulus came through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Modality {
    /// Seeing.
    Sight,
    /// Hearing.
    Hearing,
    /// Contact.
    Touch,
    /// Smelling.
    Smell,
    /// Reading the world's own annotations, such as signs and lanes.
    Semantic,
    /// [Being told](crate::Perceiver::be_told) by an ally. Attention weighs it with hearing.
    Told,
}

impl Modality {
    pub(crate) const COUNT: usize = 5;

    /// Its place among that many weights.
    #[inline]
    pub(crate) fn slot(self) -> usize {
        (if self == Self::Told { Self::Hearing } else { self }) as usize
    }
}

/// A copy of what was sensed of one object at one time. In short-term memory it is a percept.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)] // What is searched for then lies together, whatever the size of the data.
pub struct Stimulus<T> {
    object: ObjectId,
    pub(crate) time: f64,
    pub(crate) position: Point3<f64>,
    saliency: f32,
    /// Seconds from `time` to the last use.
    used_after: f32,
    clarity: Clarity,
    repeats: u16,
    category: Category,
    modality: Modality,
    aspect: u8,
    data: T,
}

impl<T> Stimulus<T> {
    /// A wholly clear stimulus of saliency 1. The store stamps it with the time.
    #[inline]
    pub fn new(object: ObjectId, modality: Modality, position: Point3<f64>, data: T) -> Self {
        Self {
            object,
            time: 0.0,
            position,
            saliency: 1.0,
            used_after: 0.0,
            clarity: Clarity::FULL,
            repeats: 0,
            category: Category(0),
            modality,
            aspect: 0,
            data,
        }
    }

    /// Sets how much it stands out. Anything but a positive number counts as 0.
    #[inline]
    #[must_use]
    pub fn with_saliency(mut self, saliency: f64) -> Self {
        self.saliency = if saliency > 0.0 { (saliency as f32).min(f32::MAX) } else { 0.0 };
        self
    }

    /// Sets how clearly it was sensed.
    #[inline]
    #[must_use]
    pub fn with_clarity(mut self, clarity: Clarity) -> Self {
        self.clarity = clarity;
        self
    }

    /// Sets when it was sensed, for a percept that is planted in a memory.
    #[inline]
    #[must_use]
    pub fn with_time(mut self, time: f64) -> Self {
        self.time = time;
        self
    }

    /// Sets the object's kind.
    #[inline]
    #[must_use]
    pub fn with_category(mut self, category: Category) -> Self {
        self.category = category;
        self
    }

    /// Tells apart several stimuli of one object in one modality, which would replace each other.
    #[inline]
    #[must_use]
    pub fn with_aspect(mut self, aspect: u8) -> Self {
        self.aspect = aspect;
        self
    }

    /// The object that was sensed.
    #[inline]
    pub fn object(&self) -> ObjectId {
        self.object
    }

    /// When it was sensed, in seconds.
    #[inline]
    pub fn time(&self) -> f64 {
        self.time
    }

    /// Where it was.
    #[inline]
    pub fn position(&self) -> Point3<f64> {
        self.position
    }

    /// How much it stood out.
    #[inline]
    pub fn saliency(&self) -> f64 {
        f64::from(self.saliency)
    }

    /// The object's kind.
    #[inline]
    pub fn category(&self) -> Category {
        self.category
    }

    /// The sense that it came through.
    #[inline]
    pub fn modality(&self) -> Modality {
        self.modality
    }

    /// Which of the object's stimuli in this modality it is.
    #[inline]
    pub fn aspect(&self) -> u8 {
        self.aspect
    }

    /// How clearly it was sensed.
    #[inline]
    pub fn clarity(&self) -> Clarity {
        self.clarity
    }

    /// When the percept was last sensed, queried or rehearsed. Its lifetime counts from then.
    #[inline]
    pub fn last_used(&self) -> f64 {
        self.time + f64::from(self.used_after)
    }

    /// 1, and 1 more for each time that the percept was sensed afresh and taken in again
    /// (Sinclair et al. 2023, section 3.4).
    #[inline]
    pub fn priority(&self) -> u32 {
        1 + u32::from(self.repeats)
    }

    /// What the sensor read from the object.
    #[inline]
    pub fn data(&self) -> &T {
        &self.data
    }

    /// Whether its time and position are finite. No store or memory keeps one that is not.
    #[inline]
    pub(crate) fn is_finite(&self) -> bool {
        (self.time + self.position.coords.sum()).is_finite()
    }

    pub(crate) fn use_at(&mut self, now: f64) {
        let after = (now - self.time) as f32;
        if after.is_finite() {
            self.used_after = self.used_after.max(after);
        }
    }

    /// Gives way to a `newer` percept of the same thing, which inherits its history.
    #[inline]
    pub(crate) fn renew(&mut self, newer: impl FnOnce() -> Self) {
        let (time, used_after, repeats) = (self.time, self.used_after, self.repeats);
        *self = newer();
        self.repeats = repeats.saturating_add(u16::from(self.time > time));
        if used_after > 0.0 {
            self.use_at(time + f64::from(used_after));
        }
    }

    #[inline]
    pub(crate) fn replaces(&self, older: &Self) -> bool {
        self.object == older.object && self.aspect == older.aspect && self.modality == older.modality
    }
}
