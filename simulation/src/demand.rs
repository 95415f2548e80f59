//! SUMO demand as trips.

use ca2rve::driver::{Baseline, Halt};
use ca2rve::keyed_rng;
use ca2rve::road::VehicleKind;
use ca2rve::road_network::{
    Access, Arrival, Demand, DepartLane, DepartPosition, DepartSpeed, Departure, Dimensions, Flow, Network,
    RoadId, SegmentId, Spacing, SpeedFactor, Stop, VehicleType,
};
use rand::{Rng, RngExt};

use crate::particulars::Particulars;
use crate::setup::Purpose;
use crate::trip::{LaneRule, PlaceRule};
use crate::{SimulationError, Trip};

const MOST_TRIPS: usize = 5_000_000;

impl Trip {
    /// The trips of `demand` that depart before `until` seconds, in order of time. `seed` decides
    /// whatever the demand leaves to chance.
    ///
    /// # Errors
    /// If there are more than five million.
    pub fn from_demand(
        demand: &Demand,
        map: &Network,
        seed: u64,
        until: f64,
    ) -> Result<Vec<Self>, SimulationError> {
        Ok(Self::with_files(demand, map, seed, until)?.into_iter().map(|(_, trip)| trip).collect())
    }

    /// Each with the index of its file.
    pub(crate) fn with_files(
        demand: &Demand,
        map: &Network,
        seed: u64,
        until: f64,
    ) -> Result<Vec<(Option<usize>, Self)>, SimulationError> {
        let mut trips = Vec::new();
        for (number, departure) in (0..).zip(&demand.departures) {
            let mut timing = keyed_rng(seed, number, Purpose::Timing as u64);
            let mut choices =
                [Purpose::Choices, Purpose::SpeedFactor].map(|it| keyed_rng(seed, number, it as u64));
            for (count, time) in times(departure.time, departure.flow.as_ref(), &mut timing)
                .take_while(|&time| time < until)
                .enumerate()
            {
                let name = if departure.flow.is_some() {
                    format!("{}.{count}", departure.name)
                } else {
                    departure.name.clone()
                };
                if trips.len() == MOST_TRIPS {
                    return Err(SimulationError::BadTrip {
                        vehicle: name,
                        cause: format!("the demand holds more than {MOST_TRIPS} trips"),
                    });
                }
                trips.extend(
                    trip(demand, departure, map, time, &mut choices)
                        .map(|trip| (departure.file, trip.named(&name))),
                );
            }
        }
        trips.sort_by(|a, b| a.1.depart.total_cmp(&b.1.depart));
        Ok(trips)
    }

    /// The smallest size that covers a car and the vehicle of each trip.
    pub fn design_vehicle(trips: &[Self]) -> Dimensions {
        let sizes = trips.iter().map(Self::dimensions);
        sizes.fold(Dimensions::CAR, |a, b| {
            Dimensions::new(a.length().max(b.length()), a.width().max(b.width())).unwrap_or(a)
        })
    }
}

pub(crate) fn times<'a>(
    first: f64,
    flow: Option<&'a Flow>,
    rng: &'a mut impl Rng,
) -> impl Iterator<Item = f64> + 'a {
    let (end, count) = flow.map_or((None, Some(1)), |flow| (flow.end, flow.count));
    let mut next = first;
    let draw = move || {
        let surprise = -libm::log(1.0 - rng.random::<f64>());
        let (wait, pause) = match flow.map(|flow| flow.spacing) {
            Some(Spacing::Period(period)) => (0.0, period),
            // The number of empty seconds before the next vehicle is geometric.
            Some(Spacing::Probability(chance)) => {
                ((surprise / -libm::log(1.0 - chance.min(1.0))).floor(), 1.0)
            }
            Some(Spacing::Poisson(rate)) => (surprise / rate, 0.0),
            _ => (0.0, f64::INFINITY),
        };
        let time = next + wait.abs();
        next = time + pause;
        time
    };
    std::iter::repeat_with(draw)
        .take(count.unwrap_or(u64::MAX) as usize)
        .take_while(move |&time| time < end.unwrap_or(f64::MAX))
}

