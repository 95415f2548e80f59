//! Polygons and lines from WKT and GeoJSON.

use geojson::{GeoJson, GeometryValue, Position};
use nalgebra::Point2;
use wkt::Wkt;
use wkt::types::{LineString, Polygon};

/// Collections in WKT may lie so many brackets deep.
const DEEPEST: i32 = 16;

pub(super) type Ring = Vec<Point2<f64>>;

pub(super) enum Shape {
    /// The outline, and then the holes.
    Polygon(Vec<Ring>),
    Line(Ring),
}

/// A shape, with what the properties of its GeoJSON feature say.
pub(super) struct Feature {
    pub shape: Shape,
    pub kind: Option<String>,
    pub name: Option<String>,
}

/// At least one shape.
pub(super) fn read(text: &str) -> Result<Vec<Feature>, String> {
    let text = text.trim_start_matches('\u{feff}').trim();
    let features = if text.starts_with('{') { of_geojson(text)? } else { of_wkt(text)? };
    if features.is_empty() { Err("it holds no polygon and no line".into()) } else { Ok(features) }
}

fn plain(shapes: Vec<Shape>) -> Vec<Feature> {
    shapes.into_iter().map(|shape| Feature { shape, kind: None, name: None }).collect()
}

fn of_wkt(text: &str) -> Result<Vec<Feature>, String> {
    // The parser stops after the first geometry, and recurses without a limit.
    let mut depth = 0;
    for (index, letter) in text.char_indices() {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        if depth > DEEPEST {
            return Err("its WKT is nested too deeply".into());
        } else if letter == ')' && depth == 0 && index + 1 < text.len() {
            return Err("something follows its WKT; put several shapes into a GEOMETRYCOLLECTION".into());
        }
    }
    let geometry = text.parse().map_err(|cause| format!("it is neither GeoJSON nor WKT: {cause}"))?;
    wkt_shapes(&geometry).map(plain)
}

fn wkt_shapes(geometry: &Wkt<f64>) -> Result<Vec<Shape>, String> {
    let ring = |line: &LineString| line.coords().iter().map(|it| Point2::new(it.x, it.y)).collect();
    let polygon = |it: &Polygon| Shape::Polygon(it.rings().iter().map(ring).collect());
    Ok(match geometry {
        Wkt::Polygon(it) => vec![polygon(it)],
        Wkt::MultiPolygon(all) => all.polygons().iter().map(polygon).collect(),
        Wkt::LineString(it) => vec![Shape::Line(ring(it))],
        Wkt::GeometryCollection(all) => {
            let parts = all.geometries().iter().map(wkt_shapes).collect::<Result<Vec<_>, _>>()?;
            parts.into_iter().flatten().collect()
        }
        _ => return Err("only polygons and single lines can be read".into()),
    })
}

fn of_geojson(text: &str) -> Result<Vec<Feature>, String> {
    let features = match text.parse().map_err(|cause| format!("its GeoJSON is faulty: {cause}"))? {
        GeoJson::Geometry(geometry) => return geojson_shapes(&geometry.value).map(plain),
        GeoJson::Feature(feature) => vec![feature],
        GeoJson::FeatureCollection(all) => all.features,
    };
    let mut all = Vec::new();
    for (number, feature) in (1..).zip(features) {
        let property = |key| {
            let value = feature.property(key).filter(|it| !it.is_null())?;
            Some(value.as_str().map_or_else(|| value.to_string(), str::to_owned))
        };
        let geometry = feature.geometry.as_ref().ok_or_else(|| "it has no geometry".to_owned());
        let shapes = geometry.and_then(|it| geojson_shapes(&it.value));
        let shapes = shapes.map_err(|cause| format!("feature {number}: {cause}"))?;
        all.extend(shapes.into_iter().map(|shape| Feature {
            shape,
            kind: property("kind"),
            name: property("name"),
        }));
    }
    Ok(all)
}

fn geojson_shapes(geometry: &GeometryValue) -> Result<Vec<Shape>, String> {
    let point = |it: &Position| match it.as_slice() {
        &[x, y, ..] => Ok(Point2::new(x, y)),
        _ => Err("a position needs two numbers".to_owned()),
    };
    let ring = |line: &Vec<Position>| line.iter().map(point).collect::<Result<Ring, _>>();
    let polygon =
        |rings: &Vec<Vec<Position>>| rings.iter().map(ring).collect::<Result<_, _>>().map(Shape::Polygon);
    match geometry {
        GeometryValue::Polygon { coordinates } => Ok(vec![polygon(coordinates)?]),
        GeometryValue::MultiPolygon { coordinates } => coordinates.iter().map(polygon).collect(),
        GeometryValue::LineString { coordinates } => Ok(vec![Shape::Line(ring(coordinates)?)]),
        GeometryValue::GeometryCollection { geometries } => {
            let parts =
                geometries.iter().map(|it| geojson_shapes(&it.value)).collect::<Result<Vec<_>, _>>()?;
            Ok(parts.into_iter().flatten().collect())
        }
        other => Err(format!("only polygons and single lines can be read, and no {}", other.type_name())),
    }
}
