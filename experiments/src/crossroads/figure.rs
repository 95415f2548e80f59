//! The plots of `crossroads`, after Fig. 7.3 to 7.5 of Seele (2021).

use ca2rve::emotion::{EmotionModel, Incident};
use ca2rve::personality::{Prototype, TaskParameter};
use plotters::prelude::*;

use super::Condition;
use super::scene::{self, Outcome};
use crate::plot::{self, COLOURS, Canvas, Drawn};

/// Politeness under the incident of each second of waiting.
pub(super) fn politeness(canvas: &Canvas) -> Drawn {
    let mut chart = plot::chart(
        canvas,
        "Politeness while waiting",
        ("seconds at the front", 0.0..120.0),
        ("politeness", 0.0..1.0),
    )?;
    let (model, politeness, waiting) =
        (EmotionModel::crossroads(), TaskParameter::politeness(), Incident::new(&[0.2, 0.0]));
    for (prototype, colour) in Prototype::DRIVERS.into_iter().zip(COLOURS) {
        let (profile, mut state) = (prototype.profile(), model.neutral());
        let points = (0..=120).map(|second| {
            let value = politeness.value(&model.dynamic_profile(&state, &profile));
            waiting.iter().for_each(|incident| model.experience(&mut state, &profile, incident));
            (f64::from(second), value)
        });
        plot::line(&mut chart, prototype.name(), colour, points)?;
    }
    plot::legend(&mut chart, SeriesLabelPosition::UpperRight)
}

fn label(condition: &Condition) -> String {
    format!("{} {}", condition.row.drivers, condition.row.vehicles)
}

pub(super) fn waits(canvas: &Canvas, conditions: &[Condition]) -> Drawn {
    let longest: fn(&Outcome) -> f64 = |run| run.longest_front_wait;
    let panels = [
        ("Longest wait at the front, by run", longest),
        ("Mean wait at the front, by run", |run| run.mean_front_wait),
    ];
    for (panel, (title, figure)) in canvas.split_evenly((1, 2)).iter().zip(panels) {
        let sample = |it: &Condition| {
            (
                label(it),
                COLOURS[usize::from(it.row.drivers == "emotion")],
                it.outcomes.iter().map(figure).collect::<Vec<_>>(),
            )
        };
        let samples: Vec<_> = conditions.iter().map(sample).collect();
        let top = samples.iter().flat_map(|sample| &sample.2).fold(1.0, |top, &value| value.max(top));
        plot::boxes(panel, title, ("seconds", 1.1 * top), &samples)?;
    }
    Ok(())
}

/// The yields of each driver in the run whose busiest yielder has the median share.
pub(super) fn yields(canvas: &Canvas, conditions: &[Condition]) -> Drawn {
    for (panel, condition) in canvas.split_evenly((2, 2)).iter().zip(conditions) {
        let oddness = |run: &&Outcome| (run.top_yield_share() - condition.row.top_yield_share).abs();
        let Some(run) = condition.outcomes.iter().min_by(|a, b| oddness(a).total_cmp(&oddness(b))) else {
            continue;
        };
        let top = 1.1 * f64::from(run.yields.iter().copied().max().unwrap_or(0).max(1));
        let mut chart = plot::chart(
            panel,
            &label(condition),
            ("drivers, by prototype", 0.0..run.yields.len() as f64),
            ("yields", 0.0..top),
        )?;
        let mut places = (0..).map(f64::from);
        for (prototype, colour) in Prototype::DRIVERS.into_iter().zip(COLOURS) {
            let own =
                run.yields.iter().enumerate().filter(|&(driver, _)| scene::prototype(driver) == prototype);
            let mut counts: Vec<_> = own.map(|(_, &count)| count).collect();
            counts.sort_unstable_by(|a, b| b.cmp(a));
            let bars = counts
                .into_iter()
                .zip(&mut places)
                .map(|(count, x)| [(x + 0.1, 0.0), (x + 0.9, f64::from(count))]);
            chart.draw_series(bars.map(|corners| Rectangle::new(corners, colour.filled())))?;
            plot::line(&mut chart, prototype.name(), colour, [])?;
        }
        plot::legend(&mut chart, SeriesLabelPosition::UpperRight)?;
    }
    Ok(())
}
