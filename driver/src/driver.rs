//! The stock mind for vehicles, as a host sees it.

use ca2rve_behavior_tree::{Leaves, State, Status};
use ca2rve_decision::{DecisionModule, Error, Situation, Species, within};
use ca2rve_emotion::Affect;
use ca2rve_emotion::occ::OccModelBuilder;
use ca2rve_perception::{AttentionPolicy, Faculties, LaneSensor, ObjectId, Stimulus, Survey};
use ca2rve_personality::{Individuality, Profile};
use ca2rve_road_network::{Network, SegmentId};
use ca2rve_traffic::protocol::Seen;
use ca2rve_traffic::{Controls, Observation, Player, Vehicle};
use ca2rve_traffic_models::stopping_distance;

use crate::appraise::Occasion;
use crate::baseline::Baseline;
use crate::control::{FIRM, PLANNED};
use crate::deed::Deed;
use crate::halt::Halt;
use crate::knowledge::Driving;
use crate::manoeuvre::Mind;
use crate::order::{Order, OrderedStop, Rule};
use crate::pass::Pace;
use crate::plugin::{Lent, Parts, Plugin, TaskParameters};
use crate::repertoire::Repertoire;
use crate::route::{Errand, Route};
use crate::see;
use crate::state::DriverState;
use crate::style::Style;
use crate::ticking::Ticking;

/// The state of one driver's mind.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
#[repr(C)]
pub struct Driver {
    pub(crate) state: DriverState,
    /// Which of the shared repertoires it runs, and its state in that one's tree.
    pub(crate) group: u16,
    pub(crate) tree: State,
    #[cfg_attr(feature = "serde", serde(default))]
    pub(crate) plugins: Option<Box<Parts>>,
    #[cfg_attr(feature = "serde", serde(default))]
    baseline: Option<Box<Baseline>>,
}

impl Driver {
    /// A driver who sets out on `errand` from wherever its vehicle stands.
    pub fn new(driving: &Driving, errand: Errand) -> Self {
        let Repertoire { tree, parts, .. } = driving.repertoire(0);
        Self {
            state: DriverState::new(errand),
            group: 0,
            tree: tree.new_state(),
            plugins: parts.clone(),
            baseline: None,
        }
    }

    /// The same driver with the tree and the plug-ins of the group that [`Driving::add_tree`] or
    /// [`Driving::add_plugins`] gave this number, or failing that the main ones.
    #[must_use]
    pub fn with_tree(self, driving: &Driving, number: u16) -> Self {
        let Repertoire { tree, parts, .. } = driving.repertoire(number);
        Self { group: number, tree: tree.new_state(), plugins: parts.clone(), ..self }
    }

    /// Its own clone of a plug-in, with the state that this has by now. Of several, the first.
    pub fn plugin<P: Plugin>(&self) -> Option<&P> {
        self.plugins.as_ref()?.identities().find_map(|(_, plugin)| plugin?.downcast_ref())
    }

    /// Its own clone of the following law, if that is a `P`.
    #[doc(hidden)]
    pub fn following_mut<P: Plugin>(&mut self) -> Option<&mut P> {
        self.plugins.as_mut()?.following.as_mut()?.plugin_mut()
    }

    /// Brings the plug-ins of a driver that was deserialized back to life, from those that `driving` has for its
    /// group. Its next decision does that too, but cannot report a failure: the driver then only brakes.
    ///
    /// # Errors
    /// With the name of each that `driving` lacks, or of one that cannot read its state.
    pub fn restore_plugins(&mut self, driving: &Driving) -> Result<(), Error> {
        let Some(parts) = self.plugins.as_deref_mut().filter(|parts| !parts.is_live()) else { return Ok(()) };
        parts.revive(&[&driving.repertoire(self.group).plugins.parts])?;
        Parts::check_live([&*parts])
    }

    pub(crate) fn own_mind(&self) -> Option<&Mind> {
        self.plugins.as_ref()?.mind.as_ref()?.role()
    }

    /// The same driver with halts to make on its way, in order.
    #[must_use]
    pub fn with_halts(mut self, halts: Vec<Halt>) -> Self {
        self.state.halts.to_come = halts;
        self
    }

    /// The same driver with a style that varies round `baseline`.
    #[must_use]
    pub fn with_baseline(self, baseline: Baseline) -> Self {
        Self { baseline: (baseline != Baseline::default()).then(|| Box::new(baseline)), ..self }
    }

