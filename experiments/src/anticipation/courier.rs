//! A courier's round, as a mission.

use ca2rve::Clock;
use ca2rve::deliberation::Tag;
use ca2rve::deliberation::choice::Repertoire;
use ca2rve::deliberation::foresight::{Condition, Mission, Outcome, Phase, Progress, Stage};
use ca2rve::deliberation::life::{Life, Lifestyle, Task};
use ca2rve::people::{Fixture, Gathering, PeopleError, Resident, Senses};
use ca2rve::personality::Profile;

use super::town::{self, HOME, HOUR, SPEED, STEP};
use crate::playground::stage;
use crate::replay::Recorder;

const DEPOT: Tag = Tag(10);
const BAKER: Tag = Tag(11);
const CHEMIST: Tag = Tag(12);
const CLOSED: Tag = Tag(13);
const BAG: Tag = Tag(14);
const LIMIT: f64 = 6.0 * HOUR;

/// What stands between the courier and the second customer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Street {
    Open,
    /// A sign in the street says that it is closed.
    Closed,
    /// The customer's yard has no way in.
    WalledIn,
}

pub(super) struct Round {
    pub outcome: Option<Outcome>,
    pub is_over: bool,
    /// What was done, in order.
    pub actions: Vec<String>,
    pub path: Vec<(f64, f64)>,
    pub fixtures: Vec<Fixture>,
}

fn plan() -> ca2rve::deliberation::Result<(Lifestyle, Mission)> {
    let tasks = [
        ("load", Task::new(0.1)?.at(DEPOT).takes(BAG)),
        ("deliver to the baker", Task::new(0.1)?.at(BAKER)),
        ("deliver to the chemist", Task::new(0.1)?.at(CHEMIST).leaves(BAG)),
        ("return the parcels", Task::new(0.1)?.at(DEPOT).leaves(BAG)),
        ("go home", Task::new(0.1)?.at(HOME)),
    ];
    let mut builder = Repertoire::builder();
    for (name, _) in &tasks {
        builder.action(name);
    }
    let repertoire =
        builder.sequence("deliver", ["deliver to the baker", "deliver to the chemist"]).build()?;
    let stage = |name| repertoire.find(name).map(Stage::new);
    let mission = Mission::new(0.8, [stage("load")?, stage("deliver")?])?
        .aborts_if(Condition::Perceives(CLOSED, 0.5))?
        .falls_back_on(stage("return the parcels")?)
        .ends_with(stage("go home")?);
    let lifestyle = Lifestyle::new(repertoire.clone(), HOUR)?;
    Ok((
        tasks
            .into_iter()
            .try_fold(lifestyle, |it, (name, task)| it.with_task(repertoire.find(name)?, task))?,
        mission,
    ))
}

pub(super) fn deliver(street: Street, seed: u64, recorder: &mut dyn Recorder) -> Result<Round, PeopleError> {
    let (lifestyle, mission) = plan()?;
    let mut people =
        Gathering::new(&town::grounds()?, lifestyle, Senses::default().species(), Clock::new(STEP)?, seed);
    let mut fixtures = vec![
        Fixture::new("home", HOME, [4.0, 4.0]),
        Fixture::new("depot", DEPOT, [8.0, 25.0]),
        Fixture::new("baker", BAKER, [26.0, 10.0]),
        Fixture::new(
            "chemist",
            CHEMIST,
            if street == Street::WalledIn { [85.0, 13.0] } else { [72.0, 15.0] },
        ),
    ];
    let mut life = Life::new(SPEED)?;
    fixtures.iter().try_for_each(|site| life.learn_address(site.tag(), site.position().into()))?;
    life.assign(mission, 0.0)?;
    fixtures.extend((street == Street::Closed).then(|| Fixture::new("road closed", CLOSED, [54.0, 13.0])));
    fixtures.iter().try_for_each(|fixture| people.place(fixture.clone()).map(drop))?;
    let courier = people.add(Profile::default(), Resident::new(life, SPEED)?, [4.0, 4.0])?;

    stage::show_set(recorder, &people, |name| if name == "road closed" { [0.5, 9.0] } else { [4.0, 4.0] });
    stage::show_people(recorder, &people, |_| "courier");
    let mut round = Round { outcome: None, is_over: false, actions: Vec::new(), path: Vec::new(), fixtures };
    while !round.is_over && people.clock().now() < LIMIT {
        people.step()?;
        stage::show_people(recorder, &people, |_| "courier");
        let (body, life) = (people.people()[0].body(), people.people()[0].mind().life());
        round.path.push((body.position().x, body.position().y));
        round.actions.extend(
            life.action()
                .filter(|it| it.1 == Phase::Perform)
                .map(|it| people.knowledge().repertoire().name(it.0).to_owned()),
        );
        round.actions.dedup();
        let outcome = life.mission().and_then(Progress::outcome);
        if std::mem::replace(&mut round.outcome, outcome) != outcome && outcome == Some(Outcome::Aborted) {
            recorder.event("aborted", "The courier sees that the road is closed.", &[courier]);
        }
        round.is_over = life.mission().is_some_and(Progress::is_over);
    }
    Ok(round)
}
