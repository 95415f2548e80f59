//! What all drivers know of the map, and what one of them plans with.

use std::sync::{Arc, Mutex, PoisonError};

use ca2rve_road_network::{Access, Network, Router, SegmentId};
use ca2rve_traffic::Vehicle;
use ca2rve_traffic::protocol::{Course, Stage};
use rand::Rng;

use super::closed::{Allowed, Closed};
use crate::deed::Deeds;

/// A vehicle that is longer than this, in metres, blocks the whole street when it turns round. It takes a detour of so
/// many seconds instead.
const UNWIELDY: f64 = 7.0;
pub(super) const TURNING_ROUND: f64 = 600.0;

pub(super) fn turnaround_delay(length: f64) -> f64 {
    if length > UNWIELDY { TURNING_ROUND } else { 0.0 }
}

/// The U-turn that a long vehicle has yet to begin in its next reservation.
pub(crate) fn unwieldy_turn(vehicle: &Vehicle, course: &Course, map: &Network) -> Option<Stage> {
    let exit = course.reservations.first().filter(|_| vehicle.size().length() > UNWIELDY)?.exit;
    let mut to_come = course.stages.iter().filter(|it| (vehicle.odometer()..exit).contains(&it.start));
    to_come.find(|it| map.is_turnaround(it.segment)).copied()
}

#[derive(Debug)]
pub(crate) struct Routing {
    pub map: Arc<Network>,
    /// The lanes on which a vehicle can stand.
    pub destinations: Vec<SegmentId>,
    /// Scratch space, one for each thread that is routing at the same moment.
    routers: Mutex<Vec<Router>>,
}

impl Routing {
    pub fn new(map: Arc<Network>) -> Self {
        let lanes = map.segments().filter(|(_, lane)| {
            lane.permissions().admits(Access::ANY_VEHICLE) && !lane.changeable().is_empty()
        });
        Self { destinations: lanes.map(|(id, _)| id).collect(), map, routers: Mutex::default() }
    }

    /// For a vehicle of `length`.
    pub fn search<T>(&self, length: f64, search: impl FnOnce(&mut Router) -> T) -> T {
        let pool = || self.routers.lock().unwrap_or_else(PoisonError::into_inner);
        let mut router = pool().pop().unwrap_or_default();
        router.set_turnaround_delay(turnaround_delay(length));
        let found = search(&mut router);
        pool().push(router);
        found
    }
}

/// All that this stage reads and writes, beside its own state.
pub(crate) struct Planning<'a> {
    pub routing: &'a Routing,
    pub vehicle: &'a Vehicle,
    pub course: &'a mut Course,
    pub rng: &'a mut dyn Rng,
    pub deeds: &'a mut Deeds,
}

impl<'a> Planning<'a> {
    #[inline]
    pub fn map(&self) -> &'a Network {
        &self.routing.map
    }

    pub fn allowed<'c>(&self, closed: &'c Closed) -> Allowed<'c> {
        Allowed { users: self.users(), closed }
    }

    pub fn users(&self) -> Access {
        self.vehicle.access()
    }
}
