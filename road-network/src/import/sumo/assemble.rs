//! Hands a SUMO network to the builder.

use std::collections::{BTreeMap, HashMap};

use super::geometry::{self, End};
use super::net::{Connection, Function, Lane, Net};
use super::room;
use crate::details::Station;
use crate::import::{ImportError, shape};
use crate::{Access, JunctionId, NetworkBuilder, Node, PlanId, SegmentId, SegmentSpec, Sign};

/// No connection runs over more internal lanes than this.
const LONGEST_CHAIN: usize = 16;

struct Assembly<'a> {
    net: &'a Net,
    builder: NetworkBuilder,
    /// The segment of each lane of an ordinary edge or a crossing, and its two ends.
    lanes: Vec<Option<(SegmentId, [End; 2])>>,
    /// The segment that each connection enters, by its lane and its position there.
    entered: HashMap<(usize, usize), SegmentId>,
    junctions: HashMap<&'a str, JunctionId>,
    plans: BTreeMap<&'a str, (PlanId, usize)>,
}

pub(super) fn assemble(mut net: Net) -> Result<NetworkBuilder, ImportError> {
    room::make_room(&mut net);
    let mut builder = NetworkBuilder::new(net.side);
    builder.layout.warnings.extend(std::mem::take(&mut net.ignored).warnings());
    if net.lanes.iter().flat_map(|lane| &lane.nodes).all(|node| node.position().z == 0.0) {
        builder.flat();
    }
    builder.layout.details.classes = std::mem::take(&mut net.classes);
    builder.layout.details.logics = net.plans.values().map(|program| program.logic.clone()).collect();
    let plans =
        net.plans.iter().map(|(id, it)| (id.as_str(), (builder.signal_plan(it.plan.clone()), it.lights)));
    let mut assembly = Assembly {
        net: &net,
        plans: plans.collect(),
        builder,
        lanes: vec![None; net.lanes.len()],
        entered: HashMap::new(),
        junctions: HashMap::new(),
    };
    assembly.add_lanes();
    assembly.add_connections()?;
    assembly.add_junction_rules();
    Ok(assembly.builder)
}

impl<'a> Assembly<'a> {
    fn add_lanes(&mut self) {
        let net = self.net;
        for edge in
            net.edges.iter().filter(|edge| matches!(edge.function, Function::Normal | Function::Crossing))
        {
            let road = self.builder.road(&edge.id);
            self.builder.layout.details.nodes.push([edge.from.clone(), edge.to.clone()]);
            for index in edge.lanes.clone() {
                let lane = &net.lanes[index];
                let nodes = geometry::rounded(&lane.nodes);
                let ends = geometry::ends(&nodes);
                let spec = SegmentSpec::new(&lane.id, nodes).speed_limit(lane.speed).access(lane.access);
                let segment = self.builder.lane(road, spec);
                self.lanes[index] = Some((segment, ends));
                let station =
                    Station { segment, s: 0.0, position: lane.trimmed * lane.scale, scale: lane.scale };
                self.builder.layout.details.stations.push(station);
            }
            self.add_solid_lines(edge.lanes.clone());
        }
    }

    fn add_solid_lines(&mut self, lanes: std::ops::Range<usize>) {
        for inner in lanes.skip(1) {
            for (from, to) in [(inner, inner - 1), (inner - 1, inner)] {
                if let (Some((own, _)), Some((other, _))) = (self.lanes[from], self.lanes[to])
                    && !self.net.lanes[from].may_change[usize::from(to > from)]
                {
                    self.builder.solid_line(own, other, 0.0..f64::MAX);
                }
            }
        }
    }

