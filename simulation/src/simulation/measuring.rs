//! What a researcher reads off a simulation.

use ca2rve::perception::LaneSensor;
use ca2rve::personality::Participant;
use ca2rve::road::{Ahead, Prop, VehicleKind, Walker};
use ca2rve::road_network::Point3;

use super::Simulation;
use crate::AgentId;
use crate::measures::{Behaviour, Conflict, Mover, Recorder, Thresholds};

/// Leaders are sought within so many metres.
const LEADER_RANGE: f64 = 300.0;

impl Simulation {
    /// Begins to record everybody's [behaviour](Self::behaviour) and [conflicts](Self::conflicts), or goes on with other
    /// thresholds. It changes no result, and a snapshot keeps what has been recorded.
    pub fn measure(&mut self, thresholds: Thresholds) {
        self.world.freeze();
        let recorder = self.recorder.get_or_insert_with(|| Recorder::new(thresholds).into());
        recorder.thresholds = thresholds;
        recorder.note_segments(&self.world);
    }

    /// Those with which it measures, if it does.
    pub fn thresholds(&self) -> Option<Thresholds> {
        self.recorder.as_ref().map(|it| it.thresholds)
    }

    /// Each driver who has had a body since [`measure`](Self::measure), in the order of the ids.
    pub fn behaviour(&self) -> Vec<Behaviour> {
        self.recorder.as_deref().map(Recorder::behaviour).unwrap_or_default()
    }

    /// The conflicts and crashes since [`measure`](Self::measure), in order of time.
    pub fn conflicts(&self) -> Vec<Conflict> {
        self.recorder.as_deref().map(Recorder::conflicts).unwrap_or_default()
    }

    /// The vehicle that is next ahead of each of the [`members`](Self::members), within 300 m along its course.
    pub fn leaders(&self) -> impl Iterator<Item = Option<Ahead>> {
        let (traffic, frozen) = (self.world.scene.traffic(), self.world.scene.vehicle_count());
        (0..self.members().len())
            .map(move |index| traffic.leader_of(index, LEADER_RANGE).filter(|_| index < frozen))
    }

    /// Whom an agent or a player will touch first and in how many seconds, up to `horizon` or 10, if all keep their speeds
    /// along their paths.
    pub fn time_to_collision(&self, id: AgentId, horizon: f64) -> Option<(AgentId, f64)> {
        let (own, horizon) =
            (Mover::find(&self.world, id)?, if horizon > 0.0 { horizon.min(10.0) } else { 0.0 });
        let is_in_reach = |it: &Mover<'_>| {
            let reach =
                horizon * (own.velocity.norm() + it.velocity.norm()) + own.print.radius() + it.print.radius();
            it.print.id != id && (it.print.centre - own.print.centre).norm() < reach
        };
        let threats = Mover::all(&self.world).filter(is_in_reach);
        let times =
            threats.filter_map(|it| Some((it.print.id, own.forecast(&it, horizon, self.map())?.seconds)));
        times.min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether a point of `body` that `is_in_view` is hidden from `eye` by nothing, by the test of sight that drivers have.
    pub fn is_visible(
        &self,
        eye: Point3<f64>,
        body: &Prop,
        is_in_view: impl Fn(Point3<f64>) -> bool,
    ) -> bool {
        self.world.scene.traffic().is_visible(eye, body, is_in_view)
    }

    /// The drivers' eyes.
    pub fn sensor(&self) -> &LaneSensor {
        self.world.setup.species.sensor()
    }

    /// Everybody of whom a point that `is_in_view` can be seen from `eye`, by the test of sight that drivers
    /// have. Each comes with its body and its velocity.
    pub fn visible_from(
        &self,
        eye: Point3<f64>,
        is_in_view: impl Fn(Point3<f64>) -> bool + Copy,
    ) -> impl Iterator<Item = (AgentId, Prop, [f64; 2])> {
        let world = &self.world;
        Mover::all(world).filter_map(move |Mover { print, velocity, kind, .. }| {
            let walker = || self.walkers().find(|it| it.0 == print.id).map(|it| Walker::height(&it.1));
            let height =
                kind.vehicle().map(VehicleKind::height).or_else(walker).unwrap_or(VehicleKind::Car.height());
            let size = [2.0 * print.reach(print.axis), 2.0 * print.reach(print.left()), height];
            let body = Prop::new(print.centre, libm::atan2(print.axis.y, print.axis.x), size).ok()?;
            self.is_visible(eye, &body, is_in_view).then_some((print.id, body, velocity.into()))
        })
    }

    /// The participant who drives as this agent, or from whom it was drawn.
    pub fn participant(&self, id: AgentId) -> Option<&Participant> {
        self.world.setup.participant_of(id)
    }

    /// The [participants](crate::SimulationBuilder::participants) who have not been given a car yet.
    pub fn participants_waiting(&self) -> impl ExactSizeIterator<Item = &Participant> {
        self.world.setup.settings.enrolment.waiting()
    }
}
