//! Emergency vehicles, and the corridor between two lanes that others open for them.

use std::ops::Range;

use ca2rve_perception::{Modality, Stimulus};
use ca2rve_road_network::{Dimensions, SegmentId, Side};
use ca2rve_traffic_models::stopping_distance;

use super::aspects::About;
use super::{Part, View, road_part};
use crate::appearance::Appearance;
use crate::obstacle::lane_facing;
use crate::occupancy::Presence;
use crate::{Corridor, Halting, Lead, Nearby, Observation, Seen, Siren, SirenBearing, VehicleKind};

/// A siren is heard within so many metres through anything, and its lights are noticed within so many.
const EARSHOT: f64 = 70.0;
const FLASHING: f64 = 180.0;
/// What an emergency vehicle keeps from the side of a vehicle and of a cyclist, in metres.
const BERTH: [f64; 2] = [0.3, 0.9];
/// It aims for this much more.
const SPARE: f64 = 0.2;
/// It leaves its line by at most this share of a lane.
const FARTHEST: f64 = 0.7;
/// Two who meet head on brake at this rate in m/s², and leave so many metres to steer round each other.
const MEETING: f64 = 4.0;
const STEERING_ROOM: f64 = 10.0;
/// Somebody who makes way at less than this speed is taken to stay where it is, in m/s.
const PULLING_UP: f32 = 4.0;
/// The sine of the angle to its lane at which somebody is seen to leave the kerb.
const COMING_BACK: f64 = 0.04;

/// A body in the frame of the driver's lane.
struct Placed {
    /// From the driver's guide point.
    along: Range<f64>,
    /// To the left of the line.
    across: Range<f64>,
    is_oncoming: bool,
}

impl Placed {
    /// Its nearest and its farthest reach toward `side`, which is 1 for the left.
    fn toward(&self, side: f64) -> Range<f64> {
        if side > 0.0 { self.across.clone() } else { -self.across.end..-self.across.start }
    }

    fn apart_from(&self, other: &Self) -> f64 {
        (self.across.start - other.across.end).max(other.across.start - self.across.end)
    }
}

fn berth(other: &Appearance) -> f64 {
    BERTH[usize::from(other.kind == VehicleKind::Bicycle)]
}

