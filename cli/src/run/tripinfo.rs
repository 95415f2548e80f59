//! Finished trips, as SUMO's tripinfo.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use ca2rve_road_network::{Network, SegmentId};
use ca2rve_simulation::{AgentId, Event, Member, QueuedVehicle, Simulation};
use quick_xml::escape::escape;

use super::Recording;
use super::trajectories::{front_place, label_of};
use crate::files::Draft;

/// A vehicle slower than this is waiting, in m/s.
const STANDING: f64 = 0.1;

/// A vehicle's lane, the place of its front, and its speed.
type Whereabouts = (SegmentId, f64, f64);

/// A trip under way.
struct Log {
    name: String,
    type_name: String,
    speed_factor: f64,
    /// Trips that the same vehicle has finished before.
    earlier: u32,
    delay: f64,
    start: Whereabouts,
    last: Whereabouts,
    is_standing: bool,
    waiting: f64,
    halts: u32,
    /// The seconds at planned stops, which are neither waiting nor lost.
    stopped: f64,
    /// The metres by which the stated lengths of its lanes exceed the drawn ones.
    stretch: f64,
    time_lost: f64,
    reroutes: u32,
}

/// A vehicle at one moment, at any level.
struct Sample<'a> {
    id: AgentId,
    name: Option<&'a str>,
    type_name: &'a str,
    speed_factor: f64,
    is_at_stop: bool,
    delay: f64,
    whereabouts: Whereabouts,
    /// The speed that it would like.
    ideal: f64,
}

impl<'a> Sample<'a> {
    fn of_member(member: &'a Member, map: &Network) -> Self {
        let (body, (lane, s)) = (member.body(), front_place(member, map));
        let driver = member.agent().mind();
        Self {
            id: member.id(),
            name: member.name(),
            type_name: member.type_name().unwrap_or(body.kind().name()),
            speed_factor: driver.style().speed_factor(),
            is_at_stop: driver.halted_until().is_some(),
            delay: member.departure_delay(),
            whereabouts: (lane, s, body.speed()),
            ideal: (map[lane].speed_limit(s) * driver.style().speed_factor()).min(body.top_speed()),
        }
    }

    fn of_queued(queued: QueuedVehicle<'a>, map: &Network) -> Option<Self> {
        let (lane, s) = queued.place(map)?;
        Some(Self {
            id: queued.id(),
            name: queued.name(),
            type_name: queued.type_name().unwrap_or(queued.kind().name()),
            speed_factor: 1.0,
            is_at_stop: false,
            delay: queued.departure_delay(),
            whereabouts: (lane, s, queued.speed()),
            ideal: map[lane].speed_limit(s).min(queued.top_speed()),
        })
    }

    fn of(id: AgentId, simulation: &'a Simulation) -> Option<Self> {
        let member = simulation.member(id).map(|member| Self::of_member(member, simulation.map()));
        member.or_else(|| Self::of_queued(simulation.queued_vehicle(id)?, simulation.map()))
    }
}

impl Log {
    fn new(sample: &Sample) -> Self {
        Self {
            name: label_of(sample.id, sample.name).into_owned(),
            type_name: sample.type_name.into(),
            speed_factor: sample.speed_factor,
            stopped: 0.0,
            stretch: 0.0,
            earlier: 0,
            delay: sample.delay,
            start: sample.whereabouts,
            last: sample.whereabouts,
            is_standing: false,
            waiting: 0.0,
            halts: 0,
            time_lost: 0.0,
            reroutes: 0,
        }
    }

    fn follow(&mut self, sample: &Sample, map: &Network, dt: f64) {
        (self.last, self.speed_factor) = (sample.whereabouts, sample.speed_factor);
        let (lane, s, speed) = self.last;
        if sample.is_at_stop {
            self.stopped += dt;
            return;
        } else if map[lane].road().is_some() {
            self.stretch += speed * dt * (map.position_at(lane, s + 1.0) - map.position_at(lane, s) - 1.0);
        }
        self.time_lost += dt * (1.0 - speed / sample.ideal).max(0.0);
        let was_standing = std::mem::replace(&mut self.is_standing, speed < STANDING);
        if self.is_standing {
            self.waiting += dt;
            self.halts += u32::from(!was_standing);
        }
    }

