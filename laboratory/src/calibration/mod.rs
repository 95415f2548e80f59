//! From a recorded drive to a driver's parameters and the nearest profile (Seele 2021, section 7.1).

mod drive;
mod estimation;
mod followers;

use std::ops::RangeInclusive;

use ca2rve::driver::Driving;
use ca2rve::personality::{Factor, Mapping, Profile};
use ca2rve_simulation::measures::Table;
pub use drive::Drive;
use estimation::{best_fit, deviations, effective_count, mean_square, most_probable};
use followers::Parameters;
use rayon::prelude::*;

use crate::error::{Result, invalid};
use crate::roads;

/// What is believed beforehand: the name, the usual value, the deviation of its logarithm among people, and its bounds.
/// The usual desired speed is a factor on the fastest in the drive.
const PRIORS: [(&str, f64, f64, [f64; 2]); 6] = [
    ("desired_speed", 1.3, 0.25, [3.0, 90.0]),
    ("headway", 1.17, 0.4, [0.3, 10.0]),
    ("acceleration", 2.4, 0.3, [0.2, 5.0]),
    ("braking", 2.0, 0.3, [0.5, 5.0]),
    ("minimum_gap", 2.0, 0.5, [0.5, 10.0]),
    ("reaction", 0.68, 0.3, [0.1, 5.0]),
];
/// The search weighs the errors as if they were independent after so many seconds.
const MEMORY: f64 = 3.0;
/// The intervals reach to the driver who fits less well, unless twice the log-likelihood differs by this much (Kass and
/// Raftery 1995).
const RULED_OUT: f64 = 6.0;
/// No gap is known better than this share of it, since drivers leave a small error alone.
const LEAST_ERROR: f64 = 0.03;
/// A model that misses the gaps by some share may be off by as much in each parameter, up to this share.
const GREATEST_MISFIT: f64 = 0.07;
/// The logarithm of the headway that a person wants drifts with this deviation, over so many seconds.
const DRIFT: (f64, f64) = (0.23, 60.0);
/// Nobody is thought to want less than this, in m/s.
const SLOWEST: f64 = 10.0;
/// The deviation of a trait among people.
const TRAIT_DEVIATION: f64 = 0.5;
/// An unknown is identified once the drive has narrowed its deviation to this share of what it is among people.
const IDENTIFIED: f64 = 0.5;

/// One unknown of a [`Calibration`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The name of a parameter, or a trait's letter.
    pub name: &'static str,
    /// Its most probable value. Where the drive says nothing, that is the usual one.
    pub value: f64,
    /// The range that holds it with a chance of about 95%.
    pub interval: RangeInclusive<f64>,
    /// Whether the drive has at least halved that range.
    pub is_identified: bool,
}

/// The stock driver that follows as a recorded one did.
///
/// ```
/// use ca2rve_laboratory::{Calibration, Drive};
///
/// // Two minutes at 20 m/s, 42 m behind a leader of 4 m.
/// let drive = Drive::new((0..120).map(f64::from).map(|time| [time, 46.0 + 20.0 * time, 20.0, 20.0 * time, 20.0, 4.0]))?;
/// let found = Calibration::of(&drive, 0.0)?;
/// let [headway, reaction] = ["headway", "reaction"].map(|name| found.get(name).expect("it is a parameter"));
/// assert!(headway.interval.contains(&2.0) && headway.is_identified && !reaction.is_identified);
/// # Ok::<(), ca2rve_laboratory::LaboratoryError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Calibration {
    /// `desired_speed`, `headway`, `acceleration`, `braking`, `minimum_gap` and `reaction`.
    pub parameters: Vec<Estimate>,
    /// Whether a driver who needs no time to react fits better. The drive then says nothing of `reaction`.
    pub is_ideal: bool,
    /// The root mean square error of its gap over the mean gap: in the part that was held out, or else in all.
    pub gap_error: f64,
    /// The same for an average stock driver.
    pub stock_gap_error: f64,
    /// The same for the plain IDM, fitted in the same way.
    pub idm_gap_error: f64,
    /// Of the logarithm of each parameter, in the prior's deviations.
    deviations: [f64; 6],
}

fn estimate(name: &'static str, value_at: impl Fn(f64) -> f64, point: f64, deviation: f64) -> Estimate {
    let interval = value_at(point - 1.96 * deviation)..=value_at(point + 1.96 * deviation);
    Estimate { name, value: value_at(point), interval, is_identified: deviation < IDENTIFIED }
}

