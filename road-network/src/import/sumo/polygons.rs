//! Buildings from SUMO's polygons, whose types and parameters are the tags of OpenStreetMap.

use std::collections::HashSet;

use super::ignored::Ignored;
use super::values::{is_set, points};
use crate::buildings::Walls;
use crate::import::ImportError;
use crate::import::xml::{Element, finite};
use crate::{Building, Point3, Purpose};

const STOREY: f64 = 3.0;
/// A building of no stated kind is a shed below the first area, and a place of work above the second, in m².
const HOUSE: (f64, f64) = (45.0, 700.0);

const HOMES: &str =
    "house residential apartments detached semidetached_house terrace bungalow dormitory farm";
const SHEDS: &str =
    "garage garages shed hut cabin greenhouse barn service transformer_tower ruins toilets parking";
/// These can be seen through.
const OPEN: &str = "no roof carport bridge construction";
const SHOPS: &str = "retail supermarket kiosk bank pharmacy post_office marketplace";
const HAUNTS: &str =
    "restaurant cafe pub bar fast_food cinema theatre library community_centre sports_hall sports_centre";
const WORKPLACES: &str =
    "school kindergarten college university hospital clinic doctors townhall police public_building";

fn among(list: &str, word: &str) -> bool {
    list.split(' ').any(|it| it == word)
}

/// The value of an OpenStreetMap key: a parameter, or the type as in `building.house`.
fn tag<'a>(element: Element<'a>, key: &str) -> Option<&'a str> {
    let kind = element.get("type").unwrap_or_default();
    let (main, detail) = kind.split_once('.').unwrap_or((kind, "yes"));
    let stated = element.all("param").find(|it| it.get("key") == Some(key)).and_then(|it| it.get("value"));
    stated.or((main == key).then_some(detail))
}

/// What a shop, an office or an amenity makes of the building that it is in.
fn business(element: Element<'_>) -> Option<Purpose> {
    let is =
        |list| ["amenity", "building"].iter().any(|key| tag(element, key).is_some_and(|it| among(list, it)));
    let all = [
        (Purpose::Shop, tag(element, "shop").is_some() || is(SHOPS)),
        (Purpose::Leisure, is(HAUNTS)),
        (Purpose::Work, tag(element, "office").is_some() || is(WORKPLACES)),
    ];
    all.into_iter().find_map(|(purpose, holds)| holds.then_some(purpose))
}

#[derive(Default)]
pub(in crate::import) struct Polygons {
    buildings: Vec<Building>,
    /// polyconvert repeats an outline for each of its tags.
    outlines: HashSet<String>,
    businesses: Vec<(Point3<f64>, Purpose)>,
}

impl Polygons {
    /// Takes a `<poly>` or a `<poi>`.
    pub fn add(&mut self, element: Element<'_>, ignored: &mut Ignored) -> Result<(), ImportError> {
        if element.name() == "poi" {
            let place = |key| finite(element.get(key)?);
            let point = place("x").zip(place("y")).map(|(x, y)| Point3::new(x, y, 0.0));
            self.businesses.extend(point.zip(business(element)));
            return Ok(());
        }
        let number = |key| finite(tag(element, key)?.trim_end_matches('m'));
        let is_off_the_ground = tag(element, "location") == Some("underground")
            || ["min_height", "building:min_level"].into_iter().any(|key| number(key) > Some(0.0));
        let Some(kind) = tag(element, "building").filter(|kind| !among(OPEN, kind) && !is_off_the_ground)
        else {
            return Ok(());
        };
        if is_set(element, "geo") {
            ignored.thing("buildings in longitudes and latitudes");
            return Ok(());
        }
        let corners = points(element)?.into_iter().map(|it| [it.x, it.y]);
        let Ok(mut building) = Building::new(element.text("id")?, corners) else {
            ignored.thing("buildings with fewer than three corners, or over 2 km long");
            return Ok(());
        };
        let purpose = business(element).unwrap_or(match building.area() {
            _ if among(HOMES, kind) => Purpose::Home,
            area if among(SHEDS, kind) || area < HOUSE.0 => Purpose::None,
            area if kind != "yes" || area > HOUSE.1 => Purpose::Work,
            _ => Purpose::Home,
        });
        let height = number("height").or(number("building:levels").map(|it| it * STOREY));
        building = height
            .or((purpose == Purpose::None).then_some(STOREY))
            .into_iter()
            .fold(building, Building::with_height);
        if self.outlines.insert(element.text("shape")?.to_owned()) {
            self.buildings.push(building.with_purpose(purpose));
        }
        Ok(())
    }

    pub fn finish(mut self) -> Vec<Building> {
        let walls = Walls::new(&self.buildings);
        for (point, purpose) in self.businesses {
            if let Some(number) =
                walls.candidates(point).filter(|&it| self.buildings[it].contains(point)).min()
            {
                self.buildings[number] = self.buildings[number].clone().with_purpose(purpose);
            }
        }
        self.buildings
    }
}

/// The buildings of a file that holds only polygons.
#[cfg(feature = "osm")]
pub(in crate::import) fn read(
    mut document: crate::import::xml::Document<'_>,
) -> Result<Vec<Building>, ImportError> {
    let (mut polygons, mut ignored) = (Polygons::default(), Ignored::default());
    while let Some(element) = document.next()? {
        if matches!(element.name(), "poly" | "poi") {
            polygons.add(element, &mut ignored)?;
        }
    }
    Ok(polygons.finish())
}
