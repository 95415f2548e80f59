//! People, players and signs along a driver's way.

use ca2rve_perception::{Field, Modality, Stimulus};
use ca2rve_road_network::Dimensions;
use smallvec::SmallVec;

use super::View;
use super::aspects::STAGES;
use crate::course::Stage;
use crate::scene::Bystander;
use crate::street::ARMS_LENGTH;
use crate::{Manner, Nearby, Observation, OnFoot, PostedLimit, Seen, Walker};

/// Somebody this near to a crosswalk is waited for at its edge.
const NEAR_CROSSWALK: f64 = 10.0;
/// What a driver leaves between its bumper and a crosswalk or a person.
const BERTH: f64 = 1.0;
/// How far to either side of its centre line the own way reaches.
const OWN_WAY: f64 = 2.5;
const SIGN_HEIGHT: f64 = 2.5;
/// A vehicle nearer than this to the driver's side is in its way.
const SIDE_GAP: f64 = 0.5;
/// For one that comes toward the driver, room is left for a stop at this braking, and these seconds.
const MEETING_BRAKING: f64 = 4.0;
const MEETING_SECONDS: f64 = 3.0;
/// One look takes in the nearest so many people, since a crowd would leave no room in a driver's memory for the road. A metre
/// to the side counts as so many ahead, and somebody who keeps to the pavement as so many metres farther off.
const OF_A_CROWD: usize = 6;
const ASIDE: f64 = 4.0;
const ON_THE_PAVEMENT: f64 = 100.0;

/// How a body lies beside a driver's way.
struct Bearing {
    /// The place abreast of its near end, and the distance of its near side from the centre line.
    near: f64,
    aside: f64,
    /// Its speed toward that line, and along it.
    closing: f64,
    onward: f64,
}

impl<'a> View<'a> {
    /// Visits each body that is abreast of the driver's way, and not behind it.
    fn each_bystander(&self, mut visit: impl FnMut(&'a Bystander, &'a Stage, u8, Bearing)) {
        let (scene, offset) = (self.scene, self.scene.offset_of(self.me));
        for (number, stage) in STAGES.zip(scene.stages_ahead(self.me)) {
            for it in scene.bystanders_of(stage.segment).iter().filter(|it| it.id != self.me.id) {
                let (point, along) = scene.map[stage.segment].line().at(it.place.s);
                let ([length, width, _], (cos, sin)) =
                    (it.body.size, (it.body.axis.dot(&along).abs(), it.body.axis.perp(&along).abs()));
                let (deep, wide) = ((length * cos + width * sin) / 2.0, (length * sin + width * cos) / 2.0);
                // A body beyond the end of a segment is abreast of the next one, if of any.
                let beyond = (it.body.centre - point).xy().dot(&along);
                let at = stage.start + it.place.s + beyond;
                if beyond.abs() < deep + Walker::WIDTH / 2.0 + 0.3 * it.place.lateral.abs()
                    && at + deep > self.me.odometer
                {
                    // The way of a driver who is out of its lane takes in all from there back to its line.
                    let is_out = it.manner != Manner::KeepsToPavement && length <= Walker::WIDTH;
                    let offset = if is_out { offset } else { 0.0 };
                    let lateral = it.place.lateral - it.place.lateral.clamp(offset.min(0.0), offset.max(0.0));
                    let closing = -along.perp(&it.velocity) * lateral.signum();
                    visit(
                        it,
                        stage,
                        number,
                        Bearing {
                            near: at - deep,
                            aside: lateral.abs() - wide,
                            closing,
                            onward: along.dot(&it.velocity),
                        },
                    );
                }
            }
        }
    }

    /// A vehicle of a player that reaches into the driver's way is a leader, however it is turned.
    #[cold]
    pub(super) fn report_intruders(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        self.each_bystander(|it, _, aspect, bearing| {
            let way = bearing.near - Dimensions::OVERHANG - self.me.odometer;
            if self.is_intruder(it, &bearing) && way < reach && !self.is_hidden(&it.body) {
                let seconds_to_meet = f64::from(self.me.speed) / MEETING_BRAKING + MEETING_SECONDS;
                let touch = self.me.odometer + way + bearing.onward.min(0.0) * seconds_to_meet;
                let leader = Nearby { touch, speed: bearing.onward.max(0.0) as f32, acceleration: 0.0 };
                let seen = Observation(Seen::Leader(leader.into()));
                report(Stimulus::new(it.id, Modality::Sight, it.body.centre, seen).with_aspect(aspect));
            }
        });
    }

    #[cold]
    pub(super) fn report_brushing(&self, report: &mut impl FnMut(Stimulus<Observation>)) {
        let stages = self.scene.stages(self.me).iter().take_while(|stage| stage.start <= self.me.odometer);
        for it in stages.flat_map(|stage| self.scene.bystanders_of(stage.segment)) {
            if it.manner == Manner::Crossing && self.me.to_prop().outward(it.body.centre).1 < ARMS_LENGTH {
                report(Stimulus::new(it.id, Modality::Sight, it.body.centre, Observation(Seen::Brushing)));
            }
        }
    }

