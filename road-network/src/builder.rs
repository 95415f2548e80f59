//! Describing a network piece by piece.

use crate::layout::{Layout, Role};
use crate::{
    Access, Crosswalk, Dimensions, JunctionId, Network, NetworkError, Node, PlanId, Point3, RoadId,
    SegmentId, Side, Sign, SignalPlan, Warning,
};

/// 50 km/h.
pub(crate) const TOWN_SPEED: f64 = 50.0 / 3.6;

/// The description of one lane or connector.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[must_use]
pub struct SegmentSpec {
    pub(crate) name: String,
    pub(crate) later_names: Vec<(f64, String)>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) limits: Vec<(f64, f64)>,
    pub(crate) access: Access,
    pub(crate) sign: Option<Sign>,
}

impl SegmentSpec {
    /// A segment for all vehicles at 50 km/h, along `nodes` in driving order.
    ///
    /// Drivers slow down for corners of the chain, so sample curves finely.
    pub fn new(name: impl Into<String>, nodes: Vec<Node>) -> Self {
        Self {
            name: name.into(),
            later_names: Vec::new(),
            nodes,
            limits: vec![(0.0, TOWN_SPEED)],
            access: Access::VEHICLES,
            sign: None,
        }
    }

    /// A level segment of constant `width` through the given `[x, y]` points.
    pub fn through(name: impl Into<String>, points: &[[f64; 2]], width: f64) -> Self {
        let node = |&[x, y]: &[f64; 2]| Node::new(Point3::new(x, y, 0.0), width);
        Self::new(name, points.iter().map(node).collect())
    }

    /// Sets the speed limit in m/s for the whole segment.
    pub fn speed_limit(self, limit: f64) -> Self {
        self.speed_limit_from(0.0, limit)
    }

    /// Sets the speed limit in m/s from `s` to the end.
    pub fn speed_limit_from(mut self, s: f64, limit: f64) -> Self {
        self.limits.retain(|&(from, _)| from < s);
        self.limits.push((s, limit));
        self
    }

    /// Gives the part from `s` to the end another name, where one segment spans several lanes of
    /// the source map.
    pub fn name_from(mut self, s: f64, name: impl Into<String>) -> Self {
        self.later_names.retain(|(from, _)| *from < s);
        self.later_names.push((s, name.into()));
        self
    }

    /// Sets who may use the segment.
    pub fn access(mut self, access: Access) -> Self {
        self.access = access;
        self
    }

    /// Sets the sign that stands at the start of a connector.
    pub fn sign(mut self, sign: Sign) -> Self {
        self.sign = Some(sign);
        self
    }
}

/// Collects roads, lanes and junctions. [`build`](Self::build) checks them and derives the rest.
///
/// ```
/// use ca2rve_road_network::{NetworkBuilder, SegmentSpec, Side, Sign};
///
/// let mut builder = NetworkBuilder::new(Side::Right);
/// let (west, north) = (builder.road("west"), builder.road("north"));
/// let from = builder.lane(west, SegmentSpec::through("w", &[[-90.0, 0.0], [-8.0, 0.0]], 3.5));
/// let to = builder.lane(north, SegmentSpec::through("n", &[[0.0, 8.0], [0.0, 90.0]], 3.5));
/// let corner = builder.junction("corner");
/// builder.connector(corner, from, to, builder.curve(from, to).sign(Sign::Stop));
/// assert_eq!(builder.build()?.segments().len(), 3);
/// # Ok::<(), ca2rve_road_network::NetworkError>(())
/// ```
#[derive(Clone, Debug)]
pub struct NetworkBuilder {
    pub(crate) layout: Layout,
}

impl NetworkBuilder {
    /// An empty network whose traffic keeps to `side`.
    pub fn new(side: Side) -> Self {
        let layout = Layout {
            side,
            design_vehicle: Dimensions::CAR,
            flat: false,
            roads: Vec::new(),
            junctions: Vec::new(),
            segments: Vec::new(),
            links: Vec::new(),
            give_way: Vec::new(),
            plans: Vec::new(),
            lights: Vec::new(),
            signalized: Vec::new(),
            crosswalks: Vec::new(),
            warnings: Vec::new(),
            details: Default::default(),
        };
        Self { layout }
    }

