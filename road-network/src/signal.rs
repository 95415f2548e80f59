//! Traffic-light programs. The map holds the program; whoever owns the clock runs it.

use crate::{Network, NetworkError, PlanId, SegmentId, Sign};

/// What a traffic light shows to one connector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Aspect {
    /// Stop.
    Red,
    /// Stop, if that is still possible in comfort.
    Yellow,
    /// Go, giving way where the junction's rules say so.
    Green,
    /// The light is dark or flashing: the junction's rules apply.
    Off,
}

/// One step of a [`SignalPlan`].
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Phase {
    shortest: f64,
    longest: f64,
    aspects: Vec<Aspect>,
}

impl Phase {
    /// A phase of `seconds`, with one aspect per light of the plan.
    pub fn fixed(seconds: f64, aspects: Vec<Aspect>) -> Self {
        Self::actuated(seconds, seconds, aspects)
    }

    /// A phase that lasts `shortest` seconds, and up to `longest` while traffic keeps coming.
    pub fn actuated(shortest: f64, longest: f64, aspects: Vec<Aspect>) -> Self {
        Self { shortest, longest, aspects }
    }

    /// The least duration in seconds.
    pub fn shortest(&self) -> f64 {
        self.shortest
    }

    /// The greatest duration in seconds.
    pub fn longest(&self) -> f64 {
        self.longest
    }

    /// What the light with this number shows.
    #[inline]
    pub fn aspect(&self, light: usize) -> Aspect {
        self.aspects.get(light).copied().unwrap_or(Aspect::Off)
    }
}

/// A cycle of phases for a set of lights.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SignalPlan {
    name: String,
    offset: f64,
    phases: Vec<Phase>,
}

impl SignalPlan {
    /// A plan whose first phase begins at time `offset`.
    pub fn new(name: impl Into<String>, offset: f64, phases: Vec<Phase>) -> Self {
        Self { name: name.into(), offset, phases }
    }

    /// The map's own name for the plan.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The time at which the first phase begins.
    pub fn offset(&self) -> f64 {
        self.offset
    }

    /// The phases in order. There is at least one.
    pub fn phases(&self) -> &[Phase] {
        &self.phases
    }

    pub(crate) fn check(&self) -> Result<(), NetworkError> {
        let timed = |p: &Phase| p.shortest > 0.0 && p.shortest <= p.longest && p.longest.is_finite();
        let cause = if self.phases.is_empty() {
            "it has no phases"
        } else if !self.phases.iter().all(timed) {
            "each phase needs a positive, finite duration"
        } else if !self.offset.is_finite() {
            "its offset is not a finite number"
        } else {
            return Ok(());
        };
        Err(NetworkError::invalid(format!("signal plan {}", self.name), cause))
    }
}

/// What a plan has beyond a plain cycle.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Logic {
    /// For each phase, those that may follow it. With none, the next in order does.
    pub next: Vec<Vec<u32>>,
    /// For each phase and light, the right of way that goes with a green.
    pub signs: Vec<Vec<Option<Sign>>>,
    /// Its offset is the time at which the run begins.
    pub starts_with_run: bool,
}

impl Logic {
    pub fn fits(&self, plan: &SignalPlan) -> bool {
        self.next.iter().flatten().all(|&phase| (phase as usize) < plan.phases.len())
    }
}

impl Network {
    /// The phases that may follow `phase`, of which the first does unless traffic calls for another.
    pub fn phases_after(&self, plan: PlanId, phase: usize) -> impl Iterator<Item = usize> + '_ {
        let named = self.layout.details.logics.get(plan.index()).and_then(|it| it.next.get(phase));
        let named = named.map_or(&[][..], Vec::as_slice);
        let count = self.plans.get(plan.index()).filter(|_| named.is_empty()).map(|it| it.phases.len());
        named.iter().map(|&it| it as usize).chain(count.map(|count| (phase % count + 1) % count))
    }

    /// The phases that `plan` goes round, in order, when traffic calls for none.
    pub fn cycle(&self, plan: PlanId) -> Vec<&Phase> {
        let phases = self.plans.get(plan.index()).map_or(&[][..], |it| it.phases());
        let (mut met, mut order, mut phase) = (vec![None; phases.len()], Vec::new(), 0);
        while let Some(None) = met.get(phase) {
            met[phase] = Some(order.len());
            order.push(&phases[phase]);
            phase = self.phases_after(plan, phase).next().unwrap_or(0);
        }
        order.split_off(met.get(phase).copied().flatten().unwrap_or(0))
    }

    /// The right of way that goes with the green of `connector` in `phase`, if its plan says. With [`Sign::Stop`] it is
    /// an arrow at which to halt and give way.
    #[inline]
    pub fn sign_on_green(&self, connector: SegmentId, phase: usize) -> Option<Sign> {
        let (plan, light) = self.segment(connector)?.light()?;
        *self.layout.details.logics.get(plan.index())?.signs.get(phase)?.get(light)?
    }
}
