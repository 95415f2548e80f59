//! One step, as a list of stages.

use super::Simulation;
use crate::Event;
use crate::batches::BATCH;
use crate::collision::Wrecks;
use crate::people::Itinerants;
use crate::world::Referee;

/// With fewer agents, handing work to other threads costs more than it saves.
const PARALLEL_FROM: usize = 3 * BATCH;

impl Simulation {
    /// Advances by one step.
    pub fn step(&mut self) {
        let agents = self.members().len() + self.world.people.pedestrians().len();
        self.world.journal.begin_step();
        if self.world.scene.vehicle_count() != self.members().len() {
            self.world.freeze();
        }
        match self.world.setup.pool.clone().filter(|_| agents >= PARALLEL_FROM) {
            Some(pool) => pool.install(|| self.run_stages(true)),
            None => self.run_stages(false),
        }
        self.world.journal.end_step();
    }

    /// Advances by the whole number of steps nearest to `seconds`. Only the last step's events stay.
    /// Unless `seconds` is from 0 to 10⁹ it takes no step.
    pub fn run(&mut self, seconds: f64) {
        let steps =
            if (0.0..=1e9).contains(&seconds) { (seconds / self.clock().dt()).round() as u64 } else { 0 };
        for _ in 0..steps {
            self.step();
        }
    }

    fn run_stages(&mut self, parallel: bool) {
        self.levels.review(&mut self.world);
        self.insert_vehicles();
        self.levels.advance_queues(&mut self.world);
        self.sense_decide_and_move(parallel);
        self.remove_vehicles();
        Itinerants::step(&mut self.world, &mut self.timetable, &self.levels, &self.bays);
        self.freeze(parallel);
        self.detect_collisions(parallel);
        self.parking.let_drivers_out(&mut self.world, &mut self.levels);
        self.report_violations_and_near_misses();
        self.record_measures(parallel);
        self.fire_triggers();
    }

    /// Newcomers are checked against the frozen scene, and first move in the next step.
    fn insert_vehicles(&mut self) {
        self.bays.let_out(&mut self.world);
        self.fleet.replace_missing(&mut self.world, &mut self.levels);
        self.timetable.depart_due_trips(&mut self.world, &mut self.levels);
    }

    /// Each reads only the frozen scene and writes only to itself, so their order does not matter.
    fn sense_decide_and_move(&mut self, parallel: bool) {
        let world = &mut self.world;
        self.batches.step_drivers(world, parallel);
        world.people.step(&world.setup, world.scene.traffic(), world.clock, parallel, &mut world.journal);
        world.players.step(world.clock.dt());
        world.clock.tick();
    }

    /// Those go who have left the map, have parked, are towed away, or have come to a road with a queue.
    fn remove_vehicles(&mut self) {
        let Self { world, levels, wrecks, bays, .. } = self;
        for number in 0..world.journal.events().len() {
            match world.journal.events()[number] {
                Event::Left(id) => levels.retire(id, world),
                Event::Parked(id) if world.itinerants.contains(id) => {
                    let Some(member) = world.vehicles.get(id) else { continue };
                    let (seconds, metres) =
                        (world.now() - member.set_out.0, member.body().odometer() - member.set_out.1);
                    world.journal.record(Event::Arrived { agent: id, seconds, metres });
                    world.journal.record(Event::Left(id));
                    levels.retire(id, world);
                }
                Event::Parked(id) => bays.take_in(id, world),
                _ => {}
            }
        }
        wrecks.tow(world, levels);
        levels.rejoin_queues(world);
    }

    /// Makes the scene that everybody perceives in the next step.
    fn freeze(&mut self, parallel: bool) {
        let world = &mut self.world;
        world.vehicles.sort_for_locality(&world.setup.map, world.clock.steps());
        world.freeze_on(if parallel { rayon::current_num_threads() } else { 1 });
    }

    fn detect_collisions(&mut self, parallel: bool) {
        let mut contacts =
            self.detector.new_contacts(self.world.scene.footprints(), self.world.map(), parallel);
        let chassis = |id| self.world.vehicles.get(id).and_then(|member| member.body().chassis());
        contacts.retain(|pair| !pair.iter().any(|&id| chassis(id).is_some_and(|it| it.reports_contact)));
        contacts.iter().for_each(|&agents| self.wrecks.collide(agents, &mut self.world));
        let moves =
            |id| self.world.vehicles.get(id).is_some_and(|member| member.body().velocity().norm() > 0.0);
        if !contacts.is_empty() || self.detector.touching().iter().flatten().copied().any(moves) {
            Wrecks::press(self.detector.touching(), &mut self.world);
            self.world.freeze();
        }
    }

    fn report_violations_and_near_misses(&mut self) {
        let world = &mut self.world;
        let referee = Referee {
            map: &world.setup.map,
            traffic: world.scene.traffic(),
            bodies: world.scene.footprints(),
            speed_of: &|id| world.vehicles.get(id).map_or(0.0, |it| it.body().speed()),
        };
        world.players.report_violations(&referee, &mut world.journal);
        self.near_misses.report(world);
    }

    fn record_measures(&mut self, parallel: bool) {
        if let Some(recorder) = &mut self.recorder {
            recorder.record(&self.world, parallel);
        }
    }

    /// Comes last, so that triggers see all events of the step, and their commands act in the next.
    fn fire_triggers(&mut self) {
        let mut triggers = std::mem::take(&mut self.triggers);
        triggers.fire(self);
        self.triggers = triggers;
    }
}
