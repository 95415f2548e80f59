//! A stealth guard who hears every bang, grows suspicious by exposure, warns an ally, and survives saving.
//!
//! `cargo run -p ca2rve-perception --features scene --example guard`

use ca2rve_perception::*;
use rand::SeedableRng;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const THIEF: ObjectId = ObjectId(1);
const INTRUDER: Category = Category(1);
const RATE: u32 = 60;
/// The frames in which the thief drops something, each for that one frame, and the one in which the game is saved.
const BANGS: [u32; 4] = [61, 164, 267, 602];
const SAVED: u32 = 9 * RATE;

/// He decides from his own memory, and never from the yard.
#[derive(serde::Serialize, serde::Deserialize)]
struct Guard {
    post: Point3<f64>,
    facing: Vector3<f64>,
    mind: Perceiver<()>,
    /// From 0 to 1.
    suspicion: f64,
}

impl Guard {
    fn at(x: f64, y: f64) -> Self {
        Self { post: Point3::new(x, y, 1.7), facing: Vector3::x(), mind: Perceiver::new(), suspicion: 0.0 }
    }

    fn pose(&self) -> Result<Viewpoint> {
        Ok(Viewpoint::new(self.post, self.facing)?)
    }

    fn turn_to_the_latest(&mut self) {
        if let Some(percept) = self.mind.memory().recall(THIEF) {
            self.facing = (percept.position() - self.post).xy().push(0.0);
        }
    }
}

/// It is dusk, and the thief is behind the guard's back, and behind a shed.
fn yard() -> Result<Scene<()>> {
    let mut yard = Scene::new();
    yard.set_conditions(Conditions::default().with_light(0.6)?.with_noise(30.0)?);
    let shed = Object::new(ObjectId(2), Point3::new(-12.0, 0.0, 1.5))?.with_senses(&[]);
    yard.insert(Prop::new(shed, Shape::cuboid(3.0, 6.0, 3.0)?, ()))?;
    let thief = Object::new(THIEF, Point3::new(-16.0, -2.0, 0.9))?.with_category(INTRUDER);
    yard.insert(Prop::new(thief, Shape::capsule(0.3, 1.8)?, ()))?;
    Ok(yard)
}

fn story() -> Result<Vec<(f64, &'static str)>> {
    let (mut yard, mut rng, mut story) = (yard()?, rand_pcg::Pcg32::seed_from_u64(1), Vec::new());
    let (sight, hearing, faculties) =
        (Sight::default().with_range(50.0)?, Hearing::default(), Faculties::default());
    // The ally is too far off to hear anything.
    let (mut guard, mut ally) = (Guard::at(0.0, 0.0), Guard::at(150.0, 0.0));
    let (mut began, dt) = (0, 1.0 / f64::from(RATE));

    for frame in 0..20 * RATE {
        if frame == SAVED {
            // The game that loads them starts its clock at 0.
            (guard, ally) = serde_json::from_str(&serde_json::to_string(&(guard, ally))?)?;
            for it in [&mut guard, &mut ally] {
                it.mind.shift_clock(-f64::from(SAVED) * dt)?;
            }
            began = SAVED;
            story.push((f64::from(frame) * dt, "is saved and loaded"));
        }
        let now = f64::from(frame - began) * dt;
        let mut tell = |event| story.push((f64::from(frame) * dt, event));
        yard.update(THIEF, |thief| thief.with_position(thief.position() + Vector3::new(0.2, 0.8, 0.0) * dt))?;
        let (thief, pose) = (yard.object(THIEF).ok_or("the thief has gone")?, guard.pose()?);

        let bang = thief.with_sound(Some(Sound::new(110.0)?));
        if BANGS.contains(&frame) && guard.mind.hear(&hearing, &yard, &bang, &pose, &faculties, now) {
            tell("hears a bang");
        }
        guard.mind.sense(&sight, &yard, &pose, &faculties, now);
        guard.mind.attend(&Salience::default(), &Interests::new(), &pose, &faculties, now, &mut rng);
        guard.turn_to_the_latest();

        // The meter fills in a second in full view close by, and drains in twenty.
        let (exposure, before) =
            (sight.exposure(&yard, &thief, &guard.mind.gaze().apply(&pose)), guard.suspicion);
        guard.suspicion = (before + if exposure > 0.0 { exposure * dt } else { -dt / 20.0 }).clamp(0.0, 1.0);
        if before < 0.3 && guard.suspicion >= 0.3 {
            tell("grows suspicious");
        }
        if let Some(percept) =
            guard.mind.memory().recall(THIEF).filter(|_| before < 1.0 && guard.suspicion == 1.0)
        {
            ally.mind.be_told(percept, &faculties, now);
            ally.turn_to_the_latest();
            tell(if ally.facing.x < 0.0 {
                "warns his ally, who turns round"
            } else {
                "warns his ally in vain"
            });
        }
    }
    Ok(story)
}

fn main() -> Result<()> {
    for (time, event) in story()? {
        println!("{time:5.1} s  The guard {event}.");
    }
    Ok(())
}

#[test]
fn the_guard_hears_every_bang_and_goes_on_after_loading() {
    let story = story().unwrap();
    let time_of =
        |event| story.iter().find(|it| it.1 == event).unwrap_or_else(|| panic!("{event}: {story:?}")).0;
    assert_eq!(story.iter().filter(|it| it.1 == "hears a bang").count(), BANGS.len());
    assert!(time_of("grows suspicious") > 7.0, "the shed hides the thief until then: {story:?}");
    let (loaded, warned) = (time_of("is saved and loaded"), time_of("warns his ally, who turns round"));
    assert!(loaded < warned && time_of("grows suspicious") + 1.0 < warned, "{story:?}");
}
