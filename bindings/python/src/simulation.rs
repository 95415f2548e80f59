//! A whole simulation.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use ca2rve::Clock;
use ca2rve::road_network::Aspect;
use ca2rve_laboratory::{ArrayLaw, Episode};
use ca2rve_simulation::host::{Host, Kind, Launched, Space, Timed, Totals, from_text};
use ca2rve_simulation::measures::Table;
use ca2rve_simulation::{QueuedGrid, SimulationError};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::convert::{failure, json, packed, refusal, space};
use crate::{law, options};

/// Stepping returns to Python this often, which then sees to Ctrl-C.
const SLICE: Duration = Duration::from_millis(50);

/// The id, the name, x and y, how they get about, and the level.
type PersonRow<'a> = (u64, Option<&'a str>, f64, f64, &'static str, &'static str);

enum World {
    Roads(Box<Host>),
    Grid(Box<QueuedGrid>),
}

#[pyclass(module = "ca2rve._native")]
pub struct Simulation {
    world: World,
    events: Vec<Timed>,
    /// Takes the rows of an array law.
    law: Option<Py<PyAny>>,
    episode: Option<Episode>,
    /// The seconds for which the input asks to be run.
    #[pyo3(get)]
    asked: Option<f64>,
    #[pyo3(get)]
    warnings: Vec<String>,
}

impl Simulation {
    fn of(launched: Launched, space: Space, warnings: Vec<String>, law: Option<Py<PyAny>>) -> PyResult<Self> {
        let (world, asked) = match launched {
            Launched::Roads { simulation, duration, .. } => {
                (World::Roads(Host::new(*simulation, space).into()), duration)
            }
            Launched::Grid { grid, .. } => (World::Grid(grid), None),
            _ => return Err(refusal("this package does not know that kind of run")),
        };
        Ok(Self { world, events: Vec::new(), law, episode: None, asked, warnings })
    }

