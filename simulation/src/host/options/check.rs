//! Options that are at odds with each other, or have nothing to do.

use super::error::{OptionsError, Result};
use super::{Options, Warn};
use crate::{Drivers, Level};

fn first<'a>(options: &[(&'a str, bool)]) -> Option<&'a str> {
    options.iter().find(|(_, is_given)| *is_given).map(|&(name, _)| name)
}

impl Options {
    /// Whether any vehicle of the run can be in a queue.
    pub(super) fn has_queues(&self) -> bool {
        self.level.map_or(self.is_observed(), |level| level == Level::Mesoscopic)
    }

    pub(super) fn is_observed(&self) -> bool {
        !self.observer.is_empty() || self.follow.is_some()
    }

    pub(super) fn check(&self, warn: Warn<'_>) -> Result<()> {
        let (dash, refuse) = (self.prefix, |cause| Err(OptionsError(cause)));
        let detail = first(&[
            ("near", self.near.is_some()),
            ("visible", self.visible.is_some()),
            ("budget", self.budget.is_some()),
        ]);
        if let Some(name) = self.first_of_the_setup().or(detail).filter(|_| self.resume.is_some()) {
            return refuse(format!("{dash}{name} cannot be used with {dash}resume: the snapshot has set it"));
        }
        if let Some(name) = detail.filter(|_| !self.is_observed()) {
            return refuse(format!("{dash}{name} needs an {dash}observer"));
        }
        if self.splines.is_some() && self.input.is_some() {
            return refuse(format!("{dash}splines cannot be used with an input"));
        }
        if self.duration.is_some_and(|seconds| !(0.0..=1e9).contains(&seconds)) {
            return refuse(format!("{dash}duration must be from 0 to 1e9 seconds"));
        }
        warn(&self.idle());
        if self.level == Some(Level::Cognitive) && self.is_observed() {
            return refuse(format!("{dash}observer has no effect with {dash}level cognitive"));
        }
        Ok(())
    }

    fn first_of_the_setup(&self) -> Option<&str> {
        first(&[
            ("input", self.input.is_some()),
            ("splines", self.splines.is_some()),
            ("vehicles", self.vehicles.is_some()),
            ("cyclists", self.cyclists.is_some()),
            ("pedestrians", self.pedestrians.is_some()),
            ("residents", self.residents.is_some()),
            ("follow", self.follow.is_some()),
            ("buildings", self.buildings.is_some()),
            ("floor", self.floor.is_some()),
            ("places", !self.places.is_empty()),
            ("people", !self.people.is_empty()),
            ("start", self.start.is_some()),
            ("routes", !self.routes.is_empty()),
            ("step", self.step.is_some()),
            ("seed", self.seed.is_some()),
            ("drivers", self.drivers.is_some()),
            ("level", self.level.is_some()),
            ("observer", !self.observer.is_empty()),
            ("fog", self.fog.is_some()),
            ("distraction", self.distraction.is_some()),
            ("ideal", self.ideal.is_some()),
            ("inattention", self.inattention.is_some()),
            ("towing", self.towing.is_some()),
            ("mapping", self.mapping.is_some() || self.parameters.is_some()),
            ("population", self.population.is_some()),
            ("participants", self.participants.is_some() || self.enrolled.is_some()),
            ("following", self.following.is_some()),
            ("emotions", self.affect.is_some()),
            ("appraisals", !self.appraisals.is_empty()),
            ("habits", !self.habits.is_empty()),
            ("human_factors", !self.human_factors.is_empty()),
        ])
    }

    /// A warning for each option that the chosen level leaves nothing to do.
    fn idle(&self) -> Vec<String> {
        let everybody = self.level.filter(|_| !self.is_observed());
        let (is_queued, dash) = (everybody == Some(Level::Mesoscopic), self.prefix);
        let has_no_eyes = is_queued || everybody == Some(Level::Simplified);
        let idle = [
            ("distraction", self.distraction.is_some() && has_no_eyes),
            ("inattention", self.inattention.is_some() && has_no_eyes),
            ("fog", self.fog.is_some() && is_queued),
            ("towing", self.towing.is_some() && is_queued),
            ("following", self.following.is_some() && is_queued),
            ("visible", self.visible.is_some() && !self.has_queues()),
        ];
        let idle = idle.iter().filter(|(_, is_idle)| *is_idle);
        let mut warnings: Vec<_> =
            idle.map(|(name, _)| format!("{dash}{name} has no effect at this {dash}level")).collect();
        if self.measure.is_some() && self.has_queues() {
            warnings.push("behaviour and conflicts are measured only while vehicles have bodies".into());
        }
        let feelings =
            first(&[("emotions", self.affect.is_some()), ("appraisals", !self.appraisals.is_empty())]);
        if let Some(name) = feelings.filter(|_| self.drivers.is_some_and(|it| it != Drivers::Emotion)) {
            warnings.push(format!("{dash}{name} has no effect with these {dash}drivers"));
        }
        warnings
    }
}
