use crate::{assert_near, assert_refused, seeded};
use ca2rve_personality::{Inventory, Scale, Scores, Traits};
use proptest::prelude::*;

fn three_items(reversed: bool) -> Scores {
    let key = [("a", "E", false), ("b", "E", false), ("c", "E", reversed)];
    Scores::new(Inventory::new(&Traits::five_factor(), Scale::new(1.0, 5.0).unwrap(), key).unwrap())
}

#[test]
fn alpha_follows_cronbach() {
    let score = |reversed| {
        let mut scores = three_items(reversed);
        for answers in [[1.0, 2.0, 5.0], [2.0, 2.0, 3.0], [4.0, 3.0, 2.0], [5.0, 5.0, 2.0]] {
            scores.add(&answers.map(Some)).unwrap();
        }
        scores.add(&[Some(5.0), None, Some(5.0)]).unwrap();
        scores
    };
    // Of the complete rows, the items' variances are 2.5, 1.5 and 1.5; sums 4, 7, 11, 14 have 14.5.
    assert_near(&[score(true).summary()[0].alpha.unwrap()], &[1.5 * (1.0 - 5.5 / 14.5)], 1e-12);
    assert!(score(false).warnings().iter().any(|warning| warning.contains("which are reversed")));
}

#[test]
fn missing_and_off_scale_answers_are_left_out_and_reported() {
    let mut scores = three_items(true);
    scores.add(&[Some(4.0), None, Some(1.0)]).unwrap();
    scores.add(&[Some(9.0), Some(f64::NAN), None]).unwrap();
    assert_refused(scores.add(&[None]), "expected 3 answers, found 1");

    assert_eq!(scores.respondents().flatten().collect::<Vec<_>>(), [Some(4.5), None]);
    assert_eq!((scores.missing(), scores.off_scale()), (2, 2));
    assert_eq!(scores.warnings()[0], "item \"a\": off the scale 1..5 and counted as missing: 9 in row 2");
    assert_eq!(scores.summary()[0].alpha, None);
    assert_eq!(scores.to_study().unwrap().traits().names(), ["E"]);
    assert_refused(three_items(true).to_study(), "no respondent");
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn tipi_follows_the_published_key(answers in prop::array::uniform10((1..=7).prop_map(f64::from))) {
        let mut scores = Scores::new(Inventory::tipi());
        scores.add(&answers.map(Some))?;
        let pair = |plain: usize, reversed: usize| (answers[plain - 1] + 8.0 - answers[reversed - 1]) / 2.0;
        let stability = pair(9, 4);
        let expected = [pair(5, 10), pair(3, 8), pair(1, 6), pair(7, 2), 8.0 - stability];
        assert_near(scores.to_study()?.mean().values(), &expected, 0.0);
    }
}