fn pick(weighted: &[(usize, f64)], rng: &mut impl Rng) -> Option<usize> {
    let mut left = rng.random::<f64>() * weighted.iter().map(|(_, weight)| weight).sum::<f64>();
    let found = weighted.iter().find(|(_, weight)| {
        left -= weight;
        left < 0.0
    });
    found.or(weighted.last()).map(|&(index, _)| index)
}

fn speed_factor(it: SpeedFactor, rng: &mut impl Rng) -> f64 {
    // Box and Muller (1958), drawn again while it is out of bounds.
    let mut draw = || {
        let radius = (-2.0 * libm::log(1.0 - rng.random::<f64>())).sqrt();
        it.mean + it.deviation * radius * libm::cos(std::f64::consts::TAU * rng.random::<f64>())
    };
    (0..100)
        .map(|_| draw())
        .find(|factor| (it.least..=it.most).contains(factor))
        .unwrap_or(it.mean.max(it.least).min(it.most))
}

/// `trip` in a vehicle of this type, whose driver wants `factor` times the limit.
fn of_type(trip: Trip, vehicle: &VehicleType, factor: Option<f64>) -> Trip {
    let kind = match vehicle.class {
        _ if vehicle.has_siren => VehicleKind::Emergency,
        Access::TRUCK => VehicleKind::Truck,
        Access::BUS => VehicleKind::Bus,
        Access::BICYCLE => VehicleKind::Bicycle,
        _ => VehicleKind::Car,
    };
    let mut baseline = factor.into_iter().fold(Baseline::default(), Baseline::with_speed_factor);
    baseline = vehicle.headway.into_iter().fold(baseline, Baseline::with_headway);
    baseline = vehicle.acceleration.into_iter().fold(baseline, Baseline::with_acceleration);
    baseline = vehicle.braking.into_iter().fold(baseline, Baseline::with_braking);
    baseline = vehicle.minimum_gap.into_iter().fold(baseline, Baseline::with_minimum_gap);
    let particulars = Particulars {
        type_name: Some(vehicle.name.as_str().into()),
        class: Some(vehicle.users.unwrap_or(vehicle.class)),
        keeps_track: vehicle.keeps_track,
        acceleration: vehicle.acceleration,
        baseline,
        ends_at: None,
        line: None,
    };
    let top_speed =
        vehicle.desired_speed.map_or(f64::MAX, |it| it * factor.unwrap_or(1.0)).min(vehicle.max_speed);
    let trip = Trip { particulars: Some(particulars.into()), ..trip }.by(kind).sized(vehicle.size);
    // Where a type says nothing of how fast cyclists ride, each has a pace of its own.
    let rides_freely = factor.is_none() && vehicle.has_usual_desired_speed;
    if rides_freely { trip } else { trip.with_top_speed(top_speed.clamp(0.1, 100.0)) }
}

/// The halt of a vehicle that departs at `time`, which is `lag` after the first of its flow.
fn halt(stop: &Stop, map: &Network, time: f64, lag: f64) -> Option<Halt> {
    let front = stop.position.clamp(0.0, map.segment(stop.lane)?.length());
    let until = stop.until.map_or(0.0, |it| it + if stop.is_relative { time } else { lag });
    let halt =
        Halt::new(map, stop.lane, front, stop.duration.min(1e8)).ok()?.until(until.clamp(0.0, 1e8)).ok()?;
    let halt = halt.with_length(stop.length).ok()?;
    match stop.speed {
        Some(speed) => halt.passing_at(speed.clamp(0.1, 100.0)).ok(),
        None => Some(if stop.is_parking { halt.off_road() } else { halt }),
    }
}

/// The index of the lane of `road` that `wish` comes down to, unless traffic decides.
fn lane_of(
    wish: DepartLane,
    map: &Network,
    road: RoadId,
    users: Access,
    rng: &mut impl Rng,
) -> Option<usize> {
    let lanes = map[road].lanes();
    let mut open = (0..lanes.len()).filter(|&index| map[lanes[index]].permissions().admits(users));
    match wish {
        DepartLane::Index(index) => Some(index),
        DepartLane::First => open.next(),
        DepartLane::Random => {
            let count = open.clone().count().max(1);
            open.nth(rng.random_range(0..count as u32) as usize)
        }
        _ => None,
    }
}

