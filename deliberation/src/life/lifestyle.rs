use std::fmt::Debug;
use std::sync::Arc;

use ca2rve_personality::TaskParameter;

use super::{Drive, State, Task};
use crate::choice::{Behaviour, Proposal, Repertoire};
use crate::error::{Error, Result, within};
use crate::foresight::Planning;

/// A high-level module of your own. It is also asked about the futures that an agent imagines.
pub trait Module: Debug + Send + Sync {
    /// Reports what an agent in `state` should do.
    fn propose(&self, state: &State, propose: &mut dyn FnMut(Proposal));
}

/// What agents who live alike have in common.
#[derive(Clone, Debug)]
#[must_use]
pub struct Lifestyle {
    repertoire: Repertoire,
    pub(super) hour: f64,
    pub(super) drives: Vec<Drive>,
    tasks: Vec<Option<Task>>,
    pub(super) planning: Planning,
    pub(super) reactive: TaskParameter,
    pub(super) cognitive: TaskParameter,
    pub(super) modules: Vec<(Arc<dyn Module>, TaskParameter)>,
}

impl Lifestyle {
    /// A life with no drives, in a world whose `hour` has so many seconds.
    ///
    /// Agents look 14 hours ahead, with a confidence that halves in a day. The reactive module weighs
    /// 1, and the cognitive one 1 + 0.5 C, so the conscientious are provident.
    ///
    /// # Errors
    /// Outside 1 to 10⁶.
    pub fn new(repertoire: Repertoire, hour: f64) -> Result<Self> {
        let hour = within("the seconds in an hour", hour, 1.0..=1e6)?;
        Ok(Self {
            tasks: vec![None; repertoire.iter().len()],
            repertoire,
            hour,
            drives: Vec::new(),
            planning: Planning::new(14.0 * hour, 24.0 * hour)?,
            reactive: TaskParameter::linear(1.0, &[0.0], 1.0..=1.0)?,
            cognitive: TaskParameter::linear(1.0, &[0.0, 0.5], 0.5..=1.5)?,
            modules: Vec::new(),
        })
    }

    /// Adds a drive.
    ///
    /// # Errors
    /// If its behaviour is not of the repertoire.
    pub fn with_drive(mut self, drive: Drive) -> Result<Self> {
        if drive.behaviour.index() >= self.tasks.len() {
            return Err(Error::Invalid("a drive's behaviour is of another repertoire".into()));
        }
        self.drives.push(drive);
        Ok(self)
    }

    /// Says what `action` takes and does; one without a task is never chosen.
    ///
    /// # Errors
    /// Unless it is an elementary action of the repertoire.
    pub fn with_task(mut self, action: Behaviour, task: Task) -> Result<Self> {
        if !self.repertoire.is_action(action) {
            let name = self.repertoire.name(action);
            return Err(Error::Invalid(format!("{name:?} is no elementary action, so it can have no task")));
        }
        self.tasks[action.index()] = Some(task);
        Ok(self)
    }

    /// Adds a module, with the weight that a personality gives to it.
    pub fn with_module(mut self, module: impl Module + 'static, weight: TaskParameter) -> Self {
        self.modules.push((Arc::new(module), weight));
        self
    }

    /// Sets the weights that a personality gives to the two stock modules.
    pub fn with_weights(self, reactive: TaskParameter, cognitive: TaskParameter) -> Self {
        Self { reactive, cognitive, ..self }
    }

    /// Sets how far and how hard agents think ahead.
    pub fn with_planning(self, planning: Planning) -> Self {
        Self { planning, ..self }
    }

    /// The behaviours and actions.
    pub fn repertoire(&self) -> &Repertoire {
        &self.repertoire
    }

    /// The seconds in an hour.
    pub fn hour(&self) -> f64 {
        self.hour
    }

    pub(super) fn task(&self, action: Option<Behaviour>) -> Option<&Task> {
        self.tasks.get(action?.index())?.as_ref()
    }
}
