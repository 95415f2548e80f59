//! People who enter the floor or the street, each with a mind of some name.

use std::collections::BTreeSet;

use ca2rve::crowd::{self, Crowd};
use ca2rve::deliberation::bdi::Respondent;
use ca2rve::deliberation::life::Life;
use ca2rve::deliberation::needs::{Needs, Tiredness};
use ca2rve::pedestrian::Pedestrian;
use ca2rve::people::street::{approach, spot_near};
use ca2rve::people::{Evacuee, OnFoot, PeopleError, Resident, Script, Storey, Stroller, Visitor, encloses};
use ca2rve::personality::{Factor, Profile};
use ca2rve::road_network::Point3;
use nalgebra::Point2;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};

use super::People;
use super::mind::{Mind, Pastime};
use super::person::{Person, Role};
use super::place::{EXIT, SITES, is_booth};
use super::scattering::scatter;
use super::shapes::{self, Ring, Shape};
use super::strollers::places;
use super::venue::Venue;
use crate::control::check::{Checked, profile_from, refuse};
use crate::setup::{Purpose, Setup};
use crate::world::Ids;
use crate::{AgentId, Level};

const MOST: usize = 20_000;
/// A point at which somebody starts is at most this far from a pavement, in metres.
const OFF_PAVEMENT: f64 = 100.0;

/// Some people who enter at once. They are on the floor if there is one, unless they start at a point that is not on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
#[must_use]
pub struct Newcomers {
    /// The name of one, or what those of several begin with: `guest.0`, `guest.1` and so on.
    pub name: Option<String>,
    /// One of [`MINDS`](Self::MINDS), or of the user's [`Minds`](crate::Minds). The default is `script` with a path, and
    /// otherwise `evacuee` on the floor and `street` outside. On a floor with exits, every mind heeds the alarm.
    pub mind: Option<String>,
    /// How many. The default is 1, and the limit 20,000.
    pub count: Option<usize>,
    /// Where one person starts.
    pub at: Option<[f64; 2]>,
    /// A polygon as WKT or GeoJSON over which they are scattered. The default is everywhere.
    pub within: Option<String>,
    /// In m/s. By default each has their own, round 1.34.
    pub speed: Option<f64>,
    /// With this, speeds are uniform from `speed` up to it.
    pub speed_up_to: Option<f64>,
    /// The seconds from the alarm to setting off. The default is 0.
    pub response: Option<f64>,
    /// With this, those are uniform from `response` up to it.
    pub response_up_to: Option<f64>,
    /// O, C, E, A and N, from -1 to 1. Without them each is drawn from the population.
    pub profile: Option<[f64; 5]>,
    /// The exits that they know of from the start. The default is all.
    pub knows: Option<Vec<String>>,
    /// The exit that they are assigned to.
    pub exit: Option<String>,
    /// The points of a `script`, after the last of which they leave. Without `at` or `within` they start on the first.
    pub path: Vec<[f64; 2]>,
    /// The booths that a `visitor` finds in turn, before leaving. The default is all.
    pub visits: Option<Vec<String>>,
}

pub(super) fn check_speed(speed: f64) -> Checked {
    if (0.05..=5.0).contains(&speed) {
        Ok(())
    } else {
        refuse(format!("a walking speed is {speed} m/s, but must be from 0.05 to 5"))
    }
}

fn between(least: f64, most: Option<f64>, rng: &mut impl Rng) -> f64 {
    least + (most.unwrap_or(least) - least) * rng.random::<f64>()
}

impl Newcomers {
    /// The stock minds: somebody who stands until the alarm, somebody who walks about, those of Luengo and Iglesias, of
    /// Reynaud et al. and of Sinclair et al., and somebody who follows a path.
    pub const MINDS: &[&str] = &["evacuee", "street", "stroller", "resident", "visitor", "script"];

    /// So many people with the mind of this name. Set the other fields as you need them.
    pub fn new(mind: &str, count: usize) -> Self {
        Self { mind: Some(mind.into()), count: Some(count), ..Self::default() }
    }

    /// Sets their [`name`](Self::name).
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Lets one person start at `point`.
    pub fn at(self, point: [f64; 2]) -> Self {
        Self { at: Some(point), ..self }
    }

    /// Scatters them over a polygon, given as WKT or GeoJSON.
    pub fn within(self, polygon: &str) -> Self {
        Self { within: Some(polygon.into()), ..self }
    }

