//! `ca2rve network --svg`: the map as a picture, in metres, north up.

use std::io::Write;

use anyhow::Result;
use ca2rve_drawing::{Bridges, Drawing, Style};
use ca2rve_road_network::Network;
use quick_xml::escape::escape;

const MARGIN: f64 = 15.0;
const LONGER_SIDE_PIXELS: f64 = 1600.0;

pub fn write(out: &mut impl Write, map: &Network) -> Result<()> {
    let drawing = Drawing::new(map, &Bridges::new(map));
    let ([west, south, east, north], [x0, y0]) = (drawing.bounds, drawing.origin);
    let (left, top) = (west - MARGIN, -north - MARGIN);
    let (width, height) = (east - west + 2.0 * MARGIN, north - south + 2.0 * MARGIN);
    let pixels = |metres: f64| (metres * LONGER_SIDE_PIXELS / width.max(height)).ceil();
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="{left:.2} {top:.2} {width:.2} {height:.2}">
<desc>Metres from ({x0}, {y0}) of the map.</desc>
<rect x="{left:.2}" y="{top:.2}" width="{width:.2}" height="{height:.2}" fill="{}"/>
<g transform="scale(1 -1)" stroke-linejoin="round">"#,
        pixels(width),
        pixels(height),
        drawing.ground,
    )?;
    for sheet in &drawing.sheets {
        writeln!(out, r#"<path {} d="{}"/>"#, attributes(sheet.style), sheet.path)?;
    }
    for signal in &drawing.signals {
        let colour = match signal.aspects.chars().next() {
            Some('r') => "#ff453a",
            Some('y') => "#ffc400",
            Some('g') => "#32d964",
            _ => "#22252a",
        };
        let [[x1, y1], [x2, y2]] = signal.ends;
        writeln!(out, r#"<path stroke="{colour}" stroke-width="0.7" d="M{x1} {y1} {x2} {y2}"/>"#)?;
    }
    // Unseen lines, which name the lane under the pointer.
    writeln!(out, r#"<g fill="none" stroke-width="3" pointer-events="stroke">"#)?;
    for (id, lane) in map.segments().filter(|(_, segment)| segment.road().is_some()) {
        write!(out, r#"<path d="M"#)?;
        for (_, node) in lane.line().nodes() {
            write!(out, " {:.1} {:.1}", node.position().x - x0, node.position().y - y0)?;
        }
        let name = map.name(id).replace(char::is_control, " ");
        writeln!(out, r#""><title>{}</title></path>"#, escape(name))?;
    }
    Ok(writeln!(out, "</g>\n</g>\n</svg>")?)
}

fn attributes(Style { colour, filled, width, dashes, .. }: Style) -> String {
    let fill = if filled { colour } else { "none" };
    let mut text = format!(r#"fill="{fill}" stroke="{colour}" stroke-width="{width}""#);
    if let [dash, gap] = dashes {
        text += &format!(r#" stroke-dasharray="{dash} {gap}""#);
    }
    text
}
