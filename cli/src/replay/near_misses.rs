//! Near misses among all drivers. The simulation reports only those of players and watched drivers.
//!
//! One counts here when a driver brakes hard less than a second from somebody, at constant velocities.

use ca2rve::road::{Player, Walker};
use ca2rve_road_network::{Point3, Vector2};
use ca2rve_simulation::{AgentId, Member, Simulation};

/// In m/s². Drivers plan with up to 4.3, so anything harder has taken them by surprise.
const EVASIVE: f64 = 4.5;
/// The time to collision is sought in steps of 0.05 s, up to the second.
const STEPS: u32 = 20;
/// A lower closing speed is no danger, in m/s.
const HARMLESS: f64 = 1.0;
/// Bodies farther apart cannot meet within a second, and those whose heights differ by more never do.
const RANGE: f64 = 60.0;
const HEADROOM: f64 = 2.5;

/// A moving rectangle.
#[derive(Clone, Copy)]
pub struct Outline {
    centre: Point3<f64>,
    axis: Vector2<f64>,
    half: Vector2<f64>,
    velocity: Vector2<f64>,
}

impl Outline {
    pub fn of(body: &Player) -> Self {
        let (half, velocity) = (Vector2::from(body.size()) / 2.0, body.axis() * body.speed());
        Self { centre: body.centre(), axis: body.axis(), half, velocity }
    }

    pub fn of_driver(member: &Member) -> Self {
        Self::of(&Player::in_place_of(member.body()))
    }

    fn of_walker(walker: Walker) -> Self {
        let half = Vector2::repeat(Walker::WIDTH / 2.0);
        Self { centre: walker.position(), axis: Vector2::x(), half, velocity: walker.velocity() }
    }

    /// The widest gap along a side of either, `seconds` from now. It is negative if they overlap.
    pub fn gap(&self, other: &Self, seconds: f64) -> f64 {
        if (self.centre.z - other.centre.z).abs() > HEADROOM {
            return f64::INFINITY;
        }
        let offset = (other.centre - self.centre).xy() + (other.velocity - self.velocity) * seconds;
        let reach = |it: &Self, axis: Vector2<f64>| {
            it.half.x * it.axis.dot(&axis).abs() + it.half.y * it.axis.perp(&axis).abs()
        };
        let axes = [self.axis, other.axis].into_iter().flat_map(|it| [it, Vector2::new(-it.y, it.x)]);
        axes.map(|axis| offset.dot(&axis).abs() - reach(self, axis) - reach(other, axis))
            .fold(f64::MIN, f64::max)
    }

    fn time_to_collision(&self, other: &Self) -> Option<f64> {
        if (other.centre - self.centre).norm() > RANGE || (other.velocity - self.velocity).norm() < HARMLESS {
            return None;
        }
        (0..STEPS).map(|step| f64::from(step) / f64::from(STEPS)).find(|&time| self.gap(other, time) < 0.0)
    }
}

/// Each driver who evades somebody just now, that other, and their time to collision.
pub fn evasions(simulation: &Simulation) -> Vec<([AgentId; 2], f64)> {
    let evades = |it: &&Member| it.body().acceleration() < -EVASIVE && !it.agent().mind().has_crashed();
    let mut found = Vec::new();
    for member in simulation.members().iter().filter(evades) {
        let (own, drivers) = (Outline::of_driver(member), simulation.members().iter());
        let others = drivers
            .map(|other| (other.id(), Outline::of_driver(other)))
            .chain(simulation.walkers().map(|(id, walker)| (id, Outline::of_walker(walker))))
            .chain(simulation.players().map(|(id, _, body)| (id, Outline::of(body))));
        found.extend(
            others.filter_map(|(id, other)| Some(([member.id(), id], own.time_to_collision(&other)?))),
        );
    }
    found
}

#[cfg(test)]
mod tests {
    use ca2rve::road::VehicleKind;

    use super::*;

    #[test]
    fn the_time_to_collision_is_the_gap_over_the_closing_speed() {
        let car = |x, y, speed| {
            Outline::of(&Player::new(Some(VehicleKind::Car)).at(Point3::new(x, y, 0.0), 0.0, speed).unwrap())
        };
        // Cars are 5 m by 1.8 m, so 4.9 m are closed at 10 m/s.
        assert_eq!(car(0.0, 0.0, 12.0).time_to_collision(&car(9.9, 0.0, 2.0)), Some(0.5));
        assert_eq!(car(0.0, 0.0, 12.0).time_to_collision(&car(15.1, 0.0, 2.0)), None);
        assert_eq!(car(0.0, 0.0, 12.0).time_to_collision(&car(9.9, 1.9, 2.0)), None);
    }
}
