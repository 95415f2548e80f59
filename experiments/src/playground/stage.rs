//! How the experiments on people show a [`Gathering`] to a recorder, and on a plot.

use ca2rve::ObjectId;
use ca2rve::people::{Explain, Gathering, Grounds, PeopleError};
use plotters::prelude::*;

use crate::ExperimentError;
use crate::plot::{Chart, Drawn};
use crate::replay::{Figure, Recorder, Set, Thing};

impl From<PeopleError> for ExperimentError {
    fn from(error: PeopleError) -> Self {
        Self::output(error)
    }
}

/// A solid box, by two opposite corners.
pub(crate) type Block = [[f64; 2]; 2];

/// Shows the floor, the walls, and each fixture as a box of the size that `size` gives for its name.
pub(crate) fn show_set<D: Explain>(
    recorder: &mut dyn Recorder,
    people: &Gathering<D>,
    size: impl Fn(&str) -> [f64; 2],
) {
    let mesh = people.crowd().mesh();
    let things = people
        .fixtures()
        .map(|(id, it)| Thing::new(Some(id), it.name(), it.position().into(), size(it.name())));
    recorder.set(&Set {
        step: people.clock().dt(),
        floors: mesh.triangles().map(|corners| corners.map(Into::into).into()).collect(),
        walls: mesh.walls().map(|wall| wall.ends().map(Into::into).into()).collect(),
        things: things.collect(),
    });
}

/// Shows everybody, under the name of the `group` that their id is in.
pub(crate) fn show_people<D: Explain>(
    recorder: &mut dyn Recorder,
    people: &Gathering<D>,
    group: impl Fn(ObjectId) -> &'static str,
) {
    recorder.step(&|| {
        let figures = people.people().iter().map(|agent| {
            let (body, id) = (agent.body(), agent.body().id());
            let name = format!("{} {}", group(id), id.0);
            let figure = Figure::person(id, name, body.position().into(), body.heading(), body.speed());
            Figure { mind: people.explain(id), size: [0.36; 2], ..figure }
        });
        figures.collect()
    });
}

pub(crate) fn draw_walls(chart: &mut Chart, grounds: &Grounds) -> Drawn {
    let walls = grounds.mesh().walls().map(|wall| wall.ends().map(|end| (end.x, end.y)));
    chart.draw_series(walls.map(|ends| PathElement::new(ends, BLACK.mix(0.6).stroke_width(2)))).map(drop)
}