    fn write(
        &self,
        out: &mut Draft,
        map: &Network,
        now: f64,
        (seconds, metres): (f64, f64),
    ) -> std::io::Result<()> {
        let suffix = if self.earlier > 0 { format!(".{}", self.earlier) } else { String::new() };
        write!(out, r#"    <tripinfo id="{}{suffix}""#, escape(&self.name))?;
        let end = |word: &str, time: f64, (lane, s, speed): Whereabouts| {
            let (name, position) = (escape(map.name_at(lane, s)), map.position_at(lane, s).max(0.0));
            format!(
                r#"{word}="{:.2}" {word}Lane="{name}" {word}Pos="{position:.2}" {word}Speed="{speed:.2}""#,
                time.max(0.0).abs()
            )
        };
        // SUMO's tools rely on its order of attributes.
        write!(
            out,
            r#" {} departDelay="{:.2}" {}"#,
            end("depart", now - seconds, self.start),
            self.delay,
            end("arrival", now, self.last)
        )?;
        write!(out, r#" duration="{seconds:.2}" routeLength="{:.2}""#, (metres + self.stretch).max(0.0))?;
        write!(
            out,
            r#" waitingTime="{:.2}" waitingCount="{}" stopTime="{:.2}""#,
            self.waiting, self.halts, self.stopped
        )?;
        write!(out, r#" timeLoss="{:.2}" rerouteNo="{}""#, self.time_lost, self.reroutes)?;
        let (name, type_name) = (escape(&self.name), escape(&self.type_name));
        writeln!(
            out,
            r#" devices="tripinfo_{name}{suffix}" vType="{type_name}" speedFactor="{:.2}" vaporized=""/>"#,
            self.speed_factor
        )
    }
}

pub struct Tripinfo {
    out: Draft,
    logs: HashMap<AgentId, Log>,
    /// How many each resident has finished.
    drives: HashMap<AgentId, u32>,
}

impl Tripinfo {
    pub fn new(path: &Path) -> Result<Self> {
        let mut out = Draft::new(path)?;
        writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tripinfos>")?;
        Ok(Self { out, logs: HashMap::new(), drives: HashMap::new() })
    }
}

impl Recording for Tripinfo {
    fn record(&mut self, simulation: &Simulation) -> Result<()> {
        let (map, clock) = (simulation.map(), simulation.clock());
        let members = simulation
            .members()
            .iter()
            .chain(simulation.parked())
            .map(|member| Sample::of_member(member, map));
        for sample in members.chain(simulation.queued_vehicles().filter_map(|it| Sample::of_queued(it, map)))
        {
            self.logs.entry(sample.id).and_modify(|log| log.follow(&sample, map, clock.dt())).or_insert_with(
                || Log { earlier: self.drives.get(&sample.id).copied().unwrap_or(0), ..Log::new(&sample) },
            );
        }
        for event in simulation.events() {
            match *event {
                Event::Rerouted(agent) => self.logs.entry(agent).and_modify(|log| log.reroutes += 1),
                Event::Arrived { agent, seconds, metres, .. } => {
                    let Some(log) = self.logs.remove(&agent) else { continue };
                    log.write(&mut self.out, map, clock.now(), (seconds, metres))?;
                    self.drives.extend(simulation.person(agent).map(|_| (agent, log.earlier + 1)));
                    let next = Sample::of(agent, simulation)
                        .map(|sample| Log { earlier: log.earlier + 1, ..Log::new(&sample) });
                    self.logs.extend(next.map(|log| (agent, log)));
                    continue;
                }
                _ => continue,
            };
        }
        for event in simulation.events() {
            if let Event::Left(agent) | Event::Towed(agent) = event {
                self.logs.remove(agent);
            }
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, _: &Simulation) -> Result<()> {
        writeln!(self.out, "</tripinfos>")?;
        self.out.finish()
    }
}
