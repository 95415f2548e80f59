//! Everybody who moves, whether a driver, a person on foot, a player or a figure of an experiment.

use std::borrow::Cow;

use ca2rve::ObjectId;
use ca2rve::explain::Explanation;
use ca2rve::personality::{Profile, Prototype};
use ca2rve::road::{Player, VehicleKind, Walker};
use ca2rve_drawing::{Bridges, Point};
use ca2rve_experiments::replay::Figure;
use ca2rve_road_network::{Network, SegmentId, Side};
use ca2rve_simulation::{AgentId, Level, Member, Simulation};
use serde::Serialize;

use super::{NOBODY, key};
use crate::run::label_of;

const PEDESTRIAN: &str = "pedestrian";

/// The bits of [`Pose::flags`], which `pose.js` reads.
#[derive(Clone, Copy)]
enum Flag {
    Braking,
    Left,
    Right,
    /// A bridge may hide it.
    Beneath,
    Simplified,
    /// A driver who has got out keeps its id.
    OnFoot,
    Player,
    /// A resident may have a bicycle as well as a car.
    Cycling,
    /// It has crashed, or they have been knocked down.
    Wrecked,
}

fn flags<const N: usize>(each: [(Flag, bool); N]) -> i32 {
    each.into_iter().map(|(flag, is_set)| i32::from(is_set) << flag as i32).sum()
}

/// Somebody at one moment, in metres from the drawing's origin.
#[derive(Serialize)]
pub struct Pose {
    pub id: i32,
    pub x: f64,
    pub y: f64,
    pub heading: f64,
    pub speed: f64,
    pub flags: i32,
    /// An index into [`places`], or -1.
    pub place: i32,
}

impl Pose {
    /// Whether it shows a vehicle of which `actor` tells nothing yet. On foot and on a bicycle, flags say enough.
    pub fn outgrows(&self, actor: &Actor) -> bool {
        let has = |flag: Flag| self.flags >> flag as i32 & 1 == 1;
        let is_small =
            actor.kind == PEDESTRIAN || actor.kind == VehicleKind::Bicycle.name() && !has(Flag::Cycling);
        is_small && self.place != NOBODY && !has(Flag::OnFoot) && !has(Flag::Player)
    }
}

/// What stays the same about somebody.
#[derive(Clone, Serialize)]
pub struct Actor {
    name: String,
    kind: &'static str,
    length: f64,
    width: f64,
    /// The type that its personality is nearest to, or what an experiment has put in its place.
    group: Option<Cow<'static, str>>,
}

fn prototype(mind: &Explanation) -> Option<Cow<'static, str>> {
    Profile::new(&mind.traits).ok().map(|profile| Prototype::nearest(&profile).name().into())
}

impl Actor {
    pub fn of(simulation: &Simulation, id: AgentId) -> Self {
        let driven = simulation.member(id).map(|member| Player::in_place_of(member.body()));
        let played = || simulation.players().find(|player| player.0 == id).map(|player| *player.2);
        let body = driven.or_else(played).unwrap_or(Player::new(None));
        let ([length, width], kind) = (body.size(), body.kind().map_or(PEDESTRIAN, VehicleKind::name));
        let group = simulation.explain(id).ok().as_ref().and_then(prototype);
        Self { name: name(simulation, id), kind, length, width, group }
    }

    pub fn of_figure(figure: &Figure) -> Self {
        let group = figure.group.clone().map(Cow::from).or_else(|| prototype(figure.mind.as_ref()?));
        let [length, width] = figure.size;
        Self { name: figure.name.clone(), kind: figure.kind, length, width, group }
    }
}

/// What the outputs of a run call somebody or something.
pub fn name(simulation: &Simulation, id: AgentId) -> String {
    let player = || simulation.players().find(|player| player.0 == id)?.1;
    match simulation.member(id) {
        Some(member) => label_of(id, member.name()).into(),
        None if simulation.obstacles().any(|(obstacle, _)| obstacle == id) => format!("obstacle {id}"),
        None => label_of(id, player().or_else(|| simulation.person(id)?.name)).into(),
    }
}

/// The names of all roads, and then of all junctions.
pub fn places(map: &Network) -> Vec<String> {
    let roads = map.roads().map(|(_, road)| format!("road {}", road.name()));
    roads.chain(map.junctions().map(|(_, junction)| format!("junction {}", junction.name()))).collect()
}

fn place(map: &Network, segment: SegmentId) -> i32 {
    let junction = map[segment].junction().map(|junction| map.roads().len() + junction.index());
    map[segment].road().map(|road| road.index()).or(junction).map_or(NOBODY, |index| index as i32)
}

/// The ids of all who have a body.
pub fn everybody(simulation: &Simulation) -> impl Iterator<Item = AgentId> {
    let others = simulation.walkers().map(|it| it.0).chain(simulation.players().map(|it| it.0));
    simulation.members().iter().map(Member::id).chain(others)
}

pub struct Cast {
    origin: Point,
    bridges: Bridges,
}

impl Cast {
    pub fn new(origin: Point, bridges: Bridges) -> Self {
        Self { origin, bridges }
    }

    fn pose(&self, id: ObjectId, centre: Point, heading: f64, speed: f64) -> Pose {
        let [x, y] = (centre - self.origin).into();
        Pose { id: key(id), x, y, heading, speed, flags: 0, place: NOBODY }
    }

    pub fn figure(&self, figure: &Figure) -> Pose {
        self.pose(figure.id, figure.centre.into(), figure.heading, figure.speed)
    }

    pub fn poses(&self, simulation: &Simulation) -> Vec<(AgentId, Pose)> {
        let map = simulation.map();
        let drivers = simulation.members().iter().map(|member| (member.id(), self.driver(member, map)));
        let players = simulation.players().map(|(id, _, body)| (id, self.player(id, body, map)));
        let walkers =
            simulation.walkers().map(|(id, walker)| (id, self.walker(id, walker, simulation.is_wrecked(id))));
        drivers.chain(players).chain(walkers).collect()
    }

    fn driver(&self, member: &Member, map: &Network) -> Pose {
        let (body, indicator) = (member.body(), member.agent().intent().indicator());
        let flags = flags([
            (Flag::Braking, body.is_braking()),
            (Flag::Left, indicator == Some(Side::Left)),
            (Flag::Right, indicator == Some(Side::Right)),
            (Flag::Beneath, self.bridges.is_beneath(body.place())),
            (Flag::Cycling, body.kind() == VehicleKind::Bicycle),
            (Flag::Wrecked, member.agent().mind().has_crashed()),
            (Flag::Simplified, member.level() == Level::Simplified),
        ]);
        let pose =
            self.pose(member.id().object(), body.centre().coords.xy(), body.heading(), body.signed_speed());
        Pose { flags, place: place(map, body.place().0), ..pose }
    }

    fn player(&self, id: AgentId, body: &Player, map: &Network) -> Pose {
        let heading = body.axis().y.atan2(body.axis().x);
        Pose {
            flags: flags([(Flag::Player, true)]),
            place: body.place(map).map_or(NOBODY, |it| place(map, it.segment)),
            ..self.pose(id.object(), body.centre().coords.xy(), heading, body.speed())
        }
    }

    fn walker(&self, id: AgentId, walker: Walker, is_hurt: bool) -> Pose {
        let (heading, speed) = (walker.axis().y.atan2(walker.axis().x), walker.velocity().norm());
        let pose = self.pose(id.object(), walker.position().coords.xy(), heading, speed);
        Pose { flags: flags([(Flag::OnFoot, true), (Flag::Wrecked, is_hurt)]), ..pose }
    }
}
