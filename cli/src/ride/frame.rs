//! One picture of a ride, as `format.d.ts` describes it. Each is whole, so a slow page can skip any.

use anyhow::Result;
use ca2rve::explain::Explanation;
use ca2rve_ride::Debrief;
use serde::Serialize;

use super::Phase;
use super::outing::Outing;
use crate::replay::cast::{self, Actor, Pose};
use crate::replay::fixtures::Fixture;
use crate::replay::timeline::Moment;
use crate::replay::{key, minds, motion};

/// Only this many are shown, those nearest to the rider.
const MOST_BODIES: usize = 600;
/// Seconds for which an event of the rider's is news.
const NEWS: f64 = 5.0;

#[derive(Serialize)]
struct Body {
    #[serde(flatten)]
    pose: Pose,
    actor: Actor,
    mood: [f64; 2],
}

#[derive(Serialize)]
struct Frame<'a> {
    phase: Phase,
    time: f64,
    bodies: Vec<Body>,
    phases: Vec<usize>,
    fixtures: Vec<&'a Fixture>,
    mind: Option<Explanation>,
    braking: Vec<&'a str>,
    news: Option<&'a Moment>,
    caption: Option<String>,
    debrief: Option<&'a Debrief>,
}

pub fn of(outing: &Outing, selected: Option<i32>, debrief: Option<&Debrief>) -> Result<String> {
    let (simulation, rider) = (outing.ride.simulation(), key(outing.ride.rider().object()));
    let (time, mut poses) = (simulation.clock().now(), outing.replay.cast.poses(simulation));
    let (x, y) = poses.iter().find(|(_, pose)| pose.id == rider).map_or((0.0, 0.0), |(_, it)| (it.x, it.y));
    poses.sort_by_cached_key(|(_, pose)| (pose.x - x).hypot(pose.y - y) as u64);
    let body = |(id, pose)| {
        let mood = simulation.explain(id).map_or([0.0; 2], |mind| minds::mood(&mind));
        Body { pose, actor: Actor::of(simulation, id), mood }
    };
    let selected = cast::everybody(simulation).find(|id| Some(key(id.object())) == selected);
    let news = outing.replay.timeline.moments.iter().rfind(|it| it.agents.contains(&rider));
    Ok(serde_json::to_string(&Frame {
        phase: outing.phase,
        time,
        bodies: poses.into_iter().take(MOST_BODIES).map(body).collect(),
        phases: motion::phases(simulation).collect(),
        fixtures: outing.replay.fixtures.all().filter(|it| it.until == time).collect(),
        mind: selected.and_then(|id| simulation.explain(id).ok()),
        braking: outing.ride.braking().map(|it| it.name.as_str()).collect(),
        news: news.filter(|it| time - it.time < NEWS),
        caption: outing.ride.news(),
        debrief,
    })?)
}