    fn add_connections(&mut self) -> Result<(), ImportError> {
        let net = self.net;
        let mut gives_way = vec![false; net.edges.len()];
        let mut has_minor_links = HashMap::new();
        for lane in &net.lanes {
            let minor = lane.connections.iter().any(|it| matches!(it.state, 'm' | 'o' | 's'));
            *has_minor_links.entry(net.edges[lane.edge].to.as_str()).or_insert(false) |= minor;
        }
        for (edge, gives_way) in net.edges.iter().zip(&mut gives_way) {
            *gives_way = is_minor_road(net, &net.lanes[edge.lanes.clone()]);
        }
        for (from, lane) in net.lanes.iter().enumerate() {
            for (position, connection) in lane.connections.iter().enumerate() {
                let sign = match connection.state {
                    's' | 'w' => Some(Sign::Stop),
                    'm' | 'o' if gives_way[lane.edge] => Some(Sign::GiveWay),
                    'M' | 'O' | 'm' | 'o' if !gives_way[lane.edge] => {
                        has_minor_links[net.edges[lane.edge].to.as_str()].then_some(Sign::Priority)
                    }
                    _ => None,
                };
                let entered = match (net.function(from), net.function(connection.to)) {
                    (Function::Normal, Function::Normal) => self.add_connector(from, connection, sign),
                    (Function::WalkingArea, Function::Crossing) => {
                        self.add_crosswalk(connection);
                        self.lanes[connection.to].map(|(id, _)| id)
                    }
                    (_, Function::WalkingArea) => {
                        self.add_walks(from, &net.lanes[connection.to]);
                        None
                    }
                    _ => None,
                };
                let Some(entered) = entered else { continue };
                self.entered.insert((from, position), entered);
                let Some((name, light)) = &connection.light else { continue };
                match self.plans.get(name.as_str()) {
                    Some(&(plan, lights)) if (*light as usize) < lights => {
                        self.builder.light(entered, plan, *light)
                    }
                    Some(_) => {
                        let cause = format!("lane {} needs light {light}, which a phase lacks", lane.id);
                        return Err(ImportError::at(format!("signal plan {name}"), cause));
                    }
                    None => {}
                }
            }
        }
        Ok(())
    }

    fn add_connector(
        &mut self,
        from: usize,
        connection: &Connection,
        sign: Option<Sign>,
    ) -> Option<SegmentId> {
        let net = self.net;
        let ((from_id, [_, leaving]), (to_id, [arriving, _])) =
            (self.lanes[from]?, self.lanes[connection.to]?);
        let (before, after) = (&net.lanes[from], &net.lanes[connection.to]);
        let onward = |lane: &&Lane| Some(&net.lanes[lane.connections.first()?.via?]);
        let first = connection.via.map(|via| &net.lanes[via]);
        let chain: Vec<&Lane> = std::iter::successors(first, onward).take(LONGEST_CHAIN).collect();
        let drawn: Vec<Node> = chain.iter().flat_map(|lane| &lane.nodes).copied().collect();
        let between = drawn.get(1..drawn.len().saturating_sub(1)).unwrap_or_default();
        let nodes = geometry::connector(leaving, arriving, between, connection.leeway);
        let scale = shape::length(&nodes) / shape::length(&drawn).max(1e-9);

        let mut spec = match first {
            Some(first) => SegmentSpec::new(&first.id, nodes).speed_limit(first.speed),
            None => SegmentSpec::new(format!("{}>{}", before.id, after.id), nodes)
                .speed_limit(before.speed.min(after.speed)),
        };
        let mut s = 0.0;
        for pair in chain.windows(2) {
            s += (scale * shape::length(&pair[0].nodes)).max(1e-3);
            spec = spec.name_from(s, &pair[1].id);
            if pair[1].speed != pair[0].speed {
                spec = spec.speed_limit_from(s, pair[1].speed);
            }
        }
        spec.access =
            chain.iter().chain([&before, &after]).fold(connection.access, |all, lane| all & lane.access);
        spec.sign = sign;
        let name = net.edges[before.edge].to.as_str();
        let junction = *self.junctions.entry(name).or_insert_with(|| self.builder.junction(name));
        let starts: Vec<f64> = [0.0].into_iter().chain(spec.later_names.iter().map(|(s, _)| *s)).collect();
        let segment = self.builder.connector(junction, from_id, to_id, spec);
        for (lane, s) in chain.iter().zip(starts) {
            let scale = (lane.scale / scale).clamp(1e-3, 1e3);
            self.builder.layout.details.stations.push(Station { segment, s, position: 0.0, scale });
        }
        Some(segment)
    }

