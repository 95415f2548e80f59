//! Standing in line. People are served in the order in which they reach the queue.

use std::fmt;

use nalgebra::Point2;

use super::person::Queueing;
use super::route::Route;
use super::{Crowd, Goal, PersonId};
use crate::error::{check, check_point};
use crate::geometry::{Point, length};
use crate::{CrowdError, Walker};

/// Somebody this near to the end of a queue has reached it, in metres.
const JOINING_DISTANCE: f64 = 1.0;

/// Names a queue in a [`Crowd`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct QueueId(pub(super) usize);

impl fmt::Display for QueueId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "queue {}", self.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Queue {
    /// From the front. There is at least one.
    pub places: Vec<Point>,
    pub members: Vec<PersonId>,
}

impl Queue {
    /// The place of somebody with `ahead` in front. In a full queue it is the last.
    fn place(&self, ahead: usize) -> usize {
        ahead.min(self.places.len() - 1)
    }
}

impl Crowd {
    /// Adds a queue with a place every `spacing` metres along `line`, which starts at the front. Those
    /// for whom it has no place wait near its end, and keep their turn.
    ///
    /// # Errors
    /// If the line is empty, is over 10 km long or leaves the floor, or `spacing` is not from 0.3 to 10 m.
    pub fn add_queue(
        &mut self,
        line: impl IntoIterator<Item = impl Into<Point2<f64>>>,
        spacing: f64,
    ) -> Result<QueueId, CrowdError> {
        check("the spacing of a queue", spacing, 0.3..=10.0)?;
        let line: Vec<Point> = line.into_iter().map(Into::into).collect();
        check("the number of points of a queue", line.len() as f64, 1.0..=1e6)?;
        line.iter().try_for_each(|&point| check_point("a coordinate of a queue", point))?;
        check("the length of a queue", line.windows(2).map(|leg| length(leg[1] - leg[0])).sum(), 0.0..=1e4)?;
        let (mut places, mut along) = (vec![line[0]], spacing);
        for leg in line.windows(2) {
            let span = length(leg[1] - leg[0]);
            while along <= span + 1e-9 {
                places.push(leg[0] + (leg[1] - leg[0]) * (along / span));
                along += spacing;
            }
            along -= span;
        }
        places.iter().try_for_each(|&place| self.mesh.standing_spot(place, Walker::RADIUS).map(drop))?;
        self.state.queues.push(Queue { places, members: Vec::new() });
        Ok(QueueId(self.state.queues.len() - 1))
    }

    /// Sends somebody to the end of a queue, unless they are in it or on their way. They move up by
    /// themselves, and leave it when they get a goal, are stopped or are removed.
    ///
    /// # Errors
    /// If the person or the queue is unknown, or they cannot reach each of its places.
    pub fn join_queue(&mut self, id: PersonId, queue: QueueId) -> Result<(), CrowdError> {
        let index = self.index(id)?;
        let line = self.state.queues.get(queue.0).ok_or(CrowdError::UnknownQueue(queue))?;
        let person = &self.state.people[index];
        if person.queueing.is_some_and(|queueing| queueing.queue == queue) {
            return Ok(());
        }
        let (from, radius) = (self.spot(index)?, person.walker.radius);
        for &place in &line.places {
            self.mesh.check_reachable(from, self.mesh.standing_spot(place, radius)?, radius)?;
        }
        let place = line.place(line.members.len());
        self.set_goal(id, Goal::point(line.places[place]))?;
        self.state.people[index].queueing = Some(Queueing { queue, place, ahead: None });
        Ok(())
    }

    /// Those who have reached a queue, from the front. It is empty for an unknown queue.
    pub fn queue(&self, queue: QueueId) -> &[PersonId] {
        self.state.queues.get(queue.0).map_or(&[], |queue| &queue.members)
    }

    /// The first of a queue, once they stand at its front.
    pub fn front_of(&self, queue: QueueId) -> Option<PersonId> {
        let first = self.get(*self.queue(queue).first()?)?;
        (first.arrived && first.queueing?.place == 0).then_some(first.id)
    }

    pub(super) fn leave_queue(&mut self, index: usize) {
        let Some(Queueing { queue, ahead: Some(ahead), .. }) = self.state.people[index].queueing.take()
        else {
            return;
        };
        let members = &mut self.state.queues[queue.0].members;
        members.remove(ahead);
        for (ahead, id) in members.iter().enumerate().skip(ahead) {
            let found = self.state.people.binary_search_by_key(id, |person| person.id);
            if let Some(queueing) = found.ok().and_then(|index| self.state.people[index].queueing.as_mut()) {
                queueing.ahead = Some(ahead);
            }
        }
    }

    /// Lets somebody join the end of their queue, or move up in it.
    pub(super) fn keep_in_line(&mut self, index: usize) {
        let person = &mut self.state.people[index];
        let Some(queueing) = &mut person.queueing else { return };
        let (queue, position) = (&mut self.state.queues[queueing.queue.0], person.walker.position);
        let place = queue.place(queueing.ahead.unwrap_or(queue.members.len()));
        // Those without a place stand round the end, in a ring that grows with their number.
        let surplus = (queueing.ahead.unwrap_or(queue.members.len()) - place) as f64;
        let reach = JOINING_DISTANCE + 0.6 * surplus.sqrt();
        let point = queue.places[place];
        if queueing.ahead.is_none() && length(point - position) < reach && self.mesh.in_sight(position, point)
        {
            queueing.ahead = Some(queue.members.len());
            queue.members.push(person.id);
        }
        let has_place = surplus == 0.0 || queueing.ahead.is_none();
        if !has_place {
            person.start(None);
        } else if queueing.place != place || person.route.is_none() {
            queueing.place = place;
            let radius = person.walker.radius;
            let plan =
                |from| Route::plan(&self.mesh, &mut self.search, from, radius, Goal::point(point)).ok();
            person.start(self.mesh.locate(position).and_then(plan));
        }
    }
}
