//! People left to themselves in a park (Luengo and Iglesias, section 3).

mod figure;
mod scene;
pub(crate) mod stage;
mod trials;

use ca2rve::deliberation::needs::{Activities, Occupation};
use ca2rve::keyed_rng;
use ca2rve::people::PeopleError;
use rand::Rng;
use scene::{Moment, STEP};
use serde::Serialize;
use trials::Walk;

use crate::report::Legend;
use crate::statistics::{median, quantile, rounded};
use crate::{ExperimentError, Finding, Options, Report, plot};

/// The ages of a fresh and of a faded memory, in seconds.
const AGES: [f64; 2] = [10.0, 600.0];
/// A goal counts as carried out once it has lasted so many seconds.
const EPISODE: usize = 5;

#[derive(Serialize)]
struct Row {
    goal: String,
    episodes: usize,
    /// The fewest in any one run.
    fewest_episodes: usize,
    share_of_time: f64,
}

const LEGEND: Legend = Legend {
    source: "Luengo and Iglesias, A New Architecture for Simulating the Behavior of Virtual Agents, section 3",
    columns: &[
        ("goal", "goal"),
        ("episodes", "episodes"),
        ("fewest_episodes", "fewest episodes in a run"),
        ("share_of_time", "share of the time"),
    ],
};

fn rows(activities: &Activities, runs: &[Vec<Vec<Moment>>]) -> Vec<Row> {
    let row = |(goal, name): (_, &str)| {
        let is_doing = move |moment: &Moment| moment.goal == goal && moment.occupation == Occupation::Doing;
        let episodes = runs.iter().map(|lives| {
            lives
                .iter()
                .flat_map(|life| life.split(|it| !is_doing(it)))
                .filter(|it| it.len() >= EPISODE)
                .count()
        });
        let seconds = runs.iter().flatten().flatten();
        Row {
            goal: name.to_owned(),
            episodes: episodes.clone().sum(),
            fewest_episodes: episodes.min().unwrap_or(0),
            share_of_time: rounded(
                seconds.clone().filter(|it| is_doing(it)).count() as f64 / seconds.count() as f64,
            ),
        }
    };
    activities.iter().map(|(goal, activity)| row((goal, activity.name()))).collect()
}

fn on_goals(rows: &[Row], runs: usize) -> Finding {
    let counts: Vec<_> = rows.iter().map(|row| format!("{} {}", row.goal, row.episodes)).collect();
    Finding::required(
        "All seven goals occur with no script",
        "as claimed",
        format!("episodes in {runs} runs: {}", counts.join(", ")),
        rows.len() == 7 && rows.iter().all(|row| row.episodes > 0),
    )
}

fn on_bench(fresh: &[Walk], faded: &[Walk]) -> [Finding; 2] {
    let detours = |walks: &[Walk]| walks.iter().filter_map(|walk| walk.detour).collect::<Vec<_>>();
    let searched = |walks: &[Walk]| walks.iter().filter(|walk| walk.searched).count();
    let told = |walks: &[Walk]| {
        let (all, detours) = (walks.len(), detours(walks));
        let (sat, middle, most) = (detours.len(), median(detours.clone()), quantile(detours, 1.0));
        format!(
            "{} of {all} search and {sat} sit down, after {middle:.2} times the shortest way (median; at most {most:.2})",
            searched(walks)
        )
    };
    [
        Finding::required(
            "A tired agent walks straight to a bench that it remembers",
            "goes directly towards it",
            told(fresh),
            searched(fresh) == 0
                && detours(fresh).len() == fresh.len()
                && quantile(detours(fresh), 1.0) < 1.15,
        ),
        Finding::required(
            "It searches for one that it has half forgotten",
            "explores in a random-like way",
            told(faded),
            searched(faded) == faded.len()
                && 2 * detours(faded).len() > faded.len()
                && median(detours(faded)) > median(detours(fresh)),
        ),
    ]
}

