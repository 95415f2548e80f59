//! Agents set from questionnaires find three booths at an expo (Sinclair et al. 2023, sections 4 and 6).

mod crowded;
mod figure;
mod findings;
mod hall;
mod participants;
mod published;
mod tables;
mod visit;

use ca2rve::emotion::occ::OccModel;
use ca2rve::keyed_rng;
use ca2rve::people::PeopleError;
use crowded::Fate;
use hall::Hall;
use published::{PARTICIPANTS, RUNS, SETTINGS};
use rand::Rng;
use rayon::prelude::*;
use tables::Tables;
use visit::Visit;

use crate::{ExperimentError, Options, Report, plot};

/// The default model of emotion, or the same with nothing catching.
fn emotion(contagion: bool) -> Result<OccModel, PeopleError> {
    let builder = if contagion { OccModel::builder() } else { OccModel::builder().contagion(0.0, 4.0) };
    Ok(builder.build().map_err(ca2rve::deliberation::Error::from)?)
}

fn visits(hall: &Hall, setting: usize, count: usize, seed: u64) -> Result<Vec<Visit>, PeopleError> {
    let emotion = emotion(true)?;
    let visit = |number: usize| {
        let mut rng = keyed_rng(seed, number as u64, 10 + setting as u64);
        let participant = participants::draw(seed, (number % PARTICIPANTS) as u64, 1.0)?;
        let agent = participants::agent(&participant, SETTINGS[setting], &mut rng)?;
        visit::run(hall, &emotion, &agent, rng.next_u64())
    };
    (0..count).into_par_iter().map(visit).collect()
}

pub(crate) fn run(options: &Options) -> Result<Report, ExperimentError> {
    let (count, screams) = if options.quick { (6, 1) } else { (RUNS * PARTICIPANTS, 5) };
    let (hall, seed) = (Hall::new()?, options.seed);
    let visits = (0..SETTINGS.len())
        .map(|setting| visits(&hall, setting, count, seed))
        .collect::<Result<Vec<_>, _>>()?;
    let tables = Tables::new(&visits).map_err(PeopleError::from)?;
    let crowd_seed = move |run| keyed_rng(seed, run, 4).next_u64();
    let fates = |contagion| -> Result<Vec<Fate>, PeopleError> {
        let runs =
            (0..screams).map(|run| crowded::scream(&hall, emotion(contagion)?, crowd_seed(run), &mut ()));
        Ok(runs.collect::<Result<Vec<_>, _>>()?.concat())
    };
    let (with, without) = (fates(true)?, fates(false)?);
    let together = crowded::together(&hall, emotion(true)?, seed, &mut ())?;

    let mut findings = findings::on_visits(&tables).map_err(PeopleError::from)?;
    findings.extend(findings::on_crowds(together, &with, &without));
    Ok(Report::new("expo", &tables::LEGEND, &tables.rows, findings)?
        .with_table("expo-tables-7-to-9", &tables.physical)?
        .with_table("expo-table-10", &tables.mental)?
        .with_plot("expo-physical", plot::svg((1380, 560), |canvas| figure::physical(canvas, &tables))?)
        .with_plot("expo-emotions", plot::svg((1200, 720), |canvas| figure::emotions(canvas, &tables))?)
        .with_plot("expo-hall", plot::svg((1040, 760), |canvas| figure::ways(canvas, &hall, &visits[0]))?)
        .with_plot("expo-panic", plot::svg((900, 500), |canvas| figure::panic(canvas, &with, &without))?)
        .with_replay("expo", "37 visitors look for three booths", move |recorder| {
            Ok(crowded::together(&Hall::new()?, emotion(true)?, seed, recorder).map(drop)?)
        })
        .with_replay("expo-panic", "A scream among 80 visitors", move |recorder| {
            Ok(crowded::scream(&Hall::new()?, emotion(true)?, crowd_seed(0), recorder).map(drop)?)
        }))
}
