//! Asking short-term memory, once or for good (Seele 2021, section 5.2).

use nalgebra::Point3;

use crate::checked::deserialize_checked;
use crate::error::{placed, sense_range, within};
use crate::{Category, Clarity, Modality, PerceptionError, ShortTermMemory, Stimulus};

/// Which percepts a task cares about. The default is all of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Query {
    category: Option<Category>,
    modality: Option<Modality>,
    clarity: Option<Clarity>,
    area: Option<(Point3<f64>, f64)>,
    age: Option<f64>,
}

deserialize_checked!(
    Query as "Query" {
        category: Option<Category>,
        modality: Option<Modality>,
        clarity: Option<Clarity>,
        area: Option<(Point3<f64>, f64)>,
        age: Option<f64>,
    },
    |it| {
        it.area.map(|(centre, radius)| it.near(centre, radius)).transpose()?;
        it.age.map(|age| it.no_older_than(age)).transpose()
    }
);

impl Query {
    /// Objects of one kind.
    pub fn of(category: Category) -> Self {
        Self { category: Some(category), ..Self::default() }
    }

    /// Only what came through one sense.
    #[must_use]
    pub fn through(self, modality: Modality) -> Self {
        Self { modality: Some(modality), ..self }
    }

    /// Only what was at least this clear.
    #[must_use]
    pub fn as_clear_as(self, clarity: Clarity) -> Self {
        Self { clarity: Some(clarity), ..self }
    }

    /// Only what was within `radius` metres of `centre`.
    ///
    /// # Errors
    /// If the centre is not finite, or the radius is outside 0 to 1,000,000.
    pub fn near(self, centre: Point3<f64>, radius: f64) -> Result<Self, PerceptionError> {
        Ok(Self { area: Some((placed(centre)?, sense_range(radius)?)), ..self })
    }

    /// Only what was sensed in the last `seconds`.
    ///
    /// # Errors
    /// Outside 0 to 3,600.
    pub fn no_older_than(self, seconds: f64) -> Result<Self, PerceptionError> {
        Ok(Self { age: Some(within("the age of a percept", seconds, 0.0..=3600.0)?), ..self })
    }

    /// Whether `stimulus` answers the query at `now`.
    pub fn matches<T>(&self, stimulus: &Stimulus<T>, now: f64) -> bool {
        self.category.is_none_or(|category| category == stimulus.category())
            && self.modality.is_none_or(|modality| modality == stimulus.modality())
            && self.clarity.is_none_or(|clarity| clarity <= stimulus.clarity())
            && self.age.is_none_or(|age| now - stimulus.time() <= age)
            && self.area.is_none_or(|(centre, radius)| (stimulus.position() - centre).norm() <= radius)
    }
}

/// A change in what a [`Subscription`] is aware of.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Awareness<T> {
    /// An object has come to answer the query.
    Noticed(Stimulus<T>),
    /// It does so no longer. This is the last percept that did.
    Lost(Stimulus<T>),
}

/// A standing query. For each object its events alternate, noticed then lost, and
/// [`close`](Self::close) gives the last of them.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Subscription<T> {
    query: Query,
    pub(crate) known: Vec<Stimulus<T>>,
}

impl<T: Clone> Subscription<T> {
    /// A subscription that has noticed nothing yet.
    pub fn new(query: Query) -> Self {
        Self { query, known: Vec::new() }
    }

    /// The latest percept of each object that is noticed and not yet lost.
    pub fn known(&self) -> &[Stimulus<T>] {
        &self.known
    }

    /// Reports what has changed in `memory` since the last call, losses first. It is no use of the
    /// percepts, so they still fade.
    pub fn update(&mut self, memory: &ShortTermMemory<T>, now: f64, mut report: impl FnMut(Awareness<T>)) {
        let query = self.query;
        let answers = || memory.percepts().iter().filter(|percept| query.matches(percept, now));
        let latest = |object| {
            answers()
                .filter(|percept| percept.object() == object)
                .max_by(|a, b| a.time().total_cmp(&b.time()))
        };
        self.known.retain_mut(|known| {
            let percept = latest(known.object());
            match percept {
                Some(percept) => known.clone_from(percept),
                None => report(Awareness::Lost(known.clone())),
            }
            percept.is_some()
        });
        for object in answers().map(Stimulus::object) {
            if self.known.iter().all(|known| known.object() != object)
                && let Some(percept) = latest(object)
            {
                self.known.push(percept.clone());
                report(Awareness::Noticed(percept.clone()));
            }
        }
    }

    /// Ends the subscription, and reports all that it knows as lost.
    pub fn close(self, report: impl FnMut(Awareness<T>)) {
        self.known.into_iter().map(Awareness::Lost).for_each(report);
    }
}
