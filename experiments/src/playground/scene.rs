//! The park, and a free run in it.

use ca2rve::crowd::{Floor, NavMesh};
use ca2rve::deliberation::Tag;
use ca2rve::deliberation::needs::{Activities, Needs, Occupation, Tiredness, Urge};
use ca2rve::emotion::EmotionModel;
use ca2rve::people::{Fixture, Gathering, Grounds, Park, PeopleError, Senses, Stroller};
use ca2rve::personality::Prototype;
use ca2rve::{Clock, ObjectId, keyed_rng};
use rand::RngExt;

use super::stage::{self, Block};
use crate::replay::Recorder;

pub(super) const STEP: f64 = 0.1;
pub(super) const SIZE: [f64; 2] = [60.0, 40.0];
pub(super) const PEOPLE: u64 = 16;
const HEDGES: [Block; 2] = [[[18.0, 24.0], [19.0, 34.0]], [[36.0, 10.0], [46.0, 11.0]]];
const SIGHT: f64 = 10.0;

pub(super) fn grounds() -> Result<Grounds, PeopleError> {
    let floor =
        HEDGES.iter().fold(Floor::new().rectangle([0.0; 2], SIZE), |floor, &[a, b]| floor.block(a, b));
    Ok(Grounds::new(NavMesh::new(&floor)?))
}

pub(super) fn empty_park(grounds: &Grounds, seed: u64) -> Result<Gathering<Stroller>, PeopleError> {
    let species =
        Senses::default().with_sight(SIGHT)?.species().with_emotion(Some(EmotionModel::crossroads()));
    let park = Park::new(grounds.clone(), Activities::playground()?);
    Ok(Gathering::new(grounds, park, species, Clock::new(STEP)?, seed))
}

pub(super) fn bench([x, y]: [f64; 2]) -> Fixture {
    Fixture::new("bench", Activities::SIT, [x, y]).with_places([[x - 0.4, y], [x + 0.4, y]])
}

pub(super) fn seesaw([x, y]: [f64; 2]) -> Fixture {
    Fixture::new("seesaw", Activities::SEESAW, [x, y]).with_places([[x - 1.0, y], [x + 1.0, y]])
}

/// A child plays, and cares little for talk or exercise. An adult does not play.
pub(super) fn needs(
    park: &Park,
    is_child: bool,
    tiredness: Tiredness,
    sociability: f64,
) -> Result<Needs, PeopleError> {
    let tastes = if is_child {
        [(Activities::TALK, 0.5), (Activities::EXERCISE, 0.5)]
    } else {
        [(Activities::WHEEL, 0.0), (Activities::SEESAW, 0.0)]
    };
    let needs = Needs::new(park.activities(), tiredness, sociability)?;
    Ok(tastes
        .into_iter()
        .try_fold(needs, |needs, (activity, factor)| needs.with_fondness(activity, factor))?)
}

fn is_child(id: ObjectId) -> bool {
    id.0 < PEOPLE / 2
}

/// One person in one second.
#[derive(Clone, Copy)]
pub(super) struct Moment {
    pub goal: Tag,
    pub occupation: Occupation,
    /// Tiredness, happiness and anxiety.
    pub states: [f64; 3],
}

impl Moment {
    pub fn of(mind: &Stroller) -> Self {
        let ((goal, occupation), needs) = (mind.goal(), mind.needs());
        Self { goal, occupation, states: [needs.tiredness(), needs.happiness(), needs.anxiety()] }
    }
}

/// Sixteen newcomers are left to themselves. Returns each one's every second.
pub(super) fn free_run(
    seconds: u32,
    seed: u64,
    recorder: &mut dyn Recorder,
) -> Result<Vec<Vec<Moment>>, PeopleError> {
    let mut people = empty_park(&grounds()?, seed)?;
    let wheels =
        [[24.0, 14.0], [40.0, 26.0]].map(|at| Fixture::new("wheel", Activities::WHEEL, at).with_places([at]));
    let benches = [[12.0, 18.0], [33.0, 31.0], [47.0, 16.0]].map(bench);
    for fixture in benches.into_iter().chain(wheels).chain([seesaw([31.0, 20.0])]) {
        people.place(fixture)?;
    }
    for number in 0..PEOPLE {
        let mut rng = keyed_rng(seed, number, 1);
        let profile = Prototype::ALL[rng.random_range(0..Prototype::ALL.len())].sample(0.2, &mut rng);
        let tiredness = Tiredness::new(rng.random_range(500.0..1100.0), rng.random_range(0.7..1.3))?;
        let needs = needs(people.knowledge(), is_child(ObjectId(number)), tiredness, rng.random())?;
        let start = [15.0 + 2.0 * number as f64, rng.random_range(13.0..23.0)];
        people.add(profile, Stroller::new(needs, rng.random_range(1.0..1.4))?, start)?;
    }
    stage::show_set(recorder, &people, |name| match name {
        "bench" => [1.6, 0.6],
        "seesaw" => [2.8, 0.4],
        _ => [1.2, 1.2],
    });
    let group = |id| if is_child(id) { "child" } else { "adult" };
    stage::show_people(recorder, &people, group);
    let (mut lives, mut urges) = (vec![Vec::new(); PEOPLE as usize], [None; PEOPLE as usize]);
    for step in 0..seconds * 10 {
        people.step()?;
        stage::show_people(recorder, &people, group);
        for ((agent, life), urge) in people.people().iter().zip(&mut lives).zip(&mut urges) {
            life.extend((step % 10 == 9).then(|| Moment::of(agent.mind())));
            if std::mem::replace(urge, agent.mind().urge()) != *urge && *urge == Some(Urge::Anxious) {
                recorder.event("gives up", "Anxiety has grown too great.", &[agent.body().id()]);
            }
        }
    }
    Ok(lives)
}
