//! Vehicle types.

use super::VehicleType;
use crate::import::ImportError;
use crate::import::sumo::values::positive;
use crate::import::xml::Element;
use crate::{Access, Dimensions};

/// The types that exist without being declared, each with its class.
pub(super) const BUILT_IN: [(&str, &str); 4] = [
    ("DEFAULT_VEHTYPE", "passenger"),
    ("DEFAULT_TAXITYPE", "taxi"),
    ("DEFAULT_BIKETYPE", "bicycle"),
    ("DEFAULT_RAILTYPE", "rail"),
];

pub(super) const ATTRIBUTES: &[&str] = &[
    "id",
    "vClass",
    "length",
    "width",
    "maxSpeed",
    "probability",
    "color",
    "guiShape",
    "imgFile",
    "osgFile",
];

/// A type with SUMO's defaults for `class`, if that is a class of road vehicle.
pub(super) fn usual(name: &str, class: &str) -> Option<VehicleType> {
    let (class, length, width, km_per_hour) = match class {
        "passenger" | "private" | "taxi" | "hov" | "evehicle" | "authority" | "army" | "vip" | "ignoring"
        | "custom1" | "custom2" => (Access::CAR, 5.0, 1.8, 200.0),
        "delivery" | "emergency" => (Access::CAR, 6.5, 2.16, 200.0),
        "motorcycle" => (Access::CAR, 2.2, 0.9, 200.0),
        "moped" => (Access::CAR, 2.1, 0.78, 60.0),
        "truck" => (Access::TRUCK, 7.1, 2.4, 130.0),
        "trailer" => (Access::TRUCK, 16.5, 2.55, 130.0),
        "bus" => (Access::BUS, 12.0, 2.5, 100.0),
        "coach" => (Access::BUS, 14.0, 2.6, 100.0),
        "bicycle" => (Access::BICYCLE, 1.6, 0.65, 50.0),
        "scooter" => (Access::BICYCLE, 1.2, 0.5, 25.0),
        _ => return None,
    };
    let size = Dimensions::new(length, width).ok()?;
    Some(VehicleType { name: name.to_owned(), class, size, max_speed: km_per_hour / 3.6 })
}

pub(super) fn read(element: Element<'_>) -> Result<Option<VehicleType>, ImportError> {
    let name = element.text("id")?;
    let built_in = BUILT_IN.iter().find(|(id, _)| *id == name).map(|&(_, class)| class);
    let on_foot = matches!(name, "DEFAULT_PEDTYPE" | "DEFAULT_CONTAINERTYPE");
    let class = element.get("vClass").or(built_in).unwrap_or("passenger");
    let Some(usual) = usual(name, class).filter(|_| !on_foot) else { return Ok(None) };
    let length = element.number_or("length", usual.size.length())?;
    let width = element.number_or("width", usual.size.width())?;
    Ok(Some(VehicleType {
        size: Dimensions::new(length, width).map_err(|error| element.fault(error))?,
        max_speed: positive(element, "maxSpeed")?.unwrap_or(usual.max_speed),
        ..usual
    }))
}
