//! An `<object>` that is a crosswalk.

use super::road::Road;
use crate::import::ImportError;
use crate::import::xml::Element;
use crate::line::left_of;
use crate::{Crosswalk, Vector2};

/// The crosswalk and its `s`, unless the object has no extent.
pub(super) fn read(object: Element<'_>, road: &Road) -> Result<Option<(f64, Crosswalk)>, ImportError> {
    let point = |element: Element<'_>| {
        let (origin, along) = road.reference(element.number("s")?);
        Ok::<_, ImportError>(origin + left_of(along) * element.number_or("t", 0.0)?)
    };
    let (s, origin) = (object.number("s")?, point(object)?);
    let (along, (sin, cos)) = (road.reference(s).1, libm::sincos(object.number_or("hdg", 0.0)?));
    let u = along * cos + left_of(along) * sin;
    let local = |[along_u, along_v]: [f64; 2]| origin + u * along_u + left_of(u) * along_v;
    let mut corners = Vec::new();
    for corner in object.descendants() {
        match corner.name() {
            "cornerLocal" => corners.push(local([corner.number("u")?, corner.number("v")?])),
            "cornerRoad" => corners.push(point(corner)?),
            _ => {}
        }
    }
    if corners.is_empty() {
        let half = [object.number_or("length", 0.0)? / 2.0, object.number_or("width", 0.0)? / 2.0];
        corners.extend([half, half.map(|it| -it)].map(local));
    }
    let span = |axis: Vector2<f64>| {
        let reaches = corners.iter().map(|corner| axis.dot(&(corner - origin)));
        [reaches.clone().fold(f64::MAX, f64::min), reaches.fold(f64::MIN, f64::max)]
    };
    // People walk along its longer side.
    let length = |axis| span(axis)[1] - span(axis)[0];
    let across = if length(u) > length(left_of(u)) { u } else { left_of(u) };
    let ([near, far], z) = (span(left_of(across)), road.elevation.extended(s).unwrap_or(0.0));
    let ends = span(across)
        .map(|reach| (origin + across * reach + left_of(across) * (near + far) / 2.0).push(z).into());
    let crosswalk = Crosswalk { ends, width: far - near };
    Ok(crosswalk.check().is_ok().then_some((s, crosswalk)))
}
