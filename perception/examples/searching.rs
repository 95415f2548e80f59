//! A guard who hears a thief, sees him, loses him, searches, and forgets.
//!
//! `cargo run -p ca2rve-perception --features scene --example searching`

use ca2rve_perception::*;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

const THIEF: ObjectId = ObjectId(1);
const INTRUDER: Category = Category(1);
const POST: Point3<f64> = Point3::new(0.0, 0.0, 1.7);
const STEP: f64 = 0.1;

type Yard = Scene<&'static str>;

fn yard() -> Result<Yard, PerceptionError> {
    let mut yard = Scene::new();
    yard.set_conditions(Conditions::default().with_light(0.6)?.with_noise(30.0)?);
    let shed = Object::new(ObjectId(2), Point3::new(-14.0, 14.0, 1.5))?.with_senses(&[]);
    yard.insert(Prop::new(shed, Shape::cuboid(6.0, 6.0, 3.0)?, "a shed"))?;
    let thief = Object::new(THIEF, Point3::new(-16.0, 4.0, 0.9))?.with_category(INTRUDER);
    yard.insert(
        Prop::new(thief, Shape::capsule(0.3, 1.8)?, "something")
            .revealing(Modality::Hearing, Clarity::new(0.4), "a bucket falling over")
            .revealing(Modality::Sight, Clarity::new(0.4), "a man with a sack"),
    )?;
    Ok(yard)
}

/// He creeps up behind the guard, trips at 3 s, freezes, and runs off behind the shed.
fn move_thief(yard: &mut Yard, now: f64) -> Result<(), PerceptionError> {
    let velocity = match now {
        ..3.0 => Vector3::x(),
        ..5.0 => Vector3::zeros(),
        ..7.0 => Vector3::new(-3.5, 2.0, 0.0),
        ..20.0 => Vector3::new(-1.5, 4.0, 0.0),
        _ => Vector3::zeros(),
    };
    let clatter = (3.0..3.8).contains(&now).then_some(Sound::new(75.0)?);
    yard.update(THIEF, |thief| thief.with_sound(clatter).with_position(thief.position() + velocity * STEP))
}

/// The guard's own state. He decides from his memories, and never from the yard.
struct Guard {
    position: Point3<f64>,
    facing: Vector3<f64>,
    goal: Point3<f64>,
    plan: &'static str,
    past: LongTermMemory<&'static str>,
    failed_recalls: u32,
}

impl Guard {
    /// Once a second, when there is nobody in sight or earshot.
    fn think_back(&mut self, now: f64, rng: &mut Pcg32) {
        let recalled = self.past.recall_kind(INTRUDER, now, rng).map(|recollection| recollection.detail);
        self.failed_recalls = if recalled.is_some() { 0 } else { self.failed_recalls + 1 };
        (self.plan, self.goal) = match recalled {
            Some(Detail::Exact(percept)) => ("goes to where he last saw him", percept.position()),
            Some(Detail::Nearby { centre, side }) => {
                let mut spread = || side * rng.random_range(-0.5..0.5);
                ("searches the area", centre + Vector3::new(spread(), spread(), 0.0))
            }
            Some(_) => ("goes back to his post, uneasy", POST),
            None if self.failed_recalls > 8 => ("keeps watch", POST),
            None => (self.plan, self.goal),
        };
    }

    fn walk(&mut self) {
        let way = (self.goal - self.position).xy().push(0.0);
        if way.norm() > 0.5 {
            self.facing = way.normalize();
            self.position += self.facing * 1.2 * STEP;
        }
    }
}

fn story() -> Result<Vec<(f64, String)>, PerceptionError> {
    let (mut yard, mut rng, mut story) = (yard()?, Pcg32::seed_from_u64(1), Vec::new());
    let sight = Sight::default().with_range(30.0)?.with_longer_range_once_seen(1.5)?;
    let senses = (sight.with_vision(Vision::default()), Hearing::default());
    let (faculties, mut interests) = (Faculties::default(), Interests::new());
    interests.set(INTRUDER, 0.5)?;

    let past = LongTermMemory::new(Retention::default().with_stages(15.0, 35.0, 60.0)?.with_area(8.0)?);
    let mut guard = Guard {
        position: POST,
        facing: Vector3::x(),
        goal: POST,
        plan: "keeps watch",
        past,
        failed_recalls: 0,
    };
    let mut mind = Perceiver::new();
    let lately = Query::of(INTRUDER).no_older_than(1.5)?;
    let mut alarms = [("hears", Modality::Hearing), ("sees", Modality::Sight)]
        .map(|(verb, sense)| (verb, Subscription::new(lately.through(sense))));

    for step in 0..900 {
        let (now, plan) = (f64::from(step) * STEP, guard.plan);
        move_thief(&mut yard, now)?;
        let pose = Viewpoint::new(guard.position, guard.facing)?;
        mind.sense(&senses, &yard, &pose, &faculties, now);
        mind.attend(&Salience::default(), &interests, &pose, &faculties, now, &mut rng);
        guard.past.consolidate(mind.memory(), now);
        for (verb, alarm) in &mut alarms {
            alarm.update(mind.memory(), now, |event| match event {
                Awareness::Noticed(percept) => story.push((now, format!("{verb} {}", percept.data()))),
                Awareness::Lost(_) => story.push((now, format!("{verb} him no more"))),
                _ => {}
            });
        }
        if let Some(percept) = mind.memory().recall(THIEF).filter(|percept| lately.matches(percept, now)) {
            (guard.plan, guard.goal, guard.failed_recalls) = ("gives chase", percept.position(), 0);
        } else if step % 10 == 0 {
            guard.think_back(now, &mut rng);
        }
        if guard.plan != plan {
            story.push((now, guard.plan.to_owned()));
        }
        guard.walk();
    }
    Ok(story)
}

fn main() -> Result<(), PerceptionError> {
    for (time, event) in story()? {
        println!("{time:5.1} s  The guard {event}.");
    }
    Ok(())
}

#[test]
fn the_guard_hears_sees_searches_and_forgets() {
    let story = story().unwrap();
    let mut events = story.iter().map(|(_, event)| event);
    assert!(story[0].0 > 3.0, "he has no eyes in the back of his head");
    for expected in ["hears a bucket", "sees a man", "sees him no more", "searches", "uneasy", "keeps watch"]
    {
        assert!(events.any(|event| event.contains(expected)), "no {expected:?} in its turn in {story:?}");
    }
}
