//! A recording of one driver behind another.

use crate::error::{Result, invalid};

/// The longest time between two samples, and the least and the greatest length of a drive, in seconds.
const LONGEST_GAP: f64 = 2.0;
const SHORTEST: f64 = 5.0;
const LONGEST: f64 = 36_000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Sample {
    pub time: f64,
    /// The places of the leader's rear and of the follower's front.
    pub rear: f64,
    pub front: f64,
    pub leader_speed: f64,
    pub speed: f64,
}

/// A recording of one driver behind another.
#[derive(Clone, Debug, PartialEq)]
pub struct Drive {
    pub(super) samples: Vec<Sample>,
}

impl Sample {
    /// Fails with the position of the column at fault, and the cause.
    fn new(row: [f64; 6], before: Option<&Self>) -> std::result::Result<Self, (usize, String)> {
        let [time, leader, leader_speed, front, speed, length] = row;
        let limits = [(-1e10, 1e10), (-1e8, 1e8), (-1.0, 100.0), (-1e8, 1e8), (-1.0, 100.0), (0.0, 30.0)];
        if let Some(column) = (0..6).find(|&it| !(limits[it].0..=limits[it].1).contains(&row[it])) {
            return Err((
                column,
                format!("{} is not from {} to {}", row[column], limits[column].0, limits[column].1),
            ));
        }
        let sample = Self {
            time,
            rear: leader - length,
            front,
            leader_speed: leader_speed.max(0.0),
            speed: speed.max(0.0),
        };
        if sample.gap() <= 0.0 {
            return Err((
                3,
                format!("the follower's front is {:.2} m beyond the leader's rear", -sample.gap()),
            ));
        }
        let Some(before) = before else { return Ok(sample) };
        let elapsed = time - before.time;
        if elapsed <= 0.0 {
            return Err((0, format!("{time} does not come after {}", before.time)));
        } else if elapsed > LONGEST_GAP {
            return Err((
                0,
                format!("{time} is over {LONGEST_GAP} s after {}; split the drive there", before.time),
            ));
        }
        let motions = [
            (1, sample.rear - before.rear, leader_speed + before.leader_speed),
            (3, front - before.front, speed + before.speed),
        ];
        for (column, moved, speeds) in motions {
            let expected = speeds / 2.0 * elapsed;
            if (moved - expected).abs() > 1.0 + 0.3 * expected {
                return Err((
                    column,
                    format!(
                        "it moves by {moved:.2} m, but by {expected:.2} m at its speed; use metres and m/s"
                    ),
                ));
            }
        }
        Ok(sample)
    }

    pub fn gap(&self) -> f64 {
        self.rear - self.front
    }
}

impl Drive {
    /// The columns of a row. Positions are those of the front bumpers, in metres along the road.
    pub const COLUMNS: [&str; 6] =
        ["time", "leader_position", "leader_speed", "follower_position", "follower_speed", "leader_length"];

    /// The drive of these rows, each with the [`COLUMNS`](Self::COLUMNS).
    ///
    /// # Errors
    /// With the row from 0 and the column, if a number is not finite, the time does not rise in steps of up to 2 s, the
    /// two overlap, or positions and speeds disagree. Also unless it lasts from 5 s to ten hours.
    pub fn new(rows: impl IntoIterator<Item = [f64; 6]>) -> Result<Self> {
        Self::labelled(rows.into_iter().enumerate())
    }

    /// As [`new`](Self::new), with the label by which an error names each row.
    #[doc(hidden)]
    pub fn labelled(rows: impl IntoIterator<Item = (impl std::fmt::Display, [f64; 6])>) -> Result<Self> {
        let mut samples = Vec::new();
        for (label, row) in rows {
            let fault = |(column, cause): (usize, _)| {
                invalid(format!("row {label}, column {}: {cause}", Self::COLUMNS[column]))
            };
            samples.push(Sample::new(row, samples.last()).map_err(fault)?);
        }
        Self::of(samples)
    }

    fn of(samples: Vec<Sample>) -> Result<Self> {
        let seconds = samples.first().zip(samples.last()).map_or(0.0, |(first, last)| last.time - first.time);
        if !(SHORTEST..=LONGEST).contains(&seconds) {
            return Err(invalid(format!(
                "a drive lasts from {SHORTEST} to {LONGEST} s, and this one {seconds:.1} s"
            )));
        }
        Ok(Self { samples })
    }

    /// The drives of a CSV file with those columns, by the names in its column `pair`. Without that, there is one drive
    /// with an empty name. The file can have any form that a questionnaire can.
    ///
    /// # Errors
    /// As for [`new`](Self::new), with the file's own rows.
    #[cfg(feature = "csv")]
    pub fn from_csv(source: impl std::io::Read) -> Result<Vec<(String, Self)>> {
        let (mut pairs, mut places) =
            (Vec::<(String, Vec<Sample>)>::new(), std::collections::BTreeMap::new());
        ca2rve_personality::Record::each(source, [&Self::COLUMNS, &["pair"]], |record| {
            let (name, mut row) = (record.text(6).unwrap_or_default(), [0.0; 6]);
            for (cell, value) in row.iter_mut().enumerate() {
                *value = record.number(cell)?;
            }
            let place = *places.entry(name.to_owned()).or_insert(pairs.len());
            pairs.extend((place == pairs.len()).then(|| (name.into(), Vec::new())));
            let samples = &mut pairs[place].1;
            samples
                .push(Sample::new(row, samples.last()).map_err(|(cell, cause)| record.fault(cell, &cause))?);
            Ok(())
        })?;
        let drive = |(name, samples): (String, _)| match Self::of(samples) {
            Err(cause) if !name.is_empty() => Err(invalid(format!("pair {name:?}: {cause}"))),
            drive => Ok((name, drive?)),
        };
        pairs.into_iter().map(drive).collect()
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f64 {
        self.samples[self.samples.len() - 1].time - self.samples[0].time
    }

    /// The first `share` of it.
    pub(super) fn beginning(&self, share: f64) -> Result<Self> {
        let end = self.samples[0].time + share * self.seconds();
        Self::of(self.samples.iter().copied().take_while(|it| it.time <= end).collect())
    }

    /// The root mean square error of `gaps`, one for each sample, over the mean gap. It counts from the sample `first` on.
    pub(super) fn gap_error(&self, gaps: &[f64], first: usize) -> f64 {
        let (samples, count) = (&self.samples[first..], (self.samples.len() - first) as f64);
        let squares: f64 = samples.iter().zip(&gaps[first..]).map(|(it, gap)| (gap - it.gap()).powi(2)).sum();
        (squares / count).sqrt() / (samples.iter().map(Sample::gap).sum::<f64>() / count)
    }
}
