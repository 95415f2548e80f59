//! Many visitors in the hall at once, and a scream among them.

use ca2rve::emotion::occ::OccModel;
use ca2rve::people::{Gathering, PeopleError, Visitor, Voice};
use ca2rve::{ObjectId, keyed_rng};

use super::hall::{self, ERRANDS, Hall, SIZE};
use super::participants;
use super::published::PARTICIPANTS;
use super::visit::FREE;
use crate::playground::stage;
use crate::replay::Recorder;

pub(super) const CROWD: usize = 80;
/// When the scream begins and ends, and when the run does.
pub(super) const SCREAM: (f64, f64) = (20.0, 21.5);
pub(super) const END: f64 = 70.0;
/// Where it comes from: the middle of the back wall.
const SOURCE: &str = "archaeology";
/// People in a real crowd walk about three times as fast as the participants did in virtual reality.
const HASTE: f64 = 3.0;

/// What became of one visitor.
#[derive(Clone, Copy, Default)]
pub(super) struct Fate {
    pub heard: bool,
    pub panicked_at: Option<f64>,
}

fn fill(
    hall: &Hall,
    emotion: OccModel,
    (count, free_until): (usize, f64),
    seed: u64,
) -> Result<Gathering<Visitor>, PeopleError> {
    let (mut people, mut rng) = (hall.open(emotion, seed)?, keyed_rng(seed, 0, 3));
    for _ in 0..100 * count {
        let number = people.people().len();
        let is_free = |[x, y]: [f64; 2]| {
            people
                .people()
                .iter()
                .all(|other| libm::hypot(other.body().position().x - x, other.body().position().y - y) > 0.6)
        };
        if let Some(point) = hall
            .grounds
            .draw([0.0; 2], SIZE[0], &mut rng)
            .filter(|it| number < count && is_free([it.x, it.y]))
        {
            let respondent = participants::draw(seed, number as u64, HASTE)?;
            let visitor =
                hall::admit(&people, Visitor::new(&respondent, free_until, ERRANDS.map(|it| it.1))?);
            people.add(respondent.profile().clone(), visitor, point)?;
        }
    }
    Ok(people)
}

/// One step, after which those who have reached an exit are gone.
fn step(people: &mut Gathering<Visitor>, recorder: &mut dyn Recorder) -> Result<(), PeopleError> {
    let gone: Vec<ObjectId> =
        people.people().iter().filter(|it| it.mind().has_left()).map(|it| it.body().id()).collect();
    gone.into_iter().try_for_each(|id| people.remove(id))?;
    people.step()?;
    stage::show_people(recorder, people, |_| "visitor");
    Ok(())
}

fn show(people: &Gathering<Visitor>, recorder: &mut dyn Recorder) {
    stage::show_set(recorder, people, hall::size_of);
    stage::show_people(recorder, people, |_| "visitor");
}

/// All 37 run their errands at once. Returns how many have left, and when the last did.
pub(super) fn together(
    hall: &Hall,
    emotion: OccModel,
    seed: u64,
    recorder: &mut dyn Recorder,
) -> Result<(usize, f64), PeopleError> {
    let mut people = fill(hall, emotion, (PARTICIPANTS, FREE), seed)?;
    show(&people, recorder);
    while !people.people().is_empty() && people.clock().now() < 1200.0 {
        step(&mut people, recorder)?;
    }
    Ok((PARTICIPANTS - people.people().len(), people.clock().now()))
}

pub(super) fn scream(
    hall: &Hall,
    emotion: OccModel,
    seed: u64,
    recorder: &mut dyn Recorder,
) -> Result<Vec<Fate>, PeopleError> {
    let mut people = fill(hall, emotion, (CROWD, END), seed)?;
    let source =
        people.fixtures().find(|(_, fixture)| fixture.name() == SOURCE).map_or(ObjectId(0), |it| it.0);
    let (mut fates, mut screaming) = (vec![Fate::default(); people.people().len()], false);
    show(&people, recorder);
    while people.clock().now() < END {
        let now = people.clock().now();
        if !std::mem::replace(&mut screaming, (SCREAM.0..SCREAM.1).contains(&now)) && screaming {
            recorder.event("scream", "Somebody screams at the archaeology booth.", &[]);
        }
        people.set_voice(source, screaming.then_some(Voice::Scream))?;
        step(&mut people, recorder)?;
        for agent in people.people() {
            let (id, percepts) = (agent.body().id(), agent.perceiver().memory().percepts());
            let fate = &mut fates[id.0 as usize];
            fate.heard |= percepts.iter().any(|percept| percept.data().voice == Some(Voice::Scream));
            if agent.mind().is_panicking() && fate.panicked_at.is_none() {
                fate.panicked_at = Some(now);
                let why = if fate.heard { "It heard the scream." } else { "It caught the fear of others." };
                recorder.event("panic", why, &[id]);
            }
        }
    }
    Ok(fates)
}