    /// The same driver as this person, whatever agent it is put into.
    #[must_use]
    pub fn with_individuality(mut self, individuality: Individuality) -> Self {
        self.state.style.individuality = Some(individuality);
        self
    }

    pub(crate) fn style_for(&self, driving: &Driving, dynamic: &Profile) -> Style {
        let baseline = self.baseline.as_deref().copied().unwrap_or_default();
        driving.personal_style(dynamic, self.state.style.individuality, &baseline)
    }

    /// Gives it its [`style`](Self::style) at once, and not only with its first decision.
    #[doc(hidden)]
    pub fn take_style(&mut self, driving: &Driving, dynamic: &Profile) {
        self.state.style = self.style_for(driving, dynamic);
    }

    #[inline]
    fn overlooks(&self, object: ObjectId) -> bool {
        self.state.orders.as_ref().is_some_and(|orders| orders.overlooked == Some(object))
    }

    /// The same driver, whose trip ends with its front so many metres along the last road.
    #[must_use]
    pub fn arriving_at(mut self, s: f64) -> Self {
        self.state.navigator.ends_at = Some(s).filter(|it| it.is_finite());
        self
    }

    /// When the planned halt ends at which it stands, if it does.
    pub fn halted_until(&self) -> Option<f64> {
        self.state.halts.leaving_at
    }

    /// The lane of that halt, and the part of it that the halt was planned for.
    #[doc(hidden)]
    pub fn stop_served(&self) -> Option<(SegmentId, [f64; 2])> {
        let halt = self.halted_until().and(self.state.halts.to_come.first())?;
        Some((halt.lane(), [halt.front - halt.length, halt.front]))
    }

    /// Sets whether it takes its eyes off the road now and then. By default it does not.
    pub fn set_distractible(&mut self, distractible: bool) {
        self.state.distraction.is_prone = distractible;
    }

    /// Takes its eyes off the road for the next `seconds`.
    ///
    /// # Errors
    /// Outside 0 to 3,600.
    pub fn distract(&mut self, seconds: f64) -> Result<(), Error> {
        self.state.distraction.left = within("the length of a distraction", seconds, 0.0..=3600.0)?;
        self.state.cruise.left = 0;
        Ok(())
    }

    /// When its eyes were last off the road, if ever.
    pub fn last_distracted(&self) -> Option<f64> {
        self.state.distraction.last
    }

    /// Whether it has [crashed](Self::crash).
    #[inline]
    pub fn has_crashed(&self) -> bool {
        self.state.has_crashed
    }

    /// The senses and emotions of the stock driver: lane-relative sight, and the emotion model of
    /// the crossroads experiment (Seele 2021, section 7.2.1). A third dimension, the slowly fading
    /// "resentment", is stirred only under [`Habits::resent_waiving`](crate::Habits::resent_waiving),
    /// and a fourth is "fear". Its attention is the thesis's; [`Scanning`](crate::Scanning) is a driver's own.
    pub fn species() -> Species<LaneSensor> {
        see::species()
    }

    /// The OCC model for [`Species::with_affect`], with a fear that makes drivers careful.
    pub fn occ_model() -> Affect {
        Self::occ_builder().build().map_or(Affect::Off, Affect::Occ)
    }

    /// That model, to be changed.
    pub fn occ_builder() -> OccModelBuilder {
        see::occ_builder()
    }

    /// The parameters that its dynamic profile gives just now.
    pub fn style(&self) -> &Style {
        &self.state.style
    }

    /// The seconds for which it has stood first in line at the junction in front of it.
    pub fn front_wait(&self) -> f64 {
        self.state.tactics.patience.at_front
    }

    /// Whether there is anything to decide. If the driver has crashed, it lets go of `controls`.
    #[inline]
    pub(crate) fn can_drive(
        &mut self,
        driving: &Driving,
        situation: &mut Situation<'_, Observation, Vehicle>,
        controls: &mut Controls,
    ) -> bool {
        let vehicle = situation.body();
        if self.state.has_crashed {
            if !controls.is_wreck {
                self.state.tactics.temper.mood.feel(
                    (Occasion::Crashed, None),
                    &driving.appraisals,
                    situation,
                );
            }
            self.state.deeds.clear();
            controls.abandon(vehicle);
        } else if self.plugins.is_some() && self.restore_plugins(driving).is_err() {
            controls.acceleration = -FIRM;
            return false;
        }
        !self.state.has_crashed && driving.map().segment(vehicle.place().0).is_some()
    }

