//! What a frozen scene is asked: who is where, and what hides whom.

use ca2rve_perception::ObjectId;
use ca2rve_road_network::SegmentId;
use nalgebra::Point3;
use prefetch_index::prefetch_index;

use super::{Bystander, Scene};
use crate::appearance::Appearance;
use crate::course::Stage;
use crate::obstacle::{Constriction, Fixture};
use crate::occupancy::Entry;
use crate::{Reservation, Walker};

/// About the vehicles around one junction.
const FETCH_LEAD: usize = 24;

impl Scene {
    /// The vehicles whose drivers show that they wait for somebody.
    pub(crate) fn waiting(&mut self) -> (&mut [Appearance], impl Iterator<Item = usize> + Clone) {
        (&mut self.vehicles, self.tables.iter().flat_map(|it| &it.waiting).map(|&who| who as usize))
    }

    #[inline]
    pub(crate) fn has_people(&self) -> bool {
        !self.people.is_empty()
    }

    pub(crate) fn is_on_foot(&self, id: ObjectId) -> bool {
        self.people.iter().any(|person| person.0 == id)
    }

    pub(crate) fn each_person_within(
        &self,
        point: Point3<f64>,
        range: f64,
        mut visit: impl FnMut(ObjectId, &Walker),
    ) {
        self.crowd
            .near(point.xy(), range)
            .for_each(|index| visit(self.people[index].0, &self.people[index].1));
    }

    /// Whether scenery, a vehicle or an obstacle hides a thing of this height at `point`.
    #[inline]
    pub(crate) fn hides(&self, looker: ObjectId, eye: Point3<f64>, point: Point3<f64>, height: f64) -> bool {
        self.bodies.hide(eye, point, height) || self.scenery_hides(looker, eye, point, height)
    }

    /// The same for props, buildings and the host's own scenery.
    #[inline]
    pub(crate) fn scenery_hides(
        &self,
        looker: ObjectId,
        eye: Point3<f64>,
        point: Point3<f64>,
        height: f64,
    ) -> bool {
        self.walls_hide(eye, point) || self.props_hide(looker, eye, point, height)
    }

    /// The same for props and the host's own scenery.
    #[inline]
    pub(crate) fn props_hide(
        &self,
        looker: ObjectId,
        eye: Point3<f64>,
        point: Point3<f64>,
        height: f64,
    ) -> bool {
        self.props.hide(eye, point, height) || self.sightlines.hide(looker, eye, point, height)
    }

    #[inline]
    pub(crate) fn walls_hide(&self, eye: Point3<f64>, point: Point3<f64>) -> bool {
        self.walls.as_ref().is_some_and(|walls| walls.hide(eye, point))
    }

    #[inline]
    pub(crate) fn has_occluders_but_walls(&self) -> bool {
        !self.props.is_empty() || !self.bodies.is_empty() || self.sightlines.known.is_some()
    }

    /// Whether there may be props or scenery of the host's within `range`.
    #[inline]
    pub(crate) fn has_props_within(&self, point: Point3<f64>, range: f64) -> bool {
        self.sightlines.known.is_some() || self.props.any_within(point, range)
    }

    #[inline]
    pub(crate) fn constrictions_on(&self, lane: SegmentId) -> &[Constriction] {
        run_of(&self.constrictions, lane, |it| it.lane)
    }

    #[inline]
    pub(crate) fn fixtures_near(&self, segment: SegmentId) -> &[Fixture] {
        run_of(&self.fixtures, segment, |it| it.segment)
    }

    #[inline]
    pub(crate) fn overtakers_on(&self, lane: SegmentId) -> &[(SegmentId, u32, f64)] {
        run_of(&self.overtakers, lane, |it| it.0)
    }

    #[inline]
    pub(crate) fn protruding_into(&self, lane: SegmentId) -> &[(SegmentId, u32)] {
        run_of(&self.protruding, lane, |it| it.0)
    }

    #[inline]
    pub(crate) fn bystanders_of(&self, segment: SegmentId) -> &[Bystander] {
        run_of(&self.bystanders, segment, |it| it.place.segment)
    }

    /// How far to the left of its line a vehicle is that steers round something, or into another lane.
    pub(crate) fn offset_of(&self, vehicle: &Appearance) -> f64 {
        let stage = self.stages_ahead(vehicle).first().filter(|_| vehicle.is_off_line());
        stage.map_or(0.0, |stage| {
            let (point, along) = self.map[stage.segment].line().at(vehicle.odometer - stage.start);
            along.perp(&(vehicle.position - point).xy())
        })
    }