impl View<'_> {
    /// The segment under the guide point of `vehicle`, and the metres along it.
    fn place_of(&self, vehicle: &Appearance) -> Option<(SegmentId, f64)> {
        self.scene.stages_ahead(vehicle).first().map(|stage| (stage.segment, vehicle.odometer - stage.start))
    }

    /// Nothing if `vehicle` is not abreast of the driver's lane.
    fn placed(&self, vehicle: &Appearance) -> Option<Placed> {
        let (lane, own) = self.place_of(self.me)?;
        let (line, reach) =
            (self.scene.map[lane].line(), (vehicle.position - self.me.position).norm() * 1.5 + 5.0);
        let near = line.project_between(vehicle.position, own - reach, own + reach).0;
        let (mut along, mut across) = (f64::MAX..f64::MIN, f64::MAX..f64::MIN);
        for corner in vehicle.corners() {
            let length = f64::from(vehicle.length) + 1.0;
            let s =
                line.project_between(corner.push(vehicle.position.z).into(), near - length, near + length).0;
            let (point, axis) = line.at(s);
            let offset = corner - point.coords.xy();
            let (s, lateral) = (s + axis.dot(&offset) - own, axis.perp(&offset));
            (along, across) =
                (along.start.min(s)..along.end.max(s), across.start.min(lateral)..across.end.max(lateral));
        }
        let (point, axis) = line.at(near);
        let offset = vehicle.position - point;
        let is_abreast = axis.dot(&offset.xy()).abs() < f64::from(vehicle.length) && offset.z.abs() < 2.5;
        is_abreast.then(|| Placed { along, across, is_oncoming: axis.dot(&vehicle.axis.cast()) < 0.0 })
    }

    /// How far `other` reaches from the driver's line toward the middle of the street. One who has pulled over
    /// and halted may have left its tail out, and one who rides on goes back to its usual place.
    pub(super) fn edge_of(&self, other: &Appearance) -> f32 {
        let map = &self.scene.map;
        let reach = if other.halting == Halting::No {
            let comes_back = |&(lane, s): &(SegmentId, f64)| {
                let inward = -map.driving_side().sign() * map[lane].line().at(s).1.perp(&other.axis.cast());
                other.makes_way || inward > COMING_BACK
            };
            let usual = self
                .place_of(other)
                .filter(comes_back)
                .map(|(lane, s)| other.kind.usual_kerbward(&map[lane], s));
            usual.map(|usual| f64::from(other.width) / 2.0 - usual)
        } else {
            self.placed(other).map(|it| it.toward(-map.driving_side().sign()).end)
        };
        reach.map_or(other.edge, |reach| other.edge.max(reach as f32))
    }

    /// The same as [`placed`](Self::placed), and as wide as all that is left of a lane change.
    fn placed_with_change(&self, vehicle: &Appearance) -> Option<Placed> {
        let mut now = self.placed(vehicle)?;
        if let Some((lane, s)) = self.place_of(vehicle).filter(|_| vehicle.manoeuvre().leaving.is_some()) {
            let position = self.scene.map[lane].line().at(s).0;
            let mut moved = vehicle.clone();
            moved.position = position;
            let then = self.placed(&moved)?;
            now.across = now.across.start.min(then.across.start)..now.across.end.max(then.across.end);
        }
        Some(now)
    }

    /// The side of a lane on which the corridor opens, and the lane there: between two lanes of one direction if
    /// there are two, and otherwise in the middle of the street.
    fn corridor_of(&self, (lane, s): (SegmentId, f64)) -> Option<(Side, SegmentId)> {
        let (map, kerb) = (&self.scene.map, self.scene.map.driving_side());
        map[lane].road()?;
        let beside = |side: Side| {
            let is_for_cars = |&next: &SegmentId| map[next].permissions().admits(VehicleKind::Car.access());
            Some((side, map[lane].neighbour(side).filter(is_for_cars)?))
        };
        let facing = || Some((kerb.opposite(), lane_facing(map, lane, s)?.segment));
        beside(kerb.opposite()).or_else(|| beside(kerb)).or_else(facing)
    }

    /// Whether the driver is of an emergency vehicle, and far enough over to pass `other`.
    #[cold]
    pub(super) fn has_corridor_past(&self, other: &Appearance) -> bool {
        let is_in_lane = self.place_of(other).map(|it| it.0) == self.place_of(self.me).map(|it| it.0);
        let is_apart = || {
            self.placed(self.me)
                .zip(self.placed(other))
                .is_some_and(|(own, its)| own.apart_from(&its) >= berth(other))
        };
        self.me.kind == VehicleKind::Emergency
            && is_in_lane
            && self.me.manoeuvre().leaving.is_none()
            && (is_apart() || other.speed < PULLING_UP && self.steers_clear_of(other, berth(other)))
    }

    #[cold]
    pub(super) fn report_sirens(&self, report: &mut impl FnMut(Stimulus<Observation>)) {
        let me = self.me;
        for &who in &self.scene.sirens {
            let other = &self.scene.vehicles[who as usize];
            let distance = (other.position - me.position).xy().norm();
            let is_seen = || distance < FLASHING && self.sees(other);
            if who == self.index {
                self.report_corridor(report);
            } else if distance < EARSHOT || is_seen() {
                let is_seen = is_seen();
                if is_seen && self.place_of(me).map(|it| it.0) != self.place_of(other).map(|it| it.0) {
                    self.report_if_over_the_line(other, report);
                    if other.is_in_corridor()
                        && (me.position - other.position).xy().dot(&other.axis.cast()) > 0.0
                    {
                        self.report_if_cut_off(other, distance - f64::from(me.length), report);
                    }
                }
                let modality = if is_seen { Modality::Sight } else { Modality::Hearing };
                if let Some(siren) = self.siren(who, distance).filter(|_| me.kind != VehicleKind::Emergency) {
                    let heard =
                        Stimulus::new(other.id, modality, other.position, Observation(Seen::Siren(siren)));
                    report(heard.with_aspect(About::Siren as u8).with_saliency(1.0));
                }
            }
        }
    }

    fn siren(&self, who: u32, straight: f64) -> Option<Siren> {
        let (scene, me, other) = (self.scene, self.me, &self.scene.vehicles[who as usize]);
        let (here, kerb) = (self.place_of(me)?, scene.map.driving_side());
        let siren = |distance: f64, bearing, side: Option<Side>| Siren {
            distance: distance as f32,
            speed: other.speed,
            bearing,
            kerbward: side.map_or(0, |side| if side == kerb { 1 } else { -1 }),
        };
        let passing = f64::from(me.length + other.length) + 3.0;
        let is_beside = self.corridor_of(self.place_of(other)?).is_some_and(|(_, lane)| lane == here.0);
        let beside = is_beside.then(|| self.placed(other)).flatten().map(|it| {
            let distance = if it.is_oncoming { it.along.start } else { -it.along.end - f64::from(me.length) };
            let away = if it.across.start + it.across.end > 0.0 { Side::Right } else { Side::Left };
            (distance > -passing).then(|| siren(distance, SirenBearing::Beside, Some(away)))
        });
        // One who comes the other way may be going to turn round, and then has the driver's lane on its course too.
        let on_my_way =
            scene.occupancy.on(here.0).iter().find(|it| it.who == who && it.presence == Presence::Course);
        if let Some(entry) = on_my_way.filter(|_| beside.flatten().is_none()) {
            let (distance, away) =
                (here.1 - f64::from(me.length) - entry.s, self.corridor_of(here).map(|it| it.0.opposite()));
            return (distance > -passing).then(|| siren(distance, SirenBearing::Behind, away));
        } else if let Some(beside) = beside {
            return beside;
        }
        let draws_nearer = (me.position - other.position).xy().dot(&other.axis.cast()) > 0.0;
        ((draws_nearer || other.is_in_corridor()) && straight < EARSHOT)
            .then(|| siren(straight, SirenBearing::Elsewhere, None))
    }

    /// Somebody of the next lane is a leader if the two would brush.
    fn report_if_over_the_line(&self, other: &Appearance, report: &mut impl FnMut(Stimulus<Observation>)) {
        let is_on_lane =
            |it| self.place_of(it).is_some_and(|(lane, _)| self.scene.map[lane].road().is_some());
        let Some((mut own, its)) = self.placed_with_change(self.me).zip(self.placed_with_change(other))
        else {
            return;
        };
        // One who has moved over may move back at any moment, so that is no way to get past an emergency vehicle.
        let catches_up = !its.is_oncoming && its.along.start > own.along.end && other.speed < self.me.speed;
        if catches_up && self.me.kind != VehicleKind::Emergency {
            let half = f64::from(self.me.width) / 2.0;
            own.across = own.across.start.min(-half)..own.across.end.max(half);
        }
        let may_brush =
            (self.me.is_in_corridor() || other.is_in_corridor()) && own.apart_from(&its) < BERTH[0] / 3.0;
        if !may_brush || !is_on_lane(self.me) || !is_on_lane(other) {
            return;
        }
        let gap = its.along.start - Dimensions::OVERHANG;
        let rear = if its.is_oncoming && gap > 0.0 {
            // Each leaves the other its own way to stop in.
            let [mine, theirs] = [self.me, other].map(|it| stopping_distance(it.speed.into(), MEETING));
            let room = if self.me.is_in_corridor() && theirs == 0.0 { 0.0 } else { STEERING_ROOM };
            Nearby::standing(self.me.odometer + (gap - theirs - room).max(mine.min(gap / 2.0)))
        } else if !its.is_oncoming && its.along.end > Dimensions::OVERHANG {
            other.nearby(self.me.odometer + gap)
        } else {
            return;
        };
        let backs = if its.is_oncoming { 0.0 } else { other.backs };
        let lead = Lead { is_stuck_on_me: other.stuck_on == Some(self.me.id), backs, ..rear.into() };
        report(other.stimulus(gap, Seen::Leader(lead)).with_aspect(About::OverTheLine as u8));
    }

    fn report_corridor(&self, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (scene, me) = (self.scene, self.me);
        let Some((here, own)) = self.place_of(me).zip(self.placed(me)) else { return };
        let Some((side, next_lane)) = self.corridor_of(here) else { return };
        let (half, speed, lane) =
            (f64::from(me.width) / 2.0, f64::from(me.speed), scene.map[here.0].line().width_at(here.1));
        let seen = |lane| {
            let entries = scene.occupancy.on(lane).iter().filter(|it| it.presence != Presence::Signalling);
            let near = entries
                .filter(|it| (scene.who(it).position - me.position).norm() < FLASHING && self.sees_entry(it));
            near.filter_map(|it| Some((scene.who(it), self.placed(scene.who(it))?)))
        };
        let is_passed = |it: &Placed| it.along.end < own.along.start - 2.0 - 0.2 * speed;
        let (mut needed, mut wanted, mut most) = (0.0_f64, 0.0_f64, FARTHEST * lane);
        // Another emergency vehicle may reach into the lane from the far side.
        let peers = scene
            .sirens
            .iter()
            .map(|&who| &scene.vehicles[who as usize])
            .filter(|it| it.id != me.id && it.is_in_corridor() && self.sees(it));
        let peers = peers
            .filter_map(|it| Some((it, self.placed(it)?)))
            .filter(|(_, it)| it.toward(side.sign()).end > -lane / 2.0);
        for (other, it) in seen(here.0).chain(peers).filter(|(_, it)| !is_passed(it)) {
            let beside = |edge: f64| edge + berth(other) + SPARE + half;
            let is_clear = it.toward(side.sign()).end < own.toward(side.sign()).start;
            if is_clear && it.along.start < own.along.end + stopping_distance(speed, MEETING) + speed {
                needed = needed.max(beside(it.toward(side.sign()).end));
            }
            if other.makes_way && it.along.start < 25.0 + 4.0 * speed {
                let edge = if other.speed < 0.1 {
                    it.toward(side.sign()).end
                } else {
                    f64::from(other.width) - lane / 2.0 + SPARE
                };
                wanted = wanted.max(beside(edge));
            }
        }
        for (other, it) in seen(next_lane) {
            self.report_if_over_the_line(other, report);
            let (theirs, gap) = (f64::from(other.speed), it.along.start - own.along.end);
            let is_near = if it.is_oncoming {
                gap < 2.0 * STEERING_ROOM + 2.5 * (speed + theirs) && !is_passed(&it)
            } else {
                gap < STEERING_ROOM + 3.0 * (speed - theirs).max(0.0) + speed
                    && own.along.start - it.along.end
                        < 2.0 + stopping_distance(theirs, MEETING)
                            - stopping_distance(speed, MEETING).min(stopping_distance(theirs, MEETING))
            };
            if is_near {
                // One who is steering into that lane will come as near as its middle, and a little nearer.
                let coming = if other.manoeuvre().leaving.is_some() {
                    lane - f64::from(other.width) / 2.0 - BERTH[1]
                } else {
                    f64::MAX
                };
                most = most.min(it.toward(side.sign()).start.min(coming) - berth(other) - half);
            }
        }
        let is_beside_obstacle = scene.fixtures_near(here.0).iter().any(|it| {
            (own.along.start - it.body.radius()..25.0 + 4.0 * speed).contains(&(it.s - here.1))
                && !self.is_hidden(&it.body)
        });
        most = if is_beside_obstacle { 0.0 } else { most };
        // It never moves over toward somebody, but stays where it is.
        let now = (half - f64::from(me.edge)) * side.sign() * scene.map.driving_side().sign();
        let needed = needed.min(most.max(now.min(needed)));
        let wanted = if wanted - SPARE / 2.0 <= most { wanted.min(most).max(needed) } else { needed };
        let [needed, wanted] =
            [needed, wanted].map(|it| (it * side.sign() * scene.map.driving_side().sign()) as f32);
        report(road_part(Part::Corridor, me.position, Seen::Corridor(Corridor { needed, wanted })));
    }
}
