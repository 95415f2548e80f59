//! Lane sections and their lanes.

use super::profile::{Profile, Records};
use crate::Access;
use crate::import::ImportError;
use crate::import::xml::{Element, finite};

/// What drivers take for the limit where there is none: 130 km/h.
pub(super) const OPEN_ROAD_SPEED: f64 = 130.0 / 3.6;

const MAX_ACCESS_RECORDS: usize = 1000;

#[derive(Clone)]
pub(super) struct Section {
    /// The position among the road's sections in the file.
    pub number: usize,
    pub start: f64,
    pub end: f64,
    /// By ascending id, which is from right to left, without the centre lane.
    pub lanes: Vec<Lane>,
}

#[derive(Clone)]
pub(super) struct Lane {
    pub id: i32,
    pub access: Access,
    /// From each `s` on, in order.
    pub later_access: Vec<(f64, Access)>,
    /// Whether its outer mark may be crossed toward lower lane ids, and toward higher ones.
    pub marks: Records<[bool; 2]>,
    pub reversed: bool,
    pub two_way: bool,
    /// Whether the lane stays level where the road is banked.
    pub level: bool,
    pub width: Profile,
    pub border: Profile,
    pub speeds: Records<Option<f64>>,
    /// The ids of the lanes that it meets at its start and at its end.
    pub links: [Vec<i32>; 2],
}

impl Section {
    pub fn read(number: usize, element: Element<'_>) -> Result<Self, ImportError> {
        let start = element.number_or("s", 0.0)?;
        let sides = element.all("left").chain(element.all("right"));
        let lanes = sides.flat_map(|side| side.all("lane")).map(|lane| Lane::read(lane, start));
        let mut lanes = lanes.collect::<Result<Vec<_>, _>>()?;
        lanes.retain(|lane| lane.id != 0);
        lanes.sort_by_key(|lane| lane.id);
        if lanes.windows(2).any(|pair| pair[0].id == pair[1].id) {
            return Err(element.fault("two of its lanes have the same id"));
        }
        Ok(Self { number, start, end: start, lanes })
    }

    /// Takes over from `before` the side that this section leaves out.
    pub fn inherit(&mut self, before: &mut Self) {
        for sign in [-1, 1] {
            if self.lanes.iter().all(|lane| lane.id.signum() != sign) {
                let side = before.lanes.iter_mut().filter(|lane| lane.id.signum() == sign);
                self.lanes.extend(side.map(Lane::continuation));
            }
        }
        self.lanes.sort_by_key(|lane| lane.id);
    }
}

impl Lane {
    fn read(element: Element<'_>, start: f64) -> Result<Self, ImportError> {
        let kind = element.get("type").unwrap_or("none");
        let linked = |end| {
            let ids = element.all("link").flat_map(|link| link.all(end)).map(|lane| lane.integer("id"));
            ids.collect::<Result<Vec<_>, _>>()
        };
        let origin = (start, "sOffset");
        let mut later: Vec<f64> = element
            .all("access")
            .map(access_offset)
            .filter(|&it| it > 0.0)
            .take(MAX_ACCESS_RECORDS)
            .collect();
        later.sort_by(f64::total_cmp);
        Ok(Self {
            id: element.integer("id")?,
            access: restricted(users_of_type(kind), element, 0.0),
            later_access: later
                .into_iter()
                .map(|from| (start + from, restricted(users_of_type(kind), element, from)))
                .collect(),
            marks: Records::read(element.all("roadMark"), origin, |mark| {
                Ok(["increase", "decrease"]
                    .map(|other| mark.get("laneChange").is_none_or(|it| it != "none" && it != other)))
            })?,
            reversed: element.get("direction") == Some("reversed"),
            two_way: kind == "bidirectional" || element.get("direction") == Some("both"),
            level: matches!(element.get("level"), Some("true" | "1")),
            width: Profile::cubics(element.all("width"), origin)?,
            border: Profile::cubics(element.all("border"), origin)?,
            speeds: Records::read(element.all("speed"), origin, speed)?,
            links: [linked("predecessor")?, linked("successor")?],
        })
    }

    /// A copy for a following section, which takes over the links at the end.
    pub fn continuation(&mut self) -> Self {
        let onward = std::mem::replace(&mut self.links[1], vec![self.id]);
        Self { links: [vec![self.id], onward], ..self.clone() }
    }
}

fn users_of_type(kind: &str) -> Access {
    match kind.to_ascii_lowercase().as_str() {
        "driving" | "bidirectional" | "entry" | "exit" | "onramp" | "offramp" | "connectingramp"
        | "sliplane" | "mwyentry" | "mwyexit" | "hov" => Access::VEHICLES,
        "bus" => Access::BUS,
        "biking" => Access::BICYCLE,
        "sidewalk" | "walking" => Access::PEDESTRIAN,
        "shared" => Access::BICYCLE | Access::PEDESTRIAN,
        _ => Access::NONE,
    }
}

/// Where an `<access>` record begins. Within the first metre is at the start.
fn access_offset(record: Element<'_>) -> f64 {
    record.get("sOffset").and_then(finite).filter(|&it| it >= 1.0).unwrap_or(0.0)
}

/// Applies the `<access>` records that begin at `offset`, which replace all earlier ones.
fn restricted(usual: Access, lane: Element<'_>, offset: f64) -> Access {
    let (mut allowed, mut denied) = (None, Access::NONE);
    for record in lane.all("access").filter(|&record| access_offset(record) == offset) {
        let listed = record.all("restriction").filter_map(|restriction| restriction.get("type"));
        for name in listed.chain(record.get("restriction")).filter(|&name| name != "none") {
            let users = match name {
                "passengerCar" => Access::CAR,
                "truck" | "trucks" => Access::TRUCK,
                "bus" => Access::BUS,
                "bicycle" => Access::BICYCLE,
                "pedestrian" => Access::PEDESTRIAN,
                "simulator" | "autonomousTraffic" | "autonomous traffic" => usual,
                _ => Access::NONE,
            };
            if record.get("rule") == Some("allow") {
                allowed = Some(allowed.unwrap_or(Access::NONE) | users);
            } else {
                denied = denied | users;
            }
        }
    }
    allowed.filter(|_| usual != Access::NONE).unwrap_or(usual).without(denied)
}

/// The limit of a `<speed>` record in m/s, if it states one.
pub(super) fn speed(record: Element<'_>) -> Result<Option<f64>, ImportError> {
    match record.get("max") {
        Some("no limit") => Ok(Some(OPEN_ROAD_SPEED)),
        None | Some("undefined") => Ok(None),
        Some(_) => {
            let unit = speed_unit(record.get("unit").unwrap_or("m/s"));
            let limit =
                record.number("max")? * unit.ok_or_else(|| record.invalid("unit", "m/s, km/h or mph"))?;
            Ok((limit > 0.0).then_some(limit))
        }
    }
}

/// The unit in m/s.
pub(super) fn speed_unit(name: &str) -> Option<f64> {
    match name {
        "m/s" | "" => Some(1.0),
        "km/h" | "kmh" | "kph" => Some(1.0 / 3.6),
        "mph" => Some(0.44704),
        _ => None,
    }
}
