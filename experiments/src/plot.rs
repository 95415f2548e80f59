//! The look that all plots share.

use std::ops::Range;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;

use crate::ExperimentError;
use crate::statistics::quantile;

pub(crate) type Canvas<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub(crate) type Chart<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
pub(crate) type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

pub(crate) const FONT: &str = "sans-serif";

/// Blue, vermilion, green, orange and purple, which colour-blind readers can tell apart.
pub(crate) const COLOURS: [RGBColor; 5] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(230, 159, 0),
    RGBColor(204, 121, 167),
];

/// Draws on a white canvas of `size` pixels, and returns the SVG.
pub(crate) fn svg(size: (u32, u32), draw: impl FnOnce(&Canvas) -> Drawn) -> Result<String, ExperimentError> {
    let mut text = String::new();
    {
        let canvas = SVGBackend::with_string(&mut text, size).into_drawing_area();
        let drawn = canvas.fill(&WHITE).and_then(|()| draw(&canvas)).and_then(|()| canvas.present());
        drawn.map_err(ExperimentError::output)?;
    }
    Ok(text)
}

/// A titled chart. Each axis is a label and a range.
pub(crate) fn chart<'a, 'b: 'a>(
    canvas: &'a Canvas<'b>,
    title: &str,
    x: (&str, Range<f64>),
    y: (&str, Range<f64>),
) -> Drawn<Chart<'a, 'b>> {
    let mut builder = ChartBuilder::on(canvas);
    builder.caption(title, (FONT, 20)).margin(14).x_label_area_size(42).y_label_area_size(52);
    let mut chart = builder.build_cartesian_2d(x.1, y.1)?;
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).bold_line_style(BLACK.mix(0.08)).label_style((FONT, 15));
    mesh.x_desc(x.0).y_desc(y.0).draw()?;
    Ok(chart)
}

/// Lists the labelled series of a chart.
pub(crate) fn legend<'a, 'b: 'a>(chart: &mut Chart<'a, 'b>, position: SeriesLabelPosition) -> Drawn {
    let mut labels = chart.configure_series_labels();
    labels.position(position).label_font((FONT, 15)).background_style(WHITE.mix(0.85)).draw()
}

/// A line through `points`, with its entry in the legend.
pub(crate) fn line(
    chart: &mut Chart,
    label: &str,
    colour: RGBColor,
    points: impl IntoIterator<Item = (f64, f64)>,
) -> Drawn {
    let style = colour.stroke_width(2);
    let series = chart.draw_series(LineSeries::new(points, style))?;
    series.label(label).legend(move |(x, y)| PathElement::new([(x, y), (x + 18, y)], style));
    Ok(())
}

/// A box for each labelled sample: the quartiles, and whiskers to the extremes. The axis reaches `top`.
pub(crate) fn boxes(
    canvas: &Canvas,
    title: &str,
    (unit, top): (&str, f64),
    samples: &[(String, RGBColor, Vec<f64>)],
) -> Drawn {
    let mut builder = ChartBuilder::on(canvas);
    builder.caption(title, (FONT, 20)).margin(14).x_label_area_size(30).y_label_area_size(52);
    let mut chart = builder.build_cartesian_2d(-0.5..samples.len() as f64 - 0.5, 0.0..top)?;
    let label = |x: &f64| {
        samples
            .get(x.round() as usize)
            .filter(|_| (x - x.round()).abs() < 0.01)
            .map_or_else(String::new, |sample| sample.0.clone())
    };
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).disable_x_mesh().bold_line_style(BLACK.mix(0.08)).label_style((FONT, 15));
    mesh.x_labels(samples.len())
        .x_label_formatter(&label)
        .y_label_formatter(&|y| format!("{y:.0}"))
        .y_desc(unit)
        .draw()?;
    for (x, (_, colour, values)) in (0..).map(f64::from).zip(samples) {
        let [least, low, middle, high, most] =
            [0.0, 0.25, 0.5, 0.75, 1.0].map(|share| quantile(values.iter().copied(), share));
        let across = |y: f64, half: f64| [(x - half, y), (x + half, y)];
        chart.draw_series([Rectangle::new([(x - 0.25, low), (x + 0.25, high)], colour.mix(0.3).filled())])?;
        let strokes = [
            [(x, least), (x, low)],
            [(x, high), (x, most)],
            across(least, 0.1),
            across(most, 0.1),
            across(middle, 0.25),
        ];
        chart.draw_series(strokes.map(|ends| PathElement::new(ends, colour.stroke_width(2))))?;
    }
    Ok(())
}
