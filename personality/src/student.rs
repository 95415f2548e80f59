//! Student's t distribution.

use std::f64::consts::FRAC_PI_2;

/// Beyond so many degrees of freedom, quantiles change by under 0.01%.
const MOST_FREEDOM: usize = 20_000;

/// The chance that |t| is under √freedom · tan(angle) (Abramowitz and Stegun 1964, 26.7.3 and 26.7.4).
fn coverage(angle: f64, freedom: usize) -> f64 {
    let ((sin, cos), is_odd) = (libm::sincos(angle), freedom % 2 == 1);
    let (mut term, mut sum) = (if is_odd { cos } else { 1.0 }, 0.0);
    for power in (freedom % 2..freedom.saturating_sub(1)).step_by(2) {
        sum += term;
        term *= cos * cos * (power + 1) as f64 / (power + 2) as f64;
    }
    if is_odd { (angle + sin * sum) / FRAC_PI_2 } else { sin * sum }
}

/// The bound within which |t| lies with the chance `level`.
pub(crate) fn critical_value(level: f64, freedom: usize) -> f64 {
    let (freedom, mut low, mut high) = (freedom.min(MOST_FREEDOM), 0.0, FRAC_PI_2);
    for _ in 0..50 {
        let middle = (low + high) / 2.0;
        *(if coverage(middle, freedom) < level { &mut low } else { &mut high }) = middle;
    }
    (freedom as f64).sqrt() * libm::tan(low)
}

#[cfg(test)]
mod tests {
    #[test]
    fn critical_values_are_those_of_the_tables() {
        let table =
            [(0.95, 1, 12.706), (0.95, 2, 4.303), (0.95, 5, 2.571), (0.99, 10, 3.169), (0.9, 30, 1.697)];
        for (level, freedom, expected) in table.into_iter().chain([(0.95, 1_000_000, 1.96)]) {
            assert!((super::critical_value(level, freedom) - expected).abs() < 5e-4, "{level} {freedom}");
        }
    }
}
