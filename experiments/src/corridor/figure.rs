//! Speed by density and flow by width, beside the measurements.

use plotters::prelude::*;

use super::{Row, TOLERANCE};
use crate::ExperimentError;
use crate::plot::{COLOURS, Chart, Drawn, chart, legend, line, svg};

pub(super) fn draw(rows: &[Row]) -> Result<String, ExperimentError> {
    svg((1100, 460), |canvas| {
        let (left, right) = canvas.split_horizontally(550);
        let (density, speed) = (("density (people per m²)", 0.0..3.75), ("mean speed (m/s)", 0.0..1.8));
        let mut corridor = chart(&left, "A corridor 1.8 m wide", density, speed)?;
        simulated(&mut corridor, rows, "one-way", "simulated, one way", COLOURS[0])?;
        simulated(&mut corridor, rows, "two-way", "simulated, both ways", COLOURS[2])?;
        published(&mut corridor, rows, "one-way", "Jülich, one way, ± 10%")?;
        legend(&mut corridor, SeriesLabelPosition::UpperRight)?;

        let (width, flow) = (("width (m)", 2.0..5.25), ("flow (people a second)", 0.0..13.0));
        let mut bottleneck = chart(&right, "A bottleneck", width, flow)?;
        simulated(&mut bottleneck, rows, "bottleneck", "simulated", COLOURS[0])?;
        published(&mut bottleneck, rows, "bottleneck", "Jülich, ± 10%")?;
        legend(&mut bottleneck, SeriesLabelPosition::LowerRight)
    })
}

fn conditions<'a>(rows: &'a [Row], scene: &'a str) -> impl Iterator<Item = (f64, &'a Row)> {
    rows.iter().filter(move |row| row.scene == scene).map(|row| (row.density.unwrap_or(row.width_m), row))
}

fn simulated(chart: &mut Chart, rows: &[Row], scene: &str, label: &str, colour: RGBColor) -> Drawn {
    let points = || conditions(rows, scene).map(|(x, row)| (x, row.measured));
    line(chart, label, colour, points())?;
    chart.draw_series(points().map(|point| Circle::new(point, 3, colour.filled()))).map(drop)
}

fn published(chart: &mut Chart, rows: &[Row], scene: &str, label: &str) -> Drawn {
    let points = || conditions(rows, scene).filter_map(|(x, row)| Some((x, row.published?)));
    let colour = COLOURS[1];
    let band = |(x, y): (f64, f64)| [(x, y * (1.0 - TOLERANCE)), (x, y * (1.0 + TOLERANCE))];
    chart.draw_series(points().map(|point| PathElement::new(band(point), colour.stroke_width(2))))?;
    let marks = chart.draw_series(points().map(|point| Circle::new(point, 5, colour.filled())))?;
    marks.label(label).legend(move |(x, y)| Circle::new((x + 9, y), 5, colour.filled()));
    Ok(())
}
