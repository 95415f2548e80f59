//! Places that offer something to do.

use ca2rve::deliberation::Tag;
use ca2rve::deliberation::needs::Activities;
use ca2rve::people::{Fixture, daily};
use serde::{Deserialize, Serialize};

use crate::SimulationError;

/// What visitors know the exits by, and the first of the booths.
pub(super) const EXIT: Tag = Tag(30);
const FIRST_BOOTH: u16 = 100;
const MOST_PLACES: usize = 60_000;
/// The two ends of a seesaw are this far from its middle, in metres.
const SEESAW: f64 = 0.8;

const PASTIMES: [(&str, Tag); 4] = [
    ("sit", Activities::SIT),
    ("exercise", Activities::EXERCISE),
    ("wheel", Activities::WHEEL),
    ("seesaw", Activities::SEESAW),
];
pub(super) const SITES: [(&str, Tag); 4] =
    [("home", daily::HOME), ("work", daily::WORK), ("shop", daily::SHOP), ("leisure", daily::LEISURE)];

/// A point on the floor or by the street at which people can do something.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[must_use]
pub struct Place {
    /// Its name.
    pub name: String,
    /// For strollers `sit`, `exercise`, `wheel` or `seesaw`. For residents `home`, `work`, `shop` or `leisure`. For visitors
    /// `booth` or `information`.
    pub offers: String,
    /// Where.
    pub at: [f64; 2],
    /// Where each stroller who uses it stays. By default there is room for one, and on a seesaw for two.
    #[serde(default)]
    pub seats: Vec<[f64; 2]>,
}

impl Place {
    /// A place that [`offers`](Self::offers) something.
    pub fn new(name: &str, offers: &str, at: [f64; 2]) -> Self {
        Self { name: name.into(), offers: offers.into(), at, seats: Vec::new() }
    }

    /// Sets its [`seats`](Self::seats).
    pub fn with_seats(self, seats: impl IntoIterator<Item = [f64; 2]>) -> Self {
        Self { seats: Vec::from_iter(seats), ..self }
    }

    /// `number` is its index among all places.
    pub(super) fn fixture(&self, number: usize) -> Result<Fixture, SimulationError> {
        let Self { name, offers, at: [x, y], seats } = self;
        let fault = |cause: &str| Err(SimulationError::Setting(format!("place {name:?}: {cause}")));
        let among =
            |known: [(&str, Tag); 4]| known.into_iter().find(|(word, _)| word == offers).map(|(_, tag)| tag);
        match (among(PASTIMES), among(SITES), offers.as_str()) {
            _ if number >= MOST_PLACES => fault("there are more than the limit of 60,000 places"),
            (Some(tag), ..) => {
                let usual = if tag == Activities::SEESAW {
                    vec![[x - SEESAW, *y], [x + SEESAW, *y]]
                } else {
                    vec![self.at]
                };
                Ok(Fixture::new(name, tag, self.at).with_places(if seats.is_empty() {
                    usual
                } else {
                    seats.clone()
                }))
            }
            (_, Some(_), _) | (_, _, "booth" | "information") if !seats.is_empty() => {
                fault("only a pastime has seats")
            }
            (_, Some(tag), _) => Ok(Fixture::new(name, tag, self.at)),
            (_, _, "booth") => Ok(Fixture::new(name, Tag(FIRST_BOOTH + number as u16), self.at)),
            (_, _, "information") => Ok(Fixture::information(name, self.at)),
            _ => fault(
                "it offers sit, exercise, wheel, seesaw, home, work, shop, leisure, booth or information",
            ),
        }
    }
}

pub(super) fn is_booth(fixture: &Fixture) -> bool {
    (FIRST_BOOTH..u16::MAX).contains(&fixture.tag().0)
}