/// The metres along `lane` of the vehicle's front, unless traffic or its stops decide.
fn front_of(wish: DepartPosition, map: &Network, lane: SegmentId, rng: &mut impl Rng) -> Option<f64> {
    match wish {
        DepartPosition::At(position) => Some(map.place_of_position(lane, position)),
        DepartPosition::Random | DepartPosition::RandomFree => Some(map[lane].length() * rng.random::<f64>()),
        DepartPosition::Centre => Some(map[lane].length() / 2.0),
        _ => None,
    }
}

fn starting(mut trip: Trip, departure: &Departure, map: &Network, rng: &mut impl Rng) -> Option<Trip> {
    let (road, lanes) = (trip.roads[0], map.road(trip.roads[0])?.lanes());
    trip.lane = lane_of(departure.lane, map, road, trip.access(), rng);
    trip.lane_rule = if departure.lane == DepartLane::Free { LaneRule::Free } else { LaneRule::Best };
    let mut front = front_of(departure.position, map, *lanes.first()?, rng);
    match departure.position {
        DepartPosition::Free | DepartPosition::Random | DepartPosition::RandomFree => {
            trip.place_rule = PlaceRule::Free
        }
        DepartPosition::Last => trip.place_rule = PlaceRule::Last,
        DepartPosition::Stop => {
            let halt = trip
                .halts
                .first()
                .and_then(|halt| Some((lanes.iter().position(|&it| it == halt.lane())?, halt.front())));
            (trip.lane, front) = (halt.map(|it| it.0).or(trip.lane), halt.map(|it| it.1));
        }
        _ => {}
    }
    trip.place = front.map(|front| front - Dimensions::OVERHANG);
    Some(trip.entering_at(match departure.speed {
        DepartSpeed::At(speed) => speed,
        DepartSpeed::Random => rng.random::<f64>() * map[lanes[0]].speed_limit(0.0),
        _ => f64::INFINITY,
    }))
}

/// A lane or a speed of arrival is a waypoint at the end.
fn ending(mut trip: Trip, arrival: Arrival, map: &Network, rng: &mut impl Rng) -> Option<Trip> {
    let (road, users) = (*trip.roads.last()?, trip.access());
    let lanes = map.road(road)?.lanes();
    let front = arrival.position.and_then(|wish| front_of(wish, map, *lanes.first()?, rng));
    if arrival.lane.is_some() || arrival.speed.is_some() {
        let index = lane_of(arrival.lane.unwrap_or(DepartLane::First), map, road, users, rng);
        let lane = *index.and_then(|index| lanes.get(index)).or(lanes.last())?;
        let waypoint = Halt::new(map, lane, front.unwrap_or(f64::MAX).min(map[lane].length()), 0.0).ok()?;
        let waypoint = if arrival.lane.is_some() { waypoint } else { waypoint.in_any_lane() };
        trip.halts.extend(waypoint.passing_at(arrival.speed.unwrap_or(100.0).clamp(0.1, 100.0)));
    }
    Some(front.into_iter().fold(trip, Trip::to_place))
}

fn trip(
    demand: &Demand,
    departure: &Departure,
    map: &Network,
    time: f64,
    [rng, factors]: &mut [impl Rng; 2],
) -> Option<Trip> {
    let vehicle = demand.types.get(pick(&departure.types, rng)?)?;
    let itinerary =
        demand.itineraries.get(pick(&departure.itineraries, rng)?).filter(|it| !it.roads.is_empty())?;
    let factor = departure.speed_factor.or_else(|| Some(speed_factor(vehicle.speed_factor?, factors)));
    let mut trip = of_type(Trip::new(time, itinerary.roads.clone()), vehicle, factor);
    trip.particulars.get_or_insert_default().line = departure.line.as_deref().map(Into::into);
    trip.goes_round = !itinerary.complete;
    trip.halts =
        itinerary.stops.iter().filter_map(|stop| halt(stop, map, time, time - departure.time)).collect();
    ending(starting(trip, departure, map, rng)?, departure.arrival, map, rng)
}
