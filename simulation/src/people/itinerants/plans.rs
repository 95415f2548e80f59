//! The persons of a SUMO demand.

use ca2rve::road::VehicleKind;
use ca2rve::road_network::{Access, Demand, Kerbside, Network, PersonPlan, PersonStage};

use super::driving::{beside, drive, stand_near};
use super::riding::Ride;
use super::{Itinerant, Itinerants, Kerb, Stage, Stand, State};
use crate::SimulationError;
use crate::demand::times;
use crate::setup::Purpose;
use crate::world::World;

const MOST_PERSONS: usize = 1_000_000;
/// A walk that cannot end within so many metres of its place is not made.
const NEAR_ENOUGH: f64 = 150.0;

/// Persons who are ready to be added, each with their time.
pub(crate) struct Plans(Vec<(f64, Itinerant)>);

fn kerb(it: Kerbside) -> Kerb {
    (it.lane, it.s - it.length / 2.0)
}

/// The place on the same road from which a vehicle of this kind sets out.
fn drivable(map: &Network, (lane, s): Kerb, kind: VehicleKind) -> Option<Kerb> {
    let lane =
        *map[map[lane].road()?].lanes().iter().find(|&&it| map[it].permissions().admits(kind.access()))?;
    Some((lane, s.min(map[lane].length())))
}

fn stages(plan: &PersonPlan, map: &Network) -> Result<(Stand, Vec<Stage>), String> {
    let stand = |at: Kerb, like: Option<usize>| {
        let point = beside(map, at);
        let stand = stand_near(map, point, like)
            .filter(|(spot, _)| like.is_none_or(|like| map.footways().connect(*spot, like)));
        stand
            .filter(|(_, it)| (it - point).norm() < NEAR_ENOUGH)
            .ok_or_else(|| format!("no pavement leads to {}", map.name(at.0)))
    };
    // Somebody who starts on a scrap of pavement starts on the nearest one that leads to where they first walk.
    let first = plan.stages.iter().find(|it| !matches!(it, PersonStage::Stop { .. }));
    let goal =
        if let Some(PersonStage::Walk { to, .. }) = first { Some(stand(kerb(*to), None)?.0) } else { None };
    let (mut here, mut stages) = (kerb(plan.start), Vec::new());
    let start = stand(here, goal).or_else(|_| stand(here, None))?;
    let mut spot = start.0;
    for stage in &plan.stages {
        let (to, via, speed, like) = match stage {
            PersonStage::Stop { duration, until, .. } => {
                stages.push(Stage::Stay { seconds: *duration, until: *until });
                continue;
            }
            PersonStage::Walk { via, to, speed, .. } => {
                let middle =
                    |&road| map.road(road)?.lanes().first().map(|&lane| (lane, map[lane].length() / 2.0));
                let between =
                    via.get(1..via.len().saturating_sub(1)).unwrap_or_default().iter().filter_map(middle);
                let spots = between.filter_map(|it| map.footways().nearest(beside(map, it)).next());
                (*to, spots.collect(), speed.or(plan.speed), Some(spot))
            }
            PersonStage::Ride { lines, to, .. } => {
                stages.push(Stage::Ride(Ride { lines: lines.clone(), from: here, to: kerb(*to) }));
                (here, spot) = (kerb(*to), stand(kerb(*to), None)?.0);
                continue;
            }
            PersonStage::Drive { class, to, .. } => {
                let kind = if *class == Access::BICYCLE { VehicleKind::Bicycle } else { VehicleKind::Car };
                let ends = drivable(map, here, kind).zip(drivable(map, kerb(*to), kind));
                let trip = ends.and_then(|(from, to)| drive(map, kind, from, to, |_| 0.0));
                let like = trip.is_none().then_some(spot);
                stages.extend(trip.map(|trip| Stage::Drive(trip.into())));
                (*to, Vec::new(), plan.speed, like)
            }
            _ => continue,
        };
        let end = stand(kerb(to), like)?;
        (here, spot) = (kerb(to), end.0);
        stages.push(Stage::Walk { to: end, via, speed });
    }
    Ok((start, stages))
}

impl Itinerants {
    /// Those of `demand` who set out from now to `until`, and a sentence for each who is left out.
    pub fn plans(
        demand: &Demand,
        until: f64,
        world: &World,
    ) -> Result<(Plans, Vec<String>), SimulationError> {
        let (mut plans, mut warnings) = (Vec::new(), Vec::new());
        for (number, plan) in (0..).zip(&demand.persons) {
            let (rng, mut made) = (&mut world.setup.rng(number, Purpose::PersonTiming), None);
            let times =
                times(plan.time, plan.flow.as_ref(), rng).take_while(|&time| time < until).enumerate();
            for (count, time) in times.take(MOST_PERSONS + 1).filter(|(_, time)| *time >= world.now()) {
                let name =
                    if plan.flow.is_some() { format!("{}.{count}", plan.name) } else { plan.name.clone() };
                if plans.len() + warnings.len() == MOST_PERSONS {
                    return Err(SimulationError::Setting(format!(
                        "person {name}: the demand holds more than {MOST_PERSONS} persons"
                    )));
                }
                match made.get_or_insert_with(|| stages(plan, world.map())) {
                    Ok((start, stages)) => {
                        plans.push((time, Itinerant::new(&name, State::Expected, *start, stages.clone())))
                    }
                    Err(cause) => warnings.push(format!("person {name} is left out: {cause}")),
                }
            }
        }
        Ok((Plans(plans), warnings))
    }

    pub fn expect(Plans(plans): Plans, world: &mut World) {
        for (time, itinerant) in plans {
            world.itinerants.add(world.ids.issue(), itinerant, time);
        }
    }
}
