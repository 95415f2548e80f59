//! The stock mind for vehicles (Seele 2021, section 6.1).
//!
//! A [`Driver`] decides from its percepts and from the [`Driving`] knowledge that all drivers
//! share. Its [`Style`] follows its dynamic profile, and a behaviour tree orders its [`Strategy`]s.

pub use ca2rve_driver::*;

use crate::explain::Explanation;
use crate::perception::LaneSensor;
use crate::road::{Observation, Player, Vehicle, View};
use crate::road_network::Network;
use crate::{Agent, AttentionPolicy, Clock, Error, ObjectId, Species};

/// Drivers who go through each phase of a step together.
const GROUP: usize = 16;

/// An agent with the stock driver's mind in a vehicle.
pub type Motorist = Agent<Driver, Vehicle>;

impl Motorist {
    /// An impact leaves the vehicle with at most `speed`. It skids to a halt and stays there.
    pub fn crash(&mut self, speed: f64) {
        let (driver, vehicle, _) = self.parts_mut();
        driver.crash(vehicle, speed);
    }

    /// Takes the wheel again where the host has left the vehicle, and goes on with the errand.
    ///
    /// # Errors
    /// Unless `player` is still on the way that the vehicle was going, or else points along a lane, clear of
    /// junctions, and can stop before the next.
    pub fn resume(&mut self, map: &Network, player: &Player) -> Result<(), Error> {
        let (driver, old, controls) = self.parts_mut();
        if !driver.carry_on(map, old, controls, player) {
            let vehicle = driver.resume(map, old, player)?;
            self.replace_body(vehicle);
        }
        Ok(())
    }

    /// What is left of its errand, as [`Driver::journey`] gives it.
    pub fn journey(&self, map: &Network) -> Option<Journey> {
        self.mind().journey(map, self.body())
    }

    /// Goes on with `journey`, as [`Driver::take_up`] says.
    pub fn take_up(&mut self, map: &Network, journey: Journey) {
        let (driver, vehicle, controls) = self.parts_mut();
        driver.take_up(map, journey, vehicle, controls);
    }

    /// Makes the driver stop until it is [released](Self::release), as [`Driver::hold`] says.
    pub fn hold(&mut self, map: &Network) {
        let (driver, vehicle, controls) = self.parts_mut();
        driver.hold(map, vehicle, controls);
    }

    /// Ends a [`hold`](Self::hold).
    pub fn release(&mut self) {
        let (driver, _, controls) = self.parts_mut();
        driver.release(controls);
    }

    #[doc(hidden)]
    pub fn wake(&mut self) {
        let (driver, _, controls) = self.parts_mut();
        driver.wake(controls);
    }

    /// Whom it waits for, and why. A driver who moves, or waits for a light, waits for nobody.
    pub fn waits_for(&self) -> Option<(ObjectId, Wait)> {
        Wait::of(self.perceiver().memory().percepts(), self.body(), self.intent())
    }

    /// Explains this driver, whom others know as `id`. It changes nothing.
    ///
    /// The branch is the one that a copy of the driver takes now, on the percepts that it has.
    pub fn explain<A>(
        &self,
        id: ObjectId,
        species: &Species<LaneSensor, A>,
        driving: &Driving,
        clock: Clock,
    ) -> Explanation {
        let mut gaze = Driver::gaze(self.perceiver(), species.sensor());
        gaze.is_averted = self.is_looking_away();
        let explanation = Explanation::new(id, clock.now())
            .with_gaze(gaze)
            .with_character(self.character(), species.emotion());
        self.rehearse(species, clock, |situation| {
            self.mind().explain(explanation, driving, situation, self.intent())
        })
    }

