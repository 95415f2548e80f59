//! What a `.net.xml` file says.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::classes::{Permissions, Users};
use super::ignored::Ignored;
use super::program::Program;
use super::values::{is_set, points, positive};
use crate::import::xml::{Document, Element};
use crate::import::{ImportError, shape};
use crate::{Access, Node, Side};

const DEFAULT_WIDTH: f64 = 3.2;
/// A stated length is far from the drawn one beyond so many metres and this share.
const STRETCHED: (f64, f64) = (20.0, 0.2);
/// 20,000 km.
const MAX_TOTAL_LENGTH: f64 = 2e7;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Function {
    Normal,
    Internal,
    Crossing,
    WalkingArea,
}

pub(super) struct Edge {
    pub id: String,
    pub function: Function,
    /// The junctions that it leads from and to.
    pub from: String,
    pub to: String,
    pub lanes: Range<usize>,
}

pub(super) struct Lane {
    pub id: String,
    pub edge: usize,
    pub nodes: Vec<Node>,
    pub speed: f64,
    /// The length that the file states, over that of its shape.
    pub scale: f64,
    /// The metres that it has given to the junction at its start.
    pub trimmed: f64,
    /// Whether cars may change out of it to the lane of the next lower index, and of the next higher.
    pub may_change: [bool; 2],
    permissions: Permissions,
    pub access: Access,
    pub connections: Vec<Connection>,
}

pub(super) struct Connection {
    pub to: usize,
    pub via: Option<usize>,
    pub light: Option<(String, u32)>,
    pub state: char,
    pub direction: char,
    /// How many times the usual room its curve has been given.
    pub leeway: f64,
    permissions: Permissions,
    pub access: Access,
}

pub(super) struct Junction {
    pub id: String,
    pub has_lights: bool,
    pub incoming: Vec<String>,
    /// Pairs of links by number, of which the first gives way to the second.
    pub give_way: Vec<(usize, usize)>,
}

pub(super) struct Net {
    pub side: Side,
    pub edges: Vec<Edge>,
    pub lanes: Vec<Lane>,
    pub lane_index: HashMap<String, usize>,
    edge_index: HashMap<String, usize>,
    pub junctions: Vec<Junction>,
    pub plans: BTreeMap<String, Program>,
    pub classes: Vec<(String, Access)>,
    pub ignored: Ignored,
    total_length: f64,
}

impl Net {
    pub fn read(mut document: Document<'_>) -> Result<Self, ImportError> {
        document.expect_root(&["net"], "a SUMO network")?;
        let mut net = Self {
            side: if is_set(document.root(), "lefthand") { Side::Left } else { Side::Right },
            edges: Vec::new(),
            lanes: Vec::new(),
            lane_index: HashMap::new(),
            edge_index: HashMap::new(),
            junctions: Vec::new(),
            plans: BTreeMap::new(),
            classes: Vec::new(),
            ignored: Ignored::default(),
            total_length: 0.0,
        };
        while let Some(element) = document.next()? {
            net.ignored.survey(element);
            match element.name() {
                "edge" => net.read_edge(element)?,
                "junction" => net.read_junction(element)?,
                "connection" => net.read_connection(element)?,
                "tlLogic" => net.read_plan(element)?,
                _ => {}
            }
        }
        net.settle_access();
        Ok(net)
    }

    pub fn function(&self, lane: usize) -> Function {
        self.edges[self.lanes[lane].edge].function
    }

    fn read_edge(&mut self, element: Element<'_>) -> Result<(), ImportError> {
        let id = element.text("id")?.to_owned();
        if self.edge_index.insert(id.clone(), self.edges.len()).is_some() {
            return Err(element.fault("another edge has the same id"));
        }
        let first = self.lanes.len();
        element.all("lane").try_for_each(|lane| self.read_lane(lane))?;
        let function = match element.get("function") {
            Some("internal") => Function::Internal,
            Some("crossing") => Function::Crossing,
            Some("walkingarea") => Function::WalkingArea,
            _ => Function::Normal,
        };
        let to = element.get("to").unwrap_or(&id).to_owned();
        let from = element.get("from").unwrap_or_default().to_owned();
        self.edges.push(Edge { id, function, from, to, lanes: first..self.lanes.len() });
        Ok(())
    }