    /// Gives all of them this speed.
    pub fn with_speed(self, speed: f64) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// The name of each, if they have names.
    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        let count = self.count.unwrap_or(1).min(MOST);
        self.name.iter().flat_map(move |name| {
            (0..count).map(move |it| if count == 1 { name.clone() } else { format!("{name}.{it}") })
        })
    }

    fn start(&self) -> Option<[f64; 2]> {
        self.at.or(self.path.first().copied().filter(|_| self.within.is_none()))
    }

    fn mind(&self, is_indoors: bool) -> &str {
        let usual = if is_indoors { "evacuee" } else { "street" };
        self.mind.as_deref().unwrap_or(if self.path.is_empty() { usual } else { "script" })
    }

    /// Finds the faults that do not depend on who is about.
    pub(crate) fn check(&self, people: &People, setup: &Setup) -> Checked {
        let (count, is_indoors) = (self.count.unwrap_or(1), people.would_be_indoors(self));
        let mind = self.mind(is_indoors);
        [self.speed, self.speed_up_to].into_iter().flatten().try_for_each(check_speed)?;
        self.profile.map(profile_from).transpose()?;
        self.region()?;
        let own = setup.minds.iter().map(|it| it.name());
        let minds: Vec<_> = Self::MINDS.iter().copied().chain(own).collect();
        let has_no_street = !is_indoors && setup.map.footways().spots().len() == 0;
        if let Some([x, y]) = self.start().filter(|_| has_no_street) {
            return refuse(format!("({x}, {y}) is on no floor, and the map has no sidewalks"));
        }
        let response = self.response.unwrap_or(0.0);
        let heeds_alarm =
            self.knows.is_some() || self.exit.is_some() || self.response.or(self.response_up_to).is_some();
        let faults = [
            (count > MOST, "there are more than the limit of 20,000".to_owned()),
            (!minds.contains(&mind), format!("there is no mind {mind:?}, only {}", minds.join(", "))),
            (
                self.at.is_some() && self.within.is_some(),
                "they start either `at` a point or `within` a polygon".into(),
            ),
            (
                self.start().is_some() && count > 1,
                "only one can start at a point; scatter several `within` a polygon".into(),
            ),
            (
                self.start().iter().flatten().any(|it| !(-1e8..=1e8).contains(it)),
                "a coordinate must be within ±1e8".into(),
            ),
            (
                self.speed_up_to.is_some_and(|most| self.speed.is_none_or(|least| least > most)),
                "`speed_up_to` needs a lower `speed`".into(),
            ),
            (
                !(0.0..=self.response_up_to.unwrap_or(1e6).min(1e6)).contains(&response)
                    || self.response_up_to.is_some_and(|it| !(0.0..=1e6).contains(&it)),
                "responses must rise from 0 to at most 1e6 seconds".into(),
            ),
            ((mind == "script") == self.path.is_empty(), "the mind `script` and a `path` go together".into()),
            (self.visits.is_some() && mind != "visitor", "only a visitor has `visits`".into()),
            (
                !is_indoors && (heeds_alarm || mind == "evacuee"),
                "exits and the alarm are for people on a floor".into(),
            ),
        ];
        if let Some((_, cause)) = faults.into_iter().find(|(holds, _)| *holds) {
            return refuse(cause);
        }
        let exits = self.knows.iter().flatten().chain(&self.exit);
        people
            .storey()
            .into_iter()
            .try_for_each(|storey| exits.clone().try_for_each(|name| exit_named(storey, name).map(drop)))
    }

    /// The polygons of `within`, each with its holes.
    fn region(&self) -> Checked<Vec<Vec<Ring>>> {
        let features = self
            .within
            .as_deref()
            .map(shapes::read)
            .transpose()
            .or_else(|cause| refuse(format!("`within`: {cause}")))?;
        let polygon = |it: shapes::Feature| match it.shape {
            Shape::Polygon(rings) if !rings.is_empty() => {
                rings.iter().try_for_each(|ring| Storey::check_polygon("`within`", ring.iter().copied()))?;
                Ok(rings)
            }
            _ => refuse("`within` has to be a polygon"),
        };
        features.into_iter().flatten().map(polygon).collect()
    }

    fn evacuee(&self, storey: &Storey, speed: f64, contagion: bool, rng: &mut impl Rng) -> Checked<Evacuee> {
        let known = match &self.knows {
            Some(names) => names.iter().map(|name| exit_named(storey, name)).collect::<Checked<_>>()?,
            None => Vec::from_iter(0..storey.exits().len()),
        };
        let response = between(self.response.unwrap_or(0.0), self.response_up_to, rng);
        let evacuee = Evacuee::new(speed, known)?.with_response(response)?.with_contagion(contagion);
        self.exit.iter().try_fold(evacuee, |it, name| Ok(it.assigned_to(exit_named(storey, name)?)))
    }

    fn pastime(
        &self,
        venue: &Venue,
        profile: &Profile,
        speed: f64,
        setup: &Setup,
        rng: &mut impl Rng,
    ) -> Checked<Pastime> {
        let (mind, fixtures) = (self.mind(venue.lore.storey.is_some()), || venue.premises.fixtures());
        let make = |rng: &mut dyn Rng, booths: Vec<_>| -> Result<_, PeopleError> {
            Ok(match mind {
                "evacuee" => Pastime::Stay,
                "street" => Pastime::Amble(speed),
                "script" => Pastime::Script(Script::new(self.path.iter().copied(), speed)?),
                "stroller" => {
                    let tiredness = Tiredness::new(rng.random_range(500.0..1100.0), 1.0)?
                        .with_level(rng.random_range(0.0..70.0))?;
                    let sociability = (profile.factor(Factor::Extraversion) + 1.0) / 2.0;
                    Pastime::Stroller(
                        Stroller::new(
                            Needs::new(venue.lore.park.activities(), tiredness, sociability)?,
                            speed,
                        )?
                        .into(),
                    )
                }
                "resident" => {
                    let mut life = Life::new(speed)?;
                    for (_, site) in SITES {
                        let sites: Vec<_> = fixtures().filter(|(_, it)| it.tag() == site).collect();
                        let drawn = sites.get(rng.random_range(0..sites.len().max(1) as u64) as usize);
                        drawn.map_or(Ok(()), |(_, it)| life.learn_address(site, it.position().into()))?;
                    }
                    Pastime::Resident(Resident::new(life, speed)?.into())
                }
                _ => {
                    // The questionnaire's traits run from 1 to 7, and its emotions from 1 for none.
                    let respondent = Respondent::new(
                        Factor::ALL.map(|it| 4.0 + 3.0 * profile.factor(it)),
                        [1.0; 22],
                        speed,
                    )?;
                    let mut visitor = Visitor::new(&respondent, 0.0, booths)?;
                    fixtures()
                        .filter(|(_, it)| it.tag() == EXIT)
                        .for_each(|(id, it)| visitor.recollect(id, it));
                    Pastime::Visitor(visitor.into())
                }
            })
        };
        if let Some(own) = setup.minds.iter().find(|it| it.name() == mind) {
            return Ok(Pastime::Own(own.clone()));
        }
        let booths = || fixtures().map(|(_, it)| it).filter(|it| is_booth(it));
        let booth = |name: &String| {
            booths()
                .find(|it| it.name() == name)
                .map_or_else(|| refuse(format!("there is no booth {name:?}")), |it| Ok(it.tag()))
        };
        let visits = self.visits.as_ref().map_or_else(
            || Ok(booths().map(|it| it.tag()).collect()),
            |names| names.iter().map(booth).collect(),
        )?;
        Ok(make(rng, visits)?)
    }
}

