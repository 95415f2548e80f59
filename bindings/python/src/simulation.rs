//! A whole simulation.

use std::time::{Duration, Instant};

use ca2rve::Clock;
use ca2rve::personality::Mapping;
use ca2rve_simulation::QueuedGrid;
use ca2rve_simulation::host::{Host, Kind, Launched, Options, Space, Timed, Totals, from_text};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::{failure, json, refusal, space};

/// Stepping returns to Python this often, which then sees to Ctrl-C.
const SLICE: Duration = Duration::from_millis(50);
/// As on the command line, a run until all trips are done ends once somebody has stood this long.
const HOPELESS_STANDSTILL: f64 = 3600.0;

enum World {
    Roads(Box<Host>),
    Grid(Box<QueuedGrid>),
}

#[pyclass(module = "ca2rve._native")]
pub struct Simulation {
    world: World,
    events: Vec<Timed>,
    /// The seconds for which the input asks to be run.
    #[pyo3(get)]
    asked: Option<f64>,
    #[pyo3(get)]
    warnings: Vec<String>,
}

impl Simulation {
    fn of(launched: Launched, space: Space, warnings: Vec<String>) -> PyResult<Self> {
        let (world, asked) = match launched {
            Launched::Roads { simulation, duration, .. } => {
                (World::Roads(Host::new(*simulation, space).into()), duration)
            }
            Launched::Grid { grid, .. } => (World::Grid(grid), None),
            _ => return Err(refusal("this package does not know that kind of run")),
        };
        Ok(Self { world, events: Vec::new(), asked, warnings })
    }

    fn host(&mut self) -> PyResult<&mut Host> {
        match &mut self.world {
            World::Roads(host) => Ok(host),
            World::Grid(_) => Err(refusal("a mesoscopic grid has no lanes; give it an observer")),
        }
    }

    fn clock(&self) -> Clock {
        match &self.world {
            World::Roads(host) => host.simulation().clock(),
            World::Grid(grid) => grid.clock(),
        }
    }

    fn step(&mut self) {
        match &mut self.world {
            World::Roads(host) => {
                host.step();
                self.events.extend_from_slice(host.events());
            }
            World::Grid(grid) => grid.step(),
        }
    }

    fn is_done(&self) -> bool {
        let World::Roads(host) = &self.world else { return false };
        let it = host.simulation();
        it.running() + it.trips_to_come() == 0 || it.statistics().longest_standstill > HOPELESS_STANDSTILL
    }
}

#[pymethods]
impl Simulation {
    #[new]
    fn new(
        py: Python<'_>,
        options: &str,
        mapping: Option<&str>,
        population: Option<&str>,
        axes: &str,
        origin: [f64; 3],
    ) -> PyResult<Self> {
        let (mut options, space) = (from_text::<Options>(options).map_err(failure)?, space(axes, origin)?);
        options.parameters = mapping.map(Mapping::from_toml).transpose().map_err(refusal)?;
        options.population = population.map(serde_json::from_str).transpose().map_err(refusal)?;
        let mut warnings = Vec::new();
        let launched = py.detach(|| options.launch(&mut |more| warnings.extend_from_slice(more)));
        Self::of(launched.map_err(refusal)?, space, warnings)
    }

    #[staticmethod]
    fn restore(
        py: Python<'_>,
        snapshot: &[u8],
        threads: usize,
        axes: &str,
        origin: [f64; 3],
    ) -> PyResult<Self> {
        let launched = py.detach(|| Launched::restore(snapshot, threads)).map_err(refusal)?;
        Self::of(launched, space(axes, origin)?, Vec::new())
    }

    fn snapshot(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let bytes = py.detach(|| match &self.world {
            World::Roads(host) => host.simulation().snapshot(),
            World::Grid(grid) => grid.snapshot(),
        });
        bytes.map_err(failure)
    }

    /// Takes up to `steps` steps, and returns how many. That is none only if all trips are done.
    fn run(&mut self, py: Python<'_>, steps: u64, until_done: bool) -> u64 {
        py.detach(|| {
            let (began, mut taken) = (Instant::now(), 0);
            while taken < steps && (taken == 0 || began.elapsed() < SLICE) && !(until_done && self.is_done())
            {
                self.step();
                taken += 1;
            }
            taken
        })
    }

