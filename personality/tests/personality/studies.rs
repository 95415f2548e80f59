use crate::{assert_near, assert_refused, assert_round_trips, rng, seeded};
use ca2rve_personality::{Population, Profile, Prototype, Scale, Study, Traits};
use proptest::{collection::vec, prelude::*};

fn studies() -> impl Strategy<Value = Study> {
    (1..8_usize).prop_flat_map(|width| vec(vec(1.0..=7.0, width), 4..30)).prop_map(|rows| {
        let traits = Traits::new((0..rows[0].len()).map(|index| format!("t{index}"))).unwrap();
        Study::new(traits, Scale::SEVEN_POINT, rows).unwrap()
    })
}

fn pairs(rows: &[[f64; 2]]) -> ca2rve_personality::Result<Study> {
    Study::new(Traits::new(["a", "b"])?, Scale::new(0.0, 10.0)?, rows)
}

#[test]
fn the_deviation_is_the_populations() {
    let study = pairs(&[2.0, 4.0, 4.0, 4.0, 5.0, 5.0, 7.0, 9.0].map(|x| [x, 10.0 - x])).unwrap();
    assert_near(study.mean().values(), &[5.0, 5.0], 1e-12);
    assert_near(study.deviation().values(), &[2.0, 2.0], 1e-12);
    assert_near(&study.covariance().concat(), &[4.0, -4.0, -4.0, 4.0], 1e-12);
    assert_near(study.standardized(2.0).unwrap().respondent(0).unwrap(), &[-0.75, 0.75], 1e-12);
}

#[test]
fn faults_name_the_trait_or_respondent() {
    let mut flat = pairs(&[[1.0, 0.1], [2.0, 0.1], [3.0, 0.1]]).unwrap();
    assert_refused(flat.z_scores(flat.mean()), "trait \"b\" has no variance");
    assert_refused(flat.find_classes(2, &mut rng(0)), "trait \"b\" has no variance");
    assert_refused(pairs(&[[1.0, 1.0], [11.0, 1.0]]), "respondent 1: a is 11.0");
    assert_refused(pairs(&[[1.0, f64::NAN]]), "respondent 0: b is NaN");
    assert_refused(pairs(&[]), "at least one respondent");
}

#[test]
fn the_theoretical_study_is_its_own_z_scores() {
    let study = Study::five_prototypes();
    assert_eq!(study.classes()[3].prototype().values(), [0.48, 0.18, 0.36, 0.12, -0.03]);
    assert_eq!(study.classes()[4].prototype().values(), [-0.39, 0.15, -0.18, 0.15, -0.21]);
    for (index, prototype) in Prototype::ALL.into_iter().enumerate() {
        assert_eq!(study.z_scores(&prototype.profile()).unwrap(), prototype.profile());
        assert_eq!(study.class_of(index).unwrap().name().parse(), Ok(prototype));
    }
    assert_round_trips(&study);
    let overlapping = serde_json::to_string(&study).unwrap().replace("\"members\":[1]", "\"members\":[0]");
    assert!(serde_json::from_str::<Study>(&overlapping).is_err());
}

#[test]
fn clustering_finds_planted_prototypes() {
    let shares = Prototype::DRIVERS.map(Prototype::profile).into_iter().zip([5.0, 3.0, 2.0]);
    let population = Population::from_weighted(shares, 0.08).unwrap();
    // The larger study is clustered by way of a sample.
    for size in [600, 5_100] {
        let mut rng = rng(3);
        let people = (0..size).map(|_| population.draw(&mut rng));
        let mut study = Study::new(Traits::five_factor(), Scale::SIGNED, people).unwrap();
        study.find_classes(3, &mut rng).unwrap();
        for (class, planted) in study.classes().iter().zip(Prototype::DRIVERS) {
            assert_near(class.prototype().values(), planted.profile().values(), 0.03);
        }
    }
}

#[test]
fn there_are_no_more_classes_than_distinct_profiles() {
    let mut study = pairs(&[[1.0, 1.0], [1.0, 1.0], [2.0, 3.0]]).unwrap();
    study.find_classes(2, &mut rng(0)).unwrap();
    assert_refused(study.find_classes(3, &mut rng(0)), "fewer than 3 distinct");
    assert_refused(study.find_classes(0, &mut rng(0)), "number of classes");
    assert_eq!(study.classes()[0].members(), [0, 1]);
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn z_scores_have_mean_0_and_deviation_1_and_invert(study in studies()) {
        let (width, count) = (study.traits().count(), study.respondents().len() as f64);
        let (mut mean, mut variance) = (vec![0.0; width], vec![0.0; width]);
        for respondent in study.respondents() {
            let z = study.z_scores(&Profile::new(respondent)?)?;
            assert_near(study.profile_at(&z)?.values(), respondent, 1e-9);
            for (index, value) in z.values().iter().enumerate() {
                mean[index] += value / count;
                variance[index] += value * value / count;
            }
        }
        assert_near(&mean, &vec![0.0; width], 1e-9);
        assert_near(&variance, &vec![1.0; width], 1e-9);
    }

    #[test]
    fn scales_convert_there_and_back(study in studies(), low in -100.0..100.0, width in 0.1..100.0) {
        let other = study.convert(Scale::new(low, low + width)?)?;
        assert_near(&[other.deviation().values()[0]], &[study.deviation().values()[0] * width / 6.0], 1e-9);
        for (back, original) in other.convert(study.scale())?.respondents().zip(study.respondents()) {
            assert_near(back, original, 1e-9);
        }
    }

    #[test]
    fn classes_stay_disjoint(mut study in studies(), attempts in vec(vec(0..30_usize, 1..4), 1..12)) {
        let mut taken = std::collections::BTreeSet::new();
        for (index, members) in attempts.iter().enumerate() {
            let before = study.clone();
            let free = members.iter().all(|m| *m < study.respondents().len() && !taken.contains(m));
            prop_assert_eq!(study.add_class(&index.to_string(), members).is_ok(), free);
            if free {
                taken.extend(members.iter().copied());
            } else {
                prop_assert_eq!(&study, &before);
            }
        }
        prop_assert_eq!(study.classes().iter().map(|class| class.members().len()).sum::<usize>(), taken.len());
        assert_round_trips(&study);
    }

    #[test]
    fn clustering_puts_everyone_with_the_nearest_prototype(mut study in studies(), count in 1..5_usize) {
        study.find_classes(count, &mut rng(1))?;
        let members: usize = study.classes().iter().map(|class| class.members().len()).sum();
        prop_assert_eq!((study.classes().len(), members), (count, study.respondents().len()));
        for (index, respondent) in study.respondents().enumerate() {
            let z = study.z_scores(&Profile::new(respondent)?)?;
            let distance = |to: &Profile| z.values().iter().zip(to.values()).map(|(a, b)| (a - b).powi(2)).sum::<f64>();
            let own = distance(study.class_of(index).unwrap().z_scores());
            prop_assert!(study.classes().iter().all(|class| own <= distance(class.z_scores()) + 1e-9));
        }
    }
}
