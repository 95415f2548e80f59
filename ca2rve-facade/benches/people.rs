//! How fast 5,000 people deliberate and walk, on one thread, in a hall of 300 m by 50 m with 120 pillars.
//!
//! `cargo bench -p ca2rve --bench people` runs each kind of mind; `-- KIND [PEOPLE [SECONDS]]` runs one.

use std::error::Error;
use std::time::Instant;

use ca2rve::crowd::{Floor, NavMesh};
use ca2rve::deliberation::Tag;
use ca2rve::deliberation::bdi::Respondent;
use ca2rve::deliberation::choice::Repertoire;
use ca2rve::deliberation::life::{Drive, Life, Lifestyle, Task};
use ca2rve::deliberation::needs::{Activities, Needs, Tiredness};
use ca2rve::emotion::occ::OccModel;
use ca2rve::people::*;
use ca2rve::personality::Profile;
use ca2rve::{Clock, DecisionModule, keyed_rng};
use rand::{Rng, RngExt};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const STEP: f64 = 0.1;
const FIXTURES: u16 = 600;
const SITES: u16 = 6;

/// Fixtures stand on a grid of 5 m, and pillars between them.
fn spot(number: u16) -> [f64; 2] {
    [2.5 + 5.0 * f64::from(number / 10), 2.5 + 5.0 * f64::from(number % 10)]
}

fn hall() -> Outcome<Grounds> {
    let pillars =
        (0..120).map(|number| [5.0 + 10.0 * f64::from(number / 4), 10.0 + 10.0 * f64::from(number % 4)]);
    let floor = Floor::new().rectangle([0.0, 0.0], [300.0, 50.0]);
    let floor = pillars.fold(floor, |floor, [x, y]| floor.block([x - 0.4, y - 0.4], [x + 0.4, y + 0.4]));
    Ok(Grounds::new(NavMesh::new(&floor)?))
}

/// Six growing drives, each eased at a site of its own.
fn lifestyle() -> Outcome<Lifestyle> {
    let mut builder = Repertoire::builder();
    for site in 0..SITES {
        builder.action(&format!("visit {site}")).any_of(&format!("need {site}"), [&*format!("visit {site}")]);
    }
    let repertoire = builder.build()?;
    let mut lifestyle = Lifestyle::new(repertoire.clone(), 100.0)?;
    for site in 0..SITES {
        let (need, visit) =
            (repertoire.find(&format!("need {site}"))?, repertoire.find(&format!("visit {site}"))?);
        lifestyle = lifestyle.with_drive(Drive::growing(need, 0.1 + 0.05 * f64::from(site))?)?;
        lifestyle = lifestyle.with_task(visit, Task::new(0.2)?.at(Tag(site)).eases(need, 1.0)?)?;
    }
    Ok(lifestyle)
}

struct Bench {
    grounds: Grounds,
    people: usize,
    seconds: u32,
}

impl Bench {
    fn run<D: DecisionModule<OnFoot, Percept = Cue, Knowledge: Sized>>(
        &self,
        (name, knowledge): (&str, D::Knowledge),
        fixture: impl Fn(u16) -> Fixture,
        mind: impl Fn(&Respondent, &mut dyn Rng) -> Outcome<D>,
    ) -> Outcome {
        let mut people =
            Gathering::new(&self.grounds, knowledge, Senses::default().species(), Clock::new(STEP)?, 1);
        (0..FIXTURES).try_for_each(|number| people.place(fixture(number)).map(drop))?;
        let mut rng = keyed_rng(1, 0, 0);
        while people.people().len() < self.people {
            let traits = std::array::from_fn(|_| rng.random_range(1.0..7.0));
            let person = Respondent::new(traits, [1.5; 22], rng.random_range(1.0..1.5))?;
            let (profile, mind): (Profile, _) = (person.profile().clone(), mind(&person, &mut rng)?);
            let place = self.grounds.draw([0.0; 2], 300.0, &mut rng).ok_or("the hall has no room")?;
            // Somebody may stand there already.
            people.add(profile, mind, place).ok();
        }
        let (began, mut times, mut walking) = (cpu_seconds(), Vec::new(), 0);
        for _ in 0..self.seconds * 10 {
            let start = Instant::now();
            people.step()?;
            times.push(start.elapsed().as_secs_f64());
            walking += people.people().iter().filter(|it| it.body().speed() > 0.2).count();
        }
        let cpu = cpu_seconds().zip(began).map_or(times.iter().sum(), |(end, start)| end - start);
        times.sort_by(f64::total_cmp);
        let [median, p99] = [50, 99].map(|percent| 1e3 * times[times.len() * percent / 100]);
        let (speed, walking) = (f64::from(self.seconds) / cpu, 100 * walking / (times.len() * self.people));
        println!("{name:9} {:6} {speed:11.1} {median:7.1} {p99:7.1} {walking:8}%", self.people);
        Ok(())
    }
}

/// The time that this thread has been on a processor, where Linux tells it.
fn cpu_seconds() -> Option<f64> {
    let statistics = std::fs::read_to_string("/proc/thread-self/schedstat").ok()?;
    statistics.split(' ').next()?.parse::<f64>().ok().map(|nanoseconds| nanoseconds / 1e9)
}

fn main() -> Outcome {
    let arguments: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with("--")).collect();
    let number = |index: usize, default| arguments.get(index).map_or(Ok(default), |it| it.parse::<u32>());
    let bench = Bench {
        grounds: hall()?,
        people: number(1, 5000)?.clamp(1, 30_000) as usize,
        seconds: number(2, 120)?.clamp(1, 86_400),
    };
    let wanted = |kind: &str| arguments.first().is_none_or(|it| it == kind);
    println!("mind      people x real time  p50 ms  p99 ms  walking");
    if wanted("strollers") {
        let activities = Activities::playground()?;
        let fixture = |number: u16| {
            let ([x, y], tag) = (
                spot(number),
                [Activities::SIT, Activities::WHEEL, Activities::SEESAW][usize::from(number % 3)],
            );
            Fixture::new("", tag, [x, y]).with_places([[x - 0.5, y], [x + 0.5, y]])
        };
        bench.run(
            ("strollers", Park::new(bench.grounds.clone(), activities.clone())),
            fixture,
            |person, rng| {
                let tiredness = Tiredness::new(600.0, 1.0)?.with_level(rng.random_range(0.0..70.0))?;
                Ok(Stroller::new(Needs::new(&activities, tiredness, rng.random())?, person.speed())?)
            },
        )?;
    }
    if wanted("residents") {
        bench.run(
            ("residents", lifestyle()?),
            |number| Fixture::new("", Tag(number % SITES), spot(number)),
            |person, rng| {
                let (mut life, west) = (Life::new(person.speed())?, rng.random_range(0..FIXTURES - 100));
                (0..SITES).try_for_each(|site| {
                    life.learn_address(Tag(site), spot(west + rng.random_range(0..100)))
                })?;
                Ok(Resident::new(life, person.speed())?)
            },
        )?;
    }
    if wanted("visitors") {
        let fair = Fair::new(bench.grounds.clone(), OccModel::builder().build()?, Tag(999));
        bench.run(
            ("visitors", fair),
            |number| Fixture::new("", Tag(number % 97), spot(number)),
            |person, rng| {
                Ok(Visitor::new(
                    person,
                    rng.random_range(0.0..60.0),
                    (0..20).map(|_| Tag(rng.random_range(0..97))),
                )?)
            },
        )?;
    }
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().filter(|line| line.starts_with("VmHWM")).for_each(|peak_memory| println!("{peak_memory}"));
    Ok(())
}