/// A short drive shows the headway of that while, and not the lasting one. The mean of an Ornstein-Uhlenbeck process
/// adds its variance to that of the measurement.
fn with_drift(deviation: f64, seconds: f64) -> f64 {
    let share = DRIFT.1 / seconds;
    let drift =
        (DRIFT.0 / PRIORS[1].2).powi(2) * 2.0 * share * (1.0 - share * (1.0 - libm::exp(-1.0 / share)));
    let measured = drift + deviation.powi(2) / (1.0 - deviation.powi(2)).max(1e-9);
    (measured / (1.0 + measured)).sqrt()
}

impl Calibration {
    /// Fits to `drive`, without its last `held_out` share. A model then drives the whole of it from the start, and is
    /// judged by that last part.
    ///
    /// # Errors
    /// Unless the share is from 0 to 0.9, and leaves 5 s.
    pub fn of(drive: &Drive, held_out: f64) -> Result<Self> {
        if !(0.0..=0.9).contains(&held_out) {
            return Err(invalid(format!(
                "the share that is held out is {held_out}, but must be from 0 to 0.9"
            )));
        }
        let (seen, road) = (drive.beginning(1.0 - held_out + 1e-9)?, followers::road_for(drive)?);
        let fastest = seen.samples.iter().map(|it| it.speed).fold(SLOWEST, f64::max);
        let value = |index: usize, point: f64| {
            let (_, usual, deviation, [least, most]) = PRIORS[index];
            (usual * if index == 0 { fastest } else { 1.0 } * libm::exp(deviation * point)).clamp(least, most)
        };
        let parameters =
            |point: [f64; 6]| -> Parameters { std::array::from_fn(|index| value(index, point[index])) };
        let driver = |drive: &Drive, point, is_ideal| {
            followers::stock_driver(drive, &road, parameters(point), is_ideal)
        };
        let idm = |drive: &Drive, point| followers::plain_idm(drive, parameters(point));

        // Errors in the logarithm of the gap count alike in a queue and on a free road.
        let errors = |gaps: Vec<f64>| -> Vec<f64> {
            gaps.iter().zip(&seen.samples).map(|(gap, it)| libm::log(gap.max(0.1) / it.gap())).collect()
        };
        let values = seen.seconds() / MEMORY;
        let fit = |start, is_ideal| best_fit(start, values, |it| driver(&seen, it, is_ideal).map(errors));
        let (ideal, (_, plain)) =
            (fit([0.0; 6], true)?, best_fit([0.0; 6], values, |it| idm(&seen, it).map(errors))?);
        // Action points give the errors of a human driver many local minima.
        let [afresh, onward] = [fit([0.0; 6], false)?, fit(ideal.1, false)?];
        let human = if onward.0 < afresh.0 { onward } else { afresh };
        let is_ideal = ideal.0 < human.0;
        let ((least, found), rival) = if is_ideal { (ideal, human) } else { (human, ideal) };
        let stock = |drive: &Drive, point| driver(drive, point, is_ideal);

        let left = errors(stock(&seen, found)?);
        let count = effective_count(&left).min(values);
        let weight = (count / left.len() as f64 / (mean_square(&left) + LEAST_ERROR.powi(2))).sqrt();
        let mut deviations = deviations(found, |it| {
            Ok(errors(stock(&seen, it)?).iter().map(|error| weight * error).collect())
        })?;
        let has_rival = (rival.0 - least) * count / values < RULED_OUT;
        let misfit = mean_square(&left).sqrt().min(GREATEST_MISFIT);
        for (index, deviation) in deviations.iter_mut().enumerate() {
            *deviation = libm::hypot(*deviation, misfit / PRIORS[index].2).min(1.0);
            if index == 1 {
                *deviation = with_drift(*deviation, seen.seconds());
            }
            if has_rival {
                *deviation = libm::hypot(*deviation, found[index] - rival.1[index]);
            }
        }
        let first = if seen.samples.len() < drive.samples.len() { seen.samples.len() } else { 0 };
        Ok(Self {
            parameters: (0..6)
                .map(|it| estimate(PRIORS[it].0, |point| value(it, point), found[it], deviations[it]))
                .collect(),
            gap_error: drive.gap_error(&stock(drive, found)?, first),
            stock_gap_error: drive.gap_error(&driver(drive, [0.0; 6], false)?, first),
            idm_gap_error: drive.gap_error(&idm(drive, plain)?, first),
            is_ideal,
            deviations: deviations.map(|it| it.min(1.0)),
        })
    }

    /// One of the [`parameters`](Self::parameters).
    pub fn get(&self, name: &str) -> Option<&Estimate> {
        self.parameters.iter().find(|it| it.name == name)
    }

