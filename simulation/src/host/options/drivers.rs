//! The options that say who drives, and how.

use std::collections::BTreeMap;

use ca2rve::driver::{Driving, Plugins};
use ca2rve::personality::{Mapping, Participant};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Options;
use super::error::{Blame, OptionsError, Result};
use crate::SimulationBuilder;
use crate::scenario::{Reader, with_suggestion};

/// `switches`, a struct of flags, with some of them changed.
fn switched<T: Serialize + DeserializeOwned>(switches: T, changes: &BTreeMap<String, bool>) -> Result<T> {
    let mut flags: BTreeMap<String, bool> =
        serde_json::to_value(switches).and_then(serde_json::from_value).plainly()?;
    for (name, &is_on) in changes {
        if flags.insert(name.clone(), is_on).is_none() {
            let known: Vec<_> = flags.keys().filter(|it| *it != name).map(|it| format!("`{it}`")).collect();
            let cause = format!("unknown field `{name}`, expected one of {}", known.join(", "));
            return Err(OptionsError(with_suggestion(&cause)));
        }
    }
    serde_json::to_value(flags).and_then(serde_json::from_value).plainly()
}

impl Options {
    /// Gives `builder` the options that concern drivers, the step and the seed, for a host that has maps of its own.
    ///
    /// # Errors
    /// If a name is unknown, or a file is missing or faulty.
    #[doc(hidden)]
    pub fn set_drivers(&self, builder: SimulationBuilder) -> Result<SimulationBuilder> {
        let builder = self.seed.into_iter().fold(builder, SimulationBuilder::seed);
        Ok(self.drivers_from(&mut Reader::new(&self.files))?(builder))
    }

    /// The task parameters that replace the drivers' own.
    ///
    /// # Errors
    /// If their file is missing or faulty.
    #[doc(hidden)]
    pub fn read_mapping(&self) -> Result<Mapping> {
        Ok(self.task_parameters(&mut Reader::new(&self.files))?.unwrap_or_default())
    }

    /// Reads and checks all that can fail, and returns what overrides the input's settings.
    pub(super) fn drivers_from<'a>(
        &'a self,
        reader: &mut Reader,
    ) -> Result<impl FnOnce(SimulationBuilder) -> SimulationBuilder + use<'a>> {
        let mapping = self.task_parameters(reader)?;
        let named = self.following.iter().try_fold(Plugins::new(), |it, name| it.with_following_named(name));
        let plugins = named.at(format_args!("{}following", self.prefix))?;
        switched(ca2rve::driver::Habits::default(), &self.habits).at("habits")?;
        switched(ca2rve::driver::HumanFactors::default(), &self.human_factors).at("human_factors")?;
        Ok(move |mut builder: SimulationBuilder| {
            builder = self.step.into_iter().fold(builder, SimulationBuilder::step);
            builder = self.fog.into_iter().fold(builder, SimulationBuilder::sight);
            builder = self.distraction.into_iter().fold(builder, SimulationBuilder::distraction);
            builder = self.ideal.into_iter().fold(builder, SimulationBuilder::ideal);
            builder = self.inattention.into_iter().fold(builder, SimulationBuilder::inattention);
            builder = self.drivers.into_iter().fold(builder, SimulationBuilder::drivers);
            builder = self.population.iter().cloned().fold(builder, SimulationBuilder::population);
            builder = self.affect.iter().cloned().fold(builder, SimulationBuilder::affect);
            builder = mapping.into_iter().fold(builder, SimulationBuilder::mapping);
            let settings = &mut builder.settings;
            settings.habits = switched(settings.habits, &self.habits).unwrap_or(settings.habits);
            settings.human_factors =
                switched(settings.human_factors, &self.human_factors).unwrap_or(settings.human_factors);
            let stirrings = self.appraisals.iter();
            settings.appraisals =
                stirrings.fold(settings.appraisals.clone(), |all, (&it, &stirs)| all.with(it, stirs));
            builder.plugins(plugins).plugins(self.plugins.clone())
        })
    }

    /// Whether an option asks for more of drivers than a mesoscopic grid has.
    pub(super) fn needs_individuals(&self) -> bool {
        self.population.is_some()
            || self.participants.is_some()
            || self.enrolled.is_some()
            || self.measure.is_some()
            || !self.human_factors.is_empty()
    }

    pub(super) fn participants_from(&self, reader: &mut Reader) -> Result<Vec<Participant>> {
        let Some(path) = self.participants.as_deref().filter(|_| self.enrolled.is_none()) else {
            return Ok(self.enrolled.clone().unwrap_or_default());
        };
        Participant::from_csv(reader.open(path).at(path.display())?).at(path.display())
    }

    pub(super) fn task_parameters(&self, reader: &mut Reader) -> Result<Option<Mapping>> {
        let Some(path) = self.mapping.as_deref().filter(|_| self.parameters.is_none()) else {
            return Ok(self.parameters.clone());
        };
        let text = reader.toml(path).at(path.display())?;
        let mapping = Mapping::from_toml(&text).at(path.display())?;
        Driving::check_mapping(&mapping).at(path.display())?;
        Ok(Some(mapping))
    }
}
