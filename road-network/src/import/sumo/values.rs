//! The kinds of attribute value that SUMO's files share.

use crate::Point3;
use crate::import::ImportError;
use crate::import::xml::{Element, finite};

/// Seconds, written as such, as `h:m:s` or as `d:h:m:s`.
pub(super) fn time(element: Element<'_>, key: &str) -> Result<Option<f64>, ImportError> {
    let parse = |text: &str| {
        let parts: Vec<f64> = text.rsplit(':').map(finite).collect::<Option<_>>()?;
        let seconds: f64 =
            parts.iter().zip([1.0, 60.0, 3600.0, 86_400.0]).map(|(part, unit)| part * unit).sum();
        (matches!(parts.len(), 1 | 3 | 4) && seconds.is_finite()).then_some(seconds)
    };
    element.get(key).map(|text| parse(text).ok_or_else(|| element.invalid(key, "a time"))).transpose()
}

pub(super) fn positive(element: Element<'_>, key: &str) -> Result<Option<f64>, ImportError> {
    match element.optional_number(key)? {
        Some(number) if number <= 0.0 => Err(element.invalid(key, "a positive number")),
        number => Ok(number),
    }
}

pub(super) fn is_set(element: Element<'_>, key: &str) -> bool {
    matches!(element.get(key), Some("true" | "True" | "TRUE" | "t" | "x" | "1" | "yes" | "on"))
}

/// The points of the attribute `shape`. There is at least one.
pub(super) fn points(element: Element<'_>) -> Result<Vec<Point3<f64>>, ImportError> {
    let point = |text: &str| {
        let mut parts = text.split(',').map(|part| finite(part).filter(|number| number.abs() < 1e8));
        Some(Point3::new(parts.next()??, parts.next()??, parts.next().unwrap_or(Some(0.0))?))
    };
    let points: Option<Vec<_>> = element.text("shape")?.split_ascii_whitespace().map(point).collect();
    let expected = "a list of x,y or x,y,z within 100,000 km of the origin";
    points.filter(|points| !points.is_empty()).ok_or_else(|| element.invalid("shape", expected))
}
