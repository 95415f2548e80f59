//! The pose of each kind of body.

use ca2rve::emotion::{NEGATIVE, POSITIVE};
use ca2rve::road::{Obstacle, Player, Walker};
use ca2rve::{Character, road_network::Network};

use super::{Activity, Kind, Pose, Space};
use crate::{AgentId, Level, Member, Simulation};

const GRAVITY: f64 = 9.81;
/// The radians by which a body on four wheels rolls for each m/s² sideways, which is about 5° for each g.
const ROLL_GRADIENT: f64 = 0.009;
/// Below this speed a body stands, in m/s.
const STANDING: f64 = 0.05;

impl Pose {
    /// Those after the last step, in the order of the ids, for whoever steps a simulation without a [`Host`](super::Host).
    pub fn all(simulation: &Simulation, space: &Space) -> Vec<Self> {
        let mut poses = Vec::new();
        capture(simulation, space, &mut poses);
        poses
    }
}

/// Fills `poses` in the order of the ids.
pub(super) fn capture(simulation: &Simulation, space: &Space, poses: &mut Vec<Pose>) {
    poses.clear();
    poses.extend(simulation.members().iter().map(|member| of_member(member, space)));
    poses.extend(simulation.walkers().map(|(id, walker)| of_walker(id, &walker, simulation, space)));
    poses.extend(simulation.players().map(|(id, _, player)| of_player(id, player, simulation, space)));
    poses.extend(simulation.obstacles().map(|(id, it)| of_obstacle(id, it, simulation.map(), space)));
    if !poses.is_sorted_by_key(|pose| pose.id) {
        poses.sort_by_cached_key(|pose| pose.id);
    }
}

fn by_speed(speed: f64) -> Activity {
    if speed.abs() < STANDING { Activity::Standing } else { Activity::Moving }
}

fn emotion(character: &Character) -> [f64; 2] {
    [NEGATIVE, POSITIVE].map(|dimension| character.intensity(dimension))
}

fn of_member(member: &Member, space: &Space) -> Pose {
    let (agent, body, size) = (member.agent(), member.body(), member.body().size());
    let (kind, controls, has_crashed) = (body.kind().into(), agent.intent(), agent.mind().has_crashed());
    let leftward = body.speed() * body.speed() * body.steering() / size.wheelbase();
    let activity = match (has_crashed, controls.is_parked()) {
        (true, _) => Activity::Crashed,
        (false, true) => Activity::Parked,
        (false, false) => by_speed(body.speed()),
    };
    Pose {
        speed: body.signed_speed() * space.scale(),
        level: member.level(),
        is_braking: body.is_braking(),
        indicator: controls.indicator(),
        pitch: body.pitch(),
        roll: if kind == Kind::Bicycle { -libm::atan(leftward / GRAVITY) } else { ROLL_GRADIENT * leftward },
        steering: space.turn(body.steering()),
        gaze: space.turn(agent.perceiver().gaze().yaw()),
        is_looking_away: agent.is_looking_away(),
        is_honking: controls.is_honking(),
        is_reversing: body.is_reversing(),
        has_hazard_lights: kind != Kind::Bicycle && (has_crashed || body.is_lost()),
        activity,
        emotion: emotion(agent.character()),
        ..Pose::new(space, member.id(), kind, (body.centre(), body.axis()), [size.length(), size.width()])
    }
}

fn of_walker(id: AgentId, walker: &Walker, simulation: &Simulation, space: &Space) -> Pose {
    let (mind, speed) = (simulation.pedestrian(id), walker.velocity().norm());
    let activity = match mind.map(|it| it.mind().activity()) {
        _ if simulation.is_wrecked(id) => Activity::Crashed,
        Some("wait to cross") => Activity::WaitingToCross,
        Some("cross") => Activity::Crossing,
        _ => by_speed(speed),
    };
    Pose {
        speed: speed * space.scale(),
        level: if mind.is_some() { Level::Cognitive } else { Level::Simplified },
        gaze: mind.map_or(0.0, |it| space.turn(it.perceiver().gaze().yaw())),
        activity,
        emotion: mind.map_or([0.0; 2], |it| emotion(it.character())),
        ..Pose::new(space, id, Kind::Pedestrian, (walker.position(), walker.axis()), [Walker::WIDTH; 2])
    }
}

fn of_player(id: AgentId, player: &Player, simulation: &Simulation, space: &Space) -> Pose {
    let kind = player.kind().map_or(Kind::Pedestrian, Kind::from);
    Pose {
        speed: player.speed() * space.scale(),
        is_player: true,
        indicator: simulation.indicator_of(id),
        is_reversing: player.kind().is_some() && player.speed() < 0.0,
        activity: by_speed(player.speed()),
        ..Pose::new(space, id, kind, (player.centre(), player.axis()), player.size())
    }
}

fn of_obstacle(id: AgentId, obstacle: &Obstacle, map: &Network, space: &Space) -> Pose {
    let ((lane, s), size) = (obstacle.place(), obstacle.size());
    let height = |way: f64| map.segment(lane).map_or(0.0, |lane| lane.line().at(s + way * size.length()).0.z);
    Pose {
        pitch: libm::atan((height(0.5) - height(-0.5)) / size.length()),
        activity: Activity::Parked,
        ..Pose::new(
            space,
            id,
            Kind::Obstacle,
            (obstacle.centre(), obstacle.axis()),
            [size.length(), size.width()],
        )
    }
}
