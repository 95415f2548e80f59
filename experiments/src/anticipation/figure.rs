//! The plots of anticipation.

use ca2rve::deliberation::foresight::Rule;
use ca2rve::people::Grounds;
use plotters::prelude::*;

use super::courier::Round;
use super::days::{Diary, Mind, SLOTS};
use super::town::HOUR;
use crate::playground::stage::draw_walls;
use crate::plot::{self, COLOURS, Canvas, Drawn, FONT};
use crate::statistics::mean;

/// Dissatisfaction builds up over a day. Each line shows how far above the reactive residents' it is.
pub(super) fn days(canvas: &Canvas, conditions: &[(Mind, Vec<Diary>)]) -> Drawn {
    let built_up = |diaries: &[Diary], rained: bool| {
        let days = || diaries.iter().flat_map(|diary| &diary.days).filter(move |day| day.rained == rained);
        let slots =
            (0..SLOTS).map(|slot| mean(days().map(|day| day.dissatisfaction[slot])) * 24.0 / SLOTS as f64);
        let add = |sum: &mut f64, slot| {
            *sum += slot;
            Some(*sum)
        };
        slots.scan(0.0, add).collect::<Vec<_>>()
    };
    for (panel, (title, rained)) in
        canvas.split_evenly((1, 2)).iter().zip([("Days with a shower", true), ("Dry days", false)])
    {
        let y = ("dissatisfaction so far, less that of reactive only (hours)", -0.12..0.06);
        let mut chart = plot::chart(panel, title, ("hour of the day", 0.0..24.0), y)?;
        let reactive = conditions.first().map_or_else(Vec::new, |first| built_up(&first.1, rained));
        for ((mind, diaries), colour) in conditions.iter().zip(COLOURS) {
            let excess = built_up(diaries, rained).into_iter().zip(&reactive).map(|(own, base)| own - base);
            plot::line(
                &mut chart,
                mind.name(),
                colour,
                (1..).map(|slot| f64::from(slot) * 24.0 / SLOTS as f64).zip(excess),
            )?;
        }
        plot::legend(&mut chart, SeriesLabelPosition::LowerLeft)?;
    }
    Ok(())
}

pub(super) fn meals(canvas: &Canvas, diary: &Diary, rules: &[Rule]) -> Drawn {
    let last = diary.days.len() as f64 + 0.5;
    let mut chart = plot::chart(
        canvas,
        "One resident's meals, and the rules that it draws",
        ("hour of the day", 0.0..24.0),
        ("day", 0.5..last),
    )?;
    let meals = (1..)
        .map(f64::from)
        .zip(&diary.days)
        .flat_map(|(number, day)| day.meals.iter().map(move |&hour| (hour, number)));
    let series = chart.draw_series(meals.map(|point| Circle::new(point, 4, COLOURS[0].filled())))?;
    series.label("a meal began").legend(|(x, y)| Circle::new((x + 9, y), 4, COLOURS[0].filled()));
    for rule in rules {
        let hour = rule.time_of_day / HOUR;
        let label = format!("\"each day at {hour:.1}\", confidence {:.2}", rule.confidence);
        plot::line(&mut chart, &label, COLOURS[1], [(hour, 0.5), (hour, last)])?;
    }
    plot::legend(&mut chart, SeriesLabelPosition::UpperLeft)
}

pub(super) fn rounds(canvas: &Canvas, grounds: &Grounds, rounds: &[(&str, Round)]) -> Drawn {
    for (panel, (title, round)) in canvas.split_evenly((rounds.len(), 1)).iter().zip(rounds) {
        let mut chart = plot::chart(panel, title, ("metres east", 0.0..92.0), ("metres north", 0.0..30.0))?;
        draw_walls(&mut chart, grounds)?;
        plot::line(&mut chart, "the courier's way", COLOURS[0], round.path.iter().copied().step_by(4))?;
        chart.draw_series(round.fixtures.iter().map(|fixture| {
            let mark = EmptyElement::at((fixture.position().x, fixture.position().y))
                + Circle::new((0, 0), 5, COLOURS[1].filled());
            mark + Text::new(fixture.name().to_owned(), (-16, 8), (FONT, 15))
        }))?;
        plot::legend(&mut chart, SeriesLabelPosition::UpperMiddle)?;
    }
    Ok(())
}
