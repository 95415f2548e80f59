//! One agent alone in the hall, as each participant was.

use ca2rve::deliberation::bdi::{Action, Respondent};
use ca2rve::emotion::occ::{OccModel, OccState};
use ca2rve::people::{PeopleError, Visitor};

use super::hall::{self, ENTRANCE, ERRANDS, Hall, STEP};

/// The seconds of free wandering.
pub(super) const FREE: f64 = 60.0;
const LIMIT: f64 = 3.0 * 3600.0;

pub(super) struct Visit {
    /// It found all three booths, and left.
    pub completed: bool,
    pub distance: f64,
    pub time: f64,
    pub asked: bool,
    pub same_door: bool,
    /// As it left.
    pub emotions: OccState,
    pub path: Vec<(f64, f64)>,
}

pub(super) fn run(
    hall: &Hall,
    emotion: &OccModel,
    respondent: &Respondent,
    seed: u64,
) -> Result<Visit, PeopleError> {
    let mut people = hall.open(emotion.clone(), seed)?;
    let visitor = hall::admit(&people, Visitor::new(respondent, FREE, ERRANDS.map(|it| it.1))?);
    people.add(respondent.profile().clone(), visitor, ENTRANCE)?;
    let (mut distance, mut path) = (0.0, Vec::new());
    while !people.people()[0].mind().has_left() && people.clock().now() < LIMIT {
        let body = people.people()[0].body();
        path.extend(
            people.clock().steps().is_multiple_of(20).then(|| (body.position().x, body.position().y)),
        );
        people.step()?;
        distance += people.people()[0].body().speed() * STEP;
    }
    let (mind, body) = (people.people()[0].mind(), people.people()[0].body());
    Ok(Visit {
        completed: mind.has_left() && mind.failed().is_empty(),
        distance,
        time: people.clock().now(),
        asked: mind.bdi().experience().tally(Action::SeekInformation).0 > 0,
        same_door: (body.position() - hall.fixtures[0].position()).norm() < 2.0,
        emotions: mind.bdi().emotions().clone(),
        path,
    })
}
