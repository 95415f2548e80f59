//! Keeps the measures of a whole run. It only reads the world, so it changes no result.

use std::collections::BTreeMap;

use ca2rve::road_network::SegmentId;
use serde::{Deserialize, Serialize};

use super::observer::DriverObserver;
use super::{Behaviour, Conflict, ConflictDetector, Mover, Thresholds};
use crate::world::World;
use crate::{AgentId, Event, Level};

/// The seconds between samples of everybody.
const INTERVAL: f64 = 0.5;

#[derive(Serialize, Deserialize)]
pub(crate) struct Recorder {
    pub thresholds: Thresholds,
    drivers: Vec<DriverObserver>,
    /// Where each is in `drivers`.
    places: BTreeMap<AgentId, usize>,
    detector: ConflictDetector,
    conflicts: Vec<Conflict>,
    /// For each member after the last step: who it was, its segment, and its place in `drivers`.
    #[serde(skip)]
    seen: Vec<(AgentId, Option<SegmentId>, usize)>,
}

impl Recorder {
    pub fn new(thresholds: Thresholds) -> Self {
        Self {
            thresholds,
            drivers: Vec::new(),
            places: BTreeMap::new(),
            detector: ConflictDetector::default(),
            conflicts: Vec::new(),
            seen: Vec::new(),
        }
    }

    pub fn is_sound(&self) -> bool {
        self.places.values().all(|&place| place < self.drivers.len())
    }

    /// Takes in the last step.
    pub fn record(&mut self, world: &World, parallel: bool) {
        let every = (INTERVAL / world.clock.dt()).round().max(1.0);
        self.note_events(world);
        self.note_segments(world);
        if world.clock.steps().is_multiple_of(every as u64) {
            let Self { thresholds, drivers, detector, seen, .. } = self;
            let (thresholds, interval) = (&*thresholds, every * world.clock.dt());
            let mut screen = || {
                detector.screen(&Vec::from_iter(Mover::all(world)), (thresholds, interval), world, |_| true)
            };
            let mut sample = || sample(drivers, seen.iter().map(|it| it.2), thresholds, world);
            let ((), closing_in) = if parallel { rayon::join(screen, sample) } else { (screen(), sample()) };
            for (ids, seconds, closing) in closing_in {
                detector.alert(ids, seconds, closing, thresholds, world.now());
            }
        }
        let over = self.detector.follow(&self.thresholds, world, |_| true);
        self.conflicts.extend(over.into_iter().filter_map(|(_, it)| it.into_conflict()));
    }

    fn note_events(&mut self, world: &World) {
        for event in world.journal.events() {
            let (Event::Horn { agent, .. }
            | Event::Left(agent)
            | Event::Parked(agent)
            | Event::Transferred { agent, to: Level::Mesoscopic, .. }) = event
            else {
                continue;
            };
            let Some(driver) = self.places.get(agent).map(|&place| &mut self.drivers[place]) else {
                continue;
            };
            match event {
                Event::Horn { .. } => driver.behaviour.horns += 1,
                _ => driver.lose_sight(world.now()),
            }
        }
    }

    /// Reads only the footprints of those who stay on their segments, since these lie side by side in memory.
    pub fn note_segments(&mut self, world: &World) {
        let prints = &world.scene.footprints()[..world.scene.vehicle_count()];
        self.seen.resize(prints.len(), (AgentId(u64::MAX), None, 0));
        for (index, (print, (id, segment, place))) in prints.iter().zip(&mut self.seen).enumerate() {
            if (*id, *segment) == (print.id, print.segment) {
                continue;
            } else if *id != print.id {
                *place = *self.places.entry(print.id).or_insert_with(|| {
                    let member = &world.vehicles.all()[index];
                    let mut driver = DriverObserver::new(Mover::of_member(member).party(world));
                    driver.sample((index, member), &self.thresholds, world);
                    self.drivers.push(driver);
                    self.drivers.len() - 1
                });
            }
            (*id, *segment) = (print.id, print.segment);
            segment.iter().for_each(|&segment| self.drivers[*place].note_segment(segment, world));
        }
    }

    /// In order of time, with those that are not over yet.
    pub fn conflicts(&self) -> Vec<Conflict> {
        let open = self.detector.encounters().cloned().filter_map(|it| it.into_conflict());
        let mut conflicts: Vec<_> = self.conflicts.iter().cloned().chain(open).collect();
        let order = |it: &Conflict| it.parties.each_ref().map(|party| party.id);
        conflicts.sort_by(|a, b| a.time.total_cmp(&b.time).then(order(a).cmp(&order(b))));
        conflicts
    }

    /// In the order of the ids.
    pub fn behaviour(&self) -> Vec<Behaviour> {
        let mut all: Vec<_> =
            self.places.values().map(|&place| self.drivers[place].behaviour.clone()).collect();
        for conflict in self.conflicts() {
            for party in &conflict.parties {
                let Ok(place) = all.binary_search_by_key(&party.id, |it| it.driver.id) else { continue };
                *(if conflict.is_crash { &mut all[place].crashes } else { &mut all[place].conflicts }) += 1;
            }
        }
        all
    }
}

/// Samples each member into its place. Returns those who close in fast on a leader who is still beyond what screening
/// looks for, each with its TTC and its closing speed.
fn sample(
    drivers: &mut [DriverObserver],
    places: impl Iterator<Item = usize>,
    thresholds: &Thresholds,
    world: &World,
) -> Vec<([AgentId; 2], f64, f64)> {
    let members = world.vehicles.all().iter().enumerate().zip(places);
    Vec::from_iter(members.filter_map(|((index, member), place)| {
        let leader = drivers[place].sample((index, member), thresholds, world)?;
        let closing = member.body().speed() - leader.speed;
        let seconds = leader.gap / closing;
        (seconds > thresholds.ttc + INTERVAL && closing / (2.0 * (seconds - INTERVAL)) > thresholds.drac)
            .then_some(([member.id, AgentId(leader.id.0)], seconds, closing))
    }))
}