fn exit_named(storey: &Storey, name: &str) -> Checked<usize> {
    storey.exit(name).map_or_else(|| refuse(format!("the floor has no exit {name:?}")), Ok)
}

fn is_in(region: &[Vec<Ring>], point: Point2<f64>) -> bool {
    region.is_empty()
        || region.iter().any(|rings| rings.iter().filter(|ring| encloses(ring, point)).count() % 2 == 1)
}

fn on_the_floor(
    them: &Newcomers,
    storey: &Storey,
    crowd: &Crowd,
    rng: &mut impl Rng,
) -> Checked<Vec<(usize, Point3<f64>)>> {
    let (count, region) = (them.count.unwrap_or(1), them.region()?);
    let far = Point2::new(f64::MAX, f64::MAX);
    let bounds = |corners: &mut dyn Iterator<Item = Point2<f64>>| {
        corners.fold([far, -far], |[least, most], it| [least.inf(&it), most.sup(&it)])
    };
    let [mut least, mut most] = bounds(&mut crowd.mesh().walls().flat_map(|wall| wall.ends()));
    if !region.is_empty() {
        let [from, to] = bounds(&mut region.iter().flatten().flatten().copied());
        (least, most) = (least.sup(&from), most.inf(&to).sup(&least.sup(&from)));
    }
    let suits = |point| is_in(&region, point) && storey.is_inside(point);
    let points = them.start().map_or_else(
        || scatter(count, [least, most], suits, crowd, rng),
        |point| Ok(vec![point.into(); count]),
    );
    let points =
        points.or_else(|room| refuse(format!("{count} people do not fit: there is room for {room}")))?;
    Ok(points.into_iter().map(|it| (0, Point3::new(it.x, it.y, 0.0))).collect())
}