    /// Adds a one-way road with no lanes yet.
    pub fn road(&mut self, name: impl Into<String>) -> RoadId {
        self.layout.roads.push(name.into());
        RoadId::at(self.layout.roads.len() - 1)
    }

    /// Adds a lane to `road`. Add a road's lanes from the kerb toward the middle of the street.
    /// They touch, and run beside each other from end to end.
    pub fn lane(&mut self, road: RoadId, spec: SegmentSpec) -> SegmentId {
        self.segment(Role::Lane(road), spec)
    }

    /// Lets lane `from` run on into lane `to`, outside any junction.
    pub fn link(&mut self, from: SegmentId, to: SegmentId) {
        self.layout.links.push((from, to));
    }

    /// Adds a junction with no connectors yet.
    pub fn junction(&mut self, name: impl Into<String>) -> JunctionId {
        self.layout.junctions.push(name.into());
        JunctionId::at(self.layout.junctions.len() - 1)
    }

    /// Adds a way across `junction` from the end of lane `from` to the start of lane `to`.
    pub fn connector(
        &mut self,
        junction: JunctionId,
        from: SegmentId,
        to: SegmentId,
        spec: SegmentSpec,
    ) -> SegmentId {
        self.segment(Role::Connector { junction, from, to }, spec)
    }

    /// A smooth curve from the end of `from` to the start of `to`, for a connector.
    pub fn curve(&self, from: SegmentId, to: SegmentId) -> SegmentSpec {
        let spec = |id: SegmentId| self.layout.segments.get(id.index()).map(|(_, spec)| spec);
        match (spec(from), spec(to)) {
            (Some(from), Some(to)) => crate::generate::curve(from, to),
            _ => SegmentSpec::new("between unknown lanes", Vec::new()),
        }
    }

    /// Makes traffic on `minor` give way to traffic on `major`, whatever signs and angles say.
    pub fn give_way(&mut self, minor: SegmentId, major: SegmentId) {
        self.layout.give_way.push((minor, major));
    }

    /// Forbids a change from lane `from` to its neighbour `to` over a `stretch` of the first, in metres.
    pub fn solid_line(&mut self, from: SegmentId, to: SegmentId, stretch: std::ops::Range<f64>) {
        self.layout.details.solid_lines.push(crate::markings::SolidLine { from, to, stretch });
    }

    /// Adds a traffic-light program.
    pub fn signal_plan(&mut self, plan: SignalPlan) -> PlanId {
        self.layout.plans.push(plan);
        PlanId::at(self.layout.plans.len() - 1)
    }

    /// Puts the light with this number in `plan` at the start of `connector`.
    pub fn light(&mut self, connector: SegmentId, plan: PlanId, light: u32) {
        self.layout.lights.push((connector, plan, light));
    }

    /// Gives `junction` lights with an actuated program, in which facing arms go together.
    pub fn signalize(&mut self, junction: JunctionId) {
        self.layout.signalized.push(junction);
    }

    /// Adds a crosswalk from kerb to kerb, `width` metres wide along the road.
    pub fn crosswalk(&mut self, from: Point3<f64>, to: Point3<f64>, width: f64) {
        self.layout.crosswalks.push(Crosswalk { ends: [from, to], width });
    }

    /// Declares that the map has no heights, so that roads which cross away from any junction
    /// pass over each other.
    pub fn flat(&mut self) {
        self.layout.flat = true;
    }

    /// Sets the size that every vehicle counts as at least. The default is a car, and larger ones have conflict
    /// zones of their own, so few maps need this.
    pub fn design_vehicle(&mut self, vehicle: Dimensions) {
        self.layout.design_vehicle = vehicle;
    }

    /// Records a fault in the source that was worked around.
    pub fn warn(&mut self, place: impl Into<String>, cause: impl Into<String>) {
        self.layout.warnings.push(Warning::new(place, cause));
    }

    /// Derives conflict zones, rights of way and speeds for bends, and validates the result.
    ///
    /// # Errors
    /// If there is no lane, an id is not of this builder, or a number is out of range.
    pub fn build(self) -> Result<Network, NetworkError> {
        if self.layout.segments.is_empty() {
            return Err(NetworkError::Empty);
        }
        Network::from_layout(self.layout)
    }

    fn segment(&mut self, role: Role, spec: SegmentSpec) -> SegmentId {
        self.layout.segments.push((role, spec));
        SegmentId::at(self.layout.segments.len() - 1)
    }
}