    /// The O, C, E, A and N from which the stock mapping, changed by `mapping`, most probably gave these parameters. It
    /// allows for their spread. Only with the road's `speed_limit` does the desired speed count.
    ///
    /// # Errors
    /// If a parameter of the mapping or the limit is out of range.
    pub fn nearest_profile(&self, mapping: &Mapping, speed_limit: Option<f64>) -> Result<[Estimate; 5]> {
        if speed_limit.is_some_and(|it| !(1.0..=100.0).contains(&it)) {
            return Err(invalid("the speed limit must be from 1 to 100 m/s"));
        }
        let mapping = Driving::new(roads::street()?).with_mapping(mapping)?.mapping();
        let known =
            self.parameters.iter().zip(self.deviations).zip(PRIORS).filter_map(|((it, deviation), prior)| {
                let (name, value) = if it.name == PRIORS[0].0 {
                    ("speed_factor", it.value / speed_limit?)
                } else {
                    (it.name, it.value)
                };
                let (parameter, average) = (mapping.get(name)?, Profile::default());
                let spread =
                    (parameter.value_with(&average, 1.0) - parameter.value_with(&average, -1.0)) / 2.0;
                // What the drive alone says, without the prior.
                let error = value * prior.2 * deviation / (1.0 - deviation * deviation).max(1e-9).sqrt();
                Some((parameter, value, libm::hypot(spread, error)))
            });
        let known: Vec<_> = known.collect();
        let value_at = |point: f64| (point * TRAIT_DEVIATION).clamp(-1.0, 1.0);
        let errors = |point: [f64; 5]| -> Result<Vec<f64>> {
            let profile = Profile::five_factor(point.map(value_at))?;
            Ok(known
                .iter()
                .map(|(parameter, value, error)| (parameter.value(&profile) - value) / error)
                .collect())
        };
        let found = most_probable([0.0; 5], |point| Ok(errors(point)?.iter().map(|it| it * it).sum()))?.1;
        let deviations = deviations(found, errors)?;
        Ok(std::array::from_fn(|it| estimate(Factor::ALL[it].letter(), value_at, found[it], deviations[it])))
    }

    fn table(rows: &[(String, Self, [Estimate; 5])]) -> Table {
        let names = PRIORS.map(|it| it.0).into_iter().chain(Factor::ALL.map(Factor::letter)).enumerate();
        let estimates: Vec<Vec<_>> =
            rows.iter().map(|(_, it, traits)| it.parameters.iter().chain(traits).collect()).collect();
        let column = |index: usize, of: fn(&Estimate) -> f64| {
            estimates.iter().map(move |it| it.get(index).map(|it| of(it)))
        };
        let open = |all: &Vec<&Estimate>| {
            Vec::from_iter(all.iter().filter(|it| !it.is_identified).map(|it| it.name)).join(" ")
        };
        let (open, table) = (Vec::from_iter(estimates.iter().map(open)), Table::default());
        let table = table.with_texts("pair", rows.iter().map(|it| &*it.0));
        let table = names
            .clone()
            .fold(table, |table, (index, name)| table.with_numbers(name, column(index, |it| it.value)));
        let table = table
            .with_texts("unidentified", open.iter().map(|it| &**it))
            .with_flags("ideal", rows.iter().map(|it| it.1.is_ideal))
            .with_numbers("gap_error", rows.iter().map(|it| it.1.gap_error))
            .with_numbers("stock_gap_error", rows.iter().map(|it| it.1.stock_gap_error))
            .with_numbers("idm_gap_error", rows.iter().map(|it| it.1.idm_gap_error));
        names.fold(table, |table, (index, name)| {
            table
                .with_numbers(&format!("{name}_low"), column(index, |it| *it.interval.start()))
                .with_numbers(&format!("{name}_high"), column(index, |it| *it.interval.end()))
        })
    }

    /// Fits each of the named `drives`, on all cores. The table has a row for each: `pair`, each estimate and trait, those
    /// that are `unidentified`, `ideal`, the three errors, and the ends of each interval as `NAME_low` and `NAME_high`.
    ///
    /// # Errors
    /// As [`of`](Self::of) and [`nearest_profile`](Self::nearest_profile), with the name of the drive.
    pub fn of_all(
        drives: &[(String, Drive)],
        held_out: f64,
        mapping: &Mapping,
        speed_limit: Option<f64>,
    ) -> Result<Table> {
        let row = |(name, drive): &(String, Drive)| {
            let named =
                |cause| if drives.len() > 1 { invalid(format!("pair {name:?}: {cause}")) } else { cause };
            let found = Self::of(drive, held_out).map_err(named)?;
            let traits = found.nearest_profile(mapping, speed_limit)?;
            Ok((name.clone(), found, traits))
        };
        let rows: Vec<_> = drives.par_iter().map(row).collect();
        Ok(Self::table(&rows.into_iter().collect::<Result<Vec<_>>>()?))
    }
}
