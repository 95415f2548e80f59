//! The walker of all three scenarios. Its rule never changes; only what it perceives does.

use ca2rve_perception::*;
use rand::Rng;

use super::view;
use crate::replay::Recorder;

pub(super) const STEP: f64 = 0.1;
pub(super) const PACE: f64 = 1.4;
const ACCELERATION: f64 = 2.0;
/// The radius of a person.
pub(super) const RADIUS: f64 = 0.3;

/// What the walker should perceive: the wallet, or the other pedestrian.
pub(super) const SOUGHT: ObjectId = ObjectId(1);
/// The phone, or the car.
pub(super) const DISTRACTOR: ObjectId = ObjectId(2);

/// What the walker's task is about.
pub(super) const TASK: Category = Category(1);
pub(super) const PERSON: Category = Category(2);

/// Each prop reveals its velocity.
pub(super) type World = Scene<Vector3<f64>>;

/// A place in which the walker goes along the x axis.
pub(super) trait Stage {
    /// The x at which the walk begins and ends.
    const PATH: (f64, f64);
    /// What its objects are, by id from 1.
    const LABELS: &[&str];
    /// How a viewer is shown the first of them, if they move.
    const MOVING: &[&str] = &[];

    fn build(&self) -> Result<World, PerceptionError>;

    /// Brings the other actors to where they are at `now`.
    fn direct(&self, world: &mut World, now: f64) -> Result<(), PerceptionError>;

    /// The heading and the speed of an object that moves.
    fn motion(&self, _object: ObjectId, _now: f64) -> (f64, f64) {
        (0.0, 0.0)
    }

    fn reads_reflections(&self) -> bool {
        false
    }
}

/// A box at rest, of saliency 1.
pub(super) fn block(
    id: ObjectId,
    centre: [f64; 3],
    [x, y, z]: [f64; 3],
    dress: impl FnOnce(Object) -> Result<Object, PerceptionError>,
) -> Result<Prop<Vector3<f64>>, PerceptionError> {
    Ok(Prop::new(dress(Object::new(id, centre.into())?)?, Shape::cuboid(x, y, z)?, Vector3::zeros()))
}

/// The saliency of a distractor that began `seconds` ago. It keeps rising a little, which is how the
/// source keeps an object that changes from being inhibited.
pub(super) fn insistent(seconds: f64) -> f64 {
    30.0 + seconds
}

pub(super) struct Moment {
    pub(super) time: f64,
    pub(super) x: f64,
    pub(super) yaw: f64,
    pub(super) target: Option<ObjectId>,
}

#[derive(Default)]
pub(super) struct Walk {
    pub(super) moments: Vec<Moment>,
    /// When what is sought first reached the sensory store, and short-term memory.
    pub(super) sensed: Option<f64>,
    pub(super) perceived: Option<f64>,
    pub(super) collided: bool,
    pub(super) arrived: bool,
    /// The world at the end.
    pub(super) world: World,
}

/// Whether walking on from `head` leads within a metre of where a remembered person is going.
fn must_wait(memory: &mut ShortTermMemory<Vector3<f64>>, head: Point3<f64>, now: f64) -> bool {
    memory.query(&Query::of(PERSON), now).any(|person| {
        let offset = (person.position() + person.data() * (now - person.time()) - head).xy();
        let closing = (person.data() - Vector3::x() * PACE).xy();
        let soonest = (-offset.dot(&closing) / closing.norm_squared()).clamp(0.0, 2.0);
        (offset + closing * soonest).norm() < 1.0
    })
}

pub(super) fn walk<S: Stage>(
    stage: &S,
    rng: &mut impl Rng,
    recorder: &mut dyn Recorder,
) -> Result<Walk, PerceptionError> {
    let sight = Sight::default().with_mass_points(MassPoints::All);
    let senses = ((sight, stage.reads_reflections().then_some(Reflections::new(sight))), Hearing::default());
    let (faculties, policy) =
        (Faculties::default().with_release_on_rise(true), Salience::default().with_inhibition(0.0)?);
    let mut interests = Interests::new();
    interests.set(TASK, 0.3)?;

    let mut walk = Walk { world: stage.build()?, ..Walk::default() };
    let (mut mind, mut x, mut speed) = (Perceiver::new(), S::PATH.0, PACE);
    recorder.set(&view::set::<S>(&walk.world));
    for now in (0..300).map(|step| f64::from(step) * STEP) {
        stage.direct(&mut walk.world, now)?;
        let pose = Viewpoint::new(Point3::new(x, 0.0, 1.6), Vector3::x())?;
        mind.sense(&senses, &walk.world, &pose, &faculties, now);
        mind.attend(&policy, &interests, &pose, &faculties, now, rng);

        walk.moments.push(Moment { time: now, x, yaw: mind.gaze().yaw(), target: mind.gaze().target() });
        let is_sensed = mind.store().stimuli().iter().any(|stimulus| stimulus.object() == SOUGHT);
        walk.sensed = walk.sensed.or(is_sensed.then_some(now));
        recorder.step(&|| view::figures((stage, &walk.world), (&mind, &pose, speed), now));
        if walk.perceived.is_none() && mind.memory().recall(SOUGHT).is_some() {
            recorder.event("percept", &format!("The walker perceives the {}", S::LABELS[0]), &[view::WALKER]);
        }
        walk.perceived = walk.perceived.or(mind.memory().recall(SOUGHT).map(|_| now));
        let touches = |other: &Object| (other.position() - pose.position()).xy().norm() < 2.0 * RADIUS;
        walk.collided = walk.world.objects().any(|other| other.category() == PERSON && touches(other));
        walk.arrived = x >= S::PATH.1;
        if walk.collided {
            let seen = if walk.perceived.is_some() { "had seen" } else { "had not seen" };
            recorder.event(
                "collision",
                &format!("The walker runs into the pedestrian, whom it {seen}"),
                &[view::WALKER, SOUGHT],
            );
        }
        if walk.collided || walk.arrived {
            break;
        }

        let change =
            if must_wait(mind.memory_mut(), pose.position(), now) { -ACCELERATION } else { ACCELERATION };
        speed = (speed + change * STEP).clamp(0.0, PACE);
        x += speed * STEP;
    }
    Ok(walk)
}
