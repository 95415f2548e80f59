//! A body that walks in a crowd.

use ca2rve_crowd::{Crowd, CrowdError, Goal, Manner, PersonId};
use ca2rve_decision::{Body, Clock};
use ca2rve_deliberation::Tag;
use ca2rve_deliberation::life::Journey;
use ca2rve_perception::{ObjectId, Viewpoint};
use ca2rve_road_network::Network;
use ca2rve_traffic::Walker;
use nalgebra::{Point2, Vector2};

use crate::street::Wayfarer;
use crate::{Face, PeopleError, Voice, at_head};

/// Somebody who has been held up for so many seconds takes the way to be barred.
const HOPELESS: f64 = 45.0;
/// A shorter hold-up is only a change of direction.
const NOTICEABLE: f64 = 1.0;

/// Where to walk.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Destination {
    /// The point.
    pub point: Point2<f64>,
    /// How many metres from it count as there.
    pub within: f64,
}

impl Destination {
    /// Anywhere `within` so many metres of `point`.
    pub fn new(point: impl Into<Point2<f64>>, within: f64) -> Self {
        Self { point: point.into(), within }
    }
}

/// What a mind asks of a body on foot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Conduct {
    /// Where to walk. With none it stands.
    pub destination: Option<Destination>,
    /// How fast, in m/s.
    pub speed: f64,
    /// How to treat those in the way.
    pub manner: Manner,
    /// The fixture or person at which to take a place, or to keep it.
    pub claim: Option<ObjectId>,
    /// An activity to offer to others, such as a conversation.
    pub invitation: Option<Tag>,
    /// What to say.
    pub voice: Option<Voice>,
    /// What to show.
    pub face: Face,
}

/// A place that a person holds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Seat {
    /// The fixture or person that offers it.
    pub object: ObjectId,
    /// Where it is. In a conversation people stay where they stand.
    pub point: Option<Point2<f64>>,
    /// How many hold a place there, this person included.
    pub company: u8,
}

impl Seat {
    /// A place at `object`.
    pub fn new(object: ObjectId, point: Option<Point2<f64>>, company: u8) -> Self {
        Self { object, point, company }
    }
}

/// One person of a [`Crowd`], as a mind's body.
///
/// The crowd moves everybody at once. So after [`act`](Body::act) a host lets the body
/// [`steer`](Self::steer) its person, and after the crowd's step lets it [`follow`](Self::follow).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(ca2rve_stored::Stored), stored(v1))]
pub struct OnFoot {
    person: PersonId,
    position: Point2<f64>,
    heading: Vector2<f64>,
    speed: f64,
    pace: f64,
    journey: Journey,
    seat: Option<Seat>,
    order: (Option<Destination>, f64, Manner),
    steered_to: Option<Destination>,
    #[cfg_attr(feature = "serde", serde(default))]
    known_as: Option<ObjectId>,
}

impl OnFoot {
    /// The body of `person`. Others know it by the person's number.
    ///
    /// # Errors
    /// If the person is not in `crowd`.
    pub fn new(crowd: &Crowd, person: PersonId) -> Result<Self, PeopleError> {
        let found = crowd.get(person).ok_or(CrowdError::UnknownPerson(person))?;
        Ok(Self {
            person,
            position: found.position(),
            heading: found.walker().heading(),
            speed: 0.0,
            pace: 1.0,
            journey: Journey::Underway,
            seat: None,
            order: Default::default(),
            steered_to: None,
            known_as: None,
        })
    }

    /// The body of somebody in the street, who is in no crowd. It [guides](Self::guide) a [`Wayfarer`].
    pub fn in_the_street(id: ObjectId, walker: &Walker) -> Self {
        let (person, journey, seat, order, steered_to) = Default::default();
        let (position, heading) = (walker.position().xy(), walker.axis());
        Self {
            person,
            position,
            heading,
            speed: 0.0,
            pace: 1.0,
            journey,
            seat,
            order,
            steered_to,
            known_as: Some(id),
        }
    }

    /// Lets others know it by `id`, which is below 2³⁰.
    #[must_use]
    pub fn known_as(self, id: ObjectId) -> Self {
        Self { known_as: Some(id), ..self }
    }

