//! The rectangle that a body covers, and whether two of them touch.

use ca2rve::road::{Obstacle, Walker};
use ca2rve::road_network::{Network, Point3, SegmentId, Side, Vector2};

use crate::world::PlayerState;
use crate::{AgentId, Member};

/// Bodies whose heights differ by more pass over each other.
const HEADROOM: f64 = 2.5;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Footprint {
    pub centre: Point3<f64>,
    pub axis: Vector2<f64>,
    half: Vector2<f64>,
    pub id: AgentId,

    /// Nothing for what has no driver.
    pub segment: Option<SegmentId>,
}

impl Footprint {
    #[inline]
    pub fn of(member: &Member) -> Self {
        let body = member.body();
        let half = Vector2::new(body.size().length(), body.size().width()) / 2.0;
        Self { centre: body.centre(), axis: body.axis(), half, id: member.id, segment: Some(body.place().0) }
    }

    /// One to be written over.
    pub fn blank() -> Self {
        let (centre, axis, half) = (Point3::origin(), Vector2::x(), Vector2::zeros());
        Self { centre, axis, half, id: AgentId(0), segment: None }
    }

    #[cfg(test)]
    pub fn car_on(segment: Option<SegmentId>) -> Self {
        Self { half: Vector2::new(2.5, 0.9), segment, ..Self::blank() }
    }

    #[inline]
    pub fn half_diagonal_squared(&self) -> f64 {
        self.half.norm_squared()
    }

    #[inline]
    pub fn radius(&self) -> f64 {
        self.half.norm()
    }

    #[inline]
    pub fn left(&self) -> Vector2<f64> {
        Vector2::new(-self.axis.y, self.axis.x)
    }

    /// How far it reaches from its centre in this `direction`.
    #[inline]
    pub fn reach(&self, direction: Vector2<f64>) -> f64 {
        self.half.x * self.axis.dot(&direction).abs() + self.half.y * self.axis.perp(&direction).abs()
    }

    #[inline]
    pub fn is_level_with(&self, other: &Self) -> bool {
        (self.centre.z - other.centre.z).abs() < HEADROOM
    }

    /// Whether the two are on lanes of which one passes over the other.
    pub fn is_bridged_from(&self, other: &Self, map: &Network) -> bool {
        self.segment.and(other.segment).is_some() && !self.can_hit(other, map)
    }

    pub fn of_obstacle((id, obstacle): (AgentId, &Obstacle)) -> Self {
        let half = Vector2::new(obstacle.size().length(), obstacle.size().width()) / 2.0;
        Self { centre: obstacle.centre(), axis: obstacle.axis(), half, id, segment: None }
    }

    pub fn of_walker((id, walker): (AgentId, Walker)) -> Self {
        let half = Vector2::repeat(Walker::WIDTH / 2.0);
        Self { centre: walker.position(), axis: walker.axis(), half, id, segment: None }
    }

    pub fn of_player(player: &PlayerState) -> Self {
        let (centre, axis, half) =
            (player.body().centre(), player.body().axis(), Vector2::from(player.body().size()) / 2.0);
        Self { centre, axis, half, id: player.id(), segment: None }
    }

    pub fn shifted(self, by: Vector2<f64>) -> Self {
        Self { centre: self.centre + by.push(0.0), ..self }
    }

    /// Whether contact between the two is a collision.
    pub fn can_hit(&self, other: &Self, map: &Network) -> bool {
        // One that is changing lanes still lies in the next.
        let with_neighbours = |lane: SegmentId| {
            [Side::Left, Side::Right]
                .into_iter()
                .filter_map(move |side| map[lane].neighbour(side))
                .chain([lane])
        };
        match (self.segment, other.segment) {
            (Some(own), Some(theirs)) => {
                !with_neighbours(own).any(|own| with_neighbours(theirs).any(|it| map.is_bridged(own, it)))
            }
            (own, theirs) => own.or(theirs).is_some(),
        }
    }

    /// As [`touches`](Self::touches), but a person is round, and so cannot strike anything by turning on the spot.
    pub fn strikes(&self, other: &Self) -> bool {
        let misses = |person: &Self, body: &Self| {
            let offset = (person.centre - body.centre).xy();
            let beyond = Vector2::new(offset.dot(&body.axis), offset.dot(&body.left())).abs() - body.half;
            person.half == Vector2::repeat(Walker::WIDTH / 2.0)
                && beyond.sup(&Vector2::zeros()).norm() >= person.half.x
        };
        self.touches(other) && !misses(self, other) && !misses(other, self)
    }

    /// The separating-axis test for two rectangles.
    pub fn touches(&self, other: &Self) -> bool {
        let offset = (other.centre - self.centre).xy();
        let meet = |axis: Vector2<f64>| offset.dot(&axis).abs() < self.reach(axis) + other.reach(axis);
        meet(self.left())
            && meet(self.axis)
            && meet(other.left())
            && meet(other.axis)
            && self.is_level_with(other)
    }
}

#[cfg(test)]
mod tests {
    use ca2rve::road_network::{NetworkBuilder, Node, SegmentSpec};

    use super::*;

    #[test]
    fn a_person_beside_a_car_is_round() {
        let car = Footprint::car_on(None);
        let person = |gap: f64| Footprint {
            centre: Point3::new(0.0, 0.9 + gap, 0.0),
            axis: Vector2::new(1.0, 1.0).normalize(),
            half: Vector2::repeat(Walker::WIDTH / 2.0),
            ..Footprint::blank()
        };
        assert!(car.touches(&person(0.3)) && !car.strikes(&person(0.3)) && !person(0.3).strikes(&car));
        assert!(car.strikes(&person(0.2)));
    }

    #[test]
    fn one_who_changes_lanes_beneath_a_bridge_is_not_hit_from_above() {
        let mut builder = NetworkBuilder::new(Side::Right);
        let [below, above] = ["below", "above"].map(|name| builder.road(name));
        let mut lane = |road, name, ends: [[f64; 2]; 2]| {
            builder.lane(
                road,
                SegmentSpec::new(name, ends.map(|[x, y]| Node::new(Point3::new(x, y, 0.0), 3.5)).to_vec()),
            )
        };
        let outer = lane(below, "outer", [[-90.0, -3.5], [90.0, -3.5]]);
        let inner = lane(below, "inner", [[-90.0, 0.0], [90.0, 0.0]]);
        let bridge = lane(above, "bridge", [[0.0, 90.0], [0.0, -0.5]]);
        builder.flat();
        let map = builder.build().unwrap();
        assert!(map.is_bridged(bridge, inner) && !map.is_bridged(bridge, outer));
        let (centre, axis, half) = (Point3::origin(), Vector2::x(), Vector2::new(2.5, 0.9));
        let on = |lane| Footprint { centre, axis, half, id: AgentId(0), segment: Some(lane) };
        assert!(!on(outer).can_hit(&on(bridge), &map) && on(outer).can_hit(&on(inner), &map));
    }
}
