//! Why a driver cannot enter a junction yet.

use ca2rve_perception::ObjectId;

#[derive(Clone, Copy)]
pub(crate) enum Hindrance {
    Light,
    Queue,
    NoRoom,
    Traffic(ObjectId),
    NotReady,
}
