use crate::{assert_near, assert_refused, assert_round_trips, seeded};
use ca2rve_personality::{Profile, Prototype, Scale, Shape, TaskParameter, Traits};
use proptest::{array::uniform5, prelude::*};

fn shapes() -> impl Strategy<Value = Shape> {
    let peak = Shape::Curve(vec![[-1.0, 0.0], [0.0, 50.0], [2.0, -3.0]]);
    proptest::sample::select(vec![Shape::Linear, Shape::Logistic, Shape::Exponential, peak])
}

fn numbers() -> impl Strategy<Value = f64> {
    prop_oneof![3 => -3.0..3.0, 1 => Just(0.0), 1 => -1e14..1e14]
}

#[test]
fn politeness_has_the_worked_values() {
    let found = Prototype::DRIVERS.map(|of| TaskParameter::politeness().value(&of.profile()));
    assert_near(&found, &[0.758, 0.452, 0.224], 1e-12);
}

#[test]
fn shapes_have_their_formulas() {
    let at = |shape, x| {
        let parameter = TaskParameter::linear(2.0, &[1.0], 0.0..=4.0).unwrap();
        parameter.with_shape(shape).unwrap().value(&Profile::new(&[x]).unwrap())
    };
    let hill = || Shape::Curve(vec![[1.0, 0.0], [2.0, 3.0], [4.0, 1.0]]);
    assert_near(&[at(Shape::Logistic, 1.0)], &[4.0 / (1.0 + (-1.0_f64).exp())], 1e-12);
    assert_near(&[at(Shape::Exponential, -(2.0_f64.ln()))], &[1.0], 1e-12);
    assert_near(&[-5.0, -0.5, 0.0, 1.0, 9.0].map(|x| at(hill(), x)), &[0.0, 1.5, 3.0, 2.0, 1.0], 1e-12);
}

#[test]
fn an_explanation_gives_each_traits_share() {
    let why = TaskParameter::politeness().explain(&Prototype::Resilient.profile());
    assert_near(&why.contributions, &[0.0, 0.066, 0.0, 0.192, 0.0], 1e-12);
    assert_near(&why.shares(), &[0.0, 0.066 / 0.258, 0.0, 0.192 / 0.258, 0.0], 1e-12);

    let cancelling = Profile::five_factor([0.0, 0.8, 0.0, -0.2, 0.0]).unwrap();
    let why = TaskParameter::politeness().explain(&cancelling);
    assert_near(&why.contributions, &[0.0, 0.08, 0.0, -0.08, 0.0], 1e-9);
}

#[test]
fn a_fit_agrees_with_numpy() {
    let profiles = [[-1.0, 0.5], [-0.5, -0.5], [0.0, 1.0], [0.5, -1.0], [1.0, 0.25], [0.25, 0.75]];
    let pairs = profiles.into_iter().zip([1.0, 1.4, 1.2, 2.0, 1.9, 1.5]);
    let fit = TaskParameter::fit(&Traits::new(["a", "b"]).unwrap(), pairs, 0.0..=3.0).unwrap();
    assert_near(fit.parameter.coefficients(), &[0.43521571, -0.25212206], 1e-8);
    assert_near(&fit.standard_errors, &[0.03792888, 0.03522847], 1e-8);
    let rest = [fit.parameter.base(), fit.r_squared, fit.residual_deviation];
    assert_near(&rest, &[1.52388636, 0.98574831, 0.06008685], 1e-8);
}

#[test]
fn a_fit_names_the_trait_that_it_cannot_judge() {
    let fit = |count, second: fn(f64) -> f64| {
        let pairs = (0..count).map(f64::from).map(|x| ([x, second(x)], x));
        TaskParameter::fit(&Traits::new(["a", "b"]).unwrap(), pairs, 0.0..=1.0)
    };
    assert_refused(fit(9, |_| 0.1), "\"b\" has no variance");
    assert_refused(fit(9, |x| 0.3 * x + 1.0), "\"b\" follows from");
    assert_refused(fit(3, |x| x * x), "at least 4 observations");
    assert_refused(fit(9, |x| 1.0 / x), "observation 0");
}

