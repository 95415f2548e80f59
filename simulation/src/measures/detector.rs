//! Finds conflicts. Now and then it screens everybody for paths that meet, and it follows those pairs at every step.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::broad_phase::BroadPhase;
use super::contact::{Leg, PARALLEL, are_one_way, struck_at};
use super::mover::{HARMLESS, Meeting, Mover, first_contact};
use super::trails::Trails;
use super::{Conflict, ConflictType, Party, Thresholds};
use crate::collision::Footprint;
use crate::host::Kind;
use crate::world::World;
use crate::{AgentId, Event};

/// An encounter is over once it has not been critical for so many seconds.
const AFTERMATH: f64 = 1.0;
/// The seconds of a leg in screening.
const LEG: f64 = 0.5;
/// Somebody who has just crossed was at most this much faster then, in m/s.
const SLOWED: f64 = 3.0;
/// Two vehicles whose headings are within 15° of each other's line have not just crossed paths: the cosine.
const IN_LINE: f64 = 0.966;

#[derive(Clone, Serialize, Deserialize)]
struct Worst {
    time: f64,
    meeting: Meeting,
    parties: [Party; 2],
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Encounter {
    last_critical: f64,
    pub time_to_collision: Option<f64>,
    pub post_encroachment: Option<f64>,
    pub has_touched: bool,
    #[serde(default)]
    deceleration: Option<f64>,
    #[serde(default)]
    worst: Option<Worst>,
}

impl Encounter {
    pub fn into_conflict(self) -> Option<Conflict> {
        let Worst { time, meeting, mut parties } = self.worst?;
        parties.sort_by_key(|party| party.id != meeting.striker);
        Some(Conflict {
            time,
            parties,
            conflict_type: meeting.conflict_type,
            position: meeting.position,
            time_to_collision: self.time_to_collision,
            post_encroachment: self.post_encroachment,
            deceleration_to_avoid: self.deceleration,
            is_crash: self.has_touched,
        })
    }

    fn peaks(&mut self, time: f64, meeting: Meeting, pair: [&Mover<'_>; 2], world: &World) {
        let parties = self.worst.take().map_or_else(|| pair.map(|it| it.party(world)), |it| it.parties);
        self.worst = Some(Worst { time, meeting, parties });
    }
}

/// Two who may become critical before the next screening.
#[derive(Serialize, Deserialize)]
struct Alert {
    ids: [AgentId; 2],
    /// How many seconds ahead to look, and when to do so next.
    horizon: f64,
    due: f64,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct ConflictDetector {
    encounters: BTreeMap<[AgentId; 2], Encounter>,
    #[serde(default)]
    trails: Trails,
    #[serde(default)]
    alerts: Vec<Alert>,
    #[serde(skip)]
    broad_phase: BroadPhase,
    #[serde(skip)]
    paths: Vec<Footprint>,
}

impl ConflictDetector {
    pub fn encounters(&self) -> impl Iterator<Item = &Encounter> {
        self.encounters.values()
    }

