//! Commuters through days of changing weather.

use ca2rve::deliberation::foresight::Phase;
use ca2rve::deliberation::life::Life;
use ca2rve::people::{Fixture, Gathering, PeopleError, Resident, Senses};
use ca2rve::personality::Prototype;
use ca2rve::{Clock, ObjectId, keyed_rng};
use rand::RngExt;

use super::town::{self, CANTEEN, DAY, HOME, HOUR, OFFICE, RAIN, SPEED, STEP, UMBRELLA};
use crate::playground::stage;
use crate::replay::Recorder;

/// The hours at which a shower begins and ends. People walk home at 18.
pub(super) const SHOWER: (f64, f64) = (17.0, 19.5);
const TRUST: f64 = 0.9;
/// The parts of a day for which dissatisfaction is recorded.
pub(super) const SLOTS: usize = 96;

/// How a resident foresees the weather.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mind {
    Reactive,
    NoForecast,
    TrueForecast,
    FalseForecast,
    Learning,
}

impl Mind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Reactive => "reactive only",
            Self::NoForecast => "no forecast",
            Self::TrueForecast => "true forecast",
            Self::FalseForecast => "false forecast",
            Self::Learning => "learning",
        }
    }
}

/// One day of one resident.
#[derive(Clone)]
pub(super) struct Day {
    pub rained: bool,
    pub took_umbrella: bool,
    pub hours_wet: f64,
    pub dissatisfaction: [f64; SLOTS],
    /// The hours at which meals began.
    pub meals: Vec<f64>,
}

pub(super) struct Diary {
    pub days: Vec<Day>,
    pub life: Life,
}

fn populate(minds: &[Mind], start: f64, seed: u64) -> Result<Gathering<Resident>, PeopleError> {
    let clock = Clock::new(STEP)?.starting_at(start)?;
    let mut people =
        Gathering::new(&town::grounds()?, town::commuting()?, Senses::default().species(), clock, seed);
    let sites =
        [Fixture::new("office", OFFICE, [66.0, 10.0]), Fixture::new("canteen", CANTEEN, [72.0, 22.0])];
    sites.iter().try_for_each(|site| people.place(site.clone()).map(drop))?;
    for (number, &mind) in (0_u32..).zip(minds) {
        let home = Fixture::new(
            "home",
            HOME,
            [4.0 + 6.0 * f64::from(number % 2), 2.5 + 5.0 * f64::from(number / 2)],
        );
        let mut life = Life::new(SPEED)?;
        life.set_cognitive(mind != Mind::Reactive);
        if mind == Mind::Learning {
            life = life.learning(people.knowledge(), start)?;
        }
        sites
            .iter()
            .chain([&home])
            .try_for_each(|site| life.learn_address(site.tag(), site.position().into()))?;
        let mut rng = keyed_rng(seed, number.into(), 1);
        let profile = Prototype::ALL[rng.random_range(0..Prototype::ALL.len())].sample(0.2, &mut rng);
        people.add(profile, Resident::new(life, SPEED)?, home.position())?;
        people.place(home)?;
    }
    Ok(people)
}

/// Up to twelve residents live through one day for each entry of `rains`, between two `hours` of it.
pub(super) fn live(
    minds: &[Mind],
    rains: &[bool],
    hours: (f64, f64),
    seed: u64,
    recorder: &mut dyn Recorder,
) -> Result<Vec<Diary>, PeopleError> {
    let mut people = populate(minds, hours.0 * HOUR, seed)?;
    let repertoire = people.knowledge().repertoire();
    let meals = ["breakfast", "canteen", "sandwich", "dinner"].map(|name| repertoire.find(name).ok());
    let keep_dry = repertoire.find("keep dry")?;
    let group = |id: ObjectId| minds[id.0 as usize].name();
    stage::show_set(recorder, &people, |_| [4.0, 4.0]);
    stage::show_people(recorder, &people, group);
    let (mut diaries, mut eating) = (vec![Vec::new(); minds.len()], vec![false; minds.len()]);
    for (midnight, &rained) in (0..).map(|day| f64::from(day) * DAY).zip(rains) {
        for (id, mind) in (0..).map(ObjectId).zip(minds) {
            let expects =
                (*mind == Mind::TrueForecast && rained) || (*mind == Mind::FalseForecast && !rained);
            if let Some(resident) = people.mind_mut(id).filter(|_| expects) {
                resident.life_mut().expect(
                    RAIN,
                    midnight + SHOWER.0 * HOUR,
                    (SHOWER.1 - SHOWER.0) * HOUR,
                    TRUST,
                )?;
            }
        }
        let blank = Day {
            rained,
            took_umbrella: false,
            hours_wet: 0.0,
            dissatisfaction: [0.0; SLOTS],
            meals: Vec::new(),
        };
        let mut days = vec![blank; minds.len()];
        while people.clock().now() < midnight + hours.1 * HOUR {
            let hour = (people.clock().now() - midnight) / HOUR;
            people.set_condition(RAIN, rained && (SHOWER.0..SHOWER.1).contains(&hour));
            people.step()?;
            stage::show_people(recorder, &people, group);
            for ((agent, day), was_eating) in people.people().iter().zip(&mut days).zip(&mut eating) {
                let (life, id) = (agent.mind().life(), [agent.body().id()]);
                if life.state().carries(UMBRELLA) && !std::mem::replace(&mut day.took_umbrella, true) {
                    recorder.event("umbrella", "It expects rain, and takes the umbrella.", &id);
                }
                if life.desires().iter().any(|it| it.behaviour() == keep_dry && it.priority() > 0.0) {
                    if day.hours_wet == 0.0 {
                        recorder.event("wet", "It is out in the rain with no umbrella.", &id);
                    }
                    day.hours_wet += STEP / HOUR;
                }
                day.dissatisfaction[(hour / 24.0 * SLOTS as f64) as usize] +=
                    life.dissatisfaction() * STEP * SLOTS as f64 / DAY;
                let is_eating = life
                    .action()
                    .is_some_and(|(it, phase)| phase == Phase::Perform && meals.contains(&Some(it)));
                day.meals.extend((!std::mem::replace(was_eating, is_eating) && is_eating).then_some(hour));
            }
        }
        diaries.iter_mut().zip(days).for_each(|(diary, day)| diary.push(day));
    }
    let lives = people.people().iter().map(|agent| agent.mind().life().clone());
    Ok(diaries.into_iter().zip(lives).map(|(days, life)| Diary { days, life }).collect())
}