#[test]
fn unusable_numbers_are_refused() {
    for bad in [f64::NAN, f64::INFINITY, -1e300] {
        assert_refused(Profile::new(&[bad]), "a trait");
        assert_refused(TaskParameter::linear(bad, &[], 0.0..=1.0), "the base");
        assert_refused(TaskParameter::linear(0.0, &[bad], 0.0..=1.0), "a coefficient");
        assert_refused(TaskParameter::linear(0.0, &[], bad..=1.0), "range");
        assert_refused(Scale::new(bad, 1.0), "scale");
    }
    assert_refused(Profile::five_factor([0.0, 0.0, 4.0, 0.0, 0.0]), "extraversion is 4.0");
    assert_refused(TaskParameter::linear(0.0, &[], 1.0..=0.0), "empty");
    assert_refused(TaskParameter::politeness().with_shape(Shape::Curve(vec![[0.0; 2]; 2])), "must rise");
    assert!(serde_json::from_str::<Profile>("[]").is_err());
    let text = serde_json::to_string(&TaskParameter::politeness()).unwrap();
    assert!(serde_json::from_str::<TaskParameter>(&text.replace("\"linear\"", "{\"curve\":[]}")).is_err());
}

#[test]
fn scales_are_read_from_text() {
    assert_eq!("-3..=3".parse(), Scale::new(-3.0, 3.0));
    assert_refused("1-7".parse::<Scale>(), "MIN..MAX");
    assert_refused("0...6".parse::<Scale>(), "MIN..MAX");
    assert_refused("7..1".parse::<Scale>(), "must rise");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn values_stay_in_range(
        base in numbers(), weights in uniform5(numbers()), traits in uniform5(numbers()),
        low in numbers(), width in numbers(), shape in shapes(),
    ) {
        let range = low..=low + width.abs();
        let parameter = TaskParameter::linear(base, &weights, range.clone())?.with_shape(shape)?;
        prop_assert!(range.contains(&parameter.value(&Profile::new(&traits)?)));
        assert_round_trips(&parameter);
    }

    #[test]
    fn contributions_add_up(weights in uniform5(-2.0..2.0), traits in uniform5(-1.0..1.0), shape in shapes()) {
        let parameter = TaskParameter::linear(0.4, &weights, 0.0..=1.0)?.with_shape(shape)?;
        let profile = Profile::five_factor(traits)?;
        let why = parameter.explain(&profile);
        assert_near(&[why.baseline + why.contributions.iter().sum::<f64>()], &[parameter.value(&profile)], 1e-9);
    }

    #[test]
    fn sinclairs_equations_hold_on_their_own_scales(traits in uniform5(1.0..=7.0)) {
        let agent = Profile::new(&traits)?.convert(Scale::SEVEN_POINT, Scale::SIGNED);
        let [o, c, e, a, n] = traits.map(|value| (value - 1.0) / 6.0);
        let expected = [7.0 * (traits[0] + traits[1]) / 14.0, 0.34 * o + 0.17 * c + 0.13 * e + 0.3 * a + 0.02 * n];
        let found = [TaskParameter::memory_capacity(), TaskParameter::empathy()].map(|p| p.value(&agent));
        assert_near(&found, &expected, 1e-12);
    }

    #[test]
    fn a_fit_recovers_exact_coefficients(weights in uniform5(-2.0..2.0), profiles in prop::collection::vec(uniform5(-1.0..1.0), 12..40)) {
        let truth = TaskParameter::linear(1.5, &weights, -20.0..=20.0)?;
        let pairs = profiles.iter().map(|traits| (traits, truth.value(&Profile::new(traits).unwrap())));
        let fit = TaskParameter::fit(&Traits::five_factor(), pairs, truth.range())?;
        assert_near(fit.parameter.coefficients(), &weights, 1e-9);
        assert_near(&[fit.parameter.base(), fit.r_squared], &[1.5, 1.0], 1e-9);
    }
}
