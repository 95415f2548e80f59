//! Every body round a driver who is about to leave its lane's order in a slow manoeuvre.

use ca2rve_perception::{Field, Modality, ObjectId, Stimulus};
use ca2rve_road_network::Access;
use ca2rve_traffic_models::stopping_distance;
use smallvec::SmallVec;

use super::View;
use super::aspects::About;
use crate::{Observation, Outline, Prop, Seen, Walker};

/// What stands matters within so many metres and the vehicle's length, and what moves as far off as it needs to stop at this braking, m/s².
const NEAR: f64 = 25.0;
const BRAKING: f64 = 2.0;
/// Where fog hides a vehicle's own tail, a beeper warns of what is within so many metres of that.
const REVERSING_SENSOR: f64 = 2.5;

impl View<'_> {
    #[cold]
    pub(super) fn report_outlines(&self, field: &Field, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (scene, me) = (self.scene, self.me);
        let (own, length) = (me.to_prop(), f64::from(me.length));
        // A beep has no direction, so it counts wherever the driver looks.
        let (near, in_front) = (NEAR + length, me.position + own.axis.push(0.0));
        let mut outline = |id: ObjectId, body: Prop, speed: f64, [is_area, backs]: [bool; 2]| {
            let distance = body.outward(me.position).1;
            let seen = || self.unhidden_part(&body, |point| field.contains(point));
            let sensed = if distance > field.range() {
                own.touches(&body, REVERSING_SENSOR).then_some((Modality::Hearing, in_front))
            } else if distance < near + stopping_distance(speed, BRAKING) {
                seen().map(|end| (Modality::Sight, end))
            } else {
                None
            };
            if let Some((modality, place)) = sensed {
                let seen = Observation(Seen::Outline(Outline { body, speed: speed as f32, is_area, backs }));
                // What is near the tail of a long vehicle must not be forgotten for what is near its cab.
                let gap = own.separation(&body).max(0.0);
                report(
                    Stimulus::new(id, modality, place, seen)
                        .with_aspect(About::Outline as u8)
                        .with_saliency(10.0 / (1.0 + gap)),
                );
            }
        };
        let mut listed = SmallVec::<[u32; 32]>::from_slice(&[self.index]);
        let limit =
            scene.stages_ahead(me).first().map_or(0.0, |stage| scene.map[stage.segment].speed_limit(0.0));
        let range = field.range().min(near + stopping_distance(1.3 * limit, BRAKING));
        let range = range.max(length + REVERSING_SENSOR);
        let places = scene.map.lanes_near(me.position, range, Access::ANY_VEHICLE);
        let on_lanes =
            places.iter().flat_map(|place| scene.occupancy.on(place.segment)).map(|entry| entry.who);
        for who in on_lanes.chain(scene.areas.iter().map(|&(who, _)| who)) {
            if !listed.contains(&who) {
                listed.push(who);
                let other = &scene.vehicles[who as usize];
                let area = scene.areas.iter().find(|it| it.0 == who).map(|it| it.1);
                // One that only lies askew claims no more ground than it stands on.
                let is_area = area.is_some_and(|it| it.size[0] as f32 != other.length || other.speed > 0.0);
                outline(
                    other.id,
                    area.unwrap_or(other.to_prop()),
                    other.speed.into(),
                    [is_area, other.backs > 0.0],
                );
            }
        }
        for stage in scene.stages(me).iter().take(usize::from(me.behind) + 1) {
            scene.fixtures_near(stage.segment).iter().for_each(|it| outline(it.id, it.body, 0.0, [false; 2]));
        }
        scene.players.iter().for_each(|&(id, body, speed)| outline(id, body, speed, [false; 2]));
        scene.each_person_within(me.position, near / 2.0, |id, person| {
            let size = [Walker::WIDTH, Walker::WIDTH, person.height];
            outline(
                id,
                Prop { centre: person.position(), axis: person.axis(), size },
                person.velocity().norm(),
                [false; 2],
            );
        });
    }
}