fn in_the_street(them: &Newcomers, setup: &Setup, rng: &mut impl Rng) -> Checked<Vec<(usize, Point3<f64>)>> {
    let (count, region, map) = (them.count.unwrap_or(1), them.region()?, &setup.map);
    if let Some([x, y]) = them.start() {
        let point = Point3::new(x, y, 0.0);
        let start = spot_near(map, point).and_then(|spot| Some((spot, approach(map, spot, point)?)));
        let start = start.filter(|(_, it)| (it - point).xy().norm() < OFF_PAVEMENT);
        return start.map_or_else(
            || refuse(format!("({x}, {y}) is on no floor, and near no sidewalk")),
            |it| Ok(vec![it; count]),
        );
    }
    let spots =
        places(map.footways()).into_iter().filter_map(|spot| Some((spot, map.footways().spot(spot)?)));
    let mut spots: Vec<_> = spots.filter(|(_, point)| is_in(&region, point.xy())).collect();
    if spots.len() < count {
        return refuse(format!("{count} people do not fit: the sidewalks have room for {}", spots.len()));
    }
    Ok((0..count).map(|_| spots.swap_remove(rng.random_range(0..spots.len() as u64) as usize)).collect())
}

impl People {
    fn would_be_indoors(&self, them: &Newcomers) -> bool {
        them.start().map_or(self.indoors.is_some(), |point| self.is_on_the_floor(point))
    }

    pub fn names(&self) -> BTreeSet<&str> {
        self.all().filter_map(|it| it.name.as_deref()).collect()
    }

    /// All of them, or none.
    pub fn enter(
        &mut self,
        them: &Newcomers,
        setup: &Setup,
        ids: &mut Ids,
        now: f64,
    ) -> Checked<Vec<AgentId>> {
        them.check(self, setup)?;
        let (is_indoors, first) = (self.would_be_indoors(them), ids.peek());
        let mut rng = setup.rng(first.0, Purpose::Newcomers);
        let mut crowd = self.indoors.as_ref().filter(|_| is_indoors).map(|it| it.crowd.clone());
        let starts = match crowd.as_ref().zip(self.storey()) {
            Some((crowd, storey)) => on_the_floor(them, storey, crowd, &mut rng)?,
            None => in_the_street(them, setup, &mut rng)?,
        };
        if !is_indoors && them.mind(false) != "street" {
            self.open_street(setup)?;
        }
        let venue = if is_indoors { &self.floor } else { &self.street }
            .as_ref()
            .filter(|_| is_indoors || them.mind(false) != "street");
        let contagion = setup.settings.floor.as_ref().is_some_and(|it| it.contagion);
        let (mut names, mut persons) = (them.names(), Vec::new());
        for (id, (spot, point)) in (first.0..).map(AgentId).zip(starts) {
            let profile = them.profile.map_or_else(|| Ok(setup.profile_of(id)), profile_from)?;
            let seed = setup.rng(id.0, Purpose::Mind).next_u64();
            let mut person = Person::new(
                id,
                Pedestrian::standing(spot, point, profile.clone(), seed)?,
                Role::Newcomer,
                now,
            );
            (person.name, person.is_indoors) = (names.next().map(Into::into), is_indoors);
            let given = them.speed.map(|least| between(least, them.speed_up_to, &mut rng));
            let wayfarer = person.agent.mind_mut().wayfarer_mut();
            if let Some(venue) = venue {
                let speed = given.unwrap_or_else(|| {
                    (wayfarer.pace() * setup.driving.style(&profile).speed_factor()).clamp(0.3, 3.0)
                });
                let storey = venue.lore.storey.as_ref().filter(|it| it.exits().len() > 0);
                let evacuee = storey.map(|it| them.evacuee(it, speed, contagion, &mut rng)).transpose()?;
                let body = match &mut crowd {
                    Some(crowd) => {
                        let disc = crowd.add(crowd::Walker::new(point.xy()));
                        let disc = disc.or_else(|_| {
                            refuse(format!(
                                "at ({}, {}) a body would overlap a wall or another",
                                point.x, point.y
                            ))
                        })?;
                        OnFoot::new(crowd, disc)?.known_as(id.object())
                    }
                    None => OnFoot::in_the_street(id.object(), person.agent.body()),
                };
                person.give_mind(
                    Mind::new(them.pastime(venue, &profile, speed, setup, &mut rng)?, evacuee),
                    body,
                    !seed,
                );
            } else {
                wayfarer.set_speed(given);
                wayfarer.stroll();
            }
            persons.push(person);
        }
        if let Some((indoors, crowd)) = self.indoors.as_mut().zip(crowd) {
            (indoors.crowd, indoors.needs_checking) = (crowd, true);
        }
        let has_body = is_indoors || setup.settings.level != Level::Mesoscopic;
        let entered = persons.iter().map(|_| ids.issue()).collect();
        persons.into_iter().for_each(|person| self.insert(person, has_body));
        Ok(entered)
    }
}
