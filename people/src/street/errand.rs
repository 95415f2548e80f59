//! Where somebody in the street is going, and the way there.

use ca2rve_decision::{Clock, keyed_rng};
use ca2rve_deliberation::life::Journey;
use ca2rve_road_network::{Access, Crossing, CrossingKind, Footways, Leg, Network};
use ca2rve_traffic::Walker;
use ca2rve_traffic::protocol::Manner;
use nalgebra::{Point3, Vector3};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::crossing::Stage;
use super::footing::{FROM_LANES, kerbs};
use super::{Temper, Wayfarer, way};

/// The metres of detour to avoid a crossing at which they have turned back.
const SHUNNED: f64 = 300.0;
/// A way that comes this near to a place passes it, in metres.
const PASSING: f64 = 30.0;
/// So near to its end, and held up for so many seconds, somebody takes a way to have ended.
const NEARLY: (f64, f64) = (6.0, 3.0);
/// How far those who wait spread along the pavement and off its middle, and how long a queue for such a place gets, in metres.
const SPREAD: (f64, f64) = (20.0, 2.5);
const QUEUE: f64 = 20.0;
/// So many places off the middle are tried.
const TRIES: usize = 8;
/// So many of the nearest spots are looked at for a place, and of those the ones within this many metres of the first.
const CANDIDATES: (usize, f64) = (40, 10.0);
/// The same, where those cannot be reached.
const LAST_RESORT: usize = 400;
/// The longest path from the pavement to a point, in metres.
const PATH: f64 = 20.0;
/// The usual wait at lights, and at any other kerb, in seconds.
const USUAL_WAIT: (f64, f64) = (15.0, 1.0);

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Errand {
    #[default]
    Stroll,
    /// With how the last errand has ended.
    Stand(Journey),
    Go(Box<Goal>),
}

#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Goal {
    spot: usize,
    point: Point3<f64>,
    /// Spots to pass, until the way is planned.
    via: Vec<usize>,
    shunned: Option<usize>,
    /// Whether the end of a queue for it will do.
    #[cfg_attr(feature = "serde", serde(default))]
    queues: bool,
}

/// The spot for a place: one of the nearest, on the largest network of pavements among them. Heights are ignored.
#[doc(hidden)]
pub fn spot_near(map: &Network, point: Point3<f64>) -> Option<usize> {
    let (footways, point) = (map.footways(), on_the_level(map, point));
    let distance = |spot| footways.spot(spot).map_or(f64::MAX, |it| (it - point).norm());
    let farthest = distance(footways.nearest(point).next()?) + CANDIDATES.1;
    let near = footways.nearest(point).take(CANDIDATES.0).take_while(|&spot| distance(spot) <= farthest);
    near.min_by_key(|&spot| std::cmp::Reverse(footways.within_reach(spot).len()))
}

fn on_the_level(map: &Network, point: Point3<f64>) -> Point3<f64> {
    // The search is in space, so the first only finds the level at which to search.
    (0..2).fold(point, |point, _| {
        let lane = map.nearest_lane(point, Access::ANY_VEHICLE | Access::PEDESTRIAN);
        Point3::new(point.x, point.y, lane.map_or(point.z, |it| map[it.segment].line().at(it.s).0.z))
    })
}

/// `point`, if a short path leads there from `spot` that meets no wall and no lane. Otherwise where the spot is.
#[doc(hidden)]
pub fn approach(map: &Network, spot: usize, point: Point3<f64>) -> Option<Point3<f64>> {
    let start = map.footways().spot(spot)?;
    let end = Point3::new(point.x, point.y, start.z);
    let is_on_a_lane = |point| kerbs(map, point).any(|(_, distance)| distance < FROM_LANES);
    let metres = (end - start).norm();
    let mut points = (1..=metres.ceil() as u32).map(|step| start.lerp(&end, f64::from(step) / metres.ceil()));
    let is_clear = metres < PATH
        && !map.walls().hide(start, end)
        && map.walls().nearest(end, 0.3).is_none()
        && !points.any(is_on_a_lane);
    Some(if is_clear { end } else { start })
}

