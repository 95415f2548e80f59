//! Moments and the little linear algebra that studies need. A matrix crate would more than double
//! what a game compiles for the sake of one factorisation.

/// A running mean and variance (Welford). Equal values give a variance of exactly 0.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Moments {
    pub count: usize,
    pub mean: f64,
    squares: f64,
}

impl Moments {
    pub fn add(&mut self, value: f64) {
        self.count += 1;
        let step = value - self.mean;
        self.mean += step / self.count as f64;
        self.squares += step * (value - self.mean);
    }

    /// Divides by the count, as Eq. 4.4 does.
    pub fn variance(self) -> f64 {
        self.squares / self.count.max(1) as f64
    }
}

pub(crate) type Matrix = Vec<Vec<f64>>;

/// The moments of each column of a table that is stored row after row.
pub(crate) fn column_moments(values: &[f64], width: usize) -> Vec<Moments> {
    let mut columns = vec![Moments::default(); width];
    for row in values.chunks_exact(width) {
        columns.iter_mut().zip(row).for_each(|(column, &value)| column.add(value));
    }
    columns
}

/// The columns' means and their covariances, divided by the number of rows.
pub(crate) fn mean_and_covariance(values: &[f64], width: usize) -> (Vec<f64>, Matrix) {
    let mean: Vec<f64> = column_moments(values, width).iter().map(|column| column.mean).collect();
    let mut covariance = vec![vec![0.0; width]; width];
    for row in values.chunks_exact(width) {
        for (i, sums) in covariance.iter_mut().enumerate() {
            for (j, sum) in sums.iter_mut().enumerate() {
                *sum += (row[i] - mean[i]) * (row[j] - mean[j]);
            }
        }
    }
    let rows = (values.len() / width) as f64;
    covariance.iter_mut().flatten().for_each(|sum| *sum /= rows);
    (mean, covariance)
}

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The rows of the lower triangle L with L Lᵀ = `covariance` (Cholesky). A variable that is
/// constant, or follows from earlier ones, has 0 on the diagonal.
pub(crate) fn cholesky(covariance: &[Vec<f64>]) -> Matrix {
    let mut lower = Matrix::new();
    for (i, given) in covariance.iter().enumerate() {
        let mut row = Vec::with_capacity(i + 1);
        for (j, above) in lower.iter().enumerate() {
            let rest = given[j] - dot(&row, above);
            row.push(if above[j] > 0.0 { rest / above[j] } else { 0.0 });
        }
        let rest = given[i] - dot(&row, &row);
        row.push(if rest > 1e-10 * given[i] { rest.sqrt() } else { 0.0 });
        lower.push(row);
    }
    lower
}

/// Solves L Lᵀ x = `right`, where the diagonal of L has no 0.
pub(crate) fn solve(lower: &[Vec<f64>], right: &[f64]) -> Vec<f64> {
    let mut x = Vec::with_capacity(lower.len());
    for (i, row) in lower.iter().enumerate() {
        x.push((right[i] - dot(&x, row)) / row[i]);
    }
    for i in (0..lower.len()).rev() {
        let known: f64 = (i + 1..lower.len()).map(|j| lower[j][i] * x[j]).sum();
        x[i] = (x[i] - known) / lower[i][i];
    }
    x
}
