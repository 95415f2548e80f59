//! Summaries of samples.

/// The value below which `share` of the sample lies, between its two neighbours. 0 for no sample.
pub(crate) fn quantile(sample: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut sorted: Vec<f64> = sample.into_iter().collect();
    sorted.sort_by(f64::total_cmp);
    let place = share * sorted.len().saturating_sub(1) as f64;
    let [below, above] =
        [place.floor(), place.ceil()].map(|index| sorted.get(index as usize).copied().unwrap_or(0.0));
    below + place.fract() * (above - below)
}

pub(crate) fn median(sample: impl IntoIterator<Item = f64>) -> f64 {
    quantile(sample, 0.5)
}

pub(crate) fn mean(sample: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = sample.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

/// To three decimals, for tables.
pub(crate) fn rounded(value: f64) -> f64 {
    (value * 1e3).round() / 1e3
}