    fn is_intruder(&self, it: &Bystander, bearing: &Bearing) -> bool {
        it.body.size[0] > Walker::WIDTH && bearing.aside < f64::from(self.me.width) / 2.0 + SIDE_GAP
    }

    /// Those who cross right in front are on the driver's own way, which it follows with its eyes.
    #[cold]
    pub(super) fn report_crossers(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        let is_on_the_way = |it: &Bystander, bearing: &Bearing| {
            it.manner == Manner::Crossing
                && bearing.aside < OWN_WAY
                && bearing.near - self.me.odometer < reach
        };
        self.report_people(is_on_the_way, report);
    }

    /// Those who may step out at any moment.
    #[cold]
    pub(super) fn report_heedless(&self, reach: f64, report: &mut impl FnMut(Stimulus<Observation>)) {
        let is_near = |it: &Bystander, bearing: &Bearing| {
            it.manner == Manner::Heedless && bearing.near - self.me.odometer < reach
        };
        self.report_people(is_near, report);
    }

    #[cold]
    pub(super) fn report_walkers(&self, field: &Field, report: &mut impl FnMut(Stimulus<Observation>)) {
        self.report_people(|it, _| field.contains(it.body.centre), report);
    }

    fn report_people(
        &self,
        is_in_view: impl Fn(&Bystander, &Bearing) -> bool,
        report: &mut impl FnMut(Stimulus<Observation>),
    ) {
        let mut people = SmallVec::<[_; 16]>::new();
        self.each_bystander(|it, stage, aspect, bearing| {
            if !self.is_intruder(it, &bearing) && is_in_view(it, &bearing) {
                let safe = if it.manner == Manner::KeepsToPavement { ON_THE_PAVEMENT } else { 0.0 };
                people.push((bearing.near + ASIDE * bearing.aside + safe, it, stage, aspect, bearing));
            }
        });
        people.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut minded = SmallVec::<[_; OF_A_CROWD]>::new();
        for (_, it, stage, aspect, bearing) in people {
            let position = it.body.centre;
            // Somebody may be abreast of several short segments.
            let is_known =
                minded.iter().any(|&(id, near)| id == it.id && f64::abs(near - bearing.near) < 1.0);
            if minded.len() == OF_A_CROWD {
                break;
            } else if is_known || self.cannot_see(position, it.body.size[2]) {
                continue;
            }
            minded.push((it.id, bearing.near));
            let crosswalks = self.scene.map[stage.segment]
                .crosswalks()
                .iter()
                .filter(|_| it.body.size[0] <= Walker::WIDTH);
            let crosswalks = crosswalks.map(|(s, markings)| {
                (markings.distance_to(position), stage.start + s - markings.width() / 2.0)
            });
            let crosswalk = crosswalks
                .filter(|&(distance, _)| distance < NEAR_CROSSWALK)
                .min_by(|a, b| a.0.total_cmp(&b.0));
            let (from_crosswalk, edge) = crosswalk.unwrap_or((f64::INFINITY, f64::INFINITY));
            let seen = OnFoot {
                at: bearing.near + Walker::WIDTH / 2.0,
                line: edge.min(bearing.near - Walker::WIDTH / 2.0) - BERTH - Dimensions::OVERHANG,
                aside: (bearing.aside + Walker::WIDTH / 2.0) as f32,
                closing: bearing.closing as f32,
                speed: it.velocity.norm() as f32,
                from_crosswalk: from_crosswalk as f32,
                manner: it.manner,
            };
            let distance = (bearing.near - self.me.odometer).max(0.0) + it.place.lateral.abs();
            let stimulus = Stimulus::new(it.id, Modality::Sight, position, Observation(Seen::Walker(seen)));
            report(stimulus.with_aspect(aspect).with_saliency(1.0 / (1.0 + distance)));
        }
    }

    #[cold]
    pub(super) fn report_signs(&self, report: &mut impl FnMut(Stimulus<Observation>)) {
        let map = &self.scene.map;
        for stage in self.scene.stages_ahead(self.me) {
            for (id, sign) in
                self.scene.signs.iter().filter(|(_, sign)| map[sign.lane].road() == map[stage.segment].road())
            {
                let from = stage.start + sign.s;
                if from > self.me.odometer && !self.cannot_see(sign.position(), SIGN_HEIGHT) {
                    let seen = Observation(Seen::Sign(PostedLimit {
                        speed: sign.limit() as f32,
                        from,
                        to: stage.end,
                    }));
                    report(Stimulus::new(*id, Modality::Semantic, sign.position(), seen));
                }
            }
        }
    }
}
