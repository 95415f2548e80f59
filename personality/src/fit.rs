use crate::error::{Error, Result, finite, same_length, within};
use crate::statistics::{cholesky, dot, mean_and_covariance, solve};
use crate::{TaskParameter, Traits, student};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// A linear task parameter fitted to observations, and how well it fits them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// The parameter.
    pub parameter: TaskParameter,
    /// The standard error of each coefficient.
    pub standard_errors: Vec<f64>,
    /// The share of the behaviour's variance that the traits explain, before clamping to the
    /// range. It is 0 if the behaviour does not vary.
    pub r_squared: f64,
    /// The standard deviation of what the traits leave unexplained.
    pub residual_deviation: f64,
    /// How many observations were used.
    pub count: usize,
    /// The standard error of the base.
    pub base_error: f64,
    /// The root mean square error of predicting each observation from all the others (leave-one-out cross-validation).
    pub held_out_error: f64,
    /// The share of the variance that those predictions explain. It is negative if they are worse than the mean.
    pub held_out_r_squared: f64,
    freedom: usize,
}

impl Fit {
    /// The standard errors to either side of an estimate that make a confidence interval of this `level`.
    ///
    /// # Errors
    /// Unless `level` is from 0.5 to 0.9999.
    pub fn critical_value(&self, level: f64) -> Result<f64> {
        Ok(student::critical_value(within("the level of confidence", level, 0.5..=0.9999)?, self.freedom))
    }

    /// Student's confidence interval of each coefficient.
    ///
    /// # Errors
    /// As [`critical_value`](Self::critical_value).
    pub fn intervals(&self, level: f64) -> Result<Vec<RangeInclusive<f64>>> {
        let (t, estimates) = (self.critical_value(level)?, self.parameter.coefficients().iter());
        Ok(estimates.zip(&self.standard_errors).map(|(it, error)| it - t * error..=it + t * error).collect())
    }
}

impl TaskParameter {
    /// Fits base and coefficients to pairs of a profile and an observed behaviour, by ordinary
    /// least squares. The profiles must be on the scale on which the parameter will be used.
    ///
    /// ```
    /// # use ca2rve_personality::{TaskParameter, Traits};
    /// let headways = [([-1.0], 1.1), ([0.0], 1.4), ([0.0], 1.6), ([1.0], 1.9)];
    /// let fit = TaskParameter::fit(&Traits::new(["caution"])?, headways, 0.8..=2.5)?;
    /// assert!((fit.parameter.coefficients()[0] - 0.4).abs() < 1e-12);
    /// # Ok::<(), ca2rve_personality::Error>(())
    /// ```
    ///
    /// # Errors
    /// Fails with fewer observations than traits plus two, and names a trait whose effect cannot be told
    /// apart because it is constant or follows from the others.
    pub fn fit(
        traits: &Traits,
        observations: impl IntoIterator<Item = (impl AsRef<[f64]>, f64)>,
        range: RangeInclusive<f64>,
    ) -> Result<Fit> {
        Regression::new(traits).with_range(range).fit(observations)
    }
}

/// Ordinary least squares of a behaviour on traits, with more choices than [`TaskParameter::fit`] has.
///
/// ```
/// # use ca2rve_personality::{Regression, Traits};
/// let rows = [([-1.0, 0.3], 11.0), ([0.0, f64::NAN], 14.0), ([0.0, 0.1], 16.0), ([1.0, 0.0], 19.0), ([0.5, 0.0], f64::NAN)];
/// let fit = Regression::new(&Traits::new(["haste", "calm"])?).of_traits(&["haste"])?.skipping_missing().fit(rows)?;
/// assert_eq!((fit.count, fit.parameter.coefficients()[1]), (4, 0.0));
/// assert!(fit.intervals(0.95)?[0].contains(&4.0));
/// # Ok::<(), ca2rve_personality::Error>(())
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Regression {
    traits: Traits,
    /// The positions of the traits that get a coefficient.
    chosen: Vec<usize>,
    range: Option<RangeInclusive<f64>>,
    skips_missing: bool,
}

impl Regression {
    /// On all of `traits`. The parameter's range will hold every observation, and its value for any profile from -1 to 1.
    pub fn new(traits: &Traits) -> Self {
        Self {
            traits: traits.clone(),
            chosen: (0..traits.count()).collect(),
            range: None,
            skips_missing: false,
        }
    }

    /// Only on these traits. The others get a coefficient of 0.
    ///
    /// # Errors
    /// For an unknown name.
    pub fn of_traits(self, names: &[impl AsRef<str>]) -> Result<Self> {
        let chosen: BTreeSet<_> =
            names.iter().map(|it| self.traits.index_of(it.as_ref())).collect::<Result<_>>()?;
        Ok(Self { chosen: Vec::from_iter(chosen), ..self })
    }

