use super::hours::Hours;
use crate::Tag;
use crate::choice::Behaviour;
use crate::error::{Result, within};

/// A source of desire in the reactive module.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Drive {
    pub(super) behaviour: Behaviour,
    pub(super) priority: f64,
    pub(super) per_hour: f64,
    pub(super) hours: Hours,
    pub(super) outdoors: bool,
    pub(super) condition: Option<Tag>,
    /// An item, and whether it must be carried or be absent.
    pub(super) item: Option<(Tag, bool)>,
}

impl Drive {
    /// A desire of a fixed priority, such as a duty.
    ///
    /// # Errors
    /// Outside 0 to 1.
    pub fn steady(behaviour: Behaviour, priority: f64) -> Result<Self> {
        let (priority, hours) = (within("a drive's priority", priority, 0.0..=1.0)?, Hours::default());
        Ok(Self { behaviour, priority, per_hour: 0.0, hours, outdoors: false, condition: None, item: None })
    }

    /// A desire that grows from 0 until an action eases it, such as hunger.
    ///
    /// # Errors
    /// Outside 0 to 1,000.
    pub fn growing(behaviour: Behaviour, per_hour: f64) -> Result<Self> {
        Ok(Self {
            per_hour: within("a drive's growth", per_hour, 0.0..=1e3)?,
            ..Self::steady(behaviour, 0.0)?
        })
    }

    /// It is felt only in these hours, and those of other calls.
    ///
    /// # Errors
    /// Outside 0 to 24.
    pub fn during(mut self, from: f64, to: f64) -> Result<Self> {
        self.hours.add(from, to)?;
        Ok(self)
    }

    /// It is felt only between sites.
    pub fn outdoors(self) -> Self {
        Self { outdoors: true, ..self }
    }

    /// It is felt only while the agent perceives `condition`, such as rain.
    pub fn when(self, condition: Tag) -> Self {
        Self { condition: Some(condition), ..self }
    }

    /// It is felt only while the agent does, or does not, carry `item`.
    pub fn carrying(self, item: Tag, carried: bool) -> Self {
        Self { item: Some((item, carried)), ..self }
    }
}