    /// [`think`](Self::think) for each of `drivers`, but only at its [action points](HumanFactors::action_points). In
    /// the steps between them it follows the leader that it sees, which takes a fraction of the time.
    #[inline]
    pub fn think_together<'a, 'v, A: AttentionPolicy<Observation>>(
        drivers: impl IntoIterator<Item = (&'a mut Self, View<'v>)>,
        species: &Species<LaneSensor, A>,
        driving: &Driving,
        clock: Clock,
    ) {
        let have_action_points = Driver::have_action_points(driving, species.sensor(), clock.dt());
        let (mut drivers, mut batch) = (drivers.into_iter(), FollowingBatch::new(clock.dt()));
        let mut has_more = true;
        while has_more {
            // All of a group look, and then all decide, while the code for each is in the cache.
            let mut deciding = [const { None }; GROUP];
            for place in &mut deciding {
                let Some((agent, view)) = drivers.next() else {
                    has_more = false;
                    break;
                };
                match have_action_points.then(|| agent.cruises_on(&view)).flatten() {
                    Some(ahead) => agent.follow_in(&mut batch, &ahead),
                    None => {
                        agent.perceive(species, driving, &view, clock);
                        *place = Some((agent, view));
                    }
                }
            }
            for (agent, view) in deciding.into_iter().flatten() {
                if !have_action_points {
                    agent.decide(species, driving, clock);
                } else if let Some(ahead) = agent.decide_ahead(species, driving, &view, clock) {
                    agent.follow_in(&mut batch, &ahead);
                }
            }
        }
        batch.follow();
    }

    /// The lane ahead, if the last decision holds for it.
    #[inline]
    fn cruises_on(&mut self, view: &View<'_>) -> Option<LaneAhead> {
        let ahead = self.is_cruising().then(|| self.mind().glimpse(view, self.body(), self.intent()))?;
        self.mind_mut().keeps_cruising(&ahead, view).then_some(ahead)
    }

    #[inline]
    fn decide_ahead<A>(
        &mut self,
        species: &Species<LaneSensor, A>,
        driving: &Driving,
        view: &View<'_>,
        clock: Clock,
    ) -> Option<LaneAhead> {
        let faculties = *self.faculties();
        self.decide_with(species, clock, |driver, situation, controls| {
            driver.decide_ahead(driving, (view, &faculties), situation, controls)
        })
    }

    #[inline]
    fn follow_in<'a>(&'a mut self, batch: &mut FollowingBatch<'a>, ahead: &LaneAhead) {
        let (driver, vehicle, controls) = self.parts_mut();
        driver.follow_in(batch, ahead, vehicle, controls);
    }

    /// In place of [`think`](Self::think): the driver knows everything within its range of sight,
    /// all round and unhidden, and follows the stock strategies. It has no attention and no lapses.
    /// Its percepts stay, so `think` can take over at any step.
    ///
    /// It follows its leader at every step. About the rest, a change of mood or profile included, it
    /// thinks every 0.5 s, and at once when its leader or a light changes. It does so at every step
    /// while it makes a claim, near people, players, obstacles or overtaking, and once it has had orders.
    pub fn think_simply<A>(
        &mut self,
        species: &Species<LaneSensor, A>,
        driving: &Driving,
        view: &View<'_>,
        clock: Clock,
    ) {
        Self::think_simply_together([(self, *view)], species, driving, clock);
    }

    /// [`think_simply`](Self::think_simply) for each of `drivers`. The result is the same, and comes sooner.
    #[inline]
    pub fn think_simply_together<'a, 'v, A>(
        drivers: impl IntoIterator<Item = (&'a mut Self, View<'v>)>,
        species: &Species<LaneSensor, A>,
        driving: &Driving,
        clock: Clock,
    ) {
        let mut batch = FollowingBatch::new(clock.dt());
        for (agent, view) in drivers {
            let ahead = LaneAhead::exact(&view, species.sensor().range(), agent.body(), agent.intent());
            if agent.mind_mut().keeps_cruising(&ahead, &view)
                || agent.think_slowly(species, driving, &view, &ahead, clock)
            {
                agent.follow_in(&mut batch, &ahead);
            }
        }
        batch.follow();
    }

    /// Whether [`think_together`](Self::think_together) or [`think_simply`](Self::think_simply) will probably do no
    /// more than follow in the next step. A host can use it to prefetch less.
    #[inline]
    pub fn is_cruising(&self) -> bool {
        self.mind().is_cruising()
    }

    /// Returns whether following is left to do.
    #[inline(never)]
    fn think_slowly<A>(
        &mut self,
        species: &Species<LaneSensor, A>,
        driving: &Driving,
        view: &View<'_>,
        ahead: &LaneAhead,
        clock: Clock,
    ) -> bool {
        self.keep_in_character(species, driving, clock);
        self.know(clock, |driver, store| driver.list_all(view, species.sensor().range(), store));
        self.decide_with(species, clock, |driver, situation, controls| {
            driver.decide_simply(driving, ahead, view, situation, controls)
        })
    }
}
