//! What an engine's physics, ray casts and animation need. `_engine.py` describes the rows.

use ca2rve::road_network::Side;
use ca2rve_simulation::host::{BodyState, from_text};
use pyo3::prelude::*;

use crate::convert::{failure, numbers, packed};
use crate::simulation::Simulation;

#[pyfunction]
pub fn set_chassis(simulation: &mut Simulation, id: u64, chassis: Option<&str>) -> PyResult<()> {
    let host = simulation.host()?;
    match chassis {
        Some(text) => from_text(text).and_then(|chassis| host.attach_chassis(id.into(), chassis)),
        None => host.detach_chassis(id.into()),
    }
    .map_err(failure)
}

/// Each row is a position, a yaw and a velocity.
#[pyfunction]
pub fn report_bodies(simulation: &mut Simulation, ids: Vec<u64>, rows: &[u8]) -> PyResult<()> {
    let state = |(id, &[x, y, z, yaw, u, v, w]): (u64, &[f64; 7])| {
        BodyState::new(id.into(), [x, y, z], yaw, [u, v, w])
    };
    let states: Vec<_> = ids.into_iter().zip(numbers(rows).as_chunks().0).map(state).collect();
    simulation.host()?.report_bodies(&states).map_err(failure)
}

#[pyfunction]
pub fn actuations(simulation: &mut Simulation) -> PyResult<Vec<u8>> {
    let all = simulation.host()?.actuations();
    Ok(packed(all.flat_map(|(id, it)| {
        [id.number() as f64, it.throttle, it.brake, it.steering, it.deviation, it.gear.into()]
    })))
}

#[pyfunction]
pub fn report_contact(simulation: &mut Simulation, id: u64, other: Option<u64>) -> PyResult<()> {
    simulation.host()?.report_contact(id.into(), other.map(Into::into)).map_err(failure)
}

#[pyfunction]
pub fn use_ray_casts(simulation: &mut Simulation, is_on: bool) -> PyResult<()> {
    simulation.host().map(|host| host.use_ray_casts(is_on))
}

#[pyfunction]
pub fn sight_rays(simulation: &mut Simulation, budget: usize) -> PyResult<Vec<u8>> {
    Ok(packed(simulation.host()?.sight_rays(budget).iter().flat_map(|ray| [ray.from, ray.to]).flatten()))
}

#[pyfunction]
pub fn answer_rays(simulation: &mut Simulation, is_blocked: Vec<bool>) -> PyResult<()> {
    simulation.host()?.answer_rays(&is_blocked).map_err(failure)
}

#[pyfunction]
pub fn set_indicator(simulation: &mut Simulation, id: u64, is_left: Option<bool>) -> PyResult<()> {
    let side = is_left.map(|is_left| if is_left { Side::Left } else { Side::Right });
    simulation.host()?.simulation_mut().set_indicator(id.into(), side).map_err(failure)
}

/// The numbers of each pose, and its activity.
#[pyfunction]
pub fn animations(simulation: &mut Simulation) -> PyResult<(Vec<u8>, Vec<&'static str>)> {
    let host = simulation.host()?;
    let (space, poses) = (host.space(), host.poses());
    let rows = poses.iter().flat_map(|it| {
        let flags = [it.is_looking_away, it.is_honking, it.has_siren, it.is_reversing, it.has_hazard_lights];
        let angles = [it.id.number() as f64, it.pitch, it.roll, it.steering, it.gaze].into_iter();
        angles.chain(space.rotation(it.yaw, it.pitch, it.roll)).chain(it.emotion).chain(flags.map(f64::from))
    });
    Ok((packed(rows), poses.iter().map(|it| it.activity.name()).collect()))
}