    /// Looks among `movers` for pairs that `matter`. The next screening is in `interval` seconds.
    pub fn screen(
        &mut self,
        movers: &[Mover<'_>],
        (thresholds, interval): (&Thresholds, f64),
        world: &World,
        matter: impl Fn([AgentId; 2]) -> bool,
    ) {
        self.trails.remember(movers.iter().map(|it| it.print), world.now(), thresholds.pet + interval);
        let (mut broad_phase, mut paths) =
            (std::mem::take(&mut self.broad_phase), std::mem::take(&mut self.paths));
        let legs = ((thresholds.ttc + interval) / LEG).ceil() as usize;
        let (map, seconds) = (world.map(), LEG * legs as f64);
        for (index, mover) in movers.iter().enumerate() {
            broad_phase.add(index, mover, movers[0].print.centre, [thresholds.pet + interval, seconds]);
        }
        // Few need a path, and so each gets one when it first does.
        let mut starts = vec![None; movers.len()];
        let is_settled = Vec::from_iter(movers.iter().map(|it| it.is_settled(seconds, map)));
        paths.clear();
        self.alerts.clear();
        broad_phase.take_pairs(|a, b| {
            let pair = [&movers[a], &movers[b]];
            let (ids, is_still) =
                (pair.map(|it| it.print.id), pair.iter().all(|it| it.velocity.norm_squared() < 0.01));
            if is_still || pair.iter().all(|it| it.is_bystander) || !matter(ids) {
                return;
            }
            if is_settled[a] && is_settled[b] {
                return self.alert_in_lane(pair, seconds, thresholds, world.now());
            }
            let [own, theirs] = [a, b].map(|it| {
                *starts[it].get_or_insert_with(|| {
                    let start = paths.len();
                    paths.resize(start + legs + 1, movers[it].print);
                    movers[it].foresee(map, LEG, false, &mut paths[start..]);
                    start
                })
            });
            if let Some((done, legs, share)) =
                first_contact(&paths[own..][..=legs], &paths[theirs..][..=legs])
            {
                let closing = (legs[0].shift - legs[1].shift).norm() / LEG;
                self.alert(ids, LEG * (done as f64 + share), closing, thresholds, world.now());
            }
            let is_on_foot = pair.iter().any(|it| it.kind == Kind::Pedestrian);
            if is_on_foot || pair[0].print.axis.dot(&pair[1].print.axis).abs() < IN_LINE {
                self.look_back([a, b], pair, thresholds, world);
                self.look_back([b, a], [pair[1], pair[0]], thresholds, world);
            }
        });
        (self.broad_phase, self.paths) = (broad_phase, paths);
    }

    /// Two who are settled can meet only if they share a lane.
    fn alert_in_lane(&mut self, [a, b]: [&Mover<'_>; 2], horizon: f64, thresholds: &Thresholds, now: f64) {
        if a.print.segment == b.print.segment {
            let (offset, faster) =
                ((b.print.centre - a.print.centre).xy(), a.velocity.norm() - b.velocity.norm());
            let closing = faster * offset.dot(&(a.print.axis + b.print.axis)).signum();
            let gap = (offset.norm() - a.print.radius() - b.print.radius()).max(0.0);
            if gap < closing * horizon {
                self.alert([a.print.id, b.print.id], gap / closing, closing, thresholds, now);
            }
        }
    }

    /// Follows two who will touch in about so many `seconds`, up to the next screening.
    pub fn alert(
        &mut self,
        mut ids: [AgentId; 2],
        seconds: f64,
        closing: f64,
        thresholds: &Thresholds,
        now: f64,
    ) {
        ids.sort();
        if closing > HARMLESS / 2.0 {
            let due = now + thresholds.respite(seconds, closing / (2.0 * seconds));
            self.alerts.push(Alert { ids, horizon: thresholds.ttc.max(seconds + LEG), due });
        }
    }

    /// Whether `second` has, since the last screening, crossed ground that `first` had just left (Allen, Shin and Cooper
    /// 1978).
    fn look_back(
        &mut self,
        places: [usize; 2],
        [second, first]: [&Mover<'_>; 2],
        thresholds: &Thresholds,
        world: &World,
    ) {
        let (map, frames) = (world.map(), &self.trails.frames);
        let Some(last) = frames.get(1).filter(|_| second.velocity.norm_squared() > HARMLESS.powi(2)) else {
            return;
        };
        let (interval, reach) = (world.now() - last.time, first.print.radius() + second.print.radius());
        let (offset, pace) =
            ((second.print.centre - first.print.centre).xy(), first.velocity.norm() + SLOWED);
        let reach = reach + second.velocity.norm() * interval;
        if offset.norm() > reach + pace * (thresholds.pet + interval)
            || offset.dot(&first.velocity) > reach * pace
        {
            return;
        }
        let Some(leg) = last.get(second.print.id, places[0]).map(|from| Leg::between(from, &second.print))
        else {
            return;
        };
        let mut trail = frames
            .iter()
            .skip(1)
            .map_while(|frame| Some((frame.time, frame.get(first.print.id, places[1])?)));
        let (mut to, mut least) = (&first.print, None::<(f64, f64, [Footprint; 2])>);
        for (time, from) in trail.by_ref() {
            let earlier = Leg::between(from, std::mem::replace(&mut to, from));
            if are_one_way(map, [from.segment, leg.start.segment]) || second.is_bound_for(from.segment) {
                return;
            } else if earlier.start.axis.dot(&leg.start.axis).abs() < PARALLEL
                && (earlier.start.centre - leg.start.centre).xy().norm()
                    < from.radius() + leg.start.radius() + leg.shift.norm() + earlier.shift.norm()
                && !from.is_bridged_from(&leg.start, map)
                && let Some([own, theirs]) = leg.encroachment(&earlier, (last.time - time) / interval)
            {
                let seconds = last.time - time + (own - theirs) * interval;
                if least.is_none_or(|it| seconds < it.0) {
                    least = Some((
                        seconds.max(0.0),
                        last.time + own * interval,
                        [leg.at(own), earlier.at(theirs)],
                    ));
                }
            }
        }
        let Some((seconds, time, [own, theirs])) = least.filter(|it| it.0 < thresholds.pet) else { return };
        let ids = [second.print.id.min(first.print.id), second.print.id.max(first.print.id)];
        let it = self.encounters.entry(ids).or_default();
        it.last_critical = world.now();
        if it.post_encroachment.is_none_or(|least| seconds < least) {
            it.post_encroachment = Some(seconds);
            if it.time_to_collision.is_none() && !it.has_touched {
                let is_on_foot = [first.kind, second.kind].contains(&Kind::Pedestrian);
                let conflict_type =
                    if is_on_foot { ConflictType::Pedestrian } else { ConflictType::Crossing };
                let meeting =
                    Meeting { striker: own.id, conflict_type, position: struck_at(&own, &theirs).0 };
                it.peaks(time, meeting, [second, first], world);
            }
        }
    }

    /// Takes in the last step, and returns the encounters that are over.
    pub fn follow(
        &mut self,
        thresholds: &Thresholds,
        world: &World,
        matter: impl Fn([AgentId; 2]) -> bool,
    ) -> Vec<([AgentId; 2], Encounter)> {
        let (now, find) =
            (world.now(), |ids: [AgentId; 2]| Mover::find(world, ids[0]).zip(Mover::find(world, ids[1])));
        for Alert { ids, horizon, due } in self.alerts.iter_mut().filter(|it| it.due < now + 1e-6) {
            let (ids, Some((a, b))) = (*ids, find(*ids)) else { continue };
            let ahead = a.forecast(&b, *horizon, world.map());
            *due =
                now + ahead.as_ref().map_or(LEG / 4.0, |it| thresholds.respite(it.seconds, it.deceleration));
            if let Some(ahead) =
                ahead.filter(|it| it.seconds < thresholds.ttc || it.deceleration > thresholds.drac)
            {
                let it = self.encounters.entry(ids).or_default();
                it.last_critical = now;
                it.deceleration = Some(ahead.deceleration.max(it.deceleration.unwrap_or(0.0)));
                if !it.has_touched && it.time_to_collision.is_none_or(|least| ahead.seconds < least) {
                    it.time_to_collision = Some(ahead.seconds);
                    it.peaks(now, ahead.meeting, [&a, &b], world);
                }
            } else if let Some(it) = self.encounters.get_mut(&ids) {
                it.has_touched |= a.print.touches(&b.print);
            }
        }
        for event in world.journal.events() {
            if let Event::Collision { agents, .. } = *event
                && let Some((a, b)) = find(agents).filter(|_| matter(agents))
            {
                let it = self.encounters.entry(agents).or_default();
                (it.last_critical, it.has_touched, it.time_to_collision) = (now, true, Some(0.0));
                it.peaks(
                    now,
                    Meeting::of([(a.print, a.kind), (b.print, b.kind)], world.map()),
                    [&a, &b],
                    world,
                );
            }
        }
        let is_over = |it: &Encounter| now - it.last_critical > AFTERMATH;
        if !self.encounters.values().any(is_over) {
            return Vec::new();
        }
        let (over, open): (BTreeMap<_, _>, _) =
            std::mem::take(&mut self.encounters).into_iter().partition(|(_, it)| is_over(it));
        self.encounters = open;
        Vec::from_iter(over)
    }
}
