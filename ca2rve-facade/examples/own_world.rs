//! Three people wait to cross a busy road, in a world that is only a list of cars. Each wants a gap
//! that suits their personality, and waiting wears it down.

use ca2rve::emotion::{EmotionModel, Incident};
use ca2rve::perception::{Modality, Point3, SensoryStore, Stimulus, Vector3, Viewpoint};
use ca2rve::personality::{Prototype, TaskParameter};
use ca2rve::{Agent, Body, Clock, DecisionModule, ObjectId, Sensor, Situation, Species};

const CAR_SPEED: f64 = 10.0;
const ROAD_WIDTH: f64 = 3.0;

/// Sees the cars that come up the x axis toward the crossing at 0.
struct Eyes;

impl Sensor<[f64]> for Eyes {
    type Data = ();

    fn sense(&self, cars: &[f64], _: &Viewpoint, store: &mut SensoryStore<()>) {
        for (id, &x) in (0..).zip(cars).filter(|(_, x)| (-100.0..5.0).contains(*x)) {
            store.add(Stimulus::new(ObjectId(id), Modality::Sight, Point3::new(x, 1.5, 0.0), ()));
        }
    }
}

/// Walks north when asked to. It holds the metres from the kerb.
struct Legs(f64);

impl Body for Legs {
    type Intent = bool;
    type Ground = ();

    fn viewpoint(&self) -> Viewpoint {
        Viewpoint::new(Point3::new(0.0, self.0, 0.0), -Vector3::x()).unwrap_or_default()
    }

    fn act(&mut self, &walk: &bool, (): &(), clock: Clock) {
        self.0 += if walk { 1.5 * clock.dt() } else { 0.0 };
    }
}

/// Sets off once no car that it knows of arrives within the gap that it wants.
struct Crosser {
    waiting: Incident,
}

impl DecisionModule<Legs> for Crosser {
    type Percept = ();
    type Knowledge = TaskParameter;

    fn decide(&mut self, gap: &TaskParameter, situation: &mut Situation<'_, (), Legs>, walk: &mut bool) {
        let (wanted, now) = (gap.value(situation.character().dynamic_profile()), situation.clock().now());
        let arrival = |car: &Stimulus<()>| car.time() - car.position().x / CAR_SPEED - now;
        *walk |= !situation.memory().percepts().iter().any(|car| (-0.5..wanted).contains(&arrival(car)));
        if !*walk {
            situation.feel(&self.waiting);
        }
    }

    fn wants(&self, _: &Stimulus<()>) -> bool {
        true
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Seconds, from the traits O, C, E, A and N: the conscientious and agreeable want more.
    let gap = TaskParameter::linear(5.0, &[0.0, 1.5, 0.0, 2.0, 0.0], 2.5..=8.0)?;
    for (mood, emotion) in [("without emotion", None), ("with emotion", Some(EmotionModel::crossroads()))] {
        println!("{mood}:");
        let species = Species::new(Eyes).with_emotion(emotion);
        for (seed, kind) in (0..).zip(Prototype::DRIVERS) {
            let mind = Crosser { waiting: Incident::new(&[0.02, 0.0])? };
            let (mut agent, mut clock) =
                (Agent::new(kind.profile(), mind, Legs(0.0), seed), Clock::new(0.1)?);
            // The traffic thins out: each gap is a fifth of a second longer than the one before.
            let mut cars: Vec<_> = (0..40).map(f64::from).map(|n| -CAR_SPEED * n * (2.0 + 0.1 * n)).collect();
            while agent.body().0 < ROAD_WIDTH {
                agent.think(&species, &gap, cars.as_slice(), clock);
                agent.act(&(), clock);
                cars.iter_mut().for_each(|x| *x += CAR_SPEED * clock.dt());
                clock.tick();
            }
            let wanted = gap.value(agent.character().dynamic_profile());
            println!("{kind:>17} is across after {:3.0} s, wanting a gap of {wanted:.1} s", clock.now());
        }
    }
    Ok(())
}