    fn read_lane(&mut self, element: Element<'_>) -> Result<(), ImportError> {
        let id = element.text("id")?.to_owned();
        if self.lane_index.insert(id.clone(), self.lanes.len()).is_some() {
            return Err(element.fault("another lane has the same id"));
        }
        let width =
            Some(element.number_or("width", 0.0)?).filter(|&width| width > 0.0).unwrap_or(DEFAULT_WIDTH);
        let nodes: Vec<Node> = points(element)?.into_iter().map(|point| Node::new(point, width)).collect();
        self.total_length += shape::length(&nodes);
        if self.total_length > MAX_TOTAL_LENGTH {
            return Err(element.fault("the map is over the limit of 20,000 lane-km"));
        }
        let speed = positive(element, "speed")?.ok_or_else(|| element.missing("speed"))?;
        let drawn = shape::length(&nodes);
        let length = Some(element.number_or("length", drawn)?).filter(|&it| it > 0.0).unwrap_or(drawn);
        let scale = (length / drawn.max(1e-3)).clamp(1e-3, 1e3);
        if (length - drawn).abs() > STRETCHED.0 + STRETCHED.1 * drawn {
            self.ignored.thing("the time taken on lanes whose length is far from that of their shape");
        }
        let may_change = ["changeRight", "changeLeft"]
            .map(|key| Permissions::listed(element, key).is_none_or(Permissions::has_cars));
        let (edge, permissions, access) = (self.edges.len(), Permissions::of(element), Access::NONE);
        self.lanes.push(Lane {
            id,
            edge,
            nodes,
            speed,
            scale,
            trimmed: 0.0,
            may_change,
            permissions,
            access,
            connections: Vec::new(),
        });
        Ok(())
    }

    fn read_junction(&mut self, element: Element<'_>) -> Result<(), ImportError> {
        let kind = element.get("type").unwrap_or_default();
        match kind {
            // Those who turn find their own place to wait.
            "internal" => return Ok(()),
            "rail_signal" | "rail_crossing" => self.ignored.thing("rail signals and level crossings"),
            _ => {}
        }
        let mut give_way = Vec::new();
        for request in element.all("request") {
            let (minor, response) = (request.integer("index")?, request.text("response")?);
            if response.len() > 1024 {
                return Err(request.fault("its junction has more than 1,024 links"));
            }
            let majors = response.bytes().rev().enumerate().filter(|&(_, bit)| bit == b'1');
            give_way.extend(majors.map(|(major, _)| (minor, major)));
        }
        self.junctions.push(Junction {
            id: element.text("id")?.to_owned(),
            has_lights: kind.starts_with("traffic_light"),
            incoming: element
                .get("incLanes")
                .unwrap_or_default()
                .split_whitespace()
                .map(str::to_owned)
                .collect(),
            give_way,
        });
        Ok(())
    }

    fn read_connection(&mut self, element: Element<'_>) -> Result<(), ImportError> {
        let lane = |edge_key, lane_key| {
            let (edge, number) = (element.text(edge_key)?, element.integer(lane_key)?);
            let lane = self.edge_index.get(edge).and_then(|&edge| self.edges[edge].lanes.clone().nth(number));
            lane.ok_or_else(|| element.fault(format!("the network has no lane {number} on edge {edge}")))
        };
        let (from, to) = (lane("from", "fromLane")?, lane("to", "toLane")?);
        let via = element.get("via").map(|id| {
            self.lane_index.get(id).copied().ok_or_else(|| element.invalid("via", "a lane of the network"))
        });
        let light = match element.get("tl") {
            // A link that its light does not control has the number -1.
            Some(plan) => {
                u32::try_from(element.integer::<i32>("linkIndex")?).ok().map(|it| (plan.to_owned(), it))
            }
            None => None,
        };
        let letter = |key| element.get(key).and_then(|text| text.chars().next()).unwrap_or(' ');
        let (state, direction) = (letter("state"), letter("dir"));
        self.lanes[from].connections.push(Connection {
            to,
            via: via.transpose()?,
            light,
            state,
            direction,
            leeway: 1.0,
            permissions: Permissions::of(element),
            access: Access::NONE,
        });
        Ok(())
    }

    fn read_plan(&mut self, element: Element<'_>) -> Result<(), ImportError> {
        let program = Program::read(element, &mut self.ignored)?;
        // As in SUMO, the last program of a light is the one that runs.
        self.plans.insert(program.plan.name().to_owned(), program);
        Ok(())
    }

    /// Turns permissions into access, now that it is known which classes the map tells apart.
    fn settle_access(&mut self) {
        let all = self
            .lanes
            .iter()
            .flat_map(|lane| lane.connections.iter().map(|it| it.permissions).chain([lane.permissions]));
        let (users, merged) = Users::among(&all.collect());
        for lane in &mut self.lanes {
            lane.access = users.access(lane.permissions);
            lane.connections.iter_mut().for_each(|it| it.access = users.access(it.permissions));
        }
        merged.into_iter().for_each(|class| {
            self.ignored.thing(format!("the lanes of the class {class}, which is one too many"))
        });
        self.classes = users.of_their_own();
    }
}
