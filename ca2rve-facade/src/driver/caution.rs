//! People on foot, speed signs, and places that cannot be seen (Seele 2021, section 7.3.3).

use super::speed::{CRAWL, EMERGENCY, FIRM, PLANNED};
use super::thought::Thought;
use crate::ObjectId;
use crate::road::{Manner, OnFoot, Seen, Vehicle, Walker};
use crate::road_network::Dimensions;
use crate::traffic_models::{stopping_distance, time_to_cover};

/// Within this distance of a crosswalk somebody counts as approaching it. The thesis marks the
/// place with a waypoint, and does not say where.
const APPROACHING: f32 = 1.5;
/// The room left beside a person, and the seconds left in front of one.
const BERTH: f64 = 0.5;
const SPARE_SECONDS: f64 = 2.0;
/// The hardest braking for somebody who is not in the way yet, and watches the traffic, m/s².
const COURTEOUS: f64 = 4.0;
/// Somebody slower than this is standing, in m/s.
const STANDING: f32 = 0.2;
/// Seconds for which a driver waits for somebody who just stands by a crosswalk.
const INVITATION: f64 = 8.0;
/// The speed at which a driver passes a place that somebody could come out of unseen, in m/s: a
/// junction, and a crosswalk.
const CREEPING: (f64, f64) = (2.5, 1.5);
/// The distance from which a driver looks left and right at a hidden crosswalk.
const PEERING: f64 = 15.0;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Caution {
    /// The limits of the last sign passed and of the next, each with where it begins and ends.
    posted: [Option<(f32, [f64; 2])>; 2],
    /// Somebody who did not take up the invitation to cross.
    loiterer: Option<ObjectId>,
    /// A way into the junction is hidden, so whoever has gone out of sight may still be coming.
    pub is_blind: bool,
    /// A crosswalk is hidden, and near.
    pub peers: bool,
}

impl Thought<'_, '_> {
    /// The limit on the last sign that the driver has read and passed, and the next one's with its place.
    #[inline]
    pub fn posted_limits(&mut self) -> (f64, Option<(f64, f64)>) {
        let [current, next] = &mut self.wits.caution.posted;
        if next.is_some_and(|(_, [from, _])| from <= self.odometer) {
            *current = next.take();
        }
        *current = current.filter(|&(_, [_, to])| to > self.odometer);
        (
            current.map_or(f64::INFINITY, |(limit, _)| f64::from(limit)),
            next.map(|(limit, [from, _])| (f64::from(limit), from)),
        )
    }

    #[inline]
    pub fn needs_care(&mut self) -> bool {
        (self.wits.caution.is_blind, self.wits.caution.peers) = (false, false);
        self.percepts.iter().any(|percept| {
            matches!(percept.data().0, Seen::Walker(_) | Seen::Brushing | Seen::Sign(..) | Seen::Blind(..))
        })
    }

    #[cold]
    pub fn take_care(&mut self) {
        for percept in self.percepts {
            match percept.data().0 {
                Seen::Walker(person) => self.mind_walker(percept.object(), person, self.now - percept.time()),
                Seen::Brushing => self.at_most(-FIRM),
                Seen::Sign(limit, span) if span[0] > self.odometer => {
                    let next = &mut self.wits.caution.posted[1];
                    if next.is_none_or(|(_, [from, _])| span[0] < from) {
                        *next = Some((limit, span));
                    }
                }
                Seen::Blind(place, is_crosswalk) if !is_crosswalk || self.driving.habits().anticipate => {
                    self.wits.caution.is_blind |= !is_crosswalk;
                    self.wits.caution.peers |= is_crosswalk && place - self.odometer < PEERING;
                    let allowed = if is_crosswalk { CREEPING.1 } else { CREEPING.0 }.powi(2)
                        + 2.0 * PLANNED * (place - self.odometer - 0.5 * self.speed).max(0.0);
                    self.at_most(((allowed.sqrt() - self.speed) / self.dt.max(0.4)).max(-FIRM));
                }
                _ => {}
            }
        }
    }

    /// Whether somebody is crossing not far ahead, and counts on the driver to stay in its lane.
    pub fn has_crossers_ahead(&self) -> bool {
        let reach = self.odometer + stopping_distance(self.speed, PLANNED) + 4.0 * self.speed + 20.0;
        let is_near = |it: OnFoot| it.manner == Manner::Crossing && (self.odometer..reach).contains(&it.at);
        self.percepts.iter().any(|percept| matches!(percept.data().0, Seen::Walker(it) if is_near(it)))
    }

    fn mind_walker(&mut self, id: ObjectId, person: OnFoot, age: f64) {
        let closing = f64::from(person.closing);
        let corridor =
            (self.body.size().width() + Walker::WIDTH) / 2.0 + self.body.kind().kerb_offset() + BERTH;
        let aside = f64::from(person.aside) - closing * age;
        let bumper = person.at - Walker::WIDTH / 2.0 - Dimensions::OVERHANG;
        if bumper < self.odometer - Walker::WIDTH {
            return;
        }
        let in_the_way = aside.abs() < corridor && person.manner != Manner::AtCrosswalk;
        let has_crossed = aside < -corridor || closing < -f64::from(STANDING);
        let stands = person.speed < STANDING;
        if stands && !in_the_way && self.wits.patience.standing > INVITATION {
            self.wits.caution.loiterer = Some(id);
        }
        let loiters = stands && self.wits.caution.loiterer == Some(id);
        let at_crosswalk = person.from_crosswalk < APPROACHING && !has_crossed && !loiters;
        let predicted =
            self.driving.habits().anticipate && !has_crossed && closing > f64::from(STANDING) && {
                let way = person.at - self.odometer + self.body.size().length();
                let through =
                    time_to_cover(way, self.speed, 1.0, self.desired_speed.max(self.speed).max(1.0));
                (aside - corridor) / closing < through + SPARE_SECONDS
            };
        // Whoever cannot stop short of somebody who is not in the way yet had better be gone.
        let braking = if person.manner == Manner::Heedless { Vehicle::HARDEST_BRAKING } else { COURTEOUS };
        let can_stop = stopping_distance(self.speed, braking) < bumper - self.odometer;
        if in_the_way || can_stop && (at_crosswalk || predicted) {
            let at_line = stopping_distance(self.speed, braking.min(EMERGENCY)) < person.line - self.odometer;
            if at_line {
                self.stop_before(person.line, PLANNED);
            } else if person.manner == Manner::Heedless {
                self.brake_short_of(bumper - BERTH);
            } else if self.speed < CRAWL || !in_the_way {
                self.at_most(-FIRM);
            } else {
                self.brake_short_of(bumper);
            }
        }
    }

    fn brake_short_of(&mut self, place: f64) {
        self.at_most(-FIRM);
        self.stop_before(place, FIRM);
    }
}
