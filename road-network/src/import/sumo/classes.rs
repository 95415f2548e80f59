//! SUMO's classes of vehicle, and which lanes admit them.

use std::collections::BTreeSet;

use crate::Access;
use crate::import::xml::Element;

/// A class of road user, with SUMO's defaults.
pub(super) struct Class {
    pub name: &'static str,
    /// The kind that it is like.
    pub kind: Access,
    pub length: f64,
    pub width: f64,
    pub km_per_hour: f64,
}

const fn class(name: &'static str, kind: Access, length: f64, width: f64, km_per_hour: f64) -> Class {
    Class { name, kind, length, width, km_per_hour }
}

const fn car(name: &'static str) -> Class {
    class(name, Access::CAR, 5.0, 1.8, 200.0)
}

/// The first five are the kinds themselves, and the last may use any lane for motor vehicles.
const CLASSES: [Class; 23] = [
    car("passenger"),
    class("truck", Access::TRUCK, 7.1, 2.4, 130.0),
    class("bus", Access::BUS, 12.0, 2.5, 100.0),
    class("bicycle", Access::BICYCLE, 1.6, 0.65, 50.0),
    class("pedestrian", Access::PEDESTRIAN, 0.215, 0.478, 37.58),
    class("tram", Access::BUS, 22.0, 2.4, 80.0),
    class("delivery", Access::CAR, 6.5, 2.16, 200.0),
    car("taxi"),
    class("emergency", Access::CAR, 6.5, 2.16, 200.0),
    class("trailer", Access::TRUCK, 16.5, 2.55, 130.0),
    class("coach", Access::BUS, 14.0, 2.6, 100.0),
    class("motorcycle", Access::CAR, 2.2, 0.9, 200.0),
    class("moped", Access::CAR, 2.1, 0.78, 60.0),
    class("scooter", Access::BICYCLE, 1.2, 0.5, 25.0),
    car("private"),
    car("hov"),
    car("evehicle"),
    car("authority"),
    car("army"),
    car("vip"),
    car("custom1"),
    car("custom2"),
    car("ignoring"),
];
const KINDS: usize = 5;
const IGNORING: usize = CLASSES.len() - 1;

/// Classes that use no street.
pub(super) const OFF_ROAD: &str = "rail rail_urban rail_electric rail_fast rail_slow cityrail subway ship cable_car aircraft drone container wheelchair pedestrian";

const FORMER_NAMES: [(&str, &str); 6] = [
    ("public_transport", "bus"),
    ("transport", "truck"),
    ("lightrail", "tram"),
    ("public_emergency", "emergency"),
    ("public_authority", "authority"),
    ("public_army", "army"),
];

fn number_of(name: &str) -> Option<usize> {
    let name = FORMER_NAMES.iter().find(|(former, _)| *former == name).map_or(name, |&(_, name)| name);
    CLASSES.iter().position(|class| class.name == name)
}

pub(super) fn named(name: &str) -> Option<&'static Class> {
    number_of(name).map(|number| &CLASSES[number])
}

pub(super) fn passenger() -> &'static Class {
    &CLASSES[0]
}

/// A set of classes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Permissions(u32);

impl Permissions {
    /// The classes that an attribute lists.
    pub fn listed(element: Element<'_>, key: &str) -> Option<Self> {
        let bits =
            |name| if name == "all" { u32::MAX } else { number_of(name).map_or(0, |number| 1 << number) };
        element.get(key)?.split_ascii_whitespace().map(bits).reduce(|a, b| a | b).map(Self)
    }

    /// By the attributes `allow` and `disallow`.
    pub fn of(element: Element<'_>) -> Self {
        let others = || Self(!Self::listed(element, "disallow").map_or(0, |it| it.0));
        let stated = Self::listed(element, "allow").unwrap_or_else(others);
        let is_street = (0..IGNORING).any(|it| stated.has(it) && CLASSES[it].kind.admits(Access::MOTOR));
        Self(stated.0 & !(1 << IGNORING) | u32::from(is_street) << IGNORING)
    }

    fn has(self, number: usize) -> bool {
        self.0 >> number & 1 == 1
    }

    pub fn has_cars(self) -> bool {
        self.has(0)
    }
}

/// The users that each class counts as on one map. Classes with the same lanes share theirs.
pub(super) struct Users([Access; CLASSES.len()]);

impl Users {
    /// It also gives the classes that there were too many to tell apart.
    pub fn among(all: &BTreeSet<Permissions>) -> (Self, Vec<&'static str>) {
        let (mut users, mut spare, mut merged) =
            (CLASSES.map(|class| class.kind), Access::spare(), Vec::new());
        let mut distinct: Vec<usize> = (0..KINDS).collect();
        for (number, class) in CLASSES.iter().enumerate().skip(KINDS) {
            let is_light = class.kind == Access::BICYCLE;
            let has_same_lanes = |&other: &usize| {
                let is_alike = CLASSES[other].kind == class.kind
                    || other >= KINDS && !is_light && CLASSES[other].kind != Access::BICYCLE;
                is_alike && all.iter().all(|it| it.has(other) == it.has(number))
            };
            if let Some(other) = distinct.iter().copied().find(has_same_lanes) {
                users[number] = users[other];
            } else if let Some(own) = if is_light { Some(Access::SPARE_LIGHT) } else { spare.next() } {
                users[number] = own;
                distinct.push(number);
            } else {
                merged.push(class.name);
            }
        }
        (Self(users), merged)
    }

    pub fn access(&self, permissions: Permissions) -> Access {
        let counts = |&number: &usize| {
            permissions.has(number) && (number < KINDS || self.0[number] != CLASSES[number].kind)
        };
        (0..CLASSES.len()).filter(counts).fold(Access::NONE, |all, number| all | self.0[number])
    }

    pub fn of_their_own(&self) -> Vec<(String, Access)> {
        let own = CLASSES.iter().zip(self.0).filter(|(class, users)| class.kind != *users);
        own.map(|(class, users)| (class.name.to_owned(), users)).collect()
    }
}
