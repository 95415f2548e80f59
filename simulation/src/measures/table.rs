//! Measures as columns, for files and data frames.

use ca2rve::driver::Rule;
use ca2rve::personality::{Factor, Participant, Profile};
use serde::Serialize;

use super::{Behaviour, Conflict, Party};

/// The cells of one column.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Column {
    /// Figures, some of which may be missing.
    Numbers(Vec<Option<f64>>),
    /// Whole numbers.
    Counts(Vec<u64>),
    /// Yes or no.
    Flags(Vec<bool>),
    /// Words.
    Texts(Vec<Option<String>>),
    /// Agents, which a host shows by their ids or by their names.
    Agents(Vec<Party>),
}

/// Named columns of one length.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[must_use]
pub struct Table {
    rows: usize,
    columns: Vec<(String, Column)>,
}

impl Table {
    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Each column with its name, from left to right.
    pub fn columns(&self) -> impl Iterator<Item = (&str, &Column)> + Clone {
        self.columns.iter().map(|(name, column)| (&**name, column))
    }

    fn with<T>(
        mut self,
        name: &str,
        cells: impl IntoIterator<Item = T>,
        column: fn(Vec<T>) -> Column,
    ) -> Self {
        let cells = Vec::from_iter(cells);
        self.rows = cells.len();
        self.columns.push((name.into(), column(cells)));
        self
    }

    #[doc(hidden)]
    pub fn with_numbers(self, name: &str, cells: impl IntoIterator<Item = impl Into<Option<f64>>>) -> Self {
        self.with(name, cells.into_iter().map(Into::into), Column::Numbers)
    }

    #[doc(hidden)]
    pub fn with_texts<'a>(
        self,
        name: &str,
        cells: impl IntoIterator<Item = impl Into<Option<&'a str>>>,
    ) -> Self {
        self.with(name, cells.into_iter().map(|it| it.into().map(Into::into)), Column::Texts)
    }

    #[doc(hidden)]
    pub fn with_counts(self, name: &str, cells: impl IntoIterator<Item = u64>) -> Self {
        self.with(name, cells, Column::Counts)
    }

    #[doc(hidden)]
    pub fn with_flags(self, name: &str, cells: impl IntoIterator<Item = bool>) -> Self {
        self.with(name, cells, Column::Flags)
    }

    /// A row for each driver.
    pub fn of_behaviour(drivers: &[Behaviour]) -> Self {
        type Count = fn(&Behaviour) -> usize;
        type Figure = fn(&Behaviour) -> Option<f64>;
        fn broke(driver: &Behaviour, rule: Rule) -> usize {
            driver.violations().iter().filter(|&&it| it == rule).count()
        }
        let each = || drivers.iter();
        let figures = |table: Self, (name, of): (&str, Figure)| table.with_numbers(name, each().map(of));
        let counts =
            |table: Self, (name, of): (&str, Count)| table.with_counts(name, each().map(|it| of(it) as u64));
        let mut table = Self::default().with("id", each().map(|it| it.driver.clone()), Column::Agents);
        for (index, factor) in Factor::ALL.into_iter().enumerate() {
            table = table.with_numbers(factor.letter(), each().map(|it| it.traits[index]));
        }
        let motion: [(_, Figure); 4] = [
            ("km", |it| Some(it.km)),
            ("free_speed", |it| it.free_speed),
            ("time_gap", |it| it.time_gap),
            ("accepted_gap", |it| it.accepted_gap),
        ];
        let acts: [(_, Count); 4] = [
            ("lane_changes", |it| it.lane_changes as usize),
            ("hard_brakes", |it| it.hard_brakes as usize),
            ("conflicts", |it| it.conflicts as usize),
            ("violations", |it| it.violations().len()),
        ];
        let costs: [(_, Figure); 4] = [
            ("time_loss", |it| Some(it.time_loss)),
            ("peak_negative", |it| Some(it.peak_negative)),
            ("seconds", |it| Some(it.seconds)),
            ("free_speed_ratio", |it| it.free_speed_ratio),
        ];
        let details: [(_, Count); 6] = [
            ("crashes", |it| it.crashes as usize),
            ("horns", |it| it.horns as usize),
            ("speeding", |it| broke(it, Rule::SpeedLimit)),
            ("red_lights", |it| broke(it, Rule::Lights)),
            ("stop_signs", |it| broke(it, Rule::StopSigns)),
            ("right_of_way", |it| broke(it, Rule::RightOfWay)),
        ];
        table = acts.into_iter().fold(motion.into_iter().fold(table, figures), counts);
        table = details.into_iter().fold(costs.into_iter().fold(table, figures), counts);
        table
            .with_texts("kind", each().map(|it| it.driver.kind.name()))
            .with_texts("participant", each().map(|it| it.driver.participant.as_deref()))
    }

    /// The columns `id`, `O`, `C`, `E`, `A` and `N`.
    pub fn of_participants(people: &[Participant]) -> Self {
        Self::default()
            .with_texts("id", people.iter().map(Participant::id))
            .with_traits(people.iter().map(Participant::profile))
    }

    fn with_traits<'a>(self, profiles: impl Iterator<Item = &'a Profile> + Clone) -> Self {
        let column = |table: Self, factor: Factor| {
            table.with_numbers(factor.letter(), profiles.clone().map(|it| it.factor(factor)))
        };
        Factor::ALL.into_iter().fold(self, column)
    }

    /// A row for each conflict.
    pub fn of_conflicts(conflicts: &[Conflict]) -> Self {
        let each = || conflicts.iter();
        Self::default()
            .with_numbers("time", each().map(|it| (it.time * 1e6).round() / 1e6))
            .with("id", each().map(|it| it.parties[0].clone()), Column::Agents)
            .with("other", each().map(|it| it.parties[1].clone()), Column::Agents)
            .with_texts("type", each().map(|it| it.conflict_type.name()))
            .with_numbers("x", each().map(|it| it.position.x))
            .with_numbers("y", each().map(|it| it.position.y))
            .with_numbers("ttc", each().map(|it| it.time_to_collision))
            .with_numbers("pet", each().map(|it| it.post_encroachment))
            .with_numbers("drac", each().map(|it| it.deceleration_to_avoid))
            .with_flags("crash", each().map(|it| it.is_crash))
            .with_texts("kind", each().map(|it| it.parties[0].kind.name()))
            .with_texts("other_kind", each().map(|it| it.parties[1].kind.name()))
            .with_texts("participant", each().map(|it| it.parties[0].participant.as_deref()))
            .with_texts("other_participant", each().map(|it| it.parties[1].participant.as_deref()))
    }
}
