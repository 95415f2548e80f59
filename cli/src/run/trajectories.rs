//! Every pose, as CSV or as SUMO's fcd-output.

use std::borrow::Cow;
use std::io::Write;
use std::path::Path;

use anyhow::{Result, bail};
use ca2rve::road::Walker;
use ca2rve_road_network::{Access, Dimensions, Network, SegmentId};
use ca2rve_simulation::{AgentId, Member, Simulation};
use quick_xml::escape::escape;

use super::Recording;
use crate::files::{Draft, csv_text};

pub struct Trajectories {
    out: Draft,
    is_xml: bool,
    every_steps: u64,
}

impl Trajectories {
    pub fn new(path: &Path, every: Option<f64>, dt: f64) -> Result<Self> {
        let is =
            |wanted: &str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted));
        if !is("csv") && !is("xml") {
            bail!("--trajectories {}: the name must end in .csv or .xml", path.display());
        }
        let steps = every.map_or(1.0, |seconds| seconds / dt);
        let every_steps = steps.round().max(1.0);
        if (steps - every_steps).abs() > 1e-6 {
            tell!(
                "warning: --every is not a whole number of steps; recording every {:.3} s",
                every_steps * dt
            );
        }
        let mut out = Draft::new(path)?;
        let csv_header = "time,id,kind,x,y,z,heading,speed,length,width,lane,level";
        writeln!(
            out,
            "{}",
            if is("xml") { "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<fcd-export>" } else { csv_header }
        )?;
        Ok(Self { out, is_xml: is("xml"), every_steps: every_steps as u64 })
    }

    fn row(&mut self, time: f64, member: &Member, map: &Network) -> std::io::Result<()> {
        let (body, (segment, s)) = (member.body(), member.body().place());
        let (centre, size) = (body.centre(), body.size());
        write!(self.out, "{time},{},{},", csv_text(&label(member)), body.kind().name())?;
        write!(
            self.out,
            "{:.3},{:.3},{:.2},{:.4},{:.3},",
            centre.x,
            centre.y,
            centre.z,
            body.heading(),
            body.signed_speed()
        )?;
        writeln!(
            self.out,
            "{},{},{},{}",
            size.length(),
            size.width(),
            csv_text(map.name_at(segment, s)),
            member.level().name()
        )
    }

    /// People on foot and players, who are on no lane.
    fn other_rows(&mut self, time: f64, simulation: &Simulation) -> std::io::Result<()> {
        let walkers = simulation.walkers().map(|(id, it)| {
            (
                id,
                simulation.person(id).and_then(|it| it.name),
                None,
                it.position(),
                it.axis(),
                it.velocity().norm(),
                [Walker::WIDTH; 2],
            )
        });
        let players = simulation
            .players()
            .map(|(id, name, it)| (id, name, it.kind(), it.centre(), it.axis(), it.speed(), it.size()));
        for (id, name, kind, at, facing, speed, [length, width]) in walkers.chain(players) {
            let level = if simulation.pedestrian(id).is_some() { "cognitive" } else { "simplified" };
            write!(
                self.out,
                "{time},{},{},",
                csv_text(&label_of(id, name)),
                kind.map_or("pedestrian", |kind| kind.name())
            )?;
            writeln!(
                self.out,
                "{:.3},{:.3},{:.2},{:.4},{speed:.3},{length},{width},,{level}",
                at.x,
                at.y,
                at.z,
                facing.y.atan2(facing.x)
            )?;
        }
        Ok(())
    }

    /// Somebody on foot is beside the nearest road, if there is one.
    fn person(&mut self, (id, walker): (AgentId, Walker), simulation: &Simulation) -> std::io::Result<()> {
        let (map, at, name) =
            (simulation.map(), walker.position(), simulation.person(id).and_then(|it| it.name));
        let angle = (90.0 - walker.axis().y.atan2(walker.axis().x).to_degrees()).rem_euclid(360.0);
        let near = map.nearest_lane(at, Access::ANY_VEHICLE | Access::PEDESTRIAN);
        let edge = near.map_or("", |it| {
            map[it.segment].road().map_or_else(|| map.name(it.segment), |road| map[road].name())
        });
        let position = near.map_or(0.0, |it| map.position_at(it.segment, it.s).max(0.0));
        write!(
            self.out,
            r#"        <person id="{}" x="{:.3}" y="{:.3}" z="{:.2}""#,
            escape(label_of(id, name)),
            at.x,
            at.y,
            at.z
        )?;
        write!(self.out, r#" angle="{angle:.2}" type="pedestrian" speed="{:.3}""#, walker.velocity().norm())?;
        writeln!(self.out, r#" pos="{position:.2}" edge="{}" slope="0.00"/>"#, escape(edge))
    }

    /// SUMO gives the front bumper, and degrees clockwise from north.
    fn element(&mut self, member: &Member, map: &Network) -> std::io::Result<()> {
        let body = member.body();
        let front = body.centre() + body.axis().push(0.0) * body.size().length() / 2.0;
        let angle = (90.0 - body.heading().to_degrees()).rem_euclid(360.0);
        let (segment, s) = front_place(member, map);
        let line = map[segment].line();
        let slope =
            ((line.at(s + 0.5).0.z - line.at(s - 0.5).0.z).atan().to_degrees() * 100.0).round() / 100.0 + 0.0;
        write!(
            self.out,
            r#"        <vehicle id="{}" x="{:.3}" y="{:.3}" z="{:.2}""#,
            escape(label(member)),
            front.x,
            front.y,
            front.z
        )?;
        let type_name = escape(member.type_name().unwrap_or(body.kind().name()));
        write!(self.out, r#" angle="{angle:.2}" type="{type_name}" speed="{:.3}""#, body.speed())?;
        let (position, lane) = (map.position_at(segment, s).max(0.0), escape(map.name_at(segment, s)));
        writeln!(self.out, r#" pos="{position:.2}" lane="{lane}" slope="{slope:.2}"/>"#)
    }
}

/// The segment under the front bumper, and the metres along it.
pub fn front_place(member: &Member, map: &Network) -> (SegmentId, f64) {
    let (mut segment, s) = member.body().place();
    let (here, mut s) = (segment, s + Dimensions::OVERHANG);
    for next in member.agent().intent().course().skip_while(|&it| it != here).skip(1) {
        if s <= map[segment].length() || !map[segment].successors().contains(&next) {
            break;
        }
        (s, segment) = (s - map[segment].length(), next);
    }
    (segment, s.min(map[segment].length()))
}

/// The name that the demand gave a vehicle, or its number. SUMO names are often numbers too, so
/// unnamed vehicles get a prefix.
pub fn label(member: &Member) -> Cow<'_, str> {
    label_of(member.id(), member.name())
}

pub fn label_of(id: AgentId, name: Option<&str>) -> Cow<'_, str> {
    name.map_or_else(|| format!("v{id}").into(), Cow::from)
}

impl Recording for Trajectories {
    fn record(&mut self, simulation: &Simulation) -> Result<()> {
        if !simulation.clock().steps().is_multiple_of(self.every_steps) {
            return Ok(());
        }
        let (time, map) = ((simulation.clock().now() * 1e6).round() / 1e6, simulation.map());
        if self.is_xml {
            writeln!(self.out, r#"    <timestep time="{time:.3}">"#)?;
            simulation
                .members()
                .iter()
                .chain(simulation.parked())
                .try_for_each(|member| self.element(member, map))?;
            simulation.walkers().try_for_each(|walker| self.person(walker, simulation))?;
            writeln!(self.out, "    </timestep>")?;
        } else {
            simulation.members().iter().try_for_each(|member| self.row(time, member, map))?;
            self.other_rows(time, simulation)?;
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, _: &Simulation) -> Result<()> {
        if self.is_xml {
            writeln!(self.out, "</fcd-export>")?;
        }
        self.out.finish()
    }
}
