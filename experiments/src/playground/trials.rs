//! One or two people, and one thing to do.

use ca2rve::deliberation::needs::{Activities, Occupation, Tiredness};
use ca2rve::keyed_rng;
use ca2rve::people::{Grounds, PeopleError, Stroller};
use ca2rve::personality::Profile;

use super::scene::{self, Moment, SIZE, STEP};

pub(super) const BENCH: [f64; 2] = [23.0, 17.0];
const LIMIT: f64 = 300.0;

/// A tired adult's way to the bench.
pub(super) struct Walk {
    pub path: Vec<(f64, f64)>,
    /// The way walked over the shortest way, if it sat down.
    pub detour: Option<f64>,
    pub searched: bool,
}

/// It starts 15 m or more from a bench that it saw `age` seconds ago.
pub(super) fn to_bench(grounds: &Grounds, age: f64, seed: u64) -> Result<Walk, PeopleError> {
    let (mut people, bench, mut rng) =
        (scene::empty_park(grounds, seed)?, scene::bench(BENCH), keyed_rng(seed, 0, 2));
    let mut starts = (0..1000).filter_map(|_| grounds.draw(BENCH, SIZE[0], &mut rng));
    let start = starts.find(|start| (start - bench.position()).norm() >= 15.0).unwrap_or([1.0, 1.0].into());
    let needs = scene::needs(people.knowledge(), false, Tiredness::new(3600.0, 1.0)?.with_level(71.0)?, 0.5)?;
    let mut mind = Stroller::new(needs, 1.2)?;
    mind.recollect(people.place(bench.clone())?, &bench, -age)?;
    people.add(Profile::default(), mind, start)?;

    let shortest: f64 =
        grounds.mesh().path(start, BENCH, 0.2)?.windows(2).map(|leg| (leg[1] - leg[0]).norm()).sum();
    let (mut walk, mut length) =
        (Walk { path: vec![(start.x, start.y)], detour: None, searched: false }, 0.0);
    while people.clock().now() < LIMIT && walk.detour.is_none() {
        people.step()?;
        let (body, goal) = (people.people()[0].body(), people.people()[0].mind().goal());
        length += body.speed() * STEP;
        walk.searched |= goal == (Activities::SIT, Occupation::Searching);
        walk.detour = (goal == (Activities::SIT, Occupation::Doing)).then_some(length / shortest);
        walk.path
            .extend(people.clock().steps().is_multiple_of(5).then(|| (body.position().x, body.position().y)));
    }
    Ok(walk)
}

/// Every step of the first of so many `children`, who come upon a seesaw.
pub(super) fn on_seesaw(
    grounds: &Grounds,
    children: u32,
    neuroticism: f64,
    seed: u64,
) -> Result<Vec<Moment>, PeopleError> {
    let mut people = scene::empty_park(grounds, seed)?;
    people.place(scene::seesaw([31.0, 20.0]))?;
    let profile =
        Profile::five_factor([0.0, 0.0, 0.0, 0.0, neuroticism]).map_err(ca2rve::deliberation::Error::from)?;
    for number in 0..children {
        let needs = scene::needs(people.knowledge(), true, Tiredness::new(900.0, 1.0)?, 0.6)?;
        people.add(profile.clone(), Stroller::new(needs, 1.2)?, [26.0, 20.0 + f64::from(number)])?;
    }
    (0..1000).map(|_| people.step().map(|()| Moment::of(people.people()[0].mind()))).collect()
}
