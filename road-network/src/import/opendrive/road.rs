//! A `<road>`.

use super::lane::{self, Lane, OPEN_ROAD_SPEED, Section};
use super::plan_view::Geometry;
use super::profile::{Profile, Records};
use super::regulations::Regulations;
use super::signal::Signal;
use crate::builder::TOWN_SPEED;
use crate::import::ImportError;
use crate::import::xml::Element;
use crate::{Crosswalk, Side, Vector2};

const MAX_LENGTH: f64 = 100_000.0;

/// The end of a road or a lane where `s` is least, as an index into pairs.
pub(super) const START: usize = 0;
/// The end where `s` is greatest.
pub(super) const END: usize = 1;

pub(super) struct Road {
    pub id: String,
    pub junction: Option<String>,
    pub side: Side,
    pub links: [Option<Target>; 2],
    plan: Records<Geometry>,
    pub elevation: Profile,
    pub bank: Profile,
    pub offset: Profile,
    pub kinds: Records<Kind>,
    pub sections: Vec<Section>,
    pub signals: Vec<Signal>,
    /// Each with its `s`.
    pub crosswalks: Vec<(f64, Crosswalk)>,
}

/// What the end of a road meets.
pub(super) enum Target {
    /// Another road: at one of its ends, or at `s`.
    Road {
        id: String,
        end: Option<usize>,
        s: Option<f64>,
    },
    Junction(String),
}

/// A `<type>` record.
pub(super) struct Kind {
    pub motorway: bool,
    pub limit: Option<f64>,
    /// The map's default for this kind of road, or else ours.
    pub usual_limit: Option<f64>,
}

impl Road {
    pub fn read(element: Element<'_>, regulations: &Regulations) -> Result<Self, ImportError> {
        let length = element.number("length")?;
        if !(0.0..=MAX_LENGTH).contains(&length) {
            return Err(element.invalid("length", "between 0 and 100 km"));
        }
        let within = |group, name| element.all(group).flat_map(move |group| group.all(name));
        let link = |end| within("link", end).next().map(Target::read).transpose().map(Option::flatten);
        let origin = (0.0, "s");
        let plan = Records::read(within("planView", "geometry"), origin, Geometry::read)?;
        if plan.first().is_none() {
            return Err(element.fault("it has no geometry"));
        }
        let signals = within("signals", "signal").chain(within("signals", "signalReference"));
        let mut road = Self {
            id: element.text("id")?.to_owned(),
            junction: element.get("junction").filter(|id| !matches!(*id, "-1" | "")).map(str::to_owned),
            side: if element.get("rule") == Some("LHT") { Side::Left } else { Side::Right },
            links: [link("predecessor")?, link("successor")?],
            plan,
            elevation: Profile::cubics(within("elevationProfile", "elevation"), origin)?,
            bank: Profile::cubics(within("lateralProfile", "superelevation"), origin)?,
            offset: Profile::cubics(within("lanes", "laneOffset"), origin)?,
            kinds: Records::read(element.all("type"), origin, |it| Kind::read(it, regulations))?,
            sections: sections(within("lanes", "laneSection"), length)?,
            signals: signals.map(|it| Signal::read(it, regulations)).collect::<Result<_, _>>()?,
            crosswalks: Vec::new(),
        };
        for object in within("objects", "object").filter(|it| it.get("type") == Some("crosswalk")) {
            let crosswalk = super::crosswalk::read(object, &road)?;
            road.crosswalks.extend(crosswalk);
        }
        road.cut_where_access_changes();
        Ok(road)
    }

    fn cut_where_access_changes(&mut self) {
        let lanes = self.sections.iter().flat_map(|section| &section.lanes);
        let places: Vec<_> = lanes.flat_map(|lane| &lane.later_access).map(|&(s, _)| s).collect();
        places.into_iter().for_each(|s| self.cut(s));
        for section in &mut self.sections {
            for lane in &mut section.lanes {
                lane.access =
                    lane.later_access.iter().rfind(|it| it.0 <= section.start).map_or(lane.access, |it| it.1);
            }
        }
    }

    /// The point of the reference line at `s`, and its unit direction.
    pub fn reference(&self, s: f64) -> (Vector2<f64>, Vector2<f64>) {
        let record = self.plan.holding(s).or(self.plan.first());
        record.map_or((Vector2::zeros(), Vector2::x()), |(from, geometry)| geometry.at(s - from))
    }

    /// Whether traffic on `lane` moves toward greater `s`.
    pub fn runs_forward(&self, lane: &Lane) -> bool {
        ((lane.id < 0) == (self.side == Side::Right)) != lane.reversed
    }

    /// Makes sure that a section ends at `s`.
    pub fn cut(&mut self, s: f64) {
        if let Some(index) = self.sections.iter().position(|section| section.start < s && s < section.end) {
            let section = &mut self.sections[index];
            let lanes = section.lanes.iter_mut().map(Lane::continuation).collect();
            let rest = Section { start: s, lanes, ..*section };
            section.end = s;
            self.sections.insert(index + 1, rest);
        }
    }
}

fn sections<'a>(
    elements: impl Iterator<Item = Element<'a>>,
    length: f64,
) -> Result<Vec<Section>, ImportError> {
    let mut sections: Vec<Section> = Vec::new();
    for (number, element) in elements.enumerate() {
        let mut section = Section::read(number, element)?;
        section.start = section.start.clamp(0.0, length);
        section.end = length;
        if let Some(before) = sections.last_mut() {
            if section.start < before.start - 0.01 {
                return Err(element.fault("it begins before the lane section that it follows"));
            }
            section.start = section.start.max(before.start);
            before.end = section.start;
            if element.get("singleSide") == Some("true") {
                section.inherit(before);
            }
        }
        sections.push(section);
    }
    Ok(sections)
}

/// The end that an element's `contactPoint` names.
pub(super) fn contact_point(element: Element<'_>) -> Option<usize> {
    ["start", "end"].iter().position(|&name| element.get("contactPoint") == Some(name))
}

impl Target {
    fn read(element: Element<'_>) -> Result<Option<Self>, ImportError> {
        let Some(id) = element.get("elementId").map(str::to_owned) else { return Ok(None) };
        Ok(Some(match element.get("elementType") {
            Some("junction") => Self::Junction(id),
            _ => Self::Road { id, end: contact_point(element), s: element.optional_number("elementS")? },
        }))
    }
}

impl Kind {
    fn read(element: Element<'_>, regulations: &Regulations) -> Result<Self, ImportError> {
        let name = element.get("type").unwrap_or_default();
        let usual_limit = match name {
            "motorway" => Some(OPEN_ROAD_SPEED),
            "rural" | "townExpressway" => Some(80.0 / 3.6),
            "lowSpeed" | "townLocal" | "townPrivate" | "bicycle" => Some(30.0 / 3.6),
            "townPlayStreet" | "pedestrian" => Some(10.0 / 3.6),
            "town" | "townArterial" | "townCollector" => Some(TOWN_SPEED),
            _ => None,
        };
        let limit = element.all("speed").next().map(lane::speed).transpose()?.flatten();
        Ok(Self {
            motorway: name == "motorway",
            limit,
            usual_limit: regulations.limit_on(name).or(usual_limit),
        })
    }
}
