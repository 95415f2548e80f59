use crate::error::{Result, finite, require};

/// How a [`TaskParameter`](crate::TaskParameter) bends the weighted sum of traits, c·p.
///
/// Only the linear shape is in the thesis. Every shape is clamped to the parameter's range.
#[derive(Debug, Clone, Default, PartialEq)]
#[cfg_attr(any(feature = "serde", feature = "toml"), derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(any(feature = "serde", feature = "toml"), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum Shape {
    /// base + c·p (Eq. 4.8).
    #[default]
    Linear,
    /// An S-curve that equals the linear shape in the middle of the range and nears the ends
    /// smoothly, so that extreme personalities still differ.
    Logistic,
    /// base × exp(c·p): traits scale the value, as suits times and distances.
    Exponential,
    /// Straight lines through `[x, value]` points, read at x = base + c·p and level beyond the
    /// first and last. It can be a threshold or an inverted U. x must rise from point to point.
    Curve(Vec<[f64; 2]>),
}

impl Shape {
    pub(crate) fn check(&self) -> Result<()> {
        let Self::Curve(points) = self else {
            return Ok(());
        };
        require(points.len() >= 2, "a curve needs at least two points")?;
        finite("a point of the curve", points.as_flattened())?;
        require(points.is_sorted_by(|a, b| a[0] < b[0]), "a curve's x must rise from point to point")
    }

    #[inline]
    pub(crate) fn apply(&self, base: f64, sum: f64, [low, high]: [f64; 2]) -> f64 {
        let value = match self {
            Self::Linear => base + sum,
            Self::Logistic => {
                let (middle, half) = ((low + high) / 2.0, (high - low) / 2.0);
                middle + half * libm::tanh((base + sum - middle) / half)
            }
            // The cap keeps a base of 0 from meeting an infinite factor.
            Self::Exponential => base * libm::exp(sum.min(700.0)),
            Self::Curve(points) => interpolate(points, base + sum),
        };
        // Unlike `clamp`, this also gives `low` for the 0/0 of a logistic range with no width.
        value.max(low).min(high)
    }
}

fn interpolate(points: &[[f64; 2]], x: f64) -> f64 {
    let next = points.partition_point(|point| point[0] < x).clamp(1, points.len() - 1);
    let ([x0, y0], [x1, y1]) = (points[next - 1], points[next]);
    y0 + (y1 - y0) * ((x - x0) / (x1 - x0)).clamp(0.0, 1.0)
}
