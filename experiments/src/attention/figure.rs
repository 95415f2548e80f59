//! The plots of `attention`.

use std::ops::Range;

use ca2rve_perception::ObjectId;
use plotters::prelude::*;

use super::Condition;
use super::walk::{DISTRACTOR, SOUGHT};
use crate::plot::{self, COLOURS, Canvas, Drawn};

fn colour(object: Option<ObjectId>) -> RGBColor {
    match object {
        Some(SOUGHT) => COLOURS[0],
        Some(DISTRACTOR) => COLOURS[1],
        _ => RGBColor(170, 170, 170),
    }
}

/// The first run of each condition from above: the world at its end, and the gaze along the way.
pub(super) fn plans(
    canvas: &Canvas,
    conditions: &[Condition],
    names: [&str; 2],
    (x, y): (Range<f64>, Range<f64>),
) -> Drawn {
    for (panel, condition) in canvas.split_evenly((1, conditions.len())).iter().zip(conditions) {
        let walk = &condition.walks[0];
        let outcome = match walk.perceived {
            _ if walk.collided => "collision".to_owned(),
            Some(time) => format!("perceived at {time:.1} s"),
            None => "missed".to_owned(),
        };
        let mut chart = plot::chart(
            panel,
            &format!("{}: {outcome}", condition.name),
            ("x (m)", x.clone()),
            ("y (m)", y.clone()),
        )?;
        let length = (x.end - x.start) / 11.0;
        // Latest first, so that the wallet lies on the sofa; and nothing too small to see.
        for object in walk.world.objects().collect::<Vec<_>>().into_iter().rev() {
            let (at, half) = (object.position(), (object.size() / 2.0).map(|half| half.max(length / 8.0)));
            if at.x - half.x < x.end && at.x + half.x > x.start && at.y + half.y > y.start {
                let corners = [(at.x - half.x, at.y - half.y), (at.x + half.x, at.y + half.y)];
                chart.draw_series([Rectangle::new(corners, colour(Some(object.id())).filled())])?;
            }
        }
        chart.draw_series(walk.moments.iter().map(|moment| {
            let (sin, cos) = libm::sincos(moment.yaw);
            PathElement::new(
                [(moment.x, 0.0), (moment.x + length * cos, length * sin)],
                colour(moment.target),
            )
        }))?;
        chart.draw_series(walk.moments.last().map(|last| Circle::new((last.x, 0.0), 5, BLACK.filled())))?;
        for (name, object) in [(names[0], Some(SOUGHT)), (names[1], Some(DISTRACTOR)), ("other", None)] {
            plot::line(&mut chart, name, colour(object), [])?;
        }
        plot::legend(&mut chart, SeriesLabelPosition::LowerRight)?;
    }
    Ok(())
}