    fn advance(&mut self, py: Python<'_>, seconds: f64) -> PyResult<()> {
        let host = self.host()?;
        py.detach(|| host.advance(seconds)).map_err(failure)?;
        let events = host.events().to_vec();
        self.events.extend(events);
        Ok(())
    }

    /// Whether there are only trips, and none has begun.
    fn awaits_trips(&self) -> bool {
        matches!(&self.world, World::Roads(it) if it.simulation().trips_to_come() > 0 && it.simulation().running() == 0)
    }

    fn dt(&self) -> f64 {
        self.clock().dt()
    }

    fn time(&self) -> f64 {
        if let World::Roads(host) = &self.world { host.time() } else { self.clock().now() }
    }

    fn summary(&self, py: Python<'_>) -> PyResult<String> {
        json(&py.detach(|| match &self.world {
            World::Roads(host) => Totals::of(host.simulation()),
            World::Grid(grid) => Totals::of_grid(grid),
        }))
    }

    fn poses<'py>(&mut self, py: Python<'py>) -> PyResult<Bound<'py, PyByteArray>> {
        crate::poses::rows(py, if let World::Roads(host) = &mut self.world { host.poses() } else { &[] })
    }

    fn events(&self) -> PyResult<String> {
        json(&self.events.iter().map(Timed::to_json).collect::<Vec<_>>())
    }

    fn clear_events(&mut self) {
        self.events.clear();
    }

    fn explain(&mut self, id: u64) -> PyResult<String> {
        json(&self.host()?.simulation().explain(id.into()).map_err(failure)?)
    }

    fn find(&mut self, name: &str) -> PyResult<Option<u64>> {
        Ok(self.host()?.simulation().find(&name.into()).map(|id| id.number()))
    }

    /// The names that spawns, trips and players have.
    fn names(&self) -> Vec<(u64, &str)> {
        let World::Roads(host) = &self.world else { return Vec::new() };
        let members = host.simulation().members().iter().map(|member| (member.id(), member.name()));
        let everybody = members.chain(host.simulation().players().map(|(id, name, _)| (id, name)));
        everybody.filter_map(|(id, name)| Some((id.number(), name?))).collect()
    }

    fn command(&mut self, command: &str) -> PyResult<()> {
        self.host()?.simulation_mut().command(&from_text(command).map_err(failure)?).map_err(failure)
    }

    fn add_player(&mut self, name: &str, kind: &str, position: [f64; 3], yaw: f64) -> PyResult<u64> {
        let known = Kind::ALL.iter().find(|it| it.name() == kind);
        let kind = known.ok_or_else(|| {
            refusal(format_args!("{kind:?} is no car, truck, bus, bicycle, emergency vehicle or pedestrian"))
        })?;
        Ok(self.host()?.add_player(name, *kind, position, yaw).map_err(failure)?.number())
    }

    fn move_player(&mut self, id: u64, position: [f64; 3], yaw: f64, speed: f64) -> PyResult<()> {
        self.host()?.move_player(id.into(), position, yaw, speed).map_err(failure)
    }

    fn add_prop(&mut self, position: [f64; 3], yaw: f64, size: [f64; 3]) -> PyResult<u64> {
        Ok(self.host()?.add_prop(position, yaw, size).map_err(failure)?.number())
    }

    fn add_obstacle(&mut self, position: [f64; 3], size: [f64; 2]) -> PyResult<u64> {
        Ok(self.host()?.add_obstacle(position, size).map_err(failure)?.number())
    }

    fn remove(&mut self, id: u64) -> PyResult<()> {
        self.host()?.simulation_mut().remove(id.into()).map_err(failure)
    }

    fn set_observers(&mut self, points: Vec<[f64; 3]>) -> PyResult<()> {
        self.host()?.set_observers(&points).map_err(failure)
    }

    fn lanes(&mut self) -> PyResult<String> {
        json(&self.host()?.lanes().collect::<Vec<_>>())
    }

    /// The lane, the position, the yaw and the aspect of each.
    fn lights(&mut self) -> PyResult<String> {
        let host = self.host()?;
        let name = |segment| host.simulation().map().name(segment);
        json(&host.lights().map(|it| (name(it.segment), it.position, it.yaw, it.aspect)).collect::<Vec<_>>())
    }
}
