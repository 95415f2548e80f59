//! Near misses, by time to collision (Hayward 1972) and post-encroachment time (Allen, Shin and
//! Cooper 1978).

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use ca2rve::road_network::Vector2;
use serde::{Deserialize, Serialize};

use crate::contact::Footprint;
use crate::{AgentId, Event, Simulation};

/// Either time has to fall below this many seconds. Ordinary braking up to a queue gives 1.25.
const CRITICAL: f64 = 1.0;
const RESOLUTION: f64 = 0.05;
/// An encounter is over once it has not been critical for this long.
const AFTERMATH: f64 = 1.0;
/// Bodies farther apart cannot meet within the critical time.
const RANGE: f64 = 60.0;
/// Paths cross, and do not follow each other, from 20°: the cosine.
const CROSSING: f64 = 0.94;
/// A lower closing speed is no danger, in m/s.
const HARMLESS: f64 = 1.0;

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Encounter {
    last_critical: f64,
    time_to_collision: Option<f64>,
    post_encroachment: Option<f64>,
    has_touched: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Watch {
    /// Those who are watched beside the players.
    pub drivers: BTreeSet<AgentId>,
    /// Where the bodies near them have lately been.
    trails: VecDeque<(f64, Footprint)>,
    encounters: BTreeMap<[AgentId; 2], Encounter>,
}

type Moving = (Footprint, Vector2<f64>);

fn time_to_collision((a, own): &Moving, (b, theirs): &Moving) -> Option<f64> {
    let mut times = (0..(CRITICAL / RESOLUTION) as u32).map(|step| f64::from(step) * RESOLUTION);
    times.find(|&time| (own - theirs).norm() > HARMLESS && a.shifted((own - theirs) * time).touches(b))
}

fn least(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    a.into_iter().chain(b).reduce(f64::min)
}

impl Watch {
    /// The seconds since `other` was where `body` is now.
    fn post_encroachment(&self, (body, velocity): &Moving, other: AgentId, now: f64) -> Option<f64> {
        let crosses = |print: &Footprint| {
            print.id == other && print.axis.dot(&body.axis).abs() < CROSSING && print.touches(body)
        };
        self.trails
            .iter()
            .rfind(|(_, print)| velocity.norm() > HARMLESS && crosses(print))
            .map(|(time, _)| now - time)
    }

    fn meet(&mut self, own: &Moving, other: &Moving, now: f64) {
        let ahead = time_to_collision(own, other);
        let behind =
            least(self.post_encroachment(own, other.0.id, now), self.post_encroachment(other, own.0.id, now));
        if ahead.or(behind).is_some() {
            let fresh = Encounter {
                last_critical: now,
                time_to_collision: None,
                post_encroachment: None,
                has_touched: false,
            };
            let it = self.encounters.entry([own.0.id, other.0.id]).or_insert(fresh);
            (it.time_to_collision, it.post_encroachment) =
                (least(it.time_to_collision, ahead), least(it.post_encroachment, behind));
            (it.last_critical, it.has_touched) = (now, it.has_touched || own.0.touches(&other.0));
        }
    }
}

impl Simulation {
    pub(super) fn look_for_near_misses(&mut self) {
        let (now, state) = (self.clock().now(), &mut self.state);
        let (players, watch) = (&state.control.players, &state.control.watch);
        if players.is_empty() && watch.drivers.is_empty() && watch.encounters.is_empty() {
            return;
        }
        let vehicles =
            state.members.iter().map(|it| (Footprint::of(it), it.body().axis() * it.body().speed()));
        let walkers = state.walkers().map(|it| (Footprint::of_walker(it), it.1.velocity()));
        let everybody = vehicles
            .chain(walkers)
            .chain(players.iter().map(|it| (Footprint::of_player(it), it.body.axis() * it.body.speed())));
        let watched: Vec<_> = everybody
            .clone()
            .filter(|(it, _)| {
                watch.drivers.contains(&it.id) || players.iter().any(|player| player.id == it.id)
            })
            .collect();
        let near = |a: &Moving, b: &Moving| (a.0.centre - b.0.centre).norm() < RANGE;
        let nearby: Vec<_> = everybody.filter(|other| watched.iter().any(|own| near(own, other))).collect();
        let watch = &mut state.control.watch;
        watch.trails.retain(|(time, _)| now - time < CRITICAL);
        for (number, own) in watched.iter().enumerate() {
            let is_new = |other: &&Moving| watched[..=number].iter().all(|(done, _)| done.id != other.0.id);
            nearby
                .iter()
                .filter(is_new)
                .filter(|other| near(own, other))
                .for_each(|other| watch.meet(own, other, now));
        }
        watch.trails.extend(nearby.iter().map(|&(print, _)| (now, print)));
        watch.encounters.retain(
            |&agents, &mut Encounter { last_critical, time_to_collision, post_encroachment, has_touched }| {
                let is_over = now - last_critical > AFTERMATH;
                self.events.extend((is_over && !has_touched).then_some(Event::NearMiss {
                    agents,
                    time_to_collision,
                    post_encroachment,
                }));
                !is_over
            },
        );
    }
}