    /// What it did in its last decision.
    #[inline]
    pub fn deeds(&self) -> &[Deed] {
        // A decision with deeds is followed by another, and asking this first spares a cache line.
        if self.state.cruise.past > 0 { &[] } else { &self.state.deeds }
    }

    /// Gives an order.
    ///
    /// # Errors
    /// For a speed outside 0.1 to 100 m/s, and for ignoring [`Rule::Direction`].
    pub fn order(&mut self, order: Order) -> Result<(), Error> {
        match order {
            Order::Speed(Some(speed)) => drop(within("the speed", speed, 0.1..=100.0)?),
            Order::Ignore(Rule::Direction, true) => {
                return Err(Error::Order("a driver cannot go against its lane"));
            }
            _ => {}
        }
        self.state.cruise.left = 0;
        let (orders, halts) = (self.state.orders.get_or_insert_default(), &mut self.state.halts);
        match order {
            Order::Errand(errand) => orders.errand = Some(errand),
            Order::Speed(speed) => orders.speed = speed,
            Order::ChangeLane(side) => orders.side = Some(side),
            Order::Stop => orders.stop = orders.stop.or(Some(OrderedStop::default())),
            Order::Halt(halt) => halts.put_first(halt),
            Order::Go => {
                if orders.stop.take().is_none() {
                    halts.drop_first();
                }
                orders.released = true;
            }
            Order::Ignore(rule, ignores) => orders.set_ignored(rule, ignores),
            Order::Overlook(whom) => orders.overlooked = whom,
        }
        Ok(())
    }

    /// Whether it has ever been given an [order](Self::order).
    pub fn has_orders(&self) -> bool {
        self.state.orders.is_some()
    }

    /// Whether it has crashed, has orders or is in a slow manoeuvre, of which a [`Journey`](crate::Journey) keeps nothing.
    pub fn needs_body(&self) -> bool {
        self.has_crashed()
            || self.has_orders()
            || self.state.tactics.shunting.is_under_way()
            || self.state.tactics.backing.is_under_way()
    }

    /// An impact leaves `vehicle` with at most `speed`. It skids to a halt and stays there.
    pub fn crash(&mut self, vehicle: &mut Vehicle, speed: f64) {
        (self.state.has_crashed, self.state.cruise.left) = (true, 0);
        vehicle.slow_to(speed);
    }

    /// Takes the wheel again with all of its plans, if `player` is still on the way that `vehicle` was going.
    #[doc(hidden)]
    pub fn carry_on(
        &mut self,
        map: &Network,
        vehicle: &mut Vehicle,
        controls: &mut Controls,
        player: &Player,
    ) -> bool {
        let has_plans =
            !self.has_crashed() && self.state.orders.as_ref().is_none_or(|orders| orders.stop.is_none());
        let Some(moved) =
            vehicle.moved_like(player, controls, map).filter(|it| has_plans || !can_set_out(it, map))
        else {
            return false;
        };
        // Others may have claimed since, so it asks again wherever it can still stop.
        let stops_at = moved.odometer() + stopping_distance(moved.speed(), PLANNED);
        let course = &mut controls.course;
        course.revoke_from(course.reservations.partition_point(|it| it.entry < stops_at));
        if self.has_crashed() {
            for it in course.reservations.iter_mut().filter(|it| it.entry < moved.odometer()) {
                (it.claimed, it.confirmed) = (Some(f64::MIN), true);
            }
            (course.halt, controls.is_wreck, controls.halting) = (None, false, Default::default());
        }
        (*vehicle, controls.settled) = (moved, 0);
        self.take_heart();
        true
    }

    fn take_heart(&mut self) {
        (self.state.has_crashed, self.state.cruise.left) = (false, 0);
        if let Some(orders) = &mut self.state.orders {
            orders.stop = None;
        }
    }

