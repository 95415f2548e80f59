//! Ids, and regression on people.

use ca2rve_personality::{Inventory, Participant, Population, Regression, Scores, Traits};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;

const ANSWERS: &str = "who;E;A_r;C;N;O;E_r;A;C_r;N_r;O_r
p17;7;1;7;1;7;1;7;1;7;1
p3;;4;4;4;4;;4;4;4;4

\"=x\";4;4;4;4;4;4;4;4;4;4
";

fn scores(text: &str) -> ca2rve_personality::Result<Scores> {
    Scores::from_csv_with_ids(text.as_bytes(), Inventory::tipi(), "Who")
}

#[test]
fn ids_stay_with_their_respondents_past_gaps_and_missing_scores() {
    let scores = scores(ANSWERS).unwrap();
    assert_eq!(Vec::from_iter(scores.ids()), ["p17", "p3", "=x"]);
    assert_eq!(Vec::from_iter(scores.row_numbers()), [2, 3, 5]);
    let people = scores.participants(None).unwrap();
    assert_eq!((people[0].id(), people[0].profile().values()), ("p17", &[1.0, 1.0, 1.0, 1.0, -1.0][..]));
    assert_eq!((people[1].id(), people[1].profile().values()), ("=x", &[0.0; 5][..]));

    let named = Population::from_participants(people).unwrap();
    let unnamed = Population::from_respondents(&scores.to_study().unwrap()).unwrap();
    for seed in 0..20 {
        let draw = |it: &Population| it.draw_with_origin(&mut rand_pcg::Pcg64::seed_from_u64(seed));
        let (profile, origin) = draw(&named);
        assert_eq!(
            (&profile, named.participants()[origin.unwrap()].profile()),
            (&draw(&unnamed).0, &profile)
        );
    }
}

#[test]
fn bad_ids_and_traits_are_named_by_row_and_column() {
    let fault = |text: &str| Participant::from_csv(text.as_bytes()).unwrap_err().to_string();
    for (message, parts) in [
        (scores(&ANSWERS.replace("p3", "p17")).unwrap_err().to_string(), ["row 3", "row 2 already"]),
        (scores(&ANSWERS.replace("who", "name")).unwrap_err().to_string(), ["no column", "Who"]),
        (fault("id,O,C,E,A,N\n,0,0,0,0,0"), ["row 2", "id is missing"]),
        (fault("id,O,C,E,A,N\na,0,0,0,0,0\nb,0,0,NaN,0,0"), ["row 3, column 4", "missing"]),
        (fault("O,C,E,A,N\n0,0,0,5.5,0"), ["row 2, column 4", "-1 to 1"]),
        (fault("O,C,E,A,N\n0,0,0,0,5,0"), ["row 2", "6 cells"]),
        (fault("id,O,C,E,A,N\na,0,0,0,0,1\nb,0,0,0,0,0\nMean,0,0,0,0,0.5"), ["row 4", "totals or means"]),
        (fault("id,O,C,E,A\na,0,0,0,0"), ["no column", "N"]),
    ] {
        assert!(parts.iter().all(|part| message.contains(part)), "{message}");
    }
    let people = Participant::from_csv("\u{feff}n;a;e;c;o\r\n-0,5;0;0;0;1\r\n".as_bytes()).unwrap();
    assert_eq!((people[0].id(), people[0].profile().values()), ("0", &[1.0, 0.0, 0.0, 0.0, -0.5][..]));
}

#[test]
fn a_participant_stays_the_same_person_when_its_id_becomes_a_float() {
    let person = |id| Participant::new(id, Default::default()).unwrap().individuality(3);
    assert!(person("17") == person("17.0") && person("17") != person("170"));
}

#[test]
fn intervals_are_those_of_anscombes_first_set() {
    let x = [10.0, 8.0, 13.0, 9.0, 11.0, 14.0, 6.0, 4.0, 12.0, 7.0, 5.0];
    let y = [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68];
    let fit = Regression::new(&Traits::new(["x"]).unwrap()).fit(x.map(|it| [it]).into_iter().zip(y)).unwrap();
    // Anscombe (1973): a slope of 0.5 with a standard error of 0.118, on 9 degrees of freedom, for which t is 2.262.
    let interval = &fit.intervals(0.95).unwrap()[0];
    assert!((interval.start() - 0.233).abs() < 1e-3 && (interval.end() - 0.767).abs() < 1e-3, "{interval:?}");
    assert!((fit.base_error - 1.125).abs() < 1e-3 && fit.parameter.range().contains(&10.84));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 32, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_held_out_error_is_that_of_fitting_without_each_row(
        rows in prop::collection::vec((prop::array::uniform5(-1.0..1.0), 0.0..50.0), 10..20),
    ) {
        let regression = Regression::new(&Traits::five_factor()).of_traits(&["C", "N"]).unwrap();
        let miss = |row: usize| {
            let others = regression.fit([&rows[..row], &rows[row + 1..]].concat()).unwrap();
            let profile = ca2rve_personality::Profile::five_factor(rows[row].0).unwrap();
            f64::powi(others.parameter.value(&profile) - rows[row].1, 2)
        };
        let expected = ((0..rows.len()).map(miss).sum::<f64>() / rows.len() as f64).sqrt();
        prop_assert!((regression.fit(rows.clone()).unwrap().held_out_error - expected).abs() < 1e-8);
    }
}
