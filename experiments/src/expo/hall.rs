//! The hall. Its plan was never published, so this one follows the description in section 4.3.

use ca2rve::Clock;
use ca2rve::crowd::{Floor, NavMesh};
use ca2rve::deliberation::Tag;
use ca2rve::emotion::occ::OccModel;
use ca2rve::people::{Fair, Fixture, Gathering, Grounds, PeopleError, Senses, Visitor};
use ca2rve::perception::Hearing;

pub(super) const STEP: f64 = 0.1;
pub(super) const SIZE: [f64; 2] = [18.0, 12.0];
pub(super) const ENTRANCE: [f64; 2] = [0.8, 0.8];
pub(super) const EXIT: Tag = Tag(100);
/// Centre back, front right, and middle left.
pub(super) const ERRANDS: [(&str, Tag); 3] =
    [("archaeology", Tag(4)), ("physics", Tag(13)), ("education", Tag(17))];
/// How far a booth's sign can be read, and how far a voice carries over the din.
const SIGHT: f64 = 8.0;
const EARSHOT: f64 = 5.0;
const BOOTH: f64 = 1.8;

/// Rows of booths: the west end, the front, how many, and the depth to the north of the front.
const ROWS: [(f64, f64, u16, f64); 6] = [
    (0.9, 10.8, 8, 1.2),
    (6.3, 1.2, 6, -1.2),
    (2.6, 4.7, 3, 1.3),
    (2.6, 7.3, 3, -1.3),
    (10.0, 4.7, 3, 1.3),
    (10.0, 7.3, 3, -1.3),
];

pub(super) struct Hall {
    pub grounds: Grounds,
    /// The entrance comes first.
    pub fixtures: Vec<Fixture>,
}

impl Hall {
    pub fn new() -> Result<Self, PeopleError> {
        let mut floor = Floor::new().rectangle([0.0; 2], SIZE);
        let mut fixtures =
            vec![Fixture::new("exit", EXIT, ENTRANCE), Fixture::new("exit", EXIT, [17.2, 11.2])];
        let mut tags = (0..).map(Tag);
        for (west, front, count, depth) in ROWS {
            floor = floor.block([west, front], [west + BOOTH * f64::from(count), front + depth]);
            for (place, tag) in (0..count).map(f64::from).zip(&mut tags) {
                let name = ERRANDS
                    .iter()
                    .find(|it| it.1 == tag)
                    .map_or(format!("booth {}", tag.0 + 1), |it| it.0.to_owned());
                fixtures.push(Fixture::new(
                    name,
                    tag,
                    [west + BOOTH * (place + 0.5), front - 0.4_f64.copysign(depth)],
                ));
            }
        }
        let help = [("map", [0.6, 5.0]), ("map", [17.4, 7.0]), ("information", [4.2, 0.6])];
        fixtures.extend(help.map(|(name, point)| Fixture::information(name, point)));
        Ok(Self { grounds: Grounds::new(NavMesh::new(&floor)?), fixtures })
    }

    /// The hall with nobody in it.
    pub fn open(&self, emotion: OccModel, seed: u64) -> Result<Gathering<Visitor>, PeopleError> {
        let fair = Fair::new(self.grounds.clone(), emotion, EXIT).with_directory(self.fixtures.clone());
        let senses =
            Senses::default().with_sight(SIGHT)?.with_hearing(Hearing::default().with_range(EARSHOT)?);
        let mut people = Gathering::new(&self.grounds, fair, senses.species(), Clock::new(STEP)?, seed);
        self.fixtures.iter().try_for_each(|fixture| people.place(fixture.clone()).map(drop))?;
        Ok(people)
    }
}

/// Tells a visitor of the door that it came in by.
pub(super) fn admit(people: &Gathering<Visitor>, mut visitor: Visitor) -> Visitor {
    people.fixtures().take(1).for_each(|(id, entrance)| visitor.recollect(id, entrance));
    visitor
}

pub(super) fn size_of(name: &str) -> [f64; 2] {
    if matches!(name, "exit" | "map" | "information") { [0.9, 0.9] } else { [BOOTH - 0.2, 0.4] }
}
