//! Residents, who decide where to go by their drives, and how by the time that it takes.
//!
//! The shares and times here are plausible for a small European town, and not fitted to a survey.

use ca2rve::Character;
use ca2rve::deliberation::life::{Journey, Life, Lifestyle, Moment};
use ca2rve::driver::Baseline;
use ca2rve::emotion::Incident;
use ca2rve::explain::Explanation;
use ca2rve::people::daily::{Occupation, WORK_BEGINS};
use ca2rve::people::{Explain, PeopleError, Resident};
use ca2rve::personality::Profile;
use ca2rve::road::VehicleKind;
use ca2rve::road_network::{Network, Point3};
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::driving::{CYCLING, beside, drive, stand_near};
use super::homes::{Address, Directory};
use super::{Itinerant, Itinerants, Kerb, Stage, State, Town};
use crate::people::place::SITES;
use crate::setup::Purpose;
use crate::world::World;
use crate::{AgentId, SimulationError};

const MOST_RESIDENTS: usize = 1_000_000;
const HOUR: f64 = 3600.0;
const DAY: f64 = 24.0 * HOUR;
/// The shares of each of [`Occupation::ALL`].
const OCCUPATIONS: [f64; 3] = [0.48, 0.22, 0.30];
/// The deviation of people's own clocks from the town's, in seconds.
const CHRONOTYPE: f64 = 70.0 * 60.0;
/// A day before the start, drives have grown for up to this long.
const PAST: f64 = 75.0 * HOUR;

/// A car and a bicycle: the share who have one, its speed from door to door in m/s, and the seconds that it takes to get
/// going and to park.
const VEHICLES: [(VehicleKind, f64, f64, f64); 2] =
    [(VehicleKind::Car, 0.6, 8.0, 240.0), (VehicleKind::Bicycle, 0.45, CYCLING, 240.0)];
/// In seconds.
const LEAST_STAY: f64 = 20.0;
const WALKING: f64 = 1.3;
/// A way is this much longer than the straight line.
const DETOUR: f64 = 1.35;
/// The seconds that make one mode e times as likely as another.
const INDIFFERENCE: f64 = 240.0;

/// Somebody who expects to come this many seconds after work has begun is late, and beyond the second has given up hurrying.
const LATE: std::ops::Range<f64> = 0.0..HOUR;
/// How they then drive and walk: speed over the limit, seconds behind the leader, and m/s.
const HURRY: (f64, f64, f64) = (1.12, 1.0, 1.65);

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Dweller {
    mind: Resident,
    occupation: Occupation,
    /// Their own clock less the simulation's.
    ahead: f64,
    /// In the order of [`SITES`].
    addresses: [Address; 4],
    /// Where each of [`VEHICLES`] is, if they have one.
    vehicles: [Option<Kerb>; 2],
    /// The one with which they left home, and will return.
    tour: Option<usize>,
    /// The site at which they are, or for which they have set out.
    site: usize,
}

pub(super) fn lifestyles() -> Result<Vec<Lifestyle>, PeopleError> {
    Ok(Occupation::ALL.iter().copied().map(Occupation::lifestyle).collect::<Result<_, _>>()?)
}

fn lifestyle(all: &[Lifestyle], occupation: Occupation) -> Option<&Lifestyle> {
    all.get(Occupation::ALL.iter().position(|&it| it == occupation)?)
}

/// The index that `weights` give to a `share` from 0 to 1.
fn pick(weights: &[f64], share: f64) -> usize {
    let mut left = share * weights.iter().sum::<f64>();
    let is_it = |weight: &f64| {
        left -= weight;
        left < 0.0
    };
    weights.iter().position(is_it).unwrap_or(weights.len() - 1)
}

/// The seconds that each of [`VEHICLES`] promises, and then walking.
fn estimates(from: Point3<f64>, to: &Address, vehicles: [Option<Kerb>; 2], map: &Network) -> [f64; 3] {
    let way = |a: Point3<f64>, b: Point3<f64>| DETOUR * (b - a).xy().norm();
    let by = |index: usize| {
        let (.., speed, access) = VEHICLES[index];
        let [parked, parking] = [vehicles[index]?, to.kerb?].map(|kerb| beside(map, kerb));
        Some((way(from, parked) + way(parking, to.door.1)) / WALKING + way(parked, parking) / speed + access)
    };
    [by(0).unwrap_or(f64::INFINITY), by(1).unwrap_or(f64::INFINITY), way(from, to.door.1) / WALKING]
}

