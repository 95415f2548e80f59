//! The plots of the playground.

use ca2rve::deliberation::needs::{Activities, Occupation};
use ca2rve::people::Grounds;
use plotters::prelude::*;

use super::scene::{Moment, SIZE, STEP};
use super::stage::draw_walls;
use super::trials::{BENCH, Walk};
use crate::plot::{self, COLOURS, Canvas, Drawn};

/// What each person did, and the inner states of the first.
pub(super) fn goals(canvas: &Canvas, activities: &Activities, lives: &[Vec<Moment>]) -> Drawn {
    let minutes = lives.first().map_or(1.0, |life| life.len() as f64 / 60.0);
    let (time, (upper, lower)) = (("minutes", 0.0..1.2 * minutes), canvas.split_vertically(480));
    let rows = ("person (0 to 7 are children)", -0.5..lives.len() as f64 - 0.5);
    let mut chart =
        plot::chart(&upper, "Goals in one run (pale: on the way, searching or waiting)", time.clone(), rows)?;
    let colours = [RGBColor(60, 60, 60), RGBColor(86, 180, 233)].into_iter().chain(COLOURS);
    for ((goal, activity), colour) in activities.iter().zip(colours) {
        let is_doing = |moment: &Moment| moment.occupation == Occupation::Doing;
        let bars = (0..).map(f64::from).zip(lives).flat_map(|(row, life)| {
            let spells = life.chunk_by(move |a, b| (a.goal, is_doing(a)) == (b.goal, is_doing(b)));
            let timed = spells.scan(0.0, |end, spell| {
                Some((std::mem::replace(end, *end + spell.len() as f64 / 60.0), *end, spell[0]))
            });
            timed.filter(move |spell| spell.2.goal == goal).map(move |(from, to, moment)| {
                Rectangle::new(
                    [(from, row - 0.4), (to, row + 0.4)],
                    colour.mix(if is_doing(&moment) { 1.0 } else { 0.35 }).filled(),
                )
            })
        });
        let series = chart.draw_series(bars)?.label(activity.name());
        series.legend(move |(x, y)| Rectangle::new([(x, y - 5), (x + 18, y + 5)], colour.filled()));
    }
    plot::legend(&mut chart, SeriesLabelPosition::MiddleRight)?;
    let mut chart = plot::chart(&lower, "Inner states of person 0", time, ("level", 0.0..100.0))?;
    for (index, (name, colour)) in
        [("tiredness", 0), ("happiness", 2), ("anxiety", 1)].into_iter().enumerate()
    {
        let life = (0..).map(f64::from).zip(lives.first().into_iter().flatten());
        plot::line(
            &mut chart,
            name,
            COLOURS[colour],
            life.map(|(second, it)| (second / 60.0, it.states[index])),
        )?;
    }
    plot::legend(&mut chart, SeriesLabelPosition::MiddleRight)
}

pub(super) fn bench(canvas: &Canvas, grounds: &Grounds, conditions: [(&str, &[Walk]); 2]) -> Drawn {
    for (panel, (title, walks)) in canvas.split_evenly((1, 2)).iter().zip(conditions) {
        let mut chart =
            plot::chart(panel, title, ("metres east", 0.0..SIZE[0]), ("metres north", 0.0..SIZE[1]))?;
        draw_walls(&mut chart, grounds)?;
        for (walk, colour) in walks.iter().take(10).zip(COLOURS.iter().cycle()) {
            chart.draw_series([PathElement::new(walk.path.clone(), colour.stroke_width(2))])?;
            chart.draw_series(walk.path.first().map(|&start| Circle::new(start, 4, colour.filled())))?;
        }
        let [x, y] = BENCH;
        let series =
            chart.draw_series([Rectangle::new([(x - 0.8, y - 0.5), (x + 0.8, y + 0.5)], BLACK.filled())])?;
        series
            .label("the bench; a dot is a start")
            .legend(|(x, y)| Rectangle::new([(x, y - 5), (x + 16, y + 5)], BLACK.filled()));
        plot::legend(&mut chart, SeriesLabelPosition::UpperLeft)?;
    }
    Ok(())
}

pub(super) fn seesaw(canvas: &Canvas, conditions: &[(&str, Vec<Moment>)]) -> Drawn {
    for (panel, (name, index)) in canvas.split_evenly((1, 2)).iter().zip([("anxiety", 2), ("happiness", 1)]) {
        let title = format!("A child at the seesaw: {name}");
        let mut chart = plot::chart(panel, &title, ("seconds", 0.0..100.0), (name, 0.0..135.0))?;
        for ((label, life), colour) in conditions.iter().zip(COLOURS) {
            let steps = (0..).map(f64::from).zip(life).step_by(5);
            plot::line(&mut chart, label, colour, steps.map(|(step, it)| (step * STEP, it.states[index])))?;
        }
        plot::legend(&mut chart, SeriesLabelPosition::UpperRight)?;
    }
    Ok(())
}
