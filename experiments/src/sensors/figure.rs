//! The plots of `sensors`.

use ca2rve_perception::IdBuffer;
use plotters::prelude::*;

use super::Row;
use crate::plot::{self, COLOURS, Canvas, Drawn, FONT};

pub(super) fn accuracy_against_cost(canvas: &Canvas, rows: &[Row]) -> Drawn {
    let place = |row: &Row| (libm::log2(row.round_us / rows[1].round_us), 100.0 * row.accuracy);
    let (low, high) =
        rows.iter().map(place).fold((0f64, 0f64), |(low, high), (x, _)| (low.min(x), high.max(x)));
    let least = rows.iter().map(|row| 100.0 * row.accuracy).fold(70.0, f64::min);
    let (x, y) = ("time of a round, in doublings from B", "visible cubes in the sensory store (%)");
    let mut chart =
        plot::chart(canvas, "Accuracy against cost", (x, low - 0.5..high + 0.5), (y, least - 8.0..106.0))?;
    let series = [
        ("geometric", "AB", (-14, -22)),
        ("false colour", "CEGIK", (6, 8)),
        ("false colour with tremor", "DFHJL", (-14, -22)),
    ];
    for ((label, letters, offset), colour) in series.into_iter().zip(COLOURS) {
        let own = || rows.iter().filter(|row| letters.contains(row.configuration));
        plot::line(&mut chart, label, colour, own().map(place))?;
        chart.draw_series(own().map(|row| {
            let letter =
                Text::new(row.configuration.to_string(), offset, (FONT, 18).into_font().color(&colour));
            EmptyElement::at(place(row)) + Circle::new((0, 0), 4, colour.filled()) + letter
        }))?;
    }
    plot::legend(&mut chart, SeriesLabelPosition::LowerRight)
}

/// Each image side by side, 512 units wide.
pub(super) fn views(canvas: &Canvas, images: &[IdBuffer]) -> Drawn {
    for (panel, image) in canvas.split_evenly((1, images.len())).iter().zip(images) {
        let (side, scale) = (image.width(), 512 / image.width() as i32);
        let title = format!("{side} by {side} pixels: {} cubes", image.coverage().len());
        let panel = panel.margin(10, 10, 10, 10).titled(&title, (FONT, 26))?;
        for (row, pixels) in (0..).zip(image.pixels().chunks(side)) {
            let mut column = 0;
            for run in pixels.chunk_by(|a, b| a == b) {
                // Steps of the golden ratio keep neighbouring ids apart in hue.
                let colour = run[0].map_or(HSLColor(0.0, 0.0, 0.95), |cube| {
                    HSLColor((cube.0 as f64 * 0.618).fract(), 0.65, 0.55)
                });
                let end = column + run.len() as i32;
                panel.draw(&Rectangle::new(
                    [(column * scale, row * scale), (end * scale, (row + 1) * scale)],
                    colour.filled(),
                ))?;
                column = end;
            }
        }
    }
    Ok(())
}
