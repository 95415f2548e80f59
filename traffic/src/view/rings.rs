//! Drivers who all wait for each other, as one of them sees it.

use ca2rve_perception::Stimulus;

use super::{Part, View, road_part};
use crate::appearance::Appearance;
use crate::{Observation, Seen};

impl View<'_> {
    #[cold]
    pub(super) fn report_rings(&self, report: &mut impl FnMut(Stimulus<Observation>)) {
        let me = self.me;
        if self.last_in_ring(|it| it.rings.gridlock).is_some() {
            report(road_part(Part::Gridlock, me.position, Seen::Gridlock));
        }
        let waiter = if me.politeness.is_some() {
            me.rings.told_to_wave
        } else {
            self.last_in_ring(|it| it.rings.standoff.filter(|_| it.waves_on.is_none())).map(|it| it.id)
        };
        if let Some(waiter) = waiter {
            report(road_part(Part::Standoff, me.position, Seen::Standoff(waiter)));
        }
    }

    /// Follows each driver's eyes to the `next`. Returns the one who waits for this driver, if all of them can be seen.
    fn last_in_ring(&self, next: impl Fn(&Appearance) -> Option<u32>) -> Option<&Appearance> {
        let mut last = self.me;
        for _ in &self.scene.vehicles {
            match next(last)? {
                who if who == self.index => return Some(last),
                who => last = self.scene.vehicles.get(who as usize).filter(|other| self.sees(other))?,
            }
        }
        None
    }
}
