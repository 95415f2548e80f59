use crate::error::{Error, Result, finite, same_length};
use crate::statistics::{cholesky, dot, mean_and_covariance, solve};
use crate::{TaskParameter, Traits};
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
        let width = traits.count();
        let mut table = Vec::new();
        for (index, (profile, behaviour)) in observations.into_iter().enumerate() {
            let profile = profile.as_ref();
            same_length("traits", width, profile.len())
                .and(finite("a trait", profile))
                .and(finite("the behaviour", &[behaviour]))
                .map_err(|cause| Error::Invalid(format!("observation {index}: {cause}")))?;
            table.extend(profile.iter().chain([&behaviour]));
        }
        let count = table.len() / (width + 1);
        if count < width + 2 {
            return Err(Error::Invalid(format!(
                "fitting {width} traits needs at least {} observations, found {count}",
                width + 2
            )));
        }

        let (mean, covariance) = mean_and_covariance(&table, width + 1);
        let lower = cholesky(&covariance[..width]);
        if let Some(index) = (0..width).find(|&i| lower[i][i] == 0.0) {
            let name = traits.names()[index].clone();
            return Err(if covariance[index][index] == 0.0 {
                Error::NoVariance { name }
            } else {
                Error::Invalid(format!(
                    "trait {name:?} follows from the traits before it, so its effect cannot be told from theirs"
                ))
            });
        }
        let coefficients = solve(&lower, &covariance[width]);
        let base = mean[width] - dot(&coefficients, &mean);

        let residual = |row: &[f64]| row[width] - base - dot(&coefficients, row);
        let squares: f64 = table.chunks_exact(width + 1).map(residual).map(|r| r * r).sum();
        let total = covariance[width][width] * count as f64;
        let residual_variance = squares / (count - width - 1) as f64;
        let standard_error = |i: usize| {
            let mut unit = vec![0.0; width];
            unit[i] = 1.0;
            (residual_variance * solve(&lower, &unit)[i] / count as f64).sqrt()
        };
        Ok(Fit {
            parameter: Self::linear(base, &coefficients, range)?,
            standard_errors: (0..width).map(standard_error).collect(),
            r_squared: if total > 0.0 { (1.0 - squares / total).max(0.0) } else { 0.0 },
            residual_deviation: residual_variance.sqrt(),
        })
    }
}
