use rand::{Rng, RngExt};

/// A standard normal draw (Box and Muller). `rand_distr` switches to the platform's logarithm as
/// soon as another crate enables `num-traits/std`, and a seed must give the same bits everywhere.
pub(crate) fn normal<R: Rng + ?Sized>(rng: &mut R) -> f64 {
    let radius = (-2.0 * libm::log(1.0 - rng.random::<f64>())).sqrt();
    radius * libm::cos(std::f64::consts::TAU * rng.random::<f64>())
}

/// An index drawn in proportion to its weight, or `None` if no weight is positive.
pub(crate) fn weighted<R: Rng + ?Sized>(weights: &[f64], rng: &mut R) -> Option<usize> {
    let mut left = rng.random::<f64>() * weights.iter().sum::<f64>();
    let drawn = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    drawn.or_else(|| weights.iter().rposition(|&weight| weight > 0.0))
}
