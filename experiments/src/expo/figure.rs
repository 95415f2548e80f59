//! The plots of the expo.

use plotters::prelude::*;

use super::crowded::{END, Fate, SCREAM};
use super::hall::{ERRANDS, Hall, SIZE};
use super::published::{SETTINGS, TABLES};
use super::tables::Tables;
use super::visit::Visit;
use crate::playground::stage::draw_walls;
use crate::plot::{self, COLOURS, Canvas, Chart, Drawn, FONT};

/// A chart with a row for each of `names`, the first at the top.
fn rows<'a, 'b: 'a>(
    canvas: &'a Canvas<'b>,
    title: &str,
    x: (&str, std::ops::Range<f64>),
    names: &[&str],
) -> Drawn<Chart<'a, 'b>> {
    let mut builder = ChartBuilder::on(canvas);
    builder.caption(title, (FONT, 20)).margin(14).x_label_area_size(42).y_label_area_size(110);
    let mut chart = builder.build_cartesian_2d(x.1, 0.5 - names.len() as f64..1.9)?;
    let name = |y: &f64| {
        names.get(-y.round() as usize).filter(|_| *y < 0.5).map_or_else(String::new, |&it| it.to_owned())
    };
    let mut mesh = chart.configure_mesh();
    mesh.max_light_lines(0).bold_line_style(BLACK.mix(0.08)).label_style((FONT, 15)).x_labels(6);
    mesh.y_labels(names.len() + 2).y_label_formatter(&name).x_desc(x.0).draw()?;
    Ok(chart)
}

/// A dot in each row, with a bar of one deviation to either side.
fn dots(
    chart: &mut Chart,
    (label, colour, offset): (&str, RGBColor, f64),
    values: impl Iterator<Item = (f64, f64)>,
) -> Drawn {
    let values: Vec<_> = (0..).map(|row| offset - f64::from(row)).zip(values).collect();
    chart.draw_series(
        values
            .iter()
            .map(|&(y, (x, sd))| PathElement::new([(x - sd, y), (x + sd, y)], colour.stroke_width(2))),
    )?;
    let series =
        chart.draw_series(values.iter().map(|&(y, (x, _))| Circle::new((x, y), 4, colour.filled())))?;
    series.label(label).legend(move |(x, y)| Circle::new((x + 9, y), 4, colour.filled()));
    Ok(())
}

pub(super) fn physical(canvas: &Canvas, tables: &Tables) -> Drawn {
    for (panel, (table, number)) in canvas.split_evenly((1, 3)).iter().zip(TABLES.iter().zip(7..)) {
        let lines = || tables.physical.iter().filter(|line| line.measure == table.name);
        let most =
            lines().map(|it| (it.mean + it.sd).max(it.published_mean + it.published_sd)).fold(0.0, f64::max);
        let (title, axis) =
            (format!("Table {number}: {}", table.name), format!("{}, mean and deviation", table.unit));
        let mut chart = rows(panel, &title, (&axis, 0.0..1.05 * most), &SETTINGS)?;
        plot::line(
            &mut chart,
            "participants",
            COLOURS[2],
            [(table.people[0], -7.5), (table.people[0], 0.5)],
        )?;
        dots(
            &mut chart,
            ("published agents", COLOURS[1], 0.15),
            lines().map(|it| (it.published_mean, it.published_sd)),
        )?;
        dots(&mut chart, ("measured", COLOURS[0], -0.15), lines().map(|it| (it.mean, it.sd)))?;
        plot::legend(&mut chart, SeriesLabelPosition::UpperLeft)?;
    }
    Ok(())
}

pub(super) fn emotions(canvas: &Canvas, tables: &Tables) -> Drawn {
    for (panel, setting) in canvas.split_evenly((1, 2)).iter().zip(["S-S-S", "R-R-R"]) {
        let cells = || tables.mental.iter().filter(|cell| cell.setting == setting);
        let names: Vec<_> = cells().map(|cell| cell.emotion).collect();
        let mut chart = rows(
            panel,
            &format!("Table 10: emotions, {setting}"),
            ("intensity, from 1 to 5", 0.9..5.0),
            &names,
        )?;
        dots(&mut chart, ("participants", COLOURS[2], 0.2), cells().map(|it| (it.participants, 0.0)))?;
        dots(&mut chart, ("published agents", COLOURS[1], 0.0), cells().map(|it| (it.published, 0.0)))?;
        dots(&mut chart, ("measured", COLOURS[0], -0.2), cells().map(|it| (it.measured, 0.0)))?;
        plot::legend(&mut chart, SeriesLabelPosition::UpperRight)?;
    }
    Ok(())
}

pub(super) fn ways(canvas: &Canvas, hall: &Hall, visits: &[Visit]) -> Drawn {
    let title = "The hall, and the ways of three S-S-S agents";
    let mut chart =
        plot::chart(canvas, title, ("metres east", 0.0..SIZE[0]), ("metres north", 0.0..SIZE[1]))?;
    draw_walls(&mut chart, &hall.grounds)?;
    for (visit, colour) in visits.iter().take(3).zip(COLOURS) {
        plot::line(
            &mut chart,
            &format!("{:.0} m, unscaled", visit.distance),
            colour,
            visit.path.iter().copied(),
        )?;
    }
    chart.draw_series(hall.fixtures.iter().map(|fixture| {
        let is_named = !fixture.name().starts_with("booth");
        let colour =
            if ERRANDS.iter().any(|it| it.1 == fixture.tag()) { COLOURS[4] } else { RGBColor(120, 120, 120) };
        let mark = EmptyElement::at((fixture.position().x, fixture.position().y))
            + Circle::new((0, 0), if is_named { 7 } else { 3 }, colour.filled());
        mark + Text::new(if is_named { fixture.name() } else { "" }.to_owned(), (-14, 9), (FONT, 16))
    }))?;
    plot::legend(&mut chart, SeriesLabelPosition::LowerMiddle)
}

pub(super) fn panic(canvas: &Canvas, with: &[Fate], without: &[Fate]) -> Drawn {
    let time = ("seconds after the scream", -5.0..END - SCREAM.0);
    let mut chart =
        plot::chart(canvas, "Panic after a scream", time, ("visitors who have panicked, %", 0.0..100.0))?;
    let lines = [
        ("with contagion", with, true),
        ("of that, never heard the scream", with, false),
        ("without contagion", without, true),
    ];
    for ((label, fates, all), colour) in lines.into_iter().zip([COLOURS[1], COLOURS[3], COLOURS[0]]) {
        let by = |time: f64| {
            fates
                .iter()
                .filter(|it| (all || !it.heard) && it.panicked_at.is_some_and(|it| it <= SCREAM.0 + time))
                .count()
        };
        let times = (-10..=2 * (END - SCREAM.0) as i32).map(|half| f64::from(half) / 2.0);
        plot::line(
            &mut chart,
            label,
            colour,
            times.map(|time| (time, 100.0 * by(time) as f64 / fates.len() as f64)),
        )?;
    }
    plot::legend(&mut chart, SeriesLabelPosition::LowerRight)
}