    /// Takes the wheel again where the host has left the `old` vehicle, and goes on with the errand. Returns
    /// the vehicle in that place, which needs fresh controls.
    ///
    /// # Errors
    /// Unless `player` points along a lane, clear of junctions, and can stop before the next.
    pub fn resume(&mut self, map: &Network, old: &Vehicle, player: &Player) -> Result<Vehicle, Error> {
        let place = player.place(map).ok_or(Error::Order("the vehicle does not point along any lane"))?;
        let vehicle = Vehicle::in_place_of(player, map, place, old.odometer())
            .filter(|it| can_set_out(it, map) && map[place.segment].permissions().admits(old.access()));
        let mut vehicle = vehicle
            .ok_or(Error::Order("the vehicle is too near a junction, or on a lane that is closed to it"))?
            .built_like(old)?;
        vehicle.rejoin(map);
        let state = &mut self.state;
        state.navigator.restart(Route::new(state.navigator.route.rest_of_errand()));
        (state.tactics.shunting, state.tactics.backing) = Default::default();
        self.take_heart();
        Ok(vehicle)
    }
}

/// Whether it is on a lane, clear of junctions, and can stop before the next.
fn can_set_out(vehicle: &Vehicle, map: &Network) -> bool {
    let (segment, s) = vehicle.place();
    let clear = map.clear_part(segment, map.size_class(vehicle.size()));
    clear.start <= s && s + stopping_distance(vehicle.speed(), PLANNED) <= clear.end
}

impl DecisionModule<Vehicle> for Driver {
    type Percept = Observation;
    type Knowledge = Driving;

    #[inline]
    fn decide(
        &mut self,
        driving: &Driving,
        situation: &mut Situation<'_, Observation, Vehicle>,
        controls: &mut Controls,
    ) {
        if !self.can_drive(driving, situation, controls) {
            return;
        }
        let (now, repertoire, tree) =
            (situation.clock().now(), driving.repertoire(self.group), &mut self.tree);
        let Lent { models, mind, leaves } = Parts::lend(&mut self.plugins);
        self.state.decide(driving, situation, controls, Pace::STEPWISE, models, |manoeuvre| {
            if let Some(mind) = mind {
                return manoeuvre.leave_to(mind);
            } else if repertoire.has_stock_tree {
                manoeuvre.follow_stock_tree();
                return manoeuvre.look_for_a_way_out();
            }
            let mut ticking = Ticking { manoeuvre, leaves, own_parameters: &driving.parameters.own };
            match &repertoire.flowchart {
                Some(flowchart) => drop(flowchart.run(|step| ticking.tick(step) == Status::Success)),
                None => drop(repertoire.tree.tick(tree, now, &mut ticking)),
            }
            manoeuvre.look_for_a_way_out();
        });
    }

    fn individuate(&mut self, individuality: Individuality) {
        self.state.style.individuality.get_or_insert(individuality);
    }

    fn adopt(&mut self, driving: &Driving, dynamic: &Profile) {
        self.take_style(driving, dynamic);
        if self.restore_plugins(driving).is_ok()
            && let Some(parts) = &mut self.plugins
        {
            let parameters = TaskParameters::new(&self.state.style, &driving.parameters.own, dynamic);
            parts.take_parameters(parameters, &driving.repertoire(self.group).calls);
            if let Some(mind) = Parts::lend(&mut self.plugins).mind {
                mind.adopt(driving.map(), dynamic);
            }
        }
    }

    fn faculties(&self, usual: &Faculties) -> Faculties {
        let styled = self.state.style.faculties(usual);
        self.own_mind().map_or(styled, |mind| mind.faculties(&styled))
    }

    #[inline]
    fn own_attention(&mut self) -> Option<&mut dyn AttentionPolicy<Observation>> {
        let Parts { attention, mind, .. } = self.plugins.as_deref_mut()?;
        match attention {
            Some(policy) => Some(policy.role_mut()?),
            None => mind.as_mut()?.role_mut()?.own_attention(),
        }
    }

    fn has_attended(&mut self, object: ObjectId) {
        self.state.tracking.take_hold(object, self.state.style.capacity());
    }

    #[inline]
    fn wants(&self, stimulus: &Stimulus<Observation>) -> bool {
        self.state.tracking.notices(stimulus) && !self.overlooks(stimulus.object())
    }

    #[inline]
    fn keeps(&self, percept: &Stimulus<Observation>, survey: &Survey) -> bool {
        !self.overlooks(percept.object())
            && (self.state.tracking.minds_outlines || !matches!(percept.data().0, Seen::Outline(_)))
            && see::still_holds(percept, survey, self.state.tactics.caution.is_blind)
            && self.own_mind().is_none_or(|mind| mind.keeps(percept, survey))
    }
}
