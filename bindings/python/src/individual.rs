//! One agent in a world that Python owns.

use ca2rve::perception::Modality;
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
        let (mut updated, mut raised) = (self.0.clone(), None);
        let cast = |ray: &Ray| {
            let Some(is_blocked) = is_blocked.as_ref().filter(|_| raised.is_none()) else { return false };
            let ends = [ray.from, ray.to].map(<(f64, f64, f64)>::from);
            let answer =
                is_blocked.call1((ends[0], ends[1], ray.target)).and_then(|answer| answer.is_truthy());
            answer.map_err(|error| raised = Some(error)).unwrap_or(true)
        };
        updated.update(seconds, eye, yaw, &things, cast).map_err(failure)?;
        raised.map_or(Ok(()), Err)?;
        self.0 = updated;
        Ok(())
    }

    fn feel(&mut self, negative: f64, positive: f64) -> PyResult<()> {
        self.0.feel(&[negative, positive]).map_err(failure)
    }

    fn percepts(&self) -> Vec<Percept> {
        let sense = |sense| if sense == Modality::Hearing { "hearing" } else { "sight" };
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
