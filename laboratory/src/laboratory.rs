//! Puts people through the standard tasks.

use std::sync::Mutex;
use std::task::{Context, Poll, Waker};

use ca2rve::emotion::occ::Emotion;
use ca2rve::personality::Participant;
use ca2rve_simulation::measures::Table;
use ca2rve_simulation::{Simulation, SimulationBuilder};
use rayon::prelude::*;

use crate::error::{LaboratoryError, Result, invalid};
use crate::rig::{Session, open};
use crate::tasks::Figures;
use crate::{ArrayLaw, Case, Task, roads};

/// So many people drive side by side, and are asked of a law together.
const BATCH: usize = 512;

/// One condition of an experiment: the drivers' settings, their emotional state, and the tasks.
///
/// A participant's chance depends only on its id and the seed. So it is the same in every condition, in any company, and
/// on any number of threads, and conditions can be compared person by person.
#[derive(Clone, Debug)]
#[must_use]
pub struct Laboratory {
    drivers: SimulationBuilder,
    emotions: Vec<(Emotion, f64)>,
    tasks: Vec<Task>,
}

type Law<'a, E> = &'a mut dyn FnMut(&[Case]) -> std::result::Result<Vec<f64>, E>;

impl Laboratory {
    /// All tasks, for drivers with these `settings`, such as a mapping and a seed. Those of traffic have no place here.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(settings: impl FnOnce(SimulationBuilder) -> SimulationBuilder) -> Result<Self> {
        Self::of(settings(Simulation::builder(roads::street()?)))
    }

    /// The same with the settings of `drivers`, whatever its map.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn of(drivers: SimulationBuilder) -> Result<Self> {
        let drivers = drivers.vehicles(0).cyclists(0).pedestrians(0).start(0.0).threads(1);
        drivers.clone().build()?;
        Ok(Self { drivers, emotions: Vec::new(), tasks: Task::ALL.into() })
    }

    /// A sentence for each parameter of the mapping that nothing reads.
    pub fn warnings(&self) -> Vec<String> {
        self.drivers.clone().build().map(|it| it.warnings()).unwrap_or_default()
    }

    /// Only these tasks, in this order.
    pub fn with_tasks(self, tasks: &[Task]) -> Self {
        let once = tasks.iter().enumerate().filter(|&(place, task)| !tasks[..place].contains(task));
        Self { tasks: once.map(|(_, &task)| task).collect(), ..self }
    }

    /// Keeps everybody's `anger`, `fear` or `relief` at this `intensity` or above, throughout.
    ///
    /// # Errors
    /// For another name, and unless the intensity is from 0 to 1.
    pub fn with_emotion(mut self, name: &str, intensity: f64) -> Result<Self> {
        let emotion =
            [Emotion::Anger, Emotion::Fear, Emotion::Relief].into_iter().find(|it| it.name() == name);
        let emotion = emotion
            .ok_or_else(|| invalid(format!("drivers feel anger, fear and relief, but no {name:?}")))?;
        if !(0.0..=1.0).contains(&intensity) {
            return Err(invalid(format!("the intensity of {name} is {intensity}, but must be from 0 to 1")));
        }
        self.emotions.retain(|it| it.0 != emotion);
        self.emotions.extend((intensity > 0.0).then_some((emotion, intensity)));
        Ok(self)
    }

    /// Puts each of `people` through each task, on all cores.
    ///
    /// # Errors
    /// If two have the same id, or drivers without emotions are to feel one.
    pub fn run(&self, people: &[Participant]) -> Result<Results> {
        self.run_all::<LaboratoryError>(people, None)
    }

    /// The same, with an [`ArrayLaw`] that `law` computes for many people at a time.
    ///
    /// # Errors
    /// Those of `law` too, and as [`ArrayLaw::answer`].
    pub fn run_with_law<E: From<LaboratoryError>>(
        &self,
        people: &[Participant],
        mut law: impl FnMut(&[Case]) -> std::result::Result<Vec<f64>, E>,
    ) -> std::result::Result<Results, E> {
        Self { drivers: self.drivers.clone().plugins(ArrayLaw::plugins()), ..self.clone() }
            .run_all(people, Some(&mut law))
    }

    fn run_all<E: From<LaboratoryError>>(
        &self,
        people: &[Participant],
        mut law: Option<Law<'_, E>>,
    ) -> std::result::Result<Results, E> {
        Participant::check_ids(people).map_err(LaboratoryError::from)?;
        let rows = people.iter().map(|it| Row { person: it.clone(), figures: Vec::new(), crashes: 0 });
        let mut results = Results { measures: Vec::new(), rows: rows.collect() };
        for &task in &self.tasks {
            let (map, drivers, emotions) = (&task.map()?, &self.drivers, &*self.emotions);
            results.measures.extend(task.measures());
            for (people, rows) in people.chunks(BATCH).zip(results.rows.chunks_mut(BATCH)) {
                let session = |subject| {
                    let exchange = law.is_some().then(Mutex::default);
                    Session { drivers, emotions, map, subject, exchange, has_crashed: Mutex::new(false) }
                };
                let sessions: Vec<_> = people.iter().map(session).collect();
                for ((row, session), figures) in
                    rows.iter_mut().zip(&sessions).zip(drive(task, &sessions, &mut law)?)
                {
                    row.figures.extend(figures);
                    row.figures.resize(results.measures.len(), None);
                    row.crashes += u32::from(*open(&session.has_crashed));
                }
            }
        }
        Ok(results)
    }
}