/// Somewhere to wait near `spot`, well back from the road if there is room, and the spot from which a path leads there.
#[doc(hidden)]
pub fn waiting_place(map: &Network, spot: usize, rng: &mut dyn Rng) -> Option<(usize, Point3<f64>)> {
    let spot = *map.footways().pavement_around(spot, SPREAD.0).choose(rng)?;
    let middle = map.footways().spot(spot)?;
    let places = (0..TRIES).filter_map(|_| {
        let [x, y] = [(); 2].map(|()| rng.random_range(-SPREAD.1..SPREAD.1));
        approach(map, spot, middle + Vector3::new(x, y, 0.0))
    });
    let off_the_road = |&point: &Point3<f64>| {
        map.nearest_lane(point, Access::ANY_VEHICLE).map_or(0.0, |it| it.lateral.abs())
    };
    Some((spot, places.max_by(|a, b| off_the_road(a).total_cmp(&off_the_road(b)))?))
}

/// The shortest walk that passes near each of `via` in turn.
fn route_by(
    footways: &Footways,
    [from, to]: [usize; 2],
    via: &[usize],
    toll: &impl Fn(&Crossing) -> f64,
) -> Option<Vec<Leg>> {
    let direct = footways.route(from, to, toll)?;
    let missed_by = |spot: usize| {
        let point = footways.spot(spot).filter(|_| footways.connect(from, spot));
        let way = footways.spot(from).into_iter().chain(direct.iter().map(|leg| leg.to));
        point.map_or(0.0, |point| way.map(|it| (it - point).norm()).fold(f64::MAX, f64::min))
    };
    let farthest = via.iter().map(|&spot| missed_by(spot)).zip(0..).max_by(|a, b| a.0.total_cmp(&b.0));
    let Some((_, index)) = farthest.filter(|(metres, _)| *metres > PASSING) else { return Some(direct) };
    let first = route_by(footways, [from, via[index]], &via[..index], toll)?;
    Some([first, route_by(footways, [via[index], to], &via[index + 1..], toll)?].concat())
}

impl Wayfarer {
    /// Sends them to `point`, or as near to it as the pavements lead.
    pub fn head_for(&mut self, map: &Network, point: Point3<f64>) {
        let (footways, here) = (map.footways(), self.way.spot());
        let is_in_reach = |&spot: &usize| footways.connect(here, spot);
        let farther = || footways.nearest(on_the_level(map, point)).take(LAST_RESORT).find(is_in_reach);
        let spot = spot_near(map, point).filter(is_in_reach).or_else(farther);
        match spot.and_then(|spot| Some((spot, approach(map, spot, point)?))) {
            Some((spot, point)) => self.head_for_spot(spot, point),
            None => self.begin(Errand::Stand(Journey::Barred)),
        }
    }

    /// Sends them to the footways' `spot`, and from there straight to `point`, such as a
    /// [doorstep](ca2rve_road_network::Doorstep).
    pub fn head_for_spot(&mut self, spot: usize, point: Point3<f64>) {
        self.begin(Errand::Go(Box::new(Goal { spot, point, via: Vec::new(), shunned: None, queues: false })));
    }

    /// Makes the way on which they have just been sent pass near these spots, in turn.
    #[doc(hidden)]
    pub fn go_by(&mut self, spots: Vec<usize>) {
        if let Errand::Go(goal) = &mut self.errand {
            goal.via = spots;
        }
    }

    /// Ends the way on which they have just been sent behind those who wait there already, as at a bus stop.
    pub fn join_queue(&mut self) {
        if let Errand::Go(goal) = &mut self.errand {
            goal.queues = true;
        }
    }

    /// Lets them stand, once they are off the road.
    pub fn halt(&mut self) {
        self.begin(Errand::Stand(Journey::Underway));
    }

    /// Lets them stroll from place to place.
    pub fn stroll(&mut self) {
        self.begin(Errand::Stroll);
    }

    fn begin(&mut self, errand: Errand) {
        self.errand = errand;
        self.way.cut_short();
    }

    /// Sets their speed within 0.05 to 3 m/s, or with `None` gives them their own again.
    pub fn set_speed(&mut self, speed: Option<f64>) {
        self.set_speed = speed.filter(|it| !it.is_nan()).map(|it| it.clamp(0.05, 3.0));
    }

    /// The speed at which somebody of their build and of an average temper walks, in m/s.
    pub fn pace(&self) -> f64 {
        self.pace
    }

