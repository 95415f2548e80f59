//! The visits of each setting, as Tables 7 to 10 have them.

use ca2rve::deliberation::Result;
use ca2rve::deliberation::comparison::{Sample, adjusted_time, chi_square, t_test};
use serde::Serialize;

use super::published::{EMOTIONS, PARTICIPANTS, REAL_TIME, SETTINGS, TABLES};
use super::visit::Visit;
use crate::report::Legend;
use crate::statistics::{mean, rounded};

#[derive(Serialize)]
pub(super) struct Row {
    pub setting: &'static str,
    pub agents: usize,
    pub completed: usize,
    pub unscaled_distance_m: f64,
    pub distance_m: f64,
    pub time_s: f64,
    /// By Eq. 8.
    pub adjusted_time_s: f64,
    pub speed: f64,
    pub asked_for_help: f64,
    pub same_door: f64,
    pub emotion_chi_square: f64,
    pub emotion_p: f64,
}

pub(super) const LEGEND: Legend = Legend {
    source: "Sinclair, Suwanwiwat and Lee (2023), A hybrid data gathering and agent based cognitive architecture for realistic crowd simulations, sections 4 and 6",
    columns: &[
        ("setting", "personality, emotion and speed: surveyed or random"),
        ("agents", "runs"),
        ("completed", "runs completed"),
        ("unscaled_distance_m", "unscaled distance (m)"),
        ("distance_m", "distance (m)"),
        ("time_s", "time (s)"),
        ("adjusted_time_s", "time by Eq. 8 (s)"),
        ("speed", "speed (m/s)"),
        ("asked_for_help", "share who asked for help"),
        ("same_door", "share who left by the same door"),
        ("emotion_chi_square", "χ² of the emotions"),
        ("emotion_p", "p of the emotions"),
    ],
};

/// One line of Table 7, 8 or 9. Each p is of the t-test against the participants.
#[derive(Serialize)]
pub(super) struct Physical {
    pub measure: &'static str,
    pub setting: &'static str,
    pub published_mean: f64,
    pub published_sd: f64,
    pub published_p: f64,
    pub mean: f64,
    pub sd: f64,
    pub p: f64,
}

/// One cell of Table 10, from 1 to 5.
#[derive(Serialize)]
pub(super) struct Mental {
    pub emotion: &'static str,
    pub setting: &'static str,
    pub participants: f64,
    pub published: f64,
    pub measured: f64,
}

pub(super) struct Tables {
    /// The one factor on distances and times, which makes the mean distance of all agents the published one.
    pub scale: f64,
    /// Of the t-test between the distances with set and with random personalities.
    pub personality_p: f64,
    pub rows: Vec<Row>,
    pub physical: Vec<Physical>,
    pub mental: Vec<Mental>,
}

impl Tables {
    /// `visits` has an entry for each setting.
    pub fn new(visits: &[Vec<Visit>]) -> Result<Self> {
        let scale =
            mean(TABLES[0].agents.map(|line| line[0])) / mean(visits.iter().flatten().map(|it| it.distance));
        let distances = |source| {
            let settings = SETTINGS.iter().zip(visits).filter(|it| it.0.starts_with(source));
            Sample::of(&settings.flat_map(|it| it.1).map(|it| it.distance).collect::<Vec<_>>())
        };
        let personality_p = t_test(&distances('S')?, &distances('R')?)?.p;
        let mut tables =
            Self { scale, personality_p, rows: Vec::new(), physical: Vec::new(), mental: Vec::new() };
        (0..).zip(visits).try_for_each(|(index, visits)| tables.add(index, visits))?;
        Ok(tables)
    }

    fn add(&mut self, index: usize, visits: &[Visit]) -> Result<()> {
        let (setting, scale, mut means) = (SETTINGS[index], self.scale, [0.0; 3]);
        for (measure, table) in TABLES.iter().enumerate() {
            let of = |it: &Visit| [scale * it.distance, scale * it.time, it.distance / it.time][measure];
            let agents = Sample::of(&visits.iter().map(of).collect::<Vec<_>>())?;
            let p = t_test(&Sample::new(PARTICIPANTS, table.people[0], table.people[1])?, &agents)?.p;
            let [published_mean, published_sd, published_p] = table.agents[index];
            let [mean, sd, p] = [agents.mean(), agents.deviation(), p].map(rounded);
            self.physical.push(Physical {
                measure: table.name,
                setting,
                published_mean,
                published_sd,
                published_p,
                mean,
                sd,
                p,
            });
            means[measure] = mean;
        }
        let felt = EMOTIONS
            .map(|(emotion, _)| 1.0 + 4.0 * mean(visits.iter().map(|it| it.emotions.intensity(emotion))));
        self.mental.extend(EMOTIONS.iter().zip(felt).map(|((emotion, line), felt)| Mental {
            emotion: emotion.name(),
            setting,
            participants: line[0],
            published: line[index + 1],
            measured: rounded(felt),
        }));
        let emotions = chi_square(&felt, &EMOTIONS.map(|(_, line)| line[0]))?;
        let share =
            |of: fn(&Visit) -> bool| rounded(mean(visits.iter().map(|it| f64::from(u8::from(of(it))))));
        self.rows.push(Row {
            setting,
            agents: visits.len(),
            completed: visits.iter().filter(|it| it.completed).count(),
            unscaled_distance_m: rounded(means[0] / scale),
            distance_m: means[0],
            time_s: means[1],
            adjusted_time_s: rounded(adjusted_time(means[1], REAL_TIME, TABLES[1].people[0])?),
            speed: means[2],
            asked_for_help: share(|it| it.asked),
            same_door: share(|it| it.same_door),
            emotion_chi_square: rounded(emotions.statistic),
            emotion_p: rounded(emotions.p),
        });
        Ok(())
    }
}