/// One of the modes, by the logit rule.
fn choose(seconds: [f64; 3], rng: &mut impl Rng) -> usize {
    let least = seconds.into_iter().fold(f64::MAX, f64::min);
    pick(&seconds.map(|it| libm::exp((least - it) / INDIFFERENCE)), rng.random())
}

impl Dweller {
    fn new(
        addresses: [Address; 4],
        id: AgentId,
        all: &[Lifestyle],
        world: &World,
        rng: &mut impl Rng,
    ) -> Result<Self, PeopleError> {
        let [home, work, ..] = addresses;
        let occupation = Occupation::ALL[pick(&OCCUPATIONS, rng.random())];
        // The sum of three uniform draws is near to normal, with a deviation of a half.
        let ahead = DAY + 2.0 * CHRONOTYPE * (0..3).map(|_| rng.random::<f64>() - 0.5).sum::<f64>();
        let vehicles = VEHICLES.map(|(_, share, ..)| home.kerb.filter(|_| rng.random::<f64>() < share));
        // They reckon with the pace of their quickest way to work.
        let seconds =
            estimates(home.door.1, &work, vehicles, world.map()).into_iter().fold(f64::MAX, f64::min);
        let mut life =
            Life::new(((work.door.1 - home.door.1).xy().norm() / seconds.max(1.0)).max(WALKING / DETOUR))?;
        life.set_cognitive(false);
        let mind = Resident::new(life, WALKING)?;
        let mut dweller = Self { mind, occupation, ahead, addresses, vehicles, tour: None, site: 0 };
        if let Some(lifestyle) = lifestyle(all, occupation) {
            dweller.live_up_to(world.now(), lifestyle, &world.setup.profile_of(id), rng)?;
        }
        if dweller.site != 0 {
            let away = addresses[dweller.site];
            let tour = choose(estimates(home.door.1, &away, vehicles, world.map()), rng);
            dweller.vehicles.get_mut(tour).into_iter().for_each(|parked| *parked = away.kerb);
            dweller.tour = Some(tour);
        }
        Ok(dweller)
    }

    /// Lives the days before the start with no time spent on the way, so that a run can begin at any hour.
    fn live_up_to(
        &mut self,
        start: f64,
        lifestyle: &Lifestyle,
        profile: &Profile,
        rng: &mut impl Rng,
    ) -> Result<(), PeopleError> {
        let (end, mut journey) = (start + self.ahead, Journey::Underway);
        let (mut time, doors) = (end - DAY, self.addresses.map(|it| <[f64; 2]>::from(it.door.1.xy())));
        // With no address yet they can only idle, while their drives grow.
        let life = self.mind.life_mut();
        life.step(lifestyle, profile, Moment::new(time - PAST * rng.random::<f64>(), doors[0]))?;
        SITES.iter().zip(doors).try_for_each(|((_, site), door)| life.learn_address(*site, door))?;
        while time <= end {
            let goal =
                life.step(lifestyle, profile, Moment::new(time, doors[self.site]).with_journey(journey))?;
            let site = doors.iter().position(|&door| Some(door) == goal);
            (self.site, journey) =
                site.map_or((self.site, Journey::Underway), |site| (site, Journey::Arrived));
            time = life.busy_until().unwrap_or(time).max(time) + 1.0;
        }
        Ok(())
    }

    pub fn explain(&self, all: &[Lifestyle], explanation: Explanation) -> Explanation {
        lifestyle(all, self.occupation)
            .into_iter()
            .fold(explanation, |it, lifestyle| self.mind.explain(lifestyle, it))
    }

    /// The stages from the spot `from` at `point` to `site`, and whether they are late.
    fn plan(
        &mut self,
        (from, point): super::Stand,
        site: usize,
        town: &Town<'_>,
        rng: &mut impl Rng,
    ) -> (Vec<Stage>, bool) {
        let (map, now, news) = (town.world.map(), town.world.now(), |road| town.jams.delay(road));
        let (to, is_at_home) = (self.addresses[site], self.site == 0);
        let mut seconds = estimates(point, &to, self.vehicles, map);
        let by = |index: usize| drive(map, VEHICLES.get(index)?.0, self.vehicles[index]?, to.kerb?, news);
        let by_car = (is_at_home || self.tour == Some(0)).then(|| by(0)).flatten();
        seconds[0] += by_car.iter().flat_map(|it| &it.roads).map(|&road| news(road)).sum::<f64>();
        if is_at_home {
            self.tour = Some(choose(seconds, rng));
        }
        let vehicle = self.tour.and_then(|index| Some((index, (*self.vehicles.get(index)?)?)));
        let driven = vehicle.and_then(|(index, parked)| {
            Some((
                index,
                stand_near(map, beside(map, parked), Some(from))?,
                if index == 0 { by_car } else { by(index) }?,
            ))
        });
        let arrival = (now + self.ahead) % DAY + seconds[driven.as_ref().map_or(2, |it| it.0)];
        let is_late = is_at_home && site == 1 && LATE.contains(&(arrival - WORK_BEGINS * HOUR));
        let walk = |to| Stage::Walk { to, via: Vec::new(), speed: is_late.then_some(HURRY.2) };
        self.site = site;
        let Some((index, kerbside, mut trip)) = driven else { return (vec![walk(to.door)], is_late) };
        if is_late {
            trip = trip.with_baseline(Baseline::default().with_speed_factor(HURRY.0).with_headway(HURRY.1));
        }
        self.vehicles[index] = to.kerb;
        (vec![walk(kerbside), Stage::Drive(trip.into()), walk(to.door)], is_late)
    }
}

