//! Takes one driver's measures, from samples of its motion.

use ca2rve::driver::Rule;
use ca2rve::emotion::NEGATIVE;
use ca2rve::personality::Factor;
use ca2rve::road::Ahead;
use ca2rve::road_network::{Aspect, Precedence, SegmentId};
use serde::{Deserialize, Serialize};

use super::{Behaviour, Party, Thresholds};
use crate::Member;
use crate::world::{Referee, World};

/// A driver follows a leader within the first seconds (HCM 2016, chapter 15), and is free beyond the second.
const FOLLOWING: f64 = 3.0;
const FREE: f64 = 4.0;
/// Time gaps count from this speed, and free speeds from this, in m/s.
const ROLLING: f64 = 5.0;
const MOVING: f64 = 2.0;
/// A speed is steady below this acceleration, in m/s².
const STEADY: f64 = 0.2;
/// Between two samples a driver who is this slow may have stood, in m/s.
const HALTED: f64 = 1.0;
/// A driver who enters a zone so many seconds ahead of somebody with priority fails to give way.
const TOO_CLOSE: f64 = 1.5;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Sample {
    time: f64,
    odometer: f64,
    speed: f64,
    place: (SegmentId, f64),
}

#[derive(Serialize, Deserialize)]
pub(super) struct DriverObserver {
    pub behaviour: Behaviour,
    last: Option<Sample>,
    /// The segment that it was on in the last step, and whether it has halted at the end of that.
    segment: Option<SegmentId>,
    has_halted: bool,
    is_speeding: bool,
    is_braking_hard: bool,
    /// It has cut in, in the junction that it is in.
    has_cut_in: bool,
    free_samples: u32,
    following_samples: u32,
}

fn add_to_mean(mean: &mut Option<f64>, count: u32, value: f64) {
    *mean = Some(mean.map_or(value, |mean| mean + (value - mean) / f64::from(count)));
}

impl DriverObserver {
    pub fn new(driver: Party) -> Self {
        Self {
            behaviour: Behaviour::new(driver),
            last: None,
            segment: None,
            has_halted: false,
            is_speeding: false,
            is_braking_hard: false,
            has_cut_in: false,
            free_samples: 0,
            following_samples: 0,
        }
    }

    /// The driver is on `segment` after this step.
    pub fn note_segment(&mut self, segment: SegmentId, world: &World) {
        let Some(before) = self.segment.replace(segment).filter(|&before| before != segment) else { return };
        let (map, has_halted) = (world.map(), std::mem::take(&mut self.has_halted));
        let Some(road) = map.segment(before).and_then(|it| it.road()) else { return };
        self.has_cut_in = false;
        if map[segment].road() == Some(road) && !map[before].successors().contains(&segment) {
            self.behaviour.lane_changes += 1;
        } else if map[before].successors().contains(&segment) {
            self.behaviour.broken.extend(
                Referee { map, traffic: world.scene.traffic(), bodies: &[], speed_of: &|_| 0.0 }
                    .fault_at_line(&[segment], has_halted),
            );
        }
    }

    /// The driver has left the map, or lost its body.
    pub fn lose_sight(&mut self, now: f64) {
        if let Some(last) = self.last.take() {
            self.behaviour.seconds += now - last.time;
            self.behaviour.km += last.speed * (now - last.time) / 1e3;
        }
        self.segment = None;
    }

    /// Returns its leader, if that is within 4 s.
    #[inline]
    pub fn sample(
        &mut self,
        (index, member): (usize, &Member),
        thresholds: &Thresholds,
        world: &World,
    ) -> Option<Ahead> {
        let (body, character, it) = (member.body(), member.agent.character(), &mut self.behaviour);
        let (speed, (segment, s)) = (body.speed(), body.place());
        let (lane, time) = (&world.map()[segment], world.now());
        let now = Sample { time, odometer: body.odometer(), speed, place: (segment, s) };
        it.traits = Factor::ALL.map(|factor| character.profile().factor(factor));
        it.peak_negative = it.peak_negative.max(character.intensity(NEGATIVE));
        self.segment.get_or_insert(segment);
        self.has_halted |= speed < HALTED && Referee::is_at_line(lane, s);
        let last = self.last.replace(now).filter(|last| last.time < time)?;

        let (elapsed, metres, limit) =
            (time - last.time, (now.odometer - last.odometer).abs(), lane.speed_limit(s));
        let (mind, acceleration) = (member.agent.mind(), (speed - last.speed) / elapsed);
        (it.seconds, it.km) = (it.seconds + elapsed, it.km + metres / 1e3);
        if mind.has_crashed() {
            return None;
        } else if mind.halted_until().is_none() {
            it.time_loss +=
                (elapsed - metres / (limit * mind.style().speed_factor()).min(body.top_speed())).max(0.0);
        }
        let was_braking =
            std::mem::replace(&mut self.is_braking_hard, -acceleration > thresholds.hard_braking);
        it.hard_brakes += u32::from(self.is_braking_hard && !was_braking);
        if lane.road().is_some() {
            let is_speeding = Referee::is_speeding(speed, limit, self.is_speeding);
            it.broken.extend((is_speeding && !self.is_speeding).then_some(Rule::SpeedLimit));
            self.is_speeding = is_speeding;
        }
        let leader = (speed > MOVING).then(|| world.scene.traffic().leader_of(index, FREE * speed));
        if let Some(leader) = leader {
            match leader {
                Some(leader) if speed > ROLLING && leader.gap < FOLLOWING * speed => {
                    self.following_samples = self.following_samples.saturating_add(1);
                    add_to_mean(&mut it.time_gap, self.following_samples, leader.gap / speed);
                }
                None if acceleration.abs() < STEADY && lane.road().is_some() => {
                    self.free_samples = self.free_samples.saturating_add(1);
                    add_to_mean(&mut it.free_speed, self.free_samples, speed);
                    add_to_mean(&mut it.free_speed_ratio, self.free_samples, speed / limit);
                }
                _ => {}
            }
        }
        if lane.road().is_none() && metres > 0.0 {
            self.note_gaps(last, now, world);
        }
        leader?
    }

    /// For each conflict zone that it has entered since `last`, and in which others have priority.
    fn note_gaps(&mut self, last: Sample, Sample { place: (segment, s), speed, .. }: Sample, world: &World) {
        let (map, traffic, it) = (world.map(), world.scene.traffic(), &mut self.behaviour);
        let from = if last.place.0 == segment { last.place.1 } else { f64::MIN };
        for zone in map[segment].conflicts().iter().filter(|zone| from < zone.entry && zone.entry <= s) {
            let is_held =
                || matches!(traffic.lights().aspect(map, zone.other), Some(Aspect::Red | Aspect::Yellow));
            if zone.precedence == Precedence::Theirs
                && let Some(left) =
                    traffic.next_arrival(zone.other, zone.other_entry, ROLLING).filter(|_| !is_held())
            {
                let gap = left + ((s - zone.entry) / speed.max(HALTED)).min(world.now() - last.time);
                it.accepted_gap = Some(it.accepted_gap.map_or(gap, |least| least.min(gap)));
                if gap < TOO_CLOSE && !std::mem::replace(&mut self.has_cut_in, true) {
                    it.broken.push(Rule::RightOfWay);
                }
            }
        }
    }
}