    /// Hosts mostly go through their vehicles in order, with neighbours near each other. So this
    /// asks for what those after `index` show, and then in turn for their courses and for who is on their lanes.
    #[inline]
    pub(crate) fn fetch_beyond(&self, index: usize) {
        if let Some(it) = self.vehicles.get(index + 2 * FETCH_LEAD) {
            fetch(&it.id);
            fetch(&it.odometer);
            fetch(&it.watch_to);
        }
        if let Some(it) = self.vehicles.get(index + FETCH_LEAD)
            && let Some(tables) = self.tables.get(it.tables as usize)
        {
            prefetch_index(&tables.stages, it.stages.start as usize);
            prefetch_index(&tables.stages, it.stages.start as usize + 2);
            prefetch_index(&tables.reservations, it.reservations.start as usize);
        }
        let lane = |lead: usize| Some(self.stages_ahead(self.vehicles.get(index + lead)?).first()?.segment);
        lane(FETCH_LEAD / 2).into_iter().for_each(|lane| self.occupancy.fetch_run(lane));
        lane(FETCH_LEAD / 4).into_iter().for_each(|lane| self.occupancy.fetch_entries(lane));
    }

    #[inline]
    pub(crate) fn who(&self, entry: &Entry) -> &Appearance {
        &self.vehicles[entry.who as usize]
    }

    /// The stages from the one under the guide point on.
    #[inline]
    pub(crate) fn stages_ahead(&self, vehicle: &Appearance) -> &[Stage] {
        let range = vehicle.stages.start as usize..vehicle.stages.end as usize;
        self.tables.get(vehicle.tables as usize).map_or(&[], |it| &it.stages[range])
    }

    /// The same, with those under the tail.
    #[inline]
    pub(crate) fn stages(&self, vehicle: &Appearance) -> &[Stage] {
        self.tables.get(vehicle.tables as usize).map_or(&[], |it| &it.stages[vehicle.all_stages()])
    }

    #[inline]
    pub(crate) fn reservations(&self, vehicle: &Appearance) -> &[Reservation] {
        let range = vehicle.reservations.start as usize..vehicle.reservations.end as usize;
        self.tables.get(vehicle.tables as usize).map_or(&[], |it| &it.reservations[range])
    }

    /// The stages from the one under the guide point on, as far as onlookers can tell them.
    #[inline]
    pub(crate) fn shown_stages(&self, vehicle: &Appearance) -> &[Stage] {
        let stages = self.stages_ahead(vehicle);
        &stages[..usize::from(vehicle.listed.saturating_sub(vehicle.behind)).min(stages.len())]
    }

    /// The reservations that begin on those.
    #[inline]
    pub(crate) fn shown_reservations(&self, vehicle: &Appearance) -> &[Reservation] {
        let (all, end) = (self.reservations(vehicle), self.shown_stages(vehicle).last().map(|last| last.end));
        &all[..all.iter().take_while(|it| Some(it.entry) < end).count()]
    }

    /// The vehicle's reservation in which a zone begins at `entry` on its odometer. A zone with a larger vehicle may
    /// be in none.
    pub(crate) fn reservation_round(&self, vehicle: &Appearance, entry: f64) -> Option<&Reservation> {
        self.reservations(vehicle).iter().find(|it| (it.entry - 1e-3..it.exit).contains(&entry))
    }

    /// The vehicle's reservation that holds a zone which ends at `exit` on its odometer.
    #[inline]
    pub(crate) fn reservation_to(&self, vehicle: &Appearance, exit: f64) -> Option<&Reservation> {
        self.reservations(vehicle).iter().find(|reservation| reservation.exit >= exit - 1e-3)
    }
}

#[inline(always)]
fn fetch<T>(thing: &T) {
    prefetch_index(std::slice::from_ref(thing), 0);
}

/// The items for `segment`, of a list that is sorted by segment.
#[inline]
fn run_of<T>(sorted: &[T], segment: SegmentId, key: impl Fn(&T) -> SegmentId) -> &[T] {
    let from = &sorted[sorted.partition_point(|it| key(it) < segment)..];
    &from[..from.partition_point(|it| key(it) == segment)]
}
