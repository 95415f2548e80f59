//! Going back along the pavement, out of the way of a long vehicle that has to swing over it.

use ca2rve_road_network::{Footways, Leg};
use ca2rve_traffic::Prop;
use nalgebra::Point3;

use super::Wayfarer;
use super::crossing::Stage;
use super::errand::Errand;

/// People stay this far from such a vehicle. From a little nearer they turn back, and go far enough to leave room for
/// others who do. In metres.
pub(super) const BERTH: f64 = 3.8;
const TOO_NEAR: f64 = 3.5;
const REFUGE: f64 = 6.0;
/// So many of the nearest spots are looked at for a refuge, and the way is sought to so many of those.
const CANDIDATES: (usize, usize) = (40, 3);

impl Wayfarer {
    /// Their errand goes on from wherever this takes them.
    pub(super) fn make_room(&mut self, footways: &Footways, vehicle: &Prop, here: Point3<f64>) {
        let (outward, distance) = vehicle.outward(here);
        // On the road, the nearest way round it is the quickest way to make room.
        if distance > TOO_NEAR || self.stage == Stage::Crossing || matches!(self.errand, Errand::Stand(_)) {
            return;
        }
        if !self.way.has_ended() && self.way.line().1.dot(&outward) < 0.0 {
            if self.way.crossing().is_some() {
                self.way.give_up();
                self.stage = Stage::Walking;
            } else {
                self.turn_back();
            }
        }
        if !self.way.has_ended() {
            return;
        }
        let is_refuge = |&spot: &usize| {
            let place = footways.spot(spot).filter(|_| footways.connect(self.way.spot(), spot));
            place.is_some_and(|it| vehicle.outward(it).1 > REFUGE && (it - here).xy().dot(&outward) > 0.0)
        };
        let is_on_this_side = |leg: &Leg| vehicle.outward(leg.to).0.dot(&outward) > 0.0;
        let refuges = footways.nearest(here).take(CANDIDATES.0).filter(is_refuge).take(CANDIDATES.1);
        let mut ways = refuges.filter_map(|spot| footways.route(self.way.spot(), spot, |_| 0.0));
        if let Some(legs) = ways.find(|legs| legs.iter().all(is_on_this_side)) {
            self.way.take(footways, legs);
        }
    }
}
