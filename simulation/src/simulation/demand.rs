//! Scheduling a whole demand, less the trips that cannot be driven.

use ca2rve::road_network::Demand;

use super::Simulation;
use crate::insertion::{Hitch, complete_for};
use crate::people::Itinerants;
use crate::{AgentId, SimulationError, Trip};

impl Simulation {
    pub(super) fn add_to_timetable(&mut self, complete: Trip) -> AgentId {
        let id = self.world.issue_for(complete.kind);
        self.timetable.add(id, complete);
        id
    }

    /// Schedules the trips and persons of `demand` from now to `until`. One that cannot be made counts as
    /// [skipped](crate::Statistics::skipped), and gets a sentence in the result.
    ///
    /// # Errors
    /// If there are more than five million, or the map has no way at all for one and the demand does not ignore route
    /// errors. Nothing is scheduled then.
    pub fn schedule_demand(&mut self, demand: &Demand, until: f64) -> Result<Vec<String>, SimulationError> {
        let (map, now) = (self.world.setup.map.clone(), self.world.now());
        let (mut sound, mut warnings) = (Vec::new(), Vec::new());
        let trips = Trip::with_files(demand, &map, self.world.setup.settings.seed, until)?;
        for (file, mut trip) in trips.into_iter().filter(|(_, trip)| trip.depart() >= now) {
            let Err(Hitch { cause, is_faulty }) = complete_for(&self.world.setup.driving, &mut trip) else {
                sound.push(trip);
                continue;
            };
            let vehicle = trip.name.unwrap_or_default().into_string();
            let file = file.and_then(|index| demand.files.get(index)).map(|it| it.display());
            if is_faulty && !demand.options.ignores_route_errors {
                let cause = file.map_or_else(|| cause.clone(), |file| format!("{cause} (in {file})"));
                return Err(SimulationError::BadTrip { vehicle, cause });
            }
            let file = file.map_or_else(String::new, |file| format!("{file}: "));
            warnings.push(format!("{file}vehicle {vehicle} is left out: {cause}"));
        }
        let (plans, left_out) = Itinerants::plans(demand, until, &self.world)?;
        warnings.extend(left_out);
        for trip in sound {
            self.add_to_timetable(trip);
        }
        Itinerants::expect(plans, &mut self.world);
        self.world.journal.count_skipped(demand.skipped + warnings.len() as u64);
        Ok(warnings)
    }
}
