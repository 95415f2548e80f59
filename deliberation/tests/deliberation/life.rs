use ca2rve_deliberation::Tag;
use ca2rve_deliberation::choice::{Behaviour, Proposal, Repertoire};
use ca2rve_deliberation::foresight::Phase;
use ca2rve_deliberation::life::{Drive, Journey, Life, Lifestyle, Module, Moment, State, Task};
use ca2rve_deliberation::personality::{Profile, TaskParameter};

const HOUR: f64 = 100.0;
const SHOP: Tag = Tag(1);
const HOME: Tag = Tag(2);
const INN: Tag = Tag(3);
const FOOD: Tag = Tag(4);

pub fn lifestyle() -> Lifestyle {
    let mut builder = Repertoire::builder();
    builder.any_of("eat", ["cook", "dine"]).sequence("cook", ["buy", "fry"]);
    builder.action("buy").action("fry").action("dine").action("pray");
    let repertoire =
        builder.prefer("dine", TaskParameter::linear(0.3, &[0.0], 0.0..=1.0).unwrap()).build().unwrap();
    let [eat, buy, fry, dine, pray] =
        ["eat", "buy", "fry", "dine", "pray"].map(|name| repertoire.find(name).unwrap());
    let task = || Task::new(0.5).unwrap();
    let tasks = [
        (buy, task().at(SHOP).takes(FOOD)),
        (fry, task().at(HOME).leaves(FOOD).eases(eat, 1.0).unwrap()),
        (dine, task().at(INN).eases(eat, 1.0).unwrap()),
        (pray, task()),
    ];
    let hunger = Drive::growing(eat, 0.1).unwrap().during(5.0, 6.5).unwrap();
    let lifestyle = Lifestyle::new(repertoire, HOUR).unwrap().with_drive(hunger).unwrap();
    tasks.into_iter().fold(lifestyle, |lifestyle, (action, task)| lifestyle.with_task(action, task).unwrap())
}

fn resident(sites: &[Tag]) -> Life {
    let mut life = Life::new(1.0).unwrap();
    life.set_cognitive(false);
    sites.iter().for_each(|site| life.learn_address(*site, [f64::from(site.0), 0.0]).unwrap());
    life
}

#[test]
fn a_life_that_is_shifted_by_a_day_goes_on_alike() {
    let (lifestyle, profile) = (lifestyle(), crate::profile([0.0; 5]));
    let mut life = resident(&[SHOP, HOME, INN]);
    actions(&mut life, &lifestyle, &profile, [24, 30], Some(SHOP));
    let mut shifted = life.clone();
    assert!(shifted.step(&lifestyle, &profile, Moment::new(6.0 * HOUR, [0.0; 2])).is_err());
    assert!(shifted.shift_clock(1e12).is_err() && shifted == life);
    shifted.shift_clock(-24.0 * HOUR).unwrap();
    let expected = actions(&mut life, &lifestyle, &profile, [30, 60], None);
    assert!(!expected.is_empty());
    assert_eq!(actions(&mut shifted, &lifestyle, &profile, [6, 36], None), expected);
}

/// The actions of some `hours`, in a world where every walk takes a second, and none reaches `barred`.
fn actions(
    life: &mut Life,
    lifestyle: &Lifestyle,
    profile: &Profile,
    hours: [u32; 2],
    barred: Option<Tag>,
) -> String {
    let (mut done, mut journey) = (Vec::new(), Journey::Arrived);
    for second in hours[0] * 100..hours[1] * 100 {
        let way = life
            .step(lifestyle, profile, Moment::new(second.into(), [0.0; 2]).with_journey(journey))
            .unwrap();
        let is_barred = way.is_some_and(|way| barred.is_some_and(|site| way[0] == f64::from(site.0)));
        journey = if is_barred { Journey::Barred } else { Journey::Arrived };
        done.extend(
            life.action().filter(|it| it.1 == Phase::Perform).map(|it| lifestyle.repertoire().name(it.0)),
        );
    }
    done.dedup();
    done.join(" ")
}

#[test]
fn hunger_takes_the_best_way_that_is_known_and_open() {
    let morning = |sites: &[Tag], barred| {
        actions(&mut resident(sites), &lifestyle(), &Profile::default(), [0, 6], barred)
    };
    assert_eq!(morning(&[SHOP, HOME, INN], None), "buy fry");
    assert_eq!(morning(&[SHOP, INN], None), "dine");
    assert_eq!(morning(&[SHOP, HOME, INN], Some(SHOP)), "dine");
    assert_eq!(morning(&[INN], Some(INN)), "");
}

#[test]
fn the_cognitive_module_shops_ahead_unless_it_is_switched_off() {
    let before_hunger = |cognitive| {
        let mut life = resident(&[SHOP, HOME]);
        life.set_cognitive(cognitive);
        actions(&mut life, &lifestyle(), &Profile::default(), [0, 5], None)
    };
    assert!(before_hunger(true).starts_with("buy"));
    assert_eq!(before_hunger(false), "");
}

#[derive(Debug)]
struct Devotion(Behaviour);

impl Module for Devotion {
    fn propose(&self, state: &State, propose: &mut dyn FnMut(Proposal)) {
        if state.time() >= 5.0 * HOUR {
            propose(Proposal::new(self.0, 0.5).unwrap());
        }
    }
}

#[test]
fn a_module_of_ones_own_is_weighted_by_personality() {
    let devotion = Devotion(lifestyle().repertoire().find("pray").unwrap());
    let devout =
        lifestyle().with_module(devotion, TaskParameter::linear(1.0, &[0.0, 1.0], 0.0..=2.0).unwrap());
    let morning =
        |c| actions(&mut resident(&[INN]), &devout, &crate::profile([0.0, c, 0.0, 0.0, 0.0]), [0, 6], None);
    assert_eq!([morning(0.5), morning(-0.5)], ["pray", "dine pray"]);
}

#[test]
fn a_saved_life_goes_on_as_the_original_does() {
    let (lifestyle, average) = (lifestyle(), Profile::default());
    let mut life = resident(&[SHOP, HOME]).learning(&lifestyle, 0.0).unwrap();
    life.set_cognitive(true);
    actions(&mut life, &lifestyle, &average, [0, 28], None);
    let mut restored: Life = postcard::from_bytes(&postcard::to_stdvec(&life).unwrap()).unwrap();
    let [one, other] =
        [&mut life, &mut restored].map(|life| actions(life, &lifestyle, &average, [28, 60], None));
    assert!(one.contains("fry"));
    assert_eq!((one, life), (other, restored));
}

#[test]
fn a_bad_moment_changes_nothing() {
    let (mut life, lifestyle, average) = (resident(&[INN]), lifestyle(), Profile::default());
    actions(&mut life, &lifestyle, &average, [0, 1], None);
    let before = life.clone();
    for moment in [
        Moment::new(5.0, [0.0; 2]),
        Moment::new(f64::NAN, [0.0; 2]),
        Moment::new(200.0, [f64::INFINITY, 0.0]),
    ] {
        assert!(life.step(&lifestyle, &average, moment).is_err());
    }
    assert_eq!(life, before);
}

#[test]
fn a_strength_out_of_range_is_refused_and_changes_nothing() {
    let (lifestyle, mut life) = (lifestyle(), resident(&[INN]));
    for strength in [f64::NAN, f64::INFINITY, -0.1, 1.1] {
        let perceived = [(INN, strength)];
        let moment = Moment::new(1.0, [0.0; 2]).perceiving(&perceived);
        assert!(life.step(&lifestyle, &Profile::default(), moment).is_err());
    }
    assert_eq!(life, resident(&[INN]));
}
