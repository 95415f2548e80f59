//! Every body round a driver who is about to leave its lane's order in a slow manoeuvre.

use ca2rve_perception::{Field, Modality, ObjectId, Stimulus};
use ca2rve_road_network::Access;
use ca2rve_traffic_models::stopping_distance;
use smallvec::SmallVec;

use super::View;
use super::aspects::About;
use crate::{Observation, Outline, Prop, Seen, Walker};

/// What stands matters within so many metres, and what moves as far off as it needs to stop at this braking, m/s².
const NEAR: f64 = 30.0;
const BRAKING: f64 = 2.0;

impl View<'_> {
    #[cold]
    pub(super) fn report_outlines(&self, field: &Field, report: &mut impl FnMut(Stimulus<Observation>)) {
        let (scene, me) = (self.scene, self.me);
        let mut outline = |id: ObjectId, body: Prop, speed: f64, is_area: bool| {
            let distance = body.outward(me.position).1;
            let matters = distance < NEAR + stopping_distance(speed, BRAKING);
            if matters && let Some(end) = self.unhidden_part(&body, |point| field.contains(point)) {
                let seen = Observation(Seen::Outline(Outline { body, speed: speed as f32, is_area }));
                report(
                    Stimulus::new(id, Modality::Sight, end, seen)
                        .with_aspect(About::Outline as u8)
                        .with_saliency(10.0 / (1.0 + distance)),
                );
            }
        };
        let mut listed = SmallVec::<[u32; 32]>::from_slice(&[self.index]);
        let limit =
            scene.stages_ahead(me).first().map_or(0.0, |stage| scene.map[stage.segment].speed_limit(0.0));
        let range = field.range().min(NEAR + stopping_distance(1.3 * limit, BRAKING));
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
                outline(other.id, area.unwrap_or(other.to_prop()), other.speed.into(), is_area);
            }
        }
        for stage in scene.stages(me).iter().take(usize::from(me.behind) + 1) {
            scene.fixtures_near(stage.segment).iter().for_each(|it| outline(it.id, it.body, 0.0, false));
        }
        scene.players.iter().for_each(|&(id, body, speed)| outline(id, body, speed, false));
        scene.each_person_within(me.position, NEAR / 2.0, |id, person| {
            let size = [Walker::WIDTH, Walker::WIDTH, person.height];
            outline(
                id,
                Prop { centre: person.position(), axis: person.axis(), size },
                person.velocity().norm(),
                false,
            );
        });
    }
}