fn on_seesaw(conditions: &[(&str, Vec<Moment>)]) -> Vec<Finding> {
    let [(_, alone), (_, nervous), (_, calm), (_, together)] = conditions else { return Vec::new() };
    let first_spell = |life: &[Moment], occupation| {
        let is_it = |moment: &&Moment| (moment.goal, moment.occupation) == (Activities::SEESAW, occupation);
        life.iter().skip_while(|it| !is_it(it)).take_while(is_it).count() as f64 * STEP
    };
    let peak = |life: &[Moment], state: usize| life.iter().map(|it| it.states[state]).fold(0.0, f64::max);
    let [waited, nervous, calm] = [alone, nervous, calm].map(|life| first_spell(life, Occupation::Waiting));
    let gave_up = alone.iter().any(|it| it.states[2] >= 100.0 && it.goal != Activities::SEESAW);
    let played = first_spell(together, Occupation::Doing);
    vec![
        Finding::required(
            "A child alone on the seesaw grows anxious and gives up",
            "its anxiety increases abruptly",
            format!(
                "anxiety {:.0} after {waited:.0} s; a nervous child waits {nervous:.0} s, and a calm one {calm:.0} s",
                peak(alone, 2)
            ),
            gave_up && waited > 0.0,
        ),
        Finding::required(
            "Two children play on it, grow happy, and then bored",
            "happiness rises to a threshold, and then falls",
            format!(
                "they play for {played:.0} s, with happiness up to {:.0} and anxiety up to {:.0}",
                peak(together, 1),
                peak(together, 2)
            ),
            played > 20.0
                && peak(together, 1) >= 80.0
                && together.last().is_some_and(|it| it.goal != Activities::SEESAW),
        ),
    ]
}

pub(crate) fn run(options: &Options) -> Result<Report, ExperimentError> {
    let (runs, seconds, walks) = if options.quick { (1, 1200, 8) } else { (5, 1800, 50) };
    let seed = |purpose, number| keyed_rng(options.seed, number, purpose).next_u64();
    let (grounds, activities) = (scene::grounds()?, Activities::playground().map_err(PeopleError::from)?);
    let free = (0..runs)
        .map(|run| scene::free_run(seconds, seed(0, run), &mut ()))
        .collect::<Result<Vec<_>, _>>()?;
    let [fresh, faded] = AGES.map(|age| {
        (0..walks).map(|walk| trials::to_bench(&grounds, age, seed(1, walk))).collect::<Result<Vec<_>, _>>()
    });
    let (fresh, faded) = (fresh?, faded?);
    let children =
        [("alone", 1, 0.0), ("alone, nervous", 1, 0.8), ("alone, calm", 1, -0.8), ("with another", 2, 0.0)];
    let seesaw = children.into_iter().map(|(name, children, neuroticism)| {
        trials::on_seesaw(&grounds, children, neuroticism, seed(2, 0)).map(|life| (name, life))
    });
    let seesaw = seesaw.collect::<Result<Vec<_>, _>>()?;

    let rows = rows(&activities, &free);
    let findings =
        [on_goals(&rows, free.len())].into_iter().chain(on_bench(&fresh, &faded)).chain(on_seesaw(&seesaw));
    let ways =
        [("The bench was seen 10 s ago", &fresh[..]), ("The bench was seen 10 minutes ago", &faded[..])];
    let watched = seed(0, 0);
    Ok(Report::new("playground", &LEGEND, &rows, findings.collect())?
        .with_plot(
            "playground-goals",
            plot::svg((1300, 760), |canvas| figure::goals(canvas, &activities, &free[0]))?,
        )
        .with_plot(
            "playground-bench",
            plot::svg((1300, 490), |canvas| figure::bench(canvas, &grounds, ways))?,
        )
        .with_plot("playground-seesaw", plot::svg((1300, 460), |canvas| figure::seesaw(canvas, &seesaw))?)
        .with_replay("playground", "Ten minutes in the park", move |recorder| {
            Ok(scene::free_run(600, watched, recorder).map(drop)?)
        }))
}