    /// A crossing is a crosswalk where people have right of way without lights.
    fn add_crosswalk(&mut self, onto: &Connection) {
        let nodes = &self.net.lanes[onto.to].nodes;
        if let ([first, .., last], 'M', None) = (&nodes[..], onto.state, &onto.light) {
            let crosswalk =
                crate::Crosswalk { ends: [first.position(), last.position()], width: first.width() };
            self.builder.layout.crosswalks.extend(crosswalk.check().is_ok().then_some(crosswalk));
        }
    }

    /// Straight lanes across a walking area, from a sidewalk or a crossing to each that follows.
    fn add_walks(&mut self, from: usize, area: &Lane) {
        let net = self.net;
        let on_foot =
            |lane: usize| self.lanes[lane].filter(|_| !net.lanes[lane].access.admits(Access::MOTOR));
        let Some((from_id, [_, (start, _)])) = on_foot(from) else { return };
        for (to_id, [(end, _), _]) in area.connections.iter().filter_map(|onward| on_foot(onward.to)) {
            let road = self.builder.road(&net.edges[area.edge].id);
            let spec = SegmentSpec::new(&area.id, vec![start, end])
                .speed_limit(area.speed)
                .access(Access::PEDESTRIAN);
            let walk = self.builder.lane(road, spec);
            self.builder.link(from_id, walk);
            self.builder.link(walk, to_id);
        }
    }

    fn add_junction_rules(&mut self) {
        let net = self.net;
        for junction in &net.junctions {
            // Links are numbered by incoming lane, and then in the order of the file.
            let incoming = junction.incoming.iter().filter_map(|id| net.lane_index.get(id).copied());
            let all =
                incoming.flat_map(|lane| (0..net.lanes[lane].connections.len()).map(move |at| (lane, at)));
            let connection = |&(lane, at): &(usize, usize)| &net.lanes[lane].connections[at];
            let numbered = |link: &(usize, usize)| match net.function(connection(link).to) {
                Function::Normal => net.function(link.0) == Function::Normal,
                function => function == Function::Crossing,
            };
            let links: Vec<_> = all.filter(numbered).collect();
            for &(minor, major) in &junction.give_way {
                let segment = |number: usize| self.entered.get(links.get(number)?).copied();
                if let (Some(minor), Some(major)) = (segment(minor), segment(major)) {
                    self.builder.give_way(minor, major);
                }
            }
            let mut named = links.iter().filter_map(|link| connection(link).light.as_ref());
            let unplanned = named.any(|(plan, _)| !self.plans.contains_key(plan.as_str()));
            if let Some(&id) =
                self.junctions.get(junction.id.as_str()).filter(|_| junction.has_lights && unplanned)
            {
                self.builder
                    .warn(format!("junction {}", junction.id), "its lights have no program, so they get one");
                self.builder.signalize(id);
            }
        }
    }
}

/// Whether traffic from these lanes gives way as a whole, not only when it turns across other traffic.
fn is_minor_road(net: &Net, lanes: &[Lane]) -> bool {
    let links = || {
        lanes.iter().flat_map(|lane| &lane.connections).filter(|it| net.function(it.to) == Function::Normal)
    };
    let major = |link: &Connection| matches!(link.state, 'M' | 'O');
    let straight = || links().filter(|link| link.direction == 's');
    if straight().next().is_some() { !straight().any(major) } else { !links().any(major) }
}
