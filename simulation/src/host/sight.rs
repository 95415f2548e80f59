//! Drivers and people who see past the host's own scenery, by its own ray casts.

use std::collections::VecDeque;

use ca2rve::road::Sightline;

use super::{Host, Ray};
use crate::SimulationError;

/// The lines of sight of one step.
#[derive(Debug, Default)]
pub(super) struct Rays {
    /// The step before which they were found.
    step: Option<u64>,
    waiting: VecDeque<Sightline>,
    handed_out: Vec<Sightline>,
}

impl Host {
    /// Sets whether the host's scenery blocks the view of cognitive drivers and people, as props do. While it does, cast
    /// the [`sight_rays`](Self::sight_rays) in every frame. Whatever has no answer is a blind spot, so drivers who get too
    /// few slow down.
    ///
    /// ```
    /// use ca2rve::road_network::Network;
    /// use ca2rve_simulation::Simulation;
    /// use ca2rve_simulation::host::{Axes, Host};
    ///
    /// let mut town = Host::new(Simulation::builder(Network::town()?).vehicles(5).build()?, Axes::Map);
    /// town.use_ray_casts(true);
    /// for _ in 0..600 {
    ///     // An endless wall along y = 60.
    ///     let rays = town.sight_rays(100);
    ///     let blocked: Vec<_> = rays.iter().map(|ray| (ray.from[1] < 60.0) != (ray.to[1] < 60.0)).collect();
    ///     town.answer_rays(&blocked)?;
    ///     town.advance(1.0 / 60.0)?;
    /// }
    /// assert!(town.simulation().metres_driven() > 100.0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn use_ray_casts(&mut self, is_on: bool) {
        if self.simulation.set_host_sight(is_on) {
            self.rays.step = None;
        }
    }

    /// At most `budget` rays that the next step needs, the most urgent first. Each call gives the next ones. Only scenery
    /// should count as in the way: the simulation knows by itself what its bodies hide. Their `target` is `u64::MAX`.
    pub fn sight_rays(&mut self, budget: usize) -> Vec<Ray> {
        let (step, space) = (Some(self.simulation.clock().steps()), self.space);
        if std::mem::replace(&mut self.rays.step, step) != step {
            self.rays.waiting = self.simulation.sightlines().into();
        }
        let Rays { waiting, handed_out, .. } = &mut self.rays;
        *handed_out = waiting.drain(..budget.min(waiting.len())).collect();
        let ray =
            |it: &Sightline| Ray { from: space.to_host(it.from), to: space.to_host(it.to), target: u64::MAX };
        handed_out.iter().map(ray).collect()
    }

    /// Says of each of the last [`sight_rays`](Self::sight_rays) whether it is blocked. This may come frames later.
    ///
    /// # Errors
    /// Unless there is one answer for each.
    pub fn answer_rays(&mut self, is_blocked: &[bool]) -> Result<(), SimulationError> {
        let (given, asked) = (is_blocked.len(), self.rays.handed_out.len());
        if given != asked {
            return Err(SimulationError::Setting(format!("there are {given} answers for {asked} rays")));
        }
        let answers = self.rays.handed_out.drain(..).zip(is_blocked);
        if let Some(sight) = self.simulation.host_sight_mut() {
            answers.for_each(|(line, &is_blocked)| sight.answer(line, is_blocked));
        }
        Ok(())
    }
}