    /// As [`steer`](Self::steer), in the street.
    #[doc(hidden)]
    pub fn guide(&mut self, wayfarer: &mut Wayfarer, map: &Network) {
        let (destination, speed, _) = self.order;
        wayfarer.set_speed((speed > 0.0).then_some(speed));
        if std::mem::replace(&mut self.steered_to, destination) != destination {
            self.journey = Journey::Underway;
            match destination {
                Some(it) => wayfarer.head_for(map, it.point.coords.push(0.0).into()),
                None => wayfarer.halt(),
            }
        }
    }

    /// As [`follow`](Self::follow), in the street.
    #[doc(hidden)]
    pub fn accompany(&mut self, walker: &Walker, wayfarer: &Wayfarer) {
        (self.position, self.heading, self.speed) =
            (walker.position().xy(), walker.axis(), walker.velocity().norm());
        self.journey = wayfarer.journey();
    }

    /// Makes it plan its way again at the next [`steer`](Self::steer), as when a door has opened or closed.
    pub fn reconsider(&mut self) {
        self.steered_to = None;
    }

    /// Passes the last intent on to `crowd`. What the crowd refuses, such as a destination out of
    /// reach, the mind feels as [`Journey::Barred`].
    pub fn steer(&mut self, crowd: &mut Crowd) {
        let (person, (destination, speed, manner)) = (self.person, self.order);
        let mut ordered = crowd.set_desired_speed(person, speed).and(crowd.set_manner(person, manner));
        if std::mem::replace(&mut self.steered_to, destination) != destination {
            self.journey = Journey::Underway;
            ordered = ordered.and_then(|()| match destination {
                Some(Destination { point, within }) => {
                    crowd.set_goal(person, Goal::point(point).within(within))
                }
                None => crowd.stop(person),
            });
        }
        let is_stuck = crowd.get(person).is_some_and(|it| it.held_up_for() > HOPELESS && !it.has_arrived());
        if ordered.is_err() || (is_stuck && destination.is_some()) {
            self.journey = Journey::Barred;
            // It fails only for a person who is gone, and so has stopped.
            let _ = crowd.stop(person);
        }
    }

    /// Takes over where `crowd` has moved its person.
    pub fn follow(&mut self, crowd: &Crowd) {
        let Some(person) = crowd.get(self.person) else { return };
        (self.position, self.heading) = (person.position(), person.walker().heading());
        self.speed = person.velocity().norm();
        let is_held_up = person.held_up_for() > NOTICEABLE && self.steered_to.is_some();
        self.pace = if is_held_up { (self.speed / person.desired_speed()).min(1.0) } else { 1.0 };
        if person.has_arrived() {
            self.journey = Journey::Arrived;
        }
    }

    /// Tells it which place it holds, once the host has settled all claims.
    pub fn set_seat(&mut self, seat: Option<Seat>) {
        self.seat = seat;
    }

    /// What others know it by.
    pub fn id(&self) -> ObjectId {
        self.known_as.unwrap_or(ObjectId(self.person.number()))
    }

    /// Its person in the crowd.
    pub fn person(&self) -> PersonId {
        self.person
    }

    /// Where it is.
    pub fn position(&self) -> Point2<f64> {
        self.position
    }

    /// Where it faces, in radians anticlockwise from east.
    pub fn heading(&self) -> f64 {
        libm::atan2(self.heading.y, self.heading.x)
    }

    /// In m/s.
    pub fn speed(&self) -> f64 {
        self.speed
    }

    /// While it is held up, its speed as a share of what it wants. Otherwise 1.
    pub fn pace(&self) -> f64 {
        self.pace
    }

    /// How the walk to the last destination stands.
    pub fn journey(&self) -> Journey {
        self.journey
    }

    /// The place that it holds.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }
}

impl Body for OnFoot {
    type Intent = Conduct;
    type Ground = ();

    fn viewpoint(&self) -> Viewpoint {
        Viewpoint::new(at_head(self.position), self.heading.push(0.0))
            .unwrap_or_default()
            .with_body(self.id())
    }

    fn act(&mut self, conduct: &Conduct, (): &(), _: Clock) {
        self.order = (conduct.destination, conduct.speed, conduct.manner);
    }
}