    /// How the way on which they were last sent stands.
    pub fn journey(&self) -> Journey {
        if let Errand::Stand(journey) = self.errand { journey } else { Journey::Underway }
    }

    /// The spot that they have passed last.
    pub fn spot(&self) -> usize {
        self.way.spot()
    }

    pub(super) fn shun(&mut self, crossing: Option<usize>) {
        if let Errand::Go(goal) = &mut self.errand {
            goal.shunned = crossing;
        }
    }

    /// Plans on where a way has ended.
    pub(super) fn find_way(
        &mut self,
        footways: &Footways,
        temper: &Temper<'_>,
        here: Point3<f64>,
        rng: &mut dyn Rng,
    ) {
        let (from, patience) = (self.way.spot(), temper.patience);
        match &mut self.errand {
            Errand::Stroll if self.way.has_ended() => {
                let toll = |it: &Crossing| way::toll(it, patience);
                let legs = self.way.choose(footways, rng).and_then(|to| footways.route(from, to, toll));
                self.way.take(footways, legs.unwrap_or_default());
            }
            Errand::Go(goal) if goal.via.is_empty() && self.way.end() == goal.point => {
                let is_crowded_out = self.stage == Stage::Walking
                    && self.progress.1 > NEARLY.1
                    && self.way.crossing().is_none()
                    && ((goal.point - here).norm() < NEARLY.0
                        || goal.queues && self.way.may_queue(here, QUEUE));
                if self.way.has_ended() || is_crowded_out {
                    self.way.stop_at(here);
                    self.errand = Errand::Stand(Journey::Arrived);
                }
            }
            Errand::Go(goal) if self.way.has_ended() => {
                let shunned = goal.shunned.and_then(|number| footways.crossings().get(number));
                let toll = |it: &Crossing| {
                    if shunned.is_some_and(|other| std::ptr::eq(it, other)) {
                        SHUNNED
                    } else {
                        way::toll(it, patience)
                    }
                };
                match route_by(footways, [from, goal.spot], &std::mem::take(&mut goal.via), &toll) {
                    Some(mut legs) => {
                        legs.extend(
                            (footways.spot(goal.spot) != Some(goal.point))
                                .then(|| Leg::path(goal.spot, goal.point)),
                        );
                        self.way.take(footways, legs);
                    }
                    None => self.errand = Errand::Stand(Journey::Barred),
                }
            }
            _ => {}
        }
    }

    /// In place of deciding and acting, for somebody whom nobody sees: moves `body` along the middle of its way for
    /// `seconds`, with the usual wait at each kerb.
    pub fn glide(
        &mut self,
        map: &Network,
        temper: &Temper<'_>,
        body: &mut Walker,
        clock: Clock,
        seconds: f64,
    ) {
        if self.has_fallen {
            return;
        }
        let (footways, mut here) = (map.footways(), body.position());
        self.progress = (f64::INFINITY, 0.0);
        self.way.renumber(footways);
        self.find_way(footways, temper, here, &mut keyed_rng(self.pace.to_bits(), clock.steps(), 3));
        let mut metres = self.speed(temper) * seconds;
        while metres > 0.0 && !self.way.has_ended() {
            let crossing = self.way.crossing().and_then(|number| footways.crossings().get(number));
            let wait = crossing
                .map(|it| if it.kind() == CrossingKind::Lights { USUAL_WAIT.0 } else { USUAL_WAIT.1 });
            self.stage = match (self.stage, wait) {
                (_, None) => Stage::Walking,
                (Stage::Walking, _) => Stage::Waiting { since: clock.now() },
                (Stage::Waiting { since }, Some(wait)) if clock.now() < since + wait => self.stage,
                _ => Stage::Crossing,
            };
            if matches!(self.stage, Stage::Waiting { .. }) {
                break;
            }
            metres = self.way.glide(&mut here, metres);
            if self.way.line().0 == here {
                self.stage = Stage::Walking;
            }
        }
        let velocity = ((here - body.position()).xy() / seconds).cap_magnitude(self.speed(temper));
        if let Ok(moved) = Walker::new(here, velocity) {
            *body = moved.turned_from(body, seconds);
            body.manner = Manner::KeepsToPavement;
        }
    }
}
