//! One agent in a world that Python owns.

use ca2rve::perception::Modality;
use ca2rve_simulation::SimulationError;
use ca2rve_simulation::host::{self, Ray};
use pyo3::prelude::*;

use crate::convert::{failure, space};

#[derive(FromPyObject)]
struct Thing {
    id: u64,
    position: [f64; 3],
    size: [f64; 3],
    yaw: f64,
    saliency: f64,
    loudness: f64,
    category: u16,
}

impl From<Thing> for host::Thing {
    fn from(it: Thing) -> Self {
        let mut thing = Self::new(it.id, it.position);
        (thing.size, thing.yaw, thing.category) = (it.size, it.yaw, it.category);
        (thing.saliency, thing.loudness) = (it.saliency, it.loudness);
        thing
    }
}

/// The id, the position, age, saliency and clarity, the category and the sense.
type Percept = (u64, [f64; 3], [f64; 3], u16, &'static str);

/// Lends Python's ray cast to `body`, and afterwards raises what that has raised.
fn casting<T>(
    is_blocked: Option<Bound<'_, PyAny>>,
    body: impl FnOnce(&mut dyn FnMut(&Ray) -> bool) -> Result<T, SimulationError>,
) -> PyResult<T> {
    let mut raised = None;
    let outcome = body(&mut |ray| {
        let Some(is_blocked) = is_blocked.as_ref().filter(|_| raised.is_none()) else { return false };
        let ends = [ray.from, ray.to].map(<(f64, f64, f64)>::from);
        let answer = is_blocked.call1((ends[0], ends[1], ray.target)).and_then(|answer| answer.is_truthy());
        answer.map_err(|error| raised = Some(error)).unwrap_or(true)
    });
    raised.map_or(outcome.map_err(failure), Err)
}

#[pyclass(module = "ca2rve._native")]
pub struct Individual(host::Individual);

#[pymethods]
impl Individual {
    #[new]
    fn new(nature: &str, axes: &str) -> PyResult<Self> {
        host::Individual::from_text(nature, space(axes, [0.0; 3])?).map(Self).map_err(failure)
    }

    #[staticmethod]
    fn restore(snapshot: &[u8]) -> PyResult<Self> {
        host::Individual::restore(snapshot).map(Self).map_err(failure)
    }

    fn snapshot(&self) -> PyResult<Vec<u8>> {
        self.0.snapshot().map_err(failure)
    }

    fn update(
        &mut self,
        seconds: f64,
        eye: [f64; 3],
        yaw: f64,
        things: Vec<Thing>,
        is_blocked: Option<Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        let things: Vec<_> = things.into_iter().map(Into::into).collect();
        // An exception in the ray cast must leave the individual as it was.
        let mut updated = self.0.clone();
        casting(is_blocked, |cast| updated.update(seconds, eye, yaw, &things, cast))?;
        self.0 = updated;
        Ok(())
    }

    fn exposure(&self, thing: Thing, light: f64, is_blocked: Option<Bound<'_, PyAny>>) -> PyResult<f64> {
        casting(is_blocked, |cast| self.0.exposure(&thing.into(), light, cast))
    }

    fn be_hit(&mut self, attacker: Thing) -> PyResult<()> {
        self.0.be_hit(&attacker.into()).map_err(failure)
    }

    /// `figures` are its age, saliency and clarity.
    fn be_told(&mut self, id: u64, position: [f64; 3], figures: [f64; 3], category: u16) -> PyResult<()> {
        let mut told = host::Percept::new(id, position);
        ([told.age, told.saliency, told.clarity], told.category) = (figures, category);
        self.0.be_told(&told).map_err(failure)
    }

    fn feel(&mut self, negative: f64, positive: f64) -> PyResult<()> {
        self.0.feel(&[negative, positive]).map_err(failure)
    }

    fn percepts(&self) -> Vec<Percept> {
        let sense = |sense| match sense {
            Modality::Hearing => "hearing",
            Modality::Touch => "touch",
            Modality::Told => "told",
            _ => "sight",
        };
        let percepts = self.0.percepts();
        percepts
            .map(|it| (it.id, it.position, [it.age, it.saliency, it.clarity], it.category, sense(it.sense)))
            .collect()
    }

    fn gaze(&self) -> f64 {
        self.0.gaze()
    }

    fn emotions(&self) -> [f64; 2] {
        [0, 1].map(|dimension| self.0.emotions().intensity(dimension))
    }

    fn profile(&self) -> Vec<f64> {
        self.0.dynamic_profile().values().to_vec()
    }

    fn parameter(&self, name: &str) -> PyResult<f64> {
        self.0.parameter(name).map_err(failure)
    }
}
