//! Finished trips, as SUMO's tripinfo.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use anyhow::Result;
use ca2rve_road_network::{Network, SegmentId};
use ca2rve_simulation::{AgentId, Event, Member, Simulation};
use quick_xml::escape::escape;

use super::Recording;
use super::trajectories::label;
use crate::files::Draft;

/// A vehicle's lane, place and speed.
type Whereabouts = (SegmentId, f64, f64);

/// A trip under way.
struct Log {
    name: String,
    kind: &'static str,
    /// Trips that the same vehicle has finished before.
    earlier: u32,
    delay: f64,
    start: Whereabouts,
    last: Whereabouts,
    waiting: f64,
    halts: u32,
    time_lost: f64,
    reroutes: u32,
}

impl Log {
    fn new(member: &Member) -> Self {
        let (name, kind, start) =
            (label(member).into_owned(), member.body().kind().name(), whereabouts(member));
        Self {
            name,
            kind,
            earlier: 0,
            delay: member.departure_delay(),
            start,
            last: start,
            waiting: 0.0,
            halts: 0,
            time_lost: 0.0,
            reroutes: 0,
        }
    }

    fn follow(&mut self, member: &Member, map: &Network, dt: f64) {
        self.last = whereabouts(member);
        let (segment, s, speed) = self.last;
        let ideal = (map[segment].speed_limit(s) * member.agent().mind().style().speed_factor())
            .min(member.body().top_speed());
        self.time_lost += dt * (1.0 - speed / ideal).max(0.0);
        if member.standstill() > 0.0 {
            self.waiting += dt;
            self.halts += u32::from(member.standstill() <= dt);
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
        for (end, time, (lane, s, speed)) in
            [("depart", now - seconds, self.start), ("arrival", now, self.last)]
        {
            let lane = escape(map.name_at(lane, s));
            write!(
                out,
                r#" {end}="{time:.2}" {end}Lane="{lane}" {end}Pos="{s:.2}" {end}Speed="{speed:.2}""#
            )?;
        }
        write!(out, r#" departDelay="{:.2}" duration="{seconds:.2}" routeLength="{metres:.2}""#, self.delay)?;
        write!(out, r#" waitingTime="{:.2}" waitingCount="{}" stopTime="0.00""#, self.waiting, self.halts)?;
        writeln!(
            out,
            r#" timeLoss="{:.2}" rerouteNo="{}" vType="{}"/>"#,
            self.time_lost, self.reroutes, self.kind
        )
    }
}

fn whereabouts(member: &Member) -> Whereabouts {
    let (segment, s) = member.body().place();
    (segment, s, member.body().speed())
}

pub struct Tripinfo {
    out: Draft,
    logs: HashMap<AgentId, Log>,
}

impl Tripinfo {
    pub fn new(path: &Path) -> Result<Self> {
        let mut out = Draft::new(path)?;
        writeln!(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<tripinfos>")?;
        Ok(Self { out, logs: HashMap::new() })
    }
}

impl Recording for Tripinfo {
    fn record(&mut self, simulation: &Simulation) -> Result<()> {
        let (map, clock) = (simulation.map(), simulation.clock());
        for member in simulation.members() {
            self.logs
                .entry(member.id())
                .and_modify(|log| log.follow(member, map, clock.dt()))
                .or_insert_with(|| Log::new(member));
        }
        for event in simulation.events() {
            match *event {
                Event::Rerouted(agent) => self.logs.entry(agent).and_modify(|log| log.reroutes += 1),
                Event::Arrived { agent, seconds, metres, .. } => {
                    let Some(log) = self.logs.remove(&agent) else { continue };
                    log.write(&mut self.out, map, clock.now(), (seconds, metres))?;
                    let next = simulation
                        .member(agent)
                        .map(|member| Log { earlier: log.earlier + 1, ..Log::new(member) });
                    self.logs.extend(next.map(|log| (agent, log)));
                    continue;
                }
                _ => continue,
            };
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, _: &Simulation) -> Result<()> {
        writeln!(self.out, "</tripinfos>")?;
        self.out.finish()
    }
}
