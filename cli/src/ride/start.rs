//! Where a ride begins: in the place of a scenario's cyclist, or on a street amid the map.

use anyhow::{Context, Result, bail, ensure};
use ca2rve::driver::Errand;
use ca2rve::road::{Player, Vehicle, VehicleKind};
use ca2rve_road_network::{Access, Point3, SegmentId};
use ca2rve_simulation::host::Options;
use ca2rve_simulation::{AgentId, Level, Observer, Scenario, Simulation};

use crate::run::{RunArgs, Setup};

const STEP: f64 = 0.05;
/// The agent of a scenario whom the rider takes over, if it appears within so many seconds.
const TRAINEE: &str = "cyclist";
const LONGEST_PRELUDE: f64 = 60.0;
/// The stock cyclist shows the way for at most so many seconds, with a point every so many metres.
const LONGEST_COURSE: f64 = 600.0;
const COURSE_SPACING: f64 = 2.0;
/// It stops after this share of the time, so that a slower rider can finish too.
const COURSE_SHARE: f64 = 0.7;
/// A free ride begins on a lane with this many metres ahead, if there is one.
const RUN_UP: f64 = 60.0;

pub struct Start {
    pub simulation: Simulation,
    pub rider: AgentId,
    /// The time at which the ride ends at the latest.
    pub deadline: f64,
    /// The way that the stock cyclist takes in the rider's place. It is empty for a free ride.
    pub course: Vec<Point3<f64>>,
}

impl Start {
    pub fn new(args: &RunArgs, warn: &mut dyn FnMut(&[String])) -> Result<Self> {
        let extension = args.input.as_ref().and_then(|path| path.extension());
        let is_scenario = extension.is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let options = options(args, is_scenario)?;
        let Setup::Roads(simulation, asked) = Setup::new(&options, args, warn)? else {
            bail!("{} has no lanes to ride on", options.title());
        };
        let mut simulation = *simulation;
        let asked = asked.map_or(f64::INFINITY, |seconds| simulation.clock().now() + seconds);
        let (rider, course) = match is_scenario.then(|| await_trainee(&mut simulation)).flatten() {
            Some(rider) => {
                let course = course(&simulation, rider, asked)?;
                simulation.take_over(rider)?;
                (rider, course)
            }
            None => {
                if is_scenario {
                    simulation = options.simulation(&mut |_| ())?.0;
                }
                let rider = mount(&mut simulation)
                    .with_context(|| format!("{} has no lane with room for a bicycle", options.title()))?;
                (rider, Vec::new())
            }
        };
        if !options.observer.is_empty() {
            simulation.set_observers(&[Observer::Following(rider)])?;
        }
        let deadline = args.duration.map_or(asked, |seconds| simulation.clock().now() + seconds);
        Ok(Self { simulation, rider, deadline, course })
    }
}

fn options(args: &RunArgs, is_scenario: bool) -> Result<Options> {
    if !args.observer.is_empty() || args.follow.is_some() {
        bail!("--observer cannot be used with ride: the rider is the observer");
    } else if args.save.is_some() || args.resume.is_some() {
        bail!("--save and --resume cannot be used with ride");
    }
    let mut options = args.options();
    let step = *options.step.get_or_insert(STEP);
    ensure!((0.02..=0.2).contains(&step), "--step is {step}, but must be from 0.02 to 0.2 for a ride");
    // A scenario without observers is timed for a town in which everybody has a body.
    if is_scenario && options.level.is_none() {
        let as_written = Scenario::open(options.input.clone().unwrap_or_default())?.build()?;
        options.level = (!as_written.is_observed()).then_some(Level::Simplified);
    }
    if options.level != Some(Level::Cognitive) {
        options.observer = vec![Observer::FollowingAny];
    }
    Ok(options)
}

fn await_trainee(simulation: &mut Simulation) -> Option<AgentId> {
    (0..(LONGEST_PRELUDE / simulation.clock().dt()) as usize).find_map(|_| {
        simulation.step();
        let member = simulation.member(simulation.find(&TRAINEE.into())?)?;
        (member.body().kind() == VehicleKind::Bicycle).then(|| member.id())
    })
}

/// Lets the stock cyclist ride on in a copy.
fn course(simulation: &Simulation, cyclist: AgentId, deadline: f64) -> Result<Vec<Point3<f64>>> {
    let (mut copy, mut course) =
        (Simulation::restore(&simulation.snapshot()?, 1)?, Vec::<Point3<f64>>::new());
    if copy.is_observed() {
        copy.set_observers(&[Observer::Following(cyclist)])?;
    }
    let end = copy.clock().now() + (COURSE_SHARE * (deadline - copy.clock().now())).min(LONGEST_COURSE);
    while let Some(member) = copy.member(cyclist).filter(|_| copy.clock().now() < end) {
        let centre = member.body().centre();
        course.extend(
            course.last().is_none_or(|last| (centre - last).norm() > COURSE_SPACING).then_some(centre),
        );
        copy.step();
    }
    Ok(course)
}

/// Puts the rider on the street nearest to the middle of the map that has room.
fn mount(simulation: &mut Simulation) -> Option<AgentId> {
    let map = simulation.map();
    let lanes = map.segments().filter(|(_, lane)| {
        let is_outermost = lane
            .neighbour(map.driving_side())
            .is_none_or(|it| !map[it].permissions().admits(Access::BICYCLE));
        lane.road().is_some()
            && lane.permissions().admits(Access::BICYCLE)
            && is_outermost
            && !lane.changeable().is_empty()
    });
    let mut lanes: Vec<SegmentId> = lanes.map(|(id, _)| id).collect();
    let position = |lane: SegmentId| map[lane].line().start().0.coords;
    let middle = lanes.iter().map(|&lane| position(lane)).sum::<ca2rve::perception::Vector3<f64>>()
        / lanes.len() as f64;
    // Streets with cars come before paths, and long ones before short ones.
    lanes.sort_by_cached_key(|&lane| {
        let has_cars = map[lane].road().is_some_and(|road| {
            map[road].lanes().iter().any(|&it| map[it].permissions().admits(Access::CAR))
        });
        (!has_cars, map[lane].length() < RUN_UP, (position(lane) - middle).norm() as u64)
    });
    lanes.into_iter().find_map(|lane| {
        let clear = simulation.map()[lane].changeable();
        let s = clear.start + (clear.end - clear.start) / 4.0;
        let bicycle = Vehicle::new(VehicleKind::Bicycle, simulation.map(), lane, s).ok()?;
        let body = Player::in_place_of(&bicycle);
        // Only a driver is checked for room.
        let stand_in = simulation.add(bicycle, Errand::Wander).ok()?;
        simulation.remove(stand_in).and_then(|()| simulation.add_player("rider", body)).ok()
    })
}
