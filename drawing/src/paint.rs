//! The colours and line widths of a map.

use serde::Serialize;

pub(super) const GROUND: &str = "#cfdcbf";
/// What lies round a scene without roads.
pub(super) const OUTSIDE: &str = "#3a4048";
const ASPHALT: &str = "#4a4f57";
const WHITE: &str = "#e9ebe6";

/// In the order of painting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Paint {
    Shade,
    Tiles,
    Slates,
    Backdrop,
    Floor,
    Exit,
    Wall,
    Shadow,
    Parapet,
    Verge,
    Sidewalk,
    Kerb,
    CyclePath,
    Asphalt,
    Solid,
    Dashed,
    Marking,
}

/// How a path is painted. Lengths are in metres.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Style {
    /// As in CSS.
    pub colour: &'static str,
    /// Whether the path is an area, and not a line.
    pub filled: bool,
    /// Surfaces have an outline too, which closes the seams between them.
    pub width: f64,
    /// The lengths of a dash and a gap, or none for a solid line.
    pub dashes: &'static [f64],
    /// Too fine to matter from afar.
    pub detail: bool,
}

impl Paint {
    pub(super) fn style(self) -> Style {
        let line = |colour, width| Style { colour, filled: false, width, dashes: &[], detail: true };
        let surface = |colour, width| Style { filled: true, detail: false, ..line(colour, width) };
        match self {
            Self::Shade => Style { detail: true, ..surface("#bccaac", 0.3) },
            Self::Tiles => surface("#b98d72", 0.0),
            Self::Slates => surface("#9a9d9f", 0.0),
            Self::Backdrop => Style { detail: true, ..surface("#dcd3c4", 0.0) },
            Self::Exit => surface("#2e9e5b", 0.0),
            Self::Floor => surface("#59606a", 0.05),
            Self::Wall => Style { detail: false, ..line("#e6e3da", 0.2) },
            Self::Shadow => line("#00000030", 3.2),
            Self::Parapet => Style { detail: false, ..line("#8d9096", 1.5) },
            Self::Verge => surface("#c3c4bd", 0.4),
            Self::Sidewalk => surface("#e6e3da", 0.4),
            Self::Kerb => Style { detail: true, ..surface("#a9aaa5", 0.9) },
            Self::CyclePath => surface("#96675f", 0.2),
            Self::Asphalt => surface(ASPHALT, 0.4),
            Self::Solid => line(WHITE, 0.14),
            Self::Dashed => Style { dashes: &[3.0, 4.5], ..line(WHITE, 0.14) },
            Self::Marking => Style { filled: true, ..line(WHITE, 0.0) },
        }
    }
}
