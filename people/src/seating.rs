//! Who holds which place at fixtures and in conversations.

use std::collections::BTreeMap;

use ca2rve_deliberation::Tag;
use ca2rve_deliberation::needs::Places;
use ca2rve_perception::ObjectId;

use crate::{Conduct, Cue, Fixture, OnFoot, Point, Seat};

/// A place can be claimed from so many metres away.
pub(crate) const ARMS_LENGTH: f64 = 2.5;
/// The places in a conversation, with that of the one who started it.
const CIRCLE: u8 = 4;

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Venue {
    activity: Tag,
    centre: Point,
    /// None for a conversation.
    points: Vec<Point>,
    places: Places<ObjectId>,
}

/// The places of every fixture and person that offers something.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Seating(BTreeMap<ObjectId, Venue>);

impl Seating {
    /// Whether nothing offers a place.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn open(&mut self, id: ObjectId, fixture: &Fixture) {
        let (activity, centre, points) = (fixture.tag(), fixture.position(), fixture.places().to_vec());
        if !points.is_empty() {
            self.0.insert(id, Venue { activity, centre, places: Places::new(points.len() as u8), points });
        }
    }

    pub(crate) fn close(&mut self, id: ObjectId) {
        self.0.remove(&id);
    }

    /// `cue`, with what `id` offers.
    pub(crate) fn advertise(&self, id: ObjectId, cue: Cue) -> Cue {
        self.0.get(&id).map_or(cue, |Venue { activity, places, .. }| {
            cue.offering(*activity, places.free() as u8, places.holders().count() as u8)
        })
    }

    /// Gives up, opens and takes places as `conduct` says. People are served in order of id.
    pub(crate) fn settle(&mut self, body: &mut OnFoot, conduct: &Conduct) {
        let id = body.id();
        let wanted = conduct.invitation.map(|_| id).or(conduct.claim);
        if let Some(held) = body.seat().map(|seat| seat.object).filter(|&held| Some(held) != wanted) {
            if held == id {
                self.close(id);
            } else if let Some(venue) = self.0.get_mut(&held) {
                venue.places.release(id);
            }
        }
        if let Some(activity) = conduct.invitation {
            let centre = body.position();
            let new = || Venue { activity, centre, points: Vec::new(), places: Places::new(CIRCLE) };
            let venue = self.0.entry(id).or_insert_with(new);
            (venue.activity, venue.centre) = (activity, centre);
        }
        let seat = wanted.and_then(|object| {
            let venue = self.0.get_mut(&object)?;
            let is_near = (venue.centre - body.position()).norm() <= ARMS_LENGTH;
            let place = if is_near { venue.places.claim(id) } else { venue.places.place_of(id) }?;
            Some(Seat::new(object, venue.points.get(place).copied(), venue.places.holders().count() as u8))
        });
        body.set_seat(seat);
    }
}