/// Lets all go on until they are done or need the law, and then asks that for all at once.
fn drive<E: From<LaboratoryError>>(
    task: Task,
    sessions: &[Session<'_>],
    law: &mut Option<Law<'_, E>>,
) -> std::result::Result<Vec<Figures>, E> {
    let mut runs: Vec<_> = sessions.iter().map(|it| (Box::pin(task.run(it)), Poll::Pending)).collect();
    loop {
        let unfinished = runs.par_iter_mut().filter(|(_, outcome)| outcome.is_pending());
        unfinished
            .for_each(|(run, outcome)| *outcome = run.as_mut().poll(&mut Context::from_waker(Waker::noop())));
        let paused = sessions.iter().zip(&runs).filter(|(_, (_, outcome))| outcome.is_pending());
        let mut exchanges: Vec<_> =
            paused.filter_map(|(session, _)| session.exchange.as_ref().map(open)).collect();
        let Some(law) = law.as_mut().filter(|_| !exchanges.is_empty()) else { break };
        let cases: Vec<_> = exchanges.iter().flat_map(|it| it.cases.iter().copied()).collect();
        let answers = if cases.is_empty() { Vec::new() } else { law(&cases)? };
        ArrayLaw::check(&cases, &answers)?;
        let mut answers = answers.into_iter();
        exchanges.iter_mut().for_each(|it| it.answers = answers.by_ref().take(it.cases.len()).collect());
    }
    let outcomes = runs
        .into_iter()
        .filter_map(|(_, outcome)| if let Poll::Ready(it) = outcome { Some(it) } else { None });
    Ok(outcomes.collect::<Result<_>>()?)
}

#[derive(Clone, Debug, PartialEq)]
struct Row {
    person: Participant,
    figures: Figures,
    crashes: u32,
}

/// A row for each participant, in the order in which they were given.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    measures: Vec<&'static str>,
    rows: Vec<Row>,
}

impl Results {
    /// One of the [`measures`](Task::measures) in a row. It is missing if the subject crashed first, or never did that.
    pub fn get(&self, row: usize, measure: &str) -> Option<f64> {
        self.rows.get(row)?.figures[self.measures.iter().position(|&it| it == measure)?]
    }

    /// The columns `id`, `O`, `C`, `E`, `A`, `N`, the measures, and `crashes`: the tasks in which the subject had one.
    pub fn table(&self) -> Table {
        let people: Vec<_> = self.rows.iter().map(|it| it.person.clone()).collect();
        let column = |table: Table, (index, name): (usize, &&str)| {
            table.with_numbers(name, self.rows.iter().map(|it| it.figures[index]))
        };
        let table = self.measures.iter().enumerate().fold(Table::of_participants(&people), column);
        table.with_counts("crashes", self.rows.iter().map(|it| it.crashes.into()))
    }
}
