use super::hours::Hours;
use crate::Tag;
use crate::choice::Behaviour;
use crate::error::{Result, within};

/// What an elementary action takes, and what it does.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Task {
    pub(super) length: f64,
    pub(super) site: Option<Tag>,
    pub(super) hours: Hours,
    pub(super) takes: Option<Tag>,
    pub(super) leaves: Option<Tag>,
    relief: Vec<(Behaviour, f64)>,
}

impl Task {
    /// An action of so many `hours`, anywhere and at any time.
    ///
    /// # Errors
    /// Outside 0.001 to 24.
    pub fn new(hours: f64) -> Result<Self> {
        let length = within("the hours of a task", hours, 1e-3..=24.0)?;
        Ok(Self {
            length,
            site: None,
            hours: Hours::default(),
            takes: None,
            leaves: None,
            relief: Vec::new(),
        })
    }

    /// It is done at this site, so the agent must know the address.
    pub fn at(self, site: Tag) -> Self {
        Self { site: Some(site), ..self }
    }

    /// It can be done only in these hours, and those of other calls, and ends when they do.
    ///
    /// # Errors
    /// Outside 0 to 24.
    pub fn open(mut self, from: f64, to: f64) -> Result<Self> {
        self.hours.add(from, to)?;
        Ok(self)
    }

    /// It picks up `item`, and counts as done for as long as that is carried.
    pub fn takes(self, item: Tag) -> Self {
        Self { takes: Some(item), ..self }
    }

    /// It needs `item`, and leaves it behind.
    pub fn leaves(self, item: Tag) -> Self {
        Self { leaves: Some(item), ..self }
    }

    /// It takes `amount` off the drives for `desire`: off a growing one when it ends, and off a steady one
    /// while it lasts.
    ///
    /// # Errors
    /// Outside 0 to 1.
    pub fn eases(mut self, desire: Behaviour, amount: f64) -> Result<Self> {
        self.relief.push((desire, within("the amount by which a task eases", amount, 0.0..=1.0)?));
        Ok(self)
    }

    pub(super) fn relief(&self, desire: Behaviour) -> f64 {
        self.relief.iter().filter(|relief| relief.0 == desire).map(|relief| relief.1).sum()
    }
}
