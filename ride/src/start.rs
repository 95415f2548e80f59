//! Where a ride begins: in the place of a scenario's cyclist, or on a street amid the map.

use std::path::PathBuf;

use ca2rve::driver::Errand;
use ca2rve::road::{Player, Vehicle, VehicleKind};
use ca2rve::road_network::{Access, SegmentId};
use ca2rve_simulation::host::{Launched, Options};
use ca2rve_simulation::{AgentId, Level, Observer, Simulation};

use crate::RideError;
use crate::course::Course;

const STEP: f64 = 0.05;
/// The agent of a scenario whom the rider takes over, if it appears within so many seconds.
const TRAINEE: &str = "cyclist";
const LONGEST_PRELUDE: f64 = 60.0;
/// A free ride begins on a lane with this many metres ahead, if there is one.
const RUN_UP: f64 = 60.0;

pub(crate) struct Start {
    pub simulation: Simulation,
    pub rider: AgentId,
    /// The time at which the ride ends at the latest.
    pub deadline: f64,
    pub course: Course,
    pub files: Vec<PathBuf>,
}

impl Start {
    pub fn new(options: &Options, warn: &mut dyn FnMut(&[String])) -> Result<Self, RideError> {
        let extension = options.input.as_ref().and_then(|path| path.extension());
        let is_scenario = extension.is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        let options = fitted(options, is_scenario)?;
        let lacks = |what: &str| RideError::Unrideable(format!("{} has no {what}", options.title()));
        let Launched::Roads { simulation, duration, files, .. } = options.launch(warn)? else {
            return Err(lacks("lanes to ride on"));
        };
        let mut simulation = *simulation;
        let asked = duration.map_or(f64::INFINITY, |seconds| simulation.clock().now() + seconds);
        let (rider, course) = match is_scenario.then(|| await_trainee(&mut simulation)).flatten() {
            Some(rider) => {
                let course = Course::new(&simulation, rider, asked)?;
                simulation.take_over(rider)?;
                (rider, course)
            }
            None if simulation.lesson().is_some() => {
                return Err(lacks(&format!("bicycle called {TRAINEE:?} in its first {LONGEST_PRELUDE} s")));
            }
            None => {
                if is_scenario {
                    simulation = options.simulation(&mut |_| ())?.0;
                }
                (
                    mount(&mut simulation).ok_or_else(|| lacks("lane with room for a bicycle"))?,
                    Course::default(),
                )
            }
        };
        if !options.observer.is_empty() {
            simulation.set_observers(&[Observer::Following(rider)])?;
        }
        let deadline = options.duration.map_or(asked, |seconds| simulation.clock().now() + seconds);
        Ok(Self { simulation, rider, deadline, course, files })
    }
}

fn fitted(options: &Options, is_scenario: bool) -> Result<Options, RideError> {
    let (mut options, dash) = (options.clone(), options.prefix);
    let step = *options.step.get_or_insert(STEP);
    let refuse = |cause| Err(RideError::Unrideable(cause));
    if !options.observer.is_empty() || options.follow.is_some() {
        return refuse(format!("{dash}observer cannot be used with ride: the rider is the observer"));
    } else if options.resume.is_some() {
        return refuse(format!("{dash}resume cannot be used with ride"));
    } else if !(0.02..=0.2).contains(&step) {
        return refuse(format!("{dash}step is {step}, but must be from 0.02 to 0.2 for a ride"));
    }
    // A scenario without observers is timed for a town in which everybody has a body.
    if is_scenario && options.level.is_none() {
        let mut as_written = options.clone();
        (as_written.near, as_written.visible, as_written.budget) = (None, None, None);
        options.level = (!as_written.simulation(&mut |_| ())?.0.is_observed()).then_some(Level::Simplified);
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