    /// Sets the range to which the parameter is clamped.
    pub fn with_range(self, range: RangeInclusive<f64>) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Leaves out each observation in which the behaviour or a chosen trait is NaN.
    pub fn skipping_missing(self) -> Self {
        Self { skips_missing: true, ..self }
    }

    /// Row by row: the chosen traits, and the behaviour.
    fn table(&self, observations: impl IntoIterator<Item = (impl AsRef<[f64]>, f64)>) -> Result<Vec<f64>> {
        let mut table = Vec::new();
        for (index, (profile, behaviour)) in observations.into_iter().enumerate() {
            let (profile, fault) =
                (profile.as_ref(), |cause| Error::Invalid(format!("observation {index}: {cause}")));
            same_length("traits", self.traits.count(), profile.len()).map_err(fault)?;
            let chosen: Vec<_> = self.chosen.iter().map(|&position| profile[position]).collect();
            if !(self.skips_missing && chosen.iter().chain([&behaviour]).any(|it| it.is_nan())) {
                finite("a trait", &chosen).and(finite("the behaviour", &[behaviour])).map_err(fault)?;
                table.extend(chosen.into_iter().chain([behaviour]));
            }
        }
        Ok(table)
    }

    /// Fits pairs of a profile and an observed behaviour.
    ///
    /// # Errors
    /// As [`TaskParameter::fit`].
    pub fn fit(&self, observations: impl IntoIterator<Item = (impl AsRef<[f64]>, f64)>) -> Result<Fit> {
        let (table, width) = (self.table(observations)?, self.chosen.len());
        let (rows, count) = (table.chunks_exact(width + 1), table.len() / (width + 1));
        if count < width + 2 {
            return Err(Error::Invalid(format!(
                "fitting {width} traits needs at least {} observations, found {count}",
                width + 2
            )));
        }

        let (mean, covariance) = mean_and_covariance(&table, width + 1);
        let lower = cholesky(&covariance[..width]);
        if let Some(index) = (0..width).find(|&i| lower[i][i] == 0.0) {
            let name = self.traits.names()[self.chosen[index]].clone();
            return Err(if covariance[index][index] == 0.0 {
                Error::NoVariance { name }
            } else {
                Error::Invalid(format!(
                    "trait {name:?} follows from the traits before it, so its effect cannot be told from theirs"
                ))
            });
        }
        let slopes = solve(&lower, &covariance[width]);
        let base = mean[width] - dot(&slopes, &mean);

        let residual = |row: &[f64]| row[width] - base - dot(&slopes, row);
        let distance = |offset: &[f64]| dot(offset, &solve(&lower, offset)) / count as f64;
        let leverage = |row: &[f64]| {
            1.0 / count as f64 + distance(&Vec::from_iter((0..width).map(|i| row[i] - mean[i])))
        };
        let squares: f64 = rows.clone().map(|row| residual(row).powi(2)).sum();
        // PRESS (Allen 1974). A row on which a coefficient rests alone cannot be predicted from the others.
        let left_out = |row: &[f64]| match 1.0 - leverage(row) {
            ..1e-9 => f64::INFINITY,
            share => (residual(row) / share).powi(2),
        };
        let press: f64 = rows.clone().map(left_out).sum();
        let (total, freedom) = (covariance[width][width] * count as f64, count - width - 1);
        let deviation = (squares / freedom as f64).sqrt();
        let [mut coefficients, mut standard_errors] = [0; 2].map(|_| vec![0.0; self.traits.count()]);
        for (i, &position) in self.chosen.iter().enumerate() {
            coefficients[position] = slopes[i];
            let unit = Vec::from_iter((0..width).map(|j| f64::from(i == j)));
            standard_errors[position] = deviation * distance(&unit).sqrt();
        }
        let range = self.range.clone().unwrap_or_else(|| {
            let reach: f64 = slopes.iter().map(|slope| slope.abs()).sum();
            let hold = |range: RangeInclusive<f64>, it: f64| range.start().min(it)..=range.end().max(it);
            rows.map(|row| row[width]).fold(base - reach..=base + reach, hold)
        });
        Ok(Fit {
            parameter: TaskParameter::linear(base, &coefficients, range)?,
            standard_errors,
            r_squared: if total > 0.0 { (1.0 - squares / total).max(0.0) } else { 0.0 },
            residual_deviation: deviation,
            count,
            base_error: deviation * leverage(&vec![0.0; width]).sqrt(),
            held_out_error: (press / count as f64).sqrt(),
            held_out_r_squared: if total > 0.0 { 1.0 - press / total } else { 0.0 },
            freedom,
        })
    }
}
