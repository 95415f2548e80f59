//! Whether agents differ from people (Sinclair et al. 2023, sections 5 and 6).
//!
//! ```
//! use ca2rve_deliberation::comparison::{Sample, t_test};
//!
//! let (people, agents) = (Sample::new(37, 74.113, 15.53)?, Sample::new(111, 71.189, 15.05)?);
//! assert!((t_test(&people, &agents)?.p - 0.156).abs() < 1e-3);
//! # Ok::<(), ca2rve_deliberation::Error>(())
//! ```

use special::{Beta, Gamma};

use crate::error::{Error, Result, within};

const LARGEST: f64 = 1e100;

/// The size, mean and standard deviation of a sample.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sample {
    count: f64,
    mean: f64,
    deviation: f64,
}

impl Sample {
    /// A sample as a paper reports it.
    ///
    /// # Errors
    /// Unless `count` is 2 to 10⁹ and the rest is finite.
    pub fn new(count: usize, mean: f64, deviation: f64) -> Result<Self> {
        Ok(Self {
            count: within("the size of a sample", count as f64, 2.0..=1e9)?,
            mean: within("the mean of a sample", mean, -LARGEST..=LARGEST)?,
            deviation: within("the deviation of a sample", deviation, 0.0..=LARGEST)?,
        })
    }

    /// The summary of `values`, with the deviation over n - 1.
    ///
    /// # Errors
    /// As [`new`](Self::new) does.
    pub fn of(values: &[f64]) -> Result<Self> {
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count;
        let squares: f64 = values.iter().map(|value| (value - mean) * (value - mean)).sum();
        Self::new(values.len(), mean, (squares / (count - 1.0)).sqrt())
    }

    /// The size.
    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// The mean.
    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The standard deviation.
    pub fn deviation(&self) -> f64 {
        self.deviation
    }
}

/// The result of a test.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Test {
    /// t or χ².
    pub statistic: f64,
    /// The degrees of freedom.
    pub freedom: f64,
    /// The probability of so extreme a statistic by chance. For t it is one-tailed, as in the source.
    pub p: f64,
}

/// Student's t-test of two samples of equal variance.
///
/// # Errors
/// If neither varies.
pub fn t_test(first: &Sample, second: &Sample) -> Result<Test> {
    let freedom = first.count + second.count - 2.0;
    let squares = |sample: &Sample| (sample.count - 1.0) * sample.deviation * sample.deviation;
    let variance = (squares(first) + squares(second)) / freedom * (1.0 / first.count + 1.0 / second.count);
    if variance <= 0.0 {
        return Err(Error::Invalid("a t-test needs a sample that varies".into()));
    }
    let statistic = (first.mean - second.mean) / variance.sqrt();
    let (a, b) = (freedom / 2.0, 0.5);
    let p = (freedom / (freedom + statistic * statistic)).inc_beta(a, b, a.ln_beta(b)) / 2.0;
    Ok(Test { statistic, freedom, p })
}

/// Pearson's χ² test of goodness of fit. It is meant for counts; the source also applies it to means.
///
/// # Errors
/// Unless there are two or more pairs, with `observed` not negative and `expected` positive.
pub fn chi_square(observed: &[f64], expected: &[f64]) -> Result<Test> {
    if observed.len() != expected.len() || observed.len() < 2 {
        let (observed, expected) = (observed.len(), expected.len());
        return Err(Error::Invalid(format!(
            "a χ² test needs two or more pairs, but has {observed} observed and {expected} expected values"
        )));
    }
    let mut statistic = 0.0;
    for (&observed, &expected) in observed.iter().zip(expected) {
        let expected = within("an expected value", expected, 1e-12..=1e15)?;
        let difference = within("an observed value", observed, 0.0..=1e15)? - expected;
        statistic += difference * difference / expected;
    }
    let freedom = (observed.len() - 1) as f64;
    Ok(Test { statistic, freedom, p: 1.0 - (statistic / 2.0).inc_gamma(freedom / 2.0) })
}

/// Eq. 8: the `time` of an agent set from people in virtual reality, scaled by how long people take in the
/// `real` world over how long they take in the `virtual_reality`.
///
/// # Errors
/// On a time that is not positive.
pub fn adjusted_time(time: f64, real: f64, virtual_reality: f64) -> Result<f64> {
    let positive = |what, value| within(what, value, 1e-12..=1e15);
    Ok(positive("the agent's time", time)? * positive("the time in the real world", real)?
        / positive("the time in virtual reality", virtual_reality)?)
}
