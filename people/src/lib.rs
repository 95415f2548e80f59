//! The stock minds and bodies of people on foot.
//!
//! | mind | body | after |
//! |---|---|---|
//! | [`Stroller`] | [`OnFoot`] | Luengo and Iglesias: needs and pastimes |
//! | [`Resident`] | [`OnFoot`] | Reynaud et al. 2012: drives, foresight and missions |
//! | [`Visitor`] | [`OnFoot`] | Sinclair et al. 2023: finding booths, emotions and panic |
//! | [`Evacuee`] | [`OnFoot`] | the exits of a [`Storey`] that it knows of, and the queues that it sees |
//! | [`Script`] | [`OnFoot`] | waypoints |
//! | [`street::Wayfarer`] | [`Walker`](ca2rve_traffic::Walker) | pavements and crossings, among traffic |
//!
//! All but the last know [`Fixture`]s and other people only by the [`Cue`]s that their [`Senses`] read
//! from the [`Premises`].
//!
//! ```
//! use ca2rve_crowd::{Floor, NavMesh};
//! use ca2rve_deliberation::needs::Activities;
//! use ca2rve_people::{Fixture, Grounds, Premises, Senses};
//! use ca2rve_perception::{Point3, Sensor, SensoryStore, Vector3, Viewpoint};
//!
//! let mut park = Premises::new(&Grounds::new(NavMesh::new(&Floor::new().rectangle([0.0, 0.0], [20.0, 10.0]))?));
//! let bench = park.place(Fixture::new("bench", Activities::SIT, [12.0, 5.0]))?;
//! park.freeze([]);
//!
//! let (eyes, mut store) = (Viewpoint::new(Point3::new(8.0, 5.0, 1.5), Vector3::x())?, SensoryStore::default());
//! store.begin(0.0, 1.0);
//! Senses::default().sense(park.surroundings(), &eyes, &mut store);
//! assert_eq!(store.stimuli()[0].object(), bench);
//! # Ok::<(), ca2rve_people::PeopleError>(())
//! ```

mod body;
mod cue;
pub mod daily;
mod error;
mod evacuee;
mod explaining;
mod fixture;
mod grounds;
mod knowledge;
mod premises;
mod resident;
mod script;
mod seating;
mod senses;
mod storey;
pub mod street;
mod stroller;
mod surroundings;
mod visitor;

pub use body::{Conduct, Destination, OnFoot, Seat};
pub use cue::{Cue, Face, Offer, Sort, Voice};
pub use error::PeopleError;
pub use evacuee::{ALARM, Evacuee};
pub use explaining::Explain;
pub use fixture::Fixture;
pub use grounds::Grounds;
pub use premises::Premises;
pub use resident::Resident;
pub use script::Script;
pub use seating::Seating;
pub use senses::Senses;
#[doc(hidden)]
pub use storey::encloses;
pub use storey::{Doors, Storey, StoreyBuilder};
pub use stroller::{Park, Stroller};
pub use surroundings::Surroundings;
pub use visitor::{Fair, Visitor};

type Point = nalgebra::Point2<f64>;

/// The height of eyes and ears, and of all that they sense.
const HEAD: f64 = 1.5;

fn check_point(point: Point) -> Result<(), ca2rve_decision::Error> {
    point.iter().try_for_each(|&it| ca2rve_decision::within("a coordinate", it, -1e9..=1e9).map(drop))
}

fn at_head(point: Point) -> ca2rve_perception::Point3<f64> {
    [point.x, point.y, HEAD].into()
}

/// What a mind has sensed in this very round.
fn fresh<'a>(
    situation: &ca2rve_decision::Situation<'a, Cue, OnFoot>,
) -> impl Iterator<Item = &'a ca2rve_perception::Stimulus<Cue>> + Clone + use<'a> {
    let now = situation.clock().now();
    situation.memory().percepts().iter().filter(move |percept| percept.time() == now)
}
