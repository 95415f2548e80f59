//! Saves a crowd with its mesh, and checks what is loaded.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Crowd, Person, State};
use crate::error::{check, check_point, check_version};
use crate::walker::MAX_SPEED;
use crate::{CrowdError, NavMesh};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Saved<M, S> {
    version: u32,
    mesh: M,
    state: S,
}

impl Serialize for Crowd {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Saved { version: VERSION, mesh: &*self.mesh, state: &self.state }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Crowd {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved::<NavMesh, State> { version, mesh, state } = Saved::deserialize(deserializer)?;
        let crowd = Self { state, ..Self::new(mesh) };
        check_version(version, VERSION).and_then(|()| crowd.check()).map_err(serde::de::Error::custom)?;
        Ok(crowd)
    }
}

fn require(holds: bool, fault: impl Fn() -> String) -> Result<(), CrowdError> {
    if holds { Ok(()) } else { Err(CrowdError::Saved(fault())) }
}

impl Crowd {
    fn check(&self) -> Result<(), CrowdError> {
        let State { people, queues, next_id, .. } = &self.state;
        let ids = people.iter().map(|person| person.id.0).chain([*next_id, u64::MAX / 2]);
        require(ids.is_sorted_by(|a, b| a < b), || "the ids are out of order".to_owned())?;
        people.iter().try_for_each(|person| self.check_person(person))?;
        for (index, queue) in queues.iter().enumerate() {
            queue.places.iter().try_for_each(|&place| check_point("a coordinate of a queue", place))?;
            let agreed = queue.members.iter().enumerate().all(|(ahead, &id)| {
                let queueing = self.get(id).and_then(|person| person.queueing);
                queueing.is_some_and(|queueing| (queueing.queue.0, queueing.ahead) == (index, Some(ahead)))
            });
            require(agreed && !queue.places.is_empty(), || format!("queue {index} has wrong places"))?;
        }
        Ok(())
    }

    fn check_person(&self, person: &Person) -> Result<(), CrowdError> {
        person.walker.check()?;
        check("a desired speed", person.speed, 0.0..=MAX_SPEED)?;
        check("the time to wait", person.pause, 0.0..=1e9)?;
        if let Some(route) = &person.route {
            route.goal.check()?;
            check("the berth at a corner", route.aim.berth, -2.0..=2.0)?;
            let points = [route.target.point, route.looked_from.point, route.aim.point];
            points.into_iter().try_for_each(|point| check_point("a coordinate of a route", point))?;
            let edges = self.mesh.edge_count();
            let known = route.channel.iter().all(|&edge| edge < edges)
                && route.target.triangle.max(route.looked_from.triangle) < edges / 3;
            require(known, || format!("the route of {} leaves the mesh", person.id))?;
        }
        let listed = person.queueing.is_none_or(|queueing| {
            self.state.queues.get(queueing.queue.0).is_some_and(|queue| {
                queueing.ahead.is_none_or(|ahead| queue.members.get(ahead) == Some(&person.id))
            })
        });
        require(listed, || format!("{} is missing from their queue", person.id))
    }
}