impl Itinerant {
    /// Lets a resident decide what to do next, which gives them at least one stage.
    pub(super) fn live_on(
        &mut self,
        id: AgentId,
        mut journey: Journey,
        all: &[Lifestyle],
        town: &mut Town<'_>,
    ) {
        let world = &*town.world;
        let (Some(dweller), now) = (&mut self.dweller, world.now()) else { return };
        self.character.iter_mut().for_each(|it| world.setup.people.fade(it, world.clock));
        let profile = self
            .character
            .as_ref()
            .map_or_else(|| world.setup.profile_of(id), |it| it.dynamic_profile().clone());
        let has_come = journey == Journey::Arrived;
        if has_come {
            self.stand = dweller.addresses.get(dweller.site).map_or(self.stand, |it| it.door);
        }
        // One decision may be for the place at which they are, and the next then begins what they have come for.
        for _ in 0..2 {
            let moment = Moment::new(now + dweller.ahead, self.stand.1.xy().into()).with_journey(journey);
            let goal = lifestyle(all, dweller.occupation)
                .and_then(|it| dweller.mind.life_mut().step(it, &profile, moment).ok()?);
            let site = goal.and_then(|goal| {
                dweller.addresses.iter().position(|it| <[f64; 2]>::from(it.door.1.xy()) == goal)
            });
            match site {
                Some(site) if dweller.addresses[site].door == self.stand => journey = Journey::Arrived,
                // Somebody who has only just come goes in first.
                Some(_) if has_come => break,
                Some(site) => {
                    let (stages, is_late) =
                        dweller.plan(self.stand, site, town, &mut world.rng_now(id, Purpose::Choices));
                    self.stages = stages.into();
                    if let Some(worry) = Incident::new(&[1.0, 0.0]).ok().filter(|_| is_late) {
                        let character = self.character.get_or_insert_with(|| Character::new(profile).into());
                        world.setup.people.stir(character, &worry, world.clock);
                    }
                    return self.set_out(id, is_late, town.world);
                }
                None => break,
            }
        }
        let until = dweller.mind.life().busy_until().map_or(now, |time| time - dweller.ahead);
        self.stages.push_back(Stage::Stay { seconds: LEAST_STAY, until: until + 1e-3 });
    }
}

impl Itinerants {
    /// Houses `count` residents, who go by the names `r0`, `r1` and so on.
    pub fn settle(count: usize, world: &mut World) -> Result<(), SimulationError> {
        if count == 0 {
            return Ok(());
        } else if count > MOST_RESIDENTS {
            return Err(SimulationError::Setting(format!(
                "{count} residents are more than the limit of {MOST_RESIDENTS}"
            )));
        }
        let (map, all) = (world.setup.map.clone(), lifestyles()?);
        let mut directory = Directory::new(&map);
        for number in 0..count {
            let (id, mut rng) = (world.ids.issue(), world.setup.rng(number as u64, Purpose::Housing));
            let homeless =
                || SimulationError::Setting("this map has no buildings by sidewalks for residents".into());
            let dweller =
                Dweller::new(directory.draw(&mut rng).ok_or_else(homeless)?, id, &all, world, &mut rng)?;
            let resident = Itinerant::new(
                &format!("r{number}"),
                State::Staying,
                dweller.addresses[dweller.site].door,
                [],
            );
            // Their first decisions are spread over a minute.
            let due = world.now() + 60.0 * rng.random::<f64>();
            world.itinerants.add(id, Itinerant { dweller: Some(dweller.into()), ..resident }, due);
        }
        world.itinerants.lifestyles = all;
        Ok(())
    }
}
