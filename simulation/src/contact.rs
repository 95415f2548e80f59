//! Finds bodies that touch, from their real footprints.

use ca2rve::ObjectId;
use ca2rve::road::{Obstacle, Walker};
use ca2rve::road_network::{Network, Point3, SegmentId, Side, Vector2};

use crate::control::Playing;

use crate::{AgentId, Member};

/// Bodies whose heights differ by more pass over each other.
const HEADROOM: f64 = 2.5;
const NOBODY: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Footprint {
    pub centre: Point3<f64>,
    pub axis: Vector2<f64>,
    half: Vector2<f64>,
    pub id: AgentId,

    /// Nothing for what has no driver.
    segment: Option<SegmentId>,
}

impl Footprint {
    #[inline]
    pub fn of(member: &Member) -> Self {
        let body = member.body();
        let half = Vector2::new(body.size().length(), body.size().width()) / 2.0;
        Self { centre: body.centre(), axis: body.axis(), half, id: member.id, segment: Some(body.place().0) }
    }

    pub fn of_obstacle((id, obstacle): &(ObjectId, Obstacle)) -> Self {
        let half = Vector2::new(obstacle.size().length(), obstacle.size().width()) / 2.0;
        Self { centre: obstacle.centre(), axis: obstacle.axis(), half, id: AgentId(id.0), segment: None }
    }

    pub fn of_walker((id, walker): (AgentId, Walker)) -> Self {
        let half = Vector2::repeat(Walker::WIDTH / 2.0);
        Self { centre: walker.position(), axis: walker.axis(), half, id, segment: None }
    }

    pub fn of_player(player: &Playing) -> Self {
        let (centre, axis, half) =
            (player.body.centre(), player.body.axis(), Vector2::from(player.body.size()) / 2.0);
        Self { centre, axis, half, id: player.id, segment: None }
    }

    pub fn shifted(self, by: Vector2<f64>) -> Self {
        Self { centre: self.centre + by.push(0.0), ..self }
    }

    /// Whether contact between the two is a collision.
    fn can_hit(&self, other: &Self, map: &Network) -> bool {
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

    /// The separating-axis test for two rectangles.
    pub fn touches(&self, other: &Self) -> bool {
        let offset = (other.centre - self.centre).xy();
        let reach = |it: &Self, axis: Vector2<f64>| {
            it.half.x * it.axis.dot(&axis).abs() + it.half.y * it.axis.perp(&axis).abs()
        };
        let meet = |axis: Vector2<f64>| offset.dot(&axis).abs() < reach(self, axis) + reach(other, axis);
        let both = |axis: Vector2<f64>| meet(Vector2::new(-axis.y, axis.x)) && meet(axis);
        both(self.axis) && both(other.axis) && (self.centre.z - other.centre.z).abs() < HEADROOM
    }
}

/// A hashed grid whose cells are twice as wide as the longest body, so that all who can touch a
/// body lie in the four cells nearest to it.
#[derive(Debug, Default)]
pub(crate) struct Contacts {
    prints: Vec<Footprint>,
    first: Vec<u32>,
    next: Vec<u32>,
    pairs: Vec<[AgentId; 2]>,
}

impl Contacts {
    /// The members' footprints, to be written over.
    pub fn room_for(&mut self, members: usize) -> &mut [Footprint] {
        let (centre, axis, half) = (Point3::origin(), Vector2::x(), Vector2::zeros());
        self.prints.resize(members, Footprint { centre, axis, half, id: AgentId(0), segment: None });
        &mut self.prints
    }

    /// Finds the pairs among those and `others`.
    pub fn find(&mut self, others: impl Iterator<Item = Footprint>, map: &Network) {
        self.prints.extend(others);
        let diagonal = 2.0
            * self.prints.iter().fold(1.0, |longest, print| print.half.norm_squared().max(longest)).sqrt();
        let slots = (4 * self.prints.len()).next_power_of_two();
        self.first.clear();
        self.first.resize(slots, NOBODY);
        self.next.clear();
        self.pairs.clear();
        let slot = |column: i64, row: i64| {
            (column as u64).wrapping_add((row as u64).wrapping_mul(0x9E37_79B9)) as usize & (slots - 1)
        };
        // The shift makes every coordinate positive, so that the cast rounds down.
        let half_cell = |coordinate: f64| ((coordinate + 1e9) / diagonal) as i64;
        for (index, print) in self.prints.iter().enumerate() {
            let (x, y) = (half_cell(print.centre.x), half_cell(print.centre.y));
            let (column, row) = ((x - 1) >> 1, (y - 1) >> 1);
            for slot in
                [slot(column, row), slot(column + 1, row), slot(column, row + 1), slot(column + 1, row + 1)]
            {
                let mut at = self.first[slot];
                while let Some(other) = self.prints.get(at as usize) {
                    let near = (other.centre - print.centre).xy().norm_squared() < diagonal * diagonal;
                    if near && print.touches(other) && print.can_hit(other, map) {
                        self.pairs.push([print.id.min(other.id), print.id.max(other.id)]);
                    }
                    at = self.next[at as usize];
                }
            }
            self.next.push(std::mem::replace(&mut self.first[slot(x >> 1, y >> 1)], index as u32));
        }
        self.pairs.sort_unstable();
        self.pairs.dedup();
    }

    /// The pairs that touch, in order.
    pub fn pairs(&self) -> &Vec<[AgentId; 2]> {
        &self.pairs
    }
}

#[cfg(test)]
mod tests {
    use ca2rve::road_network::{NetworkBuilder, Node, SegmentSpec};

    use super::*;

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