    pub(crate) fn host(&mut self) -> PyResult<&mut Host> {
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

    fn consult_law(&mut self) -> PyResult<()> {
        let (Some(law), World::Roads(host)) = (&self.law, &mut self.world) else { return Ok(()) };
        let cases = ArrayLaw::cases(host.simulation());
        let answers = if cases.is_empty() { Vec::new() } else { law::ask(law, &cases)? };
        ArrayLaw::answer(host.simulation_mut(), &answers).map_err(refusal)
    }

    fn measured(&mut self) -> PyResult<&ca2rve_simulation::Simulation> {
        let simulation = self.host()?.simulation();
        simulation
            .thresholds()
            .map(|_| simulation)
            .ok_or_else(|| refusal("nothing has been recorded; use `measure=True`"))
    }

    fn controlled(&mut self) -> PyResult<(&mut Episode, &mut Host)> {
        match (&mut self.episode, &mut self.world) {
            (Some(episode), World::Roads(host)) => Ok((episode, host)),
            _ => Err(refusal("there is no controlled car")),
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
        matches!(&self.world, World::Roads(host) if host.simulation().is_done())
    }
}

#[pymethods]
impl Simulation {
    #[new]
    fn new(
        py: Python<'_>,
        options: &str,
        objects: &str,
        law: Option<Py<PyAny>>,
        axes: &str,
        origin: [f64; 3],
    ) -> PyResult<Self> {
        let (options, space) = (options::read(options, objects, law.is_some())?, space(axes, origin)?);
        let mut warnings = Vec::new();
        let launched = py.detach(|| options.launch(&mut |more| warnings.extend_from_slice(more)));
        Self::of(launched.map_err(refusal)?, space, warnings, law)
    }

    #[staticmethod]
    fn restore(
        py: Python<'_>,
        snapshot: &[u8],
        threads: usize,
        axes: &str,
        origin: [f64; 3],
        law: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let mut options = options::read("{}", "{}", law.is_some())?;
        options.threads = Some(threads);
        let launched = py.detach(|| options.restore(snapshot)).map_err(refusal)?;
        Self::of(launched, space(axes, origin)?, Vec::new(), law)
    }

    fn snapshot(&self, py: Python<'_>) -> PyResult<Vec<u8>> {
        let bytes = py.detach(|| match &self.world {
            World::Roads(host) => host.simulation().snapshot(),
            World::Grid(grid) => grid.snapshot(),
        });
        bytes.map_err(failure)
    }

    /// Takes up to `steps` steps, and returns how many. That is none only if all trips are done.
    fn run(&mut self, py: Python<'_>, steps: u64, until_done: bool) -> PyResult<u64> {
        py.detach(|| {
            let (began, mut taken) = (Instant::now(), 0);
            while taken < steps && (taken == 0 || began.elapsed() < SLICE) && !(until_done && self.is_done())
            {
                self.consult_law()?;
                self.step();
                taken += 1;
            }
            Ok(taken)
        })
    }

    fn advance(&mut self, py: Python<'_>, seconds: f64) -> PyResult<()> {
        if self.law.is_some() {
            return Err(refusal("a following law in Python needs whole steps; use `step` or `run`"));
        }
        let host = self.host()?;
        py.detach(|| host.advance(seconds)).map_err(failure)?;
        let events = host.events().to_vec();
        self.events.extend(events);
        Ok(())
    }

    /// Whether there are only trips and people who will leave, and no vehicle yet.
    fn awaits_trips(&self) -> bool {
        matches!(&self.world, World::Roads(it) if it.simulation().has_an_end())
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

    /// For each pose, the lane, and as numbers the acceleration, the leader and the gap.
    fn details(&mut self) -> (Vec<Option<&str>>, Vec<u8>) {
        let World::Roads(host) = &mut self.world else { return Default::default() };
        let (ids, details) = (Vec::from_iter(host.poses().iter().map(|it| it.id)), host.pose_details());
        let (mut details, map) = (details.into_iter().peekable(), host.simulation().map());
        let details: Vec<_> = ids.into_iter().map(|id| details.next_if(|it| it.id == id)).collect();
        let numbers = details.iter().flat_map(|it| {
            let leader = it.and_then(|it| it.leader);
            [it.map(|it| it.acceleration), leader.map(|it| it.0.number() as f64), leader.map(|it| it.1)]
        });
        let lanes = details.iter().map(|it| it.map(|it| map.name_at(it.place.0, it.place.1)));
        (lanes.collect(), packed(numbers.map(|it| it.unwrap_or(f64::NAN))))
    }

    fn events(&self) -> PyResult<String> {
        json(&self.events.iter().map(Timed::to_json).collect::<Vec<_>>())
    }

    fn behaviour(&mut self) -> PyResult<String> {
        json(&Table::of_behaviour(&self.measured()?.behaviour()))
    }

    fn conflicts(&mut self) -> PyResult<String> {
        json(&Table::of_conflicts(&self.measured()?.conflicts()))
    }

    /// The participant behind each of these drivers.
    fn participants(&self, ids: Vec<u64>) -> BTreeMap<u64, &str> {
        let World::Roads(host) = &self.world else { return BTreeMap::new() };
        ids.into_iter().filter_map(|id| Some((id, host.simulation().participant(id.into())?.id()))).collect()
    }

    fn participants_waiting(&self) -> Vec<&str> {
        let World::Roads(host) = &self.world else { return Vec::new() };
        host.simulation().participants_waiting().map(|it| it.id()).collect()
    }

    /// Adds the controlled car, and returns its id.
    fn begin_episode(&mut self, seed: u64) -> PyResult<u64> {
        let episode = Episode::begin(self.host()?.simulation_mut(), seed).map_err(refusal)?;
        Ok(self.episode.insert(episode).id().number())
    }

    /// Takes so many steps. Returns the car's progress, its violations, and the ending.
    fn drive(
        &mut self,
        py: Python<'_>,
        pedal: f64,
        wheel: f64,
        steps: u32,
    ) -> PyResult<(f64, usize, Option<&'static str>)> {
        py.detach(|| {
            self.events.clear();
            for _ in 0..steps {
                if self.controlled()?.0.ending().is_none() {
                    self.consult_law()?;
                    let (episode, host) = self.controlled()?;
                    episode.step(host.simulation_mut(), pedal, wheel).map_err(refusal)?;
                    host.advance(0.0).map_err(failure)?;
                    let events = host.events().to_vec();
                    self.events.extend(events);
                }
            }
            let episode = self.controlled()?.0;
            Ok((episode.progress(), episode.violations().len(), episode.ending().map(|it| it.name())))
        })
    }

    /// The numbers of the car itself, its waypoints, and its neighbours, as `gym.py` lays them out.
    fn observe(&mut self, gaze: f64) -> PyResult<[Vec<u8>; 3]> {
        let (episode, host) = self.controlled()?;
        let it = episode.observe(host.simulation(), gaze).map_err(refusal)?;
        let shows = |aspect| f64::from(it.light.is_some_and(|light| light.1 == aspect));
        let light = [
            it.light.map_or(0.0, |light| light.0),
            shows(Aspect::Green),
            shows(Aspect::Yellow),
            shows(Aspect::Red),
        ];
        Ok([
            packed([it.speed, it.steering, it.offset, it.heading, it.speed_limit].into_iter().chain(light)),
            packed(it.waypoints.iter().flatten().copied()),
            packed(
                it.neighbours
                    .iter()
                    .flat_map(|it| [1.0].into_iter().chain([it.place, it.velocity, it.size].concat())),
            ),
        ])
    }

    fn clear_events(&mut self) {
        self.events.clear();
    }

    fn explain(&mut self, id: u64) -> PyResult<String> {
        json(&self.host()?.simulation().explain(id.into()).map_err(failure)?)
    }

    fn parameters(&mut self, id: u64, names: Vec<String>) -> PyResult<Vec<Option<f64>>> {
        let member = self.host()?.simulation().member(id.into());
        let style =
            member.ok_or(SimulationError::UnknownAgent(id.into())).map_err(failure)?.agent().mind().style();
        Ok(names.iter().map(|name| style.parameter(name)).collect())
    }

    fn find(&mut self, name: &str) -> PyResult<Option<u64>> {
        Ok(self.host()?.simulation().find(&name.into()).map(|id| id.number()))
    }

    /// The names that spawns, trips, people and players have.
    fn names(&self) -> Vec<(u64, &str)> {
        let World::Roads(host) = &self.world else { return Vec::new() };
        let members = host.simulation().members().iter().map(|member| (member.id(), member.name()));
        let everybody = members.chain(host.simulation().players().map(|(id, name, _)| (id, name)));
        let everybody = everybody.chain(host.simulation().people().map(|it| (it.id, it.name)));
        everybody.filter_map(|(id, name)| Some((id.number(), name?))).collect()
    }

    fn people(&mut self) -> PyResult<Vec<PersonRow<'_>>> {
        let people = self.host()?.simulation().people();
        Ok(people
            .map(|it| {
                (it.id.number(), it.name, it.position.x, it.position.y, it.doing.name(), it.level.name())
            })
            .collect())
    }

    fn enter(&mut self, newcomers: &str) -> PyResult<Vec<u64>> {
        let ids =
            self.host()?.simulation_mut().enter(&from_text(newcomers).map_err(failure)?).map_err(failure)?;
        Ok(ids.into_iter().map(|id| id.number()).collect())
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
