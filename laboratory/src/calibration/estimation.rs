//! The most probable values of unknowns that are standard normal beforehand, and how sure they are.

use nalgebra::{DMatrix, DVector};

use crate::error::Result;

/// The search halves its stride from the first to the last, in deviations, and stays within so many.
const STRIDES: (f64, f64) = (1.0, 0.02);
const FARTHEST: f64 = 4.0;
/// A fit tells no errors apart that are below this.
const RESOLUTION: f64 = 0.005;
/// Slopes are taken over so many deviations to either side, since action points make the errors jump on a finer scale.
const SECANT: f64 = 1.0;

/// The least of `cost` plus the prior's, and where that is, by the pattern search of Hooke and Jeeves (1961), which needs no slopes.
pub fn most_probable<const N: usize>(
    start: [f64; N],
    cost: impl Fn([f64; N]) -> Result<f64>,
) -> Result<(f64, [f64; N])> {
    let rate = |point: [f64; N]| {
        let point = point.map(|it| it.clamp(-FARTHEST, FARTHEST));
        Result::Ok((cost(point)? + point.iter().map(|it| it * it).sum::<f64>(), point))
    };
    let explore = |mut best: (f64, [f64; N]), stride: f64| {
        for axis in 0..N {
            for shift in [stride, -stride] {
                let moved = rate(shifted(best.1, axis, shift))?;
                if moved.0 < best.0 {
                    best = moved;
                    break;
                }
            }
        }
        Result::Ok(best)
    };
    let (mut best, mut stride) = (rate(start)?, STRIDES.0);
    while stride > STRIDES.1 {
        let mut found = explore(best, stride)?;
        if found.0 > best.0 - 1e-3 || found.0.is_nan() {
            stride /= 2.0;
        }
        while found.0 < best.0 - 1e-3 {
            let onward = std::array::from_fn(|it| 2.0 * found.1[it] - best.1[it]);
            (best, found) = (found, explore(rate(onward)?, stride)?);
        }
    }
    Ok(best)
}

pub fn mean_square(errors: &[f64]) -> f64 {
    errors.iter().map(|it| it * it).sum::<f64>() / errors.len() as f64
}

/// As [`most_probable`], for `errors` of an unknown deviation that are worth `count` independent values. Steps of Gauss
/// and Newton then follow the ridges on which the pattern search halts.
pub fn best_fit<const N: usize>(
    start: [f64; N],
    count: f64,
    errors: impl Fn([f64; N]) -> Result<Vec<f64>>,
) -> Result<(f64, [f64; N])> {
    let variance = |errors: &[f64]| mean_square(errors) + RESOLUTION.powi(2);
    let cost = |point| Ok(count * libm::log(variance(&errors(point)?)));
    let mut best = most_probable(start, cost)?;
    'descent: for _ in 0..20 {
        let (point, here) = (DVector::from_row_slice(&best.1), DVector::from_vec(errors(best.1)?));
        let slope =
            |axis| Ok((DVector::from_vec(errors(shifted(best.1, axis, STRIDES.1))?) - &here) / STRIDES.1);
        let slopes = DMatrix::from_columns(&(0..N).map(slope).collect::<Result<Vec<_>>>()?);
        let weight = count / here.len() as f64 / variance(here.as_slice());
        let Some(curvature) = (slopes.tr_mul(&slopes) * weight + DMatrix::identity(N, N)).cholesky() else {
            break;
        };
        let step = curvature.solve(&(slopes.tr_mul(&here) * weight + &point));
        for share in [1.0, 0.5, 0.25, 0.125] {
            let moved: [f64; N] =
                std::array::from_fn(|it| (point[it] - share * step[it]).clamp(-FARTHEST, FARTHEST));
            let total = cost(moved)? + moved.iter().map(|it| it * it).sum::<f64>();
            if total < best.0 - 1e-3 {
                best = (total, moved);
                continue 'descent;
            }
        }
        break;
    }
    Ok(best)
}

fn shifted<const N: usize>(mut point: [f64; N], axis: usize, shift: f64) -> [f64; N] {
    point[axis] += shift;
    point
}

/// The standard deviation of each unknown at `point`, with all the others free (Laplace's approximation). The `errors`
/// are in multiples of their own standard deviations.
pub fn deviations<const N: usize>(
    point: [f64; N],
    errors: impl Fn([f64; N]) -> Result<Vec<f64>>,
) -> Result<[f64; N]> {
    let at = |axis, shift: f64| errors(shifted(point, axis, shift)).map(DVector::from_vec);
    let here = at(0, 0.0)?;
    // The flatter side counts, since a value that the data bound on one side only is not known.
    let slopes = (0..N).map(|axis| {
        let [up, down] = [(at(axis, SECANT)? - &here) / SECANT, (&here - at(axis, -SECANT)?) / SECANT];
        let mean = (&up + &down) / 2.0;
        Ok(&mean * (up.norm().min(down.norm()) / mean.norm()).min(1.0))
    });
    let slopes = DMatrix::from_columns(&slopes.collect::<Result<Vec<_>>>()?);
    let covariance = (slopes.tr_mul(&slopes) + DMatrix::identity(N, N)).try_inverse();
    Ok(std::array::from_fn(|axis| covariance.as_ref().map_or(1.0, |it| it[(axis, axis)].sqrt())))
}

/// How many independent values a series of errors is worth: its length over its integrated autocorrelation, which is
/// summed until it first turns negative.
pub fn effective_count(errors: &[f64]) -> f64 {
    // A long series is thinned, which leaves its correlation time alone.
    let errors: Vec<_> = errors.iter().step_by(errors.len() / 4000 + 1).collect();
    let covariance = |lag: usize| errors.iter().zip(&errors[lag..]).map(|(a, b)| *a * *b).sum::<f64>();
    let later: f64 = (1..errors.len()).map(covariance).take_while(|&it| it > 0.0).sum();
    errors.len() as f64 / (1.0 + 2.0 * later / covariance(0).max(f64::MIN_POSITIVE))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_normal_measurement_gives_the_conjugate_posterior(measured in -2.0..2.0_f64, error in 0.1..2.0_f64) {
            let errors = |[x, _]: [f64; 2]| Ok(vec![(x - measured) / error]);
            let found = most_probable([0.0; 2], |it| Ok(errors(it)?[0].powi(2))).unwrap().1;
            let (spread, precision) = (deviations(found, errors).unwrap(), 1.0 + error.powi(-2));
            prop_assert!((found[0] - measured / error.powi(2) / precision).abs() < 0.04 && found[1] == 0.0);
            prop_assert!((spread[0] - precision.powf(-0.5)).abs() < 1e-9 && spread[1] == 1.0);
        }
    }

    #[test]
    fn a_steady_error_is_worth_one_value_and_an_alternating_one_all() {
        assert!((effective_count(&[2.0; 50]) - 1.0).abs() < 1e-9);
        assert_eq!(effective_count(&[1.0, -1.0].repeat(25)), 50.0);
    }
}
