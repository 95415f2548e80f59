use approx::assert_abs_diff_eq;
use ca2rve_deliberation::comparison::{Sample, adjusted_time, chi_square, t_test};
use proptest::prelude::*;

#[test]
fn the_t_test_gives_the_p_values_of_table_7() {
    let people = Sample::new(37, 74.113, 15.53).unwrap();
    let against = |mean, deviation| t_test(&people, &Sample::new(111, mean, deviation).unwrap()).unwrap();
    assert_abs_diff_eq!(against(71.189, 15.05).statistic, 1.0154, epsilon = 1e-4);
    for (mean, deviation, p) in [(71.189, 15.05, 0.155), (79.430, 20.31, 0.073), (85.586, 27.42, 0.008)] {
        assert_abs_diff_eq!(against(mean, deviation).p, p, epsilon = 2e-3);
    }
}

#[test]
fn a_sample_has_the_deviation_over_n_less_one() {
    let sample = Sample::of(&[2.0, 4.0, 9.0]).unwrap();
    assert_eq!((sample.mean(), sample.deviation()), (5.0, 13.0_f64.sqrt()));
}

#[test]
fn equation_8_gives_the_published_example() {
    assert_abs_diff_eq!(adjusted_time(267.418, 130.766, 255.005).unwrap(), 137.131, epsilon = 1e-3);
}

#[test]
fn useless_samples_are_refused() {
    assert!(Sample::of(&[1.0]).is_err() && Sample::of(&[1.0, f64::NAN]).is_err());
    let flat = Sample::of(&[1.0, 1.0]).unwrap();
    assert!(t_test(&flat, &flat).is_err());
    assert!(chi_square(&[1.0, 2.0], &[1.0]).is_err() && chi_square(&[1.0, 2.0], &[1.0, 0.0]).is_err());
    assert!(adjusted_time(1.0, 1.0, 0.0).is_err());
}

#[test]
fn extreme_samples_give_a_p_of_nothing() {
    let [far, near] = [1e100, -1e100].map(|mean| Sample::new(1_000_000_000, mean, 1e-150).unwrap());
    assert_eq!(t_test(&far, &near).unwrap().p, 0.0);
    assert_eq!(chi_square(&[1e15, 0.0], &[1e-12, 1e-12]).unwrap().p, 0.0);
}

proptest! {
    #![proptest_config(crate::seeded())]

    /// With two degrees of freedom, both distributions have a closed form.
    #[test]
    fn p_matches_the_closed_forms(counts in [0.0..30.0, 0.0..30.0, 0.0..30.0], gap in 0.0..20.0_f64) {
        let test = chi_square(&counts, &[10.0; 3]).unwrap();
        let statistic: f64 = counts.iter().map(|count| (count - 10.0) * (count - 10.0) / 10.0).sum();
        prop_assert!((test.p - (-statistic / 2.0).exp()).abs() < 1e-7);

        let test = t_test(&Sample::new(2, gap, 1.0).unwrap(), &Sample::new(2, 0.0, 1.0).unwrap()).unwrap();
        prop_assert!((test.p - (0.5 - gap / (2.0 * (2.0 + gap * gap).sqrt()))).abs() < 1e-7);
    }
}
